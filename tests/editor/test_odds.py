"""The routes of the odds area: charts, entries, a dealt table, runs, and consent to run rules.py."""

import os
from math import comb

import pytest

from punchboard import api
from punchboard.editor import consent
from punchboard.playtest.engine.script import ALLOWED_DIGEST
from support import write

SETTINGS = """\
title: Wood  # for now
players: 2
parameters:
  hand_size: 3  # small
components:
  cards: { data: cards.csv }

setup:
  - shuffle: cards
  # Everyone's hand
  - { deal: hand_size, from: cards, to: hand, each: player }

checks:
  - count(cards) * 2 == 40  # by hand
  - { name: Lands, expect: "count(cards, type='Land') == 8" }

questions:
  - { name: Lands in hand, ask: "count(hand, type='Land')", each: player }
"""
CARDS = "name,type,cost,count\nForest,Land,,8\nWolf,Beast,1,6\nBear,Beast,4,4\nBolt,Spell,1,1\nStorm,Spell,X,1\n"
GAME = {"game.yaml": SETTINGS, "cards.csv": CARDS}
RULES = """\
import os
from pathlib import Path

Path(__file__).with_name("ran.txt").write_text(str(os.getpid()))


def turn(table, ask):
    table.end("At once", table.current)
"""


def entries(served, section):
    return served.get("/api/odds/overview")["entries"][section]


def text_of(served):
    return (served.folder / "game.yaml").read_text()


def finish(served, job):
    while job["state"] == "running":
        job = served.get("/api/odds/job", job=job["id"])
    return job


def allow(served):
    served.post("/api/consent", {"digest": served.get("/api/consent")["digest"]})


def test_a_chart_counts_copies_shows_gaps_and_crosses_two_columns(serve):
    served = serve(GAME)
    chart = served.get("/api/odds/chart", component="cards", column="cost", against="type")
    assert (chart["across"], chart["down"]) == (["1", "2", "3", "4", "X", "(empty)"], ["Beast", "Land", "Spell"])
    assert chart["counts"] == [[6, 0, 0, 4, 0, 0], [0, 0, 0, 0, 0, 8], [1, 0, 0, 0, 1, 0]]
    assert chart["mean"] == pytest.approx((7 * 1 + 4 * 4) / 11)
    designs = served.get("/api/odds/chart", component="cards", column="type", designs="true")
    assert dict(zip(designs["across"], designs["counts"][0], strict=True)) == {"Beast": 2, "Spell": 2, "Land": 1}


def test_a_chart_groups_many_values_and_loses_none(serve):
    served = serve({**GAME, "cards.csv": "name,cost\n" + "".join(f"Card {n},{n}\n" for n in range(100))})
    costs = served.get("/api/odds/chart", component="cards", column="cost")
    assert (costs["across"][:2], costs["counts"]) == (["0 to 9", "10 to 19"], [[10] * 10])
    names = served.get("/api/odds/chart", component="cards", column="name")
    assert (names["across"][-1], sum(names["counts"][0])) == ("(all others)", 100)


def test_edits_touch_only_their_own_lines_and_are_undone(serve):
    served = serve(GAME)
    deal = entries(served, "setup")[1]
    served.post("/api/odds/save", {**deal, "parts": deal["parts"] | {"amount": "7"}})
    assert text_of(served) == SETTINGS.replace("deal: hand_size", "deal: 7")
    assert served.refused("/api/odds/remove", deal)["code"] == "conflict"
    served.post("/api/undo")
    by_hand = entries(served, "checks")[0]
    assert ("sentence" in by_hand, by_hand["others"]) == (False, {"": "count(cards) * 2 == 40"})
    served.post("/api/odds/move", {**by_hand, "to": 1})
    assert '== 8" }\n  - count(cards) * 2 == 40  # by hand\n' in text_of(served)
    served.post("/api/odds/remove", entries(served, "checks")[1])
    assert text_of(served) == SETTINGS.replace("  - count(cards) * 2 == 40  # by hand\n", "")
    served.post("/api/odds/remove", entries(served, "questions")[0])
    assert "questions" not in text_of(served)


