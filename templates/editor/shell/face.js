// <pb-face component="cards" row="0" side="front" guides>: the renderer's picture of one side of a piece.
// It follows every save, is drawn as wide as it is laid out, and fires `pb-drawn` with the face as its detail.

import { get, pictureAddress } from "../api.js";
import { h } from "../dom.js";
import { store } from "../store.js";

/** @typedef {{picture: string, size: [number, number], shape: string, bleed: number}} Face */

/** Widths are rounded up to a multiple of this, so that resizing the window seldom asks for a new picture. */
const STEP = 64;

export class FaceElement extends HTMLElement {
  static observedAttributes = ["component", "row", "side", "guides"];
  /** @type {Face | null} */
  face = null;
  /** This is the piece's name without its markup, once it has been drawn. */
  name = "";
  #image = h("img", { alt: "", draggable: "false", hidden: true });
  #resizing = new ResizeObserver(() => this.#width() > this.#drawnWidth && this.#refresh());
  #drawnWidth = 0;
  #wanted = false;
  #busy = false;
  #stop = () => {};

  connectedCallback() {
    this.prepend(this.#image);
    this.#resizing.observe(this);
    this.#stop = store.watch(({ state }) => [state.revision], () => this.#refresh());
  }

  disconnectedCallback() {
    this.#resizing.disconnect();
    this.#stop();
  }

  attributeChangedCallback() {
    this.#refresh();
  }

  /** Its picture is this many pixels wide. */
  get pixels() {
    return this.#drawnWidth;
  }

  #width() {
    return Math.max(1, Math.ceil((this.clientWidth * devicePixelRatio) / STEP)) * STEP;
  }

  /** One request is under way at a time, and whatever changes meanwhile is drawn by the next. */
  async #refresh() {
    this.#wanted = true;
    if (this.#busy) return;
    this.#busy = true;
    await null; // Attributes that are set together are drawn together.
    while (this.#wanted && this.isConnected && this.getAttribute("component")) {
      this.#wanted = false;
      await this.#draw().catch(() => this.toggleAttribute("stale", true));
    }
    this.#busy = false;
  }

  async #draw() {
    const side = this.getAttribute("side") ?? "front";
    const [component, row] = [this.getAttribute("component"), this.getAttribute("row") ?? 0];
    const found = await get("/api/face", { component, row, guides: this.hasAttribute("guides") }, { quiet: true });
    /** @type {Face | null} */
    const face = found.faces[side === "back" ? 1 : 0] ?? null;
    if (face) {
      const [across, down] = face.size.map((length) => length + 2 * face.bleed);
      this.style.aspectRatio = `${across} / ${down}`;
      this.#drawnWidth = this.#width();
      const next = h("img", { src: pictureAddress(face.picture, this.#drawnWidth), draggable: "false" });
      await next.decode();
      next.alt = `${found.name}, ${side}`;
      this.#image.replaceWith(next);
      this.#image = next;
    }
    this.face = face;
    this.name = found.name;
    this.#image.hidden = !face;
    this.toggleAttribute("stale", found.stale);
    this.toggleAttribute("empty", !face);
    this.dispatchEvent(new CustomEvent("pb-drawn", { detail: face && { ...face, notes: found.notes }, bubbles: true }));
  }
}

customElements.define("pb-face", FaceElement);
