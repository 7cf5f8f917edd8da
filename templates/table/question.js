// What is wanted of the player: a question, a wait, or the result.

import { button, h, icon } from "../editor/dom.js";
import { capital } from "../editor/wording.js";
import { stepBack } from "./choosing.js";
import { all, redraw, region } from "./drawing.js";
import { openNewGame } from "./host.js";
import { isPiece } from "./narrowing.js";
import { piece } from "./pieces.js";
import { drawReview, showStep } from "./review.js";
import { post } from "./server.js";
import { facesOf, handPiles, narrow, seatOf, state } from "./store.js";
import { named, names, pileName, plain, readable, seatList } from "./words.js";

/** @import { Choosing, Offer } from "./choosing.js" */

const MOST_SPACES_LISTED = { narrow: 6, wide: 14 };
const MOST_WITHOUT_SEARCH = 20;

/** @param {Offer} offer */
const isHeld = (offer) => handPiles().some((pile) => offer.places?.some(([within]) => within === pile.id));

/** @param {Offer} offer */
const isSpace = ({ part }) => state.layout?.boards.some((board) => board.spaces.some((space) => space.pile === part?.pile));

/** Say what to click, such as "a piece in your hand or a player". @param {Offer[]} things */
function thingsInWords(things) {
  const kinds = things.map((offer) => {
    if (offer.part && isPiece(offer.part)) return isHeld(offer) ? "from your hand" : "a piece";
    if (offer.part?.pile) return isSpace(offer) ? "a space" : "a pile";
    return offer.part?.seat ? "a player" : "a team";
  });
  return [...new Set(kinds)].sort().join(" or ");
}

/** @param {Choosing} now */
function guidance({ question, offers, count }) {
  if (question.some) {
    const [least, most] = question.some;
    return `${count} of ${least === most ? most : least ? `${least} to ${most}` : `up to ${most}`} chosen`;
  }
  const things = offers.filter((offer) => offer.kind === "thing");
  return things.length ? `Choose ${thingsInWords(things)}` : "";
}

/** @param {Offer} offer @param {Offer[]} offers */
function offerButton(offer, offers) {
  const at = offer.part?.at?.[0];
  const face = offer.kind === "thing" && offer.part ? facesOf(offer.part)[0] : undefined;
  const twin = at && offers.some((other) => other.text === offer.text && other.part?.at?.[0]?.[0] !== at[0]);
  const notes = [twin && pileName(at[0]), offer.hint].filter(Boolean).join(", ");
  const label = h("span", { class: "label" }, h("span", null, named(offer.part?.team ? capital(offer.text) : offer.text)), notes && h("small", null, named(notes)));
  const kind = face ? "thumbnail" : offer.kind === "done" ? "primary" : "word";
  const attributes = { type: "button", class: `offer ${kind}`, "data-offer": offers.indexOf(offer), title: face && plain(offer.text) };
  const picture = face && piece(face);
  if (picture) picture.ariaHidden = "true";
  return h("button", attributes, picture, label, offer.kind === "word" && offer.more && icon("chevron-right"));
}

/** @param {HTMLElement[]} buttons */
function searchField(buttons) {
  const field = h("input", { type: "search", placeholder: `Find among ${buttons.length}`, "aria-label": "Find an option" });
  field.addEventListener("input", () => {
    for (const each of buttons) each.hidden = !each.textContent.toLowerCase().includes(field.value.trim().toLowerCase());
  });
  return field;
}

/** Every offer has a button here, except for pieces in the hand beside it. @param {Choosing} now */
function offerButtons({ offers }) {
  /** @type {(some: Offer[]) => HTMLElement[]} */
  const buttons = (some) => some.map((offer) => offerButton(offer, offers));
  const spelledOut = offers.some((offer) => offer.kind === "whole");
  const listed = offers.filter((offer) => offer.kind !== "done" && !(offer.kind === "thing" && (spelledOut || isHeld(offer))));
  const pieces = listed.filter((offer) => offer.kind === "thing" && offer.part && isPiece(offer.part));
  const spaces = listed.filter(isSpace);
  const folded = spaces.length > MOST_SPACES_LISTED[narrow.matches ? "narrow" : "wide"] ? spaces : [];
  const words = buttons(listed.filter((offer) => !pieces.includes(offer) && !folded.includes(offer)));
  return [
    words.length > MOST_WITHOUT_SEARCH && searchField(words),
    ...words,
    pieces.length > 0 && h("div", { class: "strip" }, buttons(pieces)),
    folded.length > 0 && h("details", null, h("summary", null, `List the ${folded.length} spaces`), h("div", null, buttons(folded))),
  ];
}

