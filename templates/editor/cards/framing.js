// Reframing a picture on the live card. A copy of the picture follows the pointer, and the card is drawn on release.

import { pictureAddress } from "../api.js";
import { svg } from "../dom.js";

/** @import { Art, Frame } from "./pictures.js" */
/** @typedef {{zoom: number, x: number, y: number}} Framing */

export const LEAST_ZOOM = 0.25;
export const MOST_ZOOM = 5;
const GHOST_PIXELS = 640;
const PAUSE_MS = 250;
/** A picture with less than this many mm to spare cannot be moved that way. */
const LEAST_SLACK = 0.3;

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export class Framer {
  #ghost = svg("g", { class: "cards-ghost" });
  /** @type {SVGImageElement[]} */
  #images = [];
  #timer = 0;
  /** This is true from the start of a gesture until its release. */
  busy = false;
  /** This many released gestures are not saved yet. */
  saving = 0;

  /**
   * @param {Frame} frame
   * @param {Art} art
   * @param {(framing: Framing) => Promise<unknown>} save
   * @param {() => void} moved
   */
  constructor(frame, art, save, moved) {
    this.frame = frame;
    this.art = art;
    this.save = save;
    this.moved = moved;
    /** @type {Framing} */
    this.framing = { zoom: art.zoom, x: art.x, y: art.y };
    const [x, y, width, height] = frame.box;
    const box = { x, y, width, height };
    this.#images = [0, 1].map(() => svg("image", { href: pictureAddress(art.picture, GHOST_PIXELS), preserveAspectRatio: "none" }));
    const inside = svg("svg", { ...box, viewBox: frame.box.join(" ") }, svg("rect", box), this.#images[1]);
    this.#ghost.append(this.#images[0], inside);
    const label = "The picture. Drag it or use the arrow keys to move it; scroll or press + and − to zoom";
    this.handle = svg("rect", { ...box, class: "cards-frame", tabindex: 0, role: "application", "aria-label": label });
    this.element = svg("g", { transform: `matrix(${frame.transform.join(" ")})` }, this.#ghost, this.handle);
    this.handle.addEventListener("pointerdown", (event) => this.#drag(event));
    this.handle.addEventListener("keydown", (event) => this.#press(event));
    this.handle.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.nudge({ zoom: this.framing.zoom * Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 600)) });
    });
  }

  /** How far the picture can move across and down. It is negative where the picture is larger than its box. */
  get #slack() {
    return this.art.fitted.map((length, axis) => this.frame.box[axis + 2] - length * this.framing.zoom);
  }

  /** @param {Partial<Framing>} changes */
  show(changes) {
    const { zoom, x, y } = { ...this.framing, ...changes };
    this.framing = { zoom: clamp(zoom, Math.min(LEAST_ZOOM, this.art.zoom), Math.max(MOST_ZOOM, this.art.zoom)), x: clamp(x, 0, 100), y: clamp(y, 0, 100) };
    const [[left, top], slack] = [this.frame.box, this.#slack];
    const [width, height] = this.art.fitted.map((length) => length * this.framing.zoom);
    const place = { x: left + (slack[0] * this.framing.x) / 100, y: top + (slack[1] * this.framing.y) / 100, width, height };
    for (const image of this.#images) for (const [name, value] of Object.entries(place)) image.setAttribute(name, String(value));
    this.busy = true;
    this.element.classList.add("moving");
    this.moved();
  }

  /**
   * Show a small change, and save it once no more follow.
   * @param {Partial<Framing>} changes
   */
  nudge(changes) {
    this.show(changes);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.release(), PAUSE_MS);
  }

  async release() {
    clearTimeout(this.#timer);
    if (!this.busy) return;
    this.busy = false;
    this.saving++;
    await this.save(this.framing);
    this.saving--;
    this.settle();
  }

  /** Take the copy away, now that the card itself shows the picture there. */
  settle() {
    if (!this.busy) this.element.classList.remove("moving");
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (event.button) return;
    clearTimeout(this.#timer);
    const toMm = this.element.getScreenCTM()?.inverse();
    const at = (/** @type {PointerEvent} */ { clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(toMm);
    const [start, { x, y }, over] = [at(event), this.framing, new AbortController()];
    this.handle.setPointerCapture(event.pointerId);
    this.handle.addEventListener("pointermove", (moved) => {
      const [across, down] = this.#slack.map((slack) => (Math.abs(slack) < LEAST_SLACK ? 0 : 100 / slack));
      this.show({ x: x + (at(moved).x - start.x) * across, y: y + (at(moved).y - start.y) * down });
    }, over);
    this.handle.addEventListener("lostpointercapture", () => [over.abort(), this.release()], over);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { zoom, x, y } = this.framing;
    const [across, down] = this.#slack.map((slack) => (Math.abs(slack) < LEAST_SLACK ? 0 : Math.sign(slack) * (event.shiftKey ? 10 : 2)));
    const changes = {
      ArrowLeft: { x: x - across }, ArrowRight: { x: x + across }, ArrowUp: { y: y - down }, ArrowDown: { y: y + down },
      "+": { zoom: zoom + 0.1 }, "=": { zoom: zoom + 0.1 }, "-": { zoom: zoom - 0.1 },
    }[event.key];
    if (!changes || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.nudge(changes);
  }
}
