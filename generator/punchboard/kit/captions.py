"""The strip in a sheet's margin that names it and proves its scale."""

from functools import lru_cache

from punchboard import geometry
from punchboard.geometry import Box
from punchboard.language.colors import Color
from punchboard.language.units import Size
from punchboard.layout.face import Drawn, Face, Group, Shape
from punchboard.layout.lettering import label
from punchboard.text.typesetting import TextStyle, Typesetter

GREY = Color(0.35, 0.35, 0.35)
RULER = 50
"""The ruler is this many mm long."""

_STYLE = TextStyle("sans", 6.5, color=GREY, valign="middle", max_lines=1)
_HEIGHT = 3
_LEGEND = 30


@lru_cache(maxsize=1)
def _ruler(typesetter: Typesetter) -> Face:
    """The ruler is a face, so that a PDF holds it once."""
    x = float(_LEGEND)
    ticks = ((x + mm, 2.6 if mm % 10 == 0 else 1.7 if mm % 5 == 0 else 1) for mm in range(RULER + 1))
    lines = [[(x, 2.8), (x + RULER, 2.8)], *([(at, 2.8), (at, 2.8 - height)] for at, height in ticks)]
    scale = Shape(tuple(segment for line in lines for segment in geometry.polyline(line)), None, GREY, 0.12)
    words = label(typesetter, f"Print at 100%: {RULER} mm", Box(0, 0, x - 1, _HEIGHT), _STYLE._replace(align="right"))
    return Face(Size(x + RULER, _HEIGHT), (scale, *words), bleed=1)


def caption(typesetter: Typesetter, strip: Box, title: str, sheet: str) -> Drawn:
    """A long `title` is cut short; `sheet` never is."""
    upright, (x, y) = strip.height > strip.width, strip.center
    length = max(strip.width, strip.height)
    marks: list[Drawn] = []
    room = length
    if length >= RULER + 60:
        room = length - RULER - _LEGEND
        marks.append(Group((_ruler(typesetter),), geometry.shift(room, 0)))
    spare = int(room / 1.15) - len(sheet) - 3
    words = f"{title if len(title) <= spare else title[: max(0, spare - 1)] + '…'} · {sheet}" if spare > 3 else sheet
    marks = [*label(typesetter, words, Box(0, 0, room, _HEIGHT), _STYLE), *marks]
    place = geometry.shift(x - length / 2, y - _HEIGHT / 2).then(geometry.rotation(-90 * upright, (x, y)))
    return Group(tuple(marks), place)
