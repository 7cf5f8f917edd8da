// What lies under the pointer: a layer to select, or a place in a container to drop one.

import { bounds, center, distanceToLine, encloses, fromFace, holds, scaleOf, toFace } from "./geometry.js";
import { contains, isPattern } from "./model.js";

/** @import { Box, Point } from "./geometry.js" */
/** @import { Layer, Placed } from "./model.js" */
/** @typedef {{container: Placed, layer: Layer, index: number, line: Point[] | null}} Slot */

/** @type {(placed: Placed, point: Point, reach: number) => boolean} */
function meets(placed, point, reach) {
  const [local, slack, outline] = [fromFace(placed, point), reach / scaleOf(placed), placed.outline];
  if (!outline) return placed.solid && holds(placed.frame, local);
  if (placed.solid && encloses(outline, local)) return true;
  if (isPattern(placed.layer)) return false;
  return outline.slice(1).some((to, index) => distanceToLine(local, outline[index], to) <= slack);
}

/**
 * Finds the foremost thing drawn at a point. An unfilled container counts only where nothing else is in it or over it.
 * @type {(all: Placed[], point: Point, reach: number) => Placed | undefined}
 */
export function pick(all, point, reach) {
  const drawn = all.findLast((placed) => placed.parent && meets(placed, point, reach));
  const around = all.filter((placed) => placed.parent && !placed.outline && holds(placed.frame, fromFace(placed, point)));
  const over = around.slice(drawn ? around.findIndex((placed) => all.indexOf(placed) > all.indexOf(drawn)) : 0);
  const clear = over.findLast((placed) => !drawn || (drawn.layer !== placed.layer && contains(drawn.layer, placed.layer)));
  return clear ?? drawn;
}

/**
 * Lists the outermost layers that lie wholly inside a box.
 * @type {(all: Placed[], area: Box) => Placed[]}
 */
export function enclosed(all, area) {
  const inside = all.filter((placed) => {
    const [x, y, width, height] = bounds(placed);
    return placed.parent && placed.grip !== "outline" && holds(area, [x, y]) && holds(area, [x + width, y + height]);
  });
  return inside.filter((placed) => !inside.some((other) => contains(other.layer, placed.layer.parent)));
}

/**
 * Finds the innermost container at a point that could take the layers being dragged.
 * @type {(all: Placed[], point: Point, dragged: Placed[]) => Placed}
 */
export function containerAt(all, point, dragged) {
  const able = all.filter(({ layer }) => layer.arrangement && layer.kind !== "table" && !dragged.some((each) => contains(each.layer, layer)));
  return able.findLast((placed) => holds(placed.box, fromFace(placed, point))) ?? all[0];
}

/**
 * Finds the gap between a container's children that is nearest to a point.
 * @type {(all: Placed[], container: Placed, point: Point) => Slot}
 */
export function slotAt(all, container, point) {
  const local = fromFace(container, point);
  const away = (/** @type {Placed} */ { box }) => {
    const [across, down] = [0, 1].map((axis) => Math.max(0, Math.abs(local[axis] - center(box)[axis]) - box[axis + 2] / 2));
    return Math.hypot(across, down);
  };
  const [nearest] = all.filter((each) => each.parent === container && each.layer.flows).sort((a, b) => away(a) - away(b));
  if (!nearest) return { container, layer: container.layer, index: container.layer.children.length, line: null };
  const axis = ["column", "table"].includes(container.layer.kind) ? 1 : 0;
  const after = Number(local[axis] > center(nearest.box)[axis]);
  const [x, y, width, height] = nearest.box;
  /** @type {Point[]} */
  const edge = axis ? [[x, y + after * height], [x + width, y + after * height]] : [[x + after * width, y], [x + after * width, y + height]];
  return { container, layer: nearest.layer.parent ?? container.layer, index: nearest.layer.at[nearest.layer.at.length - 1] + after, line: edge.map((end) => toFace(container, end)) };
}
