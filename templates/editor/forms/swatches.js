// Colours as the page shows them. The game's own names are looked up, and the browser reads the rest.

import { catalog } from "./catalog.js";
import { variableName } from "./values.js";

/** @typedef {{hue: number, saturation: number, brightness: number, alpha: number}} Hsb */

/**
 * Turn a colour as a game writes it into one that CSS reads, or into "" if there is none to show.
 * @param {string} text
 * @param {Record<string, string>} named
 */
export function cssColor(text, named) {
  const word = text.trim().toLowerCase();
  if (Object.hasOwn(named, variableName(word))) return named[variableName(word)];
  const css = /^([0-9a-f]{6}|[0-9a-f]{8})$/.test(word) ? `#${word}` : word.replaceAll(" ", "");
  return CSS.supports("color", css) ? css : "";
}

/** @type {(swatch: HTMLElement, text: string) => Promise<void>} */
export async function paintSwatch(swatch, text) {
  swatch.dataset.color = text;
  const { colors } = await catalog();
  swatch.style.setProperty("--swatch", cssColor(swatch.dataset.color, colors) || "transparent");
}

/** @type {(css: string) => Hsb} */
export function toHsb(css) {
  const context = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  context.fillStyle = css;
  const written = String(context.fillStyle);
  const parts = written.startsWith("#") ? written.match(/\w\w/g)?.map((pair) => parseInt(pair, 16)) : written.match(/[\d.]+/g)?.map(Number);
  const [red, green, blue, alpha = 1] = parts ?? [0, 0, 0];
  const most = Math.max(red, green, blue);
  const spread = most - Math.min(red, green, blue);
  let sixths = 4 + (red - green) / spread;
  if (most === green) sixths = 2 + (blue - red) / spread;
  if (most === red) sixths = 6 + (green - blue) / spread;
  return { hue: spread ? (sixths * 60) % 360 : 0, saturation: most ? spread / most : 0, brightness: most / 255, alpha };
}

/** @param {Hsb} color */
export function toHex({ hue, saturation, brightness, alpha }) {
  const part = (/** @type {number} */ offset) => {
    const turn = (offset + hue / 60) % 6;
    return brightness * (1 - saturation * Math.max(0, Math.min(turn, 4 - turn, 1)));
  };
  const parts = [part(5), part(3), part(1), ...(alpha < 1 ? [alpha] : [])];
  return `#${parts.map((each) => Math.round(each * 255).toString(16).padStart(2, "0")).join("")}`;
}
