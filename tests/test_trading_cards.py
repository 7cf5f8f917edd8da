"""The manual's trading-card set builds with no warning, and its finished PDFs show what its page says."""

import shutil
from pathlib import Path

import pytest
from pytest import approx

from support import Card, Pdf, build

EXAMPLE = Path(__file__).parents[1] / "docs" / "examples" / "three-banners"
EMBER, TIDE, NIGHT = (0xB3, 0x33, 0x2F), (0x1F, 0x5F, 0x9E), (0x17, 0x14, 0x1F)


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    return build(shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("kit") / "game"))


@pytest.fixture(scope="module")
def sheets(kit):
    return Pdf(kit / "components.pdf")


@pytest.fixture
def alone(tmp_path):
    """Prints one design, so that it is the first card of its sheet."""
    return lambda choice: Card(shutil.copytree(EXAMPLE, tmp_path / "game"), "--only", choice)


def test_no_template_is_over_sixty_lines():
    assert max(len(path.read_text("utf-8").splitlines()) for path in EXAMPLE.glob("templates/*")) <= 60


@pytest.mark.parametrize(
    "words",
    [
        "Flying. (Only flyers block it.)",
        "Venom 2. (It deals 2 more.)",
        ":flame:: Cinder Drake gets +1",
        "Your dragons cost :mana-1: less.",
        "• Deal 3 :damage: to a unit.",
        "Put a 🍄 counter",
        "gets +1 at\ufffetack",  # PDFium writes a hyphen that ends a line as this character.
        "(1/2)",
        "Daybreak. If you have no cards left in your deck, you win the game. (2/2)",
        "1/12 · We rise again.",
        "12/12 · Slowly wins.",
    ],
)
def test_the_words_print(sheets, words):
    assert words in sheets.text()


def test_nothing_is_left_as_it_was_typed(kit, sheets):
    rules = Pdf(kit / "rulebook.pdf").text()
    assert "When Ashtail Fox attacks" in rules and "gain :flame:" in rules
    assert [typed for typed in ("CARDNAME", "{", "**", "<u>", "\\n", "💥") if typed in rules + sheets.text()] == []


def test_a_short_name_is_as_large_as_the_longest(sheets):
    letters = sheets.letters()
    spelled = "".join(letter.text for letter in letters)
    short, longest = letters[spelled.index("Cinder")], letters[spelled.index("Corsair")]
    assert short.size == approx(longest.size, abs=0.01)


def test_long_rules_keep_out_of_the_figures_corner(alone):
    rules = [c for c in alone("cards:Reef Serpent").letters() if 75.3 < c.bottom < 80.5]
    assert rules and max(letter.right for letter in rules) < 57.5 - 17


def test_a_unit_is_framed_masked_and_starred(alone):
    card = alone("cards:Cinder Drake")
    # The picture is 50 mm high at zoom 1, so at 2.1 each of its 180 units is 0.583 mm. This is in the sun, at 75, 72.
    assert card.pixel(75 * 0.583, 72 * 0.583) == (0xFF, 0xE2, 0x9A)
    assert card.pixel(1, 49) == NIGHT  # The mask has torn this corner off.
    # The star holds 255, 190, 55 in linear light, which is this in sRGB.
    assert card.pixel(52.75, 49.4) == approx((255, 224, 128), abs=3)
    assert approx((6, 46.4, 51.5, 6), abs=0.05) in card.boxes(EMBER)


def test_a_card_with_no_art_has_the_stand_in_tinted_and_its_emoji_in_colour(alone):
    card = alone("cards:Wild Growth")
    assert card.pixel(31.75, 25.5) == approx([part + (255 - part) * 0.45 for part in (0x2B, 0x7A, 0x4F)], abs=2)
    assert (224, 48, 32) in {color for _, color in card.image(per_mm=8).getcolors(1 << 24)}


def test_a_realm_lies_on_its_side_under_a_curved_title(alone):
    card = alone("cards:The Midnight Sea")
    assert card.boxes(TIDE)[0] == approx((44.5, 88.9 - 27 - 35, 6, 35), abs=0.05)
    title = [letter for letter in card.letters() if letter.right < 16 and letter.bottom < 88.9]
    first, last = title[0], title[-1]
    assert min(first.right, last.right) > min(letter.right for letter in title) + 1


def test_the_back_has_its_own_bleed_outside_the_cut(sheets):
    # The panel is 661 x 961 pixels at 300 dpi.
    panels = {tuple(round(side, 1) for side in ink.size) for ink in sheets.fills(1, color=(0x24, 0x1F, 0x33))}
    assert panels == {(56.0, 81.4)}


def test_the_aid_has_a_code_to_scan(alone):
    assert any(box[2:] == approx((17, 17), abs=0.05) for box in alone("aid").boxes((255, 255, 255)))


def test_one_faction_prints_alone(alone):
    words = alone("faction=Ember").text()
    assert "We rise again." in words and "Tide" not in words and "Grove" not in words
