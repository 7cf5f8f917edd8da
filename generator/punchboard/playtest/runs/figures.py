"""From counts to rates, intervals and spreads."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from punchboard.language.values import cell, plain
from punchboard.playtest.engine.script import Script
from punchboard.playtest.runs.tally import TalliedDesign, Trial, Use
from punchboard.stats import Moments, wilson


class Rate(NamedTuple):
    name: str
    rate: float
    games: int
    par: float | None = None
    """Par is the rate that chance alone would give."""

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.rate, self.games) if self.games else (0.0, 1.0)

    def as_json(self, key: str) -> dict[str, object]:
        low, high = self.interval
        return {key: self.name, "rate": self.rate, "low": low, "high": high}


class Distribution:
    def __init__(self, counts: Mapping[Any, int]) -> None:
        self.counts, self.moments = sorted(counts.items()), Moments()
        for value, times in self.counts:
            self.moments.add(value, times)

    def quantile(self, share: float) -> float:
        below = 0
        for value, times in self.counts:
            below += times
            if below >= share * self.moments.count:
                return float(value)
        return math.nan

    def as_json(self) -> dict[str, float] | None:
        shares = {"min": 0, "p10": 0.1, "median": 0.5, "p90": 0.9, "max": 1}
        quantiles = {name: self.quantile(share) for name, share in shares.items()}
        return {"mean": self.moments.mean, **quantiles} if self.counts else None


class Ending(NamedTuple):
    status: str
    name: str
    games: int
    seed: int | None


class Card(NamedTuple):
    design: TalliedDesign
    games: int
    """The design was used in this many games."""
    wins: Rate
    """Its users won at this rate in games with a winner. The par allows for winners using more of the component."""
    z: float
    """That rate is this many standard errors above its par."""


@dataclass(frozen=True, eq=False)
class Figures:
    trial: Trial
    script: Script
    recorded_components: frozenset[str]
    """The rules record the use of these components. A piece of any other counts as used when it is chosen."""

    @cached_property
    def finished(self) -> int:
        return self.trial.tally.with_status("finished")

    @cached_property
    def places(self) -> list[Rate]:
        """These are the win rates by team or, without teams, by seat."""
        seating = self.trial.seating
        noun, count = ("team", len(seating.teams)) if seating.teams else ("seat", seating.players or 1)
        rates = self._shares([f"{noun} {number + 1}" for number in range(count)], self.trial.tally.wins)
        return [rate._replace(par=sum(each.rate for each in rates) / count) for rate in rates]

    @cached_property
    def roles(self) -> list[Rate]:
        return self._shares(sorted(self.trial.tally.roles), self.trial.tally.role_wins)

    @property
    def wins(self) -> list[Rate]:
        return self.roles or self.places

    def _shares(self, names: Sequence[str], wins: Counter[tuple[str, int]]) -> list[Rate]:
        won = {name: math.fsum(n / among for (side, among), n in wins.items() if side == name) for name in names}
        return [Rate(name, min(1, won[name] / (self.finished or 1)), self.finished) for name in names]

    @property
    def draws(self) -> int:
        return self.finished - self.trial.tally.sharers[1]

    @cached_property
    def bots(self) -> list[Rate]:
        """These are the bots' win rates, the furthest above par first. There are none unless the bots differ."""
        rates = []
        for name in sorted({key[0] for key in self.trial.tally.bots}):
            own = [(key, count) for key, count in self.trial.tally.bots.items() if key[0] == name]
            games = sum(count for _, count in own)
            share = math.fsum(count * won / winners for (_, won, _, winners), count in own)
            held = sum(count * played for (_, _, played, _), count in own) / len(self.places)
            rates.append(Rate(name, min(1, share / games), games, held / games))
        if len(rates) < 2:
            return []
        return sorted(rates, key=lambda rate: (rate.par or 0) - rate.rate)

    @cached_property
    def turns(self) -> Distribution:
        return Distribution(self.trial.tally.turns)

    @cached_property
    def scores(self) -> dict[str, Distribution]:
        """These are the distributions of the scores. There are none for a game that keeps no score."""
        tally = self.trial.tally
        if not any(tally.scores):
            return {}
        kept = {"all": tally.scores, "highest": tally.top_scores, "margin": tally.margins}
        return {name: Distribution(counts) for name, counts in kept.items() if counts}

    @cached_property
    def endings(self) -> list[Ending]:
        tally = self.trial.tally
        keys = {*tally.endings, *(("finished", name) for name in self.script.endings)}
        endings = [Ending(*key, tally.endings[key], tally.seeds.get(key)) for key in keys]
        return sorted(endings, key=lambda ending: (ending.status, -ending.games, ending.name))

    @property
    def actions(self) -> list[str]:
        return list(dict.fromkeys([*self.script.actions, *sorted(self.trial.tally.actions)]))

    @cached_property
    def cards(self) -> list[Card]:
        """There is a card for every design of each component that is used at all."""
        tally = self.trial.tally
        uses: dict[TalliedDesign, list[tuple[Use, int]]] = {}
        for counts, recorded in (tally.recorded, True), (tally.chosen, False):
            for use, count in sorted(counts.items()):
                design = use[0]
                if (design[0] in self.recorded_components) == recorded:
                    uses.setdefault(design, []).append((use, count))
        cards = []
        for component in dict.fromkeys(design[0] for design in uses):
            designs = [design for design in self.trial.designs if design[0] == component]
            usual = self._lift([use for design in designs for use in uses.get(design, ())])[1]
            cards += [self._card(design, uses.get(design, []), usual) for design in designs]
        return cards

    def _lift(self, uses: Sequence[tuple[Use, int]]) -> tuple[Moments, Moments]:
        """Measure how often users won, and how much more often than the whole table, or than seats of their kind."""
        won, lift, seats = Moments(), Moments(), self.trial.tally.kinds
        for (_, winning_users, users, winners, kinds), count in uses:
            if winners:
                by_kind = [seats[kind, True] / (seats[kind, True] + seats[kind, False]) for kind in kinds]
                usual = sum(by_kind) / users if kinds else winners / (self.trial.seating.players or 1)
                won.add(winning_users / users, count)
                lift.add(winning_users / users - usual, count)
        return won, lift

    def _card(self, design: TalliedDesign, uses: Sequence[tuple[Use, int]], usual: Moments) -> Card:
        won, lift = self._lift(uses)
        gap = lift.mean - usual.mean
        # The spread is at least the component's, and padded with one even game: a lucky run has little of its own.
        variance = (max(lift.variance, usual.variance) * lift.count + 0.25) / (lift.count + 1)
        error = math.sqrt(variance / (lift.count or 1))
        rate = Rate(design[1], min(1, max(0, won.mean)), won.count, min(1, max(0, won.mean - gap)))
        return Card(design, sum(count for _, count in uses), rate, gap / error if lift.count else 0)

    def as_json(self) -> dict[str, object]:
        trial, tally = self.trial, self.trial.tally
        variant = {name: plain(cell(value)) for name, value in trial.variant.items()}
        return {
            **trial.seating.as_json(),
            **({"variant": variant} if variant else {}),
            "games": tally.games,
            **{status: tally.with_status(status) for status in ("finished", "stuck", "timed_out")},
            "draws": self.draws,
            "decisions": tally.decisions,
            "wins": [rate.as_json("side") for rate in self.wins],
            "bots": [rate.as_json("bot") | {"par": rate.par} for rate in self.bots],
            "turns": self.turns.as_json(),
            "scores": {name: spread.as_json() for name, spread in self.scores.items()} or None,
            "endings": [ending._asdict() for ending in self.endings],
            "actions": [
                {"name": name, "uses": tally.actions[name], "games": tally.action_games[name]} for name in self.actions
            ],
            "pieces": [
                {"component": card.design[0], "name": card.design[1], "games": card.games}
                | ({"rate": card.wins.rate, "par": card.wins.par} if card.wins.games else {"rate": None, "par": None})
                for card in self.cards
            ],
        }


def figures_of(trials: Sequence[Trial], script: Script) -> list[Figures]:
    recorded_components = frozenset(use[0][0] for trial in trials for use in trial.tally.recorded)
    return [Figures(trial, script, recorded_components) for trial in trials]
