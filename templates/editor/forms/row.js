// One line of a form: a label, a control, and the means to take the value from a column or to unset it.

import { h, icon } from "../dom.js";
import { makeControl } from "./controls.js";
import { typingBox } from "./inputs.js";
import { isFormula, isUnset, same } from "./values.js";

/** @import { Field } from "./values.js" */
/** @typedef {{name: string, header: string}} Column */

const FIXED = "\0fixed";
const FORMULA = "\0formula";
const UNBOUND_KINDS = ["map", "record"];
/** These controls are boxes to type in, so they can show a formula as it is. */
const TYPED_KINDS = ["text", "expression", "data"];

export class Row {
  /** @type {any} */ #value;
  /** @type {any} */ #inherited;
  /** @type {any} */ #refused;
  /** @type {any} */ #shape;
  #wantsFormula = false;
  #columns = "";
  #control;
  #formula;
  #source;
  #reset;
  #error = h("p", { class: "form-error", role: "alert", hidden: true });

  /**
   * @param {Field} field
   * @param {(value: any, was: any) => void} changed
   * @param {{live: boolean, help: boolean}} options
   */
  constructor(field, changed, { live, help }) {
    this.field = field;
    this.changed = changed;
    const commit = (/** @type {any} */ value) => this.#commit(value);
    this.#control = makeControl(field, { commit, make: makeControl, live });
    this.#formula = typingBox(`${field.label} formula`, (text) => commit(text.trim() || null));
    this.#formula.input.classList.add("form-code");
    this.#source = h("select", { "aria-label": `${field.label}: take it from a column`, title: "Take it from a column, or a formula" });
    this.#source.addEventListener("change", () => this.#bind(this.#source.value));
    this.#reset = h("button", { type: "button", class: "form-tool form-reset", title: "Reset", "aria-label": `Reset ${field.label}` }, icon("restore"));
    this.#reset.addEventListener("click", () => {
      this.#wantsFormula = false;
      commit(null);
    });
    this.binder = h("span", { class: "form-tool form-binder", hidden: true }, icon("link-variant"), this.#source);
    this.element = h(
      "div",
      { class: this.#control.wide ? "form-row form-wide" : "form-row", "data-key": field.key },
      h("span", { class: "form-label", title: field.doc ?? "" }, field.label),
      h("div", { class: "form-control" }, this.#control.element, this.#formula.input),
      h("div", { class: "form-tools" }, this.binder, this.#reset),
      help && field.doc && h("p", { class: "form-help" }, field.doc),
      this.#error,
    );
  }

  /**
   * While a value stands refused, what was typed stays in view, unless the saved value changes.
   * @type {(value: any, inherited: any, columns: Column[] | null, shape: any) => void}
   */
  show(value, inherited, columns, shape) {
    if (!this.#error.hidden && same(value, this.#refused)) return;
    this.#shape = shape;
    this.#error.hidden = true;
    this.#value = value ?? null;
    this.#inherited = inherited;
    this.#offer(columns);
    this.#draw();
  }

  /** @type {(message: string, saved: any) => void} */
  refuse(message, saved) {
    this.#error.textContent = message;
    this.#error.hidden = false;
    this.#refused = this.#value = saved ?? null;
    this.#reset.hidden = Boolean(this.field.required);
  }

  /** @param {any} value */
  #commit(value) {
    const was = this.#value;
    this.#error.hidden = true;
    this.#value = value;
    this.#draw();
    if (!same(value, was)) this.changed(value, was);
  }

  #draw() {
    const bound = isFormula(this.#value ?? this.#inherited);
    const asFormula = this.#wantsFormula || (bound && !TYPED_KINDS.includes(this.field.kind) && !isUnset(this.#value));
    this.#formula.input.hidden = !asFormula;
    this.#control.element.hidden = asFormula;
    if (asFormula) this.#formula.show(bound ? this.#value : null, "{{ cost + 1 }}");
    else this.#control.show(this.#value, this.#inherited, this.#shape);
    this.#reset.hidden = isUnset(this.#value) || Boolean(this.field.required);
    this.binder.classList.toggle("form-bound", bound);
    this.element.classList.toggle("form-set", !isUnset(this.#value));
    this.#source.selectedIndex = -1;
  }

  /** @param {Column[] | null} columns */
  #offer(columns) {
    this.binder.hidden = !columns || UNBOUND_KINDS.includes(this.field.kind) || this.field.key === "id";
    if (!columns || this.#columns === JSON.stringify(columns)) return;
    this.#columns = JSON.stringify(columns);
    const listed = h("optgroup", { label: "From a column" }, ...columns.map(({ name, header }) => new Option(header, name)));
    const others = TYPED_KINDS.includes(this.field.kind) ? [] : [new Option("A formula…", FORMULA), new Option("The same on every piece", FIXED)];
    this.#source.replaceChildren(listed, ...others);
  }

  /** @param {string} source */
  #bind(source) {
    this.#wantsFormula = source === FORMULA;
    if (source === FORMULA) {
      this.#draw();
      this.#formula.input.focus();
    } else if (source === FIXED) {
      this.#commit(isFormula(this.#value) ? null : this.#value);
    } else {
      this.#commit(this.field.kind === "expression" ? source : `{{ ${source} }}`);
    }
  }
}
