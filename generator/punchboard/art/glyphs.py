"""A glyph's outline as a path, for icons and for letters that are drawn rather than set."""

from typing import Any

from punchboard.geometry import Path, Point, Segment


class _Pen:
    def __init__(self, upem: int, slant: float) -> None:
        self.upem, self.slant = upem, slant
        self.segments: list[Segment] = []
        self.at: Point = (0, 0)

    def _add(self, *points: Point, start: bool = False) -> None:
        self.at = points[-1]
        numbers = (number / self.upem for x, y in points for number in (x + y * self.slant, -y))
        self.segments.append((*numbers, 0) if start else tuple(numbers))

    def moveTo(self, point: Point) -> None:
        self._add(point, start=True)

    lineTo = curveTo = _add

    def qCurveTo(self, control: Point, end: Point) -> None:
        first, second = (((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (self.at, end))
        self._add(first, second, end)

    def closePath(self) -> None:
        self.segments.append(())


def glyph_outline(shaper: Any, glyph: int, slant: float = 0) -> Path:
    """In ems from the glyph's origin, with y running down."""
    pen = _Pen(shaper.face.upem, slant)
    shaper.draw_glyph_with_pen(glyph, pen)
    return tuple(pen.segments)
