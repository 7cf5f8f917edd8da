"""A manuscript as finished pages."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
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
from punchboard.rulebook.columns import column_width
from punchboard.rulebook.cover import cover_page
from punchboard.rulebook.front import contents, title_block
from punchboard.rulebook.galley import Galley, KeptStrips
from punchboard.rulebook.manuscript import Manuscript
from punchboard.rulebook.pouring import Band, pour
from punchboard.rulebook.prose import LINE_HEIGHT, Compositor, Passages
from punchboard.rulebook.strips import Strip, underlined

NARROWEST_COLUMN = 62
_FOOTER = 7.0
_SHRINKING = (1, 0.95, 0.9, 0.85, 0.8, 0.75)
"""Text that has only so many pages is tried at these shares of its size."""
_BACK_IN_ONE_COLUMN = (1.4, 1.3, 1.2)
_BACK_IN_COLUMNS = (1.2, 1.1)
"""A back page is read at arm's length, so its text is tried at these larger sizes first."""
_CLOSE_LINES = 1.25
_NEARLY_EMPTY = 0.45
"""A last page of text that is less full than this is saved, if setting the text a little closer will do it."""
_MOST_SAVED = 0.2
"""Closer text and the holes that it fills save no more than this share of the pages, so more is not tried for."""


class BookPage(NamedTuple):
    face: Face
    anchors: Sequence[tuple[str, float]]
    links: Sequence[tuple[Box, str]]


class _Attempt(NamedTuple):
    pages: list[Strip]
    compositor: Compositor


@dataclass(frozen=True)
class _Setting:
    """These are the choices with which the pages are attempted."""

    book: Manuscript
    layout: LayoutPass
    area: Box
    columns: int
    size: float
    report: Report
    paper: Size
    listed: bool = False
    """The contents are listed."""
    line_height: float = LINE_HEIGHT
    passages: Passages = field(default_factory=dict)
    kept: dict[tuple[float, float], KeptStrips] = field(default_factory=dict)
    """The body's strips are kept by their size and line height. A book's attempts share these and the passages."""

    def scaled(self, share: float) -> "_Setting":
        return replace(self, size=max(6, self.size * share))

    def _compositor(self, numbers: Mapping[str, int]) -> Compositor:
        theme = self.book.theme
        return Compositor(self.layout, theme, self.size, numbers, self.report, self.line_height, self.passages)

    def body(self, numbers: Mapping[str, int]) -> _Attempt:
        """Set the cover and the text. `numbers` gives the page of each anchor, once that is known."""
        book, area, compositor = self.book, self.area, self._compositor(numbers)
        cover = [cover_page(book, compositor, self.paper)] if book.has_cover_page else []
        bands = [] if cover else [title_block(book, compositor, area)]
        bands += contents(book, compositor, area.width) if self.listed else ()
        kept = self.kept.setdefault((self.size, self.line_height), {})
        bands += self._bands(book.blocks, Galley(compositor, area.height), kept)
        text = pour(bands, area, book.title.place) if any(band.strips for band in bands) else []
        return _Attempt(cover + text, compositor)

    def back(self, numbers: Mapping[str, int]) -> _Attempt:
        compositor = self._compositor(numbers)
        bands = self._bands(self.book.back, Galley(compositor, self.area.height), {})
        return _Attempt(pour(bands, self.area, self.book.title.place) if bands else [], compositor)

    def _bands(self, blocks: Sequence[Block], galley: Galley, kept: KeptStrips) -> list[Band]:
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
                strips = galley.strips([block for _, block in group], galley.compositor.body, 0, width, kept=kept)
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
    back_setting = _fit_back_page(setting) if book.back else setting
    back, most = back_setting.back({}), None if folded else theme.pages
    setting, body = _fit_body(setting, None if most is None else most - len(back.pages))
    count = len(body.pages) + len(back.pages)
    _warn_of_overruns(book, len(back.pages), count, most, report)
    blanks = [Strip(0, book.title.place)] * (-count % 4 if folded and back.pages else 0)
    numbered = enumerate(body.pages + blanks + back.pages, 1)
    numbers = {name: number for number, page in numbered for name, _ in page.anchors}
    if body.compositor.references:
        body = setting.body(numbers)
    if back.compositor.references:
        back = back_setting.back(numbers)
    footer = partial(_footer, book, body.compositor, Box(area.x, area.bottom + 4, area.width, _FOOTER - 2))
    bare = blanks + (body.pages[:1] if book.has_cover_page or most == 1 else [])
    return [
        BookPage(Face(size, (*page.marks, *(() if page in bare else footer(number)))), page.anchors, page.links)
        for number, page in enumerate(body.pages + blanks + back.pages, 1)
    ]


def _fit_back_page(usual: _Setting) -> _Setting:
    """Choose the largest type in which the back page fits. If none does, it runs over at the usual size."""
    larger = [replace(usual, columns=1).scaled(share) for share in _BACK_IN_ONE_COLUMN]
    for setting in larger + [usual.scaled(share) for share in _BACK_IN_COLUMNS]:
        # Larger type may raise an error, such as a table that no longer fits across, which is not the designer's.
        trial = replace(setting, report=Report())
        with suppress(Problem):
            if len(trial.back({}).pages) <= 1 and not trial.report.failed:
                return setting
    return next((setting for setting in map(usual.scaled, _SHRINKING) if len(setting.back({}).pages) <= 1), usual)


def _fit_body(usual: _Setting, most: int | None) -> tuple[_Setting, _Attempt]:
    """Choose the size of the type and whether to list the contents, so as to take no more than `most` pages."""
    book, theme = usual.book, usual.book.theme
    for share in (1,) if most is None else _SHRINKING:
        setting = replace(usual.scaled(share), listed=bool(theme.contents and book.headings))
        made = setting.body({})
        if most is None or len(made.pages) <= most:
            break
    if theme.contents is None and len(made.pages) > 1 + book.has_cover_page and len(book.contents()) > 2:
        listed = replace(setting, listed=True)
        with_contents = listed.body({})
        if most is None or len(with_contents.pages) <= most:
            setting, made = listed, with_contents
    return _without_last_page(setting, made) or (setting, made)


def _without_last_page(setting: _Setting, made: _Attempt) -> tuple[_Setting, _Attempt] | None:
    """Set the text a little closer, if that saves a last page that is nearly empty."""
    book = setting.book
    full_pages = len(made.pages) - 1 - book.has_cover_page
    if made.pages[-1].height / setting.area.height >= min(_NEARLY_EMPTY, full_pages * _MOST_SAVED):
        return None
    closer = replace(setting, line_height=_CLOSE_LINES)
    smaller = [] if book.theme.own_font_size else [closer.scaled(0.95)]
    for trial in closer, *smaller:
        tried = trial.body({})
        if len(tried.pages) < len(made.pages):
            return trial, tried
    return None


def _warn_of_overruns(book: Manuscript, back_pages: int, pages: int, most: int | None, report: Report) -> None:
    if back_pages > 1:
        message = f"the back page runs to {back_pages} pages, and does not fit on one in smaller type"
        place = next(block.place for block in walk(book.back) if not isinstance(block, Heading))
        report.warn("too-many-pages", message, place, "shorten it, or move back_page() further down")
    if most and pages > most:
        message = f"even in smaller type this takes {pages} pages, and pages: allows {most}"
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
