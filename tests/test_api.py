"""The public Python API: what it does, and the names and arguments that every later release must keep."""

import inspect
from math import comb

import pytest

from punchboard import api, playtest
from support import GAMES, Pdf, run_json, write

ORCHARD = GAMES / "orchard"
SEATS = "players teams"
RELEASED = {
    "load": "game * parameters language allow size sheet count encoding separator header decimal",
    "build": f"game output * paper backs flip back_offset bleed bleed_around low_ink version_mark only {SEATS} draft "
    "changed progress",
    "rulebook": f"game output * booklet html paper low_ink {SEATS} draft",
    "export": f"game output * to dpi base_url only {SEATS} draft progress",
    "count": f"game * by only {SEATS} paper backs bleed",
    "check": f"game * {SEATS} progress",
    "simulate": f"game * {SEATS} runs seed ask each progress",
}


@pytest.mark.parametrize("name", RELEASED)
def test_released_arguments_stay(name):
    positional, keywords = (part.split() for part in RELEASED[name].split("*"))
    parameters = inspect.signature(getattr(api, name)).parameters
    assert list(parameters)[: len(positional)] == positional
    assert set(keywords) <= parameters.keys()


def test_released_names_stay():
    classes = ["Build", "Checked", "Count", "Diagnostic", "Game", "GameError", "Simulation"]
    assert {*classes, *RELEASED} <= set(api.__all__)
    assert {"Ask", "Board", "Piece", "Player", "Scenario", "Space", "Table", "Team", "Zone"} <= set(playtest.__all__)


def test_a_build_is_the_command_lines_byte_for_byte(tmp_path):
    result = api.build(ORCHARD, tmp_path / "ours", paper="letter", bleed=2, back_offset=(1.5, -0.5), low_ink=True)
    flags = "--paper", "letter", "--bleed", "2", "--back-offset", "1.5,-0.5", "--low-ink"
    theirs = run_json("build", ORCHARD, "-o", tmp_path / "theirs", *flags)["files"]
    assert [file.pages for file in result.files] == [file["pages"] for file in theirs]
    for file in result.files:
        assert file.path.read_bytes() == (tmp_path / "theirs" / file.path.name).read_bytes()


def test_false_overrides_what_the_game_switches_on(tmp_path):
    write(tmp_path, {"game.yaml": "print: { low_ink: true }\ncomponents: { cards: { items: [Ace] } }"})
    made = [api.build(tmp_path, tmp_path / str(ink), low_ink=ink).files[0].path for ink in (None, True, False)]
    assert made[0].read_bytes() == made[1].read_bytes() != made[2].read_bytes()


def test_a_lone_table_takes_its_settings(tmp_path):
    write(tmp_path, {"cards.csv": "Name;In box;Kind\nAce;3;red\nTwo;4;blue\nSix;5;red\n"})
    game = api.load(tmp_path / "cards.csv", count="In box", size="tarot")
    result = api.count(game, by="Kind")
    assert (game.title, result.pieces, result.sheets) == ("cards", 12, 3)  # 70 x 120 mm: four to a sheet
    assert [(each.id, each.designs, each.by) for each in result.components] == [
        ("cards", 3, {"Kind": {"red": 8, "blue": 4}})
    ]
    assert "Two" in Pdf(api.build(game, str(tmp_path / "out"), only="Two").files[0].path).text()


def test_check_returns_its_faults():
    assert not api.check(ORCHARD).failed
    result = api.check(api.load(ORCHARD, parameters={"hand_size": 11}))
    (broken,) = [check for check in result.checks if not check.passed and "left to draw" in check.name]
    # 40 - 3 - 11 a player leaves 15 for two, and 4 for three.
    assert result.failed and [seating.players for seating in broken.failed_at] == [3, 4]
    assert "check-failed" in [found.code for found in result.diagnostics]


def test_simulate_answers_a_question(tmp_path):
    game = """
        players: 2
        components: { cards: { items: [{ name: Gold, count: 4 }, { name: Lead, count: 16 }] } }
        setup: [shuffle: cards, { deal: 5, from: cards, to: hand, each: player }]
    """
    write(tmp_path, {"game.yaml": game})
    (seating,) = api.simulate(tmp_path, ask="count(hand, name='Gold') == 0", each="player", runs=500).seatings
    (answer,) = seating.answers
    assert (seating.seating.players, seating.runs, seating.failed) == (2, 500, 0)
    assert answer.exact == pytest.approx(comb(16, 5) / comb(20, 5)) and answer.low < answer.mean < answer.high


def test_rulebook_and_export(tmp_path):
    assert [file.path.name for file in api.rulebook(ORCHARD, tmp_path, html=True).files] == ["rulebook.html"]
    told = []
    files = api.export(ORCHARD, tmp_path / "png", only="fruit", dpi=20, progress=lambda *step: told.append(step)).files
    assert {file.path.suffix for file in files[:-1]} == {".png"} and told


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: api.load("no-such-game"), "missing-game"),
        (lambda: api.load(ORCHARD, encoding="klingon"), "bad-option"),
        (lambda: api.build(ORCHARD, paper="napkin"), "bad-option"),
        (lambda: api.count(ORCHARD, by="colur"), "bad-option"),
        (lambda: api.export(ORCHARD, to="tape"), "bad-option"),
        (lambda: api.simulate(ORCHARD, ask="1", each="dog"), "bad-option"),
    ],
)
def test_there_is_one_kind_of_error(call, code):
    with pytest.raises(api.GameError) as raised:
        call()
    (found,) = [found for found in raised.value.diagnostics if found.severity == "error"]
    assert found.code == code and found.hint and found.message in str(raised.value)


SEATED = [
    name for name in api.__all__ if name.islower() and "players" in inspect.signature(getattr(api, name)).parameters
]


@pytest.mark.parametrize("name", SEATED)
@pytest.mark.parametrize("noun", ["players", "teams"])
def test_an_absurd_number_of_players_or_teams_is_refused(name, noun, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = api.load("rummy-runner")
    needed = {"vary": "hand_size=5,6", "target": "turns: 20..30"} if name == "tune" else {}
    for number in 10_001, 10**5000, 0, -1, 2.5, "3":
        try:
            found = getattr(api, name)(game, **needed, **{noun: number}).diagnostics
        except api.GameError as error:
            found = error.diagnostics
        errors = [(each.code, each.message) for each in found if each.severity == "error"]
        assert errors == [("bad-seating", f"{noun} must be a whole number from 1 to 10,000")]
    assert not list(tmp_path.iterdir())


def test_more_players_may_be_tried_than_the_command_allows(tmp_path):
    write(tmp_path, {"game.yaml": "players: 2\ncomponents: { cards: { items: [Ace] } }"})
    (dealt,) = api.simulate(tmp_path, players=150, runs=2, ask="players").seatings
    assert dealt.answers[0].mean == 150
