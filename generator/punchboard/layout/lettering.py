"""Lines of text and icons as things to draw."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from punchboard.art.icons import Icon
from punchboard.geometry import Box, Path, Segment, Transform, rectangle, shift, transformed
from punchboard.language.colors import Color
from punchboard.language.units import MM_PER_PT
from punchboard.layout.face import Drawn, Group, Lettering, Picture, Shape
from punchboard.text.arcs import Arc
from punchboard.text.emoji import glyph_picture
from punchboard.text.lines import PlacedLine, fit, place
from punchboard.text.markup import Span
from punchboard.text.shaping import ICON_SIZE, GlyphRun
from punchboard.text.typesetting import TextStyle, Typesetter

_RULE_TOPS = {"underline": -0.11, "strike": 0.31}
"""The top of each kind of line lies this many ems above the baseline."""
_RULE_WIDTH = 0.06
_MARKED = attrgetter("marked")


def draw_icon(icon: Icon, box: Box, color: Color) -> Drawn:
    """The icon is centred in the box, and as large as fits."""
    box, color = box.fitted(icon.aspect), icon.color or color
    shapes = tuple(Shape(layer.path, layer.fill or color, even_odd=layer.even_odd) for layer in icon.layers)
    if icon.plate:
        onto, count = shift(box.x, box.y, box.height), len(icon.plate.layers)
        symbol = Group(shapes[count:], onto, role="icon")
        if icon.artwork:
            room = onto.box_around(icon.plate.room)
            symbol = Group((Picture(icon.artwork, room.fitted(icon.artwork.aspect), color),), role="icon")
        return Group((Group(shapes[:count], onto), symbol), role="badge")
    if icon.artwork:
        return Group((Picture(icon.artwork, box, color),), role="icon")
    return Group(shapes, shift(box.x, box.y, box.height), role="icon")


def draw_line(line: PlacedLine, size: float, style: TextStyle) -> list[Drawn]:
    marks: list[Drawn] = [Lettering(line.x, line.y, size, style.color, tuple(line.runs), line.word_gap)]
    marked = any(map(_MARKED, line.runs))
    if not (marked or style.outline or any(run.icon or run.font.bitmap for run in line.runs)):
        return marks
    em = size * MM_PER_PT
    placed = _placed_runs(line, em)
    if marked:
        marks = _letters(line, placed, size, style.color)
    halo: list[Segment] = []
    for run, x, _ in placed:
        y, own_em = line.y - run.rise * em, em * run.scale
        if run.icon:
            box = Box(x, line.y - run.top * em, run.width * em, ICON_SIZE * own_em)
            marks.append(draw_icon(run.icon, box, run.color or style.color))
        elif run.font.bitmap:
            marks += _bitmaps(run, x, y, own_em)
        elif style.outline:
            # Outlines are shapes under the letters: setting the text twice would make it copy out twice.
            halo += _outlines(run, x, y, own_em)
    if marked:
        for path, color in _rules(placed, line.y, em):
            marks.append(Group((Shape(path, color or style.color),), role="icon"))
            halo += path if style.outline else ()
    if halo:
        marks.insert(
            0, Group((Shape(tuple(halo), None, style.outline, 2 * style.outline_width, rounded=True),), role="halo")
        )
    return marks


class _PlacedRun(NamedTuple):
    run: GlyphRun
    left: float
    right: float


def _placed_runs(line: PlacedLine, em: float) -> list[_PlacedRun]:
    placed, x = [], line.x
    for run in line.runs:
        left, x = x, x + (run.width + line.word_gap * run.text.isspace()) * em
        placed.append(_PlacedRun(run, left, x))
    return placed


def _letters(line: PlacedLine, placed: Sequence[_PlacedRun], size: float, color: Color) -> list[Drawn]:
    """A `Lettering` has one size and one baseline, so each smaller or raised run gets one of its own."""
    marks: list[Drawn] = []
    for ordinary, group in groupby(placed, key=lambda each: each.run.scale == 1):
        stretch = list(group)
        if ordinary:
            runs = tuple(each.run for each in stretch)
            marks.append(Lettering(stretch[0].left, line.y, size, color, runs, line.word_gap))
        else:
            for run, x, _ in stretch:
                marks.append(Lettering(x, line.y - run.rise * size * MM_PER_PT, size * run.scale, color, (run,)))
    return marks


def letter_outlines(line: Lettering) -> Path:
    em = line.size * MM_PER_PT
    placed = _placed_runs(PlacedLine(line.runs, line.x, line.y, 0, line.word_gap), em)
    return tuple(segment for run, x, _ in placed if not run.font.bitmap for segment in _outlines(run, x, line.y, em))


def draw_arc(arc: Arc, style: TextStyle, placement: Transform) -> list[Drawn]:
    """All the outlines are drawn first, so that none covers a neighbouring letter."""
    halos: list[Drawn] = []
    letters: list[Drawn] = []
    for run, transform, _ in arc.letters:
        for mark in draw_line(PlacedLine([run], 0, 0, 0, 0), arc.size, style):
            is_halo = isinstance(mark, Group) and mark.role == "halo"
            (halos if is_halo else letters).append(Group((mark,), transform.then(placement)))
    return halos + letters


def _outlines(run: GlyphRun, x: float, y: float, em: float) -> Iterator[Segment]:
    for glyph in run.glyphs:
        yield from transformed(run.font.outline(glyph.id), shift(x + glyph.dx * em, y - glyph.dy * em, em))
        x += glyph.advance * em


def _rules(placed: Sequence[_PlacedRun], baseline: float, em: float) -> Iterator[tuple[Path, Color | None]]:
    """Yield the lines under and through the text, each unbroken for as long as its colour stays the same."""
    for kind, top in _RULE_TOPS.items():
        for (ruled, color), group in groupby(placed, key=lambda each: (getattr(each.run, kind), each.run.color)):
            if ruled:
                stretch = list(group)
                left, right, first = stretch[0].left, stretch[-1].right, stretch[0].run
                rise = first.rise if all(each.run.rise == first.rise for each in stretch) else 0
                height = rise + top * (first.scale if rise else 1)
                yield rectangle(Box(left, baseline - height * em, right - left, _RULE_WIDTH * em)), color


def _bitmaps(run: GlyphRun, x: float, y: float, em: float) -> list[Drawn]:
    """Draw colour emoji, each as a picture."""
    marks: list[Drawn] = []
    for glyph in run.glyphs:
        if picture := glyph_picture(run.font, glyph.id):
            left, top, width, height = (measure * em for measure in picture.box)
            box = Box(x + left + glyph.dx * em, y + top - glyph.dy * em, width, height)
            marks.append(Group((Picture(picture.artwork, box),), role="icon"))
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
