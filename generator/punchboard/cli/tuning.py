"""The command that searches for a game's numbers: `tune`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from punchboard.cli import terminal
from punchboard.cli.command import (
    ForceFlag,
    GameArgument,
    PlayersFlag,
    Run,
    TeamsFlag,
    check_report_path,
    command,
    write_report,
)
from punchboard.cli.playing import BotsFlag, JobsFlag, SchedulerFlag, SeedFlag, say_settings
from punchboard.diagnostics import shell_word

_VARY = "A parameter, or a cell such as cards:Knight.cost, with the values to try. Repeatable."
_TARGET = (
    "turns, top score, seat gap, role gap, draws, finished, wins SIDE, ending NAME or a question's name; "
    "then a goal such as 20..30 or below 5%. Repeatable."
)
_GAMES = "Games at each seating to confirm the choice. The budget grows with it."


@command(
    'tune my-game --vary hand_size=4..8 --target "turns: 20..30" --target "seat gap: below 5%"',
    'tune my-game --vary cards:Knight.cost=1,2,3 --target "ending Siege: 30..50%" --bots greedy --games 200',
    'tune my-game --vary cards:Forest.count=10..20 --target "No land in hand: below 5%"',
)
def tune(
    run: Run,
    game: GameArgument = ".",
    vary: Annotated[list[str] | None, typer.Option(metavar="NAME=A..B|A,B,C", help=_VARY)] = None,
    target: Annotated[list[str] | None, typer.Option(metavar='"MEASURE: GOAL"', help=_TARGET)] = None,
    players: PlayersFlag = None,
    teams: TeamsFlag = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", min=1, help=_GAMES, show_default="1000, or 10000 deals for odds alone")
    ] = None,
    seed: SeedFlag = 1,
    bots: BotsFlag = "random",
    jobs: JobsFlag = 1,
    scheduler: SchedulerFlag = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the result as a web page.")] = None,
    force: ForceFlag = False,
) -> None:
    """Search for numbers that meet targets, changing no file. Unless all are odds, this runs the game's rules.py."""
    from punchboard import api
    from punchboard.language.values import show
    from punchboard.reports import tuning as reports

    run.data |= {"best": {}, "met": False, "games": 0}
    check_report_path(html, force)
    # Whatever rules.py prints must not end up in the JSON.
    with redirect_stdout(sys.stderr):
        result = api.tune(
            run.load(game),
            vary=vary or (),
            target=target or (),
            players=players,
            teams=teams,
            games=games,
            seed=seed,
            bots=bots,
            jobs=jobs,
            scheduler=scheduler,
            progress=run.progress,
        )
    run.found(result.diagnostics)
    run.data |= {key: value for key, value in result.as_json().items() if key != "diagnostics"}
    run.say(f"{terminal.bold(terminal.safe(result.game.title))}: {terminal.safe(reports.subtitle(result))}")
    say_settings(run, result.game)
    run.say("", terminal.bold(terminal.safe(reports.verdict(result))))
    run.say("", f"{reports.confirmation_title(result)}:")
    run.say(*(f"  {line}" for line in terminal.table(reports.confirmation(result))))
    run.say("", "Trade-offs, from the search, each figure at the seating where it does worst:")
    run.say(*(f"  {line}" for line in terminal.table(reports.trade_offs(result))))
    if changes := [f"{each.name}={show(result.best[each.name])}" for each in result.changed]:
        flags = " ".join(f"--set {shell_word(change)}" for change in changes)
        run.say("", f"No file was changed. To try it in any command, add {terminal.safe(flags)}")
    if html:
        write_report(run, html, reports.tuning_page(result), force)
