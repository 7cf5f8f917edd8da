"""What helps to assemble a split board: glue flaps, alignment marks, each page's label and a plan of the pages."""

from collections.abc import Iterator, Sequence

from punchboard import geometry
from punchboard.geometry import Box
from punchboard.language.colors import INK, WHITE, Color
from punchboard.layout.face import Drawn, Group, Shape
from punchboard.layout.lettering import label
from punchboard.sheets.posters import PosterPage
from punchboard.text.typesetting import TextStyle, Typesetter

SPARE_ART = 1.5
"""The picture carries on this far into a flap, so that a seam glued a little open shows no white."""

_GREY = Color(0.35, 0.35, 0.35)
_FLAP = Color(0.94, 0.94, 0.94)
_WORDS = TextStyle("sans", 7, color=_GREY, valign="middle", max_lines=1)
_TICK = 1.2
_LINE = 3.0


def draw_seams(typesetter: Typesetter, page: PosterPage, pages: Sequence[PosterPage]) -> tuple[list[Drawn], Box]:
    """Return the marks to draw over a page's part of the board, and the strip that is left for its caption."""
    labels = {(other.row - page.row, other.column - page.column): other.label for other in pages}
    placed = page.placed
    marks: list[Drawn] = []
    kept = Box(placed.x, placed.y, page.owned.width, page.owned.height)
    flaps = {
        "right": (kept._replace(x=kept.right + SPARE_ART, width=placed.right - kept.right - SPARE_ART), (0, 1)),
        "bottom": (placed.inset(0, kept.height + SPARE_ART, 0, 0), (1, 0)),
    }
    for side in page.glued:
        flap, step = flaps[side]
        flap = flap._replace(height=flap.height + SPARE_ART * (side == "right" and "bottom" in page.glued))
        marks += [Shape(geometry.rectangle(flap), _FLAP), *_flap_words(typesetter, flap, labels[step])]
    marks += _alignment(page, kept)
    plan = page.map
    if plan is None and page.glued:
        # With no room in the margin, a flap serves: the plan is not needed once that is covered.
        room, last = flaps[page.glued[-1]][0].grown(-0.4), pages[-1].owned
        plan = room.fitted(last.right / last.bottom, at=(0, 0))
    if plan:
        marks += _plan(typesetter, plan, page, pages)

    strip = page.caption or Box(placed.x + 2, placed.bottom + 0.2, placed.width - 4, _LINE)
    length, thickness = max(strip[2:]), min(strip[2:])
    if thickness < 2.5 * _LINE:
        return marks, strip
    advice = "Start with this page, and glue the others onto its flaps, row by row."
    if page.trimmed:
        margins = " and ".join(page.trimmed) + (" margins" if len(page.trimmed) > 1 else " margin")
        under = " and ".join(labels[(0, -1) if side == "left" else (-1, 0)] for side in page.trimmed)
        advice = f"Cut off the {margins}, then glue this page onto {under}, matching the crosses."
    top = thickness - _LINE - 1
    words = [
        *label(typesetter, page.label, Box(0, 0, 16, top), _WORDS._replace(size=18, weight=700, color=INK)),
        *label(typesetter, advice, Box(17, 0, length - 17, top), _WORDS._replace(size=8.5)),
    ]
    if strip.width > strip.height:
        return [*marks, Group(tuple(words), geometry.shift(strip.x, strip.y))], strip.inset(0, top + 1, 0, 0)
    upright = geometry.rotation(-90).then(geometry.shift(strip.x, strip.bottom))
    return [*marks, Group(tuple(words), upright)], strip.inset(top + 1, 0, 0, 0)


def _flap_words(typesetter: Typesetter, flap: Box, neighbor: str) -> Iterator[Drawn]:
    (x, y), length, thickness = flap.center, max(flap[2:]), min(flap[2:])
    box = Box(x - length / 2, y - thickness / 2, length, thickness)
    words = label(typesetter, f"Glue {neighbor} here", box, _WORDS._replace(align="center"))
    yield Group(tuple(words), geometry.rotation(-90 * (flap.height > flap.width), (x, y)))


def _alignment(page: PosterPage, kept: Box) -> Iterator[Drawn]:
    """Draw small crosses, haloed to show on any art, and a dashed line just outside each seam that is cut."""
    arms = [
        line for x, y in page.alignment for line in ([(x - _TICK, y), (x + _TICK, y)], [(x, y - _TICK), (x, y + _TICK)])
    ]
    crosses = tuple(segment for line in arms for segment in geometry.polyline(line))
    yield Shape(crosses, None, WHITE, 0.45)
    yield Shape(crosses, None, INK, 0.15)
    x, y = kept.x - 0.1, kept.y - 0.1
    ends = {"left": (x, page.placed.bottom), "top": (page.placed.right, y)}
    for side in page.trimmed:
        yield Shape(geometry.polyline([(x, y), ends[side]]), None, INK, 0.2, (2.0, 1.2))


def _plan(typesetter: Typesetter, room: Box, here: PosterPage, pages: Sequence[PosterPage]) -> Iterator[Drawn]:
    scale = room.width / pages[-1].owned.right
    for page in pages:
        x, y, width, height = (measure * scale for measure in page.owned)
        box = Box(room.x + x, room.y + y, width, height)
        yield Shape(geometry.rectangle(box), _GREY if page is here else WHITE, _GREY, 0.15)
        if width > 1.5 * len(page.label) + 0.5 and height > 2.6:
            style = _WORDS._replace(size=6, align="center", color=WHITE if page is here else _GREY)
            yield from label(typesetter, page.label, box, style)
