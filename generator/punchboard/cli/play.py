"""`play`, in the terminal or in the browser."""

import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from punchboard.cli import terminal
from punchboard.cli.command import GameArgument, Run, TeamsFlag, command
from punchboard.cli.matches import (
    BOTS_HELP,
    aligned,
    bot_names,
    new_record,
    report_saving,
    result_of,
    serve_table,
    wrapped,
)
from punchboard.cli.serving import NoOpenFlag, PortFlag
from punchboard.diagnostics import Problem

if TYPE_CHECKING:
    from punchboard.game.model import Game
    from punchboard.playtest.engine.record import Record


@command(
    "play rummy-runner --web",
    "play my-game --web --players 4 --guests",
    "play my-game --players 4 --seat 2 --bots search",
)
def play(
    run: Run,
    game: GameArgument = ".",
    players: Annotated[int | None, typer.Option(metavar="N", min=1, help="At the table, you included.")] = None,
    teams: TeamsFlag = None,
    seat: Annotated[int, typer.Option(metavar="N", min=1, help="Yours.")] = 1,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same deal.")] = None,
    bots: Annotated[str, typer.Option(metavar="A,B", help=BOTS_HELP)] = "search",
    record: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save the game here as it goes, or go on with the one saved here."),
    ] = None,
    web: Annotated[bool, typer.Option("--web", help="Play in the browser, with the real pieces.")] = False,
    guests: Annotated[bool, typer.Option("--guests", help="Open the other seats to the local network.")] = False,
    port: PortFlag = None,
    no_open: NoOpenFlag = False,
) -> None:
    """Play against bots or friends, seeing only what your seat may see. This runs the game's rules.py."""
    import random

    from punchboard.playtest.engine.record import read_record
    from punchboard.playtest.runs.seats import first_persons_seat, seats_for_play, unguessable_seed

    if not web and (guests or no_open or port is not None):
        raise Problem("bad-option", "--guests, --port and --no-open are for the browser", hint="add --web")
    if record and os.path.lexists(record):
        played = read_record(record)
        _check_fit(run, played, players, teams, seed)
        if seat == 1:
            seat = first_persons_seat(played.seats)
        loaded = run.load(game, played.parameters)
    else:
        loaded = run.load(game)
        seating = loaded.choose_seatings(players, teams)[0]
        seats = seats_for_play(seating, seat, bot_names(bots), guests)
        if seed is None:
            # In the terminal nobody else sits at the table, so the seed can be short enough to type again.
            seed = unguessable_seed() if web else random.randrange(1_000_000)
        played = new_record(run, loaded, seating, seed, seats)
    if seat > len(played.seats):
        raise Problem("bad-option", f"there is no seat {seat} with {played.seating}", hint="seats are numbered from 1")
    if web:
        serve_table(run, game, loaded, played, record, seat, bot_names(bots)[0], port, no_open, guests=guests)
    else:
        with redirect_stdout(sys.stderr if run.flags["json"] else sys.stdout):
            _play_in_terminal(run, loaded, played, record, seat, bot_names(bots)[0])


def _check_fit(run: Run, record: "Record", players: int | None, teams: int | None, seed: int | None) -> None:
    """The flags that began a game may be given again to go on with it, but not other ones."""
    seating, parameters = record.seating, run.load_options().parameters
    fits = players in (None, seating.players) and teams in (None, len(seating.teams)) and seed in (None, record.seed)
    if not fits or (parameters and parameters != record.parameters):
        message = f"the record is of another game: {seating}, seed {record.seed}"
        hint = "leave out --players, --teams, --seed and --set to go on with it, or give --record a new name"
        raise Problem("bad-option", message, hint=hint)


def _play_in_terminal(run: Run, game: "Game", record: "Record", path: Path | None, seat: int, usual_bot: str) -> None:
    from punchboard.playtest.bots.human import Human, HumanQuit
    from punchboard.playtest.bots.strategies import make_bot
    from punchboard.playtest.engine.record import RecordFile
    from punchboard.playtest.engine.recording import Parted, Tape, check_seating
    from punchboard.playtest.engine.views import verdict
    from punchboard.playtest.runs.batches import LoadedGame

    check_seating(record, game)
    loaded = LoadedGame(game, [record.seating], report := game.report())
    run.found(report)
    match = loaded.match(record.seating)
    table, you = match.table, match.table.players[seat - 1]
    human, tape = Human(table, you, _show, aligned, _read, sys.stdin.isatty()), Tape(table, record.moves)
    # A bot is also in the human's seat, where it is never asked.
    seated = [human.sharing_with(make_bot(each.bot or usual_bot, loaded.script)) for each in record.seats]

    file = path and RecordFile(path, record)

    def save(result: str = "") -> None:
        """A game that cannot be saved goes on, and says so once."""
        record.result = result
        if file:
            was_failing = bool(file.unsaved)
            file.save(record)
            if file.unsaved and not was_failing:
                _show([f"The game is not being saved: {file.unsaved}"])

    team = f", in {you.team}" if table.teams else ""
    _show([f"{game.title}: {record.seating}, seed {record.seed}. You are {you}{team}."])
    notes = [line for note in loaded.script.notes for line in wrapped(note, "  - ")]
    _show(["", "How this game differs from the printed one", *notes, ""] if notes else [""])
    run.data["seed"] = record.seed
    try:
        over = match.play(record.seed, [tape.recording(bot, save) for bot in seated] if path else seated, human.journal)
        tape.finish()
    except HumanQuit:
        run.say("", "You left the game.")
    except Parted as parted:
        raise parted.problem(record, game) from None
    else:
        save(verdict(table, over))
        human.catch_up()
        run.data |= result_of(table, over)
        run.say("", *aligned(human.brief_view(match)), "", terminal.bold(terminal.safe(record.result)))
    if file:
        report_saving(run, file.path, file.unsaved)


def _show(lines: Sequence[str]) -> None:
    from punchboard.playtest.bots.human import HumanQuit

    try:
        for line in map(terminal.safe, lines):
            typer.echo(terminal.bold(line) if line[:1].strip() else line)
    except BrokenPipeError:
        raise HumanQuit from None


def _read(prompt: str) -> str:
    typed = input(prompt)
    if not sys.stdin.isatty():
        _show([typed])
    return typed
