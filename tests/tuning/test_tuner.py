"""`tune`, on games whose answers are planted."""

import json
import math
import os
import pickle
import pickletools
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from punchboard import api
from punchboard.diagnostics import Problem, Report
from punchboard.playtest.runs.batches import GameVariant
from punchboard.playtest.runs.spreading import files_to_send
from punchboard.tuning.targets import needs_rules, read_aims
from punchboard.tuning.varying import MAX_CANDIDATES, read_varied
from support import problems, run, run_json, write

GAME = """
title: Joust
players: 2
parameters: { rounds: 3, bias: 0.3, hand_size: 3, rain: false }
tables:
  weather: [{ name: Storm, delay: 0 }]
components:
  cards:
    data: cards.csv
    computed: { power: cost * 2 }
setup:
  - shuffle: cards
  - { deal: hand_size, from: cards, to: hand, each: player }
questions:
  - { name: No knight, each: player, ask: "count(hand, name='Knight') == 0" }
  - { name: Power, ask: "total(cards, 'power') + total(hand, 'power') + lookup(weather, name='Storm').delay" }
  - { name: Pair on top, ask: "cards[0].name == cards[1].name" }
  - { name: Top card, ask: cards.top.name }
"""
CARDS = "Name,Cost,Count\nKnight,3,4\nDr. Who,1,16\n"
RULES = """
ENDINGS = ["Unhorsed", "Rained off"]

def start(table):
    table.turn_cap = 60
    table.players[0].role, table.players[1].role = "host", "guest"

def turn(table, ask):
    pieces = [*table.cards, *(card for player in table.players for card in player.hand)]
    if table.turn == table.params.rounds * max(piece.power for piece in pieces):
        first = table.random.random() < 0.5 + table.params.bias
        table.end("Rained off" if table.params.rain else "Unhorsed", table.players[0 if first else 1])
"""


@pytest.fixture
def game(tmp_path):
    """A game lasts 2 × rounds × the highest cost turns, and the first seat wins 50% + bias of games."""
    return write(tmp_path / "joust", {"game.yaml": GAME, "cards.csv": CARDS, "rules.py": RULES})


def tune(game, vary, target, *flags, games=30, status=0):
    pairs = [("--vary", each) for each in vary.split(";")] + [("--target", each) for each in target.split(";")]
    return run_json("tune", game, *(word for pair in pairs for word in pair), "--games", games, *flags, status=status)


def codes(result):
    return [found["code"] for found in problems(result)]


def test_the_smallest_change_is_chosen_and_nothing_is_written(game):
    before = {path: path.read_bytes() for path in game.rglob("*")}
    result = tune(game, "rounds=1..9", "turns: 30..50")
    assert (result["best"], result["met"], codes(result)) == ({"rounds": 5}, True, [])
    assert result["confirmation"]["targets"][0]["value"] == 30 and result["current"]["targets"][0]["value"] == 18
    assert 0 < result["games"] <= result["budget"] < 9 * 30
    assert {path: path.read_bytes() for path in game.rglob("*")} == before


def test_a_game_that_meets_its_targets_is_left_alone(game):
    assert tune(game, "rounds=1..4", "turns: at most 30")["best"] == {"rounds": 3}
    shown = run("tune", game, "--vary", "rounds=4,5", "--vary", "bias=0.3", "--target", "turns: 9..30", "--games", 80)
    assert "meets the targets as it is, and still does if you change rounds from 3 to 4." in shown.stdout
    assert shown.stdout.rstrip().endswith("add --set rounds=4")


@pytest.mark.parametrize("measure", ["seat gap: below 12%", "role gap: below 12%", "wins guest: 44..56%"])
def test_a_fair_coin_is_found(game, measure):
    result = tune(game, "bias=-0.4,-0.2,0,0.2,0.4", measure, "--set", "rounds=1", games=300)
    assert (result["best"], result["met"]) == ({"bias": 0}, True)


def test_an_ending_and_a_switch(game):
    result = tune(game, "rain=no,yes", "ending rained off: always;draws: never;finished: at least 50%")
    assert result["best"] == {"rain": True}


