import json
import os
import subprocess
import sys
from fractions import Fraction
from itertools import combinations, product
from math import comb

import pytest

from punchboard import api
from punchboard.checks import answers
from punchboard.checks.checking import check
from punchboard.checks.simulation import simulate
from punchboard.game.loading import load_game
from punchboard.stats import student, wilson
from small_games import FRUIT, ORCHARD, PACK, answer, faults, make, only_fault
from support import write

SHUFFLE = "{ shuffle: deck }"
FIVE = "{ deal: 5, from: deck, to: hand }"
HANDS = comb(52, 5)
NO_ACE = comb(48, 5) / HANDS


def pack(*steps, more="", players=2):
    return make(f"players: {players}", PACK, f"setup: [ {', '.join(steps)} ]", more)


def rolls(dice, holds):
    return sum(map(holds, product(range(1, 7), repeat=dice))) / 6**dice


def redeal(until):
    return f'{{ redeal: [ {SHUFFLE}, {FIVE} ], until: "{until}" }}'


ACES_OUT = "{ move: all, from: deck, to: aces, where: rank == 1 }"
# (steps, question, the truth by independent arithmetic, whether an exact answer is due)
KNOWN = {
    "no ace": ([SHUFFLE, FIVE], "count(hand, rank=1) == 0", NO_ACE, True),
    "mean count": ([SHUFFLE, FIVE], "count(hand, suit='hearts')", 5 / 4, True),
    "two counts": (
        [SHUFFLE, FIVE],
        "count(hand, rank=1) > 0 and count(hand, 'rank > 12') > 0",
        1 - 2 * NO_ACE + comb(44, 5) / HANDS,
        True,
    ),
    "after a blind burn": ([SHUFFLE, "{ remove: 9, from: deck }", FIVE], "count(hand, rank=1) == 0", NO_ACE, True),
    "picked": (["{ pick: 5, from: deck, to: hand }"], "count(hand, rank=1) == 0", NO_ACE, True),
    "whole kind removed": ([SHUFFLE, ACES_OUT, FIVE], "count(hand, rank=2) == 0", comb(44, 5) / comb(48, 5), True),
    "one given, four dealt": (
        ["{ deal: 1, from: deck, to: hand, where: rank == 1 }", SHUFFLE, "{ deal: 4, from: deck, to: hand }"],
        "count(hand, rank=1) == 1",
        comb(48, 4) / comb(51, 4),
        True,
    ),
    "total": ([SHUFFLE, FIVE], "total(hand, 'rank')", 35, False),
    "a pair or better": ([SHUFFLE, FIVE], "most(hand, 'rank') > 1", 1 - comb(13, 5) * 4**5 / HANDS, False),
    "suits held": ([SHUFFLE, FIVE], "distinct(hand, 'suit')", 4 * (1 - comb(39, 5) / HANDS), False),
    "highest card": (
        [SHUFFLE, FIVE],
        "highest(hand, 'rank')",
        sum(1 - comb(4 * below, 5) / HANDS for below in range(13)),
        False,
    ),
    "top card": ([SHUFFLE], "deck.top.suit == 'hearts'", 1 / 4, False),
    "two dice": (["{ roll: 2d6, as: luck }"], "luck >= 10", rolls(2, lambda dice: sum(dice) >= 10), False),
    "doubles": (["{ roll: 3d6, as: luck }"], "most(luck) > 1", rolls(3, lambda dice: len(set(dice)) < 3), False),
    "own faces": (["{ roll: 4, sides: [hit, hit, miss], as: luck }"], "count(luck, value='hit')", 8 / 3, False),
    "first player": (["{ pick: player, as: first }"], "first == 1", 1 / 2, False),
    "dice decide the deal": (
        [SHUFFLE, "{ roll: d6, as: luck }", "{ deal: luck, from: deck, to: hand }"],
        "count(hand, suit='hearts')",
        3.5 / 4,
        False,
    ),
    "redealt": (
        [redeal("count(hand, rank=1) > 0")],
        "count(hand, rank=1) == 1",
        4 * comb(48, 4) / HANDS / (1 - NO_ACE),
        False,
    ),
    "dealt after a redeal": (
        [redeal("count(hand, suit='hearts') == 0"), "{ deal: 1, from: deck, to: next }"],
        "count(next, suit='hearts')",
        13 / 47,
        False,
    ),
    "seeded": ([ACES_OUT, SHUFFLE, "{ seed: aces, into: deck }", FIVE], "count(hand, rank=1)", 5 / 13, False),
    # The first heart has gone from the top, so the new top card is a heart only if the first two both were.
    "first match taken": (
        [SHUFFLE, "{ remove: 1, from: deck, where: suit == 'hearts' }", "{ deal: 1, from: deck, to: hand }"],
        "count(hand, suit='hearts')",
        13 / 52 * 12 / 51,
        False,
    ),
    "sorted": ([SHUFFLE, "{ sort: deck, by: rank }", FIVE], "count(hand, suit='hearts')", 5 / 4, False),
}


