// Putting pictures on cards, by dropping, pasting or choosing them.

import { addFile, change, get } from "../api.js";
import { toast } from "../dom.js";
import { store } from "../store.js";
import { plural } from "../wording.js";
import { mayChange } from "./commands.js";

/** @import { Cursor } from "./cursor.js" */
/** @import { Sheet } from "./sheet.js" */
/** @typedef {{picture: string, fitted: [number, number], zoom: number, x: number, y: number}} Art */
/**
 * A picture on a face that one of the row's cells names. Its measures are in mm, before `transform`.
 * @typedef {object} Frame
 * @property {string} column
 * @property {string} before is what the design puts in front of the cell to make the file's name
 * @property {string} after
 * @property {[number, number, number, number]} box
 * @property {number[]} transform
 * @property {Art | null} art
 */

/** A column named after a picture's column and one of these frames that picture. */
export const FRAMING = ["zoom", "x", "y"];

/** @type {(sheet: Sheet, item: number, side?: string) => Promise<Frame[]>} */
export const framesOf = ({ component }, item, side = "front") =>
  get("/api/cards/pictures", { component, row: item, side }, { quiet: true }).catch(() => []);

/**
 * Let files be dropped on an element, which has the attribute `dropping` while they are over it.
 * @type {(element: HTMLElement, take: (files: File[], event: DragEvent) => unknown) => void}
 */
export function acceptPictures(element, take) {
  element.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    element.toggleAttribute("dropping", true);
  });
  element.addEventListener("dragleave", () => element.toggleAttribute("dropping", false));
  element.addEventListener("drop", (event) => {
    element.toggleAttribute("dropping", false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files], event);
  });
}

/** @param {Sheet} sheet */
async function sampleFrames(sheet) {
  const art = sheet.columns.findIndex((column) => column.part === "art");
  const item = (sheet.rows.find((row) => row.item !== null && row.cells[art]) ?? sheet.rows.find((row) => row.item !== null))?.item;
  return typeof item === "number" ? framesOf(sheet, item) : [];
}

/**
 * Spell a picture's path as the column's cells must, since a design may add a folder or a suffix of its own.
 * @type {(sheet: Sheet, column: string, path: string) => Promise<string>}
 */
export async function spelledFor(sheet, column, path) {
  const { before = "", after = "" } = (await sampleFrames(sheet)).find((frame) => frame.column === column) ?? {};
  const start = path.startsWith(before) ? before.length : 0;
  return path.slice(start, after && path.endsWith(after) ? -after.length : undefined);
}

/**
 * Set cells by their columns' names, adding any column that is missing.
 * @param {Sheet} sheet
 * @param {{index: number, header: string, text: string}[]} cells
 * @param {string} label
 * @param {string} [merge]
 */
export function setNamedCells(sheet, cells, label, merge) {
  const names = sheet.own.map((column) => column.name);
  const wanted = cells.filter(({ header, text }) => text || names.includes(header.toLowerCase()));
  const newColumns = [...new Set(wanted.map(({ header }) => header))].filter((header) => !names.includes(header.toLowerCase()));
  const all = [...names, ...newColumns.map((header) => header.toLowerCase())];
  const changes = wanted.map(({ index, header, text }) => ({ index, column: all.indexOf(header.toLowerCase()), text }));
  return sheet.setCells(changes, label, { newColumns, merge });
}

/** @param {Sheet} sheet */
async function artColumn(sheet) {
  const known = (await sampleFrames(sheet))[0]?.column ?? sheet.own.find((column) => column.part === "art")?.name;
  const capitals = sheet.own.some(({ header }) => header !== header.toLowerCase());
  return known ?? (capitals ? "Art" : "art");
}

/** @param {string} text */
const bare = (text) => text.normalize("NFD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/**
 * Give each of several files to the rows that have its name. If none has, they go in order from the row at `position`.
 * @type {(sheet: Sheet, position: number, files: {name: string}[]) => number[][]}
 */
function rowsFor(sheet, position, files) {
  const naming = [...sheet.columns.keys()].filter((at) => ["name", "id", "art"].includes(sheet.columns[at].part ?? ""));
  const stem = (/** @type {string} */ name) => bare(name.replace(/^.*\/|\.(png|jpe?g|webp|svg|gif)$/gi, ""));
  const keys = sheet.rows.map((row) => naming.map((at) => stem(row.cells[at])).filter(Boolean));
  const named = files.map((file) => [...keys.keys()].filter((index) => keys[index].includes(stem(file.name))));
  if (files.length > 1 && named.some((indexes) => indexes.length)) return named;
  return files.map((_, at) => (at && position + at >= sheet.order.length && position < sheet.order.length ? [] : [sheet.indexAt(position + at)]));
}

/**
 * Put pictures on rows, as one step. Each is a file to add to the game, or the path of one that it has.
 * @param {Cursor} cursor
 * @param {number} position of the row that they were dropped on
 * @param {(File | string)[]} pictures
 * @param {string} [column] is the name of their column, if that is known
 */
export async function placePictures({ sheet }, position, pictures, column) {
  if (!mayChange(sheet)) return;
  const merge = crypto.randomUUID();
  const targets = rowsFor(sheet, position, pictures.map((each) => (each instanceof File ? each : { name: each })));
  const header = column ?? (await artColumn(sheet));
  const cells = [];
  for (const [at, picture] of pictures.entries()) {
    const path = picture instanceof File ? await addFile(picture, { merge }).catch(() => null) : picture;
    const text = path && targets[at].length ? await spelledFor(sheet, header, path) : null;
    for (const index of text ? targets[at] : []) {
      cells.push({ index, header, text: String(text) }, ...FRAMING.map((key) => ({ index, header: `${header}_${key}`, text: "" })));
    }
  }
  const label = pictures.length > 1 ? `Add ${plural(pictures.length, "picture")}` : "Change the picture";
  if (!cells.length || !(await setNamedCells(sheet, cells, label, merge))) return;
  const placed = sheet.columns.find(({ name }) => name === header.toLowerCase());
  if (placed && !column && placed.part !== "art") await sheet.send("part", { name: placed.name, part: "art", merge });
  const [left, item] = [targets.filter((indexes) => !indexes.length).length, sheet.rows[cells[0].index]?.item];
  if (pictures.length > 1) {
    const hint = left ? `${plural(left, "other")} matched no row, and can be chosen from the game's pictures` : null;
    toast(`Placed ${plural(pictures.length - left, "picture")}`, { hint });
  }
  if (placed?.part !== "back" && typeof item === "number" && !column && !(await framesOf(sheet, item)).length) {
    const action = { label: "Open Design", run: () => store.select({ area: "design" }) };
    toast("This design has no place for the picture yet", { error: true, hint: `add a picture to it, and take that from the column ${header}`, action });
  }
}

/**
 * Put a picture on the back: this row's, if a column gives the backs, and otherwise that of every piece.
 * @type {(cursor: Cursor, picture: File | string) => Promise<void>}
 */
export async function placeBack(cursor, picture) {
  const { sheet } = cursor;
  const own = sheet.own.find((column) => column.part === "back");
  if (own) return placePictures(cursor, cursor.active.row, [picture], own.name);
  const merge = crypto.randomUUID();
  const path = picture instanceof File ? await addFile(picture, { merge }) : picture;
  await change("/api/cards/back", { component: sheet.component, picture: path, merge });
}
