"""Where the boards, piles and seats of a dealt table lie. This is geometry only, in mm from the top left corner."""

import math
from collections.abc import Callable, Container, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from punchboard.game.boards.model import BoardSpace
from punchboard.game.model import Item
from punchboard.geometry import Box, Point, centered
from punchboard.language.sandbox import as_number
from punchboard.language.units import Size
from punchboard.setup.dealt_table import DealtTable, Pile, headcount
from punchboard.setup.model import Setup, ZonePlan
from punchboard.setup.packing import pack
from punchboard.setup.steps import walk
from punchboard.setup.table_plan import CLOSE, moved, smallest_plan

CAPTION = 9.0
"""This is the height of the line of words under a zone."""
HEADING = 15.0
"""This is the height of the name at the top of a player's or team's place."""
_LETTER = 3.1
_SMALL = 45.0
"""A piece that is narrower than this is a token or a pawn, rather than a card."""
_CARD = Size(63.5, 88.9)
_MOST_SPREAD = {"card": 8}
_MOST_SPREAD_OTHERS, _LONGEST_ROW = 60, 10


class PieceShape(NamedTuple):
    size: Size
    shape: str = "rect"


@dataclass(eq=False)
class PileSpot:
    """A spot is the place for one pile of a zone, or for the part of it that is kept together."""

    zone: ZonePlan
    pile: int
    part: Hashable
    """This is None for a whole pile, a design's key in a zone that is sorted by design, or else `shown`."""
    style: Literal["stack", "row"]
    piece: Size
    """This is the room that its largest piece needs."""
    box: Box

    def step(self, pieces: int) -> float:
        """Return the distance from each of this many pieces to the next."""
        if self.style == "stack":
            return 0
        return min(self.piece.width + CLOSE, (self.box.width - self.piece.width) / max(1, pieces - 1))


class PlacedPiece(NamedTuple):
    piece: Item
    box: Box
    face_up: bool
    spot: PileSpot | None
    """This is None for a piece that stands on a board."""
    turn: float = 0
    """It is turned this many degrees clockwise, about its centre."""


class Caption(NamedTuple):
    text: str
    box: Box
    zone: ZonePlan | None = None
    pile: int = 0


class Labels(NamedTuple):
    """The room that words need in a picture of the table. With these the table is drawn tight, with no room to play."""

    caption: Callable[[ZonePlan, int, float], Size]
    """Given a zone, the number of a pile and the width of its pieces, this gives the room for the words below."""
    heading: float
    left_out: Container[tuple[str, int]] = ()
    """These empty piles, each a zone's name and a number, get no room."""


def design_key(piece: Item) -> tuple[str, int, int]:
    """All copies of a design have the same key, at any seating."""
    return piece.component, piece.index, piece.side.number if piece.side else 0


@dataclass
class _Cluster:
    """A block of things that stay together. Until it is placed, their boxes are measured from its own corner."""

    size: Size
    caption: str = ""
    spots: list[PileSpot] = field(default_factory=list)
    holds: Item | str | None = None
    """This is the board, or the name of the extra, that fills it."""
    zone: ZonePlan | None = None
    pile: int = 0
    label: Size | None = None
    """In a picture of the table, its caption needs this much room."""

    @property
    def region(self) -> str:
        return self.zone.region if self.zone else ""

    @property
    def stretches(self) -> bool:
        """A row can use any spare width."""
        return not self.label and [spot.style for spot in self.spots] == ["row"]

    @property
    def room(self) -> Size:
        words = self.label or Size(min(len(self.caption), 22) * _LETTER, CAPTION * bool(self.caption))
        return Size(max(self.size.width, words.width), self.size.height + words.height)


