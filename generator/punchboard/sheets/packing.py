"""Decides which pieces share a sheet, and where on it their fronts lie."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, product
from typing import NamedTuple

from punchboard.geometry import Box
from punchboard.language.units import Size
from punchboard.sheets.grids import TOLERANCE, Cell, PageArea, PieceGrid, best_grid, extent, grid, page_areas
from punchboard.sheets.model import Batch, PrintSettings

_ROUND_GAPS = (4.0, 3.0, 2.0, 1.0)
_HEADROOM = 6.0
"""This much is left for marks above the shelves of a shared sheet, where there is room."""


@dataclass(frozen=True, eq=False)
class Layout:
    """One object serves every full sheet of a deck, so that its marks are worked out once."""

    page_area: PageArea
    cells: tuple[Cell, ...]


class Sheet(NamedTuple):
    layout: Layout
    owners: list[int]
    """Each cell is filled from the batch with this number."""


class _Run(NamedTuple):
    """Pieces of one shape and size, from one batch or several."""

    sample: Batch
    owners: list[int]


def pack(batches: dict[int, Batch], settings: PrintSettings, folded: bool) -> list[Sheet]:
    """Share the pieces between sheets. Each batch must be known to fit the paper.

    Round pieces are kept apart where that takes no more sheets, since scissors and punches need room to go round.
    """
    tightest = _pack(batches, settings, folded)
    if any(batch.shape == "circle" for batch in batches.values()):
        for gap in _ROUND_GAPS:
            spaced = {at: replace(each, gap=gap) if each.shape == "circle" else each for at, each in batches.items()}
            if _no_more_paper(sheets := _pack(spaced, settings, folded), tightest, batches):
                return sheets
    return tightest


def _no_more_paper(sheets: Sequence[Sheet], than: Sequence[Sheet], batches: dict[int, Batch]) -> bool:
    """Backs count too, since each takes a sheet when they are printed separately."""

    def backed(some: Sequence[Sheet]) -> int:
        return sum(any(batches[owner].backs for owner in sheet.owners) for sheet in some)

    return len(sheets) <= len(than) and backed(sheets) <= backed(than)


def _pack(batches: dict[int, Batch], settings: PrintSettings, folded: bool) -> list[Sheet]:
    sheets: list[Sheet] = []
    cards = [number for number, batch in batches.items() if batch.kind == "card"]
    for _, group in groupby(cards, key=lambda number: (batches[number].shape, batches[number].size)):
        for run in _card_runs(list(group), batches, settings, folded):
            sheets += _grid_sheets(run, settings, folded)

    alike: dict[object, list[int]] = {}
    for number, batch in batches.items():
        if batch.kind != "card":
            alike.setdefault((batch.shape, batch.size, batch.kind == "box"), []).append(number)
    leftovers = []
    for numbers in alike.values():
        run = _run(numbers, batches)
        whole = len(run.owners) - len(run.owners) % best_grid(run.sample, settings, folded)[1].capacity
        sheets += _grid_sheets(run._replace(owners=run.owners[:whole]), settings, folded)
        if run.owners[whole:]:
            leftovers.append(run._replace(owners=run.owners[whole:]))
    return sheets + _shared_sheets(leftovers, settings, folded)


def _run(numbers: list[int], batches: dict[int, Batch]) -> _Run:
    """Pieces with backs lead, so that few sheets need a back page."""
    owners = []
    for number in sorted(numbers, key=lambda number: not batches[number].backs):
        owners += [number] * batches[number].count
    return _Run(batches[numbers[0]], owners)


def _card_runs(numbers: list[int], batches: dict[int, Batch], settings: PrintSettings, folded: bool) -> list[_Run]:
    """Decks share a sheet only when that saves one, or when neither has backs, since unlike backs should not touch."""
    together = _run(numbers, batches)
    backed, plain = ([number for number in numbers if batches[number].backs == backs] for backs in (True, False))
    capacity = best_grid(together.sample, settings, folded)[1].capacity

    def sheets(groups: Iterable[list[int]]) -> int:
        return sum(math.ceil(sum(batches[number].count for number in group) / capacity) for group in groups)

    # A deck starts a sheet of its own wherever the backs that follow it still fit on as many sheets.
    groups: list[list[int]] = [[]]
    for at, number in enumerate(backed):
        if sheets([*groups, backed[at:]]) <= sheets([backed]):
            groups.append([])
        groups[-1].append(number)
    apart = [group for group in (*groups, plain) if group]
    return [_run(group, batches) for group in apart] if sheets(apart) <= sheets([numbers]) else [together]


def _grid_sheets(run: _Run, settings: PrintSettings, folded: bool) -> Iterator[Sheet]:
    page_area, places = best_grid(run.sample, settings, folded)
    capacity, layout = places.capacity, None
    for first in range(0, len(run.owners), capacity):
        owners = run.owners[first : first + capacity]
        if layout is None or len(owners) < capacity:
            layout = Layout(page_area, tuple(places.cells(len(owners), page_area.position(places.size))))
        yield Sheet(layout, owners)


class _Block(NamedTuple):
    run: _Run
    grid: PieceGrid
    room: Box


@dataclass
class _Shelves:
    """A shared sheet being filled. Its free rooms are only ever divided by straight cuts."""

    page_area: PageArea
    rooms: list[Box]
    full_width: bool
    """Each block then takes a shelf of its own, so that every cut along it runs right across the sheet."""
    blocks: list[_Block] = field(default_factory=list)

    def put(self, run: _Run, settings: PrintSettings, whole: bool) -> _Run:
        """Place what fits, or with `whole` all or nothing, and return the rest."""
        narrowest = min(run.sample.size) - TOLERANCE
        rooms = [room for room in self.rooms if room.width >= narrowest and room.height >= narrowest]
        for room in sorted(rooms, key=lambda room: (room.y, room.x)):
            count = len(run.owners)
            if whole and count * math.prod(run.sample.size) > (room.width + 1) * (room.height + 1):
                continue
            choices = [grid(run.sample, room, settings, turned) for turned in (False, True)]
            if run.sample.shape == "hex":
                # Lying on their flats, hexagons make level shelves.
                choices.reverse()
            places = max(choices, key=lambda choice: min(choice.capacity, count))
            if places.capacity >= (count if whole else 1):
                block = _Block(run._replace(owners=run.owners[: places.capacity]), places, room)
                self.blocks.append(block)
                self.rooms.remove(room)
                self.rooms += _rooms_left(block, max(settings.gap, run.sample.gap / 2), self.full_width)
                run = run._replace(owners=run.owners[places.capacity :])
                if not run.owners:
                    break
        return run

    def sheet(self) -> Sheet:
        blocks = sorted(self.blocks, key=lambda block: (block.room.y, block.room.x))
        cells = [cell for block in blocks for cell in _cells(block)]
        used = extent(cells)
        x, y = self.page_area.position(Size(used.width, used.height))
        if self.page_area.fold != "horizontal":
            y = min(y, self.page_area.area.y + _HEADROOM)
        moved = tuple(cell._replace(x=cell.x + x - used.x, y=cell.y + y - used.y) for cell in cells)
        return Sheet(Layout(self.page_area, moved), [owner for block in blocks for owner in block.run.owners])


def _cells(block: _Block) -> list[Cell]:
    return block.grid.cells(len(block.run.owners), (block.room.x, block.room.y))


def _rooms_left(block: _Block, gap: float, full_width: bool) -> list[Box]:
    """Return the free boxes beside a block, at the end of its last row, and below it."""
    room, cells = block.room, _cells(block)
    used = extent(cells)

    def beside(x: float, top: float, bottom: float) -> Box:
        return Box(x + gap, top, room.right - x - gap, bottom - top)

    rooms = [beside(used.right, room.y, used.bottom)]
    upper = [cell for cell in cells if cell.y < cells[-1].y - TOLERANCE]
    if upper and block.grid.shape != "hex" and cells[-1].extent.right < used.right - TOLERANCE:
        shelf = extent(upper).bottom
        rooms = [beside(used.right, room.y, shelf), beside(cells[-1].extent.right, shelf + gap, used.bottom)]
        if block.grid.touching:
            # The cut under the full rows runs along their edge, so nothing beside them may reach into their bleed.
            rooms[0] = beside(used.right, room.y, shelf - block.grid.bleed)
    below = Box(room.x, used.bottom + gap, room.width, room.bottom - used.bottom - gap)
    rooms = [below] if full_width else [*rooms, below]
    return [room for room in rooms if min(room.width, room.height) > TOLERANCE]


def _shelve(
    runs: Sequence[_Run], choices: list[PageArea], settings: PrintSettings, split: bool, full_width: bool
) -> list[_Shelves]:
    """Put each run on the first sheet with room. A new sheet takes the first page area that holds the run."""
    sheets: list[_Shelves] = []
    for run in runs:
        for whole, shelves in product((True, False) if split else (True,), sheets):
            run = shelves.put(run, settings, whole)
            if not run.owners:
                break
        for page_area in choices:
            if run.owners:
                shelves = _Shelves(page_area, [page_area.area], full_width)
                run = shelves.put(run, settings, whole=True)
                if shelves.blocks:
                    sheets.append(shelves)
    return sheets


def _cost(sheets: Sequence[_Shelves]) -> tuple[int, int]:
    return len(sheets), sum(any(block.run.sample.backs for block in shelves.blocks) for shelves in sheets)


def _shared_sheets(runs: list[_Run], settings: PrintSettings, folded: bool) -> list[Sheet]:
    """Try several packings and keep the shortest. A tie goes to the tidiest: whole shelves, in order, undivided."""
    if not runs:
        return []
    choices = page_areas(settings, folded)
    runs = sorted(runs, key=lambda run: not run.sample.backs)
    tallest_first = sorted(runs, key=lambda run: -run.sample.size.height)
    best: list[_Shelves] = []
    ways = product((True, False), (False, True), (runs, tallest_first), range(len(choices)))
    for full_width, split, order, first in ways:
        tried = _shelve(order, choices[first:] + choices[:first], settings, split, full_width)
        if not best or _cost(tried) < _cost(best):
            best = tried
        if len(best) == 1:
            break
    sheets: list[Sheet] = []
    for shelves in best:
        run = shelves.blocks[0].run
        if all(block.run.sample is run.sample for block in shelves.blocks):
            owners = [owner for block in shelves.blocks for owner in block.run.owners]
            sheets += _grid_sheets(run._replace(owners=owners), settings, folded)
        else:
            sheets.append(shelves.sheet())
    return sheets
