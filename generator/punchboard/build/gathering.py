"""One message in place of many, where the faces of many rows have the same fault.

The problems of reading a table are shortened earlier, and by other rules, in `tables/folding.py`.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from punchboard.diagnostics import Diagnostic, listing
from punchboard.tables.reading import WORKBOOK_SUFFIXES

_MOST_APART = 5
"""Up to this many messages of one kind stay apart, since each then says more than a list of places would."""
_ABOUT_A_ROW = (
    "does-not-fit", "low-resolution", "missing-art", "missing-character", "text-hidden", "text-outside",
    "text-overflow", "unknown-icon", "untranslated", "bad-image", "outside-folder",
)  # fmt: skip


def gathered(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Where many rows of a file have the same fault, keep the first message and list the other places in it."""
    groups: dict[object, list[Diagnostic]] = defaultdict(list)
    for found in diagnostics:
        if found.place and found.code in _ABOUT_A_ROW:
            # A blurred picture's place is its own file.
            groups[found.severity, found.code, found.place.line and found.place.file].append(found)
        else:
            groups[found].append(found)
    return tuple(each for group in groups.values() for each in (group if len(group) <= _MOST_APART else [_one(group)]))


def _one(group: list[Diagnostic]) -> Diagnostic:
    first, *others = group
    places = (found.place for found in others if found.place)
    unit = "row" if first.place and first.place.file.lower().endswith(WORKBOOK_SUFFIXES) else "line"
    spots = dict.fromkeys(place.cell or (f"{unit} {place.line}" if place.line else place.file) for place in places)
    return replace(first, message=f"{first.message}; likewise {len(others):,} more, at {listing(spots, most=30)}")
