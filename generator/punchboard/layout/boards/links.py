"""The roads between a board's spaces: their course, their arrows, and where their labels can stand."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, takewhile
from typing import NamedTuple

from punchboard import geometry
from punchboard.game.boards.model import BoardSpace, Link
from punchboard.geometry import Box, Path, Point, meet
from punchboard.language.colors import WHITE, Color
from punchboard.layout.face import Drawn, Shape

ROAD = 1.6
_STEPS = 64
_CLEARANCE = 2.5
_BOWS = (0, 0.15, -0.15, 0.3, -0.3, 0.45, -0.45, 0.6, -0.6, 0.8, -0.8)


def covers(space: BoardSpace, point: Point, margin: float = 0) -> bool:
    across, down = abs(point[0] - space.x), abs(point[1] - space.y)
    width, height = space.width / 2 + margin, space.height / 2 + margin
    if across > width or down > height:
        return False
    if space.shape == "circle":
        return math.hypot(across / width, down / height) <= 1
    return space.shape == "rect" or geometry.inside(point, geometry.corners(space.shape, space.box), margin)


class Road(NamedTuple):
    """A parabola from one centre to another."""

    start: Point
    bend: Point
    end: Point
    first: float = 0
    last: float = 1
    """The road runs from 0 to 1, and shows between its two spaces from `first` to `last`."""

    def at(self, t: float) -> Point:
        x, y = ((1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c for a, b, c in zip(*self[:3], strict=True))
        return x, y

    def heading(self, t: float) -> Point:
        x, y = ((1 - t) * (b - a) + t * (c - b) for a, b, c in zip(*self[:3], strict=True))
        return x, y

    def along(self, share: float) -> Point:
        return self.at(self.first + (self.last - self.first) * share)

    @property
    def length(self) -> float:
        return sum(math.dist(*pair) for pair in pairwise(self.along(step / 8) for step in range(9)))

    def path(self, first: float, last: float) -> Path:
        (x1, y1), (x2, y2), reach = self.at(first), self.at(last), (last - first) * 2 / 3
        (dx1, dy1), (dx2, dy2) = self.heading(first), self.heading(last)
        controls = (x1 + dx1 * reach, y1 + dy1 * reach), (x2 - dx2 * reach, y2 - dy2 * reach)
        return geometry.move_to((x1, y1)), geometry.curve_to(*controls, (x2, y2))


def road(start: BoardSpace, end: BoardSpace, bow: float = 0) -> Road:
    dx, dy = end.x - start.x, end.y - start.y
    way = Road((start.x, start.y), (start.x + dx / 2 + dy * bow, start.y + dy / 2 - dx * bow), (end.x, end.y))

    def edge(space: BoardSpace, inner: float, outer: float) -> float:
        for _ in range(14):
            middle = (inner + outer) / 2
            inner, outer = (middle, outer) if covers(space, way.at(middle)) else (inner, middle)
        return inner

    return way._replace(first=edge(start, 0, 1), last=edge(end, 1, 0))


def clear_road(
    start: BoardSpace, end: BoardSpace, obstacles: Sequence[BoardSpace], board: Box, taken: set[Point]
) -> Road:
    """Find the straightest road that passes under no other place. `taken` holds the bends of those already laid."""
    reach = math.dist((start.x, start.y), (end.x, end.y)) / 2 + _CLEARANCE
    zone = geometry.box_around([(start.x, start.y), (end.x, end.y)]).grown(reach)
    near = [space for space in obstacles if space not in (start, end) and meet(space.box, zone)]
    best, fewest = road(start, end), math.inf
    for bow in _BOWS:
        way = road(start, end, bow * (1 if (start.x, start.y) < (end.x, end.y) else -1))
        if any(math.dist(way.bend, bend) < 16 for bend in taken):
            continue
        points = [way.along(step / _STEPS) for step in range(_STEPS + 1)]
        extent = geometry.box_around(points).grown(_CLEARANCE)
        met = [space for space in near if meet(space.box, extent)]
        grazed = [space for space in met if any(covers(space, point, _CLEARANCE) for point in points)]
        faults = len(grazed) + 5 * sum(any(covers(space, point, ROAD * 0.8) for point in points) for space in grazed)
        faults += 100 * any(not geometry.inside(point, board.corners) for point in points)
        if faults < fewest:
            best, fewest = way, faults
        if not faults:
            break
    taken.add(best.bend)
    return best


def over(way: Road, words: Sequence[BoardSpace]) -> Road:
    """A road drawn over a grid or track reaches into its two spaces, as far as their words allow."""

    def reach(center: float, edge: float) -> float:
        near = [line for line in words if covers(line, way.at(edge), math.dist(way.at(center), way.at(edge)))]
        stops = [edge + (center - edge) * depth for depth in (0.08, 0.16, 0.24, 0.32, 0.4, 0.48)]
        clear = takewhile(lambda stop: not any(covers(line, way.at(stop), ROAD) for line in near), stops)
        return [stops[0], *clear][-1]

    return way._replace(first=reach(0, way.first), last=reach(1, way.last))


def _arrow(tip: Point, heading: Point, length: float) -> Path:
    turn = geometry.rotation(math.degrees(math.atan2(heading[1], heading[0]))).then(geometry.shift(*tip))
    corners = [(0.0, 0.0), (-length, length * 0.55), (-length, -length * 0.55)]
    return geometry.transformed(geometry.polyline(corners, closed=True), turn)


def draw_road(way: Road, link: Link, color: Color, raised: bool) -> Iterator[Drawn]:
    """Draw a road with a pale edge, so that it shows on any art and where it crosses another."""
    first, last, head = way.first, way.last, min(4.6, max(way.length * 0.4, 2))
    if link.one_way:
        last -= (last - first) * min(0.8 * head / max(way.length, 0.1), 1)
    line = way.path(first if raised else first * 0.9, last if raised or link.one_way else 1 - (1 - last) * 0.9)
    arrow = _arrow(way.at(way.last), way.heading(last), head) if link.one_way else None
    yield Shape(line, None, WHITE, ROAD + 0.9, rounded=True)
    if arrow:
        yield Shape(arrow, None, WHITE, 0.9, rounded=True)
    yield Shape(line, None, color, ROAD, rounded=True)
    if arrow:
        yield Shape(arrow, color)


def draw_step(start: BoardSpace, end: BoardSpace, link: Link, color: Color, arrow: bool) -> Iterator[Drawn]:
    """Draw the stretch of a track between two of its spaces."""
    way, width = road(start, end), min(start.width, start.height) * 0.36
    if (length := way.length if way.first < way.last else 0) < 0.2:
        return
    line = way.path(way.first * 0.7, 1 - (1 - way.last) * 0.7)
    yield Shape(line, None, color.mix(WHITE, 0.62), width)
    if link.one_way and arrow and length > 1.5:
        head = min(length * 0.6, width * 0.7, 4)
        yield Shape(_arrow(way.along(0.5 + head / length / 2), way.heading(0.5), head), color)


def label_spots(ways: Sequence[Road], size: float, obstacles: Sequence[BoardSpace]) -> Iterator[Point]:
    """Yield a spot for each road's label: near its middle, but clear of places, other labels and crossings."""
    # Points are filed by squares, so that only those nearby are looked at.
    reach = 1.4 * size
    filed: dict[tuple[int, int], list[tuple[Point, Road | None]]] = defaultdict(list)

    def file(point: Point, way: Road | None) -> None:
        filed[int(point[0] // reach), int(point[1] // reach)].append((point, way))

    def faults(point: Point, own: Road, near: Sequence[BoardSpace]) -> int:
        x, y = int(point[0] // reach), int(point[1] // reach)
        around = (entry for dx in (-1, 0, 1) for dy in (-1, 0, 1) for entry in filed[x + dx, y + dy])
        close = [(math.dist(point, other), way) for other, way in around if way is not own]
        crowded = any(way is None and distance < size for distance, way in close)
        crossed = any(distance < reach for distance, _ in close) + any(distance < size * 0.7 for distance, _ in close)
        return 6 * crowded + 3 * any(covers(space, point, size / 2) for space in near) + crossed

    for way in ways:
        for step in range(33):
            file(way.along(step / 32), way)
    for way in ways:
        spots = [way.along(share) for share in (0.5, 0.42, 0.58, 0.33, 0.67, 0.25, 0.75, 0.15, 0.85)]
        zone = geometry.box_around(spots).grown(size)
        near = [space for space in obstacles if meet(space.box, zone)]
        spot = spots[0] if not faults(spots[0], way, near) else min(spots, key=partial(faults, own=way, near=near))
        file(spot, None)
        yield spot
