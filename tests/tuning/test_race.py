"""The search, with made-up figures in place of games."""

from hypothesis import given, settings
from hypothesis import strategies as st

from punchboard.checks.questions import Target
from punchboard.game.seatings import Seating
from punchboard.tuning.candidates import Candidate
from punchboard.tuning.race import Race, budget_for
from punchboard.tuning.readings import Estimate, Reading
from punchboard.tuning.targets import Aim

AIM = Aim("turns", "turns", "", Target("20..30", 20, 30))


def race(figures, games, noise, fresh=lambda figure: figure):
    """Return the choice, its confirmation, the candidates and the games spent. The first figure is the least change."""
    candidates = [Candidate({"figure": figure}, place + 1) for place, figure in enumerate(figures)]
    spent = []

    def play(some, level, offset):
        for each in some:
            if each.played < level:
                spent.append(level - each.played)
                figure, margin = fresh(each.values["figure"]) if offset else each.values["figure"], noise / level**0.5
                estimate = Estimate(figure, figure - margin, figure + margin, level, False)
                each.played, each.readings = level, (Reading(AIM, Seating(2), estimate),)

    search = Race(candidates, Candidate({"figure": 0}, 0), games, play)
    search.measure_current()
    search.screen()
    search.narrow()
    return *search.confirm(), candidates, sum(spent)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 50), min_size=1, max_size=120), st.integers(1, 2000), st.sampled_from([0, 5, 500]))
def test_the_budget_holds_and_exact_figures_give_the_smallest_change(figures, games, noise):
    best, confirmed, _, spent = race(figures, games, noise)
    assert spent <= budget_for(len(figures), games) and confirmed.played >= games
    good = [place + 1 for place, figure in enumerate(figures) if 20 <= figure <= 30]
    assert confirmed.met == bool(good)
    if good and not noise:
        assert best.change == good[0]


def test_a_hundred_candidates_get_a_fifth_of_a_sweep_and_poor_ones_little_of_it():
    best, _, candidates, _ = race(range(100), 1000, noise=20)
    assert budget_for(100, 1000) == 100 * 1000 / 5
    assert best.values["figure"] == 21 and all(each.played < 100 for each in candidates[40:])


def test_a_choice_that_fails_on_fresh_seeds_gives_way_to_the_next():
    best, confirmed, *_ = race([10, 22, 24, 40] * 5, 100, 1, fresh=lambda figure: 50 if figure == 22 else figure)
    assert (best.values["figure"], confirmed.met) == (24, True)
    assert not race([22, 24] * 5, 100, 1, fresh=lambda figure: 50)[1].met


def test_candidates_on_a_limit_do_not_starve_a_small_change_that_is_clearly_good():
    # With 1,000 games the interval is under 1 each way, so 22 is clearly inside 20..30, and 19.9 is never settled.
    figures = [19.9] * 20 + [22] * 20 + [25] * 60
    assert race(figures, 1000, noise=30)[0].change == 21
