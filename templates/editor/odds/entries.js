// The list of a game's checks, setup steps or questions. One entry at a time opens as a form.

import { change } from "../api.js";
import { button, h, icon, iconButton, menu, nodes, toast } from "../dom.js";
import { finding } from "../jobs.js";
import { showSource } from "../shell/source.js";
import { store } from "../store.js";
import { sentenceForm, sentenceWords, startParts, usualName } from "./sentence.js";

/** @import { Child } from "../dom.js" */
/** @import { Draft, Entry, Overview, Section, Sentence } from "./types.js" */
/** @typedef {(string | number)[]} Path */

const NOUNS = { checks: "check", setup: "step", questions: "question" };

/** @param {{players?: string}} saved */
export function tellOfPlayers({ players }) {
  if (players) toast(`The game is now for ${players.replace("..", " to ")} players`, { hint: "change that in Box, under The game" });
}

/** @type {(entry: Entry, line?: number | null) => boolean} */
export const covers = ({ lines }, line) => Boolean(line && lines[0] <= line && line <= lines[1]);

export class Entries {
  element = h("div", { class: "odds-entries" });
  /** @type {Overview | null} */ #game = null;
  /** @type {{path: Path, isNew: boolean, form: HTMLElement} | null} */ #open = null;
  /** @type {Map<Entry, HTMLElement>} Each entry has a place for what is known about it. */ #notes = new Map();
  /** @type {string | null} The button of this name gets the focus when the list is next drawn. */ #focus = null;
  #section;
  #note;

  /**
   * @param {Section} section
   * @param {(entry: Entry, faultless: boolean) => Child | Child[]} [note] says more under an entry
   */
  constructor(section, note = () => null) {
    this.#section = section;
    this.#note = note;
  }

  /** @param {Overview} game */
  show(game) {
    this.#game = game;
    this.#draw();
  }

