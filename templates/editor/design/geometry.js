// The geometry of drags, in millimetres. Nothing here knows of the page or the server.

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number, number]} Box x, y, width and height. */
/** @typedef {[number, number, number, number, number, number]} Matrix a to f, as in SVG. */
/** @typedef {{frame: Box, angle: number, matrix: Matrix}} Pose A box, turned about its centre and then transformed. */

const LEAST_SIZE = 0.5;

/** @type {(m: Matrix, point: Point) => Point} */
export const apply = ([a, b, c, d, e, f], [x, y]) => [a * x + c * y + e, b * x + d * y + f];

/** @type {(box: Box) => Point} */
export const center = ([x, y, width, height]) => [x + width / 2, y + height / 2];

/** @type {(to: Point, from: Point) => Point} */
export const minus = (to, from) => [to[0] - from[0], to[1] - from[1]];

/** @type {(box: Box, by: Point) => Box} */
export const shifted = ([x, y, width, height], by) => [x + by[0], y + by[1], width, height];

/** @type {(amount: number, step: number) => number} */
export const rounded = (amount, step) => Number((Math.round(amount / step) * step).toFixed(4));

/**
 * Takes a step on the face back to the coordinates that the matrix starts from.
 * @type {(m: Matrix, step: Point) => Point}
 */
export function stepBack([a, b, c, d], [x, y]) {
  const determinant = a * d - b * c;
  return [(d * x - c * y) / determinant, (a * y - b * x) / determinant];
}

/** @type {(point: Point, degrees: number, about?: Point) => Point} */
export function turned([x, y], degrees, [cx, cy] = [0, 0]) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [cx + (x - cx) * cos - (y - cy) * sin, cy + (x - cx) * sin + (y - cy) * cos];
}

/** @type {(pose: Pose, point: Point) => Point} */
export const toFace = (pose, point) => apply(pose.matrix, turned(point, pose.angle, center(pose.frame)));

/** @type {(pose: Pose, point: Point) => Point} */
export function fromFace({ matrix, angle, frame }, point) {
  return turned(stepBack(matrix, minus(point, [matrix[4], matrix[5]])), -angle, center(frame));
}

/**
 * Finds a point of a pose on the face. `[-1, -1]` is its top left corner, and `[0, 0]` its centre.
 * @type {(pose: Pose, side: Point) => Point}
 */
export function pointOf(pose, [across, down]) {
  const [x, y] = center(pose.frame);
  return toFace(pose, [x + (across * pose.frame[2]) / 2, y + (down * pose.frame[3]) / 2]);
}

/** @type {(pose: Pose) => Point[]} */
export const corners = (pose) => [pointOf(pose, [-1, -1]), pointOf(pose, [1, -1]), pointOf(pose, [1, 1]), pointOf(pose, [-1, 1])];

/** @type {(points: Point[]) => Box} */
export function boxAround(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return [x, y, Math.max(...xs) - x, Math.max(...ys) - y];
}

/** @type {(...poses: Pose[]) => Box} */
export const bounds = (...poses) => boxAround(poses.flatMap(corners));

/** @type {(pose: Pose) => number} */
export const scaleOf = ({ matrix }) => Math.hypot(matrix[0], matrix[1]);

/** @type {(pose: Pose) => number} */
export const angleOnFace = ({ matrix, angle }) => angle + (Math.atan2(matrix[1], matrix[0]) * 180) / Math.PI;

/** @type {(box: Box, point: Point, slack?: number) => boolean} */
export function holds([x, y, width, height], [px, py], slack = 0) {
  return px >= x - slack && px <= x + width + slack && py >= y - slack && py <= y + height + slack;
}

/** @type {(point: Point, from: Point, to: Point) => number} */
export function distanceToLine(point, from, to) {
  const [[dx, dy], [px, py]] = [minus(to, from), minus(point, from)];
  const along = Math.max(0, Math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(px - along * dx, py - along * dy);
}

/** @type {(polygon: Point[], point: Point) => boolean} */
export function encloses(polygon, [x, y]) {
  const crossed = polygon.filter(([x1, y1], index) => {
    const [x2, y2] = polygon[(index + 1) % polygon.length];
    return y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1);
  });
  return crossed.length % 2 === 1;
}

/**
 * Drags the handle at `side` by a step on the face, and returns the new frame. The opposite side stays where it is,
 * or with `centered` the centre does.
 * @type {(pose: Pose, side: Point, step: Point, options?: {keepShape?: boolean, centered?: boolean}) => Box}
 */
