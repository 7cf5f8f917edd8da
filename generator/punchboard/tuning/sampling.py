"""Playing and dealing candidates, here or on other processes and machines, and reading the targets off the counts."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from punchboard.checks.findings import Findings
from punchboard.checks.preparation import Prepared, prepare
from punchboard.checks.questions import read_questions
from punchboard.checks.simulation import run_seating
from punchboard.diagnostics import Diagnostic, GameError, Problem, Report, quote
from punchboard.game.model import Game
from punchboard.game.seatings import Seating
from punchboard.playtest.engine.script import Script
from punchboard.playtest.runs.batches import MAX_GAMES, GameVariant, LoadedGame, kept
from punchboard.playtest.runs.figures import Figures
from punchboard.playtest.runs.running import batch_size
from punchboard.playtest.runs.spreading import Workers, results
from punchboard.playtest.runs.tally import Tally, Trial
from punchboard.tuning.candidates import Candidate
from punchboard.tuning.readings import Estimate, Reading, of_games, pooled
from punchboard.tuning.targets import Aim

DEALS = 1000
"""A batch has this many deals. They share one stream of chance, so its size must not depend on the clock."""


class Batch(NamedTuple):
    """A batch plays games with `bots`, or else deals the setup and asks `questions`."""

    variant: GameVariant
    seatings: tuple[Seating, ...]
    seating: Seating
    seeds: range
    bots: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()


class BatchResult(NamedTuple):
    tally: Tally | None = None
    answers: Mapping[str, Estimate] = {}
    seconds: float = 0
    fault: Diagnostic | None = None


def run_batch(batch: Batch) -> BatchResult:
    try:
        if not batch.bots:
            return BatchResult(answers=_deal(batch))
        loaded = kept(batch.variant, "play", lambda game: LoadedGame(game, batch.seatings, game.report()))
        tally, seconds = loaded.tally(batch.seating, batch.bots, batch.seeds)
        return BatchResult(tally, {}, seconds)
    except Problem as problem:
        return BatchResult(fault=problem.diagnostic)
    except GameError as error:
        return BatchResult(fault=next(found for found in error.diagnostics if found.severity == "error"))


def _deal(batch: Batch) -> dict[str, Estimate]:
    def prepared_to_deal(game: Game) -> tuple[Game, Prepared]:
        report = game.report()
        questions = [question for question in read_questions(game, Report()) if question.name in batch.questions]
        prepared = prepare(game, batch.seatings, questions, report)
        report.stop_if_failed()
        return game, prepared

    game, prepared = kept(batch.variant, "deal", prepared_to_deal)
    findings, report = Findings(game, batch.seatings), Report()
    result = run_seating(game, prepared, batch.seating, len(batch.seeds), batch.seeds.start, findings, report)
    findings.tell(report)
    report.stop_if_failed()
    estimates = {}
    for answer in result.answers:
        name, mean, is_rate = answer.question.name, answer.mean, answer.kind == "yes/no"
        if mean is None:
            message = f"{quote(name)} is answered in words, so it has no figure to tune"
            raise Problem("bad-question", message, answer.question.place, "compare it with a word, using ==")
        if answer.exact is not None:
            estimates[name] = Estimate(answer.exact, answer.exact, answer.exact, math.inf, is_rate)
        elif answer.low is None or answer.high is None:
            estimates[name] = Estimate(mean, mean - max(1, abs(mean)), mean + max(1, abs(mean)), 1, is_rate)
        else:
            estimates[name] = Estimate(mean, answer.low, answer.high, answer.deals, is_rate)
    return estimates


@dataclass
class _Counts:
    """These are one candidate's counts."""

    variant: GameVariant
    tallies: dict[Seating, Tally]
    answers: dict[tuple[Seating, str], list[Estimate]] = field(default_factory=dict)
    faults: dict[int, Diagnostic] = field(default_factory=dict)
    """They are keyed by the order in which the batches went out, so that the first is the same in every run."""


