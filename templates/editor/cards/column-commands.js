// What can be done to a column.

import { askText, button, dialog, h } from "../dom.js";
import { plural } from "../wording.js";
import { compare } from "./arranging.js";
import { mayChange } from "./commands.js";
import { titleOf } from "./sheet.js";

/** @import { Grid } from "./grid.js" */
/** @import { Sheet } from "./sheet.js" */

const MOST_CHOICES = 500;

/**
 * @param {Grid} grid
 * @param {number} [at] is the new column's position
 * @param {number} [copy] is a column whose cells it starts with
 */
export async function addColumn(grid, at = grid.sheet.own.length, copy = undefined) {
  const { sheet, cursor } = grid;
  if (!mayChange(sheet)) return;
  const [title, start] = copy === undefined ? ["Add a column", ""] : ["Duplicate the column", `${titleOf(sheet.columns[copy])} 2`];
  const header = await askText(title, "Its name", start, "Add");
  grid.focus();
  if (!header || !(await sheet.send("add-column", { column: at, header, copy }))) return;
  cursor.select({ row: cursor.active.row, column: sheet.columns.findIndex((column) => column.header === header) });
}

/** @type {(grid: Grid, at: number) => Promise<void>} */
export async function renameColumn(grid, at) {
  const column = grid.sheet.columns[at];
  if (column.computed || !mayChange(grid.sheet)) return;
  const header = await askText("Rename the column", "Its name", column.header, "Rename");
  grid.focus();
  if (header && header !== column.header) await grid.sheet.send("rename-column", { column: at, header });
}

/**
 * Let the designer choose, from the values in a column, those whose rows are shown.
 * @type {(sheet: Sheet, at: number) => Promise<void>}
 */
export async function filterColumn(sheet, at) {
  const column = sheet.columns[at];
  const groups = Map.groupBy(sheet.rows, (row) => row.cells[at]);
  const values = [...groups.keys()].sort(compare);
  const boxes = values.map((value) => h("input", { type: "checkbox", checked: !sheet.filters.get(column.name)?.has(value) }));
  const choices = values.slice(0, MOST_CHOICES).map((value, index) =>
    h("label", null, boxes[index], h("bdi", null, value || "(empty)"), h("span", { class: "muted" }, groups.get(value)?.length)));
  const tickAll = (/** @type {boolean} */ checked) => () => {
    for (const box of boxes) box.checked = checked;
  };
  const body = [
    h("div", null, button("All", tickAll(true), { class: "quiet" }), button("None", tickAll(false), { class: "quiet" })),
    h("div", { class: "cards-choices" }, choices),
    values.length > MOST_CHOICES && h("p", { class: "muted" }, `To find the other ${plural(values.length - MOST_CHOICES, "value")}, search the table.`),
  ];
  if (!(await dialog(`Filter by ${titleOf(column)}`, body, "Show these"))) return;
  const [filters, hidden] = [new Map(sheet.filters), new Set(values.filter((_, index) => !boxes[index].checked))];
  if (hidden.size) filters.set(column.name, hidden);
  else filters.delete(column.name);
  sheet.arrange({ filters });
}
