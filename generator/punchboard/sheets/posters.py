"""Splits a board that is larger than the paper over several pages, at true scale.

Each page is trimmed along its left and top seams, and glued over flaps on the pages to its left and above it.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from punchboard.diagnostics import Problem
from punchboard.geometry import Box, Point
from punchboard.language.units import Size
from punchboard.sheets.grids import TOLERANCE
from punchboard.sheets.margins import MARK_LENGTH, SAFE_EDGE, Cut, between_marks, cut_marks, strips
from punchboard.sheets.model import Mark, PrintSettings

OVERLAP = 10.0
LEAST_OVERLAP = 5.0
MAX_PAGES = 500

_CAPTION = 14.0
_SMALLEST_MAP = 6.0
_CLEARANCE = 2.0
"""This much is kept between a seam and a space where there is room, since scissors wander."""


class PosterPage(NamedTuple):
    """One page of a board."""

    size: Size
    """This is the size of the page, not of the board."""
    row: int
    column: int
    """Rows and columns count from 0."""
    owned: Box
    """The page supplies this part of the assembled board. It is measured on the board."""
    shown: Box
    """The page prints what it owns and its glue flaps. This too is measured on the board."""
    placed: Box
    """This is where `shown` lies on the page."""
    trimmed: tuple[str, ...]
    """These seams, of `left` and `top`, are cut and laid over a neighbour's flap."""
    glued: tuple[str, ...]
    """These edges, of `right` and `bottom`, have a flap."""
    alignment: tuple[Point, ...]
    """These points of the page, two on each seam, meet those of its neighbours."""
    marks: tuple[Mark, ...]
    """Cut marks stand in the margin, in line with each edge of what the page owns."""
    caption: Box | None
    """This strip is free of the board, the marks and the map, and takes the label. It may stand upright."""
    map: Box | None
    """A plan of the pages goes in this box, which has the board's proportions."""

    @property
    def label(self) -> str:
        """Name the page by its row's letter and its column's number: A1, A2, B1."""
        letters, row = "", self.row + 1
        while row:
            row, letter = divmod(row - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.column + 1}"

    @property
    def origin(self) -> Point:
        """Say where the board's top left corner would lie on the page."""
        return self.placed.x - self.shown.x, self.placed.y - self.shown.y


class _Division(NamedTuple):
    """How one side of the board is shared between pages."""

    edges: list[float]
    """These are the board's two ends and the seams between them."""
    overlap: float
    crossed: int
    """The seams pass through this many spaces."""


def split_board(board: Size, settings: PrintSettings, spaces: Sequence[Box] = ()) -> list[PosterPage]:
    """Return the pages, row by row. Too many raise a `Problem`, for the caller to place."""
    pages = settings.paper, settings.paper.turned()
    rooms = {page: Size(page.width - 2 * settings.margin, page.height - 2 * settings.margin) for page in pages}
    needs = {page: math.prod(map(_pages_along, board, room)) for page, room in rooms.items()}
    fewest = min(needs.values())
    if fewest > MAX_PAGES:
        message = f"a board of {board} would take more than {MAX_PAGES} pages of {settings.paper}"
        raise Problem("too-large", message, hint="use larger paper, a smaller margin or a smaller board")
    choices = [
        (
            page,
            _divide(board.width, room.width, [(space.x, space.right) for space in spaces]),
            _divide(board.height, room.height, [(space.y, space.bottom) for space in spaces]),
        )
        for page, room in rooms.items()
        if needs[page] == fewest
    ]

    def faults(choice: tuple[Size, _Division, _Division]) -> tuple[int, float, bool]:
        page, across, down = choice
        askew = fewest == 1 and (page.width > page.height) != (board.width > board.height)
        return across.crossed + down.crossed, -min(across.overlap, down.overlap), askew

    page, across, down = min(choices, key=faults)
    return [
        _poster_page(page, row, column, across, down, settings)
        for row in range(len(down.edges) - 1)
        for column in range(len(across.edges) - 1)
    ]


def _pages_along(length: float, room: float) -> int:
    if length <= room + TOLERANCE:
        return 1
    if room <= 2 * OVERLAP:
        return MAX_PAGES + 1
    return math.ceil((length - LEAST_OVERLAP - TOLERANCE) / (room - LEAST_OVERLAP))


def _divide(length: float, room: float, spans: list[tuple[float, float]]) -> _Division:
    """Divide one side of the board, with the full overlap unless less saves a page or spares a space."""
    count = _pages_along(length, room)
    if count == 1:
        return _Division([0, length], OVERLAP, 0)
    widest = min(OVERLAP, (count * room - length) / (count - 1))
    overlaps = [widest, *(overlap for overlap in (7.5, LEAST_OVERLAP) if overlap < widest)]
    return min((_seams(length, room, count, overlap, spans) for overlap in overlaps), key=lambda found: found.crossed)


class _Route(NamedTuple):
    """A route holds the seams chosen so far. The best sorts first."""

    crossed: int
    unevenness: float
    edges: tuple[float, ...]


