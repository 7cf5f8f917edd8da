"""What a rulebook is made of, before it is set for paper or for a screen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from punchboard.diagnostics import Place, Problem
from punchboard.geometry import IDENTITY, Path, Transform
from punchboard.language.colors import WHITE, Color
from punchboard.language.units import Length, Size
from punchboard.language.values import Record
from punchboard.layout.face import Face, Shape
from punchboard.text.markup import Span


def on_paper(color: Color) -> Color:
    """Darken a colour that would be lost on a white page, since it may have been chosen for a dark card."""
    return color if color.contrast(WHITE) >= 3 else color.readable()


@dataclass(eq=False)
class Prose:
    """A paragraph, or any other run of styled words."""

    spans: list[Span]
    place: Place
    role: str = "text"
    """This is `text`, `code`, or `detail` for small print."""
    link_places: dict[str, Place] = field(default_factory=dict)
    """Each link's address was typed at this place, which may be below the first line."""

    def __str__(self) -> str:
        return " ".join("".join(span.text for span in self.spans if not span.icon).split())


@dataclass(eq=False)
class Heading:
    words: Prose
    level: int
    anchor: str = ""


@dataclass(eq=False)
class Listing:
    items: "list[list[Block]]"
    start: int | None
    """This is the first item's number, or None for bullets."""
    place: Place


@dataclass(eq=False)
class TableBlock:
    header: "list[list[Block]]"
    """A table whose header cells are all empty has no header."""
    rows: "list[list[list[Block]]]"
    aligns: list[str]
    place: Place


@dataclass(eq=False)
class Callout:
    kind: str
    """This is `example`, `note`, `tip`, `important`, `credits`, or `quote` for one with no title."""
    title: Prose | None
    blocks: "list[Block]"
    place: Place


class PlacedFace(NamedTuple):
    """One face in a picture."""

    face: Face
    transform: Transform = IDENTITY
    corner: float = 0
    """Its corners are rounded to this radius."""
    piece: bool = True
    """A piece is drawn with an edge and a shadow, and a picture file without."""


class Insert(Record):
    """A rulebook's functions return an insert: something to show, rather than text."""

    def field(self, name: str) -> object:
        raise KeyError(name)

    def field_names(self) -> tuple[str, ...]:
        return ()

    def __str__(self) -> str:
        hint = "give it a {{ }} of its own, or put pictures and words together with row(...)"
        raise Problem("bad-expression", "a picture or a list cannot be used as text", hint=hint)


@dataclass(eq=False)
class Exhibit(Insert):
    """A picture of one piece or of several together, measured in the pieces' own mm."""

    size: Size
    faces: tuple[PlacedFace, ...]
    label: str
    """This describes the picture to those who cannot see it."""
    place: Place
    usual_width: float | None = None
    """It is this wide on the page unless `width` is given. None fills the column."""
    width: Length | None = None
    """This is the width that the designer asked for."""
    caption: Prose | None = None
    rings: tuple[Path, ...] = ()
    """These outlines ring the spaces of a board that are pointed out."""
    wide: bool = False
    side: str = ""
    """With `left` or `right`, it stands at that edge and the text flows beside it."""
    captioned: bool = False
    """Its caption was asked for, and is not merely the description that Markdown gives every picture."""
    most_shrinking: float = 0.3
    """It may lose this share of its size to fit the rest of a column."""
    overlay: tuple[Shape, ...] = ()
    """These plain shapes, such as numbered pointers, are drawn over the faces."""


@dataclass(eq=False)
class Figure:
    """Pictures side by side, with words and arrows between them."""

    parts: list[Exhibit | Prose]
    place: Place
    caption: Prose | None = None
    wide: bool = False
    """A wide figure spans the page's columns."""
    explained: bool = False
    """The list that follows explains it, so the two stay together."""

    @property
    def side(self) -> str:
        """Name the edge at which it stands, if text flows beside it."""
        lone = self.parts[0] if len(self.parts) == 1 and not self.wide else None
        return lone.side if isinstance(lone, Exhibit) else ""


class ListEntry(NamedTuple):
    picture: Exhibit | None
    lines: list[Prose]


@dataclass(eq=False)
class EntryList:
    """The list of components, or a glossary."""

    entries: list[ListEntry]
    kind: str
    place: Place


@dataclass(eq=False)
class Divider:
    place: Place
    new_page: bool = False
    back_page: bool = False
    """Whatever follows this divider is the back page."""


Block = Prose | Heading | Listing | TableBlock | Callout | Figure | EntryList | Divider


@dataclass(eq=False)
class Blocks(Insert):
    blocks: list[Block] = field(default_factory=list)


def walk(blocks: Sequence[Block]) -> Iterator[Block]:
    """Yield every block, and every piece of prose within one, in reading order."""
    for block in blocks:
        yield block
        inner: list[Block | None] = []
        if isinstance(block, Heading):
            inner = [block.words]
        elif isinstance(block, Listing):
            inner = [each for item in block.items for each in item]
        elif isinstance(block, TableBlock):
            inner = [each for row in (block.header, *block.rows) for cell in row for each in cell]
        elif isinstance(block, Callout):
            inner = [block.title, *block.blocks]
        elif isinstance(block, Figure):
            inner = [*(part.caption if isinstance(part, Exhibit) else part for part in block.parts), block.caption]
        elif isinstance(block, EntryList):
            inner = [line for entry in block.entries for line in entry.lines]
        yield from walk([each for each in inner if each])
