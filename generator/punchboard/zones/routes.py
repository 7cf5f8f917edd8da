"""These functions are about places: a board's spaces, the ways between them, and the pile that one owner holds."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from punchboard.diagnostics import Problem, plural, quote
from punchboard.game.model import Game
from punchboard.language.sandbox import as_number
from punchboard.language.values import show
from punchboard.zones.counting import where
from punchboard.zones.model import ZoneView, as_zone
from punchboard.zones.patterns import Verdict, reach, some_of
from punchboard.zones.ways import Places, longest, shortest

if TYPE_CHECKING:
    from punchboard.game.boards.model import BoardGraph, BoardSpace


def faulty_boards(game: Game) -> set[str]:
    """Name the zones of boards whose errors may have cost them spaces or links."""
    return {component.zone for component in game.components.values() if component.board and component.board.fault}


def _is_spaces(zone: ZoneView) -> bool:
    return zone.board is not None and not zone.catalog.components and zone.owner is None


def spaces(board: Any, /, *conditions: object, **filters: object) -> ZoneView:
    zone = as_zone(board)
    for component in zone.catalog.components:
        if component.board:
            component.board.require_whole()
    every_space = zone if _is_spaces(zone) else zone.spaces
    return where(every_space, *conditions, **filters) if conditions or filters else every_space


def _board(board: Any) -> "BoardGraph":
    found = spaces(board).board
    assert found is not None
    return found


def _named(board: "BoardGraph", places: Any) -> "list[BoardSpace]":
    several = isinstance(places, ZoneView | list | tuple | range)
    return [board.space(place) for place in (places if several else [places])]


def connected(board: Any, /, *conditions: object, **filters: object) -> Verdict:
    """Test that each of these spaces can be reached from every other, without leaving them."""
    layout, chosen = _board(board), spaces(board, *conditions, **filters).pieces
    onward: dict[BoardSpace, list[BoardSpace]] = {space: [] for space in chosen}
    back: dict[BoardSpace, list[BoardSpace]] = {space: [] for space in chosen}
    for here in chosen:
        for there in layout.neighbors(here):
            if there in onward:
                onward[here].append(there)
                back[there].append(here)
    for exits, words in (onward, "from {0} to {1}"), (back, "from {1} to {0}"):
        reached = reach(chosen[0], exits.__getitem__) if chosen else set()
        if apart := [quote(space) for space in chosen if space not in reached]:
            reason = "there is no way " + words.format(quote(chosen[0]), some_of(apart))
            return Verdict(False, partial(str, reason))
    return Verdict(True, str)


def distance(board: Any, start: Any, end: Any, /) -> float:
    """Measure the shortest way. Either end may be several spaces, of which the nearest counts."""
    layout = _board(board)
    starts, ends = _ids(layout, start), _ids(layout, end)
    return _found(shortest(layout, starts, ends), starts, ends)


def farthest(board: Any, start: Any = None, /) -> float:
    """Measure the longest of the shortest ways from `start`, or else between any two spaces (the diameter)."""
    layout, ends = _board(board), tuple(space.id for space in spaces(board))
    length, here, there = longest(layout, ends if start is None else _ids(layout, start), ends)
    return _found(length, [here], [there])


def _ids(board: "BoardGraph", places: Any) -> Places:
    return tuple(space.id for space in _named(board, places))


def _found(length: float, starts: Iterable[str], ends: Iterable[str]) -> float:
    if length == math.inf:
        named = [some_of(map(quote, some)) or "nowhere" for some in (starts, ends)]
        raise Problem("no-route", f"there is no way from {named[0]} to {named[1]}", hint="add a link to the board")
    return length


def neighbors(board: Any, place: Any, /) -> ZoneView:
    layout = _board(board)
    found = dict.fromkeys(there for here in _named(layout, place) for there in layout.neighbors(here))
    return spaces(board).holding(list(found))


def everyone(zone: Any, /) -> ZoneView:
    return as_zone(zone).whole


def at(zone: Any, place: Any, /) -> ZoneView:
    """Return the pieces on some of a board's spaces, or those of the player or team with this number."""
    whole = everyone(zone)
    piles: Iterable[list[Any]]
    if whole.owner == "space" and whole.board:
        positions = {whole.board.positions[space] for space in _named(whole.board, place)}
        piles = (whole.piles[position] for position in sorted(positions))
    elif whole.owner:
        if (number := as_number(place)) not in range(1, len(whole.piles) + 1):
            message = f"there is no {whole.owner} {show(number)} among {plural(len(whole.piles), whole.owner)}"
            raise Problem("bad-value", message, hint=f"{whole.owner}s are numbered from 1")
        piles = [whole.piles[int(number) - 1]]
    else:
        hint = "at(...) takes a board, or a zone of every player or team, once the table is set up"
        raise Problem("bad-value", f"{whole.name} is one pile here", hint=hint)
    return whole.holding([piece for pile in piles for piece in pile])


def occupied(board: Any, /, *conditions: object, **filters: object) -> ZoneView:
    """Return the spaces that hold a matching piece."""
    every_space, held = spaces(board), where(board, *conditions, **filters)
    if held.owner != "space":
        return every_space.holding([])
    return every_space.holding([space for space, pile in zip(every_space, held.piles, strict=True) if pile])


def touching(places: Any, /) -> int:
    """Count the pairs of these spaces that are linked."""
    layout, chosen = _board(places), set(spaces(places))
    return len({frozenset((here, there)) for here in chosen for there in layout.neighbors(here) if there in chosen})


FUNCTIONS: dict[str, Callable[..., object]] = {
    function.__name__: function
    for function in (at, connected, distance, everyone, farthest, neighbors, occupied, spaces, touching)
}
