"""Intervals and verdicts where data is thin. Coverage is summed over every outcome, so no seed is involved."""

from math import comb
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from punchboard.checks.intervals import MeanEstimate, RateEstimate, Spread
from punchboard.checks.simulation import simulate
from small_games import answer, faults, make, only_fault

DECK = """
components:
  deck: { items: [{ gold: 0, year: 1990, debt: 0, count: 999 }, { gold: 500, year: 2000, debt: -20 }] }
setup: [{ pick: 1, from: deck, to: hand }]
"""


def spread(deals, hits, value=1):
    found = Spread()
    for each, times in (0, deals - hits), (value, hits):
        if times:
            found.add(each, times)
    return found


@pytest.mark.parametrize("tail", [0.025, 0.0005])
@pytest.mark.parametrize("expected", [0.05, 0.17, 0.5, 1, 3, 5, 9, 20])
@pytest.mark.parametrize("prize", [None, 50])
def test_rare_events_and_rare_prizes_are_covered(prize, expected, tail):
    deals, chance, missed = 400, expected / 400, 0
    for hits in range(60):
        rate, mean = (
            RateEstimate(spread(deals, hits), 1),
            MeanEstimate(spread(deals, hits, 50), 1 if hits else 50, False),
        )
        low, high = (mean if prize else rate).interval(tail)
        if not low <= chance * (prize or 1) <= high:
            missed += comb(deals, hits) * chance**hits * (1 - chance) ** (deals - hits)
    assert missed <= 2 * tail


def test_few_yeses_get_the_exact_binomial_limit():
    # One yes or more in 100 has the chance 1 - (1 - p) ** 100.
    assert RateEstimate(spread(100, 1), 1).interval()[0] == pytest.approx(1 - 0.975**0.01, rel=1e-4)
    assert RateEstimate(spread(10, 10), 1).interval() == (pytest.approx(0.025**0.1, rel=1e-4), 1)


@settings(max_examples=30)
@given(st.lists(st.tuples(st.integers(-50, 50), st.integers(1, 9)), min_size=1, max_size=8))
def test_running_moments_are_those_of_the_whole_list(batches):
    found, values = Spread(), [value for value, times in batches for _ in range(times)]
    for batch in batches:
        found.add(*batch)
    sums = [sum((value - fmean(values)) ** power for value in values) for power in (2, 3)]
    assert [found.squares, found.cubes] == pytest.approx(sums, abs=1e-5)


@pytest.mark.parametrize(
    ("ask", "truth"),
    [
        ("total(hand, 'gold')", 0.5),
        ("hand.top.gold * 3", 1.5),
        ("total(hand, 'debt')", -0.02),
        ("-hand.top.gold", -0.5),
    ],
)
def test_a_prize_that_never_came_up_is_allowed_for(ask, truth):
    found = answer(make(DECK), ask, 20)
    assert found.mean == 0 and found.low <= truth <= found.high


def test_a_prize_that_some_seat_has_had_in_every_deal_may_yet_be_left_over():
    deck = "components: { deck: { items: [{ gold: 0, count: 200 }, { gold: 1000 }] } }"
    game = make("players: 10", deck, "setup: [shuffle: deck, { deal: 20, from: deck, to: hand, each: player }]")
    found = answer(game, "total(hand, 'gold')", 20, each="player")
    assert found.mean == 100 and found.low <= 1000 * 20 / 201


def test_neither_a_filters_value_nor_a_certain_answer_widens_an_interval():
    game = make(DECK)
    rare = answer(game, "distinct(hand, 'gold', year=2000)", 20)
    assert (rare.low, rare.high) == (0, pytest.approx(3.689 / 20, rel=0.001))
    certain = answer(game, "count(hand)", 20)
    assert certain.low == certain.high == 1


def test_a_target_that_is_met_does_not_fail_at_one_of_many_seatings():
    game = make("players: 1..40", "components: { deck: { copies: 1 } }", "setup: [{ roll: d6, as: luck }]",
                "questions: [{ ask: luck, expect: 3.5 }, { ask: luck > 3, expect: 50% }]")  # fmt: skip
    result = simulate(game, runs=60)
    assert any(not each.answers[0].low <= 3.5 <= each.answers[0].high for each in result.seatings)
    assert not faults(result)


@pytest.mark.parametrize("ask", ["luck == 100", "1 if luck == 100 else 0"])
def test_once_is_enough_to_miss_never(ask):
    game = make(
        DECK.split("setup")[0], "setup: [{ roll: d100, as: luck }]", f"questions: [{{ ask: {ask}, expect: never }}]"
    )
    for seed in range(8):
        result = simulate(game, runs=100, seed=seed)
        assert result.failed == (result.seatings[0].answers[0].mean > 0)


def test_a_redeal_that_fails_in_a_few_runs_is_not_called_hopeless():
    game = make(
        "components: { deck: { copies: 1 } }",
        "setup: [{ redeal: [{ roll: d100, as: luck }], until: luck == 1, tries: 1 }]",
    )
    assert only_fault(simulate(game, runs=2)).severity == "warning"
