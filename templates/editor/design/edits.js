// Turns what happened on the face into the edits that the server takes. Nothing here touches the page.

import { angleOnFace, apply, boxAround, center, fromFace, rounded, shifted, stepBack } from "./geometry.js";

/** @import { Box, Point, Pose } from "./geometry.js" */
/** @import { Edit, Layer, Placed } from "./model.js" */

/** @type {(verb: string, layers: Layer[]) => string} */
export const labelFor = (verb, layers) => `${verb} ${layers.length === 1 ? `“${layers[0].label}”` : `${layers.length} elements`}`;

/** @type {(placed: Placed) => boolean} */
export const isMovable = (placed) => placed.grip !== "outline";

/** @type {(placed: Placed, step: Point) => Pose} */
export const stepped = (placed, step) => ({ ...placed, frame: shifted(placed.frame, stepBack(placed.matrix, step)) });

/**
 * Gives each layer a new pose within its container.
 * @type {(verb: string, changes: [Placed, Pose][]) => Edit}
 */
export function placing(verb, changes) {
  const drags = changes.map(([placed, pose]) => {
    const within = placed.grip === "points" ? placed.box : (placed.parent?.inner ?? placed.box);
    const box = shifted(placed.grip === "points" ? placed.frame : placed.box, [-within[0], -within[1]]);
    const by = pose.frame.map((amount, index) => rounded(amount - placed.frame[index], 0.01));
    return { at: placed.layer.at, box, by, within: within.slice(2), angle: placed.angle, turn: pose.angle - placed.angle };
  });
  return { action: "place", label: labelFor(verb, changes.map(([placed]) => placed.layer)), drags };
}

/**
 * Finds the box that keeps a layer where it is on the face, plus a step, once it is in another container. A fifth
 * number is its angle there, if that differs.
 * @type {(placed: Placed, container: Pose & {inner: Box}, step?: Point) => number[]}
 */
export function boxIn(placed, container, step) {
  const [[x, y], [dx, dy]] = [apply(placed.matrix, center(placed.box)), step ?? [0, 0]];
  const [middleX, middleY] = fromFace(container, [x + dx, y + dy]);
  // Rounding a size down could break a line of text that only just fits.
  const [width, height] = placed.box.slice(2).map((side) => Math.ceil(side * 10 - 0.01) / 10);
  const corner = [middleX - placed.box[2] / 2 - container.inner[0], middleY - placed.box[3] / 2 - container.inner[1]];
  const angle = rounded(angleOnFace(placed) - angleOnFace(container), 0.01);
  return [...corner.map((at) => rounded(at, 0.01)), width, height, ...(placed.grip === "box" && angle !== placed.angle ? [angle] : [])];
}

/**
 * A part that repeats along a row or column takes the room of all its turns with it.
 * @type {(placed: Placed) => Placed}
 */
function withAllTurns(placed) {
  const turns = placed.layer.placed.filter((each) => each.parent === placed.parent && each.layer.flows);
  /** @type {Point[]} */
  const ends = turns.flatMap(({ box: [x, y, width, height] }) => [[x, y], [x + width, y + height]]);
  return turns.length > 1 ? { ...placed, box: boxAround(ends) } : placed;
}

/**
 * Moves layers to just before the container's child at `index`. In a group they stay where they are on the face.
 * @type {(verb: string, moved: (Layer | Placed)[], container: Layer, index: number, step?: Point) => Edit}
 */
export function moving(verb, moved, container, index, step) {
  const layers = moved.map((each) => ("layer" in each ? each.layer : each));
  const boxes = moved.map((each, number) => {
    const [placed, target] = ["layer" in each ? each : each.placed[0], container.placed[0]];
    const stays = layers[number].parent === container && !step;
    return container.arrangement === "group" && placed && target && !stays ? boxIn(withAllTurns(placed), target, step) : null;
  });
  return { action: "move", label: labelFor(verb, layers), at: layers.map((layer) => layer.at), boxes, to: [...container.at, index] };
}