export function resized(pose, side, step, { keepShape = false, centered = false } = {}) {
  const along = turned(stepBack(pose.matrix, step), -pose.angle);
  const old = [pose.frame[2], pose.frame[3]];
  let size = old.map((length, axis) => {
    const wanted = length + side[axis] * along[axis] * (centered ? 2 : 1);
    return Math.max(Math.min(length, LEAST_SIZE), wanted);
  });
  if (keepShape && old[0] && old[1]) {
    const factor = Math.max(...[0, 1].filter((axis) => side[axis]).map((axis) => size[axis] / old[axis]));
    size = old.map((length) => length * factor);
  }
  const grown = (/** @type {number} */ axis) => (centered ? 0 : (side[axis] * (size[axis] - old[axis])) / 2);
  const [[x, y], [dx, dy]] = [center(pose.frame), turned([grown(0), grown(1)], pose.angle)];
  return [x + dx - size[0] / 2, y + dy - size[1] / 2, size[0], size[1]];
}

/**
 * Finds the angle of a pose once the pointer has gone round its centre. It catches at each 45°, or with `stepped`
 * moves by 15° at a time.
 * @type {(pose: Pose, from: Point, to: Point, stepped: boolean) => number}
 */
export function spun(pose, from, to, stepped) {
  const [start, end] = [from, to].map((point) => {
    const [x, y] = minus(point, pointOf(pose, [0, 0]));
    return (Math.atan2(y, x) * 180) / Math.PI;
  });
  const angle = pose.angle + end - start;
  if (stepped) return rounded(angle, 15);
  return rounded(angle, Math.abs(angle - rounded(angle, 45)) < 3 ? 45 : 1);
}

/**
 * Finds the step that lines each box up with `area` along an axis. `at` is 0 for its start, 0.5 its middle, 1 its end.
 * @type {(boxes: Box[], area: Box, axis: number, at: number) => Point[]}
 */
export function aligned(boxes, area, axis, at) {
  return boxes.map((box) => onAxis(axis, area[axis] + at * area[axis + 2] - box[axis] - at * box[axis + 2]));
}

/**
 * Finds the steps that make the gaps between boxes equal, within the room that they now take.
 * @type {(boxes: Box[], axis: number) => Point[]}
 */
export function distributed(boxes, axis) {
  const order = [...boxes].sort((one, other) => center(one)[axis] - center(other)[axis]);
  const [first, last] = [order[0], order[order.length - 1]];
  const taken = boxes.reduce((sum, box) => sum + box[axis + 2], 0);
  const gap = (last[axis] + last[axis + 2] - first[axis] - taken) / (boxes.length - 1);
  return boxes.map((box) => {
    const before = order.slice(0, order.indexOf(box));
    return onAxis(axis, before.reduce((at, other) => at + other[axis + 2] + gap, first[axis]) - box[axis]);
  });
}

/** @type {(axis: number, amount: number) => Point} */
const onAxis = (axis, amount) => (axis ? [0, amount] : [amount, 0]);

/**
 * Finds the least step, within `reach`, that puts one of the positions `moving` on an edge or the middle of a target.
 * @type {(moving: number[], targets: Box[], axis: number, reach: number) => number | null}
 */
export function snapStep(moving, targets, axis, reach) {
  const steps = targets.flatMap((box) => lines(box, axis)).flatMap((line) => moving.map((at) => line - at));
  const near = steps.filter((step) => Math.abs(step) <= reach);
  return near.length ? near.reduce((best, step) => (Math.abs(step) < Math.abs(best) ? step : best)) : null;
}

/** @type {(box: Box, axis: number) => number[]} */
export const lines = (box, axis) => [0, 0.5, 1].map((share) => box[axis] + share * box[axis + 2]);

/**
 * Draws a guide along each line that a box shares with targets, long enough to reach them all.
 * @type {(box: Box, targets: Box[]) => [Point, Point][]}
 */
export function guides(box, targets) {
  return [0, 1].flatMap((axis) =>
    lines(box, axis).flatMap((at) => {
      const met = targets.filter((target) => lines(target, axis).some((line) => Math.abs(line - at) < 0.02));
      const ends = [box, ...met].flatMap((each) => lines(each, 1 - axis));
      const end = (/** @type {number} */ along) => /** @type {Point} */ (axis ? [along, at] : [at, along]);
      return met.length ? [/** @type {[Point, Point]} */ ([end(Math.min(...ends)), end(Math.max(...ends))])] : [];
    }),
  );
}
