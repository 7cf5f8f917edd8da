"""What goes round the pieces on a page: cut marks, the fold line, and a strip for the caption."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from punchboard.geometry import SIN_60, Box, Point, corners
from punchboard.language.units import Size
from punchboard.sheets.grids import TOLERANCE, Axis, Cell
from punchboard.sheets.model import Mark

MARK_LENGTH = 4.0
UNPRINTABLE = 4.0
"""Few printers reach nearer than this to the paper's edge."""
SAFE_EDGE = 6.35
"""Nearly all printers reach this near to the paper's edge."""
THINNEST_CAPTION = 3.0
SHORTEST_CAPTION = 40.0

_CLEARANCE = 0.5
_ROOM_FOR_MARKS = 3.0
_ACROSS, _DOWN = (1.0, 0.0), (0.0, 1.0)
_NORMALS = {"hex": (_ACROSS, (0.5, SIN_60), (-0.5, SIN_60)), "hex-flat": (_DOWN, (SIN_60, 0.5), (-SIN_60, 0.5))}


class Cut(NamedTuple):
    """The line of points whose distance along `normal` is `offset`."""

    normal: Point
    offset: float


def through_cuts(cells: Sequence[Cell], marked: Sequence[bool]) -> list[Cut]:
    """Find the lines along marked pieces' edges that can be cut right across the sheet without harming any."""
    edges: dict[Point, list[int]] = {}
    outlines = {(cell.shape, cell.size) for cell in cells}
    for number, cell in enumerate(cells):
        if not marked[number]:
            continue
        for normal in _NORMALS.get(cell.shape, (_ACROSS, _DOWN)):
            # A mixed sheet is cut into shelves first, so a slanting cut that happens to be clear would only mislead.
            if len(outlines) == 1 or normal in (_ACROSS, _DOWN):
                edges.setdefault(normal, []).append(number)
    cuts = []
    for normal, numbers in edges.items():
        reaches = {outline: _reach(*outline, normal) for outline in outlines}
        spans = []
        for cell in cells:
            middle, reach = cell.x * normal[0] + cell.y * normal[1], reaches[cell.shape, cell.size]
            spans.append((middle - reach, middle + reach))
        ordered = sorted(spans)
        starts, furthest = [span[0] for span in ordered], list(accumulate((span[1] for span in ordered), max))
        previous = -math.inf
        for offset in sorted({end for number in numbers for end in spans[number]}):
            begun = bisect_left(starts, offset - TOLERANCE)
            if offset > previous + TOLERANCE and (not begun or furthest[begun - 1] < offset + TOLERANCE):
                cuts.append(Cut(normal, offset))
            previous = offset
    return cuts


def _reach(shape: str, size: Size, normal: Point) -> float:
    if shape == "circle":
        return math.hypot(size.width * normal[0], size.height * normal[1]) / 2
    box = Box(-size.width / 2, -size.height / 2, *size)
    return max(x * normal[0] + y * normal[1] for x, y in corners(shape, box))


def cut_marks(cuts: Sequence[Cut], content: Box, limit: Box) -> list[Mark]:
    """Mark both ends of each cut, just outside `content`, as far as they lie within `limit`."""
    rooms = content.x - limit.x, content.y - limit.y, limit.right - content.right, limit.bottom - content.bottom
    inner = content.inset(*(-min(max(room, 0) / 10, 1) for room in rooms))
    outer = inner.grown(MARK_LENGTH)
    marks = []
    for cut in cuts:
        (enter, leave), (start, end), (first, last) = (_crossing(cut, box) for box in (inner, outer, limit))
        for near, far in ((max(start, first), min(enter, last)), (max(leave, first), min(end, last))):
            if far - near > 0.1:
                marks.append(Mark("cut", (_along(cut, near), _along(cut, far))))
    return marks


def _along(cut: Cut, distance: float) -> Point:
    x, y = cut.normal
    return x * cut.offset - y * distance, y * cut.offset + x * distance


