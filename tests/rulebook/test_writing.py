"""What a rulebook draws from its game, and how it looks in each theme."""

import io
import shutil

import pytest
from PIL import Image

from support import GAMES, Pdf, build, run_json, write


def test_orchard_builds_as_it_stands(tmp_path):
    text = Pdf(build(shutil.copytree(GAMES / "orchard", tmp_path / "orchard")) / "rulebook.pdf").text()
    # Three soils by four crops; a marker and a pawn for each of four players.
    for words in "40 Fruit cards", "12 Plots", "4 Markers", "1 Field", "4 Pawns", "2–4 players", "hold 5 cards":
        assert words in text
    assert "2. Deal 5 fruit cards to each player's hand." in text
    assert "hand size is <3" in text.split("Your turn")[1]


def test_flags_change_the_numbers(grove):
    markdown = "Hold {{ hand_size }}.\n\n{{ component_list(markers) }}"
    text = Pdf(grove.make(markdown, "--set", "hand_size=8", "--players", "3")).text()
    assert "Hold 8." in text and "3 Markers" in text and "Fruit" not in text


def test_the_title_block(grove):
    more = "tagline: Grow things\ndesigners: [North, South]\ntime: 20 minutes\nage: 8+\n"
    assert Pdf(grove.make("# Grove\n\nText", more=more)).text() == (
        "Grove Grow things 2–4 players 20 minutes 8+ by North and South Text 1"
    )


def test_a_glossary_is_alphabetical_and_can_be_filtered(grove):
    text = Pdf(grove.make("{{ glossary(fruit, type='green', pictures=false) }}")).text()
    assert "Apple ×7 green Eat it. Pear ×10 green Draw a card. 1" in text


def test_a_row_keeps_its_order_and_its_captions(grove):
    row = (
        "{{ row(picture(fruit, name='Quince', caption='Before'), '->', picture(fruit, name='Pear', caption='After')) }}"
    )
    pdf = Pdf(grove.make(row))
    (quince,), (pear,), (before,), (after,) = map(pdf.find, ("Quince", "Pear", "Before", "After"))
    assert quince.right < pear.left and before.right < after.left
    assert before.top > quince.bottom


def test_a_picture_file_has_the_width_asked_for(grove):
    Image.new("RGB", (600, 300), (255, 0, 255)).save(data := io.BytesIO(), "PNG")
    markdown = "{{ picture('my map.png', width=50, caption='The map') }}"
    pdf = Pdf(grove.make(markdown, files={"art/my map.png": data.getvalue()}))
    left, top, right, bottom = pdf.image().getchannel("G").point(lambda value: 255 * (value < 3)).getbbox()
    assert ((right - left) / 4, (bottom - top) / 4) == pytest.approx((50, 25), abs=0.6)
    assert "The map" in pdf.text()


def test_pieces_stand_on_the_spaces_named(grove):
    markdown = "{{ picture(field, pieces={'A1': picture(markers, player=1), 'D1': markers[1], 'A3': markers}) }}"
    a1, d1, a3 = Pdf(grove.make(markdown)).find("Score")
    across, down = d1.center[0] - a1.center[0], a3.center[1] - a1.center[1]
    assert across > 0 and across / down == pytest.approx(3 / 2, abs=0.02)


@pytest.mark.parametrize(
    "cell", ["# Big", "a | b", "[x](#nowhere)", "<script>go()</script>", "{{ 7 * 7 }}", "`x` _y_ &amp; \\*", "![](x)"]
)
def test_cells_stay_text(grove, cell):
    markdown = (
        "{% macro said(card) %}**{{ card.text }}**{% endmacro %}\n{% set kept %}{{ fruit.top.text }}{% endset %}\n"
        "{{ fruit.top.text }}\n\n|A|\n|-|\n|{{ fruit.top.text }}|\n\n{{ said(fruit.top) }}\n\n{{ kept }}\n\n"
        "{{ setup_steps() }}"
    )
    more = "setup:\n  - { shuffle: fruit, text: 'Say {{ fruit.top.text }}' }\nrulebook: { columns: 1 }\n"
    assert (
        Pdf(grove.make(markdown, more=more, files={"fruit.csv": f'Name,Text\nPear,"{cell}"\n'})).text().count(cell) == 5
    )


