"""From a spreadsheet's cells to the table that stands among them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from punchboard.diagnostics import Place, Problem, Report, listing, plural, quote
from punchboard.tables.body import Body, find_body
from punchboard.tables.cell_grid import CellGrid
from punchboard.tables.draft import RawCell, TableDraft, check_size, name_columns
from punchboard.tables.headers import HEADER_SEARCH_ROWS, filled, find_header
from punchboard.tables.model import MAX_CELLS, MAX_COLUMNS, Column, TableOptions
from punchboard.tables.more_headers import groups_above, in_order_of, titles_of
from punchboard.tables.options import setting


def draft_from_grid(grid: CellGrid, report: Report, options: TableOptions) -> TableDraft:
    if not grid.rows:
        hint = "give it a row of headers, then a row for each design"
        raise Problem("empty-table", f"{grid.file} is empty", Place(grid.file), hint)
    check_size(1, min(len(filled(row)) for row in grid.rows[:HEADER_SEARCH_ROWS]), Place(grid.file))
    header = _header_index(grid, report, options)
    grid = _within_limits(grid, header, report)
    body = find_body(grid, header, report, options)
    _warn_of_marked_rows(grid, body.indexes, report)
    if grid.separator and header is not None:
        _warn_of_extra_cells(grid, body, report)
    orders = {index: in_order_of(body.titles, titles_of(grid.rows[index])) for index in body.stacked}
    stacks = _stacks(body)
    rows = [grid.rows[index] for index in body.indexes]
    for row, stack in stacks.items():
        rows[row] = [
            *(grid.cell(body.indexes[row], source) for source in orders[stack]),
            *rows[row][len(orders[stack]) :],
        ]
    kept = [
        (position, title or "", cells or ("",) * len(rows))
        for position, (title, cells) in enumerate(zip_longest(body.titles, zip_longest(*rows, fillvalue="")))
        if title or (cells and cells.count("") < len(cells))
    ]
    check_size(len(rows), len(kept), Place(grid.file))
    columns = _columns(grid, header, body, {position: title for position, title, _ in kept}, report)
    labels = {stack: _labels(grid, stack, order, columns) for stack, order in orders.items()}
    numbers, prefix = grid.numbers, grid.cell_prefix + "{}"
    cell_places: list[Mapping[str, Place] | None] = [None] * len(rows)
    for row, stack in stacks.items():
        if (order := orders[stack]) != sorted(order):
            sources = {column.name: order[at] if at < len(order) else at for at, column in columns.items()}
            cell_places[row] = {name: grid.place(body.indexes[row], source) for name, source in sources.items()}
    return TableDraft(
        grid.file,
        list(columns.values()),
        [cells for *_, cells in kept],
        [Place(grid.file, grid.lines[index]) for index in body.indexes],
        [f"{prefix}{numbers[index]}" for index in body.indexes],
        cell_places,
        usual_decimal="," if grid.separator == ";" else ".",
        after_gap={row for row, index in enumerate(body.indexes) if numbers[index] - numbers[index - 1] > 1},
        labels={row: own for row, stack in stacks.items() if (own := labels[stack])},
        empty_formulas=_empty_formulas(grid, body.indexes, columns),
        sheet=grid.sheet,
        pictures=grid.pictures,
    )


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
        message = f"no row of headers was found, so the first row, {grid.shown(0)}, prints like the rest"
        hint = f"add headers, or use {setting(options, 'header', grid.numbers[0])} if that row holds them"
        tell = report.note if all(len(filled(row)) == 1 for row in grid.rows) else report.warn
        tell("no-header", message, grid.place(0), f"{hint}; {setting(options, 'header', 'none')} says there are none")
    elif not sure:
        message = f"row {grid.numbers[index]}, {grid.shown(index)}, is taken for the headers and will not print"
        hint = f"confirm that with {setting(options, 'header', grid.numbers[index])}, or print it with "
        report.warn("unclear-header", message, grid.place(index), hint + setting(options, "header", "none"))
    if index and not (index == 1 and groups_above(grid, index, titles_of(grid.rows[index]))):
        above = listing(map(grid.shown, range(index)))
        message = f"the headers are in row {grid.numbers[index]}; {above} above them will not print"
        hint = f"if they are in another row, use {setting(options, 'header', 'ROW')}"
        report.note("rows-skipped", message, grid.place(0), hint)
    return index


def _within_limits(grid: CellGrid, header: int | None, report: Report) -> CellGrid:
    """Cut off the cells past the last header if the table is too large with them, as after a slip of the mouse."""
    widest, count = max(map(len, grid.rows)), len(grid.rows) - (0 if header is None else header + 1)
    if header is not None and (widest > MAX_COLUMNS or widest * count > MAX_CELLS):
        width = max(position for position, cell in enumerate(grid.rows[header]) if cell != "") + 1
        if long_rows := [index for index, row in enumerate(grid.rows) if index > header and filled(row[width:])]:
            message = f"{grid.rows_named(long_rows)}: cells run on far past the last header, and are left off"
            hint = "delete them, or give a header to any column that should stay"
            report.warn("extra-cells", message, grid.place(long_rows[0], width), hint)
        grid, widest = grid._replace(rows=[row[:width] for row in grid.rows]), width
    check_size(count, widest, Place(grid.file))
    return grid


def _columns(
    grid: CellGrid, header: int | None, body: Body, titles: Mapping[int, str], report: Report
) -> dict[int, Column]:
    headers = ((position, title, grid.place(header or 0, position)) for position, title in titles.items())
    # Without headers, an empty margin must not change the columns' names.
    named = name_columns(headers, report, min(titles, default=0), body.groups)
    return {
        position: column._replace(hidden=position in grid.hidden_columns, aside=position in body.aside)
        for position, column in zip(titles, named, strict=True)
    }


def _stacks(body: Body) -> dict[int, int]:
    """For each row of a stacked table, by its place in the body, give the index of the row that heads it."""
    if not body.stacked:
        return {}
    above = {row: bisect_left(body.stacked, index) for row, index in enumerate(body.indexes)}
    return {row: body.stacked[count - 1] for row, count in above.items() if count}


def _labels(grid: CellGrid, stack: int, order: Sequence[int], columns: Mapping[int, Column]) -> dict[str, str] | None:
    """Give a stacked table's own header for each column, or None if its headers only repeat the first table's."""
    own: list[RawCell] = [grid.cell(stack, order[at] if at < len(order) else at) for at in columns]
    labels = {column.name: label for column, label in zip(columns.values(), titles_of(own), strict=True)}
    return None if all(labels[column.name] == column.header for column in columns.values()) else labels


def _empty_formulas(grid: CellGrid, indexes: Sequence[int], columns: Mapping[int, Column]) -> dict[str, list[int]]:
    rows = {grid.numbers[index]: row for row, index in enumerate(indexes)} if grid.formulas else {}
    found = defaultdict(list)
    for number, position in sorted(grid.formulas):
        if number in rows and position in columns and grid.cell(indexes[rows[number]], position) == "":
            found[columns[position].name].append(rows[number])
    return found


def _warn_of_marked_rows(grid: CellGrid, indexes: Sequence[int], report: Report) -> None:
    hint = "to leave a row out, give it a count of 0"
    if grid.hidden and (hidden := [index for index in indexes if grid.numbers[index] in grid.hidden]):
        message = f"hidden rows print like the rest: {grid.rows_named(hidden)}"
        report.warn("hidden-rows", message, grid.place(hidden[0], 0), hint)
    if grid.struck and (struck := [index for index in indexes if grid.numbers[index] in grid.struck]):
        message = f"struck-out rows print like the rest: {grid.rows_named(struck)}"
        report.warn("struck-rows", message, grid.place(struck[0], 0), hint)


def _warn_of_extra_cells(grid: CellGrid, body: Body, report: Report) -> None:
    width = max([len(body.titles), *(len(grid.rows[index]) for index in body.stacked)])
    hint = f"if a cell holds {quote(grid.separator)}, put it in double quotes; otherwise add a header"
    if grid.separator == "\t":
        hint = "remove the stray tab, or add a header"
    for index in body.indexes:
        if len(grid.rows[index]) > width and (extra := filled(grid.rows[index][width:])):
            message = f"this row has more cells than the {plural(width, 'header')}: {quote(', '.join(map(str, extra)))}"
            report.warn("extra-cells", message, grid.place(index, width), hint)
