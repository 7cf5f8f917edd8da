"""`new --rules` makes a rules.py that plays, whatever the game has."""

import pytest

from support import problems, run_json, write


def played(folder):
    result = run_json("playtest", folder, "--games", 4, "--bots", "greedy,random")
    assert problems(result) == [] and all(each["finished"] == 4 for each in result["seatings"])
    return result["seatings"][0]


def test_a_new_game_plays_five_rounds(tmp_path):
    run_json("new", tmp_path, "--rules")
    assert played(tmp_path)["turns"]["mean"] == 5 * 2


def test_a_game_from_a_card_list_scores_by_its_numbers(tmp_path):
    write(tmp_path, {"list.csv": "Name,Class,Count\nAxe,7,20\nBow,7,20\n"})
    run_json("new", tmp_path / "game", "--from", tmp_path / "list.csv", "--rules")
    assert played(tmp_path / "game")["scores"]["all"]["mean"] == 5 * 7


@pytest.mark.parametrize(
    "game",
    [
        "players: 1..2\ncomponents: { state: { items: [{ name: A }, { name: B }] } }",
        "players: 2\ncomponents: { left: { per: player, combine: { zone: 1..3 } } }",
        "teams: { count: 2, size: 2 }\ncomponents: { pawns: { kind: token, per: team } }",
        "players: 2\ncomponents: { épées: { copies: 4 } }\nsetup: [{ split: épées, to: hand, each: player }]",
    ],
)
def test_rules_are_added_to_any_game_and_nothing_else_is(tmp_path, game):
    write(tmp_path, {"game.yaml": game})
    run_json("new", tmp_path, "--rules")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game.yaml", "rules.py"]
    assert (tmp_path / "game.yaml").read_text("utf-8") == game and played(tmp_path)["decisions"]


def test_a_designers_own_rules_are_never_lost(tmp_path):
    write(tmp_path, {"game.yaml": "players: 2\ncomponents: { cards: {} }", "rules.py": "mine"})
    assert problems(run_json("new", tmp_path, "--rules", status=1))[0]["code"] == "already-exists"
    assert (tmp_path / "rules.py").read_text() == "mine"
    run_json("new", tmp_path, "--rules", "--force")
    assert "mine" in [path.read_text() for path in tmp_path.iterdir() if path.name != "rules.py"]
    assert "players: 2\n" in (tmp_path / "game.yaml").read_text()


def test_a_game_without_players_is_told_what_to_add(tmp_path):
    write(tmp_path, {"game.yaml": "components: { cards: {} }"})
    assert "players: 2..4" in problems(run_json("new", tmp_path, "--rules", status=1))[0]["hint"]
    assert not (tmp_path / "rules.py").exists()
