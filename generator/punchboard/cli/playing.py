"""`playtest`."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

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
    read_sweep,
    write_report,
)
from punchboard.cli.matches import BOTS_HELP, aligned, bot_names, new_record, result_of, serve_table, wrapped
from punchboard.cli.serving import NoOpenFlag, PortFlag
from punchboard.diagnostics import Problem, listing, shell_word

if TYPE_CHECKING:
    from punchboard.game.model import Game
    from punchboard.game.seatings import Seating
    from punchboard.reports.playtest import PlaytestSection

MAX_SECTIONS = 4
"""With more seatings or variants than this, the terminal gives only the win rates of each."""

SeedFlag = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same figures.")]
BotsFlag = Annotated[str, typer.Option(metavar="A,B", help=f"{BOTS_HELP} Several rotate round the seats.")]
JobsFlag = Annotated[int, typer.Option(metavar="N", min=1, max=61, help="Processor cores to use.")]
SchedulerFlag = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")]


@command(
    "playtest rummy-runner",
    "playtest my-game --bots greedy --games 300 --jobs 4 --html report.html",
    "playtest my-game --players 3 --sweep hand_size=5,6,7",
    "playtest my-game --bots search,random --games 100",
    "playtest my-game --players 3 --replay 1000017 --web",
)
def playtest(
    run: Run,
    game: GameArgument = ".",
    players: PlayersFlag = None,
    teams: TeamsFlag = None,
    games: Annotated[int, typer.Option(metavar="N", min=1, help="Games at each seating.")] = 1000,
    seed: SeedFlag = 1,
    bots: BotsFlag = "random",
    sweep: Annotated[
        list[str] | None, typer.Option(metavar="NAME=A,B,C", help="Compare values of a parameter. Repeatable.")
    ] = None,
    jobs: JobsFlag = 1,
    scheduler: SchedulerFlag = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a report with charts.")] = None,
    replay: Annotated[int | None, typer.Option(metavar="SEED", help="Show one game of a report, move by move.")] = None,
    web: Annotated[bool, typer.Option("--web", help="Step through the game of --replay in the browser.")] = False,
    port: PortFlag = None,
    no_open: NoOpenFlag = False,
    force: ForceFlag = False,
) -> None:
    """Let bots play whole games, and say what is wrong. This runs the game's rules.py."""
    from punchboard import api
    from punchboard.playtest.runs.seats import seats_for_replay
    from punchboard.reports import playtest as reports

    run.data["seatings"] = []
    check_report_path(html, force)
    if replay is not None and (sweep or html):
        hint = "leave those out, and choose a variant with --set"
        raise Problem("bad-option", "--replay shows one game, so it takes no --sweep or --html", hint=hint)
    if web or no_open or port is not None:
        if replay is None or not web:
            hint = "to step through one game of a report in the browser, give both --replay SEED and --web"
            raise Problem("bad-option", "--web, --port and --no-open are for a replay in the browser", hint=hint)
        loaded = run.load(game)
        seating = loaded.choose_seatings(players, teams)[0]
        record = new_record(run, loaded, seating, replay, seats_for_replay(seating, bot_names(bots), replay))
        serve_table(run, game, loaded, record, None, 1, bot_names(bots)[0], port, no_open, replay=True)
        return
    # Whatever rules.py prints must not end up in the JSON.
    with redirect_stdout(sys.stderr):
        if replay is not None:
            loaded = run.load(game)
            _replay(run, loaded, loaded.choose_seatings(players, teams)[0], bot_names(bots), replay)
            return
        result = api.playtest(
            run.load(game),
            players=players,
            teams=teams,
            games=games,
            seed=seed,
            bots=bots,
            sweep=read_sweep(sweep or ()),
            jobs=jobs,
            scheduler=scheduler,
            progress=run.progress,
        )
    run.found(result.diagnostics)
    run.data |= {key: value for key, value in result.as_json().items() if key != "diagnostics"}
    everything = result.seatings
    run.say(f"{terminal.bold(terminal.safe(result.game.title))}: {terminal.safe(reports.subtitle(result))}")
    say_settings(run, result.game)
    run.say(*_points("Findings", [each.text for each in result.findings] or [reports.nothing_found(everything)]))
    run.say(*_points("How the bots' game differs from yours", result.notes))
    run.say("", *terminal.table(reports.overview(everything)))
    for each in everything:
        run.say("", *_section(reports.section(each), brief=len(everything) > MAX_SECTIONS))
    if len(everything) > MAX_SECTIONS and not html:
        run.say("", "For endings, scores, actions and pieces, choose a seating with --players, or add --html FILE.")
    if result.bots == ("random",):
        run.say("", reports.AT_RANDOM)
    if html:
        write_report(run, html, reports.playtest_page(result), force)


def say_settings(run: Run, game: "Game") -> None:
    from punchboard.reports.page import settings_of

    if flags := " ".join(f"--set {shell_word(setting)}" for setting in settings_of(game)):
        run.say(f"Not the game as it is saved: this was run with {terminal.safe(flags)}")


def _replay(run: Run, game: "Game", seating: "Seating", bots: Sequence[str], seed: int) -> None:
    from punchboard.playtest.engine.journal import Journal
    from punchboard.playtest.engine.table import sides_of
    from punchboard.playtest.engine.views import verdict, view
    from punchboard.playtest.runs.batches import LoadedGame, lineup

    report = game.report()
    loaded = LoadedGame(game, [seating], report)
    run.found(report)
    table = loaded.match(seating).table
    journal = Journal(table, opening=lambda: aligned(view(table, 0, 20)))
    seated = listing(f"{side} {name}" for side, name in zip(sides_of(table), lineup(bots, seating, seed), strict=True))
    run.data |= {"seed": seed, "log": journal.lines}
    try:
        over = loaded.play(seating, bots, seed, journal)
    finally:
        journal.release()
        if journal.lines:
            run.say(terminal.safe(f"{game.title}: {seating}, game {seed}; {seated}"))
            say_settings(run, game)
            run.say("")
        run.say(*(line if line[:1] == " " else terminal.bold(line) for line in map(terminal.safe, journal.lines)))
    run.data |= result_of(table, over)
    run.say("", *aligned(view(table, 0, 20)), "", terminal.bold(terminal.safe(verdict(table, over))))


def _points(title: str, texts: Sequence[str]) -> list[str]:
    return ["", terminal.bold(title), *(line for text in texts for line in wrapped(text, "  - "))] if texts else []


def _section(section: "PlaytestSection", brief: bool) -> list[str]:
    lines = [f"{terminal.bold(terminal.safe(section.title))}: {section.summary}"]
    for title, bars in section.rates:
        if brief and title in ("Wins by seat", "Wins by team") and section.rates[0][0] != title:
            continue
        rows = [(bar.label, bar.text, terminal.bar(bar.value, 40)) for bar in bars]
        lines += [f"  {line}" for line in terminal.table([(title, "(95% interval)", ""), *rows])]
    if brief:
        return lines
    for table in section.spreads, section.endings, section.actions, section.cards:
        if table:
            lines += ["", *(f"  {line}" for line in terminal.table(table))]
    return lines
