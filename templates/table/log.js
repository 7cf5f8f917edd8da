// What has happened: the log, and on a narrow screen its latest lines above the question.

import { button, h, iconButton } from "../editor/dom.js";
import { capital } from "../editor/wording.js";
import { redraw, region, sheet } from "./drawing.js";
import { complain, get } from "./server.js";
import { narrow, seatOf, shownScene, state } from "./store.js";
import { named, names, readable } from "./words.js";

/** @import { Entry } from "./types" */

const MOST_KEPT = 160;
const LATEST = 3;

const lines = h("ol", { class: "log-lines", role: "log", tabindex: 0, "aria-label": "What has happened" });
const ticker = h("button", { type: "button", class: "ticker", title: "Show the log", onclick: openLog });
const folder = iconButton("chevron-down", "Fold the hand away", () => {
  folder.ariaPressed = String(region("dock").classList.toggle("folded"));
}, { "aria-pressed": false });
let drawn = { of: "", last: -1 };

/** In a choice with its prompt, the prompt recedes. @param {string} text */
function wording(text) {
  const [, who, prompt, answer] = text.match(/^((?:seat|team) \d+), (.*?) → (.*)$/s) ?? [];
  if (!who) return named(capital(text));
  return [...named(capital(who)), h("span", { class: "muted" }, " ", named(prompt), " → "), ...named(readable(answer))];
}

/** That somebody chose a card which cannot be seen says nothing: the move that follows tells all. @param {Entry} entry */
const saysNothing = ({ kind, text }) => kind === "choice" && /^(seat|team) \d+ chooses a hidden \w+$/.test(text);

/** @param {Entry} entry */
function line(entry) {
  const { number, kind, text, move } = entry;
  const face = move && new Set(move.faces).size === 1 ? move.faces[0] : null;
  return h("li", { class: kind, hidden: saysNothing(entry), "data-number": number, "data-face": face }, wording(text));
}

export async function openLog() {
  try {
    /** @type {Entry[]} */
    const entries = state.review?.scene.log ?? (await get("/log"));
    const list = h("ol", { class: "log-lines" }, entries.map(line));
    sheet("Log", "whole-log", list);
    list.lastElementChild?.scrollIntoView();
  } catch (error) {
    complain(error);
  }
}

/** The number of the player's own last choice. All after it is news to them. @param {Entry[]} log */
function lastOwnChoice(log) {
  const own = new RegExp(`^(seat ${state.view.you}|team ${seatOf(state.view.you)?.team})\\b`);
  return log.findLast((entry) => entry.kind === "choice" && own.test(entry.text))?.number ?? -1;
}

export function drawLog() {
  const log = shownScene()?.log ?? [];
  redraw(region("log"), null, () => [h("header", null, h("h3", null, "Log"), button("Show all", openLog, { class: "quiet" })), h("div", null, lines)]);
  const of = JSON.stringify([state.view.game, state.review?.step, names()]);
  if (of !== drawn.of || (log[0]?.number ?? 0) > drawn.last + 1) {
    lines.replaceChildren();
    drawn = { of, last: -1 };
  }
  lines.append(...log.filter((entry) => entry.number > drawn.last).map(line));
  drawn.last = log.at(-1)?.number ?? -1;
  while (lines.childElementCount > MOST_KEPT) lines.firstElementChild?.remove();
  const seen = state.review ? Infinity : lastOwnChoice(log);
  for (const each of lines.children) each.classList.toggle("news", Number(each.getAttribute("data-number")) > seen);

  const latest = narrow.matches ? log.filter((entry) => entry.kind !== "turn" && !saysNothing(entry)).slice(-LATEST) : [];
  redraw(region("latest"), null, () => [ticker, folder]);
  redraw(ticker, [latest, names()], () => h("span", null, latest.map((entry) => h("span", { class: entry.kind }, wording(entry.text)))));
}
