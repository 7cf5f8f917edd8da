// New elements: how each kind starts out, and where it is put.

import { addFile } from "../api.js";
import { dialog, h } from "../dom.js";
import { catalog } from "../forms/catalog.js";
import { pickIcon } from "../forms/icon-picker.js";
import { pickPicture } from "../forms/picture-picker.js";
import { capital } from "../wording.js";
import { center, fromFace, rounded } from "./geometry.js";

/** @import { MenuItem } from "../dom.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Design } from "./model.js" */

/** @type {Record<string, {title: string, icon: string}>} */
const KINDS = {
  text: { title: "Text", icon: "format-text" },
  image: { title: "Picture", icon: "image-outline" },
  icon: { title: "Icon", icon: "star-outline" },
  shape: { title: "Shape", icon: "shape-outline" },
  qr: { title: "QR code", icon: "qrcode" },
  row: { title: "Row", icon: "view-column-outline" },
  column: { title: "Column", icon: "view-agenda-outline" },
  grid: { title: "Grid", icon: "view-grid-outline" },
  table: { title: "Table", icon: "table" },
  group: { title: "Group", icon: "group" },
  include: { title: "Another design", icon: "file-link-outline" },
};

/** @param {string} kind */
export const kindOf = (kind) => KINDS[kind] ?? { title: capital(kind) || "Element", icon: "help-box-outline" };

/** Sizes are shares of the piece's shorter side. @type {Record<string, Point>} */
const SIZES = { text: [0.6, 0.16], image: [0.6, 0.45], row: [0.7, 0.2], column: [0.5, 0.5], grid: [0.5, 0.5], table: [0.7, 0.35], group: [0.5, 0.5] };
const PAINT = "#5b7fd6";

/** @type {Record<string, {icon: string, keys?: Record<string, any>, size?: Point}>} */
const SHAPES = {
  rect: { icon: "rectangle-outline", size: [0.45, 0.3] },
  circle: { icon: "circle-outline" },
  ellipse: { icon: "ellipse-outline", size: [0.45, 0.3] },
  hex: { icon: "hexagon-outline" },
  "hex-flat": { icon: "hexagon-outline" },
  polygon: { icon: "pentagon-outline", keys: { sides: 5, fill: PAINT } },
  star: { icon: "star-outline" },
  line: { icon: "minus", keys: { stroke: "black", stroke_width: 0.4 }, size: [0.6, 0] },
  path: { icon: "vector-curve", keys: { path: "M 0 10 Q 5 -10 10 10 Z", fill: PAINT } },
  outline: { icon: "crop-portrait", keys: { inset: 2, stroke: PAINT, stroke_width: 0.8 } },
};

/** @type {Record<string, Record<string, any>>} */
const STARTS = {
  text: { text: "Text", align: "center", valign: "middle" },
  qr: { qr: "{{ game.title }}" },
  row: { gap: 2, align: "center", valign: "middle", row: [{ text: "One" }, { text: "Two" }] },
  column: { gap: 1, column: [{ text: "One" }, { text: "Two" }] },
  grid: { columns: 2, gap: 1, grid: [{ text: "One" }, { text: "Two" }, { text: "Three" }, { text: "Four" }] },
  table: { header: true, table: [["Set", "Points"], ["Pair", 2], ["Run", 5]] },
  group: { group: [] },
};

/**
 * Adds an element inside the selected container, or else in front of everything: at `spot`, or in the middle.
 * @type {(design: Design, kind: string, element: Record<string, any>, options?: {size?: Point, spot?: Point, merge?: string}) => Promise<void>}
 */
export function add(design, kind, element, { size = SIZES[kind] ?? [0.25, 0.25], spot, merge } = {}) {
  return design.edit(() => {
    const [selected, root] = [design.selection.length === 1 && !spot ? design.selection[0] : null, design.view?.root];
    const inside = selected?.arrangement && selected.placed.length && (selected.kind !== "table" || kind === "row");
    const container = inside ? selected : root;
    if (!container) return null;
    const area = container.placed[0]?.inner ?? [0, 0, ...(design.view?.face?.size ?? [40, 40])];
    const unit = Math.min(area[2], area[3]);
    const [width, height] = size.map((share) => rounded(kind === "text" ? Math.max(share * unit, 5) : share * unit, 0.5));
    const [x, y] = spot && container.placed[0] ? fromFace(container.placed[0], spot) : center(area);
    const box = [rounded(x - area[0] - width / 2, 0.05), rounded(y - area[1] - height / 2, 0.05), width, height];
    const sized = ["text", "icon", "row", "column", "table"].includes(kind) ? {} : { [container.kind === "row" ? "width" : "height"]: height };
    const place = element.shape === "outline" ? {} : container.arrangement === "group" ? { box } : sized;
    const { [kind]: content, ...rest } = element;
    const whole = Array.isArray(content) ? { ...place, ...rest, [kind]: content } : { [kind]: content, ...place, ...rest };
    const label = `Add ${kindOf(kind).title.toLowerCase()}`;
    return { action: "add", label, merge, to: [...container.at, container.children.length], elements: [whole] };
  });
}

async function pickTemplate() {
  const choices = h("select", null, (await catalog()).templates.map(({ value, label }) => new Option(label, value)));
  return (await dialog("Include another design", h("label", { class: "field" }, "Design", choices), "Include")) ? choices.value : null;
}

/** @type {(design: Design, kind: string) => Promise<void>} */
export async function addKind(design, kind) {
  const pick = { image: pickPicture, icon: pickIcon, include: pickTemplate }[kind];
  const name = pick && (await pick());
  if (name === null) return;
  await add(design, kind, name ? { [kind]: name } : (STARTS[kind] ?? { [kind]: "" }));
  if (kind === "text") design.tell("inspect");
}

/** @type {(design: Design, shapes: {value: string, label: string}[]) => MenuItem[]} */
export function shapeItems(design, shapes) {
  return shapes.map(({ value, label }) => {
    const { icon, keys, size } = SHAPES[value] ?? { icon: "shape-outline" };
    return { label: value === "outline" ? "Border round the piece" : label, icon, run: () => add(design, "shape", { shape: value, ...(keys ?? { fill: PAINT }) }, { size }) };
  });
}

/**
 * Offers each column, as a picture or an icon if it plays that part, and otherwise as text.
 * @type {(design: Design) => MenuItem[]}
 */
export function columnItems(design) {
  const { columns = [], parts = {} } = design.view ?? {};
  return columns.map(({ name, header }) => {
    const kind = name === parts.art ? "image" : name === parts.icon ? "icon" : "text";
    /** @type {Point | undefined} */
    const size = name === parts.text ? [0.8, 0.4] : undefined;
    const keys = { ...STARTS[kind], [kind]: `{{ ${name} }}`, ...(kind === "image" && { fit: "cover" }) };
    return { label: header, icon: kindOf(kind).icon, run: () => add(design, kind, keys, { size }) };
  });
}

/**
 * Adds a picture file to the game and to the design, as one step to undo.
 * @type {(design: Design, file: File, spot: Point) => Promise<void>}
 */
export async function addDropped(design, file, spot) {
  const merge = `drop ${Date.now()}`;
  await add(design, "image", { image: await addFile(file, { merge }) }, { spot, merge });
}
