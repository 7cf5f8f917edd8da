"""Lines of text and icons as things to draw."""

from functools import lru_cache

from punchboard.art.icons import Icon
from punchboard.art.pictures import Artwork, raster
from punchboard.geometry import Box, Segment, shift, transformed
from punchboard.language.colors import Color
from punchboard.language.units import MM_PER_PT
from punchboard.layout.face import Drawn, Group, Lettering, Picture, Shape
from punchboard.text.fonts import Font
from punchboard.text.lines import PlacedLine, fit, place
from punchboard.text.markup import Span
from punchboard.text.shaping import ICON_SIZE, GlyphRun
from punchboard.text.typesetting import TextStyle, Typesetter


def draw_icon(icon: Icon, box: Box, color: Color) -> Drawn:
    """The icon is centred in the box, and as large as fits."""
    box, color = box.fitted(icon.aspect), icon.color or color
    if icon.artwork:
        return Group((Picture(icon.artwork, box, color),), role="icon")
    shapes = tuple(Shape(layer.path, layer.fill or color, even_odd=layer.even_odd) for layer in icon.layers)
    return Group(shapes, shift(box.x, box.y, box.height), role="icon")


def draw_line(line: PlacedLine, size: float, style: TextStyle) -> list[Drawn]:
    marks: list[Drawn] = [Lettering(line.x, line.y, size, style.color, tuple(line.runs), line.word_gap)]
    if not style.outline and not any(run.icon or run.font.bitmap for run in line.runs):
        return marks
    x, em = line.x, size * MM_PER_PT
    halo: list[Segment] = []
    for run in line.runs:
        if run.icon:
            box = Box(x, line.y - run.top * em, run.width * em, ICON_SIZE * em)
            marks.append(draw_icon(run.icon, box, run.color or style.color))
        elif run.font.bitmap:
            marks += _bitmaps(run, x, line.y, em)
        elif style.outline:
            # Outlines are shapes under the letters: setting the text twice would make it copy out twice.
            pen = x
            for glyph in run.glyphs:
                halo += transformed(run.font.outline(glyph.id), shift(pen + glyph.dx * em, line.y - glyph.dy * em, em))
                pen += glyph.advance * em
        x += (run.width + line.word_gap * run.text.isspace()) * em
    if halo:
        marks.insert(
            0, Group((Shape(tuple(halo), None, style.outline, 2 * style.outline_width, rounded=True),), role="halo")
        )
    return marks


@lru_cache(maxsize=4096)
def _bitmap(font: Font, glyph: int) -> Artwork | None:
    data = font.shaper.get_glyph_color_png(glyph).data
    return raster(data, font.name) if data else None


def _bitmaps(run: GlyphRun, x: float, y: float, em: float) -> list[Drawn]:
    """Draw colour emoji, which their fonts hold as pictures."""
    marks: list[Drawn] = []
    for glyph in run.glyphs:
        if artwork := _bitmap(run.font, glyph.id):
            above, below = run.font.reach(glyph.id)
            box = Box(x, y - above * em, glyph.advance * em, (above + below) * em)
            marks.append(Group((Picture(artwork, box.fitted(artwork.aspect)),), role="icon"))
        x += glyph.advance * em
    return marks


def label(typesetter: Typesetter, text: str, box: Box, style: TextStyle) -> list[Drawn]:
    """Set Punchboard's own words, such as a sheet's name. What cannot fit is cut short with an ellipsis.

    A designer's text goes through a template instead, where not fitting is an error.
    """
    text = text[:2000]
    while True:
        passage = typesetter.set_spans([Span(text)], style)
        if missing := passage.missing():
            text = "".join("?" if char in missing else char for char in text)
            passage = typesetter.set_spans([Span(text)], style)
        block = fit(passage, style, style.size, box.width, box.height)
        if block.fits(box.width, box.height, style.max_lines):
            return [mark for line in place(block, style, box) for mark in draw_line(line, block.size, style)]
        text = text[: min(len(text) - 2, len(text) * 9 // 10)].rstrip() + "…" if len(text) > 2 else ""
        if not text:
            return []
