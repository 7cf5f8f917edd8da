"""How often `playtest` finds a flaw that is not there: python tests/benchmarks/playtest_false_alarms.py [CODE ...]

Each case is a game without the flaw or, where the finding has a limit, one that sits exactly on it. Most cases feed
made-up counts to the code that writes the findings, since that is far cheaper than playing. The last ones are played.
The exit status is 1 if a rate is above the promised 1% beyond chance.
"""

import argparse
import itertools
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from types import SimpleNamespace

from punchboard import api
from punchboard.game.seatings import Seating
from punchboard.playtest.runs.figures import figures_of
from punchboard.playtest.runs.findings import findings
from punchboard.playtest.runs.tally import Tally, Trial
from punchboard.stats import FALSE_ALARMS, wilson

TABLES = {"2 players": [2], "2 to 6": range(2, 7), "12 players": [12], "30 players": [30]}
ENDINGS = [f"ending {number}" for number in range(10)]


def trial(chance, players, games, shared=0.0, designs=None):
    """Games that every seat is as likely to win. A share of them are won by two seats."""
    tally = Tally(games)
    ties = sum(chance.random() < shared for _ in range(games)) if shared else 0
    seats = [f"seat {number + 1}" for number in range(players)]
    tally.endings["finished", "Done"] = tally.turns[10] = games
    tally.sharers.update({1: games - ties, 2: ties})
    tally.wins.update((seat, 1) for seat in chance.choices(seats, k=games - ties))
    tally.wins.update((seat, 2) for _ in range(ties) for seat in chance.sample(seats, 2))
    return Trial(Seating(players), {}, designs or {}, tally)


def seats(chance, table, games):
    return [trial(chance, players, games) for players in table], {}


def shared_wins(chance, table, games):
    """One game in ten is a draw."""
    return [trial(chance, players, games, shared=0.1) for players in table], {}


def roles(chance, table, games):
    """Two roles each win half the games, and so that only they are judged, the seats win in turn."""
    trials, _ = seats(chance, table, games)
    for each in trials:
        each.tally.wins.clear()
        each.tally.roles.update(wolf=games, lamb=games)
        each.tally.role_wins.update((role, 1) for role in chance.choices(["wolf", "lamb"], k=games))
    return trials, {}


def endings(chance, table, games):
    """Ten endings each come in one game in ten."""
    trials, _ = seats(chance, table, games)
    for each in trials:
        each.tally.endings = Counter(("finished", name) for name in chance.choices(ENDINGS, k=games))
    return trials, {"endings": ENDINGS}


def actions(chance, table, games):
    """Ten actions are each used in one game in ten."""
    trials, _ = seats(chance, table, games)
    for each in trials:
        each.tally.actions.update(chance.choices(ENDINGS, k=games))
    return trials, {"actions": ENDINGS}


def bots(lead):
    def case(chance, table, games):
        trials, _ = seats(chance, table, games)
        for each in trials:
            others = each.seating.players - 1
            won = sum(chance.random() < 1 / (others + 1) + lead for _ in range(games))
            each.tally.bots.update({("one", 1, 1, 1): won, ("one", 0, 1, 1): games - won})
            each.tally.bots.update({("rest", 0, others, 1): won, ("rest", 1, others, 1): games - won})
        return trials, {}

    return case


def pieces(copies):
    """Each seat uses two pieces from the deck, which have nothing to do with who wins."""
    designs = {("deck", f"card {number}"): count for number, count in enumerate(copies)}
    deck = [design for design, count in designs.items() for _ in range(count)]

    def case(chance, table, games):
        trials = [trial(chance, players, games, designs=designs) for players in table]
        for each, _ in itertools.product(trials, range(games)):
            dealt = chance.sample(deck, 2 * each.seating.players)
            users = Counter(design for pair in zip(dealt[::2], dealt[1::2], strict=True) for design in {*pair})
            each.tally.chosen.update((design, design in dealt[:2], count, 1, ()) for design, count in users.items())
        return trials, {}

    return case


def sweep(chance, table, games):
    """Four variants do not differ, and share no luck. Lengths have a long tail, and one game in 20 scores at all."""
    trials = [trial(chance, players, games) for players in table for _ in range(4)]
    for number, each in enumerate(trials):
        each.variant = {"number": str(number % 4)}
        each.tally.turns = Counter(5 + int(chance.expovariate(0.1)) for _ in range(games))
        each.tally.scores = each.tally.top_scores = Counter(chance.choices([0, 50], [19, 1], k=games))
        each.tally.endings = Counter(("finished", name) for name in chance.choices("ABC", [80, 18, 2], k=games))
    return trials, {}


