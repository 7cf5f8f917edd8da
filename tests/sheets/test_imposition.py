"""Known layouts, worked out by hand."""

import math
from dataclasses import replace

import pytest
from pytest import approx

from punchboard.diagnostics import Place, Report
from punchboard.language.units import PAPERS, Size
from punchboard.sheets.imposition import impose
from punchboard.sheets.model import Batch, PrintSettings

POKER = Size(63.5, 88.9)


def cards(count, backs=False, size=POKER):
    return Batch("Cards", "card", "rect", size, count, backs, Place("game.yaml", 4))


def tokens(count, size=20, backs=False, shape="circle"):
    return Batch("Tokens", "token", shape, Size(size, size), count, backs)


def pages_of(*batches, paper="a4", **settings):
    report = Report()
    pages = impose(batches, PrintSettings(paper=PAPERS[paper], **settings), report)
    assert not list(report)
    return pages


def sides(pages):
    return [(page.sheet, page.back, len(page.slots)) for page in pages]


@pytest.mark.parametrize(
    ("paper", "bleed", "most", "portrait"),
    [
        ("a4", 0, 9, True),
        ("a4", 1, 9, True),
        ("a4", 3.175, 8, False),
        ("letter", 0, 9, True),
        ("letter", 1, 8, False),
        ("letter", 3.175, 6, False),
        ("a3", 0, 18, False),
    ],
)
def test_poker_cards_a_page(paper, bleed, most, portrait):
    page = pages_of(cards(40), paper=paper, bleed=bleed)[0]
    assert (len(page.slots), page.size.width < page.size.height) == (most, portrait)
    assert {slot.angle for slot in page.slots} == {0}


def test_the_grid_is_centred_in_table_order_and_stays_put():
    full, part = pages_of(cards(13))
    places = [approx((x, y)) for y in (59.6, 148.5, 237.4) for x in (41.5, 105, 168.5)]
    assert [(slot.x, slot.y) for slot in full.slots] == places
    assert [(slot.x, slot.y) for slot in part.slots] == places[:4]
    assert [slot.piece for slot in part.slots] == [9, 10, 11, 12]


def test_gap_and_bleed_widen_the_pitch():
    first, second = pages_of(cards(2), gap=2, bleed=1)[0].slots
    assert second.x - first.x == approx(63.5 + 2 + 2)


def test_bleed_round_the_grid_is_on_free_edges_only():
    front, back = pages_of(cards(4, backs=True), bleed=3, bleed_around="grid")
    assert [slot.bleed for slot in front.slots] == [(3, 3, 0, 0), (0, 3, 0, 3), (0, 3, 3, 3), (3, 0, 3, 3)]
    assert [slot.bleed for slot in back.slots] == [(0, 3, 3, 0), (0, 3, 0, 3), (3, 3, 0, 3), (3, 0, 3, 3)]


def test_small_decks_run_on():
    (page,) = pages_of(cards(3), cards(2), cards(4))
    assert [slot.batch for slot in page.slots] == [0, 0, 0, 1, 1, 2, 2, 2, 2]


def test_decks_with_and_without_backs_mix_only_to_save_a_sheet():
    assert sides(pages_of(cards(4), cards(5, backs=True))) == [(1, False, 9), (1, True, 5)]
    assert sides(pages_of(cards(6), cards(5, backs=True))) == [(1, False, 5), (1, True, 5), (2, False, 6)]


@pytest.mark.parametrize(
    ("backs", "expected"),
    [
        ("duplex", [(1, False, 9), (1, True, 9), (2, False, 9), (2, True, 0), (3, False, 9)]),
        ("separate", [(1, False, 9), (1, True, 9), (2, False, 9), (3, False, 9)]),
        ("none", [(1, False, 9), (2, False, 9), (3, False, 9)]),
        ("fold", [(1, False, 9), (2, False, 9), (3, False, 8), (4, False, 8), (5, False, 2)]),
    ],
)
def test_pages_when_only_some_have_backs(backs, expected):
    assert sides(pages_of(cards(18), cards(9, backs=True), backs=backs)) == expected


def test_no_back_pages_without_backs():
    assert sides(pages_of(cards(10), cards(0, backs=True))) == [(1, False, 9), (2, False, 1)]
    assert pages_of() == []


