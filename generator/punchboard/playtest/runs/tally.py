"""Counts of what happened in many games. All are whole numbers, so the order of adding them up changes nothing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields

from punchboard.diagnostics import Diagnostic
from punchboard.game.seatings import Seating
from punchboard.playtest.engine.match import Match
from punchboard.playtest.engine.model import design_key, eyes_of
from punchboard.playtest.engine.table import GameOver, Table, scores_of, side_of, sides_of

TalliedDesign = tuple[str, str]
"""A design is known by its component's id and its pieces' name."""
Use = tuple[TalliedDesign, int, int, int, tuple[str, ...]]
"""A use records what became of one design in one game.

It holds the design, how many seats used it and won, how many used it, how many won, and the kinds of its users. A
seat's kind is its role and its bot, and the kinds are left out if all seats are alike.
"""


def _seat_kinds(table: Table, bots: Sequence[str]) -> list[tuple[int, str]]:
    """List each seat's bit and kind, or nothing if all seats are alike."""
    if len(set(bots)) == 1 and not any(player.role for player in table.players):
        return []
    return [
        (eyes_of(player, table), f"{player.role}/{bots[side_of(table, player).number - 1]}") for player in table.players
    ]


def _use_counts(users: int, winners: int, seat_kinds: list[tuple[int, str]]) -> tuple[int, int, int, tuple[str, ...]]:
    kinds = tuple(sorted(kind for seat, kind in seat_kinds if seat & users))
    return (users & winners).bit_count(), users.bit_count(), winners.bit_count(), kinds


@dataclass
class Tally:
    games: int = 0
    decisions: int = 0
    endings: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Endings are counted by status and name."""
    actions: Counter[str] = field(default_factory=Counter)
    action_games: Counter[str] = field(default_factory=Counter)
    chosen: Counter[Use] = field(default_factory=Counter)
    recorded: Counter[Use] = field(default_factory=Counter)

    # The counts in this group are of finished games only.
    turns: Counter[int] = field(default_factory=Counter)
    sharers: Counter[int] = field(default_factory=Counter)
    """Games are counted by how many seats, teams or roles won them."""
    wins: Counter[tuple[str, int]] = field(default_factory=Counter)
    """Wins are counted by seat or team, and by how many shared the win."""
    role_wins: Counter[tuple[str, int]] = field(default_factory=Counter)
    roles: Counter[str] = field(default_factory=Counter)
    kinds: Counter[tuple[str, bool]] = field(default_factory=Counter)
    """In games with a winner, seats are counted by their kind and by whether they won."""
    bots: Counter[tuple[str, int, int, int]] = field(default_factory=Counter)
    """Games are counted by bot, how many of its sides won, how many sides it played, and how many sides won in all."""
    scores: Counter[float] = field(default_factory=Counter)
    top_scores: Counter[float] = field(default_factory=Counter)
    margins: Counter[float] = field(default_factory=Counter)

    seeds: dict[tuple[str, str], int] = field(default_factory=dict)
    """For each ending, this is the seed of the first game that had it."""
    imagined_errors: dict[Diagnostic, None] = field(default_factory=dict)

    def count(self, match: Match, over: GameOver, seed: int, bots: Sequence[str]) -> None:
        """Add the game that has just ended. `bots` has a name for each seat, or for each team."""
        table, usage, winners = match.table, match.usage, over.winners
        self.games += 1
        self.decisions += match.decisions
        self.endings[over.status, over.ending] += 1
        self.seeds.setdefault((over.status, over.ending), seed)
        self.actions.update(usage.actions)
        self.action_games.update(usage.actions.keys())
        self.imagined_errors |= match.imagined_errors
        seat_kinds = _seat_kinds(table, bots)
        if winners:
            self.kinds.update((kind, bool(seat & winners)) for seat, kind in seat_kinds)
        for counts, used in (self.chosen, usage.chosen), (self.recorded, usage.recorded):
            users: dict[TalliedDesign, int] = {}
            for design, eyes in used.items():
                key = design_key(design)
                users[key] = users.get(key, 0) | eyes
            use_counts = {eyes: _use_counts(eyes, winners, seat_kinds) for eyes in set(users.values())}
            counts.update([(key, *use_counts[eyes]) for key, eyes in users.items()])
        if over.status == "finished":
            self._count_finished(table, over, bots)

    def _count_finished(self, table: Table, over: GameOver, bots: Sequence[str]) -> None:
        self.turns[table.turn] += 1
        winning = [side for side in sides_of(table) if over.won_by(side)]
        self.wins.update((str(side), len(winning)) for side in winning)
        self.roles.update({str(player.role) for player in table.players if player.role})
        roles = {str(player.role) for player in table.players if player.role and over.won_by(player)}
        self.role_wins.update((role, len(roles)) for role in roles)
        self.sharers[len(roles or winning)] += 1
        if winning:
            for name in set(bots):
                own = sum(bots[side.number - 1] == name for side in winning)
                self.bots[name, own, bots.count(name), len(winning)] += 1
        scores = sorted((round(float(score), 4) for score in scores_of(table)), reverse=True)
        self.scores.update(scores)
        self.top_scores[scores[0]] += 1
        if len(scores) > 1:
            self.margins[round(scores[0] - scores[1], 4)] += 1

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.decisions += other.decisions
        for each in fields(self):
            if isinstance(counts := getattr(self, each.name), Counter):
                counts.update(getattr(other, each.name))
        for ending, seed in other.seeds.items():
            self.seeds[ending] = min(seed, self.seeds.get(ending, seed))
        self.imagined_errors |= other.imagined_errors

    def with_status(self, status: str) -> int:
        return sum(count for (each, _), count in self.endings.items() if each == status)


@dataclass(eq=False)
class Trial:
    """A trial is the games at one seating of one variant."""

    seating: Seating
    variant: Mapping[str, str]
    designs: Mapping[TalliedDesign, int]
    """The table has this many copies of each design."""
    tally: Tally = field(default_factory=Tally)
