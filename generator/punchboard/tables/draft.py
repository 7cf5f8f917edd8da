"""A table whose columns are settled, but whose cells are still as the file gave them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from punchboard.diagnostics import Place, Problem, Report, quote
from punchboard.language.values import Real, Whole, variable_name
from punchboard.tables.model import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Column, Row

RawCell = str | Whole | Real
"""A plain `str` has yet to be interpreted, whereas a `Text` or a number is final."""
CellPosition = tuple[int, int]
"""A spot is a cell's row, counted from 1, and its column, counted from 0."""


class TableDraft(NamedTuple):
    file: str
    columns: Sequence[Column]
    cells: Sequence[Sequence[RawCell]]
    """The cells are held column by column."""
    places: Sequence[Place]
    cell_patterns: Sequence[str | None]
    cell_places: Sequence[Mapping[str, Place] | None]
    usual_decimal: str = "."
    """This decimal mark is assumed when no cell gives it away."""
    after_gap: Collection[int] | None = None
    """In a spreadsheet, these are the indexes of the rows that follow an empty one."""
    labels: Mapping[int, Mapping[str, str]] = {}
    """This gives `Row.labels` for the index of each row that has them."""
    empty_formulas: Mapping[str, Sequence[int]] = {}
    """For a column's name, this gives the indexes of the rows in which a formula comes to nothing."""
    sheet: str | None = None
    pictures: Mapping[str, bytes] = {}

    def place_of(self, index: int, column: Column) -> Place:
        return Row({}, 1, self.places[index], self.cell_patterns[index], self.cell_places[index]).place_of(column)


def check_size(rows: int, columns: int, place: Place) -> None:
    for size, most, what in ((rows, MAX_ROWS, "rows"), (columns, MAX_COLUMNS, "columns")):
        if size > most:
            raise Problem("too-large", f"the table has more than {most:,} {what}", place, "split it")
    if rows * columns > MAX_CELLS:
        raise Problem("too-large", f"the table has more than {MAX_CELLS:,} cells", place, "split it")


def column_letter(index: int) -> str:
    """Return a column's letters in a spreadsheet: 0 is A, and 26 is AA."""
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def name_columns(
    headers: Iterable[tuple[int, str, Place]],
    report: Report,
    margin: int | None = None,
    groups: Mapping[int, str] | None = None,
) -> list[Column]:
    """Make a column for each position, header and place. A repeated `Text` becomes `text_2`.

    `margin` is the number of empty columns on the left of a spreadsheet. YAML has none, and no letters. `groups`
    gives the label above the header at a position, which tells repeated headers apart.
    """
    wanted = [(index, header, place, variable_name(header)) for index, header, place in headers]
    reserved, taken = {name for *_, name in wanted}, set()
    columns, seen = [], set()
    for index, header, place, own_name in wanted:
        name = stem = own_name or f"column_{index + 1 - (margin or 0)}"
        repeat = 1
        while name in taken or (name != own_name and name in reserved):
            repeat += 1
            name = f"{stem}_{repeat}"
        group = groups.get(index, "") if groups else ""
        if own_name and (group, own_name) in seen:
            message = f"two columns are called {quote(header)}, so this one is {name} in templates"
            report.warn("repeated-column", message, place, "give each column its own header")
        taken.add(name)
        seen.add((group, own_name))
        columns.append(Column(header, name, None if margin is None else column_letter(index), group=group))
    return columns
