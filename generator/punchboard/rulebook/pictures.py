"""Drawing one picture, of pieces or of a file, in a box."""

from punchboard import geometry
from punchboard.geometry import Box, Path
from punchboard.language.colors import WHITE, Color
from punchboard.layout.face import Drawn, Group, Shape
from punchboard.rulebook.blocks import Exhibit, PlacedFace

_EDGE, _SHADOW = Color(0.45, 0.45, 0.48), Color(0, 0, 0, 0.16)


def face_outline(placed: PlacedFace) -> Path:
    box = Box(0, 0, *placed.face.size)
    return (
        geometry.rectangle(box, placed.corner)
        if placed.face.shape == "rect"
        else geometry.outline(placed.face.shape, box)
    )


def draw_exhibit(exhibit: Exhibit, box: Box, accent: Color) -> list[Drawn]:
    """Draw the picture centred in the box, as large as fits."""
    box = box.fitted(exhibit.size.width / exhibit.size.height)
    onto = geometry.shift(box.x, box.y, box.width / exhibit.size.width)
    marks: list[Drawn] = []
    for placed in exhibit.faces:
        outline, transform = face_outline(placed), placed.transform.then(onto)
        face = Group((placed.face,), transform, outline)
        edge = geometry.transformed(outline, transform)
        shadow = Shape(geometry.transformed(edge, geometry.shift(0.25, 0.35)), _SHADOW)
        marks += [shadow, Shape(edge, WHITE), face, Shape(edge, None, _EDGE, 0.15)] if placed.piece else [face]
    for color, width in (WHITE, 1.1), (accent, 0.7):
        marks += [Shape(geometry.transformed(ring, onto), None, color, width, rounded=True) for ring in exhibit.rings]
    return [*marks, Group(exhibit.overlay, onto)] if exhibit.overlay else marks
