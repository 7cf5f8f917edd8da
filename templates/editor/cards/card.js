// <pb-live-card>: the selected row as it will print, with its picture's controls and its problems.

import { button, h, icon, iconButton, nodes, svg } from "../dom.js";
import { pickPicture } from "../forms/pickers.js";
import { store } from "../store.js";
import { plural, sentence } from "../wording.js";
import { Draft } from "./draft.js";
import { Framer, LEAST_ZOOM, MOST_ZOOM } from "./framing.js";
import { acceptPictures, FRAMING, framesOf, placeBack, placePictures, setNamedCells } from "./pictures.js";
import { markedRows } from "./problems.js";

/** @import { FaceElement } from "../shell/face.js" */
/** @import { Cursor } from "./cursor.js" */
/** @import { Framing } from "./framing.js" */
/** @import { Frame } from "./pictures.js" */
/** @typedef {{severity: string, message: string, hint: string | null}} Note */

/** The frames are asked for only after this long without a new picture, so that they never hold one up. */
const SETTLE_MS = 150;

export class LiveCard extends HTMLElement {
  #face = /** @type {FaceElement} */ (h("pb-face"));
  #draft = new Draft(this.#face);
  #overlay = svg("svg", { class: "cards-overlay" });
  #piece = h("div", { class: "cards-piece waiting" }, this.#face, this.#draft.element, this.#overlay);
  #absent = h("div", { class: "cards-absent" });
  #caption = h("p", { class: "cards-caption" });
  #sides = /** @type {const} */ (["front", "back"]).map((side) => button(sentence(side), () => store.select({ side })));
  #previous = iconButton("chevron-left", "Previous row", () => this.cursor.move(-1, 0));
  #next = iconButton("chevron-right", "Next row", () => this.cursor.move(1, 0));
  #choose = button("Picture…", () => this.#choosePicture(), { icon: "image-plus-outline" });
  #zoom = h("input", { type: "range", "aria-label": "Zoom the picture", title: "Zoom the picture. Drag it on the card to move it.", min: Math.log(LEAST_ZOOM), max: Math.log(MOST_ZOOM), step: "any" });
  #reset = iconButton("fit-to-screen-outline", "Put the picture back as it fits", () => this.#resetFraming());
  #hint = h("span", { class: "muted" }, "or drop one on the card");
  #tools = h("div", { class: "cards-picture" }, this.#choose, this.#hint, this.#zoom, this.#reset);
  #problems = h("ul", { class: "cards-problems", "aria-label": "Problems with this row" });
  /** @type {Frame[]} */
  #frames = [];
  /** @type {Framer[]} The first is the one last touched. */
  #framers = [];
  /** @type {Note[]} */
  #notes = [];
  #drawn = true;
  #timer = 0;
  #turn = 0;

