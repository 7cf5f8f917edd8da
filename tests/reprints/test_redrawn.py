"""The game in redrawn/ holds the record that release 0.1.0 made of it, and that release drew three pictures wrongly."""

import shutil
from pathlib import Path

from support import run_json


def test_only_the_pictures_that_draw_differently_are_reprinted(tmp_path):
    game = shutil.copytree(Path(__file__).with_name("redrawn"), tmp_path / "game")
    (changes,) = run_json("build", game, "-o", tmp_path / "out", "--changed")["changes"]
    assert {each["name"] for each in changes["print"]} == {"turned.tif", "clear-profiled.png", "cinzel.svg"}
