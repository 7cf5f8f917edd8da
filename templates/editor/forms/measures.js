// Controls for measures that have several parts: boxes, padding, corners, offsets, ranges and sizes.

import { h, icon } from "../dom.js";
import { adorned, fillSelect, typingBox } from "./inputs.js";
import { asText, isUnset, same, typed } from "./values.js";

/** @import { Control, Field, Wiring } from "./values.js" */

/**
 * @typedef {object} Parts
 * @property {string[][]} names Each part has a letter to show and a name to be read out.
 * @property {(value: any) => any[]} split
 * @property {(parts: any[]) => any} join It is given null for a part that is blank and inherits nothing.
 * @property {number} [step]
 */

/** @type {(field: Field, wiring: Wiring, parts: Parts) => Control} */
function partsControl(field, { commit }, { names, split, join, step = 0.5 }) {
  const finish = () => {
    if (boxes.every(({ input }) => !input.value.trim())) commit(null);
    else commit(join(boxes.map(({ input }) => typed(input.value) ?? typed(input.placeholder))));
  };
  const boxes = names.map(([, name]) => typingBox(`${field.label}: ${name}`, finish, { step }));
  const parts = boxes.map(({ input }, at) => adorned(input, { before: names[at][0] }));
  return {
    element: h("div", { class: "form-parts" }, ...parts),
    wide: field.kind === "box",
    show(value, inherited) {
      const [own, usual] = [value, inherited].map((each) => (isUnset(each) ? [] : split(each)));
      for (const [at, box] of boxes.entries()) box.show(own[at], usual[at]);
    },
  };
}

/** @param {any} value */
const atCommas = (value) => (Array.isArray(value) ? value : asText(value).split(/\s*[;,]\s*/));

/** @param {any} value */
function allRound(value) {
  const sides = Array.isArray(value) ? value : [value];
  return [0, 1, 2, 3].map((at) => sides[at % sides.length]);
}

/**
 * Write four sides as briefly as they can be. A blank side takes the first that is given.
 * @param {any[]} parts
 * @param {boolean} pairs Two values may stand for the four.
 */
function briefly(parts, pairs) {
  const sides = parts.map((part) => part ?? parts.find((other) => !isUnset(other)));
  if (sides.every((side) => same(side, sides[0]))) return sides[0];
  return pairs && same(sides.slice(0, 2), sides.slice(2)) ? sides.slice(0, 2) : sides;
}

/** @type {Record<string, Parts>} */
const PARTS = {
  box: {
    names: [["X", "left"], ["Y", "top"], ["W", "width"], ["H", "height"]],
    split: atCommas,
    join: (parts) => parts.map((part, at) => part ?? (at < 2 ? 0 : "100%")),
  },
  padding: {
    names: [["↑", "top"], ["→", "right"], ["↓", "bottom"], ["←", "left"]],
    split: allRound,
    join: (parts) => briefly(parts, true),
  },
  corners: {
    names: [["↖", "top left"], ["↗", "top right"], ["↘", "bottom right"], ["↙", "bottom left"]],
    split: allRound,
    join: (parts) => briefly(parts, false),
  },
  offset: {
    names: [["→", "right"], ["↓", "down"]],
    split: atCommas,
    join: (parts) => parts.map((part) => part ?? 0),
  },
  range: {
    names: [["from", "from"], ["to", "to"]],
    split(value) {
      const [first, last] = asText(value).split(/(?<=\d)\s*(?:\.{2,3}|[-–]|to)\s*/);
      return [first, last ?? first];
    },
    join([first, last]) {
      if (isUnset(first) || isUnset(last) || first === last) return first ?? last;
      return first > last ? `${last}..${first}` : `${first}..${last}`;
    },
    step: 1,
  },
};

/** @type {(field: Field, wiring: Wiring) => Control} */
export function measureControl(field, wiring) {
  const apart = partsControl(field, wiring, PARTS[field.kind]);
  return field.kind === "padding" || field.kind === "corners" ? togetherOrApart(field, wiring, apart) : apart;
}

/**
 * Show one box for all four sides, until they differ or the designer asks for each.
 * @type {(field: Field, wiring: Wiring, apart: Control) => Control}
 */
function togetherOrApart(field, { commit }, apart) {
  const all = typingBox(field.label, (text) => commit(typed(text)), { step: 0.5, min: 0 });
  const together = adorned(all.input, { after: field.unit });
  const toggle = h("button", { type: "button", class: "form-tool", title: "Set each separately", "aria-label": `${field.label}: set each separately` }, icon("crop-free"));
  let asked = false;
  let differing = false;
  const arrange = () => {
    together.hidden = asked || differing;
    apart.element.hidden = !together.hidden;
    toggle.setAttribute("aria-pressed", String(together.hidden));
  };
  toggle.addEventListener("click", () => {
    asked = !together.hidden;
    if (differing) commit(typed(apart.element.querySelector("input")?.value ?? "") ?? 0);
    arrange();
  });
  return {
    element: h("div", { class: "form-line" }, together, apart.element, toggle),
    show(value, inherited) {
      differing = Array.isArray(value ?? inherited);
      if (!differing) all.show(value, inherited);
      apart.show(value, inherited);
      arrange();
    },
  };
}

