// Making elements, menus, dialogs and toasts. A designer's text only ever goes in as a text node.

import letters from "./icon-letters.js";
import { sentence } from "./wording.js";

/** @typedef {Node | string | number | null | undefined | false} Child */

/**
 * Make an element. `onclick` and the like add listeners; `value`, `checked` and any object are set as properties; the
 * rest are attributes, of which null, undefined and false are left out. Set styles through `element.style`.
 * @template {string} Tag
 * @param {Tag} tag
 * @param {Record<string, any> | null} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement}
 */
export function h(tag, attributes, ...children) {
  return /** @type {any} */ (fill(document.createElement(tag), attributes, children));
}

/**
 * Make an SVG element, as `h` makes one of HTML.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any> | null} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} Made
 * @param {Made} made
 * @param {Record<string, any> | null | undefined} attributes
 * @param {(Child | Child[])[]} children
 */
function fill(made, attributes, children) {
  made.append(...nodes(...children));
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (name === "value" || name === "checked" || typeof value === "object") Object.assign(made, { [name]: value });
    else if (name.startsWith("aria-")) made.setAttribute(name, String(value));
    else if (value !== false) made.setAttribute(name, value === true ? "" : value);
  }
  return made;
}

/**
 * Leave out the children that are absent, for `append` and `replaceChildren`.
 * @param {...(Child | Child[])} children
 */
export function nodes(...children) {
  const present = children.flat().filter((child) => child || child === 0);
  return present.map((child) => (child instanceof Node ? child : String(child)));
}

/** @param {string} name of a Material Design icon, such as `plus` or `trash-can-outline` */
export function icon(name) {
  return h("span", { class: "icon", "aria-hidden": true, "data-letter": letters[name] ?? "" });
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Record<string, any>} [attributes] `icon` names one to go before the label. Classes: primary, quiet, danger.
 */
export function button(label, onclick, { icon: name, ...attributes } = {}) {
  return h("button", { type: "button", onclick, ...attributes }, name && icon(name), label);
}

/**
 * @param {string} name of the icon
 * @param {string} label for the tooltip and for screen readers
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Record<string, any>} [attributes]
 */
export function iconButton(name, label, onclick, attributes = {}) {
  return button("", onclick, { icon: name, class: "icon-button", title: label, "aria-label": label, ...attributes });
}

/** This goes before a key's name in a shortcut, as in Ctrl+Z. */
export const COMMAND = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl+";

/** @typedef {{label: string, run: () => unknown, icon?: string, keys?: string, disabled?: boolean, danger?: boolean}} MenuItem */

/**
 * Open a menu under an element, or at the pointer. A null item is a dividing line.
 * @param {Element | {clientX: number, clientY: number}} at
 * @param {(MenuItem | null)[]} items
 */
export function menu(at, items) {
  const opener = document.activeElement;
  const list = h("div", { class: "menu", role: "menu", popover: "auto" });
  const close = () => {
    list.hidePopover();
    if (opener instanceof HTMLElement || opener instanceof SVGElement) opener.focus();
  };
  for (const item of items) list.append(item ? menuItem(item, close) : h("hr"));
  const enabled = [...list.querySelectorAll("button")].filter((each) => !each.disabled);
  list.addEventListener("toggle", () => list.matches(":popover-open") || list.remove());
  list.addEventListener("keydown", (event) => {
    const now = enabled.findIndex((each) => each.matches(":focus"));
    const next = { ArrowDown: now + 1, ArrowUp: now - 1, Home: 0, End: -1 }[event.key];
    event.stopPropagation();
    if (next !== undefined) enabled.at(next % enabled.length)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") close();
    else return;
    event.preventDefault();
  });
  (document.querySelector("dialog:modal") ?? document.body).append(list);
  list.showPopover();
  const { left, bottom } = at instanceof Element ? at.getBoundingClientRect() : { left: at.clientX, bottom: at.clientY };
  list.style.left = `${Math.max(4, Math.min(left, innerWidth - list.offsetWidth - 4))}px`;
  list.style.top = `${Math.max(4, Math.min(bottom + 2, innerHeight - list.offsetHeight - 4))}px`;
  enabled[0]?.focus();
}

/** @type {(item: MenuItem, close: () => void) => HTMLElement} */
function menuItem(item, close) {
  const choose = () => {
    close();
    item.run();
  };
  const attributes = { role: "menuitem", icon: item.icon, disabled: item.disabled, class: item.danger && "danger" };
  const made = button(item.label, choose, attributes);
  if (item.keys) made.append(h("kbd", { "aria-hidden": true }, item.keys));
  return made;
}

/**
 * Show a dialog with Cancel and one other button, and tell whether that one was chosen. Fields may be `required`.
 * @param {string} title
 * @param {Child | Child[]} body
 * @param {string} [action]
 * @returns {Promise<boolean>}
 */
export function dialog(title, body, action = "OK") {
  const cancel = button("Cancel", () => box.close());
  const actions = h("div", { class: "actions" }, cancel, h("button", { class: "primary" }, action));
  const form = h("form", { class: "dialog-form" }, h("h2", null, title), body, actions);
  const box = h("dialog", { "aria-label": title }, form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    box.close("yes");
  });
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) => {
    box.addEventListener("close", () => {
      box.remove();
      resolve(box.returnValue === "yes");
    });
  });
}

/**
 * Ask for one line of text. The answer is null if the dialog is cancelled.
 * @param {string} title
 * @param {string} label
 */
export async function askText(title, label, value = "", action = "OK") {
  const input = h("input", { value, required: true, onfocus: () => input.select() });
  return (await dialog(title, h("label", { class: "field" }, label, input), action)) ? input.value.trim() : null;
}

const toasts = h("div", { class: "toasts", popover: "manual" });

/**
 * Say something briefly. An error stays longer, and one with an action stays until it is answered.
 * @param {string} message
 * @param {{error?: boolean, hint?: string | null, action?: {label: string, run: () => unknown}, group?: string}} [options]
 *   A toast replaces any earlier one of its `group`.
 */
export function toast(message, { error = false, hint, action, group = message } = {}) {
  /** @type {() => void} */
  const close = () => made.remove();
  const made = h(
    "div",
    { class: error ? "toast error" : "toast", role: error ? "alert" : "status", "data-group": group },
    icon(error ? "alert-circle-outline" : "check-circle-outline"),
    h("div", null, h("p", null, sentence(message)), hint && h("p", { class: "muted" }, sentence(hint))),
    action && button(action.label, () => [close(), action.run()]),
    iconButton("close", "Dismiss", close),
  );
  for (const old of [...toasts.children]) if (old.getAttribute("data-group") === group) old.remove();
  if (toasts.children.length > 2) toasts.firstElementChild?.remove();
  toasts.append(made);
  // Moving the list closes it, and opening it again puts it above any dialog.
  document.body.append(toasts);
  toasts.showPopover();
  if (!(error && action)) setTimeout(close, error ? 12000 : 4000);
}

/**
 * Let the designer choose files. The answer is empty if they cancel.
 * @param {string} accept such as `.png,.jpg`
 * @returns {Promise<File[]>}
 */
export function chooseFiles(accept, multiple = false) {
  return new Promise((resolve) => {
    const done = () => resolve([...(input.files ?? [])]);
    const input = h("input", { type: "file", accept, multiple, onchange: done, oncancel: done });
    input.click();
  });
}
