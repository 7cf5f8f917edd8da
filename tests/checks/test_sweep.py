from math import comb

import pytest

from punchboard import api
from support import run_json, write

GAME = """
players: 2..3
parameters: { hand_size: 5, burn: 0 }
components:
  deck: { items: [{ name: Ace, gold: 1, count: 4 }, { name: Other, gold: 0, count: 26 }] }
setup:
  - shuffle: deck
  - { remove: burn, from: deck }
  - { deal: hand_size, from: deck, to: hand, each: player }
questions:
  - { name: No ace, each: player, ask: "count(hand, name='Ace') == 0", expect: below 40% }
  - { name: Gold, each: player, ask: "total(hand, 'gold')" }
"""


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path, {"game.yaml": GAME})


def no_ace(hand):
    return comb(26, hand) / comb(30, hand)


def said(result):
    return [(found.severity, found.message) for found in result.diagnostics]


def test_each_variant_has_its_own_odds_and_only_some_meet_the_target(folder):
    page = folder / "odds.html"
    result = run_json("simulate", folder, "--sweep", "hand_size=3, 7", "--runs", 200, "--html", page)
    rows = [(each["players"], each["variant"], each["questions"][0]) for each in result["seatings"]]
    assert [(players, variant, first["exact"], first["passed"]) for players, variant, first in rows] == [
        (players, {"hand_size": hand}, pytest.approx(no_ace(hand)), hand == 7) for players in (2, 3) for hand in (3, 7)
    ]
    moved = f'moves "No ace" from {no_ace(3):.1%} at 3 to {no_ace(7):.1%} at 7 with 2 players'
    assert moved in result["diagnostics"][0]["message"] and 'moves "Gold"' in result["diagnostics"][1]["message"]
    assert "3 players, hand_size=7" in page.read_text(encoding="utf-8")


def test_the_page_says_what_was_set(folder):
    run_json("simulate", folder, "--set", "hand_size=7", "--runs", 5, "--html", folder / "odds.html")
    assert "<code>--set hand_size=7</code>" in (folder / "odds.html").read_text(encoding="utf-8")


def test_a_variant_is_the_game_with_that_value_set(folder):
    game = api.load(folder, parameters={"burn": 2})
    swept = api.simulate(game, runs=50, players=2, sweep={"hand_size": [4, 6]}).seatings[1]
    alone = api.simulate(api.load(folder, parameters={"burn": 2, "hand_size": 6}), runs=50, players=2).seatings[0]
    assert swept.as_json() == alone.as_json() | {"variant": {"hand_size": 6}}


def test_a_value_that_changes_no_odds_is_said_to_change_none(folder):
    (missed, *notes) = said(api.simulate(folder, runs=100, sweep={"burn": "0,1,2"}))
    assert missed == ("warning", '"No ace" should be below 40%, but misses in every variant')
    assert len(notes) == 2 and all("makes no difference" in message for _, message in notes)


def test_a_variant_that_runs_out_is_named(folder):
    result = api.simulate(folder, runs=20, players=3, sweep={"hand_size": [7, 11]})
    assert result.failed and said(result)[0][1].startswith("at hand_size=11, the setup runs out of cards")
    assert [len(each.answers) for each in result.seatings] == [2, 0]


@pytest.mark.parametrize("sweep", [{"hand_sise": [1]}, {"burn": range(51)}, {"burn": []}])
def test_a_bad_sweep_is_refused(folder, sweep):
    with pytest.raises(api.GameError, match="--sweep"):
        api.simulate(folder, sweep=sweep)


@pytest.mark.parametrize("sweep", [{"hand_size": "5..7"}, {"hand_size": "5,,7"}, {"deck:Ace.count": "4,many"}])
def test_a_refused_value_gets_no_odds(folder, sweep):
    with pytest.raises(api.GameError, match="cannot be"):
        api.simulate(folder, runs=5, sweep=sweep)
