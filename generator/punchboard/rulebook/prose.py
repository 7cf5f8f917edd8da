"""Prose as strips, a line to each, set by the text engine that sets the cards."""

from collections.abc import Iterator, Mapping, Sequence

from punchboard.diagnostics import Diagnostic, Place, Problem, Report, listing, quote
from punchboard.geometry import Box
from punchboard.language.colors import INK, Color
from punchboard.language.units import MM_PER_PT
from punchboard.layout.face import Drawn
from punchboard.layout.layout_pass import LayoutPass
from punchboard.layout.lettering import draw_line
from punchboard.rulebook.blocks import Prose, on_paper
from punchboard.rulebook.pictures import draw_exhibit
from punchboard.rulebook.sentences import InlinePicture
from punchboard.rulebook.strips import Keep, Strip, hold
from punchboard.rulebook.theme import Theme
from punchboard.text.emoji import COLOR_HINT, uncolored_message
from punchboard.text.lines import Line, PlacedLine, break_lines, place
from punchboard.text.markup import Span
from punchboard.text.shaping import GlyphRun, Word
from punchboard.text.typesetting import Passage, TextStyle

GREY = Color(0.36, 0.36, 0.39)
LINE_HEIGHT = 1.34
_PAGE_OF = "@"

Passages = dict[tuple[tuple[Span, ...], TextStyle], Passage]
"""Text is kept here once it is shaped, since a book is measured and set many times before its pages are chosen."""


def page_number(anchor: str) -> Span:
    """Lines are broken round a stand-in, so that no page number can move the text that it refers to."""
    return Span("00", link=_PAGE_OF + anchor)


