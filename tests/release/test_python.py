"""`punchboard.api` and `punchboard.playtest` keep their names, their signatures and their documented attributes."""

import importlib
import pkgutil
import random

import pytest

from punchboard import api, playtest
from release.records import broken_fields, describe_signature, frozen_copy, released
from support import write

RECORD = released("python")


@pytest.fixture
def ferry(tmp_path):
    return frozen_copy("rules", tmp_path)


@pytest.fixture
def game(ferry):
    return playtest.Scenario(ferry, players=4, teams=2, seed=3, parameters={"goal": 3})


@pytest.mark.parametrize("name", RECORD["names"])
def test_a_module_keeps_its_names(name):
    module = importlib.import_module(name)
    assert [each for each in RECORD["names"][name] if each not in module.__all__ or not hasattr(module, each)] == []


@pytest.mark.parametrize("name", RECORD["signatures"])
def test_a_function_takes_every_call_that_it_took(name):
    before, now = RECORD["signatures"][name], describe_signature(pkgutil.resolve_name(name))
    positional = [argument for argument in before if argument["kind"].startswith("positional")]
    assert now[: len(positional)] == positional
    assert [argument for argument in before if argument not in now] == []
    added = [argument for argument in now if argument not in before]
    assert [each for each in added if "default" not in each and not each["kind"].startswith("variadic")] == []


def test_a_loaded_game_has_a_title_and_diagnostics(ferry):
    game = api.load(ferry)
    assert isinstance(game, api.Game)
    assert game.title == "Ferry Race"
    assert {found.severity for found in game.diagnostics} <= {"note"}


@pytest.mark.parametrize(
    ("make", "name", "pages"),
    [(api.build, "boards.pdf", 1), (api.rulebook, "rulebook.pdf", 1), (api.export, "manifest.csv", None)],
)
def test_a_build_lists_its_files(ferry, tmp_path, make, name, pages):
    result = make(ferry, tmp_path / "out")
    assert isinstance(result, api.Build)
    assert {file.path: file.pages for file in result.files}[tmp_path / "out" / name] == pages
    assert {found.severity for found in result.diagnostics} <= {"note"}


def test_progress_is_told_the_work_and_how_much_of_it_is_done(ferry, tmp_path):
    calls = []
    api.build(ferry, tmp_path / "out", progress=lambda *told: calls.append(told))
    assert {tuple(map(type, told)) for told in calls} == {(str, int, int)}


def test_a_count_has_its_attributes(ferry):
    result = api.count(ferry, by="strokes", only=["oars"], backs="none")
    (oars,) = result.components
    assert isinstance(result, api.Count)
    assert (result.pieces, result.sheets) == (24, 3)  # nine poker cards fit a sheet
    assert (oars.id, oars.kind, oars.designs, oars.pieces, oars.sheets) == ("oars", "card", 2, 24, 3)
    assert oars.by == {"strokes": {"1": 12, "3": 12}}
    assert {found.severity for found in result.diagnostics} <= {"note"}


def test_a_failed_check_names_its_seatings(ferry):
    result = api.check(api.load(ferry, parameters={"hand_size": 7}))  # 24 oars give three hands of seven, not four
    check = result.checks[0]
    assert isinstance(result, api.Checked)
    assert (result.failed, check.name, check.passed) == (True, "Everyone gets a hand", False)
    assert [(seating.players, seating.teams) for seating in check.failed_at] == [(4, (2, 2))]
    assert "error" in {found.severity for found in result.diagnostics}


def test_a_simulation_has_its_attributes(ferry):
    result = api.simulate(ferry, players=2, runs=50, ask=["count(dock)"])
    (dealt,) = result.seatings
    (answer,) = dealt.answers
    assert isinstance(result, api.Simulation)
    assert (result.failed, dealt.seating.players, dealt.runs, dealt.failed) == (False, 2, 50, 0)
    assert (answer.mean, answer.low, answer.high) == (2, 2, 2)
    assert answer.exact in (None, 2)
    assert {found.severity for found in result.diagnostics} <= {"note"}


@pytest.mark.parametrize("name", RECORD["as_json"])
def test_a_result_keeps_its_json(ferry, name):
    assert broken_fields(RECORD["as_json"][name], getattr(api, name)(ferry).as_json()) == []