@pytest.mark.parametrize(("steps", "ask", "truth", "exact"), KNOWN.values(), ids=KNOWN)
def test_figures_agree_with_arithmetic(steps, ask, truth, exact):
    found = answer(pack(*steps), ask, runs=2000)
    # Nearly twice the 95% interval, so that all of these hold together.
    assert abs(found.mean - truth) < 0.9 * (found.high - found.low)
    assert found.exact == (pytest.approx(truth, abs=1e-12) if exact else None)


def test_parties_that_clash():
    times = [(3, 5), (4, 7), (5, 6), (7, 9), (8, 10), (9, 11)]
    rows = ", ".join(f"{{ start: {start}, end: {end} }}" for start, end in times)
    game = make(
        f"components: {{ parties: {{ items: [ {rows} ] }} }}", "setup: [ { pick: 3, from: parties, to: mine } ]"
    )
    trios = list(combinations(times, 3))
    truth = sum(any(a[0] < b[1] and b[0] < a[1] for a, b in combinations(trio, 2)) for trio in trios) / len(trios)
    found = answer(game, "clashes(mine, 'start', 'end') > 0", runs=2000)
    assert found.low < truth < found.high


def test_orchard():
    outcome = simulate(load_game(ORCHARD), players=3, runs=3000)
    assert not faults(outcome)
    (seating,) = json.loads(json.dumps(outcome.as_json()))["seatings"]
    no_apple, points = seating["questions"]
    assert (seating["players"], seating["runs"], seating["failed"]) == (3, 3000, 0)
    assert no_apple["exact"] == pytest.approx(comb(28, 5) / comb(40, 5))
    assert no_apple["by_seat"] == pytest.approx([no_apple["exact"]] * 3, abs=0.025)
    some = sum(Fraction((-1) ** (n + 1) * comb(3, n) * comb(28, 5 * n), comb(40, 5 * n)) for n in (1, 2, 3))
    assert no_apple["any"] == pytest.approx(some, abs=0.03)
    assert points["mean"] == pytest.approx(6.3, abs=0.12)
    assert "by_seat" not in points


@pytest.mark.parametrize(
    ("ask", "each", "truth"),
    [
        ("pot.top.n == 1", None, 1 / 8),
        ("total(hand, 'n')", None, 4 * 4.5),
        ("hand.top.n <= 2", "player", 1 / 4),
        # Every seat gives the same answer, so four seats are worth one trial.
        ("pot.top.n <= 4", "player", 1 / 2),
        ("hand.top.n + pot.top.n", "player", 9),
    ],
)
def test_intervals_cover_the_truth_at_their_stated_rate(ask, each, truth):
    game = make("""
        players: 4
        components: { deck: { combine: { n: 1..8 } } }
        setup: [ { shuffle: deck }, { deal: 1, from: deck, to: hand, each: player }, { deal: 1, from: deck, to: pot } ]
    """)
    found = [simulate(game, ask=[ask], each=each, runs=60, seed=seed).seatings[0].answers[0] for seed in range(200)]
    assert 0.90 <= sum(one.low <= truth <= one.high for one in found) / 200 <= 0.99
    assert sum(bool(one.uneven) for one in found) <= 6


