// The canvas: the renderer's picture of the side, its zoom, and the pointer's work on it.

import { pictureAddress } from "../api.js";
import { h, menu, svg } from "../dom.js";
import { contextItems } from "./commands.js";
import { isMovable } from "./edits.js";
import { fromFace, holds } from "./geometry.js";
import * as gestures from "./gestures.js";
import { contains } from "./model.js";
import { Ghosts, overlay } from "./overlay.js";
import { pick } from "./picking.js";

/** @import { Point } from "./geometry.js" */
/** @import { Gesture, Preview } from "./gestures.js" */
/** @import { Design, Placed, View } from "./model.js" */

export const ACTUAL_SIZE = 96 / 25.4;
const [LEAST_ZOOM, MOST_ZOOM] = [0.1 * ACTUAL_SIZE, 16 * ACTUAL_SIZE];
// These are in pixels.
const [MARGIN, DEAD_ZONE, CLICK_REACH, SNAP_REACH, WIDTH_STEP] = [36, 3, 4, 5, 64];

/** It fires `pb-zoom`, `pb-hint` with what a drop would do, and `pb-drawn` when a new picture is on show. */
export class Canvas extends HTMLElement {
  snapping = true;
  #design;
  /** @type {number | null} Pixels to the millimetre, or null to fit the piece in view. */
  #zoom = null;
  #image = h("img", { alt: "", draggable: "false" });
  #wanted = "";
  #ghosts = new Ghosts();
  #marks = svg("g");
  #svg = svg("svg", { "aria-hidden": true }, this.#ghosts.element, this.#marks);
  #piece = h("div", { class: "design-piece" }, this.#image, this.#svg);
  /** @type {Placed | undefined} */ #hovered;
  /** @type {Preview} */ #preview = {};
  /** @type {{from: PointerEvent, last: PointerEvent, epoch: number, click: () => void, begin: () => Gesture, gesture?: Gesture} | null} */
  #drag = null;

