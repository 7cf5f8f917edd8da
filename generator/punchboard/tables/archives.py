"""The zip of XML files that a workbook is, opened within limits, and what XLSX and ODS sheets have in common."""

import io
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from punchboard.diagnostics import Place, Problem
from punchboard.tables.cells import tidy
from punchboard.tables.draft import RawCell, check_size
from punchboard.tables.headers import HEADER_SEARCH_ROWS
from punchboard.tables.model import MAX_TEXT

MAX_WORKBOOK_CELLS = 1_000_000
"""This limits the cells of all the sheets read. ODS repeats cells at no cost, so the XML's size is no bound."""
MAX_XML_BYTES = 100 * 2**20
MAX_XML_ELEMENTS = 1_500_000
MAX_XML_ATTRIBUTES = 2_500_000
MAX_PACKING = 500
"""A large part may be this many times smaller in the zip. Real sheets reach about 30."""


class Archive:
    def __init__(self, data: bytes, file: str) -> None:
        self.file = file
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self.parts = {info.filename.replace("\\", "/").lower(): info for info in self._zip.infolist()}
        self._bytes = self._elements = self._attributes = self._cells = self._text = 0

    def xml(self, name: str) -> Element:
        """Parse one part of the archive. Raise `KeyError` if there is no such part."""
        info = self.parts[name.lower()]
        self._bytes += info.file_size
        if self._bytes > MAX_XML_BYTES or info.file_size > max(2**22, info.compress_size * MAX_PACKING):
            raise self._too_large()
        # Other methods cannot be unpacked a little at a time, and no spreadsheet writes them.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile
        with self._zip.open(info) as part:
            data = part.read(info.file_size)
        self._elements += data.count(b"<") - data.count(b"</")
        self._attributes += data.count(b"=")
        if self._elements > MAX_XML_ELEMENTS or self._attributes > MAX_XML_ATTRIBUTES:
            raise self._too_large()
        if b"<!ENTITY" in data.replace(b"\0", b""):
            message = f"{self.file} defines XML entities, which no spreadsheet does"
            raise Problem("bad-table", message, Place(self.file), "save it again from a spreadsheet program")
        return fromstring(data)

    def spend(self, cells: int, text: int) -> None:
        self._cells += cells
        self._text += text
        if self._cells > MAX_WORKBOOK_CELLS or self._text > MAX_TEXT:
            raise self._too_large()

    def _too_large(self) -> Problem:
        hint = "copy the table alone into a new workbook, or save it as CSV"
        return Problem("too-large", f"{self.file} unpacks to more than a table can hold", Place(self.file), hint)


@dataclass(slots=True)
class Contents:
    """This collects what one sheet holds. Rows count from 1 and columns from 0."""

    archive: Archive
    rows: dict[int, list[RawCell]] = field(default_factory=dict)
    hidden: set[int] = field(default_factory=set)
    merged: list[tuple[int, int, int]] = field(default_factory=list)
    """Each entry gives the column, first row and last row of a cell that spans rows."""
    uncalculated: list[tuple[int, int]] = field(default_factory=list)
    """Each entry gives the row and column of a formula that was saved without its result."""

    @property
    def file(self) -> str:
        return self.archive.file

    def put(self, row: int, column: int, value: RawCell) -> None:
        cells = self.rows.setdefault(row, [])
        self.archive.spend(0, len(value) if isinstance(value, str) else 0)
        if column >= len(cells):
            check_size(len(self.rows) - HEADER_SEARCH_ROWS, 1, Place(self.file))
            check_size(1, column + 1, Place(self.file, row))
            self.archive.spend(column + 1 - len(cells), 0)
            cells += [""] * (column + 1 - len(cells))
        cells[column] = value


class Worksheet(NamedTuple):
    name: str
    hidden: bool
    read: Callable[[], Contents]


class CellRun(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


def marked_up(runs: Iterable[CellRun]) -> str:
    """Join a cell's text, with tags round bold and italic words. A style on the whole cell is ignored."""
    runs = list(runs)
    worded = [run for run in runs if run.text.strip()]
    all_bold, all_italic = all(run.bold for run in worded), all(run.italic for run in worded)
    pieces = []
    for (bold, italic), alike in groupby(runs, lambda run: (run.bold and not all_bold, run.italic and not all_italic)):
        text = "".join(run.text for run in alike)
        if words := text.strip():
            tagged = f"<i>{words}</i>" if italic else words
            text = text.replace(words, f"<b>{tagged}</b>" if bold else tagged, 1)
        pieces.append(text)
    return tidy("".join(pieces))
