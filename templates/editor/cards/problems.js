// Which problems belong to which rows and cells.

import { store } from "../store.js";

/** @import { Problem, Reveal } from "../store.js" */
/** @import { Row, Sheet } from "./sheet.js" */
/** @typedef {{problem: Problem, column: number}} Marked `column` is -1 for a problem with the whole row. */

/**
 * Make a function that finds the row and the column to which a problem leads.
 * @param {Sheet} sheet
 */
export function locator(sheet) {
  const byItem = new Map(sheet.rows.map((row) => [row.item, row]));
  const byLine = new Map(sheet.rows.map((row) => [row.line, row]));
  return (/** @type {Reveal} */ { row, column, line }) => ({
    row: typeof row === "number" ? byItem.get(row) : line ? byLine.get(line) : undefined,
    column: typeof column === "number" ? sheet.columns.findIndex((each) => each.index === column) : -1,
  });
}

/** @param {Sheet} sheet */
export function markedRows(sheet) {
  /** @type {Map<Row, Marked[]>} */
  const marked = new Map();
  const own = store.state.problems.filter(({ severity, target }) => severity !== "note" && target?.component === sheet.component);
  const locate = own.length ? locator(sheet) : null;
  for (const problem of own) {
    const { target } = problem;
    if (!target || !locate) continue;
    const { row, column } = locate(target.area === "cards" ? target.reveal : { row: problem.pieces > 1 ? null : target.row });
    if (row) marked.set(row, [...(marked.get(row) ?? []), { problem, column }]);
  }
  return marked;
}

/** @param {Marked[]} marks */
export const worst = (marks) => (marks.some(({ problem }) => problem.severity === "error") ? "error" : marks.length ? "warning" : null);