def test_intervals_match_published_tables():
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert [student(0.025, n) for n in (1, 2, 5, 30)] == pytest.approx([12.706, 4.303, 2.571, 2.042], abs=0.003)


def test_an_uneven_deal_is_flagged():
    game = pack(SHUFFLE, "{ deal: 4 + (player == 1), from: deck, to: hand, each: player }", players=3)
    outcome = simulate(game, ask=["total(hand, 'rank')"], each="player", runs=500)
    assert (only_fault(outcome).severity, only_fault(outcome).code) == ("warning", "unfair")
    assert outcome.seatings[0].answers[0].by_seat == pytest.approx((35, 28, 28), abs=1.2)


def test_a_redeal_reports_its_rate():
    (rate,) = simulate(pack(redeal("count(hand, rank=1) > 0")), runs=2000).seatings[0].redeals
    assert rate.rate == pytest.approx(NO_ACE, abs=0.035)
    assert rate.mean == pytest.approx(NO_ACE / (1 - NO_ACE), abs=0.2)


def test_a_redeal_that_sometimes_gives_up_counts_as_failed():
    outcome = simulate(pack(redeal("count(hand, rank=1) > 0").replace("until", "tries: 2, until")), runs=1000)
    assert outcome.seatings[0].failed == pytest.approx(1000 * NO_ACE**2, abs=55)
    assert only_fault(outcome).severity == "warning"


@pytest.mark.parametrize(
    ("ask", "expect", "passes"),
    [
        ("count(hand, rank=1) == 0", "below 66%", True),
        ("count(hand, rank=1) == 0", "below 65.8%", False),
        ("most(hand, 'rank') > 1", "40..60%", True),
        ("most(hand, 'rank') > 1", "below 5%", False),
        ("most(hand, 'rank') > 4", "never", True),
        ("most(hand, 'rank') > 2", "never", False),
        ("most(hand, 'suit') > 1", "always", True),
        ("total(hand, 'rank')", "above 30", True),
        ("total(hand, 'rank')", "between 20 and 30", False),
        ("count(hand)", "above 5", False),
        ("count(hand)", "at least 5", True),
    ],
)
def test_expect_is_a_check(ask, expect, passes):
    game = pack(SHUFFLE, FIVE, more=f'questions: [ {{ ask: "{ask}", expect: {expect} }} ]')
    checked = check(game)
    assert [result.passed for result in checked.checks] == [passes]
    for outcome in checked, simulate(game, runs=500):
        assert [found.code for found in faults(outcome)] == ([] if passes else ["expectation-missed"])


def test_a_miss_within_chance_does_not_fail():
    game = pack(SHUFFLE, more="questions: [ { ask: deck.top.rank < 7, expect: below 46.2% } ]")
    codes = [found.code for seed in range(10) for found in faults(simulate(game, runs=100, seed=seed))]
    assert "near-miss" in codes
    assert codes.count("expectation-missed") <= 1


def test_a_target_of_one_number_is_never_missed_in_silence():
    # A card's mean rank is 7, with a standard error of 0.37 in 100 deals. So 7.8 lies about at the interval's end.
    game, seen = pack(SHUFFLE, more="questions: [ { ask: deck.top.rank, expect: 7.8 } ]"), set()
    for seed in range(30):
        result = simulate(game, runs=100, seed=seed)
        (found,), codes = result.seatings[0].answers, [each.code for each in faults(result)]
        assert bool(codes) != (found.low <= 7.8 <= found.high)
        seen.update(codes or ["met"])
    assert seen == {"met", "near-miss", "expectation-missed"}


