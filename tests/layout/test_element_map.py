import pytest

from punchboard.game.loading import load_game
from punchboard.layout.assets import Assets
from punchboard.layout.element_map import MappingPass
from punchboard.layout.fingerprint import Fingerprints
from punchboard.layout.layout_pass import LayoutPass
from support import deck


def laid_out(folder, kind=MappingPass):
    game = load_game(str(folder))
    report, cards = game.report(), game.components["cards"]
    layout = kind(Assets(game, report), game.printed_scope(game.seatings), report)
    return layout, layout.front(cards, cards.items[0])


def test_each_turn_of_a_loop_has_its_box_inside_its_container(tmp_path):
    template = "- { box: [10, 20, 34, 12], padding: 1, gap: 1, row: [{ for: 3, shape: rect }] }"
    layout, _ = laid_out(deck(tmp_path, template))
    (row,) = layout.maps[0].root.children
    assert row.inner == (11, 21, 32, 10)
    assert [placed.box for placed in row.children] == [(11, 21, 10, 10), (22, 21, 10, 10), (33, 21, 10, 10)]


def test_a_part_in_a_turned_group_is_mapped_through_the_turn(tmp_path):
    template = "- { box: [10, 10, 20, 20], rotate: 90, group: [{ shape: rect, box: [0, 0, 5, 5] }] }"
    layout, _ = laid_out(deck(tmp_path, template))
    (square,) = layout.maps[0].root.children[0].children
    assert square.to_face.apply(square.box.x, square.box.y) == pytest.approx((30, 10))


def test_a_table_holds_its_rows_and_they_their_cells(tmp_path):
    layout, _ = laid_out(deck(tmp_path, "- { box: [5, 5, 50, 30], table: [[a, b], [c, d]] }"))
    rows = layout.maps[0].root.children[0].children
    assert [[cell.part.content for cell in row.children] for row in rows] == [["a", "b"], ["c", "d"]]


def test_mapping_changes_nothing_that_is_drawn(tmp_path):
    deck(tmp_path, "extends: card", "name,cost,text\nAce,2,Draw a card.\n")
    (layout, mapped), (_, plain) = laid_out(tmp_path), laid_out(tmp_path, LayoutPass)
    assert Fingerprints().of(mapped) == Fingerprints().of(plain)
    assert list(layout.assets.templates.lineage(layout.maps[0].template)) == [
        "templates/face.yaml",
        "built-in card.yaml",
    ]
