"""Blocks as one long run of strips, not yet broken into columns."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from punchboard import geometry
from punchboard.diagnostics import Problem
from punchboard.geometry import Box
from punchboard.language.colors import WHITE, Color
from punchboard.layout.face import Drawn, Group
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
from punchboard.rulebook.strips import (
    Backdrop,
    Keep,
    Strip,
    backed,
    filled,
    height_of,
    hold,
    spaced,
    tops,
    underlined,
)
from punchboard.rulebook.tables import Tabulator
from punchboard.rulebook.theme import BOX_ICONS
from punchboard.text.breaks import OBJECT
from punchboard.text.markup import Span
from punchboard.text.typesetting import Notch, TextStyle

_BESIDE_PICTURE = 3.0
_NARROWEST_TEXT = 7
"""Text flows beside a picture only if it has this many ems."""

KeptStrips = dict[tuple[Block, int, float], list[Strip]]
"""This holds the strips of each block that has been set, by the block, its position and its width."""


class _Aside(NamedTuple):
    """A picture at the column's edge takes this much from the left and the right of the text, down to `height`."""

    left: float
    right: float
    height: float


def _boxed(edge: Color, ground: Color | None, radius: float, box: Box) -> list[Drawn]:
    marks = filled(ground, 0, box) if ground else []
    return [Group((*marks, *filled(edge, 0, box._replace(width=0.9))), clip=geometry.rectangle(box, radius))]


class Galley:
    def __init__(self, compositor: Compositor, column_height: float) -> None:
        self.compositor, self.theme, self.em = compositor, compositor.theme, compositor.em
        self.illustrator = Illustrator(compositor, column_height * 0.6)
        self.short = column_height / 4
        """A row that is no taller is kept in one piece, and so is a table or box of twice this height."""
        self.tables = Tabulator(self.illustrator, self.short, partial(self._block, depth=1))
        self.tallest_example = column_height * 0.85
        self.radius = 1.4 if self.theme.headings == "filled" else 0

    def too_wide(self, block: Block, column: float) -> bool:
        """Say whether the block should span the page's columns."""
        if isinstance(block, Figure):
            asked = [part.width.mm for part in block.parts if isinstance(part, Exhibit) and part.width]
            return block.wide or max(asked, default=0) > column
        if isinstance(block, TableBlock):
            return self.tables.too_wide(block, column)
        if isinstance(block, Callout | Listing):
            return any(isinstance(inner, Figure) and inner.wide for inner in walk([block]))
        return False

    def strips(
        self,
        blocks: Sequence[Block],
        style: TextStyle,
        x: float,
        width: float,
        depth: int = 0,
        kept: KeptStrips | None = None,
    ) -> list[Strip]:
        """`depth` counts the lists that the blocks are in. `kept` has what earlier calls set in just the same way."""
        kept = {} if kept is None else kept
        strips: list[Strip] = []
        waiting = list(reversed(blocks))
        while waiting:
            block = waiting.pop()
            with self.compositor.report.catching():
                if isinstance(block, Figure) and block.side:
                    own, movable = self._flowing(block, waiting, style, x, width, depth), False
                else:
                    key, references = (block, len(waiting), width), self.compositor.references
                    own = kept.get(key) or self._block(block, style, x, width, depth)
                    if self.compositor.references == references:  # A page number may differ next time.
                        kept[key] = own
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
            return self.tables.strips(block, style, x, width)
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
            first.may_lose = 0  # its marker would move with it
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


def _stands_alone(block: Block) -> bool:
    """Say whether the block still makes sense a few paragraphs further down."""
    if isinstance(block, Figure):
        return not block.explained
    return isinstance(block, Callout) and block.kind == "example"
