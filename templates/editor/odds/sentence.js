// One check, step or question as a sentence: to read, and as a form.

import { ApiError } from "../api.js";
import { explain } from "../box/settings.js";
import { button, h, iconButton, menu, nodes } from "../dom.js";
import { capital } from "../wording.js";
import { CONTROLS } from "./controls.js";
import { redrawKeepingFocus } from "./fields.js";

/** @import { Child } from "../dom.js" */
/** @import { Control } from "./controls.js" */
/** @import { Draft, Parts } from "./types.js" */

const SLOT = /\{(\w+):(\w+)\}/g;
/** @type {Record<string, string>} These slots are written under a key of another name. */
const KEYS = { seats: "if", goal: "expect" };
/** The other parts depend on the zones, so those are chosen first. */
const ORDER = ["zone", "from", "zones", "to", "filters"];

/** @type {(words: string) => {slot: string, control: Control}[]} */
const slotsOf = (words) => [...words.matchAll(SLOT)].map(([, slot, kind]) => ({ slot, control: CONTROLS[kind] }));

/** @type {(words: string, part: (control: Control, slot: string) => Child | Child[]) => Child[]} */
function fill(words, part) {
  const pieces = words.split(SLOT);
  return pieces.flatMap((piece, index) => (index % 3 === 0 ? piece : index % 3 === 1 ? part(CONTROLS[pieces[index + 1]], piece) : []));
}

/** @type {(draft: Draft) => string[]} */
const givenClauses = ({ sentence, parts }) => sentence.clauses.filter((clause) => parts[slotsOf(clause)[0].slot]);

/** @param {Draft} draft */
function wholeWords(draft) {
  const [{ words }, clauses] = [draft.sentence, givenClauses(draft)];
  if (words.endsWith("?")) return [words, ...clauses.map((clause) => `${clause}.`)].join(" ");
  return [words, ...clauses].join(", ") + (draft.sentence.holds ? ":" : draft.sentence.name === "text" ? "" : ".");
}

/** @type {(draft: Draft) => Child[]} */
export const sentenceWords = (draft) => fill(wholeWords(draft), (control, slot) => h("b", null, control.words(draft, slot)));

/** Reports call a check or a question by its sentence, unless it has a name of its own. */
export function usualName(/** @type {Draft} */ draft) {
  const words = fill(draft.sentence.words, (control, slot) => control.words(draft, slot)).join("");
  return capital(words);
}

/**
 * Give each part of a new sentence its first choice.
 * @param {Draft} draft
 */
export function startParts(draft) {
  Object.assign(draft.parts, structuredClone(draft.sentence.start));
  const rank = (/** @type {{slot: string}} */ { slot }) => (ORDER.includes(slot) ? ORDER.indexOf(slot) : ORDER.length);
  for (const { slot, control } of slotsOf(draft.sentence.words).sort((a, b) => rank(a) - rank(b))) {
    draft.parts[slot] ??= control.start(draft, slot);
  }
}

/**
 * Make the form for a sentence. Nothing is written until it is saved.
 * @param {Draft} draft
 * @param {{named: boolean, action: string, save: (parts: Parts) => Promise<unknown>, cancel: () => void}} options
 *   Checks and questions are `named`; steps have words for the rulebook in place of a name.
 */
export function sentenceForm(draft, { named, action, save, cancel }) {
  const { parts, sentence, others } = draft;
  const [line, fault] = [h("div", { class: "odds-sentence" }), h("p", { class: "notice error", role: "alert", hidden: true })];
  const key = named ? "name" : "text";
  const own = h("input", { value: named && parts.name === usualName(draft) ? "" : (parts[key] ?? ""), autocomplete: "off" });
  const asksOwn = sentence.name !== "text" && !(key in others);
  const fields = (/** @type {string} */ words) => fill(words, (control, slot) => (slot === "each" && slot in others ? "" : control.fields(draft, slot)));
  const suggest = () => Object.assign(own, { placeholder: named ? usualName(draft) : "The usual sentence" });

  /** @param {string} clause */
  const shownClause = (clause) => {
    const drop = () => [delete parts[slotsOf(clause)[0].slot], draft.redraw()];
    return h("span", { class: "odds-clause" }, fields(clause), iconButton("close", "Leave this out", drop));
  };
  /** @param {string} clause */
  const offer = (clause) => {
    const [{ slot, control }] = slotsOf(clause);
    const value = control.start(draft, slot);
    const label = fill(clause, () => control.words({ ...draft, parts: { ...parts, [slot]: value } }, slot)).join("");
    return { label: capital(label), run: () => [Object.assign(parts, { [slot]: value }), draft.redraw()] };
  };
  draft.redraw = () => {
    const given = givenClauses(draft);
    const spare = sentence.clauses.filter((clause) => !given.includes(clause) && slotsOf(clause).every(({ slot }) => !((KEYS[slot] ?? slot) in others)));
    /** @type {HTMLElement} */
    const more = button("more…", () => menu(more, spare.map(offer)), { class: "odds-more", "aria-haspopup": "menu" });
    redrawKeepingFocus(line, nodes(fields(sentence.words), " ", given.map(shownClause), spare.length > 0 && more));
    suggest();
  };

  const saving = h("button", { class: "primary" }, action);
  const form = h(
    "form",
    { class: "odds-form", "aria-label": sentence.label || "Steps", oninput: suggest },
    line,
    asksOwn && h("label", { class: "field" }, h("span", { class: "muted" }, named ? "Name in reports" : "Words in the rulebook"), own),
    fault,
    h("div", { class: "actions" }, button("Cancel", cancel), saving),
  );
  form.addEventListener("keydown", (event) => event.key === "Escape" && cancel());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    saving.disabled = true;
    try {
      await save(asksOwn ? { ...parts, [key]: own.value.trim() || (named ? usualName(draft) : "") } : parts);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      Object.assign(fault, { hidden: false, textContent: explain(error) });
    } finally {
      saving.disabled = false;
    }
  });
  draft.redraw();
  return form;
}
