"""Where the spaces of a grid or a track lie, and which of them are neighbours."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from punchboard import geometry
from punchboard.diagnostics import Problem
from punchboard.game.boards.model import Label
from punchboard.geometry import SIN_60, Box, centered, regular_size
from punchboard.language.units import Size
from punchboard.language.values import Value, cell
from punchboard.tables.draft import column_letter

SMALLEST_SPACE = 3.0
GATE_GAP = 8.0
SHAPES = ("rect", "square", "circle", "hex", "hex-flat")

_NOWHERE = Box(0, 0, 0, 0)
_COORDINATES = 6.0
_COMFORTABLE = 18.0
"""A track whose spaces can be this large in one line does not wind."""


class Plot(NamedTuple):
    """A space before it has any data."""

    id: str
    box: Box
    shape: str
    values: Mapping[str, Value]
    tag: str = ""


class Plan(NamedTuple):
    plots: Sequence[Plot]
    pairs: Sequence[tuple[int, int]] = ()
    """Each pair gives the positions in `plots` of two neighbours."""
    labels: Sequence[Label] = ()


def shaped(shape: str, size: Size) -> Size:
    """Return the size of the largest such shape that fits within `size`."""
    if shape == "rect":
        return size
    box = geometry.largest_regular(shape, Box(0, 0, *size))
    return Size(box.width, box.height)


def given_size(shape: str, size: Size) -> Size:
    """A hexagon's size is across its flats, as a tile's is."""
    if shape == "rect":
        return size
    if size.width != size.height:
        raise Problem("bad-value", f"a {shape} cannot be {size}", hint="give one length, or use shape: rect")
    return Size(*(size.width * share for share in regular_size(shape)))


def _check_room(size: Size, largest: Size, area: Box) -> None:
    room = Size(*(round(max(side, 0), 1) for side in area[2:]))
    if min(largest) < SMALLEST_SPACE:
        message = f"in {room}, these spaces would be less than {SMALLEST_SPACE:g} mm across"
        raise Problem("does-not-fit", message, hint="use fewer spaces, a smaller gap, or a larger area or board")
    if size.width > largest.width + 1e-6 or size.height > largest.height + 1e-6:
        share = min(largest.width / size.width, largest.height / size.height)
        most, growth = math.floor(min(size) * share * 10) / 10, math.ceil(100 / share - 100)
        hint = f"leave size out to fit them (at about {most:g} mm), or enlarge the area or the board by about {growth}%"
        raise Problem("does-not-fit", f"spaces of {size} do not fit in {room}", hint=hint)


class SpaceGrid(NamedTuple):
    shape: str
    columns: Sequence[Value] | int
    rows: Sequence[Value] | int
    """Columns and rows are each given as their headings, or as how many there are."""
    radius: int | None = None
    size: Size | None = None
    gap: float = 0
    diagonals: bool = False
    labels: bool = True
    omit: Collection[str] = ()
    """The spaces with these ids are left out."""

    @property
    def counts(self) -> tuple[int, int]:
        columns, rows = (side if isinstance(side, int) else len(side) for side in (self.columns, self.rows))
        return columns, rows


def _cells(grid: SpaceGrid) -> dict[tuple[int, int], tuple[int, int]]:
    """Map each cell's position, in half steps across and down, to its column and row, in reading order."""
    (columns, rows), flat = grid.counts, grid.shape == "hex-flat"
    if grid.radius is not None:
        lanes = [(lane, abs(lane - grid.radius)) for lane in range(2 * grid.radius + 1)]
        found = {(2 * n + short, 2 * lane): (n, lane) for lane, short in lanes for n in range(len(lanes) - short)}
        found = {(v, u): (row, n) for (u, v), (n, row) in found.items()} if flat else found
        return dict(sorted(found.items(), key=lambda entry: entry[1][::-1]))
    return {
        (2 * column + row % 2 * (grid.shape == "hex"), 2 * row + column % 2 * flat): (column, row)
        for row in range(rows)
        for column in range(columns)
    }


