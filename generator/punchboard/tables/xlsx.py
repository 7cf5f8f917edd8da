"""Excel workbooks.

The XML is read directly. openpyxl would have to load a file twice to tell an empty cell from a formula without a
result, makes an object for every cell of a merged range however large, and is slow to import.
"""

import posixpath
import re
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from xml.etree.ElementTree import Element

from punchboard.language.values import number
from punchboard.tables.archives import Archive, CellRun, Contents, Worksheet, marked_up
from punchboard.tables.cells import tidy
from punchboard.tables.date_formats import DAY_ZERO, DAYS_TO_1904
from punchboard.tables.draft import RawCell
from punchboard.tables.number_formats import BUILT_IN_FORMATS, format_number, is_date_format

_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?([0-9]{1,7})")
_ESCAPE = re.compile(r"_x((?![dD][89a-fA-F])[0-9a-fA-F]{4})_")


def xlsx_sheets(archive: Archive, decimal: str) -> list[Worksheet]:
    main = next((target for _, kind, target in _links(archive, "") if kind == "officeDocument"), "xl/workbook.xml")
    links, workbook = list(_links(archive, main)), archive.xml(main)
    parts = {kind: archive.xml(target) for _, kind, target in links if kind in ("styles", "sharedStrings")}
    targets = {link: target for link, kind, target in links if kind == "worksheet"}
    from_1904 = any(found.get("date1904") in ("1", "true") for found in workbook.iterfind("{*}workbookPr"))
    reader = _XlsxReader(archive, parts, from_1904, decimal)
    sheets = []
    for sheet in workbook.iterfind("{*}sheets/{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
        if link in targets:
            hidden = sheet.get("state", "visible") != "visible"
            sheets.append(Worksheet(sheet.get("name", ""), hidden, partial(reader.contents, targets[link])))
    return sheets


def _links(archive: Archive, part: str) -> Iterator[tuple[str, str, str]]:
    """Yield the id, kind and target of each link from a part."""
    folder, name = posixpath.split(part)
    for link in archive.xml(posixpath.join(folder, "_rels", name + ".rels")):
        target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
        yield link.get("Id", ""), link.get("Type", "").rpartition("/")[2], target


def _position(reference: str) -> tuple[int, int]:
    if not (parts := _REFERENCE.fullmatch(reference)):
        raise ValueError(reference)
    column = 0
    for letter in parts[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(parts[2]), column - 1


def _unescaped(text: str | None) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text or "")


def _text(string: Element) -> str:
    """Read plain or rich text, without the reading aids that Japanese Excel adds."""
    if len(string) == 1 and string[0].tag.endswith("}t"):
        return tidy(_unescaped(string[0].text))
    runs = [CellRun(_unescaped(string.findtext("{*}t")))]
    for run in string.iterfind("{*}r"):
        bold, italic = (
            any(flag.get("val") not in ("0", "false") for flag in run.iterfind("{*}rPr/{*}" + name)) for name in "bi"
        )
        runs.append(CellRun(_unescaped(run.findtext("{*}t")), bold, italic))
    return marked_up(runs)


class _XlsxReader:
    def __init__(self, archive: Archive, parts: dict[str, Element], from_1904: bool, decimal: str) -> None:
        self.archive, self.from_1904, self.decimal = archive, from_1904, decimal
        self.strings = [_text(string) for string in parts.get("sharedStrings", Element("sst")).iterfind("{*}si")]
        styles = parts.get("styles", Element("styleSheet"))
        codes = BUILT_IN_FORMATS | {
            int(found.get("numFmtId", 0)): found.get("formatCode", "") for found in styles.iterfind("{*}numFmts/*")
        }
        self.formats = {
            str(index): codes.get(int(style.get("numFmtId", 0)), "General")
            for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        }
        self.numbers: dict[tuple[str, str], RawCell] = {}

    def contents(self, part: str) -> Contents:
        sheet, contents, row = self.archive.xml(part), Contents(self.archive), 0
        space = sheet.tag.removesuffix("worksheet")
        for line in sheet.iterfind("{*}sheetData/{*}row"):
            row, column = int(line.get("r", row + 1)), -1
            if line.get("hidden") in ("1", "true"):
                contents.hidden.add(row)
            for cell in line:
                column = _position(reference)[1] if (reference := cell.get("r")) else column + 1
                if not len(cell):
                    continue
                saved, kind = cell.findtext(space + "v"), cell.get("t", "n")
                if (inline := cell.find(space + "is")) is not None:
                    value: RawCell = _text(inline)
                elif saved:
                    value = self.value(saved, kind, cell.get("s", "0"))
                else:
                    # A formula whose result is empty text has a kind; one never worked out has none.
                    if cell.find(space + "f") is not None and (kind != "str" or saved is None):
                        contents.uncalculated.append((row, column))
                    continue
                if value != "" or not isinstance(value, str):
                    contents.put(row, column, value)
        for merged in sheet.iterfind("{*}mergeCells/*"):
            if len(corners := _REFERENCE.findall(merged.get("ref", ""))) == 2:
                (first, column), (last, _) = (_position("".join(corner)) for corner in corners)
                contents.merged.append((column, first, last))
        return contents

    def value(self, saved: str, kind: str, style: str) -> RawCell:
        if kind == "s":
            return self.strings[int(saved)]
        if kind == "b":
            return "TRUE" if saved in ("1", "true") else "FALSE"
        if kind not in ("n", "d"):
            return tidy(_unescaped(saved))
        if (saved, style) not in self.numbers:
            self.numbers[saved, style] = self.shown(saved, kind, self.formats.get(style, "General"))
        return self.numbers[saved, style]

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
