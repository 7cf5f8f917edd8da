// Where each row and column of the table lies, in pixels. Only the rows in view exist, so heights are worked out here.

import { partOf } from "./parts.js";
import { titleOf } from "./sheet.js";

/** @import { Area } from "./cursor.js" */
/** @import { Sheet } from "./sheet.js" */

export const HEAD = 50;
export const GUTTER = 52;
const LINE = 18;
const ROW_PADDING = 11;
const CELL_PADDING = 18;
const MOST_LINES = 4;
const SAMPLE_ROWS = 200;
const NARROWEST = 44;
const WIDEST_GUESS = 300;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
/** @type {Map<string, number>} */
const letterWidths = new Map();

/** @param {string} text */
function widthOf(text) {
  let width = 0;
  for (const letter of text) {
    if (!letterWidths.has(letter)) {
      ruler.font = getComputedStyle(document.body).font;
      letterWidths.set(letter, ruler.measureText(letter).width);
    }
    width += letterWidths.get(letter) ?? 0;
  }
  return width;
}

/** @type {(text: string, room: number) => number} */
function linesOf(text, room) {
  const paragraphs = text.slice(0, 400).split("\n");
  const wrapped = paragraphs.map((words) => [widthOf(words), words.includes(" ") || /\P{ASCII}/u.test(words)]);
  // Lines break between words, so they are seldom full.
  return wrapped.reduce((sum, [width, breaks]) => sum + (+width <= room || !breaks ? 1 : Math.ceil(+width / (room * 0.93))), 0);
}

export class Measures {
  /** @type {number[]} Each column starts here, and one more entry gives the end of the last. */
  lefts = [GUTTER];
  /** @type {number[]} Each row starts this far below the headers. */
  tops = [0];
  /** @type {Map<string, number>} */
  #widths = new Map();
  /** @type {WeakMap<string[], number>} */
  #lines = new WeakMap();

  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.sheet = sheet;
  }

  update() {
    const { columns, order, rows, readOnly } = this.sheet;
    const lefts = [GUTTER];
    for (const [at, column] of columns.entries()) {
      if (!this.#widths.has(column.name)) this.#widths.set(column.name, this.#guessWidth(at));
      lefts.push(lefts[at] + (this.#widths.get(column.name) ?? 0));
    }
    if (String(lefts) !== String(this.lefts)) this.#lines = new WeakMap();
    this.lefts = lefts;
    this.tops = [0];
    for (const [at, index] of order.entries()) this.tops.push(this.tops[at] + this.lines(rows[index].cells) * LINE + ROW_PADDING);
    if (!readOnly) this.tops.push(this.height + LINE + ROW_PADDING);
  }

  get width() {
    return this.lefts[this.lefts.length - 1];
  }

  get height() {
    return this.tops[this.tops.length - 1];
  }

  /** @type {(column: number, width: number | null) => void} With null, the column is fitted to its cells. */
  resize(column, width) {
    this.#widths.set(this.sheet.columns[column].name, Math.max(NARROWEST, Math.round(width ?? this.#guessWidth(column))));
  }

  /** @param {number} at */
  #guessWidth(at) {
    const column = this.sheet.columns[at];
    const lines = this.sheet.rows.slice(0, SAMPLE_ROWS).flatMap((row) => row.cells[at].slice(0, 200).split("\n"));
    const widest = Math.max(0, ...lines.map(widthOf)) + CELL_PADDING + (column.part === "color" ? 20 : 2);
    const least = { text: 220, flavor: 180, name: 130, art: 130, icon: 110 }[column.part ?? ""] ?? 0;
    const head = Math.max(widthOf(titleOf(column)) * 1.12 + 38, widthOf(partOf(column).label) * 0.86 + 38);
    return Math.ceil(Math.min(WIDEST_GUESS, Math.max(widest, head, least)));
  }

  /** @param {string[]} cells */
  lines(cells) {
    let lines = this.#lines.get(cells);
    if (!lines) {
      const each = cells.map((cell, at) => linesOf(cell, this.lefts[at + 1] - this.lefts[at] - CELL_PADDING));
      lines = Math.min(MOST_LINES, Math.max(1, ...each));
      this.#lines.set(cells, lines);
    }
    return lines;
  }

  /** @param {number} y below the headers */
  rowAt(y) {
    return lastBefore(this.tops, y);
  }

  /** @param {number} x */
  columnAt(x) {
    return lastBefore(this.lefts, x);
  }

  /** @param {Area} area */
  box({ top, left, bottom, right }) {
    const [x, y] = [this.lefts[left], this.tops[top]];
    return { x, y, width: (this.lefts[right + 1] ?? x) - x, height: (this.tops[bottom + 1] ?? y) - y };
  }
}

/** @type {(edges: number[], at: number) => number} */
function lastBefore(edges, at) {
  let [low, high] = [0, edges.length - 2];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (edges[middle] <= at) low = middle;
    else high = middle - 1;
  }
  return low;
}
