"""Faces without transparency, which PDF/X-1a forbids.

Whatever is translucent becomes one opaque picture, the ground, together with all that lies under it. Everything else
is drawn over the ground as the vectors that it was.
"""

import hashlib
import io
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops

from punchboard import geometry
from punchboard.art.pictures import Artwork, opened
from punchboard.geometry import Box
from punchboard.language.colors import BLACK, Color
from punchboard.language.units import MM_PER_PT, Size
from punchboard.layout.face import Drawn, Face, Gradient, Group, Lettering, Picture, Shape
from punchboard.layout.vectors import draw_layers
from punchboard.pdf.raster import rasterize

_PER_MM = 6
"""To learn whether something really touches a line of text, both are drawn with this many pixels to the mm."""
_FAINT = 8
"""A change of fewer levels than this, out of 255, does not count as touching."""


class Flattened(NamedTuple):
    face: Face
    lines_lost: int
    """This many lines of text had to become part of the ground."""


class _Layer(NamedTuple):
    """One thing to draw, inside copies of the groups that place and clip it."""

    mark: Drawn
    box: Box
    opaque: bool
    lines: int
    """It holds this many lines of text."""


def flatten(face: Face, dpi: int) -> Flattened:
    layers = list(_layers(face.marks))
    if all(layer.opaque for layer in layers):
        return Flattened(face, 0)
    page = Box(0, 0, *face.size).grown(face.bleed)
    ground: list[_Layer] = []
    above: list[Drawn] = []
    for layer in reversed(layers):
        if layer.opaque and not any(_covers(later, layer, page) for later in ground):
            above.append(layer.mark)
        else:
            ground.append(layer)
    picture = Picture(_ground(tuple(layer.mark for layer in reversed(ground)), page, dpi), page)
    flat = Face(face.size, (picture, *reversed(above)), face.shape, face.bleed, face.text_boxes)
    return Flattened(flat, sum(layer.lines for layer in ground))


def _layers(marks: Sequence[Drawn]) -> Iterator[_Layer]:
    for mark in marks:
        if isinstance(mark, Face):
            mark = Group(mark.marks, clip=geometry.rectangle(Box(0, 0, *mark.size).grown(mark.bleed * 1.2)))
        if isinstance(mark, Shape) and mark.fill and mark.stroke and not _is_opaque(mark):
            # A solid border round a translucent panel can still be a vector.
            yield from _layers([mark._replace(stroke=None), mark._replace(fill=None)])
            continue
        if not isinstance(mark, Group):
            yield _Layer(mark, _bounds(mark), _is_opaque(mark), isinstance(mark, Lettering))
            continue
        inner = list(_layers(mark.marks))
        if mark.mask or mark.opacity < 1:
            box = geometry.box_around(corner for layer in inner for corner in layer.box.corners)
            yield _Layer(mark, _placed(box, mark), False, sum(layer.lines for layer in inner))
        else:
            for layer in inner:
                yield layer._replace(mark=mark._replace(marks=(layer.mark,)), box=_placed(layer.box, mark))


def _placed(box: Box, group: Group) -> Box:
    """Return where a box inside a group lies outside it."""
    if group.clip:
        box = _common(box, geometry.bounds(group.clip))
    return group.transform.box_around(box)


def _common(one: Box, other: Box) -> Box:
    x, y = max(one.x, other.x), max(one.y, other.y)
    return Box(x, y, max(0, min(one.right, other.right) - x), max(0, min(one.bottom, other.bottom) - y))


def _bounds(mark: Shape | Lettering | Picture) -> Box:
    """Return a box that is sure to hold the mark, with room for mitred corners, accents and swashes."""
    if isinstance(mark, Picture):
        return mark.box
    if isinstance(mark, Shape):
        return geometry.bounds(mark.path).grown(2 * mark.stroke_width if mark.stroke else 0)
    em = mark.size * MM_PER_PT
    width = sum(run.width + mark.word_gap * run.text.isspace() for run in mark.runs) * em
    return Box(mark.x, mark.y - em, width, em).grown(em / 2)


def _is_opaque(mark: Drawn) -> bool:
    if isinstance(mark, Picture):
        return _is_opaque_artwork(mark.artwork, mark.color)
    if isinstance(mark, Lettering):
        return all((run.color or mark.color).alpha == 1 for run in mark.runs)
    assert isinstance(mark, Shape)
    fills = mark.fill.colors if isinstance(mark.fill, Gradient) else (mark.fill,)
    return all(color.alpha == 1 for color in (*fills, mark.stroke) if color)


@lru_cache(maxsize=256)
def _is_opaque_artwork(artwork: Artwork, color: Color | None) -> bool:
    drawing = artwork.drawing
    if drawing and drawing.vectors is not None:
        marks = draw_layers(drawing.vectors, 1, color or BLACK, drawing.black and bool(color))
        return all(layer.opaque for layer in _layers(marks))
    if drawing or artwork.retouches:
        return False
    with opened(artwork.data(), artwork.name) as image:
        return not image.has_transparency_data


def _covers(later: _Layer, layer: _Layer, page: Box) -> bool:
    """Boxes decide, except for text: it often shares a box with an icon or a frame that never touches it."""
    shared = _common(_common(later.box, layer.box), page)
    if not (shared.width and shared.height):
        return False
    if not layer.lines:
        return True
    area = _in_pixels(shared)
    both = ImageChops.darker(_footprint(later, page, area), _footprint(layer, page, area))
    return both.getbbox() is not None


def _in_pixels(box: Box) -> tuple[int, int, int, int]:
    left, top = math.floor(box.x * _PER_MM), math.floor(box.y * _PER_MM)
    return left, top, math.ceil(box.right * _PER_MM), math.ceil(box.bottom * _PER_MM)


def _footprint(layer: _Layer, page: Box, area: tuple[int, int, int, int]) -> Image.Image:
    """Return the pixels of an area, white where the layer draws anything."""
    left, top, right, bottom = _in_pixels(_common(layer.box, page))
    box = Box(left / _PER_MM, top / _PER_MM, (right - left) / _PER_MM, (bottom - top) / _PER_MM)
    return _drawn_on(layer.mark, box).crop((area[0] - left, area[1] - top, area[2] - left, area[3] - top))


@lru_cache(maxsize=64)
def _drawn_on(mark: Drawn, box: Box) -> Image.Image:
    """A pixel that the mark leaves alone is white on white paper and black on black."""
    black = Shape(geometry.rectangle(box.grown(1)), BLACK)
    on_white, on_black = rasterize([_cropped((mark,), box), _cropped((black, mark), box)], _PER_MM * 25.4)
    showing_through = ImageChops.difference(on_white, on_black).convert("L")
    return showing_through.point(lambda level: 255 * (level < 255 - _FAINT))


def _cropped(marks: tuple[Drawn, ...], box: Box) -> Face:
    return Face(Size(box.width, box.height), (Group(marks, geometry.shift(-box.x, -box.y)),))


@lru_cache(maxsize=8)
def _ground(marks: tuple[Drawn, ...], page: Box, dpi: int) -> Artwork:
    """Cards that differ only above the ground share one picture."""
    (image,) = rasterize([_cropped(marks, page)], dpi)
    image.save(stream := io.BytesIO(), "PNG", compress_level=1)
    data = stream.getvalue()
    digest = hashlib.sha256(data).hexdigest()
    return Artwork(digest, "a flattened face", page.width / page.height, image.size, data, cutout=False)
