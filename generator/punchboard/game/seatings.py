"""Who sits at the table: every legal number of players and split into teams."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from punchboard.diagnostics import Problem, listing, plural

MAX_PLAYERS = 100
_MOST_IMAGINED = 10_000
"""From Python, a what-if may seat more than any game could, but no more than this."""
MAX_SEATINGS = 2000


@dataclass(frozen=True, slots=True)
class Seating:
    players: int | None = None
    """This is None in a game that does not say how many play."""
    teams: tuple[int, ...] = ()
    """These are the sizes of the teams, the largest first."""

    def team_of_seats(self) -> tuple[int, ...]:
        """Return each seat's team, counted from 0. Teams sit alternately."""
        rounds = range(max(self.teams, default=0))
        return tuple(team for turn in rounds for team, size in enumerate(self.teams) if turn < size)

    def variables(self) -> dict[str, object]:
        names: dict[str, object] = {} if self.players is None else {"players": self.players}
        return names | ({"teams": len(self.teams), "team_sizes": list(self.teams)} if self.teams else {})

    def as_json(self) -> dict[str, object]:
        return {"players": self.players} | ({"teams": list(self.teams)} if self.teams else {})

    def __str__(self) -> str:
        if self.players is None:
            return "any number of players"
        split = f" in {plural(len(self.teams), 'team')} ({'+'.join(map(str, self.teams))})" if self.teams else ""
        return plural(self.players, "player") + split


@dataclass(frozen=True, slots=True)
class Teams:
    count: range
    size: range
    uneven: int = 0
    """Two teams may differ in size by at most this many players."""


def legal_seatings(players: range | None, teams: Teams | None) -> tuple[Seating, ...]:
    if teams is None:
        return tuple(Seating(number) for number in players) if players else (Seating(),)
    found = []
    for number in players or range(1, MAX_PLAYERS + 1):
        for count in teams.count:
            for split in _splits(number, count, teams.size, teams.uneven):
                found.append(Seating(number, split))
                if len(found) > MAX_SEATINGS:
                    message = f"these teams can be seated in more than {MAX_SEATINGS:,} ways"
                    raise Problem("too-large", message, hint="narrow count, size or uneven")
    return tuple(found)


def _splits(players: int, count: int, sizes: range, uneven: int) -> Iterator[tuple[int, ...]]:
    def rest(left: int, teams: int, smallest: int, largest: int) -> Iterator[tuple[int, ...]]:
        if not teams * smallest <= left <= teams * largest:
            return
        if teams == 0:
            yield ()
            return
        for size in range(smallest, largest + 1):
            yield from ((size, *others) for others in rest(left - size, teams - 1, smallest, size))

    for largest in sizes:
        for others in rest(players - largest, count - 1, max(sizes[0], largest - uneven), largest):
            yield largest, *others


def choose_seatings(
    legal: Sequence[Seating], rule: Teams | None, players: int | None, teams: int | None, what_if: bool = False
) -> tuple[Seating, ...]:
    """Select the seatings for `--players` and `--teams`. With `what_if` they may lie outside the game's range."""
    players, teams = _headcount(players, "players"), _headcount(teams, "teams")
    if teams is not None and rule is None:
        raise Problem("bad-seating", "this game has no teams", hint="leave out --teams, or add teams: to game.yaml")
    if players is not None and legal[0].players is None and not what_if:
        return tuple(legal)
    chosen = tuple(s for s in legal if players in (None, s.players) and teams in (None, len(s.teams)))
    if not chosen and what_if:
        chosen = _beyond(rule, players, teams)
    if not chosen:
        asked = [plural(number, noun) for number, noun in ((players, "player"), (teams, "team")) if number]
        hint = f"it seats {spans(s.players or 0 for s in legal)} players"
        hint += f" in {spans(len(s.teams) for s in legal)} teams" if rule else ""
        raise Problem("bad-seating", f"the game has no seating for {' in '.join(asked)}", hint=hint)
    return chosen


def _headcount(number: int | None, noun: str) -> int | None:
    if number is not None and number not in range(1, _MOST_IMAGINED + 1):
        message = f"{noun} must be a whole number from 1 to {_MOST_IMAGINED:,}"
        raise Problem("bad-seating", message, hint=f"give such a number, or leave {noun} out")
    return None if number is None else int(number)


def _beyond(rule: Teams | None, players: int | None, teams: int | None) -> tuple[Seating, ...]:
    """Bend as few of the game's limits as will seat these people."""
    people = range(players, players + 1) if players else None
    if rule is None:
        return legal_seatings(people, None)
    asked, anything = range(teams, teams + 1) if teams else None, range(1, MAX_PLAYERS + 1)
    for bent in (
        Teams(asked or rule.count, rule.size, rule.uneven),
        Teams(asked or anything[1:], rule.size, rule.uneven),
        Teams(asked or rule.count, anything, max(1, rule.uneven)),
    ):
        if seatings := legal_seatings(people, bent):
            return seatings
    return ()


def spans(numbers: Iterable[int]) -> str:
    """Write numbers as runs, such as `2–4 or 6`."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return listing((f"{run[0]}–{run[-1]}" if run[1:] else run[0] for run in runs), "or")


def describe_seatings(some: Sequence[Seating], of: Sequence[Seating]) -> str:
    """Name some of a game's seatings as briefly as is true: `5 teams`, `3–4 players`, or each in full."""
    names = []
    for noun in "player", "team":
        number = {seating: (seating.players or 0) if noun == "player" else len(seating.teams) for seating in of}
        numbers = {number.get(seating, 0) for seating in some}
        if 0 not in numbers and {seating for seating in of if number[seating] in numbers} == set(some):
            names.append((len(spans(numbers)), f"{spans(numbers)} {noun}{'' if numbers == {1} else 's'}"))
    if len(set(some)) == len(set(of)) and names:
        return names[0][1]
    return min(names, key=lambda name: name[0])[1] if names else listing(some)
