"""Testing a game's rules: arrange a table, script the answers, and look at what happened."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import is_dataclass
from itertools import repeat
from types import ModuleType
from typing import Any

from punchboard.game.loading import LoadOptions, find_game, load_game
from punchboard.game.model import Game
from punchboard.language.values import variable_name
from punchboard.playtest.engine.asking import Ask, Question, Reply
from punchboard.playtest.engine.journal import Journal, words
from punchboard.playtest.engine.match import Match, at_random, read_rules, take_turn
from punchboard.playtest.engine.model import Holder, Piece, Player, Zone
from punchboard.playtest.engine.snapshots import Snapshot
from punchboard.playtest.engine.table import GameOver, Status, Table
from punchboard.tables.reading import TABLE_SUFFIXES

MOST_KEPT = 32


class _Unanswered(AssertionError):
    def __init__(self, question: Question) -> None:
        super().__init__(f'no answer is left for {question.who}, "{question.prompt}": {_offer(question)}')
        self.options = list(question.options)


_loaded: dict[object, Game] = {}


def _load(target: str | os.PathLike[str], parameters: Mapping[str, object]) -> Game:
    """Loading is most of a scenario's cost, so a game is kept for as long as its YAML and tables read the same."""
    file = find_game(os.fspath(target)).absolute()
    sources = (
        path for path in sorted(file.parent.rglob("*.*")) if path.suffix.lower() in TABLE_SUFFIXES and path.is_file()
    )
    key = file, repr(parameters), hash(tuple((path, path.read_bytes()) for path in sources))
    if key not in _loaded:
        if len(_loaded) >= MOST_KEPT:
            del _loaded[next(iter(_loaded))]
        _loaded[key] = load_game(target, LoadOptions(parameters))
    return _loaded[key]


def _offer(question: Question) -> str:
    return " | ".join(words(option) for option in question.options[:60])


def _fits(given: Any, option: Any, copied: bool) -> bool:
    """Tell whether a test's answer means this option.

    With `copied`, a part of the state also fits its copy, since `Scenario.options` plays on a copy of the state.
    """
    if isinstance(given, tuple | list) and isinstance(option, tuple | list) and not isinstance(option, Zone):
        return len(given) == len(option) and all(map(_fits, given, option, repeat(copied)))
    if isinstance(given, str) and not isinstance(option, str):
        return given == words(option) or (isinstance(option, Piece) and given == option._title)
    if copied and is_dataclass(given) and type(given) is type(option):
        return words(given) == words(option)
    return bool(given == option)


