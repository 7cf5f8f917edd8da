// One component's table as the page holds it. An edit shows at once, and is then saved.

import { ApiError, change, get } from "../api.js";
import { dialog, h, toast } from "../dom.js";
import { sentence } from "../wording.js";
import { arrange } from "./arranging.js";

/**
 * @typedef {object} Column
 * @property {string} header
 * @property {string} name is what expressions call it
 * @property {string | null} letter
 * @property {number | null} index is its place among the game's columns; a translation has none
 * @property {string | null} part
 * @property {string | null} why says why the guess keeps it off the faces
 * @property {boolean} computed
 */
/**
 * @typedef {object} Row
 * @property {string[]} cells
 * @property {number | null} number
 * @property {number | null} line
 * @property {number | null} item is its place among the game's rows; an empty row or a heading has none
 * @property {number} copies
 */
/** @typedef {{index: number, column: number, text: string}} CellChange `index` counts rows in the file's order. */
/** @typedef {{column: number, descending: boolean}} Sort */

/** A reload waits this long while a cell is being typed in, so that the card is drawn first. */
const TYPING_PAUSE_MS = 400;

/** It fires `change` when its rows or their order change, `typed` at a keystroke, and `refused` if a save fails. */
export class Sheet extends EventTarget {
  file = "";
  /** @type {"workbook" | "pulled" | "combined" | "none" | "unusual" | null} */
  readOnly = null;
  freeColumns = true;
  /** @type {string[]} */
  parts = [];
  /** @type {Column[]} */
  columns = [];
  /** @type {Row[]} */
  rows = [];
  /** @type {number[]} These are the indexes of the rows on show, in the order shown. */
  order = [];
  /** @type {Sort | null} */
  sort = null;
  search = "";
  /** @type {Map<string, Set<string>>} For a column's name, these are the values whose rows are hidden. */
  filters = new Map();
  loaded = false;
  /** @type {Row | null} While a cell of this row is being typed in, the rows are not replaced under it. */
  typingIn = null;
  /** This is true between a keystroke and the save that follows it. */
  unsent = false;
  #pending = 0;
  #turn = 0;
  #stale = false;
  #timer = 0;

  /** @param {string} component */
  constructor(component) {
    super();
    this.component = component;
  }

  /** The columns that the file itself holds. They come before any computed ones. */
  get own() {
    return this.columns.filter((column) => !column.computed);
  }

  get isSaved() {
    return !this.#pending && !this.unsent;
  }

  get isArranged() {
    return Boolean(this.sort || this.search || this.filters.size);
  }

  /**
   * Return the index of the row shown at a position. Positions past the last stand for new rows.
   * @param {number} position
   */
  indexAt(position) {
    return this.order[position] ?? this.rows.length + position - this.order.length;
  }

  /** @type {(position: number) => Row | undefined} */
  rowAt(position) {
    return this.rows[this.order[position]];
  }

  /** @param {Partial<Pick<Sheet, "sort" | "search" | "filters">>} changes */
  arrange(changes) {
    Object.assign(this, changes);
    this.order = arrange(this);
    this.#tell();
  }

  refresh() {
    this.#stale = true;
    this.#turn++;
    clearTimeout(this.#timer);
    if (this.typingIn && this.typingIn.item !== null) this.#timer = setTimeout(() => this.load(), TYPING_PAUSE_MS);
    else this.load();
  }

  async load() {
    if (this.#pending || !this.#stale) return;
    const turn = ++this.#turn;
    const table = await get("/api/cards/table", { component: this.component }, { quiet: true }).catch(() => null);
    if (!table || turn !== this.#turn) return;
    /** @type {Row[]} */
    const rows = table.rows.map((/** @type {string[]} */ cells, /** @type {number} */ at) => ({
      cells, number: table.numbers[at], line: table.lines[at], item: table.items[at], copies: table.copies[at],
    }));
    const sameColumns = String(table.columns.map(keyOf)) === String(this.columns.map(keyOf));
    const same = sameColumns && this.#holds(rows);
    if (this.typingIn && !same) return;
    this.#stale = false;
    if (!sameColumns) this.#followColumns(table.columns);
    const { file, readOnly, freeColumns, parts, columns } = table;
    Object.assign(this, { file, readOnly, freeColumns, parts, columns, loaded: true });
    if (same) for (const [at, row] of rows.entries()) Object.assign(this.rows[at], row);
    else this.rows = rows;
    // Rows stay where they are while they are edited, as in a spreadsheet, even if they no longer sort there.
    if (!same) this.order = arrange(this);
    this.#tell();
  }

  /** @param {Row[]} rows */
  #holds(rows) {
    const width = this.own.length;
    /** @type {(row: Row, at: number) => boolean} */
    const agrees = (row, at) => row.cells.every((cell, column) => column >= width || cell === this.rows[at].cells[column].trim());
    return rows.length === this.rows.length && rows.every(agrees);
  }

  /** @param {Column[]} columns */
  #followColumns(columns) {
    const sorted = columns.findIndex((column) => this.sort && column.name === this.columns[this.sort.column].name);
    this.sort = this.sort && sorted >= 0 ? { ...this.sort, column: sorted } : null;
    for (const name of this.filters.keys()) if (!columns.some((column) => column.name === name)) this.filters.delete(name);
  }

  #tell() {
    this.dispatchEvent(new Event("change"));
  }

