"""OpenDocument spreadsheets, which store each cell's text as it is shown."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from xml.etree.ElementTree import Element

from punchboard.language.values import number
from punchboard.tables.archives import MOSTLY_PAST, WEB_PICTURE, Archive, SheetContents, Worksheet
from punchboard.tables.cell_styles import CellRun, all_struck, marked_up, text_color
from punchboard.tables.draft import CellPosition, RawCell
from punchboard.tables.model import MAX_COLUMNS
from punchboard.tables.number_formats import format_number

_OFFICE, _TABLE, _TEXT, _STYLE, _FONT, _DRAW, _SVG = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "xsl-fo-compatible", "drawing", "svg-compatible")
)
_CELLS = (_TABLE + "table-cell", _TABLE + "covered-table-cell")
_ROW_GROUPS = (_TABLE + "table-row-group", _TABLE + "table-header-rows", _TABLE + "table-rows")
_MOST_SPACES = 100
_ADDRESS = "{http://www.w3.org/1999/xlink}href"
_MILLIMETRES = {"mm": 1, "cm": 10, "in": 25.4, "pt": 25.4 / 72}

Styles = Mapping[str | None, Mapping[str, str]]


def ods_sheets(archive: Archive) -> list[Worksheet]:
    document = archive.xml("content.xml")
    styles = {
        style.get(_STYLE + "name"): {key: value for group in style for key, value in group.items()}
        for style in document.iter(_STYLE + "style")
    }
    return [
        Worksheet(
            table.get(_TABLE + "name", ""),
            styles.get(table.get(_TABLE + "style-name"), {}).get(_TABLE + "display") == "false",
            partial(_contents, table, styles, archive),
        )
        for table in document.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
    ]


def _lines(parent: Element) -> Iterator[Element]:
    for child in parent:
        if child.tag == _TABLE + "table-row":
            yield child
        elif child.tag in _ROW_GROUPS:
            yield from _lines(child)


def _times(element: Element, attribute: str) -> int:
    return max(int(element.get(_TABLE + attribute, 1)), 1)


def _contents(table: Element, styles: Styles, archive: Archive) -> SheetContents:
    contents, row = SheetContents(archive), 1
    columns: list[Element] = []
    for alike in table.iter(_TABLE + "table-column"):
        columns += [alike] * min(_times(alike, "number-columns-repeated"), MAX_COLUMNS - len(columns))
    contents.hidden_columns = {index for index, column in enumerate(columns) if _is_hidden(column)}
    usual_styles = {index: column.get(_TABLE + "default-cell-style-name") for index, column in enumerate(columns)}
    for line in _lines(table):
        # Empty rows and cells repeat to the sheet's edge, a million times over, so only full ones are written out.
        column, repeats = 0, _times(line, "number-rows-repeated")
        for cell in (child for child in line if child.tag in _CELLS):
            if cell.tag == _CELLS[0]:
                usual = line.get(_TABLE + "default-cell-style-name") or usual_styles.get(column)
                _read_cell(cell, (row, column), styles, usual, contents)
            contents.pictures += [((row, column), part) for _, part in _pictures(cell)]
            column += _times(cell, "number-columns-repeated")
        if cells := contents.rows.get(row):
            archive.spend(0, (repeats - 1) * sum(len(str(cell)) for cell in cells))
            for repeat in range(row + 1, row + repeats):
                contents.put(repeat, len(cells) - 1, "")
                contents.rows[repeat][:] = cells
            if _is_hidden(line):
                contents.hidden.update(range(row, row + repeats))
        row += repeats
    for shapes in table.iterfind(_TABLE + "shapes"):
        across = _Ruler((_size(column, "column-width", styles), 1) for column in columns)
        down = _Ruler(
            (_size(line, "row-height", styles), _times(line, "number-rows-repeated")) for line in _lines(table)
        )
        for frame, part in _pictures(shapes):
            spot = down.index_at(frame.get(_SVG + "y", "")) + 1, across.index_at(frame.get(_SVG + "x", ""))
            contents.pictures.append((spot, part))
    return contents


def _is_hidden(line: Element) -> bool:
    return line.get(_TABLE + "visibility", "visible") != "visible"


def _read_cell(
    cell: Element, spot: CellPosition, styles: Styles, usual_style: str | None, contents: SheetContents
) -> None:
    (row, column), formula = spot, cell.get(_TABLE + "formula")
    if formula and WEB_PICTURE.search(formula):
        contents.web_pictures.append(spot)
        return
    if formula:
        contents.formulas.add(spot)
    whole_cell = _styled(CellRun(""), styles.get(cell.get(_TABLE + "style-name", usual_style), {}))
    runs = []
    for paragraph in cell.findall(_TEXT + "p"):
        runs += [*_runs(paragraph, whole_cell, styles), CellRun("\n")]
    value = _value(cell, runs)
    if value == "" and isinstance(value, str):
        if formula and not len(cell) and not cell.get(_OFFICE + "value-type"):
            contents.uncalculated.append(spot)
        return
    width = min(_times(cell, "number-columns-repeated"), max(MAX_COLUMNS + 1 - column, 1))
    for position in range(column, column + width):
        contents.put(row, position, value)
        if all_struck(runs):
            contents.struck.add((row, position))
    if (height := _times(cell, "number-rows-spanned")) > 1:
        contents.merged.append((column, row, row + height - 1))
    if (span := _times(cell, "number-columns-spanned")) > 1:
        contents.spans[spot] = column + span - 1


def _value(cell: Element, runs: list[CellRun]) -> RawCell:
    text, kind = marked_up(runs) if runs else "", cell.get(_OFFICE + "value-type")
    if kind in ("float", "percentage", "currency") and not text.startswith(("#", "Err:")):
        amount = float(f"{float(cell.get(_OFFICE + 'value', 0)):.15g}")
        return number(amount, text if runs else format_number(amount, "0%" if kind == "percentage" else "General"))
    return text or cell.get(f"{_OFFICE}{kind}-value", "")


def _styled(outer: CellRun, style: Mapping[str, str]) -> CellRun:
    weight, slant = style.get(_FONT + "font-weight"), style.get(_FONT + "font-style")
    bold = weight in ("bold", "600", "700", "800", "900") if weight else outer.bold
    under, through = (
        style.get(f"{_STYLE}text-{line}-style") or style.get(f"{_STYLE}text-{line}-type")
        for line in ("underline", "line-through")
    )
    position, color = style.get(_STYLE + "text-position"), style.get(_FONT + "color")
    return CellRun(
        "",
        bold,
        slant != "normal" if slant else outer.italic,
        under != "none" if under else outer.underline,
        through != "none" if through else outer.strike,
        _script(position) if position else outer.script,
        text_color(color.removeprefix("#")) if color else outer.color,
    )


def _script(position: str) -> str:
    """Read a position such as `super 58%`, `-33% 58%` or `0% 100%`."""
    if position.startswith(("sub", "-")):
        return "sub"
    return "" if position.startswith("0") else "sup"


def _runs(element: Element, style: CellRun, styles: Styles) -> Iterator[CellRun]:
    yield style._replace(text=element.text or "")
    for child in element:
        if child.tag == _TEXT + "s":
            yield style._replace(text=" " * min(int(child.get(_TEXT + "c", 1)), _MOST_SPACES))
        elif child.tag in (_TEXT + "tab", _TEXT + "line-break"):
            yield style._replace(text="\t" if child.tag == _TEXT + "tab" else "\n")
        elif child.tag.startswith(_TEXT):
            yield from _runs(child, _styled(style, styles.get(child.get(_TEXT + "style-name"), {})), styles)
        yield style._replace(text=child.tail or "")


def _pictures(parent: Element) -> Iterator[tuple[Element, str]]:
    """Yield each frame that holds a picture, and the part of the archive that the picture is in."""
    for frame in parent.iter(_DRAW + "frame"):
        if (image := frame.find(_DRAW + "image")) is not None and frame.find(_DRAW + "object") is None:
            yield frame, image.get(_ADDRESS, "")


def _length(text: str) -> float:
    found = re.fullmatch(r"(\d{1,9}(?:\.\d+)?)(mm|cm|in|pt)", text)
    return float(found[1]) * _MILLIMETRES[found[2]] if found else 0


def _size(line: Element, key: str, styles: Styles) -> float:
    return 0 if _is_hidden(line) else _length(styles.get(line.get(_TABLE + "style-name"), {}).get(_STYLE + key, ""))


class _Ruler:
    """This finds the row or column under a picture that is anchored to the page, and so has only a position."""

    def __init__(self, sizes: Iterable[tuple[float, int]]) -> None:
        """Each entry gives the size of a row or column, and how many times it repeats."""
        self.stretches: list[tuple[float, int, float]] = []
        start, index = 0.0, 0
        for size, repeats in sizes:
            if size:
                self.stretches.append((start, index, size))
            start, index = start + size * repeats, index + repeats

    def index_at(self, position: str) -> int:
        if not self.stretches:
            return 0
        distance = _length(position)
        start, index, size = self.stretches[bisect_right(self.stretches, distance, key=lambda found: found[0]) - 1]
        return index + int((distance - start) / size + 1 - MOSTLY_PAST)
