"""Excel workbooks.

The XML is read directly. openpyxl would have to load a file twice to tell an empty cell from a formula without a
result, makes an object for every cell of a merged range however large, and is slow to import.
"""

import re
from contextlib import suppress
from datetime import datetime
from functools import partial
from xml.etree.ElementTree import Element, ParseError

from punchboard.language.values import number
from punchboard.tables.archives import WEB_PICTURE, Archive, SheetContents, Worksheet
from punchboard.tables.cell_styles import CellRun, all_struck, marked_up
from punchboard.tables.cells import tidy
from punchboard.tables.date_formats import DAY_ZERO, DAYS_TO_1904
from punchboard.tables.draft import CellPosition, RawCell
from punchboard.tables.model import MAX_COLUMNS
from punchboard.tables.number_formats import BUILT_IN_FORMATS, format_number, is_date_format
from punchboard.tables.xlsx_fonts import Fonts
from punchboard.tables.xlsx_pictures import PicturesInCells, pictures_over_cells

_TRUE = ("1", "true")
_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?([0-9]{1,7})")
_ESCAPE = re.compile(r"_x((?![dD][89a-fA-F])[0-9a-fA-F]{4})_")


def xlsx_sheets(archive: Archive, decimal: str) -> list[Worksheet]:
    main = next((target for _, kind, target in archive.links("") if kind == "officeDocument"), "xl/workbook.xml")
    links, workbook = list(archive.links(main)), archive.xml(main)
    parts = {kind: archive.xml(target) for _, kind, target in links if kind in ("styles", "sharedStrings")}
    for target in (target for _, kind, target in links if kind == "theme"):
        # The theme gives only some colours, so a table is still read without it.
        with suppress(KeyError, ParseError):
            parts["theme"] = archive.xml(target)
    targets = {link: target for link, kind, target in links if kind == "worksheet"}
    reader = _XlsxReader(archive, parts, workbook, decimal)
    sheets = []
    for sheet in workbook.iterfind("{*}sheets/{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
        if link in targets:
            hidden = sheet.get("state", "visible") != "visible"
            sheets.append(Worksheet(sheet.get("name", ""), hidden, partial(reader.contents, targets[link])))
    return sheets


def _position(reference: str) -> tuple[int, int]:
    if not (parts := _REFERENCE.fullmatch(reference)):
        raise ValueError(reference)
    column = 0
    for letter in parts[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(parts[2]), column - 1


def _unescaped(text: str | None) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text or "")


def _runs(string: Element, fonts: Fonts) -> list[tuple[str, CellRun | None]]:
    """Read rich text, without the reading aids that Japanese Excel adds. A run with no style has its cell's."""
    runs: list[tuple[str, CellRun | None]] = [(_unescaped(string.findtext("{*}t")), None)]
    for run in string.iterfind("{*}r"):
        font = run.find("{*}rPr")
        runs.append((_unescaped(run.findtext("{*}t")), None if font is None else fonts.style(font)))
    return runs


class _XlsxReader:
    def __init__(self, archive: Archive, parts: dict[str, Element], workbook: Element, decimal: str) -> None:
        self.archive, self.decimal = archive, decimal
        self.from_1904 = any(found.get("date1904") in _TRUE for found in workbook.iterfind("{*}workbookPr"))
        self.unfinished = any(found.get("fullCalcOnLoad") in _TRUE for found in workbook.iterfind("{*}calcPr"))
        self.strings = parts.get("sharedStrings", Element("sst")).findall("{*}si")
        styles = parts.get("styles", Element("styleSheet"))
        codes = BUILT_IN_FORMATS | {
            int(found.get("numFmtId", 0)): found.get("formatCode", "") for found in styles.iterfind("{*}numFmts/*")
        }
        self.formats = {
            str(index): codes.get(int(style.get("numFmtId", 0)), "General")
            for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        }
        self.fonts = Fonts(styles, parts.get("theme"))
        self.in_cells = PicturesInCells(archive)
        self.values: dict[tuple[str, str, str], tuple[RawCell, bool]] = {}

    def contents(self, part: str) -> SheetContents:
        sheet, contents, row = self.archive.xml(part), SheetContents(self.archive), 0
        space = sheet.tag.removesuffix("worksheet")
        for line in sheet.iterfind("{*}sheetData/{*}row"):
            row, column = int(line.get("r", row + 1)), -1
            if line.get("hidden") in _TRUE:
                contents.hidden.add(row)
            for cell in line:
                column = _position(reference)[1] if (reference := cell.get("r")) else column + 1
                if len(cell):
                    self.read_cell(cell, space, (row, column), contents)
        # A script that cannot calculate stores 0 for every formula, and asks whoever opens the file to do the work.
        if self.unfinished and {result.text for result in sheet.iterfind(".//{*}c/{*}f/../{*}v")} == {"0"}:
            contents.uncalculated = sorted(contents.formulas)
        for merged in sheet.iterfind("{*}mergeCells/*"):
            if len(corners := _REFERENCE.findall(merged.get("ref", ""))) == 2:
                (first, column), (last, last_column) = (_position("".join(corner)) for corner in corners)
                contents.merged.append((column, first, last))
                contents.spans[first, column] = last_column
        for columns in sheet.findall("{*}cols/{*}col")[:MAX_COLUMNS]:
            if columns.get("hidden") in _TRUE:
                first, last = int(columns.get("min", 1)), int(columns.get("max", 1))
                contents.hidden_columns.update(range(max(first, 1) - 1, min(last, MAX_COLUMNS)))
        contents.pictures += pictures_over_cells(self.archive, part, sheet)
        return contents

    def read_cell(self, cell: Element, space: str, spot: CellPosition, contents: SheetContents) -> None:
        saved, formula = cell.findtext(space + "v"), cell.findtext(space + "f")
        kind, style = cell.get("t", "n"), cell.get("s", "0")
        if (formula or "vm" in cell.attrib) and (picture := self.in_cells.find(cell.get("vm"), formula or "")):
            contents.pictures.append((spot, picture))
            return
        if formula and WEB_PICTURE.search(formula):
            contents.web_pictures.append(spot)
            return
        if formula is not None:
            contents.formulas.add(spot)
        if (inline := cell.find(space + "is")) is not None:
            value, is_struck = self.text(inline, style)
        elif saved:
            if (saved, kind, style) not in self.values:
                self.values[saved, kind, style] = self.value(saved, kind, style)
            value, is_struck = self.values[saved, kind, style]
        else:
            # A formula whose result is empty text has a kind; one never worked out has none.
            if formula is not None and (kind != "str" or saved is None):
                contents.uncalculated.append(spot)
            return
        if value != "" or not isinstance(value, str):
            contents.put(*spot, value)
            if is_struck:
                contents.struck.add(spot)

    def text(self, string: Element, style: str) -> tuple[RawCell, bool]:
        """Return a cell's text, and whether all of it is struck through."""
        own = self.fonts.of_cell(style)
        if len(string) == 1 and string[0].tag.endswith("}t"):
            return tidy(_unescaped(string[0].text)), own.strike
        runs = [(font or own)._replace(text=text) for text, font in _runs(string, self.fonts)]
        self.archive.spend(len(runs), 0)
        return marked_up(runs), all_struck(runs)

    def value(self, saved: str, kind: str, style: str) -> tuple[RawCell, bool]:
        if kind == "s":
            return self.text(self.strings[int(saved)], style)
        value: RawCell
        if kind == "b":
            value = "TRUE" if saved in _TRUE else "FALSE"
        elif kind in ("n", "d"):
            value = self.shown(saved, kind, self.formats.get(style, "General"))
        else:
            value = tidy(_unescaped(saved))
        return value, self.fonts.of_cell(style).strike

    def shown(self, saved: str, kind: str, code: str) -> RawCell:
        try:
            if kind == "d":
                moment = datetime.fromisoformat(saved if "-" in saved else f"{DAY_ZERO.date()}T{saved}")
                days = (moment.replace(tzinfo=None) - DAY_ZERO).total_seconds() / 86400
                return format_number(days, code if is_date_format(code) else "yyyy-mm-dd")
            # Excel keeps 15 digits; the rest is the noise of binary fractions.
            amount = float(f"{float(saved):.15g}")
            if is_date_format(code):
                return format_number(amount + DAYS_TO_1904 * (self.from_1904 and "[h" not in code.lower()), code)
            return number(amount, format_number(amount, code, self.decimal))
        except (ValueError, ArithmeticError):
            return saved
