"""The table as a game's rules.py sees it."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Literal, NoReturn, TypeVar

from punchboard.diagnostics import Problem, quote, suggest
from punchboard.language.values import variable_name
from punchboard.playtest.engine.pieces import FACE_UP, Board, Piece, Zone
from punchboard.playtest.engine.seats import Audience, Holder, Player, Team, Who, eyes_of

if TYPE_CHECKING:
    import typing_extensions

    from punchboard.playtest.engine.journal import Journal
    from punchboard.playtest.engine.usage import Usage

    S = typing_extensions.TypeVar("S", default=Any)
else:
    S = TypeVar("S")
T = TypeVar("T")
Status = Literal["finished", "stuck", "timed_out"]

TURN_CAP = 1000


class GameOver(BaseException):
    """Not an `Exception`, so that a rule's own `except` cannot swallow the end of the game."""

    def __init__(self, status: Status, ending: str, winners: int = 0) -> None:
        self.status, self.ending, self.winners = status, ending, winners
        """`winners` has a bit for each seat."""


class Parameters:
    __slots__ = ()

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


def best(among: Iterable[T], key: Callable[[T], Any]) -> list[T]:
    """All that tie for the highest key."""
    keyed = [(key(each), each) for each in among]
    highest = max((value for value, _ in keyed), default=None)
    return [each for value, each in keyed if value == highest]


class Table(Holder, Generic[S]):
    """The zones that nobody owns are its attributes."""

    __slots__ = (
        "_boards",
        "_columns",
        "_everyone",
        "_fixtures",
        "_journal",
        "_moves",
        "_pieces",
        "_piles",
        "_reader",
        "_rigged",
        "_roles",
        "_seen",
        "_supplies",
        "_usage",
        "current",
        "next",
        "params",
        "phase",
        "players",
        "random",
        "results",
        "state",
        "teams",
        "turn",
        "turn_cap",
    )  # fmt: skip
    players: tuple[Player, ...]
    teams: tuple[Team, ...]
    params: Parameters
    results: Mapping[str, Any]
    state: S
    random: Random
    current: Player
    next: Player
    phase: str
    turn: int
    turn_cap: int

    _boards: dict[str, Board]
    _piles: list[Zone]
    _pieces: list[Piece]
    _supplies: dict[Zone, list[Piece]]
    """What each component holds in the unopened box."""
    _columns: dict[str, None]
    _fixtures: frozenset[type]
    _seen: list[int]
    """By piece: which seats know its face."""
    _roles: list[str]
    """Those at the start, which everyone knows to be at the table."""
    _rigged: tuple[int, ...]
    """What a test has said the next dice will show."""
    _everyone: int
    _moves: int
    _reader: int
    """The seats for whom pieces are being named; 0 names them all."""
    _journal: "Journal | None"
    _usage: "Usage | None"

    def __str__(self) -> str:
        return "the table"

    def board(self, name: str) -> Board:
        if (board := self._boards.get(name) or self._boards.get(variable_name(name))) is None:
            hint = suggest(name, self._boards, "boards with spaces")
            raise Problem("unknown-zone", f"there is no board {quote(name)}", hint=hint)
        return board

    def roll(self, dice: int = 1, sides: int = 6) -> list[int]:
        chance = self.random.random
        rolled = [int(chance() * sides) + 1 for _ in range(dice)]
        if self._rigged:
            rolled, self._rigged = [*self._rigged, *rolled][:dice], self._rigged[dice:]
        if self._journal and rolled:
            self._journal.say("rolled {}", rolled)
        return rolled

    def reveal(self, pieces: Piece | Iterable[Piece], to: Audience = None) -> None:
        """Turn pieces face up where they lie, or let some players look at them."""
        shown = [pieces] if isinstance(pieces, Piece) else list(pieces)
        eyes = FACE_UP if to is None else eyes_of(to, self)
        for piece in shown:
            self._seen[piece._number] |= eyes
        if self._journal and shown:
            lookers = [player for player in self.players if player._eyes & eyes]
            self._journal.say("shown to {}: {}", "all" if to is None else lookers, shown)

    def sees(self, who: Who, piece: Piece) -> bool:
        return bool(self._seen[piece._number] & who._eyes)

    def knows_role(self, who: Who, player: Player) -> bool:
        return player._role_for(who._eyes) is not None

    def log(self, text: str, *values: object, to: Audience = None) -> None:
        if self._journal:
            self._journal.say(text, *values, eyes=eyes_of(to, self))

    def record(self, what: str | Piece | Iterable[Piece], by: Who | None = None) -> None:
        """Count an action or event, or the use of some pieces, for the report."""
        if self._usage:
            self._usage.record(what, (by or self.current)._eyes)

    def end(self, ending: str, winners: Audience = None) -> NoReturn:
        """Without `winners`, the highest score wins."""
        if isinstance(ending, Player | Team | list):
            hint = 'name the ending first: table.end("Last card", player)'
            raise Problem("rules-error", "table.end is given winners, but no ending", hint=hint)
        if winners is None:
            winners = best(self._sides(), _score)
        raise GameOver("finished", str(ending), eyes_of(winners, self))

    def stuck(self, reason: str) -> NoReturn:
        raise GameOver("stuck", str(reason))

    def _sides(self) -> tuple[Who, ...]:
        return self.teams or self.players

    def _scores(self) -> list[float]:
        return [_score(side) for side in self._sides()]

    def _lead(self, player: Player) -> float:
        scores = self._scores()
        own = scores.pop((player.team if self.teams else player).number - 1)
        return own - max(scores, default=0)


def _score(side: Who) -> float:
    return side.score + sum(player.score for player in side.players) if isinstance(side, Team) else side.score
