// Each kind of part that a sentence can have: what it starts as, how it reads, and its fields.

import { askText, button, iconButton } from "../dom.js";
import { columnNamed, columnOptions, columnsOf, likeliest, mainDeck, mainHand, subject, theZone, zoneNamed, zoneTitle } from "./choices.js";
import { NUMERIC, SIGNS, blank, choice, goalFields, goalWords, labelOf } from "./fields.js";
import { filterFields, filterWords, firstFilter, requireNumber } from "./filters.js";

/** @import { Child } from "../dom.js" */
/** @import { Draft, Filter, Option, Zone } from "./types.js" */
/**
 * @typedef {object} Control
 * @property {(draft: Draft, slot: string) => unknown} start
 * @property {(draft: Draft, slot: string) => string} words
 * @property {(draft: Draft, slot: string) => Child[]} fields
 */

/** @type {Record<string, string>} These are the fields' names for screen readers, by slot. */
const LABELS = {
  amount: "How many", as: "Name of the result", bottom: "How many go under", dice: "Dice", draw: "Drawn each turn", each: "For whom",
  face: "Which way up", fewer: "How many fewer", from: "From", measure: "Figure", other: "Second column", parts: "Parts", text: "Words",
  times: "Times", to: "To", turns: "Turns", unique: "Column with no repeats", zone: "Where", among: "Who", column: "By column",
};
const USUAL_ZONES = ["hand", "market", "discard"];
const ANOTHER = "another name";

/** @type {(draft: Draft, slot: string) => (value: unknown) => void} */
const setter = (draft, slot) => (value) => void Object.assign(draft.parts, { [slot]: value });

/**
 * Make a control that is one drop-down.
 * @param {(draft: Draft, slot: string) => Option[]} options
 * @param {{start?: Control["start"], after?: (draft: Draft, slot: string) => void}} [more] `after` follows each choice
 * @returns {Control}
 */
function dropDown(options, { start = (draft, slot) => options(draft, slot)[0]?.[0] ?? "", after } = {}) {
  return {
    start,
    words: (draft, slot) => labelOf(options(draft, slot), draft.parts[slot] ?? ""),
    fields: (draft, slot) => [
      choice(LABELS[slot], options(draft, slot), draft.parts[slot] ?? "", (value) => [setter(draft, slot)(value), after?.(draft, slot), draft.redraw()]),
    ],
  };
}

/** @type {(first: string, attributes?: Record<string, any>) => Control} */
const typed = (first, attributes) => ({
  start: () => first,
  words: ({ parts }, slot) => parts[slot],
  fields: (draft, slot) => [blank(LABELS[slot], draft.parts[slot], setter(draft, slot), attributes)],
});

/**
 * Forget the columns that the zone now chosen does not have.
 * @param {Draft} draft
 */
function dropStrangeColumns(draft) {
  const { parts } = draft;
  for (const slot of ["filters", "where"]) parts[slot] &&= parts[slot].filter((/** @type {Filter} */ each) => columnNamed(draft, each.column));
  for (const slot of ["column", "other", "unique"]) {
    if (parts[slot] && !columnNamed(draft, parts[slot])) parts[slot] = likeliest(columnsOf(draft), draft.sentence.words.includes(`{${slot}:number}`)).name;
  }
}

/** @type {(keep: (zone: Zone) => unknown, start: Control["start"], name?: (zone: Zone, draft: Draft) => string) => Control} */
const zoneAmong = (keep, start, name = (zone, { game }) => theZone(game, zone.name)) =>
  dropDown((draft) => draft.game.zones.filter(keep).map((zone) => [zone.name, name(zone, draft)]), { start, after: dropStrangeColumns });

/** @type {(draft: Draft, name: string, each?: string) => string} */
function placeWords({ game }, name, each) {
  const owner = zoneNamed(game, name)?.owner;
  if (owner === "player" || owner === "team") return each ? `a ${each}'s ${zoneTitle(game, name)}` : `every ${owner}'s ${zoneTitle(game, name)} together`;
  return theZone(game, name) + (each ? `, for each ${each},` : "");
}

/** @type {Control} One drop-down chooses both a zone and whose it is. */
const place = {
  start({ game, parts }) {
    const { name, owner } = mainHand(game);
    if (owner === "player" || owner === "team") parts.each = owner;
    return name;
  },
  words: (draft) => placeWords(draft, draft.parts.zone, draft.parts.each),
  fields(draft) {
    const { game, parts } = draft;
    const owners = (/** @type {Zone} */ { owner }) => (owner === "team" ? ["team", ""] : owner === "player" ? ["player", ...(game.teams ? ["team"] : []), ""] : [""]);
    const dealtFirst = game.zones.toSorted((a, b) => Number(Boolean(a.home)) - Number(Boolean(b.home)));
    const places = [...dealtFirst.flatMap((zone) => owners(zone).map((each) => [zone.name, each])), [parts.zone, parts.each ?? ""]];
    const options = [...new Map(places.map(([name, each]) => [`${name} ${each}`, placeWords(draft, name, each)]))];
    const choose = (/** @type {string} */ value) => {
      [parts.zone, parts.each] = value.split(" ");
      dropStrangeColumns(draft);
      draft.redraw();
    };
    return [choice(LABELS.zone, options, `${parts.zone} ${parts.each ?? ""}`, choose)];
  },
};