  /** @param {Cursor} cursor */
  constructor(cursor) {
    super();
    this.cursor = cursor;
    const stage = h("div", { class: "cards-stage" }, this.#piece, this.#absent);
    const sides = h("div", { class: "segmented", role: "group", "aria-label": "Side" }, this.#sides);
    const bar = h("div", { class: "toolbar" }, sides, h("span", { class: "spacer" }), this.#previous, this.#next);
    Object.assign(this, { role: "region", ariaLabel: "The selected row as it prints" });
    this.append(bar, stage, this.#caption, this.#tools, this.#problems);
    cursor.addEventListener("change", () => this.draw());
    cursor.sheet.addEventListener("typed", (event) => this.#draft.show(/** @type {CustomEvent} */ (event).detail));
    cursor.sheet.addEventListener("refused", () => this.#draft.hide());
    this.#face.addEventListener("pb-drawn", (event) => this.#arrive(/** @type {CustomEvent} */ (event).detail));
    this.#zoom.addEventListener("input", () => this.#framers[0]?.nudge({ zoom: Math.exp(this.#zoom.valueAsNumber) }));
    acceptPictures(stage, (files, event) => {
      const under = this.#framers.find((framer) => framer.handle === event.target);
      this.#place(files, under?.frame.column);
    });
  }

  connectedCallback() {
    this.draw();
  }

  draw() {
    if (!this.isConnected) return;
    const [{ row, active, sheet }, { side }] = [this.cursor, store.selection];
    const item = row?.item ?? null;
    if (this.#face.getAttribute("row") !== String(item) || this.#face.getAttribute("side") !== side) {
      this.#showFrames([]);
      this.#draft.hide();
      this.#notes = [];
      this.#face.setAttribute("component", item === null ? "" : sheet.component);
      this.#face.setAttribute("row", String(item));
      this.#face.setAttribute("side", side);
    }
    this.#piece.hidden = item === null || !this.#drawn;
    this.#absent.hidden = !this.#piece.hidden || !sheet.loaded;
    this.#absent.textContent = this.#whyAbsent();
    const copies = row?.copies ? plural(row.copies, "copy", "copies") : "not printed";
    this.#caption.textContent = item === null ? "" : `${(active.row + 1).toLocaleString("en")} of ${sheet.order.length.toLocaleString("en")} · ${copies}`;
    for (const [at, each] of this.#sides.entries()) each.ariaPressed = String((side === "back") === Boolean(at));
    this.#previous.disabled = active.row === 0;
    this.#next.disabled = active.row >= sheet.order.length - 1;
    this.#tools.hidden = (Boolean(sheet.readOnly) && side === "front") || !sheet.loaded || store.component?.kind === "supply";
    this.#showProblems();
  }

  #whyAbsent() {
    const { row, sheet } = this.cursor;
    if (!row && sheet.readOnly) return "No row is selected.";
    if (!row?.cells.some(Boolean)) return "Type in this row, or drop a picture here, to make a new one.";
    if (row.item === null) return row.line ? "This row is not printed." : "";
    if (store.component?.kind === "supply") return "Supplies are listed, not printed.";
    return store.selection.side === "back" ? "It has no back yet. Drop a picture here, or choose one in Design." : "This row cannot be drawn.";
  }

  /** @param {{size: [number, number], notes: Note[]} | null} face */
  #arrive(face) {
    this.#drawn = Boolean(face) || this.cursor.row?.item === null;
    this.#notes = face?.notes ?? [];
    this.#piece.classList.remove("waiting");
    if (face) {
      this.#overlay.setAttribute("viewBox", `0 0 ${face.size.join(" ")}`);
      this.#piece.style.setProperty("--aspect", String(face.size[0] / face.size[1]));
    }
    this.#draft.compare(this.cursor.sheet.isSaved && !this.#framers.some((framer) => framer.busy));
    this.draw();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#findFrames(), SETTLE_MS);
  }

  async #findFrames() {
    const [{ row, sheet }, turn] = [this.cursor, ++this.#turn];
    if (typeof row?.item !== "number" || sheet.readOnly) return;
    const frames = await framesOf(sheet, row.item, store.selection.side);
    if (turn === this.#turn && sheet.isSaved && !this.#framers.some((framer) => framer.busy || framer.saving)) this.#showFrames(frames);
  }

  /** @param {Frame[]} frames */
  #showFrames(frames) {
    this.#turn++;
    const shape = (/** @type {Frame[]} */ all) => JSON.stringify(all.map((frame) => [frame.column, frame.box, frame.art?.picture]));
    const same = shape(frames) === shape(this.#frames);
    const { sheet, active } = this.cursor;
    const index = sheet.indexAt(active.row);
    this.#frames = frames;
    if (same) {
      for (const framer of this.#framers) Object.assign(framer.framing, frames.find((frame) => frame.column === framer.frame.column)?.art);
    } else {
      this.#framers = frames.flatMap((frame) => {
        if (!frame.art) return [];
        const touched = () => {
          this.#framers = [framer, ...this.#framers.filter((other) => other !== framer)];
          this.#showZoom();
        };
        /** @type {Framer} */
        const framer = new Framer(frame, frame.art, (framing) => this.#reframe(index, frame.column, framing), touched);
        return [framer];
      });
      this.#overlay.replaceChildren(...this.#framers.map((framer) => framer.element));
    }
    this.#showZoom();
  }

  #showZoom() {
    const [framer] = this.#framers;
    this.#zoom.hidden = this.#reset.hidden = !framer;
    this.#hint.hidden = Boolean(framer);
    if (!framer) return;
    this.#zoom.valueAsNumber = Math.log(framer.framing.zoom);
    this.#zoom.title = this.#zoom.ariaValueText = `${Math.round(framer.framing.zoom * 100)}%`;
  }

  /** @type {(index: number, column: string, framing: Framing | null) => Promise<void>} */
  async #reframe(index, column, framing) {
    const texts = framing ? [framing.zoom.toFixed(2), framing.x.toFixed(0), framing.y.toFixed(0)].map((text) => String(Number(text))) : [];
    const cells = FRAMING.map((key, at) => ({ index, header: `${column}_${key}`, text: texts[at] ?? "" }));
    const { sheet } = this.cursor;
    const row = sheet.rows[index];
    if (row === this.cursor.row) await this.#draft.show(Object.fromEntries(cells.map(({ header, text }) => [header, text])));
    for (const framer of this.#framers) framer.settle();
    const [merge, before] = [crypto.randomUUID(), sheet.columns.map(({ name }) => name)];
    if (sheet.rows[index] !== row || !(await setNamedCells(sheet, cells, "Reframe the picture", merge))) return;
    // In a table whose parts are not guessed, the new columns would be printed as values.
    const printed = sheet.columns.filter(({ name, part }) => !before.includes(name) && part === "value");
    for (const { name } of printed) await sheet.send("part", { name, part: "hidden", merge });
  }

  #resetFraming() {
    const { sheet, active } = this.cursor;
    this.#reframe(sheet.indexAt(active.row), this.#framers[0].frame.column, null);
  }

  async #choosePicture() {
    const path = await pickPicture();
    if (path) this.#place([path]);
  }

  /** @type {(pictures: (File | string)[], column?: string) => void} */
  #place(pictures, column = this.#frames[0]?.column) {
    if (store.selection.side === "back" && !column) placeBack(this.cursor, pictures[0]);
    else placePictures(this.cursor, this.cursor.active.row, pictures, column);
  }

  #showProblems() {
    const { row, sheet } = this.cursor;
    // The face's own notes are always fresh, whereas the game's problems wait for a whole check.
    const marked = row && !store.state.checking ? (markedRows(sheet).get(row) ?? []) : [];
    const found = [...this.#notes, ...marked.map((mark) => mark.problem)];
    const items = [...new Map(found.map((note) => [note.message, note])).values()].map(({ severity, message, hint }) =>
      h("li", { class: severity }, icon(severity === "error" ? "alert-circle-outline" : "alert-outline"),
        h("div", null, h("p", null, sentence(message)), hint && h("p", { class: "muted" }, sentence(hint)))));
    this.#problems.replaceChildren(...nodes(items));
    this.#problems.hidden = !items.length;
  }
}

customElements.define("pb-live-card", LiveCard);
