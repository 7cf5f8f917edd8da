"""A batch of games, described so that any process or machine can play it."""

import sys
import threading
import time
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stdout
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from punchboard.diagnostics import Problem, Report
from punchboard.game.loading import LoadOptions, load_game
from punchboard.game.model import Game
from punchboard.game.seatings import Seating
from punchboard.playtest.bots.strategies import make_bot
from punchboard.playtest.engine.journal import Journal
from punchboard.playtest.engine.match import Match, read_rules
from punchboard.playtest.engine.table import GameOver
from punchboard.playtest.runs.tally import Tally

MAX_GAMES = 1_000_000
"""A run plays at most this many at a seating. Game `n` of the run with seed `s` has the seed `s * MAX_GAMES + n`."""


@dataclass(frozen=True)
class GameVariant:
    """A variant says how to load a game with one set of parameters."""

    key: str
    """The key is different for every variant of every run."""
    file: Path
    options: LoadOptions
    files: dict[str, bytes] = field(default_factory=dict)
    """The folder's contents are sent along to a machine that does not have the folder."""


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
            again = f"see that game, add {replay_flags(seating, seed)}"
            joint = " To" if str(found.hint).endswith("?") else "; to"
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


def play_batch(variant: GameVariant, seating: Seating, bots: Sequence[str], seeds: range) -> tuple[Tally, float]:
    loaded: dict[str, LoadedGame] = vars(_local).setdefault("loaded", {})
    with nullcontext() if variant.files else redirect_stdout(sys.stderr):
        if variant.key not in loaded:
            if len(loaded) >= 64:
                loaded.clear()
            loaded[variant.key] = _open(variant, seating)
        return loaded[variant.key].tally(seating, bots, seeds)


def _open(variant: GameVariant, seating: Seating) -> LoadedGame:
    if not variant.files:
        game = load_game(variant.file, variant.options)
        return LoadedGame(game, [seating], game.report())
    with TemporaryDirectory(prefix="punchboard-") as folder:
        for name, data in variant.files.items():
            (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        return _open(replace(variant, file=Path(folder, variant.file.name), files={}), seating)
