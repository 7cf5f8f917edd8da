// <pb-gallery>: the rows on show as pictures. Only those in view are in the page.

import { h, icon } from "../dom.js";
import { store } from "../store.js";
import { acceptPictures, placePictures } from "./pictures.js";
import { markedRows, worst } from "./problems.js";

/** @import { FaceElement } from "../shell/face.js" */
/** @import { Cursor } from "./cursor.js" */

const GAP = 20;
const CAPTION = 26;
const AT_ONCE = 2;
const PATIENCE_MS = 500;

/** It fires `pb-open` when a piece is chosen for editing. */
export class Gallery extends HTMLElement {
  /** A piece is about this many pixels wide. */
  size = 150;
  #content = h("div", { class: "gallery-content" });
  /** @type {Map<number, HTMLElement>} The tiles in the page are kept by item, so that a save does not blank them. */
  #tiles = new Map();
  /** @type {number[]} These are the positions of the rows that are pieces. */
  #positions = [];
  /** @type {ReturnType<typeof markedRows>} */
  #marked = new Map();
  #drawing = 0;
  #resizing = new ResizeObserver(() => this.draw());

  /** @param {Cursor} cursor */
  constructor(cursor) {
    super();
    this.cursor = cursor;
    Object.assign(this, { role: "listbox", ariaLabel: "Gallery", tabIndex: 0 });
    this.append(this.#content);
    this.addEventListener("scroll", () => this.#fillView(), { passive: true });
    this.addEventListener("keydown", (event) => this.#press(event));
    cursor.addEventListener("change", () => this.draw());
    cursor.addEventListener("travel", () => this.reveal());
  }

  connectedCallback() {
    this.draw();
    this.reveal();
    this.#resizing.observe(this);
  }

  disconnectedCallback() {
    this.#resizing.disconnect();
  }

  get #plan() {
    const [across, down] = store.component?.size[0] ? store.component.size : [1, 1];
    const room = Math.max(this.clientWidth - GAP, 100);
    const columns = Math.max(1, Math.floor(room / (this.size * Math.max(1, across / down) + GAP)));
    const width = Math.floor(room / columns - GAP);
    return { columns, width, height: Math.round((width * down) / across) + CAPTION };
  }

  draw() {
    if (!this.isConnected) return;
    const { sheet } = this.cursor;
    this.#positions = [...sheet.order.keys()].filter((position) => sheet.rowAt(position)?.item !== null);
    this.#marked = markedRows(sheet);
    const { columns, height } = this.#plan;
    this.#content.style.height = `${Math.ceil(this.#positions.length / columns) * (height + GAP) + GAP}px`;
    this.#fillView();
  }

  #fillView() {
    const { columns, width, height } = this.#plan;
    const first = Math.floor(this.scrollTop / (height + GAP)) * columns;
    const end = Math.ceil((this.scrollTop + this.clientHeight) / (height + GAP) + 0.5) * columns;
    const before = this.#tiles;
    this.#tiles = new Map();
    for (const [offset, position] of this.#positions.slice(first, end).entries()) {
      const [at, item] = [first + offset, this.cursor.sheet.rowAt(position)?.item ?? 0];
      const tile = before.get(item) ?? this.#content.appendChild(this.#tile(item));
      const [left, top] = [GAP + (at % columns) * (width + GAP), GAP + Math.floor(at / columns) * (height + GAP)];
      Object.assign(tile.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
      Object.assign(tile, { ariaPosInSet: String(at + 1), ariaSetSize: String(this.#positions.length) });
      this.#describe(tile, position);
      this.#tiles.set(item, tile);
    }
    for (const [item, tile] of before) if (!this.#tiles.has(item)) tile.remove();
    this.setAttribute("aria-activedescendant", `piece-${this.cursor.row?.item}`);
    while (this.isConnected && this.#drawing < AT_ONCE && this.#waiting) this.#drawFaces();
  }

  /** This is the first face in view that has not been asked for. */
  get #waiting() {
    return [...this.#tiles.values()].map((tile) => tile.children[0]).find((face) => !face.hasAttribute("component"));
  }

  /** Faces are asked for in turn, so that those scrolled past are never drawn, and the live card is not kept waiting. */
  async #drawFaces() {
    this.#drawing++;
    for (let face = this.#waiting; face && this.isConnected; face = this.#waiting) {
      face.setAttribute("component", this.cursor.sheet.component);
      await new Promise((resolve) => [face.addEventListener("pb-drawn", resolve, { once: true }), setTimeout(resolve, PATIENCE_MS)]);
    }
    this.#drawing--;
  }

  /** @param {number} item */
  #tile(item) {
    const position = () => Number(tile.dataset.position);
    const select = () => this.cursor.select({ ...this.cursor.active, row: position() }, undefined, false);
    const face = h("pb-face", { row: item });
    const open = () => this.dispatchEvent(new Event("pb-open"));
    const tile = h("div", { class: "gallery-tile", role: "option", id: `piece-${item}`, onclick: select, ondblclick: open }, face, h("p"));
    face.addEventListener("pb-drawn", () => tile.isConnected && this.cursor.sheet.rows[this.cursor.sheet.order[position()]] && this.#describe(tile, position()));
    acceptPictures(tile, (files) => [select(), placePictures(this.cursor, position(), files)]);
    return tile;
  }

  /** @type {(tile: HTMLElement, position: number) => void} */
  #describe(tile, position) {
    const { sheet, active } = this.cursor;
    const [row, [face, caption]] = [sheet.rows[sheet.order[position]], tile.children];
    const typed = row.cells[sheet.columns.findIndex((column) => column.part === "name")];
    const name = (typed && (/** @type {FaceElement} */ (face).name || typed)) || row.cells.find(Boolean) || "(empty)";
    const severity = worst(this.#marked.get(row) ?? []);
    tile.dataset.position = String(position);
    tile.ariaSelected = String(position === active.row);
    tile.ariaLabel = name;
    tile.classList.toggle("idle", !row.copies);
    const side = store.component?.backs ? store.selection.side : "front";
    if (face.getAttribute("side") !== side) face.setAttribute("side", side);
    const shown = JSON.stringify([name, row.copies, severity]);
    if (tile.dataset.shows === shown) return;
    tile.dataset.shows = shown;
    const sign = severity ? h("span", { class: severity }, icon("alert-circle")) : "";
    caption.replaceChildren(sign, h("bdi", null, name), row.copies === 1 ? "" : h("span", { class: "muted" }, `×${row.copies}`));
  }

  reveal() {
    const [{ columns, height }, at] = [this.#plan, this.#positions.indexOf(this.cursor.active.row)];
    if (!this.isConnected || at < 0) return;
    const top = Math.floor(at / columns) * (height + GAP);
    this.scrollTop = Math.min(Math.max(this.scrollTop, top + height + 2 * GAP - this.clientHeight), top);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [{ columns }, at, last] = [this.#plan, this.#positions.indexOf(this.cursor.active.row), this.#positions.length - 1];
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, ArrowUp: at - columns, ArrowDown: at + columns, Home: 0, End: last }[event.key];
    if (event.key === "Enter") this.dispatchEvent(new Event("pb-open"));
    else if (to !== undefined) this.cursor.select({ ...this.cursor.active, row: this.#positions[Math.max(0, Math.min(to, last))] ?? 0 });
    else return;
    event.preventDefault();
  }
}

customElements.define("pb-gallery", Gallery);
