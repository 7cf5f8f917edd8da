"""Tables as strips, with their width shared between the columns."""

from collections.abc import Callable, Sequence
from functools import partial

from punchboard.diagnostics import Problem
from punchboard.geometry import Box
from punchboard.language.colors import WHITE, Color
from punchboard.layout.face import Drawn
from punchboard.rulebook.blocks import (
    Block,
    Figure,
    Prose,
    TableBlock,
)
from punchboard.rulebook.figures import Illustrator
from punchboard.rulebook.strips import (
    Backdrop,
    Keep,
    Strip,
    backed,
    beside,
    filled,
    height_of,
    hold,
    spaced,
    underlined,
)
from punchboard.text.typesetting import TextStyle

_CELL_PADDING = 1.6
_SMALLEST_TABLE = 7
"""A table's text shrinks no further than this many points."""
_SLIM_TABLE, _SLIM_EMS = 130, 37
"""A table with little in it is not stretched beyond so many mm and ems, or its rows would be hard to follow."""

SetBlock = Callable[[Block, TextStyle, float, float], list[Strip]]
"""This sets what stands in a cell, given its style, its left edge and its width."""


class Tabulator:
    """A row that is no taller than `short` is kept in one piece, and so is a table of twice that height."""

    def __init__(self, illustrator: Illustrator, short: float, set_block: SetBlock) -> None:
        self.illustrator, self.short, self.set_block = illustrator, short, set_block
        self.compositor = illustrator.compositor
        self.theme, self.em = self.compositor.theme, self.compositor.em

    def too_wide(self, table: TableBlock, width: float) -> bool:
        return _comfortable(self._extents(table, self._table_style(self.compositor.body))) > width * 1.1

    def _table_style(self, style: TextStyle) -> TextStyle:
        return style._replace(size=min(style.size, self.compositor.body.size * 0.92), line_height=1.22, italic=False)

    def _extents(self, table: TableBlock, style: TextStyle) -> list[tuple[float, float]]:
        """Return the least and the most width that each column can use."""
        found: list[list[tuple[float, float]]] = [[(self.em, self.em)] for _ in table.aligns]
        for row in table.header, *table.rows:
            for extents, cell in zip(found, row, strict=False):
                for block in cell:
                    if isinstance(block, Prose):
                        least, most = self.compositor.extent(
                            block, style._replace(weight=700 if row is table.header else 400)
                        )
                        extents.append((least, most))
                    else:
                        extents.append(self.illustrator.extent(block) if isinstance(block, Figure) else (40, 80))
        padding = 2 * _CELL_PADDING
        return [(max(e[0] for e in some) + padding, max(e[1] for e in some) + padding) for some in found]

    def strips(self, table: TableBlock, style: TextStyle, x: float, width: float) -> list[Strip]:
        style = self._table_style(style)
        extents = self._extents(table, style)
        while (style.size > _SMALLEST_TABLE and sum(least for least, _ in extents) > width) or (
            style.size > _SMALLEST_TABLE + 1.5 and _comfortable(extents) > width * 1.1
        ):
            style = style._replace(size=max(_SMALLEST_TABLE, style.size - 0.75))
            extents = self._extents(table, style)
        slim = max(_SLIM_TABLE, self.em * _SLIM_EMS, 1.4 * sum(most for _, most in extents))
        width = slim if slim < width * 0.85 else width
        widths, color = _shared(extents, width), self.theme.color
        if min(widths) < 2 * _CELL_PADDING + self.em * 0.9:
            message = f"this table's {len(widths)} columns do not fit across the page"
            raise Problem("does-not-fit", message, table.place, "split it, or swap its rows and columns")
        solid = self.theme.headings == "filled"
        header: list[Strip] = []
        if table.header:
            bold = style._replace(weight=700, color=self.compositor.ink)
            paint = partial(filled, color.mix(WHITE, 0.8), 0) if solid else partial(underlined, color, 0.35)
            header = backed(self._row(table, table.header, bold, x, widths), Backdrop(x, width, 1.1, paint))
            hold(header, Keep.FIRMLY if table.rows else Keep.FREE)
        strips = list(header)
        for at, row in enumerate(table.rows):
            paint = partial(underlined, color.mix(WHITE, 0.7), 0.15)
            if solid and at % 2:
                paint = partial(_banded, color)
            slices = backed(self._row(table, row, style, x, widths), Backdrop(x, width, 1, paint))
            for strip in slices:
                strip.header = header if height_of(header) <= self.short / 2 else ()
            strips += slices
        if height_of(strips) <= self.short * 2:
            hold(strips[:-1], Keep.FIRMLY)
        hold(strips[-2:-1])
        return spaced(strips, self.em * 0.9, self.em)

    def _row(
        self, table: TableBlock, row: Sequence[Sequence[Block]], style: TextStyle, x: float, widths: Sequence[float]
    ) -> list[Strip]:
        cells = []
        for cell, align, width in zip(row, table.aligns, widths, strict=True):
            left, inner, strips = x + _CELL_PADDING, width - 2 * _CELL_PADDING, list[Strip]()
            for block in cell:
                if isinstance(block, Figure):
                    strips += spaced(self.illustrator.figure(block, left, inner, small=True), 1, 1)
                else:
                    strips += self.set_block(block, style._replace(align=align), left, inner)
            cells.append(strips)
            x += width
        pictured = any(isinstance(block, Figure) for cell in row for block in cell)
        return beside(cells, table.place, self.short, middle=pictured)


def _banded(color: Color, box: Box) -> list[Drawn]:
    return filled(color.mix(WHITE, 0.94), 0, box) + underlined(color.mix(WHITE, 0.7), 0.15, box)


def _comfortable(extents: Sequence[tuple[float, float]]) -> float:
    """Return the width at which no column is down to a word or two a line, or to a tall ribbon."""
    return sum(max(least, min(most, 22), min(most / 6, 40)) for least, most in extents)


def _shared(extents: Sequence[tuple[float, float]], width: float) -> list[float]:
    """Share the width between columns. Words stay whole while they can; then the widest columns give way."""
    least, most = (sum(column) for column in zip(*extents, strict=True))
    if most <= width:
        return [high * width / most for _, high in extents]
    if least <= width:
        # The narrowest are satisfied first, so that a name is not wrapped for the sake of a long description.
        return _levelled([low for low, _ in extents], [high for _, high in extents], width)
    return _levelled([0] * len(extents), [low for low, _ in extents], width)


def _levelled(lows: Sequence[float], highs: Sequence[float], width: float) -> list[float]:
    """Give nearly equal shares of the width, each within its bounds. A column with more to say gets more."""
    under, over = 0.0, width
    for _ in range(30):
        level = (under + over) / 2
        total = sum(min(max(level * high**0.3, low), high) for low, high in zip(lows, highs, strict=True))
        under, over = (level, over) if total <= width else (under, level)
    return [min(max(under * high**0.3, low), high) for low, high in zip(lows, highs, strict=True)]
