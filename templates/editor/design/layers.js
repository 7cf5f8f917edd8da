// The layer tree. What is in front is listed first, except that a row or a column lists its parts in their order.

import { button, h, icon, menu, nodes } from "../dom.js";
import { kindOf } from "./adding.js";
import { contextItems, indexOf, reorder } from "./commands.js";
import { moving } from "./edits.js";
import { contains, everyLayer, isDrawn } from "./model.js";

/** @import { Design, Layer } from "./model.js" */
/** @typedef {"above" | "inside" | "below"} Where */

/** @type {(layer: Layer) => Layer[]} */
function listed(layer) {
  const children = layer.children.filter((child) => !child.removed);
  return layer.arrangement === "group" ? children.reverse() : children;
}

export class LayerTree extends HTMLElement {
  #design;
  #tree = h("div", { role: "tree", "aria-label": "Layers", "aria-multiselectable": true });
  #removed = h("div", { class: "design-removed" });
  /** @type {Map<Layer, HTMLElement>} */ #rows = new Map();
  /** @type {Map<string, boolean>} The addresses that the designer has folded or unfolded. */
  #folded = new Map();
  /** The address of the row that the keyboard is on. */
  #cursor = "";
  /** @type {number | null} The design's epoch when a drag of rows began. */ #dragging = null;

