"""A board drawn in characters, for the terminal."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from punchboard.playtest.engine.model import Board, Player, Space, Team, is_seen

WIDTH, MOST_ROWS, _LONGEST_NAME = 110, 40, 16


def sketch(board: Board, eyes: int) -> list[str]:
    """Write each space about where it lies: `[B3]` if it holds something, and `<B3>` if that is one's own.

    Where there is too little room, an empty space is a dot. A board that is too large even so gives no lines.
    """
    places = dict(zip(board.spaces, board._layout.spaces, strict=True))
    near = 0.3 * min(min(place.width, place.height) for place in places.values())
    across = _ranks({space: place.x for space, place in places.items()}, near)
    down = _ranks({space: place.y for space, place in places.items()}, near)
    rows: list[list[Space]] = [[] for _ in range(max(down.values()) + 1)]
    for space in sorted(places, key=across.__getitem__):
        rows[down[space]].append(space)
    # On a board of hexagons, neighbours in a row are two columns apart.
    apart = min((across[right] - across[left] for row in rows for left, right in pairwise(row)), default=1) or 1
    for dots in False, True:
        marks = {space: _mark(space, eyes, dots) for space in places}
        cell = max(map(len, marks.values())) + 2
        pitch = min(math.ceil(cell / apart), (WIDTH - cell) // (max(across.values()) or 1))
        lines = [_row([(across[space] * pitch + cell // 2, marks[space]) for space in row]) for row in rows]
        if pitch and len(lines) <= MOST_ROWS and max(map(len, lines)) <= WIDTH:
            return lines
    return []


def _ranks(positions: Mapping[Space, float], near: float) -> dict[Space, int]:
    """Number the rows or columns from 0. Spaces that lie this near to the first of one are in it."""
    ranks, rank, first = {}, -1, -math.inf
    for space in sorted(positions, key=positions.__getitem__):
        if positions[space] - first > near:
            rank, first = rank + 1, positions[space]
        ranks[space] = rank
    return ranks


def _mark(space: Space, eyes: int, dots: bool) -> str:
    name = (str(space) if space._values.get("name") else space.id)[:_LONGEST_NAME]
    if not space:
        return "." if dots else name
    owners = (piece.owner for piece in space if is_seen(piece, eyes))
    own = any(isinstance(owner, Player | Team) and owner._eyes & eyes for owner in owners)
    return f"<{name}>" if own else f"[{name}]"


def _row(marks: Sequence[tuple[int, str]]) -> str:
    """Centre each mark on its column, or as near as the mark before it allows."""
    line = ""
    for column, mark in marks:
        line = line.ljust(max(column - len(mark) // 2, len(line) + bool(line))) + mark
    return line
