"""OpenDocument spreadsheets, which store each cell's text as it is shown."""

from collections.abc import Iterator, Mapping
from functools import partial
from xml.etree.ElementTree import Element

from punchboard.language.values import number
from punchboard.tables.archives import Archive, CellRun, Contents, Worksheet, marked_up
from punchboard.tables.draft import RawCell
from punchboard.tables.number_formats import format_number

_OFFICE, _TABLE, _TEXT, _STYLE, _FONT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "xsl-fo-compatible")
)
_CELLS = (_TABLE + "table-cell", _TABLE + "covered-table-cell")
_ROW_GROUPS = (_TABLE + "table-row-group", _TABLE + "table-header-rows", _TABLE + "table-rows")
_MOST_SPACES = 100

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


def _contents(table: Element, styles: Styles, archive: Archive) -> Contents:
    contents, row = Contents(archive), 1
    for line in _lines(table):
        # Empty rows and cells repeat to the sheet's edge, a million times over, so only full ones are written out.
        column, repeats = 0, _times(line, "number-rows-repeated")
        for cell in (child for child in line if child.tag in _CELLS):
            width = _times(cell, "number-columns-repeated")
            value = _value(cell, styles) if cell.tag == _CELLS[0] else ""
            if value != "" or not isinstance(value, str):
                for position in range(column, column + width):
                    contents.put(row, position, value)
                if (height := _times(cell, "number-rows-spanned")) > 1:
                    contents.merged.append((column, row, row + height - 1))
            elif cell.get(_TABLE + "formula") and not len(cell) and not cell.get(_OFFICE + "value-type"):
                contents.uncalculated.append((row, column))
            column += width
        if cells := contents.rows.get(row):
            archive.spend(0, (repeats - 1) * sum(len(str(cell)) for cell in cells))
            for repeat in range(row + 1, row + repeats):
                contents.put(repeat, len(cells) - 1, "")
                contents.rows[repeat][:] = cells
            if line.get(_TABLE + "visibility", "visible") != "visible":
                contents.hidden.update(range(row, row + repeats))
        row += repeats
    return contents


def _value(cell: Element, styles: Styles) -> RawCell:
    whole_cell = _styled(CellRun(""), styles.get(cell.get(_TABLE + "style-name"), {}))
    runs = []
    for paragraph in cell.findall(_TEXT + "p"):
        runs += [*_runs(paragraph, whole_cell, styles), CellRun("\n")]
    text, kind = marked_up(runs), cell.get(_OFFICE + "value-type")
    if kind in ("float", "percentage", "currency") and not text.startswith(("#", "Err:")):
        amount = float(f"{float(cell.get(_OFFICE + 'value', 0)):.15g}")
        return number(amount, text if runs else format_number(amount, "0%" if kind == "percentage" else "General"))
    return text or cell.get(f"{_OFFICE}{kind}-value", "")


def _styled(outer: CellRun, style: Mapping[str, str]) -> CellRun:
    weight, slant = style.get(_FONT + "font-weight"), style.get(_FONT + "font-style")
    bold = weight in ("bold", "600", "700", "800", "900") if weight else outer.bold
    return CellRun("", bold, slant != "normal" if slant else outer.italic)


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
