"""What the commands that run a game's rules.py share."""

import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from punchboard.cli import terminal
from punchboard.cli.command import Run
from punchboard.cli.serving import serve_until_stopped
from punchboard.diagnostics import Problem, shell_word

if TYPE_CHECKING:
    from punchboard.game.model import Game
    from punchboard.game.seatings import Seating
    from punchboard.playtest.engine.record import Record, Seat
    from punchboard.playtest.engine.table import GameOver, Table

BOTS_HELP = "random, greedy, search, or search:200 for a larger budget."


def bot_names(bots: str) -> list[str]:
    return [name.strip() for name in bots.split(",")]


def new_record(run: Run, game: "Game", seating: "Seating", seed: int, seats: "list[Seat]") -> "Record":
    from punchboard.playtest.engine.record import Record

    parameters = {name: str(value) for name, value in run.load_options().parameters.items()}
    return Record(game.title, seating, seed, parameters, seats)


def serve_table(
    run: Run,
    target: str,
    game: "Game",
    record: "Record",
    path: Path | None,
    seat: int,
    bot: str,
    port: int | None,
    no_open: bool,
    guests: bool = False,
    replay: bool = False,
) -> None:
    """Open a record at the table in the browser, until the user stops it. `bot` takes any seat that is left to one.

    `game` is `target` as it was loaded for this record. The table reads `target` afresh for each later game.
    """
    from punchboard.build.building import default_folder
    from punchboard.hosting.app import open_table

    load, folder = partial(run.load, target), default_folder(game, "playtests")
    table = open_table(game, record, load, folder, bot, path=path, seat=seat, port=port, guests=guests, replay=replay)
    session, output = None, sys.stdout
    # Whatever rules.py prints must not be taken for the address.
    with suppress(KeyboardInterrupt), redirect_stdout(sys.stderr), table as server:
        session = server.session
        terminal.show_diagnostics([found for found in session.live.edition.report if found.severity == "warning"])
        links = [f"Seat {number}: {link}" for number, link in server.links()]
        serve_until_stopped(run, "Playing", server.address, no_open, links, output)
    if session:
        report_saving(run, session.path, session.unsaved)


def report_saving(run: Run, path: Path, unsaved: str) -> None:
    """Say where the game is saved, if anything happened in it, or fail with the reason why it is not."""
    if unsaved:
        hint = "give --record a file that you may write"
        raise Problem("cannot-write", f"the game is not saved: {unsaved}", hint=hint)
    if os.path.lexists(path):
        run.data["record"] = path.as_posix()
        run.say(f"The game is saved. To open it again, use play with --record {terminal.safe(shell_word(path))}")


def result_of(table: "Table", over: "GameOver") -> dict[str, object]:
    winners = [player.number for player in table.players if over.won_by(player)]
    return {"status": over.status, "ending": over.ending, "winners": winners}


def wrapped(text: str, first: str) -> list[str]:
    import shutil
    import textwrap

    width = max(len(first) + 30, min(shutil.get_terminal_size((120, 24)).columns, 120))
    wrapper = textwrap.TextWrapper(width, first, " " * len(first), break_on_hyphens=False)
    return wrapper.wrap(terminal.safe(text))


def aligned(rows: Sequence[tuple[str, str]]) -> list[str]:
    width = max((len(name) for name, _ in rows), default=0)
    return [line for name, text in rows for line in wrapped(text, f"  {terminal.safe(name):<{width}}  ")]
