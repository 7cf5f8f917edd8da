"""A face redrawn to spare the printer: outlines for filled areas, dark text, and pale pictures."""

from dataclasses import replace

from punchboard import geometry
from punchboard.language.colors import INK, WHITE, Color
from punchboard.layout.face import Drawn, Face, Gradient, Group, Lettering, Picture, Shape
from punchboard.layout.vectors import draw_layers

_SMALL = 30
"""A dark shape of up to this many square mm stays filled: pips and rules cost little ink and carry meaning."""
_LARGE_ICON = 16
_PALE = 0.22
_THICKEST = 0.35


def _dark(color: Color) -> Color:
    """Darken a colour that stood on something dark, since that background is now white."""
    return INK if color.luminance > 0.6 else color.readable()


class LowInk:
    def __init__(self) -> None:
        self._faces: dict[Face, Face] = {}

    def face(self, face: Face) -> Face:
        if face not in self._faces:
            self._faces[face] = replace(face, marks=self._marks(face.marks))
        return self._faces[face]

    def _marks(self, marks: tuple[Drawn, ...]) -> tuple[Drawn, ...]:
        return tuple(map(self._mark, marks))

    def _mark(self, mark: Drawn) -> Drawn:
        if isinstance(mark, Face):
            return self.face(mark)
        if isinstance(mark, Lettering):
            runs = tuple(replace(run, color=_dark(run.color)) if run.color else run for run in mark.runs)
            return mark._replace(color=_dark(mark.color), runs=runs)
        if isinstance(mark, Picture):
            return Group((mark,), opacity=_PALE)
        if isinstance(mark, Shape):
            return _shape(mark)
        if mark.role in ("halo", "ground"):
            return Group(())
        if mark.role == "badge":
            return _badge(mark)
        if mark.role == "code":
            return mark
        return _icon(mark) if mark.role == "icon" else mark._replace(marks=self._marks(mark.marks))


def _shape(shape: Shape) -> Shape:
    fill, box = shape.fill, geometry.bounds(shape.path)
    if shape.stroke:
        shape = shape._replace(stroke_width=min(shape.stroke_width, _THICKEST))
    if isinstance(fill, Gradient):
        if min(color.alpha for color in fill.colors) < 1:
            return shape._replace(fill=None)
        fill = min(fill.colors, key=lambda color: color.luminance)
    if fill is None or (box.width * box.height <= _SMALL and fill.luminance < 0.6):
        return shape
    if fill.alpha < 1:
        return shape._replace(fill=None)
    return shape._replace(fill=WHITE, stroke=shape.stroke or (fill if fill.luminance < 0.75 else fill.mix(INK, 0.25)))


def _line(color: Color) -> Color:
    """Choose the colour for the outline of a large icon."""
    return color if 0.6 < color.luminance < 0.95 else _dark(color)


def _badge(badge: Group) -> Group:
    """A small badge is left as it is, since its colour is its meaning. A large one becomes a ring round its symbol."""
    plate, symbol = badge.marks
    assert isinstance(plate, Group) and isinstance(symbol, Group)
    side, shape = plate.transform.a, plate.marks[-1]
    assert isinstance(shape, Shape) and isinstance(shape.fill, Color)
    if side * side <= _SMALL:
        return badge
    line = shape.fill if shape.fill.luminance < 0.75 else shape.fill.mix(INK, 0.25)
    ring = shape._replace(fill=WHITE, stroke=line, stroke_width=_THICKEST / side, rounded=True)
    return badge._replace(marks=(plate._replace(marks=(ring,)), _icon(symbol)))


def _icon(icon: Group) -> Group:
    if icon.marks and isinstance(icon.marks[0], Picture):
        return icon._replace(marks=(_pictured_icon(icon.marks[0]),))
    shapes = [mark for mark in icon.marks if isinstance(mark, Shape)]
    colors = {shape.fill for shape in shapes if isinstance(shape.fill, Color)}
    if len(colors) != 1:
        return icon
    color, side = colors.pop(), icon.transform.a
    if side > _LARGE_ICON:
        line = _line(color)
        return icon._replace(marks=tuple(Shape(shape.path, None, line, 0.25 / side, rounded=True) for shape in shapes))
    return icon._replace(marks=tuple(shape._replace(fill=_dark(color)) for shape in shapes))


def _pictured_icon(picture: Picture) -> Drawn:
    drawing, box, current = picture.artwork.drawing, picture.box, picture.color
    if not (drawing and current):
        return picture
    colors = {current} if drawing.black else {color or current for color in drawing.colors}
    if len(colors) != 1 or not drawing.vectors:
        return picture._replace(color=_dark(current))
    color, large = colors.pop(), box.height > _LARGE_ICON
    marks = draw_layers(drawing.vectors, box.height, _line(color) if large else _dark(color), tinted=True)
    frame = geometry.rectangle(box._replace(x=0, y=0))
    return Group(tuple(map(_outlined, marks)) if large else marks, geometry.shift(box.x, box.y), frame)


def _outlined(mark: Drawn) -> Drawn:
    if isinstance(mark, Group):
        return mark._replace(marks=tuple(map(_outlined, mark.marks)))
    assert isinstance(mark, Shape)
    if isinstance(mark.fill, Color):
        return Shape(mark.path, None, mark.fill, rounded=True)
    # A dot is a very short stroke, and would all but vanish if it were thinned.
    boxes = map(geometry.bounds, geometry.figures(mark.path))
    dotted = mark.dash or any(max(box.width, box.height) < mark.stroke_width for box in boxes)
    return mark if dotted else mark._replace(stroke_width=min(mark.stroke_width, 2 * _THICKEST))
