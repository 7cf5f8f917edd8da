"""One seating of a game as the widgets of a VirtualTabletop room."""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from punchboard.export.tabletop import Tabletop
from punchboard.export.vtt_routines import GATHERED, RESULTS, deal_routine, fit_routine, turn_routine
from punchboard.game.model import Component, Item
from punchboard.game.sides import side
from punchboard.geometry import Box
from punchboard.language.units import Size
from punchboard.language.values import show
from punchboard.layout.face import Face
from punchboard.setup.arrangement import HEADING, PileSpot, PlacedPiece, TableArrangement, design_key
from punchboard.setup.blind_deal import Shuffle
from punchboard.setup.dealt_table import DealtTable, Seat
from punchboard.setup.model import Setup
from punchboard.setup.table_plan import SeatArea

Widget = dict[str, Any]

_ROOM = Box(0, 0, 1600, 1000)
_TABLE = Box(10, 52, 1580, 940)
"""This is the room without its margins, and without the line at the top for the title and the button."""
_LARGEST_SCALE = 2.4
"""This is in pixels to the millimetre, and makes a poker card 152 pixels wide."""
_DIE, _DICE_ACROSS = 24.0, 4
_ENLARGED = 520
"""Under the pointer, a piece is shown at up to this many pixels long."""
_INK, _FELT = "#e9f0ec", "#2c4a42"


