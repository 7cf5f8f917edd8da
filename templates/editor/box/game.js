// The game's own settings: its title, players, colours, fonts and parameters.

import { h } from "../dom.js";
import { seats } from "./parameter.js";
import { chosen, settingsForm } from "./settings.js";

/** @import { Field } from "../forms/values.js" */
/** @import { Settings } from "./settings.js" */

/** Each inner list is a column of panels. Any key that is not listed here goes under "More". */
const PANELS = [
  [
    { heading: "About", keys: ["title", "tagline", "designers", "time", "age", "version"] },
    { heading: "Players", keys: ["players", "teams", "sides"] },
    { heading: "Parameters", doc: "Numbers that the cards, the rules and the rulebook share. Change one here, and it changes everywhere.", keys: ["parameters"] },
  ],
  [
    { heading: "Colours", doc: "A colour named after a type of card is used for the cards of that type.", keys: ["colors"] },
    { heading: "Fonts", doc: "The built-in looks use Headings and Body text. Add a font's file from its picker.", keys: ["fonts"] },
  ],
];
/** @type {Record<string, Partial<Field>>} */
const EXTRAS = {
  designers: { noun: "designer" },
  replace: { noun: "replacement" },
  keywords: { noun: "keyword" },
  tables: { noun: "table" },
  sides: { noun: "side" },
  colors: { noun: "colour", fresh: "#1668b0" },
  fonts: { noun: "named font", fresh: "sans" },
  parameters: { noun: "parameter", fresh: 1, part: { key: "", label: "", kind: "parameter" } },
};
const MAIN_FONTS = [
  { key: "heading", label: "Headings", kind: "font" },
  { key: "body", label: "Body text", kind: "font" },
];

export class GamePanels {
  /** @type {ReturnType<typeof settingsForm>[]} */
  #forms = [];
  #mainFonts = settingsForm(["fonts"], MAIN_FONTS);

  /** @param {Field[]} described */
  constructor(described) {
    const fields = described.map((field) => ({ ...field, ...EXTRAS[field.key] }));
    const placed = PANELS.flat().flatMap((panel) => panel.keys);
    const more = { heading: "More", keys: fields.map((field) => field.key).filter((key) => !placed.includes(key)) };
    const columns = [PANELS[0], [...PANELS[1], more]].map((panels) => h("div", {}, panels.map((panel) => this.#panel(panel, fields))));
    this.element = h("div", { class: "box-game" }, h("div", {}, columns));
  }

  /** @type {(panel: {heading: string, doc?: string, keys: string[]}, fields: Field[]) => HTMLElement} */
  #panel({ heading, doc, keys }, fields) {
    const made = settingsForm([], chosen(fields, keys));
    this.#forms.push(made);
    made.form.classList.toggle("box-lone", keys.length === 1 && heading !== "More");
    const body = keys[0] === "fonts" ? [this.#mainFonts.form, h("details", {}, h("summary", {}, "Every named font, with its bold and italic"), made.form)] : made.form;
    return h("section", { "aria-label": heading }, h("h2", {}, heading), doc && h("p", { class: "muted" }, doc), body);
  }

  /** @param {Settings} settings */
  show(settings) {
    seats.range = String(settings.players ?? "2..4");
    for (const { show } of this.#forms) show(settings);
    // A font that is given as several files can be changed only in the full list.
    const simple = MAIN_FONTS.filter(({ key }) => typeof (settings.fonts?.[key] ?? "") !== "object");
    this.#mainFonts.form.fields = simple;
    this.#mainFonts.form.inherited = { heading: settings.fonts?.body ? "body" : "sans", body: "sans" };
    this.#mainFonts.show(settings);
  }
}
