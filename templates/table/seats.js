// A panel for each seat, within one for its team if there are teams.

import { h, icon } from "../editor/dom.js";
import { capital } from "../editor/wording.js";
import { all, redraw, region, styled } from "./drawing.js";
import { factList } from "./facts.js";
import { pileElement } from "./pieces.js";
import { handPiles, seatOf, shownScene, state } from "./store.js";
import { names, nameTag } from "./words.js";

/** @import { Pile, Scene, Seat } from "./types" */

/** One's own seat comes first, and the others follow in the order of play. */
export function seatsFromYou() {
  const { seats, you } = state.view;
  return [...seats.filter((seat) => seat.number >= you), ...seats.filter((seat) => seat.number < you)];
}

/** @param {(pile: Pile) => boolean} owned */
function ownPiles(owned) {
  const docked = state.review ? [] : handPiles();
  const piles = state.layout?.piles.filter((pile) => owned(pile) && !docked.includes(pile)) ?? [];
  return h("div", { class: "piles" }, piles.map((pile) => pileElement(pile)));
}

/** @param {Seat} seat */
function seatPanel({ number, color }) {
  const parts = [h("header", { "data-seat": number }), h("div", { class: "about" }), ownPiles((pile) => pile.seat === number)];
  return styled(h("article", { class: "seat" }, parts), { seat: color });
}

/** @param {number} team @param {Seat[]} members */
function teamPanel(team, members) {
  const piles = ownPiles((pile) => pile.team === team && pile.seat === null);
  const parts = [h("header", { "data-team": team }), h("div", { class: "about" }), piles];
  return h("article", { class: "team" }, parts, h("div", { class: "members" }, members.map(seatPanel)));
}

/** Whether anybody has scored. Some games keep no score, and a row of noughts would only puzzle. @param {{score: number}[]} sides */
export const scoring = (sides) => sides.some((side) => side.score !== 0);

/** @param {number} score */
export const scoreTag = (score) => h("b", { class: "score", title: "Score" }, h("span", { class: "visually-hidden" }, "Score "), Math.round(score * 100) / 100);

/** @param {HTMLElement} header @param {Scene} scene */
function drawSeat(header, scene) {
  const number = Number(header.dataset.seat);
  const { score, role } = scene.players[number - 1] ?? { score: 0, role: "" };
  const bot = seatOf(number)?.bot;
  const you = number === state.view.you && !state.view.host?.replay;
  const won = scene.result?.winners.includes(number);
  const choosing = !scene.result && scene.waiting.includes(number);
  const current = !scene.result && scene.current === number;
  header.parentElement?.classList.toggle("current", current || Boolean(won));
  const scored = scoring(scene.players);
  redraw(header, [names(), score, scored, bot, you, won, choosing, current], () => [
    h("h3", null, nameTag(number)),
    you && h("span", { class: "muted" }, "you"),
    bot && h("span", { class: "muted", role: "img", title: `Played by the ${bot} bot`, "aria-label": `${bot} bot` }, icon("robot-outline")),
    h("span", { class: "spacer" }),
    won && h("span", { class: "tag lit" }, icon("trophy"), "Winner"),
    (choosing || current) && h("span", { class: choosing ? "tag lit" : "tag" }, choosing ? "Choosing" : "Turn"),
    scored && scoreTag(score),
  ]);
  const facts = scene.facts.filter((fact) => fact.about?.seat === number);
  const roleTag = () => role && h("span", { class: "tag role", title: "Role" }, capital(role));
  redraw(/** @type {Element} */ (header.nextElementSibling), [facts, role, names()], () => [roleTag(), factList(facts)]);
}

/** @param {HTMLElement} header @param {Scene} scene */
function drawTeam(header, scene) {
  const number = Number(header.dataset.team);
  const score = scoring(scene.teams) ? scene.teams[number - 1]?.score : undefined;
  const yours = seatOf(state.view.you)?.team === number && !state.view.host?.replay;
  redraw(header, [score, yours], () => [
    h("h3", null, `Team ${number}`),
    yours && h("span", { class: "muted" }, "yours"),
    h("span", { class: "spacer" }),
    score !== undefined && scoreTag(score),
  ]);
  const facts = scene.facts.filter((fact) => fact.about?.team === number && !fact.about.seat);
  redraw(/** @type {Element} */ (header.nextElementSibling), [facts, names()], () => factList(facts));
}

export function drawSeats() {
  const seats = seatsFromYou();
  const seating = seats.map((seat) => [seat.number, seat.team, seat.color]);
  redraw(region("seats"), [state.layout?.piles, seating, Boolean(state.review)], () => {
    const teams = [...Map.groupBy(seats, (seat) => seat.team)];
    return h("div", null, teams.flatMap(([team, members]) => (team === null ? members.map(seatPanel) : teamPanel(team, members))));
  });
  const scene = shownScene();
  if (!scene) return;
  for (const header of all("#seats [data-seat]")) drawSeat(header, scene);
  for (const header of all("#seats [data-team]")) drawTeam(header, scene);
}
