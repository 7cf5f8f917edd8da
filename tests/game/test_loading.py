import pytest

from punchboard.diagnostics import GameError
from punchboard.game.loading import load_game
from support import errors, run_json, write

CARDS = "\ncomponents: { cards: { items: [{ name: Ace }] } }"


@pytest.mark.parametrize(
    ("text", "code", "hint"),
    [
        ("format: 2" + CARDS, "newer-format", "upgrade"),
        ("titel: Ace" + CARDS, "unknown-key", '"title"'),
        ("teams: { count: 3, size: 4 }\nplayers: 2" + CARDS, "bad-seating", "players"),
        ("parameters: { cards: 3 }" + CARDS, "bad-name", "rename"),
        ("- a list", "bad-value", "key: value"),
        ("title: Ace", "missing-key", "components"),
        ("components: { cards: { data: crads.csv } }", "missing-file", '"cards.csv"'),
        ("components: { cards: { per: player } }", "bad-value", "players: 2..4"),
        ("components: { cards: { size: pokr } }", "bad-value", '"poker"'),
        ("components: { cards: { combine: { a: 1..999, b: 1..999 } } }", "too-large", "shorten"),
    ],
)
def test_a_fault_in_game_yaml_fails_the_build_at_its_line(tmp_path, text, code, hint):
    (found,) = errors(write(tmp_path, {"game.yaml": text, "cards.csv": "name\nAce\n"}))
    assert (found["code"], found["file"], found["line"]) == (code, "game.yaml", 1) and hint in found["hint"]


@pytest.mark.parametrize(
    ("keys", "designs", "pieces"),
    [
        ("combine: { rank: [A, 2..10], suit: [a, b] }", 20, 20),
        ("items: [{ name: A, count: 3 }, { name: B, count: 0 }], copies: 2, blanks: 1", 1, 7),
        ("items: [{ name: A }, { name: B }], per: player", 2, 8),
    ],
)
def test_rows_without_a_file(tmp_path, keys, designs, pieces):
    game = write(tmp_path, {"game.yaml": f"players: 2..4\ncomponents: {{ cards: {{ {keys} }} }}"})
    (cards,) = run_json("count", game)["components"]
    assert (cards["designs"], cards["pieces"]) == (designs, pieces)


def test_an_unknown_home_folder_is_a_missing_game():
    with pytest.raises(GameError, match="cannot find"):
        load_game("~nobody-of-this-name/game")
