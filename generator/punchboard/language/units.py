"""Lengths and sizes as designers write them. Punchboard works in millimetres; only type is sized in points."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from punchboard.diagnostics import Problem, quote, suggest

MM_PER_PT = 25.4 / 72
MAX_LENGTH = 5000.0
"""Lengths stop at this many millimetres, since a PDF page cannot be much larger."""

_UNITS = {"mm": 1.0, "cm": 10.0, "in": 25.4, "inch": 25.4, "inches": 25.4, '"': 25.4, "pt": MM_PER_PT}
_AMOUNT = re.compile(r"\s*([+-]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+))\s*([a-z]+|%|\")?\s*")
_AT_DPI = re.compile(r"(?<=px)\s*(?:at|@)\s*([0-9]{1,5})\s*(?:dpi|ppi)?\s*$")
_dpi: ContextVar[float | None] = ContextVar("dpi", default=None)


class Size(NamedTuple):
    width: float
    height: float

    def turned(self) -> "Size":
        return Size(self.height, self.width)

    def __str__(self) -> str:
        return f"{round(self.width, 2):g} x {round(self.height, 2):g} mm"


class Length(NamedTuple):
    """A length is some millimetres plus a share of the space that it lies in."""

    mm: float
    share: float = 0.0

    def of(self, whole: float) -> float:
        return self.mm + self.share * whole


PIECE_SIZES = {
    "poker": Size(63.5, 88.9),
    "bridge": Size(57.15, 88.9),
    "trading": Size(63, 88),
    "us": Size(56, 87),
    "euro": Size(59, 92),
    "mini-us": Size(41, 63),
    "mini-euro": Size(44, 68),
    "mini-poker": Size(44.45, 63.5),
    "tarot": Size(70, 120),
    "tarot-us": Size(69.85, 120.65),
    "square": Size(88.9, 88.9),
    "small-square": Size(63.5, 63.5),
    "jumbo": Size(88.9, 139.7),
}
PAPERS = {
    "a5": Size(148, 210),
    "a4": Size(210, 297),
    "a3": Size(297, 420),
    "a2": Size(420, 594),
    "a1": Size(594, 841),
    "a0": Size(841, 1189),
    "letter": Size(215.9, 279.4),
    "legal": Size(215.9, 355.6),
    "tabloid": Size(279.4, 431.8),
}


def _bad_length(text: str, hint: str = "write millimetres, such as 4.5, or add a unit: cm, in or pt") -> Problem:
    return Problem("bad-value", f"{quote(text)} is not a length", hint=hint)


def stated_dpi() -> float | None:
    return _dpi.get()


@contextmanager
def pixels_at(dpi: float | None) -> Iterator[None]:
    """Within this, lengths may be given in `px`, of which there are `dpi` to the inch."""
    token = _dpi.set(dpi)
    try:
        yield
    finally:
        _dpi.reset(token)


def _mm_per_pixel(text: str) -> float:
    if not (dpi := _dpi.get()):
        hint = 'write dpi: 300 at the top of the template, or add it here, as in "75 px at 300 dpi"'
        raise Problem("bad-value", f"{quote(text)} is in pixels, but nothing says how large one is", hint=hint)
    return 25.4 / dpi


def parse_length(text: str, unit: str = "mm") -> Length:
    """Read a length such as `4`, `0.25 in` or `50%`, or a sum such as `100% - 8`."""
    if stated := _AT_DPI.search(text.lower()):
        with pixels_at(int(stated[1])):
            return parse_length(text.lower()[: stated.start()], unit)
    mm = share = 0.0
    # A template's "50% + {{ x }}" gives two signs in a row when x is negative.
    signs = re.sub(r"([+-])\s*-", lambda pair: "-" if pair[1] == "+" else "+", text.lower())
    for term in re.split(r"(?<=\S)\s*(?=[+-])", signs):
        parts = _AMOUNT.fullmatch(re.sub(r"^\s*([+-])\s+", r"\1", term))
        if not parts or (parts[2] or unit) not in (*_UNITS, "%", "px"):
            raise _bad_length(text)
        amount = float(parts[1].replace(",", "."))
        if (parts[2] or unit) == "%":
            share += amount / 100
        elif (parts[2] or unit) == "px":
            mm += amount * _mm_per_pixel(text)
        else:
            mm += amount * _UNITS[parts[2] or unit]
    if not (abs(mm) <= MAX_LENGTH and abs(share) <= 100):
        raise Problem("too-large", f"{quote(text)} is too long", hint=f"lengths go up to {MAX_LENGTH:g} mm")
    return Length(mm, share)


def parse_mm(text: str, unit: str = "mm", signed: bool = False) -> float:
    length = parse_length(text, unit)
    if length.share:
        raise _bad_length(text, "a percentage has nothing to refer to here; use mm, cm, in or pt")
    if length.mm < 0 and not signed:
        raise Problem("bad-value", f"{quote(text)} is negative", hint="use a length of 0 or more")
    return length.mm


def parse_size(text: str, named: dict[str, Size] | None = None) -> Size:
    """Read a size's name, `63 x 88 mm`, or one length for both sides. Any may end in `landscape` or `portrait`."""
    named = named or PIECE_SIZES | PAPERS
    words = text.strip().lower()
    if turn := re.search(r"[\s,-]+(landscape|portrait)$", words):
        short, long = sorted(parse_size(words[: turn.start()], named))
        return Size(long, short) if turn[1] == "landscape" else Size(short, long)
    if stated := _AT_DPI.search(words):
        with pixels_at(int(stated[1])):
            return parse_size(words[: stated.start()], named)
    if size := named.get(re.sub(r"[\s_]+", "-", words)):
        return size
    sides = re.split(r"\s*(?:(?<!p)x|[×*]|by)\s*", words)
    if len(sides) > 2 or not all(_AMOUNT.fullmatch(side) for side in sides):
        similar = [name for name in named if words and words in name]
        hint = f"choose {' or '.join(similar)}" if similar else suggest(words, named, "names")
        raise Problem("bad-value", f"{quote(text)} is not a size", hint=f"{hint} (or give one, such as 63 x 88 mm)")
    unit = re.sub(r"[\d\s.,+-]", "", sides[-1]) or "mm"
    size = Size(parse_mm(sides[0], unit), parse_mm(sides[-1], unit))
    if min(size) < 5:
        hint = "sizes are in millimetres unless you add a unit, as in 2.5 x 3.5 in"
        raise Problem("bad-value", f"{size} is too small to print and cut", hint=hint)
    return size