def grid_plots(grid: SpaceGrid) -> list[Plot]:
    """Make a plot for each cell, omitted or not. None has its box yet."""
    plots, shape = [], "rect" if grid.shape == "square" else grid.shape
    for number, ((u, v), (column, row)) in enumerate(_cells(grid).items(), 1):
        values = {
            "number": cell(str(number)),
            "column": cell(column_letter(column)) if isinstance(grid.columns, int) else grid.columns[column],
            "row": cell(str(row + 1)) if isinstance(grid.rows, int) else grid.rows[row],
        }
        if grid.radius is not None:
            along, lane = (abs(at - 2 * grid.radius) for at in ((u, v) if grid.shape == "hex" else (v, u)))
            values["ring"] = cell(str(max(lane // 2, (along + lane // 2) // 2)))
        plots.append(Plot(f"{column_letter(column)}{row + 1}", _NOWHERE, shape, values))
    return plots


def _bands(grid: SpaceGrid, area: Box) -> Size:
    """Return the room that headings or coordinates need, left of the grid and above it."""
    if not grid.labels:
        return Size(0, 0)
    left = top = 0.0 if grid.shape.startswith("hex") else _COORDINATES
    if not isinstance(grid.rows, int):
        left = min(max(2.3 * max(len(str(text)) for text in grid.rows) + 6, 10), area.width / 5)
    if not isinstance(grid.columns, int):
        letters = max(len(str(text)) for text in grid.columns)
        top = min(10 if 2.2 * letters < (area.width - left) / len(grid.columns) else 14, area.height / 3)
    return Size(left, top)


def plan_grid(grid: SpaceGrid, area: Box) -> Plan:
    cells, gap, (left, top) = _cells(grid), grid.gap, _bands(grid, area)
    room, hexes = area.inset(left, top, 0, 0), grid.shape.startswith("hex")
    step = {"hex": (0.5, SIN_60 / 2), "hex-flat": (SIN_60 / 2, 0.5)}.get(grid.shape, (0.5, 0.5))
    every = dict(zip(cells, grid_plots(grid), strict=True))
    kept = [at for at, plot in every.items() if plot.id not in grid.omit]
    extent, lines = geometry.box_around(kept), geometry.box_around(cells[at] for at in kept)
    spans = [extent[2 + axis] * step[axis] for axis in (0, 1)]
    own = Size(*regular_size(grid.shape))
    flats = [(room[2 + axis] - spans[axis] * gap) / (spans[axis] + own[axis]) for axis in (0, 1)]
    flats = flats if grid.shape == "rect" else [min(flats)] * 2
    largest = Size(flats[0] * own.width, flats[1] * own.height)
    size = given_size(grid.shape, grid.size) if grid.size else largest
    _check_room(size, largest, room)
    pitch = [size[axis] / own[axis] + gap for axis in (0, 1)]
    whole = centered(room.center, Size(spans[0] * pitch[0] + size.width, spans[1] * pitch[1] + size.height))

    plots: list[Plot] = []
    labels: list[Label] = []
    for (u, v), (column, row) in cells.items():
        box = Box(whole.x + (u - extent.x) * step[0] * pitch[0], whole.y + (v - extent.y) * step[1] * pitch[1], *size)
        name, _, shape, values, _ = every[u, v]
        if name not in grid.omit:
            plots.append(Plot(name, box, shape, values, name if hexes and grid.labels and min(size) >= 12 else ""))
        heads_column = row == 0 and lines.x <= column <= lines.right
        heads_row = column == 0 and lines.y <= row <= lines.bottom
        if top and heads_column and (size.width >= 5 or not isinstance(grid.columns, int)):
            band = centered((box.center[0], whole.y - top / 2), Size(min(size.width, 2 * step[0] * pitch[0]), top))
            labels.append(Label(_role(grid.columns), str(values["column"]), band))
        if left and heads_row and (size.height >= 5 or not isinstance(grid.rows, int)):
            band = centered((whole.x - left / 2, box.center[1]), Size(left, min(size.height, 2 * step[1] * pitch[1])))
            labels.append(Label(_role(grid.rows), str(values["row"]), band))

    onward = {"hex": [(2, 0), (-1, 2), (1, 2)], "hex-flat": [(2, -1), (2, 1), (0, 2)]}.get(grid.shape)
    onward = onward or [(2, 0), (0, 2), *[(-2, 2), (2, 2)] * grid.diagonals]
    order = {at: index for index, at in enumerate(kept)}
    pairs = [(order[u, v], order[u + du, v + dv]) for u, v in kept for du, dv in onward if (u + du, v + dv) in order]
    return Plan(plots, pairs, labels)


def _role(side: Sequence[Value] | int) -> str:
    return "coordinate" if isinstance(side, int) else "heading"


class Track(NamedTuple):
    length: int
    path: str
    shape: str
    start: int = 1
    columns: int | None = None
    size: Size | None = None
    gap: float | None = None
    least_gap: float = 1.2
    """An automatic gap is at least this wide, to leave room for arrows or gates."""
    labels: bool = True


def plan_track(track: Track, area: Box) -> Plan:
    arrange = _ring if track.path == "ring" else _lanes
    gap = track.gap
    if gap is None:
        trial = arrange(track, area, track.least_gap)[0]
        gap = track.least_gap if track.size else max(min(0.12 * min(trial[2:]), 5), track.least_gap)
    plan = loose_track(track)
    boxes = arrange(track, area, gap)
    return plan._replace(plots=[plot._replace(box=box) for plot, box in zip(plan.plots, boxes, strict=True)])


def loose_track(track: Track) -> Plan:
    """Plan a track's plots and their neighbours, without giving them boxes yet."""
    shape = "rect" if track.shape == "square" else track.shape
    names = map(str, range(track.start, track.start + track.length))
    plots = [Plot(name, _NOWHERE, shape, {"number": cell(name)}, name * track.labels) for name in names]
    closing = [(track.length - 1, 0)] * (track.path in ("loop", "ring"))
    return Plan(plots, [*pairwise(range(track.length)), *closing])


def _ring(track: Track, area: Box, gap: float) -> list[Box]:
    """Place the spaces round a circle, clockwise from the top."""
    own, sine = Size(*regular_size(track.shape)), math.sin(math.pi / track.length)
    reach = math.sqrt(2) if track.shape in ("rect", "square") else max(own)
    diameter = min(area.width, area.height)
    flats = (diameter * sine - gap) / (reach + max(own) * sine)
    largest = Size(flats * own.width, flats * own.height)
    size = given_size(track.shape, track.size) if track.size else largest
    _check_room(size, largest, area)
    (x, y), radius = area.center, (diameter - max(size)) / 2
    turns = (math.tau * index / track.length for index in range(track.length))
    return [centered((x + radius * math.sin(turn), y - radius * math.cos(turn)), size) for turn in turns]


def _arrangements(track: Track, area: Box) -> Iterator[tuple[int, int]]:
    """Yield the numbers of columns and rows that the track could take."""
    length, around = track.length, math.ceil(track.length / 2) + 2
    if track.path == "straight":
        yield (length, 1) if area.width >= area.height else (1, length)
    elif track.path == "loop":
        if track.columns and not 2 <= track.columns <= around - 2:
            message = f"a loop of {length} spaces cannot have {track.columns} across"
            raise Problem("bad-value", message, hint=f"give columns from 2 to {around - 2}, or leave it out")
        yield from ((n, around - n) for n in ([track.columns] if track.columns else range(around - 2, 1, -1)))
    else:
        choices = [min(track.columns, length)] if track.columns else range(length, 0, -1)
        yield from ((n, math.ceil(length / n)) for n in choices)


def _lanes(track: Track, area: Box, gap: float) -> list[Box]:
    # Lanes lie further apart than the spaces in them, so that the eye follows the track.
    between = max(gap, min(2.2 * gap, 9)) if track.path == "winding" and gap else gap
    given = given_size(track.shape, track.size) if track.size else None

    def room(columns: int, rows: int) -> Size:
        return Size((area.width - gap * (columns - 1)) / columns, (area.height - between * (rows - 1)) / rows)

    def merit(choice: tuple[int, int]) -> tuple[bool, bool, float]:
        width, height = room(*choice)
        fits = given is None or (given.width <= width + 1e-6 and given.height <= height + 1e-6)
        side = min(width / given.width, height / given.height) if given else min(width, height)
        ragged = track.path == "winding" and track.length % choice[0]
        return fits, choice[1] == 1 and (given is not None or side >= _COMFORTABLE), side * (0.85 if ragged else 1)

    columns, rows = max(_arrangements(track, area), key=merit)
    most = room(columns, rows)
    _check_room(given or most, most, area)
    size = given or shaped(track.shape, Size(min(most.width, 1.6 * most.height), min(most.height, 1.25 * most.width)))
    across, down = size.width + gap, size.height + between
    whole = centered(area.center, Size(across * columns - gap, down * rows - between))
    spots: list[tuple[float, float]]
    if track.path == "loop":
        spots = _perimeter(columns, rows, odd=track.length % 2 == 1)
    else:
        steps = (divmod(index, columns) for index in range(track.length))
        spots = [(columns - 1 - step if row % 2 else step, row) for row, step in steps]
    return [Box(whole.x + u * across, whole.y + v * down, *size) for u, v in spots]


def _perimeter(columns: int, rows: int, odd: bool) -> list[tuple[float, float]]:
    """Go round a loop clockwise from the top left. An odd one has a space fewer along the bottom."""
    right, last = columns - 1, columns - 1 - odd
    bottom = [(right * (1 - step / last) if last else right / 2, rows - 1) for step in range(last + 1)]
    down = range(1, rows - 1)
    return [*((u, 0) for u in range(columns)), *((right, v) for v in down), *bottom, *((0, v) for v in down[::-1])]
