// Stepping through a game that has ended, with nothing hidden.

import { button, h, iconButton } from "../editor/dom.js";
import { capital } from "../editor/wording.js";
import { redraw, styled } from "./drawing.js";
import { noteText } from "./notes.js";
import { complain, get } from "./server.js";
import { learnFaces, state, update } from "./store.js";
import { named, names } from "./words.js";

/** @import { Review } from "./types" */

/** The step last asked for, which may be ahead of the one on show. @type {number | null} */
let wanted = null;
let fetching = false;

/** Only one step is fetched at a time, so dragging the slider skips those in between. @param {number} step */
export async function showStep(step) {
  wanted = Math.max(0, Math.min(step, state.review?.steps ?? step));
  if (fetching) return;
  fetching = true;
  try {
    for (let asked = -1; wanted !== null && asked !== wanted; ) {
      asked = wanted;
      /** @type {Review} */
      const review = await get(`/review?step=${asked}`);
      learnFaces(review.scene);
      if (wanted !== null && state.view.reviewable) update({ review });
    }
  } catch (error) {
    complain(error);
  } finally {
    fetching = false;
  }
}

function leave() {
  wanted = null;
  update({ review: null });
}

/** @param {number} steps */
const stepBy = (steps) => showStep((wanted ?? 0) + steps);

const slider = h("input", { type: "range", min: 0, "aria-label": "Step", oninput: () => showStep(slider.valueAsNumber) });
const counter = h("span", { class: "muted" });
const pins = h("div", { class: "pins" });
const coming = h("div", { class: "coming", "aria-live": "polite" });

/** @param {HTMLElement} panel @param {Review} review */
export function drawReview(panel, { step, steps, next, scene }) {
  redraw(panel, "review", () => [
    h("div", { class: "prompt" }, h("span", { class: "tag lit" }, "Review"), counter, h("span", { class: "spacer" }), button("Leave the review", leave, { class: "quiet" })),
    h(
      "div",
      { class: "stepper" },
      iconButton("skip-previous", "First step (Home)", () => showStep(0)),
      iconButton("chevron-left", "Previous step (←)", () => stepBy(-1)),
      h("div", null, pins, slider),
      iconButton("chevron-right", "Next step (→)", () => stepBy(1)),
      iconButton("skip-next", "Last step (End)", () => showStep(Infinity)),
    ),
    coming,
  ]);
  counter.textContent = `Step ${step} of ${steps}`;
  slider.max = String(steps);
  slider.value = String(wanted ?? step);
  const { notes } = state.view;
  redraw(pins, [notes, steps], () =>
    notes.map(({ step: at, text }) => at !== null && styled(iconButton("note-text", `Note: ${text}`, () => showStep(at)), { along: at / Math.max(1, steps) })),
  );
  const here = notes.filter((note) => note.step === step);
  const said = next ? `Next: ${next}` : capital(scene.result?.text ?? "");
  redraw(coming, [said, here, names()], () => [h("p", null, named(said)), ...here.map(noteText)]);
}

addEventListener("keydown", (event) => {
  if (!state.review || event.altKey || event.target === slider || document.querySelector("dialog[open]")) return;
  const steps = { ArrowLeft: -1, ArrowRight: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity }[event.key];
  if (steps === undefined) return;
  event.preventDefault();
  stepBy(steps);
});
