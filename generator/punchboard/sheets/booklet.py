"""The order of pages for a booklet that is folded and stapled through the spine."""

import math
from typing import NamedTuple


class Spread(NamedTuple):
    """One side of a sheet. Pages count from 1, and None is a blank that pads the booklet."""

    sheet: int
    """Sheets count from 1, which is the outermost."""
    back: bool
    left: int | None
    right: int | None


def saddle_stitch(pages: int, right_to_left: bool = False) -> list[Spread]:
    """Return the spreads in print order, for landscape sheets that are flipped on the short edge."""
    sheets = math.ceil(pages / 4)
    spreads = []
    for side in range(2 * sheets):
        early, late = (page if page <= pages else None for page in (side + 1, 4 * sheets - side))
        back = side % 2 == 1
        left, right = (late, early) if back == right_to_left else (early, late)
        spreads.append(Spread(side // 2 + 1, back, left, right))
    return spreads
