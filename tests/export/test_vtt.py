import io
import json
import zipfile
import zlib
from collections import Counter

import pytest
from PIL import Image

from support import problems, run_json, write

VTT = "--to", "vtt", "--dpi", 20
CARDS = {"a": {"front": "paint", "items": [{"name": f"C{n}", "paint": "red"} for n in range(12)]}}
DEAL = [{"shuffle": "a"}, {"deal": 3, "from": "a", "to": "hand", "each": "player"}]


def room(done, number=0):
    with zipfile.ZipFile(done.result["files"][-1]["path"]) as archive:
        return json.loads(archive.read(f"{number}.json"))


def of_type(widgets, kind):
    return [own for own in widgets.values() if own.get("type") == kind]


def holders(widgets, zone):
    return [own for own in of_type(widgets, "holder") if own.get("zone") == zone]


def cards_in(widgets, holder):
    parents = {holder["id"]} | {pile["id"] for pile in of_type(widgets, "pile") if pile["parent"] == holder["id"]}
    return [card for card in of_type(widgets, "card") if card["parent"] in parents]


def design(widgets, card):
    return widgets[card["deck"]]["cardTypes"][card["cardType"]]


def test_one_file_holds_every_picture_under_the_name_that_the_server_gives_it(export):
    paints = {f"C{n}": (n * 20, 0, 200) for n in range(12)}
    items = [{"name": name, "paint": f"#{bytes(paint).hex()}"} for name, paint in paints.items()]
    done = export({"a": {"front": "paint", "items": items}}, *VTT)
    widgets, (file,) = room(done), done.result["files"]
    with zipfile.ZipFile(file["path"]) as archive:
        for card in of_type(widgets, "card"):
            own = design(widgets, card)
            data = archive.read(own["front"][1:])
            assert own["front"] == f"/assets/{(zlib.crc32(data) + 2**31) % 2**32 - 2**31}_{len(data)}"
            assert Image.open(io.BytesIO(data)).getpixel((25, 35)) == pytest.approx(paints.pop(own["name"]), abs=4)
    assert not paints


def test_each_seating_has_a_table_with_its_hands_dealt(export):
    done = export(CARDS, *VTT, top={"players": "2..3", "setup": DEAL})
    for number, players in enumerate((2, 3)):
        widgets = room(done, number)
        assert widgets["_meta"]["info"]["players"] == str(players) == str(len(of_type(widgets, "seat")))
        assert [len(cards_in(widgets, hand)) for hand in holders(widgets, "hand")] == [3] * players
        assert len(cards_in(widgets, *holders(widgets, "a"))) == 12 - 3 * players
        assert {card["activeFace"] for card in of_type(widgets, "card")} == {0}


@pytest.mark.parametrize(
    ("visible", "seats"), [("owner", [1]), ("team", [1, 3]), ("others", [2, 3, 4]), ("none", []), ("all", [])]
)
def test_a_hand_is_shown_only_to_those_who_may_look(export, visible, seats):
    top = {"teams": {"count": 2, "size": 2}, "zones": {"hand": {"owner": "player", "visible": visible}}, "setup": DEAL}
    widgets = room(export(CARDS, *VTT, top=top))
    first = holders(widgets, "hand")[0]
    assert [widgets[seat]["index"] for seat in first.get("showInactiveFaceToSeat", [])] == seats
    sides = {(card["activeFace"], card.get("clickable", True)) for card in cards_in(widgets, first)}
    assert sides == {(int(visible == "all"), not seats)}


def test_the_seed_chooses_the_deal(export):
    def file(seed):
        return (export(CARDS, *VTT, "--seed", seed, top={"players": 2, "setup": DEAL}).folder / "game.vtt").read_bytes()

    assert file(5) != file(6) == file(6)


def test_the_button_shuffles_for_itself_when_it_can(export):
    done = export(CARDS, *VTT, top={"players": 2, "setup": DEAL})
    button = room(done)["deal"]
    (deal,), (shuffle,) = button["deals"], button["shuffles"]
    assert sorted(shuffle) == [[n] for n in range(12)] and len(set(button["pieces"])) == 12
    assert sorted(len(run["positions"]) for run in deal["runs"]) == [3, 3, 6]
    assert not done.messages("stored-deals")