def test_a_cell_reaches_computed_columns_and_the_rules(game):
    result = tune(game, "cards:knight.Cost=1..6;rounds=3,4", "turns: 30")
    assert result["best"] == {"cards:knight.Cost": 5, "rounds": 3}
    cell, parameter = result["varied"]
    assert (parameter["kind"], parameter["parameter"], parameter["current"]) == ("parameter", "rounds", 3)
    where = [cell[key] for key in ("kind", "table", "row", "column", "file", "cell", "current")]
    assert where == ["cell", "cards", 0, "cost", "cards.csv", "B2", 3]
    again = run_json("playtest", game, "--games", 2, "--set", "cards:knight.Cost=5")
    assert again["seatings"][0]["turns"]["mean"] == 30


def test_odds_are_tuned_without_running_the_rules(game):
    write(game, {"rules.py": "raise SystemExit"})
    fewest = next(n for n in range(1, 30) if math.comb(16, 3) / math.comb(16 + n, 3) < 0.2)
    result = tune(game, "cards:Knight.count=1..20", "no knight: below 20%")
    assert result["best"] == {"cards:Knight.count": fewest}
    assert not needs_rules(api.load(game), ["No knight: below 20%"]) and needs_rules(api.load(game), ["turns: 3"])
    assert tune(game, "rounds=1,2", "no knigt: below 20%", status=2)["diagnostics"][-1]["hint"].endswith('"No knight"?')


def test_cells_of_a_table_and_of_a_row_with_a_dot_reach_questions(game):
    # Four knights have 24 power, and 16 others have 32 for each point of their cost.
    result = tune(game, "cards:Dr. Who.cost=1..3;weather:Storm.delay=0..2", "Power: 89")
    assert result["best"] == {"cards:Dr. Who.cost": 2, "weather:Storm.delay": 1}


def test_odds_with_no_exact_answer_are_dealt(game):
    # With 4, 8 and 16 knights beside 16 others, two cards match 66%, 54% and 48% of the time.
    result = tune(game, "cards:Knight.count=2,4,8,16", "Pair on top: below 60%", games=1500)
    (reading,) = result["confirmation"]["targets"]
    assert (
        result["best"] == {"cards:Knight.count": 8} and reading["low"] < (8 * 7 + 16 * 15) / (24 * 23) < reading["high"]
    )


def test_when_nothing_will_do_it_says_so_and_shows_the_trade_off(game):
    result = tune(game, "rounds=1..6", "turns: at most 6;turns: at least 36", status=1)
    assert not result["met"] and codes(result) == ["target-missed"]
    met = {each["values"]["rounds"]: [target["met"] for target in each["targets"]] for each in result["candidates"]}
    assert (met[1], met[6]) == ([True, False], [False, True])
    shown = run("tune", game, "--vary", "rounds=1..3", "--target", "turns: 40..50", "--games", 20)
    assert shown.exit_code == 1 and "Nothing met the targets. The nearest is rounds=3." in shown.stdout


def test_the_verdict_rests_on_seeds_that_the_search_did_not_use(game, monkeypatch):
    from punchboard.playtest.runs.batches import LoadedGame

    seeds, play = [], LoadedGame.play
    monkeypatch.setattr(
        LoadedGame, "play", lambda *given: seeds.append((given[0].game.settings, given[3])) or play(*given)
    )
    marks = []
    result = api.tune(
        game, vary={"rounds": [1, 2]}, target={"turns": "12"}, games=20, progress=lambda *told: marks.append(told)
    )
    assert result.games == len(seeds) == marks[-1][1] and {total for *_, total in marks} == {result.budget}
    searched = max(done for task, done, _ in marks if task == "Searching")
    search, fresh = ({seed for _, seed in some} for some in (seeds[:searched], seeds[searched:]))
    assert len(fresh) == result.confirmation.games >= 20 and search.isdisjoint(fresh)
    one, two = ([seed for settings, seed in seeds[:searched] if settings == {"rounds": n}] for n in (1, 2))
    assert one[:10] == two[:10] != []


