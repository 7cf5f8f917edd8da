"""A loaded `Game` holds components, and each `Component` holds an `Item` for every design."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from punchboard.diagnostics import Diagnostic, Place, Problem, Report, suggest
from punchboard.files.reading import Folder
from punchboard.game.lookup import ReferenceTable, lookup
from punchboard.game.parameters import Parameter, across, resolve
from punchboard.game.replacements import Replacements
from punchboard.game.roles import find_roles
from punchboard.game.seatings import Seating, Teams, choose_seatings, spans
from punchboard.game.sides import Side, side
from punchboard.language.colors import Color
from punchboard.language.expressions import BASICS, Expression, Phrase, Scope, functions
from punchboard.language.units import Size
from punchboard.language.values import Fields, Record, Text, variable_name
from punchboard.language.yaml_nodes import Node
from punchboard.tables.model import Column, DataTable, Row

if TYPE_CHECKING:
    from punchboard.game.boards.model import BoardGraph


@dataclass(frozen=True, slots=True, eq=False)
class Item(Record):
    """An item is one row of a component's table. In a component `per` player or team, each side has its own."""

    component: str
    index: int
    """This is the position of its row in the table. A blank spare has no row, and has -1."""
    id: str
    """This is its id cell, or else its name. Several rows may share one."""
    name: str
    values: Mapping[str, Any]
    """The values are keyed by variable name. If the item has a side, `player` or `team` is the side's number."""
    row: Row
    table: DataTable
    side: Side | None = None
    sources: Mapping[str, Column] | None = None
    """Under `--language`, these are the columns that its translations came from. `row` keeps the base values."""
    continuation: int = 0
    """The further cards that carry on a row's text count from 1. They are printed, but never dealt."""

    @property
    def is_spare(self) -> bool:
        """A spare is one of the `blanks:`, which are printed empty to be written on."""
        return self.index < 0

    def field(self, name: str) -> object:
        if name in self.values:
            return self.values[name]
        for column in self.table.columns:
            if column.header == name:
                return self.values[column.name]
        return self.values[variable_name(name)]

    def field_names(self) -> Iterable[str]:
        return self.values

    def __contains__(self, header: object) -> bool:
        return variable_name(str(header)) in self.values

    def unknown_field(self, name: str) -> Problem:
        source = self.component if self.table.file.lower().endswith("game.yaml") else self.table.file
        hint = suggest(name, self.values, "columns")
        return Problem("unknown-column", f'no column "{name}" in {source}', hint=hint)

    def place_of(self, name: str | None = None) -> Place:
        """Return the place of the named column's cell, or else that of the row."""
        column = next((column for column in self.table.columns if column.name == name), None)
        column = self.sources.get(name or "", column) if self.sources else column
        return self.row.place_of(column) if column else self.row.place

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, eq=False)
class Component:
    id: str
    kind: str
    title: str
    """People call the component by this title, such as `Fruit cards`."""
    place: Place
    shape: str
    """The shape is `rect`, `circle`, `hex` (with a point at the top) or `hex-flat`."""
    size: Size
    """This is the size of the rectangle round its outline. Supplies have none, and boxes fit what they hold."""
    table: DataTable
    roles: Mapping[str, Column]
    items: tuple[Item, ...]
    front: Phrase | None = None
    back: Phrase | None = None
    template_values: Mapping[str, Any] = field(default_factory=dict)
    """These are the values given under `with:`."""
    per: str | None = None
    where: Expression | None = None
    copies: Expression | None = None
    blanks: int = 0
    expand: tuple[str, ...] = ()
    board: "BoardGraph | None" = None
    parts: Mapping[Column, str] = field(default_factory=dict)
    """This gives every column's part, with the text columns in the order in which they print."""
    left_off: Mapping[Column, str] = field(default_factory=dict)
    """This says why each column that the guess keeps off the built-in faces is kept off."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """This holds all its keys as they were read, including those that only one kind of component has."""

    @property
    def is_guessed(self) -> bool:
        """Its columns' parts are all guesses at a table in a file, none of which the designer has confirmed."""
        return "data" in self.settings and not self.settings.get("columns")

    @cached_property
    def plain_roles(self) -> Mapping[str, Column]:
        """These are the roles with no guess from the cells, for what must stay as the designer wrote it."""
        return find_roles(self.table) if self.is_guessed else self.roles

    @property
    def zone(self) -> str:
        """Expressions call the component by this name."""
        return variable_name(self.id)


