"""A drawing's layers as things to draw."""

from punchboard import geometry
from punchboard.art.layers import Layer, Layers, Veil
from punchboard.language.colors import Color
from punchboard.layout.face import Drawn, Group, Shape


def draw_layers(layers: Layers, height: float, current: Color, tinted: bool = False) -> tuple[Drawn, ...]:
    """Layers with no colour of their own are drawn in `current`. With `tinted`, all of them are."""
    marks: list[Drawn] = []
    scale = geometry.shift(0, 0, height)

    def paint(own: Color | None, opacity: float) -> Color:
        color = current if tinted or own is None else own
        return color._replace(alpha=color.alpha * opacity)

    for layer in layers:
        if isinstance(layer, Veil):
            clip = geometry.transformed(layer.clip, scale) if layer.clip else None
            marks.append(Group(draw_layers(layer.layers, height, current, tinted), clip=clip, opacity=layer.opacity))
            continue
        path = geometry.transformed(layer.path, scale)
        if isinstance(layer, Layer):
            marks.append(Shape(path, paint(layer.fill, layer.opacity), even_odd=layer.even_odd))
        else:
            dash = tuple(length * height for length in layer.dash)
            pen = layer.pen._replace(dash_offset=layer.pen.dash_offset * height)
            marks.append(Shape(path, None, paint(layer.color, layer.opacity), layer.width * height, dash, pen=pen))
    return tuple(marks)
