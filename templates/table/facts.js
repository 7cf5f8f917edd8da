// The game's public state. Each fact is shown with what it is about: a seat, a team, a piece, a space, or the game.

import { h } from "../editor/dom.js";
import { capital } from "../editor/wording.js";
import { redraw, region, styled } from "./drawing.js";
import { facesOf, seatOf, shownScene } from "./store.js";
import { named, names, plain, readable, seatName } from "./words.js";

/** @import { Fact, Part, Scene } from "./types" */

/**
 * What a fact says of one piece or space: `brief` on the table, and `text` in an enlargement. `faces` are
 * the pieces that the fact joins into one thing, such as a fighter's card and standee.
 * @typedef {{label: string, text: string, brief: string, seat?: number, faces?: string[]}} Mark
 */

/** @type {WeakMap<Scene, Map<string, Mark[]>>} */
const marksByScene = new WeakMap();

/** @type {(pile: string, position?: number) => string} */
const placeKey = (pile, position) => JSON.stringify([pile, position]);

/** @param {Part} part */
const placesOf = (part) => part.at?.map((at) => placeKey(...at)) ?? (part.pile ? [placeKey(part.pile)] : []);

/** @param {Fact} fact */
const factText = (fact) => fact.lines.map((line) => readable(line.text)).join("; ") || "None";

/** Whether a fact's value is just one thing, as the place of a flag or of a player's avatar is. @param {Fact} fact */
const isPointer = ({ lines }) => lines.length === 1 && lines[0].parts.length === 1 && (lines[0].parts[0].at?.length ?? 1) === 1;

/** @param {Scene} scene */
function findMarks(scene) {
  /** @type {Map<string, Mark[]>} */
  const marks = new Map();
  /** @type {(part: Part, mark: Mark) => void} */
  const add = (part, mark) => {
    for (const place of placesOf(part)) marks.set(place, [...(marks.get(place) ?? []), mark]);
  };
  for (const fact of scene.facts) {
    const { about, lines } = fact;
    const label = capital(fact.label);
    if (about && placesOf(about).length) {
      const text = factText(fact);
      add(about, { label, text, brief: text === "None" ? "" : text });
      continue;
    }
    // One seat's list may happen to hold just one thing. It is a place only if every seat has one.
    const alike = about?.seat ? scene.facts.filter((other) => other.label === fact.label && isPointer(other)) : null;
    const points = isPointer(fact) && (!alike || alike.length === scene.players.length);
    const whose = about?.text ?? "";
    for (const line of lines) {
      const [first] = line.parts;
      if (points && about?.seat) add(first, { label, text: whose, brief: "", seat: about.seat });
      else if (points) add(first, { label, text: whose || (first.face ? "this" : first.text), brief: label });
      else for (const part of line.parts) add(part, { label, text: whose ? `${whose}: ${line.text}` : line.text, brief: "", faces: facesOf(part) });
    }
  }
  return marks;
}

/** The marks on a piece or, without a position, on a pile or space. @param {string} pile @param {number} [position] */
export function marksAt(pile, position) {
  const scene = shownScene();
  if (!scene) return [];
  if (!marksByScene.has(scene)) marksByScene.set(scene, findMarks(scene));
  return marksByScene.get(scene)?.get(placeKey(pile, position)) ?? [];
}

/** The small form of marks, to lie on their piece or space. @param {Mark[]} marks */
export function badges(marks) {
  const made = marks.map(({ label, seat, brief }) => {
    if (!seat) return brief && h("span", { class: brief.length > 3 ? "mark long" : "mark" }, brief.length <= 3 && h("i", null, `${label.split(" ")[0]} `), plain(brief));
    const initial = seatName(seat).match(/ (\d\d?)$/)?.[1] ?? [...seatName(seat)][0];
    return styled(h("span", { class: "mark pin" }, initial), { seat: seatOf(seat)?.color ?? "gray" });
  });
  return made.some(Boolean) && h("span", { class: "marks", "aria-hidden": true }, made);
}

/** @param {Mark[]} marks */
export function markList(marks) {
  const rows = marks.map((mark) => h("div", null, h("dt", null, mark.label), h("dd", null, named(mark.text))));
  return rows.length > 0 && h("dl", { class: "facts" }, rows);
}

/** Write a line so that each piece that it names can be enlarged. @param {Fact["lines"][number]} line */
function factLine({ text, parts }) {
  const made = h("dd");
  let rest = readable(text);
  for (const part of parts) {
    const [face] = facesOf(part);
    const start = face && part.text ? rest.indexOf(part.text) : -1;
    if (start < 0) continue;
    made.append(...named(rest.slice(0, start)), h("span", { class: "mention", "data-face": face }, named(part.text)));
    rest = rest.slice(start + part.text.length);
  }
  made.append(...named(rest));
  return made;
}

/** @param {Fact[]} facts @param {(fact: Fact) => string} [label] */
export function factList(facts, label = (fact) => fact.label) {
  const rows = facts.map((fact) => {
    const lines = fact.lines.length ? fact.lines.map(factLine) : [h("dd", null, "None")];
    const long = lines.length > 1 && fact.lines.some((line) => line.text.length > 14 || line.parts.length > 1);
    return h("div", { class: long && "several" }, h("dt", null, named(capital(label(fact)))), lines);
  });
  return rows.length > 0 && h("dl", { class: "facts" }, rows);
}

/** Fill the panel with the facts that no seat's or team's panel shows. Those that mark the table are folded away. */
export function drawFacts() {
  const facts = (shownScene()?.facts ?? []).filter(({ about }) => !about?.seat && !about?.team);
  const panel = region("state");
  redraw(panel, [facts, names()], () => {
    const open = new Set([...panel.querySelectorAll("details[open] > summary")].map((each) => each.textContent));
    const groups = Map.groupBy(facts.filter((fact) => fact.about), (fact) => capital(fact.label));
    const folded = [...groups].map(([label, group]) => {
      const unmarked = group.some(({ about }) => about && !placesOf(about).length);
      const list = factList(group, (fact) => fact.about?.text ?? "");
      return h("details", { open: unmarked || open.has(label) }, h("summary", null, label), list);
    });
    return [factList(facts.filter((fact) => !fact.about)), ...folded];
  });
}
