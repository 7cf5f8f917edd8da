"""Rows of like pieces, arranged so that straight cuts part them, and the areas of paper that hold them."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from punchboard.geometry import Box, Point, box_around, centered, regular_size
from punchboard.language.units import Size
from punchboard.sheets.cutters import cutting_areas
from punchboard.sheets.model import Batch, PrintSettings

TOLERANCE = 1e-6
"""Nine poker cards fill Letter exactly, which floating point must not spoil."""
FOLD_GUTTER = 3.0
"""This much is kept between a fold and the pieces where there is room, so that the crease is cut away."""

Axis = Literal["vertical", "horizontal"]
Edges = tuple[float, float, float, float]

TURNED_SHAPES = {"hex": "hex-flat", "hex-flat": "hex"}


class PageArea(NamedTuple):
    """A page, and the area of it that fronts may fill."""

    page: Size
    area: Box
    fold: Axis | None = None

    def position(self, size: Size) -> Point:
        """Say where a block of pieces starts, so that it is centred or lies beside the fold."""
        spare_x, spare_y = self.area.width - size.width, self.area.height - size.height
        x = max(spare_x - FOLD_GUTTER, 0) if self.fold == "vertical" else spare_x / 2
        y = max(spare_y - FOLD_GUTTER, 0) if self.fold == "horizontal" else spare_y / 2
        return self.area.x + x, self.area.y + y


def page_areas(settings: PrintSettings, folded: bool) -> list[PageArea]:
    """Return the ways to use the paper, in order of preference."""
    if settings.cutter != "none":
        upright = [PageArea(settings.paper, area) for area in cutting_areas(settings)]
        return upright + [PageArea(page.turned(), Box(y, x, h, w)) for page, (x, y, w, h), _ in upright]
    found = []
    for page in (settings.paper, settings.paper.turned()):
        area = Box(0, 0, *page).grown(-settings.margin)
        if folded:
            found.append(PageArea(page, area._replace(width=area.width / 2), "vertical"))
            found.append(PageArea(page, area._replace(height=area.height / 2), "horizontal"))
        else:
            found.append(PageArea(page, area))
    return found


class Cell(NamedTuple):
    """The place of one piece. Its shape, size and bleed are as they lie on the page, after turning."""

    x: float
    y: float
    shape: str
    size: Size
    turned: bool
    bleed: Edges

    def on_turned_page(self, page: Size) -> "Cell":
        """Return the same place once the page is turned a quarter clockwise."""
        left, top, right, bottom = self.bleed
        shape = TURNED_SHAPES.get(self.shape, self.shape)
        return Cell(
            page.height - self.y, self.x, shape, self.size.turned(), not self.turned, (bottom, left, top, right)
        )

    @property
    def extent(self) -> Box:
        """Return the box round the piece and its bleed."""
        left, top, right, bottom = self.bleed
        across, down = regular_size(self.shape)
        trim = centered((self.x, self.y), self.size)
        return trim.inset(-left * across, -top * down, -right * across, -bottom * down)


def _fitting(room: float, cell: float, pitch: float) -> int:
    return max(math.floor((room - cell + TOLERANCE) / pitch) + 1, 0)


class PieceGrid(NamedTuple):
    """As many pieces of one size as an area holds.

    Hexagons meet point to point, with every other lane shifted by half a piece. That leaves small triangles of waste,
    but puts every edge on a line that runs right across the grid, which a honeycomb does not.
    """

    shape: str
    piece: Size
    turned: bool
    bleed: float
    touching: bool
    """Touching neighbours meet with no bleed between them."""
    cell: Size
    """This is the size of a piece with its bleed."""
    pitch: Point
    columns: int
    rows: int
    staggered: bool
    short: bool
    """In a short grid, the shifted lanes hold one piece fewer."""

    @property
    def capacity(self) -> int:
        lanes = self.columns if self.shape == "hex" else self.rows
        return self.columns * self.rows - self.short * (lanes // 2)

    @property
    def size(self) -> Size:
        """Return the size of the full grid, with its bleed."""
        overhang = 0.5 if self.staggered and not self.short else 0.0
        across, down = (0.0, overhang) if self.shape == "hex" else (overhang, 0.0)
        return Size(
            self.cell.width + (self.columns - 1 + across) * self.pitch[0],
            self.cell.height + (self.rows - 1 + down) * self.pitch[1],
        )

    def cells(self, count: int, origin: Point) -> list[Cell]:
        """Return the first `count` places, left to right from the top."""
        left, top = origin[0] + self.cell.width / 2, origin[1] + self.cell.height / 2
        cells: list[Cell] = []
        for row in range(self.rows):
            for column in range(self.columns):
                if len(cells) == count:
                    return cells
                if step := self._step(column, row):
                    x, y = left + step[0] * self.pitch[0], top + step[1] * self.pitch[1]
                    cells.append(Cell(x, y, self.shape, self.piece, self.turned, self._bleed(column, row, count)))
        return cells

    def _step(self, column: int, row: int) -> Point | None:
        if self.staggered and self.shape == "hex" and column % 2:
            return None if self.short and row == self.rows - 1 else (column, row + 0.5)
        if self.staggered and self.shape == "hex-flat" and row % 2:
            return None if self.short and column == self.columns - 1 else (column + 0.5, row)
        return column, row

    def _bleed(self, column: int, row: int, count: int) -> Edges:
        bleed = self.bleed
        if not self.touching:
            return bleed, bleed, bleed, bleed
        number = row * self.columns + column
        return (
            bleed * (column == 0),
            bleed * (row == 0),
            bleed * (column == self.columns - 1 or number == count - 1),
            bleed * (number + self.columns >= count),
        )


def grid(batch: Batch, room: Box, settings: PrintSettings, turned: bool = False) -> PieceGrid:
    shape = TURNED_SHAPES.get(batch.shape, batch.shape) if turned else batch.shape
    piece = batch.size.turned() if turned else batch.size
    # Only a rectangle can bleed on some edges and not others, so the rest always have bleed all round.
    touching = shape == "rect" and settings.bleed_around == "grid"
    # When its edges move out by the bleed, a hexagon's points move further.
    across, down = regular_size(shape)
    between = max(settings.gap + (0 if touching else 2 * settings.bleed), batch.gap)
    cell = Size(piece.width + 2 * settings.bleed * across, piece.height + 2 * settings.bleed * down)
    pitch = piece.width + between * across, piece.height + between * down
    columns, rows = _fitting(room.width, cell.width, pitch[0]), _fitting(room.height, cell.height, pitch[1])
    staggered = short = False
    if shape in TURNED_SHAPES:
        if shape == "hex":
            lanes, plain, shifted = columns, rows, _fitting(room.height - pitch[1] / 2, cell.height, pitch[1])
        else:
            lanes, plain, shifted = rows, columns, _fitting(room.width - pitch[0] / 2, cell.width, pitch[0])
        # With no room to shift a lane, the hexagons stand in single file, and a cut along each flat parts them.
        staggered = lanes > 1 and shifted > 0
        short = staggered and shifted < plain
    return PieceGrid(shape, piece, turned, settings.bleed, touching, cell, pitch, columns, rows, staggered, short)


def best_grid(batch: Batch, settings: PrintSettings, folded: bool) -> tuple[PageArea, PieceGrid]:
    """Turning the page does all that turning the pieces could, so they stay upright."""
    choices = [(page_area, grid(batch, page_area.area, settings)) for page_area in page_areas(settings, folded)]
    return max(choices, key=lambda choice: choice[1].capacity)


def extent(cells: Sequence[Cell]) -> Box:
    """Return the box round some pieces and their bleed."""
    return box_around(corner for cell in cells for corner in cell.extent.corners)
