"""What becomes of a column headed Back when game.yaml names a back as well."""

import pytest

from support import Pdf, run_json, write


@pytest.mark.parametrize(
    ("back", "printed"), [("", True), ("back: row-back", True), ("back: stripes", False), ("back: none", False)]
)
def test_the_note_says_whether_the_column_is_printed(tmp_path, back, printed):
    game = f"components: {{ cards: {{ data: cards.csv, {back} }} }}"
    write(tmp_path, {"game.yaml": game, "cards.csv": "Name,Text,Back\nGull,Move two.,Seabird\n"})
    found = run_json("build", tmp_path, "-o", tmp_path / "out")["diagnostics"]
    (note,) = (each["message"] for each in found if each["code"] == "columns")
    assert ("Seabird" in Pdf(tmp_path / "out/components.pdf").text()) == printed
    assert ('backs from "Back"' in note, 'Left off: "Back"' in note) == (printed, not printed)
