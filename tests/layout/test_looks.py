"""The six looks print every cell of any list, at any size, and can be changed as the manual says."""

import re
from pathlib import Path

import pytest

from punchboard import api
from punchboard.kit.plan import KitOptions, lay_out
from punchboard.layout.face import Lettering, Picture, Shape, walk
from punchboard.layout.looks import LOOKS
from support import Card, picture, write

FULL = """\
id,name,type,cost,art,text,flavor,attack,motto
A1,Drake,Fire,4,scene.png,Burns brightly.,It sleeps.,77,Never twice in one place
A2,Caller,Water,0,cutout.png,"Draw two.
Then rest.",,88,
A3,Warden,Forest,,,,,,
"""
LISTS = {"full": FULL, "names": "name\nAce\nKing\n", "prompts": "text\nWho here would outlast a siege, and why?\n"}
PICTURES = {"scene.png": picture((1100, 1500)), "cutout.png": picture((900, 900), (0, 0, 255, 0), mode="RGBA")}
every_look = pytest.mark.parametrize("look", LOOKS, ids=lambda look: look.name)


def prints(folder, look, table=FULL, size=None, more="", bleed=0, files=None):
    keys = f"data: cards.csv, front: {look.name}, back: {look.back}, size: {size or look.size}, blanks: 1, {more}"
    settings = f"title: Emberfall\ncomponents:\n  cards: {{ {keys} }}\n"
    game = api.load(write(folder, {"game.yaml": settings, "cards.csv": table, **PICTURES, **(files or {})}))
    report = game.report()
    (made,) = lay_out(game, KitOptions({"bleed": bleed}), report).prints.values()
    assert [found.message for found in report if found.severity != "note"] == []
    return made


def marks(face, kind):
    return [mark for mark, _ in walk(face.marks) if isinstance(mark, kind)]


def words(face):
    return "".join(run.text for line in marks(face, Lettering) for run in line.runs).replace(" ", "").lower()


@every_look
@pytest.mark.parametrize(("size", "bleed"), [("poker", 3), ("poker landscape", 0), ("mini-us", 0)])
def test_every_cell_is_printed(tmp_path, look, size, bleed):
    drake, caller, warden, _ = prints(tmp_path, look, size=size, bleed=bleed)
    for wanted in ["a1", "drake", "fire", "4", "burnsbrightly.", "itsleeps.", "attack", "77", "motto", "nevertwice"]:
        assert wanted in words(drake.front)
    for wanted in ["caller", "0", "drawtwo.thenrest.", "88"]:
        assert wanted in words(caller.front)
    assert "warden" in words(warden.front)
    assert [bool(marks(each.front, Picture)) for each in (drake, caller, warden)] == [True, True, False]
    assert drake.back == caller.back == warden.back
    assert "emberfall" in words(drake.back)


@every_look
@pytest.mark.parametrize(("table", "wanted"), [("names", "ace"), ("prompts", "whoherewouldoutlastasiege,andwhy?")])
def test_a_list_of_one_column(tmp_path, look, table, wanted):
    assert wanted in words(prints(tmp_path, look, LISTS[table])[0].front)


@every_look
def test_a_column_of_yes_and_no_is_a_tag(tmp_path, look):
    ace, king, _ = prints(tmp_path, look, "name,Legendary\nAce,yes\nKing,no\n")
    assert ["legendary" in words(each.front) for each in (ace, king)] == [True, False]


@every_look
def test_color_and_font(tmp_path, look):
    made = prints(tmp_path, look, LISTS["names"], more="with: { color: '#800080', font: mono }")[0]
    for face in made.front, made.back:
        assert any("Fira" in run.font.name for line in marks(face, Lettering) for run in line.runs)
        paints = [paint for shape in marks(face, Shape) for paint in (shape.fill, shape.stroke) if paint]
        colors = [color for paint in paints for color in getattr(paint, "colors", [paint])]
        assert any(color.red == color.blue > color.green + 0.1 for color in colors)


@every_look
def test_the_ids_in_the_manual_exist(tmp_path, look):
    manual = (Path(__file__).parents[2] / "docs/looks.md").read_text("utf-8").partition("| In | Ids |")[2]
    rows = {name.strip("`"): re.findall(r"`(.+?)`", ids) for name, ids in re.findall(r"\| (.+) \| (.+) \|", manual)}
    ids = {look.name: rows["Every front"] + rows[look.name], look.back: rows["Every back"]}
    files = {
        f"templates/{name}.yaml": f"extends: {name}\nelements:\n"
        + "".join(f"- {{id: {id}, if: false}}\n" for id in own)
        for name, own in ids.items()
    }
    made = prints(tmp_path, look, files=files)[0]
    assert words(made.front) == words(made.back) == ""


@every_look
def test_a_table_called_game(tmp_path, look):
    game = api.load(write(tmp_path, {"game.csv": "name\nAce\n"}) / "game.csv")
    report = game.report()
    layout, cards = lay_out(game, KitOptions(), report).layout, game.components["game"]
    scope = layout.piece_scope(cards, cards.items[0], cards.size)
    assert "game" in words(layout.face(layout.assets.templates.get(look.back), scope, cards.size))
    assert not report.failed


def test_a_drawing_painted_to_its_edges_covers_a_full_art_card(tmp_path):
    files = {
        "game.yaml": "components: { cards: { data: cards.csv, front: full-art } }",
        "cards.csv": "name,art,text\nDrake,scene.svg,Burns.\n",
        "scene.svg": '<svg viewBox="0 0 4 3"><rect width="4" height="3" fill="red"/></svg>',
    }
    card = Card(write(tmp_path, files))
    assert {card.pixel(x, y) for x in (0.5, 63) for y in (30, 88)} == {(255, 0, 0)}