/** @param {Choosing} now */
function questionPanel(now) {
  const { question, picks, offers } = now;
  const who = question.team === null ? "Your move" : "Your team's move";
  const trail = picks.map((pick) => h("span", { class: "tag" }, named(readable(pick.part.text))));
  const back = (now.begun || question.some) && button(question.some ? "Clear" : "Back", stepBack, { icon: "arrow-left", class: "back", disabled: !now.begun });
  const done = offers.filter((offer) => offer.kind === "done").map((offer) => offerButton(offer, offers));
  const unready = question.some && !done.length && h("button", { type: "button", class: "offer primary", disabled: true }, "Confirm");
  const guide = guidance(now);
  const steps = (guide || picks.length > 0) && h("div", { class: "trail" }, back, trail, h("span", { class: "muted" }, guide), done, unready);
  const heading = h("h2", { tabindex: -1 }, named(capital(question.prompt)));
  return [
    h("div", { class: "heading" }, h("div", { class: "prompt" }, h("span", { class: "tag lit" }, who), heading), steps),
    h("div", { class: "offers", role: "group", "aria-label": "Options" }, offerButtons(now)),
  ];
}

/** Say in a sentence what is going on while there is no question. */
function situation() {
  const { scene, problem, takeBack } = state.view;
  if (problem) return "The game has stopped";
  if (!scene) return "Dealing…";
  if (scene.result) return capital(scene.result.text);
  if (takeBack) return "Waiting for the vote on taking back";
  return `Waiting for ${seatList(scene.waiting.length ? scene.waiting : [scene.current])}…`;
}

function idlePanel() {
  const { scene, you, reviewable, host } = state.view;
  const result = scene?.result;
  const away = !result && seatOf(you)?.bot && !host?.replay;
  const won = result?.winners.includes(you) && !host?.replay;
  const tag = won && h("span", { class: "tag lit" }, icon("trophy"), "You win");
  const actions = [
    reviewable && button("Review the game", () => showStep(0), { icon: "history", class: "offer primary" }),
    result && host && button("New game", openNewGame, { icon: "plus", class: "offer" }),
    away && h("span", { class: "muted" }, "A bot is playing for you."),
    away && button("Take my seat back", () => post("/away", { away: false }), { class: "offer" }),
  ];
  const heading = h("h2", { tabindex: -1, "data-result": Boolean(result) }, named(situation()));
  return [h("div", { class: "prompt" }, tag, heading), h("div", { class: "offers" }, actions)];
}

/** @param {Choosing | null} now */
export function drawQuestion(now) {
  const panel = region("asking");
  const { view } = state;
  const scrolled = now?.question.some && panel.dataset.question === now.id ? all(".offers, .strip", panel).map((each) => [each.scrollLeft, each.scrollTop]) : [];
  region("dock").dataset.state = now ? (now.sent ? "sent" : "asking") : state.review ? "review" : "waiting";
  panel.dataset.question = now && !now.sent ? now.id : "";
  if (state.review) drawReview(panel, state.review);
  else if (!now) redraw(panel, [situation(), names(), view.reviewable, seatOf(view.you)?.bot], idlePanel);
  // A question stays as it was once it is answered, so that the dock does not flicker before the next.
  else if (!now.sent) redraw(panel, [now.id, now.picks, now.count, now.offers.length, names(), narrow.matches], () => questionPanel(now));
  if (now?.sent) return;
  for (const [index, [left, top]] of scrolled.entries()) all(".offers, .strip", panel)[index]?.scrollTo(left, top);
  for (const each of all(".thumbnail", panel)) each.classList.toggle("selected", Boolean(now?.offers[Number(each.dataset.offer)].on));
  const steps = now?.picks.map((pick) => pick.part.text) ?? [];
  const said = now ? [`Your move: ${now.question.prompt}`, ...steps, guidance(now)].filter(Boolean).join(". ") : situation();
  redraw(region("announcer"), said, () => plain(said));
}
