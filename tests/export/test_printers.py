import pytest
from PIL import ImageChops

from punchboard.export.printers import BLEED
from punchboard.export.products import GAME_CRAFTER, MAKE_PLAYING_CARDS

MARKED = """
    elements:
      - { shape: outline, fill: "#000080" }
      - { shape: rect, box: [0.5 in, 0.5 in, 1 in, 0.5 in], fill: "#ff0000" }
"""


def marked(export, *flags, **more):
    component = {"front": "marked", "back": "front", "items": [{"name": "One", "count": 3}], **more}
    return export({"a": component}, *flags, files={"templates/marked.yaml": MARKED})


def red_box(image):
    return image.getchannel("R").point(lambda level: 255 * (level > 100)).getbbox()


@pytest.mark.parametrize(
    ("target", "size", "pixels"),
    [
        ("gamecrafter", "poker", (825, 1125)),
        ("gamecrafter", "trading", (825, 1125)),
        ("gamecrafter", "52x87", (750, 1125)),
        ("gamecrafter", "tarot", (900, 1500)),
        ("gamecrafter", "mini-poker", (600, 825)),
        ("mpc", "poker", (822, 1122)),
        ("mpc", "bridge", (747, 1122)),
        ("mpc", "tarot-us", (897, 1497)),
    ],
)
def test_canvases_are_exact_and_filled(export, target, size, pixels):
    done = marked(export, "--to", target, size=size)
    image = done.image(done.lines[0]["front"])
    assert (image.size, image.mode) == (pixels, "RGB")
    assert image.getchannel("G").getextrema() == (0, 0)  # no white anywhere


@pytest.mark.parametrize("dpi", [300, 600])
def test_bleed_is_added_round_the_face_and_nothing_is_stretched(export, dpi):
    image = marked(export, "--to", "mpc", "--dpi", dpi).image("a/one.png")
    assert image.size == (822 * dpi // 300, 1122 * dpi // 300)
    assert red_box(image) == pytest.approx([(36 + at) * dpi / 300 for at in (150, 150, 450, 300)], abs=1)


def test_a_landscape_card_is_turned_and_its_back_the_other_way(export):
    done = marked(export, "--to", "mpc", size="poker landscape")
    front, back = done.image("a/one.png"), done.image("a/back.png")
    assert red_box(front) == pytest.approx((36 + 150, 1122 - 36 - 450, 36 + 300, 1122 - 36 - 150), abs=1)
    assert red_box(back.rotate(180)) == pytest.approx(red_box(front), abs=1)
    assert ImageChops.difference(front, back).getbbox()


def test_game_crafter_names_carry_the_count(export):
    (line,) = marked(export, "--to", "gamecrafter").lines
    assert (line["front"], line["back"], line["product"]) == ("a/one[face,3].png", "a/back.png", "Poker Deck")


def test_a_pointed_hexagon_goes_on_a_flat_canvas(export):
    done = marked(export, "--to", "gamecrafter", kind="tile", shape="hex", size="1.75 in")
    assert done.image(done.lines[0]["front"]).size == (675, 600)


@pytest.mark.parametrize(("left", "warned"), [(1, True), (2.9, True), (3.3, False)])
def test_text_outside_the_safe_zone_is_a_warning(export, left, warned):
    files = {"templates/t.yaml": f'elements: [{{text: "{{{{ name }}}}", align: left, box: [{left}, 20, 40, 9]}}]'}
    cards = {"a": {"front": "t", "items": [{"name": "One"}]}}
    done = export(cards, "--to", "gamecrafter", files=files, codes=["outside-safe-zone"] * warned)
    assert done.messages("outside-safe-zone") == [f'"One": text on the front is {left:.1f} mm from the cut'] * warned


def test_the_automatic_card_keeps_to_the_safe_zone(export):
    item = {"name": "Long Forgotten Fire", "cost": 10, "type": "Spell", "text": "Draw a card. " * 20, "power": 3}
    assert len(export({"a": {"items": [item], "back": "plain"}}, "--to", "gamecrafter").lines) == 1


def test_a_size_that_the_printer_lacks_names_the_nearest(export):
    cards = {"a": {"size": "euro", "items": [{"name": "One"}]}}
    done = export(cards, "--to", "mpc", status=1, codes=["left-out", "nothing-to-print"])
    assert "Bridge (size: 57.15 x 88.9 mm)" in done.result["diagnostics"][0]["hint"]


@pytest.mark.parametrize("printer", [GAME_CRAFTER, MAKE_PLAYING_CARDS], ids=lambda printer: printer.name)
def test_every_canvas_has_a_margin_that_the_bleed_fills(printer):
    for product in printer.products:
        for pixels, trim in zip(product.canvas, product.trim, strict=True):
            assert 3 <= (pixels / 300 * 25.4 - trim) / 2 <= BLEED, product


@pytest.mark.parametrize(
    ("piece", "product", "pixels"),
    [
        ({"kind": "tile", "size": "2.5 in"}, "Medium Square Tile", (825, 825)),
        ({"kind": "card", "size": "2.5 in"}, "Small Square Deck", (825, 825)),
        ({"kind": "tile", "size": "3.5 in"}, "Large Square Tile", (1125, 1125)),
        ({"kind": "tile", "size": "4 x 2 in"}, "Domino Tile", (675, 1275)),
        ({"kind": "token", "shape": "circle", "size": "1.25 in"}, "Mini Circle Tile", (450, 450)),
        ({"kind": "card", "shape": "circle", "size": "3.5 in"}, "Circle Deck", (1125, 1125)),
        ({"kind": "board", "size": "5 in"}, "Quarter Board", (1575, 1575)),
    ],
)
def test_a_piece_is_matched_to_a_product_of_its_own_kind(export, piece, product, pixels):
    done = export({"a": {"front": "paint", "items": [{"name": "One", "paint": "red"}], **piece}}, "--to", "gamecrafter")
    assert (done.lines[0]["product"], done.image(done.lines[0]["front"]).size) == (product, pixels)


def test_a_tile_of_a_cards_size_is_not_made_as_a_deck(export):
    tiles = {"a": {"kind": "tile", "size": "poker", "items": ["One"]}}
    done = export(tiles, "--to", "gamecrafter", status=1, codes=["left-out", "nothing-to-print"])
    assert "Deck" not in done.result["diagnostics"][0]["hint"]
