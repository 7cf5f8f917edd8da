"""Counts of what happened in many games. All are whole numbers, so the order of adding them up changes nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields

from punchboard.diagnostics import Diagnostic
from punchboard.playtest.engine.match import Match
from punchboard.playtest.engine.table import GameOver, Table

TalliedDesign = tuple[str, str]
"""A component's id and a piece's name."""
Use = tuple[TalliedDesign, int, int, int, tuple[str, ...]]
"""A design; how many seats used it and won, used it, and won; and its users' kinds, if seats differ in kind.

A seat's kind is its role and its bot.
"""


def _cast(table: Table, bots: Sequence[str]) -> list[tuple[int, str]]:
    """Each seat's bit and kind, or nothing if all are alike."""
    if len(set(bots)) == 1 and not any(player.role for player in table.players):
        return []
    sides = [(player.team if table.teams else player).number for player in table.players]
    return [(each._eyes, f"{each.role}/{bots[side - 1]}") for each, side in zip(table.players, sides, strict=True)]


def _shape(users: int, winners: int, cast: list[tuple[int, str]]) -> tuple[int, int, int, tuple[str, ...]]:
    kinds = tuple(sorted(kind for seat, kind in cast if seat & users))
    return (users & winners).bit_count(), users.bit_count(), winners.bit_count(), kinds


@dataclass
class Tally:
    games: int = 0
    decisions: int = 0
    endings: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By status and name."""
    actions: Counter[str] = field(default_factory=Counter)
    action_games: Counter[str] = field(default_factory=Counter)
    chosen: Counter[Use] = field(default_factory=Counter)
    recorded: Counter[Use] = field(default_factory=Counter)

    # Of finished games only:
    turns: Counter[int] = field(default_factory=Counter)
    sharers: Counter[int] = field(default_factory=Counter)
    """By the number of seats, teams or roles that won."""
    wins: Counter[tuple[str, int]] = field(default_factory=Counter)
    """By seat or team, and the number that shared the win."""
    role_wins: Counter[tuple[str, int]] = field(default_factory=Counter)
    roles: Counter[str] = field(default_factory=Counter)
    kinds: Counter[tuple[str, bool]] = field(default_factory=Counter)
    """Seats by kind and whether they won, in games with a winner."""
    bots: Counter[tuple[str, int, int, int]] = field(default_factory=Counter)
    """By bot, and how many sides it won with, it played, and won in all."""
    scores: Counter[float] = field(default_factory=Counter)
    top_scores: Counter[float] = field(default_factory=Counter)
    margins: Counter[float] = field(default_factory=Counter)

    seeds: dict[tuple[str, str], int] = field(default_factory=dict)
    """The first game with each ending."""
    slips: dict[Diagnostic, None] = field(default_factory=dict)

    def count(self, match: Match, over: GameOver, seed: int, bots: Sequence[str]) -> None:
        """`bots` has a name for each seat, or each team."""
        table, usage, winners = match.table, match.usage, over.winners
        self.games += 1
        self.decisions += match.decisions
        self.endings[over.status, over.ending] += 1
        self.seeds.setdefault((over.status, over.ending), seed)
        self.actions.update(usage.actions)
        self.action_games.update(usage.actions.keys())
        self.slips |= match.slips
        cast = _cast(table, bots)
        self.kinds.update((kind, bool(seat & winners)) for seat, kind in cast if winners)
        for counts, used in (self.chosen, usage.chosen), (self.recorded, usage.recorded):
            users: dict[TalliedDesign, int] = {}
            for design, eyes in used.items():
                key = design._component, design._title
                users[key] = users.get(key, 0) | eyes
            shapes = {eyes: _shape(eyes, winners, cast) for eyes in set(users.values())}
            counts.update([(key, *shapes[eyes]) for key, eyes in users.items()])
        if over.status != "finished":
            return
        self.turns[table.turn] += 1
        sides = table._sides()
        winning = [side for side in sides if side._eyes & winners]
        self.wins.update((str(side), len(winning)) for side in winning)
        self.roles.update({str(player.role) for player in table.players if player.role})
        roles = {str(player.role) for player in table.players if player.role and player._eyes & winners}
        self.role_wins.update((role, len(roles)) for role in roles)
        self.sharers[len(roles or winning)] += 1
        for name in set(bots) if winning else ():
            own = sum(bots[side.number - 1] == name for side in winning)
            self.bots[name, own, bots.count(name), len(winning)] += 1
        scores = sorted((round(float(score), 4) for score in table._scores()), reverse=True)
        self.scores.update(scores)
        self.top_scores[scores[0]] += 1
        self.margins.update(round(scores[0] - second, 4) for second in scores[1:2])

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.decisions += other.decisions
        for each in fields(self):
            if isinstance(counts := getattr(self, each.name), Counter):
                counts.update(getattr(other, each.name))
        for ending, seed in other.seeds.items():
            self.seeds[ending] = min(seed, self.seeds.get(ending, seed))
        self.slips |= other.slips

    def with_status(self, status: str) -> int:
        return sum(count for (each, _), count in self.endings.items() if each == status)
