// Controls for one word, number, switch or choice.

import { h } from "../dom.js";
import { asText, isOn, isUnset, stepped, typed } from "./values.js";

/** @import { Control, Field, Wiring } from "./values.js" */

/**
 * Make a box to type in. What is being typed is never replaced by a value that arrives meanwhile.
 * @param {string} name
 * @param {(text: string) => void} commit
 * @param {{multiline?: boolean, live?: boolean, step?: number, min?: number, max?: number}} [options]
 */
export function typingBox(name, commit, options = {}) {
  const input = /** @type {HTMLInputElement} */ (document.createElement(options.multiline ? "textarea" : "input"));
  input.setAttribute("aria-label", name);
  input.autocomplete = "off";
  input.spellcheck = Boolean(options.multiline);
  let saved = "";
  let typing = false;
  const finish = () => {
    if (input.value === saved) return;
    saved = input.value;
    commit(input.value);
  };
  input.addEventListener("input", () => {
    typing = true;
    if (options.live) finish();
  });
  input.addEventListener("change", () => {
    typing = false;
    finish();
  });
  input.addEventListener("blur", () => {
    typing = false;
    finish();
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && input.value !== saved) {
      event.preventDefault();
      event.stopPropagation();
      input.value = saved;
    } else if (options.step && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
      event.preventDefault();
      const step = options.step * (event.key === "ArrowUp" ? 1 : -1) * (event.shiftKey ? 10 : 1);
      const next = stepped(input.value || (/\d/.test(input.placeholder) ? input.placeholder : ""), step);
      if (Number(next) < (options.min ?? -Infinity) || Number(next) > (options.max ?? Infinity)) return;
      input.value = next;
      typing = true;
      finish();
    }
  });
  /** @type {(value: any, inherited?: any) => void} */
  const show = (value, inherited) => {
    input.placeholder = asText(inherited);
    if (typing) return;
    saved = asText(value);
    if (input.value !== saved) input.value = saved;
  };
  return { input, show };
}

/**
 * Put a unit after a box, or a letter before it.
 * @param {HTMLElement} input
 * @param {{before?: string, after?: string}} words
 */
export function adorned(input, { before, after }) {
  const note = (/** @type {string | undefined} */ text) => text && h("span", { "aria-hidden": "true" }, text);
  return h("label", { class: "form-adorned" }, note(before), input, note(after));
}

/** @type {(field: Field, wiring: Wiring) => Control} */
export function textControl(field, { commit, live }) {
  const multiline = field.multiline ?? field.key === "text";
  const read = (/** @type {string} */ text) => (multiline && text.trim() ? text : typed(text));
  const { input, show } = typingBox(field.label, (text) => commit(read(text)), { multiline, live: live && multiline });
  if (field.kind === "expression") input.classList.add("form-code");
  return { element: input, show, wide: multiline };
}

/** @type {(field: Field, wiring: Wiring) => Control} */
export function numberControl(field, { commit }) {
  const { min, max } = field;
  const fine = field.kind === "number" && max !== undefined && max <= 5;
  const step = fine ? 0.05 : field.kind === "length" || field.unit === "pt" ? 0.5 : 1;
  const box = typingBox(field.label, (text) => commit(typed(text)), { step, min, max });
  const element = adorned(box.input, { after: field.unit });
  if (min !== 0 || max !== 1) return { element, show: box.show };

  const slider = h("input", { type: "range", min: "0", max: "1", step: "0.05", "aria-label": `${field.label} slider` });
  slider.addEventListener("input", () => box.show(slider.value));
  slider.addEventListener("change", () => commit(Number(slider.value)));
  return {
    element: h("div", { class: "form-line form-slider" }, slider, element),
    show(value, inherited) {
      box.show(value, inherited);
      slider.value = asText(value ?? inherited ?? 1);
    },
  };
}

/** @type {(field: Field, wiring: Wiring) => Control} */
export function flagControl(field, { commit }) {
  const input = h("input", { type: "checkbox", role: "switch", class: "form-switch", "aria-label": field.label });
  input.addEventListener("change", () => commit(input.checked));
  return {
    element: input,
    show(value, inherited) {
      input.checked = isOn(value ?? inherited);
    },
  };
}

/** @type {(field: Field, wiring: Wiring) => Control} */
export function choiceControl(field, { commit }) {
  const select = h("select", { "aria-label": field.label });
  select.addEventListener("change", () => commit(typed(select.value)));
  return { element: select, show: (value, inherited) => fillSelect(select, field.choices ?? [], value, inherited) };
}

/**
 * List the choices. One that is not set shows what it inherits, and a value that is not listed is kept as it is.
 * @param {HTMLSelectElement} select
 * @param {{value: string, label: string}[]} choices
 * @param {any} value
 * @param {any} [inherited]
 */
export function fillSelect(select, choices, value, inherited) {
  const find = (/** @type {any} */ word) => choices.find((each) => each.value.toLowerCase() === asText(word).toLowerCase());
  const usual = find(inherited);
  const unset = usual?.label ?? (asText(inherited) || "Not set");
  const listed = usual && isUnset(value) ? choices.map((each) => (each === usual ? { value: "", label: unset } : each)) : [...choices];
  if (!usual) listed.unshift({ value: "", label: unset });
  if (!isUnset(value) && !find(value)) listed.push({ value: asText(value), label: asText(value) });
  const listing = JSON.stringify(listed);
  if (select.dataset.listing !== listing) {
    select.dataset.listing = listing;
    select.replaceChildren(...listed.map((each) => new Option(each.label, each.value)));
  }
  select.value = isUnset(value) ? "" : (find(value)?.value ?? asText(value));
}
