"""CSV and its relatives: finding the separator, and splitting rows without losing a character."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from punchboard.diagnostics import Place, Problem, Report, quote
from punchboard.tables.cell_grid import CellGrid
from punchboard.tables.cells import INVISIBLE, tidy
from punchboard.tables.draft import check_size
from punchboard.tables.headers import HEADER_SEARCH_ROWS, header_words
from punchboard.tables.model import MAX_COLUMNS, MAX_ROWS, TableOptions
from punchboard.tables.options import SEPARATORS, setting

CsvRecord = tuple[int, list[str]]
"""A record is the number of a row's first line, and the row's cells."""

MAX_LINES = 2_000_000
"""The limit counts empty lines too, since a spreadsheet may save all of its million rows."""
MAX_SEPARATORS = 30_000_000

# The separators least often found in text come first, and win ties.
_USUAL = "\t;|,；，"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r"(?::?-{3,}:?)+")
_SAMPLE_ROWS = 100
_SAMPLE_LENGTH = 200_000


def read_delimited(text: str, file: str, report: Report, options: TableOptions) -> CellGrid:
    text = unicodedata.normalize("NFC", re.sub("\r\r?\n|\r", "\n", text) if "\r" in text else text)
    if text.count("\n") > MAX_LINES or max(map(text.count, _USUAL)) > MAX_SEPARATORS:
        hint = "copy the table alone into a new sheet, and save that"
        raise Problem("too-large", f"{file} has far more rows or cells than a table can hold", Place(file), hint)
    separator, skipped = options.separator, 0
    if declared := _DECLARED.match(text):
        separator = declared[1] if separator is None and declared[1] != '"' else separator
        text, skipped = text[declared.end() :], 1
    if separator is None:
        text = _unwrapped(text)
        separator = _find_separator(text, file, report, options)
    strip = tidy if any(char in text for char in INVISIBLE + "\v") else str.strip
    rows, numbers, lines = [], [], []
    for number, (line, cells) in enumerate(_records(text, separator, skipped + 1, file, report), 1):
        if any(cells := list(map(strip, cells))):
            if len(cells) > MAX_COLUMNS // 10:
                _drop_padding(cells)
            rows.append(cells)
            numbers.append(number)
            lines.append(line)
            if len(rows) > MAX_ROWS + HEADER_SEARCH_ROWS:
                check_size(len(rows), 1, Place(file))
    if separator == "|" and len(rows) > 1 and _MARKDOWN_RULE.fullmatch("".join(rows[1])):
        del rows[1], numbers[1], lines[1]
    grid = CellGrid(file, rows, numbers, lines, separator=separator)
    if (
        separator
        and rows
        and lines[-1] - lines[0] + sum(cell.count("\n") for cell in rows[-1]) > numbers[-1] - numbers[0]
    ):
        _warn_of_swallowed_rows(grid, report)
    return grid


def _drop_padding(cells: list[str]) -> None:
    while not cells[-1]:
        cells.pop()


def _records(text: str, separator: str, first_line: int, file: str, report: Report) -> Iterator[CsvRecord]:
    if '"' not in text:
        lines = enumerate(io.StringIO(text), first_line)
        return ((number, line.split(separator or "\0")) for number, line in lines)
    # The standard reader is quick, but takes ill-formed quotes for syntax and drops them.
    reader = csv.reader(io.StringIO(text), delimiter=separator or "\0", skipinitialspace=True, strict=True)
    records, line = [], first_line
    try:
        for cells in reader:
            records.append((line, cells))
            line = first_line + reader.line_num
    except csv.Error:
        return _forgiving_records(text, separator, first_line, file, report)
    return iter(records)


def cell_pattern(separator: str) -> re.Pattern[str]:
    """Make a pattern that matches one cell, with its quotes and the spaces round it."""
    mark = re.escape(separator or "\0")
    space, end = rf"[^\S\n{mark}]*+", rf"(?=[{mark}\n]|\Z)"
    return re.compile(
        rf'{space}"(?P<doubled>(?:[^"]++|"")*+)"{space}{end}'
        rf'|{space}"(?P<escaped>(?:[^"\\\n]++|\\.)*+)"{space}{end}'
        rf'|{space}"(?P<loose>[^"\n]*+(?:(?<=[ (])"\w[^"\n]*+"[^"\n]*+){{1,20}}?)"{space}{end}'
        rf'|{space}"[^"\n]*+"[^\n{mark}]*+'
        rf'|(?P<unclosed>{space}")?[^\n{mark}]*+'
    )


def _forgiving_records(text: str, separator: str, line: int, file: str, report: Report) -> Iterator[CsvRecord]:
    """Split text typed by hand, in which a quote may be just a quote."""
    cell = cell_pattern(separator)
    position, first_line, cells = 0, line, []
    while found := cell.match(text, position) if position <= len(text) else None:
        if found["unclosed"]:
            message = f"the quote that opens {quote(found[0].strip()[1:], 30)} is never closed"
            hint = 'end the cell with ", and write "" for each quote inside it'
            report.error("unclosed-quote", message, Place(file, line), hint)
        if found["doubled"] is not None:
            cells.append(found["doubled"].replace('""', '"'))
        else:
            cells.append(found["escaped"].replace('\\"', '"') if found["escaped"] else found["loose"] or found[0])
        line += found[0].count("\n")
        position = found.end() + 1
        if text[found.end() : position] in ("\n", ""):
            yield first_line, cells
            first_line = line = line + 1
            cells = []


def _sample(text: str, separator: str) -> list[list[str]]:
    records = _forgiving_records(text, separator, 1, "", Report())
    rows = ([cell.strip() for cell in cells] for _, cells in records)
    return list(islice(filter(any, rows), _SAMPLE_ROWS))


def _unwrapped(text: str) -> str:
    """Undo a spreadsheet's saving of a CSV file that it had opened as one column, which quotes each whole line."""
    first = re.match(r'"([^"\n]*)"\n', text)
    if not first or header_words(re.split("[,;\t]", first[1])) < 2:
        return text
    report = Report()
    lines = [cells[0] for _, cells in _records(text, "", 1, "", report) if cells]
    return text if report.failed else "\n".join(lines)