class TableArrangement:
    """This lays out a table with the proportions of `least`, and no smaller, that has room for any of these deals.

    `extras` asks for room for other things, such as dice, by the words to put under them.
    """

    def __init__(
        self,
        setup: Setup,
        deals: Sequence[DealtTable],
        outline_of: Callable[[Item], PieceShape],
        least: Size,
        extras: Mapping[str, Size] | None = None,
        labels: Labels | None = None,
    ) -> None:
        self.boards: dict[Item, Box] = {}
        self.extras: dict[str, Box] = {}
        self.captions: list[Caption] = []
        self._deals, self._outline_of, self._labels = deals, outline_of, labels
        self._spots: dict[tuple[str, int, Hashable], PileSpot] = {}
        self._sorted = _sorted_by_design(setup)
        self._usual = self._usual_size(setup)
        homes = {zone.home_of.id: zone for zone in setup.zones.values() if zone.home_of}
        shared = [self._board_block(board, homes[board.component]) for board in deals[0].boards]
        shared += [_Cluster(size, name, holds=name) for name, size in (extras or {}).items()]
        owned: dict[str, list[list[_Cluster]]] = {
            owner: [[] for _ in range(headcount(deals[0].seating, owner))] for owner in ("team", "player")
        }
        for zone in setup.zones.values():
            for pile in range(len(deals[0].piles[zone.name]) if zone.owner != "space" else 0):
                (owned[zone.owner][pile] if zone.owner else shared).extend(self._blocks(zone, pile))
        if labels:
            owned = {owner: places for owner, places in owned.items() if any(places)}
        plan = smallest_plan(shared, owned, least, labels.heading if labels else HEADING, tight=bool(labels))
        self.size, self.places = plan.size, plan.places
        for block, box in plan.blocks:
            self._settle(block, box)

    @property
    def spots(self) -> list[PileSpot]:
        return list(self._spots.values())

    def place(self, table: DealtTable) -> Iterator[PlacedPiece]:
        """Say where each piece of one of the deals lies, from the bottom of each pile to the top."""
        for zone in table.zones.values():
            if zone.owner == "space":
                yield from self._on_board(table, zone)
                continue
            for number in range(len(table.piles[zone.name])):
                for part, pieces in self._parts(table, zone, number).items():
                    spot = self._spots[zone.name, number, part]
                    for position, piece in enumerate(reversed(pieces)):
                        box = Box(spot.box.x + position * spot.step(len(pieces)), spot.box.y, *self._size(piece))
                        yield PlacedPiece(piece, box, table.can_see(None, zone.name, number, piece), spot)

    def _size(self, piece: Item) -> Size:
        return self._outline_of(piece).size

    def _usual_size(self, setup: Setup) -> Size:
        """A zone that starts empty gets room for the commonest size of piece, judged by those that may be hidden."""
        hidden = {own.id for zone in setup.zones.values() if zone.visible != "all" for own in zone.components}
        pieces = [piece for piece in self._deals[0].pieces() if piece not in self._deals[0].boards]
        sizes = [self._size(piece) for piece in [each for each in pieces if each.component in hidden] or pieces]
        return max(dict.fromkeys(sizes), key=sizes.count, default=_CARD)

    def _parts(self, table: DealtTable, zone: ZonePlan, number: int) -> dict[Hashable, Pile]:
        parts: dict[Hashable, Pile] = {}
        for piece in table.piles[zone.name][number]:
            part: Hashable = None
            if zone.name in self._sorted:
                part = design_key(piece)
            elif zone.visible not in ("all", "none") and table.faces.get(piece):
                part = "shown"
            parts.setdefault(part, []).append(piece)
        return parts

    def _blocks(self, zone: ZonePlan, number: int) -> list[_Cluster]:
        if self._labels and (zone.name, number) in self._labels.left_out:
            return []
        found: dict[Hashable, list[Pile]] = {} if zone.home_of else {None: []}
        for table in self._deals:
            for part, pieces in self._parts(table, zone, number).items():
                found.setdefault(part, []).append(pieces)
        spots = [self._spot(zone, number, part, piles) for part, piles in found.items()]
        if not spots:
            return []
        sizes = [Size(spot.box.width, spot.box.height) for spot in spots]
        columns = len(spots) if len(spots) <= 4 else math.ceil(math.sqrt(len(spots) * 2))
        packing = pack(sizes, columns * (max(size.width for size in sizes) + CLOSE), CLOSE)
        for spot, box in zip(spots, packing.boxes, strict=True):
            spot.box = box
        label = self._labels.caption(zone, number, packing.size.width) if self._labels else None
        return [_Cluster(packing.size, zone.title, spots, zone=zone, pile=number, label=label)]

    def _board_block(self, board: Item, zone: ZonePlan) -> _Cluster:
        size = self._board_size(board, zone)
        label = self._labels.caption(zone, 0, size.width) if self._labels else None
        return _Cluster(size, zone.title if label else "", holds=board, zone=zone, label=label)

    def _spot(self, zone: ZonePlan, number: int, part: Hashable, piles: list[Pile]) -> PileSpot:
        sizes = {self._size(piece) for pile in piles for piece in pile} or {self._usual}
        piece = Size(max(size.width for size in sizes), max(size.height for size in sizes))
        most, private = max(map(len, piles), default=0), zone.visible not in ("all", "none")
        if zone.name in self._sorted or zone.visible == "none":
            in_a_row = False
        elif zone.owner:
            in_a_row = private or most <= 2 * _LONGEST_ROW
        else:
            in_a_row = not zone.home_of and 2 <= most <= _LONGEST_ROW
        width = piece.width
        if in_a_row and (most > 1 or not self._labels):
            # Pieces that all may take, and small ones, lie side by side. Cards in front of a player overlap.
            apart = not zone.owner or piece.width < _SMALL
            longest = math.inf if self._labels and not zone.owner else 3.5 * _CARD.width
            room_for = most or (7 if len(self._deals[0].zones) < 6 else 2)
            width += min((room_for - 1) * (piece.width + CLOSE if apart else piece.width / 3), longest)
            width += piece.width / 3 * (most == 1)
        spot = PileSpot(zone, number, part, "row" if in_a_row else "stack", piece, Box(0, 0, width, piece.height))
        self._spots[zone.name, number, part] = spot
        return spot

    def _board_size(self, board: Item, zone: ZonePlan) -> Size:
        """A board whose spaces are far smaller than the pieces dealt to them is only a plan, so it is enlarged."""
        ratios = [
            min(self._size(piece)) / min(space.width, space.height)
            for table in self._deals
            for space, pile in zip(zone.board.spaces if zone.board else (), table.piles[zone.name], strict=True)
            for piece in pile
            if min(space.width, space.height) >= 15
        ]
        ratio, size = max(ratios, default=1), self._size(board)
        return Size(size.width * ratio, size.height * ratio) if ratio > 2 else size

    def _settle(self, block: _Cluster, room: Box) -> None:
        box = Box(room.x + (room.width - block.size.width) / 2, room.y, *block.size)
        if block.stretches:
            box = Box(room.x, room.y, room.width, box.height)
            block.spots[0].box = Box(0, 0, box.width, box.height)
        for spot in block.spots:
            spot.box = moved(spot.box, box.x, box.y)
        if isinstance(block.holds, Item):
            self.boards[block.holds] = box
        elif block.holds:
            self.extras[block.holds] = box
        if block.caption:
            below = Box(room.x, room.y + box.height, room.width, block.label.height if block.label else CAPTION)
            self.captions.append(Caption(block.caption, below, block.zone, block.pile))

    def _on_board(self, table: DealtTable, zone: ZonePlan) -> Iterator[PlacedPiece]:
        board = next((board for board in self.boards if zone.home_of and board.component == zone.home_of.id), None)
        if board is None or zone.board is None:
            return
        box = self.boards[board]
        scale = box.width / self._size(board).width
        for number, (space, pile) in enumerate(zip(zone.board.spaces, table.piles[zone.name], strict=True)):
            large = replace(space, x=box.x + space.x * scale, y=box.y + space.y * scale)
            large = replace(large, width=space.width * scale, height=space.height * scale)
            pieces = pile[::-1]
            outlines = [self._outline_of(piece) for piece in pieces]
            offsets = [zone.offsets.get(piece.component, (0, 0)) for piece in pieces]
            for piece, outline, own in zip(pieces, outlines, _at_offsets(large, outlines, offsets), strict=True):
                turn = 30.0 * ({outline.shape, space.shape} == {"hex", "hex-flat"})
                if zone.turn and _covers(outline.size, large):
                    turn = as_number(zone.turn.evaluate({**space.values, "space": space}))
                yield PlacedPiece(piece, own, table.can_see(None, zone.name, number, piece), None, turn)


