"""Pouring bands of strips onto pages."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from punchboard.diagnostics import Place, Problem
from punchboard.geometry import Box
from punchboard.rulebook.columns import GUTTER, balanced_cuts, column_cuts, column_width
from punchboard.rulebook.holes import movable_from, rest_of_section, whole_blocks, without_holes
from punchboard.rulebook.strips import Keep, Strip, height_of, stack

MAX_PAGES = 500
_LEAST_ROOM = 20.0
"""A band starts in less room than this only if all of it fits."""
_LEAST_GAP = 3.0


class Band(NamedTuple):
    """A stretch of the book with one number of columns."""

    strips: Sequence[Strip]
    columns: int = 1
    new_page: bool = False


def pour(bands: Sequence[Band], area: Box, place: Place) -> list[Strip]:
    """Return a strip for each page, drawn in the page's own coordinates, and as tall as the part that is filled."""
    pages, after, waiting = [Strip(0, place)], 0.0, deque(band for band in bands if band.strips)
    while waiting:
        band = waiting.popleft()
        if band.new_page and pages[-1].height:
            if len(pages) == MAX_PAGES:
                raise Problem("too-large", f"the rulebook has more than {MAX_PAGES} pages", place, "shorten it")
            pages.append(Strip(0, place))
        page, columns = pages[-1], band.columns
        at_top = not page.height
        top = 0 if at_top else page.height + max(after, band.strips[0].before, _LEAST_GAP)
        room = area.height - top
        strips = without_holes(band.strips, room, columns)
        cuts = column_cuts(strips, room, columns, _breakable(at_top, room, area.height))
        none_fit, all_fit = cuts[-1] == 0, cuts[-1] == len(strips)
        if none_fit and at_top:
            hint = "use a larger page, a smaller margin or a smaller font_size"
            raise Problem("does-not-fit", "this is too tall for a page", strips[0].place, hint)
        if none_fit and waiting and (swapped := _text_first(band, waiting[0], room)):
            waiting.popleft()
            waiting.extendleft(each for each in reversed(swapped) if each.strips)
            continue
        if not at_top and (none_fit or (room < _LEAST_ROOM and not all_fit)):
            waiting.appendleft(band._replace(new_page=True))
            continue
        if all_fit:
            cuts = balanced_cuts(strips, cuts, room, columns)
        else:
            waiting.appendleft(Band(strips[cuts[-1] :], columns, new_page=True))
        for at, (first, end) in enumerate(pairwise(cuts)):
            column = stack([*strips[first].header, *strips[first:end]], place)
            page.add(column, area.x + at * (column_width(area.width, columns) + GUTTER), area.y + top)
            page.height = max(page.height, top + column.height, 0.01)
        after = strips[cuts[-1] - 1].after
    return pages


def _breakable(at_top: bool, room: float, height: float) -> Keep:
    """Say how firm a hold may be broken. The more of the page that would be left empty, the firmer."""
    if at_top:
        return Keep.FIRMLY
    return Keep.RATHER if room > height / 2 else Keep.FREE


def _text_first(wide: Band, text: Band, room: float) -> list[Band]:
    """Reorder a wide picture that does not fit and the text after it, so that the text fills the page. Else give []."""
    first = movable_from(wide.strips)
    if wide.columns > 1 or text.new_page or first == len(wide.strips):
        return []
    headings, section = wide.strips[:first], rest_of_section(text.strips, 0)
    if not section:
        return []
    room -= max(wide.strips[first - 1].after if headings else 0, section[0].before, _LEAST_GAP) + height_of(headings)
    taken = whole_blocks(section, column_cuts(section, room, text.columns)[-1]) if room >= _LEAST_ROOM else 0
    if not taken:
        return []
    picture = Band(wide.strips[first:], new_page=True)
    return [Band(headings), text._replace(strips=section[:taken]), picture, text._replace(strips=text.strips[taken:])]
