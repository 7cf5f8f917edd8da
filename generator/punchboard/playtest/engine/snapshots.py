"""Putting the table back as it was, and redealing what a seat cannot see."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import is_dataclass
from enum import Enum
from operator import attrgetter
from random import Random
from typing import Any

from punchboard.playtest.engine.model import Piece
from punchboard.playtest.engine.table import Table

_PLAIN: frozenset[type] = frozenset({int, float, bool, str, type(None), range})
_same = list.__eq__
_order = attrgetter("_order")


def copy_state(value: Any, fixed: frozenset[type], memo: dict[int, Any]) -> Any:
    """Copy as `deepcopy` does, but several times quicker for a usual state. Values of the `fixed` types are shared."""
    kind = type(value)
    if kind in fixed:
        return value
    if id(value) in memo:
        return memo[id(value)]
    copied: Any
    if kind is list:
        copied = memo[id(value)] = value[:]
        if not fixed.issuperset(map(type, value)):
            copied[:] = [copy_state(each, fixed, memo) for each in value]
    elif isinstance(value, dict) and fixed.issuperset(map(type, value)):
        copied = memo[id(value)] = value.copy()
        if not fixed.issuperset(map(type, value.values())):
            for key, each in value.items():
                copied[key] = copy_state(each, fixed, memo)
    elif isinstance(value, tuple | frozenset | set) and fixed.issuperset(map(type, value)):
        copied = memo[id(value)] = value.copy() if isinstance(value, set) else value
    elif isinstance(value, Enum):
        copied = value
    elif is_dataclass(kind) and hasattr(value, "__dict__"):
        copied = memo[id(value)] = object.__new__(kind)
        vars(copied).update(
            {name: each if type(each) in fixed else copy_state(each, fixed, memo) for name, each in vars(value).items()}
        )
    else:
        copied = deepcopy(value, memo)
    return copied


class Snapshot:
    """A snapshot records the table at one moment, and can put it back any number of times.

    With `keep`, it holds the state and the dice themselves instead of copies, because the turn in progress may have
    them in its variables.
    """

    def __init__(self, table: Table, keep: bool = False) -> None:
        self._table, self._keep, self._fixed = table, keep, table._fixtures | _PLAIN
        self._piles = [zone[:] for zone in table._piles]
        self._seen = table._seen[:]
        self._state = table.state if keep else copy_state(table.state, self._fixed, {})
        self._random = table.random
        self._dice = None if keep else table.random.getstate()
        self._players = [(player.score, player.role, player._told) for player in table.players]
        self._teams = [team.score for team in table.teams]
        self._flow = table.current, table.next, table.phase, table.turn, table.turn_cap, table._moves

    def restore(self, dice: Random | None = None) -> None:
        table = self._table
        for zone, pieces in zip(table._piles, self._piles, strict=True):
            if not _same(zone, pieces):  # type: ignore[arg-type]
                zone._hold(pieces)
        table._seen = self._seen[:]
        table.state = self._state if self._keep else copy_state(self._state, self._fixed, {})
        table.random = dice or self._random
        if self._dice:
            table.random.setstate(self._dice)
        for player, own in zip(table.players, self._players, strict=True):
            player.score, player.role, player._told = own
        for team, score in zip(table.teams, self._teams, strict=True):
            team.score = score
        table.current, table.next, table.phase, table.turn, table.turn_cap, table._moves = self._flow


@contextmanager
def borrowed(table: Table) -> Iterator[None]:
    """Nothing that is played within the block is logged or counted, and afterwards the table is put back."""
    real, journal, usage = Snapshot(table, keep=True), table._journal, table._usage
    table._journal = table._usage = None
    try:
        yield
    finally:
        real.restore()
        table._journal, table._usage = journal, usage


@contextmanager
def moves_uncounted(table: Table) -> Iterator[None]:
    """Pieces that are moved within the block do not count as moves of the game."""
    moves = table._moves
    yield
    table._moves = moves


class Redeal:
    """A redeal is one way that the table could be, for all that these seats know: a determinisation.

    It depends on which designs are out of sight, never on where each of them is.
    """

    def __init__(self, table: Table, eyes: int, random: Random) -> None:
        self._table = table
        seen = table._seen
        by_back: dict[int, list[Piece]] = {}
        for zone in table._piles:
            for piece in zone[:]:
                if not seen[piece._number] & eyes:
                    by_back.setdefault(piece._back, []).append(piece)
        self._swaps: list[tuple[Piece, type[Piece], type[Piece]]] = []
        for pieces in by_back.values():
            designs = sorted(map(type, pieces), key=_order)
            random.shuffle(designs)
            self._swaps += zip(pieces, map(type, pieces), designs, strict=True)
        self._roles = _guess_roles(table, eyes, random)

    def apply(self) -> None:
        for piece, _, design in self._swaps:
            piece.__class__ = design
        for player, role in zip(self._table.players, self._roles, strict=True):
            player.role = role

    def undo(self) -> None:
        """Give the pieces their real faces back. The roles are put back by restoring a snapshot."""
        for piece, design, _ in self._swaps:
            piece.__class__ = design


def _guess_roles(table: Table, eyes: int, random: Random) -> list[str]:
    """Deal the unknown roles from those at the start, since how many players have changed sides is itself a secret."""
    known = [player._role_for(eyes) for player in table.players]
    pool = sorted(table._roles)
    if not any(pool):
        return [role or "" for role in known]
    for role in known:
        if role in pool:
            pool.remove(role)
    random.shuffle(pool)
    return [pool.pop() if role is None else role for role in known]
