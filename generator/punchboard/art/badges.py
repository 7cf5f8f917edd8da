"""Symbols on a coloured shape, such as mana and costs: the shape, and where an icon or a number lies on it."""

import math
import re
from functools import cache
from typing import Any, NamedTuple

from punchboard import geometry
from punchboard.art.glyphs import glyph_outline
from punchboard.art.layers import Layer
from punchboard.files.reading import package_folder
from punchboard.geometry import Box, Path, Segment
from punchboard.language.colors import Color

LABEL = re.compile(r"[-_ ]([-+−]?[0-9]{1,4}(?:[.,/][0-9]{1,2})?\+?|[a-z])|([0-9]{1,4})")
"""This follows a badge's name to put a number or one letter on it, as in `mana-3`, `mana3` and `mana-x`."""

_UNIT = Box(0, 0, 1, 1)
_RIM = 0.06


class Plate(NamedTuple):
    """The shape behind a symbol, one unit tall."""

    layers: tuple[Layer, ...]
    room: Box
    """The symbol is fitted into this box."""
    aspect: float = 1


def _polygon(*points: geometry.Point) -> Path:
    return geometry.polyline(points, closed=True)


def _star() -> Path:
    spokes = ((0.3 if n % 2 else 0.525, math.tau * n / 10) for n in range(10))
    return _polygon(*((0.5 + reach * math.sin(turn), 0.55 - reach * math.cos(turn)) for reach, turn in spokes))


def _named(path: Path, room: float, middle: float = 0.5) -> Plate:
    return Plate((Layer(path, None),), geometry.centered((0.5, middle), (room, room)))


PLATES = {
    "circle": _named(geometry.ellipse(_UNIT), 0.7),
    "square": _named(geometry.rectangle(_UNIT.grown(-0.03), 0.16), 0.72),
    "diamond": _named(_polygon((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)), 0.52),
    "hex": _named(geometry.outline("hex", geometry.largest_regular("hex", _UNIT)), 0.64),
    "hex-flat": _named(geometry.outline("hex-flat", geometry.largest_regular("hex-flat", _UNIT)), 0.64),
    "triangle": _named(_polygon((0.5, 0.04), (1, 0.94), (0, 0.94)), 0.44, 0.67),
    "star": _named(_star(), 0.46, 0.55),
}


def plate_of(layers: tuple[Layer, ...], aspect: float) -> Plate:
    """Make a plate of an icon's outline, such as a heart's. The symbol lies on its centre of gravity."""
    area = x = y = 0.0
    for figure in (figure for layer in layers for figure in geometry.figures(layer.path)):
        points = geometry.points_of(figure)
        for (x1, y1), (x2, y2) in zip(points, points[1:] + points[:1], strict=True):
            part = (x1 * y2 - x2 * y1) / 2
            area, x, y = area + part, x + (x1 + x2) * part / 3, y + (y1 + y2) * part / 3
    if abs(area) < 0.05:
        return Plate(layers, geometry.centered((aspect / 2, 0.5), (0.5, 0.5)), aspect)
    room = min(0.7, 0.66 * math.sqrt(abs(area)))
    return Plate(layers, geometry.centered((x / area, y / area), (room, room)), aspect)


def painted(plate: Plate, fill: Color, stroke: Color | None) -> Plate:
    """A rim is the shape itself in the rim's colour, under a smaller copy."""
    layers = tuple(layer._replace(fill=fill) for layer in plate.layers)
    if not (stroke and stroke.alpha):
        return plate._replace(layers=layers)
    (x, y), scale = plate.room.center, 1 - 2 * _RIM
    shrink = geometry.shift(x * (1 - scale), y * (1 - scale), scale)
    rim = (layer._replace(fill=stroke) for layer in layers)
    inside = (layer._replace(path=geometry.transformed(layer.path, shrink)) for layer in layers)
    return Plate((*rim, *inside), plate.room.grown(-plate.room.width * _RIM / 2), plate.aspect)


@cache
def _font() -> Any:
    import uharfbuzz as hb

    files = sorted((package_folder("fontpkg_source_sans_3") / "files").glob("*.ttf"))
    upright = next(file for file in files if "italic" not in file.name.lower())
    font = hb.Font(hb.Face(hb.Blob.from_file_path(str(upright))))
    font.set_variations({"wght": 700})
    return font


def lettered(label: str, room: Box) -> Path:
    """Return the outlines of a number or letter in the middle of `room`. A long one is narrowed, then made smaller."""
    font, pen = _font(), 0.0
    outlines: list[Segment] = []
    for char in label.upper().replace("-", "−"):
        glyph = font.get_nominal_glyph(ord(char))
        outlines += geometry.transformed(glyph_outline(font, glyph), geometry.shift(pen, 0))
        pen += font.get_glyph_h_advance(glyph) / font.face.upem - 0.02
    ink = geometry.bounds(tuple(outlines))
    figure = geometry.bounds(glyph_outline(font, font.get_nominal_glyph(ord("0"))))
    tall = 0.84 * room.height / figure.height
    wide = min(tall, 1.02 * room.width / ink.width)
    tall = min(tall, wide / 0.85)
    x, y = room.center
    place = geometry.Transform(wide, 0, 0, tall, x - ink.center[0] * wide, y - figure.center[1] * tall)
    return geometry.transformed(tuple(outlines), place)
