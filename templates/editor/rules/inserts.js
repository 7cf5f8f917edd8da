// The toolbar's buttons and menus, which write Markdown at the cursor.

import { get } from "../api.js";
import { button, h, iconButton, menu } from "../dom.js";
import { openPicker, option, optionGrid, searchable } from "../forms/picker.js";
import { pickIcon, pickPicture } from "../forms/pickers.js";
import { plural } from "../wording.js";
import { box, emphasize, insertBlock, insertWords, markLines } from "./writing.js";

/** @import { MenuItem } from "../dom.js" */
/** @typedef {{id: string, zone: string, title: string, pieces: {row: number, name: string}[]}} Offered */
/** @typedef {{components: Offered[], parameters: string[], setup: boolean}} Offers */
/** @typedef {(field: HTMLTextAreaElement, under: Element) => void} Tool */
/** @typedef {(field: HTMLTextAreaElement, under: Element) => Promise<void>} AskingTool */

/** The picker draws this many pieces of each component, and a search finds the rest. */
const MOST_SHOWN = 20;
/** These calls cannot stand in a box. */
const PAGE_BREAKS = ["page_break()", "back_page()"];

/** @returns {Promise<Offers>} */
const offers = () => get("/api/documents/offers");

/**
 * Ask for a piece by sight, and return the call that shows it, or null if the designer cancels.
 * @returns {Promise<string | null>}
 */
async function pickPiece() {
  const { components } = await offers();
  const chosen = await openPicker("Choose a piece", "picker-pieces", (/** @type {(piece: {component: string, row: number}) => void} */ choose) => {
    const find = async (/** @type {string} */ words) =>
      components.flatMap(({ id: component, title, pieces }) => {
        const matching = pieces.filter(({ name }) => `${title} ${name}`.toLowerCase().includes(words.toLowerCase()));
        const shown = matching
          .slice(0, MOST_SHOWN)
          .map(({ row, name }) => option(name, false, () => choose({ component, row }), h("pb-face", { component, row }), h("small", null, name)));
        const more = matching.length - shown.length;
        return [optionGrid(title, shown), more ? h("p", { class: "muted" }, `Search to see ${plural(more, "more piece")}.`) : ""];
      });
    const { search, results } = searchable("Search the pieces", find, "No piece has that name.");
    return { body: [search, results] };
  });
  return chosen && get("/api/documents/piece", chosen);
}

/** @type {AskingTool} */
async function piece(field) {
  const call = await pickPiece();
  if (call) insertBlock(field, `{{ ${call} }}`);
}

/** @type {AskingTool} */
async function number(field, under) {
  const { components, parameters } = await offers();
  /** @type {(label: string, icon: string, expression: string) => MenuItem} */
  const item = (label, icon, expression) => ({ label, icon, run: () => insertWords(field, `{{ ${expression} }}`) });
  const counts = components.map(({ title, zone }) => item(`How many: ${title}`, "counter", `count(${zone})`));
  menu(under, [...counts, ...(parameters.length ? [null] : []), ...parameters.map((name) => item(name, "tune-variant", name))]);
}

/** @type {AskingTool} */
async function symbol(field) {
  const name = await pickIcon();
  if (name) insertWords(field, `:${name}:`);
}

/** @type {AskingTool} */
async function picture(field) {
  const path = await pickPicture();
  if (path) insertBlock(field, /^[\w./-]+$/.test(path) ? `![](${path})` : `{{ picture(${JSON.stringify(path)}) }}`);
}

/** @type {AskingTool} */
async function example(field) {
  const call = await pickPiece();
  if (!call) return;
  box(field, "EXAMPLE", "Say what happens here.");
  const { selectionStart, selectionEnd } = field;
  insertBlock(field, `{{ ${call} }}`);
  field.setSelectionRange(selectionStart, selectionEnd);
}

/** @type {AskingTool} */
async function more(field, under) {
  const { components, setup } = await offers();
  /** @type {(label: string, icon: string, call: string, disabled?: boolean) => MenuItem} */
  const item = (label, icon, call, disabled) => ({ label, icon, disabled, run: () => insertBlock(field, `{{ ${call} }}`, PAGE_BREAKS.includes(call)) });
  menu(under, [
    item("Parts list", "package-variant-closed", "component_list()"),
    item("Setup steps", "format-list-numbered", "setup_steps()", !setup),
    item("Setup diagram", "table-furniture", "setup_diagram()", !setup),
    item("Credits", "copyright", "credits()"),
    item("Page break", "format-page-break", "page_break()"),
    item("Back page", "page-last", "back_page()", field.value.includes("back_page()")),
    null,
    ...components.map(({ title, zone, pieces }) => item(`Glossary: ${title}`, "book-alphabet", `glossary(${zone})`, !pieces.length)),
  ]);
}

/** @type {Tool} */
function boxes(field, under) {
  /** @type {(label: string, icon: string) => MenuItem} */
  const item = (label, icon) => ({ label, icon, run: () => box(field, label.toUpperCase(), "Write it here.") });
  menu(under, [item("Example", "cards-playing-outline"), item("Note", "information-outline"), item("Tip", "lightbulb-on-outline"), item("Important", "alert-outline")]);
}

/** @type {[string, string, Tool][]} */
const STYLES = [
  ["Section heading", "format-header-2", (field) => markLines(field, () => "## ")],
  ["Smaller heading", "format-header-3", (field) => markLines(field, () => "### ")],
  ["Bold", "format-bold", (field) => emphasize(field, "**")],
  ["Italic", "format-italic", (field) => emphasize(field, "*")],
  ["List", "format-list-bulleted", (field) => markLines(field, () => "- ")],
  ["Numbered list", "format-list-numbered", (field) => markLines(field, (count) => `${count}. `)],
  ["Put in a box", "text-box-outline", boxes],
];
/** @type {[string, string, Tool][]} */
const INSERTS = [
  ["Piece", "cards-outline", piece],
  ["Number", "counter", number],
  ["Icon", "star-outline", symbol],
  ["Picture", "image-outline", picture],
  ["Example", "cards-playing-outline", example],
  ["More", "plus", more],
];

/** @param {() => HTMLTextAreaElement | undefined} field gives the text area on show */
export function tools(field) {
  /** @type {(tool: Tool) => (event: MouseEvent) => unknown} */
  const using = (tool) => (event) => {
    const shown = field();
    return shown && !shown.readOnly && tool(shown, /** @type {Element} */ (event.currentTarget));
  };
  const inserts = INSERTS.map(([label, icon, tool]) => button(label, using(tool), { icon, class: "quiet", "aria-label": `Insert: ${label}` }));
  return [
    h("div", { class: "rules-tools", role: "group", "aria-label": "Style" }, STYLES.map(([label, icon, tool]) => iconButton(icon, label, using(tool)))),
    h("div", { class: "rules-tools", role: "group", "aria-label": "Insert" }, h("span", { class: "muted" }, "Insert"), inserts),
  ];
}
