"""Rows of cells as a spreadsheet holds them, and the table that stands among them."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from punchboard.diagnostics import Place, Problem, Report, listing, plural, quote
from punchboard.tables.draft import RawCell, TableDraft, check_size, column_letter, name_columns
from punchboard.tables.headers import HEADER_SEARCH_ROWS, filled, find_header
from punchboard.tables.model import TableOptions
from punchboard.tables.options import setting

_MOST_ALIKE = 20
"""One file gets at most this many warnings of one kind."""


@dataclass(frozen=True, slots=True)
class CellGrid:
    file: str
    rows: Sequence[Sequence[RawCell]]
    """Rows that hold nothing are left out."""
    numbers: Sequence[int]
    """These are the rows' numbers in a spreadsheet."""
    lines: Sequence[int]
    """These are the lines of the file on which the rows start."""
    sheet: str | None = None
    separator: str = ""
    hidden: Collection[int] = ()
    """These are the numbers of the rows that the spreadsheet hides."""

    def place(self, index: int, column: int | None = None) -> Place:
        cell = None if column is None else f"{self.cell_prefix}{column_letter(column)}{self.numbers[index]}"
        return Place(self.file, self.lines[index], cell=cell)

    @property
    def cell_prefix(self) -> str:
        return "" if self.sheet is None else f"{self.sheet}!"


def draft_from_grid(grid: CellGrid, report: Report, options: TableOptions) -> TableDraft:
    if not grid.rows:
        hint = "give it a row of headers, then a row for each design"
        raise Problem("empty-table", f"{grid.file} is empty", Place(grid.file), hint)
    header = _header_index(grid, report, options)
    titles = [] if header is None else [_title(cell) for cell in grid.rows[header]]
    body = _body(grid, header, report)
    rows = [grid.rows[index] for index in body]
    widest = max(map(len, rows), default=0)
    check_size(len(rows), widest, Place(grid.file))
    if grid.separator and header is not None and widest > len(titles):
        _warn_of_extra_cells(grid, body, len(titles), report)
    by_column = list(zip_longest(*rows, fillvalue=""))
    kept = [
        (position, title or "", cells or ("",) * len(rows))
        for position, (title, cells) in enumerate(zip_longest(titles, by_column))
        if title or (cells and cells.count("") < len(cells))
    ]
    check_size(len(rows), len(kept), Place(grid.file))
    # Without headers, an empty margin must not change the columns' names.
    margin = kept[0][0] if kept else 0
    headers = ((position, title, grid.place(header or 0, position)) for position, title, _ in kept)
    numbers, prefix = grid.numbers, grid.cell_prefix + "{}"
    return TableDraft(
        grid.file,
        name_columns(headers, report, margin),
        [cells for *_, cells in kept],
        [Place(grid.file, grid.lines[index]) for index in body],
        [f"{prefix}{numbers[index]}" for index in body],
        [None] * len(rows),
        usual_decimal="," if grid.separator == ";" else ".",
        after_gap={row for row, index in enumerate(body) if numbers[index] - numbers[index - 1] > 1},
    )


def _title(cell: RawCell) -> str:
    return re.sub("</?[bi]>", "", str(cell))


def _shown(row: Sequence[RawCell]) -> str:
    return quote(", ".join(map(str, filled(row))))


def _header_index(grid: CellGrid, report: Report, options: TableOptions) -> int | None:
    if options.header == 0:
        return None
    if options.header is not None:
        if options.header not in grid.numbers:
            hint = f"give the number of the row that holds the headers, as in {setting(options, 'header', 1)}"
            message = f"row {options.header} of {grid.file} is empty, so it cannot hold the headers"
            raise Problem("bad-value", message, options.place or Place(grid.file), hint)
        return grid.numbers.index(options.header)
    index, sure = find_header(grid.rows[: HEADER_SEARCH_ROWS * 5], grid.numbers)
    if index is None:
        message = f"no row of headers was found, so the first row, {_shown(grid.rows[0])}, prints like the rest"
        hint = f"add headers, or use {setting(options, 'header', grid.numbers[0])} if that row holds them"
        tell = report.note if all(len(filled(row)) == 1 for row in grid.rows) else report.warn
        tell("no-header", message, grid.place(0), f"{hint}; {setting(options, 'header', 'none')} says there are none")
    elif not sure:
        message = f"row {grid.numbers[index]}, {_shown(grid.rows[index])}, is taken for the headers and will not print"
        hint = f"confirm that with {setting(options, 'header', grid.numbers[index])}, or print it with "
        report.warn("unclear-header", message, grid.place(index), hint + setting(options, "header", "none"))
    if index:
        above = listing(_shown(row) for row in grid.rows[:index])
        message = f"the headers are in row {grid.numbers[index]}; {above} above them will not print"
        hint = f"if they are in another row, use {setting(options, 'header', 'ROW')}"
        report.note("rows-skipped", message, grid.place(0), hint)
    return index


def _body(grid: CellGrid, header: int | None, report: Report) -> list[int]:
    """Return the indexes of the rows below the headers, leaving out any that repeat the headers."""
    body = list(range(0 if header is None else header + 1, len(grid.rows)))
    if header is not None and len(titles := filled(grid.rows[header])) > 1:
        alike = (index for index in body if titles[0] in grid.rows[index])
        if repeats := {index for index in alike if filled(grid.rows[index]) == titles}:
            message = f"{_rows_named(grid, sorted(repeats))}: a repeat of the headers will not print"
            report.note("rows-skipped", message, grid.place(min(repeats)))
            body = [index for index in body if index not in repeats]
    if grid.hidden and (hidden := [index for index in body if grid.numbers[index] in grid.hidden]):
        message = f"hidden rows print like the rest: {_rows_named(grid, hidden)}"
        report.warn("hidden-rows", message, grid.place(hidden[0], 0), "to leave a row out, give it a count of 0")
    return body


def _rows_named(grid: CellGrid, indexes: Sequence[int]) -> str:
    more = [f"{len(indexes) - 8:,} more"] if len(indexes) > 8 else []
    return f"row{'s' * (len(indexes) > 1)} {listing([*(grid.numbers[index] for index in indexes[:8]), *more])}"


def _warn_of_extra_cells(grid: CellGrid, body: list[int], width: int, report: Report) -> None:
    long_rows = [index for index in body if filled(grid.rows[index][width:])]
    hint = f"if a cell holds {quote(grid.separator)}, put it in double quotes; otherwise add a header"
    if grid.separator == "\t":
        hint = "remove the stray tab, or add a header"
    for index in long_rows[:_MOST_ALIKE]:
        message = f"this row has more cells than the {plural(width, 'header')}: {_shown(grid.rows[index][width:])}"
        if index == long_rows[:_MOST_ALIKE][-1] != long_rows[-1]:
            message += f" (and so do {len(long_rows) - _MOST_ALIKE:,} more)"
        report.warn("extra-cells", message, grid.place(index, width), hint)
