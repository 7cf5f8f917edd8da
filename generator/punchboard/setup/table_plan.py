"""The smallest table on which the shared things and every seat's things fit, and where each of them then lies."""

import math
from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from punchboard.geometry import Box
from punchboard.language.units import Size
from punchboard.setup.packing import pack, pack_regions

GAP = 7.0
CLOSE = 3.0
"""This is the gap between things that belong together."""
_NARROWEST_PLACE = 90.0
_MOST_STRETCH = 254.0
"""A row gains at most the width of four cards."""


class Block(Protocol):
    """A block is anything that needs a rectangle of the table."""

    @property
    def room(self) -> Size: ...

    @property
    def region(self) -> str: ...

    @property
    def stretches(self) -> bool: ...


Placed = TypeVar("Placed", bound=Block)


class SeatArea(NamedTuple):
    """The part of the table in front of one player or team, which is called their place."""

    owner: str
    number: int
    """Places are numbered from 0."""
    box: Box


class TablePlan(NamedTuple, Generic[Placed]):
    blocks: list[tuple[Placed, Box]]
    places: list[SeatArea]
    size: Size


def moved(box: Box, right: float, down: float) -> Box:
    return Box(box.x + right, box.y + down, box.width, box.height)


def smallest_plan(
    shared: list[Placed], owned: Mapping[str, list[list[Placed]]], least: Size, heading: float, tight: bool
) -> TablePlan[Placed]:
    """Grow the table until everything fits, with the places along its near edge or else down its right side.

    On a `tight` table the places come right below the shared things, with no room between them for play.
    """
    blocks = shared + [block for places in owned.values() for place in places for block in place]
    area = sum((block.room.width + GAP) * (block.room.height + GAP) for block in blocks)
    scale = max(1, math.sqrt(area / (least.width * least.height)))
    while True:
        size = Size(least.width * scale, least.height * scale)
        for share in (1, 0.3, 0.4, 0.5, 0.6):
            if plan := _plan(shared, owned, size, share, heading, tight):
                return plan
        scale *= 1.03


def _plan(
    shared: list[Placed], owned: Mapping[str, list[list[Placed]]], size: Size, share: float, heading: float, tight: bool
) -> TablePlan[Placed] | None:
    """The places take this share of the table's width. Return None if something does not fit."""
    width = size.width * share
    bands = [_band(owner, places, width, heading) for owner, places in owned.items() if places]
    depth = sum(band.size.height for band in bands)
    if depth > size.height or any(band.size.width > width for band in bands):
        return None
    middle = Size(size.width, size.height - depth - GAP) if share == 1 else Size(size.width - width - GAP, size.height)
    regions = [block.region for block in shared]
    packing = pack_regions([block.room for block in shared], regions, middle.width, GAP)
    if packing.size.width > middle.width or packing.size.height > middle.height:
        return None
    if tight and share == 1:
        size = Size(size.width, packing.size.height + GAP + depth)
        middle = Size(size.width, packing.size.height)
    left, top = (middle.width - packing.size.width) / 2, (middle.height - packing.size.height) / 2
    blocks = [(block, moved(box, left, top)) for block, box in zip(shared, packing.boxes, strict=True)]
    places: list[SeatArea] = []
    left, top = size.width - width, (size.height - depth) / (1 if share == 1 else 2)
    for band in bands:
        blocks += [(block, moved(box, left, top)) for block, box in band.blocks]
        places += [place._replace(box=moved(place.box, left, top)) for place in band.places]
        top += band.size.height
    return TablePlan(blocks, places, size)


def _band(owner: str, places: list[list[Placed]], width: float, heading: float) -> TablePlan[Placed]:
    """Set all the players' or teams' places in a grid, with the number of columns that makes it lowest."""
    choices = sorted({math.ceil(len(places) / rows) for rows in range(1, len(places) + 1)})
    grids = [_grid(owner, places, width, columns, heading) for columns in choices]
    return min(grids, key=lambda grid: (grid.size.width > width, grid.size.height))


def _grid(owner: str, places: list[list[Placed]], width: float, columns: int, heading: float) -> TablePlan[Placed]:
    pitch = width / columns
    inner = pitch - CLOSE - GAP
    rooms = [tuple(block.room for block in place) for place in places]
    packings = {sizes: pack(sizes, inner, GAP / 2) for sizes in set(rooms)}
    needed = max(_NARROWEST_PLACE, *(packing.size.width for packing in packings.values()))
    height = heading + max(packing.size.height for packing in packings.values()) + CLOSE * any(rooms)
    blocks, boxes = [], []
    for number, (place, sizes) in enumerate(zip(places, rooms, strict=True)):
        row, column = divmod(number, columns)
        box = Box(column * pitch + CLOSE / 2, row * (height + CLOSE) + CLOSE, pitch - CLOSE, height)
        own = _stretched(place, packings[sizes].boxes, inner)
        used = max((each.x + each.width for each in own), default=0)
        left, top = box.x + (box.width - used) / 2, box.y + heading + CLOSE
        blocks += [(block, moved(each, left, top)) for block, each in zip(place, own, strict=True)]
        boxes.append(SeatArea(owner, number, box))
    depth = math.ceil(len(places) / columns) * (height + CLOSE)
    return TablePlan(blocks, boxes, Size(width if needed <= inner else math.inf, depth))


def _stretched(blocks: Sequence[Placed], boxes: Sequence[Box], width: float) -> list[Box]:
    """Share a place's spare width among its rows. What lies wholly to the right of a row moves along to make way."""
    rows = [box for block, box in zip(blocks, boxes, strict=True) if block.stretches]
    ends = {round(box.x + box.width, 3) for box in rows}
    if not ends:
        return list(boxes)
    spare = max(0, width - max(box.x + box.width for box in boxes))
    more = min(spare / len(ends), _MOST_STRETCH)
    return [
        Box(box.x + more * sum(end < box.x for end in ends), box.y, box.width + more * (box in rows), box.height)
        for box in boxes
    ]
