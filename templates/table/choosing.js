// The answer that the player is putting together, and what they may click next.

import { branches, candidates, completed, distinct, isThing, unpicked, withForcedParts } from "./narrowing.js";
import { post } from "./server.js";
import { state, update } from "./store.js";
import { readable } from "./words.js";

/** @import { At, Part, Question } from "./types" */
/** @import { Candidate, Pick } from "./narrowing.js" */

/**
 * Something that a click may choose.
 * @typedef {object} Offer
 * @property {"thing" | "word" | "whole" | "done"} kind A `whole` is all that is left of a compound option.
 * @property {string} text
 * @property {string} hint
 * @property {(at?: At) => void} take is told which piece was clicked, if one was
 * @property {Part} [part] the thing, if it is one
 * @property {At[]} [places] the pieces that it names
 * @property {boolean} [on] whether it is selected, in a choice of several
 * @property {boolean} [more] whether it leads to a further step
 */

/** The last few options are also offered whole, if together they are no longer than this. */
const MOST_LETTERS = 90;

let asked = "";
/** @type {Pick[]} */
let picks = [];
/** The options selected in a choice of several, and the piece that was clicked for each. @type {Map<number, At | undefined>} */
let selected = new Map();
let sent = false;

/** @param {Question} question @param {number[]} options */
async function answer(question, options) {
  const answering = asked;
  sent = true;
  const reply = post("/answer", { question: question.id, options });
  update();
  if ((await reply) || asked !== answering) return;
  sent = false;
  if (!question.some) picks = withForcedParts(question, []);
  update();
}

/** @param {Question} question @param {Pick} pick */
function addPick(question, pick) {
  picks = withForcedParts(question, [...picks, pick]);
  const left = candidates(question, picks);
  const whole = completed(left, picks);
  if (whole.length === 1 && !branches(left).length) answer(question, [whole[0].index]);
  else update();
}

/** @param {Question} question @returns {Offer[]} */
function narrowingOffers(question) {
  const left = candidates(question, picks);
  /** @type {(candidate: Candidate, kind: Offer["kind"], text?: string) => Offer} */
  const outright = ({ index, option }, kind, text = readable(option.text)) => ({ kind, text, hint: option.hint, take: () => answer(question, [index]) });
  const offers = branches(left).map(({ parts, leads }) => {
    const [part] = parts;
    const [only, another] = distinct(leads);
    if (!isThing(part) && !another) {
      const rest = only.option.parts.slice(picks.length).map((each) => readable(each.text));
      return outright(only, "word", picks.length ? rest.join(" ") : undefined);
    }
    /** @type {Offer} */
    const offer = {
      kind: isThing(part) ? "thing" : "word",
      text: readable(part.text),
      hint: leads.every(({ option }) => option.hint === only.option.hint) ? only.option.hint : "",
      part,
      places: parts.flatMap((each) => each.at ?? []),
      more: leads.some(({ option }) => option.parts.length > picks.length + 1),
      take: (at) => addPick(question, { part, at: at ?? unpicked(parts, picks) }),
    };
    return offer;
  });
  const unfinished = distinct(left.filter(({ next }) => next.some(isThing)));
  const compound = unfinished.some(({ option }) => option.parts.length > picks.length + 1);
  const brief = unfinished.length === 1 || (unfinished.length <= 4 && unfinished.map(({ option }) => option.text).join("").length <= MOST_LETTERS);
  const few = compound && brief ? unfinished.map((each) => outright(each, "whole")) : [];
  const whole = completed(left, picks);
  const done = whole.map((each) => (whole.length === 1 && picks.length ? outright(each, "done", "Done") : outright(each, "word")));
  return [...offers, ...few, ...done];
}

/** @param {Question} question @param {[number, number]} limits @returns {Offer[]} */
function togglingOffers(question, [least, most]) {
  /** @type {Offer[]} */
  const offers = question.options.map(({ text, parts, hint }, index) => {
    const part = parts.length === 1 && isThing(parts[0]) ? parts[0] : undefined;
    const clicked = selected.get(index);
    /** @param {At} [at] */
    const take = (at) => {
      if (!selected.delete(index)) {
        // At the limit, a new choice takes the place of the latest.
        if (selected.size >= most) selected.delete([...selected.keys()].at(-1) ?? 0);
        selected.set(index, at);
      }
      update();
    };
    return { kind: part ? "thing" : "word", text: readable(text), hint, part, places: clicked ? [clicked] : part?.at, on: selected.has(index), take };
  });
  if (selected.size < Math.min(least, offers.length) || selected.size > most) return offers;
  const confirm = () => answer(question, [...selected.keys()]);
  return [...offers, { kind: "done", text: selected.size ? "Confirm" : "Choose none", hint: "", take: confirm }];
}

/** Say where the answer stands, starting afresh if the question is a new one. */
export function choosing() {
  const question = state.review || !state.layout ? null : state.view.question;
  const id = question ? `${state.view.game} ${question.id}` : "";
  if (id !== asked) {
    asked = id;
    picks = question && !question.some ? withForcedParts(question, []) : [];
    selected = new Map();
    sent = false;
  }
  if (!question) return null;
  const offers = question.some ? togglingOffers(question, question.some) : narrowingOffers(question);
  return { id, question, offers, picks, sent, count: selected.size, begun: selected.size > 0 || picks.some((pick) => !pick.forced) };
}

/** @typedef {NonNullable<ReturnType<typeof choosing>>} Choosing */

/** Undo the last pick, or clear a choice of several. */
export function stepBack() {
  const last = picks.findLastIndex((pick) => !pick.forced);
  if (sent) return;
  if (last >= 0) picks = picks.slice(0, last);
  selected.clear();
  update();
}
