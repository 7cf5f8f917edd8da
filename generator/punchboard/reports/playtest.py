"""A playtest's tables and charts, for the terminal and for a web page."""

from collections.abc import Sequence
from typing import NamedTuple

from punchboard.diagnostics import listing, plural
from punchboard.playtest.runs.figures import Distribution, Figures, Rate
from punchboard.playtest.runs.findings import ENOUGH, label, smallest_lead
from punchboard.playtest.runs.running import Playtest
from punchboard.reports.charts import Bar, bins
from punchboard.reports.page import render_page, settings_of
from punchboard.stats import figure, percent
from punchboard.text.markup import plain_name

ReportRows = list[tuple[object, ...]]
MOST_CARDS = 4
"""This many pieces are shown from each end of the ranking."""
AT_RANDOM = "These bots chose at random. For play more like a person's, try 100 games with greedy ones (--bots greedy)."
_SCORES = {"highest": "Top score", "margin": "Lead over second", "all": "Any score"}


class PlaytestSection(NamedTuple):
    title: str
    summary: str
    rates: list[tuple[str, list[Bar]]]
    spreads: ReportRows
    endings: ReportRows
    actions: ReportRows
    cards: ReportRows
    shapes: list[tuple[str, list[Bar]]]
    """Only the web page has room for these charts of distributions."""


def subtitle(result: Playtest) -> str:
    games = plural(sum(each.trial.tally.games for each in result.seatings), "game")
    return f"{games} by {listing(dict.fromkeys(result.bots))} bots, seed {result.seed}"


def nothing_found(everything: Sequence[Figures]) -> str:
    if min(each.trial.tally.games for each in everything) < ENOUGH:
        return f"Too few games to say much. Play at least {ENOUGH} at each seating, and a few hundred to judge balance."
    calm = "Nothing stands out: every game finished, and no side won more than chance would explain."
    if not (unseen := smallest_lead(everything)):
        return calm
    return f"{calm} A side could still be {round(100 * unseen)} points over its share: more games would tell."


def overview(everything: Sequence[Figures]) -> ReportRows:
    swept = tuple(everything[0].trial.variant)
    rows: ReportRows = [("Players", *swept, "Games", "Finished", "Stuck", "Timed out", "Draws", "Turns", "Most wins")]
    for each in everything:
        trial, tally, leader = each.trial, each.trial.tally, max(each.wins, key=lambda rate: rate.rate)
        teams = f" ({'+'.join(map(str, trial.seating.teams))})" if trial.seating.teams else ""
        shares = [percent(tally.with_status(status) / tally.games) for status in ("finished", "stuck", "timed_out")]
        rest = "-", "-", "-"
        if each.finished:
            most = f"{leader.name}, {percent(leader.rate)}" if leader.rate else "-"
            rest = percent(each.draws / each.finished), figure(each.turns.quantile(0.5)), most
        rows.append((f"{trial.seating.players}{teams}", *trial.variant.values(), tally.games, *shares, *rest))
    return rows


def comparisons(everything: Sequence[Figures]) -> list[tuple[str, list[Bar]]]:
    """Make the charts that compare the seatings and variants with one another."""
    if len(everything) < 2:
        return []
    charts: dict[str, list[Bar]] = {}
    unfinished = any(each.finished < each.trial.tally.games for each in everything)
    for each in everything:
        name, games = label(each, everything), each.trial.tally.games
        for title, spread in ("Mean turns", each.turns), ("Mean top score", each.scores.get("highest")):
            if spread and (moments := spread.moments).count > 1:
                low, high = max(0, moments.mean - moments.margin()), moments.mean + moments.margin()
                # A bar cannot show a mean below zero; its figure still does.
                bar = Bar(name, max(0, moments.mean), figure(moments.mean), low, max(0, high))
                charts.setdefault(title, []).append(bar)
        rates = [Rate("Games finished", each.finished / games, games)] if unfinished else []
        if each.finished and (each.roles or each.trial.variant):
            rates.append(each.wins[0]._replace(name=f"Wins of {each.wins[0].name}"))
        for rate in rates:
            charts.setdefault(rate.name, []).append(_bar(rate._replace(name=name), with_par=False))
    return list(charts.items())