@pytest.mark.parametrize(("flip", "expected"), [("long", (170, 59.1, 0)), ("short", (43, 236.9, 180))])
def test_back_offset(flip, expected):
    (slot,) = pages_of(cards(1, backs=True), flip=flip, back_offset=(1.5, -0.5))[1].slots
    assert (slot.x, slot.y, slot.angle) == approx(expected)


def test_back_offset_turns_with_a_landscape_page():
    """Its top lies along the paper's left edge, so the paper's right is its down, and the paper's down its left."""
    plain, moved = (
        pages_of(cards(1, backs=True), bleed=3, back_offset=offset)[1].slots[0] for offset in ((0, 0), (2, 1))
    )
    assert (moved.x - plain.x, moved.y - plain.y) == approx((-1, 2))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_nine_poker_cards_have_every_mark_and_a_caption(paper):
    (page,) = pages_of(cards(9), paper=paper)
    width, height = PAPERS[paper]
    upright = sorted(mark.points[0][0] for mark in page.marks if mark.points[0][0] == mark.points[1][0])
    level = sorted(mark.points[0][1] for mark in page.marks if mark.points[0][1] == mark.points[1][1])
    assert upright == approx([width / 2 + 63.5 * (cut // 2 - 1.5) for cut in range(8)])
    assert level == approx([height / 2 + 88.9 * (cut // 2 - 1.5) for cut in range(8)])
    assert all(math.dist(*mark.points) >= 2 for mark in page.marks)
    assert max(page.caption[2:]) >= 120
    assert (page.caption.height > page.caption.width) == (paper == "letter")


def test_marks_are_for_occupied_rows_and_columns():
    assert len(pages_of(cards(2))[0].marks) == 2 * (3 + 2)


@pytest.mark.parametrize(("marks", "outlined"), [("crop", {1}), ("outline", {0, 1}), ("none", set())])
def test_what_is_outlined(marks, outlined):
    pages = pages_of(cards(1), tokens(1), Batch("Box", "box", "rect", Size(150, 200), 1), marks=marks)
    assert set().union(*(page.outlined for page in pages)) == outlined
    assert any(page.marks for page in pages) == (marks != "none")


def test_six_kinds_of_token_share_a_sheet_that_cards_stay_off():
    kinds = [tokens(10, size, shape=shape) for size in (15, 20, 25) for shape in ("circle", "rect")]
    assert sides(pages_of(cards(1), *kinds)) == [(1, False, 1), (2, False, 60)]


def test_leftovers_are_divided_when_that_saves_a_sheet():
    """Each kind fills four rows of the seven that a sheet holds."""
    assert len(pages_of(*(tokens(20, size) for size in (38, 38.5, 39)))) == 2


def test_tokens_alone_on_a_sheet_stay_put():
    full, part = pages_of(replace(tokens(9 * 14 + 3), shape="rect"))
    assert [slot[3:5] for slot in part.slots] == [slot[3:5] for slot in full.slots[:3]]
    assert part.slots[0][3:5] == approx((25, 18.5))


def test_a_piece_is_turned_when_only_that_fits():
    tall, wide = (Batch("Mat", "tile", "rect", size, 1) for size in (Size(90, 270), Size(260, 90)))
    (page,) = pages_of(tall, wide)
    assert sorted(slot.angle for slot in page.slots) == [0, 90]


@pytest.mark.parametrize(
    ("size", "settings", "hint"),
    [
        (Size(250, 350), {}, "use --paper a3 or make it smaller"),
        (Size(200, 280), {}, "set the margin to 4 mm, use --paper a3 or make it smaller"),
        (Size(195, 282), {"bleed": 5}, "use less bleed, use --paper a3 or make it smaller"),
        (
            Size(180, 250),
            {"backs": "fold"},
            "print the backs duplex instead of folding, use --paper a3 or make it smaller",
        ),
        (Size(2000, 2000), {}, "make it smaller, as no standard paper holds it"),
    ],
)
def test_a_piece_larger_than_the_paper(size, settings, hint):
    report = Report()
    pages = impose([cards(1, True, size), cards(1)], PrintSettings(**settings), report)
    (error,) = report
    assert (error.severity, error.code, error.place) == ("error", "piece-too-large", Place("game.yaml", 4))
    assert str(size) in error.message
    assert "197.3 x 284.3 mm" in error.message
    assert error.hint == hint
    assert [slot.batch for page in pages for slot in page.slots] == [1]
