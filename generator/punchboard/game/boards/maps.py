"""Where the places of a map lie: at given points, spread over rows and columns, or round a ring."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple, TypeVar

from punchboard.diagnostics import Problem, Report
from punchboard.game.boards.data import measure, place_of
from punchboard.game.boards.plots import SHAPES, Plan, Plot, Track, given_size, shaped
from punchboard.geometry import Box, Point, centered, within
from punchboard.language import schema
from punchboard.language.units import Size, parse_length, parse_size
from punchboard.language.values import BLANK, cell, show
from punchboard.tables.model import DataTable, Row

T = TypeVar("T")

MAX_PLACES = 500
PLACING = ("x", "y", "column", "row", "size", "shape")

_LEAST, _NAMED, _WORDY = 8.0, 24.0, 75.0
"""An automatic place is at least the first height, and at most the second, or the third with a paragraph."""


class _Site(NamedTuple):
    id: str
    shape: str
    size: Size | None
    at: Point

    @property
    def outline(self) -> str:
        return "rect" if self.shape == "square" else self.shape


def plan_map(
    table: DataTable, shape: str, size: Size | None, area: Box, page: Box, linked: bool, report: Report
) -> tuple[Plan, list[Row]]:
    """`x` and `y` are measured on `page`; other positions are fitted into `area`. Returns each plot's row too."""
    if len(table.rows) > MAX_PLACES:
        raise Problem("too-large", f"this map has more than {MAX_PLACES} places", hint="use a grid, or several boards")
    names = {column.name for column in table.columns}
    axes = next((pair for pair in (("x", "y"), ("column", "row")) if names.intersection(pair)), None)
    sites, rows = [], []
    for index, row in enumerate(table.rows):
        with report.catching(row.place):
            turn = math.tau * index / len(table.rows)
            at = _position(table, row, axes, page) if axes else (math.sin(turn), -math.cos(turn))
            sites.append(_site(table, row, shape, size, at))
            rows.append(row)
    if not sites:
        return Plan(()), []
    exact = axes == ("x", "y")
    boxes = _largest(sites, page.grown(-2) if exact else area, exact, _wordy(rows), 13 if linked else 4)
    plots = [
        Plot(site.id, box, site.outline, {"number": cell(str(number))})
        for number, (site, box) in enumerate(zip(sites, boxes, strict=True), 1)
    ]
    return Plan(plots), rows


def place_track(track: Track, plan: Plan, table: DataTable, page: Box) -> Plan:
    """Puts a track's plots where their rows say, as a map's places are put. The table has a row for each."""
    if track.length > MAX_PLACES:
        hint = "make it shorter, or leave out x and y"
        raise Problem("too-large", f"a track with x and y may have {MAX_PLACES} spaces", hint=hint)
    sites = []
    for plot, row in zip(plan.plots, table.rows, strict=True):
        if missing := [axis for axis in ("x", "y") if row.values[axis] == ""]:
            hint = "give every space of this track both x and y, or none of them"
            raise Problem("missing-key", f'the space {plot.id} has no "{missing[0]}"', row.place, hint)
        named = replace(row, values={**row.values, "id": cell(plot.id)})
        sites.append(_site(table, named, track.shape, track.size, _position(table, row, ("x", "y"), page)))
    boxes = _largest(sites, page.grown(-2), True, _wordy(table.rows), max(track.gap or 4, track.least_gap))
    plots = zip(plan.plots, sites, boxes, strict=True)
    return plan._replace(plots=[plot._replace(box=box, shape=site.outline) for plot, site, box in plots])


def _wordy(rows: Sequence[Row]) -> bool:
    return any(len(show(value)) > 40 for row in rows for value in row.values.values())


def _read(table: DataTable, row: Row, name: str, parse: Callable[[str], T]) -> T | None:
    try:
        return parse(text) if (text := measure(row.values.get(name, BLANK))) else None
    except Problem as problem:
        raise problem.at(place_of(table, row, name)) from None


