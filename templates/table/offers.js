// Lighting up all that may be chosen. Each such element has `data-choice`, and can be reached by keyboard.

import { h } from "../editor/dom.js";
import { all } from "./drawing.js";
import { samePlace } from "./narrowing.js";
import { placeOf } from "./pieces.js";
import { facesIn } from "./store.js";
import { plain } from "./words.js";

/** @import { At } from "./types" */
/** @import { Choosing, Offer } from "./choosing.js" */

/** What choosing each lit element does, and how to put the element back as it was. @type {Map<HTMLElement, {offer: Offer, restore: () => void}>} */
const lit = new Map();

/** @param {HTMLElement} element @param {Offer} offer */
function light(element, offer) {
  const label = plain(offer.hint ? `${offer.text} (${offer.hint})` : offer.text);
  const native = element instanceof HTMLButtonElement;
  const attributes = { "data-choice": offer.kind, "aria-pressed": offer.on?.toString(), ...(native ? {} : { role: "button", tabindex: "0", "aria-label": label }) };
  const before = Object.keys(attributes).map((name) => /** @type {const} */ ([name, element.getAttribute(name)]));
  for (const [name, value] of Object.entries(attributes)) if (value) element.setAttribute(name, value);
  element.classList.add("offered");
  const hint = !native && offer.hint && element.closest("#hand, .board") ? element.appendChild(h("span", { class: "hint" }, plain(offer.hint))) : null;
  const restore = () => {
    hint?.remove();
    element.classList.remove("offered");
    for (const [name, value] of before) {
      if (value === null) element.removeAttribute(name);
      else element.setAttribute(name, value);
    }
  };
  lit.set(element, { offer, restore });
}

/** Find the offer of the piece at a place, or else of an alike piece in the same pile. @param {Offer[]} offers @param {At} at */
function offerAt(offers, at) {
  const faces = facesIn(at[0]);
  const exact = offers.filter((offer) => offer.places?.some((place) => samePlace(place, at)));
  /** @type {(place: At) => boolean} */
  const alike = ([pile, position]) => pile === at[0] && faces[position] === faces[at[1]];
  // A part that only stands for pieces, such as a fighter, is one particular thing and has no equals.
  return exact.find((offer) => offer.on) ?? exact[0] ?? offers.find((offer) => !offer.on && offer.part?.face && offer.places?.some(alike));
}

/** @param {Choosing | null} now */
export function lightOffers(now) {
  if (now?.sent) {
    // The reply is a moment away, so the table keeps its looks, and only stops taking clicks.
    for (const element of lit.keys()) element.removeAttribute("data-choice");
    return;
  }
  const focused = document.activeElement;
  for (const { restore } of lit.values()) restore();
  lit.clear();
  for (const element of all(".picked")) element.classList.remove("picked");
  if (!now) return;
  const { picks, offers } = now;
  const things = offers.filter((offer) => offer.kind === "thing");
  for (const element of all("[data-offer]")) {
    const offer = offers[Number(element.dataset.offer)];
    if (offer) light(element, offer);
  }
  for (const element of all(".piece[data-in]")) {
    const at = /** @type {At} */ (placeOf(element));
    const picked = picks.some((pick) => samePlace(pick.at, at));
    element.classList.toggle("picked", picked);
    // A stack of alike pieces can be picked from more than once.
    const offer = (!picked || element.querySelector(".count")) && offerAt(things, at);
    if (offer) light(element, offer);
  }
  for (const element of all("[data-pile], [data-seat], [data-team]")) {
    const { pile, seat, team } = element.dataset;
    /** @type {(choice: {part?: import("./types").Part}) => boolean} */
    const names = ({ part }) => (pile ? part?.pile === pile : seat ? part?.seat === Number(seat) : part?.team === Number(team) && !part.seat);
    element.classList.toggle("picked", picks.some(names));
    const offer = things.find(names);
    if (offer) light(element, offer);
  }
  if (focused instanceof HTMLElement && lit.has(focused)) focused.focus({ preventScroll: true });
}

/** @param {HTMLElement} element */
export const offerOf = (element) => lit.get(element)?.offer;

/**
 * Find what a click would choose. On a board it passes through other pieces, to the space or tile that they stand on.
 * @param {MouseEvent} event
 */
export function choiceUnder(event) {
  const target = /** @type {Element} */ (event.target);
  const layers = target.closest(".board") ? [target, ...document.elementsFromPoint(event.clientX, event.clientY)] : [target];
  return layers.map((layer) => /** @type {HTMLElement | null} */ (layer.closest("[data-choice]"))).find(Boolean) ?? null;
}
