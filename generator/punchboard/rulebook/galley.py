"""Blocks as one long run of strips, not yet broken into columns."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from punchboard import geometry
from punchboard.diagnostics import Problem
from punchboard.geometry import Box
from punchboard.language.colors import WHITE, Color
from punchboard.layout.face import Drawn, Group, Shape
from punchboard.rulebook.blocks import (
    Block,
    Callout,
    EntryList,
    Exhibit,
    Figure,
    Heading,
    Listing,
    Prose,
    TableBlock,
    walk,
)
from punchboard.rulebook.figures import Illustrator
from punchboard.rulebook.prose import GREY, Compositor
from punchboard.rulebook.strips import Backdrop, Keep, Strip, backed, beside, height_of, hold, spaced, tops
from punchboard.rulebook.theme import BOX_ICONS
from punchboard.text.breaks import OBJECT
from punchboard.text.markup import Span
from punchboard.text.typesetting import Notch, TextStyle

_CELL_PADDING = 1.6
_BESIDE_PICTURE = 3.0
_NARROWEST_TEXT = 7
"""Text flows beside a picture only if it has this many ems."""
_SMALLEST_TABLE = 7
"""A table's text shrinks no further than this many points."""
_SLIM_TABLE = 130
"""A table with little in it is not stretched beyond this, or its rows would be hard to follow."""


class _Aside(NamedTuple):
    """A picture at the column's edge takes this much from the left and the right of the text, down to `height`."""

    left: float
    right: float
    height: float


def filled(color: Color, radius: float, box: Box) -> list[Drawn]:
    return [Shape(geometry.rectangle(box, radius), color)]


def underlined(color: Color, thickness: float, box: Box) -> list[Drawn]:
    return [Shape(geometry.polyline([(box.x, box.bottom), (box.right, box.bottom)]), None, color, thickness)]


def _boxed(edge: Color, ground: Color | None, radius: float, box: Box) -> list[Drawn]:
    marks = filled(ground, 0, box) if ground else []
    return [Group((*marks, *filled(edge, 0, box._replace(width=0.9))), clip=geometry.rectangle(box, radius))]


