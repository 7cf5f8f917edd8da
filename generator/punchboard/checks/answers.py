"""This gathers one question's answers over many deals, in constant memory."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from punchboard.checks.intervals import USUAL_TAIL, Estimate, MeanEstimate, RateEstimate, Spread
from punchboard.checks.questions import OddsQuestion
from punchboard.checks.stakes import Stake
from punchboard.diagnostics import Problem, quote
from punchboard.game.boards.model import BoardSpace
from punchboard.game.model import Item
from punchboard.language.expressions import Scope
from punchboard.language.values import BLANK, Flag, show
from punchboard.stats import Moments, bennett
from punchboard.zones.patterns import Verdict

MAX_VALUES = 2000
"""This many different answers are kept apart. Then numbers are rounded, and further words become `(other)`."""
MIN_FOR_FAIRNESS = 30
"""Seats are compared only after this many deals, since a handful may agree by luck and look like proof."""
_YES_NO = (bool, Verdict, Flag)


class Caution(NamedTuple):
    """These are the chances of a false alarm that one answer is allowed."""

    unfair: float
    missed: float


class TurnAnswer(NamedTuple):
    turn: int
    mean: float | None
    low: float | None
    high: float | None
    exact: float | None


@dataclass(frozen=True)
class Answer:
    question: OddsQuestion
    kind: str
    """The kind is `yes/no`, `number` or `word`."""
    deals: int
    """The question was asked of this many deals."""
    mean: float | None
    """For a yes or no, the mean is the probability. Words have no mean."""
    low: float | None
    """`low` and `high` bound a 95% interval."""
    high: float | None
    exact: float | None
    distribution: tuple[tuple[Any, float], ...]
    """Each answer is paired with its share. Numbers are in order, and words start with the commonest."""
    by_seat: tuple[float, ...] = ()
    any: float | None = None
    """This is the share of deals in which some seat's answer was yes, or not 0."""
    uneven: tuple[int, ...] = ()
    """These seats, counted from 1, differ from the table's mean by more than chance explains."""
    by_turn: tuple[TurnAnswer, ...] = ()
    """If the question is asked turn by turn, the other figures are those of the last turn."""
    estimate: Estimate | None = field(default=None, repr=False)
    missed_alarms: float = field(default=2 * USUAL_TAIL, repr=False)
    """This is the chance allowed of calling the target missed when it is met."""

    @property
    def best(self) -> float | None:
        """The best figure is the exact one, if there is one."""
        return self.mean if self.exact is None else self.exact

    def bounds(self, false_alarms: float) -> tuple[float, float]:
        """Return limits that the true figure lies outside with no more than the given chance."""
        if self.exact is not None:
            return self.exact, self.exact
        return self.estimate.interval(false_alarms / 2) if self.estimate else (-math.inf, math.inf)

    @property
    def on_target(self) -> bool | None:
        """This is false only if the target is missed beyond chance, and None if there is nothing to judge."""
        target = self.question.target
        if target is None or self.mean is None:
            return None
        return target.meets(*self.bounds(self.missed_alarms))

    @property
    def near_miss(self) -> bool:
        """The figure is off target, but not by enough to rule out chance.

        No estimate is expected to hit a target of one number. That is nearly missed if the answers stray from it on
        one side only, as they do from `never`, or by a test that allows five times the false alarms of a miss.
        """
        target, best = self.question.target, self.best
        if target is None or best is None or target.meets(best, best) or not self.on_target:
            return False
        least, most = self.distribution[0][0], self.distribution[-1][0]
        if target.low == target.high and least < target.low < most:
            return not target.meets(*self.bounds(min(2 * USUAL_TAIL, 5 * self.missed_alarms)))
        return True

    def as_json(self) -> dict[str, object]:
        found: dict[str, object] = {"name": self.question.name, "mean": self.mean, "low": self.low, "high": self.high}
        found |= {"exact": self.exact, "passed": self.on_target}
        if self.question.each:
            found |= {"by_seat": list(self.by_seat), "any": self.any, "fair": not self.uneven}
        if self.by_turn:
            found["by_turn"] = [point._asdict() for point in self.by_turn]
        return found | {"distribution": [{"value": value, "share": share} for value, share in self.distribution]}


