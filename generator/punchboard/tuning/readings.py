"""A reading is one measure's estimate at one seating, and how it stands against its goal."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import NamedTuple

from punchboard.game.seatings import Seating
from punchboard.playtest.runs.figures import Distribution, Figures, Rate
from punchboard.stats import Z, figure, wilson
from punchboard.tuning.targets import Aim, folded

FEWEST = 10
"""Nothing is taken as settled on fewer games than this, since a handful may agree by luck."""
_DROPPING = 1.4
"""A 95% interval is stretched by this much before it may rule a candidate out, which makes it one of 99.4%."""


class Estimate(NamedTuple):
    value: float
    low: float
    """`low` and `high` bound a 95% interval."""
    high: float
    games: float
    """An exact answer counts as infinitely many games."""
    is_rate: bool


@dataclass(frozen=True)
class Reading:
    aim: Aim
    seating: Seating
    estimate: Estimate | None
    """There is none if the question was never asked, or if most games did not finish."""

    @property
    def is_point(self) -> bool:
        """No mean is exactly a goal such as `turns: 20`, so one is met when the interval holds it."""
        return self.aim.goal.low == self.aim.goal.high

    @cached_property
    def met(self) -> bool:
        if (found := self.estimate) is None:
            return False
        ends = (found.low, found.high) if self.is_point else (found.value, found.value)
        return self.aim.goal.meets(*ends)

    @cached_property
    def surely_met(self) -> bool:
        found, goal = self.estimate, self.aim.goal
        if found is None or found.games < FEWEST:
            return False
        return goal.meets(found.low, found.low) and goal.meets(found.high, found.high)

    @cached_property
    def surely_missed(self) -> bool:
        if (found := self.estimate) is None:
            return True
        low, high = (found.value + _DROPPING * (end - found.value) for end in (found.low, found.high))
        return found.games >= FEWEST and not self.aim.goal.meets(low, high)

    @cached_property
    def chance(self) -> float:
        """This is roughly the chance that the true figure is on target."""
        return self.chance_with_room(math.inf)

    def chance_with_room(self, games: float) -> float:
        """Return the chance that the true figure is inside its goal by a standard error of so many games.

        It is read off a normal curve that is laid over the interval.
        """
        found, goal = self.estimate, self.aim.goal
        if found is None or found.low == found.high:
            return float(self.met)
        curve = NormalDist((found.low + found.high) / 2, (found.high - found.low) / 2 / Z)
        width = min(goal.high, 1) - max(goal.low, 0) if found.is_rate else goal.high - goal.low
        room = min(curve.stdev * math.sqrt(found.games / games), max(0, width) / 3)
        below = 0 if found.is_rate and goal.low <= 0 else curve.cdf(goal.low + room)
        above = 0 if found.is_rate and goal.high >= 1 else 1 - curve.cdf(goal.high - room)
        chance = max(0, 1 - below - above)
        return max(chance, 0.5) if self.met and self.is_point else chance

    @cached_property
    def miss(self) -> float:
        """This is how far the figure is off target: in points for a share, and else as a share of the limit."""
        found, goal = self.estimate, self.aim.goal
        if found is None or self.met:
            return 0 if self.met else math.inf
        limit = goal.low if found.value <= goal.low else goal.high
        return max(1e-9, abs(found.value - limit) / (1 if found.is_rate else abs(limit) or 1))

    @property
    def text(self) -> str:
        return figure(round(self.estimate.value, 10), self.estimate.is_rate) if self.estimate else "no figure"

    def as_json(self) -> dict[str, object]:
        value, low, high, _, is_rate = self.estimate or (None, None, None, 0, False)
        found = {"measure": self.aim.measure, "goal": self.aim.goal.text, "met": self.met}
        found |= {"sure": self.surely_met or self.surely_missed, "rate": is_rate}
        return found | {"value": value, "low": low, "high": high, "text": self.text} | self.seating.as_json()


def of_games(aim: Aim, figures: Figures) -> Reading | None:
    """Measure played games. Return None if the measure does not apply here, as `wins seat 4` with three players."""
    tally, seating = figures.trial.tally, figures.trial.seating
    if aim.kind == "finished":
        return Reading(aim, seating, _share(figures.finished / tally.games, tally.games))
    if 2 * figures.finished < tally.games:
        # The few games that did finish would say little about the game.
        return Reading(aim, seating, None)
    found = _of_finished(aim, figures)
    return Reading(aim, seating, found) if found else None


def _of_finished(aim: Aim, figures: Figures) -> Estimate | None:
    tally, games = figures.trial.tally, figures.finished
    match aim.kind:
        case "turns":
            return _mean(figures.turns)
        case "top score":
            return _mean(Distribution(tally.top_scores))
        case "seat gap":
            return _gap(figures.places)
        case "role gap":
            return _gap(figures.roles)
        case "draws":
            return _share(figures.draws / games, games)
        case "wins":
            sides = [rate for rate in (*figures.roles, *figures.places) if folded(rate.name) == folded(aim.name)]
            return _share(sides[0].rate, games) if sides else None
    endings = [each for each in figures.endings if each.status == "finished" and folded(each.name) == folded(aim.name)]
    return _share(sum(each.games for each in endings) / games, games)


def _share(rate: float, games: float) -> Estimate:
    return Estimate(rate, *wilson(rate, games), games, True)


def _mean(spread: Distribution) -> Estimate:
    moments = spread.moments
    margin = moments.margin() if moments.count > 1 else max(1, abs(moments.mean))
    return Estimate(moments.mean, moments.mean - margin, moments.mean + margin, moments.count, False)


def _gap(rates: Sequence[Rate]) -> Estimate | None:
    """Estimate the highest win rate less the lowest.

    Luck alone sets some pair of sides apart, and the more so the more pairs there are. So the lower end allows for
    their number.
    """
    if len(rates) < 2:
        return None
    most, least, games = max(rate.rate for rate in rates), min(rate.rate for rate in rates), rates[0].games
    gap = most - least
    error = math.sqrt((most + least - gap**2 + 2 / games) / games)
    reach = NormalDist().inv_cdf(1 - 0.025 / math.comb(len(rates), 2))
    return Estimate(gap, max(0, gap - reach * error), min(1, gap + Z * error), games, True)


def pooled(parts: Sequence[Estimate]) -> Estimate | None:
    """Combine the answers that one question got in several batches of deals."""
    if not parts or parts[0].games == math.inf:
        return parts[0] if parts else None
    deals = sum(part.games for part in parts)
    mean = math.fsum(part.value * part.games for part in parts) / deals
    margin = math.sqrt(math.fsum(((part.high - part.low) / 2 * part.games) ** 2 for part in parts)) / deals
    if not all(part.is_rate for part in parts):
        return Estimate(mean, mean - margin, mean + margin, deals, False)
    # A deal with several seats may be worth more than one trial, which the batches' own intervals have allowed for.
    trials = max(deals, mean * (1 - mean) * (Z / margin) ** 2) if margin else deals
    return Estimate(mean, *wilson(mean, trials), deals, True)
