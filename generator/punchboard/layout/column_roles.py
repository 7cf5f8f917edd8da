"""What the built-in faces know of a component as a whole: its columns' parts, its types' colours, and `piece`."""

import re
import zlib
from collections.abc import Mapping
from functools import cached_property
from itertools import chain, count
from typing import Any

from punchboard.art.icons import IconLibrary
from punchboard.art.pictures import Artwork
from punchboard.diagnostics import Problem
from punchboard.game.cell_kinds import Sample
from punchboard.game.columns import roles_of
from punchboard.game.header_words import NAME_WORDS, words_of
from punchboard.game.model import Component, Game, Item
from punchboard.language.colors import Color, parse_color
from punchboard.language.translated import base_of
from punchboard.language.values import Fields, show
from punchboard.tables.model import Column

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

_ICON_NAME = re.compile(r":?[^\W\d][\w'’ ./\\-]{2,}:?")
"""A cell such as this is meant as an icon, even if there is none of its name. `He` and `♠` are meant as typed."""
_MOST_FIGURES = 6
_SHORT = 14
"""A value of up to this many characters is set as a figure, and a longer one as a line of text."""


class ColumnRoles:
    """The part that each of a component's columns plays on the built-in faces, judged from all its rows."""

    def __init__(self, game: Game, component: Component, icons: IconLibrary, own_front: bool = True) -> None:
        self.game, self.component, self.icons = game, component, icons
        self.color = PALETTE[list(game.components).index(component.id) % len(PALETTE)]
        self.by_parts = bool(component.settings.get("columns")) or (component.is_guessed and not own_front)
        """If true, the faces go by each column's part. If not, they leave nothing out, and take headers as typed."""
        self.may_drop = self.by_parts and not own_front and component.kind == "card"
        self.dropped: set[str] | None = None
        """These further columns do not fit, and are left off the whole deck. It is None until that has been tried."""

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
        columns = roles_of(self.component.parts) if self.by_parts else self.component.plain_roles
        roles = {role: column.name for role, column in columns.items()}
        able = {
            "color": lambda cell: self.as_color(cell),
            "icon": lambda cell: self.icons.find(show(cell)),
            "cost": lambda cell: len(show(cell)) <= _SHORT or ":" in cell or (self.by_parts and "{" in cell),
        }
        if self.by_parts and "icon" in roles:
            names = [
                self.icons.find(show(cell)) or _ICON_NAME.fullmatch(show(cell)) for cell in self.cells(roles["icon"])
            ]
            if names.count(None) <= len(names) / 2:
                del able["icon"]  # the few that are not icons are left off, and said
        return {
            role: name
            for role, name in roles.items()
            if role not in able or all(map(able[role], set(self.cells(name))))
        }

    @cached_property
    def texts(self) -> list[Column]:
        """List the columns of rules text, in the order in which they print."""
        if self.by_parts:
            return [column for column, part in self.component.parts.items() if part == "text"]
        return [column for column in self.component.table.columns if column.name == self.roles.get("text")]

    @cached_property
    def leads(self) -> set[str]:
        """These text columns hold the names of abilities, which print in bold before the text that follows."""
        words = {column.name: words_of(column.header) for column in self.texts}
        return {name for name in words if len(words) > 1 and not NAME_WORDS.isdisjoint(words[name])}

    @cached_property
    def ticks(self) -> dict[str, Column]:
        """These columns of yes and no print on a card as tags, by their names."""
        if not self.by_parts or self.component.kind != "card":
            return {}
        table, names = self.component.table, {name for name, _, _ in self.others}
        return {c.name: c for c in table.columns if c.name in names and c.header and Sample(c, table.rows).are_ticks}

    @cached_property
    def mostly_zero(self) -> set[str]:
        """Among very many figures, these are 0 so often that a 0 is left out like an empty cell."""
        figures = [name for name, _, short in self.others if short and name not in self.ticks and self.cells(name)]
        # Figures without headers are told apart only by their places.
        if not self.may_drop or len(figures) <= _MOST_FIGURES or not all(header for _, header, _ in self.others):
            return set()
        return {name for name in figures if self.cells(name).count(0) >= 0.4 * len(self.cells(name))}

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
        if (turning := self.component.settings.get("orientation")) and turning.name:
            used.add(turning.name)
        used |= {name for phrase in (self.component.front, self.component.back) if phrase for name in phrase.names}
        if self.by_parts:
            parts = self.component.parts
            columns = [column for column in table.columns if parts.get(column) not in ("text", "hidden")]
        else:
            columns = [column for column in table.columns if not column.private]
        columns = [column for column in columns if column.name not in used and column != table.count_column]
        return [(c.name, c.header, self._is_short(c.name)) for c in columns]

    def _is_short(self, name: str) -> bool:
        """A few cells of two or three words do not turn a column of single words into lines of text."""
        lengths = [len(show(cell)) for cell in self.cells(name)] or [0]
        mostly_short = self.may_drop and max(lengths) <= 2 * _SHORT and sum(lengths) <= 0.75 * _SHORT * len(lengths)
        return max(lengths) <= _SHORT or mostly_short

    @cached_property
    def has_finished_faces(self) -> bool:
        """The pictures are whole cards if the list says nothing else, or only names pictures of a card's shape."""
        filled = {role for role, name in self.roles.items() if self.cells(name)} - {"id", "back"}
        if not self.by_parts or filled - {"name"} != {"art"} or any(self.cells(name) for name, _, _ in self.others):
            return False
        if "name" not in filled:
            return True
        names, size = self.cells(self.roles["art"]), self.component.size
        # A print service's bleed of 3 mm all round makes a poker card 2.5% squarer.
        pictures = (self.picture(name) for name in names)
        shaped = (art is not None and abs(art.aspect * size.height / size.width - 1) < 0.035 for art in pictures)
        return len(names) == len(self.component.table.rows) and all(shaped)

    def picture(self, name: object) -> Artwork | None:
        try:
            return self.icons.gallery.find(show(name)) if name != "" else None
        except Problem:
            return None  # The fault is reported where the picture is drawn.

    @cached_property
    def face(self) -> str:
        """Name the built-in front that suits the component."""
        component = self.component
        names = {column.name for column in component.table.columns if column != component.table.count_column}
        if component.kind != "card":
            return component.kind
        if names == {"rank", "suit"}:
            return "playing-card"
        if self.has_finished_faces:
            return "picture"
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
