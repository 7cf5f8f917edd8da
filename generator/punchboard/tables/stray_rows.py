"""Rows that are probably headings or totals, but were not left out. They print, since only the designer knows."""

import re
from collections.abc import Collection

from punchboard.diagnostics import Report, listing, quote
from punchboard.language.values import BLANK, Value
from punchboard.tables.counts import bare
from punchboard.tables.model import DataTable, Row, TableOptions
from punchboard.tables.options import setting
from punchboard.tables.totals import TOTAL_WORDS

_MARKED = re.compile(r"# |//|--|==|.*:$")


def warn_of_stray_rows(table: DataTable, after_gap: Collection[int], report: Report, options: TableOptions) -> None:
    if options.rows == "all" or len(table.columns) < 2 or len(table.rows) < 2:
        return
    hint = "delete it, or add a Count column and give it 0"
    if table.count_column:
        hint = "a count of 0 leaves a row out, and so does where: in game.yaml"
    total = _totals_row(table)
    if total:
        message = f"{quote(', '.join(map(str, _filled(total))))} looks like a row of totals, but will print"
        way_out = f"{hint}; or use {setting(options, 'rows', 'designs')}"
        report.warn("totals-row", message, total.place, way_out if options.cautious and not options.rows else hint)
    headings = [row for row in _headings(table, after_gap, total) if row is not total]
    if headings:
        names = [quote(_filled(row)[0], 30) for row in headings[:8]]
        names += [f"{len(headings) - 8:,} more"] if len(headings) > 8 else []
        looks = "look like headings" if len(headings) > 1 else "looks like a heading"
        report.warn("heading-row", f"{listing(names)} {looks}, but will print", headings[0].place, hint)


def _filled(row: Row) -> list[Value]:
    return [value for value in row.values.values() if value is not BLANK]


def _totals_row(table: DataTable) -> Row | None:
    """Find a row near the end that says it is a total, or that has no words and holds the sum of a column."""
    for index in range(max(len(table.rows) - 3, 1), len(table.rows)):
        row = table.rows[index]
        texts = [value for value in _filled(row) if isinstance(value, str)]
        if len(texts) == 1 and bare(texts[0]) in TOTAL_WORDS:
            return row
        if texts:
            could_be = len(texts) == 1 and not TOTAL_WORDS.isdisjoint(bare(texts[0]).split("_"))
        else:
            could_be = index > 1 and len(_filled(row)) < len(table.columns)
        if could_be and any(_is_sum(table, index, name) for name in row.values):
            return row
    return None


def _is_sum(table: DataTable, index: int, name: str) -> bool:
    total = table.rows[index].values[name]
    above = [row.values[name] for row in table.rows[:index]]
    if [*above, total] in ([1, 2, 3], [0, 1, 2, 3]):
        return False  # These rows are merely numbered.
    return not isinstance(total, str) and total > 0 and total == sum(v for v in above if not isinstance(v, str))


def _headings(table: DataTable, after_gap: Collection[int], total: Row | None) -> list[Row]:
    """Find the rows that fill only their first cell, and that something sets apart from cards with little to say."""
    first, second = table.columns[0].name, table.columns[1].name
    lone = {
        index
        for index, row in enumerate(table.rows)
        if row.values[second] is BLANK and isinstance(row.values[first], str) and _filled(row) == [row.values[first]]
    }
    if not lone or len(lone) > len(table.rows) / 2:
        return []
    others = [row for index, row in enumerate(table.rows) if index not in lone and row is not total]
    always_full = all(len(_filled(row)) > 2 for row in others)
    sectioned = any(index in after_gap for index in lone)
    return [
        table.rows[index]
        for index in sorted(lone)
        if always_full
        or index in after_gap
        or (index == 0 and sectioned)
        or _MARKED.match(str(table.rows[index].values[first]))
    ]
