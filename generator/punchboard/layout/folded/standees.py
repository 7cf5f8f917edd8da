"""A standee's strip: it folds over at the head, and its two feet overlap underneath to make a tent."""

from punchboard import geometry
from punchboard.game.model import Component, Item
from punchboard.geometry import Box, Point
from punchboard.language.units import Size
from punchboard.layout.face import Face
from punchboard.layout.folded.panels import fold_lines, in_panel, turned_label
from punchboard.layout.layout_pass import LayoutPass

_FOOT = 0.45
"""A foot is this share of the height, which withstands a knock and keeps the faces near upright."""


def strip_size(size: Size) -> Size:
    return Size(size.width, 2 * size.height * (1 + _FOOT))


def strip_folds(size: Size) -> list[tuple[Point, Point]]:
    """Return the folds of the strip for a standee of this size: at each foot, and at the head."""
    width, height = size
    foot = height * _FOOT
    return [((0, y), (width, y)) for y in (foot, foot + height, foot + 2 * height)]


def standee_sides(layout: LayoutPass, component: Component, item: Item) -> tuple[Face, Face | None]:
    front = layout.front(component, item)
    return front, layout.back(component, item) if component.back else front


def standee_strip(layout: LayoutPass, component: Component, item: Item) -> Face:
    (width, height), bleed = component.size, layout.bleed
    foot = height * _FOOT
    front, back = standee_sides(layout, component, item)
    marks = [turned_label(layout.assets.typesetter, "glue", Box(0, 0, width, foot), 0)]
    for face, top, angle in (back, foot, 180), (front, foot + height, 0):
        if face:
            box = Box(0, top, width, height)
            marks.append(in_panel(face, box, angle, geometry.rectangle(box.inset(-bleed, 0, -bleed, 0))))
    marks += fold_lines(strip_folds(component.size))
    return Face(strip_size(component.size), tuple(marks), bleed=bleed)
