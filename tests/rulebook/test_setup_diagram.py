"""`setup_diagram()`, read back from the finished PDF."""

import re

import pypdfium2 as pdfium
import pytest

SETUP = """setup:
  - text: Lay out the field.
  - steps:
      - shuffle: fruit
      - { deal: hand_size - 1, from: fruit, to: hand, each: player }
  - { deal: 1, from: fruit, to: market, face: up, text: "" }
"""
DIAGRAM = "{{ setup_diagram() }}"


def words(path):
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pdfium.PdfDocument(path)).split())


def where(path, text):
    """Return the left and the top of some words on the first page, with y running down."""
    page = pdfium.PdfDocument(path)[0].get_textpage()
    left, _, _, top = page.get_charbox(page.search(text, match_case=True).get_next()[0])
    return left, -top


@pytest.mark.parametrize(("call", "players"), [("", 2), ("players=4", 4)])
def test_piles_have_their_counts_and_the_numbers_of_their_steps(grove, call, players):
    text = words(grove.make(f"{{{{ setup_diagram({call}) }}}}", more=SETUP))
    # There are 19 cards. Each player is dealt 4, and the market 1 by a step that has no number.
    assert f"2 Fruit cards ×{19 - 4 * players - 1}" in text and "1 Field" in text
    assert text.count("3 Hand ×4") == players == len(re.findall(r"Player \d", text))
    assert f"The table set for {players} players" in text


def test_it_shows_only_what_an_onlooker_sees(grove):
    text = words(grove.make(DIAGRAM, more=SETUP))
    assert len(re.findall("Pear|Quince|Apple", text)) == 1


def test_a_piece_with_no_back_is_hidden_all_the_same(grove):
    game = "title: Spies\ncomponents:\n  roles: { items: [Traitor], copies: 3 }\nsetup:\n  - shuffle: roles\n"
    assert "Traitor" not in words(grove.make(DIAGRAM, files={"game.yaml": game}))


def test_a_step_for_other_seatings_keeps_its_number_but_points_at_nothing(grove):
    setup = "setup:\n  - { deal: 2, from: fruit, to: pool, if: players == 4 }\n  - { deal: 3, from: fruit, to: pool }\n"
    text = words(grove.make(DIAGRAM + "\n\n{{ setup_diagram(players=4) }}", more=setup))
    assert re.findall(r"(1 )?2 Pool ×(\d)", text) == [("", "3"), ("1 ", "5")]


def test_a_step_can_show_more_zones_and_a_zone_can_stay_in_the_box(grove):
    more = "zones: { field: { place: box }, won: { owner: player } }\nsetup:\n  - { text: Make room., shows: won }\n"
    text = words(grove.make(DIAGRAM, more=more))
    assert text.count("1 Won") == 2 and "Field" not in text


@pytest.mark.parametrize(
    ("region", "axis", "sign"), [("left", 0, -1), ("right", 0, 1), ("top", 1, -1), ("bottom", 1, 1)]
)
def test_a_zone_lies_where_the_game_places_it(grove, region, axis, sign):
    path = grove.make(DIAGRAM, more=f"zones: {{ market: {{ place: {region} }} }}\n{SETUP}")
    assert all(sign * (where(path, "Market")[axis] - where(path, other)[axis]) > 0 for other in ("Field", "Fruit"))


def test_a_kit_for_one_seating_shows_that_one(grove):
    markdown = "{{ setup_diagram(players=4, pieces={'field': {'A1': where(markers, player=4)}}) }}"
    text = words(grove.make(markdown, "--players", "3", "--low-ink", more=SETUP))
    assert "Fruit cards ×6" in text and "Player 3" in text and "Player 4" not in text


def test_the_web_page_describes_it(grove):
    grove.make(DIAGRAM, "--html", more=SETUP)
    assert "Hand\u00a0×4 for player 2, step 3" in (grove.out / "rulebook.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("markdown", "more", "message"),
    [
        ("{{ setup_diagram(players=9) }}", SETUP, 'no setup for "9" players'),
        ("{{ setup_diagram(teams=2) }}", SETUP, 'no setup for "2" teams'),
        (DIAGRAM, "setup:\n  - { text: Go., shows: friut }\n", 'no zone "friut"'),
        ("{{ setup_diagram(pieces={'fruit': {}}) }}", SETUP, "pieces needs boards"),
        ("{{ setup_diagram(pieces={'field': {(999, 0): markers}}) }}", SETUP, "is not on the board"),
        ("{{ setup_diagram(pieces={'field': {'A1': [markers, markers]}}) }}", SETUP, "left to show"),
        (DIAGRAM, "zones: { fruit: { turn: 90 } }\n", "no spaces to turn"),
        (DIAGRAM, "setup:\n  - { deal: 50, from: fruit, to: pool }\n", "runs out of cards"),
    ],
)
def test_faults(grove, markdown, more, message):
    assert any(message in found["message"] for found in grove.errors(markdown, more=more))


def test_pieces_can_be_shown_on_a_space_or_at_a_point(grove):
    call = "pieces={'field': {'A1': where(markers, player=1), (150, 110): where(markers, player=2)}}"
    path = grove.make(f"{{{{ setup_diagram({call}) }}}}", more=SETUP)
    text = words(path)
    assert text.count("Score") == 2 and "Markers" not in text
    assert where(path, "Score")[1] < where(path, "1 Field")[1]


def test_pieces_dealt_to_a_board_can_lie_aside_and_stay_hidden(grove):
    setup = "setup:\n  - shuffle: fruit\n  - { deal: 1, from: fruit, to: field, face: down }\n"
    text = words(grove.make("{{ setup_diagram(aside={'fruit': 'Buried fruit'}) }}", more=setup))
    assert "2 Buried fruit ×12" in text and not re.search("Pear|Quince|Apple", text)


def test_seats_and_piles_with_nothing_to_show_are_left_out(grove):
    game = "title: Sow\nplayers: 3\ncomponents:\n  seeds: { items: [Seed], copies: 9 }\n"
    assert "Player" not in words(grove.make(DIAGRAM, files={"game.yaml": game}))
    game += "setup:\n  - { deal: 2, from: seeds, to: lead, each: player, if: player == 1 }\n"
    text = words(grove.make(DIAGRAM, files={"game.yaml": game}))
    assert text.count("Lead") == 1 and "Player 3" in text


def test_one_piece_has_a_title_in_the_singular(grove):
    game = "title: Sow\ncomponents:\n  start: { kind: token, items: [Sun] }\n"
    assert re.findall(r"Start tokens?", words(grove.make(DIAGRAM, files={"game.yaml": game}))) == ["Start token"]
