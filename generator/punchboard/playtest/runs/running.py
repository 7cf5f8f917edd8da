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
    """The games at one seating of one variant."""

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
    club: LoadedGame
    edition: GameVariant
    seeds: range
    """Those not yet handed out."""
    size: int = 1

    def done(self, tally: Tally, seconds: float) -> None:
        self.trial.tally.add(tally)
        self.size = max(1, min(8 * tally.games, int(tally.games * BATCH_SECONDS / max(seconds, 1e-6))))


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
    """It takes a game's name, not a `Game`, because each variant and each job loads its own.

    After Ctrl-C it returns the games played so far.
    """
    if not 1 <= games <= MAX_GAMES:
        raise Problem("bad-option", f"--games must be from 1 to {MAX_GAMES:,}", hint="for more, run again with --seed")
    options = options or LoadOptions()
    game = load_game(target, options)
    report, queues, file = game.report(), [], find_game(os.fspath(target)).absolute()
    seatings, files = game.choose_seatings(players, teams), spreading.files_to_send(game) if scheduler else {}
    for variant in _variants(game, sweep or {}):
        changed = replace(options, parameters={**options.parameters, **variant})
        loaded = load_game(file, changed) if variant else game
        for diagnostic in loaded.diagnostics:
            report.add(diagnostic)
        club, edition = LoadedGame(loaded, seatings, report), GameVariant(uuid.uuid4().hex, file, changed, files)
        for name in bots:
            make_bot(name, club.script)
        for seating in seatings:
            designs = dict.fromkeys((piece._component, piece._title) for piece in club.match(seating).table._pieces)
            seeds = range(seed * MAX_GAMES, seed * MAX_GAMES + games)
            queues.append(_Queue(Trial(seating, variant, tuple(designs)), club, edition, seeds))
    report.stop_if_failed()

    def tick() -> None:
        progress(sum(queue.trial.tally.games for queue in queues), games * len(queues))

    interrupted = False
    try:
        if scheduler or jobs > 1:
            with spreading.cluster(scheduler) if scheduler else spreading.processes(jobs) as (executor, width):
                _spread(queues, tuple(bots), executor, width, tick)
        else:
            for queue, seeds in _batches(queues):
                queue.done(*queue.club.tally(queue.trial.seating, bots, seeds))
                tick()
    except KeyboardInterrupt as stop:
        interrupted = True
        if not any(queue.trial.tally.games for queue in queues):
            hint = "if it seemed to hang, look there for a loop that never ends"
            if place := queues[0].club.script.place_in(stop):
                raise Problem("interrupted", "stopped before the first game ended", place, hint) from None
            raise
    trials = sorted((queue.trial for queue in queues), key=lambda trial: seatings.index(trial.seating))
    _warn(report, trials, games if interrupted else None)
    played = [trial for trial in trials if trial.tally.games]
    return Playtest(game, queues[0].club.script, tuple(bots), seed, played, interrupted, tuple(report))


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
    """Always from the trial that is furthest behind, so that a run cut short has something of each."""
    while (queue := max(queues, key=lambda each: len(each.seeds))).seeds:
        seeds, queue.seeds = queue.seeds[: queue.size], queue.seeds[queue.size :]
        yield queue, seeds


def _spread(
    queues: Sequence[_Queue], bots: Sequence[str], executor: Executor, width: int, tick: Callable[[], None]
) -> None:
    batches = _batches(queues)
    waiting: dict[Future[tuple[Tally, float]], _Queue] = {}
    while True:
        for queue, seeds in itertools.islice(batches, 2 * width - len(waiting)):
            waiting[executor.submit(play_batch, queue.edition, queue.trial.seating, bots, seeds)] = queue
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
    slips = sorted((slip for trial in trials for slip in trial.tally.slips), key=lambda slip: slip.message)
    for place, slip in {slip.place: slip for slip in slips}.items():
        hint = "the bot set that game aside. If this cannot happen in a real game, see imagine in docs/rules-py.md"
        report.warn("imagined-error", f"in a game that a bot imagined: {slip.message}", place, hint)
