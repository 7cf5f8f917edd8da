"""The bots. Those that think do so only on redealt tables, so they cannot use what their seat does not know."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from statistics import fmean
from typing import Any

from punchboard.diagnostics import Problem, quote, suggest
from punchboard.playtest.bots.rollout_policy import RolloutPolicy
from punchboard.playtest.bots.rollouts import Prospect, Rollouts
from punchboard.playtest.engine.asking import Question, Reply
from punchboard.playtest.engine.match import Bot, Match, at_random
from punchboard.playtest.engine.pieces import Piece
from punchboard.playtest.engine.script import Script

MAX_BUDGET = 100_000
GREEDY_TRIES = 4
"""Of one option, at most."""
HORIZON = 40
"""Decisions after which an imagined game is judged by the game's evaluation."""
BLIND_HORIZON = 300
"""The same for a game with no evaluation, which is judged by its scores."""


def candidates(match: Match, question: Question, most: int) -> list[Reply]:
    """The different answers in random order, or a sample of them."""
    random, count, sizes = match.random, len(question.options), question.sizes
    found: list[Reply]
    if sizes is None:
        found = [*_distinct(match, question, most)]
    elif count <= 100 and sum(math.comb(count, size) for size in sizes) <= most:
        found = [some for size in sizes for some in combinations(range(count), size)]
    else:
        ends = [tuple(range(sizes[-1])), tuple(range(count - sizes[-1], count)), tuple(range(sizes[0]))]
        found = list(dict.fromkeys([*ends, *(question.at_random(random.random) for _ in range(2 * most))]))[:most]
    random.shuffle(found)
    return found


def _distinct(match: Match, question: Question, most: int) -> list[int]:
    distinct: dict[object, int] = {}
    for index, option in enumerate(question.options):
        alike = isinstance(option, Piece) and match.table.sees(question.who, option)
        distinct.setdefault((type(option), option.zone) if alike else index, index)
    found = list(distinct.values())
    if len(found) <= most:
        return found
    # Each kind of action gets a look, however many ways there are to take another.
    match.random.shuffle(found)
    taken: dict[str, int] = {}
    ranks = {}
    for index in found:
        option = question.options[index]
        head = option[0] if isinstance(option, tuple) and option else option
        kind = head if isinstance(head, str) else ""
        ranks[index] = taken[kind] = taken.get(kind, 0) + 1
    return sorted(found, key=ranks.__getitem__)[:most]


def _worth(tried: dict[Reply, list[Prospect]]) -> dict[Reply, list[float]]:
    """On one scale, where winning outweighs any difference in the evaluation."""
    standings = [prospect.standing for prospects in tried.values() for prospect in prospects] or [0]
    weight = 2 * (max(standings) - min(standings)) or 1
    return {
        answer: [result * weight + standing for result, standing in prospects] or [-math.inf]
        for answer, prospects in tried.items()
    }


