"""A template's keys are keys of the one schema, so an editor can make its forms from them."""

import pytest

from punchboard.game.loading import GAME_KEYS
from punchboard.layout.settings import SETTINGS


@pytest.mark.parametrize(
    ("key", "kind", "choices"),
    [
        (SETTINGS["image"]["fit"], "choice", ("contain", "cover", "auto")),
        (SETTINGS["text"]["bold"], "flag", ()),
        (SETTINGS["text"]["max_lines"], "whole", ()),
        (SETTINGS["text"]["color"], "color", ()),
        (SETTINGS["shape"]["fill"], "paint", ()),
        (SETTINGS["row"]["gap"], "length", ()),
        (SETTINGS["group"]["box"], "box", ()),
        (GAME_KEYS["designers"], "list", ()),
    ],
)
def test_a_key_says_what_it_takes(key, kind, choices):
    assert (key.form.kind, key.form.choices) == (kind, choices)
