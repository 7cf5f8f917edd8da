"""What has changed since the game was printed, in words."""

from collections import defaultdict
from collections.abc import Sequence

from punchboard.diagnostics import quote
from punchboard.reprints.comparing import Change
from punchboard.reprints.record import LONGEST_FIELD, Lot
from punchboard.reprints.revision import Changes
from punchboard.text.markup import plain_name

WordingLine = tuple[int, str, str, str]
"""A line gives the number of copies, their component, their name, and the reason."""

_TO_PRINT = {
    "new": "new",
    "front": "the front looks different",
    "back": "the back looks different",
    "low-ink": "was printed in low ink",
    "copies": "more copies",
}
_TO_REMOVE = {"replaced": "replaced", "removed": "no longer in the game", "copies": "fewer copies"}


def to_print(changes: Changes) -> list[WordingLine]:
    return [(each.lot.copies, each.lot.component, _name(each.lot), _why(each)) for each in changes.to_print]


def to_remove(changes: Changes) -> list[WordingLine]:
    namesakes: dict[object, list[Lot]] = defaultdict(list)
    for lot in changes.table:
        namesakes[lot.component, lot.name, lot.side].append(lot)
    return [
        (lot.copies, lot.component, _name(lot, namesakes[lot.component, lot.name, lot.side]), _TO_REMOVE[reason])
        for lot, reason, _ in changes.to_remove
    ]


def _name(lot: Lot, namesakes: Sequence[Lot] = ()) -> str:
    """Given the printed lots of its name, it says enough to pick this one out of the box."""
    shared = set(lot.fields).intersection(*(other.fields for other in namesakes))
    own = [f"{name} {_cell(text)}" for name, text in lot.fields if (name, text) not in shared][:3]
    details = [lot.side, *own, f"marked {lot.mark}" if namesakes and lot.mark else ""]
    name = plain_name(lot.name)[:40]
    return f"{name} ({', '.join(filter(None, details))})" if any(details) else name


def _is_cut(text: str) -> bool:
    return len(text) > LONGEST_FIELD


def _cell(text: str) -> str:
    return text if text.isdigit() else quote(text.rpartition("…")[0] + "..." if _is_cut(text) else text)


def _why(change: Change) -> str:
    parts = [
        f"{name} changed" if _is_cut(old) or _is_cut(new) else f"{name} {_cell(old)} -> {_cell(new)}"
        for name, (old, new) in change.fields.items()
    ]
    return "; ".join(parts) or _TO_PRINT[change.reason]