class Scenario:
    """A scenario is a game, dealt and started, whose questions a test answers."""

    def __init__(
        self,
        game: str | os.PathLike[str],
        players: int | None = None,
        teams: int | None = None,
        seed: int = 1,
        parameters: Mapping[str, object] | None = None,
    ) -> None:
        loaded = _load(game, parameters or {})
        report, seating = loaded.report(), loaded.choose_seatings(players, teams)[0]
        setup, self._script = read_rules(loaded, [seating], report)
        self._match = Match(loaded, setup, self._script, seating, report)
        self.table: Table = self._match.table
        self.rules: ModuleType = self._script.module
        self.status: Status | None = None
        self.ending: str | None = None
        self.winners: list[Player] = []
        self._journal = Journal(self.table)
        self._answers: list[Any] = []
        self._arranged: set[Piece] = set()
        with self.script():
            self._match.deal(seed, [self._answer] * len(self.table.players), self._journal)

    @property
    def log(self) -> str:
        return "\n".join(self._journal.lines)

    def pieces(self, name: str | None = None, /, **values: object) -> list[Piece]:
        """Find the pieces with this name and these values, wherever they are."""
        found = [piece for zone in self.table._piles for piece in zone.where(**values)]
        return [piece for piece in found if name in (None, piece._title, piece._label, piece._values.get("id"))]

    def piece(self, name: str | None = None, /, **values: object) -> Piece:
        """Find one such piece, preferring one that has not been arranged."""
        found = sorted(self.pieces(name, **values), key=self._arranged.__contains__)
        if not found:
            raise AssertionError(f"there is no piece {name or ''} {values or ''}".strip())
        return found[0]

    def arrange(self, zone: Zone, pieces: Iterable[Piece | str]) -> list[Piece]:
        """Make a zone hold just these, top first. What it held goes under its component's zone, or is removed."""
        wanted = []
        for each in pieces:
            wanted.append(self.piece(each) if isinstance(each, str) else each)
            self._arranged.add(wanted[-1])
        if len(set(wanted)) < len(wanted):
            raise AssertionError(f"there are not enough pieces for {words(wanted)}")
        moved = [*zone, *wanted]
        for piece in zone:
            name = variable_name(piece._component)
            homes = (each._zones.get(name) for each in (piece.owner, self.table) if isinstance(each, Holder))
            home = next((each for each in homes if each is not None and each is not zone), self.table.zone("removed"))
            home.add(piece, under=True)
        zone.add(wanted)
        for piece in moved:
            self.table._seen[piece._number] = piece.zone._viewers
        return wanted

    def dice(self, *faces: int) -> None:
        """Set what the next dice of `table.roll` will show."""
        self.table._rigged = faces

    @contextmanager
    def script(self, *answers: Any) -> Iterator[Ask]:
        """Yield an `ask` that gives these answers, for calling one function of the rules. All must be used."""
        self._answers = list(answers)
        self._match._new_turn()
        try:
            yield self._match
        except GameOver as over:
            self.status, self.ending = over.status, over.ending
            self.winners = [player for player in self.table.players if over.won_by(player)]
        if self._answers:
            raise AssertionError(f"nobody was asked for {words(self._answers)}\n{self.log}")

    def turn(self, *answers: Any) -> None:
        """Play one turn. A question with a single possible answer takes none."""
        if self.status:
            raise AssertionError(f"the game is over: {self.ending}")
        with self.script(*answers) as ask:
            take_turn(self.table, self._script, ask)

    def options(self, *answers: Any) -> list[Any]:
        """Return what the next turn would offer after these answers. The table is left as it is."""
        before, lines = Snapshot(self.table), len(self._journal.lines)
        real, rigged = Snapshot(self.table, keep=True), self.table._rigged
        before.restore(type(self.table.random)(0))
        self._answers = list(answers)
        try:
            take_turn(self.table, self._script, self._match)
        except _Unanswered as unanswered:
            return unanswered.options
        except GameOver:
            pass
        finally:
            real.restore()
            self.table._rigged = rigged
            self._journal.release()
            del self._journal.lines[lines:]
        return []

    def play(self, turns: int | None = None) -> None:
        """Let random bots play so many turns, or to the end."""
        scripted, self._match.bots = self._match.bots, [at_random] * len(self.table.players)
        last = None if turns is None else self.table.turn + turns
        with self.script() as ask:
            while not self.status and self.table.turn != last:
                take_turn(self.table, self._script, ask)
        self._match.bots = scripted

    def _answer(self, match: Match, question: Question) -> Reply:
        if not self._answers:
            raise _Unanswered(question)
        given = self._answers.pop(0)
        if question.sizes is None:
            return _find(given, question, ())
        taken: list[int] = []
        for each in given:
            taken.append(_find(each, question, taken))
        if len(taken) not in question.sizes:
            raise AssertionError(f'"{question.prompt}" takes {question.sizes[0]} to {question.sizes[-1]} options')
        return tuple(taken)


def _find(given: Any, question: Question, taken: Sequence[int]) -> int:
    for copied in False, True:
        for index, option in enumerate(question.options):
            if index not in taken and _fits(given, option, copied):
                return index
    raise AssertionError(f'{question.who} cannot answer "{question.prompt}" with {words(given)}: {_offer(question)}')
