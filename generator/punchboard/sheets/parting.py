"""Moving pieces whose backs differ apart on their sheet, so that drift cannot put a stripe of one on the other."""

from collections.abc import Hashable, Sequence
from itertools import combinations

from punchboard.geometry import Box, centered, meet
from punchboard.sheets.grids import TOLERANCE, Cell, extent
from punchboard.sheets.packing import Layout

WANTED_GAP = 4.0
"""Each of the two backs then runs on 2 mm."""
_LEAST_GAP = 1.0
"""A narrower gap would only cost a cut."""


def parted(layout: Layout, rims: Sequence[Hashable]) -> Layout:
    """Open the straight cuts between unlike backs, as far as the page has room. `rims` tells the cells' backs apart."""
    if len(set(rims)) < 2:
        return layout
    cells = list(layout.cells)
    unlike = [
        (one, other)
        for one, other in combinations(range(len(cells)), 2)
        if rims[one] != rims[other] and meet(_trim(cells[one]).grown(WANTED_GAP - 0.01), _trim(cells[other]))
    ]
    for axis in 1, 0:
        cells = _part_along(cells, unlike, axis, layout.page_area.area)
    return layout if cells == list(layout.cells) else Layout(layout.page_area, tuple(cells))


def _trim(cell: Cell) -> Box:
    return centered((cell.x, cell.y), cell.size)


def _span(box: Box, axis: int) -> tuple[float, float]:
    return (box.x, box.right) if axis == 0 else (box.y, box.bottom)


def _part_along(cells: list[Cell], unlike: Sequence[tuple[int, int]], axis: int, area: Box) -> list[Cell]:
    spans = [_span(_trim(cell), axis) for cell in cells]
    sideways = [_span(_trim(cell), 1 - axis) for cell in cells]
    # Each place where the sheet can be pulled apart, with the gap that unlike backs have there.
    gaps: dict[float, float] = {}
    for pair in unlike:
        first, second = sorted(pair, key=lambda at: spans[at])
        start = round(spans[second][0], 6)
        abreast = (
            min(sideways[first][1], sideways[second][1]) > max(sideways[first][0], sideways[second][0]) + TOLERANCE
        )
        if (
            abreast
            and not any(low < start - 1e-4 < high - 2e-4 for low, high in spans)
            and start - spans[first][1] > -1e-4
        ):
            gaps[start] = min(gaps.get(start, WANTED_GAP), start - spans[first][1])
    (low, high), (least, most) = _span(extent(cells), axis), _span(area, axis)
    spare = (most - least - (high - low)) / (len(gaps) or 1)
    if spare < _LEAST_GAP:
        return cells
    shifts = {start: min(WANTED_GAP - gap, spare) for start, gap in gaps.items()}
    total = sum(shifts.values())
    # The block grows from its middle, as far as the margins let it.
    first_shift = min(max(-total / 2, least - low), most - high - total)
    moved = []
    for cell, (begins, _) in zip(cells, spans, strict=True):
        shift = first_shift + sum(more for start, more in shifts.items() if begins > start - 1e-4)
        moved.append(cell._replace(x=cell.x + shift) if axis == 0 else cell._replace(y=cell.y + shift))
    return moved if total else cells
