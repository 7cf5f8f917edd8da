"""Every bundled game is a regression test."""

from xml.etree import ElementTree

import pytest

from punchboard.art.svg_layers import read_layers
from punchboard.game.loading import bundled_games
from punchboard.geometry import Box
from support import Pdf, problems, run_json

GAMES = list(bundled_games())


def test_there_are_eight():
    assert len(GAMES) == 8


@pytest.mark.parametrize("game", GAMES)
def test_it_passes_a_strict_check(game):
    result = run_json("check", game, "--strict")
    assert result["checks"] and all(check["passed"] for check in result["checks"])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_it_builds_with_no_warning(tmp_path, game, paper):
    result = run_json("build", game, "--paper", paper, "-o", tmp_path)
    assert problems(result) == []
    assert "installed-font" not in [found["code"] for found in result["diagnostics"]]
    assert {"components.pdf", "rulebook.pdf", "checklist.pdf"} <= {file.name for file in tmp_path.iterdir()}
    assert "Rulings in this edition" in Pdf(tmp_path / "rulebook.pdf").text()


@pytest.mark.parametrize("game", GAMES)
def test_its_cover_stays_vector(game):
    """A whole page drawn at 600 dpi would take longer than the rest of the build."""
    for path in bundled_games()[game].glob("art/cover*.svg"):
        root = ElementTree.parse(path).getroot()
        assert read_layers(root, Box(*map(float, root.get("viewBox").split())))[0]
