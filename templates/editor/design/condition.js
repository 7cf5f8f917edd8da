// A dialog that writes a condition on a column, so that nobody has to know how one is spelled.

import { dialog, h } from "../dom.js";

/** @type {[string, (column: string, value: string) => string][]} */
const TESTS = [
  ["has something in it", (column) => `${column} != ''`],
  ["is empty", (column) => `${column} == ''`],
  ["is", (column, value) => `${column} == ${literal(value)}`],
  ["is not", (column, value) => `${column} != ${literal(value)}`],
  ["contains", (column, value) => `${quoted(value.toLowerCase())} in ${column} | lower`],
  ["is more than", (column, value) => `${column} is number and ${column} > ${Number(value)}`],
  ["is less than", (column, value) => `${column} is number and ${column} < ${Number(value)}`],
];

/** @param {string} text */
const quoted = (text) => `'${text.replace(/[\\']/g, "\\$&")}'`;

/** @param {string} text */
const literal = (text) => (String(Number(text)) === text ? text : quoted(text));

/**
 * The answer is null if the dialog is cancelled.
 * @param {{name: string, header: string}[]} columns
 */
export async function askCondition(columns) {
  const column = h("select", { "aria-label": "Column" }, columns.map(({ name, header }) => new Option(header, name)));
  const value = h("input", { "aria-label": "Value", step: "any", required: true, disabled: true, hidden: true });
  const test = h("select", { "aria-label": "Test" }, TESTS.map(([words]) => new Option(words)));
  test.addEventListener("change", () => {
    value.disabled = value.hidden = TESTS[test.selectedIndex][1].length < 2;
    value.type = test.value.endsWith("than") ? "number" : "text";
  });
  const agreed = await dialog("Show it only when", h("div", { class: "design-condition" }, column, test, value), "Set the condition");
  return agreed ? TESTS[test.selectedIndex][1](column.value, value.value.trim()) : null;
}
