"""A glyph's outline as a path, for icons and for letters that are drawn rather than set."""

from typing import Any

from punchboard.geometry import CLOSE, Path, Point, Segment, curve_to, line_to, move_to


class _Pen:
    """Collects what HarfBuzz draws. Its methods have the names that fontTools gives to a pen's."""

    def __init__(self, upem: int, slant: float) -> None:
        self.upem, self.slant = upem, slant
        self.segments: list[Segment] = []
        self.at: Point = (0, 0)

    def _in_ems(self, point: Point) -> Point:
        x, y = point
        return (x + y * self.slant) / self.upem, -y / self.upem

    def moveTo(self, point: Point) -> None:
        self.at = point
        self.segments.append(move_to(self._in_ems(point)))

    def lineTo(self, point: Point) -> None:
        self.at = point
        self.segments.append(line_to(self._in_ems(point)))

    def curveTo(self, first: Point, second: Point, end: Point) -> None:
        self.at = end
        self.segments.append(curve_to(self._in_ems(first), self._in_ems(second), self._in_ems(end)))

    def qCurveTo(self, control: Point, end: Point) -> None:
        (x, y), (end_x, end_y), across, down = self.at, end, 2 * control[0], 2 * control[1]
        self.curveTo(((x + across) / 3, (y + down) / 3), ((end_x + across) / 3, (end_y + down) / 3), end)

    def closePath(self) -> None:
        self.segments.append(CLOSE)


def glyph_outline(shaper: Any, glyph: int, slant: float = 0) -> Path:
    """The path is in ems from the glyph's origin, with y running down."""
    pen = _Pen(shaper.face.upem, slant)
    shaper.draw_glyph_with_pen(glyph, pen)
    return tuple(pen.segments)
