"""Tabletop Simulator's objects as JSON, and their places on its table."""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from punchboard.language.units import Size

State = dict[str, Any]

MM_PER_UNIT = 88.9 / 3.06
"""A poker card at scale 1 is 3.06 units long. Everything else is scaled to match it."""
_GAP = 0.6
_TAG = re.compile(r"\[(/?(?:[biusct]|sub|sup|url)|-|[0-9a-f]{2}|[0-9a-f]{6}|[0-9a-f]{8}|(?:url|y)=[^]]*)]", re.I)
_LANGUAGE = re.compile(r"\{([a-z]{2}(?:-[a-z]{2})?)}", re.IGNORECASE)


class ObjectStack(NamedTuple):
    """Objects that lie one on another, from the bottom."""

    states: Sequence[State]
    size: Size
    """In the table's units."""


def as_typed(text: str) -> str:
    """Tooltips obey `[b]`, `[ff0000]` and `{en}`, and have no way to escape them, so these get round brackets."""
    while (plain := _LANGUAGE.sub(r"(\1)", _TAG.sub(r"(\1)", text))) != text:
        text = plain
    return text


def state(kind: str, name: str, scale: float = 1, turn: float = 0, face_down: bool = False, **more: object) -> State:
    """`turn` is clockwise from facing the first player. A flat piece keeps its thickness at any scale."""
    scale = round(scale, 4)
    transform = {
        "posX": 0,
        "posY": 1,
        "posZ": 0,
        "rotX": 0,
        "rotY": 180 + turn,
        "rotZ": 180 * face_down,
        "scaleX": scale,
        "scaleY": scale if kind == "Figurine_Custom" else 1,
        "scaleZ": scale,
    }
    grey = dict.fromkeys("rgb", 0.71)
    flags = {"Locked": False, "Grid": True, "Snap": True, "Autoraise": True, "Sticky": True, "Tooltip": True}
    return {"Name": kind, "Nickname": as_typed(name), "Transform": transform, "ColorDiffuse": grey, **flags, **more}


def arrange(groups: Sequence[Sequence[ObjectStack]]) -> list[State]:
    """In rows round the middle of the table, the first furthest away. A group starts a row unless it fits in one."""
    spots = [spot for group in groups for spot in group]
    area = sum((spot.size.width + _GAP) * (spot.size.height + _GAP) for spot in spots)
    widest = max(math.sqrt(area * 2), 20, *(spot.size.width + _GAP for spot in spots))
    rows: list[list[ObjectStack]] = [[]]
    used = 0.0
    for group in groups:
        for spot in group:
            needed = _width(group) if spot is group[0] else _width([spot])
            if used and used + needed > widest:
                rows.append([])
                used = 0
            rows[-1].append(spot)
            used += _width([spot])
    depths = [max(spot.size.height for spot in row) + _GAP for row in rows]
    placed, z = [], sum(depths) / 2
    for row, depth in zip(rows, depths, strict=True):
        x = -_width(row) / 2
        for spot in row:
            for level, own in enumerate(spot.states):
                at = {"posX": x + _width([spot]) / 2, "posY": 1.5 + 0.25 * level, "posZ": z - depth / 2}
                placed.append({**own, "Transform": own["Transform"] | {key: round(at[key], 3) for key in at}})
            x += _width([spot])
        z -= depth
    return placed


def _width(spots: Sequence[ObjectStack]) -> float:
    return sum(spot.size.width + _GAP for spot in spots)
