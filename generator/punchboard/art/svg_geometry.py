"""SVG's numbers, transforms and shapes. What is not understood exactly raises `ValueError`."""

import math
import re
from collections.abc import Mapping
from typing import Any

from punchboard import geometry
from punchboard.diagnostics import Problem, quote
from punchboard.geometry import IDENTITY, Box, Path, Segment, Transform

NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
PIXELS = {"": 1, "px": 1, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "pt": 96 / 72, "pc": 16}
LARGEST = 1e7

_GAP = r"\s*+,?+\s*+"
# fontTools passes over stray characters and reads 05 as two numbers, so data is checked before it is trusted.
_PLAIN = rf"(?>[-+]?(?:(?:0|[1-9]\d*)(?:\.\d+|\.(?![eE]))?|\.\d+)(?:[eE][-+]?\d+)?)(?!\d){_GAP}"
_ARC = rf"(?:{_PLAIN}){{3}}(?:[01]{_GAP}){{2}}(?:{_PLAIN}){{2}}"
_PATH_DATA = rf"\s*+(?:[MmLlHhVvCcSsQqTt]\s*+(?:{_PLAIN})++|[Aa]\s*+(?:{_ARC})++|[Zz]\s*+)++"


def parse_path(data: str) -> Path:
    """Read SVG path data, such as `M 0 0 L 10 5 Z`."""
    from fontTools.pens.basePen import BasePen
    from fontTools.svgLib.path import parse_path as draw
    from fontTools.svgLib.path.arc import EllipticalArc

    segments: list[Segment] = []

    class Pen(BasePen):  # type: ignore[misc]
        def _moveTo(self, point: geometry.Point) -> None:
            segments.append(geometry.move_to(point))

        def _lineTo(self, point: geometry.Point) -> None:
            segments.append(geometry.line_to(point))

        def _curveToOne(self, *points: geometry.Point) -> None:
            segments.append(geometry.curve_to(*points))

        def _closePath(self) -> None:
            segments.append(geometry.CLOSE)

    class Arc(EllipticalArc):  # type: ignore[misc]
        def draw(self, pen: Any) -> None:
            if self.rx and self.ry:
                super().draw(pen)
            else:  # a straight line, which fontTools leaves out
                pen.lineTo((self.target_point.real, self.target_point.imag))

    try:
        draw(data, Pen(), arc_class=Arc)
    except (ValueError, IndexError, TypeError, AssertionError, ArithmeticError):
        segments.clear()
    path = tuple(segments)
    if not path or path[0].kind != "move" or not is_in_range(path):
        raise Problem("bad-value", f"{quote(data)} is not a path", hint='write SVG path data: "M 0 0 L 10 5 L 0 10 Z"')
    return path


def is_in_range(path: Path) -> bool:
    return all(abs(x) < LARGEST and abs(y) < LARGEST for x, y in geometry.points_of(path))


def number(text: str, units: Mapping[str, float] | None = None) -> float:
    """`units` gives what each suffix is worth."""
    found, units = re.fullmatch(rf"({NUMBER})([a-z%]*)", text.strip(), re.ASCII), units or {"": 1}
    if not found or found[2] not in units or not abs(value := float(found[1]) * units[found[2]]) < LARGEST:
        raise ValueError(text)
    return value


def _numbers(text: str) -> list[float]:
    if not re.fullmatch(rf"\s*+(?:(?>{NUMBER}){_GAP})++", text):
        raise ValueError(text)
    return [number(each) for each in re.findall(NUMBER, text)]


def parse_transform(text: str) -> Transform:
    *steps, rest = text.split(")")
    if rest.strip():
        raise ValueError(text)
    whole = IDENTITY
    for step in steps:
        name, _, arguments = step.partition("(")
        whole = _step(name.strip().removeprefix(",").strip(), _numbers(arguments)).then(whole)
    return whole


def _step(name: str, numbers: list[float]) -> Transform:
    match name, len(numbers):
        case "matrix", 6:
            return Transform(*numbers)
        case "translate", 1 | 2:
            return geometry.shift(numbers[0], sum(numbers[1:]))
        case "scale", 1 | 2:
            return Transform(a=numbers[0], d=numbers[-1])
        case "rotate", 1:
            return geometry.rotation(numbers[0])
        case "rotate", 3:
            return geometry.rotation(numbers[0], (numbers[1], numbers[2]))
        case "skewX", 1:
            return Transform(c=math.tan(math.radians(numbers[0])))
        case "skewY", 1:
            return Transform(b=math.tan(math.radians(numbers[0])))
    raise ValueError(name)


def outline(tag: str, given: Mapping[str, str]) -> Path:
    """Return the outline of a `path` element or of one of the basic shapes."""

    def length(key: str) -> float:
        return number(given.get(key, "0"), PIXELS)

    if tag == "path":
        if not re.fullmatch(_PATH_DATA, given.get("d", ""), re.ASCII):
            raise ValueError(tag)
        return parse_path(given["d"])
    if tag == "line":
        return geometry.polyline([(length("x1"), length("y1")), (length("x2"), length("y2"))])
    if tag in ("polygon", "polyline"):
        numbers = _numbers(given.get("points", ""))
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        if len(points) < 2:
            raise ValueError(tag)
        closed = tag == "polygon"
        return geometry.polyline(points + points[:1] * (closed and points[0] != points[-1]), closed)
    if min(map(length, ("width", "height", "r", "rx", "ry"))) < 0:
        raise ValueError(tag)
    rx, ry = length("rx" if "rx" in given else "ry"), length("ry" if "ry" in given else "rx")
    if tag == "rect":
        return _rectangle(Box(length("x"), length("y"), length("width"), length("height")), rx, ry)
    if tag == "circle":
        rx = ry = length("r")
    return geometry.ellipse(Box(length("cx"), length("cy"), 0, 0).inset(-rx, -ry, -rx, -ry))


def _rectangle(box: Box, rx: float, ry: float) -> Path:
    rx, ry = min(rx, box.width / 2), min(ry, box.height / 2)
    if not (rx and ry):
        return geometry.rectangle(box)
    unit_corners = geometry.rectangle(Box(0, 0, box.width / rx, box.height / ry), 1)
    return geometry.transformed(unit_corners, Transform(rx, 0, 0, ry, box.x, box.y))


def from_the_right(ellipse: Path) -> Path:
    """Return the same ellipse, starting at its right, where SVG starts its dashes."""
    _, first, *others, close = ellipse
    return geometry.move_to(first.points[-1]), *others, first, close


def has_area(figure: Path) -> bool:
    start_x, start_y = figure[0].points[0]
    points = [(x - start_x, y - start_y) for x, y in geometry.points_of(figure)]
    far_x, far_y = max(points, key=lambda point: math.hypot(*point))
    return any(abs(dx * far_y - dy * far_x) > 1e-9 * (far_x**2 + far_y**2) for dx, dy in points)


def perimeter(figure: Path) -> float:
    from fontTools.misc.bezierTools import approximateCubicArcLength

    start = here = figure[0].points[0]
    total = 0.0
    for kind, points in figure[1:]:
        there = start if kind == "close" else points[-1]
        total += approximateCubicArcLength(here, *points) if kind == "curve" else math.dist(here, there)
        here = there
    return total