def test_a_step_goes_inside_a_group(serve):
    served = serve(GAME)
    served.post("/api/odds/save", {"path": ["setup", 2], "sentence": "group", "parts": {"each": "player"}})
    parts = {"amount": "2", "from": "cards", "to": "Booster pack", "unique": "name"}
    served.post("/api/odds/save", {"path": ["setup", 2, "steps", 0], "sentence": "pick", "parts": parts})
    piles = served.get("/api/odds/deal", seed=1)["piles"]
    packs = [pile for pile in piles if pile["title"] == "booster pack"]
    assert [len({piece["name"] for piece in pack["pieces"]}) for pack in packs] == [2, 2]


def test_steps_move_into_a_redeal_and_out_again_with_their_comments(serve):
    served = serve(GAME)
    parts = {"zone": "hand", "each": "player", "filters": [], "bound": {"sign": ">=", "amount": "1"}}
    served.post("/api/odds/save", {"path": ["setup", 2], "sentence": "redeal", "parts": parts})
    for index in 1, 0:
        step = entries(served, "setup")[index]
        served.post("/api/odds/move", {**step, "into": ["setup", index + 1, "redeal"], "to": 0})
    assert "  - redeal:\n      - shuffle: cards\n      # Everyone's hand\n      - { deal: hand_size" in text_of(served)
    served.post("/api/odds/move", {**entries(served, "setup")[0]["steps"][1], "into": ["setup"], "to": 1})
    assert [entry["sentence"] for entry in entries(served, "setup")] == ["redeal", "deal"]


def test_a_renamed_column_is_followed_into_sentences(serve):
    served = serve(GAME)
    asked = {"component": "cards", "headers": ["name", "type", "cost", "count"], "column": 1, "header": "2nd kind"}
    served.post("/api/cards/rename-column", asked)
    assert [check.passed for check in api.check(served.folder).checks] == [True, True]
    assert entries(served, "questions")[0]["parts"]["filters"][0]["column"] == "2nd_kind"


def test_each_seed_deals_its_own_table(serve):
    served = serve(GAME)
    tables = [served.get("/api/odds/deal", seed=seed, peek="true") for seed in (1, 2, 3, 1)]
    assert [(pile["owner"], pile["count"]) for pile in tables[0]["piles"]] == [("player 1", 3), ("player 2", 3)]
    assert tables[0] == tables[3]
    assert len({table["picture"] for table in tables}) == 3


def test_odds_and_their_tuning_never_run_rules_and_a_tuning_is_one_step(serve):
    served = serve({**GAME, "rules.py": RULES})
    job = finish(served, served.post("/api/odds/run", {"kind": "simulate", "runs": 2000}))
    assert float(job["answers"][0]["figures"][0]["text"]) == pytest.approx(3 * 8 / 20, abs=0.06)
    status, page, headers = served.request(f"/api/odds/report?job={job['id']}")
    assert (status, b"Lands in hand" in page, "sandbox" in headers["Content-Security-Policy"]) == (200, True, True)

    # Only four cards from twelve lands in twenty-four hold two lands on average.
    vary = {"hand_size": "3..4", "cards:Forest.count": "8,12"}
    asked = {"kind": "tune", "games": 2000, "vary": vary, "target": {"Lands in hand": "1.9..2.1"}}
    job = finish(served, served.post("/api/odds/run", asked))
    served.post("/api/odds/apply", {"job": job["id"]})
    assert text_of(served) == SETTINGS.replace("hand_size: 3", "hand_size: 4")
    assert (served.folder / "cards.csv").read_text() == CARDS.replace(",,8", ",,12")
    assert served.refused("/api/odds/apply", {"job": job["id"]})["code"] == "conflict"
    served.post("/api/undo")
    assert (text_of(served), (served.folder / "cards.csv").read_text()) == (SETTINGS, CARDS)
    assert not (served.folder / "ran.txt").exists()


def test_a_sentence_gets_the_odds_that_it_asks_for(serve):
    served = serve(GAME)
    cheap = [{"column": "cost", "test": "number", "values": []}, {"column": "cost", "test": "<=", "values": ["2"]}]
    parts = {"zone": "hand", "each": "player", "filters": cheap, "bound": {"sign": ">=", "amount": "1"}}
    drawing = {"turns": "2", "draw": "1", "from": "cards"}
    served.post("/api/odds/save", {"path": ["questions", 1], "sentence": "holds-by-turn", "parts": parts | drawing})
    answer = api.simulate(served.folder, runs=1500).seatings[0].answers[1]
    assert answer.mean == pytest.approx(1 - comb(13, 5) / comb(20, 5), abs=0.025)


