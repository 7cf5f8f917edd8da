"""Which supplies are dice, so that a virtual table can use dice that roll."""

import re

from punchboard.game.model import Component, Item

_NUMBERS = {"four": 4, "six": 6, "eight": 8, "ten": 10, "twelve": 12, "twenty": 20}
_SHORT = re.compile(r"\b\d*d([1-9]\d?|100)s?\b")
_SIDED = re.compile(rf"\b([1-9]\d?|100|{'|'.join(_NUMBERS)})[ -]sided\b")
_DICE = re.compile(r"\b(?:die|dice)\b(?![ -](?:bag|cup|tray|tower|box))")


def sides_of(component: Component, item: Item) -> int | None:
    """Read a die's sides from its name, or else its component's: `d8`, `ten-sided die`, or plain `dice` for six."""
    if component.kind != "supply":
        return None
    names = [name.lower().replace("_", " ") for name in (item.name, component.title, component.id)]
    # A supply of several things may be called "dice and pawns", so its name speaks only for a plain set of dice.
    names = [names[0], *(name for name in names[1:] if not re.search(r"\band\b|[&,]", name))]
    for name in names:
        if found := _SHORT.search(name) or (_DICE.search(name) and _SIDED.search(name)):
            return _NUMBERS.get(found[1]) or int(found[1])
    return 6 if any(map(_DICE.search, names)) else None