def _crossing(cut: Cut, box: Box) -> tuple[float, float]:
    """Return how far along itself a cut enters and leaves a box that it is known to meet."""
    x, y = _along(cut, 0)
    enter, leave = -math.inf, math.inf
    for start, step, low, high in ((x, -cut.normal[1], box.x, box.right), (y, cut.normal[0], box.y, box.bottom)):
        if step:
            near, far = sorted(((low - start) / step, (high - start) / step))
            enter, leave = max(enter, near), min(leave, far)
    return enter, leave


def fold_mark(page: Size, fold: Axis, limit: Box) -> Mark:
    if fold == "vertical":
        return Mark("fold", ((page.width / 2, limit.y), (page.width / 2, limit.bottom)))
    return Mark("fold", ((limit.x, page.height / 2), (limit.right, page.height / 2)))


class CaptionStrip(NamedTuple):
    """A place for a caption."""

    box: Box
    limit: Box
    """Marks must keep within this, the rest of the page."""
    crowded: bool
    """A crowded strip leaves too little room for marks on its side."""


def strips(page: Size, content: Box, thickness: float = 4.0) -> list[CaptionStrip]:
    """Return the margins that can hold a caption up to `thickness`, best first."""
    return sorted(_strips(page, content, thickness), key=lambda strip: strip.crowded)


def _strips(page: Size, content: Box, thickest: float) -> Iterator[CaptionStrip]:
    whole = Box(0, 0, *page)
    rooms = {"bottom": page.height - content.bottom, "top": content.y, "left": content.x}
    for side, room in (rooms | {"right": page.width - content.right}).items():
        spare = room - UNPRINTABLE - THINNEST_CAPTION
        if spare < -TOLERANCE:
            continue
        # Marks have first call on the spare room, then the caption's thickness, then its distance from the edge.
        extra = max(spare - _ROOM_FOR_MARKS - 1, 0)
        thickness = min(THINNEST_CAPTION + extra, thickest)
        edge = min(UNPRINTABLE + THINNEST_CAPTION + extra - thickness, SAFE_EDGE)
        taken = edge + thickness + _CLEARANCE
        across = Box(SAFE_EDGE, edge, page.width - 2 * SAFE_EDGE, thickness)
        down = Box(edge, SAFE_EDGE, thickness, page.height - 2 * SAFE_EDGE)
        box, limit = {
            "bottom": (across._replace(y=page.height - edge - thickness), whole.inset(0, 0, 0, taken)),
            "top": (across, whole.inset(0, taken, 0, 0)),
            "left": (down, whole.inset(taken, 0, 0, 0)),
            "right": (down._replace(x=page.width - edge - thickness), whole.inset(0, 0, taken, 0)),
        }[side]
        if max(box.width, box.height) >= SHORTEST_CAPTION:
            yield CaptionStrip(box, limit, spare < _ROOM_FOR_MARKS)


def between_marks(strip: Box, marks: Sequence[Mark]) -> Box | None:
    """Return the longest part of a strip that no mark enters, if it is long enough for a caption."""
    upright = strip.height > strip.width
    start, end = (strip.y, strip.bottom) if upright else (strip.x, strip.right)
    near, blocked = strip.grown(0.1), [(end, end)]
    for mark in marks:
        (left, right), (top, bottom) = (sorted(numbers) for numbers in zip(*mark.points, strict=True))
        if left <= near.right and right >= near.x and top <= near.bottom and bottom >= near.y:
            blocked.append((top - 1, bottom + 1) if upright else (left - 1, right + 1))
    length = at = 0.0
    for low, high in sorted(blocked):
        if low - start > length + TOLERANCE:
            length, at = low - start, start
        start = max(start, high)
    if length < SHORTEST_CAPTION:
        return None
    return strip._replace(y=at, height=length) if upright else strip._replace(x=at, width=length)
