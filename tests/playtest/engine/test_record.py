"""The file that keeps a played game, and `play` in the terminal."""

import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from punchboard import api
from punchboard.diagnostics import Problem
from punchboard.game.seatings import Seating
from punchboard.playtest import Scenario
from punchboard.playtest.bots.human import Human
from punchboard.playtest.engine.asking import Question
from punchboard.playtest.engine.record import Move, Note, Record, RecordFile, Seat, read_record, record_bytes
from punchboard.playtest.engine.sketch import sketch
from support import app

WORDS, NUMBERS = st.text(max_size=8), st.integers(0, 10**12)
RECORDS = st.builds(
    Record,
    WORDS,
    st.sampled_from([Seating(2), Seating(2, (1, 1))]),
    st.integers(),
    st.dictionaries(WORDS, WORDS, max_size=2),
    st.lists(st.builds(Seat, WORDS, st.booleans(), WORDS), min_size=2, max_size=2),
    st.lists(st.builds(Move, NUMBERS, WORDS, WORDS, NUMBERS | st.lists(NUMBERS).map(tuple), WORDS, WORDS), max_size=3),
    st.lists(st.builds(Note, NUMBERS, NUMBERS, st.integers(1, 2), WORDS, WORDS), max_size=2),
    WORDS,
)
SAMPLE = Record(
    "Zoo", Seating(1), 7, {}, [Seat("", True, "")], [Move(1, "seat 1", "Go", 0, "Łoś", "")], [Note(0, 1, 1, "x", "")]
)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("records") / "game.json"


@given(record=RECORDS)
def test_a_record_reads_back_as_it_was_written(record, file):
    file.write_bytes(record_bytes(record))
    assert read_record(file) == record


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_may_be_saved_again_by_a_text_editor(file, encoding):
    file.write_text(record_bytes(SAMPLE).decode(), encoding, newline="\r\n")
    assert read_record(file) == SAMPLE


@given(data=st.data(), value=st.sampled_from([None, 1.5, [None], [{}], "?"]))
def test_a_value_of_the_wrong_kind_is_refused_by_name(file, data, value):
    top = json.loads(record_bytes(SAMPLE))
    holder = data.draw(st.sampled_from([top, top["seats"][0], top["moves"][0], top["notes"][0]]))
    key = data.draw(st.sampled_from([key for key in holder if value != "?" or not isinstance(holder[key], str)]))
    holder[key] = value
    file.write_text(json.dumps(top))
    with pytest.raises(Problem) as raised:
        read_record(file)
    assert (raised.value.diagnostic.code, raised.value.diagnostic.place.file) == ("bad-record", "game.json")


def play(folder, typed, *flags):
    return CliRunner().invoke(app, ["play", str(folder), *map(str, flags)], input=typed, catch_exceptions=False)


@pytest.mark.parametrize(("text", "said"), [("name,count\n", "not JSON"), ('{"format": 1}', "some other JSON file")])
def test_another_file_is_never_replaced_by_a_record(make, tmp_path, text, said):
    (path := tmp_path / "mine.json").write_text(text)
    result = play(make(), "1\n1\n", "--record", path)
    assert result.exit_code == 1 and said in result.stderr and path.read_text() == text


def test_a_folder_is_not_a_record(make, tmp_path):
    result = play(make(), "", "--record", tmp_path)
    assert result.exit_code == 1 and "is a folder" in result.stderr


def test_a_newer_record_asks_for_an_upgrade(file):
    file.write_bytes(record_bytes(SAMPLE).replace(b'"format": 1', b'"format": 2'))
    with pytest.raises(Problem, match="format 2"):
        read_record(file)


def test_the_terminal_goes_on_from_its_record(make, tmp_path):
    game, flags = make(), ["--seed", 4, "--set", "hand_size=4", "--record", path := tmp_path / "night.json"]
    assert play(game, "2\nq\n", *flags).stdout.endswith(f"use play with --record {path}\n")
    assert [(move.turn, move.who) for move in read_record(path).moves] == [(1, "seat 1"), (1, "seat 2")]
    assert "another game: 2 players, seed 4" in play(game, "", "--seed", 5, "--record", path).stderr
    shown = play(game, "1\n1\n", "--record", path).stdout
    assert shown.count("Type a number") == 2 and "Game over after 4 turns" in shown


