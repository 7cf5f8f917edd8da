// The drags on the canvas. Each says at once what to draw for the pointer's position, and what to save if it ends there.

import { isMovable, moving, placing, stepped } from "./edits.js";
import * as geometry from "./geometry.js";
import { contains } from "./model.js";
import { containerAt, enclosed, slotAt } from "./picking.js";

/** @import { Box, Point, Pose } from "./geometry.js" */
/** @import { Edit, Placed, View } from "./model.js" */
/** @import { Slot } from "./picking.js" */

/**
 * @typedef {object} Preview
 * @property {[Placed, Pose][]} [poses] where the dragged layers now are
 * @property {boolean} [carried] their pictures go with them
 * @property {Point[][]} [guides]
 * @property {Slot} [slot]
 * @property {Box} [marquee]
 * @property {Placed[]} [select] what to select if the drag ends here
 * @property {Edit} [edit] what to save if the drag ends here
 * @property {string} [hint]
 */
/** @typedef {{shift: boolean, alt: boolean, command: boolean, reach: number}} Keys `reach` is how far a snap pulls, in mm. */
/** @typedef {(point: Point, keys: Keys) => Preview} Gesture */

/** Text nearer to the edge than this may be lost to a careless cut. */
const SAFE_MARGIN = 3;
const STEP = 0.1;
const MAC = navigator.platform.startsWith("Mac");
export const [COMMAND, ALT] = MAC ? ["⌘", "⌥"] : ["Ctrl", "Alt"];

/** @type {(amount: number) => string} */
const mm = (amount) => String(geometry.rounded(amount, 0.1));

/** @type {(view: View, held: Placed[]) => Box[]} */
function snapTargets(view, held) {
  const [width, height] = view.face?.size ?? [0, 0];
  const others = view.placed.filter((placed) => placed.parent && !held.some((each) => contains(each.layer, placed.layer)));
  const seen = others.filter((placed) => placed.solid || placed.outline || !placed.layer.flows);
  const safe = Math.min(width, height) > 10 * SAFE_MARGIN ? SAFE_MARGIN : 0;
  return [[0, 0, width, height], [safe, safe, width - 2 * safe, height - 2 * safe], ...seen.map((placed) => geometry.bounds(placed))];
}

/**
 * Corrects a step so that one of the lines being moved meets a target, and otherwise rounds it.
 * @type {(step: Point, linesOn: (axis: number) => number[], targets: Box[], keys: Keys, scale: number) => Point}
 */
function snapped(step, linesOn, targets, keys, scale) {
  const [x, y] = step.map((amount, axis) => {
    const pull = amount ? geometry.snapStep(linesOn(axis).map((line) => line + amount), targets, axis, keys.reach) : null;
    return keys.reach && pull !== null ? amount + pull : geometry.rounded(amount / scale, STEP) * scale;
  });
  return [x, y];
}

/** @type {(view: View, selected: Placed[], start: Point) => Gesture} */
export function move(view, selected, start) {
  const held = selected.filter(isMovable);
  const [targets, around, root] = [snapTargets(view, held), geometry.bounds(...held), view.placed[0]];
  const home = held.every((each) => each.layer.flows && each.parent === held[0].parent) ? held[0].parent : null;
  return (point, keys) => {
    const free = geometry.minus(point, start);
    if (keys.shift) free[Math.abs(free[0]) < Math.abs(free[1]) ? 0 : 1] = 0;
    const atHome = home && !keys.alt && (home.layer.kind === "table" || geometry.holds(home.box, geometry.fromFace(home, point), 1));
    const container = keys.command ? containerAt(view.placed, point, held) : atHome ? home : null;
    if (container && container.layer.arrangement !== "group") return reordering(view, held, slotAt(view.placed, container, point), free);
    const step = snapped(free, (axis) => geometry.lines(around, axis), targets, keys, geometry.scaleOf(root));
    /** @type {[Placed, Pose][]} */
    const poses = held.map((placed) => [placed, stepped(placed, step)]);
    const now = geometry.shifted(around, step);
    const shown = { poses, carried: true, guides: keys.reach ? geometry.guides(now, targets) : [] };
    const target = container ?? (held.some((each) => each.layer.flows) ? root : null);
    if (!target) return { ...shown, edit: placing("Move", poses), hint: `${mm(now[0])}, ${mm(now[1])} mm · hold ${COMMAND} to drop it into a container` };
    const index = target.layer.children.length;
    const edit = moving("Move", held, target.layer, index, step);
    if (target === root) return { ...shown, edit, hint: "Drop to place it freely, out of its container" };
    return { ...shown, edit, slot: { container: target, layer: target.layer, index, line: null }, hint: `Drop to put it in “${target.layer.label}”` };
  };
}