def _sorted_by_design(setup: Setup) -> set[str]:
    """Name the zones that are open supplies, in which each design has a pile of its own."""
    stirred = {name.key for step in walk(setup.steps) for name in step.targets}
    stirred |= {name.key for step in walk(setup.steps) if step.action in ("shuffle", "sort") for name in step.sources}
    return {
        zone.name
        for zone in setup.zones.values()
        if zone.home_of and zone.visible == "all" and zone.name not in stirred
        if len(zone.home_of.items) <= _MOST_SPREAD.get(zone.home_of.kind, _MOST_SPREAD_OTHERS)
    }


def _covers(size: Size, space: BoardSpace) -> bool:
    return min(size) > 0.8 * min(space.width, space.height)


def _at_offsets(space: BoardSpace, outlines: Sequence[PieceShape], offsets: Sequence[Point]) -> list[Box]:
    """Pieces that have the same offset lie together, as on a space of their own that is centred there."""
    boxes: dict[int, Box] = {}
    for right, down in dict.fromkeys(offsets):
        group = [at for at, offset in enumerate(offsets) if offset == (right, down)]
        shifted = replace(space, x=space.x + right, y=space.y + down)
        boxes.update(zip(group, _on_space(shifted, [outlines[at] for at in group]), strict=True))
    return [boxes[at] for at in range(len(outlines))]


