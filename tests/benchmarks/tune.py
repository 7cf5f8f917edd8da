"""Whether `tune` finds a known answer, and for how many games: python tests/benchmarks/tune.py

Two players race with a die. One has a head start, and a cell sets how far a six goes. Every candidate's true length and
seat gap are worked out exactly, so each run is judged by the truth and not by its own games. The exit status is 1
unless 9 runs in 10 truly meet the targets, each with at most a fifth of the games of a full sweep.
"""

import argparse
import itertools
import sys
import tempfile
from collections import Counter
from functools import cache
from pathlib import Path
from statistics import mean

from punchboard import api

GAME = """
players: 2
parameters: { goal: 12, head_start: 0 }
components:
  boots: { items: [{ name: Six, stride: 6 }] }
"""
RULES = """
def start(table):
    table.players[1].score = table.params.head_start

def turn(table, ask):
    (rolled,) = table.roll()
    table.current.score += table.boots.top.stride if rolled == 6 else rolled
    if table.current.score >= table.params.goal:
        table.end("Home", table.current)
"""
NOW = {"goal": 12, "head_start": 0, "boots:Six.stride": 6}
# Each search has what it varies, the range of turns that it wants, and the seat gap to stay below.
SEARCHES = [
    ({"goal": range(10, 35), "head_start": range(4)}, (13, 15), 0.06),
    ({"goal": range(12, 32, 2), "head_start": range(5), "boots:Six.stride": [0, 3, 6, 9, 12]}, (15, 17), 0.05),
    ({"goal": range(10, 35), "head_start": range(4)}, (10, 16), 0.2),
]
GAMES = 1000


@cache
def rolls_needed(distance, stride):
    """Give the chance of needing each number of rolls."""
    chances, running = {}, {0: 1.0}
    for rolls in range(1, 120):
        moved = Counter()
        for (at, chance), step in itertools.product(running.items(), [1, 2, 3, 4, 5, stride]):
            moved[at + step] += chance / 6
        chances[rolls] = sum(chance for at, chance in moved.items() if at >= distance)
        running = {at: chance for at, chance in moved.items() if at < distance}
    return {rolls: chance for rolls, chance in chances.items() if chance > 1e-12}


def truth(values):
    goal, head_start, stride = (NOW | values).values()
    turns = first_wins = 0
    for (one, p), (two, q) in itertools.product(
        *(rolls_needed(goal - lead, stride).items() for lead in (0, head_start))
    ):
        turns += p * q * min(2 * one - 1, 2 * two)
        first_wins += p * q * (one <= two)
    return turns, abs(2 * first_wins - 1)


def search(folder, vary, turns, gap, seeds):
    def meets(values):
        true_turns, true_gap = truth(values)
        return turns[0] <= true_turns <= turns[1] and true_gap < gap

    def change(values):
        return sum(abs(value - NOW[name]) / (vary[name][-1] - vary[name][0]) for name, value in values.items())

    candidates = [dict(zip(vary, values, strict=True)) for values in itertools.product(*vary.values())]
    good = sorted(filter(meets, candidates), key=change)
    target = [f"turns: {turns[0]}..{turns[1]}", f"seat gap: below {gap:.0%}"]
    results, runs = [api.tune(folder, vary=vary, target=target, games=GAMES, seed=seed) for seed in seeds], len(seeds)
    found, shares = (
        sum(each.best in good for each in results),
        [each.games / GAMES / len(candidates) for each in results],
    )
    print(
        f"{len(candidates)} candidates, of which {len(good)} meet the targets; the smallest change is {good[0]}\n"
        f"  truly met in {found} of {runs} runs; "
        f"the smallest change in {sum(each.best == good[0] for each in results)}, "
        f"one of the three smallest in {sum(each.best in good[:3] for each in results)}\n"
        f"  said to be met in {sum(each.met for each in results)}, "
        f"wrongly in {sum(each.met and each.best not in good for each in results)}\n"
        f"  games, as a share of a full sweep: mean {mean(shares):.1%}, most {max(shares):.1%}",
        flush=True,
    )
    return found >= 0.9 * runs and max(shares) <= 0.2


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--seed", type=int, default=201, help="the first seed; try changes to the search on others")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "game.yaml").write_text(GAME)
        Path(folder, "rules.py").write_text(RULES)
        passed = [search(folder, *each, range(flags.seed, flags.seed + flags.runs)) for each in SEARCHES]
    return not all(passed)


if __name__ == "__main__":
    sys.exit(main())
