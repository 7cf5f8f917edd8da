"""This works out a setup's zones: which there are, who owns and sees them, and what may end up in them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from punchboard.diagnostics import Place, Problem, Report, quote, suggest
from punchboard.game.boards.model import BoardGraph
from punchboard.game.model import Component, Game
from punchboard.game.parameters import RESERVED
from punchboard.language import schema
from punchboard.language.expressions import Expression, Phrase
from punchboard.language.schema import Key
from punchboard.language.values import variable_name
from punchboard.setup.steps import RANDOM, REMOVED, STEPS, TRANSFERS, Name, Step, walk
from punchboard.zones.catalog import Catalog
from punchboard.zones.lint import mentions
from punchboard.zones.routes import faulty_boards
from punchboard.zones.typos import is_typo

ZONES = schema.map_of(
    schema.record(
        {
            "owner": Key(schema.choice("player", "team", "table"), "each player or team has one, or all share it"),
            "visible": Key(schema.choice("all", "owner", "team", "others", "none"), "who may look at its pieces"),
            "title": Key(schema.TEXT, "what the rulebook calls it"),
            "place": Key(
                schema.choice("top", "left", "middle", "right", "bottom", "box"),
                "where it lies on the table; box leaves it out of the setup diagram",
            ),
            "turn": Key(schema.EXPRESSION, "for a board, the degrees clockwise by which a tile on a space is turned"),
            "offsets": Key(
                schema.map_of(schema.list_of(schema.number(-1000, 1000))),
                "for a board, how many mm right of and below a space's centre each component's pieces lie",
            ),
        }
    )
)
SETUP = STEPS
_SEAT_NAMES = ("player", "team")


@dataclass(eq=False)
class ZonePlan:
    name: str
    title: str
    place: Place | None
    owner: str | None = None
    """The zone has a pile for each `player`, `team` or `space`. With None, it has one pile that all share."""
    visible: str = ""
    """Its pieces are seen by `all`, `owner`, `team`, `others` or `none`."""
    home_of: Component | None = None
    """This component starts in the zone."""
    components: dict[Component, None] = field(default_factory=dict)
    """Pieces of these components may come to the zone."""
    region: str = ""
    """The game may ask for it to lie at the table's `top`, `left`, `middle`, `right` or `bottom`, or in the `box`."""
    turn: Expression | None = None
    """For each space of a board, this gives the degrees clockwise by which a tile that covers it is turned."""
    offsets: dict[str, tuple[float, float]] = field(default_factory=dict)
    """On a board, the pieces of these components lie this many mm right of and below the centre of their space."""

    @property
    def board(self) -> BoardGraph | None:
        board = self.home_of.board if self.home_of else None
        return board if board and board.spaces else None


@dataclass(frozen=True, eq=False)
class Setup:
    steps: list[Step]
    zones: Mapping[str, ZonePlan]
    results: Mapping[str, str | None]
    """Each name that a roll or a pick gives maps to `player` or `team` if each has their own, or else None."""
    catalogs: Mapping[str, Catalog]
    sound: bool
    """This is false if reading the setup found errors."""

    def changing(self, expression: Expression | Phrase, columns: Mapping[str, Any] | None = None) -> set[str]:
        """Name the zones and results that an expression uses. With none, its value is the same in every deal."""
        used = mentions(expression.source) if isinstance(expression, Expression) else expression.names
        return {name for name in used.difference(columns or ()) if name in self.zones or name in self.results}


def read_setup(game: Game, report: Report) -> Setup:
    own = Report()
    planner, steps = _Planner(game, own), []
    with own.catching():
        planner.declare()
    if "setup" in game.sections:
        with own.catching():
            steps = SETUP.read(game.sections["setup"], own)
    _hand_down(steps, None)
    for step in walk(steps):
        with own.catching(step.place):
            planner.follow(step)
    planner.check_shown(steps)
    planner.finish(steps)
    report.extend(own)
    everything = [component for component in game.components.values() if component.board is None]
    catalogs = {name: Catalog.of(zone.components or everything, report) for name, zone in planner.zones.items()}
    return Setup(steps, planner.zones, planner.results, catalogs, not own.failed and not planner.incomplete)


def _hand_down(steps: list[Step], within: str | None) -> None:
    """Give the `each` of a group or a repeat to the steps inside it. A redeal's `each` is about its condition alone."""
    for step in steps:
        step.within, step.each = within, step.each or within
        _hand_down(step.steps + step.otherwise, within if step.action == "redeal" else step.each)


def unread_components(game: Game) -> bool:
    """Test whether loading may have dropped a component, whose name would then seem unknown everywhere."""
    return any(found.severity == "error" for found in game.diagnostics)


