// Controls for a colour, and for a paint, which is a colour or a gradient.

import { h } from "../dom.js";
import { pickColor } from "./color-picker.js";
import { paintSwatch } from "./swatches.js";
import { choiceControl, numberControl, typingBox } from "./inputs.js";
import { asText, isMapping, isOn, isUnset } from "./values.js";

/** @import { Control, Field, Wiring } from "./values.js" */

/** @type {(field: Field, wiring: Wiring) => Control} */
export function colorControl(field, { commit }) {
  const box = typingBox(field.label, (text) => commit(text.trim() || null));
  const swatch = h("button", { type: "button", class: "form-swatch", "aria-label": `${field.label}: choose a colour` });
  swatch.addEventListener("click", async () => {
    const chosen = await pickColor({ value: box.input.value || box.input.placeholder, title: field.label });
    if (chosen !== null) commit(chosen);
  });
  return {
    element: h("div", { class: "form-line" }, swatch, box.input),
    show(value, inherited) {
      box.show(value, inherited);
      paintSwatch(swatch, asText(value ?? inherited));
    },
  };
}

/** @typedef {{colors: any[], angle: any, style: string}} Paint */

/** @type {(value: any) => Paint} */
function readPaint(value) {
  if (Array.isArray(value)) return { colors: value, angle: null, style: "linear" };
  if (!isMapping(value)) return { colors: [value], angle: null, style: "solid" };
  return { colors: value.colors ?? [], angle: value.angle ?? null, style: isOn(value.radial) ? "radial" : "linear" };
}

/** @param {Paint} paint */
function writePaint({ colors, angle, style }) {
  if (style === "solid" || colors.length < 2) return colors[0] ?? null;
  if (style === "radial") return { colors, radial: true };
  return isUnset(angle) ? colors : { colors, angle };
}

const STYLES = [
  { value: "solid", label: "One colour" },
  { value: "linear", label: "Gradient" },
  { value: "radial", label: "Radial gradient" },
];

/** @type {(field: Field, wiring: Wiring) => Control} */
export function paintControl(field, wiring) {
  let paint = readPaint(null);
  const change = (/** @type {Partial<Paint>} */ changes) => {
    paint = { ...paint, ...changes };
    wiring.commit(writePaint(paint));
  };
  const wired = (/** @type {Wiring["commit"]} */ commit) => ({ ...wiring, commit });
  const solid = colorControl(field, wiring);
  const stopField = { key: "", label: `${field.label} colour`, kind: "list", noun: "colour", fresh: "white" };
  const stops = wiring.make({ ...stopField, part: { ...stopField, kind: "color" } }, wired((colors) => change({ colors: colors ?? [] })));
  const angle = numberControl({ key: "angle", label: `${field.label} angle`, kind: "number", unit: "°" }, wired((angle) => change({ angle })));
  const style = choiceControl(
    { key: "", label: `${field.label} style`, kind: "choice", choices: STYLES },
    wired((style) => {
      const [first, second, ...others] = paint.colors;
      change({ style: style ?? "solid", colors: [first ?? "black", second ?? "white", ...others] });
    }),
  );
  return {
    element: h("div", { class: "form-stack" }, solid.element, stops.element, h("div", { class: "form-line" }, style.element, angle.element)),
    show(value, inherited) {
      paint = readPaint(value ?? inherited);
      solid.element.hidden = paint.style !== "solid";
      stops.element.hidden = paint.style === "solid";
      angle.element.hidden = paint.style !== "linear";
      style.element.hidden = isUnset(value ?? inherited);
      style.show(paint.style, "solid");
      angle.show(paint.angle, 90);
      if (paint.style === "solid") solid.show(value, isUnset(value) ? inherited : null);
      else stops.show(paint.colors);
    },
  };
}
