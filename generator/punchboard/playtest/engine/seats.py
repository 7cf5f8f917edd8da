"""Players and teams. The zones that they own are their attributes."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar

from punchboard.diagnostics import Problem, quote, suggest
from punchboard.language.values import variable_name
from punchboard.playtest.engine.pieces import Fixture, Zone

if TYPE_CHECKING:
    from punchboard.playtest.engine.table import Table


class Holder(Fixture):
    """Something that has zones."""

    __slots__ = ()
    _zones: ClassVar[Mapping[str, Zone]]

    if TYPE_CHECKING:

        def __getattr__(self, zone: str) -> Zone: ...

    def zone(self, name: str) -> Zone:
        if (zone := self._zones.get(variable_name(name))) is None:
            raise Problem("unknown-zone", f"{self} has no zone {quote(name)}", hint=suggest(name, self._zones, "zones"))
        return zone


class Team(Holder):
    __slots__ = ("_eyes", "_speaker", "number", "players", "score")
    players: tuple["Player", ...]
    score: float
    _speaker: "Player"
    """Whose bot answers for the team."""
    _eyes: int

    def __init__(self, number: int) -> None:
        self.number, self.score = number, 0

    def __str__(self) -> str:
        return f"team {self.number}"


class Player(Holder):
    __slots__ = ("_eyes", "_speaker", "_table", "_told", "left", "number", "others", "right", "role", "score", "team")
    team: Team
    left: "Player"
    right: "Player"
    others: tuple["Player", ...]
    score: float

    def __init__(self, table: "Table", number: int) -> None:
        self.number, self.score, self.role = number, 0, ""
        self._table, self._speaker, self._eyes = table, self, 1 << (number - 1)
        self._told: tuple[tuple[int, str], ...] = ()
        """Who was shown which role, latest first. It may have changed since, without their knowing."""

    def __str__(self) -> str:
        return f"seat {self.number}"

    def reveal_role(self, to: "Audience" = None) -> None:
        self._told = ((eyes_of(to, self._table), self.role), *self._told)
        self._table.log("{} is shown to be {}", self, self.role, to=to)

    def _role_for(self, eyes: int) -> str | None:
        """What these seats take the role to be, if they have been shown it."""
        return self.role if eyes & self._eyes else next((role for told, role in self._told if told & eyes), None)


Who = Player | Team
Audience = Who | Iterable[Who] | None


def eyes_of(audience: Audience, table: "Table") -> int:
    """A bit for each seat. None means everyone."""
    if audience is None:
        return table._everyone
    eyes = 0
    for who in [audience] if isinstance(audience, Player | Team) else audience:
        eyes |= who._eyes
    return eyes
