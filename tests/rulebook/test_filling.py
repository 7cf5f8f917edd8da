"""Pages are filled: pictures shrink or move down, and a last page that is nearly empty is saved."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from punchboard.diagnostics import Place
from punchboard.geometry import Box
from punchboard.rulebook.holes import without_holes
from punchboard.rulebook.pouring import Band, pour
from punchboard.rulebook.strips import Keep, Strip
from support import Pdf

HERE = Place("rulebook.md")
AREA = Box(0, 0, 180, 100)


def text(name, height=10):
    return Strip(height, HERE, after=0.001, anchors=[(name, 0)])


def picture(name, height, shrinks=True):
    return Strip(height, HERE, anchors=[(name, 0)], movable=True, may_lose=0.3 * height * shrinks)


def heading(name):
    return Strip(5, HERE, keep=Keep.FIRMLY, anchors=[(name, 0)], heading=True)


def poured(*bands):
    return [" ".join(name for name, _ in page.anchors) for page in pour(bands, AREA, HERE)]


def test_a_picture_shrinks_to_the_room_that_is_left():
    _, smaller = without_holes([text("a", 60), picture("P", 50)], 100, 1)
    assert smaller.height == pytest.approx(40, abs=0.05)


@pytest.mark.parametrize("large", [picture("P", 60), picture("P", 50, shrinks=False)])
def test_text_goes_ahead_of_a_picture_as_far_as_the_next_heading(large):
    assert poured(Band([text("a", 60), large, text("b"), heading("H"), text("c")])) == ["a b", "P H c"]


def test_a_picture_stays_with_the_words_that_introduce_it():
    introduction = text("see:")
    introduction.keep = Keep.RATHER
    assert poured(Band([text("a", 50), introduction, picture("P", 70), text("b")])) == ["a", "see: P b"]


def test_columns_of_text_go_ahead_of_a_wide_picture_and_below_its_heading():
    steps = [text(name, 25) for name in "bcd"]
    bands = Band([text("a", 55)]), Band([heading("H"), picture("P", 60)]), Band(steps, 2)
    assert poured(*bands) == ["a H b c", "P d"]


def test_no_text_goes_ahead_across_a_page_break():
    bands = Band([text("a", 55)]), Band([picture("P", 80)]), Band([text("b")], 2, new_page=True)
    assert poured(*bands) == ["a", "P", "b"]


@given(st.lists(st.lists(st.tuples(st.sampled_from("tph"), st.integers(1, 90)), min_size=1, max_size=8), max_size=5))
def test_nothing_is_lost_and_a_picture_never_leaves_its_section(runs):
    bands, names = [], []
    for at, run in enumerate(runs):
        strips = []
        for kind, height in run:
            names.append(name := f"{kind}{len(names)}")
            strips.append(heading(name) if kind == "h" else {"t": text, "p": picture}[kind](name, height))
        bands.append(Band(strips, 1 + at % 2))
    assert all(page.height <= 100.001 for page in pour(bands, AREA, HERE))
    order = " ".join(poured(*bands)).split()
    assert sorted(order) == sorted(names)
    for kinds in "th", "ph":
        assert [name for name in order if name[0] in kinds] == [name for name in names if name[0] in kinds]


def lines(count):
    return "<br>".join(f"w{number}x" for number in range(count))


def test_a_last_page_of_a_few_lines_is_saved(grove):
    """A page has 120 - 8 - 15 = 97 mm for text: 20 lines of 10 pt at 1.34, 21 at 1.25, and 23 of 9.5 pt at 1.25."""
    more = "rulebook: { size: 100 x 120 mm, margin: 8, cover_page: true%s }\n"
    for count, size, pages in (42, ", font_size: 10", 2), (46, "", 2), (46, ", font_size: 10", 3), (48, "", 3):
        pdf = Pdf(grove.make(lines(count), more=more % size))
        assert len(pdf) == 1 + pages
        assert len(re.findall(r"w\d+x", pdf.text())) == count


def test_a_short_back_page_is_one_column_of_large_type(grove):
    pdf = Pdf(grove.make(f"Sow.\n\n{{{{ back_page() }}}}\n\n{lines(20)}"))
    first, last = pdf.find("w0x", 1)[0], pdf.find("w19x", 1)[0]
    assert last.left == pytest.approx(first.left, abs=0.3)
    assert last.top - first.top == pytest.approx(19 * 14 * 1.34 * 25.4 / 72, abs=0.5)
