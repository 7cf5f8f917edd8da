"""A dealt table as Tabletop Simulator's objects."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from punchboard.export.saved_objects import MM_PER_UNIT, TALLEST_PILE, ObjectStack, State, arrange, bag, deck, moved
from punchboard.export.tabletop import Tabletop
from punchboard.geometry import Box
from punchboard.language.units import Size
from punchboard.setup.arrangement import PlacedPiece, TableArrangement, design_key

_LEAST_TABLE = Size(1100, 640)
"""This is in mm, and about the size of the usual table there."""
_BOARD_LEVEL, _PIECE_LEVEL, _RISE = 1.1, 1.5, 0.25
"""Objects are let go at these heights, so that each falls on what belongs under it."""
_EXTRAS = "others"


def dealt_objects(
    top: Tabletop, states: Mapping[tuple[str, int, int], State], extras: Sequence[ObjectStack]
) -> list[State]:
    """`states` has one object for each design. The `extras` are no part of the deal, and lie together."""
    (table,) = top.deals(top.setup, top.kit.seatings[0], 1)
    beside = arrange([extras], least_width=8) if extras else []
    margin = max((max(extra.size) for extra in extras), default=0)
    reach = [max((abs(own["Transform"][axis]) for own in beside), default=0) for axis in ("posX", "posZ")]
    room = {_EXTRAS: Size(*((2 * each + margin) * MM_PER_UNIT for each in reach))} if extras else {}
    layout = TableArrangement(top.setup, [table], top.outline_of, _LEAST_TABLE, room)

    def centre(box: Box) -> tuple[float, float]:
        x, y = box.x + box.width / 2 - layout.size.width / 2, box.y + box.height / 2 - layout.size.height / 2
        return x / MM_PER_UNIT, -y / MM_PER_UNIT

    objects = []
    for board, box in layout.boards.items():
        own, (x, z) = states[design_key(board)], centre(box)
        scale = round(own["Transform"]["scaleX"] * box.width / top.outline_of(board).size.width, 4)
        objects.append(moved(own, posX=x, posY=_BOARD_LEVEL, posZ=z, scaleX=scale, scaleZ=scale))
    below: list[Box] = []
    for spot, group in groupby(layout.place(table), key=lambda placed: placed.spot):
        pile = list(group)
        if spot and (spot.style == "stack" or not any(placed.face_up for placed in pile)):
            owner = table.owners(spot.zone.name)[spot.pile]
            name = spot.zone.title + f" ({owner})" * bool(owner)
            x, z = centre(pile[0].box)
            for level, own in enumerate(_stacked(name, [_lying(placed, states) for placed in pile])):
                objects.append(moved(own, posX=x, posY=_PIECE_LEVEL + _RISE * level, posZ=z))
            continue
        for placed in pile:
            (x, z), level = centre(placed.box), sum(_overlap(placed.box, box) for box in below)
            objects.append(moved(_lying(placed, states), posX=x, posY=_PIECE_LEVEL + _RISE * level, posZ=z))
            below.append(placed.box)
    for own in beside:
        x, z = centre(layout.extras[_EXTRAS])
        objects.append(moved(own, posX=x + own["Transform"]["posX"], posZ=z + own["Transform"]["posZ"]))
    return objects


def _overlap(one: Box, other: Box) -> bool:
    across = one.x < other.x + other.width and other.x < one.x + one.width
    return across and one.y < other.y + other.height and other.y < one.y + one.height


def _lying(placed: PlacedPiece, states: Mapping[tuple[str, int, int], State]) -> State:
    own = states[design_key(placed.piece)]
    down = not placed.face_up and own["Name"] != "Figurine_Custom"
    own = moved(own, rotY=own["Transform"]["rotY"] + placed.turn, rotZ=180 * down)
    # Without this flag, a tile's tooltip would tell what it is while it lies face down.
    return own | {"HideWhenFaceDown": True} | ({"Name": "CardCustom"} if "CardID" in own else {})


def _stacked(name: str, pile: list[State]) -> Iterator[State]:
    """From the bottom: like cards make a deck, and too many other pieces go in a bag."""
    if len(pile) > TALLEST_PILE and not any("CardID" in own for own in pile):
        names = {own["Nickname"] for own in pile}
        yield bag(names.pop() if len(names) == 1 and not pile[0]["Transform"]["rotZ"] else name, pile).states[0]
        return
    for (is_card, _), group in groupby(pile, key=lambda own: ("CardID" in own, own["Transform"])):
        alike = list(group)
        if not is_card:
            yield from alike
        else:
            # A deck lists its cards from the side that shows their backs.
            face_down = bool(alike[0]["Transform"]["rotZ"])
            yield deck(name, alike[::-1] if face_down else alike, face_down)