def test_candidates_that_cannot_be_played_or_finished_are_never_chosen(game):
    result = tune(game, "hand_size=4,11,12", "No knight: below 1%", status=1)
    assert result["best"] == {"hand_size": 4} and codes(result) == ["candidate-failed", "target-missed"]
    assert "hand_size=11" in problems(tune(game, "hand_size=11,12", "turns: 18", status=1))[0]["message"]
    # From 11 rounds on, every game runs past the turn cap.
    assert tune(game, "rounds=10..12", "turns: at least 70", status=1)["best"] == {"rounds": 10}


def test_a_choice_that_fails_a_check_is_pointed_out(game):
    write(game, {"game.yaml": GAME + "checks: [{ name: Twenty cards, expect: count(cards) == 20 }]\n"})
    assert codes(tune(game, "cards:Knight.count=4,16", "No knight: below 20%")) == ["fails-check"]


def test_jobs_that_only_deal_run_no_python_from_the_games_folder(game, monkeypatch):
    write(game, {"pickle.py": "open('ran', 'w').close()"})
    monkeypatch.chdir(game)
    assert api.tune(game, vary=["hand_size=3,8"], target=["No knight: below 20%"], games=200, jobs=2).met
    assert not (game / "ran").exists() and "PYTHONSAFEPATH" not in os.environ


def test_the_result_is_the_same_however_the_work_is_spread(game):
    distributed = pytest.importorskip("distributed")
    search = (
        game,
        "cards:Knight.cost=1,2;bias=0,0.2;hand_size=3,11",
        "seat gap: below 30%;Pair on top: above 50%;turns: 12",
    )
    alone = tune(*search, games=60)
    assert alone["best"]["cards:Knight.cost"] == 2 and tune(*search, "--jobs", 2, games=60) == alone
    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None, "processes": False}
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, scheduler_kwargs=scheduler, **local) as cluster:
        assert tune(*search, "--scheduler", cluster.scheduler_address, games=60) == alone


def test_a_worker_is_sent_no_path(game):
    """A path is pickled as its own system's kind, which no other system can make."""
    loaded = api.load(game)
    sent = pickle.dumps(GameVariant.of(loaded, {"rounds": 2}, files_to_send(loaded)))
    words = [word for _, word, _ in pickletools.genops(sent) if isinstance(word, str)]
    assert "game.yaml" in words and not [word for word in words if "pathlib" in word or str(game) in word]


def test_the_page_keeps_text_as_text_and_says_what_was_set(game, tmp_path):
    write(game, {"cards.csv": CARDS.replace("Knight", "<script>")})
    tune(game, "cards:<script>.cost=3,4", "turns: 16", "--set", "rounds=2", "--html", tmp_path / "tuned.html")
    page = (tmp_path / "tuned.html").read_text(encoding="utf-8")
    assert "change cards:&lt;script&gt;.cost from 3 to 4" in page and "<script" not in page
    assert "<code>--set rounds=2</code>" in page


