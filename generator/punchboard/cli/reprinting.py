"""`printed`, and what `build --changed` says."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from punchboard.cli import terminal
from punchboard.cli.command import ForceFlag, GameArgument, Run, command
from punchboard.diagnostics import listing, plural, quote

if TYPE_CHECKING:
    from punchboard.reprints.comparing import Change
    from punchboard.reprints.record import Lot
    from punchboard.reprints.revision import Changes

_TO_PRINT = {
    "new": "new",
    "front": "the front looks different",
    "back": "the back looks different",
    "low-ink": "was printed in low ink",
    "copies": "more copies",
}
_TO_REMOVE = {"replaced": "replaced", "removed": "no longer in the game", "copies": "fewer copies"}


@command("printed", "printed my-game", "printed cards.csv", loads_game=False)
def printed(run: Run, game: GameArgument = ".", force: ForceFlag = False) -> None:
    """Record the last build as being on the table, for build --changed."""
    from punchboard.reprints.last_build import record_printed

    result = record_printed(game, force)
    run.data |= {"record": result.path.as_posix(), "pieces": result.record.pieces}
    where = f", in {terminal.safe(result.folder)}," if Path(result.folder).is_dir() else ""  # a preview's is gone
    run.say(
        f"Recorded the last build{where} as printed.",
        f"{terminal.bold(terminal.safe(result.path.name))} lists {plural(result.record.pieces, 'piece')} on the table.",
    )


def describe(changes: "Changes") -> list[str]:
    lines: list[str] = []
    namesakes: dict[object, list[Lot]] = defaultdict(list)
    for lot in changes.table:
        namesakes[lot.component, lot.name, lot.side].append(lot)
    if changes.to_print:
        rows = [(c.lot.copies, c.lot.component, _name(c.lot), _why(c)) for c in changes.to_print]
        lines += _section(f"Print {_pieces(changes.to_print)}:", rows)
    if changes.to_remove:
        rows = [
            (lot.copies, lot.component, _name(lot, namesakes[lot.component, lot.name, lot.side]), _TO_REMOVE[reason])
            for lot, reason, _ in changes.to_remove
        ]
        lines += _section(f"Take {_pieces(changes.to_remove)} out of the box:", rows)
    if changes.documents:
        lines += [f"The {listing(changes.documents)} changed.", ""]
    if not lines:
        return ["Nothing has changed since the game was printed."]
    return [*lines, "When the box is up to date, run: punchboard printed"]


def _pieces(changes: Sequence["Change"]) -> str:
    return plural(sum(change.lot.copies for change in changes), "piece")


def _section(title: str, rows: Sequence[Sequence[object]]) -> list[str]:
    return [terminal.bold(title), *(f"  {line}" for line in terminal.table(rows, header=False)), ""]


def _name(lot: "Lot", namesakes: Sequence["Lot"] = ()) -> str:
    """Given the printed lots of its name, it says enough to pick this one out of the box."""
    shared = set(lot.fields).intersection(*(other.fields for other in namesakes))
    own = [f"{name} {_cell(text)}" for name, text in lot.fields if (name, text) not in shared][:3]
    details = [lot.side, *own, f"marked {lot.mark}" if namesakes and lot.mark else ""]
    name = " ".join(lot.name.split())[:40]
    return f"{name} ({', '.join(filter(None, details))})" if any(details) else name


def _is_cut(text: str) -> bool:
    from punchboard.reprints.record import LONGEST_FIELD

    return len(text) > LONGEST_FIELD


def _cell(text: str) -> str:
    return text if text.isdigit() else quote(text.rpartition("…")[0] + "..." if _is_cut(text) else text)


def _why(change: "Change") -> str:
    parts = [
        f"{name} changed" if _is_cut(old) or _is_cut(new) else f"{name} {_cell(old)} -> {_cell(new)}"
        for name, (old, new) in change.fields.items()
    ]
    return "; ".join(parts) or _TO_PRINT[change.reason]