def _position(table: DataTable, row: Row, axes: tuple[str, str], page: Box) -> Point:
    if axes == ("x", "y"):
        x = _read(table, row, "x", lambda text: page.x + parse_length(text).of(page.width))
        y = _read(table, row, "y", lambda text: page.y + parse_length(text).of(page.height))
    else:
        x, y = (_read(table, row, name, schema.parse_number) for name in axes)
    if x is None or y is None:
        hint = f"give every place of this map both {axes[0]} and {axes[1]}"
        raise Problem("missing-key", f'this place has no "{axes[x is not None]}"', hint=hint)
    return x, y


def _site(table: DataTable, row: Row, shape: str, size: Size | None, at: Point) -> _Site:
    name = show(row.values.get("id", BLANK)) or show(row.values.get("name", BLANK))
    if not name:
        raise Problem("missing-key", "this place has no name", hint="give it a name, or an id if none should print")
    shape = _read(table, row, "shape", lambda text: schema.parse_choice(text, SHAPES)) or shape
    own = _read(table, row, "size", lambda text: given_size(shape, parse_size(text)))
    if own is None and size:
        own = given_size(shape, size) if size.width == size.height else shaped(shape, size)
    return _Site(name, shape, own, at)


def _boxes(sites: Sequence[_Site], area: Box, exact: bool, usual: Size) -> list[Box]:
    # A round place needs more height than a box to hold the same words.
    side = math.sqrt(usual.width * usual.height) * 1.1
    sizes = [site.size or (usual if site.shape == "rect" else shaped(site.shape, Size(side, side))) for site in sites]
    if exact:
        return [centered(site.at, size) for site, size in zip(sites, sizes, strict=True)]
    xs, ys = (
        _spread([site.at[axis] for site in sites], [size[axis] for size in sizes], area[axis], area[2 + axis])
        for axis in (0, 1)
    )
    return [centered((x, y), size) for x, y, size in zip(xs, ys, sizes, strict=True)]


def _spread(positions: Sequence[float], lengths: Sequence[float], start: float, room: float) -> list[float]:
    """Return centres in the positions' proportions, as far apart as keeps every length within the room."""
    low, high = min(positions), max(positions)
    shares = [(at - low) / (high - low) if high - low > 1e-9 else 0.0 for at in positions]

    def ends(scale: float) -> tuple[float, float]:
        spans = [(share * scale, length / 2) for share, length in zip(shares, lengths, strict=True)]
        return min(at - half for at, half in spans), max(at + half for at, half in spans)

    scale, step = 0.0, room
    for _ in range(24):
        step /= 2
        first, last = ends(scale + step)
        scale += step * (last - first <= room)
    return [start + (room - sum(ends(scale))) / 2 + share * scale for share in shares]


def _gap(one: Box, other: Box) -> float:
    return max(one.x - other.right, other.x - one.right, one.y - other.bottom, other.y - one.bottom)


def _largest(sites: Sequence[_Site], area: Box, exact: bool, wordy: bool, road: float) -> list[Box]:
    """Places without a size get the largest that leaves a stretch of `road` between any two."""
    tallest = _WORDY if wordy else max(_NAMED, min(area[2:]) / 8)
    free = [site.size is None for site in sites]

    def roomy(usual: Size) -> bool:
        boxes, clear = _boxes(sites, area, exact, usual), min(road, usual.height * 0.7)
        if not all(within(box, area) for box, is_free in zip(boxes, free, strict=True) if is_free):
            return False
        pairs = combinations(zip(boxes, free, strict=True), 2)
        return all(
            _gap(one, other) >= clear for (one, one_free), (other, other_free) in pairs if one_free or other_free
        )

    best = Size(1.6 * _LEAST, _LEAST)
    if not any(free):
        return _boxes(sites, area, exact, best)
    aspects = (1.6, 1.3, 1.0, 2.0, 2.5) if wordy and len(sites) < 50 else (1.6,)
    for aspect in aspects:
        height, step = _LEAST, tallest - _LEAST
        for _ in range(7):
            step /= 2
            height += step * roomy(Size(aspect * (height + step), height + step))
        if aspect * height**2 > 1.05 * math.prod(best):
            best = Size(aspect * height, height)
    return _boxes(sites, area, exact, best)
