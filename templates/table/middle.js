// The boards and shared piles: as in the setup diagram on a wide screen, and in reading order on a narrow one.
// Piles that the diagram leaves in the box lie small beside the facts.

import { h, svg } from "../editor/dom.js";
import { capital } from "../editor/wording.js";
import { all, redraw, region, styled } from "./drawing.js";
import { badges, marksAt } from "./facts.js";
import { picture } from "./pictures.js";
import { piece, pileElement } from "./pieces.js";
import { facesIn, narrow, shownScene, state } from "./store.js";
import { names } from "./words.js";
import { zoomable } from "./zoom.js";

/** @import { Board, Box, Layout } from "./types" */

/** @type {Record<string, string>} */
const CORNERS = { hex: "50,0 100,25 100,75 50,100 0,75 0,25", "hex-flat": "25,0 75,0 100,50 75,100 25,100 0,50" };

/** @param {HTMLElement} element @param {Box} box */
function placed(element, [x, y, w, tall]) {
  element.classList.add("placed");
  return styled(element, { x, y, w, h: tall });
}

/** The outline is drawn twice, so that a lit space can have a dark rim. @param {string} shape */
function outline(shape) {
  const round = shape === "circle" || shape === "ellipse";
  const path = round ? svg("circle", { cx: 50, cy: 50, r: 50 }) : svg("polygon", { points: CORNERS[shape] ?? "0,0 100,0 100,100 0,100" });
  return svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true }, path.cloneNode(), path);
}

/** @param {Board} board @param {number} index */
function boardElement(board, index) {
  const spaces = board.spaces.map(({ pile, box, shape }) =>
    placed(h("div", { class: "space", "data-pile": pile }, outline(shape)), box),
  );
  const lots = board.spaces.map(({ pile }) => h("div", { class: "standing", "data-on": pile }));
  const labels = board.spaces.map(({ pile, box }) => placed(h("div", { class: "space-marks", "data-on": pile }), box));
  const print = board.face && h("div", { class: "print" }, picture(board.face));
  return h("div", { class: board.face ? "board" : "board plan", "data-board": index }, print, spaces, lots, labels);
}

/** @param {Board} board @param {number} index */
function boardCaption(board, index) {
  const attributes = { type: "button", class: "caption", "data-opens-board": index, "aria-label": `Look at ${board.title}` };
  return h("button", attributes, h("span", null, capital(board.title)));
}

/** @param {Layout} layout */
function arranged(layout) {
  const boards = layout.boards.map((board, index) => placed(h("div", { class: "spot" }, boardElement(board, index), boardCaption(board, index)), board.box));
  const piles = layout.piles.flatMap((pile) => (pile.box ? placed(pileElement(pile), pile.box) : []));
  return boards.length + piles.length > 0 && zoomable(h("div", { class: "stage" }, boards, piles), layout.middle);
}

/** @param {Layout} layout */
function flowing(layout) {
  const boards = layout.boards.map((board, index) => {
    const window = zoomable(h("div", { class: "stage" }, boardElement(board, index)), [board.box[2], board.box[3]]);
    return { box: board.box, element: h("div", { class: "spot" }, window, boardCaption(board, index)) };
  });
  const piles = layout.piles.flatMap((pile) => (pile.box ? { box: pile.box, element: pileElement(pile) } : []));
  const inOrder = [...boards, ...piles].sort((one, other) => one.box[1] - other.box[1] || one.box[0] - other.box[0]);
  return inOrder.map((each) => each.element);
}

/** @param {HTMLElement} lot */
function drawStanding(lot) {
  const pile = lot.dataset.on ?? "";
  const faces = facesIn(pile);
  const boxes = shownScene()?.standing[pile] ?? [];
  redraw(lot, faces.length && [faces, boxes, faces.map((_, position) => marksAt(pile, position)), names()], () => {
    const made = boxes.map(([x, y, w, tall, turn], position) => styled(placed(piece(faces[position], [pile, position]), [x, y, w, tall]), { turn }));
    return made.reverse();
  });
}

export function drawMiddle() {
  const { layout } = state;
  redraw(region("middle"), [layout?.middle, layout?.boards, layout?.piles, narrow.matches], () => {
    if (!layout) return null;
    styled(region("table"), { width: layout.middle[0], height: Math.max(1, layout.middle[1]) });
    region("table").classList.toggle("boardless", !layout.boards.length);
    return narrow.matches ? flowing(layout) : arranged(layout);
  });
  redraw(region("aside"), layout?.piles, () => {
    const aside = layout?.piles.filter((pile) => !pile.box && pile.seat === null && pile.team === null) ?? [];
    return aside.map((pile) => pileElement({ ...pile, style: "stack" }));
  });
  for (const lot of all(".standing")) drawStanding(lot);
  for (const label of all(".space-marks")) {
    const marks = marksAt(label.dataset.on ?? "");
    redraw(label, marks.length && [marks, names()], () => badges(marks));
  }
}
