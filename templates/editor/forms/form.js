// <pb-form>: a form made from keys of the schema, as editor/forms.py describes them.
//
// Set `.fields`, then `.values` and `.inherited` as often as they change; focus and half-typed text are kept. With
// `.columns`, any field can take its value from a column or a formula. Each change fires `pb-change`, whose detail is
// `{key, value, was}`; a value of null unsets the key. The attribute `help` shows each field's help under it, and
// `live` fires while a text is still being typed.

import { Row } from "./row.js";
import { same } from "./values.js";

/** @import { Column } from "./row.js" */
/** @import { Field } from "./values.js" */

export class Form extends HTMLElement {
  /** @type {Field[]} */ #fields = [];
  /** @type {Record<string, any>} */ #values = {};
  /** @type {Record<string, any>} */ #inherited = {};
  /** @type {Column[] | null} */ #columns = null;
  /** @type {Row[]} */ #rows = [];

  get fields() {
    return this.#fields;
  }

  set fields(fields) {
    if (same(fields, this.#fields)) return;
    this.#fields = fields;
    const options = { live: this.hasAttribute("live"), help: this.hasAttribute("help") };
    this.#rows = fields.map((field) => new Row(field, (value, was) => this.#changed(field.key, value, was), options));
    this.replaceChildren(...this.#rows.map((row) => row.element));
    this.#show();
  }

  get values() {
    return this.#values;
  }

  set values(values) {
    this.#values = values ?? {};
    this.#show();
  }

  /** A field that is not set shows, faintly, its value from here or else its default. */
  get inherited() {
    return this.#inherited;
  }

  set inherited(inherited) {
    this.#inherited = inherited ?? {};
    this.#show();
  }

  get columns() {
    return this.#columns;
  }

  set columns(columns) {
    this.#columns = columns;
    this.#show();
  }

  /**
   * Say under a field why its value was not saved. What was typed stays there to be corrected.
   * @param {string} key
   * @param {string} message
   */
  showError(key, message) {
    this.#rows.find((row) => row.field.key === key)?.refuse(message, this.#values[key]);
  }

  #show() {
    for (const row of this.#rows) {
      const { key, default: usual } = row.field;
      row.show(this.#values[key], this.#inherited[key] ?? usual, this.#columns, this.#values.shape ?? this.#inherited.shape);
    }
  }

  /** @type {(key: string, value: any, was: any) => void} */
  #changed(key, value, was) {
    this.dispatchEvent(new CustomEvent("pb-change", { bubbles: true, detail: { key, value, was } }));
  }
}

customElements.define("pb-form", Form);
