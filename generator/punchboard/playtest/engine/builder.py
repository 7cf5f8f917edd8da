"""Building a `Table` from a game's declared zones and setup."""

from collections.abc import Iterable, Mapping
from typing import Any

from punchboard.diagnostics import Problem, Report
from punchboard.game.contents import item_scope
from punchboard.game.model import Game, Item
from punchboard.game.seatings import Seating
from punchboard.language.values import Blank, plain, show
from punchboard.playtest.engine.model import (
    FACE_DOWN,
    FACE_UP,
    Board,
    Holder,
    Piece,
    Player,
    Space,
    Team,
    Who,
    Zone,
    with_attributes,
)
from punchboard.playtest.engine.table import TURN_CAP, Parameters, Table
from punchboard.setup.dealing import Dealer, random_for
from punchboard.setup.dealt_table import Roll
from punchboard.setup.model import Setup, ZonePlan
from punchboard.setup.steps import REMOVED


def _native(value: Any) -> Any:
    """Turn a value of the expression language into the plain Python one that rules.py is given."""
    if isinstance(value, list):
        return tuple(map(_native, value))
    if isinstance(value, dict):
        return {_native(key): _native(each) for key, each in value.items()}
    return value if isinstance(value, Roll) else plain(value)


def _blanks(rows: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """Work out what an empty cell stands for: 0 in a column of numbers, and False in one of yes and no."""
    kinds: dict[str, set[type]] = {}
    for row in rows:
        for name, value in row.items():
            if not isinstance(value, Blank):
                kinds.setdefault(name, set()).add(type(plain(value)))
    return {name: False if found == {bool} else 0 for name, found in kinds.items() if found <= {bool, int, float}}


def _row(values: Mapping[str, Any], blanks: Mapping[str, Any]) -> dict[str, Any]:
    return {name: blanks.get(name, "") if isinstance(cell, Blank) else _native(cell) for name, cell in values.items()}


class TableBuilder:
    """A builder makes one seating's table, and sets it up afresh for each game."""

    def __init__(self, game: Game, setup: Setup, seating: Seating, report: Report) -> None:
        self._game, self._dealer = game, Dealer(game, setup, seating, report)
        self._scope = game.scope(seating)
        table: Table = Table()
        self.table = table
        table._journal = table._usage = None
        table._reader, table._boards, table._piles, table._rigged = 0, {}, [], ()
        table.params = with_attributes(Parameters, {name: _native(self._scope[name]) for name in game.parameters})()
        self._seat(seating)
        self._pieces = self._make_pieces()
        self._make_zones(setup)
        table._supplies = {
            zone: [self._pieces[item] for item in pile]
            for name, piles in self._dealer.table.piles.items()
            for zone, pile in zip(self._zones[name], piles, strict=True)
            if not isinstance(zone, Space)
        }
        things = (table, *table.players, *table.teams, *table._piles, *table._pieces, *table._boards.values())
        table._fixtures = frozenset(map(type, things))

    def deal(self, seed: int) -> None:
        """Set the table up for a new game. Raise `Misdeal` if this shuffle cannot be dealt."""
        table = self.table
        table.random = random_for(seed, self._dealer.table.seating)
        table.current = table.next = table.players[0]
        table.phase, table.turn, table.turn_cap = "", 0, TURN_CAP
        table.state, table._moves, table._roles = None, 0, []
        for team in table.teams:
            team.score = 0
        for player in table.players:
            player.score, player.role, player._told = 0, "", ()
        dealt = self._dealer.deal(table.random)
        table._seen = seen = [0] * len(table._pieces)
        for name, zones in self._zones.items():
            for zone, pile in zip(zones, dealt.piles.get(name, [[]]), strict=True):
                zone._hold([self._pieces[item] for item in pile])
                for piece in zone:
                    seen[piece._number] = zone._viewers
        for item, face_up in dealt.faces.items():
            seen[self._pieces[item]._number] = FACE_UP if face_up else FACE_DOWN
        per_side = self._dealer.setup.results
        table.results = {
            name: _native(values if per_side[name] else values[0]) for name, values in dealt.results.items()
        }

    def _seat(self, seating: Seating) -> None:
        table = self.table
        table.players = players = tuple(Player(table, seat + 1) for seat in range(seating.players or 1))
        table.teams = tuple(Team(number + 1) for number in range(len(seating.teams)))
        table._everyone = (1 << len(players)) - 1
        for seat, player in enumerate(players):
            player.others = players[seat + 1 :] + players[:seat]
            player.left, player.right = players[(seat + 1) % len(players)], players[seat - 1]
        for player, team in zip(players, seating.team_of_seats(), strict=False):
            player.team = table.teams[team]
        for each in table.teams:
            each.players = tuple(player for player in players if player.team is each)
            each._speaker, each._eyes = each.players[0], sum(player._eyes for player in each.players)

    def _make_pieces(self) -> dict[Item, Piece]:
        table, components = self.table, self._game.components
        blanks = {name: _blanks(item.values for item in each.items) for name, each in components.items()}
        designs: dict[object, type[Piece]] = {}
        backs: dict[object, int] = {}
        pieces: dict[Item, Piece] = {}
        table._columns = dict.fromkeys(["name", "component", "owner"])
        for item in (item for piles in self._dealer.table.piles.values() for pile in piles for item in pile):
            component = components[item.component]
            side = item.side.number if item.side else 0
            key = item.component, item.index, side
            if key not in designs:
                values = _row(item.values, blanks[item.component])
                owners = table.teams if component.per == "team" else table.players
                owner = owners[side - 1] if side else None
                noun = "piece" if component.kind == "supply" else component.kind
                label = f"{item.name} ({owner})" if owner else item.name
                public = {"name": str(item.name), "component": component.id, "owner": owner, **values}
                private = {
                    "_values": values,
                    "_item": item,
                    "_order": len(designs),
                    "_back": backs.setdefault((item.component, side, self._back_of(item)), len(backs)),
                    "_unseen": f"a hidden {noun}",
                    "_label": str(label),
                    "_title": str(item.name),
                    "_component": component.id,
                    "__slots__": (),
                }
                public.pop("zone", None)
                designs[key] = type("Piece", (Piece,), public | private)
                table._columns |= dict.fromkeys(values)
            pieces[item] = piece = designs[key]()
            piece._number = len(pieces) - 1
        table._pieces = list(pieces.values())
        return pieces

    def _back_of(self, item: Item) -> str:
        back = self._game.components[item.component].back
        try:
            return back.render(item_scope(item, self._scope)) if back else ""
        except Problem:
            return ""  # The build command reports this.

    def _make_zones(self, setup: Setup) -> None:
        table = self.table
        held: dict[Holder, dict[str, Zone]] = {holder: {} for holder in (table, *table.players, *table.teams)}
        self._zones: dict[str, list[Zone]] = {}
        for name, plan in {REMOVED: ZonePlan(REMOVED, REMOVED, None, visible="none"), **setup.zones}.items():
            if plan.owner == "space":
                self._zones[name] = [*self._make_board(plan).spaces]
                continue
            owners: Iterable[Who | None] = [None]
            if plan.owner:
                owners = table.teams if plan.owner == "team" else table.players
            self._zones[name] = []
            for index, owner in enumerate(owners):
                words = name.replace("_", " ")
                zone = Zone(table, f"{owner}'s {words}" if owner else words, owner, self._viewers(name, index))
                held[owner or table][name] = zone
                self._zones[name].append(zone)
        for name, piles in self._zones.items():
            for index, zone in enumerate(piles):
                zone._address = name, index
        table._piles = [zone for zones in self._zones.values() for zone in zones]
        for holder, zones in held.items():
            holder.__class__ = with_attributes(type(holder), {**zones, "_zones": zones})

    def _viewers(self, name: str, index: int) -> int:
        dealt, seats = self._dealer.table, range(len(self.table.players))
        if name not in dealt.zones:
            return 0
        any_piece: Any = None
        return sum(1 << seat for seat in seats if dealt.can_see(seat, name, index, any_piece))

    def _make_board(self, plan: ZonePlan) -> Board:
        layout = plan.board
        assert layout is not None
        blanks = _blanks(space.values for space in layout.spaces)
        spaces: dict[str, Space] = {}
        for index, each in enumerate(layout.spaces):
            values = _row(each.values, blanks)
            label = show(values.get("name") or f"{plan.name.replace('_', ' ')} {each.id}")
            kind = with_attributes(Space, {**values, "_values": values})
            spaces[each.id] = space = kind(self.table, label, None, self._viewers(plan.name, index))
            space.id, space._layout, space.owner = str(each.id), layout, values.get("owner")
        for name, space in spaces.items():
            space.neighbors = tuple(spaces[other.id] for other in layout.neighbors(name))
        self.table._boards[plan.name] = board = Board(plan.name, layout, list(spaces.values()))
        return board
