"""What imposition is given and what it returns. All in mm, from the page's top left, with y running down."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from punchboard.diagnostics import Place
from punchboard.geometry import Box, Point
from punchboard.language.units import PAPERS, Size


class PrintSettings(NamedTuple):
    """The keys of `print:`, with their defaults."""

    paper: Size = PAPERS["a4"]
    """The paper is measured upright."""
    backs: str = "duplex"
    flip: str = "long"
    back_offset: Point = (0.0, 0.0)
    """Backs move this far right and down, as the back page is seen with the paper upright."""
    bleed: float = 0.0
    bleed_around: str = "piece"
    gap: float = 0.0
    margin: float = 6.35
    marks: str = "crop"
    low_ink: bool = False
    cutter: str = "none"
    corner_radius: float = 3.0


@dataclass(frozen=True)
class Batch:
    """Pieces of one shape and size, to be placed in order."""

    name: str
    """Messages call the batch by this name."""
    kind: str
    """This is its component's kind, such as `card` or `token`."""
    shape: str
    size: Size
    count: int
    backs: bool = False
    place: Place | None = None
    rims: Sequence[Hashable] = ()
    """Each piece may have a value here that says what its back looks like at the edge. Unlike ones are parted."""
    gap: float = 0
    """The packer keeps its pieces at least this far apart."""
    secret: bool = False
    """The pieces may lie face down, so that even a blank back must stay unmarked."""


class Slot(NamedTuple):
    """One side of one piece on a page."""

    batch: int
    piece: int
    """This is the piece's position in its batch."""
    back: bool
    x: float
    """The piece's centre lies at (x, y)."""
    y: float
    angle: float = 0
    """The piece is turned this many degrees clockwise about its centre."""
    bleed: tuple[float, float, float, float] = (0, 0, 0, 0)
    """The face shows this far beyond the cut at its own left, top, right and bottom. Only a rect's differ."""


class Mark(NamedTuple):
    kind: str
    """This is `cut` or `fold`. Either is a line through `points`. A `registration` mark is filled in."""
    points: tuple[Point, ...]


class Page(NamedTuple):
    size: Size
    sheet: int
    """It is printed on this sheet of paper, counting from 1."""
    back: bool
    slots: tuple[Slot, ...]
    marks: tuple[Mark, ...] = ()
    outlined: frozenset[int] = frozenset()
    """The pieces of these batches get a hairline round them, since marks alone cannot show where to cut."""
    caption: Box | None = None
    """This strip is free of pieces and marks, and takes the sheet's name and ruler. It may stand upright."""
    blanks: tuple[Slot, ...] = ()
    """On a page of backs, these are the secret pieces that have none. A neighbour's back keeps off them."""
