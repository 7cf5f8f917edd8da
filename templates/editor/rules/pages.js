// The renderer's own pictures of a document's pages.

import { pictureAddress } from "../api.js";
import { h } from "../dom.js";
import { sentence } from "../wording.js";

/** @import { Manuscript } from "./manuscript.js" */

/** Widths are rounded up to a multiple of this, so that resizing the window seldom asks for new pictures. */
const STEP = 256;

export class Pages extends HTMLElement {
  #manuscript;
  #notice = h("p", { class: "notice error", hidden: true });
  #list = h("div", { class: "rules-sheets", role: "region", "aria-label": "Pages", tabindex: 0 });
  /** @type {string[]} These were last on show. If none of those that change is in view, the first is brought there. */
  #pictures = [];
  #resizing = new ResizeObserver(() => this.#draw());

  /** @param {Manuscript} manuscript */
  constructor(manuscript) {
    super();
    this.#manuscript = manuscript;
    manuscript.addEventListener("pages", () => this.#draw());
  }

  connectedCallback() {
    this.replaceChildren(this.#notice, this.#list);
    this.#resizing.observe(this);
  }

  disconnectedCallback() {
    this.#resizing.disconnect();
  }

  /** A page keeps its element, so the old picture stays until the new one has come, and the list does not jump. */
  #draw() {
    if (!this.isConnected) return;
    const { pages, trouble } = this.#manuscript;
    const width = Math.ceil((this.clientWidth * Math.max(devicePixelRatio, 1.5)) / STEP) * STEP;
    this.#notice.hidden = !trouble;
    this.#notice.textContent = `The pages cannot be set. ${sentence(trouble)}`;
    this.toggleAttribute("stale", Boolean(trouble));
    while (this.#list.children.length > pages.length) this.#list.lastElementChild?.remove();
    const changed = [];
    for (const [index, { picture, size }] of pages.entries()) {
      const image = this.#list.querySelectorAll("img")[index] ?? this.#list.appendChild(h("img", { loading: "lazy", alt: `Page ${index + 1}` }));
      const source = pictureAddress(picture, width);
      image.style.aspectRatio = size.join(" / ");
      if (image.getAttribute("src") !== source) image.src = source;
      if (this.#pictures.length && this.#pictures[index] !== picture) changed.push(image);
    }
    this.#pictures = pages.map(({ picture }) => picture);
    if (!changed.some((image) => this.#inView(image))) changed[0]?.scrollIntoView({ block: "start" });
  }

  /** @param {Element} page */
  #inView(page) {
    const [{ top, bottom }, list] = [page.getBoundingClientRect(), this.#list.getBoundingClientRect()];
    return bottom > list.top && top < list.bottom;
  }
}

customElements.define("pb-rules-pages", Pages);
