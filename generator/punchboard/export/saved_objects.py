"""Tabletop Simulator's objects as JSON, and their places on its table."""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from punchboard.language.colors import Color
from punchboard.language.units import Size

State = dict[str, Any]

MM_PER_UNIT = 88.9 / 3.06
"""A poker card at scale 1 is 3.06 units long. Everything else is scaled to match it."""
TALLEST_PILE = 8
_GAP, _BAG_WIDTH, _DIE_WIDTH = 0.6, 3.0, 1.2
_DICE = (4, 6, 8, 10, 12, 20)
_PAGE = Size(5, 7)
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


def moved(own: State, **transform: float) -> State:
    return own | {"Transform": own["Transform"] | {key: round(value, 4) for key, value in transform.items()}}


def deck(name: str, cards: Sequence[State], face_down: bool) -> State:
    """The first card is on top when the deck lies face down. A lone card is no deck."""
    first = cards[0]
    if len(cards) == 1:
        return first | {"Name": "CardCustom"}
    sheets = {key: sheet for card in cards for key, sheet in card["CustomDeck"].items()}
    shared = {key: first[key] for key in ("SidewaysCard", "HideWhenFaceDown", "AltLookAngle") if key in first}
    inside = [moved(card, rotZ=0) | {"Name": "Card"} for card in cards]
    listed = {"DeckIDs": [card["CardID"] for card in cards], "CustomDeck": sheets, "ContainedObjects": inside}
    scale, turn = first["Transform"]["scaleX"], first["Transform"]["rotY"] - 180
    return state("DeckCustom", name, scale, turn, face_down, **listed, **shared)


def bag(name: str, pieces: Sequence[State]) -> ObjectStack:
    return ObjectStack([state("Bag", name, ContainedObjects=pieces)], Size(_BAG_WIDTH, _BAG_WIDTH))


def die(name: str, sides: int, color: Color | None) -> ObjectStack | None:
    """Return one of Tabletop Simulator's own dice, or None if it has none with so many sides."""
    if sides not in _DICE:
        return None
    tint = dict(zip("rgb", (color.red, color.green, color.blue) if color else (1, 1, 1), strict=True))
    return ObjectStack([state(f"Die_{sides}", name, ColorDiffuse=tint)], Size(_DIE_WIDTH, _DIE_WIDTH))


def book(name: str, address: str) -> ObjectStack:
    pdf = {"PDFUrl": address, "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0}
    return ObjectStack([state("Custom_PDF", name, CustomPDF=pdf, ColorDiffuse=dict.fromkeys("rgb", 1))], _PAGE)


def arrange(groups: Sequence[Sequence[ObjectStack]], least_width: float = 20) -> list[State]:
    """In rows round the middle of the table, the first furthest away. A group starts a row unless it fits in one."""
    spots = [spot for group in groups for spot in group]
    area = sum((spot.size.width + _GAP) * (spot.size.height + _GAP) for spot in spots)
    widest = max(math.sqrt(area * 2), least_width, *(spot.size.width + _GAP for spot in spots))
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
