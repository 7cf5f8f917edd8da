"""`playtest`."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from punchboard.cli import terminal
from punchboard.cli.command import ForceFlag, GameArgument, PlayersFlag, Run, TeamsFlag, check_report_path, command
from punchboard.cli.matches import BOTS_HELP, aligned, bot_names, open_game, result_of, wrapped
from punchboard.diagnostics import Problem, listing

if TYPE_CHECKING:
    from punchboard.game.seatings import Seating
    from punchboard.playtest.runs.batches import LoadedGame
    from punchboard.reports.playtest import PlaytestSection

MAX_SECTIONS = 4
"""With more seatings or variants than this, the terminal gives only the win rates of each."""


@command(
    "playtest rummy-runner",
    "playtest my-game --bots greedy --games 300 --jobs 4 --html report.html",
    "playtest my-game --players 3 --sweep hand_size=5,6,7",
    "playtest my-game --bots search,random --games 100",
    "playtest my-game --players 3 --replay 1000017",
)
def playtest(
    run: Run,
    game: GameArgument = ".",
    players: PlayersFlag = None,
    teams: TeamsFlag = None,
    games: Annotated[int, typer.Option(metavar="N", min=1, help="Games at each seating.")] = 1000,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same figures.")] = 1,
    bots: Annotated[str, typer.Option(metavar="A,B", help=f"{BOTS_HELP} Several rotate round the seats.")] = "random",
    sweep: Annotated[
        list[str] | None, typer.Option(metavar="NAME=A,B,C", help="Compare values of a parameter. Repeatable.")
    ] = None,
    jobs: Annotated[int, typer.Option(metavar="N", min=1, max=61, help="Processor cores to use.")] = 1,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a report with charts.")] = None,
    replay: Annotated[int | None, typer.Option(metavar="SEED", help="Show one game of a report, move by move.")] = None,
    force: ForceFlag = False,
) -> None:
    """Let bots play whole games, and say what is wrong. This runs the game's rules.py."""
    from functools import partial

    from punchboard.playtest.runs import running
    from punchboard.playtest.runs.figures import figures_of
    from punchboard.playtest.runs.findings import findings
    from punchboard.reports import playtest as reports

    run.data["seatings"] = []
    check_report_path(html, force)
    # Whatever rules.py prints must not end up in the JSON.
    with redirect_stdout(sys.stderr):
        if replay is not None:
            if sweep or html:
                hint = "leave those out, and choose a variant with --set"
                raise Problem("bad-option", "--replay shows one game, so it takes no --sweep or --html", hint=hint)
            _replay(run, *open_game(run, game, players, teams), bot_names(bots), replay)
            return
        result = running.playtest(
            game,
            run.load_options(),
            players=players,
            teams=teams,
            games=games,
            seed=seed,
            bots=bot_names(bots),
            sweep=_sweep(sweep or ()),
            jobs=jobs,
            scheduler=scheduler,
            progress=partial(run.progress, "Playing"),
        )
    run.found(result.diagnostics)
    everything = figures_of(result.trials, result.script)
    found, notes = findings(everything), result.script.notes
    run.data |= {"seed": seed, "findings": [each._asdict() for each in found], "notes": notes}
    run.data["seatings"] = [each.as_json() for each in everything]
    run.say(f"{terminal.bold(terminal.safe(result.game.title))}: {terminal.safe(reports.subtitle(result))}")
    run.say(*_points("Findings", [each.text for each in found] or [reports.nothing_found(everything)]))
    run.say(*_points("How the bots' game differs from yours", notes))
    run.say("", *terminal.table(reports.overview(everything)))
    for each in everything:
        run.say("", *_section(reports.section(each), brief=len(everything) > MAX_SECTIONS))
    if len(everything) > MAX_SECTIONS and not html:
        run.say("", "For endings, scores, actions and pieces, choose a seating with --players, or add --html FILE.")
    if result.bots == ("random",):
        run.say("", reports.AT_RANDOM)
    if html:
        from punchboard.files.writing import OutputFile, write_files

        run.say("")
        page = reports.playtest_page(result, everything, found, run.flags["set"] or ())
        run.wrote(write_files(html.parent, [OutputFile(html.name, page)], force=force))


def _sweep(flags: Sequence[str]) -> dict[str, list[str]]:
    sweep: dict[str, list[str]] = {}
    for flag in flags:
        name, _, listed = flag.partition("=")
        if not all(values := bot_names(listed)):
            raise Problem("bad-option", f"--sweep {flag} lacks a value", hint="write it as --sweep hand_size=5,6,7")
        sweep.setdefault(name.strip(), []).extend(values)
    return sweep


def _replay(run: Run, loaded: "LoadedGame", seating: "Seating", bots: Sequence[str], seed: int) -> None:
    from punchboard.playtest.engine.journal import Journal
    from punchboard.playtest.engine.table import sides_of
    from punchboard.playtest.engine.views import verdict, view
    from punchboard.playtest.runs.batches import lineup

    table = loaded.match(seating).table
    journal = Journal(table, opening=lambda: aligned(view(table, 0, 20)))
    seated = listing(f"{side} {name}" for side, name in zip(sides_of(table), lineup(bots, seating, seed), strict=True))
    run.data |= {"seed": seed, "log": journal.lines}
    try:
        over = loaded.play(seating, bots, seed, journal)
    finally:
        journal.release()
        if journal.lines:
            run.say(terminal.safe(f"{loaded.game.title}: {seating}, game {seed}; {seated}"), "")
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
