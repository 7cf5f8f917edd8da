// Notes that players pin to a moment or to a piece. They are saved with the game's record.

import { button, dialog, h, toast } from "../editor/dom.js";
import { sheet } from "./drawing.js";
import { faceName } from "./pieces.js";
import { post } from "./server.js";
import { state } from "./store.js";
import { nameTag, plain } from "./words.js";

/** @import { Note } from "./types" */

/** @param {string} [face] the piece that the note is about */
export async function writeNote(face, draft = "") {
  const step = state.review?.step;
  const field = h("textarea", { rows: 4, required: true, maxlength: 500, value: draft, "aria-label": "Note" });
  const title = face ? `A note on ${faceName(face)}` : "A note on this moment";
  const about = h("p", { class: "muted" }, "It is saved with the game. The others see it once the game has ended.");
  if (!(await dialog(title, [field, about], "Pin the note"))) return;
  if (await post("/note", { text: field.value, face, step })) toast("The note is pinned.");
  else writeNote(face, field.value);
}

/** @param {Note} note */
export function noteText(note) {
  const about = h("small", null, nameTag(note.seat), `, turn ${note.turn}`, note.piece && `, on ${plain(note.piece)}`);
  return h("span", { class: "note" }, note.text, about);
}

/** @param {(step: number) => void} showStep opens the review */
export function openNotes(showStep) {
  /** @type {(then: () => void) => () => void} */
  const leaving = (then) => () => {
    box.close();
    then();
  };
  const rows = state.view.notes.map((note) => {
    const { step } = note;
    return h("li", null, noteText(note), h("span", { class: "spacer" }), step !== null && button("Go there", leaving(() => showStep(step))));
  });
  const add = button("Add a note", leaving(writeNote), { icon: "plus", class: "primary" });
  const box = sheet("Notes", "notes", h("ul", { class: "listing" }, rows), h("div", { class: "actions" }, add));
}
