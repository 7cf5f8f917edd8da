// The menus of a cell, of a column, and of a column's part.

import { COMMAND, menu, toast } from "../dom.js";
import { plural } from "../wording.js";
import { addColumn, filterColumn, renameColumn } from "./column-commands.js";
import * as commands from "./commands.js";
import { PARTS } from "./parts.js";
import { titleOf } from "./sheet.js";

/** @import { Grid } from "./grid.js" */
/** @typedef {Element | {clientX: number, clientY: number}} Anchor */

/** @type {(grid: Grid, anchor: Anchor, column?: number) => void} */
export function cellMenu(grid, anchor, column = grid.cursor.active.column) {
  const { cursor, sheet } = grid;
  const [locked, count] = [Boolean(sheet.readOnly), cursor.indexes.length];
  const [disabled, rows] = [locked || !count, count > 1 ? plural(count, "row") : "row"];
  const copy = () => navigator.clipboard.writeText(commands.copied(cursor));
  const paste = () =>
    navigator.clipboard.readText().then((text) => commands.paste(cursor, text), () => toast(`Press ${COMMAND}V to paste`));
  const fixed = disabled || sheet.isArranged;
  if (!sheet.columns[column]) return;
  grid.focus();
  menu(anchor, [
    { label: "Cut", icon: "content-cut", keys: `${COMMAND}X`, disabled, run: () => copy().then(() => commands.clear(cursor)) },
    { label: "Copy", icon: "content-copy", keys: `${COMMAND}C`, run: copy },
    { label: "Paste", icon: "content-paste", keys: `${COMMAND}V`, disabled: locked, run: paste },
    { label: "Fill down", icon: "arrow-collapse-down", keys: `${COMMAND}D`, disabled: locked, run: () => commands.fillDown(cursor) },
    null,
    { label: `Insert ${rows} above`, icon: "table-row-plus-before", disabled, run: () => commands.insertRows(cursor, false) },
    { label: `Insert ${rows} below`, icon: "table-row-plus-after", disabled, run: () => commands.insertRows(cursor, true) },
    { label: `Duplicate ${rows}`, icon: "content-duplicate", disabled, run: () => commands.duplicateRows(cursor) },
    { label: "Move up", icon: "arrow-up", keys: "Alt+↑", disabled: fixed, run: () => commands.moveRows(cursor, -1) },
    { label: "Move down", icon: "arrow-down", keys: "Alt+↓", disabled: fixed, run: () => commands.moveRows(cursor, 1) },
    { label: `Delete ${rows}`, icon: "trash-can-outline", keys: `${COMMAND}−`, disabled, danger: true, run: () => commands.removeRows(cursor) },
    null,
    { label: `Column “${titleOf(sheet.columns[column])}”…`, icon: "table-column", run: () => columnMenu(grid, column, anchor) },
  ]);
}

/** @type {(grid: Grid, at: number, anchor: Anchor) => void} */
export function columnMenu(grid, at, anchor) {
  const { sheet } = grid;
  const column = sheet.columns[at];
  const disabled = Boolean(sheet.readOnly) || column.computed;
  const sortBy = (/** @type {boolean} */ descending) => () => {
    sheet.arrange({ sort: { column: at, descending } });
    grid.cursor.select({ row: 0, column: at });
  };
  const unplaced = disabled || !sheet.freeColumns;
  grid.focus();
  menu(anchor, [
    { label: "Sort A to Z", icon: "sort-ascending", run: sortBy(false) },
    { label: "Sort Z to A", icon: "sort-descending", run: sortBy(true) },
    { label: "Filter…", icon: "filter-outline", run: () => filterColumn(sheet, at) },
    null,
    { label: "Use as…", icon: "card-text-outline", disabled: !column.part, run: () => partMenu(grid, at, anchor) },
    { label: "Rename…", icon: "pencil-outline", disabled, run: () => renameColumn(grid, at) },
    { label: "Insert column left…", icon: "table-column-plus-before", disabled: unplaced, run: () => addColumn(grid, at) },
    { label: "Insert column right…", icon: "table-column-plus-after", disabled: unplaced, run: () => addColumn(grid, at + 1) },
    { label: "Duplicate column…", icon: "content-duplicate", disabled, run: () => addColumn(grid, at + 1, at) },
    { label: "Delete column", icon: "trash-can-outline", disabled, danger: true, run: () => sheet.send("remove-column", { column: at }) },
  ]);
}

/** @type {(grid: Grid, at: number, anchor: Anchor) => void} */
export function partMenu(grid, at, anchor) {
  const { sheet } = grid;
  const { name, part: present } = sheet.columns[at];
  const choose = (/** @type {string | null} */ part) => () => sheet.send("part", { name, part });
  const items = Object.entries(PARTS)
    .filter(([part]) => sheet.parts.includes(part))
    .map(([part, { label, icon, does }]) => ({ label, icon: part === present ? "check" : icon, keys: does, run: choose(part) }));
  grid.focus();
  menu(anchor, [...items, null, { label: "Let Punchboard guess", icon: "auto-fix", run: choose(null) }]);
}
