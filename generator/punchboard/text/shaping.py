"""Words as positioned glyphs, shaped by HarfBuzz once and then reused. Measures are in ems."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

import uharfbuzz as hb

from punchboard.art.icons import Icon
from punchboard.language.colors import Color
from punchboard.text.breaks import SOFT_HYPHEN
from punchboard.text.emoji import COLOR_SELECTOR, MAYBE_EMOJI, wants_color
from punchboard.text.fonts import Family, Font
from punchboard.text.library import FontLibrary, covers

ICON_SIZE = 1.08
_ICON_BEARING = 0.03
_NO_LIGATURES = {"liga": False, "clig": False}
_SMALL_CAPITALS = _NO_LIGATURES | {"smcp": True}
_SMALL_CAPITAL_SCALE = 0.78
_SCRIPT_SCALE = 0.68
_SCRIPT_RISE = {"sup": 0.33, "sub": -0.14}
_WIDTH, _PLAIN = attrgetter("width"), attrgetter("plain")


class Glyph(NamedTuple):
    id: int
    text: str
    """It is copied out as this text. When several glyphs make one letter, one carries the text and the advance."""
    advance: float
    dx: float = 0
    dy: float = 0
    """Unlike a page's y, this counts upwards."""
    stretched: bool = False
    """Its advance includes other glyphs or letter spacing, which a PDF reader must not take for a gap."""


@dataclass(slots=True, eq=False)
class GlyphRun:
    """Glyphs of one font and direction, from left to right; or an icon."""

    font: Font
    text: str
    glyphs: tuple[Glyph, ...]
    width: float
    top: float = 0
    bottom: float = 0
    level: int = 0
    icon: Icon | None = None
    color: Color | None = None
    link: str | None = None
    missing: str = ""
    """No font has these characters."""
    uncolored: str = ""
    """These emoji print in one colour, since no colour font has them."""
    scale: float = 1
    """The glyphs are drawn at this share of the line's size. `width`, `top` and `bottom` already allow for it."""
    rise: float = 0
    """Its baseline lies this far above the line's."""
    underline: bool = False
    strike: bool = False
    marked: bool = False
    """The run is scaled, or has a line under or through it."""

    @property
    def plain(self) -> bool:
        """Say whether the run is only ordinary letters, with nothing missing and nothing else to draw."""
        return not (self.marked or self.icon or self.missing or self.uncolored or self.font.bitmap)

    def scaled(self, scale: float, rise: float = 0) -> "GlyphRun":
        width, top, bottom = self.width * scale, self.top * scale + rise, self.bottom * scale - rise
        return replace(self, width=width, top=top, bottom=bottom, scale=self.scale * scale, rise=rise, marked=True)

    def letters(self) -> list["GlyphRun"]:
        """Split the run into letters, from left to right. Accents come before the glyph that carries their letter."""
        if self.icon:
            return [self]
        letters, start = [], 0
        for end, glyph in enumerate(self.glyphs, 1):
            if glyph.text or end == len(self.glyphs):
                glyphs, start = self.glyphs[start:end], end
                width = sum(each.advance for each in glyphs) * self.scale
                letters.append(replace(self, text=glyph.text, glyphs=glyphs, width=width))
        return letters


class Word:
    """A word is whatever lies between two places where a line may break."""

    __slots__ = ("advance", "ending", "plain", "runs", "width")

    def __init__(self, runs: tuple[GlyphRun, ...], hyphen: GlyphRun | None = None) -> None:
        ending = runs
        while ending and ending[-1].text.isspace():
            ending = ending[:-1]
        self.runs = runs
        self.ending = (*ending, hyphen) if hyphen else ending
        """At the end of a line these runs are drawn instead: spaces are dropped, and a soft hyphen shows."""
        self.advance: float = sum(map(_WIDTH, runs))
        self.width: float = sum(map(_WIDTH, self.ending))
        self.plain = all(map(_PLAIN, runs))

    @property
    def hyphen(self) -> GlyphRun | None:
        """Return the hyphen that shows when the word ends a line, if it is only part of a longer word."""
        return self.ending[-1] if self.ending and self.ending[-1] not in self.runs else None

    def after(self, runs: tuple[GlyphRun, ...]) -> "Word":
        return Word(runs + self.runs, self.hyphen)


