"""Saves are still seen when folders are replaced, or spelled in another letter case."""

import shutil
import time

import pytest

from punchboard.game.loading import LoadOptions
from punchboard.kit.plan import KitOptions
from punchboard.preview import live
from punchboard.preview.snapshot import Subject
from punchboard.preview.state import PreviewState
from support import picture, write

GAME = {"game.yaml": "components: { cards: { data: cards.csv } }", "cards.csv": "name,art\nOwl,owl.png\n"}


@pytest.mark.parametrize("target", ["", "cards.csv"])
@pytest.mark.parametrize("replaced", ["Art", ""])
def test_art_is_followed_after_a_folder_is_replaced_with_a_copy(tmp_path, monkeypatch, target, replaced):
    monkeypatch.setattr(live, "HEAD_START", 3600)
    game, seen = write(tmp_path / "game", GAME), []
    state = PreviewState(Subject(str(game / target), LoadOptions(), KitOptions()))

    def repaint(color):
        write(game, {"Art/owl.png": picture((60, 60), color)})
        deadline = time.monotonic() + 20
        while True:
            faces = state.faces(["cards/Owl/0/1"], False).get("cards/Owl/0/1", {})
            if faces.get("faces") and not faces["stale"] and faces["faces"][0]["picture"] not in seen:
                return seen.append(faces["faces"][0]["picture"])
            assert time.monotonic() < deadline, color
            time.sleep(0.02)

    write(game, {"Art/owl.png": picture((60, 60), "red")})
    with live.LiveGame(state):
        repaint("red")
        time.sleep(0.3)
        repaint("blue")
        shutil.copytree(game / replaced, tmp_path / "copy")
        (game / replaced).rename(tmp_path / "old")
        (tmp_path / "copy").rename(game / replaced)
        time.sleep(0.5)
        repaint("green")
    assert len(set(seen)) == 3
