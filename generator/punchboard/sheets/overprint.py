"""How far each piece on a page may be drawn beyond its cut without reaching into a neighbour's share of the paper.

Printers put the second side of a sheet a millimetre or two away from the first. A back that stopped at the cut would
then show a white stripe on the outer pieces alone, and mark them. So backs run on into whatever paper is free.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from punchboard import geometry
from punchboard.geometry import Box, Path, Point
from punchboard.language.units import Size
from punchboard.sheets.grids import TURNED_SHAPES

BACK_BLEED = 2.5
"""Backs run on this far beyond the cut, whatever the bleed of the fronts."""

_TOLERANCE = 1e-4
_ANGLES = (45, 135, 225, 315, *range(0, 360, 30))
"""Two pieces are parted in one of these directions. The diagonals come first, to win a tie."""
_Polygon = list[Point]
_corners = lru_cache(maxsize=256)(geometry.corners)


class Outline(NamedTuple):
    """A piece as it lies on the page, after any turning."""

    shape: str
    box: Box

    def reach(self, direction: Point) -> float:
        """Return how far the piece extends in a direction, measured from the page's corner."""
        (x, y), (across, down) = self.box.center, direction
        if self.shape == "circle":
            return x * across + y * down + self.box.width / 2
        return max([x * across + y * down for x, y in _corners(self.shape, self.box)])


def outline_at(shape: str, size: Size, center: Point, angle: float) -> Outline:
    if angle % 180:
        shape, size = TURNED_SHAPES.get(shape, shape), size.turned()
    return Outline(shape, geometry.centered(center, size))


def windows(outlines: Sequence[Outline], bleed: float, caption: Box | None = None) -> list[tuple[Path, ...]]:
    """For each piece, return clips that together show it and up to `bleed` round it.

    Neighbours share a gap, and the page's `caption` is kept clear.
    """
    return [tuple(_clips(own, outlines, bleed, caption)) for own in outlines]


def _clips(own: Outline, outlines: Sequence[Outline], bleed: float, caption: Box | None) -> Iterator[Path]:
    area = own.box.grown(2 * bleed if own.shape.startswith("hex") else bleed)
    if caption and geometry.meet(area, caption):
        yield all_but(area, caption)
    share: _Polygon = list(area.corners)
    for other in outlines:
        if other is own or not geometry.meet(area, other.box.grown(2 * bleed)):
            continue
        direction, gap = _parting(own, other)
        if gap >= 2 * bleed:
            continue
        if _faces_only_part(own, other, direction):
            yield all_but(area, other.box.grown(max(gap, 0) / 2))
        else:
            share = _cut(share, direction, own.reach(direction) + gap / 2)
    yield geometry.polyline(share, closed=True)
    if own.shape != "rect":
        yield geometry.outline(own.shape, own.box, bleed)


def _parting(own: Outline, other: Outline) -> tuple[Point, float]:
    """Find the direction in which two pieces lie furthest apart, and the gap there. Corners that meet are mitred."""
    (x, y), (other_x, other_y) = own.box.center, other.box.center
    towards = math.atan2(other_y - y, other_x - x)
    angles = [towards] * (own.shape == "circle") + [math.radians(degrees) for degrees in _ANGLES]
    directions = [(math.cos(angle), math.sin(angle)) for angle in angles]
    gaps = [-other.reach((-across, -down)) - own.reach((across, down)) for across, down in directions]
    best = max(gaps)
    return next((way, gap) for way, gap in zip(directions, gaps, strict=True) if gap > best - _TOLERANCE)


def _faces_only_part(own: Outline, other: Outline, direction: Point) -> bool:
    """Tell whether a rectangle's neighbour lies along only a part of its edge, so that the rest is still free."""
    across, down = direction
    if own.shape != "rect" or other.shape != "rect" or min(abs(across), abs(down)) > _TOLERANCE:
        return False
    return any(other.reach(side) < own.reach(side) - _TOLERANCE for side in ((-down, across), (down, -across)))


def all_but(area: Box, hole: Box) -> Path:
    """Return a clip that hides `hole` and shows the rest of `area`."""
    # The hole is traced the other way round. Any part of it that stuck out of the frame would show.
    frame = geometry.box_around((*area.corners, *hole.corners)).grown(1)
    return geometry.polyline(frame.corners, closed=True) + geometry.polyline(hole.corners[::-1], closed=True)


def _cut(polygon: _Polygon, direction: Point, limit: float) -> _Polygon:
    """Keep the part of a convex polygon that goes no further than `limit` in a direction."""
    beyond = [x * direction[0] + y * direction[1] - limit for x, y in polygon]
    kept = []
    for at, (point, over) in enumerate(zip(polygon, beyond, strict=True)):
        before, was_over = polygon[at - 1], beyond[at - 1]
        if min(over, was_over) < -_TOLERANCE and max(over, was_over) > _TOLERANCE:
            share = was_over / (was_over - over)
            kept.append((before[0] + (point[0] - before[0]) * share, before[1] + (point[1] - before[1]) * share))
        if over <= _TOLERANCE:
            kept.append(point)
    return kept
