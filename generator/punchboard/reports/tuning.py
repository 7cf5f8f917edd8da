"""A tuning's verdict and tables, for the terminal and for a web page."""

from punchboard.diagnostics import listing, plural
from punchboard.language.values import show
from punchboard.reports.page import render_page, settings_of
from punchboard.reports.playtest import ReportRows
from punchboard.stats import figure
from punchboard.tuning.candidates import Candidate
from punchboard.tuning.readings import Reading
from punchboard.tuning.results import Tuning, spelled


def _noun(result: Tuning) -> str:
    return "game" if result.bots else "deal"


def subtitle(result: Tuning) -> str:
    bots = f" by {listing(dict.fromkeys(result.bots))} bots" if result.bots else ""
    spent = f"{plural(result.games, _noun(result))}{bots} (of a budget of {result.budget:,})"
    return f"{plural(result.tried, 'candidate')}, {spent}, seed {result.seed}"


def verdict(result: Tuning) -> str:
    if not result.met:
        return f"Nothing met the targets. The nearest is {spelled(result.best)}."
    changes = listing(
        f"{each.name}{'' if each.current is None else f' from {show(each.current)}'} to {show(result.best[each.name])}"
        for each in result.changed
    )
    if not changes:
        return "The game meets the targets as it is."
    if result.current.surely_met:
        return f"The game meets the targets as it is, and still does if you change {changes}."
    return f"To meet the targets, change {changes}."


def confirmation_title(result: Tuning) -> str:
    return f"On {plural(result.confirmation.games, _noun(result))} that the search did not use"


def confirmation(result: Tuning) -> ReportRows:
    rows: ReportRows = [("Target", "Seating", "Figure", "95% interval", "")]
    for reading in result.confirmation.readings:
        seating = str(reading.seating) if reading.seating.players else "-"
        rows.append((str(reading.aim), seating, reading.text, _interval(reading), "met" if reading.met else "missed"))
    return rows


def _interval(reading: Reading) -> str:
    if (found := reading.estimate) is None or found.low == found.high:
        return "-"
    return f"{figure(found.low, found.is_rate)} to {figure(found.high, found.is_rate)}"


def trade_offs(result: Tuning) -> ReportRows:
    """Each target's figure is from the seating where it does worst."""
    measures = [reading.aim.measure for reading in result.confirmation.worst]
    rows: ReportRows = [("", *(each.name for each in result.varied), *measures, f"{_noun(result).title()}s")]
    for candidate in dict.fromkeys([*result.candidates, result.current]):
        if not candidate.fault:
            values = ("-" if value is None else show(value) for value in candidate.values.values())
            figures = (reading.text + ("" if reading.met else " (misses)") for reading in candidate.worst)
            rows.append((_label(candidate, result), *values, *figures, candidate.games))
    return rows


def _label(candidate: Candidate, result: Tuning) -> str:
    labels = {"best" if result.met else "nearest": result.candidates[0], "now": result.current}
    return ", ".join(label for label, each in labels.items() if each is candidate)


def tuning_page(result: Tuning) -> bytes:
    return render_page(
        "tuning.html",
        settings_of(result.game),
        title=result.game.title,
        subtitle=subtitle(result),
        findings=[each for each in result.diagnostics if each.severity != "note"],
        verdict=verdict(result),
        confirmation_title=confirmation_title(result),
        confirmation=confirmation(result),
        trade_offs=trade_offs(result),
    )
