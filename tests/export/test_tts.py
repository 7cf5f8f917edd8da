import hashlib
import json
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from punchboard.export.atlases import grid_for, largest_grid
from punchboard.export.saved_objects import ObjectStack, arrange, as_typed, state
from punchboard.language.units import Size

TTS = "--to", "tts", "--dpi", 20
BACK = {"templates/rear.yaml": 'elements: [{shape: outline, fill: "{{ rear }}"}]'}


def deck(designs, **more):
    items = [
        {"name": f"C{n}", "count": n % 3 + 1, "paint": f"#0000{n:02x}", "rear": f"#{n:02x}0000"} for n in range(designs)
    ]
    return {"front": "paint", "items": items, **more}


def cell(done, card, side):
    """The colours of a card, found as Tabletop Simulator finds them."""
    key, index = divmod(card["CardID"], 100)
    sheet = card["CustomDeck"][str(key)]
    image, (row, column) = done.image(sheet[side]), divmod(index, sheet["NumWidth"])
    width, height = image.width / sheet["NumWidth"], image.height / sheet["NumHeight"]
    assert width.is_integer() and height.is_integer()
    box = column * width, row * height, (column + 1) * width, (row + 1) * height
    return [color for _, color in image.crop(box).getcolors()]


def test_every_card_of_a_long_deck_finds_its_face_and_its_own_back(export):
    done = export({"a": deck(72, back="rear")}, *TTS, files=BACK)
    (pile,) = done.objects
    cards = pile["ContainedObjects"]
    assert [card["Nickname"] for card in cards] == [f"C{n}" for n in range(72) for _ in range(n % 3 + 1)]
    assert pile["DeckIDs"] == [card["CardID"] for card in cards]
    grids = [(sheet["NumWidth"], sheet["NumHeight"], sheet["UniqueBack"]) for sheet in pile["CustomDeck"].values()]
    assert grids == [(10, 7, True), (2, 2, True)]
    for card in cards:
        n = int(card["Nickname"][1:])
        assert (cell(done, card, "FaceURL"), cell(done, card, "BackURL")) == ([(0, 0, n)], [(n, 0, 0)])
    assert [done.lines[71][column] for column in ("columns", "rows", "cell", "count")] == ["2", "2", "2", "3"]


def test_a_lone_card_is_no_deck_and_gets_a_back(export):
    done = export({"a": deck(1)}, *TTS)
    (card,) = done.objects
    (sheet,) = card["CustomDeck"].values()
    assert (card["Name"], sheet["UniqueBack"], card["Transform"]["scaleX"]) == ("CardCustom", False, 1)
    assert done.image(sheet["BackURL"]).size == (50, 70)


def test_each_player_has_a_deck_and_spares_stay_out(export):
    done = export({"a": deck(2, per="player", blanks=2)}, *TTS, top={"players": 2})
    assert [(pile["Nickname"][-5:], len(pile["DeckIDs"])) for pile in done.objects] == [("(Red)", 3), ("Blue)", 3)]
    assert len(done.messages("left-out")) == 1


def test_a_landscape_card_is_drawn_turned_clockwise_and_laid_turned_back(export):
    files = {"templates/top.yaml": 'elements: [{shape: rect, box: [0, 0, 100%, 20], fill: "#ff0000"}]'}
    done = export({"a": deck(1, size="poker landscape", front="top")}, *TTS, files=files)
    (card,) = done.objects
    image = done.image(card["CustomDeck"]["1"]["FaceURL"])
    assert (image.size, image.getpixel((47, 35)), image.getpixel((2, 35))) == ((50, 70), (255, 0, 0), (255, 255, 255))
    assert (card["SidewaysCard"], card["Transform"]["rotY"], card["Transform"]["scaleZ"]) == (True, 90, 1)
    assert card["AltLookAngle"] == {"x": 0, "y": 180, "z": 90}


