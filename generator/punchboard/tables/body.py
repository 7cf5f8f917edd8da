"""Which rows below the headers are designs, and the messages about those that are not."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from punchboard.diagnostics import Report, listing
from punchboard.language.values import variable_name
from punchboard.tables.cell_grid import CellGrid
from punchboard.tables.counts import may_head_counts
from punchboard.tables.draft import column_letter
from punchboard.tables.headers import filled
from punchboard.tables.leftovers import columns_aside, comment_rows, leftover_rows, section_titles
from punchboard.tables.model import TableOptions
from punchboard.tables.more_headers import (
    groups_above,
    names_types,
    repeated_headers,
    second_header_row,
    stacked_headers,
    titles_of,
)
from punchboard.tables.options import setting
from punchboard.tables.totals import totals_rows

_HEADERS, _TOTALS, _COMMENTS = "further headers", "totals", "headings or comments"
_LEFTOVERS = "only a number, a checkbox, a formula or statistics"


@dataclass(slots=True)
class Body:
    titles: list[str]
    indexes: list[int]
    """These are the indexes, in the grid, of the rows that the table keeps."""
    groups: dict[int, str] = field(default_factory=dict)
    aside: Collection[int] = ()
    stacked: Sequence[int] = ()
    """These are the indexes of the rows that head the tables below the first."""


def find_body(grid: CellGrid, header: int | None, report: Report, options: TableOptions) -> Body:
    if header is None:
        return Body([], list(range(len(grid.rows))))
    titles = titles_of(grid.rows[header])
    everything = Body(titles, list(range(header + 1, len(grid.rows))), groups_above(grid, header, titles))
    if options.rows == "all":
        everything.aside = columns_aside(titles, _used(grid, everything.indexes))
        return everything
    repeats = repeated_headers(grid, header, everything.indexes)
    designs, left_out = _designs(grid, header, everything, options)
    keep_all = f"to keep every row, use {setting(options, 'rows', 'all')}"
    if options.rows == "designs" or not options.cautious:
        if left_out:
            message = f"left out, since they are not designs: {_described(grid, left_out)}"
            report.note("rows-left-out", message, grid.place(min(map(min, left_out.values()))), keep_all)
        return designs
    if repeats:
        message = f"{grid.rows_named(repeats)}: a repeat of the headers will not print"
        report.note("rows-skipped", message, grid.place(repeats[0]), keep_all)
    everything.indexes, everything.aside = _without(everything.indexes, repeats), designs.aside
    # Totals and headings that stay have warnings of their own.
    kept = {
        kind: rest
        for kind, rows in left_out.items()
        if kind in (_HEADERS, _LEFTOVERS) and (rest := _without(rows, repeats))
    }
    if kept:
        message = f"kept, although they do not look like designs: {_described(grid, kept)}"
        hint = f"leave them out with {setting(options, 'rows', 'designs')}, or confirm them with rows: all"
        report.warn("stray-rows", message, grid.place(min(map(min, kept.values()))), hint)
    return everything


def _designs(grid: CellGrid, header: int, whole: Body, options: TableOptions) -> tuple[Body, dict[str, list[int]]]:
    """Return the body without the rows that are not designs, and those rows by what they hold."""
    titles, groups, indexes = whole.titles, whole.groups, whole.indexes
    headers = [index for index in indexes[:1] if names_types(grid.rows[index])]
    if divided := second_header_row(grid, header):
        lower = titles_of(grid.rows[header + 1])
        titles = [lower[at] if at in divided else title for at, title in enumerate([*titles, *[""] * len(lower)])]
        titles = titles[: max(len(whole.titles), len(lower))]
        headers, groups = [header + 1], groups | divided
    repeats = repeated_headers(grid, header, indexes)
    stacked = sorted({*repeats, *stacked_headers(grid, titles, _without(indexes, headers))})
    headers += [*stacked, *(index - 1 for index in stacked if _is_title(grid, index - 1, header))]
    comments = comment_rows(grid, indexes) if len(filled(titles)) > 1 else []
    indexes = _without(indexes, [*headers, *comments])
    used = _used(grid, indexes)
    aside = columns_aside(titles, used)
    headed = [position for position, title in enumerate(titles) if title]
    # Cells to the right of the last header belong to no column, unless a stacked table is wider.
    width = max([headed[-1] + 1, *(len(filled(grid.rows[index])) for index in stacked)]) if len(headed) > 1 else None
    positions = [at for at in sorted(used.union(headed)) if at not in aside and (width is None or at < width)]
    counts = [position for position in headed if _may_be_the_count(position, titles[position], options)]
    sections = section_titles(grid, indexes, counts, len(headed))
    indexes = _without(indexes, sections)
    leftovers = leftover_rows(grid, titles, indexes, positions, counts)
    # A total among the leftovers is called by its name.
    totals = totals_rows(grid, _without(indexes, leftovers if len(leftovers) > 1 else ()), positions)
    left_out = {
        _HEADERS: sorted(headers),
        _COMMENTS: sorted([*comments, *sections]),
        _TOTALS: totals,
        _LEFTOVERS: _without(leftovers, totals),
    }
    body = Body(titles, _without(indexes, [*leftovers, *totals]), groups, aside, stacked)
    return body, {kind: rows for kind, rows in left_out.items() if rows}


def _is_title(grid: CellGrid, index: int, header: int) -> bool:
    """Tell whether the row above a stacked table's headers is that table's title."""
    if index <= header or len(filled(grid.rows[index])) > 1 or grid.numbers[index + 1] - grid.numbers[index] > 1:
        return False
    first_has_title = header > 0 and len(filled(grid.rows[header - 1])) == 1
    return first_has_title or grid.numbers[index] - grid.numbers[index - 1] > 1


def _may_be_the_count(position: int, title: str, options: TableOptions) -> bool:
    if options.count is None:
        return may_head_counts(title)
    return options.count in (title, column_letter(position)) or variable_name(options.count) == variable_name(title)


def _used(grid: CellGrid, indexes: Iterable[int]) -> set[int]:
    """Return the positions of the columns in which these rows hold anything."""
    used: set[int] = set()
    for row in (grid.rows[index] for index in indexes):
        if len(row) > len(used) or not used.issuperset(range(len(row))):
            used.update(position for position, cell in enumerate(row) if cell != "")
    return used


def _without(indexes: Iterable[int], unwanted: Iterable[int]) -> list[int]:
    dropped = set(unwanted)
    return [index for index in indexes if index not in dropped]


def _described(grid: CellGrid, rows_by_kind: dict[str, list[int]]) -> str:
    return listing(f"{grid.rows_named(rows)} ({kind})" for kind, rows in rows_by_kind.items())