@dataclass(frozen=True, eq=False)
class Game:
    """A loaded game. Pass it to the functions that build, count, check or play it."""

    name: str
    """This is the name of the game's folder, or of its lone table."""
    title: str
    folder: Folder
    place: Place
    components: Mapping[str, Component]
    seatings: tuple[Seating, ...] = (Seating(),)
    teams: Teams | None = None
    sides: tuple[Side, ...] = ()
    parameters: Mapping[str, Parameter] = field(default_factory=dict)
    colors: Mapping[str, Color] = field(default_factory=dict)
    about: Mapping[str, Any] = field(default_factory=dict)
    """This holds whichever of `tagline`, `designers`, `time`, `age` and `version` the game gives."""
    print: Mapping[str, Any] = field(default_factory=dict)
    sections: Mapping[str, Node] = field(default_factory=dict)
    """Other packages read these parts of game.yaml: fonts, icons, zones, checks, setup, questions and rulebook."""
    lone_table: bool = False
    language: str | None = None
    """This is the code given with `--language`, in lower case, or None for the game's own language."""
    base: "Game | None" = None
    """Under `--language`, this is the same game with nothing translated."""
    ignore: frozenset[str] = frozenset()
    diagnostics: tuple[Diagnostic, ...] = ()
    """These are the errors, warnings and notes that loading found."""
    tables: Mapping[str, ReferenceTable] = field(default_factory=dict)
    replacements: Replacements = field(default_factory=lambda: Replacements({}, {}))
    settings: Mapping[str, object] = field(default_factory=dict)
    """These parameters and cells were changed as it loaded, as `--set` does."""

    def report(self) -> Report:
        """Start a report for a run on this game. It already holds what loading found."""
        return Report(self.diagnostics, self.ignore)

    @property
    def untranslated(self) -> "Game":
        """Checks and setups use this version of the game, in which nothing is translated."""
        return replace(self.base, diagnostics=self.diagnostics) if self.base else self

    def component(self, name: str) -> Component:
        for component in self.components.values():
            if component.zone == variable_name(name):
                return component
        hint = suggest(name, self.components, "components")
        raise Problem("unknown-component", f'there is no component "{name}"', hint=hint)

    def choose_seatings(
        self, players: int | None = None, teams: int | None = None, what_if: bool = False
    ) -> tuple[Seating, ...]:
        return choose_seatings(self.seatings, self.teams, players, teams, what_if)

    def scope(self, seating: Seating) -> dict[str, Any]:
        """Return the names that expressions see at one seating, apart from the zones."""
        if seating not in self._scopes:
            given = self._constants() | seating.variables()
            self._scopes[seating] = resolve(self.parameters, given, seating not in self.seatings)
        return dict(self._scopes[seating])

    @cached_property
    def _scopes(self) -> dict[Seating, dict[str, Any]]:
        return {}

    def __getstate__(self) -> dict[str, Any]:
        """The scopes hold functions, which cannot be pickled for another process."""
        return {name: value for name, value in vars(self).items() if name != "_scopes"}

    def printed_scope(self, seatings: Sequence[Seating]) -> dict[str, Any]:
        """Return the names that faces and rulebooks see, apart from the zones. What varies by seating becomes words."""
        scopes = [self.scope(seating) for seating in seatings]
        shared = dict(scopes[0])
        for name in self.parameters:
            shared[name] = across([scope[name] for scope in scopes], seatings)
        for name in {"players", "teams"} & shared.keys():
            numbers = {scope[name] for scope in scopes}
            shared[name] = Text(spans(numbers)) if len(numbers) > 1 else shared[name]
        if len({seating.teams for seating in seatings}) > 1:
            shared["team_sizes"] = Text(spans(size for seating in seatings for size in seating.teams))
        return shared

    @cached_property
    def _sides(self) -> list[Side]:
        most = max(len(seating.teams) or seating.players or 0 for seating in self.seatings)
        return [side(index, self.sides) for index in range(most)]

    def _constants(self) -> dict[str, Any]:
        players = [seating.players for seating in self.seatings if seating.players]
        about: Scope = {"tagline": "", "designers": [], "time": "", "age": "", "version": "", "license": ""}
        about = {**about, **self.about}
        seats = {"min_players": min(players), "max_players": max(players)} if players else {}
        game = Fields(self.title, title=self.title, players=spans(players), sides=self._sides, **seats, **about)
        return {
            **BASICS,
            **functions({"lookup": lookup}),
            **self.tables,
            "title": self.title,
            "game": game,
            "_game": game,
        }
