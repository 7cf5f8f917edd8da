// The values that forms hold, and the shapes that their parts share. Nothing here touches the page.

/**
 * One key of the schema, as editor/forms.py describes it.
 * @typedef {object} Field
 * @property {string} key
 * @property {string} label
 * @property {string} kind
 * @property {string} [doc]
 * @property {string} [unit]
 * @property {boolean} [required]
 * @property {any} [default]
 * @property {number} [min]
 * @property {number} [max]
 * @property {{value: string, label: string, size?: number[]}[]} [choices]
 * @property {Field[]} [fields] These are the keys of a record.
 * @property {string | null} [shorthand] A lone value in place of a record stands for this key.
 * @property {Field} [part] This describes each value of a list or a map.
 * @property {string} [noun] A list or a map calls each of its entries this, as in "Add a colour".
 * @property {any} [fresh] A new entry of a map starts with this value.
 * @property {boolean} [multiline]
 */

/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {(value: any, inherited?: any, shape?: any) => void} show `shape` is the value of the field of that name beside it.
 * @property {boolean} [wide] It needs a line of its own, under its label.
 */

/**
 * @typedef {object} Wiring
 * @property {(value: any) => void} commit A value of null unsets the key.
 * @property {(field: Field, wiring: Wiring) => Control} make This makes the control for a part.
 * @property {boolean} [live] Words are committed at every keystroke.
 */

/** @param {any} value */
export const isUnset = (value) => value === null || value === undefined;

/** @param {any} value */
export const isMapping = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {any} value */
export const isFormula = (value) => typeof value === "string" && /\{[{%]/.test(value);

/** @type {(first: any, second: any) => boolean} */
export const same = (first, second) => JSON.stringify(first ?? null) === JSON.stringify(second ?? null);

/** @param {any} value */
export function asText(value) {
  if (isUnset(value)) return "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/**
 * Read what was typed. It becomes a number only if the number is spelt the same, so that 007 stays 007.
 * @param {string} text
 */
export function typed(text) {
  const words = text.trim();
  if (words === "") return null;
  return /^-?[\d.]+$/.test(words) && String(Number(words)) === words ? Number(words) : words;
}

/** @param {any} value */
export function asList(value) {
  if (isUnset(value)) return [];
  return Array.isArray(value) ? [...value] : [value];
}

/** @param {any} value */
export const isOn = (value) => /^(true|yes|on|1)$/i.test(asText(value));

/**
 * Change the last number in a measure, so that "100% - 8" and "4 mm" can be stepped as 4 can.
 * @param {string} text
 * @param {number} step
 */
export function stepped(text, step) {
  const parts = /^(.*?)(?:([+-])\s*)?(\d*[.,]?\d+)(\s*[a-z%"]*\s*)$/i.exec(text.trim() || "0");
  if (!parts) return text;
  const [, before, sign, digits, unit] = parts;
  const amount = Math.round((Number(digits.replace(",", ".")) * (sign === "-" ? -1 : 1) + step) * 1000) / 1000;
  if (before.trim() && sign) return `${before}${amount < 0 ? "-" : "+"} ${Math.abs(amount)}${unit}`;
  return `${before}${amount}${unit}`;
}

/**
 * Spell a name as expressions do.
 * @param {string} name
 */
export const variableName = (name) =>
  name
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "_")
    .replace(/^_+|_+$/g, "");