@pytest.mark.parametrize(
    ("vary", "target", "told"),
    [
        ("round=1..3", "turns: 3", '"rounds"'),
        ("rounds", "turns: 3", "hand_size=4..8"),
        ("rounds=1,,2", "turns: 3", "hand_size=4..8"),
        ("rounds=1-3", "turns: 3", "hand_size=4..8"),
        ("rounds=3..1", "turns: 3", "write 1..3"),
        ("rounds=few", "turns: 3", "in digits"),
        ("rounds=1..999999999", "turns: 3", "larger steps"),
        ("rounds=1..999999999999999", "turns: 3", "larger steps"),
        pytest.param("rounds=" + "1..2000," * 1999 + "1", "turns: 3", "larger steps", id="many ranges"),
        pytest.param(";".join(["rounds=1"] * 21), "turns: 3", "a few at a time", id="many names"),
        pytest.param("rounds=1", ";".join(["turns: 3"] * 21), "matter most", id="many targets"),
        ("rounds=1..50;hand_size=1..50", "turns: 3", "larger steps"),
        ("rounds=1;Rounds=2", "turns: 3", "one --vary"),
        ("card:Knight.cost=1", "turns: 3", '"cards"'),
        ("cards:Night.cost=1", "turns: 3", '"Knight"'),
        ("cards:Knight.kost=1", "turns: 3", '"cost"'),
        ("cards:Knight=1", "turns: 3", "cards:Knight.cost"),
        ("cards:Knight.power=1", "turns: 3", "cost * 2"),
        ("cards:Knight.count=1.5", "turns: 3", "1 or 2"),
        ("rounds=1", "turns", "turns: 20..30"),
        ("rounds=1", "turns: short", "below 5%"),
        ("rounds=1", "fun: above 9", "seat gap"),
        ("rounds=1", "seat gap: below 5", "write 5%"),
        ("rounds=1", "No knight: below 5", "write 5%"),
        ("rounds=1", "ending Unhoused: 50%", '"Unhorsed"'),
        ("rounds=1", "wins gust: 50%", '"guest"'),
    ],
)
def test_a_wrong_flag_is_wrong_usage_with_a_way_out(game, vary, target, told):
    (found,) = problems(tune(game, vary, target, status=2))
    assert told in found["hint"]


def test_a_search_needs_something_to_vary_and_a_figure_to_aim_at(game):
    for flags in ["--vary", "rounds=1"], ["--target", "turns: 3"]:
        assert codes(run_json("tune", game, *flags, status=2)) == ["bad-option"]
    assert codes(tune(game, "rounds=1,2", "Top card: 3", status=1)) == ["bad-question"]


def test_python_gets_what_the_commands_print(game):
    tuned = api.tune(game, vary="bias=0.1..0.3", target="wins seat 1: above 50%", games=30)
    assert isinstance(tuned, api.Tuning) and tuned.varied[0].values == (0.1, 0.2, 0.3)
    assert tuned.as_json() == tune(game, "bias=0.1..0.3", "wins seat 1: above 50%")
    played = api.playtest(api.load(game, parameters={"rounds": 1}), games=30, sweep={"cards:Knight.cost": [2, 4]})
    flags = "--set", "rounds=1", "--games", 30, "--sweep", "cards:Knight.cost=2,4"
    assert isinstance(played, api.Playtest) and played.as_json() == run_json("playtest", game, *flags)
    assert [each["turns"]["mean"] for each in played.as_json()["seatings"]] == [4, 8]
    assert "run with --set rounds=1" in run("playtest", game, *flags).stdout
    for wrong in {"games": 0}, {"jobs": 0}, {"bots": []}, {"sweep": {"rounds": []}}:
        with pytest.raises(api.GameError):
            api.playtest(game, **wrong)


def test_any_flag_is_read_or_refused(game):
    loaded = api.load(game)
    starts = st.sampled_from(["", "rounds=", "rain=", "cards:", "cards:Knight.count=", "weather:", "turns: ", "wins "])
    words = st.sampled_from([*"019.,:=%- \0é²", "..", "9" * 400, "1e9", "nan", "Knight", ".cost", "below ", "never"])

    @settings(max_examples=300, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(starts, st.lists(words, max_size=6).map("".join))
    def read(start, rest):
        with suppress(Problem):
            (varied,) = read_varied(loaded, loaded.seatings, [start + rest])
            assert 0 < len(varied.values) <= MAX_CANDIDATES and json.dumps(varied.as_json(), allow_nan=False)
        with suppress(Problem):
            (aim,) = read_aims(loaded, [start + rest], Report())
            assert aim.goal.low <= aim.goal.high

    read()


def test_a_parameter_that_differs_with_the_players_is_said_to_be_replaced(game):
    write(game, {"game.yaml": GAME.replace("hand_size: 3", "hand_size: { by_players: { 2: 3 } }")})
    result = tune(game, "hand_size=3..6", "No knight: below 30%")
    assert "each candidate replaced all of it" in result["diagnostics"][-1]["message"]
