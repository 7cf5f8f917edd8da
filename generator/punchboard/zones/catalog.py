"""A catalog lists all the rows that could be in a zone, and so knows which columns and values exist."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Protocol

from punchboard.diagnostics import Place, Problem, Report, listing, nearest, quote, suggest
from punchboard.game.model import Component
from punchboard.language.values import BLANK, Flag, Record, cell, show, variable_name

MAX_REMEMBERED = 20_000
"""No cache holds more entries than this, so that memory does not grow with the number of runs."""


class ZoneItem(Protocol):
    """A zone holds an `Item`, a `BoardSpace`, or a plain value that is wrapped to look like a row."""

    @property
    def values(self) -> Mapping[str, Any]: ...


class Catalog:
    """Filters are judged against every row, not just the pieces at hand, to tell a typo from an unlucky deal."""

    def __init__(
        self, source: str, rows: Sequence[ZoneItem], report: Report | None, components: Sequence[Component] = ()
    ) -> None:
        self.source, self.rows, self.report, self.components = source, rows, report, tuple(components)
        self.typos_only = False
        """If true, a value that no row has is reported only when some row has one much like it."""
        self._cells: dict[str, dict[Any, None]] = {}
        self._unions: dict[Catalog, Catalog] = {}
        self.formula_results: dict[tuple[str, bool], dict[ZoneItem, Any]] = {}
        """This caches each piece's result for formulas that use nothing but its own columns."""
        self._accepted: dict[object, frozenset[Any]] = {}

    @classmethod
    def of(cls, components: Iterable[Component], report: Report | None) -> "Catalog":
        some = tuple(components)
        rows = some[0].items if len(some) == 1 else [item for component in some for item in component.items]
        return cls(listing((component.id for component in some), "or"), rows, report, some)

    def union(self, other: "Catalog") -> "Catalog":
        if other is self:
            return self
        if not (self.components and other.components):
            return Catalog(f"{self.source} or {other.source}", [*self.rows, *other.rows], None)
        if other not in self._unions:
            self._unions[other] = Catalog.of(dict.fromkeys(self.components + other.components), self.report)
        return self._unions[other]

    @cached_property
    def blanks(self) -> dict[str, Any]:
        """Map every column to a blank, which a piece shows for a column that only other components have."""
        if not self.components:
            return {name: BLANK for row in self.rows for name in row.values}
        names = [column.name for component in self.components for column in component.table.columns]
        return dict.fromkeys(names + [component.per for component in self.components if component.per], BLANK)

    @cached_property
    def _names(self) -> dict[str, str]:
        headers = {column.header: column.name for each in self.components for column in each.table.columns}
        return headers | {name: name for name in [*self.blanks, *(["component", "name"] if self.components else [])]}

    def find(self, name: str) -> str | None:
        """Return the column that a name or a header means, if there is one."""
        return self._names.get(name) or self._names.get(variable_name(name))

    def has_header(self, text: str) -> bool:
        return text in self._names

    def column(self, name: str) -> str:
        if found := self.find(name):
            return found
        if not self.rows and not self.components:
            return variable_name(name)
        from punchboard.game.boards.model import spaces_hint

        hint = suggest(variable_name(name), self.blanks, "columns")
        hint = spaces_hint({each.zone: each.board for each in self.components}, variable_name(name)) or hint
        raise Problem("unknown-column", f"no column {quote(name)} in {self.source}", hint=hint)

    def reader(self, column: str) -> Callable[[Any], Any]:
        if self.components and column not in self.blanks:
            return lambda item: getattr(item, column)
        return lambda piece: piece.values.get(column, BLANK)

    def cells(self, column: str) -> dict[Any, None]:
        """Return a column's different values, in table order."""
        if column not in self._cells:
            self._cells[column] = dict.fromkeys(map(self.reader(column), self.rows))
        return self._cells[column]

    def accepted(self, column: str, wanted: object, source: str, place: Place | None) -> frozenset[Any]:
        """Return the cell values that the filter `column=wanted` keeps. A list stands for any of its values."""
        choices = tuple(wanted) if isinstance(wanted, list | tuple | range) else (wanted,)
        key = column, choices, type(wanted), source, place and place.line
        if (found := self._accepted.get(key)) is None:
            found = frozenset(value for choice in choices for value in self._spellings(column, choice))
            if not isinstance(wanted, range):
                for choice in choices:
                    self._warn_if_absent(column, choice, source, place)
            if len(self._accepted) < MAX_REMEMBERED:
                self._accepted[key] = found
        return found

    def _spellings(self, column: str, wanted: object) -> list[Any]:
        """List the values that a cell might hold if it means `wanted`, such as both `3` and `"3"`."""
        if isinstance(wanted, bool):
            flags = (value for value in self.cells(column) if isinstance(value, Flag) and value.truth is wanted)
            return [wanted, *flags, *([] if wanted else [BLANK])]
        if isinstance(wanted, Record) and not isinstance(wanted, int):
            names = str(wanted), str(getattr(wanted, "id", wanted))
            return [spelling for name in names for spelling in self._spellings(column, name)]
        return [wanted, cell(wanted) if isinstance(wanted, str) else show(wanted)]

    def _warn_if_absent(self, column: str, wanted: object, source: str, place: Place | None) -> None:
        cells = self.cells(column)
        if self.report is None or wanted == "" or any(value in cells for value in self._spellings(column, wanted)):
            return
        if any(column == component.per or column in component.expand for component in self.components):
            return
        # A number that was worked out, as in a loop over every cost, may well match nothing.
        typed = any(show(wanted) in re.findall(r"-?[\w.]+", part) for part in re.findall("=[^=()]*", source))
        if isinstance(wanted, str | bool) or (typed and isinstance(wanted, int | float)):
            known = [show(value) for value in cells if value != ""][:500]
            if self.typos_only and nearest(show(wanted), known) is None:
                return
            if wanted == 0 and BLANK in cells:
                hint = f"an empty cell is not 0 here; ask for {column}=''"
            else:
                hint = suggest(show(wanted), known, f"values of {column}")
            self.report.warn("no-match", f"no row of {self.source} has {column} {quote(show(wanted))}", place, hint)
