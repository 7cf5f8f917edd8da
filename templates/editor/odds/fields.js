// The small fields that stand within a sentence.

import { h } from "../dom.js";

/** @import { Option } from "./types.js" */

/** @type {Option[]} */
export const SIGNS = [[">=", "at least"], ["<=", "at most"], ["==", "exactly"], [">", "over"], ["<", "under"], ["!=", "other than"], ["between", "between"]];

/** @type {(options: Option[], value: string) => string} */
export const labelOf = (options, value) => options.find(([own]) => own === value)?.[1] ?? value;

/**
 * Make a drop-down. A value that is not among the options is added to them, so that opening a form changes nothing.
 * @type {(label: string, options: Option[], value: string, choose: (value: string) => unknown) => HTMLSelectElement}
 */
export function choice(label, options, value, choose) {
  const all = options.some(([own]) => own === value) ? options : [[value, value], ...options];
  const listed = all.map(([own, words]) => h("option", { value: own }, words));
  const made = h("select", { "aria-label": label, value, onchange: () => choose(made.value) }, listed);
  return made;
}

/**
 * Make a field that is as wide as what is typed in it.
 * @type {(label: string, value: string, type: (value: string) => unknown, attributes?: Record<string, any>) => HTMLInputElement}
 */
export function blank(label, value, type, attributes = {}) {
  const made = h("input", { "aria-label": label, value, required: true, autocomplete: "off", class: "odds-blank", ...attributes });
  const fit = () => made.style.setProperty("--letters", String((made.value || made.placeholder).length));
  made.addEventListener("input", () => [fit(), type(made.value)]);
  fit();
  return made;
}

export const NUMERIC = { inputmode: "decimal", pattern: "\\s*-?\\d*[.,]?\\d+\\s*", title: "A number" };

const GOAL = /^(?:(never|always)|(below|above|at most|at least) (-?[\d.]+)(%?)|(-?[\d.]+)%?\.\.(-?[\d.]+)(%?))$/;

/** @type {(goal: string) => string} */
export const goalWords = (goal) => ({ never: "never true", always: "always true" })[goal] ?? goal.replace(/^([^.]*\.?\d+%?)\.\.(.+)$/, "between $1 and $2");

/**
 * Make the fields for a target such as `below 5%` or `20..30`. One that is spelled in another way is edited as text.
 * @param {string} goal
 * @param {boolean} chance
 * @param {(goal: string) => void} set
 * @param {() => void} redraw
 */
export function goalFields(goal, chance, set, redraw) {
  const [, extreme, side, limit, limitUnit, low, high, rangeUnit] = GOAL.exec(goal) ?? [];
  const unit = chance ? "%" : "";
  if (!extreme && (limitUnit ?? rangeUnit) !== unit) return [blank("Target", goal, set)];
  const now = { word: extreme ?? side ?? "between", low: limit ?? low ?? "5", high: high ?? String(2 * Number(limit ?? 5)) };
  const update = (/** @type {Partial<typeof now>} */ changes) => {
    const { word, low, high } = Object.assign(now, changes);
    set(word === "between" ? `${low}..${high}${unit}` : ["never", "always"].includes(word) ? word : `${word} ${low}${unit}`);
  };
  const words = ["below", "above", "at most", "at least", "between", ...(chance ? ["never", "always"] : [])];
  const tidy = (/** @type {string} */ typed) => typed.trim().replace(",", ".");
  return [
    choice("Target", words.map((word) => [word, goalWords(word)]), now.word, (word) => [update({ word }), redraw()]),
    !extreme && blank("Target figure", now.low, (typed) => update({ low: tidy(typed) }), NUMERIC),
    ...(now.word === "between" ? [" and ", blank("Highest target figure", now.high, (typed) => update({ high: tidy(typed) }), NUMERIC)] : []),
    !extreme && unit,
  ];
}

/**
 * Replace an element's children, and give the focus to the field that stands where the focused one stood.
 * @type {(element: HTMLElement, children: (Node | string)[]) => void}
 */
export function redrawKeepingFocus(element, children) {
  const fields = () => /** @type {HTMLElement[]} */ ([...element.querySelectorAll("select, input, button")]);
  const index = fields().indexOf(/** @type {HTMLElement} */ (document.activeElement));
  element.replaceChildren(...children);
  if (index >= 0) fields()[Math.min(index, fields().length - 1)]?.focus();
}
