// Narrowing a question's options down to an answer, one part at a time. Nothing here touches the page.

/** @import { At, Part, Question } from "./types" */

/**
 * A part that has been chosen. `at` is the very piece that was clicked, and `forced` says that there was no other way on.
 * @typedef {{part: Part, at?: At, forced?: boolean}} Pick
 */
/**
 * An option that fits the picks so far. `used` is the position of each pick among its parts, and `next` has the parts
 * that may be picked now, of which there are none once it is complete.
 * @typedef {{index: number, option: Question["options"][number], used: number[], next: Part[]}} Candidate
 */

/** @param {Part} part */
export const isPiece = (part) => Boolean(part.face || part.at?.length);

/** Whether a part is something on the table, and not just a word. @param {Part} part */
export const isThing = (part) => isPiece(part) || Boolean(part.pile || part.seat || part.team);

/** @type {(one?: At, other?: At) => boolean} */
export const samePlace = (one, other) => Boolean(one && other && one[0] === other[0] && one[1] === other[1]);

/** @type {WeakMap<Part, string>} */
const keys = new WeakMap();

/** Parts with the same key are interchangeable, as alike pieces in one pile are. @param {Part} part */
export function keyOf(part) {
  const { text, face, at, pile, seat, team } = part;
  if (!keys.has(part)) keys.set(part, JSON.stringify([text, face, at?.map(([within]) => within), pile, seat, team]));
  return keys.get(part) ?? "";
}

/** Parts are picked in order, except that pieces which follow one another may be picked in any. @param {Part[]} parts @param {number[]} used */
function openPositions(parts, used) {
  const first = parts.findIndex((_, position) => !used.includes(position));
  if (first < 0) return [];
  const open = [first];
  for (let position = first + 1; position < parts.length && isPiece(parts[first]) && isPiece(parts[position]); position++) {
    if (!used.includes(position)) open.push(position);
  }
  return open;
}

/** @param {Question} question @param {Pick[]} picks @returns {Candidate[]} */
export function candidates(question, picks) {
  return question.options.flatMap((option, index) => {
    /** @type {number[]} */
    const used = [];
    for (const pick of picks) {
      const position = openPositions(option.parts, used).find((each) => keyOf(option.parts[each]) === keyOf(pick.part));
      if (position === undefined) return [];
      used.push(position);
    }
    return { index, option, used, next: openPositions(option.parts, used).map((position) => option.parts[position]) };
  });
}

/** Group candidates by each part that may be picked next. @param {Candidate[]} left */
export function branches(left) {
  /** @type {Map<string, {parts: Part[], leads: Set<Candidate>}>} */
  const found = new Map();
  for (const candidate of left) {
    for (const part of candidate.next) {
      const branch = found.get(keyOf(part)) ?? { parts: [], leads: new Set() };
      found.set(keyOf(part), branch);
      branch.parts.push(part);
      branch.leads.add(candidate);
    }
  }
  return [...found.values()].map(({ parts, leads }) => ({ parts, leads: [...leads] }));
}

/** Find one of these alike pieces that has not been picked yet. @param {Part[]} parts @param {Pick[]} picks */
export function unpicked(parts, picks) {
  return parts.flatMap((part) => part.at?.slice(0, 1) ?? []).find((at) => !picks.some((pick) => samePlace(pick.at, at)));
}

/** Add any part that must come next and that ends no option, such as a verb that all of them share. @param {Question} question @param {Pick[]} picks @returns {Pick[]} */
export function withForcedParts(question, picks) {
  const left = candidates(question, picks);
  const [only, another] = branches(left);
  if (!only || another || left.some(({ option }) => option.parts.length <= picks.length + 1)) return picks;
  return withForcedParts(question, [...picks, { part: only.parts[0], at: unpicked(only.parts, picks), forced: true }]);
}

/**
 * The options that the picks spell out in full. There are several only if they read differently and the picks cannot
 * tell them apart. The order of the picks, and then the very pieces that were clicked, decide between the rest.
 * @param {Candidate[]} left
 * @param {Pick[]} picks
 */
export function completed(left, picks) {
  const whole = left.filter((candidate) => !candidate.next.length);
  const inOrder = whole.filter(({ used }) => used.every((position, step) => position === step));
  /** @type {(candidate: Candidate) => number} */
  const hits = ({ option, used }) => picks.filter((pick, step) => option.parts[used[step]].at?.some((at) => samePlace(at, pick.at))).length;
  const best = (inOrder.length ? inOrder : whole).toSorted((one, other) => hits(other) - hits(one));
  return distinct(best);
}

/** Keep the first of any candidates that a player could not tell apart. @param {Candidate[]} left */
export function distinct(left) {
  const alike = Map.groupBy(left, ({ option }) => JSON.stringify([option.text, option.hint, option.parts.map(keyOf)]));
  return [...alike.values()].map(([first]) => first);
}
