"""Where each finding begins, on counts that are made up. tests/benchmarks measures the rates of false alarms."""

import math
from collections import Counter
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from punchboard.game.seatings import Seating
from punchboard.playtest.runs.figures import figures_of
from punchboard.playtest.runs.findings import findings
from punchboard.playtest.runs.tally import Tally, Trial
from punchboard.stats import binomial_tail


def tail(least, trials, chance):
    return sum(math.comb(trials, n) * chance**n * (1 - chance) ** (trials - n) for n in range(least, trials + 1))


def codes(games, players=2, seatings=1, designs=None, endings=(), actions=(), **counts):
    tally = Tally(games, endings=Counter({("finished", "Done"): games}), sharers=Counter({1: games}))
    for name, counted in counts.items():
        setattr(tally, name, Counter(counted))
    trials = [Trial(Seating(players + more), {}, designs or {}, tally) for more in range(seatings)]
    return {each.code for each in findings(figures_of(trials, SimpleNamespace(endings=endings, actions=actions)))}


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 210), st.integers(1, 200), st.floats(0.001, 0.999))
def test_the_binomial_tail_is_the_sum_of_its_terms(least, trials, chance):
    assert binomial_tail(least, trials, chance) == pytest.approx(tail(least, trials, chance), rel=1e-8, abs=1e-250)


@pytest.mark.parametrize("players", [12, 30])
def test_a_seat_at_a_large_table_is_judged_by_the_exact_tail(players):
    first = next(wins for wins in range(31) if tail(wins, 30, 1 / players) < 0.01 / (2 * players))
    for wins in first - 1, first:
        rest = Counter((f"seat {2 + game % (players - 1)}", 1) for game in range(30 - wins))
        assert ("imbalance" in codes(30, players, wins={("seat 1", 1): wins, **rest})) == (wins == first)


@pytest.mark.parametrize("seatings", [1, 8])
def test_draws_allow_for_the_number_of_seatings(seatings):
    first = next(draws for draws in range(101) if tail(draws, 100, 0.1) < 0.01 / seatings)
    for draws in first - 1, first:
        assert ("draws" in codes(100, seatings=seatings, sharers={1: 100 - draws, 2: draws})) == (draws == first)


def test_what_never_happened_is_a_flaw_only_after_enough_games():
    # What happens in one game in ten stays away for 43 games with a chance of 1.08%, and for 44 with 0.97%.
    assert codes(43, endings=["Siege"], actions=["Fly"]) == {"too-few-games"}
    assert codes(44, endings=["Siege"], actions=["Fly"]) == {"rare-ending", "unused-action"}


def test_a_single_copy_in_a_deck_of_commons_may_go_unused_by_luck():
    chosen = {(("deck", "Common"), 0, 1, 1, ()): 40}
    for copies, found in (1, set()), (40, {"unused-piece"}):
        assert codes(40, designs={("deck", "Common"): 40, ("deck", "Other"): copies}, chosen=chosen) == found


def test_a_few_games_do_not_show_that_bots_are_equal():
    # A bot that wins 10 points more than its twelfth still wins 2 games or fewer of 30 once in 15 runs.
    bots = {("one", 0, 1, 1): 28, ("one", 1, 1, 1): 2, ("rest", 1, 11, 1): 28, ("rest", 0, 11, 1): 2}
    assert "luck" not in codes(30, 12, bots=bots)
