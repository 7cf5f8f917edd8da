// The renderer's picture of cells that are not saved yet. It lies over the live card until that has caught up.

import { get, pictureAddress } from "../api.js";
import { h } from "../dom.js";

/** @import { FaceElement } from "../shell/face.js" */

/** Cells longer than this do not fit in an address, so they show once they are saved. */
const LONGEST = 2000;
/** If the saved card differs from the draft, it is trusted once no newer one has come for this long. */
const GRACE_MS = 300;

export class Draft {
  element = h("div", { class: "cards-draft" });
  #picture = "";
  /** @type {Record<string, string> | null} */
  #wanted = null;
  /** @type {Promise<void> | null} */
  #drawing = null;
  #turn = 0;
  #timer = 0;

  /** @param {FaceElement} face */
  constructor(face) {
    this.face = face;
  }

  /**
   * Draw the face with these cells, by their columns' names. One request is under way at a time.
   * @param {Record<string, string>} cells
   */
  show(cells) {
    clearTimeout(this.#timer);
    this.#wanted = cells;
    this.#drawing ??= this.#drawAll();
    return this.#drawing;
  }

  async #drawAll() {
    for (let cells = this.#wanted; cells; cells = this.#wanted) {
      this.#wanted = null;
      await this.#draw(JSON.stringify(cells)).catch(() => this.hide());
    }
    this.#drawing = null;
  }

  /** @param {string} cells */
  async #draw(cells) {
    const [component, row, side] = ["component", "row", "side"].map((name) => this.face.getAttribute(name));
    const turn = this.#turn;
    const drawable = component && cells.length < LONGEST && this.face.face;
    const found = drawable ? await get("/api/cards/draft", { component, row, side, cells }, { quiet: true }) : null;
    if (!found) return this.element.replaceChildren();
    const image = h("img", { src: pictureAddress(found.picture, this.face.pixels), alt: "", draggable: "false" });
    await image.decode();
    if (turn !== this.#turn) return;
    this.#picture = found.picture;
    this.element.replaceChildren(image);
    this.element.dispatchEvent(new Event("pb-draft", { bubbles: true }));
    if (found.picture === this.face.face?.picture) this.element.replaceChildren();
  }

  /** @param {boolean} allSaved is true if the face that has just been drawn should have every change */
  compare(allSaved) {
    clearTimeout(this.#timer);
    if (this.#picture === this.face.face?.picture) this.element.replaceChildren();
    else if (allSaved) this.#timer = setTimeout(() => this.hide(), GRACE_MS);
  }

  hide() {
    this.#turn++;
    this.#wanted = null;
    this.element.replaceChildren();
  }
}
