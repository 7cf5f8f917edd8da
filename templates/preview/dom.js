// Making elements. A designer's text only ever goes in as a text node.

import { capital } from "../editor/wording.js";

/** @import { Finding } from "./types.js" */

/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const control = (id) => /** @type {HTMLInputElement} */ ($(id));

/**
 * @param {string} tag
 * @param {string} [className]
 * @param {...(Node | string | false | null | undefined)} children
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child) => typeof child === "string" || child instanceof Node));
  return made;
}

/**
 * Whatever is already in place is left alone, which is what keeps the scroll position.
 * @type {(parent: Element, children: Element[]) => void}
 */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** @param {Finding} found */
export function note(found) {
  return element(
    "li",
    found.severity,
    element("p", "message", /^\S*[._/]/.test(found.message) ? found.message : capital(found.message)),
    found.place && element("p", "place", found.place, found.excerpt && element("code", "", found.excerpt)),
    found.hint && element("p", "hint", `Hint: ${found.hint}`),
  );
}
