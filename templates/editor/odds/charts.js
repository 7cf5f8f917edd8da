// Drawing counts: as columns for numbers, as bars for words, and as a grid for one column against another.

import { h } from "../dom.js";
import { plural } from "../wording.js";

/** @import { Chart } from "./types.js" */

const SERIES = 8;

/** @type {(numbers: number[]) => number} */
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @type {<Made extends HTMLElement>(element: Made, name: string, value: unknown) => Made} */
function styled(element, name, value) {
  element.style.setProperty(name, String(value));
  return element;
}

/** @type {(element: HTMLElement, index: number) => HTMLElement} */
const tinted = (element, index) => styled(element, "--tint", `var(--series-${(index % SERIES) + 1})`);

/** @type {(chart: Chart, row: number, column: number) => string} */
const tip = ({ across, down, counts, names }, row, column) =>
  `${[across[column], down[row]].filter(Boolean).join(", ")}: ${counts[row][column]}\n${names[row][column]}`;

/** Count the pieces whose cell is empty in a column of numbers. They would dwarf its curve, so they get no bar. */
export const withoutNumber = (/** @type {Chart} */ { mean, endsEmpty, counts }) => (mean !== null && endsEmpty ? sum(counts.map((row) => row.at(-1) ?? 0)) : 0);

/**
 * Each bar is split by the chart's second column, if there are colours enough to tell its values apart.
 * @type {(chart: Chart, noun: string) => HTMLElement}
 */
export function bars(chart, noun) {
  const { down, counts, mean } = chart;
  const across = chart.across.slice(0, withoutNumber(chart) ? -1 : undefined);
  const totals = across.map((_, column) => sum(counts.map((row) => row[column])));
  const [most, all, split] = [Math.max(1, ...totals), sum(totals), down.length <= SERIES];
  const items = across.map((label, column) => {
    const parts = split
      ? counts.map((row, index) => row[column] > 0 && styled(tinted(h("i", { title: tip(chart, index, column) }), index), "flex", row[column]))
      : styled(tinted(h("i"), 0), "flex", 1);
    const share = mean === null && h("span", { class: "muted" }, `${Math.round((100 * totals[column]) / all)}%`);
    const bar = styled(h("span", { class: "odds-bar" }, parts), "--share", totals[column] / most);
    const figure = h("span", { class: "odds-figure" }, totals[column] || "", share);
    return h("li", { "aria-label": `${label}: ${plural(totals[column], noun)}` }, h("bdi", { title: label }, label), h("span", { class: "odds-track" }, bar, figure));
  });
  const upright = mean !== null && across.every((label) => label.length <= (across.length > 12 ? 3 : 7));
  const key = split && down.length > 1 && h("p", { class: "odds-key" }, down.map((label, index) => sum(counts[index].slice(0, across.length)) > 0 && h("span", null, tinted(h("i"), index), label)));
  return h("div", null, h("ul", { class: upright ? "odds-columns" : "odds-bars" }, items), key);
}

/** @type {(chart: Chart, corner: string) => HTMLElement} */
export function grid(chart, corner) {
  const { across, down, counts } = chart;
  const most = Math.max(1, ...counts.flat());
  /** @type {(label: string, row: number) => HTMLElement} */
  const line = (label, row) => {
    const cells = counts[row].map((count, column) => styled(h("td", { title: count > 0 && tip(chart, row, column) }, count || ""), "--share", count / most));
    return h("tr", null, h("th", { scope: "row" }, label), cells, h("td", { class: "odds-total" }, sum(counts[row])));
  };
  const head = h("tr", null, h("th", { class: "muted" }, corner), across.map((label) => h("th", { scope: "col" }, label)), h("th", { class: "muted" }, "All"));
  return h("div", { class: "odds-scroll", tabindex: 0 }, h("table", { class: "odds-grid" }, head, down.map(line)));
}