/** @type {(view: View, held: Placed[], slot: Slot, step: Point) => Preview} */
function reordering(view, held, slot, step) {
  const { layer, container } = slot;
  /** @type {[Placed, Pose][]} */
  const poses = held.map((placed) => [placed, stepped(placed, step)]);
  const flowing = view.placed.filter((each) => each.parent === container && each.layer.flows).map((each) => each.layer);
  const order = [...new Set(flowing)];
  const beside = order.filter((each) => each.parent === layer);
  const before = order.indexOf(beside[0]) + beside.filter((each) => layer.children.indexOf(each) < slot.index).length;
  const position = order.indexOf(held[0].layer);
  if (held.length === 1 && position >= 0 && [0, 1].includes(before - position)) {
    const hint = `“${container.layer.label}” arranges this. Drag it past a neighbour, or hold ${ALT} to place it freely`;
    return { poses, carried: true, slot: { ...slot, line: null }, hint };
  }
  const edit = moving(position >= 0 ? "Reorder" : "Move", held, layer, slot.index);
  return { poses, carried: true, slot, edit, hint: `Drop to put it here in “${container.layer.label}” · hold ${ALT} to place it freely` };
}

/** @type {(view: View, held: Placed[], side: Point, start: Point) => Gesture} */
export function resize(view, held, side, start) {
  const [targets, whole] = [snapTargets(view, held), wholePose(held)];
  const [handle, upright] = [geometry.pointOf(whole, side), Math.abs(geometry.angleOnFace(whole)) < 0.01];
  const concentric = held[0].grip === "outline";
  return (point, keys) => {
    const pulling = upright && !keys.shift ? keys : { ...keys, reach: 0 };
    const step = snapped(geometry.minus(point, start), (axis) => [handle[axis]], targets, pulling, geometry.scaleOf(view.placed[0]));
    let frame = geometry.resized(whole, side, step, { keepShape: keys.shift, centered: keys.alt || concentric });
    if (concentric) {
      const more = side[0] ? frame[2] - whole.frame[2] : frame[3] - whole.frame[3];
      frame = [whole.frame[0] - more / 2, whole.frame[1] - more / 2, whole.frame[2] + more, whole.frame[3] + more];
    }
    /** @type {[Placed, Pose][]} */
    const poses = held.map((placed) => [placed, held.length > 1 ? stretched(placed, whole.frame, frame) : { ...placed, frame }]);
    const guides = pulling.reach ? geometry.guides(geometry.bounds({ ...whole, frame }), targets) : [];
    return { poses, guides, edit: placing("Resize", poses), hint: `${mm(frame[2])} × ${mm(frame[3])} mm · hold Shift to keep its shape` };
  };
}

/**
 * Finds the pose that has the handles: a layer's own, or an upright box round several.
 * @type {(poses: Pose[]) => Pose}
 */
export const wholePose = (poses) => (poses.length === 1 ? poses[0] : { frame: geometry.bounds(...poses), angle: 0, matrix: [1, 0, 0, 1, 0, 0] });

/** @type {(placed: Placed, from: Box, to: Box) => Pose} */
function stretched(placed, from, to) {
  const factors = [0, 1].map((axis) => (from[axis + 2] ? to[axis + 2] / from[axis + 2] : 1));
  const middle = geometry.pointOf(placed, [0, 0]);
  const [dx, dy] = middle.map((at, axis) => to[axis] + (at - from[axis]) * factors[axis] - at);
  const [x, y] = geometry.center(stepped(placed, [dx, dy]).frame);
  if (Math.round(geometry.angleOnFace(placed) / 90) % 2) factors.reverse();
  const [width, height] = [placed.frame[2] * factors[0], placed.frame[3] * factors[1]];
  return { ...placed, frame: [x - width / 2, y - height / 2, width, height] };
}

/** @type {(held: Placed[], start: Point) => Gesture} */
export function rotate(held, start) {
  const whole = wholePose(held);
  const pivot = geometry.pointOf(whole, [0, 0]);
  return (point, keys) => {
    const turn = geometry.spun(whole, start, point, keys.shift) - whole.angle;
    /** @type {[Placed, Pose][]} */
    const poses = held.map((placed) => {
      const middle = geometry.pointOf(placed, [0, 0]);
      const step = geometry.minus(geometry.turned(middle, turn, pivot), middle);
      return [placed, { ...stepped(placed, step), angle: placed.angle + turn }];
    });
    const degrees = Math.round((((whole.angle + turn) % 360) + 540) % 360) - 180;
    return { poses, carried: true, edit: placing("Rotate", poses), hint: `${degrees}° · hold Shift for steps of 15°` };
  };
}

/** @type {(view: View, kept: Placed[], start: Point) => Gesture} */
export function marquee(view, kept, start) {
  return (point) => {
    const area = geometry.boxAround([start, point]);
    return { marquee: area, select: [...kept, ...enclosed(view.placed, area)] };
  };
}
