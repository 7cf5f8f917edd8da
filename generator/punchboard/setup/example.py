"""One deal to show in a rulebook: what is worth drawing, and which numbered step put each thing there."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from punchboard.diagnostics import Problem, Report, quote
from punchboard.game.model import Game, Item
from punchboard.game.seatings import Seating
from punchboard.geometry import Point
from punchboard.setup.arrangement import design_key
from punchboard.setup.dealing import Dealer, random_for
from punchboard.setup.dealt_table import DealtTable, Pile
from punchboard.setup.model import Setup, ZonePlan
from punchboard.setup.moves import Misdeal, Turn
from punchboard.setup.narration import Entry
from punchboard.setup.steps import REMOVED, Step, walk

_MOST_MISDEALS = 20


class Standing(NamedTuple):
    """A piece is to be shown on a board, although no step moves it there."""

    piece: Item
    board: str
    """This is the name of the board's zone."""
    at: int | Point
    """This is the number of a space, or a point in mm from the board's top left corner."""
    turn: float = 0
    """At a point, it is turned this many degrees clockwise."""


@dataclass(frozen=True)
class Example:
    setup: Setup
    table: DealtTable
    """The setup and the table have only the zones that are drawn."""
    pile_steps: dict[tuple[str, int], list[int]]
    """A zone's name and the number of a pile give the steps that concern that pile. A board counts as pile 0."""
    piece_steps: dict[Item, int]
    """Each piece that was moved maps to the step that last moved it."""
    at_points: list[Standing]
    """These pieces stand on a board, but on none of its spaces."""
    left_out: set[tuple[str, int]]
    """These piles are empty, in a zone that is drawn only because another player's or team's is not."""


class _Witness(Dealer):
    """This dealer notes which steps were carried out, and what each did."""

    def __init__(self, game: Game, setup: Setup, seating: Seating) -> None:
        super().__init__(game, setup, seating, Report())
        self.stirred: dict[Step, set[int]] = defaultdict(set)
        """Each step maps to the `id` of every pile that it shuffled, sorted or added to."""
        self.moved: dict[Item, Step] = {}

    def _act(self, step: Step, turns: list[Turn]) -> None:
        self.stirred[step].update(id(pile) for turn in turns for pile in turn.targets or turn.sources)
        super()._act(step, turns)

    def _put(self, step: Step, pieces: Pile, target: Pile) -> None:
        self.moved.update(dict.fromkeys(pieces, step))
        super()._put(step, pieces, target)


def deal_example(
    game: Game,
    setup: Setup,
    entries: Sequence[Entry],
    seating: Seating,
    standing: Sequence[Standing],
    aside: Mapping[str, str],
    seed: int = 0,
) -> Example:
    """One seed always gives the same deal, so the rulebook changes only when the game does."""
    witness = _dealt(game, setup, seating, seed)
    table = witness.table
    numbers = {step: number for number, entry in enumerate(entries, 1) for step in walk(entry.steps)}
    found: dict[tuple[str, int], set[int]] = defaultdict(set)
    asked = set()
    for step, number in numbers.items():
        if step.condition and not any(witness.stirred[inner] for inner in walk([step])) and step.action != "text":
            continue
        for name in step.targets or step.sources:
            if setup.zones[name.key].owner != "space":
                for at, pile in enumerate(table.piles[name.key]):
                    if id(pile) in witness.stirred[step]:
                        found[name.key, at].add(number)
        for name in step.settings.get("shows", ()):
            asked.add(name.key)
            for at in _piles(table, setup.zones[name.key]):
                found[name.key, at].add(number)
    for zone in setup.zones.values():
        if not any(found[zone.name, at] for at in _piles(table, zone)):
            for at in _piles(table, zone):
                found[zone.name, at].update(_first_to_name(zone, entries))
    piece_steps = {piece: numbers[step] for piece, step in witness.moved.items() if step in numbers}
    at_points = []
    for wanted in standing:
        piece, source = _take(table, wanted.piece)
        if found[source]:
            piece_steps[piece] = min(found[source])
        if isinstance(wanted.at, int):
            table.piles[wanted.board][wanted.at].insert(0, piece)
        else:
            at_points.append(wanted._replace(piece=piece))
    drawn_from = {name.key for step in walk(setup.steps) for name in step.sources}
    zones = {
        name: zone
        for name, zone in setup.zones.items()
        if zone.region != "box" and _worth_drawing(zone, table, name in asked, name in drawn_from)
    }
    piles = {name: table.piles[name] for name in zones}
    for component, title in aside.items():
        # No zone of the game can have this name, since it holds a space.
        own, pieces = f"{component} aside", _off_boards(table, component)
        zones[own], piles[own] = ZonePlan(own, title, None, visible="all"), [pieces]
        found[own, 0] = {piece_steps[piece] for piece in pieces if piece in piece_steps}
    homes = {zone.home_of.id for zone in zones.values() if zone.home_of}
    boards = tuple(board for board in table.boards if board.component in homes)
    return Example(
        replace(setup, zones=zones),
        replace(table, zones=zones, piles=piles, boards=boards),
        {pile: sorted(steps) for pile, steps in found.items()},
        piece_steps,
        at_points,
        {
            (name, at)
            for name, zone in zones.items()
            if zone.owner in ("player", "team") and name not in asked
            for at, pile in enumerate(piles[name])
            if not pile and any(piles[name])
        },
    )