class AnswerTally:
    def __init__(self, question: OddsQuestion, table: Scope, seats: Sequence[Scope], stake: Stake) -> None:
        self.question, self._table, self._seats, self._stake = question, table, seats, stake
        self._types: set[type] = set()
        self._batch: dict[tuple[Any, ...], int] = {}
        self._values: Counter[Any] = Counter()
        self._digits = 12
        self._deals = self._any = self._blanks = 0
        self._means = Spread()
        self._least_mean, self._most_mean = math.inf, -math.inf
        self._leads = [Moments() for _ in seats]
        """These track each seat's lead over its own deal's mean, which takes out the luck that all seats share."""
        self._lead_variance = self._most_ahead = self._most_behind = 0.0
        """A seat's total lead would have this variance if each deal's answers were handed round at random."""

    def observe(self) -> None:
        if self.is_asked():
            self.record()

    def is_asked(self) -> bool:
        return self.question.condition is None or bool(self.question.condition.evaluate(self._table))

    def record(self) -> None:
        answers = tuple(map(self.question.ask.evaluate, self._seats))
        if not self._types.issuperset(map(type, answers)):
            self._admit(answers)
        self._batch[answers] = self._batch.get(answers, 0) + 1
        if len(self._batch) >= MAX_VALUES:
            self._digest()

    def _admit(self, answers: Sequence[Any]) -> None:
        for answer in answers:
            if not isinstance(answer, int | float | str | Item | BoardSpace):
                message = f"{quote(self.question.ask.source)} does not give one number, word, or yes or no"
                raise Problem("bad-question", message, self.question.ask.place, "wrap it in count(...) or total(...)")
            self._types.add(type(answer))

    @property
    def kind(self) -> str:
        if all(issubclass(kind, _YES_NO) for kind in self._types):
            return "yes/no"
        return "number" if all(issubclass(kind, (int, float, Flag, type(BLANK))) for kind in self._types) else "word"

    def _digest(self) -> None:
        """Fold the batch of identical answers into the running figures, and empty it."""
        for answers, times in self._batch.items():
            self._deals += times
            self._blanks += times * sum(answer is BLANK for answer in answers)
            plain = [_plain(answer) for answer in answers]
            for value in plain:
                self._values[self._binned(value)] += times
            if not any(isinstance(value, str) for value in plain):
                mean = sum(plain) / len(plain)
                self._means.add(mean, times)
                self._least_mean, self._most_mean = min(self._least_mean, mean), max(self._most_mean, mean)
                self._any += times * any(plain)
                for lead, value in zip(self._leads, plain, strict=True):
                    lead.add(value - mean, times)
                self._lead_variance += times * sum((value - mean) ** 2 for value in plain) / len(plain)
                self._most_ahead = max(self._most_ahead, max(plain) - mean)
                self._most_behind = max(self._most_behind, mean - min(plain))
        self._batch.clear()
        while sum(not isinstance(value, str) for value in self._values) > MAX_VALUES and self._digits > 1:
            self._digits -= 1
            finer, self._values = self._values, Counter()
            for value, times in finer.items():
                self._values[self._binned(value)] += times

    def _binned(self, value: Any) -> Any:
        if isinstance(value, str):
            return value if value in self._values or len(self._values) < MAX_VALUES else "(other)"
        rounded = float(f"{value:.{self._digits}g}")
        return int(rounded) if rounded.is_integer() else rounded

    def answer(self, exact: float | None, caution: Caution) -> Answer | None:
        """Sum up the answers, or return None if the question was never asked."""
        self._digest()
        if not self._deals:
            return None
        kind, seats, means = self.kind, len(self._seats), self._means
        shares = [(value, times / (self._deals * seats)) for value, times in self._values.items()]
        if kind == "word":
            # An empty cell was taken for 0 before it was known that the others are words.
            said = self._values - Counter({0: self._blanks}) + Counter({"(empty)": self._blanks})
            shares = [(show(value), times / (self._deals * seats)) for value, times in said.items()]
            words = sorted(shares, key=lambda pair: (-pair[1], pair[0]))
            return Answer(self.question, kind, self._deals, None, None, None, None, tuple(words))
        mean = round(means.mean, 12)
        estimate = RateEstimate(means, seats) if kind == "yes/no" else self._mean_estimate()
        low, high = estimate.interval() if estimate else (None, None)
        if kind == "yes/no":
            shares = [(bool(value), share) for value, share in shares]
        found = Answer(self.question, kind, self._deals, mean, low, high, exact, tuple(sorted(shares)))
        found = replace(found, estimate=estimate, missed_alarms=caution.missed)
        if not self.question.each:
            return found
        tail = caution.unfair / seats / 2  # a Bonferroni correction, for two sides of each seat
        return replace(
            found,
            by_seat=tuple(round(mean + lead.mean, 10) + 0.0 for lead in self._leads),
            any=self._any / self._deals,
            uneven=tuple(seat + 1 for seat, lead in enumerate(self._leads) if self._is_uneven(lead, tail)),
        )

    def _mean_estimate(self) -> MeanEstimate | None:
        (size, signed), least, most = self._stake, min(self._values), max(self._values)
        if least < most:
            # What has come up is in the variance already, so only the rest of the stake needs room.
            size = max(size - max(most, -least), min(size, 1))
            # A prize that some seat has had in every deal is not in the variance, yet a rare deal may lack it.
            size = max(size, (most - least) / len(self._seats) - (self._most_mean - self._least_mean))
        return MeanEstimate(self._means, size, signed or least < 0) if self._means.count > 1 else None

    def _is_uneven(self, lead: Moments, tail: float) -> bool:
        """Two tests must agree that a seat's lead is beyond chance.

        A paired t-test alone is misled by a rare event, since a seat that never had it seems to lose steadily.
        Bennett's bound holds for any number of deals, but assumes that fair seats are alike in more than their means.
        """
        if lead.count < MIN_FOR_FAIRNESS or abs(lead.mean) <= lead.margin(tail) + 1e-9:
            return False
        largest = self._most_ahead if lead.mean > 0 else self._most_behind
        return bennett(abs(lead.mean) * lead.count, self._lead_variance, largest) < tail


def _plain(answer: Any) -> Any:
    if isinstance(answer, Flag) or answer is BLANK:
        return int(bool(answer))
    return float(answer) if isinstance(answer, int | float) else str(answer)
