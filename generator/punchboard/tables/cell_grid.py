"""Rows of cells as a spreadsheet holds them, before anything is known of the table among them."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from punchboard.diagnostics import Place, listing, quote
from punchboard.language.translated import base_of
from punchboard.tables.draft import CellPosition, RawCell, column_letter
from punchboard.tables.headers import filled


class CellGrid(NamedTuple):
    file: str
    rows: Sequence[Sequence[RawCell]]
    """Rows that hold nothing are left out."""
    numbers: Sequence[int]
    """These are the rows' numbers in a spreadsheet."""
    lines: Sequence[int]
    """These are the lines of the file on which the rows start."""
    sheet: str | None = None
    separator: str = ""
    hidden: Collection[int] = ()
    """These are the numbers of the rows that the spreadsheet hides."""
    hidden_columns: Collection[int] = ()
    spans: Mapping[CellPosition, int] = {}
    """This gives the last column of each cell that spans columns."""
    formulas: Collection[CellPosition] = ()
    struck: Collection[int] = ()
    """These are the numbers of the rows in which a whole cell is struck through."""
    pictures: Mapping[str, bytes] = {}

    def cell(self, index: int, column: int) -> RawCell:
        row = self.rows[index]
        return row[column] if column < len(row) else ""

    def is_formula(self, index: int, column: int) -> bool:
        return (self.numbers[index], column) in self.formulas

    def place(self, index: int, column: int | None = None) -> Place:
        cell = None if column is None else f"{self.cell_prefix}{column_letter(column)}{self.numbers[index]}"
        return Place(self.file, self.lines[index], cell=cell)

    @property
    def cell_prefix(self) -> str:
        return "" if self.sheet is None else f"{self.sheet}!"

    def shown(self, index: int) -> str:
        """Quote a row for a message."""
        return quote(", ".join(str(base_of(cell)) for cell in filled(self.rows[index])[:30]))

    def rows_named(self, indexes: Sequence[int]) -> str:
        """Name rows for a message, as `row 4` or `rows 4, 7 and 9 to 60`."""
        stretches: list[list[int]] = []
        for number in (self.numbers[index] for index in indexes):
            if stretches and stretches[-1][-1] == number - 1:
                stretches[-1].append(number)
            else:
                stretches.append([number])
        names: list[object] = []
        for stretch in stretches:
            names += [f"{stretch[0]} to {stretch[-1]}"] if len(stretch) > 2 else stretch
        return f"row{'s' * (len(indexes) > 1)} {listing(names, most=9)}"
