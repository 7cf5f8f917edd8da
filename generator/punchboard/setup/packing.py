"""Rectangles packed into a given width, without overlapping."""

from collections.abc import Sequence
from typing import NamedTuple

from punchboard.geometry import Box
from punchboard.language.units import Size

_TOLERANCE = 1e-6


class Packing(NamedTuple):
    boxes: list[Box]
    """They are in the order in which their sizes were given."""
    size: Size


def pack(sizes: Sequence[Size], width: float, gap: float) -> Packing:
    """Put each rectangle as high as it will go, the tallest first. One that is too wide makes the packing wider."""
    placed: dict[int, Box] = {}
    for index in sorted(range(len(sizes)), key=lambda index: -sizes[index].height):
        size, others = sizes[index], placed.values()
        beside = {box.x + box.width + gap for box in others}
        lefts = [0.0, *(left for left in beside if left + size.width <= width + _TOLERANCE)]
        top, left = min((_below(list(others), left, size.width, gap), left) for left in lefts)
        placed[index] = Box(left, top, *size)
    boxes = [placed[index] for index in range(len(sizes))]
    right = max((box.x + box.width for box in boxes), default=0)
    return Packing(boxes, Size(right, max((box.y + box.height for box in boxes), default=0)))


def _below(others: Sequence[Box], left: float, width: float, gap: float) -> float:
    reach = gap - _TOLERANCE
    above = (box for box in others if box.x < left + width + reach and left < box.x + box.width + reach)
    return max((box.y + box.height + gap for box in above), default=0)
