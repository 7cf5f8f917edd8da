"""A manuscript as finished pages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import NamedTuple

from punchboard import geometry
from punchboard.diagnostics import Problem, Report
from punchboard.geometry import Box
from punchboard.language.colors import WHITE
from punchboard.language.units import Size
from punchboard.layout.face import Drawn, Face, Shape
from punchboard.layout.layout_pass import LayoutPass
from punchboard.layout.lettering import label
from punchboard.rulebook.blocks import Block, Divider, Heading, Prose
from punchboard.rulebook.columns import Band, column_width, pour
from punchboard.rulebook.front import contents, title_block
from punchboard.rulebook.galley import Galley, underlined
from punchboard.rulebook.manuscript import Manuscript
from punchboard.rulebook.prose import Compositor
from punchboard.rulebook.strips import Strip

NARROWEST_COLUMN = 62
_FOOTER = 7.0


class BookPage(NamedTuple):
    face: Face
    anchors: Sequence[tuple[str, float]]
    links: Sequence[tuple[Box, str]]


@dataclass(frozen=True)
class _Setting:
    """This holds what stays the same from one attempt at the pages to the next."""

    book: Manuscript
    layout: LayoutPass
    area: Box
    columns: int
    size: float
    report: Report

    def attempt(self, listed: bool, numbers: Mapping[str, int]) -> tuple[list[Strip], Compositor]:
        book, area = self.book, self.area
        compositor = Compositor(self.layout, book.theme, self.size, numbers, self.report)
        bands = [title_block(book, compositor, area), *(contents(book, compositor, area.width) if listed else ())]
        return pour(bands + self._bands(Galley(compositor, area.height)), area, book.title.place), compositor

    def _bands(self, galley: Galley) -> list[Band]:
        blocks, narrow = self.book.blocks, column_width(self.area.width, self.columns)
        counts = [1 if self.columns > 1 and galley.too_wide(block, narrow) else self.columns for block in blocks]
        for at in range(len(blocks) - 2, -1, -1):
            if _introduces(blocks[at]):
                counts[at] = counts[at + 1]
        bands, new_page = [], False
        # A page break counts as no columns, so that it ends a band.
        counts = [0 if _breaks_page(block) else count for block, count in zip(blocks, counts, strict=True)]
        for columns, group in groupby(zip(counts, blocks, strict=True), key=lambda pair: pair[0]):
            if columns:
                width = column_width(self.area.width, columns)
                strips = galley.strips([block for _, block in group], galley.compositor.body, 0, width)
                bands.append(Band(strips, columns, new_page))
            new_page = not columns
        return bands


def _breaks_page(block: Block) -> bool:
    return isinstance(block, Divider) and block.new_page


def _introduces(block: Block) -> bool:
    return isinstance(block, Heading) or (isinstance(block, Prose) and str(block).endswith(":"))


def set_pages(book: Manuscript, layout: LayoutPass, size: Size, report: Report) -> list[BookPage]:
    theme = book.theme
    margin = min(16, max(7, min(size) * 0.08)) if theme.margin is None else theme.margin
    area = Box(0, 0, *size).inset(margin, margin, margin, max(margin, 6 + _FOOTER + 2))
    if min(area.width, area.height) < 35:
        message = f"a margin of {margin:g} mm leaves no room for text on a page of {size}"
        raise Problem("does-not-fit", message, theme.place, "use a smaller margin or a larger size")
    columns = theme.columns if column_width(area.width, theme.columns) >= NARROWEST_COLUMN else 1
    setting = _Setting(book, layout, area, columns, theme.font_size, report)
    listed = bool(theme.contents and book.headings)
    strips, compositor = setting.attempt(listed, {})
    if theme.contents is None and len(strips) > 1 and len(book.contents()) > 2:
        listed = True
        strips, compositor = setting.attempt(listed, {})
    if compositor.refers:
        numbers = {name: number for number, page in enumerate(strips, 1) for name, _ in page.anchors}
        strips, compositor = setting.attempt(listed, numbers)
    footer = partial(_footer, book, compositor, Box(area.x, area.bottom + 4, area.width, _FOOTER - 2))
    return [
        BookPage(Face(size, (*page.marks, *footer(number))), page.anchors, page.links)
        for number, page in enumerate(strips, 1)
    ]


def _footer(book: Manuscript, compositor: Compositor, box: Box, number: int) -> list[Drawn]:
    """The number is on the outer edge, and the game's name on the inner."""
    theme, typesetter, odd = book.theme, compositor.layout.assets.typesetter, number % 2
    style = compositor.small._replace(size=8, valign="middle", max_lines=1, align="left" if odd else "right")
    name = " · ".join(filter(None, [book.game.title, book.game.about.get("version")]))
    marks = label(typesetter, name, box.inset(0 if odd else 12, 0, 12 if odd else 0, 0), style) if number > 1 else []
    disc = Box(box.right - 8 if odd else box.x, box.y, 8, box.height)
    style = style._replace(weight=700, size=9, color=compositor.ink, align="right" if odd else "left")
    if theme.headings == "filled":
        marks.append(Shape(geometry.rectangle(disc, 1.4), theme.color))
        style = style._replace(color=theme.color.ink(), align="center")
    else:
        marks += underlined(theme.accent.mix(WHITE, 0.3), 0.2, box._replace(height=-0.3))
    return marks + label(typesetter, str(number), disc, style)
