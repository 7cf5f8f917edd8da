"""A batch of games, described so that any process or machine can play it."""

import threading
import time
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self, TypeVar, cast

from punchboard.diagnostics import Problem, Report
from punchboard.game.loading import LoadOptions, load_game, origin
from punchboard.game.model import Game
from punchboard.game.seatings import Seating
from punchboard.playtest.bots.strategies import make_bot
from punchboard.playtest.engine.journal import Journal
from punchboard.playtest.engine.match import Match, read_rules
from punchboard.playtest.engine.table import GameOver
from punchboard.playtest.runs.tally import Tally

T = TypeVar("T")

MAX_JOBS = 61
"""Windows cannot wait for more processes than this."""
MAX_GAMES = 1_000_000
"""A run plays at most this many at a seating. Game `n` of the run with seed `s` has the seed `s * MAX_GAMES + n`."""


def check_run(games: int, jobs: int, bots: Sequence[str]) -> None:
    if not 1 <= games <= MAX_GAMES:
        raise Problem("bad-option", f"--games must be from 1 to {MAX_GAMES:,}", hint="for more, run again with --seed")
    if not 1 <= jobs <= MAX_JOBS:
        raise Problem("bad-option", f"--jobs must be from 1 to {MAX_JOBS}", hint="for more cores, use --scheduler")
    if not bots:
        raise Problem("bad-option", "--bots names no bot", hint="use random, greedy or search")


@dataclass(frozen=True)
class GameVariant:
    """A variant says how to load a game with one set of parameters.

    It holds paths as text, because a `Path` made on Windows cannot be unpickled anywhere else.
    """

    key: str
    """The key is different for every variant of every run."""
    file: str
    """This is the path of game.yaml or, if `files` are sent, its name among them."""
    settings: dict[str, object]
    allow: tuple[str, ...]
    files: Mapping[str, bytes]
    """The folder's contents are sent along to a machine that does not have the folder."""

    @classmethod
    def of(cls, game: Game, changes: Mapping[str, object], files: Mapping[str, bytes] | None = None) -> Self:
        file, options = origin(game)
        settings, allow = {**options.parameters, **changes}, tuple(map(str, options.allow))
        return cls(uuid.uuid4().hex, file.name if files else str(file), settings, allow, files or {})

    def load(self, folder: str = "") -> Game:
        return load_game(Path(folder, self.file), LoadOptions(self.settings, allow=[*map(Path, self.allow)]))

    @contextmanager
    def opened(self) -> Iterator[Game]:
        """Load the game. Files that were sent are in a temporary folder until the block ends."""
        with TemporaryDirectory(prefix="punchboard-") if self.files else nullcontext("") as folder:
            for name, data in self.files.items():
                (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
            yield self.load(folder)


class LoadedGame:
    """A loaded game has its rules read, and keeps a table for each seating."""

    def __init__(self, game: Game, seatings: Sequence[Seating], report: Report) -> None:
        self.game, self._report = game, report
        self._setup, self.script = read_rules(game, seatings, report)
        self._matches: dict[Seating, Match] = {}

    def match(self, seating: Seating) -> Match:
        if seating not in self._matches:
            self._matches[seating] = Match(self.game, self._setup, self.script, seating, self._report)
        return self._matches[seating]

    def play(self, seating: Seating, bots: Sequence[str], seed: int, journal: Journal | None = None) -> GameOver:
        names = lineup(bots, seating, seed)
        sides = [make_bot(name, self.script) for name in names]
        seated = [sides[team] for team in seating.team_of_seats()] or sides
        try:
            return self.match(seating).play(seed, seated, journal)
        except Problem as problem:
            found = problem.diagnostic
            again = f"was seed {seed} with {seating}; to see that game, add {replay_flags(seating, seed)}"
            joint = " It" if str(found.hint).endswith("?") else "; it"
            hint = found.hint if journal else f"{found.hint}{joint} {again}"
            raise Problem(found.code, found.message, found.place, hint) from problem.__cause__

    def tally(self, seating: Seating, bots: Sequence[str], seeds: range) -> tuple[Tally, float]:
        """Play a game for each seed, and return their tally and the seconds that they took."""
        tally, began = Tally(), time.perf_counter()
        for seed in seeds:
            over = self.play(seating, bots, seed)
            tally.count(self.match(seating), over, seed, lineup(bots, seating, seed))
        return tally, time.perf_counter() - began


def lineup(bots: Sequence[str], seating: Seating, seed: int) -> list[str]:
    """Name each seat's bot, or each team's. The bots move on one place with every game."""
    sides = len(seating.teams) or seating.players or 1
    return [bots[(side + seed % MAX_GAMES) % len(bots)] for side in range(sides)]


def replay_flags(seating: Seating, seed: int) -> str:
    teams = f" --teams {len(seating.teams)}" if seating.teams else ""
    return f"--players {seating.players}{teams} --replay {seed}"


_local = threading.local()
"""A cluster's worker may have several threads, and a table serves one game at a time."""


def kept(variant: GameVariant, purpose: str, make: Callable[[Game], T]) -> T:
    """Load a variant in a worker and make something of it, or return what was made for an earlier batch."""
    made: dict[tuple[str, str], Any] = vars(_local).setdefault("made", {})
    if (variant.key, purpose) not in made:
        if len(made) >= 64:
            made.clear()
        with variant.opened() as game:
            made[variant.key, purpose] = make(game)
    return cast(T, made[variant.key, purpose])


def forget() -> None:
    vars(_local).clear()


def play_batch(variant: GameVariant, seating: Seating, bots: Sequence[str], seeds: range) -> tuple[Tally, float]:
    return kept(variant, "play", lambda game: LoadedGame(game, [seating], game.report())).tally(seating, bots, seeds)
