"""Pictures of how a standee, a tuck box and a wrapper are folded, in three steps each."""

import math

from punchboard import geometry
from punchboard.geometry import Box, Point
from punchboard.language.colors import INK, WHITE, Color
from punchboard.language.units import Size
from punchboard.layout.face import Drawn, Face, Shape
from punchboard.layout.folded import nets
from punchboard.layout.folded.panels import lines

STEP = Size(44, 28)
"""Each step is drawn in a frame of this size."""

_PRINTED, _SHADED, _GLUE = Color(0.76, 0.84, 0.93), Color(0.6, 0.71, 0.85), Color(0.99, 0.85, 0.5)
_ARROW, _LINE = Color(0.75, 0.2, 0.15), 0.25


def _panel(fill: Color, *corners: Point) -> Shape:
    return Shape(geometry.polyline(corners, closed=True), fill, INK, _LINE, rounded=True)


def _dashes(*edges: nets.Edge) -> Shape:
    return Shape(lines(edges), None, INK, _LINE, (0.8, 0.6))


def _arrow(start: Point, bend: Point, tip: Point) -> Shape:
    heading = math.atan2(tip[1] - bend[1], tip[0] - bend[0])
    left, right = ((tip[0] - 1.6 * math.cos(heading + by), tip[1] - 1.6 * math.sin(heading + by)) for by in (-0.5, 0.5))
    path = geometry.move_to(start), geometry.curve_to(bend, bend, tip), *geometry.polyline([left, tip, right])
    return Shape(path, None, _ARROW, 0.4, rounded=True)


def _figure(x: float, y: float) -> list[Drawn]:
    """Draw a person with their head at a point."""
    right = [(1.5, 2), (4, 3.5), (3.4, 4.8), (1.6, 4.2), (2.8, 10), (0.9, 10), (0, 7.5)]
    corners = [(x + dx, y + dy) for dx, dy in right] + [(x - dx, y + dy) for dx, dy in reversed(right)]
    return [
        Shape(geometry.polyline(corners, closed=True), INK),
        Shape(geometry.ellipse(geometry.centered((x, y), (3.4, 3.4))), INK),
    ]


def _flat(net: nets.Net, face_up: bool) -> list[Drawn]:
    box = Box(0, 0, *STEP).grown(-0.5).fitted(net.size.width / net.size.height)
    place = geometry.shift(box.x, box.y, box.width / net.size.width)
    marks: list[Drawn] = []
    for panel in net.panels:
        fill = {"glue": _GLUE, "flap": WHITE}.get(panel.role, _PRINTED) if face_up else WHITE
        marks.append(Shape(geometry.transformed(geometry.polyline(panel.outline, closed=True), place), fill))
    cuts = Shape(geometry.transformed(lines(net.cuts), place), None, INK, _LINE, rounded=True)
    return [*marks, cuts, _dashes(*((place.apply(*start), place.apply(*end)) for start, end in net.folds))]


def _standee() -> list[list[Drawn]]:
    strip: list[Drawn] = [
        Shape(geometry.rectangle(Box(2, 9, 6, 10)), _GLUE),
        Shape(geometry.rectangle(Box(8, 9, 28, 10)), _PRINTED),
        Shape(geometry.rectangle(Box(2, 9, 40, 10)), None, INK, _LINE),
        _dashes(*(((x, 9), (x, 19)) for x in (8, 22, 36))),
    ]
    edge_on: list[Drawn] = [
        Shape(geometry.polyline([(19, 25), (12, 21), (22, 2), (32, 21), (25, 25)]), None, INK, 0.6, rounded=True),
        _arrow((11, 24), (14, 28), (20, 27)),
        _arrow((33, 24), (30, 28), (24, 27)),
    ]
    standing: list[Drawn] = [
        _panel(WHITE, (29, 2), (34, 22), (25, 26)),
        _panel(_GLUE, (25, 26), (34, 22), (25.8, 22)),
        _panel(_PRINTED, (16, 2), (29, 2), (25, 26), (12, 26)),
        *_figure(20.6, 10),
    ]
    return [strip, edge_on, standing]


def _tuck() -> list[list[Drawn]]:
    tube: list[Drawn] = [
        _panel(WHITE, (16, 3), (30, 3), (30, 22), (16, 22)),
        _panel(WHITE, (11, 7), (16, 3), (16, 22), (11, 26)),
        _panel(_GLUE, (30, 3), (27, 6.5), (27, 23.5), (30, 22)),
        _panel(_PRINTED, (11, 7), (25, 7), (25, 26), (11, 26)),
        _panel(_SHADED, (25, 7), (32, 8.5), (32, 27.5), (25, 26)),
        _arrow((35, 13), (38, 6), (31.5, 5)),
    ]
    box: list[Drawn] = [
        _panel(WHITE, (18, 7), (31, 7), (32, 3), (19, 3)),
        _panel(WHITE, (19, 3), (32, 3), (30, 0.5), (19.5, 0.5)),
        _panel(WHITE, (14, 10), (18, 7), (31, 7), (27, 10)),
        _panel(WHITE, (14, 10), (18, 7), (20, 6), (17.5, 8)),
        _panel(WHITE, (27, 10), (31, 7), (28, 6), (25.5, 8)),
        _panel(_PRINTED, (14, 10), (27, 10), (27, 27), (14, 27)),
        _panel(_SHADED, (27, 10), (31, 7), (31, 24), (27, 27)),
        _arrow((17, 1.5), (10, 3), (13, 8.5)),
    ]
    return [_flat(nets.tuck_box(Size(63, 88), 20), face_up=True), tube, box]


def _wrapper() -> list[list[Drawn]]:
    back = _panel(_PRINTED, *Box(13, 6, 18, 18).corners)
    folded_up: list[Drawn] = [
        _panel(WHITE, (13, 6), (8, 7.5), (8, 22.5), (13, 24)),
        _panel(WHITE, (31, 6), (36, 7.5), (36, 22.5), (31, 24)),
        back,
        _arrow((22, 27.5), (26, 21), (22, 13)),
    ]
    closed: list[Drawn] = [
        _panel(WHITE, *Box(14.5, 1.5, 15, 10).corners),
        back,
        _panel(_SHADED, (13, 6), (18, 7.5), (18, 22.5), (13, 24)),
        _panel(_SHADED, (31, 6), (26, 7.5), (26, 22.5), (31, 24)),
        _arrow((7, 16), (11, 11), (16, 15)),
        _arrow((37, 16), (33, 11), (28, 15)),
    ]
    return [_flat(nets.wrapper(Size(40, 40), 0.3), face_up=False), folded_up, closed]


def folding_steps(style: str) -> list[Face]:
    """`style` is `standee`, `tuck` or `wrapper`."""
    return [Face(STEP, tuple(marks)) for marks in {"standee": _standee, "tuck": _tuck, "wrapper": _wrapper}[style]()]
