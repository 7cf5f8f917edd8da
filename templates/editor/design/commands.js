// What can be done to the selected layers, for the menus, the inspector's buttons and the keyboard alike.

import { get } from "../api.js";
import { toast } from "../dom.js";
import { boxIn, isMovable, labelFor, moving, placing, stepped } from "./edits.js";
import { aligned, boxAround, bounds, corners, distributed, fromFace, rounded, scaleOf } from "./geometry.js";
import { COMMAND } from "./gestures.js";
import { isDrawn } from "./model.js";

/** @import { MenuItem } from "../dom.js" */
/** @import { Point, Pose } from "./geometry.js" */
/** @import { Design, Layer, Placed } from "./model.js" */

/** @type {(layer: Layer) => number} */
export const indexOf = (layer) => layer.at[layer.at.length - 1];

/** @type {(design: Design) => Placed[]} */
export const looseOf = (design) => design.held.filter((placed) => isMovable(placed) && !placed.layer.flows);

/** @type {(design: Design, action: string, verb: string) => Promise<void>} */
function onSelection(design, action, verb) {
  return design.edit(() => {
    const layers = design.selection;
    return layers.length > 0 && { action, label: labelFor(verb, layers), at: layers.map((layer) => layer.at) };
  });
}

export const remove = (/** @type {Design} */ design) => onSelection(design, "delete", "Delete");
export const duplicate = (/** @type {Design} */ design) => onSelection(design, "duplicate", "Duplicate");

/** @type {(design: Design, verb: string, stepsOf: (loose: Placed[]) => Point[], merge?: string) => Promise<void>} */
function shift(design, verb, stepsOf, merge) {
  return design.edit(() => {
    const loose = looseOf(design);
    const steps = stepsOf(loose);
    /** @type {[Placed, Pose][]} */
    const poses = loose.map((placed, index) => [placed, stepped(placed, steps[index])]);
    return steps.flat().some(Boolean) && { ...placing(verb, poses), merge };
  });
}

/**
 * Several layers line up with each other, and one lines up with its container.
 * @type {(design: Design, axis: number, at: number) => Promise<void>}
 */
export function align(design, axis, at) {
  return shift(design, "Align", (loose) => {
    const [first] = loose;
    if (!first) return [];
    const area = design.held.length > 1 ? bounds(...design.held) : bounds({ ...first, angle: 0, frame: first.parent?.inner ?? first.frame });
    return aligned(loose.map((placed) => bounds(placed)), area, axis, at);
  });
}

/** @type {(design: Design, axis: number) => Promise<void>} */
export const distribute = (design, axis) => shift(design, "Space out", (loose) => distributed(loose.map((placed) => bounds(placed)), axis));

/** @type {Point} Presses of an arrow key add up here while a save is under way. */
let owed = [0, 0];

/** @type {(design: Design, step: Point) => Promise<void>} */
function nudge(design, step) {
  if (!looseOf(design).length) return reorder(design, Math.sign(step[0] + step[1]));
  owed = [owed[0] + step[0], owed[1] + step[1]];
  const merge = `nudge ${design.epoch} ${design.selection.map((layer) => layer.at).join(" ")}`;
  /** @type {(loose: Placed[]) => Point[]} */
  const pay = (loose) => {
    const [x, y] = owed;
    owed = [0, 0];
    return loose.map((placed) => [x * scaleOf(placed), y * scaleOf(placed)]);
  };
  return shift(design, "Nudge", pay, merge);
}

/**
 * Moves the selection past its next neighbour that is drawn, or with an infinite `by` past them all.
 * @type {(design: Design, by: number) => Promise<void>}
 */
export function reorder(design, by) {
  return design.edit(() => {
    const parent = design.selection[0]?.parent;
    if (!parent) return null;
    const layers = parent.children.filter((child) => design.selection.includes(child));
    const beyond = by > 0 ? parent.children.slice(indexOf(layers[layers.length - 1]) + 1) : parent.children.slice(0, indexOf(layers[0])).reverse();
    const passed = Number.isFinite(by) ? beyond.find(isDrawn) : beyond.at(-1);
    return passed && moving("Reorder", layers, parent, indexOf(passed) + Number(by > 0));
  });
}

/**
 * Takes the selection out of its containers, to the front of the design, where it stays as it looks now.
 * @param {Design} design
 */
export function free(design) {
  return design.edit(() => {
    const [root, held] = [design.view?.root, design.held.filter((placed) => placed.parent?.parent)];
    return root && held.length > 0 && moving("Free", held, root, root.children.length);
  });
}

/** @type {(design: Design, kind: string) => Promise<void>} */
export function wrap(design, kind) {
  return design.edit(() => {
    const held = design.held.sort((one, other) => indexOf(one.layer) - indexOf(other.layer));
    const parent = held[0]?.parent;
    if (!parent || held.some((placed) => placed.parent !== parent)) {
      return void toast("only elements of the same container can be put together", { error: true });
    }
    const area = boxAround(held.flatMap(corners).map((corner) => fromFace(parent, corner)));
    const box = area.map((amount, index) => rounded(amount - (index < 2 ? parent.inner[index] : 0), 0.01));
    const flowing = held.every((placed) => placed.layer.flows);
    const size = !flowing ? { box } : kind === "group" ? { width: box[2], height: box[3] } : {};
    const boxes = held.map((placed) => (kind === "group" ? boxIn(placed, { ...parent, inner: area }) : null));
    const layers = held.map((placed) => placed.layer);
    const container = { ...size, ...(kind !== "group" && { gap: 1 }), [kind]: [] };
    return { action: "wrap", label: labelFor("Group", layers), at: layers.map((layer) => layer.at), boxes, container };
  });
}

