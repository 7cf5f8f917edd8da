"""Cell values, which print as they were typed and act as numbers where they are numbers."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import filterfalse
from typing import Any, Self

from punchboard.diagnostics import Problem, suggest


class Text(str):
    """This is the value of any cell that is not a number."""

    __slots__ = ()


class Flag(Text):
    """A cell in a column of yes and no has a truth of its own, so that `if: foil` is false for "no"."""

    truth: bool

    def __new__(cls, text: str, truth: bool = False) -> Self:
        flag = super().__new__(cls, text)
        flag.truth = truth
        return flag

    def __bool__(self) -> bool:
        return self.truth

    def __eq__(self, other: object) -> bool:
        return self.truth is other if isinstance(other, bool) else str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


class Blank(Text):
    """An empty cell prints nothing, equals '', and is 0 in arithmetic and in `<` and `>`."""

    __slots__ = ()

    def __lt__(self, other: Any) -> bool:
        return bool(_nothing(other) < other) if other != "" else False

    def __gt__(self, other: Any) -> bool:
        return bool(_nothing(other) > other) if other != "" else False

    def __le__(self, other: Any) -> bool:
        return not self > other

    def __ge__(self, other: Any) -> bool:
        return not self < other

    def __reduce__(self) -> str:
        """Cells are tested with `is BLANK`, which must still hold in a process that was sent the game."""
        return "BLANK"


def _nothing(other: object) -> Any:
    return "" if isinstance(other, str) else 0


class _AsTyped:
    """Such a number remembers its spelling, and equals it too: a rank of 10 matches both `10` and `'10'`."""

    text: str

    def __str__(self) -> str:
        return self.text

    def __format__(self, spec: str) -> str:
        return super().__format__(spec) if spec else self.text

    def __eq__(self, other: object) -> bool:
        return self.text == other if isinstance(other, str) else super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __contains__(self, part: object) -> bool:
        return str(part) in self.text


class Whole(_AsTyped, int):
    __hash__ = int.__hash__


class Real(_AsTyped, float):
    __hash__ = float.__hash__


Value = Text | Whole | Real
BLANK = Blank()

_PLAIN_NUMBER = re.compile(r"[+\-−]?(?:[0-9]{1,15}(?:\.[0-9]{1,17})?|\.[0-9]{1,17})")


def number(amount: float, text: str) -> Whole | Real:
    """Make the value of a cell that shows `text` and stands for `amount`."""
    value = Whole(amount) if amount == int(amount) else Real(amount)
    value.text = text
    return value


def cell(text: str) -> Value:
    """Make a cell's value from text whose decimal mark is a point, as in YAML and on the command line."""
    if _PLAIN_NUMBER.fullmatch(text):
        return number(float(text.replace("−", "-")), text)
    return Text(text) if text else BLANK


def plain(value: object) -> Any:
    """Convert a value to an ordinary int, float, bool or str, for JSON and for code that must be fast."""
    if isinstance(value, Flag):
        return value.truth
    if isinstance(value, Text):
        return value[:]
    if isinstance(value, Whole):
        return int(value)
    return float(value) if isinstance(value, Real) else value


def show(value: object) -> str:
    """Return the text that a value prints as: `6 / 2` is 3, and `0.1 + 0.2` is 0.3."""
    if isinstance(value, str | _AsTyped):
        return str(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return "0" if abs(value) <= 1e-10 else f"{value:.10f}".rstrip("0").rstrip(".")
    if isinstance(value, list | tuple | range):
        return ", ".join(map(show, value))
    return "" if value is None else str(value)


@lru_cache(maxsize=4096)
def variable_name(header: str) -> str:
    """Return the name that expressions use for a column, parameter or zone: `Hit Points` is `hit_points`."""
    folded = unicodedata.normalize("NFKC", header).lower()
    if not ("a" + folded).isidentifier():
        folded = "".join(char if ("a" + char).isidentifier() else " " for char in folded)
    return "_".join(folded.replace("_", " ").split())


@lru_cache(maxsize=4096)
def without_accents(text: str) -> str:
    """Drop accents and other combining marks, so that `Coût` can be compared with `Cout`."""
    return "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFD", text)))


class Entries(dict[str, Any]):
    """The keys of a mapping from YAML are text, so a number finds the key that spells it."""

    def __contains__(self, key: object) -> bool:
        return super().__contains__(_key(key))

    def __missing__(self, key: object) -> Any:
        if isinstance(key, str):
            raise KeyError(key)
        return self[show(key)]

    def get(self, key: object, default: Any = None) -> Any:
        return super().get(_key(key), default)


def _key(key: object) -> Any:
    return show(key) if isinstance(key, int | float) else key


class Record:
    """Expressions may read the fields of a record, as `thing.name` or `thing['Any name']`.

    Expressions see these fields and no Python attribute.
    """

    __slots__ = ()

    def field(self, name: str) -> object:
        """Return the field's value, or raise `KeyError` if there is no such field."""
        raise NotImplementedError

    def field_names(self) -> Iterable[str]:
        raise NotImplementedError

    def unknown_field(self, name: str) -> Problem:
        return Problem("unknown-name", f'there is no "{name}" here', hint=suggest(name, self.field_names(), "names"))


class Fields(Record):
    """This record is given its fields as keyword arguments, and prints as `text`."""

    __slots__ = ("text", "values")

    def __init__(self, text: str, /, **values: object) -> None:
        self.text, self.values = text, values

    def field(self, name: str) -> object:
        return self.values[variable_name(name)]

    def field_names(self) -> Iterable[str]:
        return self.values

    def __str__(self) -> str:
        return self.text
