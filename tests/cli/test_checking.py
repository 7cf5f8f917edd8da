"""`check` and `simulate` as scripts and people see them."""

import base64
import gc
import io
import re
import shutil
import tracemalloc
from html.parser import HTMLParser
from math import comb

import pytest
from PIL import Image

from punchboard.checks import answers
from punchboard.checks.simulation import simulate
from punchboard.game.loading import load_game
from punchboard.zones import catalog
from support import GAMES, build, errors, problems, run, run_json, write

ORCHARD = GAMES / "orchard"
DECK = """\
players: 2..3
components:
  deck:
    combine: { suit: [sun, moon], rank: 1..4 }
"""
DEALT = DECK + "setup:\n  - shuffle: deck\n  - { deal: 2, from: deck, to: hand, each: player }\n"


@pytest.fixture
def game(tmp_path):
    return lambda text, **files: write(tmp_path, {"game.yaml": text, **files})


def test_check_lists_every_check_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ORCHARD, tmp_path / "orchard"))
    before = sorted(tmp_path.rglob("*"))
    result = run_json("check", "--strict")
    assert result["checks"][0] == {"name": "Forty fruit cards", "passed": True, "failed_at": []}
    assert [each["passed"] for each in result["checks"]] == [True] * 4
    assert sorted(tmp_path.rglob("*")) == before


def test_check_says_where_and_why(game):
    folder = game(DECK + "parameters: { hand: 2 }\nchecks: [{ name: Enough, expect: players * hand <= count(deck) }]")
    assert "1 of 1 check passed at 2 seatings" in run("check", folder).stdout
    failed = run("check", folder, "--set", "hand=3")
    assert failed.exit_code == 1
    assert "FAIL  Enough (with 3 players)" in failed.stdout
    assert "players * hand is 9 but count(deck) is 8" in failed.stderr
    beyond = run_json("check", folder, "--players", 5, status=1)
    assert beyond["checks"] == [{"name": "Enough", "passed": False, "failed_at": [{"players": 5}]}]


def test_a_failed_check_stops_a_build_but_not_a_draft(game):
    folder = game(DECK + "checks: [count(deck) == 9]")
    assert [found["code"] for found in errors(folder)] == ["check-failed"]
    assert not (folder / "out").exists()
    assert (build(folder, "--draft", warnings=["check-failed"]) / "components.pdf").exists()


def test_with_no_checks_written(tmp_path):
    rows = ["Fire,Spell,1,", "Ice,Spell,2,", "Gust,Spell,2,", "Mud,Speel,three,", "Fire,spell ,4,fire.png"]
    table = write(tmp_path, {"cards.csv": "\n".join(["Name,Type,Cost,Art", *rows])}) / "cards.csv"
    found = {(each["code"], each["line"]) for each in problems(run_json("check", table))}
    assert found >= {("duplicate-name", 6), ("similar-category", 5), ("similar-category", 6), ("text-in-numbers", 5)}
    assert "missing-art" in dict(found)
    assert run("check", table, "--strict").exit_code == 1
    table.write_text("Name,Text\nEpic," + "Far too many words. " * 400)
    assert any("Epic" in each["message"] for each in problems(run_json("check", table, status=1)))


def test_simulate_json():
    flags = "simulate", ORCHARD, "--players", 3, "--runs", 1000, "--seed", 7
    result = run_json(*flags)
    (seating,) = result["seatings"]
    no_apple, market = seating["questions"]
    assert (seating["players"], seating["runs"], seating["failed"]) == (3, 1000, 0)
    assert no_apple["exact"] == pytest.approx(comb(28, 5) / comb(40, 5))
    assert no_apple["low"] < no_apple["mean"] < no_apple["high"]
    assert sum(no_apple["by_seat"]) == pytest.approx(3 * no_apple["mean"])
    # Inclusion and exclusion over one, two and three hands without an apple.
    some = sum((-1) ** (n + 1) * comb(3, n) * comb(28, 5 * n) / comb(40, 5 * n) for n in (1, 2, 3))
    assert no_apple["any"] == pytest.approx(some, abs=0.05)
    assert market["mean"] == pytest.approx(3 * 84 / 40, abs=0.2)
    assert market["exact"] is None and "by_seat" not in market
    assert run_json(*flags) == result != run_json(*flags[:-1], 8)