/** @type {Record<string, any>[]} Copied elements last while the page is open, so they can go to another design. */
let copied = [];

/** @param {Design} design */
async function copy(design) {
  const [view, held] = [design.view, design.held];
  if (!view || !held.length) return;
  const { component, row, side, version, placed: [root] } = view;
  const at = JSON.stringify(held.map(({ layer }) => layer.at));
  await design.inTurn(async () => {
    const elements = await get("/api/design/copy", { component, row, side, version, at });
    copied = held.map((placed, index) => ({ ...elements[index], ...(placed.parent !== root && { box: boxIn(placed, root).slice(0, 4) }) }));
  });
}

/** @param {Design} design */
function paste(design) {
  return design.edit(() => {
    const root = design.view?.root;
    return root && copied.length > 0 && { action: "add", label: "Paste", to: [root.children.length], elements: copied };
  });
}

/** @param {Design} design */
function selectOutward(design) {
  design.select(design.selection.slice(0, 1).flatMap((layer) => layer.parent ?? []));
}

/** @type {(design: Design) => (MenuItem | null)[]} */
export function contextItems(design) {
  const [first] = design.selection;
  const [none, nested, flows] = [!first, Boolean(first?.parent?.parent), first?.flows];
  return [
    { label: "Duplicate", icon: "content-duplicate", keys: `${COMMAND}+D`, disabled: none, run: () => duplicate(design) },
    { label: "Copy", icon: "content-copy", keys: `${COMMAND}+C`, disabled: none, run: () => copy(design) },
    { label: "Paste", icon: "content-paste", keys: `${COMMAND}+V`, disabled: !copied.length, run: () => paste(design) },
    null,
    { label: flows ? "Move later" : "Bring forward", icon: "arrange-bring-forward", keys: "]", disabled: none, run: () => reorder(design, 1) },
    { label: flows ? "Move earlier" : "Send backward", icon: "arrange-send-backward", keys: "[", disabled: none, run: () => reorder(design, -1) },
    { label: flows ? "Make it last" : "Bring to front", icon: "arrange-bring-to-front", keys: "}", disabled: none, run: () => reorder(design, Infinity) },
    { label: flows ? "Make it first" : "Send to back", icon: "arrange-send-to-back", keys: "{", disabled: none, run: () => reorder(design, -Infinity) },
    null,
    { label: "Group", icon: "group", keys: `${COMMAND}+G`, disabled: none, run: () => wrap(design, "group") },
    { label: "Put in a row", icon: "view-column-outline", disabled: none, run: () => wrap(design, "row") },
    { label: "Put in a column", icon: "view-agenda-outline", disabled: none, run: () => wrap(design, "column") },
    { label: "Place freely", icon: "cursor-move", disabled: !nested, run: () => free(design) },
    { label: "Select its container", icon: "selection", keys: "Esc", disabled: !nested, run: () => selectOutward(design) },
    null,
    { label: "Show in the source", icon: "code-braces", disabled: none, run: () => design.tell("source", first) },
    { label: "Delete", icon: "trash-can-outline", keys: "Del", disabled: none, danger: true, run: () => remove(design) },
  ];
}

/**
 * Finds what a key does on the canvas or in the list of layers.
 * @type {(design: Design, event: KeyboardEvent) => (() => unknown) | undefined}
 */
export function shortcut(design, { key, ctrlKey, metaKey, shiftKey, altKey }) {
  const [first] = design.selection;
  const drawn = (/** @type {Layer | null | undefined} */ layer) => layer?.children.filter(isDrawn) ?? [];
  const amount = shiftKey ? 5 : altKey ? 0.1 : 0.5;
  /** @type {Record<string, () => unknown>} */
  const commanded = {
    a: () => design.select(drawn(first?.parent ?? design.view?.root)),
    c: () => copy(design),
    d: () => duplicate(design),
    g: () => wrap(design, "group"),
    v: () => paste(design),
    x: () => copy(design).then(() => remove(design)),
  };
  /** @type {Record<string, () => unknown>} */
  const plain = {
    ArrowLeft: () => nudge(design, [-amount, 0]),
    ArrowRight: () => nudge(design, [amount, 0]),
    ArrowUp: () => nudge(design, [0, -amount]),
    ArrowDown: () => nudge(design, [0, amount]),
    Delete: () => remove(design),
    Backspace: () => remove(design),
    Escape: () => selectOutward(design),
    Enter: () => (first && !first.arrangement ? design.tell("inspect") : design.select(drawn(first ?? design.view?.root).slice(0, 1))),
    "]": () => reorder(design, 1),
    "[": () => reorder(design, -1),
    "}": () => reorder(design, Infinity),
    "{": () => reorder(design, -Infinity),
  };
  return (ctrlKey && !altKey) || metaKey ? commanded[key.toLowerCase()] : plain[key];
}
