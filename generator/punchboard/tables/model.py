"""A table as the rest of Punchboard sees it, whatever file it came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from punchboard.diagnostics import Place
from punchboard.language.values import Value

MAX_ROWS = 100_000
MAX_COLUMNS = 1_000
MAX_CELLS = 5_000_000
MAX_TEXT = 50_000_000
"""A table may hold this many characters, and a text file this many bytes."""
MAX_COPIES = 10_000
"""One design may have this many copies."""


class Column(NamedTuple):
    header: str
    """This is the header as typed, and is empty where the table gives none."""
    name: str
    """Expressions call the column by this name, which is never empty and is unique in its table."""
    letter: str | None = None
    """This is the column's letter in a spreadsheet."""
    hidden: bool = False
    """The workbook hides this column."""
    group: str = ""
    """This is the label that stands above the header, often merged across several columns."""
    aside: bool = False
    """The column stands apart from the table, among statistics or other workings beside it."""

    @property
    def private(self) -> bool:
        """A header that starts with `_` marks a column for the designer alone, which nothing automatic prints."""
        return self.header.startswith("_")


@dataclass(frozen=True, slots=True)
class Row:
    values: Mapping[str, Value]
    """The values are keyed by column name, and every column is present."""
    count: int
    place: Place
    """This is the line of the file on which the row starts."""
    cell_pattern: str | None = None
    """This names the row's cells in a spreadsheet, with `{}` for the column's letter: `{}7`, `Cards!{}7`."""
    cell_places: Mapping[str, Place] | None = None
    """For a row written in YAML, this says where each value stands."""
    labels: Mapping[str, str] | None = None
    """For a row of a table stacked below the first, this gives that table's own header for each column name."""

    def place_of(self, column: Column) -> Place:
        if self.cell_places:
            return self.cell_places.get(column.name, self.place)
        if self.cell_pattern and column.letter:
            before, _, after = self.cell_pattern.rpartition("{}")
            return Place(self.place.file, self.place.line, cell=before + column.letter + after)
        return self.place

    def __reduce__(self) -> tuple[object, ...]:
        """A frozen class is otherwise slow to send to another process."""
        return Row, (self.values, self.count, self.place, self.cell_pattern, self.cell_places, self.labels)


@dataclass(frozen=True, slots=True)
class DataTable:
    file: str
    """Messages call the table by this name."""
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    count_column: Column | None = None
    sheet: str | None = None
    """This is the name of the workbook's sheet that was read."""
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """These are the pictures placed in a workbook's cells, by the file name that their cell holds."""
    cautious: bool = False
    """The designer's own logic may rely on what its rows are called. See `TableOptions.cautious`."""


@dataclass(frozen=True, slots=True)
class TableOptions:
    """These settings decide what a file leaves open. The reader works out any that is None."""

    sheet: str | None = None
    count: str | None = None
    """This is the count column's header or name, or `none` for one copy of each row."""
    encoding: str | None = None
    separator: str | None = None
    header: int | None = None
    """This is the number of the row that holds the headers, or 0 if none does."""
    decimal: str | None = None
    """The decimal mark is `.` or `,`."""
    rows: str | None = None
    """This is `all` to keep every row, or `designs` to leave out totals, further headers and leftovers."""
    cautious: bool = False
    """The game's own templates, checks or rules may rely on any row, so none is left out unless `rows` asks for it."""
    place: Place | None = None
    """This is where game.yaml gives the settings. It is None for a lone table, whose settings are flags."""
    position: str | None = None
    """Hints use these words to say where a setting goes in game.yaml. None stands for `under data:`."""
