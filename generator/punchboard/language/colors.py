"""Colours: how they are written, and the arithmetic that keeps text readable on them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from punchboard.diagnostics import Problem, nearest, quote
from punchboard.language.values import variable_name


class Color(NamedTuple):
    """A colour is held as sRGB, with each part from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    def __str__(self) -> str:
        return "#" + "".join(f"{round(part * 255):02x}" for part in (self if self.alpha < 1 else self[:3]))

    @property
    def luminance(self) -> float:
        """This is the relative luminance that WCAG defines."""
        red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in self[:3])
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    def contrast(self, other: "Color") -> float:
        darker, lighter = sorted((self.luminance, other.luminance))
        return (lighter + 0.05) / (darker + 0.05)

    def mix(self, other: "Color", share: float) -> "Color":
        """Move this colour `share` of the way towards the other."""
        share = min(1.0, max(0.0, share))
        red, green, blue = (mine + (theirs - mine) * share for mine, theirs in zip(self[:3], other[:3], strict=True))
        return Color(red, green, blue, self.alpha)

    def ink(self) -> "Color":
        """Choose white or near-black, whichever reads better on this colour."""
        return WHITE if self.contrast(WHITE) >= 3.8 else INK

    def readable(self) -> "Color":
        """Darken this colour until small text in it reads well on white."""
        color = self._replace(alpha=1.0)
        while color.contrast(WHITE) < 4.5:
            color = color.mix(BLACK, 0.08)
        return color


WHITE = Color(1, 1, 1)
BLACK = Color(0, 0, 0)
INK = Color(0.1, 0.1, 0.12)
CLEAR = Color(0, 0, 0, 0)


def parse_color(text: str, named: Mapping[str, Color] | None = None) -> Color:
    """Read one of the game's `named` colours, a CSS colour, or `none`."""
    word = text.strip().lower()
    if named and (own := named.get(variable_name(word))):
        return own
    if word in ("", "none", "transparent"):
        return CLEAR
    if digits := re.fullmatch(r"#([0-9a-f]{3,4})|#?([0-9a-f]{6}|[0-9a-f]{8})", word):
        pairs = "".join(digit * 2 for digit in digits[1]) if digits[1] else digits[2]
        return Color(*(part / 255 for part in bytes.fromhex(pairs)))
    if translucent := re.fullmatch(r"rgba\((.*),\s*(0?\.[0-9]+|0|1|1\.0+)\s*\)", word):
        return parse_color(f"rgb({translucent[1]})")._replace(alpha=float(translucent[2]))
    from PIL import ImageColor

    try:
        return Color(*(min(1.0, part / 255) for part in ImageColor.getrgb(word.replace(" ", ""))))
    except ValueError:
        match = nearest(word, [*(named or ()), *ImageColor.colormap], cutoff=0.7)
        hint = f'did you mean "{match}"?' if match else 'use a name such as seagreen, or a code in quotes: "#2e8b57"'
        raise Problem("bad-value", f"{quote(text)} is not a colour", hint=hint) from None