def test_what_markdown_would_swallow_is_printed(grove):
    text = Pdf(grove.make("[Setup]: shuffle\n\n      indented words\n\nAt 10:30:15 <!-- private --> go")).text()
    assert "[Setup]: shuffle indented words At 10:30:15 go" in text


def test_a_game_overrides_a_theme_in_a_file_and_in_its_section(grove):
    files = {"templates/rulebooks/house.yaml": "color: '#102030'\naccent: '#405060'\nwords: { example: Say }\n"}
    more = "colors: { plum: '#701060' }\nrulebook: { theme: house, color: plum, size: a5 }\n"
    pdf = Pdf(grove.make("> [!EXAMPLE]\n> Thus.", more=more, files=files))
    colors = {ink.color for ink in pdf.fills()}
    assert {(0x70, 0x10, 0x60), (0x40, 0x50, 0x60)} <= colors and (0x10, 0x20, 0x30) not in colors
    assert "Say Thus." in pdf.text() and pdf.size() == pytest.approx((148, 210), abs=0.1)


def test_a_translation_is_used_if_there_is_one(grove):
    def made(language):
        files = {"rulebook.fr.md": "> [!NOTE]\n> Bonjour", "fruit.csv": "Name,Name@de\nPear,Birne\n"}
        result = grove.run("Hello", "--language", language, files=files)
        warned = [found["code"] for found in result["diagnostics"] if found["file"] == "rulebook.md"]
        return Pdf(grove.out / "rulebook.pdf").text(), warned

    assert made("fr") == made("fr-ca") == ("Grove 2–4 joueurs Remarque Bonjour 1", [])
    assert made("de") == ("Grove 2–4 Personen Hello 1", ["untranslated"])


def test_a_regional_language_finds_a_rulebook_that_exists_only_in_translation(tmp_path):
    game = "components:\n  cards: { data: cards.csv }\n"
    write(tmp_path, {"game.yaml": game, "cards.csv": "Name,Name@fr\nPear,Poire\n", "rulebook.fr.md": "Bonjour"})
    run_json("rulebook", tmp_path, "--language", "fr-ca", "-o", tmp_path / "out")
    assert "Bonjour" in Pdf(tmp_path / "out" / "rulebook.pdf").text()


def test_the_same_input_gives_the_same_bytes(new_grove):
    markdown = "## A\n\n{{ component_list() }}\n\n## B\n\n[A](#a) :coin:\n\n{{ glossary(fruit) }}"
    for flags in (), ("--html",):
        assert new_grove().make(markdown, *flags).read_bytes() == new_grove().make(markdown, *flags).read_bytes()


def test_a_game_without_a_rulebook(tmp_path):
    write(tmp_path, {"game.yaml": "components:\n  cards: { items: [{ name: One }] }\n"})
    assert not (build(tmp_path) / "rulebook.pdf").exists()
    assert "rulebook.md" in run_json("rulebook", tmp_path, status=1)["diagnostics"][-1]["hint"]


def test_a_kit_for_fewer_players_still_pictures_the_last_players_piece(grove):
    book = grove.make("{{ picture(markers, player=4, caption='The fourth') }}", "--players", "2")
    assert "The fourth" in Pdf(book).text()
    (error,) = grove.errors("{{ picture(markers, player=5) }}", "--players", "2")
    assert error["code"] == "no-match"


def test_a_table_by_the_number_of_players(grove):
    book = grove.make(
        "{{ seating_table({'Left | over': 'count(fruit) - players * hand_size', 'Big': '1 + players // 4'}) }}"
    )
    assert "Players Left | over Big 2 9 1 3 4 1 4 -1 2" in Pdf(book).text().replace("−", "-")  # of 19 cards
    (error,) = grove.errors("Words.\n\n{{ seating_table({'Hand': 'hand_sise'}) }}")
    assert (error["line"], '"hand_size"' in error["hint"]) == (3, True)
