"""The speed of random play: python tests/benchmarks/playtest.py [GAME] [--games N]

Decisions a second of CPU time, dealing and counting included, and questions with one possible answer left out. Beside
it, RLCard's gin rummy if `rlcard` is installed. Then one job against two by the clock, which needs two idle cores.
"""

import argparse
import random
import time
from statistics import median

from punchboard.api import playtest


def decisions(name):
    began = time.process_time()
    made = sum(each.trial.tally.decisions for each in playtest(name, games=300).seatings)
    return made / (time.process_time() - began)


def gin_rummy(seconds=1):
    """Steps a second, with no observations encoded."""
    try:
        from rlcard.games.gin_rummy import Game
    except ImportError:
        return None
    game, chance, steps, began = Game(), random.Random(1), 0, time.process_time()
    while time.process_time() - began < seconds:
        game.init_game()
        while not game.is_over():
            game.step(chance.choice(game.judge.get_legal_actions()))
            steps += 1
    return steps / (time.process_time() - began)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", nargs="?", default="rummy-runner", metavar="GAME")
    parser.add_argument("--games", type=int, default=10_000, help="for comparing jobs; 0 leaves that out")
    flags = parser.parse_args()
    playtest(flags.name, games=1)
    # In turns, so that a busy machine slows both alike.
    ours, theirs = zip(*((decisions(flags.name), gin_rummy()) for _ in range(5)), strict=True)
    print(f"{flags.name}: {median(ours):,.0f} decisions a second")
    if theirs[0]:
        steps = median(theirs)
        print(f"RLCard's gin rummy: {steps:,.0f} steps a second; ours is {median(ours) / steps:.1f} times that")
    else:
        print("RLCard is not installed")
    seconds = []
    for jobs in (1, 2) if flags.games else ():
        began = time.perf_counter()
        playtest(flags.name, games=flags.games, jobs=jobs)
        seconds.append(time.perf_counter() - began)
        print(f"--jobs {jobs}: {seconds[-1]:.1f} s, {seconds[0] / seconds[-1]:.2f} times one job")


if __name__ == "__main__":
    main()
