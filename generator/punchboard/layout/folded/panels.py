"""What standees and boxes share: faces set into panels, and the lines to fold by."""

from collections.abc import Iterable

from punchboard import geometry
from punchboard.geometry import Box, Path, Point
from punchboard.language.colors import INK, WHITE, Color
from punchboard.layout.face import Drawn, Face, Group, Shape
from punchboard.layout.lettering import label
from punchboard.text.typesetting import TextStyle, Typesetter

NOTE = TextStyle("sans", 7, color=Color(0.4, 0.4, 0.43), align="center", valign="middle", max_lines=1)


def lines(edges: Iterable[tuple[Point, Point]]) -> Path:
    return tuple(segment for edge in edges for segment in geometry.polyline(edge))


def fold_lines(edges: Iterable[tuple[Point, Point]]) -> list[Drawn]:
    """Folds are dark dashes on a white line, so that they show on any picture."""
    path = lines(edges)
    return [Shape(path, None, WHITE, 0.15), Shape(path, None, INK, 0.15, (1.5, 1.0))]


def in_panel(face: Face, box: Box, angle: float, clip: Path) -> Drawn:
    place = geometry.shift(box.x, box.y).then(geometry.rotation(angle, box.center))
    return Group((Group((face,), place),), clip=clip)


def turned_label(typesetter: Typesetter, text: str, box: Box, angle: float, style: TextStyle = NOTE) -> Drawn:
    if angle % 180:
        x, y = box.center
        box = Box(x - box.height / 2, y - box.width / 2, box.height, box.width)
    words = label(typesetter, text, box.inset(1.5, 0.3, 1.5, 0.3), style)
    return Group(tuple(words), geometry.rotation(angle, box.center))
