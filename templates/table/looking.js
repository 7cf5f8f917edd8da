// Looking closely: the enlargement beside the pointer, and the dialogs that open a piece, a pile or a board.

import { button, h } from "../editor/dom.js";
import { capital, plural } from "../editor/wording.js";
import { sheet } from "./drawing.js";
import { markList, marksAt } from "./facts.js";
import { writeNote } from "./notes.js";
import { alikeGroups, faceName, piece, placeOf } from "./pieces.js";
import { faceOf, facesIn, state } from "./store.js";
import { named, pileName } from "./words.js";

/** @import { At, Board } from "./types" */

/** @param {string} face */
function notesOn(face) {
  const notes = state.view.notes.filter((note) => note.piece && note.piece === faceOf(face).name);
  return notes.map((note) => ({ label: "Note", text: note.text, brief: "" }));
}

/** A piece's name, its place, and the facts and notes about it and its space. @param {string} face @param {At} [at] */
function description(face, at) {
  const marks = at ? [...marksAt(...at), ...marksAt(at[0])] : [];
  return [h("h3", null, faceName(face)), at && h("p", { class: "muted" }, named(pileName(at[0]))), markList([...marks, ...notesOn(face)])];
}

/** A piece's face, and those of any others that the facts join to it. @param {string} face @param {At} [at] */
function withJoined(face, at) {
  const joined = at ? marksAt(...at).flatMap((mark) => mark.faces ?? []) : [];
  return [...new Set([face, ...joined])].slice(0, 3);
}

/** @param {string[]} faces */
const enlarged = (faces) => h("div", { class: faces.length > 1 ? "enlarged joined" : "enlarged" }, faces.map((face) => piece(face)));

const closeup = h("div", { class: "closeup", popover: "manual", "aria-hidden": true });
document.body.append(closeup);

export function hideCloseup() {
  closeup.hidePopover();
}

/** Enlarge a piece, or name a space, beside the element that shows it. @param {HTMLElement} element @param {string} [hint] */
export function showCloseup(element, hint) {
  const { face, pile } = element.dataset;
  const words = face ? description(face, placeOf(element)) : [h("h3", null, named(pileName(pile ?? ""))), markList(marksAt(pile ?? ""))];
  const card = h("div", { class: "words" }, words, hint && h("p", null, named(hint)));
  closeup.replaceChildren(...(face && !faceOf(face).hidden ? [enlarged(withJoined(face, placeOf(element))), card] : [card]));
  closeup.showPopover();
  const { left, right, top, height, width } = element.getBoundingClientRect();
  const [wide, tall] = [closeup.offsetWidth, closeup.offsetHeight];
  // Above a piece in the dock it hides none of the hand.
  const above = element.closest("#dock") && top > tall + 16;
  const x = above ? left + (width - wide) / 2 : right + wide + 24 < innerWidth ? right + 14 : left - wide - 14;
  const y = above ? top - tall - 12 : top + (height - tall) / 2;
  closeup.style.left = `${Math.max(8, Math.min(x, innerWidth - wide - 8))}px`;
  closeup.style.top = `${Math.max(8, Math.min(y, innerHeight - tall - 8))}px`;
}

/** @param {string} face @param {At} [at] */
function about(face, at) {
  const note = !faceOf(face).hidden && button("Pin a note to it", () => writeNote(face), { icon: "note-edit-outline" });
  return h("div", { class: "words" }, description(face, at), note);
}

/** Open a piece that lies nowhere in particular, such as one that the log names. @param {string} face */
export function openPiece(face) {
  sheet(faceName(face), "look", h("div", { class: "large" }, piece(face), about(face)));
}

/** Open all that may be seen in a pile or on a space, with one of its pieces large. @param {string} pile */
export function openPile(pile, position = 0) {
  const faces = facesIn(pile);
  const large = h("div", { class: "large" });
  const groups = alikeGroups(pile);
  const buttons = groups.map((group) => {
    // These are found now, since the pile may change while it is open.
    const shown = withJoined(faces[group[0]], [pile, group[0]]);
    const words = about(faces[group[0]], [pile, group[0]]);
    const show = () => {
      large.replaceChildren(enlarged(shown), words);
      for (const each of buttons) each.ariaPressed = String(each === made);
      large.scrollIntoView({ block: "nearest" });
    };
    const made = h("button", { type: "button", onclick: show }, piece(faces[group[0]], undefined, group.length));
    return made;
  });
  buttons[Math.max(0, groups.findIndex((group) => group.includes(position)))]?.click();
  const title = [...named(pileName(pile)), h("span", { class: "muted" }, faces.length ? plural(faces.length, "piece") : "empty")];
  sheet(title, "look", faces.length ? large : markList(marksAt(pile)), buttons.length > 1 && h("div", { class: "spread" }, buttons));
}

/** Say in words what stands where on a board. @param {Board} board */
export function openBoard(board) {
  const rows = board.spaces.flatMap(({ pile, title }) => {
    const faces = facesIn(pile);
    const pieces = alikeGroups(pile).map((group) => faceName(faces[group[0]]) + (group.length > 1 ? ` ×${group.length}` : ""));
    const facts = marksAt(pile).map((mark) => `${mark.label}: ${mark.text}`);
    if (!pieces.length && !facts.length) return [];
    return h("li", null, button(title, () => openPile(pile)), h("span", null, pieces.join(", "), h("small", null, named(facts.join("; ")))));
  });
  const list = rows.length ? h("ul", { class: "listing" }, rows) : h("p", { class: "muted" }, "Nothing stands on it.");
  sheet(capital(board.title), "board-look", list, board.face && piece(board.face));
}
