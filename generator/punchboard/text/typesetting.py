"""From text and a style to paragraphs of shaped words."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import groupby, islice
from operator import attrgetter
from typing import Any, NamedTuple

from punchboard.art.icons import IconLibrary
from punchboard.language.colors import BLACK, Color
from punchboard.text import bidi, lists
from punchboard.text.breaks import LINE_END, OBJECT, UNSPACED, beyond_alphabets, split_words
from punchboard.text.hyphenation import find_language, hyphenated
from punchboard.text.library import FontLibrary
from punchboard.text.markup import MAYBE_MARKUP, Span, parse_markup
from punchboard.text.shaping import GlyphRun, Voice, Word

DEFAULT_MIN_SIZE = 6.0
_PLAIN = attrgetter("plain")

Recipe = tuple[tuple[Any, ...], str, int, int | None]
"""By this, any typesetter of the game makes the same run: its voice, text, level, and place among that text's runs.

An icon has None for its place.
"""


class Notch(NamedTuple):
    """A corner of a text's box that the text keeps out of. Its measures are in mm."""

    at_bottom: bool
    at_right: bool
    width: float
    height: float


class TextStyle(NamedTuple):
    font: str = "body"
    size: float = 10
    """Both sizes are in points."""
    min_size: float = DEFAULT_MIN_SIZE
    weight: int = 400
    italic: bool = False
    color: Color = BLACK
    align: str = "start"
    """This is `left`, `center`, `right`, `justify`, or `start` for the side on which the language begins."""
    valign: str = "top"
    line_height: float = 1.2
    """Line height, paragraph gap and letter spacing are in ems."""
    paragraph_gap: float = 0.3
    letter_spacing: float = 0
    max_lines: int = 0
    outline: Color | None = None
    outline_width: float = 0.3
    """The outline reaches this many mm beyond the letters."""
    small_caps: bool = False
    bullets: bool = False
    hyphenate: str = ""
    """Words are divided by the rules of this language, if one is named."""
    shadow: Color | None = None
    shadow_offset: tuple[float, float] = (0.3, 0.3)
    """The shadow's offset and blur are in mm."""
    shadow_blur: float = 0.6
    same_size: bool = False
    notches: tuple[Notch, ...] = ()


class Paragraph(NamedTuple):
    words: Sequence[Word]
    level: int | None = None
    """This is the paragraph's bidi level, or None if nothing in it runs right to left."""
    indent: float = 0
    """In a list item, every line but the first starts this many ems in."""


class Passage(NamedTuple):
    """Shaped text, ready to be broken into lines at any size and width."""

    paragraphs: Sequence[Paragraph]
    cap_height: float

    @property
    def plain(self) -> bool:
        return all(all(map(_PLAIN, paragraph.words)) for paragraph in self.paragraphs)

    def missing(self) -> str:
        """Return the characters that no font has."""
        return "".join(dict.fromkeys("".join(run.missing for run in self._unusual_runs())))

    def uncolored(self) -> str:
        """Return the emoji that no colour font has."""
        return "".join(dict.fromkeys(run.uncolored for run in self._unusual_runs()))

    def _unusual_runs(self) -> list[GlyphRun]:
        return [run for paragraph in self.paragraphs for word in paragraph.words if not word.plain for run in word.runs]


def _language(text: str) -> str:
    if not beyond_alphabets(text):
        return ""
    if re.search("[\u3040-\u30ff]", text):
        return "ja"
    if re.search("[\uac00-\ud7af]", text):
        return "ko"
    return "zh" if re.search(UNSPACED, text) else ""


def _words(text: str, voice: Voice) -> list[Word]:
    known, shape = voice.words.get, voice.word
    return [known(word) or shape(word) for word in split_words(text)]


