// Pieces and piles. Their sizes are in mm, and the style sheet scales them to suit where they are shown.

import { h } from "../editor/dom.js";
import { capital, plural } from "../editor/wording.js";
import { all, redraw, styled } from "./drawing.js";
import { badges, marksAt } from "./facts.js";
import { picture } from "./pictures.js";
import { faceOf, facesIn, state } from "./store.js";
import { names, pileName, plain } from "./words.js";

/** @import { At, Pile } from "./types" */

/** @param {string} id */
export const faceName = (id) => plain(faceOf(id).name) || "Hidden piece";

/** @param {HTMLElement} element @param {string} id */
function sized(element, id) {
  const [width, height] = faceOf(id).size;
  const long = Math.max(width, height);
  return styled(element, { long, across: width / long, down: height / long });
}

/**
 * Make a piece. Its name stands in for its picture until that has come.
 * @param {string} id of its face
 * @param {At} [at] where it lies, if it is on the table
 * @param {number} [count] how many pieces it stands for
 */
export function piece(id, at, count = 1) {
  const attributes = { class: "piece", role: "img", "aria-label": faceName(id) + (count > 1 ? `, ${plural(count, "piece")}` : "") };
  const data = { "data-face": id, "data-shape": faceOf(id).shape, "data-in": at?.[0], "data-position": at?.[1] };
  const face = h("span", { class: "face" }, picture(id), h("span", { class: "stand-in" }, faceName(id)));
  const tally = count > 1 && h("span", { class: "count" }, count);
  return sized(h("span", { ...attributes, ...data }, face, tally, at && badges(marksAt(...at))), id);
}

/** Where the piece that an element shows lies. @param {HTMLElement} element @returns {At | undefined} */
export const placeOf = ({ dataset }) => (dataset.in ? [dataset.in, Number(dataset.position)] : undefined);

const collator = new Intl.Collator("en", { numeric: true });

/** The positions in a pile, in the order that the player has chosen for a hand. @param {string[]} faces */
function sortedPositions(faces) {
  const positions = [...faces.keys()];
  if (state.sort === null) return positions;
  const columns = [state.sort, ...(state.layout?.sort ?? [])].filter(Boolean);
  return positions.sort((first, second) => {
    const [one, other] = [faceOf(faces[first]), faceOf(faces[second])];
    const differences = columns.map((column) => {
      const [a, b] = [one.values[column] ?? "", other.values[column] ?? ""];
      return typeof a === "number" && typeof b === "number" ? a - b : collator.compare(String(a), String(b));
    });
    return Number(one.hidden) - Number(other.hidden) || differences.find(Boolean) || one.order - other.order;
  });
}

/** Gather the positions of alike pieces, except for those that facts tell apart. @param {string} pile */
export function alikeGroups(pile) {
  const faces = facesIn(pile);
  return [...Map.groupBy(faces.keys(), (position) => JSON.stringify([faces[position], marksAt(pile, position)])).values()];
}

/** @param {Pile} pile @param {boolean} held */
function contents(pile, held) {
  const faces = facesIn(pile.id);
  /** @type {(position: number, count?: number) => HTMLElement} */
  const slot = (position, count = 1) => {
    const kind = count > 1 ? "slot deep" : faceOf(faces[position]).hidden && !held ? "slot back" : "slot";
    const made = h("span", { class: kind }, piece(faces[position], [pile.id, position], count));
    return sized(made, faces[position]);
  };
  if (!faces.length) return [h("span", { class: "vacant" })];
  if (held) return sortedPositions(faces).map((position) => slot(position));
  if (pile.style === "stack") return [slot(0, faces.length)];
  const groups = alikeGroups(pile.id);
  if (pile.style === "supply") {
    groups.sort(([one], [other]) => faceOf(faces[one]).order - faceOf(faces[other]).order);
    return groups.map((group) => slot(group[0], group.length));
  }
  if (groups.length === 1 && faces.length > 12) return [slot(0, faces.length)];
  // The top of a row is at its right, as in the setup diagram.
  return (pile.private ? sortedPositions(faces) : [...faces.keys()].reverse()).map((position) => slot(position));
}

/** @type {WeakMap<HTMLElement, Pile>} */
const piles = new WeakMap();

/** Make the place for a pile, which `drawPiles` keeps filled. @param {Pile} pile @param {boolean} [held] in the hand */
export function pileElement(pile, held = false) {
  const made = h("div", { class: `pile ${held ? "row held" : pile.style}`, "data-pile": pile.id, role: "group" });
  piles.set(made, pile);
  return made;
}

/** A pile is `bare` while it holds nothing worth a look. Away from the middle it then takes no room. */
export function drawPiles() {
  const aids = new Set(state.layout?.aids.flatMap((aid) => aid.faces));
  for (const element of all(".pile")) {
    const pile = piles.get(element);
    if (!pile) continue;
    const faces = facesIn(pile.id);
    const marks = [marksAt(pile.id), ...faces.map((_, position) => marksAt(pile.id, position))];
    redraw(element, [faces, marks, names(), pile.private && state.sort], () => {
      const held = element.matches(".held");
      const label = `${plain(pileName(pile.id))}, ${plural(faces.length, "piece")}`;
      const inTheBox = Boolean(element.closest("#aside"));
      element.classList.toggle("bare", faces.every((face) => aids.has(face) || (inTheBox && faceOf(face).hidden)));
      element.ariaLabel = label;
      const title = held ? plain(pileName(pile.id)) : capital(pile.title);
      const counted = (held || pile.style === "row") && faces.length > 1 && h("b", null, faces.length);
      const attributes = { type: "button", class: "caption", "data-opens": pile.id, title: label, "aria-label": `Look at ${label}` };
      return [h("div", { class: "pieces" }, contents(pile, held), badges(marks[0])), h("button", attributes, h("span", null, title), counted)];
    });
  }
}