# Each case has its name, the codes that would be false, the way to make it, and how many times fewer reports it gets.
CASES = [
    ("seats", {"imbalance"}, seats, 1),
    ("seats, with shared wins", {"imbalance"}, shared_wins, 1),
    ("roles", {"imbalance"}, roles, 1),
    ("draws", {"draws"}, shared_wins, 1),
    ("endings", {"rare-ending"}, endings, 1),
    ("actions", {"unused-action"}, actions, 1),
    ("unused, in an even deck", {"unused-piece"}, pieces([1] * 120), 4),
    ("unused, with commons and rares", {"unused-piece"}, pieces([40] * 6 + [1] * 4), 4),
    ("pieces, in an even deck", {"winning-piece", "losing-piece"}, pieces([1] * 60), 4),
    ("pieces, with commons and rares", {"winning-piece", "losing-piece"}, pieces([8] * 6 + [1] * 20), 4),
    ("equal bots", {"skill"}, bots(0), 1),
    ("a bot 10 points ahead", {"luck"}, bots(0.1), 1),
    ("variants", {"sweep"}, sweep, 4),
]
GAME = """
players: 2..12
parameters: { burn: 0 }
components:
  commons: { combine: { value: 1..6 }, copies: 8 }
  rares: { combine: { value: 7..30 } }
setup:
  - { stack: [commons, rares], to: deck }
  - shuffle: deck
  - { deal: 3, from: deck, to: hand, each: player }
"""
RULES = """
ACTIONS = ["Wait", "Wave"]
ENDINGS = ["Dawn", "Noon", "Dusk"]
BOTS = {"first": lambda table, player, prompt, options: options[0]}

def turn(table, ask):
    table.roll(table.params.burn + 1)
    for player in table.players:
        ask(player, "Show a card", player.hand)
    ask(table.current, "Idle", ACTIONS)
    if table.random.random() < 0.6:
        table.end(table.random.choice(ENDINGS), table.random.choice(table.players))
"""
PLAYED = [
    ("2 players", {"players": 2}),
    ("12 players", {"players": 12}),
    ("4 players, two bots", {"players": 4, "bots": "first,random,random,random"}),
    ("3 players, a sweep", {"players": 3, "sweep": {"burn": [0, 1]}}),
]


def false_codes(found):
    """Leave out what only says that nothing differs, or that luck could explain."""
    return {each.code for each in found if each.sure and "made no difference" not in each.text}


def made_up(case, codes, table, games, reports):
    chance, alarms = Random(f"{table} {games}"), 0
    for _ in range(reports):
        trials, declared = case(chance, table, games)
        script = SimpleNamespace(**{"endings": (), "actions": ()} | declared)
        alarms += bool(codes & false_codes(findings(figures_of(trials, script))))
    return alarms


def is_too_high(alarms, reports):
    # Over a hundred rates are judged, so one must be well beyond its own interval, which a third of the reports gives.
    return wilson(alarms / reports, reports / 3)[0] > FALSE_ALARMS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", metavar="CODE", help="only these findings, or played")
    parser.add_argument("--reports", type=int, default=2000)
    parser.add_argument("--games", type=int, nargs="+", default=[30, 100, 300])
    flags, failed = parser.parse_args(), False
    for name, codes, case, fewer in CASES:
        if flags.codes and codes.isdisjoint(flags.codes):
            continue
        reports, rates = flags.reports // fewer, {}
        for (label, table), games in itertools.product(TABLES.items(), flags.games):
            alarms = made_up(case, codes, table, games, reports)
            rates[f"{label}, {games} games"] = alarms / reports
            failed |= is_too_high(alarms, reports)
        worst, mean = max(rates, key=rates.get), sum(rates.values()) / len(rates)
        print(f"{name}: mean {mean:.2%}, worst {rates[worst]:.2%} of {reports:,} reports ({worst})", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "game.yaml").write_text(GAME)
        Path(folder, "rules.py").write_text(RULES)
        game, reports = api.load(folder), flags.reports // 4
        for name, options in PLAYED if not flags.codes or "played" in flags.codes else ():
            runs = (api.playtest(game, games=40, seed=seed, **options) for seed in range(reports))
            alarms = Counter(code for run in runs for code in false_codes(run.findings) - {"luck"})
            failed |= any(is_too_high(count, reports) for count in alarms.values())
            print(f"played, {name}, 40 games: {dict(alarms) or 'none'} in {reports:,} reports", flush=True)
    return failed


if __name__ == "__main__":
    sys.exit(main())
