// The player's own hand, large and always in view.

import { h, iconButton, menu } from "../editor/dom.js";
import { capital } from "../editor/wording.js";
import { all, redraw, region, styled } from "./drawing.js";
import { pileElement } from "./pieces.js";
import { faceOf, facesIn, handPiles, state, update } from "./store.js";

/** @param {MouseEvent} event */
function chooseOrder(event) {
  const faces = handPiles().flatMap((pile) => facesIn(pile.id).map(faceOf));
  const columns = new Set(faces.flatMap((face) => Object.keys(face.values)));
  /** @type {(label: string, sort: string | null) => import("../editor/dom.js").MenuItem} */
  const item = (label, sort) => ({
    label,
    icon: sort === state.sort ? "check" : "blank",
    run() {
      sessionStorage.setItem("sort", JSON.stringify(sort));
      update({ sort });
    },
  });
  const byColumn = [...columns].map((column) => item(capital(column), column));
  menu(/** @type {Element} */ (event.currentTarget), [item("The game's order", ""), item("Newest first", null), null, ...byColumn]);
}

export function drawHand() {
  const hand = region("hand");
  const piles = handPiles();
  const sorter = () => iconButton("sort", "Sort your hand", chooseOrder, { "aria-haspopup": "menu" });
  redraw(hand, [piles, Boolean(state.review)], () => piles.length > 0 && [h("div", { class: "piles" }, piles.map((pile) => pileElement(pile, true))), sorter()]);
  hand.classList.toggle("bare", piles.every((pile) => !facesIn(pile.id).length));
  for (const pile of all(".pile", hand)) styled(pile, { count: facesIn(pile.dataset.pile ?? "").length });
}
