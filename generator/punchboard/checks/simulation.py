"""A Monte Carlo simulation deals a setup many times, and answers questions about it."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random

from punchboard.checks.answers import Answer, AnswerTally, Caution
from punchboard.checks.defaults import DEFAULT_RUNS, DEFAULT_SEED
from punchboard.checks.exact import exact_mean
from punchboard.checks.findings import Findings
from punchboard.checks.preparation import Prepared, prepare
from punchboard.checks.questions import OddsQuestion, read_questions
from punchboard.checks.stakes import Stake, stake_of
from punchboard.checks.turns import TurnDraws, TurnTally, exact_by_turn
from punchboard.diagnostics import Diagnostic, Place, Problem, Report, plural, quote
from punchboard.game.model import Game
from punchboard.game.seatings import Seating
from punchboard.language.expressions import Expression
from punchboard.language.values import cell, plain
from punchboard.setup.dealing import Dealer, random_for
from punchboard.setup.dealt_table import DealtTable
from punchboard.setup.dry_run import DryRun
from punchboard.setup.moves import Misdeal
from punchboard.setup.steps import Step
from punchboard.stats import FALSE_ALARMS, figure, percent

MAX_RUNS = 100_000_000
HOPELESS_DEALS = 5000
"""When this many deals and redeals have all failed, the rest are not tried."""

DealProgress = Callable[[int, int], None]
"""This callback is told how many runs are done, and how many there are."""


@dataclass(frozen=True)
class RedealRate:
    until: str
    place: Place
    rate: float
    """This share of setups had to be dealt again."""
    mean: float
    """A setup needed this many redeals on average."""

    def as_json(self) -> dict[str, object]:
        return {"until": self.until, "line": self.place.line, "rate": self.rate, "mean": self.mean}


@dataclass(frozen=True)
class SeatingResult:
    seating: Seating
    runs: int
    failed: int
    """This many setups ran out of pieces or redeals. The answers leave them out."""
    answers: tuple[Answer, ...] = ()
    redeals: tuple[RedealRate, ...] = ()
    sample: DealtTable | None = None
    """This is the first table that was dealt."""
    variant: Mapping[str, str] = field(default_factory=dict)
    """In a sweep, these parameters were set."""

    def as_json(self) -> dict[str, object]:
        variant = {name: plain(cell(value)) for name, value in self.variant.items()}
        return self.seating.as_json() | {
            **({"variant": variant} if variant else {}),
            "runs": self.runs,
            "failed": self.failed,
            "questions": [answer.as_json() for answer in self.answers],
            "redeals": [redeal.as_json() for redeal in self.redeals],
        }


@dataclass(frozen=True)
class Simulation:
    seed: int
    seatings: tuple[SeatingResult, ...]
    diagnostics: tuple[Diagnostic, ...]

    @property
    def failed(self) -> bool:
        return any(found.severity == "error" for found in self.diagnostics)

    def as_json(self) -> dict[str, object]:
        return {
            "seed": self.seed,
            "seatings": [result.as_json() for result in self.seatings],
            "diagnostics": [found.as_json() for found in self.diagnostics],
        }


def simulate(
    game: Game,
    *,
    players: int | None = None,
    teams: int | None = None,
    runs: int = DEFAULT_RUNS,
    seed: int = DEFAULT_SEED,
    ask: Sequence[str] = (),
    each: str | None = None,
    progress: DealProgress | None = None,
    false_alarms: float = FALSE_ALARMS,
) -> Simulation:
    """Answer the game's questions, or else those in `ask`, over many deals. Faults come back as diagnostics."""
    report, results = game.report(), []
    with report.catching():
        if not 1 <= runs <= MAX_RUNS:
            raise Problem("bad-option", f"cannot do {runs:,} runs", hint=f"ask for 1 to {MAX_RUNS:,}")
        seatings = game.choose_seatings(players, teams, what_if=True)
        asked = [OddsQuestion(text, Expression(text, Place("--ask", 1, excerpt=text)), each) for text in ask]
        prepared = prepare(game, seatings, asked or read_questions(game, report), report)
        if asked and not prepared.questions:
            return Simulation(seed, (), tuple(report))
        if "setup" not in game.sections:
            hint = "add steps under setup: in game.yaml, such as shuffle: and deal:"
            report.warn("no-setup", "this game has no setup, so every table is the unopened box", hint=hint)
        findings = Findings(game, seatings)
        for done, seating in enumerate(prepared.dry_runs):
            tell = _overall(progress, done * runs, len(seatings) * runs) if progress else None
            results.append(run_seating(game, prepared, seating, runs, seed, findings, report, tell, None, false_alarms))
            for answer in results[-1].answers:
                judge(answer, seating, findings)
                _judge_fairness(answer, seating, findings)
        findings.tell(report)
        warn_of_unasked(game, prepared, results, report)
    return Simulation(seed, tuple(results), tuple(report))


