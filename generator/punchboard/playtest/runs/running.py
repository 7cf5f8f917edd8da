"""A playtest: many games at each seating of each variant."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from punchboard.diagnostics import Diagnostic, Problem, Report
from punchboard.game.model import Game
from punchboard.game.variants import sweep_variants
from punchboard.playtest.bots.strategies import make_bot
from punchboard.playtest.runs import spreading
from punchboard.playtest.runs.batches import MAX_GAMES, GameVariant, LoadedGame, check_run, play_batch
from punchboard.playtest.runs.figures import Figures, figures_of
from punchboard.playtest.runs.findings import Finding, findings
from punchboard.playtest.runs.tally import Tally, Trial

BATCH_SECONDS = 0.25


@dataclass(frozen=True)
class Playtest:
    game: Game
    bots: tuple[str, ...]
    seed: int
    seatings: list[Figures]
    """There is one for each seating of each variant."""
    findings: list[Finding]
    notes: tuple[str, ...]
    diagnostics: tuple[Diagnostic, ...]

    def as_json(self) -> dict[str, object]:
        return {
            "seatings": [each.as_json() for each in self.seatings],
            "seed": self.seed,
            "findings": [each._asdict() for each in self.findings],
            "notes": list(self.notes),
            "diagnostics": [found.as_json() for found in self.diagnostics],
        }


@dataclass(eq=False)
class _Queue:
    trial: Trial
    loaded: LoadedGame
    variant: GameVariant
    seeds: range
    """These games have not yet been handed out."""
    size: int = 1

    def call(self, bots: Sequence[str], seeds: range, here: bool) -> Callable[[], tuple[Tally, float]]:
        if here:
            return partial(self.loaded.tally, self.trial.seating, bots, seeds)
        return partial(play_batch, self.variant, self.trial.seating, tuple(bots), seeds)


def batch_size(games: int, seconds: float) -> int:
    """Given how long a batch took, size the next to take about `BATCH_SECONDS`, growing eightfold at most."""
    return max(1, min(8 * games, int(games * BATCH_SECONDS / max(seconds, 1e-6))))


def playtest(
    game: Game,
    *,
    players: int | None = None,
    teams: int | None = None,
    games: int = 1000,
    seed: int = 1,
    bots: Sequence[str] = ("random",),
    sweep: Mapping[str, Sequence[str]] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Playtest:
    """Play the games and count what happens. After Ctrl-C, return the games played so far.

    Each variant and each job loads the game again from its files.
    """
    check_run(games, jobs, bots)
    report = game.report()
    seatings = game.choose_seatings(players, teams)
    files = spreading.files_to_send(game) if scheduler else {}
    queues = []
    for parameters in sweep_variants(game, sweep or {}):
        varied = GameVariant.of(game, parameters).load() if parameters else game
        for diagnostic in varied.diagnostics:
            report.add(diagnostic)
        loaded = LoadedGame(varied, seatings, report)
        variant = GameVariant.of(game, parameters, files)
        for name in bots:
            make_bot(name, loaded.script)  # A wrong name is refused before any game is played.
        for seating in seatings:
            trial = Trial(seating, parameters, loaded.match(seating).designs())
            seeds = range(seed * MAX_GAMES, seed * MAX_GAMES + games)
            queues.append(_Queue(trial, loaded, variant, seeds))
    report.stop_if_failed()

    interrupted = False
    try:
        with spreading.workers_for(jobs, scheduler) as workers:
            calls = ((queue, queue.call(bots, seeds, here=not workers)) for queue, seeds in _batches(queues))
            for queue, (tally, seconds) in spreading.results(calls, workers):
                queue.trial.tally.add(tally)
                queue.size = batch_size(tally.games, seconds)
                progress(sum(each.trial.tally.games for each in queues), games * len(queues))
    except KeyboardInterrupt as stop:
        interrupted = True
        if not any(queue.trial.tally.games for queue in queues):
            hint = "if it seemed to hang, look there for a loop that never ends"
            if place := queues[0].loaded.script.place_in(stop):
                raise Problem("interrupted", "stopped before the first game ended", place, hint) from None
            raise
    trials = sorted((queue.trial for queue in queues), key=lambda trial: seatings.index(trial.seating))
    _warn(report, trials, games if interrupted else None)
    script = queues[0].loaded.script
    everything = figures_of([trial for trial in trials if trial.tally.games], script)
    return Playtest(game, tuple(bots), seed, everything, findings(everything), script.notes, tuple(report))


def _batches(queues: Sequence[_Queue]) -> Iterator[tuple[_Queue, range]]:
    """Hand out batches, each from the trial that is furthest behind, so that a run cut short has some of each."""
    while any(queue.seeds for queue in queues):
        queue = max(queues, key=lambda each: len(each.seeds))
        seeds, queue.seeds = queue.seeds[: queue.size], queue.seeds[queue.size :]
        yield queue, seeds


def _warn(report: Report, trials: Sequence[Trial], wanted: int | None) -> None:
    if wanted:
        message = f"stopped after {sum(trial.tally.games for trial in trials):,} of {wanted * len(trials):,} games"
        report.warn("interrupted", message, hint="the figures are for those games")
    errors = [error for trial in trials for error in trial.tally.imagined_errors]
    errors.sort(key=lambda error: error.message)
    by_place = {error.place: error for error in errors}
    for place, error in by_place.items():
        hint = "the bot set that game aside. If this cannot happen in a real game, see imagine in docs/rules-py.md"
        report.warn("imagined-error", f"in a game that a bot imagined: {error.message}", place, hint)
