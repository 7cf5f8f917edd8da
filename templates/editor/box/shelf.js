// The components, each shown by its real picture.

import { button, h, icon, menu } from "../dom.js";
import { store } from "../store.js";
import { plural } from "../wording.js";
import { componentMenu } from "./actions.js";

/** @import { Component } from "../store.js" */
/** @import { Listed } from "./actions.js" */

/** A picture has this much room, in pixels. Small pieces are shown smaller, so that sizes can be compared. */
const STAGE = { width: 168, height: 132, perMm: 2.6 };

/** @param {Component} component */
export function describe({ kind, size, pieces }) {
  const [width, height] = size.map((side) => Math.round(side * 10) / 10);
  const nouns = /** @type {Record<string, string[]>} */ ({ box: ["box", "boxes"], supply: ["item", "items"] })[kind] ?? [kind];
  const measure = width === height ? `${width} mm` : `${width} × ${height} mm`;
  return [plural(pieces, nouns[0], nouns[1]), width > 0 && measure].filter(Boolean).join(" · ");
}

class Tile {
  #stage = h("span", { class: "box-stage" });
  #title = h("strong");
  #facts = h("span", { class: "muted" });
  #drawn = "";

  /** @param {Listed} listed */
  constructor(listed) {
    this.listed = listed;
    this.element = h("button", { type: "button", class: "box-tile" }, this.#stage, this.#title, this.#facts);
    this.element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      menu(event.button === 2 ? event : this.element, componentMenu(this.listed));
    });
  }

  /** @type {(listed: Listed, selected: boolean) => void} */
  show(listed, selected) {
    const component = store.state.components.find((each) => each.id === listed.id);
    this.listed = listed;
    this.#title.textContent = listed.title;
    this.#facts.textContent = component ? describe(component) : "Cannot be read";
    if (selected && this.element.ariaPressed !== "true") this.element.scrollIntoView({ block: "nearest" });
    this.element.setAttribute("aria-pressed", String(selected));
    const drawing = JSON.stringify(component ? [component.kind, component.size, component.backs] : null);
    if (drawing !== this.#drawn) this.#stage.replaceChildren(...pictures(component));
    this.#drawn = drawing;
  }
}

/** @param {Component | undefined} component */
function pictures(component) {
  if (!component) return [icon("alert-circle-outline")];
  if (component.kind === "supply") return [icon("dice-multiple-outline")];
  const sides = component.backs ? ["back", "front"] : ["front"];
  const [width, height] = component.size[0] ? component.size : [63, 88];
  const scale = Math.min(STAGE.perMm, STAGE.height / height, STAGE.width / width / (component.backs ? 1.45 : 1));
  return sides.map((side) => {
    const face = h("pb-face", { component: component.id, side, "aria-hidden": true });
    face.style.width = `${width * scale}px`;
    if (component.backs && side === "front") face.style.marginRight = `${-0.55 * width * scale}px`;
    return face;
  });
}

export class Shelf {
  /** @type {Map<string, Tile>} */
  #tiles = new Map();

  /**
   * @param {(id: string) => void} select
   * @param {() => void} add
   */
  constructor(select, add) {
    this.select = select;
    this.element = h("div", { class: "box-shelf", role: "group", "aria-label": "Components" });
    this.adder = button("Add something", add, { icon: "plus", class: "box-tile box-adder" });
    this.element.append(this.adder);
  }

  /**
   * Tiles that are in place are left there, so that their pictures do not flicker.
   * @type {(listing: Listed[], selected: string | undefined) => void}
   */
  show(listing, selected) {
    for (const [id, tile] of this.#tiles) {
      if (listing.some((each) => each.id === id)) continue;
      tile.element.remove();
      this.#tiles.delete(id);
    }
    listing.forEach((listed, at) => {
      const tile = this.#tiles.get(listed.id) ?? this.#newTile(listed);
      if (this.element.children[at] !== tile.element) this.element.children[at].before(tile.element);
      tile.show(listed, listed.id === selected);
    });
  }

  /** @param {Listed} listed */
  #newTile(listed) {
    const tile = new Tile(listed);
    tile.element.addEventListener("click", () => this.select(listed.id));
    tile.element.addEventListener("dblclick", () => store.select({ area: "cards" }));
    this.#tiles.set(listed.id, tile);
    return tile;
  }
}
