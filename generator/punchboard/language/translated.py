"""A translated cell: it prints in one language, and compares as it was first written."""

from collections.abc import Callable, Mapping
from types import GeneratorType
from typing import Any, Self, TypeVar

from punchboard.language.values import Entries, Text

T = TypeVar("T")

NAMING = "_naming"
"""A scope that holds this key is working out the name of a thing, so its cells print in their base language."""


class Translated(Text):
    """Its characters are the translation's, but it equals only `base`, so `type == 'Spell'` holds in any language."""

    base: str

    def __new__(cls, text: str, base: str = "") -> Self:
        translated = super().__new__(cls, text)
        translated.base = base
        return translated

    def __str__(self) -> str:
        return self[:]

    def __eq__(self, other: object) -> bool:
        return bool(self.base == base_of(other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.base)

    def __contains__(self, part: Any) -> bool:
        return base_of(part) in self.base

    def startswith(self, *arguments: Any) -> bool:
        return self.base.startswith(*map(base_of, arguments))

    def endswith(self, *arguments: Any) -> bool:
        return self.base.endswith(*map(base_of, arguments))

    def lower(self) -> Self:
        return type(self)(self[:].lower(), self.base.lower())

    def upper(self) -> Self:
        return type(self)(self[:].upper(), self.base.upper())


class _NamingCell(Translated):
    """This translated cell prints its base. Its length is still the translation's, which layouts may depend on."""

    def __str__(self) -> str:
        return self.base


def base_of(value: Any) -> Any:
    return value.base if isinstance(value, Translated) else value


def for_naming(value: Any) -> Any:
    """Return a copy of the value in which every translated cell prints in its base language."""
    kind = type(value)
    if kind is Translated:
        return _NamingCell(value[:], value.base)
    if kind in (list, tuple):
        return kind(map(for_naming, value))
    if kind in (dict, Entries):
        return kind((for_naming(key), for_naming(part)) for key, part in value.items())
    return map(for_naming, value) if kind is GeneratorType else value


def untranslated(work: Callable[[Mapping[str, Any]], T], scope: Mapping[str, Any]) -> T:
    """Do work that names a thing (a colour, an icon, a file, a template) and so needs cells in their base language."""
    result: T = base_of(work({**scope, NAMING: True}))
    return result