def test_rules_run_only_with_consent_to_that_text_and_in_another_process(serve):
    served, asked = serve({**GAME, "rules.py": RULES}), {"kind": "playtest", "games": 5}
    tuning = {"kind": "tune", "vary": {"hand_size": "3..4"}, "target": {"turns": "1..2"}}
    assert [served.refused("/api/odds/run", each)["code"] for each in (asked, tuning)] == ["needs-consent"] * 2
    seen = served.get("/api/consent")
    assert (seen["text"], seen["changed"], (served.folder / "ran.txt").exists()) == (RULES, False, False)
    allow(served)
    job = finish(served, served.post("/api/odds/run", asked))
    assert b"At once" in served.request(f"/api/odds/report?job={job['id']}")[1]
    assert int((served.folder / "ran.txt").read_text()) != os.getpid()

    write(served.folder, {"rules.py": RULES + "# more\n"})
    assert served.refused("/api/odds/run", asked)["code"] == "needs-consent"
    assert served.get("/api/consent")["changed"]
    assert served.refused("/api/consent", {"digest": seen["digest"]})["code"] == "conflict"


@pytest.mark.parametrize("digest", [None, "0" * 64])
def test_a_process_loads_no_rules_but_those_allowed(tmp_path, monkeypatch, digest):
    monkeypatch.setenv(ALLOWED_DIGEST, "")
    consent.run_only(digest)
    with pytest.raises(api.GameError, match="when you allowed it"):
        api.playtest(write(tmp_path, {**GAME, "rules.py": RULES}), games=1)
    assert not (tmp_path / "ran.txt").exists()


def test_a_stopped_playtest_reports_the_games_so_far(serve):
    served = serve({**GAME, "rules.py": RULES})
    allow(served)
    job = served.post("/api/odds/run", {"kind": "playtest", "games": 1_000_000})
    while not (job["progress"] and job["progress"]["done"]):
        assert job["state"] == "running", job
        job = served.get("/api/odds/job", job=job["id"])
    assert served.post("/api/odds/stop", {"job": job["id"]})["state"] == "done"
    assert b"stopped after" in served.request(f"/api/odds/report?job={job['id']}")[1]


def test_a_figure_says_whether_it_meets_nearly_misses_or_misses_its_target(serve, tmp_path):
    # The middle target is one point under the figure, which is less than 50 deals can show.
    ask = "cards[0].name == cards[1].name"
    start = SETTINGS.partition("questions:")[0] + "questions:\n"
    mean = api.simulate(write(tmp_path / "plain", GAME), runs=50, ask=ask).seatings[0].answers[0].mean
    goals = "below 90%", f"below {mean - 0.01:.0%}", "above 90%"
    lines = "".join(f"  - {{ ask: '{ask}', expect: {goal} }}\n" for goal in goals)
    served = serve({**GAME, "game.yaml": start + lines})
    job = finish(served, served.post("/api/odds/run", {"kind": "simulate", "runs": 50}))
    assert [each["figures"][0]["target"] for each in job["answers"]] == ["met", "may miss", "missed"]


def test_a_crash_names_its_seed_without_flags(serve):
    served = serve({**GAME, "rules.py": "def turn(table, ask):\n    1 / 0\n"})
    allow(served)
    (problem,) = finish(served, served.post("/api/odds/run", {"kind": "playtest", "games": 1}))["problems"][-1:]
    assert "seed 1000000 with 2 players" in problem["hint"] and "--" not in problem["hint"]


def test_a_malformed_request_is_refused_and_changes_nothing(serve):
    served = serve(GAME)
    for asked in {"players": 101}, {"runs": 10**8 + 1}, {"kind": "playtest", "games": 10**6 + 1}:
        assert "out of range" in served.refused("/api/odds/run", {"kind": "simulate"} | asked)["message"]
    for path in None, "checks", [], ["title", 0], ["checks", True], ["checks", -1], ["checks", "0"]:
        for route in "save", "move", "remove":
            asked = {"path": path, "to": 0, "sentence": "count", "parts": {}}
            assert served.refused(f"/api/odds/{route}", asked)["code"] == "bad-request"
    assert text_of(served) == SETTINGS
