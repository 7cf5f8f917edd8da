"""The box area: components and the game's settings, changed through the routes and in Chromium."""

import sys

import pytest
import yaml

from punchboard import api
from punchboard.editor.box_components import STARTERS
from punchboard.text.catalog import bundled_files
from support import pdftotext

YAML = """\
title: Orchard  # working title
players: 2..4
parameters:
  hand: 5  # tried 6
  rounds: 3
sides:
  - Ants  # first
  - Bees  # second
  - Wasps  # third
components:
  # The main deck.
  fruit:
    data: fruit.csv
    size: poker
    back: plain
  carton: { kind: box, holds: fruit }
setup:
  - shuffle: fruit
"""
GAME = {"game.yaml": YAML, "fruit.csv": "name,count\nApple,3\nPear,2\n"}


def text(served):
    return (served.folder / "game.yaml").read_text()


def put(served, path, value, was):
    return served.post("/api/box/set", {"path": path.split("."), "value": value, "was": was})


def test_everything_that_can_be_added_builds_and_is_undone_to_the_byte(serve, tmp_path):
    served = serve(GAME)
    added = [served.post("/api/box/add", {"starter": name})["component"] for name in STARTERS]
    counts = {each.id: (each.kind, each.pieces) for each in api.count(served.folder).components}
    assert [counts[name] for name in added] == [
        ("card", 6), ("tile", 8), ("token", 12), ("standee", 4), *[("board", 1)] * 4, ("box", 1), ("supply", 1),
    ]  # fmt: skip
    assert [found for found in api.build(served.folder, tmp_path / "kit").diagnostics if found.severity != "note"] == []
    for _ in added:
        served.post("/api/undo")
    assert {path.name: path.read_text() for path in served.folder.iterdir()} == GAME


@pytest.mark.parametrize(
    ("path", "was", "value", "old", "new"),
    [
        ("title", "Orchard", "No: 1", "Orchard ", '"No: 1" '),
        ("parameters", {"hand": 5, "rounds": 3}, {"held": 5, "rounds": 3}, "hand:", "held:"),
        ("sides", ["Ants", "Bees", "Wasps"], ["Ants", "Wasps"], "  - Bees  # second\n", ""),
        ("components.fruit.shape", None, "circle", "poker\n", "63.5 mm\n    shape: circle\n"),
    ],
)  # fmt: skip
def test_a_change_touches_only_its_own_text(serve, path, was, value, old, new):
    plain = YAML.replace("    back: plain\n  carton: { kind: box, holds: fruit }\n", "")
    served = serve({**GAME, "game.yaml": plain})
    put(served, path, value, was)
    assert text(served) == plain.replace(old, new)


@pytest.mark.parametrize(("elements", "kept"), [("  #- { icon: star }", {}), ("  - { icon: star }", {"front": "card"})])
def test_a_new_deck_that_becomes_tiles_gets_a_tiles_size_and_face_unless_it_was_designed(serve, elements, kept):
    game = "components:\n  fruit: { data: fruit.csv, size: poker, front: card }\n"
    served = serve({**GAME, "game.yaml": game, "templates/card.yaml": f"extends: card\nelements:\n{elements}\n"})
    put(served, "components.fruit.kind", "tile", None)
    assert yaml.safe_load(text(served))["components"]["fruit"] == {"data": "fruit.csv", "kind": "tile", **kept}


def test_the_last_print_setting_takes_its_section_with_it(serve):
    served = serve(GAME)
    put(served, "print.bleed", 3, None)
    assert yaml.safe_load(text(served))["print"] == {"bleed": 3}
    put(served, "print.bleed", None, 3)
    assert text(served) == YAML


def test_what_cannot_be_done_is_refused_and_changes_nothing(serve):
    served = serve(GAME)
    for route, asked, words in [
        ("set", {"path": ["title"], "value": "Grove", "was": "Meadow"}, "changed somewhere else"),
        ("set", {"path": ["components", "fruit", "size"], "value": "huge", "was": "poker"}, "is not a size"),
        ("set", {"path": ["components", "fruit", "per"], "value": "team", "was": None}, "needs the game to set teams"),
        ("set", {"path": ["components", "gone", "size"], "value": "us", "was": None}, "no longer a component"),
        ("set", {"path": ["fonts", "body"], "value": "Nonesuch", "was": None}, "no font is called"),
        ("rename", {"component": "fruit", "name": "Hand"}, "both a component and a parameter"),
        ("rename", {"component": "fruit", "name": "carton"}, "already"),
        ("remove", {"component": "fruit"}, "would be left empty"),
    ]:
        assert words in served.refused(f"/api/box/{route}", asked)["message"]
    assert "not a spreadsheet" in served.refused("/api/box/add-table?name=rules.py", b"import os")["message"]
    assert {path.name: path.read_text() for path in served.folder.iterdir()} == GAME


def test_a_new_name_reaches_boxes_and_says_where_the_old_one_remains(serve):
    served = serve(GAME)
    result = served.post("/api/box/rename", {"component": "fruit", "name": "Ripe fruit"})
    assert result == {"component": "ripe_fruit", "mentions": "the setup"}
    assert text(served) == YAML.replace("  fruit:", "  ripe_fruit:").replace("holds: fruit", "holds: ripe_fruit")


def test_a_spreadsheet_never_replaces_a_file_of_the_same_name(serve):
    served = serve(GAME)
    assert served.post("/api/box/add-table?name=fruit.csv", b"name\nPlum\n") == {"component": "fruit_2"}
    assert [each.pieces for each in api.count(served.folder).components] == [5, 1, 1]


def saved(served, wanted):
    """Wait until game.yaml, as data, is as wanted."""
    served.until(lambda state: wanted(yaml.safe_load(text(served))))


