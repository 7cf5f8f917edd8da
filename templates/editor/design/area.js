// The design area: its toolbars, and the layer tree, canvas, inspector and source view between them.

import { get } from "../api.js";
import { button, h, icon, iconButton, menu, nodes } from "../dom.js";
import { store } from "../store.js";
import { sentence } from "../wording.js";
import { addDropped, addKind, columnItems, kindOf, shapeItems } from "./adding.js";
import { ACTUAL_SIZE, Canvas } from "./canvas.js";
import { shortcut } from "./commands.js";
import { Inspector } from "./inspector.js";
import { LayerTree } from "./layers.js";
import { openGallery } from "./looks.js";
import { Design, everyLayer } from "./model.js";
import { SourceView } from "./source.js";

/** @import { Schema } from "./inspector.js" */
/** @import { Reveal } from "../store.js" */

const ZOOM_STEP = 1.25;
const ON_THE_TOOLBAR = ["text", "image", "icon", "shape"];

class DesignArea extends HTMLElement {
  #design = new Design();
  #canvas = new Canvas(this.#design);
  #source = new SourceView(this.#design);
  #sides = /** @type {const} */ (["front", "back"]).map((side) => button(sentence(side), () => store.select({ side })));
  #adders = h("fieldset", { class: "design-adders", "aria-label": "Add" });
  #sourceButton = button("Source", () => this.#showSource(this.#source.hidden === true), { icon: "code-braces", class: "quiet", "aria-pressed": false });
  #empty = h("div", { class: "empty waiting" });
  #hint = h("p", { class: "design-hint", role: "status" });
  #problems = h("div", { class: "design-findings" });
  #rowName = h("span", { class: "design-row-name" });
  #previous = iconButton("chevron-left", "Previous row", () => this.#step(-1));
  #next = iconButton("chevron-right", "Next row", () => this.#step(1));
  #fullest = button("Longest text", () => this.#goToFullest(), { class: "quiet", title: "Go to the row with the most to print" });
  /** @type {Promise<void> | null} */ #built = null;
  /** @type {(() => void)[]} */ #stops = [];

