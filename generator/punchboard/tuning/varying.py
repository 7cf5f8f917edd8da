"""What `--vary` names: parameters and cells, and the values to try for each."""

import itertools
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from punchboard.diagnostics import Problem, quote, suggest
from punchboard.game.cell_settings import find_cell, table_named
from punchboard.game.computed import formulas
from punchboard.game.model import Game, Item
from punchboard.game.seatings import Seating
from punchboard.language import schema
from punchboard.language.values import BLANK, cell, plain, show, variable_name
from punchboard.tables.model import MAX_COPIES, Column

MAX_CANDIDATES = 2000
MAX_VARIED = 20
_RANGE = re.compile(r"(-?\d{1,20}(?:\.\d{1,6})?)\s*\.\.\.?\s*(-?\d{1,20}(?:\.\d{1,6})?)")
_EXAMPLE = "write it as --vary hand_size=4..8, or --vary cards:Knight.cost=1,2,3"

Choice = int | float | bool | str
VaryFlags = Sequence[str] | Mapping[str, str | Iterable[object]]


@dataclass(frozen=True)
class VariedCell:
    table: str
    """This is the id under `components:` or `tables:`."""
    item: Item
    column: Column

    def as_json(self) -> dict[str, object]:
        place, column = self.item.place_of(self.column.name), self.column
        found = {"table": self.table, "row": self.item.index, "column": column.name, "header": column.header}
        return found | {"file": place.file, "line": place.line, "cell": place.cell}


@dataclass(frozen=True)
class Varied:
    name: str
    """This is the name as it was typed, which `--set` takes too."""
    current: Choice | None
    """This is None for an empty cell, and for a parameter that is not one plain value at every seating."""
    values: tuple[Choice, ...]
    cell: VariedCell | None = None

    @property
    def kind(self) -> str:
        return "cell" if self.cell else "parameter"

    def change(self, value: Choice) -> float:
        """Measure a change as a share of the range that is tried. Any change of a word counts as 1."""
        numbers = [each for each in (self.current, *self.values) if isinstance(each, int | float)]
        if value == self.current:
            return 0
        if isinstance(value, str) or not isinstance(self.current, int | float):
            return 1
        return abs(value - self.current) / (max(numbers) - min(numbers))

    def as_json(self) -> dict[str, object]:
        where = self.cell.as_json() if self.cell else {"parameter": variable_name(self.name)}
        return {"name": self.name, "kind": self.kind, **where, "current": self.current, "values": list(self.values)}


def read_varied(game: Game, seatings: Sequence[Seating], flags: VaryFlags) -> list[Varied]:
    varied: dict[object, Varied] = {}
    for name, texts in _pairs(flags):
        if variable_name(name) in game.parameters or table_named(name) is None:
            each, key = _parameter(game, seatings, name, texts), (variable_name(name), -1, "")
        else:
            each, at = _cell(game, name, texts)
            key = at.table, at.item.index, at.column.name
        if key in varied:
            raise Problem("bad-option", f"--vary names {name} twice", hint="list all its values in one --vary")
        varied[key] = each
    if not varied:
        raise Problem("bad-option", "there is nothing to vary", hint=_EXAMPLE)
    if (count := math.prod(len(each.values) for each in varied.values())) > MAX_CANDIDATES:
        raise _too_many(f"{count:,}")
    return list(varied.values())


def combinations(varied: Sequence[Varied]) -> list[dict[str, Choice]]:
    names = [each.name for each in varied]
    return [dict(zip(names, values, strict=True)) for values in itertools.product(*(each.values for each in varied))]


def _too_many(count: str) -> Problem:
    message = f"--vary: that makes {count} candidates; the most is {MAX_CANDIDATES:,}"
    return Problem("bad-option", message, hint="take larger steps, as in 10,20,30, and then tune round the best")