def _on_space(space: BoardSpace, outlines: Sequence[PieceShape]) -> list[Box]:
    """A first piece that covers the space lies in its middle. The others share it, overlapping only if they must."""
    sizes = [outline.size for outline in outlines]
    if not sizes:
        return []
    if len(sizes) > 1 and _covers(sizes[0], space) and min(sizes[1]) < 0.4 * min(space.width, space.height):
        return _on_space(space, outlines[:1]) + _on_space(space, outlines[1:])
    if len(sizes) > 4 and min(sizes[-1]) > 1.5 * max(map(min, sizes[:-1])):
        # A pawn among many small tokens stands below them, or they would all be spaced as widely as it needs.
        return [*_on_space(space, outlines[:-1]), centered((space.x, space.y + space.height / 3), sizes[-1])]
    cell = Size(max(size.width for size in sizes) + 1, max(size.height for size in sizes) + 1)
    rows = min(math.isqrt(len(sizes)), max(1, int(space.height // cell.height)))
    columns = math.ceil(len(sizes) / rows)
    rows = math.ceil(len(sizes) / columns)
    spare = max(space.width - cell.width, space.width / 2)
    step, boxes = min(cell.width, spare / max(1, columns - 1)), []
    if len(sizes) <= 4 and cell.width < _SMALL:
        step = max(step, cell.width * 0.6)  # A few pawns spill over the space's edge rather than hide each other.
    for index, size in enumerate(sizes):
        row, column = divmod(index, columns)
        x, y = space.x + (column - (columns - 1) / 2) * step, space.y + (row - (rows - 1) / 2) * cell.height
        boxes.append(Box(x - size.width / 2, y - size.height / 2, *size))
    return boxes
