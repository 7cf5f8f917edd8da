"""Breaking a passage into lines, and shrinking it until they fit."""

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


def break_lines(passage: Passage, style: TextStyle, size: float, width: float) -> TextBlock:
    """A word wider than `width` is left whole, so the block may come out wider."""
    em, pitch = size * MM_PER_PT, style.line_height
    split = _balanced if style.align == "center" else _break
    lines: list[Line] = []
    y = widest = 0.0
    for paragraph in passage.paragraphs:
        if not paragraph.words:
            y += pitch * 0.35
            continue
        for start, end, used in split(paragraph.words, width / em + _SLACK / 100):
            last = end == len(paragraph.words)
            lines.append(Line(_runs(paragraph, start, end), used, y, last, paragraph.level == 1))
            y, widest = y + pitch, max(widest, used)
        y += style.paragraph_gap
    if not lines:
        return TextBlock((), size, 0, 0, 0, 0, 0)
    # Capitals are centred in their line, whatever the font says its ascent is, so a number sits true in its circle.
    above = max([passage.cap_height, *map(_TOP, lines[0].runs)])
    below = max([_DESCENT, *map(_BOTTOM, lines[-1].runs)])
    first = max(above, (pitch + passage.cap_height) / 2)
    height = first + lines[-1].baseline + max(below, (pitch - passage.cap_height) / 2)
    return TextBlock(lines, size, widest * em, height * em, first * em, above * em, below * em)


def fit(passage: Passage, style: TextStyle, size: float, width: float, height: float) -> TextBlock:
    """Set the passage at the largest size from `size` down that fits, or else at the style's smallest."""
    block = break_lines(passage, style, size, width)
    if block.fits(width, height, style.max_lines) or size <= style.min_size:
        return block
    steps = int((size - style.min_size) / _STEP) + 1
    low, high = 1, steps
    best = break_lines(passage, style, style.min_size, width)
    while low < high and best.fits(width, height, style.max_lines):
        middle = (low + high) // 2
        block = break_lines(passage, style, size - middle * _STEP, width)
        if block.fits(width, height, style.max_lines):
            best, high = block, middle
        else:
            low = middle + 1
    return best


def place(block: TextBlock, style: TextStyle, box: Box) -> list[PlacedLine]:
    em = block.size * MM_PER_PT
    y = box.y + (box.height - block.height) * {"top": 0, "middle": 0.5, "bottom": 1}[style.valign] + block.baseline
    if block.height > box.height:
        lowest = box.bottom - block.ink_height + block.above
        y = max(box.y + block.above, min(y, lowest))
    placed = []
    for runs, width, baseline, last, right_to_left in block.lines:
        spare, gap, align = box.width - width * em, 0.0, style.align
        if align == "justify" and not last and spare > 0 and (spaces := sum(run.text.isspace() for run in runs)):
            gap, width, spare = spare / em / spaces, box.width / em, 0
        if align in ("start", "justify"):
            align = "right" if right_to_left else "left"
        x = box.x + (0 if align == "left" else spare if align == "right" else spare / 2)
        placed.append(PlacedLine(runs, x, y + baseline * em, width * em, gap))
    return placed