def test_a_deck_is_copied_changed_and_removed_with_the_mouse(serve, visit, tmp_path):
    served = serve(GAME)
    page = visit(served, "box")
    page.get_by_label("Rename, duplicate or remove").click()
    page.get_by_role("menuitem", name="Duplicate").click()
    page.get_by_role("heading", name="Fruit cards copy").wait_for()
    page.get_by_label("Size", exact=True).select_option("mini-euro")
    page.get_by_role("button", name="Stripes back").click()
    page.get_by_label("Copies of each", exact=True).fill("2")
    page.keyboard.press("Enter")
    tile = page.get_by_role("button", name="10 cards · 44 × 68 mm")
    tile.locator("pb-face[side=back] img[src]").wait_for()
    wanted = {
        "data": "fruit_copy.csv",
        "size": "mini-euro",
        "back": "stripes",
        "title": "Fruit cards copy",
        "copies": 2,
    }
    assert yaml.safe_load(text(served))["components"]["fruit_copy"] == wanted
    api.build(served.folder, tmp_path / "kit", only="fruit_copy")
    assert pdftotext(tmp_path / "kit/components.pdf").count("Apple") == 6

    page.get_by_label("Blank spares", exact=True).fill("some")
    page.keyboard.press("Enter")
    assert '"some" is not a number' in page.locator(".form-error:visible").inner_text()
    assert page.get_by_label("Blank spares", exact=True).input_value() == "some"

    tile.click(button="right")
    page.get_by_role("menuitem", name="Remove").click()
    tile.wait_for(state="detached")
    assert text(served) == YAML

    page.get_by_label("Add a component").click()
    page.get_by_role("button", name="Square board").click()
    page.get_by_role("dialog").get_by_role("button", name="Add").click()
    page.get_by_label("Grid 1: Rows").fill("3")
    page.keyboard.press("Enter")
    saved(served, lambda game: game["components"]["square_board"]["grid"] == {"columns": 8, "rows": 3})


def test_the_games_settings_are_changed_in_their_panels(serve, visit):
    served = serve(GAME)
    page = visit(served, "box")
    page.get_by_role("button", name="The game", exact=True).click()
    for label, typed in ("Players: to", "6"), ("Teams: How many: from", "2"), ("Teams: Players in each: from", "3"):
        page.get_by_label(label, exact=True).fill(typed)
        page.keyboard.press("Enter")
    saved(served, lambda game: game.get("teams", {}).get("size") == 3)
    page.get_by_label("Value of parameter 1: vary").click()
    saved(served, lambda game: isinstance(game["parameters"]["hand"], dict))
    page.get_by_role("region", name="Colours").get_by_role("button", name="Add a colour").click()
    page.keyboard.type("apple\n")
    page.get_by_label("Headings: sans").click()
    page.locator("dialog input[type=file]").set_input_files(font := bundled_files("Oswald")[0])
    saved(served, lambda game: "fonts" in game)
    game = yaml.safe_load(text(served))
    assert (game["players"], game["teams"], game["colors"]) == ("2..6", {"count": 2, "size": 3}, {"apple": "#1668b0"})
    assert game["parameters"] == {"hand": {"by_players": {"2..6": 5}}, "rounds": 3}
    assert (served.folder / game["fonts"]["heading"]).read_bytes() == font.read_bytes()


def test_a_copy_of_a_deck_has_a_yaml_list_of_its_own(serve):
    rows = "- name: Imp  # the first\n"
    served = serve({"game.yaml": "components:\n  cards: { data: cards.yaml }\n", "cards.yaml": rows})
    copy = served.post("/api/box/duplicate", {"component": "cards", "title": "Cards"})["component"]
    assert served.workspace.snapshot.game.components[copy].table.file == "cards_copy.yaml"
    assert (served.folder / "cards_copy.yaml").read_text("utf-8") == rows


@pytest.mark.skipif(sys.platform == "win32", reason="it needs links")
def test_a_link_out_of_the_game_is_not_searched_for_a_renamed_component(serve, tmp_path):
    served = serve({"game.yaml": "components:\n  cards: { items: [Imp] }\n", "../outside.md": "{{ cards }}"})
    (served.folder / "notes.md").symlink_to(tmp_path / "outside.md")
    assert served.post("/api/box/rename", {"component": "cards", "name": "deck"})["mentions"] == ""


def test_a_hexagon_and_a_circle_are_sized_by_one_length(serve, visit):
    pieces = "components:\n  land: { kind: tile, shape: hex, size: 40 mm }\n  coins: { kind: token }\n"
    served = serve({"game.yaml": pieces + "  field: { kind: board, grid: { radius: 1, shape: hex, size: 40 } }\n"})
    page = visit(served, "box")
    for name, label in ("Land", "Size"), ("Coins", "Size"), ("Field", "Grid 1: Size"):
        page.get_by_role("group", name="Components").get_by_role("button", name=name).click()
        page.get_by_role("heading", name=name).wait_for()
        if name == "Field":
            page.locator(".form-record summary").first.click()
        page.get_by_label(f"{label}: across in mm", exact=True).fill("30")
        page.keyboard.press("Enter")
    saved(served, lambda game: game["components"]["field"]["grid"]["size"] == "30 mm")
    land, coins, _ = yaml.safe_load(text(served))["components"].values()
    assert land["size"] == coins["size"] == "30 mm"


def test_the_fronts_on_offer_are_neither_backs_nor_parts_of_a_board(serve, visit):
    front = visit(serve(GAME), "box").get_by_label("Front", exact=True)
    front.locator("option[value=classic]").wait_for(state="attached")
    offered = {option.get_attribute("value") for option in front.locator("option").all()}
    assert not offered & {"classic-back", "stripes", "space", "board-label", "row-back"}
