"""A short code for how a face looks, the same on any machine.

Records of printed games hold these codes, so a change to how they are made has everyone reprint everything.
"""

import hashlib
import math
from collections.abc import Callable, Iterable
from dataclasses import astuple
from typing import Any

from punchboard.geometry import Segment
from punchboard.language.colors import BLACK
from punchboard.layout.face import Drawn, Face, Group, Lettering, Picture, Shape
from punchboard.text.fonts import Font
from punchboard.text.shaping import GlyphRun


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def _rounded(number: float) -> str:
    # Machines differ in a sine's last digit. The odd offset keeps round measures away from where that would tip.
    return str(math.floor(number * 1000 + 0.4321))


def _numbers(segment: Segment) -> tuple[float, ...]:
    """Spell a segment as the records do: its coordinates in a row, with a 0 after a move's to tell it from a line."""
    numbers = tuple([number for point in segment.points for number in point])
    return (*numbers, 0) if segment.kind == "move" else numbers


def _tinted(picture: Picture) -> bool:
    """Say whether an icon's colour shows in a way that resvg, given the same file and colour, would not draw."""
    drawing, color = picture.artwork.drawing, picture.color
    if not (drawing and color):
        return False
    if None in drawing.colors and color.alpha < 1:
        return True
    # resvg is not told the colour when the file sets one anywhere.
    return color != BLACK and (drawing.black or (None in drawing.colors and " color=" in drawing.markup))


class _Memo(dict[Any, str]):
    def __init__(self, describe: Callable[[Any], str]) -> None:
        self.describe = describe

    def __missing__(self, key: Any) -> str:
        text = self[key] = self.describe(key)
        return text


class Fingerprints:
    """Faces share most of their words, shapes and measures, so each is described once."""

    def __init__(self) -> None:
        self._faces, self._runs, self._fonts = _Memo(self._face), _Memo(self._run), _Memo(self._font)
        self._values = _Memo(self._value)

    def of(self, face: Face) -> str:
        return self._faces[face]

    def note(self, face: Face, fingerprint: str) -> None:
        """Keep a fingerprint that another process has worked out."""
        self._faces[face] = fingerprint

    def of_pages(self, pages: Iterable[Face]) -> str:
        return digest(" ".join(map(self.of, pages)))

    def _face(self, face: Face) -> str:
        return digest(f"{face.shape} {self._values[face.size]} {self._marks(face.marks)}")

    def _marks(self, marks: tuple[Drawn, ...]) -> str:
        values, run, parts = self._values, self._runs.__getitem__, []
        for mark in marks:
            if isinstance(mark, Lettering):
                setting = values[mark.y, mark.size, mark.color, mark.word_gap]
                parts.append(f"T{values[mark.x]},{setting}{''.join(map(run, mark.runs))}")
            elif isinstance(mark, Shape):
                # A shape with no pen leaves that last field out, as the codes in existing records do.
                parts.append("S" + values[mark if mark.pen else mark[:7]])
            elif isinstance(mark, Group):
                parts.append(f"G{values[mark.transform, mark.clip, mark.opacity]}({self._marks(mark.marks)})")
                if mark.mask:
                    parts.append(f"M({self._marks((mark.mask,))})")
            elif isinstance(mark, Picture):
                parts.append(f"P{mark.artwork.digest}{values[mark.box, mark.color]}{'t' * _tinted(mark)}")
                if mark.artwork.variant:
                    parts.append(f"V{mark.artwork.variant}")
                parts += (f"R{values[astuple(retouch)]}" for retouch in mark.artwork.retouches)
            else:
                parts.append("F" + self._faces[mark])
        return " ".join(parts)

    def _value(self, value: Any) -> str:
        """Describe a number, or tuples of them to any depth, such as colours, paths, boxes and gradients."""
        if isinstance(value, Segment):
            value = _numbers(value)
        if isinstance(value, tuple):
            text = f"({','.join(map(self._values.__getitem__, value))})"
            return text if len(text) < 40 else digest(text)
        return "-" if value is None else _rounded(value)

    def _run(self, run: GlyphRun) -> str:
        glyphs = [glyph.id for glyph in run.glyphs]
        return digest(f"{self._fonts[run.font]}{glyphs}{self._values[run.width]}{self._values[run.color]}")

    def _font(self, font: Font) -> str:
        axes = [f"{tag}={_rounded(value)}" for tag, value in sorted(font.variations.items())]
        return digest(f"{font.source.digest} {' '.join(axes)} {font.fake_bold:d}{font.fake_italic:d}")
