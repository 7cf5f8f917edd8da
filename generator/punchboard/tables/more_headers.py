"""Rows other than the first headers that also name columns: labels above, a second row below, and stacked tables."""

import re
from collections import Counter
from collections.abc import Sequence

from punchboard.language.translated import base_of
from punchboard.tables.cell_grid import CellGrid
from punchboard.tables.cells import is_number
from punchboard.tables.counts import bare
from punchboard.tables.draft import RawCell
from punchboard.tables.headers import filled, header_words, is_label

_TYPE_NAME = re.compile(r"(?:int|float|number|bool|boolean|str|string|enum)(?:\[\])?", re.IGNORECASE)


def titles_of(row: Sequence[RawCell]) -> list[str]:
    return [re.sub("</?[bi]>", "", str(base_of(cell))) for cell in row]


def groups_above(grid: CellGrid, header: int, titles: Sequence[str]) -> dict[int, str]:
    """Give each column the label that stands over its header, such as Attack over Melee and Ranged."""
    if header == 0 or grid.numbers[header] - grid.numbers[header - 1] > 1:
        return {}
    row, headed = grid.rows[header - 1], [position for position, title in enumerate(titles) if title]
    labelled = [position for position, cell in enumerate(row) if cell != "" and cell != grid.cell(header, position)]
    if not headed or not all(is_label(row[position]) for position in labelled):
        return {}
    if labelled == headed[:1] or any(str(row[position]).endswith(":") for position in labelled):
        return {}  # This is the table's title, or a note such as "Author:, Me".
    return _spread(grid, header - 1, labelled, titles)


def _spread(grid: CellGrid, index: int, labelled: Sequence[int], below: Sequence[str]) -> dict[int, str]:
    """A label covers the columns that it is merged across, or else those up to the next label or empty column."""
    groups, labels = {}, titles_of(grid.rows[index])
    for start in labelled:
        last = grid.spans.get((grid.numbers[index], start), len(below))
        for position in range(start, min(last + 1, len(below))):
            if not below[position] or (position > start and grid.cell(index, position) != ""):
                break
            groups[position] = labels[start]
    return groups


def second_header_row(grid: CellGrid, header: int) -> dict[int, str] | None:
    """If the row below the headers divides some of them, return the group of each column that it names.

    That is so of `, Melee, Ranged,` below `Name, Attack, , Text`.
    """
    if header + 2 >= len(grid.rows) or grid.numbers[header + 1] - grid.numbers[header] > 1:
        return None
    titles, row = titles_of(grid.rows[header]), grid.rows[header + 1]
    titles += [""] * (len(row) - len(titles))
    own = [position for position, cell in enumerate(row) if cell != "" and cell != titles[position]]
    divided = [position for position in own if titles[position]]
    first = next((position for position, title in enumerate(titles) if title), 0)
    if not divided or first in own or not all(is_label(row[position]) for position in own):
        return None
    if not all(position + 1 in own and not titles[position + 1] for position in divided):
        return None
    groups = _spread(grid, header, divided, titles_of(row))
    return groups if groups.keys() == set(own) else None


def names_types(row: Sequence[RawCell]) -> bool:
    """Tell whether a row is like `int, string, bool`, which game engines expect below the headers."""
    cells = filled(row)
    return len(cells) > 1 and all(_TYPE_NAME.fullmatch(str(cell)) for cell in cells)


def repeated_headers(grid: CellGrid, header: int, body: Sequence[int]) -> list[int]:
    titles = filled(grid.rows[header])
    if len(titles) < 2:
        return []
    return [index for index in body if titles[0] in grid.rows[index] and filled(grid.rows[index]) == titles]


def stacked_headers(grid: CellGrid, titles: Sequence[str], body: Sequence[int]) -> list[int]:
    """Find the rows that head further tables below the first."""
    headed = [position for position, title in enumerate(titles) if title]
    if len(headed) < 2:
        return []
    first = headed[0]
    # A word that starts many rows is what those cards say, as Card is in "Card 1", "Card 2".
    openings = [str(grid.cell(index, first)).lower().partition(" ")[0] for index in body]
    uses, own = Counter(openings), titles[first].lower().partition(" ")[0]
    found = []
    for index, opening in zip(body[:-1], openings, strict=False):
        after_gap = grid.numbers[index] - grid.numbers[index - 1] > 1 or len(filled(grid.rows[index - 1])) == 1
        could_be = (opening == own or after_gap) and opening and uses[opening] <= (len(body) + 1) / 3
        if could_be and _heads_a_table(grid.rows[index], titles, first, after_gap):
            found.append(index)
    return found


def _heads_a_table(row: Sequence[RawCell], titles: Sequence[str], first: int, after_gap: bool) -> bool:
    cells = filled(row)
    if len(cells) < 2 or any(map(is_number, cells)) or not all(map(is_label, cells)):
        return False
    known = {bare(title) for title in titles if title}
    openings = {name.partition("_")[0] for name in known if "_" in name}
    labels = {position: label for position, label in enumerate(titles_of(row)) if label}
    same = {position for position, label in labels.items() if bare(label) in known}
    usual = {position for position, label in labels.items() if header_words([label])}
    alike = {position for position, label in labels.items() if bare(label).partition("_")[0] in openings}
    signs = same | usual | alike
    if first not in signs or len(signs) < max(len(cells) / 2, 2):
        return False
    return bool(same) or (after_gap and len(usual) > 1)


def in_order_of(titles: Sequence[str], labels: Sequence[str]) -> list[int]:
    """For each column of the first table, give the column of a stacked one that belongs in it.

    Columns with the same header go together. The others stay where they are, or take a place that is left free.
    """
    width = max(len(titles), len(labels))
    wanted = {bare(title): position for position, title in reversed(list(enumerate(titles))) if title}
    sources: dict[int, int] = {}
    for position, label in enumerate(labels):
        if label and (target := wanted.get(bare(label))) is not None and labels[target : target + 1] != [label]:
            sources.setdefault(target, position)
    moved = set(sources.values())
    displaced = iter(sorted(sources.keys() - moved))
    return [sources[at] if at in sources else next(displaced) if at in moved else at for at in range(width)]
