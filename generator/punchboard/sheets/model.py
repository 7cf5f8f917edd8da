"""What imposition is given and what it returns. All in mm, from the page's top left, with y running down."""

from dataclasses import dataclass
from typing import NamedTuple

from punchboard.diagnostics import Place
from punchboard.geometry import Box, Point
from punchboard.language.units import PAPERS, Size


@dataclass(frozen=True)
class PrintSettings:
    """The keys of `print:`, with their defaults."""

    paper: Size = PAPERS["a4"]
    """Upright."""
    backs: str = "duplex"
    flip: str = "long"
    back_offset: Point = (0.0, 0.0)
    """Right and down, as the back page is seen with the paper upright."""
    bleed: float = 0.0
    bleed_around: str = "piece"
    gap: float = 0.0
    margin: float = 6.35
    marks: str = "crop"
    low_ink: bool = False


@dataclass(frozen=True)
class Batch:
    """Pieces of one shape and size, to be placed in order."""

    name: str
    """For messages."""
    kind: str
    """The component's kind."""
    shape: str
    size: Size
    count: int
    backs: bool = False
    place: Place | None = None


class Slot(NamedTuple):
    """One side of one piece on a page."""

    batch: int
    piece: int
    """Its position in the batch."""
    back: bool
    x: float
    """Of the piece's centre."""
    y: float
    angle: float = 0
    """Degrees clockwise about the centre."""
    bleed: tuple[float, float, float, float] = (0, 0, 0, 0)
    """How far the face may show beyond the cut at its own left, top, right and bottom. Equal unless it is a rect."""


class Mark(NamedTuple):
    kind: str
    """`cut` and `fold` are drawn through `points`."""
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Page:
    size: Size
    sheet: int
    """The sheet of paper it is printed on, from 1."""
    back: bool
    slots: tuple[Slot, ...]
    marks: tuple[Mark, ...] = ()
    outlined: frozenset[int] = frozenset()
    """The batches whose pieces get a hairline round them, since marks alone cannot show where to cut."""
    caption: Box | None = None
    """A printable strip, free of pieces and marks, for the sheet's name and ruler. It may stand upright."""
