// What the pickers share: a dialog that answers with a choice, and a grid of things to choose from.

import { h, svg } from "../dom.js";

/**
 * Open a dialog, and resolve with what is chosen in it, or with null if it is dismissed.
 * @template T
 * @param {string} title
 * @param {string} className
 * @param {(choose: (value: T) => void) => {body: (Node | string | false)[], actions?: Node[]}} fill
 * @returns {Promise<T | null>}
 */
export function openPicker(title, className, fill) {
  return new Promise((resolve) => {
    const dialog = h("dialog", { class: `picker ${className}`, "aria-label": title });
    const close = (/** @type {T | null} */ value) => {
      resolve(value);
      dialog.close();
    };
    const { body, actions = [] } = fill(close);
    const cancel = h("button", { type: "button" }, "Cancel");
    cancel.addEventListener("click", () => close(null));
    dialog.append(h("h2", {}, title), h("div", { class: "picker-body" }, ...body), h("footer", {}, cancel, ...actions));
    dialog.addEventListener("close", () => {
      resolve(null);
      dialog.remove();
    });
    dialog.addEventListener("pointerdown", (event) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      const outside = event.clientX < left || event.clientX > right || event.clientY < top || event.clientY > bottom;
      if (event.target === dialog && outside) close(null);
    });
    // Keys pressed here must not also nudge or delete what is selected behind the dialog.
    dialog.addEventListener("keydown", (event) => event.stopPropagation());
    document.body.append(dialog);
    dialog.showModal();
  });
}

/** @type {(name: string, current: boolean, choose: () => void, ...children: (Node | string)[]) => HTMLButtonElement} */
export function option(name, current, choose, ...children) {
  const button = h("button", { type: "button", class: "picker-option", title: name, "aria-label": name, tabindex: "-1" }, ...children);
  if (current) button.setAttribute("aria-current", "true");
  button.addEventListener("click", choose);
  return button;
}

/**
 * Put options under a heading. The grid is one stop for Tab, and the arrow keys move within it.
 * @type {(heading: string, options: HTMLElement[]) => HTMLElement | ""}
 */
export function optionGrid(heading, options) {
  if (!options.length) return "";
  options[0].tabIndex = 0;
  const grid = h("div", { class: "picker-grid" }, ...options);
  grid.addEventListener("keydown", (event) => {
    const across = options.filter((each) => each.offsetTop === options[0].offsetTop).length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
    if (!step) return;
    event.preventDefault();
    options[options.indexOf(/** @type {HTMLElement} */ (event.target)) + step]?.focus();
  });
  return h("section", { "aria-label": heading }, h("h3", {}, heading), grid);
}

/**
 * Make a search box over a list of results. Enter takes the first result, and the down arrow goes to it.
 * @param {string} name
 * @param {(words: string) => Promise<(HTMLElement | string)[]>} find
 * @param {string} nothing This is shown when nothing is found.
 */
export function searchable(name, find, nothing) {
  const search = h("input", { type: "search", placeholder: name, "aria-label": name, autofocus: true });
  const results = h("div", { class: "picker-results" });
  let latest = Promise.resolve();
  const refresh = () => {
    const words = search.value.trim();
    latest = find(words).then((sections) => {
      if (words !== search.value.trim()) return;
      results.replaceChildren(...(sections.some(Boolean) ? sections : [h("p", { class: "picker-nothing" }, nothing)]));
      results.scrollTop = 0;
    });
  };
  search.addEventListener("input", refresh);
  search.addEventListener("keydown", async (event) => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    await latest;
    const first = /** @type {HTMLElement | null} */ (results.querySelector(".picker-option"));
    if (event.key === "Enter") first?.click();
    else first?.focus();
  });
  refresh();
  return { search, results, refresh };
}

/**
 * Make a button that asks for files. Files dropped on `target` count too.
 * @type {(words: string, accept: string, target: HTMLElement, take: (files: File[]) => void) => HTMLElement}
 */
export function uploadButton(words, accept, target, take) {
  const input = h("input", { type: "file", accept, multiple: true, hidden: true });
  const button = h("button", { type: "button" }, words);
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    take([...(input.files ?? [])]);
    input.value = "";
  });
  target.addEventListener("dragover", (event) => event.preventDefault());
  target.addEventListener("drop", (event) => {
    event.preventDefault();
    event.stopPropagation();
    take([...(event.dataTransfer?.files ?? [])]);
  });
  return h("span", { class: "picker-upload" }, button, input);
}

/** @typedef {{box: number[], shapes: {path: string, fill?: string | null, even_odd?: boolean}[]}} Drawing */

/** @type {(drawing: Drawing) => SVGSVGElement} */
export function drawn({ box, shapes }) {
  const paths = shapes.map(({ path, fill, even_odd }) =>
    svg("path", { d: path, fill: fill ?? "currentColor", "fill-rule": even_odd ? "evenodd" : "nonzero" }),
  );
  return svg("svg", { viewBox: box.join(" "), "aria-hidden": true }, paths);
}
