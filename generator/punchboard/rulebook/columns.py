"""Pouring strips into columns and pages."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from punchboard.diagnostics import Place, Problem
from punchboard.geometry import Box
from punchboard.rulebook.strips import Keep, Strip, distance, height_of, stack

MAX_PAGES = 500
GUTTER = 7.0
_MOST_SHRINKING = 0.3
"""A wide picture may lose this share of its height to stay on the page."""


class Band(NamedTuple):
    """A stretch of the book with one number of columns."""

    strips: Sequence[Strip]
    columns: int = 1
    new_page: bool = False


def column_width(width: float, columns: int) -> float:
    return (width - GUTTER * (columns - 1)) / columns


def _column_end(strips: Sequence[Strip], start: int, height: float, breakable: Keep) -> int:
    """Find the end of the column that begins at `start`. Holds up to `breakable` are broken only if they must be."""
    ends = dict.fromkeys(Keep, start)
    header = strips[start].header
    above = header[-1] if header else None
    y = height_of(header) - distance(above, None)
    for at in range(start, len(strips)):
        strip = strips[at]
        y += distance(above, strip) + strip.height
        if y > height + 1e-6:
            break
        if y + distance(strip, None) <= height + 1e-6:
            ends[strip.keep if at + 1 < len(strips) else Keep.FREE] = at + 1
        above = strip
    return next((end for keep, end in ends.items() if end > start and keep <= breakable), start)


def break_column(strips: Sequence[Strip], height: float) -> Iterator[Sequence[Strip]]:
    """Yield the strips of each page of a document in one column. One that is too tall has a page to itself."""
    start = 0
    while start < len(strips):
        end = max(_column_end(strips, start, height, Keep.FIRMLY), start + 1)
        yield strips[start:end]
        start = end


def _cuts(strips: Sequence[Strip], start: int, height: float, columns: int, breakable: Keep) -> list[int]:
    """Return where each column starts, and where the last one ends."""
    cuts = [start]
    while len(cuts) <= columns and cuts[-1] < len(strips):
        end = _column_end(strips, cuts[-1], height, breakable)
        if end == cuts[-1]:
            break
        cuts.append(end)
    return cuts


def _balanced(strips: Sequence[Strip], cuts: list[int], height: float, columns: int) -> list[int]:
    """Cut the same strips again, into columns as short as they can be."""
    low, high = 0.0, height
    while columns > 1 and high - low > 0.5:
        middle = (low + high) / 2
        tried = _cuts(strips, cuts[0], middle, columns, Keep.FREE)
        if tried[-1] == len(strips):
            cuts, high = tried, middle
        else:
            low = middle
    return cuts


def _breakable(at_top: bool, room: float, height: float) -> Keep:
    """Say how firm a hold may be broken. The more of the page that would be left empty, the firmer."""
    if at_top:
        return Keep.FIRMLY
    return Keep.RATHER if room > height / 2 else Keep.FREE


def _squeezed(strips: Sequence[Strip], start: int, room: float) -> Sequence[Strip]:
    """Shrink a wide picture among the strips that hold together from `start`, if that makes them fit the room."""
    end = next((at for at in range(start, len(strips)) if strips[at].keep == Keep.FREE), len(strips) - 1) + 1
    excess = height_of(strips[start:end]) - room
    for at in range(start, end):
        if strips[at].shrinks_about is not None and 0 < excess <= strips[at].height * _MOST_SHRINKING:
            return [*strips[:at], strips[at].shrunk(strips[at].height - excess - 0.01), *strips[at + 1 :]]
    return strips


def pour(bands: Sequence[Band], area: Box, place: Place) -> list[Strip]:
    """Return a strip for each page, drawn in the page's own coordinates."""
    pages, y, after = [Strip(0, place)], 0.0, 0.0
    for strips, columns, new_page in bands:
        start = 0
        while start < len(strips):
            at_top = y == 0
            top = 0 if at_top else y + max(after, strips[start].before, 3)
            room = area.height - top
            if at_top or not new_page:
                strips = _squeezed(strips, start, room)
            cuts = _cuts(strips, start, room, columns, _breakable(at_top, room, area.height))
            none_fit, all_fit = cuts[-1] == start, cuts[-1] == len(strips)
            if none_fit and at_top:
                hint = "use a larger page, a smaller margin or a smaller font_size"
                raise Problem("does-not-fit", "this is too tall for a page", strips[start].place, hint)
            if not at_top and (new_page or none_fit or (room < 20 and not all_fit)):
                if len(pages) == MAX_PAGES:
                    raise Problem("too-large", f"the rulebook has more than {MAX_PAGES} pages", place, "shorten it")
                pages.append(Strip(0, place))
                y = 0
                continue
            if all_fit:
                cuts = _balanced(strips, cuts, room, columns)
            for at, (first, end) in enumerate(pairwise(cuts)):
                column = stack([*strips[first].header, *strips[first:end]], place)
                pages[-1].add(column, area.x + at * (column_width(area.width, columns) + GUTTER), area.y + top)
                y = max(y, top + column.height, 0.01)
            start = cuts[-1]
            after, new_page = strips[start - 1].after, not all_fit
    return pages