const MM = /** @type {Record<string, number>} */ ({ "": 1, mm: 1, cm: 10, in: 25.4, inch: 25.4, inches: 25.4, '"': 25.4, pt: 25.4 / 72 });

/**
 * Find the width and height in mm that a size stands for, or nothing if it cannot be read.
 * @param {any} value
 * @param {Field["choices"]} choices
 * @returns {number[]}
 */
export function measured(value, choices = []) {
  const [, words, turn] = /^(.*?)(?:[\s,-]+(landscape|portrait))?$/s.exec(asText(value).trim().toLowerCase()) ?? [];
  let size = choices.find((each) => each.value === words.replace(/[\s_]+/g, "-"))?.size;
  if (!size) {
    const sides = words.split(/\s*(?:[x×*]|by)\s*/).map((side) => /^([\d.,]+)\s*(.*)$/.exec(side) ?? ["", "?", ""]);
    const last = sides[sides.length - 1];
    size = [sides[0], last].map(([, amount, unit]) => Number(amount.replace(",", ".")) * MM[unit || last[2]]);
  }
  if (size.some(Number.isNaN)) return [];
  const turned = turn && size[0] > size[1] !== (turn === "landscape");
  return (turned ? [size[1], size[0]] : size).map((side) => Math.round(side * 100) / 100);
}

/** These shapes have one length for their size, and these words say which. */
const ONE_LENGTH = /** @type {Record<string, string>} */ ({
  square: "mm a side", circle: "mm across", hex: "mm across the flats", "hex-flat": "mm across the flats",
});

/** @type {(field: Field, wiring: Wiring) => Control} */
export function sizeControl(field, wiring) {
  const choices = field.choices ?? [];
  const named = choices.map(({ value, label, size }) => ({ value, label: `${label} (${size?.join(" × ")} mm)` }));
  const select = h("select", { "aria-label": field.label, hidden: !choices.length });
  select.addEventListener("change", () => wiring.commit(select.value || null));
  const sides = partsControl(field, wiring, {
    names: [["W", "width in mm"], ["H", "height in mm"]],
    split: (value) => measured(value, choices),
    join(parts) {
      const [width, height] = parts.map((part) => part ?? parts[0] ?? parts[1]);
      const unit = typeof height === "number" ? " mm" : "";
      return width === height ? `${height}${unit}` : `${width} x ${height}${unit}`;
    },
    step: 1,
  });
  let size = /** @type {number[]} */ ([]);
  let name = "";
  const turn = h("button", { type: "button", class: "form-tool", title: "Swap width and height", "aria-label": `${field.label}: swap width and height` }, icon("phone-rotate-landscape"));
  turn.addEventListener("click", () => {
    const usual = choices.find((each) => each.value === name)?.size;
    if (usual) wiring.commit(same(usual, size) ? `${name} landscape` : name);
    else wiring.commit(`${size[1]} x ${size[0]} mm`);
  });
  const length = typingBox(`${field.label}: across in mm`, (text) => {
    const value = typed(text);
    wiring.commit(typeof value === "number" ? `${value} mm` : value);
  }, { step: 1, min: 1 });
  const unit = h("span", { "aria-hidden": "true" });
  const regular = h("label", { class: "form-adorned" }, length.input, unit);
  const oblong = h("div", { class: "form-stack" }, select, h("div", { class: "form-line" }, sides.element, turn));
  return {
    element: h("div", {}, oblong, regular),
    show(value, inherited, shape) {
      unit.textContent = ONE_LENGTH[asText(shape).toLowerCase()] ?? "";
      regular.hidden = !unit.textContent;
      oblong.hidden = !regular.hidden;
      // An inherited hexagon comes as its width and height, of which the lesser is across the flats.
      const [own, usual] = [value, inherited].map((each) => measured(each, choices).sort((a, b) => a - b)[0]);
      length.show(own, usual);
      size = measured(value ?? inherited, choices);
      name = asText(value ?? inherited).split(" ")[0];
      // Paper is always held upright, and the sheets turn the pieces to suit it.
      turn.hidden = size[0] === size[1] || field.key === "paper";
      fillSelect(select, named, value, inherited);
      sides.show(value, inherited);
    },
  };
}

/**
 * Edit a short list as a line of text, such as "2, 1". Semicolons part the points of a list of points.
 * @type {(field: Field, wiring: Wiring) => Control}
 */
export function sequenceControl(field, { commit }) {
  const parts = (/** @type {string} */ text) => text.split(/,(?![^{]*\}\})/).map(typed).filter((part) => part !== null);
  const read = (/** @type {string} */ text) => (text.includes(";") ? text.split(";").map(parts).filter((point) => point.length) : parts(text));
  /** @type {(value: any) => string} */
  const write = (value) => (Array.isArray(value) ? value.map(write).join(Array.isArray(value[0]) ? "; " : ", ") : asText(value));
  const box = typingBox(field.label, (text) => commit(text.trim() ? read(text) : null));
  return { element: box.input, show: (value, inherited) => box.show(write(value), write(inherited)) };
}
