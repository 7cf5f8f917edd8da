"""A board's spaces and links. The picture and the rules engine read the same ones."""

import heapq
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from punchboard.diagnostics import Diagnostic, Place, Problem, quote, suggest
from punchboard.geometry import Box
from punchboard.language.expressions import Phrase
from punchboard.language.values import BLANK, Record, variable_name
from punchboard.tables.model import DataTable

MAX_SPACES = 10_000
"""On one board."""


@dataclass(frozen=True, eq=False)
class BoardSpace(Record):
    id: str
    """`B3` on a grid, `7` on a track, a place's id or name on a map."""
    values: Mapping[str, object]
    """By variable name. Every space of a board has the same names, `id` among them."""
    x: float = 0
    """Of its centre, in mm from the board's left edge."""
    y: float = 0
    width: float = 0
    height: float = 0
    shape: str = "rect"
    place: Place | None = None

    @property
    def box(self) -> Box:
        return Box(self.x - self.width / 2, self.y - self.height / 2, self.width, self.height)

    def field(self, name: str) -> object:
        return self.values[variable_name(name)]

    def field_names(self) -> Iterable[str]:
        return self.values

    def __str__(self) -> str:
        return self.id


@dataclass(frozen=True)
class Link:
    start: str
    end: str
    length: float = 1
    one_way: bool = False
    place: Place | None = None
    listed: bool = False
    """From `links:`, where others follow from a grid or track."""
    color: str = ""


class Label(NamedTuple):
    """Words beside the spaces."""

    role: str
    """`title`, `heading` or `coordinate`."""
    text: str
    box: Box


@dataclass(frozen=True, eq=False)
class Region:
    """One grid, track or map of a board, with what it takes to draw it."""

    kind: str
    place: Place
    spaces: tuple[BoardSpace, ...]
    links: tuple[Link, ...]
    labels: tuple[Label, ...]
    table: DataTable
    """What the designer says of its spaces, less the columns that only place them. It has a row for each."""
    tags: tuple[str, ...]
    """The number or coordinates printed in each space, if any."""
    template: Phrase | None = None

    @property
    def described(self) -> DataTable:
        """The rows as they were written, from which the columns' roles can be judged."""
        rows = {row.place: row for row in self.table.rows if any(value != "" for value in row.values.values())}
        return replace(self.table, rows=tuple(rows.values()))


def with_same_names(regions: Sequence[Region], leaving: Collection[str] = ()) -> tuple[Region, ...]:
    """Every space gets the names that any has, but for those of `leaving` that are no longer columns."""
    gone = set(leaving) - {column.name for region in regions for column in region.table.columns}
    names = [name for region in regions for space in region.spaces[:1] for name in space.values if name not in gone]

    def filled(space: BoardSpace) -> BoardSpace:
        return replace(space, values={name: space.values.get(name, BLANK) for name in names})

    return tuple(replace(region, spaces=tuple(map(filled, region.spaces))) for region in regions)


@dataclass(frozen=True, eq=False)
class BoardGraph:
    spaces: tuple[BoardSpace, ...] = ()
    links: tuple[Link, ...] = ()
    regions: tuple[Region, ...] = ()
    fault: Diagnostic | None = None
    """The first error in reading it. With one, spaces and links may be missing."""
    _distances: dict[str, dict[str, float]] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def _by_id(self) -> dict[str, BoardSpace]:
        return {space.id.casefold(): space for space in self.spaces} | {space.id: space for space in self.spaces}

    @cached_property
    def _exits(self) -> dict[str, dict[str, float]]:
        exits: dict[str, dict[str, float]] = {space.id: {} for space in self.spaces}
        for link in self.links:
            for start, end in [(link.start, link.end), (link.end, link.start)][: 1 if link.one_way else 2]:
                exits[start][end] = min(link.length, exits[start].get(end, link.length))
        return exits

    def require_whole(self) -> None:
        """Raises the board's own error again, which a report holds only once, in place of those that follow from it."""
        if self.fault:
            raise Problem(self.fault.code, self.fault.message, self.fault.place, self.fault.hint)

    def space(self, name: object) -> BoardSpace:
        """The space with this id, in any letter case."""
        if found := self._by_id.get(str(name)) or self._by_id.get(str(name).casefold()):
            return found
        self.require_whole()
        hint = suggest(str(name), (space.id for space in self.spaces), "spaces")
        raise Problem("unknown-space", f"there is no space {quote(name)}", hint=hint)

    def neighbors(self, name: object) -> tuple[BoardSpace, ...]:
        return tuple(self._by_id[other] for other in self._exits[self.space(name).id])

    def distances(self, name: object) -> Mapping[str, float]:
        """The length of the shortest way to each space that can be reached, by id."""
        start = self.space(name).id
        if start not in self._distances:
            found: dict[str, float] = {}
            queue: list[tuple[float, str]] = [(0, start)]
            while queue:
                distance, here = heapq.heappop(queue)
                if here not in found:
                    found[here] = distance
                    for there, length in self._exits[here].items():
                        heapq.heappush(queue, (distance + length, there))
            self._distances[start] = found
        return self._distances[start]

    def distance(self, start: object, end: object) -> float | None:
        """None if there is no way."""
        return self.distances(start).get(self.space(end).id)


def spaces_hint(boards: Mapping[str, BoardGraph | None], column: str) -> str | None:
    """For one who asks a board for a column that belongs to its spaces."""
    for name, board in boards.items():
        if board and board.spaces and column in board.spaces[0].values:
            return f"{column} is a column of its spaces, so write spaces({name}) in place of {name}"
    return None
