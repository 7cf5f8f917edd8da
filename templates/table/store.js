// All that the page knows. Change it with `update`, and the page is drawn again.

/** @import { Face, Layout, Part, Pile, Review, Scene, View } from "./types" */

export const state = {
  /** Nothing but the banners is drawn before the first view has come. */
  view: /** @type {View} */ (/** @type {unknown} */ (null)),
  layout: /** @type {Layout | null} */ (null),
  /** The step on show, while the game is being reviewed. */
  review: /** @type {Review | null} */ (null),
  /** Why the server is not answering, if it is not. */
  offline: "",
  /** The column that sorts the hand. Empty text is the game's own order, and null is the order of the pile. */
  sort: /** @type {string | null} */ (JSON.parse(sessionStorage.getItem("sort") ?? '""')),
};

/** On a narrow screen the table flows down the page. The style sheets use the same width. */
export const narrow = matchMedia("(width < 900px)");

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function subscribe(listener) {
  listeners.push(listener);
}

/** @param {Partial<typeof state>} [changes] */
export function update(changes) {
  Object.assign(state, changes);
  for (const listener of listeners) listener();
}

/** @returns {Scene | null} */
export const shownScene = () => (state.layout && (state.review?.scene ?? state.view.scene)) ?? null;

/** @param {string} pile */
export const facesIn = (pile) => shownScene()?.piles[pile] ?? [];

/** @param {number} number */
export const seatOf = (number) => state.view.seats.find((seat) => seat.number === number);

/** @type {Map<string, Face>} */
const faces = new Map();

/** @param {...({faces: Record<string, Face>} | null)} sources */
export function learnFaces(...sources) {
  for (const source of sources) for (const [id, face] of Object.entries(source?.faces ?? {})) faces.set(id, face);
}

/** @type {(id: string) => Face} */
export const faceOf = (id) => faces.get(id) ?? { name: "", hidden: true, size: [63, 88], shape: "rect", order: 0, values: {} };

/** The faces of the pieces that a part is or stands for, largest first, as a fighter's card is before its standee. @param {Part} part */
export function facesOf(part) {
  const found = part.face ? [part.face] : (part.at?.flatMap(([pile, position]) => facesIn(pile)[position] ?? []) ?? []);
  return found.sort((one, other) => faceOf(other).size[0] - faceOf(one).size[0]);
}

/** The piles that are shown large beside the question: one's own, or in a review those of the seat that is choosing. */
export function handPiles() {
  const scene = state.review?.scene;
  const seat = seatOf(scene ? (scene.waiting[0] ?? scene.current) : state.view.you);
  /** @type {(pile: Pile) => boolean} */
  const owned = (pile) => (pile.seat === null ? pile.team !== null && pile.team === seat?.team : pile.seat === seat?.number);
  return state.layout?.piles.filter((pile) => pile.private && owned(pile)) ?? [];
}