class Room:
    """The room opens on the first of `deals`, and has space for all of them. `add_button` lets it deal again."""

    def __init__(
        self,
        top: Tabletop,
        setup: Setup,
        deals: Sequence[DealtTable],
        images: Mapping[Face, str],
        backs: Mapping[Item, Face],
    ) -> None:
        self.top, self.table, self.images, self.backs = top, deals[0], images, backs
        self.widgets: dict[str, Widget] = {}
        self._dice = top.dice()
        self._further = {
            f"{component.title}, continued": (component, further)
            for component, prints in top.designs.items()
            if (further := [made for made in prints if made.item.continuation])
        }
        extras = {name: further[0].front.size for name, (_, further) in self._further.items()}
        if count := len(self._dice):
            across = max(min(count, _DICE_ACROSS), math.isqrt(count))
            extras["Dice"] = Size(_DIE * across, _DIE * math.ceil(count / across))
        least = Size(_TABLE.width / _LARGEST_SCALE, _TABLE.height / _LARGEST_SCALE)
        self.layout = TableArrangement(setup, deals, top.outline_of, least, extras)
        self.scale = _TABLE.width / self.layout.size.width
        self._holders = {spot: f"pile-{spot.zone.name}-{at}" for at, spot in enumerate(self.layout.spots)}
        self._ids: list[str] = []
        self._furnish()

    def _add(self, name: str, kind: str | None, box: Box | None = None, /, **properties: object) -> str:
        where = {key: round(getattr(box, key), 2) for key in ("x", "y", "width", "height")} if box else {}
        self.widgets[name] = {"id": name, **({"type": kind} if kind else {}), **where, **properties}
        return name

    def _pixels(self, box: Box) -> Box:
        scale = self.scale
        return Box(_TABLE.x + box.x * scale, _TABLE.y + box.y * scale, box.width * scale, box.height * scale)

    def _label(self, name: str, box: Box, text: str, size: float, more: str = "") -> None:
        css = f"color: {_INK}; font-size: {size:.1f}px; line-height: 1.15; white-space: nowrap; {more}"
        self._add(name, "label", box, text=text, css=css)

    def _furnish(self) -> None:
        self._add("table", None, _ROOM, layer=-9, movable=False, clickable=False, css=f"background: {_FELT}")
        self._label("title", Box(14, 11, 640, 32), self.top.kit.game.title, 24, "text-align: left; font-weight: bold")
        self._label(RESULTS, Box(660, 16, 750, 26), _results(self.table), 16, "text-align: right")
        self._add(GATHERED, "holder", Box(0, 0, 1, 1), display=False, preventPiles=True)
        for place in self.layout.places:
            self._place(place)
        for number, (text, box, *_) in enumerate(self.layout.captions):
            own = self._pixels(box)
            size = min(15, own.height * 0.68, own.width / (0.54 * len(text)))
            self._label(f"caption-{number}", Box(own.x - 4, own.y + 2, own.width + 8, own.height - 2), text, size)
        for number, (board, box) in enumerate(self.layout.boards.items()):
            image = self.images[self.top.prints[design_key(board)].front]
            still = {"layer": -4, "movable": False, "clickable": False}
            self._add(f"board-{number}", None, self._pixels(box), image=image, name=self.top.name_of(board), **still)
        for component in self.top.designs:
            if not any(board.component == component.id for board in self.layout.boards):
                self._deck(component)
        for spot in self.layout.spots:
            self._holder(spot)
        self._extras()

    def _place(self, place: SeatArea) -> None:
        teams, box = self.table.seating.team_of_seats(), self._pixels(place.box)
        own = side(teams[place.number] if teams and place.owner == "player" else place.number, self.top.kit.game.sides)
        css = f"background: #ffffff14; box-shadow: inset 0 0 0 2px {own.color}"
        name = f"{place.owner}-{place.number + 1}"
        self._add(name, None, box, layer=-8, movable=False, clickable=False, borderRadius=8, css=css)
        heading = Box(box.x + 6, box.y + 5, min(box.width - 12, 220), HEADING * self.scale - 4)
        size = min(17, heading.height * 0.62, heading.width / 13)
        if place.owner == "team":
            self._label(f"{name}-name", heading, own.name, size * 1.15, "text-align: left; padding: 2px 6px")
            return
        look = {
            "color": str(own.color),
            "colorEmpty": str(own.color),
            "css": f"font-size: {size:.1f}px; box-sizing: border-box; border-width: 3px",
        }
        words = {"display": "seatIndex: playerName", "displayEmpty": "Seat seatIndex: click to sit"}
        self._add(_seat(place.number), "seat", heading, index=place.number + 1, **look, **words)

    def _deck(self, component: Component) -> None:
        prints = self.top.designs[component]
        front = prints[0].front
        size = {"width": round(front.size.width * self.scale, 2), "height": round(front.size.height * self.scale, 2)}
        radius = round(min(size.values()) / 20, 1) if component.kind == "card" and front.shape == "rect" else 0
        handle = 30 if min(size.values()) > 60 else 18
        picture = {"type": "image", "x": 0, "y": 0, **size, "color": "transparent"}
        faces = [{"objects": [picture | {"dynamicProperties": {"value": face}}]} for face in ("back", "front")]
        defaults: Widget = {
            **size,
            "enlarge": round(max(1, min(4, _ENLARGED / max(size.values()))), 2),
            "borderRadius": radius,
            "css": "filter: drop-shadow(0 0 1px #0005)",
            # Only pieces with the same value here make a pile, so a token can lie on a card.
            "onPileCreation": {
                "pieceSize": f"{front.size.width:.0f}x{front.size.height:.0f}",
                "handleSize": handle,
                "handleOffset": handle // 2,
            },
        }
        if component.kind == "board":
            defaults |= {"movable": False, "clickable": any(made.back for made in prints)}
        elif front.shape.startswith("hex") and component.kind in ("card", "tile"):
            defaults["clickRoutine"] = turn_routine(60)
        elif component.kind == "tile" and not any(made.back for made in prints):
            defaults["clickRoutine"] = turn_routine(90)
        if component.kind in ("token", "standee", "supply"):
            defaults["layer"] = 1
        types = {
            _card_type(made.item): {
                "name": self.top.name_of(made.item),
                "front": self.images[made.front],
                "back": self.images[self.backs[made.item]],
            }
            for made in prints
        }
        self._add(_deck(component.id), "deck", cardDefaults=defaults, cardTypes=types, faceTemplates=faces)

    def _holder(self, spot: PileSpot) -> None:
        name, zone = self._holders[spot], spot.zone
        takes = [own.id for own in self.top.designs if own.kind == "card" or own.id in {c.id for c in zone.components}]
        more: Widget = {"dropTarget": [{"deck": _deck(own)} for own in takes]}
        if isinstance(spot.part, tuple):
            more["dropTarget"] = {"deck": _deck(spot.part[0]), "cardType": "{1}-{2}-0".format(*spot.part)}
        elif zone.visible == "all" or spot.part == "shown":
            more["onEnter"] = {"activeFace": 1}
        elif seats := self._who_may_look(spot):
            # The pieces lie face down, and these seats are shown the other side. A click would show it to everyone.
            more |= {"showInactiveFaceToSeat": seats, "onLeave": {"clickable": True}}
            more["onEnter"] = {"activeFace": 0, "clickable": False}
        else:
            more["onEnter"] = {"activeFace": 0}
        if spot.style == "row":
            fit = fit_routine(name, max(1, (spot.box.width - spot.piece.width) * self.scale), spot.step(1) * self.scale)
            more |= {"stackOffsetX": round(spot.step(1) * self.scale, 2), "enterRoutine": fit, "leaveRoutine": fit}
        self._add_holder(name, spot.box, zone=zone.name, **more)

    def _add_holder(self, name: str, box: Box, **more: object) -> str:
        css = "background: #00000026; border-color: transparent"
        return self._add(name, "holder", self._pixels(box), dropOffsetX=0, dropOffsetY=0, css=css, **more)

    def _who_may_look(self, spot: PileSpot) -> list[str]:
        table = DealtTable(self.table.seating, self.table.zones, {})
        anything = next(iter(self.top.prints.values())).item
        seats = range(table.seating.players or 0)
        return [_seat(seat) for seat in seats if table.can_see(seat, spot.zone.name, spot.pile, anything)]

    def _extras(self) -> None:
        for number, (name, (component, further)) in enumerate(self._further.items()):
            holder = self._add_holder(f"continued-{number}", self.layout.extras[name])
            cards = [made for made in reversed(further) for _ in range(made.copies)]
            for at, made in enumerate(cards):
                own = {"deck": _deck(component.id), "cardType": _card_type(made.item), "activeFace": 1}
                self._add(f"{holder}-{at}", "card", parent=holder, z=at + 1, **own)
        for number, (item, sides) in enumerate(self._dice):
            tray = self.layout.extras["Dice"]
            row, column = divmod(number, round(tray.width / _DIE))
            box = self._pixels(Box(tray.x + column * _DIE, tray.y + row * _DIE, _DIE, _DIE).grown(-2))
            look: Widget = {"color": str(item.side.color)} if item.side else {}
            look |= {"pipSymbols": sides == 6, "movable": True, "name": self.top.name_of(item)}
            self._add(f"die-{number + 1}", "dice", box, faces=list(range(1, sides + 1)), **look)

    def lay_out_pieces(self) -> None:
        """Put every piece where the first deal has it."""
        for spot, group in groupby(self.layout.place(self.table), key=lambda placed: placed.spot):
            pile = list(group)
            holder = self.widgets[self._holders[spot]] if spot else {}
            parent = holder.get("id")
            if spot and spot.style == "row":
                holder["stackOffsetX"] = round(spot.step(len(pile)) * self.scale, 2)
            elif spot and len(pile) > 1:
                defaults = self.widgets[_deck(pile[0].piece.component)]["cardDefaults"]
                box = Box(0, 0, defaults["width"], defaults["height"])
                parent = self._add(f"{parent}-pile", "pile", box, parent=parent, **defaults["onPileCreation"])
            for placed in pile:
                box = self._pixels(placed.box)
                own: Widget = {"deck": _deck(placed.piece.component), "cardType": _card_type(placed.piece)}
                own |= {"x": round(box.x - holder.get("x", 0), 1), "y": round(box.y - holder.get("y", 0), 1)}
                own |= {"parent": parent, "z": len(self._ids) + 1, "rotation": placed.turn}
                own |= holder.get("onEnter", {}) | {"activeFace": int(placed.face_up)}
                self._ids.append(self._add(f"piece-{len(self._ids) + 1}", "card", **own))

    def add_button(self, text: str, deals: Sequence[DealtTable], shuffles: Sequence[Shuffle]) -> None:
        """The shuffles must be those of the deals' own pieces, which need not be the same objects as the room's."""
        spare: dict[tuple[str, str], list[str]] = {}
        for name in self._ids:
            spare.setdefault((self.widgets[name]["deck"], self.widgets[name]["cardType"]), []).append(name)
        pieces = [placed.piece for placed in self.layout.place(deals[0])]
        positions = {piece: number for number, piece in enumerate(pieces)}
        self._add(
            "deal",
            "button",
            Box(1430, 8, 160, 36),
            text=text,
            borderRadius=8,
            css="font-size: 17px",
            pieces=[spare[_deck(piece.component), _card_type(piece)].pop() for piece in pieces],
            shuffles=[[[positions[piece] for piece in group] for group in groups] for groups in shuffles],
            deals=[{"runs": self._runs(table, positions), "results": _results(table)} for table in deals],
            clickRoutine=deal_routine(f"{text}?"),
        )

    def _runs(self, table: DealtTable, positions: Mapping[Item, int]) -> list[Widget]:
        """A run is some pieces that go to the same place, the same way up."""
        runs = []
        for run, group in groupby(enumerate(self.layout.place(table), 1), key=lambda each: self._target(*each)):
            runs.append(run | {"positions": [positions[placed.piece] for _, placed in group]})
        return runs

    def _target(self, level: int, placed: PlacedPiece) -> Widget:
        box, way = self._pixels(placed.box), {"face": int(placed.face_up), "turn": placed.turn}
        if placed.spot:
            return {"holder": self._holders[placed.spot], **way}
        return {"holder": False, "x": round(box.x, 1), "y": round(box.y, 1), "z": level, **way}


def _seat(number: int) -> str:
    return f"seat-{number + 1}"


def _deck(component: str) -> str:
    return f"deck-{component}"


def _card_type(item: Item) -> str:
    _, index, side_number = design_key(item)
    return f"{index}-{side_number}-{item.continuation}"


def _results(table: DealtTable) -> str:
    """Tell what the setup rolled or picked."""

    def told(value: object) -> str:
        return f"{value.of} {value:d}" if isinstance(value, Seat) else show(value)

    return "; ".join(f"{name.replace('_', ' ')}: {', '.join(map(told, own))}" for name, own in table.results.items())