  /** What every request says of the table, so that the server can tell if it has changed meanwhile. */
  basis() {
    return { component: this.component, headers: this.own.map((column) => column.header), length: this.rows.length };
  }

  /** @param {number} index */
  reference(index) {
    return { at: index, was: [...(this.rows[index]?.cells ?? [])] };
  }

  /**
   * Save a change, and tell whether that worked. Unless `quiet`, a refusal is shown.
   * @param {string} action
   * @param {object} body
   */
  async send(action, body, quiet = false) {
    this.#pending++;
    this.#turn++;
    const asked = { ...this.basis(), ...body };
    const attempt = () => change(`/api/cards/${action}`, asked, { quiet: true });
    try {
      await attempt().catch(async (error) => {
        if (quiet || error.code !== "cannot-encode" || !(await this.#offerUtf8(error))) throw error;
        await attempt();
      });
      return true;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!quiet && error.code !== "aborted") toast(error.message, { error: true, hint: error.hint });
      this.dispatchEvent(new Event("refused"));
      return false;
    } finally {
      this.#pending--;
      this.#stale = true;
      if (this.typingIn) this.refresh();
      else await this.load();
    }
  }

  /** @param {ApiError} error */
  async #offerUtf8(error) {
    const words = [`${sentence(error.message)}.`, "UTF-8 holds every character, and Excel opens it as before."];
    if (!(await dialog("Save the table as UTF-8?", words.map((text) => h("p", null, text)), "Save as UTF-8"))) return false;
    await change("/api/cards/utf-8", { component: this.component });
    return true;
  }

  /**
   * Show changed cells without saving them.
   * @param {CellChange[]} changes
   */
  show(changes) {
    for (const { index, column, text } of changes) {
      while (this.rows.length <= index) this.order.push(this.rows.push(this.#newRow([])) - 1);
      this.rows[index].cells = this.rows[index].cells.with(column, text);
    }
    this.#tell();
  }

  /** @type {(cells: string[]) => Row} */
  #newRow(cells) {
    return { cells: this.columns.map((_, at) => cells[at] ?? ""), number: null, line: null, item: null, copies: 0 };
  }

  /**
   * Set cells. Those in the columns past the file's own go to new ones, which `newColumns` names.
   * @param {CellChange[]} changes
   * @param {string} label names the step for Undo
   * @param {{newColumns?: string[], merge?: string}} [options]
   */
  async setCells(changes, label, { newColumns = [], merge } = {}) {
    const width = this.own.length;
    /** @type {Map<number, {cells: Record<number, string>}>} */
    const rows = new Map();
    const real = changes.filter(({ index, column, text }) =>
      column < width ? text !== (this.rows[index]?.cells[column] ?? "") : column < width + newColumns.length);
    for (const { index, column, text } of real) {
      const row = rows.get(index) ?? { ...this.reference(index), cells: {} };
      rows.set(index, row);
      row.cells[column] = text;
    }
    if (!rows.size) return true;
    const saved = this.send("cells", { rows: [...rows.values()], newColumns, label, merge });
    this.show(real.filter(({ column }) => column < width));
    return saved;
  }

  /**
   * Add rows so that the first is shown at this position.
   * @param {number} position
   * @param {string[][]} cells
   */
  insertRows(position, cells) {
    const index = position ? this.order[position - 1] + 1 : (this.order[0] ?? 0);
    const own = cells.map((row) => row.slice(0, this.own.length));
    const saved = this.send("insert-rows", { after: index ? this.reference(index - 1) : null, cells: own });
    this.rows = [...this.rows.slice(0, index), ...cells.map((row) => this.#newRow(row)), ...this.rows.slice(index)];
    const order = this.order.map((other) => (other >= index ? other + cells.length : other));
    this.order = [...order.slice(0, position), ...cells.map((_, at) => index + at), ...order.slice(position)];
    this.#tell();
    return saved;
  }

  /** @param {number[]} indexes */
  removeRows(indexes) {
    const saved = this.send("remove-rows", { rows: indexes.map((index) => this.reference(index)) });
    const going = new Set(indexes);
    this.#keep([...this.rows.keys()].filter((index) => !going.has(index)));
    return saved;
  }

  /** @param {number[]} indexes of all the rows, in their new order */
  reorderRows(indexes) {
    const saved = this.send("reorder-rows", { rows: indexes.map((index) => this.reference(index)) });
    this.rows = indexes.map((index) => this.rows[index]);
    this.arrange({ sort: null });
    return saved;
  }

  /** @param {number[]} indexes */
  #keep(indexes) {
    const now = new Map(indexes.map((index, at) => [index, at]));
    this.rows = indexes.map((index) => this.rows[index]);
    this.order = this.order.flatMap((index) => now.get(index) ?? []);
    this.#tell();
  }
}

/** @param {Column} column */
const keyOf = (column) => JSON.stringify([column.header, column.name]);

/** @param {Column} column */
export const titleOf = (column) => column.header || (column.letter ? `Column ${column.letter}` : column.name);