def test_a_missed_target_fails_both_commands_but_not_a_build(game):
    folder = game(DEALT + "questions: [{ ask: \"count(hand, suit='sun') == 0\", each: player, expect: below 5% }]")
    for command in ["check"], ["simulate", "--runs", 50]:
        (found,) = problems(run_json(*command, folder, status=1))
        assert (found["code"], found["line"]) == ("expectation-missed", 8)
        assert f"exactly {comb(4, 2) / comb(8, 2):.1%}" in found["message"]
    build(folder)


def test_a_question_that_is_never_asked_is_a_warning(game):
    folder = game(DEALT + "questions: [{ ask: count(hand) > 0, if: players > 3, expect: always }]")
    for command in ["check"], ["simulate", "--runs", 5]:
        assert [found["code"] for found in problems(run_json(*command, folder))] == ["never-asked"]
        assert not problems(run_json(*command, folder, "--players", 2))


def test_bars_are_in_proportion_to_their_shares(game):
    shown = run("simulate", game(DEALT), "--players", 2, "--runs", 400, "--ask", "count(hand, rank=1)").stdout
    bars = [(float(share), len(bar)) for share, bar in re.findall(r"^ +[012] +([\d.]+)% +([█#]+)$", shown, re.M)]
    assert [share for share, _ in bars] == pytest.approx([100 * n / 70 for n in (15, 40, 15)], abs=8)
    assert [length / bars[1][1] for _, length in bars] == pytest.approx([s / bars[1][0] for s, _ in bars], abs=0.04)


def test_the_rate_of_a_redeal_is_shown(game):
    folder = game(DECK + "setup: [{ redeal: [shuffle: deck], until: deck.top.suit == 'sun' }]")
    shown = run("simulate", folder, "--players", 2, "--runs", 1000).stdout
    rate, mean = re.search(r"Redeals until deck.top.suit == 'sun'\n.*\n +2 players +(\S+)% +(\S+)", shown).groups()
    assert (float(rate), float(mean)) == pytest.approx((50, 1), rel=0.15)


def test_show_lays_out_every_piece(game):
    folder = game(DEALT + "  - { pick: player, as: leader }")
    piles = run_json("simulate", folder, "--runs", 1, "--show")["table"]["piles"]
    assert {(pile["zone"], pile["owner"]): len(pile["pieces"]) for pile in piles} == {
        ("deck", None): 4, ("hand", "player 1"): 2, ("hand", "player 2"): 2,
    }  # fmt: skip
    shown = run("simulate", folder, "--runs", 1, "--show").stdout
    assert all(shown.count(f"{suit} {rank}") == 1 for suit in ("sun", "moon") for rank in range(1, 5))
    assert re.search("leader: player [12]", shown)


def test_the_page_stands_alone_and_keeps_text_as_text(game):
    name = "</style><script>alert(1)</script>"
    folder = game(f"title: '{name}'\n{DEALT}questions: [{{ name: '{name}', ask: count(hand) }}]")
    result = run_json("simulate", folder, "--runs", 5, "--html", folder / "odds.html")
    page, tags, words = (folder / "odds.html").read_text(encoding="utf-8"), [], []
    assert result["files"][0]["path"].endswith("odds.html")
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.extend([tag, *dict(attributes)])
    parser.handle_data = words.append
    parser.feed(page)
    assert not {"script", "link", "src", "href"} & set(tags)
    assert name in words
    pictures = [url.partition("data:image/webp;base64,")[2] for url in re.findall(r"url\((.*?)\)", page)]
    assert len(set(pictures)) == 2 * 2  # two hands; the deck has no back to show
    for picture in pictures:
        width, height = Image.open(io.BytesIO(base64.b64decode(picture))).size
        assert width / height == pytest.approx(2.5 / 3.5, abs=0.01)


