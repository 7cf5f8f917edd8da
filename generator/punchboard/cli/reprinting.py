"""`printed`, and what `build --changed` says."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from punchboard.cli import terminal
from punchboard.cli.command import ForceFlag, GameArgument, Run, command
from punchboard.diagnostics import listing, plural, shell_word

if TYPE_CHECKING:
    from punchboard.reprints.comparing import Change
    from punchboard.reprints.revision import Changes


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


def describe(changes: "Changes", game: str) -> list[str]:
    from punchboard.reprints import wording

    lines: list[str] = []
    if changes.to_print:
        lines += _section(f"Print {_pieces(changes.to_print)}:", wording.to_print(changes))
    if changes.to_remove:
        lines += _section(f"Take {_pieces(changes.to_remove)} out of the box:", wording.to_remove(changes))
    if changes.documents:
        lines += [f"The {listing(changes.documents)} changed.", ""]
    if not lines:
        return ["Nothing has changed since the game was printed."]
    named = "" if game == "." else f" {terminal.safe(shell_word(game))}"
    return [*lines, f"When the box is up to date, run: punchboard printed{named}"]


def _pieces(changes: Sequence["Change"]) -> str:
    return plural(sum(change.lot.copies for change in changes), "piece")


def _section(title: str, rows: Sequence[Sequence[object]]) -> list[str]:
    return [terminal.bold(title), *(f"  {line}" for line in terminal.table(rows, header=False)), ""]
