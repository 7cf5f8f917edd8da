"""What a table that can be edited looks like, whether its text is CSV or YAML."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from punchboard.diagnostics import Place, Problem
from punchboard.tables.model import Column

Cells = Mapping[tuple[int, int], str]
"""These are texts, by the positions of their row and column."""


class OpenRow(NamedTuple):
    cells: Sequence[str]
    place: Place
    """This equals the place of the `Row` that is read from it, if one is."""
    number: int
    """This is the row's number in a spreadsheet."""


class OpenTable(ABC):
    """The rows are as typed, and include those that do not print.

    Each edit returns a new table, having read the new text again to check that nothing else has changed.
    """

    text: str
    columns: Sequence[Column]
    rows: Sequence[OpenRow]
    settings: Mapping[str, str | int]
    """The game needs these under `data:`, because the edits would otherwise change how the file is read."""

    @abstractmethod
    def set_cells(self, cells: Cells, new_columns: Sequence[str] = ()) -> "OpenTable":
        """Set the cells, which may lie below the last row, or in new columns with these headers at the end."""

    @abstractmethod
    def insert_rows(self, index: int, rows: Sequence[Sequence[str]]) -> "OpenTable": ...

    @abstractmethod
    def remove_rows(self, indexes: Collection[int]) -> "OpenTable": ...

    @abstractmethod
    def reorder_rows(self, order: Sequence[int]) -> "OpenTable": ...

    @abstractmethod
    def insert_column(self, index: int, header: str) -> "OpenTable": ...

    @abstractmethod
    def rename_column(self, index: int, header: str) -> "OpenTable": ...

    @abstractmethod
    def remove_column(self, index: int) -> "OpenTable": ...


def disturbance(file: str) -> Problem:
    message = f"this change would alter how the rest of {file} is read"
    return Problem("cannot-edit", message, Place(file), "make it in a spreadsheet or a text editor")
