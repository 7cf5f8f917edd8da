// What interrupts play: a lost connection, a mistake in the rules, a record that cannot be saved, or a vote.

import { button, h, icon, iconButton } from "../editor/dom.js";
import { sentence } from "../editor/wording.js";
import { redraw, region } from "./drawing.js";
import { rename } from "./header.js";
import { post } from "./server.js";
import { state } from "./store.js";
import { named, names, seatList, seatName } from "./words.js";

/** @import { Child } from "../editor/dom.js" */
/** @import { View } from "./types" */

/** @type {(kind: string, picture: string, body: Child[], ...actions: Child[]) => HTMLElement} */
const banner = (kind, picture, body, ...actions) => h("div", { class: `notice ${kind}`, role: "alert" }, icon(picture), h("div", null, body), actions);

/** @param {NonNullable<View["problem"]>} problem */
function problemBanner({ message, place, excerpt, hint, parted }) {
  const body = [
    h("p", null, h("b", null, sentence(message))),
    place && h("p", null, h("code", null, place)),
    excerpt && h("pre", null, excerpt),
    hint && h("p", null, sentence(hint)),
  ];
  const goOn = parted && button("Play on from there", () => post("/host/retry", { fromParting: true }));
  const retry = button("Try again", () => post("/host/retry"), { class: "primary" });
  return banner("error", "alert-circle-outline", body, ...(state.view.host ? [goOn, retry] : []));
}

/** @param {NonNullable<View["takeBack"]>} vote */
function voteBanner({ seat, waiting }) {
  const { you } = state.view;
  /** @type {(label: string, agree: boolean) => HTMLElement} */
  const vote = (label, agree) => button(label, () => post("/take-back", { agree, asker: seat }), { class: agree && "primary" });
  const asked = seat === you ? "You have asked to take back your last move." : `seat ${seat} asks to take back their last move.`;
  if (waiting.includes(you)) return banner("", "undo", named(asked), vote("Refuse", false), vote("Allow", true));
  return banner("", "undo", named(`${asked} Waiting for ${seatList(waiting)}.`), seat === you && vote("Never mind", false));
}

/** A guest is asked for a name, without being kept from playing. */
function greeting() {
  const dismiss = () => {
    sessionStorage.setItem("greeted", "yes");
    drawBanners();
  };
  const words = h("div", null, named(`You are seat ${state.view.you}.`));
  return h("div", { class: "notice greeting" }, words, button("Enter your name", rename), iconButton("close", "Dismiss", dismiss));
}

export function drawBanners() {
  const { offline, view } = state;
  const unsaved = view?.host?.unsaved;
  const nameless = view && !view.host && seatName(view.you) === `Player ${view.you}` && !sessionStorage.getItem("greeted");
  redraw(region("banners"), [nameless, offline, view?.problem, view?.takeBack, unsaved, view && names()], () => [
    offline && banner("warning", "wifi-off", [offline]),
    view?.problem && problemBanner(view.problem),
    unsaved && banner("warning", "content-save-alert-outline", [`The game is not being saved. ${sentence(unsaved)}`]),
    view?.takeBack && voteBanner(view.takeBack),
    nameless && greeting(),
  ]);
}