def test_stored_deals_obey_a_setup_that_looks_at_the_cards(export):
    setup = [{"redeal": DEAL, "until": "count(hand, name='C0') == 0"}, {"pick": "player", "as": "starter"}]
    done = export(CARDS, *VTT, top={"players": 2, "setup": setup})
    widgets = room(done)
    button, hands = widgets["deal"], {hand["id"] for hand in holders(widgets, "hand")}
    names = [design(widgets, widgets[piece])["name"] for piece in button["pieces"]]
    runs = [run for deal in button["deals"] for run in deal["runs"] if run["holder"] in hands]
    held = Counter(names[position] for run in runs for position in run["positions"])
    assert held.total() == 200 * 6 and set(held) == {f"C{n}" for n in range(1, 12)}
    assert {deal["results"] for deal in button["deals"]} == {"starter: player 1", "starter: player 2"}
    assert done.messages("stored-deals")


def test_a_piece_stands_on_its_space(export):
    grid = {"columns": 2, "rows": 1, "area": [0, 0, 200, 100], "gap": 0, "labels": False}
    game = {
        "map": {"kind": "board", "front": "paint", "with": {"paint": "green"}, "size": "200 x 100", "grid": grid},
        "a": CARDS["a"] | {"kind": "token"},
    }
    widgets = room(export(game, *VTT, top={"setup": [{"move": 1, "from": "a", "to": "map", "space": "B1"}]}))
    board, (token,) = widgets["board-0"], (card for card in of_type(widgets, "card") if not card["parent"])
    half = widgets[token["deck"]]["cardDefaults"]["width"] / 2
    expected = board["x"] + board["width"] * 0.75, board["y"] + board["height"] / 2
    assert (token["x"] + half, token["y"] + half) == pytest.approx(expected, abs=0.2)


@pytest.mark.parametrize(
    ("name", "sides"),
    [("Die", 6), ("d8", 8), ("Red D20s", 20), ("Ten-sided dice", 10), ("Dice cup", 0), ("Soldier", 0)],
)
def test_dice_are_known_by_their_names(export, name, sides):
    widgets = room(export(CARDS | {"bits": {"kind": "supply", "items": [{"name": name, "count": 2}]}}, *VTT))
    assert [die["faces"] for die in of_type(widgets, "dice")] == [list(range(1, sides + 1))] * 2 * bool(sides)
    assert len(of_type(widgets, "card")) == (12 if sides else 14)


def test_a_lone_table_gets_a_deck_a_discard_pile_and_hands(tmp_path):
    write(tmp_path, {"cards.csv": "Name,Count\nSloop,8\nBrig,4\n"})
    result = run_json("export", tmp_path / "cards.csv", *VTT, "--players", 3, "-o", tmp_path / "out")
    with zipfile.ZipFile(result["files"][0]["path"]) as archive:
        widgets = json.loads(archive.read("0.json"))
    assert [len(holders(widgets, zone)) for zone in ("cards", "discard", "hand")] == [1, 1, 3]
    assert [card["activeFace"] for card in cards_in(widgets, *holders(widgets, "cards"))] == [0] * 12
    assert not problems(result)


def test_chosen_designs_are_not_dealt(export):
    widgets = room(export(CARDS, *VTT, "--only", "a:C1", "--only", "a:C2", top={"players": 2, "setup": DEAL}))
    assert sorted(design(widgets, card)["name"] for card in cards_in(widgets, *holders(widgets, "a"))) == ["C1", "C2"]


def test_what_cannot_be_done_is_refused(export):
    export(CARDS, "--to", "png", "--seed", 2, status=2, codes=["bad-option"])
    items = [{"name": f"C{n}", "paint": "red", "count": 1000} for n in range(4)]
    export({"a": {"front": "paint", "items": items}}, *VTT, status=1, codes=["too-large"])


def test_names_are_as_printed_and_further_cards_stay_out_of_the_deal(export):
    items = [{"name": "Ye Saga", "text": "Sail on and on. " * 130}, {"name": "Oar", "text": "Row."}]
    top = {"players": 2, "replace": {"Ye": "The"}, "setup": [{"shuffle": "a"}]}
    widgets = room(export({"a": {"items": items, "overflow": "continue"}}, *VTT, top=top))
    dealt = cards_in(widgets, *holders(widgets, "a"))
    assert sorted(design(widgets, card)["name"] for card in dealt) == ["Oar", "The Saga"]
    further = [design(widgets, card)["name"] for card in of_type(widgets, "card") if card not in dealt]
    assert further and all(name.startswith("The Saga") for name in further)
