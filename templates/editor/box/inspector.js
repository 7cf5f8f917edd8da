// The settings of one component.

import { change, get, pictureAddress } from "../api.js";
import { button, h, iconButton, menu } from "../dom.js";
import { pickPicture } from "../forms/pickers.js";
import { store } from "../store.js";
import { componentMenu } from "./actions.js";
import { chosen, settingsForm } from "./settings.js";

/** @import { Field } from "../forms/values.js" */
/** @import { Listed } from "./actions.js" */
/** @import { Settings } from "./settings.js" */

/** Any key that is not listed here goes under "More". */
const SECTIONS = {
  "": ["title", "kind", "size", "shape", "holds", "style", "pieces", "thickness"],
  "How many": ["copies", "per", "blanks"],
  Spaces: ["grid", "track", "map", "links"],
  Look: ["front", "back"],
};
const SOURCES = ["data", "items", "combine"];
const NOUNS = /** @type {Record<string, string>} */ ({
  grid: "grid", track: "track", map: "map", holds: "deck", with: "setting", combine: "column", expand: "column",
  computed: "calculated column",
});

export class Inspector {
  /** @type {ReturnType<typeof settingsForm>[]} */ #forms = [];
  /** @type {Listed | null} */ #listed = null;
  #built = "";
  #heading = h("h2");
  #backs = h("div", { class: "box-backs", role: "group", "aria-label": "Built-in backs" });
  #backsAsked = "";

  /** @param {{kinds: Record<string, Field[]>, with: Field[]}} forms */
  constructor(forms) {
    this.described = forms;
    this.element = h("aside", { class: "box-inspector", "aria-label": "Component" });
  }

  /** @type {(listed: Listed | undefined, settings: Settings) => void} */
  show(listed, settings) {
    this.#listed = listed ?? null;
    this.element.hidden = !listed;
    if (!listed) return;
    const kind = String(listed.entry.kind ?? "card").toLowerCase();
    const source = SOURCES.find((key) => key in listed.entry) ?? "data";
    const building = JSON.stringify([listed.id, kind, source]);
    if (building !== this.#built) this.#build(listed, this.described.kinds[kind] ?? this.described.kinds.card, source);
    this.#built = building;
    this.#heading.textContent = listed.title;
    const component = store.state.components.find((each) => each.id === listed.id);
    const size = component?.size[0] ? `${component.size.map((side) => Math.round(side * 100) / 100).join(" x ")} mm` : null;
    for (const { form, show } of this.#forms) {
      const shape = component?.shape;
      form.inherited = { title: listed.title, size: kind === "card" && size === "63.5 x 88.9 mm" ? "poker" : size, shape, back: "None", per: "The whole game" };
      show(settings);
    }
    if (this.#backs.isConnected) this.#showBacks(listed);
  }

  /** @type {(listed: Listed, all: Field[], source: string) => void} */
  #build(listed, all, source) {
    const fields = all.map((field) => ({ ...field, noun: NOUNS[field.key], fresh: FRESH[field.key] }));
    const path = ["components", listed.id];
    const has = (/** @type {string} */ key) => fields.some((field) => field.key === key);
    this.#forms = [];
    /** @type {(place: string[], some: Field[]) => HTMLElement} */
    const form = (place, some) => {
      this.#forms.push(settingsForm(place, some));
      return this.#forms[this.#forms.length - 1].form;
    };
    const sections = Object.entries(SECTIONS).map(([heading, keys]) => {
      const extras = heading === "Look" ? [has("back") && !has("holds") && this.#backs, form([...path, "with"], this.described.with)] : [];
      return keys.some(has) && h("section", {}, heading && h("h3", {}, heading), form(path, chosen(fields, keys)), extras);
    });
    // Rows that are listed in game.yaml, and the part that each column plays, are edited in the table.
    const placed = [...Object.values(SECTIONS).flat(), ...SOURCES, "columns"];
    const rest = [...chosen(fields, source === "items" ? [] : [source]), ...fields.filter((field) => !placed.includes(field.key))];
    const more = iconButton("dots-horizontal", "Rename, duplicate or remove", () => this.#listed && menu(more, componentMenu(this.#listed)));
    const open = (/** @type {"cards" | "design"} */ area) => () => store.select({ area, component: listed.id });
    const links = [button("Edit the rows", open("cards"), { icon: "table" }), has("front") && button("Design it", open("design"), { icon: "palette-outline" })];
    this.#backsAsked = "";
    this.#backs.replaceChildren();
    this.element.replaceChildren(
      h("header", {}, this.#heading, more),
      h("div", { class: "box-links" }, links),
      ...sections.filter((section) => section !== false),
      h("details", {}, h("summary", {}, "More"), form(path, rest)),
    );
  }

  /** @param {Listed} listed */
  async #showBacks({ id }) {
    const asking = `${id} ${store.state.revision}`;
    if (asking === this.#backsAsked) return;
    this.#backsAsked = asking;
    /** @type {{name: string, label: string, picture: string}[]} */
    const backs = await get("/api/box/backs", { component: id }, { quiet: true }).catch(() => []);
    if (asking !== this.#backsAsked) return;
    const use = (/** @type {string | null} */ value) =>
      value && change("/api/box/set", { path: ["components", id, "back"], value, was: this.#listed?.entry.back ?? null, label: "back" });
    const focused = [...this.#backs.children].indexOf(/** @type {Element} */ (document.activeElement));
    const offers = backs.map(({ name, label, picture }) => {
      const attributes = { type: "button", title: label, "aria-label": `${label} back`, "aria-pressed": name === this.#listed?.entry.back };
      return h("button", { ...attributes, onclick: () => use(name) }, h("img", { src: pictureAddress(picture, 128), alt: "" }));
    });
    offers.push(iconButton("image-plus-outline", "Use a picture as the back", async () => use(await pickPicture()), { class: "" }));
    this.#backs.replaceChildren(...offers);
    offers[focused]?.focus();
  }
}

/** A new region of a board starts with these keys, since one with none could not be drawn. */
const FRESH = /** @type {Record<string, any>} */ ({ grid: { columns: 4, rows: 4 }, track: { length: 10 } });