  /** @param {Design} design */
  constructor(design) {
    super();
    this.#design = design;
    design.addEventListener("view", () => this.#draw());
    design.addEventListener("selection", () => this.#mark());
  }

  connectedCallback() {
    this.replaceChildren(h("h3", null, "Layers"), this.#tree, this.#removed);
  }

  /**
   * A container that this piece does not show starts folded, so that the list is mostly what can be seen.
   * @param {Layer} layer
   */
  #isFolded(layer) {
    return this.#folded.get(layer.at.join()) ?? !isDrawn(layer);
  }

  #draw() {
    const [root, focused] = [this.#design.view?.root, this.#tree.contains(document.activeElement)];
    /** @type {(layer: Layer) => Layer[]} */
    const open = (layer) => listed(layer).flatMap((child) => [child, ...(this.#isFolded(child) ? [] : open(child))]);
    this.#rows = new Map((root ? open(root) : []).map((layer) => [layer, this.#row(layer)]));
    this.#tree.replaceChildren(...this.#rows.values());
    const removed = root ? everyLayer(root).filter((layer) => layer.removed && layer.values.if !== undefined) : [];
    const restorer = (/** @type {Layer} */ { at, label }) => {
      const restore = () => this.#design.edit(() => ({ action: "set", label: `Bring back “${label}”`, at: [at], key: "if", value: null }));
      return button(label, restore, { icon: "restore", class: "quiet", "aria-label": `Bring back ${label}`, title: "Bring it back" });
    };
    this.#removed.replaceChildren(...nodes(removed.length > 0 && h("h3", null, "Removed from the look"), removed.map(restorer)));
    this.#mark(focused);
  }

  #mark(focused = this.#tree.contains(document.activeElement)) {
    const selection = this.#design.selection;
    const hiding = [...this.#rows.keys()].filter((row) => this.#isFolded(row) && selection.some((layer) => contains(row, layer.parent)));
    for (const layer of hiding) this.#folded.set(layer.at.join(), false);
    if (hiding.length) return this.#draw();
    const layers = [...this.#rows.keys()];
    const cursor = selection.find((layer) => layer.at.join() === this.#cursor) ?? selection.at(-1) ?? layers[0];
    for (const [layer, row] of this.#rows) {
      row.ariaSelected = String(selection.includes(layer));
      row.tabIndex = layer === cursor ? 0 : -1;
    }
    if (focused) this.#rows.get(cursor)?.focus();
    else if (selection.length) this.#rows.get(cursor)?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Layer} layer */
  #row(layer) {
    const [design, folded, parent] = [this.#design, this.#isFolded(layer), listed(layer).length > 0];
    const badge = (/** @type {string} */ name, /** @type {string} */ title) => h("span", { class: "design-badge", title }, icon(name));
    const row = h(
      "div",
      {
        role: "treeitem",
        class: isDrawn(layer) ? "design-layer" : "design-layer absent",
        title: isDrawn(layer) ? null : "This piece does not show it",
        draggable: "true",
        "aria-label": layer.label,
        "aria-level": layer.at.length,
        "aria-expanded": parent ? !folded : null,
      },
      h("span", { class: "design-fold", onclick: () => this.#fold(layer, !folded) }, parent && icon(folded ? "chevron-right" : "chevron-down")),
      icon(kindOf(layer.kind).icon),
      h("span", { class: "design-name" }, layer.label),
      "for" in layer.written && badge("repeat", `Repeats: ${layer.written.for}`),
      "if" in layer.values && badge("eye-check-outline", `Shown when ${layer.values.if}`),
    );
    row.style.setProperty("--depth", String(layer.at.length - 1));
    row.addEventListener("click", (event) => this.#choose(layer, event));
    row.addEventListener("dblclick", () => design.tell("inspect"));
    row.addEventListener("keydown", (event) => this.#key(layer, event));
    row.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      if (!design.selection.includes(layer)) design.select([layer]);
      menu(event, contextItems(design));
    });
    this.#makeDraggable(layer, row);
    return row;
  }

  /** @type {(layer: Layer, folded: boolean) => void} */
  #fold(layer, folded) {
    this.#folded.set(layer.at.join(), folded);
    if (folded) this.#design.select([layer]);
    this.#draw();
  }

  /** @type {(layer: Layer, event: MouseEvent | KeyboardEvent) => void} */
  #choose(layer, { shiftKey, ctrlKey, metaKey }) {
    const [design, layers] = [this.#design, [...this.#rows.keys()]];
    const [from, to] = [layers.indexOf(design.selection[0]), layers.indexOf(layer)];
    this.#cursor = layer.at.join();
    if (ctrlKey || metaKey) design.toggle(layer);
    else if (shiftKey && from >= 0) design.select(from < to ? layers.slice(from, to + 1) : layers.slice(to, from + 1).reverse());
    else design.select([layer]);
  }

  /** @type {(layer: Layer, event: KeyboardEvent) => void} */
  #key(layer, event) {
    const [design, layers, parent] = [this.#design, [...this.#rows.keys()], /** @type {Layer} */ (layer.parent)];
    const [at, open] = [layers.indexOf(layer), listed(layer).length > 0 && !this.#isFolded(layer)];
    const go = (/** @type {Layer | undefined} */ next) => next?.parent && this.#choose(next, event);
    const [down, above] = [parent.arrangement === "group" ? -1 : 1, listed(parent)[listed(parent).indexOf(layer) - 1]];
    /** @type {Record<string, () => unknown>} */
    const keys = event.altKey
      ? {
          ArrowUp: () => reorder(design, -down),
          ArrowDown: () => reorder(design, down),
          ArrowLeft: () => parent.parent && this.#move(parent, "below"),
          ArrowRight: () => above?.arrangement && this.#move(above, "inside"),
        }
      : {
          ArrowUp: () => go(layers[at - 1]),
          ArrowDown: () => go(layers[at + 1]),
          ArrowLeft: () => (open ? this.#fold(layer, true) : go(parent)),
          ArrowRight: () => (open ? go(layers[at + 1]) : this.#fold(layer, false)),
          Home: () => go(layers[0]),
          End: () => go(layers.at(-1)),
          " ": () => go(layer),
        };
    if (!keys[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    keys[event.key]();
  }

  /** @type {(layer: Layer, row: HTMLElement) => void} */
  #makeDraggable(layer, row) {
    const design = this.#design;
    /** @type {(event: DragEvent) => Where | null} */
    const where = (event) => {
      if (this.#dragging !== design.epoch || design.selection.some((each) => contains(each, layer))) return null;
      const { top, height } = row.getBoundingClientRect();
      const share = (event.clientY - top) / height;
      if (layer.arrangement && share > 0.25 && (share < 0.75 || row.ariaExpanded === "true")) return "inside";
      return share < 0.5 ? "above" : "below";
    };
    row.addEventListener("dragstart", (event) => {
      if (!design.selection.includes(layer)) design.select([layer]);
      this.#dragging = design.epoch;
      event.dataTransfer?.setData("application/x-punchboard-layer", "");
    });
    row.addEventListener("dragover", (event) => {
      row.dataset.drop = where(event) ?? "";
      if (row.dataset.drop) event.preventDefault();
    });
    row.addEventListener("dragleave", () => delete row.dataset.drop);
    row.addEventListener("dragend", () => (this.#dragging = null));
    row.addEventListener("drop", (event) => {
      const place = where(event);
      event.preventDefault();
      delete row.dataset.drop;
      if (place) this.#move(layer, place);
    });
  }

  /** @type {(target: Layer, where: Where) => Promise<void>} */
  #move(target, where) {
    const [design, epoch] = [this.#design, this.#design.epoch];
    const container = where === "inside" ? target : /** @type {Layer} */ (target.parent);
    const after = (where === "below") !== (container.arrangement === "group");
    const edit = moving("Move", design.selection, container, where === "inside" ? target.children.length : indexOf(target) + Number(after));
    return design.editAt(epoch, edit);
  }
}

customElements.define("pb-design-layers", LayerTree);
