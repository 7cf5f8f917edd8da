// The bar along the top: whose turn it is, and all that a player can do besides answering.

import { askText, button, h, iconButton, menu } from "../editor/dom.js";
import { capital } from "../editor/wording.js";
import { redraw, region, styled } from "./drawing.js";
import { openNewGame, openSavedGames, openSeats } from "./host.js";
import { openLibrary } from "./library.js";
import { openLog } from "./log.js";
import { openNotes, writeNote } from "./notes.js";
import { showStep } from "./review.js";
import { scoreTag, scoring, seatsFromYou } from "./seats.js";
import { post } from "./server.js";
import { narrow, seatOf, shownScene, state } from "./store.js";
import { named, names, nameTag, seatName } from "./words.js";

/** @import { MenuItem } from "../editor/dom.js" */
/** @import { Scene } from "./types" */

const THEMES = { "": "Match the system", light: "Light", dark: "Dark" };
document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";

export async function rename() {
  const name = await askText("Your name", "The other players see this", seatName(state.view.you), "Save");
  if (name) post("/name", { name });
}

const takeBack = () => post("/take-back", { agree: true });
const notes = () => (state.view.notes.length ? openNotes(showStep) : writeNote());

/** @type {(entry: [string, string]) => MenuItem} */
const themeItem = ([theme, label]) => ({
  label,
  icon: theme === document.documentElement.dataset.theme ? "check" : "blank",
  run() {
    localStorage.setItem("theme", theme);
    document.documentElement.dataset.theme = theme;
  },
});

/** @param {MouseEvent} event */
function openMenu(event) {
  const { host, you, reviewable, scene } = state.view;
  const away = Boolean(seatOf(you)?.bot);
  const hosting = [
    { label: "Seats and pace", icon: "account-multiple-outline", run: openSeats },
    { label: "New game", icon: "plus", run: openNewGame },
    { label: "Saved games", icon: "folder-open-outline", run: openSavedGames },
    null,
  ];
  menu(/** @type {Element} */ (event.currentTarget), [
    { label: "Change your name", icon: "account-edit-outline", run: rename },
    { label: away ? "Take my seat back" : "Let a bot play for me", icon: "robot-outline", disabled: Boolean(scene?.result), run: () => post("/away", { away: !away }) },
    { label: "Notes", icon: "note-edit-outline", run: notes },
    { label: "Log", icon: "format-list-bulleted", run: openLog },
    { label: "Review the game", icon: "history", disabled: !reviewable, run: () => showStep(0) },
    null,
    ...(host ? hosting : []),
    ...Object.entries(THEMES).map(themeItem),
  ]);
}

/** What to say in place of whose turn it is, if anything. */
function notOneTurn() {
  if (state.review) return "";
  if (state.view.problem) return "Stopped";
  return state.view.question?.together ? "All choose at once" : "";
}

/** @param {Scene} scene */
function turnLine({ turn, phase, current, result }) {
  const yours = current === state.view.you && !state.review && !state.view.host?.replay;
  const whose = result ? "Game over" : notOneTurn() || (yours ? "Your turn" : named(`seat ${current}'s turn`));
  return [h("b", null, whose), h("span", { class: "muted" }, [`Turn ${turn}`, capital(phase)].filter(Boolean).join(" · "))];
}

/** On a narrow screen the seats are further down the page, so their scores are repeated here. @param {Scene} scene */
function scoreboard(scene) {
  return seatsFromYou().map(({ number, color, team }) => {
    const show = () => document.querySelector(`[data-seat="${number}"]`)?.parentElement?.scrollIntoView({ block: "nearest" });
    const byTeam = team !== null && scoring(scene.teams) && scoreTag(scene.teams[team - 1].score);
    const attributes = { type: "button", class: scene.waiting.includes(number) && "current", onclick: show };
    return styled(h("button", attributes, nameTag(number), scoring(scene.players) ? scoreTag(scene.players[number - 1].score) : byTeam), { seat: color });
  });
}

function tools() {
  const { layout, view } = state;
  /** @type {(label: string, icon: string, run: () => unknown, disabled?: boolean) => HTMLElement} */
  const tool = (label, icon, run, disabled) => (narrow.matches ? iconButton(icon, label, run, { disabled }) : button(label, run, { icon, class: "quiet", disabled }));
  /** @type {(first: "rules" | "aids") => () => unknown} */
  const library = (first) => () => state.layout && openLibrary(state.layout, first);
  return [
    tool("Take back", "undo", takeBack, !view.canTakeBack || Boolean(view.takeBack)),
    Boolean(layout?.documents.length || layout?.notes.length) && tool("Rules", "book-open-variant", library("rules")),
    Boolean(layout?.aids.length) && tool("Aids", "card-text-outline", library("aids")),
    !narrow.matches && tool(view.notes.length ? `Notes (${view.notes.length})` : "Note", "note-edit-outline", notes),
    !narrow.matches && view.host && tool("Seats", "account-multiple-outline", openSeats),
    !narrow.matches && h("button", { type: "button", class: "quiet", title: "Change your name", onclick: rename }, nameTag(view.you)),
  ];
}

const parts = { title: h("h1"), turn: h("p", { class: "turn" }), tools: h("nav", { "aria-label": "Table" }), scores: h("div", { class: "scoreboard" }) };

export function drawHeader() {
  const { view, layout } = state;
  const scene = shownScene();
  redraw(region("header"), null, () => [parts.title, parts.turn, parts.tools, iconButton("dots-vertical", "More", openMenu, { "aria-haspopup": "menu" }), parts.scores]);
  redraw(parts.title, layout?.title ?? "", () => layout?.title ?? "Punchboard");
  redraw(parts.turn, [scene?.turn, scene?.phase, scene?.current, scene?.result, notOneTurn(), Boolean(state.review), names()], () => scene && turnLine(scene));
  redraw(parts.tools, [view.canTakeBack, view.takeBack, view.notes.length, layout?.documents, layout?.aids.length, names(), narrow.matches], tools);
  redraw(parts.scores, narrow.matches && [scene?.players, scene?.teams, scene?.waiting, names()], () => narrow.matches && scene && scoreboard(scene));
  document.title = `${view.question ? "● Your move – " : ""}${layout?.title ?? "Punchboard"}`;
}
