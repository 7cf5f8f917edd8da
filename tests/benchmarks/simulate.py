"""Time Orchard's setup and questions beside a bare loop that does the same. Fails below a tenth of its rate."""

import random
import statistics
import sys
import time
from pathlib import Path

from punchboard.checks.simulation import simulate
from punchboard.game.loading import load_game

RUNS, ROUNDS = 20_000, 5
ORCHARD = load_game(Path(__file__).parents[1] / "games" / "orchard")
DECK = [("apple", 1)] * 12 + [("pear", 2)] * 10 + [("plum", 2)] * 8 + [("cherry", 3)] * 8 + [("quince", 6)] * 2


def bare(players):
    shuffle, deck, no_apple, points = random.Random(1).shuffle, DECK[:], [0] * players, 0
    for _ in range(RUNS):
        shuffle(deck)
        for seat in range(players):
            no_apple[seat] += not any(kind == "apple" for kind, _ in deck[5 * seat : 5 * seat + 5])
        points += sum(worth for _, worth in deck[5 * players : 5 * players + 3])
    return [sum(no_apple) / players / RUNS, points / RUNS]


def punchboard(players):
    return [answer.mean for answer in simulate(ORCHARD, players=players, runs=RUNS).seatings[0].answers]


def rate(work, players):
    start = time.process_time()
    no_apple, points = work(players)
    assert abs(no_apple - 0.14936) < 0.01 and abs(points - 6.3) < 0.1
    return RUNS / (time.process_time() - start)


shares = []
for players in 2, 3, 4:
    rounds = [(rate(punchboard, players), rate(bare, players)) for _ in range(ROUNDS)]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    shares.append(ours / theirs)
    print(f"{players} players: {ours:,.0f} setups a second, a bare loop {theirs:,.0f}: {shares[-1]:.0%} of its rate")
sys.exit(min(shares) < 0.1)
