"""The colour and symbol that mark one player's or team's pieces."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from punchboard.language.colors import Color, parse_color
from punchboard.language.values import Record, variable_name


@dataclass(frozen=True, slots=True)
class Side(Record):
    number: int
    """Sides are numbered from 1."""
    name: str
    color: Color
    symbol: str
    """The symbol is the name of an icon, which tells sides apart where colour cannot."""

    def field(self, name: str) -> object:
        fields = {"number": self.number, "name": self.name, "color": str(self.color), "symbol": self.symbol}
        return fields[variable_name(name)]

    def field_names(self) -> Iterable[str]:
        return "number", "name", "color", "symbol"

    def __str__(self) -> str:
        return self.name


# Every pair stays apart under each of the three kinds of colour blindness.
_COLORS = (
    ("Red", "#c8401e"), ("Blue", "#1668b0"), ("Yellow", "#f2c630"), ("Green", "#1d9a78"), ("Purple", "#491a9a"),
    ("Sky", "#7bcff9"), ("Black", "#26262b"), ("Pink", "#d780bb"), ("Brown", "#784f38"), ("Grey", "#cdcdcd"),
)  # fmt: skip
_SYMBOLS = (
    "triangle", "circle", "star", "square", "rhombus", "moon-waning-crescent", "plus-thick", "heart", "hexagon",
    "lightning-bolt", "crown", "anchor", "leaf", "key", "bell", "water", "paw", "flag", "shield", "fire", "bug",
)  # fmt: skip


def side(index: int, own: Sequence[Side] = ()) -> Side:
    """Return the side at `index`, from 0: the game's own if it lists that many, or else a standard one."""
    if index < len(own):
        return own[index]
    lap, (name, code) = index // len(_COLORS), _COLORS[index % len(_COLORS)]
    return Side(index + 1, f"{name} {lap + 1}" if lap else name, parse_color(code), _SYMBOLS[index % len(_SYMBOLS)])
