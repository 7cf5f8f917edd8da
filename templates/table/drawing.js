// Helpers for drawing the page again and again without losing its focus, its scrolling or its pictures.

import { h, iconButton, nodes } from "../editor/dom.js";

/** @import { Child } from "../editor/dom.js" */

/** @param {string} id */
export const region = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
export const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fill an element afresh, unless it was last filled from the same data.
 * @param {Element} element
 * @param {unknown} data all that `build` depends on
 * @param {() => Child | Child[]} build
 */
export function redraw(element, data, build) {
  const text = JSON.stringify(data);
  if (drawnFrom.get(element) === text) return;
  drawnFrom.set(element, text);
  element.replaceChildren(...nodes(build()));
}

/**
 * Set an element's custom properties. The Content-Security-Policy forbids a style attribute.
 * @template {HTMLElement} Styled
 * @param {Styled} element
 * @param {Record<string, string | number>} properties named without their dashes
 */
export function styled(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(`--${name}`, String(value));
  return element;
}

/**
 * Show a dialog that has a title and can be closed, and that has nothing to confirm.
 * @param {Child | Child[]} title
 * @param {string} kind its class
 * @param {...(Child | Child[])} body
 */
export function sheet(title, kind, ...body) {
  const heading = h("h2", { tabindex: -1, autofocus: true }, title);
  const box = h("dialog", { class: `sheet ${kind}`, "aria-label": heading.textContent });
  box.append(h("header", null, heading, iconButton("close", "Close", () => box.close())), h("div", null, ...body));
  box.addEventListener("close", () => box.remove());
  box.addEventListener("click", (event) => event.target === box && event.detail === 1 && box.close());
  document.body.append(box);
  box.showModal();
  return box;
}
