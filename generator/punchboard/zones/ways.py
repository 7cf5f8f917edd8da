"""This measures the shortest ways on a board with few searches, and keeps their results for the next deal."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import cycle
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from punchboard.diagnostics import Problem
from punchboard.language.sandbox import spend

if TYPE_CHECKING:
    from punchboard.game.boards.model import BoardGraph

_MOST_KEPT = 2_000_000
"""No more lengths than this are kept for one board."""

Places = tuple[str, ...]
"""These are the ids of some spaces."""


@dataclass
class _Known:
    one_way: bool
    lengths: dict[tuple[Places, bool], Mapping[str, float]] = field(default_factory=dict)
    longest: dict[tuple[Places, Places], tuple[float, str, str]] = field(default_factory=dict)
    last_ends: Places = ()


_known: "WeakKeyDictionary[BoardGraph, _Known]" = WeakKeyDictionary()


def _known_of(board: "BoardGraph") -> _Known:
    if board not in _known:
        _known[board] = _Known(any(link.one_way for link in board.links))
    return _known[board]


def _spend(board: "BoardGraph", steps: int) -> None:
    """Count the work, and if it is too much, blame the distances and not a loop."""
    try:
        spend(steps)
    except Problem:
        message = f"this measures from too many of the board's {len(board.spaces):,} spaces"
        hint = "measure from or to one place, as in farthest(board, 'A1') or distance(board, id, 'A1')"
        raise Problem("too-large", message, hint=hint) from None


def _lengths(board: "BoardGraph", places: Places, backwards: bool = False) -> Mapping[str, float]:
    known = _known_of(board)
    key = places, backwards and known.one_way
    if (found := known.lengths.get(key)) is None:
        _spend(board, len(board.spaces) // 20)
        if len(known.lengths) * len(board.spaces) > _MOST_KEPT:
            known.lengths.clear()
        found = known.lengths[key] = board.distances_from(*key)
    return found


def shortest(board: "BoardGraph", starts: Places, ends: Places) -> float:
    """Measure the shortest way from any start to any end, which is infinite if there is none."""
    _spend(board, (len(starts) + len(ends)) // 100)
    known = _known_of(board)
    # When many spaces are measured to one goal, a single search back from the goal serves them all.
    backwards = False
    if (starts, False) not in known.lengths:
        backwards = ends == known.last_ends or (ends, known.one_way) in known.lengths
        known.last_ends = ends
    lengths = _lengths(board, ends if backwards else starts, backwards)
    return min((lengths.get(place, math.inf) for place in (starts if backwards else ends)), default=math.inf)


def longest(board: "BoardGraph", starts: Places, ends: Places) -> tuple[float, str, str]:
    """Find the longest of the shortest ways from a start to an end, and return its length, its start and its end.

    The farthest from any start is at most its way to another start plus the farthest from there. So one search each way
    rules out many starts, and a few dozen settle a grid of any size. Only on a loop is every space searched from.
    """
    _spend(board, (len(starts) + len(ends)) // 100)
    known = _known_of(board).longest
    if (starts, ends) in known:
        return known[starts, ends]
    at_most, at_least = dict.fromkeys(starts, math.inf), dict.fromkeys(starts, 0.0)
    best: tuple[float, str, str] = (0, "", "")
    central = cycle((False, True))
    while at_most and ends:
        # By turns, the start that could be the farthest, and a central one, which rules out the most.
        here = min(at_most, key=at_least.__getitem__) if next(central) else max(at_most, key=at_most.__getitem__)
        ways = _lengths(board, (here,))
        end = max(ends, key=lambda end: ways.get(end, math.inf))
        if (reach := ways.get(end, math.inf)) > best[0]:
            best = reach, here, end
        del at_most[here]
        if at_most:
            back = _lengths(board, (here,), backwards=True)
            for there in at_most.keys() & back.keys():
                at_most[there] = min(at_most[there], back[there] + reach)
                at_least[there] = max(at_least[there], back[there], reach - ways.get(there, math.inf))
        at_most = {there: bound for there, bound in at_most.items() if bound > best[0]}
    if len(known) * len(board.spaces) > _MOST_KEPT:
        known.clear()
    known[starts, ends] = best
    return best
