// What the mouse, a finger and the keys do on the table: choose what is lit, and look closely at anything else.

import { stepBack } from "./choosing.js";
import { all, region } from "./drawing.js";
import { hideCloseup, openBoard, openPiece, openPile, showCloseup } from "./looking.js";
import { choiceUnder, offerOf } from "./offers.js";
import { placeOf } from "./pieces.js";
import { state } from "./store.js";

const HOVER = 220;
const LONG_PRESS = 450;
const DOUBLE_TAP = 400;
const LOOKABLE = "[data-face], .space";

/** @type {(event: Event, selector: string) => HTMLElement | null} */
const closest = (event, selector) => (event.target instanceof Element ? event.target.closest(selector) : null);

/** @param {HTMLElement} element */
function choose(element) {
  dropHover();
  offerOf(element)?.take(placeOf(element));
}

/** @param {HTMLElement} element */
function look(element) {
  const { face, pile } = element.dataset;
  const at = placeOf(element);
  dropHover();
  if (at) openPile(...at);
  else if (face) openPiece(face);
  else if (pile) openPile(pile);
}

// Hovering

let timer = 0;
/** @type {HTMLElement | null} */
let hovered = null;

function dropHover() {
  clearTimeout(timer);
  hideCloseup();
}

/** @param {HTMLElement | null} element */
function hover(element) {
  hovered = element;
  dropHover();
  if (element && !element.closest("dialog")) timer = setTimeout(() => element.isConnected && showCloseup(element, offerOf(element)?.hint), HOVER);
}

/** Put away the enlargement of a piece that has left the table. */
export function checkHover() {
  if (hovered && !hovered.isConnected) hover(null);
}

// A piece that arrives under a resting pointer is not enlarged, so this waits for the pointer to move.
addEventListener("pointermove", (event) => {
  const element = closest(event, LOOKABLE);
  if (event.pointerType === "mouse" && element !== hovered) hover(event.buttons ? null : element);
  if (event.pointerType !== "mouse" && Math.hypot(event.x - press.x, event.y - press.y) > 10) clearTimeout(timer);
});
document.documentElement.addEventListener("pointerleave", () => hover(null));
addEventListener("focusin", (event) => {
  const focused = closest(event, "[data-choice]:focus-visible");
  hover(focused?.matches(LOOKABLE) ? focused : (focused?.querySelector(".piece") ?? null));
});

// Pressing and clicking

let press = { x: 0, y: 0, touch: false, long: false };
let lastChoice = { x: 0, y: 0, time: -Infinity };
/** Whether the click before this one made a choice, or stepped back from one. */
let justChose = false;

addEventListener("pointerdown", (event) => {
  press = { x: event.x, y: event.y, touch: event.pointerType !== "mouse", long: false };
  dropHover();
  const element = closest(event, LOOKABLE);
  if (!press.touch || !event.isPrimary || !element || element.closest("dialog")) return;
  timer = setTimeout(() => {
    press.long = true;
    look(element);
  }, LONG_PRESS);
});
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => press.touch && clearTimeout(timer));

addEventListener("contextmenu", (event) => {
  const element = closest(event, LOOKABLE);
  if (press.long || (element && !element.closest("dialog"))) event.preventDefault();
  if (element && !press.touch && !element.closest("dialog")) look(element);
});

/** Whether a click is the tail of a double click, which may by now be over the next question. @param {MouseEvent} event */
function isEcho(event) {
  if (!justChose || event.detail === 0) return false;
  // Some phones count every tap as a first click.
  const soon = event.timeStamp - lastChoice.time < DOUBLE_TAP && Math.hypot(event.x - lastChoice.x, event.y - lastChoice.y) < 20;
  return event.detail === 2 || (soon && (press.touch || event.detail > 2));
}

addEventListener("click", (event) => {
  if (isEcho(event) || (press.long && event.detail > 0)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    justChose = Boolean(choiceUnder(event) ?? closest(event, "button.back"));
    lastChoice = { x: event.x, y: event.y, time: event.timeStamp };
  }
}, { capture: true });

addEventListener("click", (event) => {
  if (closest(event, "dialog")) return;
  const { opens, opensBoard } = closest(event, ".caption")?.dataset ?? {};
  const board = state.layout?.boards[Number(opensBoard)];
  const choice = choiceUnder(event);
  const element = closest(event, "[data-face], .space");
  if (opens) openPile(opens);
  else if (board) openBoard(board);
  else if (choice) choose(choice);
  else if (element) look(element);
});

// Most mouse wheels turn only up and down, so that scrolls a long hand or strip sideways.
region("dock").addEventListener("wheel", (event) => {
  const row = closest(event, "#hand > .piles, .strip");
  if (row && !event.ctrlKey && Math.abs(event.deltaY) > Math.abs(event.deltaX)) row.scrollBy(event.deltaY, 0);
}, { passive: true });

// Keys

addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]") || closest(event, "input")) return;
  const choice = closest(event, "[data-choice]");
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") {
    dropHover();
    stepBack();
  } else if (choice && choice === event.target && (event.key === "Enter" || event.key === " ")) {
    event.preventDefault();
    if (!event.repeat) choose(choice);
  } else if (step && !state.review && !event.altKey && (choice || closest(event, "#asking"))) {
    const choices = all("[data-choice]").filter((each) => each.checkVisibility());
    const now = choice ? choices.indexOf(choice) : Math.min(0, -step);
    event.preventDefault();
    choices.at((now + step) % choices.length)?.focus();
  }
});