def section(each: Figures) -> PlaytestSection:
    tally = each.trial.tally
    place = "team" if each.trial.seating.teams else "seat"
    rates = [("Wins by role", each.roles), (f"Wins by {place}", each.places), ("Wins by bot", each.bots)]
    spreads = {"Turns": each.turns} | {name: each.scores[key] for key, name in _SCORES.items() if key in each.scores}
    spreads = spreads if each.finished else {}
    prefix = {"finished": "", "stuck": "Stuck: ", "timed_out": "Timed out: "}
    endings: ReportRows = [
        (prefix[ending.status] + ending.name, ending.games, percent(ending.games / tally.games), _seed(ending.seed))
        for ending in each.endings
    ]
    actions: ReportRows = [
        (name, percent(tally.action_games[name] / tally.games), figure(tally.actions[name] / tally.games))
        for name in each.actions
    ]
    bars = [(title, [_bar(rate, with_par=some is each.bots) for rate in some]) for title, some in rates if some]
    varied = {name: spread for name, spread in spreads.items() if name != _SCORES["all"] and len(spread.counts) > 1}
    return PlaytestSection(
        label(each),
        f"{plural(tally.games, 'game')}, {plural(round(tally.decisions / tally.games), 'decision')} a game",
        bars if each.finished else [],
        _headed(("", "Mean", "Median", "8 in 10 games", "All games"), [_spread(*item) for item in spreads.items()]),
        _headed(("Ending", "Games", "Share", "Seed to replay"), endings),
        _headed(("Action", "In games", "Times a game"), actions),
        _headed(("Pieces furthest from par", "Used in", "Its users won", "Par"), _cards(each)),
        [(name, _histogram(spread)) for name, spread in varied.items()],
    )


def _seed(seed: int | None) -> str:
    return "-" if seed is None else str(seed)


def _headed(header: tuple[str, ...], rows: ReportRows) -> ReportRows:
    return [header, *rows] if rows else []


def _bar(rate: Rate, with_par: bool) -> Bar:
    low, high = rate.interval
    name = f"{rate.name} (chance {percent(rate.par or 0)})" if with_par else rate.name
    return Bar(name, rate.rate, f"{percent(rate.rate)} ({percent(low)} to {percent(high)})", low, high)


def _spread(name: str, spread: Distribution) -> tuple[str, ...]:
    least, low, median, high, most = (figure(spread.quantile(share)) for share in (0, 0.1, 0.5, 0.9, 1))
    return name, figure(spread.moments.mean), median, _span(low, high), _span(least, most)


def _span(low: str, high: str) -> str:
    return low if low == high else f"{low} to {high}"


def _histogram(spread: Distribution) -> list[Bar]:
    shares = [(value, count / spread.moments.count) for value, count in spread.counts]
    return [Bar(name, share, percent(min(1, share))) for name, share in bins(shares)]


def _cards(each: Figures) -> ReportRows:
    """List the pieces furthest above and below par, and the first few that were never used."""
    ranked = sorted((card for card in each.cards if card.wins.games >= ENOUGH), key=lambda card: -card.z)
    shown = ranked if len(ranked) <= 2 * MOST_CARDS else ranked[:MOST_CARDS] + ranked[-MOST_CARDS:]
    games = each.trial.tally.games
    rows: ReportRows = [
        (plain_name(card.design[1]), percent(card.games / games), percent(card.wins.rate), percent(card.wins.par or 0))
        for card in shown
    ]
    never = [plain_name(card.design[1]) for card in each.cards if not card.games]
    named = never if len(never) <= MOST_CARDS + 1 else [*never[:MOST_CARDS], f"{len(never) - MOST_CARDS:,} more"]
    return rows + [(name, "never", "-", "-") for name in named]


def playtest_page(result: Playtest) -> bytes:
    everything = result.seatings
    return render_page(
        "playtest.html",
        settings_of(result.game),
        title=result.game.title,
        subtitle=subtitle(result),
        findings=[each for each in result.diagnostics if each.severity != "note"],
        conclusions=result.findings,
        nothing=nothing_found(everything),
        notes=[*result.notes, *([AT_RANDOM] if set(result.bots) == {"random"} else [])],
        overview=overview(everything),
        comparisons=comparisons(everything),
        sections=[section(each) for each in everything],
    )
