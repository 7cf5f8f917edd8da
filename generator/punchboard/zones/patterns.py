"""These functions look for a pattern among pieces, and can say what spoils it."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self

from punchboard.diagnostics import Problem, listing, nearest, plural, quote
from punchboard.language.expressions import running
from punchboard.language.sandbox import SANDBOX, as_number, spend
from punchboard.language.values import cell, show
from punchboard.zones.counting import numbers
from punchboard.zones.model import ZoneView, as_zone, cells, formula, select

MAX_COMBINATIONS = 1_000_000


class Verdict(int):
    """A verdict is a yes or a no. The reason for a no is worked out only if someone asks."""

    reason: Callable[[], str]

    def __new__(cls, holds: object, reason: Callable[[], str]) -> Self:
        verdict = super().__new__(cls, bool(holds))
        verdict.reason = reason
        return verdict

    def __str__(self) -> str:
        return show(bool(self))


def some_of(words: Iterable[object], limit: int = 5) -> str:
    """List the first few different words, as in `a, b and 7 more`."""
    found = list(dict.fromkeys(map(str, words)))
    return listing(found if len(found) <= limit else [*found[:limit], f"{len(found) - limit:,} more"])


def _keys(zone: ZoneView, columns: Sequence[object]) -> list[tuple[Any, ...]]:
    pieces = zone.pieces
    return list(zip(*(cells(zone, pieces, column) for column in columns), strict=True))


def _label(key: Iterable[object]) -> str:
    return quote(" ".join(map(show, key)))


def every(zone: Any, /, *conditions: object, **filters: object) -> Verdict:
    whole = as_zone(zone)
    kept = set(select(whole, conditions, filters))
    others = [piece for piece in whole if piece not in kept]
    return Verdict(not others, lambda: f"it does not hold for {some_of(map(quote, others))}")


def unique(zone: Any, /, *columns: object) -> Verdict:
    whole = as_zone(zone)
    keys = _keys(whole, columns or ["name" if whole.catalog.components else "value"])
    repeats = {key: n for key, n in Counter(keys).items() if n > 1 and any(value != "" for value in key)}

    def reason() -> str:
        found = some_of(f"{_label(key)} comes {n} times" for key, n in repeats.items())
        rows = {(key, id(getattr(piece, "row", piece))) for key, piece in zip(keys, whole, strict=True)}
        return found + (f" (to pass over copies, write designs({whole.name}))" if len(rows) == len(set(keys)) else "")

    return Verdict(not repeats, reason)


def complete(zone: Any, /, *columns: object, **listed: Iterable[object]) -> Verdict:
    """Test that every combination of the columns' values comes exactly once.

    A column's values are those listed for it, or else those that the pieces have.
    """
    whole = as_zone(zone)
    if not columns and not listed:
        raise Problem("bad-expression", "complete needs columns", hint="write complete(deck, 'suit', 'rank')")
    found = Counter(_keys(whole, [*columns, *listed]))
    choices = [list(dict.fromkeys(key[index] for key in found)) for index in range(len(columns))]
    for given in listed.values():
        some = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        choices.append(list(dict.fromkeys(cell(show(value)) for value in some)))
    size, allowed = math.prod(map(len, choices)), [set(choice) for choice in choices]
    strays = [key for key in found if not all(value in known for value, known in zip(key, allowed, strict=True))]
    repeats = [key for key, n in found.items() if n > 1]
    absent = size - (len(found) - len(strays))

    def reason() -> str:
        tried = itertools.islice(itertools.product(*choices), MAX_COMBINATIONS)
        missing = [_label(key) for key in itertools.islice((key for key in tried if key not in found), 5)]
        more = [f"{absent - len(missing):,} more"] if absent > len(missing) else []
        faults = []
        if absent:
            faults.append(f"{listing(missing + more)} {'is' if absent == 1 else 'are'} missing")
        if repeats:
            faults.append(some_of(f"{_label(key)} comes {found[key]} times" for key in repeats))
        if strays:
            faults.append(f"{some_of(map(_label, strays))} should not be there")
        return "; ".join(faults) or f"{whole.name} is empty"

    return Verdict(found and not (absent or repeats or strays), reason)


def found_in(zone: Any, column: object, other: Any, other_column: object = None, /) -> Verdict:
    """Test that every value in the column, or in a list in one of its cells, is in the other zone or list."""
    whole, target = as_zone(zone), as_zone(other)
    keys = [other_column] if other_column else [key for key in ("id", "name", "value") if target.catalog.find(key)]
    known = {show(value) for key in keys for value in cells(target, target.pieces, key)} | {""}
    lost: dict[str, object] = {}
    for piece, value in zip(whole, cells(whole, whole.pieces, column), strict=True):
        if show(value) in known:
            continue
        for part in SANDBOX.filters["split"](value):
            if show(part) not in known:
                lost.setdefault(show(part), piece)

    def reason() -> str:
        found = some_of(f"{quote(value)} (from {quote(piece)})" for value, piece in lost.items())
        match = nearest(next(iter(lost)), sorted(known)[:2000])
        return f"{target.name} lacks {found}" + (f"; the nearest is {quote(match)}" if match else "")

    return Verdict(not lost, reason)


def divisible(amount: Any, among: Any, /) -> Verdict:
    size = len(amount) if isinstance(amount, ZoneView) else as_number(amount)
    shares = [as_number(each) for each in (among if isinstance(among, list | tuple | range) else [among])]
    uneven = [each for each in shares if size % each]
    return Verdict(not uneven, lambda: some_of(f"{show(size)} among {n} leaves {show(size % n)} over" for n in uneven))


def _ordered(amounts: Iterable[object], sign: int) -> Verdict:
    found = [as_number(amount) for amount in (amounts.values() if isinstance(amounts, dict) else amounts)]
    turns = [(a, b) for a, b in itertools.pairwise(found) if (b - a) * sign < 0]
    verb = "falls" if sign > 0 else "rises"
    return Verdict(not turns, lambda: f"{show(found[:30])} {verb} from {show(turns[0][0])} to {show(turns[0][1])}")


def rising(amounts: Iterable[object], /) -> Verdict:
    return _ordered(amounts, 1)


def falling(amounts: Iterable[object], /) -> Verdict:
    return _ordered(amounts, -1)


def chains(zone: Any, start: object, end: object, /) -> Verdict:
    """Test that all the pieces fit in one line, each starting with the last one's end (an Euler trail)."""
    joins = _keys(as_zone(zone), [start, end])
    surplus: Counter[Any] = Counter()
    touching: dict[Any, list[Any]] = {}
    for first, last in joins:
        surplus[first] += 1
        surplus[last] -= 1
        touching.setdefault(first, []).append(last)
        touching.setdefault(last, []).append(first)
    if sum(n for n in surplus.values() if n > 0) > 1:
        odd = (f"{quote(value)} starts {plural(n, 'more piece')} than it ends" for value, n in surplus.items() if n > 0)
        return Verdict(False, lambda: some_of(odd))
    reached = reach(joins[0][0], touching.__getitem__) if joins else set()
    apart = [quote(value) for value in touching if value not in reached]
    return Verdict(not apart, lambda: f"nothing joins {some_of(apart)} to {quote(joins[0][0])}")


