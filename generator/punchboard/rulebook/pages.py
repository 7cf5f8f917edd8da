"""A manuscript as finished pages."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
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
from punchboard.rulebook.blocks import Block, Divider, Heading, Prose, walk
from punchboard.rulebook.columns import Band, column_width, pour
from punchboard.rulebook.cover import cover_page
from punchboard.rulebook.front import contents, title_block
from punchboard.rulebook.galley import Galley, underlined
from punchboard.rulebook.manuscript import Manuscript
from punchboard.rulebook.prose import Compositor
from punchboard.rulebook.strips import Strip

NARROWEST_COLUMN = 62
_FOOTER = 7.0
_SHRINKING = (1, 0.95, 0.9, 0.85, 0.8, 0.75)
"""Text that has only so many pages is tried at these shares of its size."""
_GROWING = (1.2, 1.1)
"""A back page is read at arm's length, so its text is larger if there is room."""


class BookPage(NamedTuple):
    face: Face
    anchors: Sequence[tuple[str, float]]
    links: Sequence[tuple[Box, str]]


class _Attempt(NamedTuple):
    body: list[Strip]
    """There is a strip for the cover, and for each page of the text."""
    back: list[Strip]
    compositor: Compositor

    @property
    def pages(self) -> list[Strip]:
        return self.body + self.back


@dataclass(frozen=True)
class _Setting:
    """This holds what stays the same from one attempt at the pages to the next."""

    book: Manuscript
    layout: LayoutPass
    area: Box
    columns: int
    size: float
    report: Report
    paper: Size

    def attempt(self, listed: bool, numbers: Mapping[str, int]) -> "_Attempt":
        book, area = self.book, self.area
        compositor = Compositor(self.layout, book.theme, self.size, numbers, self.report)
        cover = [cover_page(book, compositor, self.paper)] if book.has_cover_page else []
        bands = [] if cover else [title_block(book, compositor, area)]
        bands += contents(book, compositor, area.width) if listed else ()
        bands += self._bands(book.blocks, Galley(compositor, area.height))
        text = pour(bands, area, book.title.place) if any(band.strips for band in bands) else []
        return _Attempt(cover + text, self._back(compositor) if book.back else [], compositor)

    def _back(self, main: Compositor) -> list[Strip]:
        """Set the back page in the largest type that fits. If none does, it runs over at the usual size."""

        def pages(share: float) -> list[Strip]:
            compositor = Compositor(self.layout, main.theme, max(6, self.size * share), main.pages, self.report)
            bands = self._bands(self.book.back, Galley(compositor, self.area.height))
            main.refers |= compositor.refers
            return pour(bands, self.area, self.book.title.place)

        for share in _GROWING:
            with suppress(Problem):
                if self._sets_cleanly(share) and len(tried := pages(share)) == 1:
                    return tried
        return next((tried for tried in map(pages, _SHRINKING) if len(tried) == 1), None) or pages(1)

    def _sets_cleanly(self, share: float) -> bool:
        """Say whether larger type would raise no error, such as a table that no longer fits across."""
        compositor = Compositor(self.layout, self.book.theme, self.size * share, {}, Report())
        self._bands(self.book.back, Galley(compositor, self.area.height))
        return not compositor.report.failed

    def _bands(self, blocks: Sequence[Block], galley: Galley) -> list[Band]:
        narrow = column_width(self.area.width, self.columns)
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


def set_pages(book: Manuscript, layout: LayoutPass, size: Size, report: Report, folded: bool = False) -> list[BookPage]:
    """The pages of a booklet are `folded`: blank ones go before the back page, so that it is on the outside."""
    theme = book.theme
    margin = min(16, max(7, min(size) * 0.08)) if theme.margin is None else theme.margin
    area = Box(0, 0, *size).inset(margin, margin, margin, max(margin, 6 + _FOOTER + 2))
    if min(area.width, area.height) < 35:
        message = f"a margin of {margin:g} mm leaves no room for text on a page of {size}"
        raise Problem("does-not-fit", message, theme.place, "use a smaller margin or a larger size")
    columns = theme.columns if column_width(area.width, theme.columns) >= NARROWEST_COLUMN else 1
    setting = _Setting(book, layout, area, columns, theme.font_size, report, size)
    listed = bool(theme.contents and book.headings)
    most = None if folded else theme.pages
    for share in _SHRINKING if most else (1,):
        setting = replace(setting, size=max(6, theme.font_size * share))
        made = setting.attempt(listed, {})
        if not most or len(made.pages) <= most:
            break
    if theme.contents is None and len(made.body) > 1 + book.has_cover_page and len(book.contents()) > 2:
        with_contents = setting.attempt(True, {})
        if not most or len(with_contents.pages) <= most:
            listed, made = True, with_contents
    _warn_of_overruns(book, made, most, report)
    blanks = [Strip(0, book.title.place)] * (-len(made.pages) % 4 if folded and made.back else 0)
    if made.compositor.refers:
        pages = enumerate(made.body + blanks + made.back, 1)
        made = setting.attempt(listed, {name: number for number, page in pages for name, _ in page.anchors})
    footer = partial(_footer, book, made.compositor, Box(area.x, area.bottom + 4, area.width, _FOOTER - 2))
    bare = blanks + (made.body[:1] if book.has_cover_page or most == 1 else [])
    return [
        BookPage(Face(size, (*page.marks, *(() if page in bare else footer(number)))), page.anchors, page.links)
        for number, page in enumerate(made.body + blanks + made.back, 1)
    ]


def _warn_of_overruns(book: Manuscript, made: _Attempt, most: int | None, report: Report) -> None:
    if len(made.back) > 1:
        message = f"the back page runs to {len(made.back)} pages, and does not fit on one in smaller type"
        place = next(block.place for block in walk(book.back) if not isinstance(block, Heading))
        report.warn("too-many-pages", message, place, "shorten it, or move back_page() further down")
    if most and len(made.pages) > most:
        message = f"even in smaller type this takes {len(made.pages)} pages, and pages: allows {most}"
        report.warn("too-many-pages", message, book.theme.place, "shorten it, make its pictures smaller, or allow more")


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
