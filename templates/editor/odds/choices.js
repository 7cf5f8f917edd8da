// Finding the game's own zones and columns for a drop-down, and the first choice among them.

/** @import { Column, Draft, Option, Overview, Zone } from "./types.js" */

const NOT_FOR_COUNTING = ["art", "flavor", "text", "back", "count", "id", "name"];

/** @type {(game: Overview, name: string) => Zone | undefined} */
export const zoneNamed = (game, name) => game.zones.find((zone) => zone.name === name);

/** @type {(game: Overview, name: string) => string} */
export const zoneTitle = (game, name) => zoneNamed(game, name)?.title ?? name.replaceAll("_", " ");

/** @type {(game: Overview, name: string) => string} */
export const theZone = (game, name) => (zoneNamed(game, name)?.home ? "" : "the ") + zoneTitle(game, name);

/** @param {Overview} game */
export function mainDeck({ zones }) {
  const boxed = zones.filter((zone) => zone.home && zone.owner !== "space");
  return boxed.find((zone) => zone.noun === "card" && !zone.owner) ?? boxed[0] ?? zones[0];
}

/** @param {Overview} game */
export function mainHand(game) {
  const dealt = game.zones.filter((zone) => !zone.home && zone.name !== "removed" && zone.components.length);
  return dealt.find((zone) => zone.name === "hand") ?? dealt.find((zone) => zone.owner) ?? dealt[0] ?? mainDeck(game);
}

/** Find the zone whose pieces a sentence is about. */
export const subject = (/** @type {Draft} */ { game, parts }) => zoneNamed(game, parts.zone ?? parts.from ?? parts.zones?.[0]);

/**
 * List the columns of every component that may be in the sentence's zone.
 * @param {Draft} draft
 */
export function columnsOf(draft) {
  const own = subject(draft)?.components ?? [];
  /** @type {Map<string, Column>} */
  const found = new Map();
  for (const column of (own.length ? own : Object.keys(draft.game.columns)).flatMap((id) => draft.game.columns[id] ?? [])) {
    const known = found.get(column.name);
    const values = [...new Map([...(known?.values ?? []), ...column.values])];
    found.set(column.name, { ...column, values, mixed: column.mixed || Boolean(known?.mixed) });
  }
  return [...found.values()];
}

/** @type {(draft: Draft, name: string) => Column | undefined} */
export const columnNamed = (draft, name) => columnsOf(draft).find((column) => column.name === name);

/** @type {(columns: Column[]) => Option[]} */
export const columnOptions = (columns) => columns.map(({ name, header }) => [name, header]);

/**
 * List the columns that sort pieces into groups, the likeliest first.
 * @param {Column[]} columns
 */
export function grouping(columns) {
  const groups = (/** @type {Column} */ { part, numbers, different, filled }) => different > 1 && (numbers || part === "type" || (different <= 24 && different < filled));
  const rank = (/** @type {Column} */ { part }) => ["cost", "type"].indexOf(part);
  return columns.filter((each) => groups(each) && !NOT_FOR_COUNTING.includes(each.part)).sort((a, b) => rank(b) - rank(a));
}

/** @type {(columns: Column[], numbers: boolean) => Column} */
export function likeliest(columns, numbers) {
  const suits = (/** @type {Column} */ each) => each.numbers === numbers;
  return grouping(columns).find(suits) ?? grouping(columns)[0] ?? columns.find(suits) ?? columns[0];
}
