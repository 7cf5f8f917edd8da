"""A manuscript as one web page, which needs no other file and runs no script."""

import base64
import io
import math
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

import uharfbuzz as hb
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from punchboard import __version__
from punchboard.art.icons import Icon
from punchboard.geometry import Box, Transform, path_data
from punchboard.language.colors import INK, WHITE
from punchboard.language.units import Size
from punchboard.layout.face import Face
from punchboard.layout.layout_pass import LayoutPass
from punchboard.layout.lettering import draw_icon
from punchboard.pdf.raster import rasterize
from punchboard.rulebook.blocks import Exhibit, Prose, on_paper, walk
from punchboard.rulebook.figures import ARROW_ICONS
from punchboard.rulebook.manuscript import Manuscript
from punchboard.rulebook.pictures import face_outline
from punchboard.rulebook.theme import BOX_ICONS, SHIPPED
from punchboard.text.breaks import OBJECT
from punchboard.text.fonts import Font
from punchboard.text.markup import Span

_DPI = 200
_MOST_PIXELS = 1600
_NUMBER = "[+−×-]?[0-9]{1,9}"
_NUMBER_FIRST = f"{_NUMBER}[ ×]{{0,3}}{OBJECT}{{1,4}}"
_ICON_FIRST = f"{OBJECT}{{1,4}} ?{_NUMBER}(?![0-9]*[ ×]{{0,3}}{OBJECT})"
_ICON_AND_NUMBER = re.compile(f"(?:{_NUMBER_FIRST}|{_ICON_FIRST}|{OBJECT})[.,;:!?)]?")


def _unbroken(spans: Sequence[Span]) -> Iterator[tuple[bool, list[Span]]]:
    """Yield runs of spans, each with whether it must stay on one line, as an icon and its number must."""
    text = "".join(OBJECT if span.icon else span.text for span in spans)
    runs = {at: found.start() for found in _ICON_AND_NUMBER.finditer(text) for at in range(*found.span())}
    owners = [number for number, span in enumerate(spans) for _ in (OBJECT if span.icon else span.text)]
    for run, positions in groupby(range(len(text)), key=runs.get):
        parts = groupby(positions, key=owners.__getitem__)
        yield run is not None, [spans[owner]._replace(text="".join(text[at] for at in some)) for owner, some in parts]


def _data(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def _matrix(transform: Transform) -> str:
    return f"matrix({' '.join(f'{part:.4f}' for part in transform)})"


def _width(exhibit: Exhibit) -> float:
    """Return a picture's width in ems, taking the column for 90 mm of 10 point type."""
    width = exhibit.width.of(90) if exhibit.width else exhibit.usual_width or 180
    return round(width / 3.5, 2)


def _dpi(face: Face) -> int:
    return min(_DPI, math.ceil(_MOST_PIXELS * 25.4 / max(face.size)))


class _Definitions:
    """Each face and icon is stored in the page once, however often it is shown."""

    def __init__(self) -> None:
        self.faces: dict[Face, int] = {}
        self.icons: dict[Icon, tuple[int, Face | None]] = {}

    def face(self, face: Face) -> str:
        return f"_f{self.faces.setdefault(face, len(self.faces))}"

    def icon(self, icon: Icon) -> str:
        if icon not in self.icons:
            box = Box(0, 0, 12 * icon.aspect, 12)
            face = Face(Size(box.width, box.height), (draw_icon(icon, box, INK),)) if icon.artwork else None
            self.icons[icon] = len(self.icons), face
        return f"_i{self.icons[icon][0]}"

    def pictures(self) -> Iterator[tuple[str, Size, str]]:
        for dpi, group in groupby(sorted(self.faces, key=_dpi), key=_dpi):
            faces = list(group)
            for face, image in zip(faces, rasterize(faces, dpi), strict=True):
                image.save(stream := io.BytesIO(), "WEBP", quality=82, method=2)
                yield self.face(face), face.size, _data("image/webp", stream.getvalue())


def _subset(font: Font, characters: set[int]) -> str | None:
    wanted = hb.SubsetInput()
    wanted.unicode_set.update(characters)
    wanted.flags = hb.SubsetFlags.NO_HINTING
    for tag, value in font.variations.items():
        wanted.pin_axis_location(font.source.face, tag, value)
    try:
        return _data("font/ttf", hb.SubsetPlan(font.source.face, wanted).execute().blob.data)
    except (RuntimeError, MemoryError):
        return None


def _fonts(book: Manuscript, layout: LayoutPass) -> Iterator[tuple[str, int, bool, str]]:
    """Yield each font with only the letters in use. The browser imitates a style that the family lacks."""
    front = [prose for prose in (book.title, book.tagline, book.facts, book.credit) if prose]
    spans = (
        span for block in walk([*front, *book.blocks, *book.back]) if isinstance(block, Prose) for span in block.spans
    )
    characters = set(map(ord, "".join([*(span.text for span in spans), *book.theme.words.values(), "0123456789. "])))
    styles = [("text", book.theme.font, weight, italic) for weight in (400, 700) for italic in (False, True)]
    for name, family, weight, italic in [*styles, ("display", book.theme.heading_font, 600, False)]:
        font = layout.assets.fonts.family(family).pick(weight, italic)
        if (name == "display" or not (font.fake_bold or font.fake_italic)) and (data := _subset(font, characters)):
            yield name, weight, italic, data


def web_page(book: Manuscript, layout: LayoutPass) -> bytes:
    pages = Environment(
        loader=FileSystemLoader(SHIPPED),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {
        "path": path_data,
        "matrix": _matrix,
        "outline": face_outline,
        "ems": _width,
        "on_paper": on_paper,
        "unbroken": _unbroken,
        "kind": lambda block: type(block).__name__,
    }
    page = pages.get_template("page.html").render(
        book=book,
        theme=book.theme,
        stock=_Definitions(),
        fonts=_fonts(book, layout),
        box_icons={kind: layout.assets.icons.require(name) for kind, name in BOX_ICONS.items()},
        arrows={arrow: layout.assets.icons.require(name) for arrow, name in ARROW_ICONS.items()},
        white=WHITE,
        version=__version__,
    )
    return page.encode(errors="replace")
