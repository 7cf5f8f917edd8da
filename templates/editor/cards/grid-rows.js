// The elements of the table's rows and headers.

import { h, icon, iconButton } from "../dom.js";
import { sentence } from "../wording.js";
import { columnMenu, partMenu } from "./menus.js";
import { partOf } from "./parts.js";
import { worst } from "./problems.js";
import { titleOf } from "./sheet.js";

/** @import { Grid } from "./grid.js" */
/** @import { Marked } from "./problems.js" */

const NUMBER = /^[-+−]?[\d.,]+%?$/;
const MOST_SHOWN = 1000;

/** @param {Grid} grid */
export function headerRow(grid) {
  const corner = h("div", { class: "grid-number", role: "columnheader", "aria-label": "Row", title: "Select all" });
  return h("div", { class: "grid-row", role: "row", "aria-rowindex": 1 }, corner, grid.sheet.columns.map((_, at) => header(grid, at)));
}

/** @type {(grid: Grid, at: number) => HTMLElement} */
function header(grid, at) {
  const { columns, sort, filters } = grid.sheet;
  const column = columns[at];
  const [title, part] = [titleOf(column), partOf(column)];
  const direction = sort?.column === at ? (sort.descending ? "descending" : "ascending") : null;
  const sign = filters.has(column.name) ? "filter" : direction ? `sort-${direction}` : "chevron-down";
  const options = iconButton(sign, `Options for ${title}`, () => columnMenu(grid, at, options), { tabindex: -1, "aria-haspopup": "menu" });
  options.classList.toggle("on", sign !== "chevron-down");
  const chip = h(
    "button",
    {
      class: "grid-part",
      "data-part": column.part,
      tabindex: -1,
      disabled: !column.part,
      title: column.why ? sentence(column.why) : "Change how this column is used",
      "aria-label": `${title} is used as: ${part.label}`,
      "aria-haspopup": "menu",
      onclick: () => partMenu(grid, at, chip),
    },
    icon(column.computed ? "function-variant" : part.icon),
    h("span", null, part.label),
  );
  return h(
    "div",
    { class: "grid-column", role: "columnheader", "aria-label": title, "aria-sort": direction },
    h("bdi", { class: column.header ? null : "muted", title }, title),
    options,
    chip,
    h("div", { class: "grid-resize", title: "Drag to resize" }),
  );
}

/** @type {(grid: Grid, position: number, marks: Marked[]) => HTMLElement} */
export function tableRow({ sheet, measures }, position, marks) {
  const row = sheet.rowAt(position);
  const idle = row?.line && (row.item === null || !row.copies) && row.cells.some(Boolean);
  const number = h("div", { class: "grid-number", role: "rowheader" }, row ? row.number : icon("plus"));
  if (!row) number.ariaLabel = "New row";
  if (idle) number.title = "This row is not printed";
  flag(number, marks);
  const cells = sheet.columns.map((column, at) => {
    const text = row?.cells[at].slice(0, MOST_SHOWN) ?? "";
    const cell = document.createElement("div");
    const words = cell.appendChild(document.createElement("span"));
    Object.assign(cell, { role: "gridcell", id: `cell-${position}-${at}`, className: "grid-cell" });
    Object.assign(words, { textContent: text, dir: "auto" });
    cell.classList.toggle("number", NUMBER.test(text));
    cell.classList.toggle("muted", column.computed);
    if (column.part === "color" && CSS.supports("color", text)) {
      cell.classList.add("colored");
      cell.style.setProperty("--swatch", text);
    }
    if (!row && !at) cell.dataset.prompt = "New row";
    flag(cell, marks.filter((mark) => mark.column === at));
    return cell;
  });
  const made = h("div", { class: idle ? "grid-row idle" : "grid-row", role: "row", "aria-rowindex": position + 2 }, number, cells);
  made.style.top = `${measures.tops[position]}px`;
  made.style.height = `${measures.tops[position + 1] - measures.tops[position]}px`;
  made.style.setProperty("--lines", String(row ? measures.lines(row.cells) : 1));
  return made;
}

/** @type {(cell: HTMLElement, marks: Marked[]) => void} */
function flag(cell, marks) {
  const severity = worst(marks);
  if (!severity) return;
  cell.dataset.problem = severity;
  cell.title = marks.map(({ problem }) => sentence(problem.message)).join("\n");
  if (cell.role === "gridcell") cell.ariaInvalid = "true";
}
