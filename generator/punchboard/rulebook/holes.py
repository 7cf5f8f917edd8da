"""Closing the hole that is left where a picture or a box does not fit the rest of its column."""

from collections.abc import Sequence

from punchboard.rulebook.columns import column_end
from punchboard.rulebook.strips import Keep, Strip, height_of

_SMALL_HOLE = 12.0
"""A hole of up to this many mm is left as it is."""


def without_holes(strips: Sequence[Strip], room: float, columns: int) -> Sequence[Strip]:
    """Fill the first page's columns, each `room` tall, by shrinking pictures or by letting text go ahead of them."""
    start = 0
    for _ in range(columns):
        while (end := column_end(strips, start, room)) < len(strips):
            if room - _height(strips, start, end) <= _SMALL_HOLE:
                break
            closer = _with_pictures_shrunk(strips, start, end, room) or _with_text_first(strips, start, end, room)
            if not closer:
                break
            strips = closer
        if end in (start, len(strips)):
            break
        start = end
    return strips


def _height(strips: Sequence[Strip], start: int, end: int) -> float:
    return height_of([*strips[start].header, *strips[start:end]])


def _end_of_hold(strips: Sequence[Strip], start: int) -> int:
    """Find the end of the strips that hold together from `start`."""
    return next((at + 1 for at in range(start, len(strips)) if strips[at].keep == Keep.FREE), len(strips))


def _with_pictures_shrunk(strips: Sequence[Strip], start: int, end: int, room: float) -> list[Strip] | None:
    """Make the strips that follow `end` fit the column, if shrinking their pictures will do it."""
    last = _end_of_hold(strips, end)
    excess = _height(strips, start, last) - room + 0.01
    may_lose = sum(strip.may_lose for strip in strips[end:last])
    if not 0 < excess <= may_lose:
        return None
    share = excess / may_lose
    smaller = [strip.shortened(strip.may_lose * share) if strip.may_lose else strip for strip in strips[end:last]]
    return [*strips[:end], *smaller, *strips[last:]]


def _with_text_first(strips: Sequence[Strip], start: int, end: int, room: float) -> list[Strip] | None:
    """Move a picture or example that follows `end` down, past as much of its section as fits the column."""
    last = _end_of_hold(strips, end)
    first = movable_from(strips[end:last]) + end
    if first == last or not (section := rest_of_section(strips, last)):
        return None
    ahead = [*strips[start:first], *section]
    taken = whole_blocks(ahead, column_end(ahead, 0, room)) - (first - start)
    if taken <= 0:
        return None
    return [*strips[:first], *strips[last : last + taken], *strips[first:last], *strips[last + taken :]]


def movable_from(held: Sequence[Strip]) -> int:
    """Return where a picture or example starts, if the strips are only that and headings, or else their length."""
    first = next((at for at, strip in enumerate(held) if not strip.heading), len(held))
    return first if all(strip.movable for strip in held[first:]) else len(held)


def rest_of_section(strips: Sequence[Strip], start: int) -> Sequence[Strip]:
    """Return what may go ahead of a picture: the strips up to the next heading, picture or example."""
    stops = (at for at in range(start, len(strips)) if strips[at].heading or strips[at].movable)
    return strips[start : next(stops, len(strips))]


def whole_blocks(strips: Sequence[Strip], end: int) -> int:
    """Move `end` back until it parts no paragraph, box or table, and nothing that holds together."""
    while end:
        last = strips[end - 1]
        in_box = end < len(strips) and bool(set(last.backdrops) & set(strips[end].backdrops))
        if last.after and last.keep == Keep.FREE and not in_box:
            break
        end -= 1
    return end
