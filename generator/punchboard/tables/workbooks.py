"""From a workbook to the one sheet that holds the table."""

import re
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from punchboard.diagnostics import Place, Problem, Report, listing, quote, suggest
from punchboard.tables.archives import Archive, SheetContents, Worksheet
from punchboard.tables.cell_grid import CellGrid
from punchboard.tables.cell_styles import struck
from punchboard.tables.cells import is_number
from punchboard.tables.counts import bare, is_count_header
from punchboard.tables.headers import HEADER_SEARCH_ROWS, filled, find_header, header_words
from punchboard.tables.model import TableOptions
from punchboard.tables.ods import ods_sheets
from punchboard.tables.options import setting
from punchboard.tables.pictures import place_pictures
from punchboard.tables.xlsx import xlsx_sheets

_DAMAGE = (BadZipFile, zlib.error, ParseError, EOFError, LookupError, ValueError, ArithmeticError, RuntimeError)
_NAMES_FOR_CARDS = ("cards", "card_list", "deck", "karten", "cartes", "cartas", "carte", "kaarten", "karty", "карты")
_NAMES_FOR_WORKINGS = frozenset(
    """summary overview stats statistics totals analysis balance balancing distribution calculations pivot chart charts
    notes readme instructions legend glossary keywords changelog changes history log todo ideas feedback playtests
    settings config lookup lookups validation dropdowns template scratch""".split()  # noqa: SIM905
)
_NAMES_FOR_THE_PAST = frozenset(("old", "backup", "archive", "archived", "deprecated", "unused"))
_COPY = re.compile(r"^Copy of | \(\d\)$")
_VERSION = re.compile(r"\d\.\d|\b(?:v|version ?)\d", re.IGNORECASE)


