"""A table as the rest of Punchboard sees it, whatever file it came from."""

from collections.abc import Mapping
from dataclasses import dataclass

from punchboard.diagnostics import Place
from punchboard.language.values import Value

MAX_ROWS = 100_000
MAX_COLUMNS = 1_000
MAX_CELLS = 5_000_000
MAX_TEXT = 50_000_000
"""Characters in a table, or bytes in a text file."""
MAX_COPIES = 10_000
"""Of one design."""


@dataclass(frozen=True, slots=True)
class Column:
    header: str
    """As typed; empty where the table gives none."""
    name: str
    """What expressions call it. Never empty, and unique in its table."""
    letter: str | None = None
    """Its letter in a spreadsheet."""

    @property
    def private(self) -> bool:
        """For the designer alone: nothing automatic prints it."""
        return self.header.startswith("_")


@dataclass(frozen=True, slots=True)
class Row:
    values: Mapping[str, Value]
    """By column name, with every column present."""
    count: int
    place: Place
    """The line of the file on which the row starts."""
    cell_pattern: str | None = None
    """The row's cells in a spreadsheet, with `{}` for the column's letter: `{}7`, `Cards!{}7`."""
    cell_places: Mapping[str, Place] | None = None
    """In YAML, where each value stands."""

    def place_of(self, column: Column) -> Place:
        if self.cell_places:
            return self.cell_places.get(column.name, self.place)
        if self.cell_pattern and column.letter:
            before, _, after = self.cell_pattern.rpartition("{}")
            return Place(self.place.file, self.place.line, cell=before + column.letter + after)
        return self.place


@dataclass(frozen=True, slots=True)
class DataTable:
    file: str
    """Its name in messages."""
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    count_column: Column | None = None


@dataclass(frozen=True, slots=True)
class TableOptions:
    """The settings that decide what a file leaves open. None means: work it out."""

    sheet: str | None = None
    count: str | None = None
    """A column's header or name, or `none` for one copy of each row."""
    encoding: str | None = None
    separator: str | None = None
    header: int | None = None
    """The row that holds the headers, or 0 if none does."""
    decimal: str | None = None
    """`.` or `,`."""
    place: Place | None = None
    """Where game.yaml gives these settings. None for a lone table, whose settings are flags."""
