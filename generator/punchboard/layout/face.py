"""What there is to draw. In mm from the top left of the trimmed piece, with y running down."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from punchboard.art.layers import Pen
from punchboard.art.pictures import Artwork
from punchboard.geometry import IDENTITY, Box, Path, Point, Transform
from punchboard.language.colors import Color
from punchboard.language.units import Size
from punchboard.text.shaping import GlyphRun


class Gradient(NamedTuple):
    colors: tuple[Color, ...]
    """Evenly spaced."""
    start: Point
    end: Point
    radial: bool = False
    """If so, `start` is the centre and `end` a point on the rim."""


class Shape(NamedTuple):
    path: Path
    fill: Color | Gradient | None = None
    stroke: Color | None = None
    stroke_width: float = 0.25
    dash: tuple[float, ...] = ()
    even_odd: bool = False
    rounded: bool = False
    """Round ends and corners on the stroke."""
    pen: Pen | None = None
    """For a stroke that `rounded` cannot describe."""


class Lettering(NamedTuple):
    """A line of text. Icons and bitmap glyphs among its runs only take up room: other things draw them."""

    x: float
    y: float
    """Of the baseline."""
    size: float
    """Points."""
    color: Color
    runs: tuple[GlyphRun, ...]
    word_gap: float = 0
    """Ems added to each space."""


class Picture(NamedTuple):
    artwork: Artwork
    box: Box
    color: Color | None = None
    """An icon's: what `currentColor` means in its drawing, and what an all-black one is drawn in."""


class Group(NamedTuple):
    marks: "tuple[Drawn, ...]"
    transform: Transform = IDENTITY
    clip: Path | None = None
    """In the group's own coordinates."""
    opacity: float = 1
    role: str = ""
    """`icon` or `halo`: low ink treats these as it treats text."""


@dataclass(frozen=True, eq=False)
class Face:
    """One side of a piece, or a page. Drawn as a mark, it is stored in the PDF once however often it is used."""

    size: Size
    marks: "tuple[Drawn, ...]"
    shape: str = "rect"
    bleed: float = 0
    """How far the drawing carries on beyond the outline."""
    text_boxes: tuple[Box, ...] = ()
    """Round each line of text."""


Drawn = Shape | Lettering | Picture | Group | Face


def walk(marks: tuple[Drawn, ...], transform: Transform = IDENTITY) -> Iterator[tuple[Drawn, Transform]]:
    """Every shape, line of text and picture, with the transform that it is drawn under."""
    for mark in marks:
        if isinstance(mark, Group):
            yield from walk(mark.marks, mark.transform.then(transform))
        elif isinstance(mark, Face):
            yield from walk(mark.marks, transform)
        else:
            yield mark, transform
