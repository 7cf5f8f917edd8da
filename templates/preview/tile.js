// One design on the page: its pictures, its caption and what is wrong with it.

import { arrange, element, note } from "./dom.js";
import { address } from "./host.js";

/** @import { Drawn, Face, Finding, Piece, Section, View } from "./types.js" */

const SAFE = 3; // mm inside the cut
const SVG = "http://www.w3.org/2000/svg";

/**
 * The piece's outline as path data, with every edge moved out by `grow`.
 * @type {(shape: string, size: number[], grow: number) => string}
 */
function outline(shape, [width, height], grow) {
  const points = (grow * 2) / Math.sqrt(3);
  const a = width / 2 + (shape === "hex-flat" ? points : grow);
  const b = height / 2 + (shape === "hex" ? points : grow);
  if (shape === "circle") return `M${-a} 0A${a} ${b} 0 0 0 ${a} 0A${a} ${b} 0 0 0 ${-a} 0Z`;
  const corners = {
    hex: [0, -b, a, -b / 2, a, b / 2, 0, b, -a, b / 2, -a, -b / 2],
    "hex-flat": [-a, 0, -a / 2, -b, a / 2, -b, a, 0, a / 2, b, -a / 2, b],
  }[shape] ?? [-a, -b, a, -b, a, b, -a, b];
  return `M${corners.join(" ")}Z`;
}

/** @param {Face} face */
function guides({ shape, size, bleed }) {
  const svg = document.createElementNS(SVG, "svg");
  const [width, height] = size.map((side) => side + 2 * bleed);
  svg.setAttribute("viewBox", `${-width / 2} ${-height / 2} ${width} ${height}`);
  const cut = outline(shape, size, 0);
  const safe = outline(shape, size, -Math.min(SAFE, Math.min(...size) / 10));
  for (const [name, data] of Object.entries({ bleed: outline(shape, size, bleed) + cut, cut, safe })) {
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("class", name);
    path.setAttribute("d", data);
  }
  return svg;
}

/** @type {(className: string, size: number[], ...children: (Node | string | false)[]) => HTMLElement} */
function frame(className, [width, height], ...children) {
  const made = element("div", `face ${className}`, ...children);
  made.style.setProperty("--width", String(width));
  made.style.setProperty("--height", String(height));
  return made;
}

/** @param {View} view */
const layoutOf = (view) => `${view.side} ${view.guides}`;

/** @type {WeakMap<Element, Tile>} */
export const tileOf = new WeakMap();

export class Tile {
  /** @type {Finding[]} What laying it out found. This comes well before the full check's findings. */
  own = [];
  /** @type {Finding[]} */
  told = [];
  signature = "[]";
  /** It is to flash when it is next drawn. */
  noticed = false;
  onScreen = false;
  /** The save and the view that its pictures are of. */
  drawn = "";
  layout = "";
  faces = element("button", "faces");
  caption = element("figcaption");
  notes = element("ul", "notes");
  root = element("figure", "piece", this.faces, this.caption, this.notes);

  /**
   * @param {Section} section
   * @param {Piece} piece
   */
  constructor(section, piece) {
    this.section = section;
    this.piece = piece;
    tileOf.set(this.root, this);
  }

  get key() {
    return this.piece.key;
  }

  /** @type {(section: Section, piece: Piece) => void} */
  describe(section, piece) {
    const before = this.piece;
    Object.assign(this, { section, piece });
    if (this.root.dataset.key === piece.key && before.name === piece.name && before.copies === piece.copies) return;
    this.root.dataset.key = piece.key;
    const name = element("bdi", "", piece.name);
    this.caption.replaceChildren(name, piece.copies > 1 ? element("span", "copies", `×${piece.copies}`) : "");
    this.faces.setAttribute("aria-label", `Enlarge ${piece.name}`);
    name.title = piece.name;
  }

  /**
   * Until it is drawn for this view, it takes the room that it will need and is marked as out of date.
   * @param {View} view
   */
  expect(view) {
    if (this.root.dataset.state !== "waiting") this.root.dataset.state = "waiting";
    if (this.layout === layoutOf(view) || (this.onScreen && this.faces.childElementCount)) return;
    this.layout = layoutOf(view);
    const { size, backs, bleed, kind } = this.section;
    const whole = (size[0] ? size : [60, 60]).map((side) => side + (view.guides && kind !== "page" ? 2 * bleed : 0));
    const frames = Array.from({ length: view.side === "both" && backs ? 2 : 1 }, () => frame("empty", whole));
    this.faces.replaceChildren(...(kind === "supply" ? [] : frames));
  }

  /**
   * Resolves to a function that puts the pictures in place, so that the old ones stay until the new are ready.
   * @type {(answer: Drawn, view: View, pixelsPerMm: number) => Promise<() => void>}
   */
  async prepare(answer, view, pixelsPerMm) {
    const page = this.section.kind === "page";
    const [front, back] = answer.faces;
    const chosen = { front: [front], back: [back], both: answer.faces }[page ? "front" : view.side];
    let stale = answer.stale;
    /** @type {Finding[]} */
    const failures = [];
    const frames = await Promise.all(
      chosen.map(async (face, at) => {
        if (!face) return frame("none", front?.size ?? [60, 60], front ? "No back" : "No picture");
        const whole = face.size.map((side) => side + 2 * face.bleed);
        const src = address(`pictures/${face.picture}/${Math.ceil((whole[0] * pixelsPerMm) / 16) * 16}.png`);
        const old = this.faces.children[at];
        if (old?.getAttribute("data-shows") === `${src} ${view.guides}`) return old;
        const image = Object.assign(new Image(), { src, alt: this.piece.name });
        try {
          await image.decode();
        } catch {
          stale = true;
          const message = await fetch(src).then((reply) => (reply.ok ? "" : reply.text()));
          if (!answer.stale && message) failures.push({ severity: "error", message });
          return old ?? frame("none", whole, "No picture");
        }
        const guided = view.guides && !page;
        const className = `${guided ? "guided" : ""} ${face.shape === "rect" ? "" : "shaped"}`;
        const made = frame(className, whole, image, guided && guides(face));
        made.dataset.shows = `${src} ${view.guides}`;
        return made;
      }),
    );
    return () => {
      arrange(this.faces, frames);
      this.layout = layoutOf(view);
      if (this.noticed) this.flash();
      this.noticed = false;
      this.own = [...answer.notes, ...failures];
      this.root.dataset.state = stale ? "stale" : "current";
    };
  }

  /**
   * What the banner already says is not repeated under every piece.
   * @param {Set<string>} banner
   */
  annotate(banner) {
    const found = new Map([...this.own, ...this.told].map((each) => [each.message, each]));
    const shown = [...found.values()].filter((each) => !banner.has(each.message));
    const signature = JSON.stringify(shown);
    if (signature === this.signature) return;
    this.signature = signature;
    this.notes.replaceChildren(...shown.map(note));
    this.root.classList.toggle("noted", shown.length > 0);
  }

  flash() {
    for (const face of this.faces.querySelectorAll(".face:not(.empty)")) {
      const ring = face.appendChild(element("div", "flash"));
      ring.animate({ opacity: [1, 0] }, { duration: 2000, easing: "ease-in" }).onfinish = () => ring.remove();
    }
  }
}