/** @type {Control} */
const target = {
  start({ game, parts, sentence }) {
    const name = sentence.name === "stack" ? "draw_pile" : "hand";
    const owner = zoneNamed(game, name)?.owner ?? (name === "hand" && !zoneNamed(game, name) ? "player" : "");
    parts.each = owner === "space" ? "" : owner;
    return name;
  },
  words: ({ game, parts }, slot) => zoneTitle(game, parts[slot]),
  fields(draft, slot) {
    const { game, parts } = draft;
    const names = [...new Set([...game.zones.map((zone) => zone.name), ...USUAL_ZONES, parts[slot]])];
    const choose = async (/** @type {string} */ value) => {
      parts[slot] = value === ANOTHER ? (await askText("A new place for pieces", "Its name, such as reserve")) || parts[slot] : value;
      const owner = zoneNamed(game, parts[slot])?.owner;
      if (owner === "player" || owner === "team") parts.each = owner;
      else if (zoneNamed(game, parts[slot]) || USUAL_ZONES.includes(value)) parts.each = value === "hand" && owner === undefined ? "player" : "";
      draft.redraw();
    };
    return [choice(LABELS[slot], [...names.map((name) => /** @type {Option} */ ([name, zoneTitle(game, name)])), [ANOTHER, "a new place…"]], parts[slot], choose)];
  },
};

/** @type {Control} */
const zones = {
  start: ({ game }) => [mainDeck(game).name],
  words: ({ game, parts }, slot) => new Intl.ListFormat("en-GB").format(parts[slot].map((/** @type {string} */ name) => theZone(game, name))),
  fields({ game, parts, redraw }, slot) {
    /** @type {string[]} */
    const names = parts[slot];
    const options = game.zones.map(({ name }) => /** @type {Option} */ ([name, theZone(game, name)]));
    const unused = options.find(([name]) => !names.includes(name));
    return [
      ...names.flatMap((name, index) => [index > 0 && " and ", choice("Pile", options, name, (chosen) => [names.splice(index, 1, chosen), redraw()])]),
      names.length > 1 && iconButton("minus", "Leave out the last pile", () => [names.pop(), redraw()]),
      unused && button("and…", () => [names.push(unused[0]), redraw()], { class: "odds-more" }),
    ];
  },
};

/** @type {(unit: string, first: object, attributes: Record<string, any>) => Control} */
const bound = (unit, first, attributes) => ({
  start: () => ({ ...first }),
  words({ parts }, slot) {
    const { sign, amount, upper } = parts[slot];
    return `${labelOf(SIGNS, sign)} ${amount}${sign === "between" ? ` and ${upper}` : ""}${unit}`;
  },
  fields({ parts, redraw }, slot) {
    const own = parts[slot];
    const name = slot === "seats" ? "Players" : "Number";
    const chooseSign = (/** @type {string} */ sign) => [Object.assign(own, { sign, upper: own.upper ?? String((Number(own.amount) || 0) + 2) }), redraw()];
    return [
      choice(`${name}: comparison`, SIGNS, own.sign, chooseSign),
      blank(name, own.amount, (amount) => Object.assign(own, { amount }), attributes),
      ...(own.sign === "between" ? [" and ", blank(`${name}: highest`, own.upper, (upper) => Object.assign(own, { upper }), attributes)] : []),
      unit,
    ];
  },
});

/**
 * Name the pieces, in the singular straight after a 1.
 * @type {(draft: Draft, slot: string) => string}
 */
function noun(draft, slot) {
  const { parts, sentence } = draft;
  const before = parts[new RegExp(`\\{(\\w+):(?:bound|amount)\\} \\{${slot}:`).exec(sentence.words)?.[1] ?? ""];
  const one = before === "1" || (before?.amount === "1" && before.sign !== "between");
  const own = subject(draft)?.noun ?? "piece";
  return one ? own : own === "box" ? "boxes" : `${own}s`;
}

