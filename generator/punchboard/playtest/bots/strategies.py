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
from punchboard.playtest.engine.model import Piece
from punchboard.playtest.engine.script import Script

MAX_BUDGET = 100_000
GREEDY_TRIES = 4
"""The greedy bot tries each option at most this many times."""
HORIZON = 40
"""After this many decisions, a rollout stops and is judged by the game's `evaluate`."""
BLIND_HORIZON = 300
"""A game with no `evaluate` is played on for this many decisions, and then judged by its scores."""


def candidates(match: Match, question: Question, most: int) -> list[Reply]:
    """List the different answers in random order, or a sample of them if there are more than `most`."""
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
    """Pick up to `most` options, counting as one the pieces that are seen to be alike and lie in the same zone."""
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
    """Put each rollout's prospect on one scale, where winning outweighs any difference in the evaluation."""
    standings = [prospect.standing for prospects in tried.values() for prospect in prospects] or [0]
    weight = 2 * (max(standings) - min(standings)) or 1
    return {
        answer: [result * weight + standing for result, standing in prospects] or [-math.inf]
        for answer, prospects in tried.items()
    }


@dataclass(frozen=True)
class Greedy:
    """This bot takes the answer that looks best at the end of the turn."""

    budget: int = 24

    def __call__(self, match: Match, question: Question) -> Reply:
        tried: dict[Reply, list[Prospect]] = {each: [] for each in candidates(match, question, max(2, self.budget))}
        if len(tried) == 1:
            return next(iter(tried))
        rollouts, world = Rollouts(match, question), match.random.getrandbits(30)
        with rollouts.borrowed():
            for attempt in range(max(1, min(GREEDY_TRIES, self.budget // len(tried)))):
                for answer, prospects in tried.items():
                    if prospect := rollouts.play(answer, world, attempt, sweep=attempt):
                        prospects.append(prospect)
                if not rollouts.open_ended:
                    break
        worth = _worth(tried)
        # What follows is partly the player's own to choose, and partly luck: hence both the best and the mean.
        return max(worth, key=lambda answer: max(worth[answer]) + fmean(worth[answer]))


@dataclass(frozen=True)
class Search:
    """This bot searches by sequential halving over determinised rollouts.

    Each round plays every remaining answer through the same redeals, and then drops the worse half. The budget of
    rollouts is split evenly among the rounds.
    """

    budget: int = 64

    def __call__(self, match: Match, question: Question) -> Reply:
        answers = candidates(match, question, max(2, self.budget // 3))
        tried: dict[Reply, list[Prospect]] = {answer: [] for answer in answers}
        policy, left = RolloutPolicy(), self.budget
        rollouts = Rollouts(match, question, policy.answer)
        judged = match.script.evaluate is not None
        turns = min(len(match.table.players), 6) if judged else BLIND_HORIZON
        horizon = HORIZON if judged else BLIND_HORIZON
        with rollouts.borrowed():
            while len(tried) > 1:
                rounds_left = math.ceil(math.log2(len(tried)))
                worlds = max(1, left // rounds_left // len(tried))
                left -= worlds * len(tried)
                for _ in range(worlds):
                    world = match.random.getrandbits(30)
                    for answer, prospects in tried.items():
                        rollout = partial(rollouts.play, answer, world, turns=turns, decisions=horizon)
                        if prospect := policy.play_and_learn(rollout):
                            prospects.append(prospect)
                worth = _worth(tried)
                ranked = sorted(worth, key=lambda answer: -fmean(worth[answer]))
                kept = math.ceil(len(ranked) / 2) if left > 0 else 1
                tried = {answer: tried[answer] for answer in ranked[:kept]}
        return next(iter(tried))


@dataclass(frozen=True)
class CustomBot:
    """This bot calls one of the functions in the game's own `BOTS`."""

    name: str
    choose: Callable[..., Any]
    otherwise: Bot = at_random
    """This bot answers the questions for which `choose` returns None."""

    def __call__(self, match: Match, question: Question) -> Reply:
        rollouts, options = Rollouts(match, question), list(question.options)
        with rollouts.borrowed():
            rollouts.redeal(match.random.getrandbits(30), 0)
            chosen = self.choose(match.table, question.speaker, question.prompt, options[:])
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
        raise Problem("rules-error", message, match.script.place_of(getattr(self.choose, "__name__", "BOTS")), hint)


def _positions(chosen: Sequence[Any], options: list[Any]) -> list[int]:
    positions = []
    for each in chosen:
        positions.append(options.index(each))
        options[positions[-1]] = object()
    return positions


def make_bot(name: str, script: Script) -> Bot:
    """Make a bot from a name such as `greedy`, `search:200` with its budget, or `own+greedy`."""
    own, plus, rest = name.partition("+")
    if plus and name not in script.bots:
        if own not in script.bots:
            hint = f"before a +, name one of the BOTS in rules.py; {suggest(own, script.bots, 'bots')}"
            raise Problem("bad-option", f"--bots: the game has no bot {quote(own)} of its own", hint=hint)
        return CustomBot(own, script.bots[own], make_bot(rest, script))
    kind, colon, budget = name.partition(":")
    with_budget: dict[str, Callable[..., Bot]] = {"greedy": Greedy, "search": Search}
    if kind in with_budget:
        if colon and not (budget.isdecimal() and len(budget) < 10 and 2 <= int(budget) <= MAX_BUDGET):
            hint = f"it is how many games to imagine for each choice, from 2 to {MAX_BUDGET:,}, as in {kind}:200"
            raise Problem("bad-option", f"--bots: {quote(budget)} is not a budget", hint=hint)
        return with_budget[kind](int(budget)) if colon else with_budget[kind]()
    if name == "random":
        return at_random
    if name in script.bots:
        return CustomBot(name, script.bots[name])
    hint = suggest(name, ["random", *with_budget, *script.bots], "bots")
    raise Problem("bad-option", f"--bots: there is no bot {quote(name)}", hint=hint)
