"""Pictures and icons, in the boxes that they were given, as marks on a face."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from punchboard import geometry
from punchboard.geometry import Box, Transform
from punchboard.language.colors import WHITE, Color
from punchboard.layout.face import Drawn, Group, Picture, Shape
from punchboard.layout.lettering import draw_icon, label
from punchboard.layout.parts import Part
from punchboard.layout.shapes import radii
from punchboard.text.typesetting import TextStyle

if TYPE_CHECKING:
    from punchboard.layout.drawing import Drawer

_PLACEHOLDER = Color(0.94, 0.94, 0.95)
_PLACEHOLDER_STYLE = TextStyle("sans", 7, color=Color(0.42, 0.42, 0.46), align="center", valign="middle")
_AT = {"left": 0.0, "top": 0.0, "right": 1.0, "bottom": 1.0}


def draw_art(drawer: "Drawer", part: Part, box: Box) -> list[Drawn]:
    return _icon(drawer, part, box) if part.icon else _image(drawer, part, box)


def _icon(drawer: "Drawer", part: Part, box: Box) -> list[Drawn]:
    assert part.icon
    box = box.fitted(part.icon.aspect, at=_anchor(part.values))
    drawer.painted(part, box, None, covers=False)
    return [draw_icon(part.icon, box, part.style.color)]


def _image(drawer: "Drawer", part: Part, box: Box) -> list[Drawn]:
    artwork, values = part.artwork, part.values
    drawer.painted(part, box, None, covers=False)
    if artwork is None:
        return _placeholder(drawer, part, box)
    cover = values.get("fit") == "cover"
    whole = box.fitted(artwork.aspect, cover, _anchor(values))
    shown = box if cover else whole
    if not artwork.cutout and "radius" not in values and drawer.opaque and drawer.to_face is drawer.upright:
        drawer.proof.painted(drawer.on_face(shown), None, part.element)
    if artwork.pixels:
        drawer.proof.resolution(artwork.name, artwork.pixels, whole.width * drawer.scale)
    picture: Drawn = Picture(artwork, whole)
    if "radius" in values:
        return [Group((picture,), clip=geometry.rectangle(shown, radii(values, shown)))]
    if cover:
        picture = Group((picture,), clip=geometry.rectangle(shown))
    return [*_reflections(picture, shown, drawer.edges(shown)), picture]


def _placeholder(drawer: "Drawer", part: Part, box: Box) -> list[Drawn]:
    marks: list[Drawn] = [Shape(geometry.rectangle(box, radii(part.values, box)), _PLACEHOLDER)]
    words = box.inset(1, 0, 1, 0)
    if box.height > 16 and (icon := drawer.typesetter.icons.find("image-outline")):
        side = min(10.0, box.width / 2)
        spot = Box(box.x, box.center[1] - side * 0.5 - 2.5, box.width, side)
        marks.append(draw_icon(icon, spot, _PLACEHOLDER_STYLE.color.mix(WHITE, 0.5)))
        words = Box(words.x, spot.bottom, words.width, min(6.0, box.bottom - spot.bottom))
    style = _PLACEHOLDER_STYLE._replace(size=7 / min(1, drawer.scale), min_size=6 / drawer.scale)
    return marks + label(drawer.typesetter, part.content.replace("\\", "/").rpartition("/")[2], words, style)


def _anchor(values: Mapping[str, Any]) -> geometry.Point:
    return _AT.get(values.get("align", ""), 0.5), _AT.get(values.get("valign", ""), 0.5)


def _reflections(picture: Drawn, box: Box, edges: tuple[bool, ...]) -> list[Drawn]:
    """A picture is mirrored into the bleed, not enlarged, so the cut card looks the same with bleed as without."""
    left, top, right, bottom = edges
    # Each copy is a scale and a shift along one axis. It overlaps the picture by 0.05 mm, so that no seam shows.
    across, down = [(1, 0.0)], [(1, 0.0)]
    if left:
        across.append((-1, 2 * box.x + 0.05))
    if right:
        across.append((-1, 2 * box.right - 0.05))
    if top:
        down.append((-1, 2 * box.y + 0.05))
    if bottom:
        down.append((-1, 2 * box.bottom - 0.05))
    return [Group((picture,), Transform(a, 0, 0, d, e, f)) for a, e in across for d, f in down if (a, d) != (1, 1)]
