"""The table as a game's rules.py sees it."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Generic, Literal, NoReturn, TypeVar

from punchboard.diagnostics import Problem, quote, suggest
from punchboard.language.values import variable_name
from punchboard.playtest.engine.journal import Journal
from punchboard.playtest.engine.model import (
    FACE_UP,
    Audience,
    Board,
    Piece,
    Player,
    TableBase,
    Team,
    Who,
    Zone,
    eyes_of,
)
from punchboard.playtest.engine.usage import Usage

if TYPE_CHECKING:
    import typing_extensions

    S = typing_extensions.TypeVar("S", default=Any)
else:
    S = TypeVar("S")
T = TypeVar("T")
Status = Literal["finished", "stuck", "timed_out"]

TURN_CAP = 1000


class GameOver(BaseException):
    """This ends a game. It is not an `Exception`, so that an `except` in rules.py cannot swallow it."""

    def __init__(self, status: Status, ending: str, winners: int = 0) -> None:
        self.status, self.ending, self.winners = status, ending, winners
        """`winners` has a bit for each seat."""

    def won_by(self, who: Who) -> bool:
        return bool(who._eyes & self.winners)


class Parameters:
    __slots__ = ()

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


def best(among: Iterable[T], key: Callable[[T], Any]) -> list[T]:
    """Return all those that tie for the highest key."""
    keyed = [(key(each), each) for each in among]
    highest = max((value for value, _ in keyed), default=None)
    return [each for value, each in keyed if value == highest]


class Table(TableBase, Generic[S]):
    """The table holds one game in play. The zones that nobody owns are its attributes."""

    __slots__ = (
        "_boards",
        "_fixtures",
        "_piles",
        "_rigged",
        "_roles",
        "_supplies",
        "_usage",
        "current",
        "next",
        "params",
        "phase",
        "players",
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
    current: Player
    next: Player
    phase: str
    turn: int
    turn_cap: int

    _boards: dict[str, Board]
    _piles: list[Zone]
    _supplies: dict[Zone, list[Piece]]
    """This is what each component's zone holds before the setup."""
    _fixtures: frozenset[type]
    """These are the classes of everything on the table, which a copy of the state leaves uncopied."""
    _roles: list[str]
    """These are the roles at the start, which everyone knows to be at the table."""
    _rigged: tuple[int, ...]
    """A test has said that the next dice will show these numbers."""
    _journal: Journal | None
    _usage: Usage | None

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
        """End the game. Without `winners`, the highest score wins."""
        if isinstance(ending, Player | Team | list):
            hint = 'name the ending first: table.end("Last card", player)'
            raise Problem("rules-error", "table.end is given winners, but no ending", hint=hint)
        if winners is None:
            winners = best(sides_of(self), _score)
        raise GameOver("finished", str(ending), eyes_of(winners, self))

    def stuck(self, reason: str) -> NoReturn:
        raise GameOver("stuck", str(reason))


def sides_of(table: Table) -> tuple[Who, ...]:
    """Return those who compete: the teams if there are any, and otherwise the players."""
    return table.teams or table.players


def side_of(table: Table, player: Player) -> Who:
    return player.team if table.teams else player


def scores_of(table: Table) -> list[float]:
    """Return each side's score. A team's includes those of its players."""
    return [_score(side) for side in sides_of(table)]


def lead_of(table: Table, player: Player) -> float:
    """Return how far the player's side is ahead of its best rival, which is negative if it is behind."""
    scores = scores_of(table)
    own = scores.pop(side_of(table, player).number - 1)
    return own - max(scores, default=0)


def _score(side: Who) -> float:
    return side.score + sum(player.score for player in side.players) if isinstance(side, Team) else side.score
