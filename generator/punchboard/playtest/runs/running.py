"""A playtest: many games at each seating of each variant."""

import itertools
import os
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass, field, replace

from punchboard.diagnostics import Diagnostic, Problem, Report, quote, suggest
from punchboard.game.loading import LoadOptions, find_game, load_game
from punchboard.game.model import Game
from punchboard.game.seatings import Seating
from punchboard.language.values import variable_name
from punchboard.playtest.bots.strategies import make_bot
from punchboard.playtest.engine.script import Script
from punchboard.playtest.runs import spreading
from punchboard.playtest.runs.batches import MAX_GAMES, GameVariant, LoadedGame, play_batch
from punchboard.playtest.runs.tally import TalliedDesign, Tally

MAX_VARIANTS = 50
BATCH_SECONDS = 0.25


@dataclass(eq=False)
class Trial:
    """A trial is the games at one seating of one variant."""

    seating: Seating
    variant: Mapping[str, str]
    designs: tuple[TalliedDesign, ...]
    tally: Tally = field(default_factory=Tally)


@dataclass(frozen=True)
class Playtest:
    game: Game
    script: Script
    bots: tuple[str, ...]
    seed: int
    trials: list[Trial]
    interrupted: bool
    diagnostics: tuple[Diagnostic, ...]


@dataclass(eq=False)
class _Queue:
    trial: Trial
    loaded: LoadedGame
    variant: GameVariant
    seeds: range
    """These games have not yet been handed out."""
    size: int = 1

    def done(self, tally: Tally, seconds: float) -> None:
        """Count a batch, and size the next to take about `BATCH_SECONDS`, growing eightfold at most."""
        self.trial.tally.add(tally)
        in_time = int(tally.games * BATCH_SECONDS / max(seconds, 1e-6))
        self.size = max(1, min(8 * tally.games, in_time))


def playtest(
    target: str | os.PathLike[str],
    options: LoadOptions | None = None,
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

    It takes a game's name, not a `Game`, because each variant and each job loads its own.
    """
    if not 1 <= games <= MAX_GAMES:
        raise Problem("bad-option", f"--games must be from 1 to {MAX_GAMES:,}", hint="for more, run again with --seed")
    options = options or LoadOptions()
    game = load_game(target, options)
    report = game.report()
    file = find_game(os.fspath(target)).absolute()
    seatings = game.choose_seatings(players, teams)
    files = spreading.files_to_send(game) if scheduler else {}
    queues = []
    for parameters in _variants(game, sweep or {}):
        changed = replace(options, parameters={**options.parameters, **parameters})
        varied = load_game(file, changed) if parameters else game
        for diagnostic in varied.diagnostics:
            report.add(diagnostic)
        loaded = LoadedGame(varied, seatings, report)
        variant = GameVariant(uuid.uuid4().hex, file, changed, files)
        for name in bots:
            make_bot(name, loaded.script)  # A wrong name is refused before any game is played.
        for seating in seatings:
            trial = Trial(seating, parameters, loaded.match(seating).designs())
            seeds = range(seed * MAX_GAMES, seed * MAX_GAMES + games)
            queues.append(_Queue(trial, loaded, variant, seeds))
    report.stop_if_failed()

    def tick() -> None:
        progress(sum(queue.trial.tally.games for queue in queues), games * len(queues))

    interrupted = False
    try:
        if scheduler or jobs > 1:
            workers = spreading.cluster(scheduler) if scheduler else spreading.processes(jobs)
            with workers as (executor, width):
                _spread(queues, tuple(bots), executor, width, tick)
        else:
            for queue, seeds in _batches(queues):
                queue.done(*queue.loaded.tally(queue.trial.seating, bots, seeds))
                tick()
    except KeyboardInterrupt as stop:
        interrupted = True
        if not any(queue.trial.tally.games for queue in queues):
            hint = "if it seemed to hang, look there for a loop that never ends"
            if place := queues[0].loaded.script.place_in(stop):
                raise Problem("interrupted", "stopped before the first game ended", place, hint) from None
            raise
    trials = sorted((queue.trial for queue in queues), key=lambda trial: seatings.index(trial.seating))
    _warn(report, trials, games if interrupted else None)
    played = [trial for trial in trials if trial.tally.games]
    return Playtest(game, queues[0].loaded.script, tuple(bots), seed, played, interrupted, tuple(report))


def _variants(game: Game, sweep: Mapping[str, Sequence[str]]) -> list[dict[str, str]]:
    for name in sweep:
        if variable_name(name) not in game.parameters:
            hint = suggest(variable_name(name), game.parameters, "parameters")
            raise Problem("unknown-parameter", f"--sweep: the game has no parameter {quote(name)}", hint=hint)
    variants = list(itertools.islice(itertools.product(*map(dict.fromkeys, sweep.values())), MAX_VARIANTS + 1))
    if len(variants) > MAX_VARIANTS:
        raise Problem("bad-option", f"--sweep makes over {MAX_VARIANTS} variants", hint="try fewer values at a time")
    return [dict(zip(map(variable_name, sweep), values, strict=True)) for values in variants]


def _batches(queues: Sequence[_Queue]) -> Iterator[tuple[_Queue, range]]:
    """Hand out batches, each from the trial that is furthest behind, so that a run cut short has some of each."""
    while any(queue.seeds for queue in queues):
        queue = max(queues, key=lambda each: len(each.seeds))
        seeds, queue.seeds = queue.seeds[: queue.size], queue.seeds[queue.size :]
        yield queue, seeds


def _spread(
    queues: Sequence[_Queue], bots: Sequence[str], executor: Executor, width: int, tick: Callable[[], None]
) -> None:
    batches = _batches(queues)
    waiting: dict[Future[tuple[Tally, float]], _Queue] = {}
    while True:
        for queue, seeds in itertools.islice(batches, 2 * width - len(waiting)):
            waiting[executor.submit(play_batch, queue.variant, queue.trial.seating, bots, seeds)] = queue
        if not waiting:
            return
        # Without a timeout, Windows would not let Ctrl-C through.
        for future in wait(waiting, 0.5, FIRST_COMPLETED).done:
            waiting.pop(future).done(*future.result())
        tick()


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
