// The game's text as players read it, with their names in place of "seat 2". It only ever becomes text nodes.

import { h } from "../editor/dom.js";
import { capital } from "../editor/wording.js";
import { styled } from "./drawing.js";
import { seatOf, state } from "./store.js";

const SEAT = /\b[Ss]eat (\d+)\b/g;
const ANSWERS = new Map([["none", "None"], ["true", "Yes"], ["false", "No"], ["yes", "Yes"], ["no", "No"]]);

/** Read None, True and False as words. @param {string} text */
export const readable = (text) => ANSWERS.get(text.toLowerCase()) ?? text;

/** @param {number} number */
export const seatName = (number) => seatOf(number)?.name || `Seat ${number}`;

/** @param {string} text */
export const plain = (text) => text.replace(SEAT, (whole, number) => (seatOf(Number(number)) ? seatName(Number(number)) : whole));

/** A player's name after a dot of their colour. @param {number} number */
export function nameTag(number) {
  return styled(h("bdi", { class: seatName(number).length > 14 ? "name" : "name short" }, seatName(number)), { seat: seatOf(number)?.color ?? "gray" });
}

/** @param {string} text */
export function named(text) {
  return text.split(SEAT).map((bit, index) => {
    if (index % 2 === 0) return bit;
    return seatOf(Number(bit)) ? nameTag(Number(bit)) : `seat ${bit}`;
  });
}

/** What text that names players depends on, for `redraw`. */
export const names = () => state.view.seats.map((seat) => [seat.name, seat.color]);

/** Write "seat 1, seat 2 and seat 3". @param {number[]} numbers */
export const seatList = (numbers) => new Intl.ListFormat("en-GB").format(numbers.map((number) => `seat ${number}`));

/** Name a pile with its owner, or a space. @param {string} id */
export function pileName(id) {
  const pile = state.layout?.piles.find((each) => each.id === id);
  if (!pile) return state.layout?.boards.flatMap((board) => board.spaces).find((space) => space.pile === id)?.title ?? "";
  if (pile.seat !== null) return pile.seat === state.view.you && !state.review ? `Your ${pile.title}` : `seat ${pile.seat}'s ${pile.title}`;
  return pile.team === null ? capital(pile.title) : `Team ${pile.team}'s ${pile.title}`;
}
