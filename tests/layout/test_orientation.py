"""Fronts that lie on their side. Expected boxes are worked out by hand."""

from pytest import approx

from punchboard import api
from punchboard.kit.plan import start_layout
from punchboard.layout.element_map import MappingPass
from support import Card, Pdf, build, deck, errors, write

BAR = "- { shape: rect, fill: red, box: [1, 2, 100% - 11, 4] }"
TURNING = 'orientation: "{{ layout }}"'


def test_a_row_chooses_its_orientation(tmp_path):
    card = Card(deck(tmp_path, BAR, "name,layout\nA,Landscape\nB,\nC,portrait\n", TURNING))
    # On its side, the bar runs up the left edge, from 1 mm above the bottom to 10 mm below the top.
    boxes = [(2, 10, 4, 77.9), (63.5 + 1, 2, 52.5, 4), (127 + 1, 2, 52.5, 4)]
    assert sorted(card.boxes((255, 0, 0))) == [approx(box, abs=0.02) for box in boxes]


def test_the_back_gives_nothing_away_and_the_map_follows_the_front(tmp_path):
    game = api.load(deck(tmp_path, BAR, "name,layout\nA,landscape\nB,\n", f"{TURNING}, back: plain"))
    plain, cards = start_layout(game, game.seatings, game.report()), game.components["cards"]
    assert plain.back(cards, cards.items[0]) == plain.back(cards, cards.items[1])
    mapping = MappingPass(plain.assets, plain.scope, plain.report)
    assert mapping.front(cards, cards.items[0]).size == cards.size
    assert mapping.maps[-1].root.children[0].to_face.apply(1, 2) == approx((2, 87.9))


def test_an_unknown_word_is_blamed_on_its_cell(tmp_path):
    (found,) = errors(deck(tmp_path, BAR, "name,layout\nA,sidewys\n", TURNING))
    assert (found["code"], found["cell"]) == ("bad-value", "B2")


def test_the_rulebook_shows_a_turned_card_as_it_is_read(tmp_path):
    write(
        deck(tmp_path, BAR, "name,layout\nA,landscape\n", TURNING), {"rulebook.md": "{{ picture(cards, width=44.45) }}"}
    )
    (bar,) = Pdf(build(tmp_path) / "rulebook.pdf").fills(color=(255, 0, 0))
    assert bar.size == approx((77.9 / 2, 2), abs=0.02)
