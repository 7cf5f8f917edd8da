// Sorting and filtering, which change what is shown and never the file.

/** @import { Sheet } from "./sheet.js" */

const words = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/**
 * Fold text for searching, so that case, accents and markup do not count.
 * @param {string} text
 */
const folded = (text) => text.normalize("NFD").replace(/\p{M}|[*~]|<\/?\w+>/gu, "").replace(/\s+/g, " ").toLowerCase();

/** @type {(one: string, other: string) => number} */
export function compare(one, other) {
  const [first, second] = [one, other].map((text) => Number(text.replace(",", ".").replace("−", "-") || Number.NaN));
  return Number.isNaN(first - second) ? words.compare(one, other) : first - second;
}

/**
 * List the indexes of the rows to show. Empty cells sort last, whichever the direction.
 * @param {Sheet} sheet
 */
export function arrange({ rows, columns, sort, search, filters }) {
  const sought = folded(search).split(" ").filter(Boolean);
  const hidden = columns.map((column) => filters.get(column.name));
  const order = [...rows.keys()].filter((index) => {
    const { cells } = rows[index];
    if (filters.size && cells.some((cell, column) => hidden[column]?.has(cell))) return false;
    const text = sought.length ? folded(cells.join(" ")) : "";
    return sought.every((word) => text.includes(word));
  });
  if (!sort) return order;
  return order.sort((one, other) => {
    const [first, second] = [rows[one].cells[sort.column], rows[other].cells[sort.column]];
    if (!first || !second) return Number(!first) - Number(!second);
    return sort.descending ? compare(second, first) : compare(first, second);
  });
}
