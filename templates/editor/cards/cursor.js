// Which cells are selected. Rows are counted as they are shown, and the row after the last is where a new one is typed.

/** @import { Sheet } from "./sheet.js" */
/** @typedef {{row: number, column: number}} Spot */
/** @typedef {{top: number, left: number, bottom: number, right: number}} Area Its edges are included. */

/** It fires `change`, and then `travel` if the view should follow it. */
export class Cursor extends EventTarget {
  /** @type {Spot} Typing goes here. */
  active = { row: 0, column: 0 };
  /** @type {Spot} This is the opposite corner of the selection. */
  corner = this.active;

  /** @param {Sheet} sheet */
  constructor(sheet) {
    super();
    this.sheet = sheet;
    let shown = sheet.order;
    let row = sheet.rowAt(0);
    this.addEventListener("change", () => {
      [shown, row] = [sheet.order, sheet.rowAt(this.active.row)];
    });
    sheet.addEventListener("change", () => {
      const moved = row && shown !== sheet.order ? sheet.order.indexOf(sheet.rows.indexOf(row)) : -1;
      const by = moved < 0 ? 0 : moved - this.active.row;
      const shifted = (/** @type {Spot} */ spot) => ({ ...spot, row: spot.row + by });
      this.select(shifted(this.active), shifted(this.corner), false);
    });
  }

  get lastRow() {
    return Math.max(0, this.sheet.order.length - (this.sheet.readOnly ? 1 : 0));
  }

  get lastColumn() {
    return Math.max(0, this.sheet.columns.length - 1);
  }

  /** @returns {Area} */
  get area() {
    const { active, corner } = this;
    const [top, bottom] = [Math.min(active.row, corner.row), Math.max(active.row, corner.row)];
    return { top, bottom, left: Math.min(active.column, corner.column), right: Math.max(active.column, corner.column) };
  }

  get row() {
    return this.sheet.rowAt(this.active.row);
  }

  /** The indexes of the selected rows that exist. */
  get indexes() {
    return this.sheet.order.slice(this.area.top, this.area.bottom + 1);
  }

  /**
   * @param {Spot} active
   * @param {Spot} [corner]
   */
  select(active, corner = active, follow = true) {
    [this.active, this.corner] = [active, corner].map(({ row, column }) => ({
      row: Math.max(0, Math.min(row, this.lastRow)),
      column: Math.max(0, Math.min(column, this.lastColumn)),
    }));
    this.dispatchEvent(new Event("change"));
    if (follow) this.dispatchEvent(new Event("travel"));
  }

  /** @param {Area} area */
  selectArea({ top, left, bottom, right }) {
    this.select({ row: top, column: left }, { row: bottom, column: right }, false);
  }

  /** @type {(rows: number, columns: number, extend?: boolean) => void} */
  move(rows, columns, extend = false) {
    const from = extend ? this.corner : this.active;
    const to = { row: from.row + rows, column: from.column + columns };
    this.select(extend ? this.active : to, to);
  }
}

/** @type {(first: number, last: number) => number[]} */
export const span = (first, last) => Array.from({ length: Math.max(0, last - first + 1) }, (_, at) => first + at);