class _Planner:
    def __init__(self, game: Game, report: Report) -> None:
        self.game, self.report, self.incomplete = game, report, False
        self.results: dict[str, str | None] = {}
        self.zones: dict[str, ZonePlan] = {}
        self.undecided: set[str] = set()
        """These zones get their owner from the first step that fills them."""
        for component in game.components.values():
            zone = ZonePlan(component.zone, component.title, component.place, component.per, home_of=component)
            if zone.board and not component.per:
                zone.owner = "space"
            else:
                zone.components[component] = None
            self.zones[zone.name] = zone

    def declare(self) -> None:
        if (node := self.game.sections.get("zones")) is None:
            return
        for typed, keys in ZONES.read(node, self.report).items():
            place = schema.entries_of(node)[typed].key_place or node.place
            with self.report.catching(place):
                zone = self.zone(Name(variable_name(typed), typed, place))
                zone.title, zone.visible = keys.get("title", zone.title), keys.get("visible", "")
                zone.region, zone.turn = keys.get("place", ""), keys.get("turn")
                if zone.turn and not zone.board:
                    raise Problem("bad-value", f"{zone.name} has no spaces to turn tiles on", hint="leave out turn:")
                for name, offset in keys.get("offsets", {}).items():
                    if not zone.board or len(offset) != 2:
                        hint = f"on a board's zone, write offsets: {{ {name}: [12, -4] }}"
                        raise Problem("bad-value", "an offset needs a board with spaces, and two numbers", hint=hint)
                    zone.offsets[self.game.component(name).id] = offset[0], offset[1]
                if "owner" in keys:
                    owner = None if keys["owner"] == "table" else keys["owner"]
                    self.require_seats(owner)
                    if zone.home_of and owner not in (zone.owner, None):
                        hint = f"give the component per: {owner}, or deal it to another zone"
                        raise Problem("bad-value", f"{zone.name} starts in the box, so no {owner} owns it", hint=hint)
                    zone.owner = owner if zone.owner != "space" else "space"
                    self.undecided.discard(zone.name)

    def require_seats(self, each: str | None) -> None:
        seating = self.game.seatings[0]
        if each and not (seating.teams if each == "team" else seating.players):
            example = "players: 2..4" if each == "player" else "teams: { count: 2, size: 2..3 }"
            raise Problem("bad-value", f"this game does not set {each}s", hint=f"add {example} to game.yaml")

    def claim(self, name: Name, kind: Literal["zone", "result"]) -> None:
        """Refuse a name for a new zone or result if it already means something else."""
        taken = dict.fromkeys((*RESERVED, *_SEAT_NAMES), "a name that Punchboard uses")
        taken |= dict.fromkeys(self.game.parameters, "a parameter") | dict.fromkeys(self.zones, "a zone")
        if kind == "zone":
            taken |= dict.fromkeys(self.results, "a result")
        if name.key in taken or not name.key.isidentifier():
            message = (
                f"{quote(name.typed)} names both a {kind} and {taken.get(name.key, 'nothing that can be written')}"
            )
            hint = "to deal to every player, write to: hand and each: player" if "player" in name.key else "rename one"
            raise Problem("bad-name", message, name.place, hint)

    def zone(self, name: Name) -> ZonePlan:
        if name.key not in self.zones:
            self.claim(name, "zone")
            self.zones[name.key] = ZonePlan(name.key, name.typed.replace("_", " "), name.place)
            self.undecided.add(name.key)
        return self.zones[name.key]

    def follow(self, step: Step) -> None:
        known = set(self.zones)
        # A mulligan takes from both of its zones, so it makes neither.
        taken, filled = (step.sources + step.targets, []) if step.action == "mulligan" else (step.sources, step.targets)
        for name in filled:
            self.zone(name)
        for name in filled:
            self.warn_of_typo(name, known)
        if "as" in step.settings and step.action != "mulligan":
            self.name_result(step, step.settings["as"])
        lost = unread_components(self.game) and any(name.key not in self.zones for name in taken)
        if lost or faulty_boards(self.game) & {name.key for name in step.sources + step.targets}:
            self.incomplete = True
            return
        # A step's own target is new, and so no place to take from.
        for name in taken:
            if name.key not in known:
                hint = suggest(name.key, [zone for zone in self.zones if zone in known], "zones so far")
                raise Problem("unknown-zone", f"there is no zone {quote(name.typed)}", name.place, hint)
        if step.each != step.within:
            self.require_seats(step.each)
        self.require_seats(step.settings.get("among"))
        sources = [self.zones[name.key] for name in step.sources]
        targets = [self.zones[name.key] for name in step.targets]
        if step.within:
            self.check_within(step)
        for zone in targets:
            if zone.name in self.undecided:
                zone.owner = step.each if zone.name != REMOVED else None
                self.undecided.discard(zone.name)
        if step.action in TRANSFERS:
            self.check_transfer(step, sources, targets)
        elif step.action == "mulligan":
            self.check_mulligan(step, sources[0], targets[0])
        elif step.action == "redeal" and not any(inner.action in (*RANDOM, "broken") for inner in walk(step.steps)):
            message = "this redeal would give the same table every time"
            raise Problem("bad-redeal", message, hint="put the shuffle among its steps")
        if step.each == "team" and (mine := [zone.name for zone in sources + targets if zone.owner == "player"]):
            raise Problem("bad-value", f"each player has their own {mine[0]}", hint="write each: player")
        if step.settings.get("piles") and (shared := [zone.name for zone in sources if zone.owner is None]):
            raise Problem("bad-value", f"{shared[0]} is a single pile", hint="leave out piles:")

    def warn_of_typo(self, name: Name, known: set[str]) -> None:
        if name.key in known:
            return
        for other in self.zones:
            # `roles` and each player's `role` are meant to be two zones.
            if other in known and other != name.key + "s" and is_typo(name.key, other, shortest=4):
                hint = f'did you mean "{other}"? If not, list {name.key} under zones:'
                self.report.warn("similar-zone", f"{quote(name.typed)} starts a new zone", name.place, hint)

    def name_result(self, step: Step, name: Name) -> None:
        self.claim(name, "result")
        if self.results.setdefault(name.key, step.each) != step.each:
            message = f"{quote(name.typed)} is rolled or picked for different people in different steps"
            raise Problem("bad-name", message, name.place, "give each its own name")

    def check_transfer(self, step: Step, sources: list[ZonePlan], targets: list[ZonePlan]) -> None:
        owners = [zone.owner for zone in sources + targets]
        step.each = step.each or next((owner for owner in _SEAT_NAMES if owner in owners), None)
        if owners.count("space") > 1:
            raise Problem("bad-value", "one step can use only one board", hint="go by way of another zone")
        if "space" not in owners and (step.space or step.spaces or step.settings.get("each") == "space"):
            hint = "name a component of kind board that has a grid, a track or a map"
            raise Problem("bad-value", "this step names spaces, but no board", hint=hint)
        if step.action in ("deal", "move", "pick") and sources == targets and not (step.where or step.amount):
            raise Problem("bad-value", f"this moves all of {sources[0].name} to itself", hint="name another zone")

    def check_within(self, step: Step) -> None:
        hint = f"move it out of the steps that have each: {step.within}"
        if (step.within, step.each) == ("player", "team"):
            raise Problem("bad-value", "one player's steps cannot be done for each team", hint=hint)
        if step.settings.get("piles"):
            raise Problem("bad-value", f"one {step.within}'s steps cannot mix up everyone's piles", hint=hint)

    def check_mulligan(self, step: Step, hand: ZonePlan, pile: ZonePlan) -> None:
        if hand is pile or "space" in (hand.owner, pile.owner):
            hint = "write mulligan: hand and from: deck; for a board, use redeal:"
            raise Problem("bad-value", "a mulligan needs a hand, and another pile to draw from", hint=hint)
        self.check_transfer(step, [hand], [pile])
        if "as" in step.settings:  # Only now is it known whether each player has their own.
            self.name_result(step, step.settings["as"])

    def check_shown(self, steps: list[Step]) -> None:
        for name in (name for step in walk(steps) for name in step.settings.get("shows", ())):
            if name.key not in self.zones and not unread_components(self.game):
                hint = suggest(name.key, self.zones, "zones")
                self.report.error("unknown-zone", f"there is no zone {quote(name.typed)}", name.place, hint)

    def finish(self, steps: list[Step]) -> None:
        transfers = [step for step in walk(steps) if step.action in TRANSFERS]
        mulligans = [step for step in walk(steps) if step.action == "mulligan"]
        ends = [(step.sources, step.targets) for step in transfers + mulligans]
        ends += [(step.targets, step.sources) for step in mulligans]
        flows = [
            (self.zones[source.key], self.zones[target.key])
            for sources, targets in ends
            for source in sources
            for target in targets
            if source.key in self.zones and target.key in self.zones
        ]
        while any(source.components.keys() - target.components.keys() for source, target in flows):
            for source, target in flows:
                target.components |= source.components
        shuffled = {name.key for step in walk(steps) if step.action == "shuffle" for name in step.sources}
        shuffled |= {name.key for step in transfers if step.action in ("seed", "stack") for name in step.targets}
        shuffled |= {step.targets[0].key for step in mulligans}
        for zone in self.zones.values():
            faces = {step.face_up for step in transfers if zone.name in (name.key for name in step.targets)}
            zone.visible = zone.visible or _usual_visibility(zone, faces, zone.name in shuffled)


def _usual_visibility(zone: ZonePlan, faces: set[bool | None], shuffled: bool) -> str:
    if faces == {True}:
        return "all"
    if zone.home_of and zone.owner != "space":
        return "none" if shuffled else "all"
    if zone.owner in _SEAT_NAMES:
        return "owner"
    return "none" if zone.name == REMOVED or faces == {False} or (shuffled and zone.owner is None) else "all"