  async connectedCallback() {
    this.#built ??= get("/api/design/fields").then((schema) => this.#build(schema));
    await this.#built.catch((error) => {
      this.#built = null;
      throw error;
    });
    if (!this.isConnected || this.#stops.length) return;
    this.#stops = [
      store.watch(({ state, selection }) => [state.revision, selection.component, selection.row, selection.side], () => this.#design.refresh()),
      store.watch(({ selection }) => [selection.reveal], () => this.#reveal(store.selection.reveal)),
    ];
  }

  disconnectedCallback() {
    for (const stop of this.#stops.splice(0)) stop();
  }

  /** @param {Schema} schema */
  #build(schema) {
    const [design, canvas, layers] = [this.#design, this.#canvas, new LayerTree(this.#design)];
    const sides = h("div", { class: "segmented", role: "group", "aria-label": "Side" }, this.#sides);
    const look = button("Look…", openGallery, { icon: "palette-swatch-outline" });
    const stage = h("div", { class: "design-stage" }, canvas, this.#empty, this.#problems, this.#hint);
    this.#source.hidden = true;
    this.#adders.append(...this.#addButtons(schema));
    this.append(
      h("div", { class: "toolbar" }, sides, look, this.#adders, h("span", { class: "spacer" }), this.#sourceButton),
      layers,
      h("div", { class: "design-middle" }, stage, this.#foot()),
      new Inspector(design, schema),
      this.#source,
    );
    design.addEventListener("view", () => this.#draw());
    design.addEventListener("busy", (event) => (this.ariaBusy = /** @type {CustomEvent} */ (event).detail ? "true" : null));
    design.addEventListener("selection", () => (this.#hint.textContent = ""));
    design.addEventListener("source", (event) => this.#showSource(true, /** @type {CustomEvent} */ (event).detail));
    canvas.addEventListener("pb-hint", (event) => (this.#hint.textContent = /** @type {CustomEvent} */ (event).detail));
    stage.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    stage.addEventListener("drop", (event) => {
      event.preventDefault();
      for (const file of event.dataTransfer?.files ?? []) addDropped(design, file, canvas.pointAt(event));
    });
    this.addEventListener("keydown", (event) => this.#key(event));
  }

  /** @param {Schema} schema */
  #addButtons(schema) {
    const design = this.#design;
    const shapes = schema.kinds.shape.flatMap(({ fields }) => fields).find(({ key }) => key === "shape")?.choices ?? [];
    const others = Object.keys(schema.kinds).filter((kind) => !ON_THE_TOOLBAR.includes(kind));
    const otherItems = others.map((kind) => ({ label: kindOf(kind).title, icon: kindOf(kind).icon, run: () => addKind(design, kind) }));
    /** @type {(label: string, name: string, run: (event: MouseEvent) => unknown) => HTMLElement} */
    const adder = (label, name, run) => button(label, run, { icon: name, class: "quiet", "aria-label": `Add: ${label}`, title: `Add: ${label}` });
    const under = (/** @type {MouseEvent} */ event) => /** @type {Element} */ (event.currentTarget);
    return [
      adder("From a column", "table-column-plus-after", (event) => menu(under(event), columnItems(design))),
      ...["text", "image", "icon"].map((kind) => adder(kindOf(kind).title, kindOf(kind).icon, () => addKind(design, kind))),
      adder("Shape", kindOf("shape").icon, (event) => menu(under(event), shapeItems(design, shapes))),
      adder("More", "plus", (event) => menu(under(event), otherItems)),
    ];
  }

  #foot() {
    const canvas = this.#canvas;
    const sizes = [1, 2, 4].map((times) => ({ label: times > 1 ? `${times * 100}%` : "Actual size", run: () => canvas.zoomTo(times * ACTUAL_SIZE) }));
    const zoom = button("", () => menu(zoom, [{ label: "Fit in view", keys: "0", run: () => canvas.zoomTo(null) }, ...sizes]), { class: "quiet design-zoom", title: "Zoom" });
    const switchSnapping = () => {
      canvas.snapping = !canvas.snapping;
      snap.ariaPressed = String(canvas.snapping);
    };
    const snap = iconButton("magnet", "Snap to guides", switchSnapping, { "aria-pressed": true });
    canvas.addEventListener("pb-zoom", () => (zoom.textContent = `${Math.round((100 * canvas.zoom) / ACTUAL_SIZE)}%`));
    return h(
      "div",
      { class: "toolbar design-foot" },
      [this.#previous, this.#next, this.#rowName, this.#fullest, h("span", { class: "spacer" }), snap],
      iconButton("minus", "Zoom out", () => canvas.zoomTo(canvas.zoom / ZOOM_STEP)),
      zoom,
      iconButton("plus", "Zoom in", () => canvas.zoomTo(canvas.zoom * ZOOM_STEP)),
    );
  }

  #draw() {
    const [view, rows] = [this.#design.view, store.component?.rows ?? 0];
    for (const each of this.#sides) each.ariaPressed = String(each.textContent === sentence(store.selection.side));
    this.#adders.disabled = !view?.root;
    this.#rowName.replaceChildren(...nodes(view && [h("span", { class: "muted" }, `${view.row + 1} of ${rows} ·`), " ", view.name]));
    this.#previous.disabled = this.#next.disabled = this.#fullest.disabled = !view || rows < 2;
    this.#empty.classList.remove("waiting");
    this.#empty.hidden = Boolean(view?.face);
    this.#empty.replaceChildren(...this.#explainEmpty());
    const shown = (view?.problems ?? []).map(({ severity, message, hint, file, line }) =>
      h(
        "button",
        { type: "button", class: `design-finding ${severity}`, onclick: () => this.#reveal({ file: file ?? "", line }) },
        icon(severity === "error" ? "alert-circle-outline" : "alert-outline"),
        h("span", null, sentence(message), hint && h("span", { class: "muted" }, ` · ${sentence(hint)}`)),
      ),
    );
    const repeats = view?.repeats && h("p", { class: "notice" }, "The back is the same as the front, so a change shows on both.");
    this.#problems.replaceChildren(...nodes(repeats, shown));
  }

  #explainEmpty() {
    const [view, kind] = [this.#design.view, store.component?.kind];
    if (!view) return [h("p", null, store.component ? sentence(this.#design.trouble) : "Add a component to the box, and design it here.")];
    if (kind === "supply") return [h("p", null, "Supplies are not printed, so there is nothing to design.")];
    if (kind === "board") return [h("p", null, "A board has no back.")];
    const words = ["standee", "box"].includes(kind ?? "") ? "The back repeats the front." : "This piece has no back.";
    return [h("p", null, words), button("Choose a back…", openGallery, { class: "primary" })];
  }

  /** @param {number} by */
  #step(by) {
    const rows = store.component?.rows ?? 0;
    if (rows) store.select({ row: (store.selection.row + by + rows) % rows });
  }

  async #goToFullest() {
    const { component, row, side } = store.selection;
    store.select({ row: await get("/api/design/fullest", { component, row, side }) });
  }

  /** @type {(shown: boolean, at?: Reveal) => void} */
  #showSource(shown, at = {}) {
    this.#source.hidden = !shown;
    this.#sourceButton.ariaPressed = String(shown);
    this.classList.toggle("with-source", shown);
    if (shown) this.#source.reveal(at.file ?? "", at.line);
  }

  /**
   * Selects the layer that is written at a line, on either side, or else shows that line in the source.
   * @param {Reveal | null} at
   */
  async #reveal(at) {
    const design = this.#design;
    const isHere = () => design.view?.files.some(({ name }) => name === at?.file);
    if (!at?.file) return;
    await design.refresh();
    if (at === store.selection.reveal && !isHere() && store.component?.backs) {
      store.select({ side: store.selection.side === "front" ? "back" : "front" });
      await design.refresh();
    }
    const layers = design.view?.root ? everyLayer(design.view.root) : [];
    const layer = layers.findLast(({ lines }) => lines.some(([file, line]) => file === at.file && line === at.line));
    if (layer?.kind && this.#source.hidden) design.select([layer]);
    else if (isHere()) this.#showSource(true, at);
    else if (at.file === store.component?.file) store.select({ area: "cards" });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [canvas, target] = [this.#canvas, /** @type {Element} */ (event.target)];
    if (target.closest("input, textarea, select, pb-form, summary, pb-design-source") || (target.closest("button") && event.key === "Enter")) return;
    /** @type {Record<string, () => unknown>} */
    const viewing = {
      "+": () => canvas.zoomTo(canvas.zoom * ZOOM_STEP),
      "=": () => canvas.zoomTo(canvas.zoom * ZOOM_STEP),
      "-": () => canvas.zoomTo(canvas.zoom / ZOOM_STEP),
      0: () => canvas.zoomTo(null),
      PageUp: () => this.#step(-1),
      PageDown: () => this.#step(1),
    };
    const run = (!event.ctrlKey && !event.metaKey && viewing[event.key]) || shortcut(this.#design, event);
    if (!run) return;
    event.preventDefault();
    run();
  }
}

customElements.define("pb-design-area", DesignArea);
