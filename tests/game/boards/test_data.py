import pytest

from punchboard.game.loading import load_game
from support import write


@pytest.mark.parametrize(("setting", "code"), [("", "rows-skipped"), (", header: 9", "bad-value")])
def test_hints_put_a_tables_settings_beside_its_file(tmp_path, setting, code):
    game = f"components:\n  mat: {{ kind: board, track: {{ spaces: {{ file: spaces.csv{setting} }} }} }}\n"
    write(tmp_path, {"game.yaml": game, "spaces.csv": "Draft\n\nname,text\nInn,Rest.\nMill,Work.\n"})
    (found,) = (found for found in load_game(tmp_path).diagnostics if found.code == code)
    assert found.hint.endswith("beside file:")
