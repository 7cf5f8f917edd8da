"""The images of a virtual tabletop: gapless sheets of cards, and single faces, named by their content."""

import hashlib
import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from punchboard.export.naming import slug
from punchboard.export.png import png
from punchboard.files.writing import OutputFile
from punchboard.layout.face import Face
from punchboard.pdf.raster import rasterize

MAX_SIDE = 4096
"""Pixels. Tabletop Simulator's makers advise no more."""
_MAX_COLUMNS, _MAX_ROWS = 10, 7


class AtlasGrid(NamedTuple):
    columns: int
    rows: int


def largest_grid(cell: tuple[int, int]) -> AtlasGrid:
    return AtlasGrid(min(_MAX_COLUMNS, MAX_SIDE // cell[0]), min(_MAX_ROWS, MAX_SIDE // cell[1]))


def grid_for(faces: int, largest: AtlasGrid) -> AtlasGrid:
    """With the fewest empty cells. Tabletop Simulator's own dialogue starts at two columns and two rows."""
    if faces == 1:
        return AtlasGrid(1, 1)
    grids = (AtlasGrid(columns, max(2, math.ceil(faces / columns))) for columns in range(2, largest.columns + 1))
    fitting = (grid for grid in grids if grid.rows <= largest.rows)
    return min(fitting, key=lambda grid: (grid.columns * grid.rows, abs(grid.columns - grid.rows), grid.rows))


def atlas(stem: str, faces: Sequence[Face], grid: AtlasGrid, dpi: float) -> OutputFile:
    """Cells run left to right, then down. Tabletops keep images by their address, so a new look needs a new name."""
    sheet = None
    for index, image in enumerate(rasterize(faces, dpi)):
        cell = _squared(image) if faces[index].shape == "hex-flat" else image
        sheet = sheet or Image.new(cell.mode, (cell.width * grid.columns, cell.height * grid.rows), "#ffffff00")
        sheet.paste(cell, (index % grid.columns * cell.width, index // grid.columns * cell.height))
    assert sheet
    data, layout = png(sheet, dpi), f"-{grid.columns}x{grid.rows}" * (grid != (1, 1))
    return OutputFile(f"{slug(stem, ascii_only=True)}{layout}-{hashlib.sha256(data).hexdigest()[:12]}.png", data)


def _squared(hexagon: Image.Image) -> Image.Image:
    """A regular hexagon is cut from a square image. The margins take the edge's colours, which blur into it."""
    square = hexagon.convert("RGB").resize((hexagon.width, hexagon.width))
    square.putalpha(0)
    square.paste(hexagon, (0, (hexagon.width - hexagon.height) // 2))
    return square
