"""Breaking a passage into lines, and shrinking it until they fit."""

import math
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from punchboard.geometry import Box
from punchboard.language.units import MM_PER_PT
from punchboard.text.bidi import visual_order
from punchboard.text.shaping import GlyphRun, Word
from punchboard.text.typesetting import Paragraph, Passage, TextStyle

_SLACK = 1e-6
_STEP = 0.25
"""The sizes that are tried lie this many points apart."""
_DESCENT = 0.21
_RAGGED = 1.5
"""A word is hyphenated only if the line would otherwise end more than this many ems short."""
_DOWN = {"top": 0, "middle": 0.5, "bottom": 1}
_TOP, _BOTTOM = attrgetter("top"), attrgetter("bottom")


class Line(NamedTuple):
    """A line of a text block is measured in ems."""

    runs: Sequence[GlyphRun]
    """The runs go from left to right, whichever way they are read."""
    width: float
    baseline: float
    """This is how far its baseline lies below the first line's."""
    last: bool
    """This is true of the line that ends a paragraph."""
    right_to_left: bool
    margins: tuple[float, float] = (0, 0)
    """The line keeps this far from the left and the right of its box."""
    listed: bool = False
    """The line is part of a list item, and so is never centred."""


class TextBlock(NamedTuple):
    """A passage in lines. `size` is in points, and the rest in mm."""

    lines: Sequence[Line]
    size: float
    width: float
    height: float
    """The height includes the half leading above and below, which a tight box may leave out."""
    baseline: float
    """The first baseline lies this far below the top."""
    above: float
    """Ink may reach this far above the first baseline."""
    below: float
    """Ink may reach this far below the last baseline."""

    @property
    def ink_height(self) -> float:
        return self.above + self.lines[-1].baseline * self.size * MM_PER_PT + self.below if self.lines else 0

    def fits(self, width: float, height: float, max_lines: int = 0) -> bool:
        too_many = 0 < max_lines < len(self.lines)
        return self.width <= width + _SLACK and self.ink_height <= height + _SLACK and not too_many


class PlacedLine(NamedTuple):
    runs: Sequence[GlyphRun]
    x: float
    y: float
    """The baseline lies at this height."""
    width: float
    """The width is in mm."""
    word_gap: float
    """To justify the line, this many ems are added to each space."""


def _break(words: Sequence[Word], limit: float) -> list[tuple[int, int, float]]:
    """Return each line's first word, the word after its last, and its width."""
    lines, start, x, width = [], 0, 0.0, 0.0
    for at, word in enumerate(words):
        if x + word.width > limit and at > start:
            lines.append((start, at, width))
            start, x = at, 0.0
        width = x + word.width
        x += word.advance
    lines.append((start, len(words), width))
    return lines


def _balanced(words: Sequence[Word], limit: float) -> list[tuple[int, int, float]]:
    """Make as many lines as `_break`, but even ones: centred text looks wrong with one word left over."""
    best = _break(words, limit)
    while 1 < len(best) <= 4:
        longest = max(width for _, _, width in best)
        narrower = _break(words, longest - 0.01)
        if len(narrower) > len(best) or max(width for _, _, width in narrower) >= longest:
            break
        best = narrower
    return best


def _runs(paragraph: Paragraph, start: int, end: int) -> list[GlyphRun]:
    runs = [run for word in paragraph.words[start : end - 1] for run in word.runs]
    runs += paragraph.words[end - 1].ending
    return runs if paragraph.level is None else visual_order(runs, [run.level for run in runs])


def break_lines(
    passage: Passage, style: TextStyle, size: float, width: float, height: float | None = None
) -> TextBlock:
    """A word wider than `width` is left whole, so the block may come out wider.

    `height` matters only to text that flows round corners. Without it, the box is as short as the text allows.
    """
    if style.notches and 0 < width < math.inf:
        return _round_corners(passage, style, size, width, height)
    if style.hyphenate or (style.bullets and any(paragraph.indent for paragraph in passage.paragraphs)):
        return _block(_shaped_lines(passage, style, size, width), passage, style, size)
    em, pitch = size * MM_PER_PT, style.line_height
    split = _balanced if style.align == "center" else _break
    lines: list[Line] = []
    y = 0.0
    for paragraph in passage.paragraphs:
        if not paragraph.words:
            y += pitch * 0.35
            continue
        for start, end, used in split(paragraph.words, width / em + _SLACK / 100):
            last = end == len(paragraph.words)
            lines.append(Line(_runs(paragraph, start, end), used, y, last, paragraph.level == 1))
            y += pitch
        y += style.paragraph_gap
    return _block(lines, passage, style, size)


def _block(lines: Sequence[Line], passage: Passage, style: TextStyle, size: float) -> TextBlock:
    if not lines:
        return TextBlock((), size, 0, 0, 0, 0, 0)
    em, pitch = size * MM_PER_PT, style.line_height
    widest = max([line.width + line.margins[0] + line.margins[1] for line in lines])
    # Capitals are centred in their line, whatever the font says its ascent is, so a number sits true in its circle.
    above = max([passage.cap_height, *map(_TOP, lines[0].runs)])
    below = max([_DESCENT, *map(_BOTTOM, lines[-1].runs)])
    first = max(above, (pitch + passage.cap_height) / 2)
    height = first + lines[-1].baseline + max(below, (pitch - passage.cap_height) / 2)
    return TextBlock(lines, size, widest * em, height * em, first * em, above * em, below * em)