@dataclass(frozen=True)
class Greedy:
    """Takes what looks best at the end of this turn."""

    budget: int = 24

    def __call__(self, match: Match, question: Question) -> Reply:
        tried: dict[Reply, list[Prospect]] = {each: [] for each in candidates(match, question, max(2, self.budget))}
        if len(tried) == 1:
            return next(iter(tried))
        branches, world = Rollouts(match, question), match.random.getrandbits(30)
        with branches.borrowed():
            for attempt in range(max(1, min(GREEDY_TRIES, self.budget // len(tried)))):
                for answer, prospects in tried.items():
                    if prospect := branches.try_out(answer, world, attempt, sweep=attempt):
                        prospects.append(prospect)
                if not branches.open_ended:
                    break
        worth = _worth(tried)
        # What follows is partly the player's own to choose, and partly luck: hence both the best and the mean.
        return max(worth, key=lambda answer: max(worth[answer]) + fmean(worth[answer]))


@dataclass(frozen=True)
class Search:
    """Plays every answer on through the same redeals, and again and again drops the worse half."""

    budget: int = 64

    def __call__(self, match: Match, question: Question) -> Reply:
        tried: dict[Reply, list[Prospect]] = {e: [] for e in candidates(match, question, max(2, self.budget // 3))}
        lessons, left = RolloutPolicy(), self.budget
        branches = Rollouts(match, question, lessons.answer)
        judged = match.script.evaluate is not None
        turns = min(len(match.table.players), 6) if judged else BLIND_HORIZON
        horizon = HORIZON if judged else BLIND_HORIZON
        with branches.borrowed():
            while len(tried) > 1:
                worlds = max(1, left // math.ceil(math.log2(len(tried))) // len(tried))
                left -= worlds * len(tried)
                for _ in range(worlds):
                    world = match.random.getrandbits(30)
                    for answer, prospects in tried.items():
                        if found := lessons.practised(partial(branches.try_out, answer, world, 0, turns, horizon)):
                            prospects.append(found)
                worth = _worth(tried)
                ranked = sorted(worth, key=lambda answer: -fmean(worth[answer]))
                tried = {answer: tried[answer] for answer in ranked[: (len(ranked) + 1) // 2 if left > 0 else 1]}
        return next(iter(tried))


@dataclass(frozen=True)
class CustomBot:
    """One of the game's own `BOTS`."""

    name: str
    choose: Callable[..., Any]
    otherwise: Bot = at_random
    """For the questions that it leaves."""

    def __call__(self, match: Match, question: Question) -> Reply:
        branches, options = Rollouts(match, question), list(question.options)
        with branches.borrowed():
            branches.redeal(match.random.getrandbits(30), 0)
            chosen = self.choose(match.table, question.who._speaker, question.prompt, options[:])
        if chosen is None:
            return self.otherwise(match, question)
        try:
            if question.sizes is None:
                return options.index(chosen)
            if len(chosen) >= question.sizes[0]:
                return tuple(sorted(_positions(chosen[: question.sizes[-1]], options)))
        except (ValueError, TypeError):
            pass
        message = f"the bot {quote(self.name)} gave an answer that {quote(question.prompt)} does not allow"
        hint = "return one of the options (a list of them for ask.some), or None to choose at random"
        raise Problem("rules-error", message, match.script._defined(getattr(self.choose, "__name__", "BOTS")), hint)


def _positions(chosen: Sequence[Any], options: list[Any]) -> list[int]:
    positions = []
    for each in chosen:
        positions.append(options.index(each))
        options[positions[-1]] = object()
    return positions


def make_bot(name: str, script: Script) -> Bot:
    """From a name such as `greedy`, or `search:200` with its budget, or `own+greedy`."""
    own, plus, rest = name.partition("+")
    if plus and name not in script.bots:
        if own not in script.bots:
            hint = f"before a +, name one of the BOTS in rules.py; {suggest(own, script.bots, 'bots')}"
            raise Problem("bad-option", f"--bots: the game has no bot {quote(own)} of its own", hint=hint)
        return CustomBot(own, script.bots[own], make_bot(rest, script))
    kind, colon, budget = name.partition(":")
    thinkers: dict[str, Callable[..., Bot]] = {"greedy": Greedy, "search": Search}
    if kind in thinkers:
        if colon and not (budget.isdecimal() and len(budget) < 10 and 2 <= int(budget) <= MAX_BUDGET):
            hint = f"it is how many games to imagine for each choice, from 2 to {MAX_BUDGET:,}, as in {kind}:200"
            raise Problem("bad-option", f"--bots: {quote(budget)} is not a budget", hint=hint)
        return thinkers[kind](int(budget)) if colon else thinkers[kind]()
    if name == "random":
        return at_random
    if name in script.bots:
        return CustomBot(name, script.bots[name])
    hint = suggest(name, ["random", *thinkers, *script.bots], "bots")
    raise Problem("bad-option", f"--bots: there is no bot {quote(name)}", hint=hint)