class Compositor:
    """Sets words in a theme. `pages` gives each anchor's page, once an earlier setting has found them."""

    def __init__(
        self,
        layout: LayoutPass,
        theme: Theme,
        size: float,
        pages: Mapping[str, int],
        report: Report,
        line_height: float = LINE_HEIGHT,
        passages: Passages | None = None,
    ) -> None:
        self._passages = {} if passages is None else passages
        self.layout, self.theme, self.pages, self.report = layout, theme, pages, report
        self.em = size * MM_PER_PT
        self.ink = theme.color.readable()
        """This is the theme's colour, made dark enough for small text."""
        self.body = TextStyle(theme.font, size, color=INK, line_height=line_height, paragraph_gap=0)
        self.small = self.body._replace(size=max(6, size * 0.86), color=GREY, line_height=1.25)
        self.display = self.body._replace(font=theme.heading_font, weight=600, color=self.ink, line_height=1.15)
        self.references = 0
        """This counts the page numbers that have been asked for."""

    def extent(self, prose: Prose, style: TextStyle) -> tuple[float, float]:
        """Return the width of the longest word, and of the longest paragraph on one line."""
        paragraphs, em = self._passage(prose, style).paragraphs, style.size * MM_PER_PT
        least = max((word.width for paragraph in paragraphs for word in paragraph.words), default=0)
        most = max((sum(word.advance for word in paragraph.words) for paragraph in paragraphs), default=0)
        return least * em + 0.01, max(least, most) * em + 0.01

    def lines(self, prose: Prose, style: TextStyle, x: float, width: float) -> list[Strip]:
        em = style.size * MM_PER_PT
        passage = self._passage(prose, style)
        passage = passage._replace(
            paragraphs=[
                paragraph._replace(words=[part for word in paragraph.words for part in _divided(word, width / em)])
                for paragraph in passage.paragraphs
            ]
        )
        block = break_lines(passage, style, style.size, max(width, 0.1))
        if block.width > width + 0.1:
            hint = "use fewer columns or levels of indent, a smaller font_size, or a larger page"
            raise Problem("does-not-fit", "there is no room here for even one letter", prose.place, hint)
        block = block._replace(lines=[self._numbered(line, style) for line in block.lines])
        pitch, baseline = style.line_height * em, (style.line_height + passage.cap_height) / 2 * em
        strips = []
        for line in place(block, style, Box(x, 0, width, block.height)):
            marks = draw_line(line._replace(y=baseline), style.size, style)
            marks += self._pictures(line, em, pitch)
            strips.append(Strip(pitch, prose.place, marks, baseline, links=list(_links(line, em, pitch))))
        # No first or last line is left alone in a column.
        hold(strips[:-1][:1] + strips[-2:-1], Keep.FIRMLY)
        return strips

    def _pictures(self, line: PlacedLine, em: float, pitch: float) -> Iterator[Drawn]:
        x = line.x
        for run in line.runs:
            if isinstance(run.icon, InlinePicture) and run.icon.exhibit:
                yield from draw_exhibit(run.icon.exhibit, Box(x, 0, run.width * em, pitch), self.theme.accent)
            x += run.width * em

    def _passage(self, prose: Prose, style: TextStyle) -> Passage:
        spans = tuple(self._referring(prose.spans, style))
        # A passage serves for any size, spacing and alignment.
        key = spans, style._replace(size=0, line_height=0, align="")
        if (passage := self._passages.get(key)) is None:
            passage = self._passages[key] = self.layout.assets.typesetter.set_spans(spans, style)
        if passage.plain:
            return passage
        if missing := passage.missing():
            self._lacking(missing, prose.place)
        if emoji := passage.uncolored():
            self.report.warn("uncolored-emoji", uncolored_message(emoji), prose.place, COLOR_HINT)
        return passage

    def _lacking(self, missing: str, where: Place) -> None:
        names = (f"{quote(char) + ' ' if char.isprintable() else ''}(U+{ord(char):04X})" for char in missing[:5])
        message = f"no font has {listing(names)}"
        hint = "retype it, use an :icon:, or install a font that has it or list one under fonts: in game.yaml"
        self.report.add(
            Diagnostic("warning" if self.layout.draft else "error", "missing-character", message, where, hint)
        )

    def _referring(self, spans: Sequence[Span], style: TextStyle) -> Iterator[Span]:
        """Paper cannot be clicked, so a cross-reference gains its page."""
        for at, span in enumerate(spans):
            if not span.link or span.link.startswith(_PAGE_OF):
                yield span._replace(color=on_paper(span.color)) if span.color else span
                continue
            yield span._replace(color=self.ink if style.color in (INK, GREY) else None)
            if span.link.startswith("#") and (at + 1 == len(spans) or spans[at + 1].link != span.link):
                before = "".join(each.text for each in spans[:at])
                opening, closing = (", ", "") if before.count("(") > before.count(")") else (" (", ")")
                yield Span(f"{opening}{self.theme.words['page']}\u00a0")
                yield from (page_number(span.link[1:]), Span(closing))

    def _numbered(self, line: Line, style: TextStyle) -> Line:
        runs: list[GlyphRun] = []
        for before, run in zip([None, *line.runs], line.runs, strict=False):
            if not (run.link and run.link.startswith(_PAGE_OF)):
                runs.append(run)
            elif before is None or before.link != run.link:
                self.references += 1
                anchor = run.link[1:]
                voice = self.layout.assets.typesetter.voice(style, Span("", link=f"#{anchor}"))
                runs += voice.runs(str(self.pages.get(anchor, 0)))
        return line._replace(runs=runs, width=sum(run.width for run in runs))


def _links(line: PlacedLine, em: float, height: float) -> Iterator[tuple[Box, str]]:
    x = start = line.x
    for run, following in zip(line.runs, [*line.runs[1:], None], strict=False):
        x += run.width * em
        if following is None or following.link != run.link:
            if run.link:
                yield Box(start, 0, x - start, height), run.link
            start = x


def _divided(word: Word, limit: float) -> list[Word]:
    """Split a word that is wider than the line. No hyphen is added, since it may be an address."""
    if word.width <= limit:
        return [word]
    pieces: list[list[GlyphRun]] = [[]]
    used = 0.0
    for letter in (letter for run in word.runs for letter in _letters(run)):
        if pieces[-1] and used + letter.width > limit - 1 and not letter.text.isspace():
            # Pasted text may have nothing but no-break spaces, which are still the best places to part it.
            cut = max((at + 1 for at, run in enumerate(pieces[-1]) if run.text.isspace()), default=len(pieces[-1]))
            pieces[-1:] = pieces[-1][:cut], pieces[-1][cut:]
            used = sum(run.width for run in pieces[-1])
        pieces[-1].append(letter)
        used += letter.width
    return [Word(tuple(piece)) for piece in pieces]


def _letters(run: GlyphRun) -> list[GlyphRun]:
    """Split a run into letters, in reading order."""
    letters = [run] if (run.link or "").startswith(_PAGE_OF) else run.letters()
    return letters[::-1] if run.level % 2 else letters