@pytest.mark.parametrize("flags", [(), ("--web", "--no-open")], ids=["terminal", "browser"])
def test_a_new_or_saved_game_is_loaded_once(make, tmp_path, monkeypatch, flags):
    game, path, loads, load = make(), tmp_path / "night.json", [], api.load
    play(game, "2\nq\n", "--set", "hand_size=4", "--bots", "random", "--record", path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(api, "load", lambda *given, **named: loads.append(named["parameters"]) or load(*given, **named))
    monkeypatch.setattr("punchboard.cli.matches.serve_until_stopped", lambda *given: None)
    assert play(game, "q\n", "--set", "hand_size=5", *flags).exit_code == 0
    assert play(game, "q\n", "--record", path, *flags).exit_code == 0
    assert loads == [{"hand_size": "5"}, {"hand_size": "4"}]


def test_a_saved_game_goes_on_at_ones_own_seat(make, tmp_path):
    play(make(), "1\nq\n", "--seat", 2, "--bots", "random", "--record", path := tmp_path / "night.json")
    assert "You are seat 2." in play(make(), "q\n", "--record", path).stdout


def test_the_record_of_another_game_is_named_and_left_alone(make, tmp_path):
    record = Record("Zoo", Seating(2), 7, {}, SAMPLE.seats * 2, SAMPLE.moves)
    (path := tmp_path / "zoo.json").write_bytes(record_bytes(record))
    assert 'the record is of "Zoo"' in play(make(), "1\n", "--record", path).stderr and read_record(path) == record


def test_a_terminal_game_that_cannot_be_saved_goes_on_and_says_so_once(make, tmp_path):
    (tmp_path / "taken").write_text("a file, not a folder")
    result = play(make(), "1\n" * 9, "--bots", "random", "--record", tmp_path / "taken" / "night.json")
    assert result.stdout.count("not being saved") == 1 and "Game over" in result.stdout
    assert result.exit_code == 1 and "not saved" in result.stderr and "rules.py" not in result.stderr


def test_a_file_knows_why_it_is_unsaved_until_a_save_works(tmp_path):
    (obstacle := tmp_path / "taken").write_text("a file, not a folder")
    file = RecordFile(obstacle / "night.json", SAMPLE)
    file.save(SAMPLE)
    assert "taken" in file.unsaved
    obstacle.unlink()
    file.save(SAMPLE)
    assert file.unsaved == "" and read_record(file.path) == SAMPLE


def test_a_choice_of_several_outlives_a_new_order_of_the_options(make, tmp_path):
    rules = "def turn(table, ask):\n    table.end('+'.join(sorted(ask.some(table.current, 'Keep', list('abcd'), 2))))"
    play(make(rules), "1 2\n", "--record", path := tmp_path / "night.json")
    assert ": a+b." in play(make(rules.replace("abcd", "dcba")), "", "--record", path).stdout


def test_a_stored_record_of_format_1_still_plays_to_its_end(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[2] / "fixtures" / "played-1", tmp_path / "legs")
    stored = (folder / "record.json").read_bytes()
    assert "Kept 2. Seat 1 wins." in play(folder, "", "--record", folder / "record.json").stdout
    assert (folder / "record.json").read_bytes() == stored


SORTED = """
players: 2
components:
  deck: { items: [{ name: Nine, rank: 9 }, { name: Ten, rank: 10 }, { name: Two, rank: 2 }] }
setup:
  - { deal: 3, from: deck, to: hand, each: player, if: player == 1 }
"""
DISCARDING = """
def turn(table, ask):
    table.end(ask(table.current, "Discard", table.current.hand[::-1]).name)
"""


@pytest.mark.parametrize(
    ("hint", "hand"),
    [("", "Nine, Ten, Two"), ("SORT_BY = ['Rank']", "Two, Nine, Ten"), ("SORT_BY = len", "Nine, Ten, Two")],
)
def test_the_terminal_sorts_the_hand_and_names_pieces_plainly(make, hint, hand):
    shown = play(make(hint + DISCARDING, SORTED), "1\n").stdout
    assert f"hand  {hand}\n" in shown and "  1. Two\n  2. Ten\n" in shown and "rank" not in shown


def test_at_a_keyboard_the_menu_is_sorted_too(make):
    game, lines = Scenario(make("SORT_BY = ['rank']" + DISCARDING, SORTED)), []
    you = game.table.players[0]
    human = Human(game.table, you, lines.extend, lambda rows: [], lambda prompt: "2", True)
    question = Question(you, "Discard", you.hand[:], None, False)
    assert question.chosen(human.sharing_with(None)(game._match, question)).name == "Nine"
    assert lines[-3:] == ["  1. Two", "  2. Nine", "  3. Ten"]


def test_a_board_is_sketched_with_what_stands_on_it(make):
    game = """
        players: 2
        components:
          field: { kind: board, size: 90x60mm, grid: { columns: 3, rows: 2 } }
          pawns: { kind: token, size: 10mm, per: player }
        setup:
          - { move: 1, from: pawns, to: field, each: player, space: "B{{ player }}" }
    """
    table = Scenario(make(DISCARDING, game)).table
    lines = sketch(table.board("field"), table.players[1]._eyes)
    assert [line.split() for line in lines] == [["A1", "[B1]", "C1"], ["A2", "<B2>", "C2"]]
    assert lines[0].index("C1") == lines[1].index("C2")