def _find_separator(text: str, file: str, report: Report, options: TableOptions) -> str:
    """Return the sign that splits the headers and gives even rows, or an empty string for a plain list."""
    head = text.lstrip("\n")[:_SAMPLE_LENGTH]
    scores = {sign: _fit(_sample(head, sign), sign, head) for sign in _USUAL if sign in head}
    best = max(scores, key=scores.__getitem__, default="")
    if not best or scores[best] > 0:
        return best
    if not (rows := _sample(head, best)):
        return best
    if any(len(row) > 1 for row in rows):
        name = next((name for name, sign in SEPARATORS.items() if sign == best), best)
        hint = f"to split the lines into columns, use {setting(options, 'separator', name)}"
        report.note("one-column", "each line is read as one cell", Place(file), hint)
    return ""


def _fit(rows: list[list[str]], sign: str, text: str) -> float:
    split = [row for row in rows if len(row) > 1]
    if not split:
        return 0
    [(width, even_rows)] = Counter(map(len, split)).most_common(1)
    evenness = even_rows / len(rows)
    # Quotes left in cells mean that the real separator stands beside them.
    evenness -= sum(any('"' in cell[:1] + cell[-1:] for cell in row) for row in split) / len(rows) / 4
    top = [row for row in rows[:HEADER_SEARCH_ROWS] if len(row) > 1]
    words = max((header_words(row) for row in top), default=0)
    if len(rows[0]) == 1 and header_words(rows[0]) and words < 2 and sign != "\t":
        return 0
    if words > 1 or (top and header_words(top[0])):
        return 1 + min(words, 3) + evenness
    if sign == "\t":
        return evenness + 0.01
    prose = sign in "；，" or text.count(sign + " ") > 0.8 * text.count(sign)
    if prose and width == 2 and len(rows[0]) == 1:
        return 0
    if prose:
        return evenness - 0.1 if evenness > 0.75 else 0
    return evenness if len(split) >= len(rows) / 2 else 0


def _warn_of_swallowed_rows(grid: CellGrid, report: Report) -> None:
    """Warn of a cell that seems to hold whole rows, as happens when a later quote closes a forgotten one."""
    [(width, _)] = Counter(map(len, grid.rows)).most_common(1)
    for index, row in enumerate(grid.rows):
        for position, cell in enumerate(row):
            if width < 2 or not isinstance(cell, str) or "\n" not in cell:
                continue
            # Prose puts a space after its commas.
            first, *middle, last = (
                len(re.findall(re.escape(grid.separator) + "(?! )", line)) for line in cell.split("\n")
            )
            if first == width - 1 - position and last and all(count == width - 1 for count in middle):
                message = f"this cell runs over {len(middle) + 2} lines that look like rows: {quote(cell)}"
                hint = "if they are rows, close the quote that opens the cell"
                report.warn("unclosed-quote", message, grid.place(index, position), hint)
