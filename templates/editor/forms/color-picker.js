// Choosing a colour: one of the game's own, one from a palette, or any other.

import { h } from "../dom.js";
import { catalog } from "./catalog.js";
import { openPicker, option, optionGrid } from "./picker.js";
import { cssColor, toHex, toHsb } from "./swatches.js";

/** @import { Hsb } from "./swatches.js" */

const PALETTE = [
  ...["#1a1a1f", "#7f1d1d", "#8a3c0c", "#7a5a10", "#1c5233", "#12504f", "#1b3a70", "#44267f", "#7a1d4e", "#4a3322"],
  ...["#6b6b73", "#c8401e", "#e8791c", "#f2c630", "#2e8b57", "#1d9a94", "#1668b0", "#7345c4", "#cf3f87", "#8a6240"],
  ...["#ffffff", "#f8d3c9", "#fcdfc0", "#fbf0c2", "#cfe9d6", "#c8ebe8", "#cde2f6", "#e0d5f5", "#f7d4e6", "#f1e6d0"],
];

/** @param {number} share */
const within = (share) => Math.min(1, Math.max(0, share));

/**
 * Make the square of saturation and brightness, with sliders for hue and opacity.
 * @param {(color: Hsb) => void} changed
 */
function mixer(changed) {
  let color = { hue: 0, saturation: 0, brightness: 0, alpha: 1 };
  const square = h("div", { class: "picker-square", tabindex: "0", role: "slider", "aria-label": "Saturation and brightness" }, h("span", {}));
  const hue = h("input", { type: "range", class: "picker-hue", min: "0", max: "360", "aria-label": "Hue" });
  const alpha = h("input", { type: "range", class: "picker-alpha", min: "0", max: "1", step: "0.01", "aria-label": "Opacity" });
  const element = h("div", { class: "picker-mixer" }, square, hue, alpha);
  const show = (/** @type {Hsb} */ next) => {
    color = next;
    for (const [name, amount] of Object.entries(color)) element.style.setProperty(`--${name}`, String(amount));
    element.style.setProperty("--solid", toHex({ ...color, alpha: 1 }));
    square.setAttribute("aria-valuenow", String(Math.round(color.saturation * 100)));
    square.setAttribute("aria-valuetext", toHex(color));
    hue.value = String(color.hue);
    alpha.value = String(color.alpha);
  };
  const change = (/** @type {Partial<Hsb>} */ changes) => {
    show({ ...color, ...changes });
    changed(color);
  };
  const follow = (/** @type {PointerEvent} */ event) => {
    const { left, top, width, height } = square.getBoundingClientRect();
    change({ saturation: within((event.clientX - left) / width), brightness: within(1 - (event.clientY - top) / height) });
  };
  square.addEventListener("pointerdown", (event) => {
    square.setPointerCapture(event.pointerId);
    follow(event);
  });
  square.addEventListener("pointermove", (event) => square.hasPointerCapture(event.pointerId) && follow(event));
  square.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    if (!step) return;
    event.preventDefault();
    change({ saturation: within(color.saturation + step[0] / 50), brightness: within(color.brightness + step[1] / 50) });
  });
  hue.addEventListener("input", () => change({ hue: Number(hue.value) }));
  alpha.addEventListener("input", () => change({ alpha: Number(alpha.value) }));
  return { element, show };
}

/**
 * Ask for a colour. It resolves with a code, a name or "none", or with null if the designer cancels.
 * @param {{value?: string, title?: string}} [options]
 * @returns {Promise<string | null>}
 */
export async function pickColor({ value = "", title = "Colour" } = {}) {
  const { colors } = await catalog();
  return openPicker(title, "picker-colors", (choose) => {
    const code = h("input", { "aria-label": "Colour code or name", spellcheck: "false", autofocus: true });
    const sample = h("span", { class: "form-swatch" });
    const use = h("button", { type: "button", class: "primary" }, "Use this colour");
    const paint = () => {
      const css = cssColor(code.value, colors);
      sample.style.setProperty("--swatch", css || "transparent");
      use.disabled = !css;
      return css;
    };
    const mixing = mixer((color) => {
      code.value = toHex(color);
      paint();
    });
    const follow = () => paint() && mixing.show(toHsb(paint()));
    code.value = cssColor(value, colors) ? value : "#1668b0";
    follow();
    code.addEventListener("input", follow);
    code.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      use.click();
    });
    use.addEventListener("click", () => choose(code.value.trim()));
    const none = h("button", { type: "button" }, "No colour");
    none.addEventListener("click", () => choose("none"));
    const offer = (/** @type {string} */ name) => {
      const button = option(name, name === value, () => choose(name));
      button.classList.add("form-swatch");
      button.style.setProperty("--swatch", cssColor(name, colors));
      return button;
    };
    const grids = [optionGrid("This game's colours", Object.keys(colors).map(offer)), optionGrid("Palette", PALETTE.map(offer))];
    return { body: [mixing.element, h("div", { class: "form-line" }, sample, code), ...grids], actions: [none, use] };
  });
}
