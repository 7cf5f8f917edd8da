"""From a workbook to the one sheet that holds the table."""

import zlib
from bisect import bisect_right
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from punchboard.diagnostics import Place, Problem, Report, listing, quote, suggest
from punchboard.tables.archives import Archive, Contents, Worksheet
from punchboard.tables.counts import bare, is_count_header
from punchboard.tables.draft import column_letter
from punchboard.tables.grid import CellGrid
from punchboard.tables.headers import HEADER_SEARCH_ROWS, filled, header_words
from punchboard.tables.model import TableOptions
from punchboard.tables.ods import ods_sheets
from punchboard.tables.options import setting
from punchboard.tables.xlsx import xlsx_sheets

_DAMAGE = (BadZipFile, zlib.error, ParseError, EOFError, LookupError, ValueError, ArithmeticError, RuntimeError)
_NAMES_FOR_CARDS = ("cards", "card_list", "deck", "karten", "cartes", "cartas", "carte", "kaarten", "karty", "карты")
_MOST_FORMULAS = 10


def read_workbook(data: bytes, file: str, report: Report, options: TableOptions) -> CellGrid:
    try:
        sheets = _sheets(Archive(data, file), options)
        if options.sheet is None:
            name, contents = _likeliest(sheets, file, report, options)
        else:
            name, _, read = _named(sheets, options.sheet, file, options)
            contents = read()
    except _DAMAGE:
        hint = "open it in a spreadsheet program and save it again, without a password"
        raise Problem("bad-table", f"{file} is damaged, or is not a workbook", Place(file), hint) from None
    _report_formulas(name, contents, report)
    numbers = sorted(contents.rows)
    if not numbers and len(sheets) > 1:
        hint = f"the sheets are {listing(quote(sheet.name) for sheet in sheets[:30])}"
        raise Problem("empty-table", f"the sheet {quote(name)} is empty", Place(file), hint)
    _fill_merged_cells(contents, numbers)
    return CellGrid(file, [contents.rows[row] for row in numbers], numbers, numbers, name, hidden=contents.hidden)


def sheets_of_cards(data: bytes, file: str) -> list[str]:
    try:
        shown = [sheet for sheet in _sheets(Archive(data, file), TableOptions()) if not sheet.hidden]
        return [sheet.name for sheet in shown if all(_likeness(sheet.name, sheet.read())[1:3])]
    except _DAMAGE:
        raise Problem("bad-table", f"{file} is damaged, or is not a workbook", Place(file)) from None


def _sheets(archive: Archive, options: TableOptions) -> list[Worksheet]:
    if any(name.endswith((".iwa", "workbook.bin")) for name in archive.parts):
        message = f"{archive.file} is an Apple Numbers or binary Excel file, which cannot be read"
        raise Problem("bad-table", message, Place(archive.file), "export it as XLSX or CSV")
    sheets = ods_sheets(archive) if "content.xml" in archive.parts else xlsx_sheets(archive, options.decimal or ".")
    if not sheets:
        raise BadZipFile
    return sheets


def _named(sheets: list[Worksheet], wanted: str, file: str, options: TableOptions) -> Worksheet:
    matches = [sheet for sheet in sheets if sheet.name == wanted]
    matches += [sheet for sheet in sheets if sheet.name.strip().casefold() == wanted.strip().casefold()]
    matches += [sheet for position, sheet in enumerate(sheets, 1) if str(position) == wanted.strip()]
    if not matches:
        hint = suggest(wanted, (sheet.name for sheet in sheets), "sheets")
        raise Problem("unknown-sheet", f"no sheet {quote(wanted)} in {file}", options.place or Place(file), hint)
    return matches[0]


def _likeness(name: str, contents: Contents) -> tuple[bool, ...]:
    """List the signs that a sheet holds the designs, the weightiest first."""
    top = [contents.rows[row] for row in sorted(contents.rows)[:HEADER_SEARCH_ROWS]]
    headed = any(header_words(row) for row in top[:-1])
    is_table = headed or sum(len(filled(row)) > 1 for row in top) > 1
    counted = any(is_count_header(str(cell)) for row in top[:-1] for cell in row[:200] if header_words(row[:9]) > 1)
    return len(top) > 1 and bare(name) in _NAMES_FOR_CARDS, is_table, headed, counted, len(top) > 1


def _likeliest(sheets: list[Worksheet], file: str, report: Report, options: TableOptions) -> tuple[str, Contents]:
    shown = [sheet for sheet in sheets if not sheet.hidden] or sheets
    read = {sheet.name: sheet.read() for sheet in shown}
    signs = {name: _likeness(name, contents) for name, contents in read.items() if contents.rows}
    chosen = max(signs, key=signs.__getitem__, default=shown[0].name)
    others = [name for name in signs if name != chosen]
    if rivals := [name for name in others if signs[name][1:3] >= signs[chosen][1:3]]:
        names = listing(map(quote, [chosen, *rivals[:8]]))
        hint = f"choose one, as with {setting(options, 'sheet', rivals[0])}"
        report.warn("unclear-sheet", f"{names} each hold a table; only {quote(chosen)} is read", Place(file), hint)
    elif others := others + [sheet.name for sheet in sheets if sheet not in shown]:
        message = f"the sheet {quote(chosen)} is read, and not {listing(map(quote, others[:8]), 'or')}"
        report.note("sheet-chosen", message, Place(file), f"for another, use {setting(options, 'sheet', others[0])}")
    return chosen, read[chosen]


def _report_formulas(name: str, contents: Contents, report: Report) -> None:
    hint = "open the workbook in a spreadsheet program and save it, so that its formulas are worked out"
    for index, (row, column) in enumerate(contents.uncalculated[:_MOST_FORMULAS], 1):
        message = "this formula was saved without its result"
        if index == _MOST_FORMULAS < len(contents.uncalculated):
            message += f" (and so were {len(contents.uncalculated) - index:,} more)"
        place = Place(contents.file, row, cell=f"{name}!{column_letter(column)}{row}")
        report.error("formula-error", message, place, hint)


def _fill_merged_cells(contents: Contents, numbers: list[int]) -> None:
    """A cell merged down the side of several rows belongs to each of them."""
    done: dict[int, int] = {}
    for column, first, last in sorted(contents.merged):
        top = contents.rows.get(first, [])
        if column < len(top) and first > done.get(column, 0):
            done[column] = last
            for row in numbers[bisect_right(numbers, first) : bisect_right(numbers, last)]:
                contents.put(row, column, top[column])
