"""The zip of XML files that a workbook is, opened within limits, and what XLSX and ODS sheets have in common."""

import io
import posixpath
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from punchboard.diagnostics import Place, Problem
from punchboard.tables.draft import CellPosition, RawCell, check_size, column_letter
from punchboard.tables.headers import HEADER_SEARCH_ROWS
from punchboard.tables.model import MAX_COLUMNS, MAX_TEXT

MAX_WORKBOOK_CELLS = 1_000_000
"""This limits the cells of all the sheets read. ODS repeats cells at no cost, so the XML's size is no bound."""
MAX_XML_BYTES = 100 * 2**20
MAX_XML_ELEMENTS = 1_500_000
MAX_XML_ATTRIBUTES = 2_500_000
MAX_PICTURE_BYTES = 300 * 2**20
MAX_PACKING = 500
"""A large part may be this many times smaller in the zip. Real sheets reach about 30."""
WEB_PICTURE = re.compile(r"\bIMAGE\(", re.IGNORECASE)
MOSTLY_PAST = 0.6
"""A picture that starts this far across a cell was meant for the next one."""


class Archive:
    def __init__(self, data: bytes, file: str) -> None:
        self.file = file
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self.parts = {info.filename.replace("\\", "/").lower(): info for info in self._zip.infolist()}
        self._bytes = self._elements = self._attributes = self._cells = self._text = self._picture_bytes = 0

    def xml(self, name: str) -> Element:
        """Parse one part of the archive. Raise `KeyError` if there is no such part."""
        info = self.parts[name.lower()]
        self._bytes += info.file_size
        if self._bytes > MAX_XML_BYTES:
            raise self._too_large()
        data = self._unpacked(info)
        self._elements += data.count(b"<") - data.count(b"</")
        self._attributes += data.count(b"=")
        if self._elements > MAX_XML_ELEMENTS or self._attributes > MAX_XML_ATTRIBUTES:
            raise self._too_large()
        if b"<!ENTITY" in data.replace(b"\0", b""):
            message = f"{self.file} defines XML entities, which no spreadsheet does"
            raise Problem("bad-table", message, Place(self.file), "save it again from a spreadsheet program")
        return fromstring(data)

    def picture(self, name: str) -> bytes:
        info = self.parts[name.lower()]
        self._picture_bytes += info.file_size
        if self._picture_bytes > MAX_PICTURE_BYTES:
            raise self._too_large()
        return self._unpacked(info)

    def links(self, part: str) -> Iterator[tuple[str, str, str]]:
        """Yield the id, kind and target of each link from a part of an XLSX file."""
        folder, name = posixpath.split(part)
        listed = posixpath.join(folder, "_rels", name + ".rels")
        if listed.lower() in self.parts:
            for link in self.xml(listed):
                target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
                yield link.get("Id", ""), link.get("Type", "").rpartition("/")[2], target

    def _unpacked(self, info: zipfile.ZipInfo) -> bytes:
        if info.file_size > max(2**22, info.compress_size * MAX_PACKING):
            raise self._too_large()
        # Other methods cannot be unpacked a little at a time, and no spreadsheet writes them.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile
        with self._zip.open(info) as part:
            return part.read(info.file_size)

    def spend(self, cells: int, text: int) -> None:
        self._cells += cells
        self._text += text
        if self._cells > MAX_WORKBOOK_CELLS or self._text > MAX_TEXT:
            raise self._too_large()

    def _too_large(self) -> Problem:
        hint = "copy the table alone into a new workbook, or save it as CSV"
        return Problem("too-large", f"{self.file} unpacks to more than a table can hold", Place(self.file), hint)


@dataclass(slots=True)
class SheetContents:
    """This collects what one sheet holds. Rows count from 1 and columns from 0."""

    archive: Archive
    rows: dict[int, list[RawCell]] = field(default_factory=dict)
    hidden: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    spans: dict[CellPosition, int] = field(default_factory=dict)
    """This gives the last column of each cell that spans columns."""
    merged: list[tuple[int, int, int]] = field(default_factory=list)
    """Each entry gives the column, first row and last row of a cell that spans rows."""
    formulas: set[CellPosition] = field(default_factory=set)
    uncalculated: list[CellPosition] = field(default_factory=list)
    """These formulas were saved without their results."""
    struck: set[CellPosition] = field(default_factory=set)
    """These cells are struck through from end to end."""
    pictures: list[tuple[CellPosition, str]] = field(default_factory=list)
    """Each entry gives the cell that a picture is in or over, and the part of the archive that holds the picture."""
    web_pictures: list[CellPosition] = field(default_factory=list)
    """These cells fetch a picture with `=IMAGE()`."""

    @property
    def file(self) -> str:
        return self.archive.file

    def place(self, sheet: str, spot: CellPosition) -> Place:
        row, column = spot
        return Place(self.file, row, cell=f"{sheet}!{column_letter(column)}{row}")

    def put(self, row: int, column: int, value: RawCell) -> None:
        # One cell past the limit is enough to show that the row runs on.
        column = min(column, MAX_COLUMNS)
        cells = self.rows.setdefault(row, [])
        self.archive.spend(0, len(value) if isinstance(value, str) else 0)
        if column >= len(cells):
            check_size(len(self.rows) - HEADER_SEARCH_ROWS, 1, Place(self.file))
            self.archive.spend(column + 1 - len(cells), 0)
            cells += [""] * (column + 1 - len(cells))
        cells[column] = value


class Worksheet(NamedTuple):
    name: str
    hidden: bool
    read: Callable[[], SheetContents]
