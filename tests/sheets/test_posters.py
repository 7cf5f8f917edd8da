"""Boards are split, glued together again and measured."""

from itertools import count, pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pytest import approx

from punchboard.diagnostics import Problem
from punchboard.geometry import Box
from punchboard.language.units import PAPERS, Size
from punchboard.sheets.model import PrintSettings
from punchboard.sheets.posters import split_board

SLACK = 1e-4
boards = st.builds(Size, st.integers(20, 1200), st.floats(20, 900))
setups = st.builds(
    PrintSettings,
    paper=st.sampled_from([PAPERS[name] for name in ("a5", "a4", "letter", "a3")]),
    margin=st.sampled_from([0, 4, 6.35, 15]),
)
spaces = st.lists(st.builds(Box, st.integers(0, 900), st.integers(0, 700), *[st.integers(5, 90)] * 2), max_size=25)


def meet(one, other):
    return (
        min(one.right, other.right) - max(one.x, other.x) > SLACK
        and min(one.bottom, other.bottom) - max(one.y, other.y) > SLACK
    )


def within(inner, outer):
    return all(outer.x - SLACK <= x <= outer.right + SLACK for x in (inner.x, inner.right)) and all(
        outer.y - SLACK <= y <= outer.bottom + SLACK for y in (inner.y, inner.bottom)
    )


def pages_needed(length, room):
    return next(pages for pages in count(1) if pages * room - (pages - 1) * 5 >= length - 1e-6)


def test_a_board_that_fits_is_centred_on_one_page():
    (panel,) = split_board(Size(250, 150), PrintSettings())
    assert panel.size == (297, 210)
    assert panel.placed == approx((23.5, 30, 250, 150))
    assert (panel.trimmed, panel.glued, panel.alignment, panel.map) == ((), (), (), None)


def test_400_by_300_takes_four_even_pages():
    panels = split_board(Size(400, 300), PrintSettings())
    assert [(panel.label, panel.owned, panel.shown, panel.trimmed, panel.glued) for panel in panels] == [
        ("A1", (0, 0, 200, 150), (0, 0, 210, 160), (), ("right", "bottom")),
        ("A2", (200, 0, 200, 150), (200, 0, 200, 160), ("left",), ("bottom",)),
        ("B1", (0, 150, 200, 150), (0, 150, 210, 150), ("top",), ("right",)),
        ("B2", (200, 150, 200, 150), (200, 150, 200, 150), ("left", "top"), ()),
    ]
    for panel in panels:
        assert panel.caption.width > 120
        assert panel.map.width / panel.map.height == approx(4 / 3)


def test_the_overlap_shrinks_to_save_a_page():
    first, _ = split_board(Size(388, 280), PrintSettings())
    assert first.shown.width - first.owned.width == approx(2 * 197.3 - 388)


def test_seams_follow_the_lines_of_a_grid():
    squares = [Box(10 + 42 * column, 3 + 42 * row, 42, 42) for column in range(9) for row in range(7)]
    last = split_board(Size(400, 300), PrintSettings(), squares)[-1]
    assert last.owned.x == approx(220)
    assert last.owned.y in (approx(129), approx(171))


def test_a_seam_keeps_clear_of_a_space_when_it_can():
    _, second = split_board(Size(300, 250), PrintSettings(), [Box(140, 50, 40, 40)])
    assert second.owned.x == approx(138)


def test_a_space_that_cannot_be_missed_leaves_the_pages_even():
    _, second = split_board(Size(300, 250), PrintSettings(), [Box(20, 50, 260, 40)])
    assert second.owned.x == approx(150)


def test_rows_beyond_z_get_two_letters():
    panels = split_board(Size(30, 2500), PrintSettings(paper=Size(50, 100)))
    assert [panel.label for panel in panels[25:28]] == ["Z1", "AA1", "AB1"]


@pytest.mark.parametrize("margin", [6.35, 24, 50])
def test_too_many_pages_is_an_error(margin):
    with pytest.raises(Problem, match="more than 500 pages"):
        split_board(Size(5000, 5000), PrintSettings(paper=Size(50, 50), margin=margin))


@given(boards, setups, spaces)
def test_the_fewest_pages_reassemble_to_the_whole(board, settings, avoid):
    panels = split_board(board, settings, avoid)
    short, long = (side - 2 * settings.margin for side in settings.paper)
    assert len(panels) == min(
        pages_needed(board.width, across) * pages_needed(board.height, down)
        for across, down in ((short, long), (long, short))
    )
    assert sum(panel.owned.width * panel.owned.height for panel in panels) == approx(board.width * board.height)
    assert len({panel.label for panel in panels}) == len(panels)
    for number, panel in enumerate(panels):
        assert not any(meet(panel.owned, other.owned) for other in panels[:number])
        assert within(panel.owned, panel.shown)
        assert within(panel.shown, Box(0, 0, *board))
        assert panel.placed[2:] == panel.shown[2:]
        assert within(panel.placed, Box(0, 0, *panel.size).grown(-settings.margin))


@given(boards, setups, spaces)
def test_neighbours_overlap_and_their_marks_meet(board, settings, avoid):
    panels = {(panel.row, panel.column): panel for panel in split_board(board, settings, avoid)}

    def on_board(panel):
        return {(round(x - panel.origin[0], 2), round(y - panel.origin[1], 2)) for x, y in panel.alignment}

    for (row, column), panel in panels.items():
        for other, flap, seam in (((row, column + 1), "right", "left"), ((row + 1, column), "bottom", "top")):
            assert (flap in panel.glued) == (other in panels)
            if neighbour := panels.get(other):
                assert seam in neighbour.trimmed
                assert 5 - SLACK <= getattr(panel.shown, flap) - getattr(panel.owned, flap) <= 10 + SLACK
                ours, theirs = on_board(panel), on_board(neighbour)
                assert sum(any(one == approx(two, abs=0.011) for two in theirs) for one in ours) == 2


@example(Size(787, 572), PrintSettings(paper=PAPERS["a5"]), [Box(175, 0, 76, 5)])
@given(boards, setups, spaces)
def test_marks_caption_and_map_keep_off_the_board_and_each_other(board, settings, avoid):
    for panel in split_board(board, settings, avoid):
        strips = [box for box in (panel.caption, panel.map) if box]
        boxes = [panel.placed, *strips]
        assert not any(meet(one, other) for number, one in enumerate(boxes) for other in boxes[:number])
        assert all(within(strip, Box(0, 0, *panel.size).grown(-4)) for strip in strips)
        for mark in panel.marks:
            (left, right), (top, bottom) = map(sorted, zip(*mark.points, strict=True))
            assert not any(meet(Box(left, top, right - left, bottom - top).grown(0.001), box) for box in boxes)


@given(st.integers(400, 570), st.lists(st.tuples(st.integers(0, 500), st.integers(10, 70)), max_size=14))
def test_no_other_seams_cross_fewer_spaces(width, spans):
    """Three pages of 200 mm, against every pair of seams on whole millimetres."""
    settings = PrintSettings(paper=Size(200, 200), margin=0)
    panels = split_board(Size(width, 100), settings, [Box(x, 0, length, 20) for x, length in spans])

    def crossed(seam):
        return sum(x + SLACK < seam < x + length - SLACK for x, length in spans)

    costs = [crossed(seam) for seam in range(width)]
    fewest = min(costs[one] + costs[two] for one in range(1, 196) for two in range(width - 200, one + 196))
    assert sum(crossed(right.owned.x) for _, right in pairwise(panels)) == fewest