class Typesetter:
    def __init__(
        self,
        fonts: FontLibrary,
        icons: IconLibrary,
        colors: Mapping[str, Color] | None = None,
        translation: str | None = None,
    ) -> None:
        """`translation` is the language given with `--language`, which wins over the one that `hyphenate` names."""
        self.translation = translation
        self.fonts, self.icons, self.colors = fonts, icons, colors
        self._voices: dict[tuple[object, ...], Voice] = {}
        self._recipes: dict[GlyphRun, Recipe] = {}
        self._listed: dict[Voice, int] = {}
        """So many of each voice's kept texts already have recipes."""

    def voice(self, style: TextStyle, span: Span = Span(""), language: str = "") -> Voice:  # noqa: B008
        weight = min(900, max(700, style.weight + 200)) if span.bold else style.weight
        # Emphasis within italics is upright.
        font, italic = span.font or style.font, style.italic != span.italic
        marks = span.underline, span.strike, span.script, style.small_caps
        return self._voice((font, weight, italic, style.letter_spacing, language, span.color, span.link, *marks))

    def _voice(self, key: tuple[Any, ...]) -> Voice:
        if key not in self._voices:
            self._voices[key] = Voice(self.fonts, self.fonts.family(key[0]), *key[1:])
        return self._voices[key]

    def recipes(self) -> dict[GlyphRun, Recipe]:
        """Give a recipe for each run that is kept for reuse."""
        recipes = self._recipes
        for key, voice in self._voices.items():
            for (text, level), runs in islice(voice.kept.items(), self._listed.get(voice, 0), None):
                for at, run in enumerate(runs):
                    recipes[run] = key, text, level, at
            self._listed[voice] = len(voice.kept)
            for (_, text, level), run in voice.icons.items():
                recipes[run] = key, text, level, None
        return recipes

    def run_of(self, recipe: Recipe) -> GlyphRun:
        key, text, level, at = recipe
        if at is None:
            return self._voice(key).icon(self.icons.require(text.strip(":")), text, level)
        return self._voice(key).runs(text, level)[at]

    def spans(self, text: str) -> list[Span]:
        """Read a cell's markup, with the game's icons and colours."""
        return parse_markup(text, self.icons.find, self.colors)

    def set_text(self, text: str, style: TextStyle) -> Passage:
        """Shape text that may hold a cell's markup."""
        text = text.strip()
        if MAYBE_MARKUP.search(text):
            return self.set_spans(self.spans(text), style)
        if style.bullets or style.hyphenate or not (text.isascii() and text.isprintable()):
            return self.set_spans([Span(text)], style)
        voice = self.voice(style)
        words = _words(text, voice)
        return Passage([Paragraph(words)] if words else [], voice.font.cap_height)

    def set_spans(self, spans: Sequence[Span], style: TextStyle) -> Passage:
        """Shape text that is already styled, or that must print exactly as it is."""
        if style.hyphenate and (patterns := find_language(self.translation or style.hyphenate)):
            spans = [span if span.icon else span._replace(text=hyphenated(span.text, patterns)) for span in spans]
        lines: list[list[Span]] = [[]]
        for span in spans:
            first, *others = LINE_END.split(unicodedata.normalize("NFC", span.text.replace("\t", " ")))
            lines[-1].append(span if first == span.text else span._replace(text=first))
            lines += [[span._replace(text=other)] for other in others]
        language = _language("".join(span.text for span in spans))
        # However many empty lines part two paragraphs, they make one gap. Those at either end make none.
        paragraphs: list[Paragraph] = []
        items: list[int] = []
        for line in lines:
            item = lists.with_marker(line) if style.bullets else None
            paragraph = self._paragraph(item or line, style, language)
            if item and len(paragraph.words) > 1:
                items.append(len(paragraphs))
            if paragraph.words or (paragraphs and paragraphs[-1].words):
                paragraphs.append(paragraph)
        if paragraphs and not paragraphs[-1].words:
            paragraphs.pop()
        indent = lists.indent_for([paragraphs[at].words[0] for at in items]) if items else 0
        for at in items:
            paragraphs[at] = paragraphs[at]._replace(words=lists.hung(paragraphs[at].words, indent), indent=indent)
        return Passage(paragraphs, self.voice(style).font.cap_height)

    def _paragraph(self, spans: Sequence[Span], style: TextStyle, language: str) -> Paragraph:
        parts = [OBJECT if span.icon else span.text for span in spans]
        text = "".join(parts).rstrip(" ")
        voices = [self.voice(style, span, language) for span in spans]
        base, levels = bidi.levels(text) if bidi.RIGHT_TO_LEFT.search(text) else (None, [0] * len(text))
        if base is None and len(spans) == 1 and not spans[0].icon:
            return Paragraph(_words(text, voices[0]))
        owners = [index for index, part in enumerate(parts) for _ in part]
        words, at = [], 0
        for piece in split_words(text):
            start, at = at, at + len(piece)
            voice = voices[owners[start]]
            if base is None and owners[start] == owners[at - 1] and not spans[owners[start]].icon:
                words.append(voice.words.get(piece) or voice.word(piece))
                continue
            runs: list[GlyphRun] = []
            for (owner, level), places in groupby(range(start, at), key=lambda place: (owners[place], levels[place])):
                span, voice = spans[owner], voices[owner]
                if span.icon:
                    runs.append(voice.icon(span.icon, span.text, level))
                else:
                    runs += voice.runs("".join(text[place] for place in places), level)
            words.append(Word(tuple(runs), voice.hyphen(piece, levels[at - 1])))
        return Paragraph(words, base)
