"""These are the `check` and `simulate` commands."""

from enum import StrEnum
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
from punchboard.diagnostics import plural

if TYPE_CHECKING:
    from collections.abc import Sequence

    from punchboard.reports.charts import Bar
    from punchboard.reports.summary import QuestionSection
    from punchboard.setup.dealt_table import DealtTable

MAX_CHARTS = 4
"""One question gets at most this many charts. With more seatings, only the first and the last are drawn."""
MAX_NAMED = 13
"""At most this many designs are named from one pile."""


class Each(StrEnum):
    player = "player"
    team = "team"


@command("check my-game", "check cards.csv --strict", "check my-game --players 10 --teams 5 --set hand_size=6")
def check(
    run: Run,
    game: GameArgument = ".",
    players: PlayersFlag = None,
    teams: TeamsFlag = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
) -> None:
    """Find everything that can be wrong, and write nothing."""
    from punchboard import api
    from punchboard.game.seatings import describe_seatings

    run.strict, run.data["checks"] = strict, []
    loaded = run.load(game)
    result = api.check(loaded, players=players, teams=teams, progress=run.progress)
    run.found(result.diagnostics)
    run.data["checks"] = result.as_json()["checks"]
    if not result.seatings:
        return
    known = list(dict.fromkeys(loaded.seatings + result.seatings))
    for each in result.checks:
        mark = terminal.styled("pass", fg="green") if each.passed else terminal.styled("FAIL", fg="red", bold=True)
        where = f" (with {describe_seatings(each.failed_at, known)})" if each.failed_at and known[-1].players else ""
        run.say(f"{mark}  {terminal.safe(each.name)}{where}")
    numbers = {kind: sum(found.severity == kind for found in run.report) for kind in ("error", "warning")}
    faults = " and ".join(plural(number, kind) for kind, number in numbers.items() if number)
    passed = f"{sum(each.passed for each in result.checks)} of {plural(len(result.checks), 'check')} passed"
    first, *others = result.seatings
    if others:
        seated = f" at {plural(len(result.seatings), 'seating')}"
    elif first.players:
        seated = f" with {first}"
    else:
        seated = ""
    if result.checks:
        run.say(f"{passed}{seated}; {faults or 'no problems'} found.")
    else:
        run.say(f"{faults or 'No problems'} found{seated}.")


@command(
    "simulate my-game",
    "simulate my-game --players 3 --show",
    "simulate my-game --each player --ask \"total(hand, 'points') < 8\"",
    "simulate my-game --sweep hand_size=5,6,7",
    "simulate my-game --runs 100000 --html odds.html",
)
def simulate(
    run: Run,
    game: GameArgument = ".",
    players: PlayersFlag = None,
    teams: TeamsFlag = None,
    runs: Annotated[int, typer.Option(metavar="N", min=1, help="Setups to deal for each seating.")] = 10_000,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same figures.")] = 1,
    ask: Annotated[
        list[str] | None, typer.Option(metavar="EXPR", help="Answer this in place of the game's questions. Repeatable.")
    ] = None,
    each: Annotated[Each | None, typer.Option(help="Put --ask to each player or team.")] = None,
    sweep: Annotated[
        list[str] | None, typer.Option(metavar="NAME=A,B,C", help="Compare values of a parameter. Repeatable.")
    ] = None,
    show: Annotated[bool, typer.Option("--show", help="List one dealt table.")] = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a report with charts and a picture.")] = None,
    force: ForceFlag = False,
) -> None:
    """Deal the setup many times, and answer the game's questions."""
    from punchboard import api
    from punchboard.reports import summary

    run.data["seatings"] = []
    check_report_path(html, force)
    loaded = run.load(game)
    result = api.simulate(
        loaded,
        players=players,
        teams=teams,
        runs=runs,
        seed=seed,
        ask=ask or (),
        each=each.value if each else None,
        sweep=read_sweep(sweep or ()),
        progress=run.progress,
    )
    run.found(result.diagnostics)
    run.data |= {"seed": seed, "seatings": result.as_json()["seatings"]}
    if not result.seatings:
        return
    run.say(f"{terminal.bold(terminal.safe(loaded.title))}: {summary.subtitle(result, runs)}")
    for heading, rows in summary.mishaps(result):
        run.say("", terminal.bold(terminal.safe(heading)), *(f"  {line}" for line in terminal.table(rows)))
    for section in summary.sections(result):
        run.say("", *_section(section))
    if "questions" not in loaded.sections and not ask and not show:
        run.say("", "There are no questions. Add questions: to game.yaml, or try --ask or --show.")
    if show and (table := next((dealt.sample for dealt in result.seatings if dealt.sample), None)):
        run.say("", *_table(table))
        run.data["table"] = table.as_json()
    if html:
        from punchboard.reports.simulation import simulation_page

        write_report(run, html, simulation_page(loaded, result), force)


def chart(title: str, bars: "Sequence[Bar]") -> list[str]:
    longest, width = max(abs(bar.value) for bar in bars) or 1, max(len(bar.text) for bar in bars)
    rows = [(bar.label, bar.text.rjust(width), terminal.bar(abs(bar.value) / longest)) for bar in bars]
    return ["", f"  {title}", *(f"    {line}" for line in terminal.table(rows, header=False))]


def _section(section: "QuestionSection") -> list[str]:
    terms = f" ({terminal.safe(section.terms)})" if section.terms else ""
    lines = [terminal.bold(terminal.safe(section.question.name)) + terms]
    lines += [f"  {line}" for line in terminal.table(section.rows)]
    drawn = section.lines if len(section.lines) <= MAX_CHARTS else [section.lines[0], section.lines[-1]]
    if curves := section.curves:
        for curve in curves if len(curves) <= MAX_CHARTS else [curves[0], curves[-1]]:
            lines += chart(f"By turn with {terminal.safe(curve.label)}", curve.points)
    elif section.lines[0].answer.kind == "yes/no" and section.lines[1:]:
        lines += chart("Chance", [line.estimate for line in section.lines])
    for line in drawn:
        if line.distribution:
            lines += chart(f"Distribution with {terminal.safe(line.label)}", line.distribution)
        if line.seats and (line.answer.uneven or len(section.lines) == 1):
            lines += chart(f"By {section.question.each} with {terminal.safe(line.label)}", line.seats)
    return lines


def _table(table: "DealtTable") -> list[str]:
    from punchboard.reports.summary import dealt_piles, results
    from punchboard.zones.model import name_pieces

    rows = []
    for spot in dealt_piles(table):
        named = name_pieces(spot.pieces, MAX_NAMED)
        rows.append((f"{spot.zone}, {spot.owner}" if spot.owner else spot.zone, len(spot.pieces), spot.seen_by, named))
    heading = terminal.bold(f"One table, with {table.seating}" if table.seating.players else "One table")
    listed = terminal.table([("Zone", "Pieces", "Visibility", "Holds"), *rows])
    rolled = [terminal.safe(f"{name}: {value}") for name, value in results(table)]
    return [heading, *(f"  {line}" for line in listed + rolled)]