  /** @param {Design} design */
  constructor(design) {
    super();
    this.#design = design;
    design.addEventListener("view", () => this.#viewChanged());
    design.addEventListener("selection", () => this.#paint());
    new ResizeObserver(() => this.#layOut()).observe(this);
    this.addEventListener("pointerdown", (event) => this.#press(event));
    this.addEventListener("pointermove", (event) => (this.#drag ? this.#pull(event) : this.#hover(this.#under(event))));
    this.addEventListener("pointerup", (event) => this.#release(event));
    this.addEventListener("pointercancel", () => this.#giveUp());
    this.addEventListener("pointerleave", () => this.#hover(undefined));
    this.addEventListener("dblclick", () => design.tell("inspect"));
    this.addEventListener("contextmenu", (event) => this.#offerMenu(event));
    this.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    for (const name of /** @type {const} */ (["keydown", "keyup"])) this.addEventListener(name, (event) => this.#key(event));
  }

  connectedCallback() {
    this.tabIndex = 0;
    this.role = "application";
    this.ariaLabel = "Canvas";
    this.replaceChildren(this.#piece);
  }

  get zoom() {
    const [width, height] = this.#design.view?.face?.size ?? [1, 1];
    const fitting = Math.min((this.offsetWidth - 2 * MARGIN) / width, (this.offsetHeight - 2 * MARGIN) / height);
    return this.#zoom ?? Math.min(Math.max(fitting, LEAST_ZOOM), 5 * ACTUAL_SIZE);
  }

  /**
   * Zooms so that what is at `about` on the screen stays there. With null the piece fits the view.
   * @type {(zoom: number | null, about?: {clientX: number, clientY: number}) => void}
   */
  zoomTo(zoom, about) {
    const { left, top, width, height } = this.getBoundingClientRect();
    const spot = about ?? { clientX: left + width / 2, clientY: top + height / 2 };
    const before = this.pointAt(spot);
    this.#zoom = zoom && Math.min(Math.max(zoom, LEAST_ZOOM), MOST_ZOOM);
    this.#layOut();
    const after = this.pointAt(spot);
    this.scrollBy((before[0] - after[0]) * this.zoom, (before[1] - after[1]) * this.zoom);
  }

  /** @type {(event: {clientX: number, clientY: number}) => Point} */
  pointAt({ clientX, clientY }) {
    const [{ left, top }, zoom] = [this.#piece.getBoundingClientRect(), this.zoom];
    return [(clientX - left) / zoom, (clientY - top) / zoom];
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.zoomTo(this.zoom * Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100), event);
  }

  #viewChanged() {
    if (this.#drag && this.#drag.epoch !== this.#design.epoch) this.#giveUp();
    if (!this.#drag) this.#preview = {};
    this.#hovered = undefined;
    this.#layOut();
  }

  #layOut() {
    const face = this.#design.view?.face;
    this.#piece.hidden = !face;
    if (!face || !this.offsetWidth) return;
    const zoom = this.zoom;
    this.#piece.style.width = `${face.size[0] * zoom}px`;
    this.#piece.style.height = `${face.size[1] * zoom}px`;
    this.#svg.setAttribute("viewBox", `0 0 ${face.size.join(" ")}`);
    this.#wanted = pictureAddress(face.picture, Math.ceil((face.size[0] * zoom * devicePixelRatio) / WIDTH_STEP) * WIDTH_STEP);
    this.#loadPicture();
    this.#paint();
    this.dispatchEvent(new CustomEvent("pb-zoom"));
  }

  /** One picture loads at a time, so that zooming or stepping quickly does not queue up work for the server. */
  async #loadPicture() {
    if (this.ariaBusy) return;
    this.ariaBusy = "true";
    for (let tried = this.#image.getAttribute("src"); tried !== this.#wanted; ) {
      tried = this.#wanted;
      const next = h("img", { src: tried, draggable: "false" });
      if (!(await next.decode().then(() => true, () => false))) continue;
      this.#image.replaceWith(next);
      this.#image = next;
      this.dispatchEvent(new CustomEvent("pb-drawn"));
    }
    this.#image.alt = `${this.#design.view?.name}, ${this.#design.view?.side}`;
    this.ariaBusy = null;
    if (!this.#drag) this.#ghosts.clear();
  }

  #paint() {
    const scene = { held: this.#design.held, hovered: this.#hovered, preview: this.#preview, pixel: 1 / this.zoom };
    this.#marks.replaceChildren(...overlay(scene));
  }

  /** @param {MouseEvent} event */
  #under(event) {
    return pick(this.#design.view?.placed ?? [], this.pointAt(event), CLICK_REACH / this.zoom);
  }

  /** @param {Placed | undefined} placed */
  #hover(placed) {
    if (placed === this.#hovered) return;
    this.#hovered = placed;
    this.#paint();
  }

  /** @param {MouseEvent} event */
  #offerMenu(event) {
    event.preventDefault();
    const under = this.#under(event);
    if (under && !this.#design.selection.some((layer) => contains(layer, under.layer))) this.#design.select([under]);
    if (this.#design.view?.root) menu(event, contextItems(this.#design));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const [design, view] = [this.#design, this.#design.view];
    const onScrollbar = event.target === this && (event.offsetX > this.clientWidth || event.offsetY > this.clientHeight);
    if (event.button !== 0 || !view?.placed.length || onScrollbar) return;
    this.focus();
    this.setPointerCapture(event.pointerId);
    this.#drag = { from: event, last: event, epoch: design.epoch, ...this.#intent(view, event) };
  }

  /**
   * Decides what a press will mean if it ends as a click, and what if it becomes a drag.
   * @type {(view: View, event: PointerEvent) => {click: () => void, begin: () => Gesture}}
   */
  #intent(view, event) {
    const [design, start, under, held] = [this.#design, this.pointAt(event), this.#under(event), this.#design.held];
    const side = /** @type {Element} */ (event.target).closest("[data-side]")?.getAttribute("data-side");
    if (side) {
      const [across, down] = side.split(",").map(Number);
      return { click() {}, begin: () => (side === "turn" ? gestures.rotate(held, start) : gestures.resize(view, held, [across, down], start)) };
    }
    const click = () => (under && event.shiftKey ? design.toggle(under) : design.select(under ? [under] : []));
    // What is selected can be dragged even from under something else, which is how a container is moved.
    const onHeld = held.some((placed) => isMovable(placed) && (placed === under || holds(placed.frame, fromFace(placed, start))));
    if (onHeld) return { click, begin: () => gestures.move(view, held, start) };
    if (!under || !isMovable(under) || event.shiftKey) return { click, begin: () => gestures.marquee(view, event.shiftKey ? held : [], start) };
    design.select([under]);
    return { click, begin: () => gestures.move(view, [under], start) };
  }

  /** @type {(event: PointerEvent, keys?: KeyboardEvent | PointerEvent) => void} */
  #pull(event, keys = event) {
    const drag = this.#drag;
    if (!drag || (!drag.gesture && Math.hypot(event.clientX - drag.from.clientX, event.clientY - drag.from.clientY) < DEAD_ZONE)) return;
    if (!drag.gesture) this.#ghosts.clear();
    drag.gesture ??= drag.begin();
    drag.last = event;
    const reach = this.snapping ? SNAP_REACH / this.zoom : 0;
    this.#hovered = undefined;
    this.#show(drag.gesture(this.pointAt(event), { shift: keys.shiftKey, alt: keys.altKey, command: keys.ctrlKey || keys.metaKey, reach }));
  }

  /** @param {Preview} preview */
  #show(preview) {
    this.#preview = preview;
    if (preview.carried && preview.poses) this.#ghosts.show(preview.poses, this.#image.src, this.#design.view?.face?.size ?? []);
    this.#paint();
    this.dispatchEvent(new CustomEvent("pb-hint", { detail: preview.hint ?? "" }));
  }

  /** @param {PointerEvent} event */
  async #release(event) {
    this.#pull(event);
    const [drag, { edit, select, poses, hint }, design] = [this.#drag, this.#preview, this.#design];
    if (!drag) return;
    this.#drag = null;
    if (!drag.gesture) return drag.click();
    if (select) design.select(select);
    if (!edit) {
      this.#giveUp();
      this.dispatchEvent(new CustomEvent("pb-hint", { detail: hint ?? "" }));
      return;
    }
    this.#show({ poses });
    await design.editAt(drag.epoch, edit).catch(() => this.#giveUp());
  }

  #giveUp() {
    this.#drag = null;
    this.#ghosts.clear();
    this.#show({});
  }

  /**
   * During a drag, Escape gives it up and a modifier takes effect without waiting for the pointer to move.
   * @param {KeyboardEvent} event
   */
  #key(event) {
    if (!this.#drag) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Escape") this.#giveUp();
    else this.#pull(this.#drag.last, event);
  }
}

customElements.define("pb-design-canvas", Canvas);
