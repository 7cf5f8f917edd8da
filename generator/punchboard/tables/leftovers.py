"""What a working spreadsheet holds besides its designs: statistics beside the table, and rows made ready but unused."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import groupby, pairwise

from punchboard.tables.cell_grid import CellGrid
from punchboard.tables.cells import amount_of, is_number, is_spreadsheet_error, is_yes_and_no
from punchboard.tables.counts import bare
from punchboard.tables.draft import RawCell
from punchboard.tables.headers import filled

_ID = re.compile(r"(?:card_?)?(?:id|no|nr|num|index|idx|serial|row|code|n°)|\w+_id")
_NAME = re.compile(r"(?:card_?)?(?:name|title|nom|nome|nombre|naam|titre|titel|titulo|card|word)")
_FACE_VALUE = re.compile(
    r"(?:card_|face_)?(?:value|rank|pips|points|score|face|wert|valeur|valor|valore|zahl|\w+ation)"
)
"""A number under such a header can be all that a card shows."""
_SIGNS = re.compile(r"[!-/:-@\[-`{-~ –—]+|\.[a-z]{3,4}")
_COMMENT = re.compile(r"#+ +(?!\d+$)\S|//|#{2,}$")
_USUALLY = 0.8
_SAMPLE_ROWS = 300
_MOST_BLANK_ROWS = 10
"""More rows than this with the same count and nothing else were filled down, and are not spare cards."""


def columns_aside(titles: Sequence[str], used: Collection[int]) -> set[int]:
    """Find the columns of statistics: they stand past an empty column, and at least half of them have no header."""
    headed = {position for position, title in enumerate(titles) if title}
    taken = sorted(headed.union(used))
    blocks = [[position for _, position in block] for _, block in groupby(enumerate(taken), lambda at: at[1] - at[0])]
    aside: set[int] = set()
    headers_before = 0
    for block in blocks:
        headers = len(headed.intersection(block))
        if headers_before > 1 and headers <= len(block) / 2:
            aside.update(block)
        headers_before += headers
    return aside


def comment_rows(grid: CellGrid, body: Sequence[int]) -> list[int]:
    """Find the lines of a text file that start as a programmer's comments do."""
    if not grid.separator:
        return []
    comments = [index for index in body if _COMMENT.match(str(grid.rows[index][0]))]
    # A full row is a card whose first cell happens to start so.
    width = max((len(grid.rows[index]) for index in body), default=0) if comments else 0
    return [index for index in comments if len(filled(grid.rows[index])) <= width / 2]


def section_titles(grid: CellGrid, body: Sequence[int], counts: Collection[int], width: int) -> list[int]:
    """Find the rows whose only words are merged across most of the table, or stand where a count should be."""
    found = []
    if width > 2 and (counts or grid.spans):
        for index in body:
            row = grid.rows[index]
            if row.count("") == len(row) - 1:
                position = next(position for position, cell in enumerate(row) if cell != "")
                span = grid.spans.get((grid.numbers[index], position), position) - position + 1
                if (span > max(width / 2, 2) or position in counts) and not re.match(
                    r"\W*x?\d|\W*$", str(row[position])
                ):
                    found.append(index)
    return found


class _Column:
    """This judges the cells of one column, working out only what it is asked about."""

    def __init__(self, grid: CellGrid, body: Sequence[int], position: int, title: str, leads: bool) -> None:
        self.grid, self.body, self.position = grid, body, position
        name = "no" if title == "#" else bare(title)
        self.holds_ids = bool(_ID.fullmatch(name))
        self.holds_names = bool(_NAME.fullmatch(name)) or (leads and not self.holds_ids)
        self.holds_face_values = bool(_FACE_VALUE.fullmatch(name))

    def cell(self, index: int) -> RawCell:
        return self.grid.cell(index, self.position)

    @cached_property
    def uses(self) -> Counter[RawCell]:
        return Counter(map(self.cell, self.body))

    @cached_property
    def holds_checkboxes(self) -> bool:
        return not self.holds_names and len(self.uses) < 9 and is_yes_and_no(set(map(str, self.uses)))

    @cached_property
    def patterns(self) -> Counter[str]:
        return Counter(_pattern(self.cell(index)) for index in self.body)

    @cached_property
    def is_numbered(self) -> bool:
        amounts = [amount for cell in map(self.cell, self.body) if (amount := amount_of(cell)) is not None]
        return sum(after - before == 1 for before, after in pairwise(amounts)) >= _USUALLY * max(len(self.body) - 1, 2)

    def says_something(self, index: int) -> bool:
        """Tell whether the cell holds words that someone wrote for this row."""
        cell = self.cell(index)
        if not isinstance(cell, str) or not cell or is_number(cell) or is_spreadsheet_error(cell):
            return False
        if self.holds_names:
            return True
        if self.holds_ids:
            return _pattern(cell) == cell or self.patterns[_pattern(cell)] < _USUALLY * len(self.body)
        if self.holds_checkboxes:
            return False
        if self.grid.is_formula(index, self.position) or _SIGNS.fullmatch(cell):
            return self.patterns[_pattern(cell)] < 3
        return True

    def share_filled(self, indexes: Sequence[int]) -> float:
        return sum(self.cell(index) != "" for index in indexes) / len(indexes)


def _pattern(cell: RawCell) -> str:
    return re.sub(r"\d+", "\0", str(cell))


def leftover_rows(
    grid: CellGrid, titles: Sequence[str], body: Sequence[int], positions: Sequence[int], counts: Collection[int]
) -> list[int]:
    """Find the rows that hold only a checkbox, a running number, a filled-down formula or statistics.

    `positions` are the table's own columns, and `counts` are those among them that may give the number of copies.
    A row that could be a card with nothing but a number on it, or a blank card with a count, is not a leftover.
    """
    if len(positions) < 2:
        return []
    columns = [
        _Column(grid, body, position, titles[position] if position < len(titles) else "", position == positions[0])
        for position in positions
    ]
    columns.sort(key=lambda column: not column.holds_names)
    worded: list[int] = []
    wordless: list[int] = []
    for index in body:
        (worded if any(column.says_something(index) for column in columns) else wordless).append(index)
    if not wordless or not worded:
        return [index for index in wordless if all(column.cell(index) == "" for column in columns)]
    sample = worded[:_SAMPLE_ROWS]
    texts = [column for column in columns if sum(map(column.says_something, sample)) >= _USUALLY * len(sample)]
    usually_filled = {column for column in columns if column.share_filled(sample) >= _USUALLY}
    shared = {column: Counter(map(column.cell, wordless)) for column in columns}

    def is_leftover(index: int) -> bool:
        numbers = []
        for column in columns:
            cell = column.cell(index)
            if cell == "" or not amount_of(cell):
                if is_number(cell) and column.holds_face_values and shared[column][cell] == 1:
                    return False
                continue
            filled_down = grid.is_formula(index, column.position) or shared[column][cell] > _MOST_BLANK_ROWS
            if column.position in counts:
                if not filled_down or not texts:
                    return False
            elif column.holds_ids:
                if not texts:
                    return False
            elif column.holds_face_values or column.holds_names or column not in usually_filled or len(texts) < 2:
                # The number may be what the card shows, unless every such row has the same one.
                if not (filled_down and shared[column][cell] == len(wordless)) and not (
                    column.is_numbered and len(texts) > 1 and not column.holds_face_values
                ):
                    return False
            elif not filled_down and not column.is_numbered:
                numbers.append(cell)
        return len(numbers) < 2

    return list(filter(is_leftover, wordless))
