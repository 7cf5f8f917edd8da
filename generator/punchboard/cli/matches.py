"""What the commands that run a game's rules.py share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from punchboard.cli import terminal
from punchboard.cli.command import Run

if TYPE_CHECKING:
    from punchboard.game.seatings import Seating
    from punchboard.playtest.engine.table import GameOver, Table
    from punchboard.playtest.runs.batches import LoadedGame

BOTS_HELP = "random, greedy, search, or search:200 for a larger budget."


def bot_names(bots: str) -> list[str]:
    return [name.strip() for name in bots.split(",")]


def open_game(run: Run, target: str, players: int | None, teams: int | None) -> "tuple[LoadedGame, Seating]":
    """Load the game and its rules at the first seating that fits."""
    from punchboard.playtest.runs.batches import LoadedGame

    game = run.load(target)
    seating, report = game.choose_seatings(players, teams)[0], game.report()
    loaded = LoadedGame(game, [seating], report)
    run.found(report)
    return loaded, seating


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
