"""The shadow that a text casts. A soft one is a picture under the text, which itself stays text."""

from collections.abc import Iterator, Sequence

from punchboard import geometry
from punchboard.art.pictures import vector
from punchboard.geometry import Box, path_data
from punchboard.language.colors import Color
from punchboard.layout.face import Drawn, Group, Lettering, Picture, Shape, walk
from punchboard.layout.lettering import letter_outlines
from punchboard.text.typesetting import TextStyle


def shadow_of(marks: Sequence[Drawn], style: TextStyle) -> list[Drawn]:
    shapes = list(_silhouettes(marks, style.shadow)) if style.shadow and style.shadow.alpha else []
    if not (shapes and style.shadow):
        return []
    shadow = (_blurred(shapes, style.shadow_blur),) if style.shadow_blur else tuple(shapes)
    return [Group(shadow, geometry.shift(*style.shadow_offset), opacity=style.shadow.alpha, role="halo")]


def _silhouettes(marks: Sequence[Drawn], color: Color) -> Iterator[Shape]:
    """Yield the letters, their outlines and their icons as shapes of one solid colour."""
    color = color._replace(alpha=1)
    for mark, transform in walk(tuple(marks)):
        if isinstance(mark, Lettering) and (path := letter_outlines(mark)):
            yield Shape(geometry.transformed(path, transform), color)
        elif isinstance(mark, Shape) and mark.path:
            path = geometry.transformed(mark.path, transform)
            yield Shape(path, color, mark.stroke and color, mark.stroke_width, even_odd=mark.even_odd, rounded=True)


def _blurred(shapes: Sequence[Shape], blur: float) -> Picture:
    """Describe the shadow as an SVG drawing, which is turned into pixels at whatever resolution it is printed."""
    from punchboard.art.svg import Drawing

    reach = 1.5 * blur + max(shape.stroke_width for shape in shapes) / 2
    box = geometry.bounds(tuple(segment for shape in shapes for segment in shape.path)).grown(reach)
    box = Box(*(round(measure, 2) for measure in box))
    paths = "".join(
        f'<path d="{path_data(shape.path, 2)}" fill="{shape.fill}" stroke="{shape.stroke or "none"}" '
        f'stroke-width="{shape.stroke_width:.2f}" fill-rule="{"evenodd" if shape.even_odd else "nonzero"}"/>'
        for shape in shapes
    )
    size = f'width="{box.width}" height="{box.height}"'
    markup = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{box.x} {box.y} {box.width} {box.height}">'
        f'<filter id="blur" filterUnits="userSpaceOnUse" x="{box.x}" y="{box.y}" {size} '
        f'color-interpolation-filters="sRGB"><feGaussianBlur stdDeviation="{blur / 2:.3f}"/></filter>'
        f'<g filter="url(#blur)" stroke-linejoin="round">{paths}</g></svg>'
    )
    return Picture(vector(Drawing(box.width / box.height, markup, None, None), "a text's shadow"), box)
