// The inspector: forms, made from the schema, for the selected layers or else for the whole design.

import { ApiError } from "../api.js";
import { button, h, icon, iconButton, menu, nodes } from "../dom.js";
import { Form } from "../forms/form.js";
import { isFormula, same } from "../forms/values.js";
import { store } from "../store.js";
import { sentence } from "../wording.js";
import { kindOf } from "./adding.js";
import { align, contextItems, distribute, duplicate, free, looseOf, remove } from "./commands.js";
import { askCondition } from "./condition.js";
import { labelFor } from "./edits.js";
import { openGallery } from "./looks.js";
import { isDrawn } from "./model.js";

/** @import { Field } from "../forms/values.js" */
/** @import { Design, Layer, View } from "./model.js" */
/** @typedef {{title: string, fields: Field[], open: boolean, prefix: string}} Section */
/** @typedef {{kinds: Record<string, Section[]>, template: Section[]}} Schema */

/** @type {[string, string, number, number][]} */
const ALIGNMENTS = [
  ["align-horizontal-left", "Align left", 0, 0],
  ["align-horizontal-center", "Centre across", 0, 0.5],
  ["align-horizontal-right", "Align right", 0, 1],
  ["align-vertical-top", "Align top", 1, 0],
  ["align-vertical-center", "Centre down", 1, 0.5],
  ["align-vertical-bottom", "Align bottom", 1, 1],
];
const FLOW_KEYS = ["width", "height", "min_height", "grow"];

/** @type {(layers: Layer[], part: "values" | "inherited") => Record<string, any>} */
function shared([first, ...others], part) {
  return Object.fromEntries(Object.entries(first[part]).filter(([key, value]) => others.every((other) => same(other[part][key], value))));
}

/** @type {(style: Record<string, any>, root: Layer) => Record<string, any>} */
function workedOut(style, root) {
  const formulas = Object.keys(style).filter((key) => isFormula(style[key]));
  return Object.fromEntries(formulas.map((key) => [key, root.placed[0]?.settings[key] ?? style[key]]));
}

/**
 * Tells whether a key does anything for a layer where it is. One that is already written is always shown.
 * @type {(key: string, layer: Layer) => boolean}
 */
function matters(key, layer) {
  const shape = layer.written.shape;
  if (key === "id") return !layer.from;
  if (key in layer.written) return true;
  if (key === "box" || FLOW_KEYS.includes(key)) return layer.flows !== (key === "box") && shape !== "outline";
  const shapes = { points: ["polygon", "line"], sides: ["polygon", "star"], path: ["path"] }[key];
  return !shapes || !shape || isFormula(shape) || shapes.includes(shape);
}

function wholeHeading() {
  return [
    h("div", { class: "design-title" }, icon("card-outline"), h("h3", null, "Design")),
    h("p", { class: "muted" }, "Click anything on the piece to change it."),
    button("Change the look, colour or font", openGallery, { icon: "palette-swatch-outline", class: "design-restyle" }),
  ];
}

/**
 * Finds the header of the column that a layer shows, if it shows just one and nothing else.
 * @type {(layer: Layer, view: View) => string | undefined}
 */
function columnShown(layer, { columns, parts }) {
  const [, automatic, name] = /^\{\{\s*(auto\.)?(\w+)\s*\}\}$/.exec(String(layer.written[layer.kind]).trim()) ?? [];
  return columns.find((column) => column.name === (automatic ? parts[name] : name))?.header;
}

export class Inspector extends HTMLElement {
  #design;
  #schema;
  #head = h("div", { class: "design-head" });
  #body = h("div", { class: "design-sections" });
  /** @type {{section: Section, form: Form}[]} */ #forms = [];
  /** @type {Map<string, boolean>} The sections that the designer has opened or closed. */
  #opened = new Map();
  #subject = "";

