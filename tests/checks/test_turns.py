"""Questions that are asked turn by turn, against the hypergeometric distribution."""

from math import comb

import pytest

from punchboard.checks.checking import check
from punchboard.checks.simulation import simulate
from punchboard.reports.simulation import simulation_page
from small_games import faults, make, only_fault
from support import run_json, write

CARDS = "items: [{ name: Land, cost: 0, count: 8 }, { name: Imp, cost: 2, count: 12 }]"
TWO_LANDS = "count(hand, name='Land') >= 2"
DRAWS = "from: deck, to: hand"


def text(ask=TWO_LANDS, by_turn=f"turns: 0..3, {DRAWS}", more="", own="", step=""):
    return f"""
players: 2
components: {{ deck: {{ {own} {CARDS} }} }}
setup: [shuffle: deck, {{ deal: 3, from: deck, to: hand, each: player }}, {step}]
questions:
  - {{ name: Curve, each: player, ask: "{ask}", by_turn: {{ {by_turn} }}, {more} }}
  - {{ name: After, each: player, ask: "count(hand) * 100 + count(deck)" }}
"""


def answers(runs=1, **parts):
    result = simulate(make(text(**parts)), runs=runs)
    assert not faults(result)
    return result.seatings[0].answers


def at_least(lands, seen):
    return sum(comb(8, n) * comb(12, seen - n) for n in range(lands, seen + 1)) / comb(20, seen)


@pytest.mark.parametrize(("own", "left"), [("", 14), ("per: player,", 17)])
def test_the_curve_is_hypergeometric_and_the_table_is_put_back(own, left):
    curve, after = answers(800, own=own)
    assert [point.turn for point in curve.by_turn] == [0, 1, 2, 3]
    for point in curve.by_turn:
        assert point.exact == pytest.approx(at_least(2, 3 + point.turn))
        assert abs(point.mean - point.exact) < point.high - point.low
    assert (curve.mean, curve.exact) == (curve.by_turn[-1].mean, curve.by_turn[-1].exact)
    assert after.distribution == ((300 + left, 1),)


def test_the_question_and_the_draw_see_the_turn():
    curve, _ = answers(ask="count(hand, name='Land') >= turn", by_turn=f"turns: 2..3, draw: turn - 1, {DRAWS}")
    assert [point.exact for point in curve.by_turn] == pytest.approx([at_least(2, 4), at_least(3, 6)])


def test_an_empty_pile_gives_nothing_more():
    curve, _ = answers(ask="count(hand)", by_turn=f"turns: 4, draw: 3, {DRAWS}")
    assert [point.mean for point in curve.by_turn] == [6, 9, 10, 10]


@pytest.mark.parametrize(
    "parts",
    [
        {"step": f'{{ mulligan: hand, from: deck, until: "{TWO_LANDS}" }}'},
        {"by_turn": f"turns: 2, draw: \"count(hand, name='Imp')\", {DRAWS}"},
        {"more": 'if: "deck.top.cost == 0"'},
    ],
)
def test_no_exact_figure_is_given_once_a_card_is_looked_at(parts):
    assert {point.exact for point in answers(20, **parts)[0].by_turn} == {None}


def test_a_curve_after_a_mulligan_counts_the_kept_hand():
    mulligan = "{ mulligan: hand, from: deck, until: \"count(hand, name='Land') > 0\" }"
    curve, _ = answers(1000, ask="count(hand, name='Land') == 0", own="per: player,", step=mulligan)
    for point in curve.by_turn:
        truth = (1 - at_least(1, 3)) * (1 - at_least(1, 3 + point.turn))
        assert abs(point.mean - truth) < point.high - point.low


def test_the_target_is_judged_at_the_last_turn():
    assert at_least(2, 5) < 0.75 < at_least(2, 6)
    assert not faults(check(make(text(more="expect: above 75%"))))
    early = text(by_turn=f"turns: 2, {DRAWS}", more="expect: above 75%")
    assert only_fault(check(make(early))).code == "expectation-missed"


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"by_turn": f"turns: 51, {DRAWS}"}, "cannot ask about the turns"),
        ({"by_turn": "turns: 3, from: dek, to: hand"}, 'there is no zone "dek"'),
        ({"by_turn": "turns: 3, from: hand, to: hand"}, "from one pile to another"),
        ({"by_turn": "turns: 3, to: hand"}, "from"),
        ({"by_turn": f"turns: 3, draw: speed, {DRAWS}"}, "speed"),
        ({"by_turn": f"turns: 3, draw: 1 - turn, {DRAWS}"}, "gives -1"),
        ({"ask": "hand.top.name"}, "make no curve"),
    ],
)
def test_mistakes_are_named_and_the_other_questions_go_on(parts, words):
    result = simulate(make(text(**parts)), runs=3)
    assert words in only_fault(result).message
    assert [answer.mean for answer in result.seatings[0].answers] == [314]


def test_the_curve_is_in_the_json_and_the_page(tmp_path):
    (seating,) = run_json("simulate", write(tmp_path, {"game.yaml": text()}), "--runs", 20)["seatings"]
    curve, after = seating["questions"]
    assert [point["exact"] for point in curve["by_turn"]] == pytest.approx([at_least(2, n) for n in range(3, 7)])
    assert "by_turn" not in after
    game = make(text())
    page = simulation_page(game, simulate(game, runs=20)).decode()
    assert page.count("<circle") == 4 and f"turn 3: {at_least(2, 6):.1%}" in page
