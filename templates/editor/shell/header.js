// <pb-header>: the game's name, the component being worked on, the areas, and undo and redo.

import { change, saving } from "../api.js";
import { button, COMMAND, h, icon, iconButton, menu, toast } from "../dom.js";
import { store } from "../store.js";
import { plural } from "../wording.js";
import { AREAS } from "./place.js";
import { showSource } from "./source.js";
import { themeButton } from "./theme.js";

/** @type {Record<string, string>} */
const KIND_ICONS = {
  card: "cards-outline", tile: "hexagon-outline", token: "circle-multiple-outline", board: "checkerboard",
  standee: "human-handsdown", box: "cube-outline", supply: "dice-5-outline",
};

/** @param {string} kind */
const kindIcon = (kind) => KIND_ICONS[kind] ?? "shape-outline";

/** @param {"undo" | "redo"} way */
async function travel(way) {
  const label = await change(`/api/${way}`);
  if (label) toast(`${way === "undo" ? "Undone" : "Redone"}: ${label}`, { group: "history" });
}

/** @type {WeakSet<EventTarget>} Fields with typing that has not been committed, which is the browser's to undo. */
const typing = new WeakSet();
addEventListener("input", ({ target }) => target && typing.add(target), true);
for (const name of ["change", "focusout"]) addEventListener(name, ({ target }) => target && typing.delete(target), true);

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.defaultPrevented || document.querySelector("dialog:modal")) return;
  const [letter, { target }] = [event.key?.toLowerCase(), event];
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  if (letter === "s") {
    event.preventDefault();
    if (target instanceof HTMLElement && typing.has(target)) target.blur();
    if (!saving.trouble) toast("Every change is saved as you make it");
  } else if (letter === "z" || letter === "y") {
    const field = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    if (field && typing.has(target) && target.checkVisibility({ opacityProperty: true })) return;
    event.preventDefault();
    travel(letter === "y" || event.shiftKey ? "redo" : "undo");
  }
}

class Header extends HTMLElement {
  #title = h("bdi");
  #game = h("button", { class: "quiet game", "aria-haspopup": "menu", onclick: () => this.#gameMenu() });
  #component = h("button", { class: "quiet component", "aria-haspopup": "menu", onclick: () => this.#componentMenu() });
  #tabs = AREAS.map(({ area, label, icon }) => button(label, () => store.select({ area }), { icon }));
  #undo = iconButton("undo", "Undo", () => travel("undo"));
  #redo = iconButton("redo", "Redo", () => travel("redo"));
  #saved = h("span", { class: "saved muted" });
  #leaving = new AbortController();

  connectedCallback() {
    const { signal } = this.#leaving;
    this.#game.append(h("img", { src: "/editor/icon.svg", alt: "" }), this.#title, icon("chevron-down"));
    this.append(
      h(
        "header",
        null,
        h("div", { class: "where" }, h("h1", null, this.#game), this.#component),
        h("nav", { "aria-label": "Areas", class: "segmented" }, this.#tabs),
        h("div", { class: "tools" }, this.#saved, this.#undo, this.#redo, themeButton()),
      ),
    );
    signal.addEventListener("abort", store.subscribe(() => this.#show()));
    saving.addEventListener("change", () => this.#showSaving(), { signal });
    addEventListener("keydown", onKey, { signal });
    this.#show();
    this.#showSaving();
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }

  #show() {
    const { state, selection, component } = store;
    this.#title.textContent = state.title || "Untitled game";
    document.title = `${this.#title.textContent} · Punchboard`;
    for (const [index, { area }] of AREAS.entries()) this.#tabs[index].ariaPressed = String(area === selection.area);
    this.#component.hidden = !component || !["cards", "design"].includes(selection.area);
    const label = `Component: ${component?.title}`;
    if (component && this.#component.ariaLabel !== label) {
      this.#component.ariaLabel = label;
      this.#component.replaceChildren(icon(kindIcon(component.kind)), h("bdi", null, component.title), icon("chevron-down"));
    }
    this.#undo.disabled = !state.undo;
    this.#redo.disabled = !state.redo;
    this.#undo.title = `${state.undo ? `Undo: ${state.undo}` : "Undo"} (${COMMAND}Z)`;
    this.#redo.title = `${state.redo ? `Redo: ${state.redo}` : "Redo"} (${COMMAND}Shift+Z)`;
  }

  #showSaving() {
    const words = saving.trouble ? "Not saved" : saving.waiting ? "Saving…" : "Saved";
    this.#saved.replaceChildren(icon(saving.trouble ? "alert-circle-outline" : "check"), words);
    this.#saved.classList.toggle("danger", Boolean(saving.trouble));
  }

  #gameMenu() {
    const { file, folder } = store.state;
    const copy = () => navigator.clipboard.writeText(folder).then(() => toast(`Copied ${folder}`));
    menu(this.#game, [
      { label: "Start or open another game", icon: "home-outline", run: () => change("/api/start/close") },
      null,
      { label: "Copy the folder's path", icon: "folder-outline", run: copy },
      { label: `Edit ${file} as text`, icon: "file-code-outline", run: () => showSource(file) },
    ]);
  }

  #componentMenu() {
    const items = store.state.components.map(({ id, title, kind, pieces }) => ({
      label: title,
      icon: id === store.selection.component ? "check" : kindIcon(kind),
      keys: plural(pieces, "piece"),
      run: () => store.select({ component: id }),
    }));
    const manage = { label: "Add or change components", icon: "plus", run: () => store.select({ area: "box" }) };
    menu(this.#component, [...items, null, manage]);
  }
}

customElements.define("pb-header", Header);
