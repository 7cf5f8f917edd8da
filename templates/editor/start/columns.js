// The guesses of an import, each with the control that corrects it: sheets, columns, and how the file is read.

import { PARTS } from "../cards/parts.js";
import { h } from "../dom.js";
import { plural } from "../wording.js";

/** @import { Deck } from "./types.js" */
/** @typedef {(correction: object) => unknown} Choose */

const PART_LABELS = Object.fromEntries(Object.entries(PARTS).map(([part, { label }]) => [part, label]));
const AUTOMATIC = { "": "Work it out" };
const ROWS = Object.fromEntries(Array.from({ length: 12 }, (_, index) => [` ${index + 1}`, `Row ${index + 1}`]));
const ENCODINGS = {
  "utf-8": "Unicode (UTF-8)", "utf-16": "Unicode (UTF-16)", "windows-1252": "Western European", "mac-roman": "Western European (Mac)",
  cp850: "Western European (DOS)", "windows-1250": "Central European", "windows-1251": "Cyrillic", "windows-1253": "Greek",
  "windows-1254": "Turkish", cp932: "Japanese", gb18030: "Simplified Chinese", cp950: "Traditional Chinese", cp949: "Korean",
};
const READING = [
  { key: "header", label: "Headers are in", choices: { ...ROWS, none: "No row" } },
  { key: "decimal", label: "Decimal mark", choices: { point: "Point (1.5)", comma: "Comma (1,5)" } },
  { key: "separator", label: "Between cells", choices: { comma: "Comma", semicolon: "Semicolon", tab: "Tab", pipe: "Bar", none: "Nothing" }, text: true },
  { key: "encoding", label: "Alphabet", choices: ENCODINGS, text: true },
];

/**
 * `name` lets the focus be put back after the page is made again.
 * @type {(name: string, label: string, choices: Record<string, string>, value: string, choose: (value: string) => unknown) => HTMLSelectElement}
 */
export function select(name, label, choices, value, choose) {
  const options = Object.entries(choices).map(([key, words]) => new Option(words, key.trim()));
  const made = h("select", { name, "aria-label": label, value }, options);
  made.addEventListener("change", () => choose(made.value));
  return made;
}

/** @type {(decks: Deck[], current: number, show: (index: number) => void, choose: Choose) => HTMLElement} */
export function sheetList(decks, current, show, choose) {
  const rows = decks.map((deck, index) => {
    const toggle = () => {
      if (!deck.included) show(index);
      choose({ deck: index, included: !deck.included });
    };
    const box = h("input", { type: "checkbox", name: `use ${index}`, checked: deck.included, "aria-label": `Use ${deck.label}`, onchange: toggle });
    const facts = deck.trouble ? "cannot be read" : deck.included ? plural(deck.pieces, "card") : "left out";
    const attributes = { class: "quiet", name: `sheet ${index}`, "aria-pressed": index === current, onclick: () => show(index) };
    return h("li", null, box, h("button", attributes, h("bdi", null, deck.label), h("span", { class: "muted" }, facts)));
  });
  return h("section", null, h("h2", null, "Sheets"), h("ul", { class: "sheets" }, rows));
}

/** @type {(deck: Deck, choose: Choose) => HTMLElement} */
export function columnList(deck, choose) {
  const rows = deck.columns.map(({ name, header, part, sample, why }) => {
    const words = h("span", { class: "muted", title: sample }, why ? `Left off: ${why}` : sample || "Empty");
    const control = select(`part ${name}`, `Use ${header} as`, PART_LABELS, part, (chosen) => choose({ column: name, part: chosen }));
    return h("li", { class: part === "hidden" && "unused" }, h("div", null, h("bdi", null, header), words), control);
  });
  const advice = h("p", { class: "muted" }, "Change any guess, and watch the cards.");
  return h("section", null, h("h2", null, "Columns"), advice, h("ul", { class: "columns" }, rows));
}

/** @type {(deck: Deck, choose: Choose) => HTMLElement[]} */
export function readingFields(deck, choose) {
  return READING.filter(({ text }) => !(text && deck.workbook)).map(({ key, label, choices }) => {
    const all = /** @type {Record<string, string>} */ (Object.assign({}, AUTOMATIC, choices));
    return h("label", null, label, select(key, label, all, deck.reading[key] ?? "", (value) => choose({ reading: key, value })));
  });
}
