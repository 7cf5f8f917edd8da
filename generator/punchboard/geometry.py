"""Boxes, outlines and transforms, in mm with y running down."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

Point = tuple[float, float]

SIN_60 = math.sqrt(3) / 2
"""A regular hexagon's width across its flats is this share of its width across its points."""

_KAPPA = 0.5522847498
"""A cubic curve follows a quarter circle when its control points lie this share of the radius from its ends."""


class Segment(NamedTuple):
    """One step of the pen. Make one with `move_to`, `line_to` or `curve_to`, or use `CLOSE`."""

    kind: Literal["move", "line", "curve", "close"]
    points: tuple[Point, ...]
    """The last is where the pen stops. A curve has two control points before it, and a close has no points."""


Path = tuple[Segment, ...]


class SharedPath(Path):
    """A long path that many marks share, such as an icon's. Marks are often looked up, so it remembers its hash."""

    @cached_property
    def _hash(self) -> int:
        return super().__hash__()

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return SharedPath, (tuple(self),)  # Another process hashes text differently.


CLOSE = Segment("close", ())
SVG_COMMANDS = {"move": "M", "line": "L", "curve": "C", "close": "Z"}


def move_to(point: Point) -> Segment:
    return Segment("move", (point,))


def line_to(point: Point) -> Segment:
    return Segment("line", (point,))


def curve_to(first_control: Point, second_control: Point, end: Point) -> Segment:
    return Segment("curve", (first_control, second_control, end))


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> tuple[Point, ...]:
        return (self.x, self.y), (self.right, self.y), (self.right, self.bottom), (self.x, self.bottom)

    def inset(self, left: float, top: float, right: float, bottom: float) -> "Box":
        return Box(self.x + left, self.y + top, self.width - left - right, self.height - top - bottom)

    def grown(self, by: float) -> "Box":
        return self.inset(-by, -by, -by, -by)

    def fitted(self, aspect: float, cover: bool = False, at: Point = (0.5, 0.5)) -> "Box":
        """Return the largest box of that aspect inside this one, or with `cover` the smallest round it."""
        width = (max if cover else min)(self.width, self.height * aspect)
        height = width / aspect
        return Box(self.x + (self.width - width) * at[0], self.y + (self.height - height) * at[1], width, height)


def centered(center: Point, size: tuple[float, float]) -> Box:
    width, height = size
    return Box(center[0] - width / 2, center[1] - height / 2, width, height)