def test_pieces_keep_their_sizes_relative_to_a_card(export):
    sizes = {"rect": "88.9 x 200", "circle": "88.9", "hex": f"{88.9 * 3**0.5 / 2:.3f}"}
    done = export({shape: deck(1, kind="tile", shape=shape, size=size) for shape, size in sizes.items()}, *TTS)
    # A tile is 2 units at scale 1, and a poker card's 88.9 mm are 3.06.
    assert [tile["Transform"]["scaleX"] * 2 for tile in done.objects] == pytest.approx([3.06] * 3, abs=0.001)
    assert [tile["CustomImage"]["CustomTile"]["Type"] for tile in done.objects] == [0, 2, 1]
    assert done.image(done.objects[2]["CustomImage"]["ImageURL"]).size == (70, 70)


def test_few_copies_are_piled_and_many_are_bagged(export):
    items = [{"name": "Few", "count": 3, "paint": "red"}, {"name": "Many", "count": 30, "paint": "blue"}]
    *pile, bag = objects = export({"a": deck(0, kind="token", items=items)}, *TTS).objects
    assert len({token["Transform"]["posY"] for token in pile}) == 3
    assert (bag["Name"], len(bag["ContainedObjects"])) == ("Bag", 30)
    assert len({own["GUID"] for own in objects}) == 4


def test_images_are_named_by_content_and_may_be_hosted(export):
    flags = *TTS, "--base-url", "https://example.com/game"
    done = export({"épées": deck(2)}, *flags)
    before = done.objects[0]["CustomDeck"]["1"]
    name = before["FaceURL"].removeprefix("https://example.com/game/")
    assert name == f"epees-2x2-{hashlib.sha256((done.folder / name).read_bytes()).hexdigest()[:12]}.png"
    after = export({"épées": deck(3)}, *flags).objects[0]["CustomDeck"]["1"]
    assert after["FaceURL"] != before["FaceURL"] and after["BackURL"] == before["BackURL"]
    assert not (done.folder / name).exists()


def test_a_huge_piece_is_reduced(export):
    done = export({"a": deck(1, kind="tile", size="2000 x 50")}, "--to", "tts")
    assert done.image(done.lines[0]["front"]).size == (4096, 102)
    assert done.messages("reduced")


def test_too_many_pieces_are_refused(export):
    items = [{"name": f"C{n}", "paint": "red", "count": 1000} for n in range(21)]
    export({"a": deck(0, items=items)}, *TTS, status=1, codes=["too-large"])


def test_names_are_not_taken_for_tags(export):
    items = [{"name": "[b]Ace[/b] [FACADE] [-] [Promo] {en}", "text": "**Draw** [i]", "paint": "red"}]
    (card,) = export({"a": deck(0, items=items)}, *TTS).objects
    assert (card["Nickname"], card["Description"]) == ("(b)Ace(/b) (FACADE) (-) [Promo] (en)", "Draw (i)")


@given(st.lists(st.sampled_from(["[", "]", "b", "/", "url=", "ff", "-"])).map("".join))
def test_no_tag_survives(text):
    assert len(as_typed(text)) == len(text)
    assert not any(tag in as_typed(text) for tag in ("[b]", "[/b]", "[-]", "[ff]", "[ffffff]", "[url=]"))


@given(st.tuples(st.integers(1, 2048), st.integers(1, 2048)), st.integers(1, 70))
def test_a_grid_holds_its_cards_within_the_limits(size, wanted):
    largest = largest_grid(size)
    columns, rows = grid_for(faces := min(wanted, largest.columns * largest.rows), largest)
    assert columns * rows >= faces and columns <= 10 and rows <= 7
    assert max(columns * size[0], rows * size[1]) <= 4096


SIZES = st.builds(Size, st.floats(0.2, 40), st.floats(0.2, 40))


@given(st.lists(st.lists(SIZES, min_size=1, max_size=6), min_size=1, max_size=5))
def test_nothing_overlaps_on_the_table(groups):
    placed = arrange([[ObjectStack([state("Bag", "", size=size)], size) for size in group] for group in groups])
    assert len(placed) == sum(map(len, groups))
    for a, b in combinations(placed, 2):
        across, along = (abs(a["Transform"][axis] - b["Transform"][axis]) for axis in ("posX", "posZ"))
        assert across > (a["size"].width + b["size"].width) / 2 or along > (a["size"].height + b["size"].height) / 2