def test_the_page_lists_the_settings_that_took_effect(game):
    folder = game(DEALT + "parameters: { bonus: 1 }")
    run_json("simulate", folder, "--runs", 5, "--set", "bonus=2", "--set", "bonus=3", "--html", folder / "odds.html")
    assert re.findall("--set ([^<]*)", (folder / "odds.html").read_text(encoding="utf-8")) == ["bonus=3"]


def test_the_page_never_replaces_a_file_of_the_game(game):
    folder = game(DEALT)
    run_json("simulate", folder, "--runs", 1, "--html", folder / "game.yaml", status=2)
    assert (folder / "game.yaml").read_text() == DEALT


@pytest.mark.parametrize("flags", [["--each", "player"], ["--teams", 2], ["--runs", 10**12], ["--set", "hnad=1"]])
def test_wrong_usage(game, flags):
    assert problems(run_json("simulate", game(DEALT), *flags, status=2))


@pytest.mark.parametrize("command", ["check", "simulate"])
@pytest.mark.parametrize(
    ("step", "code"),
    [
        ("shuffle: dek", "unknown-zone"),
        ("{ deal: 1, from: deck, to: pot, where: rnk > 2 }", "unknown-column"),
        ("{ shuffle: deck, if: \"false and count(deck, 'rnk > 2')\" }", "unknown-column"),
        ("{ shuffle: deck, if: \"false and pairs(deck, 'a.rank == c.rank')\" }", "unknown-name"),
        ("{ deal: cont(deck), from: deck, to: pot }", "unknown-function"),
        ("{ deal: 1 // (players - 2), from: deck, to: pot }", "division-by-zero"),
        ("{ redeal: [shuffle: deck], until: deck.top.rank > 4, tries: 2 }", "redeal-failed"),
        ("{ deal: 5, from: deck, to: pot }", "out-of-pieces"),
    ],
)
def test_a_faulty_setup_is_an_error_at_its_line(game, command, step, code):
    (found,) = problems(run_json(command, game(f"{DEALT}  - {step}"), "--players", 2, status=1))
    assert (found["code"], found["file"], found["line"]) == (code, "game.yaml", 8)
    assert found["hint"]


@pytest.mark.parametrize(
    "ask",
    [
        "''.__class__", "hand.catalog", "hand.piles", "hand.top.table", "hand.top['row']", "hand.top.values",
        "hand | map(attribute='row') | first", "count(hand, 'item.__init__')", "pairs(hand, 'a.__class__')",
        "every(hand).reason", "most(hand, 'suit').group", "open('game.yaml')", "__import__('os')",
        "'{0.values}'.format(hand.top)", "hand | attr('catalog')",
        "9**9**9", "count(range(10**9))", "pairs(range(2000), 'a == b')",
    ],
)  # fmt: skip
def test_expressions_reach_no_internals_and_do_bounded_work(game, ask):
    result = run_json("simulate", game(DEALT), "--runs", 1, "--players", 2, "--ask", ask, status=1)
    assert not any(seating["questions"] for seating in result["seatings"])
    assert "punchboard." not in str(result["diagnostics"])


def test_memory_does_not_grow_with_runs(game, monkeypatch):
    # Every deal brings a new answer and a new filter, so the caches are full early on.
    monkeypatch.setattr(answers, "MAX_VALUES", 20)
    monkeypatch.setattr(catalog, "MAX_REMEMBERED", 20)
    loaded = load_game(game(DEALT + "  - { roll: d1000000, as: luck }"))
    sizes = {512: 0, 1536: 0}

    def measure(done, runs):
        if done in sizes:
            gc.collect()
            sizes[done] = tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    outcome = simulate(loaded, players=2, runs=1536, ask=["luck + count(hand, rank=luck)"], progress=measure)
    tracemalloc.stop()
    assert not outcome.failed and all(sizes.values())
    assert sizes[1536] - sizes[512] < 1024 * 8  # less than one pointer a run