def _seams(length: float, room: float, count: int, overlap: float, spans: list[tuple[float, float]]) -> _Division:
    """Find the seams that cross the fewest spaces, and of those the most evenly spread."""
    step = room - overlap
    even = length / count if length / count <= step else (length - overlap) / count
    starts, ends = sorted(span[0] for span in spans), sorted(span[1] for span in spans)

    def crossed(at: float, clearance: float = 0) -> int:
        return max(bisect_left(starts, at + clearance - TOLERANCE) - bisect_right(ends, at - clearance + TOLERANCE), 0)

    # A best seam lies by a space, at its even place, or a full page on from the seam before it.
    landmarks = {*starts, *ends, *(start - _CLEARANCE for start in starts), *(end + _CLEARANCE for end in ends)}
    landmarks |= {(end + starts[after]) / 2 for end in ends if (after := bisect_left(starts, end)) < len(starts)}
    routes: list[_Route] = [_Route(0, 0.0, (0.0,))]
    for seam in range(1, count):
        lowest, highest = length - room - (count - 1 - seam) * step, seam * step
        previous = [route.edges[-1] for route in routes]
        best_from = list(accumulate(reversed(routes), min))[::-1]
        routes = []
        nearby = (at for at in landmarks if lowest <= at <= highest)
        for at in sorted({*nearby, seam * even, lowest, *(edge + step for edge in previous)}):
            reachable = bisect_left(previous, at - step - TOLERANCE)
            if lowest - TOLERANCE <= at <= highest + TOLERANCE and reachable < len(previous):
                before = best_from[reachable]
                grazes = (crossed(at, _CLEARANCE) > 0) + (crossed(at, _CLEARANCE / 10) > 0)
                unevenness = abs(at - seam * even) + (0 if crossed(at) else 1.5 * _CLEARANCE * grazes)
                routes.append(_Route(before.crossed + crossed(at), before.unevenness + unevenness, (*before.edges, at)))
    best = min(routes)
    return _Division([*best.edges, length], overlap, best.crossed)


def _poster_page(
    page: Size, row: int, column: int, across: _Division, down: _Division, settings: PrintSettings
) -> PosterPage:
    (left, right), (top, bottom) = across.edges[column : column + 2], down.edges[row : row + 2]
    board = Size(across.edges[-1], down.edges[-1])
    seams = {"left": column > 0, "top": row > 0, "right": right < board.width, "bottom": bottom < board.height}
    whole = not any(seams.values())
    owned = Box(left, top, right - left, bottom - top)
    shown = owned.inset(0, 0, -across.overlap * seams["right"], -down.overlap * seams["bottom"])
    placed = _place(shown, page, settings.margin, centred=whole)
    kept = Box(placed.x, placed.y, owned.width, owned.height)

    xs = [kept.x + kept.width * share for share in (0.2, 0.8)]
    ys = [kept.y + kept.height * share for share in (0.2, 0.8)]
    points = {
        "left": [(kept.x, y) for y in ys],
        "top": [(x, kept.y) for x in xs],
        "right": [(kept.right, y) for y in ys],
        "bottom": [(x, kept.bottom) for x in xs],
    }
    # A seam cannot be cut without its marks, so `marks: none` holds only for a board in one piece.
    cuts = [Cut((1, 0), kept.x), Cut((1, 0), kept.right), Cut((0, 1), kept.y), Cut((0, 1), kept.bottom)]
    marks, caption = _margins(page, placed, [] if whole and settings.marks == "none" else cuts)
    caption, plan = _share(caption, board) if caption and not whole else (caption, None)
    return PosterPage(
        page,
        row,
        column,
        owned,
        shown,
        placed,
        trimmed=tuple(side for side in ("left", "top") if seams[side]),
        glued=tuple(side for side in ("right", "bottom") if seams[side]),
        alignment=tuple(point for side in seams if seams[side] for point in points[side]),
        marks=tuple(marks),
        caption=caption,
        map=plan,
    )


def _place(shown: Box, page: Size, margin: float, centred: bool) -> Box:
    """Centre the board's part on the page, or move it up or right to make room for the caption."""
    spare_x, spare_y = page.width - shown.width, page.height - shown.height
    x, y = spare_x / 2, spare_y / 2
    wanted = SAFE_EDGE + _CAPTION + MARK_LENGTH
    if not centred and spare_y >= min(spare_x, wanted + margin):
        y = min(y, max(spare_y - wanted, margin))
    elif not centred:
        x = max(x, min(wanted, spare_x - margin))
    return Box(x, y, shown.width, shown.height)


def _margins(page: Size, placed: Box, cuts: list[Cut]) -> tuple[list[Mark], Box | None]:
    choices = strips(page, placed, _CAPTION)
    best = max(choices, key=lambda strip: (not strip.crowded, round(min(strip.box[2:]), 3)), default=None)
    if best and not best.crowded:
        return cut_marks(cuts, placed, best.limit), best.box
    marks = cut_marks(cuts, placed, Box(0, 0, *page))
    return marks, between_marks(best.box, marks) if best else None


def _share(strip: Box, board: Size) -> tuple[Box, Box | None]:
    """Give the far end of a caption's strip to the map, if it is thick enough."""
    thickness, length = sorted((strip.width, strip.height))
    if thickness < _SMALLEST_MAP:
        return strip, None
    aspect, share = board.width / board.height, min(2 * thickness, length / 4)
    if strip.width > strip.height:
        plan = strip.inset(length - share, 0, 0, 0).fitted(aspect, at=(1, 0.5))
        return strip.inset(0, 0, plan.width + 3, 0), plan
    plan = strip.inset(0, 0, 0, length - share).fitted(aspect, at=(0.5, 0))
    return strip.inset(0, plan.height + 3, 0, 0), plan