def _overall(progress: DealProgress, earlier: int, total: int) -> DealProgress:
    """Report one seating's progress as a part of the whole simulation's."""
    return lambda done, _: progress(earlier + done, total)


def run_seating(
    game: Game,
    prepared: Prepared,
    seating: Seating,
    runs: int,
    seed: int,
    findings: Findings,
    report: Report,
    progress: DealProgress | None = None,
    glance: int | None = None,
    false_alarms: float = FALSE_ALARMS,
) -> SeatingResult:
    """Deal one seating many times. After `glance` deals, only questions with a target or an `if` are still asked."""
    dry_run = prepared.dry_runs[seating]
    if dry_run.fault:
        return SeatingResult(seating, runs, runs)
    dealer, random = Dealer(game, prepared.setup, seating, report), random_for(seed, seating)
    tallies = [_tally(game, question, dealer, dry_run) for question in prepared.questions]
    misdeals, sample, done = _Misdeals(), None, 0
    while done < runs and (sample or misdeals.deals < HOPELESS_DEALS):
        done += 1
        try:
            table = dealer.deal(random)
        except Misdeal as misdeal:
            misdeals.note(dealer.redeals, misdeal)
            continue
        except Problem as problem:
            findings.add_problem(problem, seating)
            return SeatingResult(seating, done, misdeals.failed + 1)
        sample = sample or table.copy()
        if dealer.redeals:
            misdeals.note(dealer.redeals)
        for tally in tallies:
            try:
                tally.observe()
            except Problem as problem:
                findings.add_problem(problem, seating)
                tallies = [other for other in tallies if other is not tally]
        if done == glance:
            tallies = [tally for tally in tallies if tally.question.target or tally.question.condition]
        if progress and done % 256 == 0:
            progress(done, runs)
    misdeals.tell(done, seating, findings, hopeless=not (sample or _ever_dealt(dealer, random, misdeals.deals)))
    # A Bonferroni correction shares the chance of a false alarm among the seatings and the questions. It counts all
    # the game's seatings, so that the verdict does not depend on which of them are run.
    share = false_alarms / max(len(game.seatings), len(prepared.dry_runs))
    caution = Caution(
        unfair=share / max(1, sum(bool(each.each) for each in prepared.questions)),
        missed=share / max(1, sum(bool(each.target) for each in prepared.questions)),
    )
    answers = []
    for tally in tallies:
        if isinstance(tally, TurnTally) and (plan := tally.question.by_turn):
            answers.append(tally.curve(exact_by_turn(game, tally.question, plan, dry_run), caution))
        else:
            answers.append(tally.answer(exact_answer(tally.question, prepared, seating), caution))
    return SeatingResult(seating, done, misdeals.failed, tuple(filter(None, answers)), misdeals.rates(done), sample)


def _tally(game: Game, question: OddsQuestion, dealer: Dealer, dry_run: DryRun) -> AnswerTally:
    scopes = dealer.viewpoints.scopes
    stake = stake_of(question.ask, dealer.setup, scopes[question.each][0])
    if question.by_turn:
        draws = TurnDraws(game, dealer.setup, dealer.table, question.by_turn)
        return TurnTally(question, dealer.viewpoints, draws, stake)
    return AnswerTally(
        question, scopes[None][0], scopes[question.each], stake if dry_run.is_chancy(question.ask) else Stake(0)
    )


def _ever_dealt(dealer: Dealer, random: Random, tried: int) -> bool:
    """A few setups may all fail by bad luck, so more are tried before the setup is called hopeless."""
    while tried < HOPELESS_DEALS:
        with suppress(Problem):
            dealer.deal(random)
            return True
        tried += max(1, sum(dealer.redeals.values()))
    return False


def warn_of_unasked(game: Game, prepared: Prepared, results: Sequence[SeatingResult], report: Report) -> None:
    """A question whose `if` never holds would otherwise vanish from the answers, and pass its target."""
    if report.failed or tuple(result.seating for result in results) != game.seatings:
        return
    answered = {answer.question for result in results for answer in result.answers}
    for question in prepared.questions:
        if question.condition and question not in answered:
            message = f"{quote(question.name, 100)} was never asked, since its if held in no deal"
            report.warn("never-asked", message, question.condition.place, "loosen the if, or try more runs")


