"""A dealt table records where every piece is, which way up it lies, and what the dice showed.

Punchboard has two table models: this one deals, and `playtest.engine.table.Table` plays. A simulation deals thousands
of setups and only reads them, through sandboxed expressions, so this table is plain lists that are quick to refill. A
rules.py moves pieces from Python, so its table must also know each piece's zone, who has seen it, and how to put
everything back for a bot. Every played game starts from a table that was dealt here.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from punchboard.diagnostics import Report
from punchboard.game.contents import contents
from punchboard.game.model import Game, Item
from punchboard.game.seatings import Seating
from punchboard.language.values import BLANK
from punchboard.setup.model import Setup, ZonePlan
from punchboard.zones.model import ZoneView
from punchboard.zones.scope import FUNCTIONS

Pile = list[Item]
"""The top piece is first."""


class Roll(int):
    """A roll is the sum of some dice, and can also be read as the list of them."""

    dice: tuple[Any, ...]

    def __new__(cls, dice: Sequence[Any]) -> Self:
        roll = super().__new__(cls, sum(dice))
        roll.dice = tuple(dice)
        return roll

    def __iter__(self) -> Iterator[Any]:
        return iter(self.dice)

    def __getitem__(self, index: int) -> Any:
        return self.dice[index]

    def __getnewargs__(self) -> tuple[Any]:
        return (self.dice,)


class Seat(int):
    """A seat is the number of a player or team that was picked, and knows which of the two it is."""

    of = "player"


@dataclass(slots=True)
class DealtTable:
    """Each piece is an `Item` of its own, so copies of one design can be told apart."""

    seating: Seating
    zones: Mapping[str, ZonePlan]
    piles: dict[str, list[Pile]]
    """Each zone has one pile, or one for each player, team or space, in their order."""
    boards: tuple[Item, ...] = ()
    """Boards with spaces lie on the table, not in a pile, since their zones hold what stands on them."""
    faces: dict[Item, bool] = field(default_factory=dict)
    """A piece dealt face up maps to True, and one dealt face down to False. Others are as visible as their zone."""
    results: dict[str, list[Any]] = field(default_factory=dict)
    """Each name maps to what was rolled or picked: one value, or one for each player or team."""

    def copy(self) -> "DealtTable":
        piles = {name: [pile[:] for pile in piles] for name, piles in self.piles.items()}
        results = {name: values[:] for name, values in self.results.items()}
        return DealtTable(self.seating, self.zones, piles, self.boards, self.faces.copy(), results)

    def pieces(self) -> Iterator[Item]:
        yield from self.boards
        for piles in self.piles.values():
            for pile in piles:
                yield from pile

    def can_see(self, seat: int | None, zone: str, pile: int, piece: Item) -> bool:
        """Test whether a player may look at a piece. Seats count from 0, and None is an onlooker."""
        plan, face_up = self.zones[zone], self.faces.get(piece)
        if face_up or plan.visible == "all":
            return face_up is not False
        if seat is None or plan.visible == "none" or plan.owner not in ("player", "team"):
            return False
        teams = self.seating.team_of_seats()
        owns = pile == (teams[seat] if plan.owner == "team" else seat)
        if plan.visible == "team" and plan.owner == "player" and teams:
            return teams[seat] == teams[pile]
        return owns != (plan.visible == "others")

    def as_json(self) -> dict[str, object]:
        piles = [
            {"zone": zone, "owner": owner or None, "pieces": [piece.name for piece in pile]}
            for zone, own in self.piles.items()
            for owner, pile in zip(self.owners(zone), own, strict=True)
            if pile
        ]
        return self.seating.as_json() | {"piles": piles, "results": self.results}

    def owners(self, zone: str) -> list[str]:
        """Name the owner of each of a zone's piles: `player 1`, `team 2`, a space's id, or nobody."""
        plan = self.zones[zone]
        if plan.owner == "space" and plan.board:
            return [space.id for space in plan.board.spaces]
        return [f"{plan.owner} {index + 1}" if plan.owner else "" for index in range(len(self.piles[zone]))]


def headcount(seating: Seating, each: str | None) -> int:
    if each == "team":
        return len(seating.teams)
    if each == "player":
        return seating.players or 0
    return 1


def unbox(game: Game, setup: Setup, seating: Seating, report: Report) -> DealtTable:
    """Lay out the table as it is before the first step, with every component in its own zone."""
    piles: dict[str, list[Pile]] = {}
    boards: Pile = []
    for name, plan in setup.zones.items():
        number = len(plan.board.spaces) if plan.owner == "space" and plan.board else headcount(seating, plan.owner)
        piles[name] = [[] for _ in range(number)]
        if plan.home_of is None:
            continue
        for item, copies in contents(game, plan.home_of, seating, report):
            if plan.owner == "space":
                pile = boards
            elif plan.owner and item.side:
                pile = piles[name][item.side.number - 1]
            else:
                pile = piles[name][0]
            pile += [item, *(replace(item) for _ in range(copies - 1))]
    results = {name: [BLANK] * headcount(seating, each) for name, each in setup.results.items()}
    return DealtTable(seating, setup.zones, piles, tuple(boards), results=results)


class Viewpoints:
    """These are the scopes in which expressions see a table: as a whole, and as each player or team.

    They follow the table's piles as those change.
    """

    def __init__(self, game: Game, setup: Setup, table: DealtTable) -> None:
        self.setup, self.table, seating = setup, table, table.seating
        self._team_of = seating.team_of_seats()
        whole = {
            name: ZoneView(name, setup.catalogs[name], table.piles[name], plan.board, plan.owner)
            for name, plan in setup.zones.items()
        }
        shared = {**game.scope(seating), **whole, **FUNCTIONS}
        self.scopes: dict[str | None, list[dict[str, Any]]] = {None: [shared]}
        for each in "player", "team":
            self.scopes[each] = [
                {**self._numbers(each, index), **shared, **self._own_zones(whole, each, index)}
                for index in range(headcount(seating, each))
            ]
        for name in table.results:
            self.show_result(name)

    def shares(self, owner: str | None, each: str | None, index: int) -> list[int] | None:
        """List which piles or results belong to one player or team, or return None if all of them do.

        `owner` says who has a pile each. `each` and `index` say which player or team is looking.
        """
        if each is None or owner not in ("player", "team"):
            return None
        if owner == each:
            return [index]
        if owner == "team":
            return [self._team_of[index]]
        return [seat for seat, team in enumerate(self._team_of) if team == index]

    def show_result(self, name: str) -> None:
        """Copy a roll's or a pick's latest values into every scope."""
        owner, values = self.setup.results[name], self.table.results[name]
        for each, scopes in self.scopes.items():
            for index, scope in enumerate(scopes):
                shares = self.shares(owner, each, index)
                own = values if shares is None else [values[share] for share in shares]
                has_one = owner in (None, each) or (owner, each) == ("team", "player")
                scope[name] = own[0] if has_one else own

    def _numbers(self, each: str, index: int) -> dict[str, int]:
        numbers = {each: index + 1}
        if self._team_of:
            team = index if each == "team" else self._team_of[index]
            numbers |= {"team": team + 1, "team_size": self.table.seating.teams[team]}
        return numbers

    def _own_zones(self, whole: Mapping[str, ZoneView], each: str, index: int) -> dict[str, ZoneView]:
        own = {}
        for name, zone in whole.items():
            if (shares := self.shares(zone.owner, each, index)) is not None:
                own[name] = ZoneView(name, zone.catalog, [zone.piles[share] for share in shares], zone.board)
                own[name].whole = zone
        return own
