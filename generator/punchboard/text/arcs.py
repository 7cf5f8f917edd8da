"""Text set along a circle, letter by letter."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from punchboard import geometry
from punchboard.geometry import Box, Point, Transform
from punchboard.language.units import MM_PER_PT
from punchboard.text.lines import TextBlock, break_lines
from punchboard.text.shaping import GlyphRun
from punchboard.text.typesetting import Passage, TextStyle

_WIDEST = math.radians(345)
_STEP = 0.25
_SLACK = 0.01


class Letter(NamedTuple):
    run: GlyphRun
    transform: Transform
    """This puts the letter in its place, given the start of its baseline at the origin."""
    corners: tuple[Point, ...]


class Arc(NamedTuple):
    """A passage bent round a circle, with the middle of its text at x = 0. `size` is in points, and the rest in mm."""

    letters: Sequence[Letter]
    size: float
    bounds: Box
    closed: bool
    """The text is so long that its ends meet, or so large that it reaches the centre."""

    def fits(self, width: float, height: float) -> bool:
        return not self.closed and self.bounds.width <= width + _SLACK and self.bounds.height <= height + _SLACK


def bend(passage: Passage, style: TextStyle, size: float, radius: float) -> Arc:
    """Set the text just inside a circle: along its top for a positive radius, and its bottom for a negative one."""
    block, em = break_lines(passage, style, size, math.inf), size * MM_PER_PT
    side, letters, closed = math.copysign(1, radius), [], False
    for line in block.lines:
        baseline = abs(radius) - _depth(block, line.baseline * em, side)
        # Letters are spaced at half their height, so that neither their heads nor their feet are crowded.
        middle = baseline + side * passage.cap_height * em * 0.35
        closed |= min(baseline, middle) < em / 2 or line.width * em > middle * _WIDEST
        x = -line.width * em / 2
        for run in (letter for whole in line.runs for letter in whole.letters()):
            width = run.width * em
            turn = geometry.rotation(side * math.degrees((x + width / 2) / max(middle, em / 2)))
            transform = geometry.shift(-width / 2, -side * baseline).then(turn)
            ink = Box(0, -run.top * em, width, (run.top + run.bottom) * em)
            letters.append(Letter(run, transform, tuple(transform.apply(*corner) for corner in ink.corners)))
            x += width
    points = [corner for letter in letters for corner in letter.corners] or [(0, 0)]
    # The circle's own top or bottom counts, so that texts with and without tall letters share a centre.
    bounds = geometry.box_around([*points, (0, -radius)])
    half = max(-bounds.x, bounds.right)
    return Arc(letters, size, bounds._replace(x=-half, width=2 * half), closed)


def _depth(block: TextBlock, baseline: float, side: float) -> float:
    """Say how far inside the circle a baseline lies, given how far it lies below the first."""
    return block.above + baseline if side > 0 else block.ink_height - block.above - baseline


def fit_arc(passage: Passage, style: TextStyle, size: float, radius: float, box: Box) -> Arc:
    """Bend the passage at the largest size from `size` down that fits, or else at the style's smallest."""
    arc = bend(passage, style, size, radius)
    while not arc.fits(box.width, box.height) and arc.size > style.min_size:
        arc = bend(passage, style, max(style.min_size, arc.size - max(_STEP, arc.size // 10 * _STEP)), radius)
    return arc
