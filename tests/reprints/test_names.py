"""Lists of designs show names without their markup."""

from punchboard.game.loading import LoadOptions
from punchboard.kit.plan import KitOptions
from punchboard.preview.snapshot import GameSnapshot, Subject
from support import Card, build, deck, run, run_json, write


def test_a_name_loses_its_tags_in_a_reprint_and_in_the_report_of_a_deal(tmp_path):
    game = "players: 2\nsetup: [{ deal: 1, from: cards, to: hand, each: player }]"
    build(deck(tmp_path, '- text: "{{ name }}"', "name,count\nH<sub>2</sub>O<br>**Spirit**,2\n", game=game))
    run_json("printed", tmp_path)
    write(tmp_path, {"templates/face.yaml": '- { text: "{{ name }}", size: 20 }'})
    said = run("build", tmp_path, "-o", tmp_path / "again", "--changed")
    assert said.output.count("H2O Spirit") == 2
    run("simulate", tmp_path, "--html", tmp_path / "deal.html")
    page = (tmp_path / "deal.html").read_text("utf-8")
    assert "H2O Spirit" in page and "sub&gt;" not in page


def test_the_name_that_the_preview_shows_chooses_the_design(tmp_path):
    game = deck(tmp_path, '- text: "{{ name }}"', "name\n<i>Ace</i>\nKing\n")
    shown = GameSnapshot(Subject(str(game), LoadOptions(), KitOptions()), 1)
    assert [piece.as_json(key)["name"] for key, piece in shown.pieces.items()] == ["Ace", "King"]
    assert Card(game, "--only", "cards:Ace").words() == "Ace"
