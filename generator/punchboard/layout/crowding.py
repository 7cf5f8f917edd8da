"""Leaving a card list's further columns off the whole deck, when they would crowd out its names and rules text."""

import heapq
from bisect import bisect_left
from collections.abc import Callable, Sequence

from punchboard.diagnostics import Place, Report, listing, quote
from punchboard.game.model import Item
from punchboard.language.values import show
from punchboard.layout.column_notes import how_to_say
from punchboard.layout.column_roles import ColumnRoles

_TRIED = 3
"""Only the fullest cards are laid out on trial, by each way of measuring them."""
_LABEL = 30
"""A labelled value takes about as much room as this many letters more."""
_SURE_TO_FIT = 0.06
"""A card with no more letters than this to the square mm needs no trial."""


def drop_what_does_not_fit(columns: ColumnRoles, fits: Callable[[Item], bool], report: Report) -> None:
    """Set `columns.dropped`. It goes by the whole table, so that a card is the same whichever others are printed."""
    columns.dropped = set()
    crowded = [item for item in _fullest(columns) if not fits(item)]
    if not crowded:
        return
    order = _least_missed_first(columns)

    def all_fit_without(number: int) -> bool:
        columns.dropped = set(order[:number])
        return all(map(fits, crowded))

    # A card whose name and text do not fit even alone is an error, and no reason to strip the others.
    columns.dropped = set(order)
    crowded = [item for item in crowded if fits(item)]
    columns.dropped = set(order[: bisect_left(range(len(order)), True, key=all_fit_without)])
    if headers := [quote(header) for name, header, _ in columns.others if name in columns.dropped]:
        component = columns.component
        them = "it" if len(headers) == 1 else "them"
        message = f"there is no room for {listing(headers, most=12)}, so no card of {component.id} shows {them}"
        hide = how_to_say(columns.game.lone_table, "hide", "HEADER")
        hint = f"choose what to leave off with {hide}, or use a larger size"
        report.warn("columns-left-off", message, Place(component.table.file), hint)


def _fullest(columns: ColumnRoles) -> Sequence[Item]:
    further = [name for name, _, _ in columns.others]
    if not further:
        return []
    main = [*(column.name for column in columns.texts), *(columns.roles.get(role) for role in ("name", "flavor"))]

    def room(item: Item, names: Sequence[str | None], extra: int) -> int:
        cells = (show(item.values[name]) for name in names if name)
        return sum(len(cell) + _LABEL * cell.count("\n") + extra for cell in cells if cell)

    size = columns.component.size
    sizes = {item: (room(item, main, 0), room(item, further, _LABEL)) for item in columns.component.items}
    limit = _SURE_TO_FIT * size.width * size.height
    risky = [item for item, rooms in sizes.items() if item.row.count and rooms[1] and sum(rooms) > limit]
    by_all = heapq.nlargest(_TRIED, risky, key=lambda item: sum(sizes[item]))
    by_further = heapq.nlargest(_TRIED, risky, key=lambda item: sizes[item][1])
    return list(dict.fromkeys([*by_all, *by_further]))


def _least_missed_first(columns: ColumnRoles) -> list[str]:
    """Long values go before short ones, and those on the right of the table before those on the left."""
    return [name for short in (False, True) for name, _, is_short in reversed(columns.others) if is_short == short]