def test_a_number_that_should_never_come_is_not_passed_once_it_has():
    game, seen = pack(SHUFFLE, more="questions: [ { ask: (deck.top.rank == 1) * 1, expect: never } ]"), set()
    for seed in range(10):
        result = simulate(game, runs=15, seed=seed)
        seen.add(came := result.seatings[0].answers[0].mean > 0)
        assert bool(faults(result)) == came
    assert seen == {True, False}


def test_a_question_may_be_asked_of_only_some_deals():
    more = """questions: [ { ask: "count(hand, rank=1) == 1", if: "count(hand, rank=1) > 0" } ]"""
    (found,) = simulate(pack(SHUFFLE, FIVE, more=more), runs=2000).seatings[0].answers
    assert found.exact is None
    assert found.mean == pytest.approx(4 * comb(48, 4) / HANDS / (1 - NO_ACE), abs=0.04)


def test_words_get_a_distribution():
    found = answer(make(FRUIT, "setup: [ { shuffle: fruit } ]"), "fruit.top.type", runs=2000)
    assert found.mean is None
    assert dict(found.distribution) == pytest.approx(
        {"apple": 0.3, "pear": 0.25, "plum": 0.2, "cherry": 0.2, "quince": 0.05}, abs=0.035
    )


def test_memory_for_answers_is_bounded(monkeypatch):
    monkeypatch.setattr(answers, "MAX_VALUES", 100)
    found = answer(pack("{ roll: d1000000, as: luck }"), "luck", runs=2000)
    assert len(found.distribution) <= 100
    assert sum(share for _, share in found.distribution) == pytest.approx(1)
    assert found.mean == pytest.approx(500_000, rel=0.05)


@pytest.mark.parametrize(
    ("ask", "code"),
    [("hand", "bad-question"), ("1 / count(hand, rank=1)", "division-by-zero"), ("count(hnad)", "unknown-zone")],
)
def test_a_faulty_question_does_not_stop_the_others(ask, code):
    outcome = simulate(pack(SHUFFLE, FIVE, more=f'questions:\n  - ask: "{ask}"\n  - ask: count(hand)'), runs=50)
    assert (only_fault(outcome).code, only_fault(outcome).place.excerpt) == (code, f'- ask: "{ask}"')
    assert [found.mean for found in outcome.seatings[0].answers] == [5]


def test_a_seed_gives_the_same_figures_alone_among_others_and_in_another_process():
    game = load_game(ORCHARD)
    figures = simulate(game, players=3, runs=200, seed=7).as_json()["seatings"][0]
    assert simulate(game, runs=200, seed=7).as_json()["seatings"][1] == figures
    assert simulate(game, players=3, runs=200, seed=8).as_json()["seatings"][0] != figures
    script = (
        "import json, sys; from punchboard.game.loading import load_game;"
        "from punchboard.checks.simulation import simulate;"
        "print(json.dumps(simulate(load_game(sys.argv[1]), players=3, runs=200, seed=7).as_json()['seatings'][0]))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    printed = subprocess.run([sys.executable, "-c", script, ORCHARD], env=environment, capture_output=True, check=True)
    assert json.loads(printed.stdout) == figures


@pytest.mark.parametrize(("stacked", "seeds", "unfair"), [("", 12, 0), ("{ sort: deck, by: name }", 1, 1)])
def test_a_rare_event_is_called_unfair_only_where_it_is(tmp_path, stacked, seeds, unfair):
    # Three aces come to about one hand in 570, so in 1,000 fair deals some seat often has none.
    text = f"""
        players: 6
        components:
          deck: {{ items: [{{ name: Ace, count: 4 }}, {{ name: Other, count: 48 }}] }}
        setup:
          - {stacked or "shuffle: deck"}
          - {{ deal: 5, from: deck, to: hand, each: player }}
    """
    game = api.load(write(tmp_path, {"game.yaml": text}))
    asked = {"ask": f"count(hand, name='Ace') >= {1 if stacked else 3}", "each": "player", "runs": 1000}
    answers = [api.simulate(game, seed=seed, **asked).seatings[0].answers[0] for seed in range(seeds)]
    assert sum(bool(answer.uneven) for answer in answers) == unfair
