"""What kind of thing a column's cells hold, judged from a sample of them."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from punchboard.files.picture_index import PICTURE_NAME
from punchboard.game.header_words import CARD_WORDS, words_of
from punchboard.language.values import BLANK, Flag, Value
from punchboard.tables.model import Column, Row

_SAMPLE = 200
_LONGEST_LOOKED_AT = 400

_COLOR_CODE = re.compile(
    r"(?:#|0x)(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})|(?:rgb|hsl)a?\([\d\s.,%/]+\)", re.IGNORECASE
)
_IDENTIFIER = re.compile(
    r"[a-z0-9]+(?:[_.:/-][A-Za-z0-9]+)+|[a-z]+(?:[A-Z0-9][a-z0-9]*)+|[A-Z]{1,5}[-_]?\d+[a-z]?|\w+_\w+"
)
_MARK = re.compile(r"[xX✓✔☑✅•]\ufe0f?")
PLACEHOLDER = re.compile(r"[-–—0?/]|\?+|n/?a|none|null|nil|tbd|todo", re.IGNORECASE)
"""People type these where a card has no picture."""
_OTHER_FILES = "eps|psd|ai|pdf|xcf|ttf|otf|mp3|wav|ogg|mp4|json|lua|gd|tscn|tres|html|txt|tex"
_STYLE_NAME = "[a-z]+(?:-[a-z]+)+|color|background|width|height|margin|padding"
# Each pattern must match at the start of a cell. The first that most of a column's cells match says what they are.
_FOR_MACHINES = {
    "style rules": (rf"\{{?\s*(?:{_STYLE_NAME})\s*:[^;]*(?:[;}}#]|\d(?:px|em|pt|%))",),
    "JSON": (r"""\[\s*[\[{"']""", r"""\{\s*["']""", r"\{\s*\w+\s*:[^{}]*,\s*\w+\s*:"),
    "web addresses": (r"(?i:[a-z]+://|www\.|data:\w+/|=image\()\S+$", r"[\w.+-]+@[\w-]+\.[\w.]+$"),
    "paths": (rf"(?:[A-Za-z]:)?[\w ./\\-]*\w\.(?:{_OTHER_FILES})$", r"(?:[A-Za-z]:|\.{0,2})[/\\][\w.-]+[/\\]"),
    "code": (r"[a-z_][\w.]{2,}\([^()]*\)\s*(?:;|$)", r"[a-z_]\w*=[^\s=]+(?:[;,|&]|$)", r".*(?:\(\) *\{|\) *=> )"),
    "timestamps": (r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d",),
    "database keys": (r"[0-9a-fA-F]{8}-?[0-9a-fA-F-]{16,}$",),
}


class Sample:
    """A column with some of its filled cells, spread evenly over the table."""

    def __init__(self, column: Column, rows: Sequence[Row]) -> None:
        self.column, self.words = column, words_of(column.header)
        self.phrase = "_".join(self.words)
        """This is the whole header in the form that the lists of headers use."""
        filled = [value for row in rows if (value := row.values[column.name]) is not BLANK]
        self.filled_share = len(filled) / (len(rows) or 1)
        self.cells: Sequence[Value] = filled[:: len(filled) // _SAMPLE + 1]
        self.texts = [str(cell)[:_LONGEST_LOOKED_AT] for cell in self.cells]

    def says(self, words: frozenset[str]) -> bool:
        """Tell whether the header has one of these words."""
        return not words.isdisjoint(self.words)

    def place_among(self, headers: Sequence[str]) -> int | None:
        """Find the header in a list, with or without words such as "of the card", and give its place there."""
        short = "_".join(word for word in self.words if word not in CARD_WORDS)
        return next((headers.index(phrase) for phrase in (self.phrase, short) if phrase in headers), None)

    def share(self, test: Callable[[str], object]) -> float:
        return sum(1 for text in self.texts if test(text)) / (len(self.texts) or 1)

    @cached_property
    def length(self) -> float:
        """The mean number of characters in a cell. A Chinese or Japanese one says as much as three letters."""
        lengths = (len(text) + (0 if text.isascii() else 2 * sum(c >= "\u2e80" for c in text)) for text in self.texts)
        return sum(lengths) / (len(self.texts) or 1)

    @property
    def distinct_share(self) -> float:
        return len(set(self.texts)) / (len(self.texts) or 1)

    @cached_property
    def are_words(self) -> bool:
        """Most cells are text, and not numbers, ticks, or yes and no."""
        texts = sum(isinstance(cell, str) and not isinstance(cell, Flag) for cell in self.cells)
        return texts > len(self.cells) / 2 and not self.are_ticks

    @cached_property
    def are_ticks(self) -> bool:
        """Every cell says yes or no. A column of nothing but crosses says yes with them, and no with its gaps."""
        if not self.cells:
            return False
        if self.words[:1] in (("is",), ("has",), ("can",)) and set(self.texts) <= {"0", "1"}:
            return True
        crosses = self.filled_share < 1 and self.share(_MARK.fullmatch) == 1
        return crosses or all(isinstance(cell, Flag) for cell in self.cells)

    @property
    def are_sentences(self) -> bool:
        return self.are_words and (self.length > 25 or self.share(_ends_a_sentence) > 0.5)

    @cached_property
    def are_identifiers(self) -> bool:
        """The cells are written for a program, as `stormLate`, `quick_jab` and `SP01` are."""
        return self.share(_IDENTIFIER.fullmatch) >= 0.3 and self.share(lambda text: " " in text) < 0.1

    @cached_property
    def are_pictures(self) -> bool:
        named = self.share(lambda text: PICTURE_NAME.fullmatch(text) and "://" not in text)
        return named > 0 and named >= 0.6 * (1 - self.share(PLACEHOLDER.fullmatch))

    @cached_property
    def are_color_codes(self) -> bool:
        numbered = self.share(lambda text: re.fullmatch(r"#\d{1,4}", text)) == 1  # cards called #001, #002...
        return self.share(_COLOR_CODE.fullmatch) >= 0.6 and not numbered

    @cached_property
    def for_machines(self) -> str | None:
        """Say what the cells are, if they are for a program to read and not for a player."""
        if not self.are_words:
            return None
        kinds = ((kind, re.compile("|".join(patterns))) for kind, patterns in _FOR_MACHINES.items())
        empty = self.share(lambda text: text in ("[]", "{}"))
        return next((kind for kind, pattern in kinds if self.share(pattern.match) >= 0.6 * (1 - empty)), None)


def _ends_a_sentence(text: str) -> bool:
    return text.endswith((".", "!", "?", "。", "！", "？"))