  /** Put each problem under the entry that it is about. */
  annotate() {
    const { problems, file, checking, behind, revision, errors, warnings } = store.state;
    const known = !checking && !behind && revision === this.#game?.revision;
    const allListed = errors + warnings <= problems.length;
    for (const [entry, place] of this.#notes) {
      const own = problems.filter(({ target, severity }) => {
        const line = known && severity !== "note" && target?.reveal.file === file ? target.reveal.line : null;
        return covers(entry, line) && !entry.steps?.some((step) => covers(step, line));
      });
      const found = own.length > 0 && h("ul", { class: "job-findings" }, own.map((each) => finding({ ...each, code: "", place: "", message: each.message.replace(/^the check ".*?" fails/, "this fails") })));
      place.replaceChildren(...nodes(this.#note(entry, known && allListed && !own.length), found));
    }
  }

  /** @param {number} line */
  reveal(line) {
    [...this.#notes].findLast(([entry]) => covers(entry, line))?.[1].parentElement?.scrollIntoView({ block: "center" });
  }

  #draw() {
    if (!this.#game) return;
    const focused = document.activeElement;
    const wanted = this.#focus ?? (this.element.contains(focused) ? focused?.getAttribute("data-name") : null);
    this.#notes.clear();
    this.element.replaceChildren(...this.#list(this.#game, this.#game.entries[this.#section], [this.#section]));
    // The place of an open form can go with a save made elsewhere, and what was typed must not go with it.
    if (this.#open && !this.element.contains(this.#open.form)) this.element.append(this.#open.form);
    if (focused instanceof HTMLElement && this.#open?.form.contains(focused)) focused.focus();
    else if (wanted) /** @type {HTMLElement | null} */ (this.element.querySelector(`[data-name="${wanted}"]`))?.focus();
    this.#focus = null;
    this.annotate();
  }

  /** @type {(game: Overview, entries: Entry[], path: Path) => HTMLElement[]} */
  #list(game, entries, path) {
    const end = [...path, entries.length];
    const offered = game.sentences[this.#section].filter(({ label }) => label);
    const items = offered.map((sentence) => ({ label: sentence.label, run: () => this.#edit(game, sentence, end) }));
    const attributes = { icon: "plus", "aria-haspopup": "menu", class: path.length > 1 ? "quiet odds-add-inner" : "primary", "data-name": `add ${path}` };
    /** @type {HTMLElement} */
    const add = button(path.length > 1 ? "Add a step here" : `Add a ${NOUNS[this.#section]}`, () => menu(add, items), attributes);
    const list = h(this.#section === "setup" ? "ol" : "ul", null, entries.map((entry) => this.#item(game, entry, entries)));
    return [list, this.#open?.isNew && String(this.#open.path) === String(end) ? this.#open.form : add];
  }

  /** @type {(game: Overview, entry: Entry, siblings: Entry[]) => HTMLElement} */
  #item(game, entry, siblings) {
    const { path, others, parts = {} } = entry;
    const sentence = game.sentences[this.#section].find(({ name }) => name === entry.sentence);
    const asText = () => showSource(store.state.file, undefined, entry.lines[0]);
    const edit = sentence ? () => this.#edit(game, sentence, path, entry) : asText;
    const draft = sentence && { game, sentence, parts, others, redraw() {} };
    const title = draft ? parts.name !== usualName(draft) && parts.name : others.name;
    const written = Object.entries(others).filter(([key]) => draft || key !== "name");
    const words = h(
      "button",
      { type: "button", class: "odds-words", onclick: edit, title: sentence ? "Change" : "Edit as text", "data-name": `edit ${path}` },
      title && h("strong", null, title),
      draft && h("span", { class: "odds-said" }, sentenceWords(draft)),
      parts.text && sentence?.name !== "text" && h("q", { class: "muted" }, parts.text.replaceAll("**", "")),
      written.map(([key, text]) => h("code", null, key && h("span", { class: "muted" }, `${key}: `), text || '""')),
    );
    /** @type {HTMLElement} */
    const more = iconButton("dots-horizontal", `More for ${NOUNS[this.#section]} ${numberOf(path)}`, () => menu(more, this.#actions(entry, siblings, asText)), { "data-name": `more ${path}` });
    const isOpen = this.#open && !this.#open.isNew && String(this.#open.path) === String(path);
    const notes = h("div", { class: "odds-notes" });
    this.#notes.set(entry, notes);
    const inner = entry.steps && sentence?.holds && h("div", { class: "odds-inner" }, this.#list(game, entry.steps, [...path, sentence.holds]));
    return h("li", null, isOpen ? this.#open?.form : h("div", { class: "odds-entry" }, words, more), notes, inner);
  }

  /** @type {(entry: Entry, siblings: Entry[], asText: () => unknown) => (import("../dom.js").MenuItem | null)[]} */
  #actions({ path, was }, siblings, asText) {
    const index = Number(path.at(-1));
    const move = async (/** @type {number} */ to) => {
      await change("/api/odds/move", { path, was, to });
      this.#focus = `more ${path.with(-1, to)}`;
    };
    const moveInto = (/** @type {Path} */ into, /** @type {number} */ to) => change("/api/odds/move", { path, was, into, to });
    const listIn = (/** @type {Entry} */ group) => [...group.path, this.#game?.sentences.setup.find(({ name }) => name === group.sentence)?.holds ?? ""];
    const [above, below] = [siblings[index - 1], siblings[index + 1]];
    const nesting = [
      above?.steps && { label: "Move into the step above", icon: "format-indent-increase", run: () => moveInto(listIn(above), above.steps?.length ?? 0) },
      below?.steps && { label: "Move into the step below", icon: "format-indent-increase", run: () => moveInto(listIn(below), 0) },
      path.length > 2 && { label: "Move out", icon: "format-indent-decrease", run: () => moveInto(path.slice(0, -3), Number(path.at(-3)) + 1) },
    ];
    // An open form names its entry by position, so the others keep theirs meanwhile.
    const held = Boolean(this.#open);
    return [
      { label: "Move up", icon: "arrow-up", disabled: held || index === 0, run: () => move(index - 1) },
      { label: "Move down", icon: "arrow-down", disabled: held || index === siblings.length - 1, run: () => move(index + 1) },
      ...nesting.flatMap((item) => (item ? { ...item, disabled: held } : [])),
      { label: "Edit as text", icon: "file-code-outline", run: asText },
      null,
      { label: "Remove", icon: "trash-can-outline", danger: true, disabled: held, run: () => change("/api/odds/remove", { path, was }) },
    ];
  }

  /** @type {(game: Overview, sentence: Sentence, path: Path, entry?: Entry) => void} */
  #edit(game, sentence, path, entry) {
    if (!game.zones.length) return toast("Add some cards first", { hint: "do that in Box" });
    /** @type {Draft} */
    const draft = { game, sentence, parts: structuredClone(entry?.parts ?? {}), others: entry?.others ?? {}, redraw() {} };
    if (!entry) startParts(draft);
    const close = () => {
      this.#open = null;
      this.#focus = entry ? `edit ${path}` : `add ${path.slice(0, -1)}`;
      this.#draw();
    };
    const save = async (/** @type {object} */ parts) => {
      tellOfPlayers(await change("/api/odds/save", { path, sentence: sentence.name, parts, was: entry?.was }, { quiet: true }));
      if (this.#open?.form === form) close();
    };
    const form = sentenceForm(draft, { named: this.#section !== "setup", action: entry ? "Save" : "Add", save, cancel: close });
    this.#open = { path, isNew: !entry, form };
    this.#draw();
    /** @type {HTMLElement | null} */ (form.querySelector("select, input"))?.focus();
    form.scrollIntoView({ block: "nearest" });
  }
}

/** @type {(path: Path) => string} */
const numberOf = (path) => path.flatMap((step) => (typeof step === "number" ? step + 1 : [])).join(".");

/** @type {(title: string, words: string) => HTMLElement} */
export const heading = (title, words) => h("header", null, h("h2", null, title), h("p", { class: "muted" }, words));

export class ChecksTab {
  #entries = new Entries("checks", (_, faultless) => faultless && h("p", { class: "odds-good" }, icon("check-circle"), "Holds"));
  element = h(
    "div",
    { class: "odds-page" },
    h("section", { class: "odds-column" }, heading("Checks", "Say what must stay true of your cards. You are told as soon as an edit breaks it, and nothing wrong gets printed."), this.#entries.element),
  );

  show = (/** @type {Overview} */ game) => this.#entries.show(game);
  annotate = () => this.#entries.annotate();
  reveal = (/** @type {number} */ line) => this.#entries.reveal(line);
}
