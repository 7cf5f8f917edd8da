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
"""One board may have this many spaces."""


@dataclass(frozen=True, eq=False)
class BoardSpace(Record):
    id: str
    """The id is `B3` on a grid, `7` on a track, and a place's id or name on a map."""
    values: Mapping[str, object]
    """The values are keyed by variable name. Every space of a board has the same names, `id` among them."""
    x: float = 0
    """`x` and `y` give the space's centre, in mm from the board's top left corner."""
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
    """This is true for a link given under `links:`. The others follow from a grid or track."""
    color: str = ""


class Label(NamedTuple):
    """A label is some words that are printed beside the spaces."""

    role: str
    """The role is `title`, `heading` or `coordinate`."""
    text: str
    box: Box


@dataclass(frozen=True, eq=False)
class Region:
    """A region is one grid, track or map of a board, with all that is needed to draw it."""

    kind: str
    place: Place
    spaces: tuple[BoardSpace, ...]
    links: tuple[Link, ...]
    labels: tuple[Label, ...]
    table: DataTable
    """The table has a row for each space, and leaves out the columns that only say where a space lies."""
    tags: tuple[str, ...]
    """These are the numbers or coordinates that are printed in the spaces, if any are."""
    template: Phrase | None = None

    @property
    def described(self) -> DataTable:
        """This table has only the rows that the designer wrote, from which the columns' roles can be judged."""
        rows = {row.place: row for row in self.table.rows if any(value != "" for value in row.values.values())}
        return replace(self.table, rows=tuple(rows.values()))


def with_same_names(regions: Sequence[Region], leaving: Collection[str] = ()) -> tuple[Region, ...]:
    """Give every space the names that any space has, except those of `leaving` that are no longer columns."""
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
    """This is the first error met in reading the board. If there is one, spaces and links may be missing."""
    _distances: dict[str, dict[str, float]] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def _by_id(self) -> dict[str, BoardSpace]:
        return {space.id.casefold(): space for space in self.spaces} | {space.id: space for space in self.spaces}

    @cached_property
    def positions(self) -> dict[BoardSpace, int]:
        return {space: position for position, space in enumerate(self.spaces)}

    @cached_property
    def _exits(self) -> dict[str, dict[str, float]]:
        exits: dict[str, dict[str, float]] = {space.id: {} for space in self.spaces}
        for link in self.links:
            for start, end in [(link.start, link.end), (link.end, link.start)][: 1 if link.one_way else 2]:
                exits[start][end] = min(link.length, exits[start].get(end, link.length))
        return exits

    def require_whole(self) -> None:
        """Raise the board's own error again, in place of any that follow from it. A report holds it only once."""
        if self.fault:
            raise Problem(self.fault.code, self.fault.message, self.fault.place, self.fault.hint)

    def space(self, name: object) -> BoardSpace:
        """Find the space with this id, in any letter case."""
        if found := self._by_id.get(str(name)) or self._by_id.get(str(name).casefold()):
            return found
        self.require_whole()
        hint = suggest(str(name), (space.id for space in self.spaces), "spaces")
        raise Problem("unknown-space", f"there is no space {quote(name)}", hint=hint)

    def neighbors(self, name: object) -> tuple[BoardSpace, ...]:
        return tuple(self._by_id[other] for other in self._exits[self.space(name).id])

    def distances(self, name: object) -> Mapping[str, float]:
        """Return the length of the shortest way to each space that can be reached, by id."""
        start = self.space(name).id
        if start not in self._distances:
            self._distances[start] = self.distances_from([start])
        return self._distances[start]

    def distances_from(self, starts: Iterable[str], backwards: bool = False) -> dict[str, float]:
        """Measure from the nearest of some spaces to all others, or `backwards` to it (Dijkstra's algorithm)."""
        exits = self._entrances if backwards else self._exits
        found: dict[str, float] = {}
        queue: list[tuple[float, str]] = sorted((0, start) for start in starts)
        while queue:
            distance, here = heapq.heappop(queue)
            if here not in found:
                found[here] = distance
                for there, length in exits[here].items():
                    if there not in found:
                        heapq.heappush(queue, (distance + length, there))
        return found

    @cached_property
    def _entrances(self) -> dict[str, dict[str, float]]:
        entrances: dict[str, dict[str, float]] = {space: {} for space in self._exits}
        for here, exits in self._exits.items():
            for there, length in exits.items():
                entrances[there][here] = length
        return entrances

    def distance(self, start: object, end: object) -> float | None:
        """Return the length of the shortest way between two spaces, or None if there is no way."""
        return self.distances(start).get(self.space(end).id)


def spaces_hint(boards: Mapping[str, BoardGraph | None], column: str) -> str | None:
    """Return a hint for an expression that asks a board for a column of its spaces, or None if none has it."""
    for name, board in boards.items():
        if board and board.spaces and column in board.spaces[0].values:
            return f"{column} is a column of its spaces, so write spaces({name}) in place of {name}"
    return None