/** @type {(start: Control["start"]) => Control} */
const pieces = (start) => ({
  start,
  words: (draft, slot) => noun(draft, slot) + filterWords(draft, draft.parts[slot] ?? []),
  fields(draft, slot) {
    draft.parts[slot] ??= [];
    return [`${noun(draft, slot)} `, ...(slot in draft.others ? [] : filterFields(draft, draft.parts[slot]))];
  },
});

/** @type {(draft: Draft, slot: string) => void} */
function sumOnlyNumbers(draft, slot) {
  if (!draft.parts.filters) return;
  draft.parts.filters = draft.parts.filters.filter((/** @type {Filter} */ each) => each.test !== "number" || draft.parts.filters.some((/** @type {Filter} */ other) => other !== each && other.column === each.column));
  // Sums pass over empty cells by themselves, so only words need leaving out.
  const hasWords = columnNamed(draft, draft.parts[slot])?.values.some(([value]) => !Number.isFinite(Number(value)));
  if (hasWords) requireNumber(draft, draft.parts.filters, draft.parts[slot]);
}

/** @type {(draft: Draft, words: (owner: string) => string, nobody: string) => Option[]} */
const owners = ({ game }, words, nobody) => [["", nobody], ...["player", ...(game.teams ? ["team"] : [])].map((owner) => /** @type {Option} */ ([owner, words(owner)]))];

/** @type {(chance: boolean) => Control} */
const goal = (chance) => ({
  start: () => (chance ? "at least 90%" : "at least 2"),
  words: ({ parts }, slot) => goalWords(parts[slot]),
  fields: (draft, slot) => goalFields(draft.parts[slot], chance, setter(draft, slot), draft.redraw),
});

const WITH_PARAMETERS = { list: "odds-parameters" };

/** @type {Record<string, Control>} */
export const CONTROLS = {
  amount: typed("1", { list: "odds-amounts" }),
  figure: typed("1", WITH_PARAMETERS),
  name: typed("mulligans"),
  words: typed(""),
  prose: typed("", { placeholder: "Choose a first player at random." }),
  bound: bound("", { sign: ">=", amount: "1" }, WITH_PARAMETERS),
  percent: bound("%", { sign: ">=", amount: "50" }, NUMERIC),
  seats: bound(" players", { sign: "==", amount: "2" }, WITH_PARAMETERS),
  zone: zoneAmong(() => true, ({ game }) => mainDeck(game).name),
  extra: zoneAmong(() => true, ({ game }) => (game.zones.find((zone) => zone !== mainDeck(game) && !zone.owner) ?? mainDeck(game)).name),
  boxed: zoneAmong((zone) => zone.home, ({ game }) => mainDeck(game).name),
  owned: zoneAmong((zone) => !zone.home || zone.owner, ({ game }) => mainHand(game).name, (zone, { sentence }) => (sentence.name === "spread" ? zone.title : `${zone.owner === "player" || zone.owner === "team" ? `a ${zone.owner}'s` : "the"} ${zone.title}`)),
  place,
  target,
  zones,
  pieces: pieces(() => []),
  some: pieces((draft) => [firstFilter(draft)]),
  column: dropDown((draft) => columnOptions(columnsOf(draft)), {
    start: (draft, slot) => (slot === "unique" ? "name" : (likeliest(columnsOf(draft).filter(({ name }) => name !== draft.parts.column), false)?.name ?? "name")),
  }),
  number: dropDown((draft) => columnOptions(columnsOf(draft).filter((each) => each.numbers)), {
    start(draft, slot) {
      draft.parts[slot] = likeliest(columnsOf(draft), true).name;
      sumOnlyNumbers(draft, slot);
      return draft.parts[slot];
    },
    after: sumOnlyNumbers,
  }),
  measure: dropDown(() => ["total", "average", "lowest", "highest"].map((word) => [word, word])),
  face: dropDown(() => [["up", "up"], ["down", "down"]]),
  seat: dropDown(({ game }) => (game.teams ? ["player", "team"] : ["player"]).map((word) => [word, word])),
  whose: dropDown((draft) => {
    const { owner, home } = zoneNamed(draft.game, draft.parts.to) ?? {};
    const owned = owner === "player" || owner === "team";
    const words = (/** @type {string} */ each) => (home && !owned ? `(for each ${each}) the` : `each ${each}'s`);
    // A step that names no one is still done for each owner of its pile.
    return owners(draft, words, owned && !draft.parts.each ? words(owner) : "the");
  }, { start: ({ parts }) => parts.each ?? "" }),
  times: dropDown((draft) => owners(draft, (each) => `for each ${each}`, draft.sentence.name === "repeat" ? "for the table" : "once"), {
    start: ({ sentence }) => (sentence.name === "group" ? "player" : ""),
  }),
  switch: { start: () => "yes", words: () => "", fields: () => [] },
  chance: goal(true),
  goal: goal(false),
};
