"""Where each finding begins, on counts that are made up. tests/benchmarks measures the rates of false alarms."""

import math
import shlex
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


def found(games, players=2, seatings=1, designs=None, endings=(), actions=(), **counts):
    tally = Tally(games, endings=Counter({("finished", "Done"): games}), sharers=Counter({1: games}))
    for name, counted in counts.items():
        setattr(tally, name, Counter(counted))
    trials = [Trial(Seating(players + more), {}, designs or {}, tally) for more in range(seatings)]
    return findings(figures_of(trials, SimpleNamespace(endings=endings, actions=actions)))


def codes(*counts, **named):
    return {each.code for each in found(*counts, **named)}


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


def test_what_never_happened_is_surely_a_flaw_only_after_enough_games():
    # What happens in one game in ten stays away for 43 games with a chance of 1.08%, and for 44 with 0.97%.
    for games, sure in (43, False), (44, True):
        both = found(games, endings=["Siege"], actions=["Fly"])
        assert {each.code: each.sure for each in both} == {"rare-ending": sure, "unused-action": sure}
        assert all(("luck could explain" in each.text) != sure for each in both)


def test_a_single_copy_in_a_deck_of_commons_may_go_unused_by_luck():
    chosen = {(("deck", "Common"), 0, 1, 1, ()): 40}
    for copies, due in (1, set()), (40, {"unused-piece"}):
        assert codes(40, designs={("deck", "Common"): 40, ("deck", "Other"): copies}, chosen=chosen) == due


def test_a_few_games_do_not_show_that_bots_are_equal():
    # A bot that wins 10 points more than its twelfth still wins 2 games or fewer of 30 once in 15 runs.
    bots = {("one", 0, 1, 1): 28, ("one", 1, 1, 1): 2, ("rest", 1, 11, 1): 28, ("rest", 0, 11, 1): 2}
    assert "luck" not in codes(30, 12, bots=bots)


def test_a_stuck_game_is_named_for_the_editor_and_in_flags_that_a_shell_takes():
    ending = "stuck", "Jammed"
    tally = Tally(1, endings=Counter({ending: 1}), seeds={ending: 1000007})
    trial = Trial(Seating(2), {"deck:St. Elmo.cost": "3"}, {}, tally)
    (stuck,) = findings(figures_of([trial], SimpleNamespace(endings=(), actions=())))
    assert "Seed 1000007 with 2 players" in stuck.text and "Play area" in stuck.text and "--web" in stuck.text
    flags = shlex.split(stuck.text.partition("replace --sweep with")[2])
    assert flags == ["--players", "2", "--replay", "1000007", "--set", "deck:St. Elmo.cost=3"]