def _pairs(flags: VaryFlags) -> list[tuple[str, list[str]]]:
    given: list[tuple[str, str | Iterable[object]]] = list(flags.items()) if isinstance(flags, Mapping) else []
    for flag in () if isinstance(flags, Mapping) else flags:
        name, equals, listed = flag.rpartition("=")
        given.append((name, listed) if equals else (flag, ""))
    if len(given) > MAX_VARIED:
        message = f"--vary: there are {len(given):,} things to vary; the most is {MAX_VARIED}"
        raise Problem("bad-option", message, hint="tune a few at a time")
    pairs = []
    for name, values in given:
        parts = values.split(",") if isinstance(values, str) else values
        texts = [show(part).strip() for part in itertools.islice(parts, MAX_CANDIDATES + 1)]
        if not (name.strip() and texts and all(texts)):
            raise Problem("bad-option", f"--vary {quote(name)} lacks a name or a value", hint=_EXAMPLE)
        spelled: list[str] = []
        for text in texts:
            spelled += _spelled_out(text)
            if len(spelled) > MAX_CANDIDATES:
                raise _too_many(f"over {MAX_CANDIDATES:,}")
        pairs.append((name.strip(), spelled))
    return pairs


def _spelled_out(text: str) -> list[str]:
    """List a range's numbers. It steps by its last decimal place, so `0.5..0.8` has four."""
    if not (ends := _RANGE.fullmatch(text)):
        return [text]
    first, last = Decimal(ends[1]), Decimal(ends[2])
    if last < first:
        raise Problem("bad-option", f"--vary: the range {text} runs backwards", hint=f"write {last}..{first}")
    step = Decimal(10) ** -max(len(end.partition(".")[2]) for end in ends.groups())
    if (count := int((last - first) / step) + 1) > MAX_CANDIDATES:
        raise _too_many(f"{count:,}")
    return [f"{first + step * index:f}" for index in range(count)]


def _values(name: str, like: object, texts: Sequence[str], is_count: bool = False) -> tuple[Choice, ...]:
    """Read each value as one of the kind that is there now."""
    values: list[Choice] = []
    for text in texts:
        try:
            if is_count:
                values.append(schema.parse_whole(text, 0, MAX_COPIES))
            elif isinstance(like, bool):
                values.append(schema.parse_flag(text))
            elif isinstance(like, int | float):
                amount = schema.parse_number(text)
                values.append(int(amount) if amount.is_integer() else amount)
            else:
                values.append(plain(cell(text)))
        except Problem as problem:
            hint = _EXAMPLE if re.search(r"\d\s*(\.\.|-|–|to)", text) else problem.diagnostic.hint
            raise Problem("bad-option", f"--vary: {name} cannot be {quote(text)}", hint=hint) from None
    return tuple(dict.fromkeys(values))


def _parameter(game: Game, seatings: Sequence[Seating], name: str, texts: Sequence[str]) -> Varied:
    if (key := variable_name(name)) not in game.parameters:
        hint = suggest(key, game.parameters, "parameters")
        hint += "" if hint.endswith("?") else "; a cell is written as cards:Knight.cost"
        raise Problem("unknown-parameter", f"--vary: the game has no parameter {quote(name)}", hint=hint)
    first, *others = (plain(game.scope(seating)[key]) for seating in seatings)
    steady = isinstance(first, int | float | str) and all(other == first for other in others)
    return Varied(name, first if steady else None, _values(name, first, texts))


def _cell(game: Game, name: str, texts: Sequence[str]) -> tuple[Varied, VariedCell]:
    components = {component.zone: component for component in game.components.values()}
    key = table_named(name) or ""
    if component := components.get(key):
        table, items = component.id, component.items
    elif key in game.tables:
        table, items = game.tables[key].name, tuple(row for row in game.tables[key].rows if isinstance(row, Item))
    else:
        hint = suggest(key, [*components, *game.tables], "components")
        raise Problem("unknown-parameter", f"--vary: the game has no component or table {quote(key)}", hint=hint)
    item, column = find_cell(name, items)
    if component and column.name in formulas(component):
        hint = f"vary a cell or a parameter that it is worked out from: {formulas(component)[column.name].source}"
        raise Problem("bad-option", f"--vary: {column.header} is a computed column", hint=hint)
    is_count, value = column == item.table.count_column, item.values[column.name]
    current = item.row.count if is_count else None if value is BLANK else plain(value)
    at = VariedCell(table, item, column)
    return Varied(name, current, _values(name, current, texts, is_count), at), at
