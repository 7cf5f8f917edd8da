"""The things to draw. Positions are in mm from the top left of the trimmed piece, with y running down."""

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
    """The colours are evenly spaced."""
    start: Point
    end: Point
    radial: bool = False
    """In a radial gradient, `start` is the centre and `end` a point on the rim."""


class Shape(NamedTuple):
    path: Path
    fill: Color | Gradient | None = None
    stroke: Color | None = None
    stroke_width: float = 0.25
    dash: tuple[float, ...] = ()
    even_odd: bool = False
    rounded: bool = False
    """The stroke has round ends and corners."""
    pen: Pen | None = None
    """A pen gives the ends and corners of a stroke that `rounded` cannot describe."""


class Lettering(NamedTuple):
    """A line of text. Icons and bitmap glyphs among its runs only take up room: other things draw them."""

    x: float
    y: float
    """This is where the baseline lies."""
    size: float
    """The size of the type is in points."""
    color: Color
    runs: tuple[GlyphRun, ...]
    word_gap: float = 0
    """This many ems are added to each space."""


class Picture(NamedTuple):
    artwork: Artwork
    box: Box
    color: Color | None = None
    """Only an icon has a colour. It stands for `currentColor`, and replaces the black of an all-black drawing."""


class Group(NamedTuple):
    marks: "tuple[Drawn, ...]"
    transform: Transform = IDENTITY
    clip: Path | None = None
    """The clip is in the group's own coordinates."""
    opacity: float = 1
    role: str = ""
    """Low ink has a rule of its own for an `icon`, a `halo`, a picture's `ground`, a `badge` and a QR `code`."""
    mask: "Drawn | None" = None
    """The marks show only where this is drawn or, if it is a picture with no clear parts, where it is light."""


@dataclass(frozen=True, eq=False)
class Face:
    """One side of a piece, or a page. Drawn as a mark, it is stored in the PDF once however often it is used."""

    size: Size
    marks: "tuple[Drawn, ...]"
    shape: str = "rect"
    bleed: float = 0
    """The drawing carries on this far beyond the outline."""
    text_boxes: tuple[Box, ...] = ()
    """There is one box round each line of text."""


Drawn = Shape | Lettering | Picture | Group | Face


def walk(marks: tuple[Drawn, ...], transform: Transform = IDENTITY) -> Iterator[tuple[Drawn, Transform]]:
    """Yield every shape, line of text and picture, with the transform that it is drawn under."""
    for mark in marks:
        if isinstance(mark, Group):
            yield from walk(mark.marks, mark.transform.then(transform))
        elif isinstance(mark, Face):
            yield from walk(mark.marks, transform)
        else:
            yield mark, transform
