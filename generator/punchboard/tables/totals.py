"""Rows that add up the rows above them."""

import math
from collections.abc import Sequence

from punchboard.tables.cell_grid import CellGrid
from punchboard.tables.cells import amount_of, is_number
from punchboard.tables.counts import bare

_TOTALS = "total totals sum subtotal grand_total total_cards summe gesamt insgesamt totaux somme totale totaal suma "
_TOTALS += "soma summa totalt yhteensä razem celkem összesen toplam итого всего σύνολο 合計 合计 总计 總計 합계"
TOTAL_WORDS = frozenset(map(bare, _TOTALS.split()))
_OTHER_SUMMARIES = frozenset(("average", "avg", "mean", "median", "durchschnitt", "moyenne", "promedio", "count"))
_LAST_ROWS = 3
"""A total with no label is looked for among this many rows at the end."""
_LONGEST_LABEL = 30
_MOST_ADDED = 200_000
"""Subtotals are looked for until this many rows have been added up, so that a long list of numbers stays quick."""


def totals_rows(grid: CellGrid, body: Sequence[int], positions: Sequence[int]) -> list[int]:
    """Find totals and subtotals, and the averages that follow them. `positions` are the table's own columns."""
    if len(positions) < 2:
        return []
    found: list[int] = []
    start = added = 0
    for at in range(1, len(body)):
        labels = _labels(grid, body[at], positions)
        if labels is None:
            continue
        words = {word for label in labels for word in label.split("_")}
        follows_total = bool(found) and at == start
        if labels and words.isdisjoint(TOTAL_WORDS):
            is_total = follows_total and not words.isdisjoint(_OTHER_SUMMARIES)
        elif (not labels and not _stands_apart(grid, body, at)) or (added > _MOST_ADDED and at < len(body) - 1):
            continue
        else:
            section, everything = body[start:at], sorted(set(body[:at]).difference(found))
            added += at
            is_total = any(_adds_up(grid, body[at], above, positions, labels) for above in (section, everything))
            # A total that was typed in may be out of date.
            if TOTAL_WORDS.issuperset(labels) and labels and not is_total:
                is_total = follows_total or _gaps(grid, body[at], everything, positions) > 0
        if is_total:
            found.append(body[at])
            start = at + 1
    return found


def _labels(grid: CellGrid, index: int, positions: Sequence[int]) -> list[str] | None:
    """Return the row's words, or None if it has too many for a row of totals or has no number."""
    texts: list[str] = []
    numbers = 0
    for position in positions:
        if (cell := grid.cell(index, position)) == "":
            continue
        if is_number(cell):
            numbers += 1
        elif texts or len(str(cell)) > _LONGEST_LABEL:
            return None
        else:
            texts.append(str(cell))
    return [bare(text) for text in texts] if numbers else None


def _stands_apart(grid: CellGrid, body: Sequence[int], at: int) -> bool:
    is_last_before_gap = at + 1 < len(body) and grid.numbers[body[at + 1]] - grid.numbers[body[at]] > 1
    return at >= len(body) - _LAST_ROWS or is_last_before_gap


def _gaps(grid: CellGrid, index: int, above: Sequence[int], positions: Sequence[int]) -> int:
    """Count the cells that the row leaves empty although every row above fills them."""
    empty = (position for position in positions if grid.cell(index, position) == "")
    return sum(all(grid.cell(other, position) != "" for other in above) for position in empty)


def _adds_up(grid: CellGrid, index: int, above: Sequence[int], positions: Sequence[int], labels: list[str]) -> bool:
    is_labelled_plainly = bool(labels) and TOTAL_WORDS.issuperset(labels)
    if len(above) < (1 if is_labelled_plainly else 2):
        return False
    if not is_labelled_plainly and not _gaps(grid, index, above, positions):
        return False
    for position in positions:
        if not (total := amount_of(grid.cell(index, position))):
            continue
        amounts = [amount for other in above if (amount := amount_of(grid.cell(other, position))) is not None]
        if [*amounts, total] in ([1, 2, 3], [0, 1, 2, 3]) and not is_labelled_plainly:
            continue  # These rows are merely numbered.
        if math.isclose(total, sum(amounts)) and (len(amounts) > 1 or is_labelled_plainly):
            return True
        if grid.is_formula(index, position) and not any(grid.is_formula(other, position) for other in above):
            return True
    return False
