// Pieces flying from pile to pile. The table is drawn as it now is, and only copies fly, so nothing waits for them.

import { all, styled } from "./drawing.js";
import { piece } from "./pieces.js";
import { faceOf, state } from "./store.js";

/** @import { Entry } from "./types" */

const FLIGHT = 420;
const LONGEST_WAIT = 600;
const MOST_FLYING = 16;
const MOST_OF_A_MOVE = 5;

const still = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Find where a face lies in a pile: on its own piece if that shows, else on the pile, else at the pile's owner.
 * @param {string} pile
 * @param {string} face
 * @param {Set<Element>} taken pieces that other flights already use
 */
function locate(pile, face, taken) {
  const id = CSS.escape(pile);
  const pieces = all(`:is(main, #hand) .piece[data-in="${id}"]`).reverse();
  const own = pieces.find((each) => each.dataset.face === face && !taken.has(each));
  const { seat, team } = state.layout?.piles.find((each) => each.id === pile) ?? {};
  const around = all(`[data-pile="${id}"]`).concat(all(seat ? `[data-seat="${seat}"]` : `[data-team="${team}"]`));
  const element = [own, pieces[0], ...around].find((each) => each?.offsetWidth);
  if (!element) return null;
  if (own) taken.add(own);
  const { x, y, width, height } = element.getBoundingClientRect();
  const long = element.matches(".piece") ? Math.max(width, height) : Math.min(width, height, 60);
  return { x: x + width / 2, y: y + height / 2, long, own: element === own && !own.querySelector(".count") ? own : null };
}

/**
 * Note where the pieces of these entries lie now. Call the result once the table has been drawn again.
 * @param {Entry[]} entries
 */
export function prepareFlights(entries) {
  const moves = entries.flatMap(({ move }) => move?.faces.slice(0, MOST_OF_A_MOVE).map((face) => ({ ...move, face })) ?? []);
  /** @type {Set<Element>} */
  const taken = new Set();
  const flights = moves.slice(-MOST_FLYING).map((move) => ({ ...move, start: still.matches ? null : locate(move.from, move.face, taken) }));
  return () => {
    taken.clear();
    // All is measured before anything is added, so the page is laid out only once.
    const ends = flights.map((flight) => locate(flight.to, flight.face, taken));
    if (flights.length) for (const old of all(".arrived")) old.classList.remove("arrived");
    for (const [index, { face, start }] of flights.entries()) {
      const end = ends[index];
      end?.own?.classList.add("arrived");
      if (start && end && !document.hidden) fly(face, start, end, index * Math.min(110, LONGEST_WAIT / flights.length));
    }
  };
}

/** @typedef {NonNullable<ReturnType<typeof locate>>} Spot */

/** @param {string} face @param {Spot} start @param {Spot} end @param {number} delay */
function fly(face, start, end, delay) {
  const long = Math.max(start.long, end.long, 1);
  const copy = styled(piece(face), { mm: `${long / Math.max(...faceOf(face).size)}px` });
  copy.classList.add("flying");
  copy.ariaHidden = "true";
  document.body.append(copy);
  /** @type {(spot: Spot) => Keyframe} */
  const frame = (spot) => ({ transform: `translate(${spot.x}px, ${spot.y}px) translate(-50%, -50%) scale(${spot.long / long})`, opacity: 1 });
  const flight = copy.animate([frame(start), frame(end)], { duration: FLIGHT, delay, easing: "cubic-bezier(0.3, 0, 0.2, 1)" });
  flight.onfinish = flight.oncancel = () => copy.remove();
  // A piece that may be chosen stays in sight while its copy is on the way.
  const faint = end.own?.matches("[data-choice]") ? 0.5 : 0;
  end.own?.animate({ opacity: [faint, faint] }, delay + FLIGHT);
}
