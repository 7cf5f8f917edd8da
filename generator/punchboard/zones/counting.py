"""These functions count and add up a zone's pieces. Each takes conditions and `column=value` filters last."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from punchboard.diagnostics import Problem, quote
from punchboard.game.model import Item
from punchboard.language.sandbox import as_number, check_length
from punchboard.language.values import show
from punchboard.zones.catalog import MAX_REMEMBERED
from punchboard.zones.model import BoxedZone, ZoneView, as_zone, cells, is_column, select


def _remembered(function: Callable[..., Any]) -> Callable[..., Any]:
    """Cache a function's answers about the columns of the unopened box, which never changes.

    A formula may use other names, so calls with a formula are not cached.
    """

    @wraps(function)
    def ask(zone: Any, /, *arguments: Any, **filters: Any) -> Any:
        if not isinstance(zone, BoxedZone) or not all(
            isinstance(argument, str) and is_column(zone.catalog, argument) for argument in arguments
        ):
            return function(as_zone(zone), *arguments, **filters)
        key = function, arguments, tuple((name, type(value), show(value)) for name, value in filters.items())
        if key in zone.answers:
            return zone.answers[key]
        answer = function(zone, *arguments, **filters)
        if len(zone.answers) < MAX_REMEMBERED:
            zone.answers[key] = answer
        return answer

    return ask


def numbers(zone: ZoneView, pieces: list[Any], column: object, keep_blanks: bool = False) -> list[Any]:
    """Read the pieces' values as numbers. Empty cells are left out, or count as 0 with `keep_blanks`."""
    found = []
    for piece, value in zip(pieces, cells(zone, pieces, column), strict=True):
        if isinstance(value, int | float):
            found.append(value)
        elif value != "" or keep_blanks:
            try:
                found.append(as_number(value))
            except Problem:
                message = f"{show(column)} is {quote(show(value))} for {quote(piece)}, which is not a number"
                hint = f"correct it, or leave such rows out with the condition '{show(column)} is number'"
                raise Problem("not-a-number", message, hint=hint) from None
    return found


def _some_numbers(zone: ZoneView, column: object, conditions: Any, filters: Any) -> list[Any]:
    if found := numbers(zone, select(zone, conditions, filters), column):
        return found
    message = f"no piece of {zone.name} here has a {show(column)}"
    raise Problem("no-pieces", message, hint="test count(...) first, with if")


def _tidy(amount: float) -> float:
    """Round away floating-point error, so that ten tenths equal 1."""
    if isinstance(amount, int):
        return amount
    return int(rounded) if (rounded := round(amount, 10)).is_integer() else rounded


def count(zone: Any, /, *conditions: object, **filters: object) -> int:
    return len(select(as_zone(zone), conditions, filters))


def where(zone: Any, /, *conditions: object, **filters: object) -> ZoneView:
    whole = as_zone(zone)
    if whole.owner is None:
        return whole.holding(select(whole, conditions, filters))
    piles = [list(select(whole.holding(pile), conditions, filters)) for pile in whole.piles]
    return ZoneView(whole.name, whole.catalog, piles, whole.board, whole.owner)


def designs(zone: Any, /, *conditions: object, **filters: object) -> ZoneView:
    whole, first = as_zone(zone), dict[object, Any]()
    for piece in select(whole, conditions, filters):
        first.setdefault((piece.component, piece.index) if isinstance(piece, Item) else piece, piece)
    return whole.holding(list(first.values()))


def share(zone: Any, /, *conditions: object, **filters: object) -> float:
    return count(zone, *conditions, **filters) / count(zone)


@_remembered
def total(zone: ZoneView, column: object = "value", /, *conditions: object, **filters: object) -> float:
    return _tidy(sum(numbers(zone, select(zone, conditions, filters), column)))


@_remembered
def average(zone: ZoneView, column: object = "value", /, *conditions: object, **filters: object) -> float:
    found = _some_numbers(zone, column, conditions, filters)
    return _tidy(sum(found) / len(found))


@_remembered
def lowest(zone: ZoneView, column: object = "value", /, *conditions: object, **filters: object) -> Any:
    return min(_some_numbers(zone, column, conditions, filters))


@_remembered
def highest(zone: ZoneView, column: object = "value", /, *conditions: object, **filters: object) -> Any:
    return max(_some_numbers(zone, column, conditions, filters))


@_remembered
def tally(zone: ZoneView, column: object = "value", /, *conditions: object, **filters: object) -> dict[Any, int]:
    """Count the pieces that have each value. A piece whose cell is empty is in no group."""
    found = cells(zone, select(zone, conditions, filters), column)
    groups = dict(Counter(show(value) if isinstance(value, list) else value for value in found))
    groups.pop("", None)
    return groups


def values(zone: Any, /, *arguments: object, **filters: object) -> list[Any]:
    return list(tally(zone, *arguments, **filters))


def distinct(zone: Any, /, *arguments: object, **filters: object) -> int:
    return len(tally(zone, *arguments, **filters))


class GroupSize(int):
    """This count also knows which group it is the size of, for the message of a failed check."""

    group: object = None


def _extreme(pick: Callable[..., Any], groups: dict[Any, int]) -> int:
    group = pick(groups, key=groups.__getitem__, default=None)
    size = GroupSize(groups.get(group, 0))
    size.group = group
    return size


def most(zone: Any, /, *arguments: object, **filters: object) -> int:
    return _extreme(max, tally(zone, *arguments, **filters))


def fewest(zone: Any, /, *arguments: object, **filters: object) -> int:
    return _extreme(min, tally(zone, *arguments, **filters))


@_remembered
def curve(zone: ZoneView, column: object = "value", /, *conditions: object, **filters: object) -> list[int]:
    """Count the pieces at each whole number from the lowest to the highest, with 0 for each gap."""
    found = Counter(int(value // 1) for value in numbers(zone, select(zone, conditions, filters), column))
    steps = range(min(found), max(found) + 1) if found else range(0)
    check_length(len(steps))
    return [found[step] for step in steps]


def _each_pile(zone: Any) -> Iterable[ZoneView]:
    whole = as_zone(zone)
    if isinstance(whole, BoxedZone) and whole.component.per:
        sides: dict[object, list[Item]] = {}
        for item in whole:
            sides.setdefault(item.side, []).append(item)
        return map(whole.holding, sides.values())
    return map(whole.holding, whole.piles)


def counts(zone: Any, /, *conditions: object, **filters: object) -> list[int]:
    return [count(pile, *conditions, **filters) for pile in _each_pile(zone)]


def totals(zone: Any, /, *arguments: object, **filters: object) -> list[float]:
    return [total(pile, *arguments, **filters) for pile in _each_pile(zone)]


def spread(amounts: Iterable[object], /) -> float:
    found = [as_number(amount) for amount in (amounts.values() if isinstance(amounts, dict) else amounts)]
    return _tidy(max(found) - min(found)) if found else 0


FUNCTIONS: dict[str, Callable[..., object]] = {
    function.__name__: function
    for function in (
        average, count, counts, curve, designs, distinct, fewest, highest, lowest, most, share, spread, tally, total,
        totals, values, where,
    )
}  # fmt: skip
