"""Boxes, outlines and transforms, in mm with y running down."""

import math
from typing import NamedTuple

Point = tuple[float, float]
Segment = tuple[float, ...]
"""Two numbers are a line to that point, six a cubic curve, none closes the figure, and three (x, y, 0) start one."""
Path = tuple[Segment, ...]

_KAPPA = 0.5522847498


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
        """The largest box of that width to height inside this one, or with `cover` the smallest round it."""
        width = (max if cover else min)(self.width, self.height * aspect)
        height = width / aspect
        return Box(self.x + (self.width - width) * at[0], self.y + (self.height - height) * at[1], width, height)


class Transform(NamedTuple):
    """Takes (x, y) to (a x + c y + e, b x + d y + f)."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def apply(self, x: float, y: float) -> Point:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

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
    """Clockwise."""
    cos, sin = round(math.cos(math.radians(degrees)), 12), round(math.sin(math.radians(degrees)), 12)
    x, y = about
    return Transform(cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y)


def polyline(points: tuple[Point, ...] | list[Point], closed: bool = False) -> Path:
    return ((*points[0], 0), *points[1:], *(((),) if closed else ()))


def rectangle(box: Box, radius: float | tuple[float, ...] = 0) -> Path:
    """`radius` may give the corners one each, clockwise from the top left."""
    if not radius:
        return polyline(box.corners, closed=True)
    x, y, right, bottom = box.x, box.y, box.right, box.bottom
    radii = radius if isinstance(radius, tuple) else (radius,) * 4
    a, b, c, d = (min(corner, box.width / 2, box.height / 2) for corner in radii)
    k = 1 - _KAPPA
    return (
        (x + a, y, 0), (right - b, y), (right - b * k, y, right, y + b * k, right, y + b),
        (right, bottom - c), (right, bottom - c * k, right - c * k, bottom, right - c, bottom),
        (x + d, bottom), (x + d * k, bottom, x, bottom - d * k, x, bottom - d),
        (x, y + a), (x, y + a * k, x + a * k, y, x + a, y), (),
    )  # fmt: skip


def ellipse(box: Box) -> Path:
    (x, y), dx, dy = box.center, box.width / 2 * _KAPPA, box.height / 2 * _KAPPA
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    return (
        (x, top, 0), (x + dx, top, right, y - dy, right, y), (right, y + dy, x + dx, bottom, x, bottom),
        (x - dx, bottom, left, y + dy, left, y), (left, y - dy, x - dx, top, x, top), (),
    )  # fmt: skip


def corners(shape: str, box: Box) -> tuple[Point, ...]:
    """Of a piece's outline, clockwise. A circle gets 48."""
    (x, y), w, h = box.center, box.width / 2, box.height / 2
    if shape == "hex":
        return (x, y - h), (x + w, y - h / 2), (x + w, y + h / 2), (x, y + h), (x - w, y + h / 2), (x - w, y - h / 2)
    if shape == "hex-flat":
        return (x - w / 2, y - h), (x + w / 2, y - h), (x + w, y), (x + w / 2, y + h), (x - w / 2, y + h), (x - w, y)
    if shape == "circle":
        return tuple((x + w * math.cos(n * math.pi / 24), y + h * math.sin(n * math.pi / 24)) for n in range(48))
    return box.corners


def outline(shape: str, box: Box, grow: float = 0) -> Path:
    """A piece's outline (`rect`, `circle`, `hex` or `hex-flat`), with every edge moved out by `grow`."""
    points = grow * 2 / math.sqrt(3)
    dx, dy = {"hex": (grow, points), "hex-flat": (points, grow)}.get(shape, (grow, grow))
    box = box.inset(-dx, -dy, -dx, -dy)
    return ellipse(box) if shape == "circle" else polyline(corners(shape, box), closed=True)


def inside(point: Point, polygon: tuple[Point, ...], tolerance: float = 0) -> bool:
    """Whether a point lies in a convex, clockwise polygon, or within `tolerance` of it."""
    x, y = point
    for (x1, y1), (x2, y2) in zip(polygon, polygon[1:] + polygon[:1], strict=True):
        if (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1) < -tolerance * math.hypot(x2 - x1, y2 - y1):
            return False
    return True


def transformed(path: Path, transform: Transform) -> Path:
    def moved(segment: Segment) -> Segment:
        pairs = (transform.apply(segment[at], segment[at + 1]) for at in range(0, len(segment) - 1, 2))
        return (*(number for pair in pairs for number in pair), *segment[2:3] * (len(segment) == 3))

    return tuple(map(moved, path))


def bounds(path: Path) -> Box:
    """Round its points, control points included."""
    xs = [segment[at] for segment in path for at in range(0, len(segment) - 1, 2)] or [0]
    ys = [segment[at] for segment in path for at in range(1, len(segment), 2)] or [0]
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
