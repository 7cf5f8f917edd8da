// <pb-grid>: the table. Only the rows in view are in the page, so its length does not slow it.

import { h, icon, iconButton } from "../dom.js";
import { CellEditor } from "./cell-editor.js";
import { pickerFor } from "./choosing.js";
import { addColumn } from "./column-commands.js";
import { listenToKeys } from "./grid-keys.js";
import { listenToPointer } from "./grid-pointer.js";
import { headerRow, tableRow } from "./grid-rows.js";
import { GUTTER, HEAD, Measures } from "./measures.js";
import { markedRows } from "./problems.js";

/** @import { Area, Cursor, Spot } from "./cursor.js" */

/** Rows this many pixels beyond the view are made in advance. */
const MARGIN = 240;

export class Grid extends HTMLElement {
  head = h("div", { class: "grid-head", role: "rowgroup" });
  body = h("div", { class: "grid-body", role: "rowgroup" });
  fillHandle = h("div", { class: "grid-fill", title: "Drag to fill" });
  /** This outlines the cells that a drag of the fill handle would reach. */
  reach = h("div", { class: "grid-reach", hidden: true });
  #table = h("div", { role: "grid", id: "cards-grid", "aria-label": "Table", "aria-multiselectable": true }, this.head, this.body);
  #outline = h("div", { class: "grid-outline" }, this.fillHandle);
  #choose = iconButton("dots-horizontal", "Choose", () => pickerFor(this)?.run(), { tabindex: -1 });
  #active = h("div", { class: "grid-active" }, this.#choose);
  #addColumn = iconButton("plus", "Add a column", () => addColumn(this), { class: "icon-button grid-add" });
  /** @type {Map<number, HTMLElement>} */
  #rows = new Map();
  /** @type {ReturnType<typeof markedRows>} */
  #marked = new Map();
  #resizing = new ResizeObserver(() => this.#fillView());
  #scrolled = { left: 0, top: 0 };

  /** @param {Cursor} cursor */
  constructor(cursor) {
    super();
    this.cursor = cursor;
    this.sheet = cursor.sheet;
    this.measures = new Measures(this.sheet);
    this.editor = new CellEditor(this);
    const overlay = h("div", { class: "grid-overlay" }, this.#outline, this.reach, this.#active, this.editor.input);
    this.append(h("div", { class: "grid-content" }, this.#table, overlay, h("div", { class: "grid-end" }, this.#addColumn)));
    this.tabIndex = -1;
    this.addEventListener("focus", () => this.focus());
    this.addEventListener("scroll", () => {
      this.#scrolled = { left: this.scrollLeft, top: this.scrollTop };
      this.#fillView();
    }, { passive: true });
    this.sheet.addEventListener("change", () => this.draw());
    cursor.addEventListener("change", () => this.#showSelection());
    cursor.addEventListener("travel", () => this.reveal(cursor.corner));
    listenToKeys(this);
    listenToPointer(this);
  }

  connectedCallback() {
    this.draw();
    this.scrollTo(this.#scrolled);
    this.#resizing.observe(this);
  }

  disconnectedCallback() {
    this.#resizing.disconnect();
    this.editor.finish();
  }

  focus() {
    this.editor.input.focus({ preventScroll: true });
  }

  draw() {
    if (!this.isConnected) return;
    const { measures, sheet } = this;
    measures.update();
    this.#marked = markedRows(sheet);
    this.style.setProperty("--columns", measures.lefts.map((left, at) => `${left - (measures.lefts[at - 1] ?? 0)}px`).join(" "));
    this.body.style.height = `${measures.height}px`;
    this.#table.style.width = `${measures.width}px`;
    this.#table.ariaRowCount = String(measures.tops.length);
    this.#table.ariaReadOnly = String(Boolean(sheet.readOnly));
    this.#addColumn.hidden = Boolean(sheet.readOnly) || !sheet.loaded;
    const heading = JSON.stringify([sheet.columns, sheet.sort, [...sheet.filters.keys()]]);
    if (this.head.dataset.shows !== heading) this.head.replaceChildren(headerRow(this));
    this.head.dataset.shows = heading;
    this.#rows.clear();
    this.body.replaceChildren();
    this.#fillView();
    this.#showSelection();
  }

  #fillView() {
    const { measures, sheet } = this;
    const first = measures.rowAt(this.scrollTop - MARGIN);
    const last = Math.min(measures.rowAt(this.scrollTop + this.clientHeight + MARGIN), measures.tops.length - 2);
    for (const [position, row] of this.#rows) {
      if (position >= first && position <= last) continue;
      row.remove();
      this.#rows.delete(position);
    }
    /** @type {HTMLElement | null} */
    let next = null;
    for (let position = last; position >= first && sheet.loaded; position--) {
      const data = sheet.rowAt(position);
      const row = this.#rows.get(position) ?? tableRow(this, position, (data && this.#marked.get(data)) ?? []);
      if (!row.isConnected) this.#mark(this.body.insertBefore(row, next), position);
      this.#rows.set(position, row);
      next = row;
    }
  }

  /** @type {(row: Element, position: number) => void} */
  #mark(row, position) {
    const { top, left, bottom, right } = this.cursor.area;
    const within = position >= top && position <= bottom;
    row.classList.toggle("current", within);
    for (const [at, cell] of [...row.children].slice(1).entries()) cell.ariaSelected = String(within && at >= left && at <= right);
  }

  #showSelection() {
    if (!this.isConnected) return;
    const { area, active } = this.cursor;
    for (const [position, row] of this.#rows) this.#mark(row, position);
    for (const [at, cell] of [...this.head.querySelectorAll(".grid-column")].entries()) {
      cell.classList.toggle("current", at >= area.left && at <= area.right);
    }
    this.place(this.#outline, area);
    this.place(this.#active, cellArea(active));
    this.classList.toggle("range", area.top < area.bottom || area.left < area.right);
    this.#outline.hidden = this.#active.hidden = !this.sheet.columns.length || this.measures.tops.length < 2;
    this.fillHandle.hidden = Boolean(this.sheet.readOnly);
    const picker = pickerFor(this);
    this.#choose.hidden = !picker;
    this.#choose.title = this.#choose.ariaLabel = picker?.label ?? "";
    if (picker) this.#choose.replaceChildren(icon(picker.icon));
    this.editor.follow();
  }

  /** @type {(element: HTMLElement, area: Area) => void} */
  place(element, area) {
    const { x, y, width, height } = this.measures.box(area);
    Object.assign(element.style, { left: `${x - 1}px`, top: `${y - 1}px`, width: `${width + 1}px`, height: `${height + 1}px` });
  }

  /** @param {Spot} spot */
  reveal(spot) {
    if (!this.isConnected) return;
    const { x, y, width, height } = this.measures.box(cellArea(spot));
    this.scrollTop = Math.min(Math.max(this.scrollTop, y + height + HEAD + 4 - this.clientHeight), y);
    this.scrollLeft = Math.min(Math.max(this.scrollLeft, x + width + 4 - this.clientWidth), x - GUTTER);
    this.#fillView();
  }

  /** @param {{clientX: number, clientY: number}} pointer */
  spotAt({ clientX, clientY }) {
    const { left, top } = this.body.getBoundingClientRect();
    return { row: this.measures.rowAt(clientY - top), column: this.measures.columnAt(clientX - left) };
  }
}

/** @type {(spot: Spot) => Area} */
const cellArea = ({ row, column }) => ({ top: row, bottom: row, left: column, right: column });

customElements.define("pb-grid", Grid);
