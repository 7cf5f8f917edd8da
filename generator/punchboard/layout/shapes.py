"""The outlines and paints of a template's shapes and boxes."""

import math
from collections.abc import Mapping
from typing import Any

from punchboard import geometry
from punchboard.diagnostics import Problem
from punchboard.geometry import Box, Path
from punchboard.language.colors import Color
from punchboard.layout.face import Gradient
from punchboard.layout.keys import Blend

_STAR_WAIST = 0.45


def radii(values: Mapping[str, Any], box: Box) -> tuple[float, ...] | float:
    if "radius" not in values:
        return 0
    return tuple(corner.of(min(box.width, box.height)) for corner in values["radius"])


def shape_path(name: str, values: Mapping[str, Any], box: Box) -> Path:
    if name == "rect":
        return geometry.rectangle(box, radii(values, box))
    if name in ("circle", "ellipse"):
        return geometry.ellipse(box.fitted(1) if name == "circle" else box)
    if name in ("hex", "hex-flat"):
        return geometry.outline(name, geometry.largest_regular(name, box))
    if name == "path":
        if "path" not in values:
            raise Problem(
                "missing-key", 'this shape has no "path"', hint='add one, such as path: "M 0 0 L 10 5 L 0 10 Z"'
            )
        return geometry.transformed(values["path"], geometry.shift(box.x, box.y))
    if "points" in values:
        points = [(box.x + x.of(box.width), box.y + y.of(box.height)) for x, y in values["points"]]
        return geometry.polyline(points, closed=name != "line")
    if name == "line":
        return geometry.polyline([(box.x, box.y), (box.right, box.bottom)])
    if name == "polygon" and "sides" not in values:
        raise Problem(
            "missing-key", "this polygon has no corners", hint="add sides: 5, or points: [[0, 0], [9, 0], [5, 8]]"
        )
    corners = values.get("sides", 5) * (2 if name == "star" else 1)
    (x, y), reach = box.center, min(box.width, box.height) / 2
    spokes = (
        (reach * (_STAR_WAIST if name == "star" and n % 2 else 1), math.tau * n / corners) for n in range(corners)
    )
    return geometry.polyline([(x + r * math.sin(turn), y - r * math.cos(turn)) for r, turn in spokes], closed=True)


def paint(fill: Color | Blend | None, box: Box) -> Color | Gradient | None:
    if not isinstance(fill, Blend):
        return fill if fill and fill.alpha else None
    x, y = box.center
    if fill.radial:
        return Gradient(fill.colors, (x, y), (x + max(box.width, box.height) / 2, y), radial=True)
    cos, sin = math.cos(math.radians(fill.angle)), math.sin(math.radians(fill.angle))
    reach = (abs(box.width * cos) + abs(box.height * sin)) / 2
    return Gradient(fill.colors, (x - cos * reach, y - sin * reach), (x + cos * reach, y + sin * reach))