def exact_answer(question: OddsQuestion, prepared: Prepared, seating: Seating) -> float | None:
    dry_run = prepared.dry_runs[seating]
    if question.condition and dry_run.is_chancy(question.condition):
        return None
    return exact_mean(question.ask, dry_run.viewpoints.scopes[question.each], dry_run)


class _Misdeals:
    """This counts the redeals and failed setups of one seating."""

    def __init__(self) -> None:
        self.failed = self.deals = 0
        self._faults: dict[Diagnostic, tuple[Misdeal, int]] = {}
        self._setups: Counter[Step] = Counter()
        self._redeals: Counter[Step] = Counter()

    def note(self, redeals: dict[Step, int], misdeal: Misdeal | None = None) -> None:
        for step, times in redeals.items():
            self._setups[step] += times > 0
            self._redeals[step] += times
        if misdeal:
            first, times = self._faults.get(misdeal.diagnostic, (misdeal, 0))
            self._faults[misdeal.diagnostic] = first, times + 1
            self.failed += 1
            self.deals += max(1, sum(redeals.values()))

    def rates(self, runs: int) -> tuple[RedealRate, ...]:
        return tuple(
            RedealRate(step.settings["until"].source, step.place, setups / runs, self._redeals[step] / runs)
            for step, setups in self._setups.items()
        )

    def tell(self, runs: int, seating: Seating, findings: Findings, hopeless: bool) -> None:
        for found, (misdeal, times) in self._faults.items():
            detail = f"in {percent(times / runs)} of setups, {misdeal.detail}"
            if found.code == "redeal-failed" and times == runs and hopeless:
                found = replace(found, message="the redeal never succeeds")
                detail = f"{misdeal.detail}, in each of {plural(runs, 'setup')}"
            elif found.code == "redeal-failed":
                # People at a table would simply deal once more.
                found = replace(found, severity="warning")
            findings.add(found, seating, detail)


def judge(answer: Answer, seating: Seating, findings: Findings) -> bool:
    """Return whether the answer passes its question's `expect`, and record any miss. Only a clear miss fails."""
    question, target = answer.question, answer.question.target
    if target is None:
        return True
    if answer.mean is None:
        message = f"{quote(question.name)} is answered in words, so it has no figure to expect"
        hint = "compare it with a word, using =="
        findings.add(Diagnostic("error", "bad-question", message, target.place, hint), seating)
        return False
    if answer.on_target and not answer.near_miss:
        return True
    detail, aim = f"it is {describe(answer)}", f"{quote(question.name, 100)} should be {target.text}"
    if answer.on_target:
        hint = "the miss is within chance; simulate more runs to settle it"
        findings.add(Diagnostic("warning", "near-miss", f"{aim}, and may miss", target.place, hint), seating, detail)
    else:
        hint = "change the pieces or the setup, or else the target"
        findings.add(
            Diagnostic("error", "expectation-missed", f"{aim}, but misses", target.place, hint), seating, detail
        )
    return bool(answer.on_target)


def describe(answer: Answer) -> str:
    is_rate = answer.kind == "yes/no"
    if answer.exact is not None:
        return f"exactly {figure(answer.exact, is_rate)}"
    if answer.low is None or answer.high is None or answer.low == answer.high:
        return figure(answer.mean or 0, is_rate)
    return f"{figure(answer.mean or 0, is_rate)}, give or take {figure((answer.high - answer.low) / 2, is_rate)}"


def _judge_fairness(answer: Answer, seating: Seating, findings: Findings) -> None:
    # Players in teams of different sizes are not meant to be alike.
    if answer.uneven and (answer.question.each == "team" or len(set(seating.teams)) < 2):
        question, seats = answer.question, answer.by_seat
        ends = [(seats.index(pick(seats)) + 1, figure(pick(seats), answer.kind == "yes/no")) for pick in (max, min)]
        detail = ", ".join(f"{question.each} {seat} has {amount}" for seat, amount in ends)
        message = f"{quote(question.name, 100)} differs between {question.each}s beyond chance"
        hint = "if that is meant, add unfair to ignore:"
        findings.add(Diagnostic("warning", "unfair", message, question.place, hint), seating, detail)
