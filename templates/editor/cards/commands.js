// What can be done to the selected cells and rows.

import { toast } from "../dom.js";
import { plural } from "../wording.js";
import { span } from "./cursor.js";
import { continued, fromClipboard, toClipboard } from "./ranges.js";

/** @import { Area, Cursor } from "./cursor.js" */
/** @import { CellChange, Sheet } from "./sheet.js" */

/** @type {(sheet: Sheet, area: Area) => string[][]} */
const textsOf = (sheet, { top, left, bottom, right }) =>
  span(top, bottom).map((row) => span(left, right).map((column) => sheet.rowAt(row)?.cells[column] ?? ""));

/** @type {(sheet: Sheet, area: Area, text: (row: number, column: number) => string) => CellChange[]} */
const changesOf = (sheet, { top, left, bottom, right }, text) =>
  span(top, bottom).flatMap((row) =>
    span(left, right).map((column) => ({ index: sheet.indexAt(row), column, text: text(row - top, column - left) })));

/** @param {Sheet} sheet */
export function mayChange(sheet) {
  if (sheet.readOnly) toast("This table cannot be changed here", { hint: "convert it to CSV to edit it" });
  return !sheet.readOnly;
}

/** @param {Cursor} cursor */
export const copied = ({ sheet, area }) => toClipboard(textsOf(sheet, area));

/** @param {Cursor} cursor */
export function clear({ sheet, area }) {
  if (mayChange(sheet)) sheet.setCells(changesOf(sheet, area, () => ""), "Clear cells");
}

/**
 * Paste a block of cells, adding rows and columns as it needs them. It repeats if it fits the selection exactly.
 * @param {Cursor} cursor
 * @param {string} text
 */
export async function paste(cursor, text) {
  const { sheet, area } = cursor;
  if (!text || !mayChange(sheet)) return;
  const block = fromClipboard(text);
  const [height, width] = [block.length, block.reduce((most, row) => Math.max(most, row.length), 1)];
  const [down, across] = [area.bottom - area.top + 1, area.right - area.left + 1];
  const target = {
    ...area,
    bottom: down % height ? area.top + height - 1 : area.bottom,
    right: across % width ? area.left + width - 1 : area.right,
  };
  const taken = new Set(sheet.columns.map((column) => column.name));
  const free = span(sheet.own.length + 1, target.right + 1 + taken.size).filter((number) => !taken.has(`column_${number}`));
  const newColumns = free.slice(0, Math.max(0, target.right + 1 - sheet.own.length)).map((number) => `Column ${number}`);
  const changes = changesOf(sheet, target, (row, column) => block[row % height][column % width] ?? "");
  const saved = sheet.setCells(changes, `Paste ${plural(changes.length, "cell")}`, { newColumns });
  cursor.selectArea(target);
  if ((await saved) && newColumns.length) toast(`Added ${plural(newColumns.length, "column")} for what was pasted`);
}

/**
 * Continue the cells of `source` through the rest of `target`, which is longer on one side.
 * @param {Cursor} cursor
 * @param {Area} source
 * @param {Area} target
 */
export function fill(cursor, source, target) {
  const { sheet } = cursor;
  if (!mayChange(sheet)) return;
  const texts = textsOf(sheet, source);
  const sideways = target.left !== source.left || target.right !== source.right;
  const backwards = target.top < source.top || target.left < source.left;
  const lines = sideways ? texts : texts[0].map((_, column) => texts.map((row) => row[column]));
  const length = sideways ? target.right - target.left + 1 : target.bottom - target.top + 1;
  const filled = lines.map((line) =>
    backwards
      ? [...continued(line.toReversed(), length - line.length).reverse(), ...line]
      : [...line, ...continued(line, length - line.length)]);
  sheet.setCells(changesOf(sheet, target, (row, column) => (sideways ? filled[row][column] : filled[column][row])), "Fill cells");
  cursor.selectArea(target);
}

/**
 * Copy the first selected row into the others, or the row above into a single one.
 * @param {Cursor} cursor
 */
export function fillDown(cursor) {
  const { area } = cursor;
  const top = area.top === area.bottom ? area.top - 1 : area.top;
  if (top >= 0) fill(cursor, { ...area, top, bottom: top }, { ...area, top });
  cursor.selectArea(area);
}

/** @param {Cursor} cursor */
export function fillRight(cursor) {
  const { area } = cursor;
  const left = area.left === area.right ? area.left - 1 : area.left;
  if (left >= 0) fill(cursor, { ...area, left, right: left }, { ...area, left });
  cursor.selectArea(area);
}

/** @type {(cursor: Cursor, below: boolean) => void} */
export function insertRows(cursor, below) {
  const { sheet, area } = cursor;
  if (!mayChange(sheet)) return;
  const position = below ? area.bottom + 1 : area.top;
  if (position < sheet.order.length) sheet.insertRows(position, cursor.indexes.map(() => []));
  cursor.select({ row: position, column: area.left });
}

/** @param {Cursor} cursor */
export function duplicateRows(cursor) {
  const { sheet, area, indexes } = cursor;
  if (!mayChange(sheet) || !indexes.length) return;
  const top = area.top + indexes.length;
  sheet.insertRows(top, indexes.map((index) => sheet.rows[index].cells));
  cursor.select({ row: top, column: area.left }, { row: top + indexes.length - 1, column: area.right });
}

/** @param {Cursor} cursor */
export function removeRows(cursor) {
  const { sheet, area, indexes } = cursor;
  if (!mayChange(sheet) || !indexes.length) return;
  sheet.removeRows(indexes);
  cursor.select({ row: area.top, column: area.left });
}

/** @type {(cursor: Cursor, by: 1 | -1) => void} */
export function moveRows(cursor, by) {
  const { sheet, area, indexes } = cursor;
  const to = area.top + by;
  if (!mayChange(sheet) || !indexes.length || to < 0 || to + indexes.length > sheet.rows.length) return;
  if (sheet.isArranged) return toast("Rows cannot be moved while the table is sorted or filtered");
  const others = sheet.order.toSpliced(area.top, indexes.length);
  sheet.reorderRows([...others.slice(0, to), ...indexes, ...others.slice(to)]);
  cursor.select(cursor.active, cursor.corner);
}
