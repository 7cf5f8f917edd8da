"""What the built-in faces know of a row (`auto`) and of a piece (`piece`), with no help from the designer."""

import zlib
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain, count
from typing import Any

from punchboard.art.icons import IconLibrary
from punchboard.diagnostics import Problem
from punchboard.game.model import Component, Game, Item
from punchboard.language.colors import Color, parse_color
from punchboard.language.translated import base_of
from punchboard.language.values import BLANK, Fields, Record, show, variable_name

# Neighbours differ in lightness as well as hue, and stay apart under the three kinds of colour blindness.
PALETTE = tuple(
    map(parse_color, ("#1f5f9e", "#e69f00", "#a3260f", "#4fb59a", "#2b2b3a", "#9ccff2", "#f3e25a", "#b05f94"))
)
SYMBOLS = (
    "rhombus", "circle", "triangle", "square", "star", "hexagon", "moon-waning-crescent", "plus-thick", "heart",
    "lightning-bolt", "water", "leaf", "shield",
)  # fmt: skip

# A fire card must not come out blue. Each line holds the words that suggest one colour of the palette.
_SUGGESTIVE = (
    "blue water sea ocean lake river island",
    "orange earth desert gold treasure",
    "red fire blood attack mountain",
    "green nature forest plant grass wood",
    "black dark darkness shadow death swamp curse",
    "white air ice sky wind snow",
    "yellow light sun lightning plains",
    "purple pink violet magic arcane psychic",
)
_SUGGESTED = {word: at for at, words in enumerate(_SUGGESTIVE) for word in words.split()}

_SHORT = 14
"""A value of up to this many characters is set as a figure, and a longer one as a line of text."""


class ColumnRoles:
    """The part that each of a component's columns plays on the built-in faces, judged from all its rows."""

    def __init__(self, game: Game, component: Component, icons: IconLibrary) -> None:
        self.game, self.component, self.icons = game, component, icons
        self.color = PALETTE[list(game.components).index(component.id) % len(PALETTE)]

    def cells(self, name: str) -> list[Any]:
        return [row.values[name] for row in self.component.table.rows if row.values[name] != ""]

    def as_color(self, value: object) -> Color | None:
        try:
            color = parse_color(show(base_of(value)), self.game.colors)
        except Problem:
            return None
        return color if color.alpha else None

    @cached_property
    def roles(self) -> dict[str, str]:
        """Map each role to its column. One whose cells do not suit its role is left to print as a labelled value."""
        roles = {role: column.name for role, column in self.component.roles.items()}
        able = {
            "color": lambda cell: self.as_color(cell),
            "icon": lambda cell: self.icons.find(show(cell)),
            "cost": lambda cell: len(show(cell)) <= _SHORT or ":" in cell,
        }
        return {
            role: name
            for role, name in roles.items()
            if role not in able or all(map(able[role], set(self.cells(name))))
        }

    @cached_property
    def types(self) -> dict[str, int]:
        """Give each type a place in the palette by its name, so that sorting or adding rows seldom costs a reprint."""
        cells = self.cells(self.roles["type"]) if "type" in self.roles else []
        places: dict[int, str] = {}
        spare = count(len(PALETTE))
        names = sorted({show(cell).casefold() for cell in cells}, key=lambda name: (name not in _SUGGESTED, name))
        firsts = {name: _SUGGESTED.get(name, zlib.crc32(name.encode(errors="replace"))) for name in names}
        # Every first choice is served before any second, so that one clash does not set off others.
        losers = [name for name in names if places.setdefault(firsts[name] % len(PALETTE), name) != name]
        for name in losers:
            wanted = chain(((firsts[name] + step) % len(PALETTE) for step in range(len(PALETTE))), spare)
            places[next(at for at in wanted if at not in places)] = name
        return {name: at for at, name in places.items()}

    @cached_property
    def others(self) -> list[tuple[str, str, bool]]:
        """List the name and header of each column with no role, and whether all its values are short."""
        table, used = self.component.table, set(self.roles.values())
        if "color" in self.roles and all(show(cell)[0].isalpha() for cell in self.cells(self.roles["color"])):
            used.remove(self.roles["color"])  # a colour's name is worth printing, for those who cannot see it
        used |= {name for phrase in (self.component.front, self.component.back) if phrase for name in phrase.names}
        columns = [column for column in table.columns if column.name not in used and column != table.count_column]
        columns = [column for column in columns if not column.private]
        return [(c.name, c.header, all(len(show(cell)) <= _SHORT for cell in self.cells(c.name))) for c in columns]

    def face(self) -> str:
        """Name the built-in front that suits the component."""
        component = self.component
        names = {column.name for column in component.table.columns if column != component.table.count_column}
        if component.kind != "card":
            return component.kind
        if names == {"rank", "suit"}:
            return "playing-card"
        numbers = len(names) == 1 and all(isinstance(cell, int) for cell in self.cells(min(names)))
        return "number" if numbers else "card"

    def piece(self, item: Item | None, given: Mapping[str, Any], **measures: object) -> Fields:
        """Make what templates see as `piece`. It is the same for every row, so that backs give nothing away."""
        side = item.side if item else None
        own = self.game.colors.get(self.component.zone, self.color)
        color: Color | None = side.color if side else own
        if "color" in given:
            color = self.as_color(given["color"])
        icon = given.get("icon", side.symbol if side else "")
        title = given.get("title", self.component.title)
        measures["font"] = given.get("font", "")
        return Fields(show(title), title=title, color=str(color or own), icon=icon, side=side or "", **measures)


class Auto(Record):
    """Templates see this as `auto`: a row's cells by the part they play, worked out only if one is asked for."""

    def __init__(self, columns: ColumnRoles, item: Item, piece: Fields, given: Mapping[str, Any]) -> None:
        self.columns, self.item, self.piece, self.given = columns, item, piece, given

    @cached_property
    def _fields(self) -> dict[str, object]:
        columns, values, roles = self.columns, self.item.values, self.columns.roles
        found: dict[str, Any] = {
            role: values[roles[role]] if role in roles else self.given.get(role, BLANK)
            for role in ("id", "name", "type", "cost", "art", "icon", "text", "flavor")
        }
        kind = show(base_of(found["type"]))
        index = columns.types.get(kind.casefold())
        color = columns.as_color(values[roles["color"]]) if "color" in roles else None
        several = index is not None and len(columns.types) > 1
        symbol = SYMBOLS[(index or 0) % len(SYMBOLS)] if several else ""
        if index is not None and not self.item.side:
            color = color or columns.game.colors.get(variable_name(kind))
            color = color or (PALETTE[index % len(PALETTE)] if several and "color" not in self.given else None)
        labelled = [(Fields(label, label=label, value=values[name]), short) for name, label, short in columns.others]
        labelled = [(pair, short) for pair, short in labelled if pair.field("value") != "" or self.item.is_spare]
        try:
            art = columns.icons.gallery.find(show(found["art"])) if found["art"] != "" else None
        except Problem:
            art = None  # The fault is reported where the picture is drawn.
        return found | {
            "color": str(color) if color else self.piece.field("color"),
            "symbol": self.item.side.symbol if self.item.side else symbol,
            "has_art": art is not None,
            "cutout": art is not None and art.cutout,
            "labelled": [pair for pair, _ in labelled],
            "figures": [pair for pair, short in labelled if short],
            "details": [pair for pair, short in labelled if not short],
        }

    def field(self, name: str) -> object:
        return self._fields[name]

    def field_names(self) -> Iterable[str]:
        return self._fields