def _invisible(char: str) -> bool:
    """Joiners, direction marks and variation selectors steer shaping but need no glyph."""
    return unicodedata.category(char) == "Cf" or "\ufe00" <= char <= "\ufe0f" or "\U000e0100" <= char <= "\U000e01ef"


def _clusters(text: str) -> Iterator[str]:
    cluster = ""
    for char in text:
        attached = unicodedata.category(char)[0] == "M" or _invisible(char) or "\U0001f3fb" <= char <= "\U0001f3ff"
        if cluster and not attached and not (cluster[-1] == "\u200d" and char > "\u2100"):
            yield cluster
            cluster = ""
        cluster += char
    if cluster:
        yield cluster


def _capital(char: str, font: Font) -> str:
    capital = "ẞ" if char == "ß" else char.upper()
    return capital if len(capital) == 1 and font.source.has(capital) else char


class Voice:
    """Shapes words in one family, weight and slant, falling back to other fonts character by character."""

    def __init__(
        self,
        library: FontLibrary,
        family: Family,
        weight: int,
        italic: bool,
        spacing: float = 0,
        language: str = "",
        color: Color | None = None,
        link: str | None = None,
        underline: bool = False,
        strike: bool = False,
        script: str = "",
        small_caps: bool = False,
    ) -> None:
        self.underline, self.strike, self.script, self.small_caps = underline, strike, script, small_caps
        self.library, self.weight, self.italic, self.spacing = library, weight, italic, spacing
        self.language, self.color, self.link = language, color, link
        self.font = family.pick(weight, italic)
        self.words: dict[str, Word] = {}
        self.kept: dict[tuple[str, int], tuple[GlyphRun, ...]] = {}
        """These are the runs that have been shaped, by their text and level."""
        self.icons: dict[tuple[Icon, str, int], GlyphRun] = {}

    def word(self, text: str) -> Word:
        """Shape left-to-right text, and keep it in `words` for next time."""
        word = self.words[text] = Word(self.runs(text), self.hyphen(text))
        return word

    def hyphen(self, text: str, level: int = 0) -> GlyphRun | None:
        return self.runs("-", level)[0] if text.endswith(SOFT_HYPHEN) else None

    def runs(self, text: str, level: int = 0) -> tuple[GlyphRun, ...]:
        """Shape text as a run for each font that it needs, in the order of reading."""
        if (text, level) not in self.kept:
            bare = text.rstrip(" ")
            if bare and bare != text:
                self.kept[text, level] = self.runs(bare, level) + self.runs(text[len(bare) :], level)
            else:
                shaped = [run for part in self._by_font(text) for run in self._shaped(*part, level)]
                self.kept[text, level] = tuple(map(self._marked, shaped))
        return self.kept[text, level]

    def icon(self, icon: Icon, text: str, level: int = 0) -> GlyphRun:
        """Make room for an icon as tall as the line, centred on the capitals so that it sits level."""
        if (icon, text, level) not in self.icons:
            top, width = (self.font.cap_height + ICON_SIZE) / 2, ICON_SIZE * icon.aspect + 2 * _ICON_BEARING
            run = GlyphRun(self.font, text, (), width, top, ICON_SIZE - top, level, icon, self.color, self.link)
            self.icons[icon, text, level] = self._marked(run)
        return self.icons[icon, text, level]

    def _marked(self, run: GlyphRun) -> GlyphRun:
        if self.underline or self.strike:
            run.underline, run.strike, run.marked = self.underline, self.strike, True
        return run.scaled(_SCRIPT_SCALE, _SCRIPT_RISE[self.script]) if self.script else run

    def _shaped(self, text: str, font: Font, level: int) -> list[GlyphRun]:
        """A font with no small capitals of its own has them made from its capitals."""
        if not self.small_caps or font.has_small_caps:
            return [self._shape(text, font, level)]
        runs = []
        for lower, clusters in groupby(_clusters(text), key=str.islower):
            part = "".join(clusters)
            if lower:
                capitals = "".join(_capital(char, font) for char in part)
                runs.append(self._shape(part, font, level, capitals).scaled(_SMALL_CAPITAL_SCALE))
            else:
                runs.append(self._shape(part, font, level))
        return runs

    def _by_font(self, text: str) -> list[tuple[str, Font]]:
        if text.isprintable() and all(map(self.font.source.has, text)) and not MAYBE_EMOJI.search(text):
            return [(text, self.font)]
        parts = groupby(_clusters(text), key=self._font_for)
        return [("".join(clusters), font) for font, clusters in parts]

    def _font_for(self, cluster: str) -> Font:
        visible = "".join(char for char in cluster if not _invisible(char))
        if wants_color(cluster) and (font := self.library.emoji_font(visible, self.font, COLOR_SELECTOR in cluster)):
            return font
        if visible.isspace() or covers(self.font, visible):  # HarfBuzz makes any kind of space from the plain one
            return self.font
        family = self.library.fallback(visible, self.language) if visible[0] >= " " else None
        if family is None:
            return self.font
        styled = family.pick(self.weight, self.italic)
        font = styled if covers(styled, visible) else family.pick(400, False)
        # A thickened or slanted symbol is only a worse symbol.
        return family.pick(400, False) if (font.fake_bold or font.fake_italic) and not visible.isalpha() else font

    def _shape(self, text: str, font: Font, level: int, shown: str = "") -> GlyphRun:
        """`shown` has a character to draw for each one of the text, if they are to differ."""
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, shown or text)))
        buffer.direction = "rtl" if level % 2 else "ltr"
        buffer.language = self.language or "und"  # never the computer's own, which would change the output
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.guess_segment_properties()
        spacing = 0 if level % 2 else self.spacing  # spacing would tear joined letters apart
        hb.shape(font.shaper, buffer, _SMALL_CAPITALS if self.small_caps else _NO_LIGATURES if spacing else None)
        infos, spots = buffer.glyph_infos, buffer.glyph_positions or ()
        clusters = [info.cluster for info in infos]
        letters = _letters(text, clusters)
        glyphs = [
            _glyph(info.codepoint, letters[at], spot.x_advance, spot.x_offset, spot.y_offset, font.upem)
            for at, info, spot in zip(clusters, infos, spots, strict=True)
        ]
        missing = "".join([glyph.text for glyph in glyphs if not glyph.id])
        if spacing or len(letters) < len(glyphs):
            each = iter(glyphs)
            by_letter = [[next(each) for _ in members] for _, members in groupby(clusters)]
            glyphs = [glyph for parts in by_letter for glyph in _as_one_letter(parts, spacing)]
        top = bottom = width = 0.0
        for number, _, advance, _, rise, _ in glyphs:
            above, below = font.reach(number)
            width += advance
            if above + rise > top:
                top = above + rise
            if below - rise > bottom:
                bottom = below - rise
        run = GlyphRun(font, text, tuple(glyphs), width, top, bottom, level, None, self.color, self.link, missing)
        if MAYBE_EMOJI.search(text) and not (missing or font.bitmap or font.source in self.library.files):
            run.uncolored = "".join(filter(wants_color, _clusters(text)))
        return run


def _letters(text: str, clusters: list[int]) -> str | dict[int, str]:
    """Give the text that each cluster stands for, by where in the text it starts."""
    if clusters == list(range(len(text))) and SOFT_HYPHEN not in text:
        return text
    starts = sorted(set(clusters))
    return {at: text[at:end].replace(SOFT_HYPHEN, "") for at, end in pairwise([*starts, len(text)])}


@lru_cache(maxsize=8192)
def _glyph(number: int, text: str, advance: int, dx: int, dy: int, em: int) -> Glyph:
    return Glyph(number, text, advance / em, dx / em, dy / em)


def _as_one_letter(parts: Sequence[Glyph], spacing: float) -> list[Glyph]:
    """Give one glyph the whole cluster's text and advance, and hang the others on it."""
    if len(parts) == 1 and not spacing:
        return list(parts)
    carrier = next((part for part in parts if part.advance), parts[0])
    hung, x, dx = [], 0.0, 0.0
    for part in parts:
        if part is carrier:
            dx = x + part.dx
        else:
            hung.append(Glyph(part.id, "", 0, x + part.dx, part.dy))
        x += part.advance
    return [*hung, Glyph(carrier.id, carrier.text, x + spacing, dx, carrier.dy, stretched=True)]