  /**
   * @param {Design} design
   * @param {Schema} schema
   */
  constructor(design, schema) {
    super();
    this.#design = design;
    this.#schema = schema;
    design.addEventListener("selection", () => this.#draw());
    design.addEventListener("inspect", () => this.#focusContent());
  }

  connectedCallback() {
    this.role = "region";
    this.ariaLabel = "Inspector";
    this.replaceChildren(this.#head, this.#body);
  }

  #focusContent() {
    const control = this.#body.querySelector(".form-control :is(textarea, input, button, select):not([hidden])");
    if (!this.#design.selection.length || !(control instanceof HTMLElement)) return;
    control.focus();
    if (control instanceof HTMLTextAreaElement) control.select();
  }

  #draw() {
    const [design, layers] = [this.#design, this.#design.selection];
    const root = design.view?.root;
    const focused = this.#head.contains(document.activeElement) && document.activeElement?.ariaLabel;
    this.#head.replaceChildren(...(root ? this.#heading(layers) : []));
    if (focused) [...this.#head.querySelectorAll("button")].find((each) => each.ariaLabel === focused)?.focus();
    const sections = !root ? [] : layers.length ? this.#sectionsFor(layers) : this.#schema.template;
    const subject = JSON.stringify([design.epoch, layers.map((layer) => layer.at), sections.map(({ title }) => title)]);
    if (subject !== this.#subject) {
      // Leaving a field saves what was typed in it, and that must happen before its form is gone.
      if (this.#body.contains(document.activeElement)) /** @type {HTMLElement} */ (document.activeElement).blur();
      this.#subject = subject;
      this.#forms = sections.map((section) => ({ section, form: this.#form(section, layers) }));
      this.#body.replaceChildren(...this.#forms.map(({ section, form }) => this.#fold(section, form, layers)));
    }
    const [values, inherited] = root ? /** @type {const} */ (["values", "inherited"]).map((part) => shared(layers.length ? layers : [root], part)) : [];
    // A formula of the look that comes to words or a picture says more as it is written.
    if (layers.length === 1 && !(layers[0].kind in values)) inherited[layers[0].kind] = layers[0].written[layers[0].kind];
    // A formula in the look's style says more as the colour or font that it comes to.
    if (root && !layers.length) inherited.style = { ...inherited.style, ...workedOut(inherited.style ?? {}, root) };
    this.#forms.forEach(({ form }, index) => {
      const { fields, prefix } = sections[index];
      form.fields = fields;
      form.columns = design.view?.columns ?? [];
      form.inherited = prefix ? inherited[prefix] : inherited;
      form.values = prefix ? values[prefix] : values;
    });
  }

  /**
   * Several layers have the settings that all their kinds have.
   * @param {Layer[]} layers
   */
  #sectionsFor(layers) {
    const [first, ...others] = layers.map((layer) => this.#schema.kinds[layer.kind] ?? []);
    const common = (/** @type {Field} */ { key }) =>
      layers.every((layer) => matters(key, layer)) &&
      (layers.length === 1 || !["id", "box"].includes(key)) &&
      others.every((sections) => sections.some(({ fields }) => fields.some((field) => field.key === key)));
    return first.map((section) => ({ ...section, fields: section.fields.filter(common) })).filter(({ fields }) => fields.length);
  }

  /** @type {(section: Section, layers: Layer[]) => Form} */
  #form({ prefix }, layers) {
    const [design, epoch, form] = [this.#design, this.#design.epoch, new Form()];
    form.toggleAttribute("live", true);
    form.addEventListener("pb-change", async (event) => {
      const { key, value } = /** @type {CustomEvent} */ (event).detail;
      const at = layers.map((layer) => layer.at);
      const what = form.fields.find((field) => field.key === key)?.label.toLowerCase();
      const label = layers.length ? labelFor(`Change the ${what} of`, layers) : `Change the design’s ${what}`;
      const edit = { action: "set", label, merge: `set ${epoch} ${at.join(" ")} ${key}`, at, key: prefix ? `${prefix}.${key}` : key, value };
      try {
        await design.editAt(epoch, edit, { quiet: form.isConnected });
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        form.showError(key, [error.message, error.hint].flatMap((words) => (words ? [sentence(words)] : [])).join(". "));
      }
    });
    return form;
  }

  /** @type {(section: Section, form: Form, layers: Layer[]) => HTMLElement} */
  #fold({ title, open, fields }, form, layers) {
    const summary = h("summary", { onclick: () => this.#opened.set(title, !fold.open) }, icon("chevron-right"), title);
    const conditional = fields.some(({ key }) => key === "if") && this.#design.view?.columns.length;
    const builder = button("Choose a condition…", () => this.#chooseCondition(layers), { icon: "eye-check-outline", class: "design-wide" });
    const fold = h("details", { open: this.#opened.get(title) ?? open }, summary, Boolean(conditional) && builder, form);
    return fold;
  }

  /** @param {Layer[]} layers */
  async #chooseCondition(layers) {
    const [design, epoch] = [this.#design, this.#design.epoch];
    const value = await askCondition(design.view?.columns ?? []);
    const edit = { action: "set", label: labelFor("Set a condition on", layers), at: layers.map((layer) => layer.at), key: "if", value };
    if (value) await design.editAt(epoch, edit);
  }

  /** @param {Layer[]} layers */
  #heading(layers) {
    const [design, [first]] = [this.#design, layers];
    if (!first) return wholeHeading();
    const more = iconButton("dots-horizontal", "More actions", () => menu(more, contextItems(design)));
    const title = h(
      "div",
      { class: "design-title" },
      icon(layers.length > 1 ? "select-group" : kindOf(first.kind).icon),
      h("h3", null, layers.length > 1 ? `${layers.length} elements` : first.label),
      iconButton("content-duplicate", "Duplicate", () => duplicate(design)),
      iconButton("trash-can-outline", "Delete", () => remove(design)),
      more,
    );
    const loose = looseOf(design).length;
    const aligning = h(
      "div",
      { class: "design-align", role: "group", "aria-label": "Align" },
      ALIGNMENTS.map(([name, label, axis, at]) => iconButton(name, label, () => align(design, axis, at))),
      iconButton("align-horizontal-distribute", "Space evenly across", () => distribute(design, 0), { disabled: loose < 3 }),
      iconButton("align-vertical-distribute", "Space evenly down", () => distribute(design, 1), { disabled: loose < 3 }),
    );
    const parent = first.placed[0]?.parent?.layer ?? first.parent;
    const arranged =
      first.flows && parent &&
      h(
        "div",
        { class: "design-note" },
        h("p", null, "Arranged by ", button(parent.label, () => design.select([parent]), { class: "design-link" })),
        first.placed.length > 0 && parent.kind !== "table" && button("Place freely", () => free(design), { icon: "cursor-move" }),
      );
    const absent = !isDrawn(first) && h("p", { class: "muted" }, "This piece does not show it. Step to another row to see it.");
    const column = layers.length === 1 && design.view && columnShown(first, design.view);
    const toCards = column && button(column, () => store.select({ area: "cards" }), { class: "design-link", title: "Edit it under Cards" });
    return nodes(title, loose > 0 && aligning, toCards && h("p", { class: "muted" }, "Shows the column ", toCards), arranged, absent);
  }
}

customElements.define("pb-design-inspector", Inspector);