class Galley:
    def __init__(self, compositor: Compositor, column_height: float) -> None:
        self.compositor, self.theme, self.em = compositor, compositor.theme, compositor.em
        self.illustrator = Illustrator(compositor, column_height * 0.6)
        self.short = column_height / 4
        """A row that is no taller is kept in one piece, and so is a table or box of twice this height."""
        self.tallest_example = column_height * 0.85
        self.radius = 1.4 if self.theme.headings == "filled" else 0

    def too_wide(self, block: Block, column: float) -> bool:
        """Say whether the block should span the page's columns."""
        if isinstance(block, Figure):
            asked = [part.width.mm for part in block.parts if isinstance(part, Exhibit) and part.width]
            return block.wide or max(asked, default=0) > column
        if isinstance(block, TableBlock):
            extents = self._extents(block, self._table_style(self.compositor.body))
            return _comfortable(extents) > column * 1.1
        if isinstance(block, Callout | Listing):
            return any(isinstance(inner, Figure) and inner.wide for inner in walk([block]))
        return False

    def strips(self, blocks: Sequence[Block], style: TextStyle, x: float, width: float, depth: int = 0) -> list[Strip]:
        """`depth` counts the lists that the blocks are in."""
        strips: list[Strip] = []
        waiting = list(reversed(blocks))
        while waiting:
            block = waiting.pop()
            with self.compositor.report.catching():
                if isinstance(block, Figure) and block.side:
                    own, movable = self._flowing(block, waiting, style, x, width, depth), False
                else:
                    own = self._block(block, style, x, width, depth)
                    movable = _stands_alone(block) and all(strip.keep for strip in own[:-1])
                for strip in own:
                    strip.movable = movable  # so a list or a note pins the pictures inside it
                strips += own
        return strips

    def _flowing(
        self, figure: Figure, waiting: list[Block], style: TextStyle, x: float, width: float, depth: int
    ) -> list[Strip]:
        """Set a picture at the column's edge, and beside it the paragraphs and lists that come off `waiting`."""
        picture, across = self.illustrator.floated(figure, width)
        taken, right, strips = across + _BESIDE_PICTURE, figure.side == "right", list[Strip]()
        if width - taken < self.em * _NARROWEST_TEXT:
            return self.illustrator.figure(figure, x, width)
        bottom = picture.height + 1
        while waiting and (left_over := bottom - height_of(strips) - (strips[-1].after if strips else 0)) > 0:
            block = waiting[-1]
            if isinstance(block, Listing):
                waiting.pop()
                aside = _Aside(0 if right else taken, taken if right else 0, left_over)
                strips += self._listing(block, style, x, width, depth, aside)
            elif isinstance(block, Prose) and block.role != "code":
                if self.compositor.extent(block, style)[0] > width - taken:
                    break
                waiting.pop()
                notched = style._replace(notches=(Notch(False, right, taken, left_over),))
                strips += self._paragraph(block, notched, x, width, depth)
            else:
                break
        if (short_by := bottom - height_of(strips)) > 0:
            strips.append(Strip(max(0, short_by - (strips[-1].after if strips else 0)), figure.place))
            strips[-1].after = self.em * 0.55
        strips[0].add(picture, x + (width - across) * right, 0.5 - next(tops(strips)))
        strips[0].before = self.em * 0.55
        alongside = [strip for strip, top in zip(strips, tops(strips), strict=True) if top < bottom]
        hold(alongside[:-1], Keep.FIRMLY)
        return strips

    def _block(self, block: Block, style: TextStyle, x: float, width: float, depth: int) -> list[Strip]:
        if isinstance(block, Prose):
            return self._paragraph(block, style, x, width, depth)
        if isinstance(block, Heading):
            return self._heading(block, x, width)
        if isinstance(block, Listing):
            return self._listing(block, style, x, width, depth)
        if isinstance(block, Callout) and block.kind == "credits":
            return self._credits(block, x, width)
        if isinstance(block, Callout):
            return self._callout(block, style, x, width)
        if isinstance(block, TableBlock):
            return self._table(block, style, x, width)
        if isinstance(block, Figure):
            return self.illustrator.figure(block, x, width)
        if isinstance(block, EntryList):
            return self.illustrator.entries(block, x, width)
        if block.new_page:
            raise Problem("bad-value", "a page cannot break inside a list or a box", block.place, "move it outside")
        line = underlined(self.theme.color.mix(WHITE, 0.5), 0.25, Box(x + width * 0.3, 0, width * 0.4, 0.5))
        return [Strip(1, block.place, line, before=self.em, after=self.em)]

    def _paragraph(self, prose: Prose, style: TextStyle, x: float, width: float, depth: int) -> list[Strip]:
        if prose.role == "code":
            style = style._replace(font="mono", size=style.size * 0.85, italic=False)
            lines = (Prose([Span(line.rstrip() or "\u00a0")], prose.place) for line in prose.spans[0].text.split("\n"))
            strips = [strip for line in lines for strip in self.compositor.lines(line, style, x + 2, width - 4)]
            backdrop = Backdrop(x, width, 1.5, partial(filled, GREY.mix(WHITE, 0.92), self.radius))
            return spaced(backed(strips, backdrop), self.em * 0.7, self.em * 0.7)
        strips = self.compositor.lines(prose, style, x, width)
        if str(prose).endswith(":"):
            hold(strips[-1:])
        gap = self.em * (0.25 if depth else 0.55)
        return spaced(strips, gap, gap)

    def _heading(self, heading: Heading, x: float, width: float) -> list[Strip]:
        compositor, color, size = self.compositor, self.theme.color, self.compositor.body.size
        if heading.level == 1 and self.theme.headings == "filled":
            style = compositor.display._replace(size=size * 1.4, color=color.ink())
            strips = compositor.lines(heading.words, style, x + 2.5, width - 5)
            backed(strips, Backdrop(x, width, 1.1, partial(filled, color, self.radius)))
        elif heading.level == 1:
            strips = compositor.lines(heading.words, compositor.display._replace(size=size * 1.5), x, width)
            backed(strips, Backdrop(x, width, 0.7, partial(underlined, self.theme.accent, 0.35)))
        else:
            minor = compositor.body._replace(weight=700, italic=heading.level > 3)
            style = compositor.display._replace(size=size * 1.18) if heading.level == 2 else minor
            strips = compositor.lines(heading.words, style, x, width)
        strips = strips or [Strip(0, heading.words.place)]
        strips[0].anchors.append((heading.anchor, -3))
        hold(strips, Keep.FIRMLY)
        for strip in strips:
            strip.heading = True
        before, after = {1: (1.5, 0.65), 2: (1.1, 0)}.get(heading.level, (0.9, 0))
        return spaced(strips, self.em * before, self.em * after)

    def _listing(
        self, listing: Listing, style: TextStyle, x: float, width: float, depth: int, aside: _Aside | None = None
    ) -> list[Strip]:
        numbers = range(listing.start or 0, (listing.start or 0) + len(listing.items))
        bullet = "–" if depth % 2 else "•"
        labels = [bullet if listing.start is None else f"{number}." for number in numbers]
        markers = [Prose([Span(text)], listing.place) for text in labels]
        bold = style._replace(weight=700, italic=False, color=self.compositor.ink, align="right")
        room = max(self.em * 0.7, *(self.compositor.extent(marker, bold)[1] for marker in markers))
        indent, strips = room + self.em * 0.5, list[Strip]()
        for at, (marker, item) in enumerate(zip(markers, listing.items, strict=True)):
            left, right = aside[:2] if aside and height_of(strips) < aside.height else (0, 0)
            label = self.compositor.lines(marker, bold, x + left, room)[0]
            inner = self.strips(item, style, x + left + indent, width - left - right - indent, depth + 1) or [
                Strip(label.height, label.place)
            ]
            first, own = inner[0], Strip(0, label.place)
            own.add(label, 0, first.baseline - (label.baseline or 0) if first.baseline else 0)
            first.marks[:0] = own.marks
            first.shrinks_about = None  # its marker would move with it
            if len(inner) == 1 and len(markers) > 1 and at in (0, len(markers) - 2):
                hold(inner)  # one line of a list is not left by itself
            strips += inner
        gap = self.em * (0.25 if depth else 0.55)
        return spaced(strips, gap, max(gap, strips[-1].after))

    def _callout(self, box: Callout, style: TextStyle, x: float, width: float) -> list[Strip]:
        (edge, ground), left, inner = self.theme.box_colors(box.kind), x + 3.6, width - 6.2
        strips: list[Strip] = []
        if box.title:
            icon = self.compositor.layout.assets.icons.find(BOX_ICONS[box.kind])
            title = Prose([Span(OBJECT, icon=icon), Span(" "), *box.title.spans], box.place)
            strips = self.compositor.lines(title, style._replace(weight=700, color=edge.readable()), left, inner)
            hold(strips, Keep.FIRMLY if box.blocks else Keep.FREE)
        if box.kind == "quote":
            style, edge = style._replace(italic=True, color=GREY), edge.mix(WHITE, 0.6)
        body = self.strips(box.blocks, style._replace(size=self.compositor.body.size * 0.95), left, inner)
        if body:
            body[0].before = min(body[0].before, 0.6 if isinstance(box.blocks[0], Prose) else 2)
        strips += body
        paint = partial(_boxed, edge, None, 0) if box.kind == "quote" else partial(_boxed, edge, ground, self.radius)
        backed(strips, Backdrop(x, width, 0.4 if box.kind == "quote" else 2, paint))
        if height_of(strips) <= (self.tallest_example if box.kind == "example" else self.short * 2):
            hold(strips[:-1], Keep.FIRMLY)
        return spaced(strips, self.em * 0.9, self.em * 0.9)

    def _credits(self, box: Callout, x: float, width: float) -> list[Strip]:
        strips = self.strips(box.blocks, self.compositor.small, x + 2.5, width - 5, depth=1)
        backed(strips, Backdrop(x, width, 2, partial(filled, GREY.mix(WHITE, 0.93), self.radius)))
        hold(strips[:-1], Keep.FIRMLY)
        return spaced(strips, self.em * 0.9, self.em * 0.9)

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

    def _table(self, table: TableBlock, style: TextStyle, x: float, width: float) -> list[Strip]:
        style = self._table_style(style)
        extents = self._extents(table, style)
        while (style.size > _SMALLEST_TABLE and sum(least for least, _ in extents) > width) or (
            style.size > _SMALLEST_TABLE + 1.5 and _comfortable(extents) > width * 1.1
        ):
            style = style._replace(size=max(_SMALLEST_TABLE, style.size - 0.75))
            extents = self._extents(table, style)
        width = min(width, max(_SLIM_TABLE, 1.4 * sum(most for _, most in extents)))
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
                    strips += self._block(block, style._replace(align=align), left, inner, 1)
            cells.append(strips)
            x += width
        pictured = any(isinstance(block, Figure) for cell in row for block in cell)
        return beside(cells, table.place, self.short, middle=pictured)


def _stands_alone(block: Block) -> bool:
    """Say whether the block still makes sense a few paragraphs further down."""
    if isinstance(block, Figure):
        return not block.explained
    return isinstance(block, Callout) and block.kind == "example"


def _banded(color: Color, box: Box) -> list[Drawn]:
    return filled(color.mix(WHITE, 0.94), 0, box) + underlined(color.mix(WHITE, 0.7), 0.15, box)


def _comfortable(extents: Sequence[tuple[float, float]]) -> float:
    """Return the width at which no column is down to a word or two a line."""
    return sum(max(least, min(most, 22)) for least, most in extents)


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