@contextmanager
def _undamaged(file: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        hint = "open it in a spreadsheet program and save it again, without a password"
        raise Problem("bad-table", f"{file} is damaged, or is not a workbook", Place(file), hint) from None


def read_workbook(data: bytes, file: str, report: Report, options: TableOptions) -> CellGrid:
    with _undamaged(file):
        sheets = _sheets(Archive(data, file), options)
        if options.sheet is None:
            name, contents = _likeliest(sheets, file, report, options)
        else:
            name, _, read = _named(sheets, options.sheet, file, options)
            contents = read()
        pictures = {}
        if contents.pictures or contents.web_pictures:
            pictures = place_pictures(contents, name, _header_number(contents, options), report)
    _report_formulas(name, contents, report)
    numbers = sorted(contents.rows)
    if not numbers and len(sheets) > 1:
        hint = f"the sheets are {listing(quote(sheet.name) for sheet in sheets[:30])}"
        raise Problem("empty-table", f"the sheet {quote(name)} is empty", Place(file), hint)
    struck_rows = _mark_struck_cells(contents)
    _fill_merged_cells(contents, numbers)
    return CellGrid(
        file,
        [contents.rows[row] for row in numbers],
        numbers,
        numbers,
        name,
        hidden=contents.hidden,
        hidden_columns=contents.hidden_columns,
        spans=contents.spans,
        formulas=contents.formulas,
        struck=struck_rows,
        pictures=pictures,
    )


def sheet_names(data: bytes, file: str) -> list[str]:
    with _undamaged(file):
        return [sheet.name for sheet in _sheets(Archive(data, file), TableOptions())]


def sheets_of_cards(data: bytes, file: str) -> list[str]:
    """Name the visible sheets that list designs. Copies of a sheet do not count, nor any version but the first."""
    with _undamaged(file):
        shown = [sheet for sheet in _sheets(Archive(data, file), TableOptions()) if not sheet.hidden]
        older = [sheet for sheet in shown if _VERSION.search(sheet.name)][1:]
        names = {sheet.name for sheet in shown}
        older += [sheet for sheet in shown if _COPY.sub("", sheet.name) in names - {sheet.name}]
        return [sheet.name for sheet in shown if sheet not in older and _lists_designs(sheet.name, sheet.read())]


def _lists_designs(name: str, contents: SheetContents) -> bool:
    if len(contents.rows) < 2 or _is_workings(name, contents):
        return False
    _, is_table, headed, *_ = _likeness(name, contents)
    numbers = sorted(contents.rows)[: HEADER_SEARCH_ROWS * 5]
    header, sure = find_header([contents.rows[row] for row in numbers], numbers)
    return is_table and header is not None and (headed or sure)


def _is_workings(name: str, contents: SheetContents) -> bool:
    """Tell whether a sheet is named as one of notes, or is a narrow tally of formulas."""
    first, *rest = bare(name).split("_")
    if _NAMES_FOR_THE_PAST.intersection([first, *rest]) or (first in _NAMES_FOR_WORKINGS and "cards" not in rest):
        return True
    if "Row Labels" in contents.rows[min(contents.rows)]:
        return True  # This is a pivot table.
    is_narrow = all(len(filled(cells)) <= 2 for cells in contents.rows.values())
    return is_narrow and len({row for row, _ in contents.formulas}) * 2 > len(contents.rows)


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


def _likeness(name: str, contents: SheetContents) -> tuple[bool, ...]:
    """List the signs that a sheet holds the designs, the weightiest first."""
    top = [contents.rows[row] for row in sorted(contents.rows)[:HEADER_SEARCH_ROWS]]
    headed = any(header_words(row) for row in top[:-1])
    is_table = headed or sum(len(filled(row)) > 1 for row in top) > 1
    counted = any(is_count_header(str(cell)) for row in top[:-1] for cell in row[:200] if header_words(row[:9]) > 1)
    return len(top) > 1 and bare(name) in _NAMES_FOR_CARDS, is_table, headed, counted, len(top) > 1


def _likeliest(sheets: list[Worksheet], file: str, report: Report, options: TableOptions) -> tuple[str, SheetContents]:
    shown = [sheet for sheet in sheets if not sheet.hidden] or sheets
    read = {sheet.name: sheet.read() for sheet in shown}
    signs = {name: _likeness(name, contents) for name, contents in read.items() if contents.rows}
    # A game that may rely on the sheet that it has always had keeps it, whatever the sheet is called.
    lists = [name for name in signs if not options.cautious and _lists_designs(name, read[name])]
    chosen = max(lists or signs, key=signs.__getitem__, default=shown[0].name)
    others = [name for name in signs if name != chosen]
    if rivals := [name for name in lists or others if name != chosen and signs[name][1:3] >= signs[chosen][1:3]]:
        names = listing(map(quote, [chosen, *rivals[:8]]))
        hint = f"choose one, as with {setting(options, 'sheet', rivals[0])}"
        report.warn("unclear-sheet", f"{names} each hold a table; only {quote(chosen)} is read", Place(file), hint)
    elif others := others + [sheet.name for sheet in sheets if sheet not in shown]:
        message = f"the sheet {quote(chosen)} is read, and not {listing(map(quote, others[:8]), 'or')}"
        report.note("sheet-chosen", message, Place(file), f"for another, use {setting(options, 'sheet', others[0])}")
    return chosen, read[chosen]


def _report_formulas(name: str, contents: SheetContents, report: Report) -> None:
    hint = "open the workbook in a spreadsheet program, recalculate it and save it"
    for spot in contents.uncalculated:
        report.error("formula-error", "this formula was saved without its result", contents.place(name, spot), hint)


def _header_number(contents: SheetContents, options: TableOptions) -> int:
    if options.header is not None or not contents.rows:
        return options.header or 0
    numbers = sorted(contents.rows)[: HEADER_SEARCH_ROWS * 5]
    index, _ = find_header([contents.rows[row] for row in numbers], numbers)
    return 0 if index is None else numbers[index]


def _mark_struck_cells(contents: SheetContents) -> set[int]:
    """Return the rows that are struck out from their first words on. Any other struck cell prints so."""
    rows = set()
    for row, column in contents.struck:
        cells = contents.rows[row]
        first = next((position for position, cell in enumerate(cells) if cell != "" and not is_number(cell)), column)
        if (row, first) in contents.struck or column >= len(cells) or is_number(cells[column]):
            rows.add(row)
        else:
            cells[column] = struck(str(cells[column]))
    return rows


def _fill_merged_cells(contents: SheetContents, numbers: list[int]) -> None:
    """A cell merged down the side of several rows belongs to each of them."""
    done: dict[int, int] = {}
    for column, first, last in sorted(contents.merged):
        top = contents.rows.get(first, [])
        if column < len(top) and first > done.get(column, 0):
            done[column] = last
            for row in numbers[bisect_right(numbers, first) : bisect_right(numbers, last)]:
                contents.put(row, column, top[column])