def test_dice_are_the_tables_own_and_other_supplies_are_discs(export):
    items = [{"name": "Six-sided die", "count": 2}, {"name": "d20"}, {"name": "d7"}, {"name": "Dice bag"}]
    done = export({"a": deck(1), "bits": {"kind": "supply", "items": items}}, *TTS)
    assert sorted(own["Name"] for own in done.objects) == ["CardCustom", "Custom_Tile", "Die_20", "Die_6", "Die_6"]
    assert done.messages("left-out") == ["d7 is left out: Tabletop Simulator has no die with 7 sides"]


def test_the_rulebook_lies_on_the_table_and_an_old_one_is_removed(export):
    names = []
    for rule in "Draw a card.", "Draw two cards.":
        done = export({"a": deck(1)}, *TTS, "--base-url", "https://example.com", files={"rulebook.md": rule})
        (book,) = (own for own in done.objects if own["Name"] == "Custom_PDF")
        names.append(book["CustomPDF"]["PDFUrl"].removeprefix("https://example.com/"))
    assert [path.name for path in done.folder.glob("*.pdf")] == names[1:] != names[:1]
    assert (done.folder / names[1]).read_bytes().startswith(b"%PDF")


DEAL = [{"deal": 2, "from": "a", "to": "hand", "each": "player"}, {"deal": 1, "from": "a", "to": "discard"}]


def test_the_setup_is_dealt_for_a_chosen_number_of_players(export):
    game, top = (
        {"a": deck(0, items=[{"name": n, "paint": "red"} for n in "ABCDEFGHI"])},
        {"players": "2..3", "setup": DEAL},
    )
    *decks, turned = sorted(
        export(game, *TTS, "--players", 2, top=top).objects, key=lambda own: own["Name"], reverse=True
    )
    assert {own["Nickname"]: [card["Nickname"] for card in own["ContainedObjects"]] for own in decks} == {
        "A cards": [
            "I",
            "H",
            "G",
            "F",
        ],  # Everyone may see this pile, so it lies face up, and is listed from the bottom.
        "hand (player 1)": ["A", "B"],
        "hand (player 2)": ["C", "D"],
    }
    assert [own["Transform"]["rotZ"] for own in decks] == [0, 180, 180]
    assert (turned["Nickname"], turned["Transform"]["rotZ"]) == ("E", 0)
    undealt = export(game, *TTS, top=top)
    assert len(undealt.objects) == 1 and undealt.messages("not-dealt")


def test_a_piece_is_let_go_above_its_space(export):
    board = {
        "kind": "board",
        "front": "paint",
        "with": {"paint": "green"},
        "size": "200 x 100",
        "grid": {"columns": 2, "rows": 1, "area": [0, 0, 200, 100], "gap": 0, "labels": False},
    }
    setup = [{"move": 1, "from": "a", "to": "map", "space": "B1"}]
    under, over = (
        own["Transform"]
        for own in export({"map": board, "a": deck(1, kind="token")}, *TTS, top={"setup": setup}).objects
    )
    assert (over["posX"] - under["posX"], over["posZ"]) == pytest.approx((50 * 3.06 / 88.9, under["posZ"]), abs=0.01)
    assert over["posY"] > under["posY"]


def test_tooltips_are_as_printed_and_further_cards_stay_out_of_the_deal(export):
    items = [{"name": "Ye Saga", "text": "Sail on and on. " * 130}, {"name": "Oar", "text": "Row Ye boat."}]
    top = {"players": 2, "replace": {"Ye": "The"}, "setup": [{"shuffle": "a"}]}
    done = export({"a": {"items": items, "overflow": "continue"}}, *TTS, top=top)
    dealt, *_ = json.loads(Path(done.result["files"][-1]["path"]).read_bytes())["ObjectStates"]
    cards = {card["Nickname"]: card["Description"] for card in dealt["ContainedObjects"]}
    assert (sorted(cards), cards["Oar"]) == (["Oar", "The Saga"], "Row The boat.")