def test_a_game_error_holds_diagnostics_with_places(tmp_path):
    write(tmp_path, {"cards.csv": "name,count\nGull,-3\n"})
    with pytest.raises(api.GameError) as raised:
        api.count(tmp_path / "cards.csv")
    (error,) = [found for found in raised.value.diagnostics if found.severity == "error"]
    assert isinstance(error, api.Diagnostic)
    assert (error.code, error.place.file, error.place.line, error.place.cell) == ("bad-count", "cards.csv", 2, "B2")
    facts = {name: getattr(error, name) for name in ("severity", "code", "message", "hint")}
    facts |= {name: getattr(error.place, name) for name in ("file", "line", "column", "cell")}
    assert error.as_json().items() >= facts.items()


def test_the_table_has_its_attributes(game):
    table = game.table
    assert isinstance(table, playtest.Table)
    assert (len(table.players), len(table.teams), table.current) == (4, 2, table.players[0])
    assert (table.turn, table.turn_cap, table.phase) == (0, 100, "")
    assert (table.params.goal, table.params.hand_size) == (3, 2)
    assert table.results["wind"] in range(1, 7)
    assert isinstance(table.state, game.rules.State)
    assert isinstance(table.random, random.Random)
    assert table.oars is table.zone("oars")
    assert (len(table.oars), len(table.removed)) == (24 - 4 * 2 - 2, 0)
    game.dice(6, 1)
    assert table.roll(2) == [6, 1]


def test_a_turn_can_choose_who_is_next(ferry):
    write(ferry, {"rules.py": "def turn(table, ask):\n    table.next = table.next.left\n"})
    game = playtest.Scenario(ferry, players=4)
    game.turn()
    assert (game.table.turn, game.table.current.number) == (1, 3)


def test_players_and_teams_have_their_attributes(game):
    first, second, third, fourth = game.table.players
    team = game.table.teams[0]
    assert isinstance(first, playtest.Player)
    assert isinstance(team, playtest.Team)
    assert (first.number, first.score, team.number, team.score) == (1, 0, 1, 0)
    assert (first.left, first.right, list(first.others)) == (second, fourth, [second, third, fourth])
    assert (first.team, list(team.players)) == (team, [first, third])
    assert (first.hand.owner, first.zone("hand").owner, team.cargo.owner) == (first, first, team)
    first.role = "pilot"
    first.reveal_role(to=second)
    assert first.role == "pilot"
    assert (game.table.knows_role(second, first), game.table.knows_role(fourth, first)) == (True, False)


def test_zones_and_pieces_have_their_attributes(game):
    player = game.table.players[0]
    long, short = game.arrange(player.hand, ["Long", "Short"])
    assert isinstance(player.hand, playtest.Zone)
    assert isinstance(long, playtest.Piece)
    assert (list(player.hand), player.hand[1], player.hand.top) == ([long, short], short, long)
    assert (long in player.hand, bool(game.table.spent), player.hand.where(strokes=1)) == (True, False, [short])
    assert (long.name, long.component, long.strokes, long["strokes"]) == ("Long", "oars", 3, 3)
    assert (long.owner, long.zone, game.table.oars.owner) == (None, player.hand, None)


def test_boards_and_spaces_have_their_attributes(game):
    river, player = game.table.board("river"), game.table.players[0]
    ferry = game.table.state.ferries[player]
    assert isinstance(river, playtest.Board)
    assert isinstance(river[0], playtest.Space)
    assert [str(space.id) for space in river.spaces] == list("0123456")
    assert (ferry.owner, ferry.space, len(river[0])) == (player, river[0], 4)
    assert (list(river[0].neighbors), river[1].distance(river[5])) == ([river[1]], 4)
    assert river[2].number == river[2].value("number") == 2


def test_a_scenario_has_its_attributes(game):
    first, _, third, _ = game.table.players
    long, _ = game.arrange(first.hand, ["Long", "Short"])
    assert (game.status, game.options()) == (None, ["Row", "Rest"])
    with game.script("b") as ask:
        assert isinstance(ask, playtest.Ask)
        assert ask(first, "Which?", ["a", "b"]) == "b"
    game.turn("Row", long)
    assert (game.status, game.ending, game.winners) == ("finished", "Across", [first, third])
    assert "Long" in game.log