@dataclass
class Sampler:
    game: Game
    script: Script | None
    """There is none if every target is a question's odds."""
    seatings: tuple[Seating, ...]
    aims: Sequence[Aim]
    bots: tuple[str, ...]
    seed: int
    files: Mapping[str, bytes]
    workers: Workers | None
    progress: Callable[[int], None]
    games: int = 0
    """This many games have been played in all, or this many setups dealt if none are played."""
    _counts: dict[Candidate, _Counts] = field(default_factory=dict)
    _size: int = 1

    def play(self, candidates: Sequence[Candidate], level: int, offset: int) -> None:
        """Bring each candidate up to `level` games at each seating, all on the same seeds."""
        behind = [each for each in candidates if each.played < level and not each.fault]
        batches = (
            (candidate, batch)
            for candidate in behind
            for batch in self._batches(candidate, self.seed * MAX_GAMES + offset, level)
        )
        calls = (((order, *pair), partial(run_batch, pair[1])) for order, pair in enumerate(batches))
        done = self.games
        for (order, candidate, batch), result in results(calls, self.workers):
            self._count(self._counts[candidate], order, batch, result)
            done += len(batch.seeds) if batch.bots or not self.script else 0
            self.progress(done)
        for candidate in behind:
            if faults := self._counts[candidate].faults:
                candidate.fault = faults[min(faults)]
                continue
            self.games += (level - candidate.played) * len(self.seatings)
            candidate.played, candidate.games = level, level * len(self.seatings)
            candidate.unfinished = sum(each.trial.tally.games - each.finished for each in self.figures(candidate))
            candidate.readings = tuple(reading for aim in self.aims for reading in self._read(candidate, aim))

    def figures(self, candidate: Candidate) -> list[Figures]:
        if not self.script:
            return []
        tallies = self._counts[candidate].tallies.items()
        return [Figures(Trial(seating, {}, {}, tally), self.script, frozenset()) for seating, tally in tallies]

    def _read(self, candidate: Candidate, aim: Aim) -> list[Reading]:
        if aim.kind == "question":
            answers = self._counts[candidate].answers
            found = [
                Reading(aim, at, pooled(answers[at, aim.name])) for at in self.seatings if (at, aim.name) in answers
            ]
        else:
            found = list(filter(None, (of_games(aim, each) for each in self.figures(candidate))))
        return found or [Reading(aim, self.seatings[0], None)]

    def _batches(self, candidate: Candidate, first_seed: int, level: int) -> Iterator[Batch]:
        if candidate not in self._counts:
            changes = {name: value for name, value in candidate.values.items() if value is not None}
            variant = GameVariant.of(self.game, changes if candidate.change else {}, self.files)
            self._counts[candidate] = _Counts(variant, {seating: Tally() for seating in self.seatings})
        counts, seeds = self._counts[candidate], range(first_seed + candidate.played, first_seed + level)
        questions = tuple(aim.name for aim in self.aims if aim.kind == "question")
        for seating in self.seatings:
            for start in range(0, len(seeds) if questions else 0, DEALS):
                if not counts.faults:
                    yield Batch(counts.variant, self.seatings, seating, seeds[start : start + DEALS], (), questions)
            rest = seeds
            while rest and self.script and not counts.faults:
                some, rest = rest[: self._size], rest[self._size :]
                yield Batch(counts.variant, self.seatings, seating, some, self.bots)

    def _count(self, counts: _Counts, order: int, batch: Batch, result: BatchResult) -> None:
        if result.fault:
            counts.faults[order] = result.fault
        if result.tally:
            # The use of each piece is most of a tally, and no target is about it.
            result.tally.chosen.clear()
            result.tally.recorded.clear()
            counts.tallies[batch.seating].add(result.tally)
            self._size = batch_size(result.tally.games, result.seconds)
        for name, estimate in result.answers.items():
            counts.answers.setdefault((batch.seating, name), []).append(estimate)
