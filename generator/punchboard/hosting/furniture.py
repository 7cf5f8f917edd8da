"""What stays put through a game: where the boards and piles lie, and which pieces are only there to be read."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from punchboard import geometry
from punchboard.diagnostics import Report
from punchboard.game.model import Game, Item
from punchboard.game.seatings import Seating
from punchboard.geometry import Box
from punchboard.hosting.faces import Faces
from punchboard.language.units import Size
from punchboard.playtest.engine.model import Space, Zone
from punchboard.setup.arrangement import Labels, TableArrangement
from punchboard.setup.dealing import Dealer, random_for
from punchboard.setup.dealt_table import DealtTable
from punchboard.setup.model import Setup, ZonePlan
from punchboard.setup.moves import Misdeal
from punchboard.setup.steps import REMOVED
from punchboard.web.messages import JsonObject

_MIDDLE = Size(290, 180)
_LETTER, _CAPTION, _MOST_LETTERS = 6.5, 13, 16
"""A caption needs this many mm for each letter and for its height, once a large table is fitted to the screen."""
_SAMPLE_DEALS = 3


def pile_id(zone: Zone) -> str:
    name, number = zone._address
    return f"{name}:{number}"


class Furniture:
    """The table is arranged from sample deals, never from the real one, so the arrangement gives nothing away."""

    def __init__(self, game: Game, setup: Setup, seating: Seating, faces: Faces, rules_text: str) -> None:
        self._setup, self._faces = setup, faces
        self._deals = deals = _sample_deals(game, setup, seating)
        self.aids = _aids(setup, rules_text)
        """These zones hold pieces that the rules never name, and so never move."""
        shared = {
            name: zone
            for name, zone in setup.zones.items()
            if zone.owner == "space" or not (zone.owner or zone.region == "box" or name in (REMOVED, *self.aids))
        }
        self._middle = self._arrange(shared, Labels(_caption_room, 0))
        owned = {name: zone for name, zone in setup.zones.items() if name not in shared}
        spots = [*self._middle.spots, *self._arrange(owned).spots]
        self._styles: dict[str, str] = {spot.zone.name: spot.style for spot in spots if spot.part is None}
        self._styles |= {spot.zone.name: "supply" for spot in spots if spot.part not in (None, "shown")}
        self._boards = {game.components[board.component].zone: board for board in deals[0].boards}

    def _arrange(self, zones: Mapping[str, ZonePlan], labels: Labels | None = None) -> TableArrangement:
        deals = [_only(deal, zones) for deal in self._deals]
        return TableArrangement(replace(self._setup, zones=zones), deals, self._faces.outline, _MIDDLE, labels=labels)

    def style(self, name: str) -> str:
        plan = self._setup.zones.get(name)
        if plan is None or plan.visible == "none":
            return "stack"
        return self._styles.get(name, "row")

    def standing(self, spaces: Mapping[Space, Sequence[Item]]) -> dict[str, list[list[float]]]:
        """Say where on its board each piece of these spaces stands, from the top of each pile down."""
        found: dict[str, list[list[float]]] = {}
        for name, board in self._boards.items():
            own = {space._address[1]: space for space in spaces if space._address[0] == name}
            piles = [list(spaces[own[at]]) if at in own else [] for at in range(len(self._deals[0].piles[name]))]
            table = replace(self._deals[0], zones={name: self._setup.zones[name]}, piles={name: piles}, faces={})
            placed, corner = self._middle.place(table), self._middle.boards[board]
            for _, space in sorted(own.items()):
                pieces = [next(placed) for _ in spaces[space]]
                found[pile_id(space)] = [[*_measured(each.box, corner), each.turn] for each in reversed(pieces)]
        return found

    def as_json(self, zones: Iterable[Zone]) -> JsonObject:
        zones, boxes = list(zones), self._boxes()
        around = [*boxes.values(), *self._middle.boards.values(), *(each.box for each in self._middle.captions)]
        whole = geometry.box_around([corner for box in around for corner in box.corners] or [(0, 0)])
        titles = {pile_id(zone): str(zone) for zone in zones}
        boards = [self._board(name, board, whole, titles) for name, board in self._boards.items()]
        aids = [self._aid(name) for name in self.aids]
        named = [board["face"] for board in boards if board["face"]] + [face for aid in aids for face in aid["faces"]]
        return {
            "middle": _measured(whole, whole)[2:],
            "boards": boards,
            "piles": [self._pile(zone, boxes, whole) for zone in zones if not isinstance(zone, Space)],
            "aids": aids,
            "faces": {face: self._faces.described[face] for face in named},
        }

    def _boxes(self) -> dict[str, Box]:
        corners: dict[str, list[geometry.Point]] = {}
        for spot in self._middle.spots:
            corners.setdefault(spot.zone.name, []).extend(spot.box.corners)
        return {name: geometry.box_around(points) for name, points in corners.items()}

    def _pile(self, zone: Zone, boxes: Mapping[str, Box], whole: Box) -> JsonObject:
        name, number = zone._address
        plan = self._setup.zones.get(name)
        owner = plan and plan.owner
        return {
            "id": pile_id(zone),
            "title": plan.title if plan else name,
            "seat": number + 1 if owner == "player" else None,
            "team": number + 1 if owner == "team" else None,
            "style": self.style(name),
            "private": bool(plan and plan.visible in ("owner", "team")),
            "box": _measured(boxes[name], whole) if name in boxes else None,
        }

    def _board(self, name: str, board: Item, whole: Box, titles: Mapping[str, str]) -> JsonObject:
        plan, box = self._setup.zones[name], self._middle.boards[board]
        scale = box.width / self._faces.outline(board).size.width
        spaces = [
            {
                "pile": f"{name}:{number}",
                "title": titles[f"{name}:{number}"],
                "box": [round(measure * scale, 2) for measure in space.box],
                "shape": space.shape,
            }
            for number, space in enumerate(plan.board.spaces if plan.board else ())
        ]
        face = self._faces.add(board, plan.title) if scale < 1.001 else None
        return {"title": plan.title, "box": _measured(box, whole), "face": face, "spaces": spaces}

    def _aid(self, name: str) -> JsonObject:
        items = (item for pile in self._deals[0].piles[name] for item in pile)
        designs = {self._faces.add(item, item.name): item for item in items}
        sides = (side for front, item in designs.items() for side in (front, self._faces.add_reverse(item)) if side)
        return {"title": self._setup.zones[name].title, "faces": list(dict.fromkeys(sides))}


def _caption_room(zone: ZonePlan, pile: int, width: float) -> Size:
    return Size(min(len(zone.title), _MOST_LETTERS) * _LETTER, _CAPTION)


def _measured(box: Box, origin: Box) -> list[float]:
    return [round(measure, 2) for measure in (box.x - origin.x, box.y - origin.y, box.width, box.height)]


def _only(deal: DealtTable, zones: Mapping[str, ZonePlan]) -> DealtTable:
    homes = {zone.home_of.id for zone in zones.values() if zone.home_of}
    boards = tuple(board for board in deal.boards if board.component in homes)
    return replace(deal, zones=zones, piles={name: deal.piles[name] for name in zones}, boards=boards)


def _sample_deals(game: Game, setup: Setup, seating: Seating) -> list[DealtTable]:
    dealer, deals = Dealer(game, setup, seating, Report()), []
    random = random_for(0, seating)
    for _ in range(_SAMPLE_DEALS):
        with suppress(Misdeal):
            deals.append(dealer.deal(random).copy())
    return deals or [dealer.table]


def _aids(setup: Setup, rules_text: str) -> list[str]:
    used = set(re.findall(r"""[."'](\w+)""", rules_text))
    return [
        name
        for name, zone in setup.zones.items()
        if zone.home_of and zone.owner != "space" and zone.visible == "all" and name not in used
    ]
