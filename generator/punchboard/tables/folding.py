"""One message in place of many, where reading a table finds the same fault in many rows.

The problems of drawing the rows are shortened later, and by other rules, in `build/gathering.py`.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from punchboard.diagnostics import Diagnostic, Report, listing

_MOST_ALIKE = 3
"""Up to this many messages of one kind are each given in full."""
_MOST_ERRORS = 9
"""Each error needs mending, so this many are given in full if each says something different."""


@contextmanager
def folding(report: Report) -> Iterator[Report]:
    """Give the block a report of its own, and pass on what it collects, with many alike folded into their first."""
    collected = Report()
    try:
        yield collected
    finally:
        kinds: dict[tuple[str, str], list[Diagnostic]] = defaultdict(list)
        for found in collected:
            kinds[found.severity, found.code].append(found)
        for found in collected:
            alike = kinds[found.severity, found.code]
            if len(alike) <= _MOST_ALIKE or _are_different_errors(alike):
                report.add(found)
            elif found is alike[0]:
                report.add(_folded(alike))


def _are_different_errors(alike: list[Diagnostic]) -> bool:
    if alike[0].severity != "error" or len(alike) > _MOST_ERRORS:
        return False
    return len({found.message for found in alike}) == len(alike)


def _folded(alike: list[Diagnostic]) -> Diagnostic:
    first, *others = alike
    places = [found.place for found in others if found.place and found.place.line]
    spots = dict.fromkeys(place.cell.rpartition("!")[2] if place.cell else f"line {place.line}" for place in places)
    where = f", at {listing(spots, most=9)}" if spots else ""
    return replace(first, message=f"{first.message} (and {len(others):,} more like it{where})")
