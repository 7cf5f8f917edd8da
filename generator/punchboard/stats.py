"""These are the estimates and 95% intervals that simulations and playtests share."""

import math
from dataclasses import dataclass
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)
FALSE_ALARMS = 0.01
"""For each kind of finding, this is the chance that a fair game gets one, however many comparisons are made."""


def wilson(rate: float, trials: float) -> tuple[float, float]:
    """Return the Wilson score interval, which unlike the normal approximation holds up near 0 and 1."""
    pull = Z * Z / trials
    centre = (rate + pull / 2) / (1 + pull)
    half = math.sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull)
    return 0.0 if rate <= 0 else max(0.0, centre - half), 1.0 if rate >= 1 else min(1.0, centre + half)


def student(tail: float, freedom: int) -> float:
    """Return the value of Student's t that has the chance `tail` above it.

    It is exact for 1 or 2 degrees of freedom, and uses the Cornish-Fisher series for more.
    """
    if freedom == 1:
        return 1 / math.tan(math.pi * tail)
    if freedom == 2:
        return (1 - 2 * tail) / math.sqrt(2 * tail * (1 - tail))
    z = NormalDist().inv_cdf(1 - tail)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom ** (power + 1) for power, term in enumerate(terms))


def binomial_tail(successes: float, trials: float, chance: float) -> float:
    """Return the chance of at least this many successes. Unlike the normal curve, it holds for rare events too.

    Split wins make fractions, so the successes are rounded down and the trials up, which both raise the answer.
    """
    least, total = math.floor(successes + 1e-9), math.ceil(trials - 1e-9)
    if least <= 0 or chance >= 1:
        return 1.0
    if least > total or chance <= 0:
        return 0.0
    if least < total * chance:
        # The terms are added up on the side where they dwindle.
        return 1 - binomial_tail(total - least + 1, total, 1 - chance)
    ways = math.lgamma(total + 1) - math.lgamma(least + 1) - math.lgamma(total - least + 1)
    term, tail = math.exp(ways + least * math.log(chance) + (total - least) * math.log1p(-chance)), 0.0
    for count in range(least, total + 1):
        tail += term
        term *= (total - count) / (count + 1) * chance / (1 - chance)
        if term <= tail * 1e-12:
            break
    return min(1.0, tail)


def bennett(total: float, variance: float, largest: float) -> float:
    """Bound the chance that a sum of independent terms, each with mean 0, comes to `total` or more (Bennett's bound).

    `variance` is that of the sum, and no term exceeds `largest`. Unlike a t-test, it holds however rare the terms are.
    """
    if total <= 0 or variance <= 0:
        return 1.0
    ratio = largest * total / variance
    return math.exp(-variance / largest**2 * ((1 + ratio) * math.log1p(ratio) - ratio))


@dataclass(slots=True)
class Moments:
    """This keeps a running mean and variance in constant memory, by Welford's method."""

    count: int = 0
    mean: float = 0.0
    _squares: float = 0.0

    def add(self, value: float, times: int = 1) -> None:
        self.count += times
        step = value - self.mean
        self.mean += step * (times / self.count)
        self._squares += times * step * (value - self.mean)

    @property
    def variance(self) -> float:
        return max(0.0, self._squares) / (self.count - 1) if self.count > 1 else 0.0

    def margin(self, tail: float = 0.025) -> float:
        """Return half the width of a Student's t interval for the mean."""
        return student(tail, self.count - 1) * math.sqrt(self.variance / self.count) if self.count > 1 else math.inf


def percent(rate: float) -> str:
    """Format a rate, with enough places that only 0 and 1 show as `0%` and `100%`."""
    if rate in (0, 1):
        return f"{rate:.0%}"
    nearest_end = min(rate, 1 - rate)
    places = 1 if nearest_end >= 0.01 or nearest_end <= 0 else min(8, 1 - math.floor(math.log10(nearest_end * 100)))
    return f"{rate:.{places}%}"


def figure(amount: float, is_rate: bool = False) -> str:
    if is_rate:
        return percent(amount)
    if amount == int(amount):
        return f"{amount:,.0f}"
    return f"{amount:,.2f}" if abs(amount) >= 1 else f"{amount:.3g}"