def box_around(points: Iterable[Point]) -> Box:
    """Return the smallest box that holds the points. No points give an empty box at the origin."""
    xs, ys = zip(*(list(points) or [(0, 0)]), strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def within(box: Box, area: Box) -> bool:
    """Say whether a box lies inside an area, forgiving a hundredth of a millimetre."""
    return min(box.x - area.x, box.y - area.y, area.right - box.right, area.bottom - box.bottom) > -0.01


def meet(one: Box, other: Box) -> bool:
    """Say whether two boxes overlap. Boxes that only touch do not."""
    return min(one.right - other.x, other.right - one.x, one.bottom - other.y, other.bottom - one.y) > 0.05


class Transform(NamedTuple):
    """An affine map, which takes (x, y) to (a x + c y + e, b x + d y + f)."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def apply(self, x: float, y: float) -> Point:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def box_around(self, box: Box) -> Box:
        """Return the upright box that holds `box` once it is transformed."""
        return box_around(self.apply(*corner) for corner in box.corners)

    def then(self, other: "Transform") -> "Transform":
        a, b, c, d, e, f = self
        return Transform(
            a * other.a + b * other.c,
            a * other.b + b * other.d,
            c * other.a + d * other.c,
            c * other.b + d * other.d,
            *other.apply(e, f),
        )


IDENTITY = Transform()


def shift(x: float, y: float, scale: float = 1) -> Transform:
    """Scale about the origin, then move it to (x, y)."""
    return Transform(scale, 0, 0, scale, x, y)


def rotation(degrees: float, about: Point = (0, 0)) -> Transform:
    """Turn clockwise, as the page is seen."""
    cos, sin = round(math.cos(math.radians(degrees)), 12), round(math.sin(math.radians(degrees)), 12)
    x, y = about
    return Transform(cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y)


def polyline(points: Sequence[Point], closed: bool = False) -> Path:
    path = (move_to(points[0]), *map(line_to, points[1:]))
    return (*path, CLOSE) if closed else path


def rectangle(box: Box, radius: float | tuple[float, ...] = 0) -> Path:
    """`radius` may give the corners one each, clockwise from the top left."""
    if not radius:
        return polyline(box.corners, closed=True)
    x, y, right, bottom = box.x, box.y, box.right, box.bottom
    radii = radius if isinstance(radius, tuple) else (radius,) * 4
    a, b, c, d = (min(corner, box.width / 2, box.height / 2) for corner in radii)
    k = 1 - _KAPPA
    return (
        move_to((x + a, y)),
        line_to((right - b, y)),
        curve_to((right - b * k, y), (right, y + b * k), (right, y + b)),
        line_to((right, bottom - c)),
        curve_to((right, bottom - c * k), (right - c * k, bottom), (right - c, bottom)),
        line_to((x + d, bottom)),
        curve_to((x + d * k, bottom), (x, bottom - d * k), (x, bottom - d)),
        line_to((x, y + a)),
        curve_to((x, y + a * k), (x + a * k, y), (x + a, y)),
        CLOSE,
    )


def ellipse(box: Box) -> Path:
    (x, y), dx, dy = box.center, box.width / 2 * _KAPPA, box.height / 2 * _KAPPA
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    return (
        move_to((x, top)),
        curve_to((x + dx, top), (right, y - dy), (right, y)),
        curve_to((right, y + dy), (x + dx, bottom), (x, bottom)),
        curve_to((x - dx, bottom), (left, y + dy), (left, y)),
        curve_to((left, y - dy), (x - dx, top), (x, top)),
        CLOSE,
    )


def regular_size(shape: str, flats: float = 1.0) -> tuple[float, float]:
    """Return the width and height of a regular shape that measures `flats` between opposite edges.

    A hexagon is longer across its points, which `hex` has at the top and bottom and `hex-flat` at the sides.
    """
    if shape == "hex":
        return flats, flats / SIN_60
    if shape == "hex-flat":
        return flats / SIN_60, flats
    return flats, flats


def largest_regular(shape: str, box: Box) -> Box:
    """Return the box round the largest square, circle or regular hexagon that fits in the middle of `box`."""
    width, height = regular_size(shape)
    return box.fitted(width / height)


def corners(shape: str, box: Box) -> tuple[Point, ...]:
    """Return the corners of a piece's outline, clockwise. A circle is given 48."""
    (x, y), w, h = box.center, box.width / 2, box.height / 2
    if shape == "hex":
        return (x, y - h), (x + w, y - h / 2), (x + w, y + h / 2), (x, y + h), (x - w, y + h / 2), (x - w, y - h / 2)
    if shape == "hex-flat":
        return (x - w / 2, y - h), (x + w / 2, y - h), (x + w, y), (x + w / 2, y + h), (x - w / 2, y + h), (x - w, y)
    if shape == "circle":
        return tuple((x + w * math.cos(n * math.pi / 24), y + h * math.sin(n * math.pi / 24)) for n in range(48))
    return box.corners


def outline(shape: str, box: Box, grow: float = 0) -> Path:
    """Return a piece's outline (`rect`, `circle`, `hex` or `hex-flat`), with every edge moved out by `grow`."""
    dx, dy = regular_size(shape, grow)
    box = box.inset(-dx, -dy, -dx, -dy)
    return ellipse(box) if shape == "circle" else polyline(corners(shape, box), closed=True)


def inside(point: Point, polygon: tuple[Point, ...], tolerance: float = 0) -> bool:
    """Say whether a point lies in a convex, clockwise polygon, or within `tolerance` of it."""
    x, y = point
    for (x1, y1), (x2, y2) in zip(polygon, polygon[1:] + polygon[:1], strict=True):
        if (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1) < -tolerance * math.hypot(x2 - x1, y2 - y1):
            return False
    return True


def transformed(path: Path, transform: Transform) -> Path:
    a, b, c, d, e, f = transform
    return tuple(
        [Segment(kind, tuple([(a * x + c * y + e, b * x + d * y + f) for x, y in points])) for kind, points in path]
    )


def path_data(path: Path, places: int = 3) -> str:
    """Write a path as SVG's `d` attribute takes it, with so many decimal places."""
    return "".join(
        SVG_COMMANDS[kind] + " ".join(f"{x:.{places}f} {y:.{places}f}" for x, y in points) for kind, points in path
    )


def points_of(path: Path) -> list[Point]:
    """Return every point of a path in order, control points included."""
    return [point for _, points in path for point in points]


def bounds(path: Path) -> Box:
    """Return a box that holds the path. It may be loose round a curve, since it holds the control points too."""
    return box_around(points_of(path))


def figures(path: Path) -> Iterator[Path]:
    """Yield each stretch of a path that is drawn without lifting the pen."""
    starts = [at for at, segment in enumerate(path) if segment.kind == "move"]
    for start, end in pairwise([*starts, len(path)]):
        if end - start > 1:
            yield path[start:end]
