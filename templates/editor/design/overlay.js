// What is drawn over the picture: outlines, handles, guides, and the ghost of whatever is being dragged.

import { svg } from "../dom.js";
import { angleOnFace, corners, pointOf, scaleOf, toFace } from "./geometry.js";
import { wholePose } from "./gestures.js";
import { isPattern } from "./model.js";

/** @import { Point, Pose } from "./geometry.js" */
/** @import { Preview } from "./gestures.js" */
/** @import { Placed } from "./model.js" */

/** @type {Point[]} */
const SIDES = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
const CURSORS = ["ew", "nwse", "ns", "nesw"];

/** @type {(points: Point[], kind: string) => SVGElement} */
const outline = (points, kind) => svg("polygon", { points: points.join(" "), class: kind });

/**
 * @param {{held: Placed[], hovered?: Placed, preview: Preview, pixel: number}} scene `pixel` is one pixel in mm
 * @returns {SVGElement[]}
 */
export function overlay({ held, hovered, preview, pixel }) {
  const poses = preview.poses?.map(([, pose]) => pose) ?? preview.select ?? held;
  const twins = held.filter(({ layer }) => !isPattern(layer)).flatMap((placed) => placed.layer.placed.filter((other) => other !== placed));
  const around = held.length === 1 && held[0].parent?.parent ? [held[0].parent] : [];
  const [x, y, width, height] = preview.marquee ?? [];
  return [
    ...(preview.slot ? [outline(corners(preview.slot.container), "target")] : around.map((each) => outline(corners(each), "around"))),
    ...twins.map((placed) => outline(corners(placed), "around")),
    ...(hovered && !held.includes(hovered) ? [outline(corners(hovered), "hovered")] : []),
    ...poses.flatMap((pose) => [outline(corners(pose), "halo"), outline(corners(pose), "selected")]),
    ...(poses.length > 1 && !preview.marquee ? [outline(corners(wholePose(poses)), "around")] : []),
    ...(preview.guides ?? []).map((line) => outline(line, "guide")),
    ...(preview.slot?.line ? [outline(preview.slot.line, "slot")] : []),
    ...(preview.marquee ? [svg("rect", { x, y, width, height, class: "marquee" })] : []),
    ...(held.length && !preview.marquee && !preview.slot ? handles(held, wholePose(poses), pixel) : []),
  ];
}

/** @type {(held: Placed[], pose: Pose, pixel: number) => SVGElement[]} */
function handles(held, pose, pixel) {
  if (held.some(({ grip }) => grip === "path" || (grip === "outline" && held.length > 1))) return [];
  const angle = angleOnFace(pose);
  const pixels = [pose.frame[2], pose.frame[3]].map((length) => (length * scaleOf(pose)) / pixel);
  // On a small box the middle handles would leave nothing to drag it by, and a level line has only its two ends.
  const fits = (/** @type {Point} */ side) => side.every((at, axis) => (at ? pixels[axis] > 0.5 : pixels[axis] > 22 || pixels[axis] <= 0.5));
  const made = SIDES.filter(fits).map((side) => {
    const [x, y] = pointOf(pose, side);
    const cursor = CURSORS[(((SIDES.indexOf(side) + Math.round(angle / 45)) % 4) + 4) % 4];
    const place = { transform: `translate(${x} ${y}) rotate(${angle}) scale(${pixel})`, "data-side": side.join(), class: `handle ${cursor}` };
    return svg("g", place, svg("circle", { r: 7, class: "reach" }), svg("rect", { x: -3.5, y: -3.5, width: 7, height: 7, rx: 1.5 }));
  });
  if (held.some(({ grip }) => grip !== "box")) return made;
  const top = pointOf(pose, [0, -1]);
  const knob = toFace(pose, [pose.frame[0] + pose.frame[2] / 2, pose.frame[1] - (22 * pixel) / scaleOf(pose)]);
  const place = { transform: `translate(${knob.join(" ")}) scale(${pixel})`, "data-side": "turn", class: "handle turn" };
  return [outline([top, knob], "selected"), ...made, svg("g", place, svg("circle", { r: 9, class: "reach" }), svg("circle", { r: 4.5 }))];
}

/** @param {Pose} pose */
function rigidMatrix(pose) {
  return new DOMMatrix().translate(...pointOf(pose, [0, 0])).rotate(angleOnFace(pose));
}

/** A cutting from the renderer's picture, which follows a drag until the real picture has caught up. */
export class Ghosts {
  element = svg("g", { class: "ghosts" });
  /** @type {Map<Placed, SVGElement>} */ #cuttings = new Map();

  /** @type {(poses: [Placed, Pose][], picture: string, size: number[]) => void} */
  show(poses, picture, [width, height]) {
    for (const [placed, pose] of poses) {
      if (!this.#cuttings.has(placed)) {
        const id = `design-cutting-${this.#cuttings.size}`;
        const shape = placed.solid && placed.outline ? placed.outline.map((point) => toFace(placed, point)) : corners(placed);
        const image = svg("image", { href: picture, width, height, preserveAspectRatio: "none", "clip-path": `url(#${id})` });
        const cutting = svg("g", null, svg("clipPath", { id }, outline(shape, "")), (placed.solid || !placed.outline) && image);
        this.#cuttings.set(placed, cutting);
        this.element.append(cutting);
      }
      this.#cuttings.get(placed)?.setAttribute("transform", String(rigidMatrix(pose).multiply(rigidMatrix(placed).inverse())));
    }
  }

  clear() {
    this.#cuttings.clear();
    this.element.replaceChildren();
  }
}
