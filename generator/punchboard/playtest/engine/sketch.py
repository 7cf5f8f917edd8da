"""A board drawn in characters, for the terminal."""

from collections.abc import Sequence

from punchboard.playtest.engine.model import Board, Player, Space, Team, is_seen

WIDTH, MOST_ROWS, _LONGEST_NAME = 78, 40, 12


def sketch(board: Board, eyes: int) -> list[str]:
    """Write each space's id about where it lies: `[B3]` if it holds something, and `<B3>` if that is one's own.

    Where there is too little room, an empty space is a dot. A board that is too tall gives no lines.
    """
    places = dict(zip(board.spaces, board._layout.spaces, strict=True))
    lowest = min(place.height for place in places.values())
    rows: list[list[Space]] = []
    for space in sorted(places, key=lambda space: places[space].y):
        if not rows or places[space].y - places[rows[-1][0]].y > 0.3 * lowest:
            rows.append([])
        rows[-1].append(space)
    if len(rows) > MOST_ROWS:
        return []
    for row in rows:
        row.sort(key=lambda space: places[space].x)
    left, right = min(place.x for place in places.values()), max(place.x for place in places.values())
    cell = min(max(len(space.id) for space in places), _LONGEST_NAME) + 3
    closest = min(place.width for place in places.values()) or 1
    scale = min(cell / closest, (WIDTH - cell) / max(right - left, 1))
    roomy = scale * closest >= cell - 2
    columns = {space: round((place.x - left) * scale) + cell // 2 for space, place in places.items()}
    return [_row([(columns[space], _mark(space, eyes, roomy)) for space in row]) for row in rows]


def _mark(space: Space, eyes: int, roomy: bool) -> str:
    name = space.id[:_LONGEST_NAME]
    if not space:
        return name if roomy else "."
    owners = (piece.owner for piece in space if is_seen(piece, eyes))
    own = any(isinstance(owner, Player | Team) and owner._eyes & eyes for owner in owners)
    return f"<{name}>" if own else f"[{name}]"


def _row(marks: Sequence[tuple[int, str]]) -> str:
    """Centre each mark on its column, or as near as the mark before it allows."""
    line = ""
    for column, mark in marks:
        line = line.ljust(max(column - len(mark) // 2, len(line) + bool(line))) + mark
    return line
