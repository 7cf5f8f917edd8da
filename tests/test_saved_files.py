"""A game's files, as other programs save them or past a limit, give the clean result or an error naming the cause."""

import pytest

from punchboard import api
from support import errors, write

GAME = "players: 2\ncomponents:\n  cards:\n    items: [{ name: Ace, cost: 1 }]\n"
RTF = b"{\\rtf1\\ansi\\ansicpg1252\n\\f0 Words\\\n}"


def entries(count, value, indent=2):
    return "".join(f"{' ' * indent}n{number}: {value}\n" for number in range(count))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"game.yaml": RTF}, "game.yaml is rich text"),
        ({"rulebook.md": RTF}, "rulebook.md is rich text"),
        ({"game.yaml": GAME + "    front: own\n", "templates/own.yaml": RTF}, "own.yaml is rich text"),
        ({"rulebook.md": "Draw {{ hand\\_size }}."}, "take out the \\"),
        ({"game.yaml": GAME + "    computed: { dear: =cost * 2 }\n"}, "leave out the first ="),
        ({"game.yaml": GAME + "setup:\n  – shuffle: cards\n  - shuffle: cards\n"}, "starts with –"),
        ({"game.yaml": GAME + "setup:\n  - shuffle: cards\n  • shuffle: cards\n"}, "starts with •"),
        ({"game.yaml": GAME + "tables:\n" + entries(201, "[a]")}, "201 tables; the most is 200"),
        ({"game.yaml": GAME + "documents:\n" + entries(201, "a.md")}, "201 documents; the most is 200"),
        ({"game.yaml": GAME + "    computed:\n" + entries(999, "1", 6)}, "more than 1,000 columns"),
        ({"game.yaml": GAME + "    computed:\n" + entries(60, "\"'x' * 900000\"", 6)}, "over 50 MB"),
        ({"game.yaml": GAME + "    computed:\n" + entries(60, "range(99000) | sum", 6)}, "more than 5,000,000 steps"),
    ],
)
def test_the_error_names_the_cause(tmp_path, files, cause):
    found, *others = errors(write(tmp_path, {"game.yaml": GAME} | files))
    assert others == []
    assert cause in f"{found['message']} {found['hint']}"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("\xa0\xa0\xa0\xa0pass", "no-break space"),
        ("    table.end(“Done”)", "straight quotes"),
        ("\tpass", "indent every line with spaces"),
        ("```", "marks code on a web page"),
    ],
)
def test_pasted_rules_are_explained(tmp_path, line, cause):
    write(tmp_path, {"game.yaml": GAME, "rules.py": f"def turn(table, ask):\n    pass\n{line}\n"})
    with pytest.raises(api.GameError) as raised:
        api.playtest(tmp_path, games=1)
    assert cause in raised.value.diagnostics[-1].hint


def test_a_space_may_be_numbered_with_a_point(tmp_path):
    game = """
        components:
          way: { kind: board, track: { length: 4, spaces: spaces.csv } }
        checks:
          - count(spaces(way), id=3, name='Inn') == 1
        """
    assert not api.check(write(tmp_path, {"game.yaml": game, "spaces.csv": "Id,Name\n1.0,Start\n3.00,Inn\n"})).failed
