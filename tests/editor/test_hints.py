import pytest

from punchboard.editor.hints import without_flags


@pytest.mark.parametrize(
    ("hint", "shown"),
    [
        ("shorten it, or enlarge its box; --draft builds anyway", "shorten it, or enlarge its box"),
        ("put it in the game's folder, or permit its folder with --allow FOLDER", "put it in the game's folder"),
        ("use --count none; or rename the column", "rename the column"),
        ("use --count none", "use --count none"),
        ("write well--known with one dash", "write well--known with one dash"),
        (None, None),
    ],
)
def test_advice_about_flags_is_left_out(hint, shown):
    assert without_flags({"hint": hint}) == {"hint": shown}
