"""Count the false alarms of `simulate` on setups whose odds are known by arithmetic, and its catches of real faults.

Give a number of seeds, 400 by default. It fails if a rate is beyond its promise by more than chance explains.
"""

import json
import sys
import tempfile
from collections import Counter
from math import comb, sqrt
from pathlib import Path

from punchboard import api

SEEDS = range(int(sys.argv[1]) if sys.argv[1:] else 400)
FOLDER = tempfile.TemporaryDirectory()
CARDS = [
    {"name": "Ace", "ace": 1, "gold": 1, "count": 4},
    {"name": "Hoard", "ace": 0, "gold": 100, "count": 1},
    {"name": "Other", "ace": 0, "gold": 2, "count": 47},
]
FAIR = [
    {"shuffle": "deck"},
    {"deal": 5, "from": "deck", "to": "hand", "each": "player"},
    {"roll": "3d6", "as": "luck", "each": "player"},
]


def aces(least):
    return sum(comb(4, n) * comb(48, 5 - n) for n in range(least, 5)) / comb(52, 5)


# None of these gets an exact answer, which would leave nothing to chance.
QUESTIONS = {
    "common event": ("total(hand, 'ace') >= 1", aces(1)),
    "rare event": ("total(hand, 'ace') >= 3", aces(3)),
    "ordinary number": ("luck", 10.5),
    "number with a rare prize": ("total(hand, 'gold')", 5 * (4 + 100 + 94) / 52),
    "number that is nearly always 0": ("50 if luck == 18 else 0", 50 / 216),
}
beyond = []


def game(players, questions, setup=None):
    # A fair setup leaves out the cards or the dice if no question is about them.
    asked = " ".join(each["ask"] for each in questions)
    setup = setup or FAIR[:2] * ("hand" in asked) + FAIR[2:] * ("luck" in asked)
    folder = Path(tempfile.mkdtemp(dir=FOLDER.name))
    components = {"deck": {"items": CARDS}}
    text = {"players": players, "parameters": {"burn": 0}, "components": components, "setup": setup}
    (folder / "game.yaml").write_text(json.dumps(text | {"questions": questions}), encoding="utf-8")
    return api.load(folder)


def question(name, expect=None):
    ask, truth = QUESTIONS[name]
    return {"name": name, "each": "player", "ask": ask, "expect": expect or f"{truth:.12f}"}


def count(loaded, runs, seeds=SEEDS, **options):
    """Count the seeds that give each finding, and those on which the first interval misses the truth."""
    found = Counter()
    for seed in seeds:
        result = api.simulate(loaded, runs=runs, seed=seed, **options)
        found.update({each.code for each in result.diagnostics if each.code != "sweep"})
        found["sweep"] += any(each.code == "sweep" and " moves " in each.message for each in result.diagnostics)
        first = result.seatings[0].answers[0]
        found["outside"] += not first.low <= QUESTIONS[first.question.name][1] <= first.high
    return found


def tell(label, found, promises, seeds=SEEDS):
    print(f"{label}: " + ", ".join(f"{code} {found[code]}" for code in promises) + f" of {len(seeds)}", flush=True)
    for code, rate in promises.items():
        if rate and found[code] > rate * len(seeds) + 3 * sqrt(rate * len(seeds)):
            beyond.append(f"{label}: {code}")


PROMISES = {"unfair": 0.01, "expectation-missed": 0.01, "outside": 0.05}
FEWER = SEEDS[: len(SEEDS) // 4]

print("Fair deals, with the true figure as the target")
for name in QUESTIONS:
    for players, runs in (2, 5), (2, 30), (10, 30), (4, 200):
        tell(f"  {name}, {players} players, {runs} runs", count(game(players, [question(name)]), runs), PROMISES)
everything = [question(name) for name in QUESTIONS]
tell("  all five, 2 to 10 players, 40 runs", count(game("2..10", everything), 40, FEWER), PROMISES, FEWER)
rare = game(6, [question("rare event")])
tell("  rare event, 6 players, 1000 runs", count(rare, 1000, FEWER), PROMISES, FEWER)

print("Targets that are met, at 2 players and 100 runs")
# The mean of 200 rolls of 3d6 has this standard error.
error = sqrt(35 / 4 / 200)
for errors, promise in (0, 0.5), (2, 0.025), (3, 0.01):
    loaded = game(2, [question("ordinary number", f"at least {10.5 - errors * error:.6f}")])
    tell(f"  by {errors} standard errors", count(loaded, 100), {"near-miss": promise, "expectation-missed": 0.01})

print("Sweeps of a number that changes the deals but not the odds")
burning = [FAIR[0], {"pick": "burn", "from": "deck", "to": "ashes"}, *FAIR[1:]]
for players, runs in (2, 30), (10, 30), (2, 200):
    for name in "common event", "number that is nearly always 0":
        found = count(game(players, [question(name)], burning), runs, FEWER, sweep={"burn": [0, 1, 2]})
        tell(f"  {name}, {players} players, {runs} runs", found, {"sweep": 0.01, "unfair": 0.01}, FEWER)

print("Real faults, which should be caught")
FEW = SEEDS[:20]
extra = [*FAIR, {"deal": 1, "from": "deck", "to": "hand", "each": "player", "if": "player == 1"}]
for name, runs in ("common event", 1000), ("common event", 3000):
    found = count(game(4, [question(name)], extra), runs, FEW)
    tell(f"  a sixth card for one of 4 players, {name}, {runs} runs", found, {"unfair": None}, FEW)
planted = [{"deal": 1, "from": "deck", "to": "hand", "each": "player", "if": "player == 1"}, *FAIR]
found = count(game(4, [question("rare event")], planted), 3000, FEW)
tell("  an ace in advance for one of 4 players, rare event, 3000 runs", found, {"unfair": None}, FEW)
found = count(game(2, [question("common event", "below 30%")]), 2000, FEW)
tell(f"  {aces(1):.0%} for a target of below 30%, 2000 runs", found, {"expectation-missed": None}, FEW)
dealing = [FAIR[0], FAIR[1] | {"deal": "5 + burn"}]
found = count(game(2, [question("common event")], dealing), 2000, FEW, sweep={"burn": [0, 1]})
tell("  a sweep from 5 cards to 6, common event, 2000 runs", found, {"sweep": None}, FEW)
sys.exit("Beyond the promise: " + "; ".join(beyond) if beyond else 0)
