"""The search itself: which candidates get more games, which one is chosen, and whether fresh seeds agree.

Every decision is made between rounds, from whole rounds' counts, so it does not matter how the work was spread.
"""

import itertools
from collections.abc import Callable, Sequence

from punchboard.tuning.candidates import Candidate

FIRST_GAMES = 20
"""The first round takes a tenth of the budget, or up to a third if it needs that to give each candidate this many."""
GIVING_UP = 0.25
"""A confirmation stops when a target has less chance than this, which leaves its games for the next candidate."""
MOST_RUNS = 4
"""A candidate in a close race gets at most this many times `--games`, in the search and again in its confirmation."""
MOST_TRIES = 3
"""This many candidates may be confirmed, if the first ones fail."""

Play = Callable[[Sequence[Candidate], int, int], None]
"""This brings candidates up to a number of games at each seating, on the seeds that begin at an offset."""


def budget_for(candidates: int, games: int) -> int:
    """Return the most games at each seating: a fifth of a full sweep, or somewhat more if there are few candidates."""
    return max(games * candidates // 5, games * min(candidates + 2, 8), 3 * candidates)


class Race:
    def __init__(self, candidates: Sequence[Candidate], current: Candidate, games: int, play: Play) -> None:
        """`current` is the game as it is, which may be one of the candidates."""
        self._candidates = sorted(candidates, key=lambda each: each.change)
        self._current, self._games, self._play = current, games, play
        self._left = budget_for(len(candidates), games)
        self._reserve = games * max(1, min(3, self._left // games // 3))
        share = self._left // len(candidates)
        self._level = max(1, min(max(share // 10, FIRST_GAMES), share // 3, games))
        """The candidates that are still in the race have had this many games."""

    def _spend(self, candidates: Sequence[Candidate], level: int, offset: int = 0) -> None:
        self._left -= sum(max(0, level - each.played) for each in candidates)
        self._play(candidates, level, offset)

    def measure_current(self) -> None:
        self._spend([self._current], max(self._level, self._games // 4))

    def screen(self) -> None:
        """Give every candidate a few games."""
        self._spend(self._candidates, self._level)

    def narrow(self) -> None:
        """Double the games, round after round, for the candidates that could still be the answer."""
        while self._level < MOST_RUNS * self._games:
            self._level = level = min(2 * self._level, MOST_RUNS * self._games)
            spare, chosen, cost = self._left - self._reserve, list[Candidate](), 0
            for candidate in self._worth_more_games():
                more = max(0, level - candidate.played)
                # A round takes a third of what is left, or more if that would not pay for two candidates.
                if cost + more > (spare if len(chosen) < 2 else spare // 3):
                    break
                chosen.append(candidate)
                cost += more
            if not chosen:
                return
            self._spend(chosen, level)

    def _worth_more_games(self) -> list[Candidate]:
        hopeful = [each for each in self._candidates if not each.surely_missed]
        if not hopeful:
            # Nothing will do, and it only remains to tell the nearest misses apart.
            sound = [each for each in self._candidates if not each.fault and self._level <= self._games // 2]
            return sorted(sound, key=lambda each: each.miss)[:4]
        sure = next((each for each in hopeful if each.surely_met), None)
        smaller = [each for each in hopeful if not sure or each.change < sure.change]
        # The likeliest to be the smallest change that works with two standard errors to spare alternate with the
        # likeliest with one, so that the budget does not all go on candidates that sit right on a limit.
        safe, close = (_likeliest_answers(smaller, games) for games in (self._games / 4, self._games))
        order = itertools.chain(*zip(safe, close, strict=True))
        # Of many candidates, one may look sure by luck, so it plays on until it has had a fair number of games.
        unproven = [sure] if sure and sure.played < self._games // 4 else []
        return unproven + list(dict.fromkeys(order))

    def confirm(self) -> tuple[Candidate, Candidate]:
        """Choose a candidate, and return it with a copy of it that has been played on seeds of its own."""
        offset, tried = MOST_RUNS * self._games, dict[Candidate, Candidate]()
        while len(tried) < MOST_TRIES and (not tried or self._left >= self._games):
            untried = [each for each in self._candidates if each not in tried and not each.fault]
            if tried and all(each.surely_missed for each in untried):
                break
            choice = _choose(untried)
            tried[choice] = fresh = Candidate(choice.values, choice.change)
            for runs in range(1, MOST_RUNS + 1):
                self._spend([fresh], runs * self._games, offset)
                doubtful = fresh.fault or any(reading.chance < GIVING_UP for reading in fresh.readings)
                if fresh.surely_met or doubtful or self._left < self._games:
                    break
            if fresh.met:
                break
            offset += fresh.played
        return min(tried.items(), key=lambda pair: (bool(pair[1].fault), pair[1].miss))


def _likeliest_answers(candidates: Sequence[Candidate], games: float) -> list[Candidate]:
    """Sort by the chance that a candidate meets the targets and no smaller change does. The smallest come in first.

    A candidate must meet the targets with a standard error of so many `games` to spare.
    """
    chances, none_yet = {}, 1.0
    for _, alike in itertools.groupby(candidates, key=lambda each: each.change):
        reached = none_yet
        for each in alike:
            chance = each.chance_with_room(games)
            chances[each] = reached * chance
            none_yet *= 1 - chance
    return sorted(chances, key=lambda each: -chances[each])


def _choose(candidates: Sequence[Candidate]) -> Candidate:
    """Take the smallest change that surely holds, or is nearly as likely to as any, or else the nearest miss.

    The game as it is needs only to be on target, so that luck does not have a sound game changed.
    """
    if met := [each for each in candidates if each.met]:
        bar = 0.9 * max(each.chance for each in met)
        likely = [each for each in met if each.surely_met] or [each for each in met if each.chance >= bar]
        likely += [each for each in met if not each.change]
        return min(likely, key=lambda each: (each.change, -each.chance))
    if hopeful := [each for each in candidates if not each.surely_missed]:
        return max(hopeful, key=lambda each: each.chance)
    return min(candidates, key=lambda each: (each.miss, each.change))