def _shaped_lines(
    passage: Passage, style: TextStyle, size: float, width: float, notches: Sequence[Box] = ()
) -> list[Line]:
    """Break lines that may differ in width, or end in a hyphen. `notches` are in ems from the first baseline."""
    room, pitch = width / (size * MM_PER_PT) + _SLACK / 100, style.line_height
    lines: list[Line] = []
    y = 0.0
    for paragraph in passage.paragraphs:
        words, start, backwards = paragraph.words, 0, paragraph.level == 1
        while start < len(words):
            top, bottom = y - passage.cap_height, y + _DESCENT
            beside = [notch for notch in notches if notch.y < bottom and top < notch.bottom]
            left = max([0, *(notch.right for notch in beside if notch.x < 0)])
            right = max([0, *(room - notch.x for notch in beside if notch.x >= 0)])
            indent = paragraph.indent if start else 0
            left, right = (left, right + indent) if backwards else (left + indent, right)
            end, used = _fill(words, start, room - left - right)
            if beside and used > room - left - right:
                y = min(notch.bottom for notch in beside) + passage.cap_height + _SLACK
                continue
            runs = _runs(paragraph, start, end)
            lines.append(Line(runs, used, y, end == len(words), backwards, (left, right), paragraph.indent > 0))
            y, start = y + pitch, end
        y += style.paragraph_gap if words else pitch * 0.35
    return lines


def _fill(words: Sequence[Word], start: int, limit: float) -> tuple[int, float]:
    """Fill one line, and return the word after its last, and its width."""
    x, best, whole = 0.0, (start + 1, words[start].width), None
    for at in range(start, len(words)):
        if x > limit:
            break
        if x + words[at].width <= limit:
            best = at + 1, x + words[at].width
            whole = whole if words[at].hyphen else best
        x += words[at].advance
    return whole if whole and limit - whole[1] <= _RAGGED else best


def _round_corners(passage: Passage, style: TextStyle, size: float, width: float, height: float | None) -> TextBlock:
    """Where the lines lie decides how they break, so the block includes the space that `valign` leaves above it."""
    em = size * MM_PER_PT
    free = _block(_shaped_lines(passage, style, size, width), passage, style, size)

    def set_in(tall: float, space: float) -> TextBlock:
        first, notches = space + free.baseline, []
        for at_bottom, at_right, across, down in style.notches:
            # Each reaches past the box's own edges, so that a tall first letter cannot slip by it.
            x, y = max(0, width - across) if at_right else -em, tall - down if at_bottom else -em
            notches.append(Box(x / em, (y - first) / em, across / em + 1, down / em + 1))
        block = _block(_shaped_lines(passage, style, size, width, notches), passage, style, size)
        return block._replace(height=block.height - block.baseline + first, baseline=first, above=first)

    if height is None:
        tall = free.height
        while (block := set_in(tall, 0)).height > tall + _SLACK:
            tall += max(em / 4, tall / 50)
        return block._replace(height=tall)
    space = max(0, height - free.height) * _DOWN[style.valign]
    block = set_in(height, space)
    while space and (height - block.height + space) * _DOWN[style.valign] < space - em / 4:
        space = max(0, space - em / 4)
        block = set_in(height, space)
    return block if block.ink_height <= height or not space else set_in(height, 0)


def fit(passage: Passage, style: TextStyle, size: float, width: float, height: float) -> TextBlock:
    """Set the passage at the largest size from `size` down that fits, or else at the style's smallest."""
    block = break_lines(passage, style, size, width, height)
    if block.fits(width, height, style.max_lines) or size <= style.min_size:
        return block
    steps = int((size - style.min_size) / _STEP) + 1
    low, high = 1, steps
    best = break_lines(passage, style, style.min_size, width, height)
    while low < high and best.fits(width, height, style.max_lines):
        middle = (low + high) // 2
        block = break_lines(passage, style, size - middle * _STEP, width, height)
        if block.fits(width, height, style.max_lines):
            best, high = block, middle
        else:
            low = middle + 1
    return best


def place(block: TextBlock, style: TextStyle, box: Box) -> list[PlacedLine]:
    em = block.size * MM_PER_PT
    y = box.y + (box.height - block.height) * (0 if style.notches else _DOWN[style.valign]) + block.baseline
    if block.height > box.height:
        lowest = box.bottom - block.ink_height + block.above
        y = max(box.y + block.above, min(y, lowest))
    placed = []
    for runs, width, baseline, last, right_to_left, (left, right), listed in block.lines:
        room = box.width - (left + right) * em
        spare, gap = room - width * em, 0.0
        align = "start" if listed and style.align != "justify" else style.align
        if align == "justify" and not last and spare > 0 and (spaces := sum(run.text.isspace() for run in runs)):
            gap, width, spare = spare / em / spaces, room / em, 0
        if align in ("start", "justify"):
            align = "right" if right_to_left else "left"
        x = box.x + left * em + (0 if align == "left" else spare if align == "right" else spare / 2)
        placed.append(PlacedLine(runs, x, y + baseline * em, width * em, gap))
    return placed
