"""`play`, in the terminal or in the browser."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import Annotated

import typer

from punchboard.cli import terminal
from punchboard.cli.command import GameArgument, Run, TeamsFlag, command
from punchboard.cli.matches import BOTS_HELP, aligned, bot_names, open_game, result_of, wrapped
from punchboard.diagnostics import Problem


@command("play rummy-runner", "play my-game --players 4 --seat 2 --bots search")
def play(
    run: Run,
    game: GameArgument = ".",
    players: Annotated[int | None, typer.Option(metavar="N", min=1, help="At the table, you included.")] = None,
    teams: TeamsFlag = None,
    seat: Annotated[int, typer.Option(metavar="N", min=1, help="Yours.")] = 1,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same deal.")] = None,
    bots: Annotated[str, typer.Option(metavar="A,B", help=BOTS_HELP)] = "search",
) -> None:
    """Play against bots, seeing only what your seat may see. This runs the game's rules.py."""
    import random

    from punchboard.playtest.bots.human import Human, HumanQuit
    from punchboard.playtest.bots.strategies import make_bot
    from punchboard.playtest.engine.views import verdict

    def show(lines: Sequence[str]) -> None:
        for line in map(terminal.safe, lines):
            typer.echo(terminal.bold(line) if line[:1].strip() else line)

    with redirect_stdout(sys.stderr if run.flags["json"] else sys.stdout):
        loaded, seating = open_game(run, game, players, teams)
        match = loaded.match(seating)
        table = match.table
        if seed is None:
            seed = random.randrange(1_000_000)
        rivals = [make_bot(name, loaded.script) for name in bot_names(bots)]
        if seat > len(table.players):
            raise Problem("bad-option", f"there is no seat {seat} with {seating}", hint="seats are numbered from 1")
        you = table.players[seat - 1]
        human = Human(table, you, show, aligned, _read)
        # The bots take the other seats in turn. One is also in the human's seat, where it is never asked.
        places = [index - 1 if index >= seat else index for index in range(len(table.players))]
        seated = [human.sharing_with(rivals[place % len(rivals)]) for place in places]
        team = f", in {you.team}" if table.teams else ""
        show([f"{loaded.game.title}: {seating}, seed {seed}. You are {you}{team}."])
        notes = [line for note in loaded.script.notes for line in wrapped(note, "  - ")]
        show(["", "How this game differs from the printed one", *notes, ""] if notes else [""])
        run.data["seed"] = seed
        try:
            over = match.play(seed, seated, human.journal)
        except HumanQuit:
            run.say("", "You left the game.")
            return
        human.catch_up()
    run.data |= result_of(table, over)
    run.say("", *aligned(human.brief_view()), "", terminal.bold(terminal.safe(verdict(table, over))))


def _read(prompt: str) -> str:
    typed = input(prompt)
    if not sys.stdin.isatty():
        typer.echo(terminal.safe(typed))
    return typed
