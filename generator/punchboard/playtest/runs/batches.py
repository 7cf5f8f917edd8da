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
"""At one seating. Game `n` of the run with seed `s` has the seed `s * MAX_GAMES + n`."""


@dataclass(frozen=True)
class GameVariant:
    """A game with one set of parameters."""

    key: str
    """Different for every edition of every run."""
    file: Path
    options: LoadOptions
    files: dict[str, bytes] = field(default_factory=dict)
    """The folder's contents, for a machine that does not have it."""


class LoadedGame:
    """An edition, loaded, with a table for each seating."""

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
        """With the seconds that it took."""
        tally, began = Tally(), time.perf_counter()
        for seed in seeds:
            over = self.play(seating, bots, seed)
            tally.count(self.match(seating), over, seed, lineup(bots, seating, seed))
        return tally, time.perf_counter() - began


def lineup(bots: Sequence[str], seating: Seating, seed: int) -> list[str]:
    """Each seat's bot, or each team's. They move on one place with every game."""
    sides = len(seating.teams) or seating.players or 1
    return [bots[(side + seed % MAX_GAMES) % len(bots)] for side in range(sides)]


def replay_flags(seating: Seating, seed: int) -> str:
    return f"--players {seating.players}{f' --teams {len(seating.teams)}' if seating.teams else ''} --replay {seed}"


_local = threading.local()
"""A cluster's worker may have several threads, and a table serves one game at a time."""


def play_batch(edition: GameVariant, seating: Seating, bots: Sequence[str], seeds: range) -> tuple[Tally, float]:
    clubs: dict[str, LoadedGame] = vars(_local).setdefault("clubs", {})
    with nullcontext() if edition.files else redirect_stdout(sys.stderr):
        if edition.key not in clubs:
            if len(clubs) >= 64:
                clubs.clear()
            clubs[edition.key] = _open(edition, seating)
        return clubs[edition.key].tally(seating, bots, seeds)


def _open(edition: GameVariant, seating: Seating) -> LoadedGame:
    if not edition.files:
        game = load_game(edition.file, edition.options)
        return LoadedGame(game, [seating], game.report())
    with TemporaryDirectory(prefix="punchboard-") as folder:
        for name, data in edition.files.items():
            (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        return _open(replace(edition, file=Path(folder, edition.file.name), files={}), seating)
