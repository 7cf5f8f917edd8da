"""Rectangles packed into a given width, without overlapping."""

from collections.abc import Mapping, Sequence
from itertools import product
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


def pack_regions(sizes: Sequence[Size], regions: Sequence[str], width: float, gap: float) -> Packing:
    """Pack rectangles in the middle, except those whose region is `top`, `left`, `right` or `bottom`."""
    members: dict[str, list[int]] = {region: [] for region in ("top", "left", "middle", "right", "bottom")}
    for index, region in enumerate(regions):
        members.get(region, members["middle"]).append(index)
    if len(members["middle"]) == len(sizes):
        return pack(sizes, width, gap)
    own = {region: [sizes[index] for index in indices] for region, indices in members.items()}
    packed = {region: pack(own[region], width, gap) for region in ("top", "bottom")}
    packed |= _abreast(own, width, gap)
    rows = [[name for name in row if own[name]] for row in (["top"], ["left", "middle", "right"], ["bottom"])]
    rows = [row for row in rows if row]
    widths = [sum(packed[name].size.width + gap for name in row) - gap for row in rows]
    placed, top = {}, 0.0
    for row, row_width in zip(rows, widths, strict=True):
        left, height = (max(widths) - row_width) / 2, max(packed[name].size.height for name in row)
        for name in row:
            down = top + (height - packed[name].size.height) / 2
            for index, box in zip(members[name], packed[name].boxes, strict=True):
                placed[index] = Box(left + box.x, down + box.y, box.width, box.height)
            left += packed[name].size.width + gap
        top += height + gap
    return Packing([placed[index] for index in range(len(sizes))], Size(max(widths), top - gap))


def _abreast(sizes: Mapping[str, Sequence[Size]], width: float, gap: float) -> dict[str, Packing]:
    """Share the width between the left, the middle and the right, so that the tallest of the three is lowest."""
    choices = {}
    for region in "left", "right":
        packings = (pack(sizes[region], width * share / 20, gap) for share in range(12))
        choices[region] = list({packing.size: packing for packing in packings}.values())
    found = []
    for left, right in product(choices["left"], choices["right"]):
        room = width - sum(side.size.width + gap for side in (left, right) if side.boxes)
        middle = pack(sizes["middle"], room, gap)
        excess = max(0, middle.size.width - room - _TOLERANCE)
        height = max(left.size.height, middle.size.height, right.size.height)
        found.append(((excess, height), {"left": left, "middle": middle, "right": right}))
    return min(found, key=lambda each: each[0])[1]


def _below(others: Sequence[Box], left: float, width: float, gap: float) -> float:
    reach = gap - _TOLERANCE
    above = (box for box in others if box.x < left + width + reach and left < box.x + box.width + reach)
    return max((box.y + box.height + gap for box in above), default=0)
