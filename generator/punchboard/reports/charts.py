"""Charts as data. The terminal and the macros in templates/reports/charts.html draw the same bars."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from punchboard.language.values import show

MAX_BARS = 20


class Bar(NamedTuple):
    label: str
    value: float
    text: str
    """This is the value as it is printed."""
    low: float | None = None
    high: float | None = None


class Curve(NamedTuple):
    label: str
    points: list[Bar]
    """Each point is labelled with its turn."""


def scale(curves: Sequence[Curve], is_rate: bool) -> list[tuple[float, str]]:
    """Choose round figures, with their labels, for the lines behind some curves. They take in 0 and every point."""
    ends = [
        0,
        *(end for curve in curves for point in curve.points for end in (point.value, point.low, point.high) if end),
    ]
    step = _round_width((max(ends) - min(ends)) / 5 or 0.2, whole=False)
    first = math.floor(min(ends) / step + 1e-9)
    marks = [index * step for index in range(first, max(first + 1, math.ceil(max(ends) / step - 1e-9)) + 1)]
    return [(mark, f"{mark * 100:.10g}%" if is_rate else f"{mark:,.10g}") for mark in marks]


def bins(distribution: Sequence[tuple[Any, float]]) -> list[tuple[str, float]]:
    """Group a distribution into at most `MAX_BARS` labelled shares. Numbers come in order, and their gaps show."""
    if any(isinstance(value, str | bool) for value, _ in distribution):
        words = [(show(value), share) for value, share in distribution]
        rest = sum(share for _, share in words[MAX_BARS - 1 :])
        return words if len(words) <= MAX_BARS else [*words[: MAX_BARS - 1], ("(all others)", rest)]
    values = [value for value, _ in distribution]
    whole = all(value == int(value) for value in values)
    if len(values) == 1 or (len(values) <= MAX_BARS and not whole):
        return [(f"{value:,.10g}" if whole else f"{value:.4g}", share) for value, share in distribution]
    stride = math.gcd(*(int(value - values[0]) for value in values)) if whole else 1
    if stride > 1 and len(values) > 2 and values[-1] - values[0] < stride * MAX_BARS:
        known = dict(distribution)
        return [(f"{value:,}", known.get(value, 0.0)) for value in range(int(values[0]), int(values[-1]) + 1, stride)]
    width = _round_width((values[-1] - values[0]) / (MAX_BARS - 1), whole)
    slots = [math.floor(value / width + 1e-9) for value in values]
    shares = dict.fromkeys(range(slots[0], slots[-1] + 1), 0.0)
    for slot, (_, share) in zip(slots, distribution, strict=True):
        shares[slot] += share
    gap = 1 if whole else 0  # Whole numbers are labelled "0 to 4" and "5 to 9", and others "0 to 5" and "5 to 10".
    labels = [(slot * width, (slot + 1) * width - gap) for slot in shares]
    named = [f"{low:,.10g}" if low == high else f"{low:,.10g} to {high:,.10g}" for low, high in labels]
    return list(zip(named, shares.values(), strict=True))


def _round_width(least: float, whole: bool) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    width = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
    return max(1, width) if whole else width
