"""These intervals keep their promise for rare events, for numbers that are nearly always 0, and for few deals.

Each takes a `tail`: the chance allowed that the true figure lies beyond one of its ends.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist

from punchboard.stats import Z, student, wilson

USUAL_TAIL = 0.025
"""This tail at each end makes a 95% interval."""
_FEW = 100
"""With fewer yeses or noes than this, Wilson's interval is too short on their side."""


@dataclass(slots=True)
class Spread:
    """This keeps the mean and the second and third moments of the deals' answers, in constant memory."""

    count: int = 0
    mean: float = 0.0
    squares: float = 0.0
    cubes: float = 0.0

    def add(self, value: float, times: int = 1) -> None:
        before, step = self.count, value - self.mean
        self.count += times
        share = times / self.count
        self.cubes += step**3 * before * share * (before - times) / self.count - 3 * step * share * self.squares
        self.squares += step**2 * before * share
        self.mean += step * share

    @property
    def variance(self) -> float:
        return self.squares / (self.count - 1) if self.count > 1 else 0.0


@dataclass(frozen=True)
class RateEstimate:
    """This estimates a chance from deals, each of which gives the share of yeses among its seats."""

    deals: Spread
    seats: int

    def interval(self, tail: float = USUAL_TAIL) -> tuple[float, float]:
        rate, z = self.deals.mean, NormalDist().inv_cdf(1 - tail)
        trials = self.deals.count * self._worth(z, tail)
        # Wilson's interval depends only on z squared over the trials.
        low, high = wilson(rate, trials * (Z / z) ** 2)
        if trials > self.deals.count:
            # Seats that vary little between deals make the rate move in coarse steps, so half a step is added.
            half_step = 0.5 / self.deals.count / self.seats
            low, high = max(0, low - half_step), min(1, high + half_step)
        if 0 < rate * trials < _FEW:
            low = min(low, _least_rate(rate, trials, tail))
        if 0 < (1 - rate) * trials < _FEW:
            high = max(high, 1 - _least_rate(1 - rate, trials, tail))
        return low, high

    def _worth(self, z: float, tail: float) -> float:
        """Say how many separate trials one deal is worth (Korn and Graubard's effective sample size).

        Seats draw from one deck, so the spread between deals must tell. With few yeses or noes it cannot.
        """
        count, rate, variance, most = self.deals.count, self.deals.mean, self.deals.variance, self.seats**2
        if count < 2 or min(rate, 1 - rate) * count * self.seats < 10:
            return 1
        worth = min(rate * (1 - rate) / variance, most) if variance else most
        return max(1, worth * (z / student(tail, count - 1)) ** 2)


@dataclass(frozen=True)
class MeanEstimate:
    """This estimates a mean from at least two deals."""

    deals: Spread
    unseen: float
    """A rare deal that has not come up yet might differ from the others by this much."""
    signed: bool
    """An answer may be below 0."""

    def interval(self, tail: float = USUAL_TAIL) -> tuple[float, float]:
        """Give Student's interval, made longer on the side of a long tail, and for what no deal has shown yet.

        A sample that is short of its rare large answers is also short of variance. The lean allows for that as Wilson's
        interval does, and is 0 if the answers are symmetric.
        """
        deals, mean = self.deals, round(self.deals.mean, 12)
        t = student(tail, deals.count - 1)
        margin = t * math.sqrt(deals.variance / deals.count)
        lean = t * t * deals.cubes / deals.squares / deals.count / 2 if deals.squares else 0.0
        # An event that did not come in n deals may still have the chance -ln(tail) / n.
        missed = self.unseen * -math.log(tail) / deals.count
        below, above = (math.hypot(side + math.hypot(side, margin), missed) for side in (max(0, -lean), max(0, lean)))
        # By Markov's inequality, what is never negative seldom comes to many times its mean.
        return mean - below if self.signed else max(mean - below, mean * tail), mean + above


Estimate = RateEstimate | MeanEstimate


def _least_rate(rate: float, trials: float, tail: float) -> float:
    """Find the chance at which so many yeses or more come with probability `tail` (Clopper and Pearson's limit)."""
    yeses, low, high = rate * trials, 0.0, rate
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (middle, high) if _at_least(yeses, trials, middle) < tail else (low, middle)
    # Markov's inequality gives a better limit when the yeses are a fraction of one deal.
    return max(low, rate * tail)


def _at_least(yeses: float, trials: float, chance: float) -> float:
    """Sum the binomial tail, as the series for the incomplete beta function, which allows fractions of a trial."""
    ways = math.lgamma(trials + 1) - math.lgamma(yeses + 1) - math.lgamma(trials - yeses + 1)
    term = math.exp(ways + yeses * math.log(chance) + (trials - yeses + 1) * math.log1p(-chance))
    total, index = 0.0, 1
    while term > total * 1e-10:
        total += term
        term *= chance * (trials + index) / (yeses + index)
        index += 1
    return total