def _off_boards(table: DealtTable, component: str) -> Pile:
    """Take a component's pieces off every board. Each stays the same way up."""
    taken = []
    for zone in (zone for zone in table.zones.values() if zone.owner == "space"):
        for at, pile in enumerate(table.piles[zone.name]):
            for piece in [piece for piece in pile if piece.component == component]:
                table.faces[piece] = table.can_see(None, zone.name, at, piece)
                pile.remove(piece)
                taken.append(piece)
    return taken


def _take(table: DealtTable, design: Item) -> tuple[Item, tuple[str, int]]:
    """Take a copy of a design from its component's own zone, and say which pile it was in."""
    for zone in table.zones.values():
        if zone.home_of and zone.home_of.id == design.component:
            for at, pile in enumerate(table.piles[zone.name]):
                if piece := next((piece for piece in pile if design_key(piece) == design_key(design)), None):
                    pile.remove(piece)
                    return piece, (zone.name, at)
    hint = "the setup has dealt it, it is shown twice, or it is for more players than the diagram has"
    raise Problem("no-match", f"there is no {quote(design.name)} left to show", hint=hint)


def _dealt(game: Game, setup: Setup, seating: Seating, seed: int) -> _Witness:
    """A deal that fails by bad luck is made again, as players would."""
    random = random_for(seed, seating)
    for _ in range(_MOST_MISDEALS):
        witness = _Witness(game, setup, seating)
        with suppress(Misdeal):
            witness.deal(random)
            return witness
    witness = _Witness(game, setup, seating)
    witness.deal(random)
    return witness


def _piles(table: DealtTable, zone: ZonePlan) -> range:
    return range(1 if zone.owner == "space" else len(table.piles[zone.name]))


def _first_to_name(zone: ZonePlan, entries: Sequence[Entry]) -> list[int]:
    """Find the first step whose words have the zone's title or name, if there is one."""
    names = "|".join(re.escape(name) for name in (zone.title, zone.name.replace("_", " ")))
    pattern = re.compile(rf"(?<!\w)({names})(?!\w)", re.IGNORECASE)
    return [number for number, entry in enumerate(entries, 1) if pattern.search(entry.sentence)][:1]


def _worth_drawing(zone: ZonePlan, table: DealtTable, asked: bool, drawn_from: bool) -> bool:
    """An empty zone is drawn if the game asks, or if all share it and it waits for play, as a discard pile does."""
    if zone.owner == "space" or any(table.piles[zone.name]):
        return asked or zone.name != REMOVED
    return not zone.home_of and (asked or bool(zone.region) or not (zone.owner or drawn_from or zone.name == REMOVED))