def reach(start: Any, exits: Callable[[Any], Iterable[Any]]) -> set[Any]:
    """Return everything that can be reached from `start`, by depth-first search."""
    reached, queue = {start}, [start]
    while queue:
        for there in exits(queue.pop()):
            if there not in reached:
                reached.add(there)
                queue.append(there)
    return reached


def clashes(zone: Any, start: object, end: object, /) -> int:
    """Count the pairs of pieces that overlap in time. One may start just as another ends."""
    whole = as_zone(zone)
    starts, ends = (numbers(whole, whole.pieces, column, keep_blanks=True) for column in (start, end))
    spend(len(starts) ** 2 // 100)
    spells = zip(starts, ends, strict=True)
    return sum(max(a[0], b[0]) < min(a[1], b[1]) for a, b in itertools.combinations(spells, 2))


def pairs(zone: Any, condition: object, /) -> int:
    """Count the pairs of pieces, `a` and `b`, that meet the condition one way round or the other."""
    _, place, scope = running()
    holds = formula(show(condition), place).evaluate_within
    return sum(
        bool(holds({**scope, "a": a, "b": b}) or holds({**scope, "a": b, "b": a}))
        for a, b in itertools.combinations(as_zone(zone), 2)
    )


def longest_run(zone: Any, column: object = "value", /, *within: object) -> int:
    """Measure the longest run of consecutive numbers among pieces that agree in the `within` columns."""
    whole = as_zone(zone)
    held = {key for key in _keys(whole, [column, *within]) if isinstance(key[0], int | float)}
    longest = 0
    for first, *group in held:
        if (first - 1, *group) not in held:
            longest = max(longest, next(n for n in itertools.count(1) if (first + n, *group) not in held))
    return longest


FUNCTIONS: dict[str, Callable[..., object]] = {
    function.__name__: function
    for function in (chains, clashes, complete, divisible, every, falling, found_in, longest_run, pairs, rising, unique)
}
