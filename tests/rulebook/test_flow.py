"""Text flows over columns and pages, and none of it is lost, hidden or out of order."""

import re
from collections import Counter
from itertools import count

import pypdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import MM, Pdf

SMALL = "rulebook: { size: 100 x 120 mm, contents: no }\n"
LENGTH = st.sampled_from([1, 3, 12, 40, 200])
BLOCK = st.recursive(
    st.one_of(
        st.tuples(st.sampled_from(["text", "heading", "long word", "code", "caption"]), LENGTH),
        st.tuples(st.just("table"), st.lists(st.lists(LENGTH, min_size=3, max_size=3), min_size=1, max_size=4)),
    ),
    lambda inner: st.tuples(st.sampled_from(["-", "1.", ">"]), st.lists(inner, min_size=1, max_size=3)),
    max_leaves=3,
)


def within(pdf, page, left, top, right, bottom):
    """The letters in a part of a page, without spaces."""
    height = pdf.size(page)[1]
    area = (edge / MM for edge in (left, height - bottom, right, height - top))
    return "".join(pdf.document[page].get_textpage().get_text_bounded(*area).split())


def written(block, numbers):
    """Every word differs from every other."""
    kind, what = block

    def words(length, between=" "):
        return between.join(f"w{next(numbers)}x" for _ in range(length))

    if kind == "table":
        rows = ["|Head|Head|Head|", "|-|-|-|", *(f"|{'|'.join(map(words, row))}|" for row in what)]
        return "\n".join(rows)
    if kind in ("-", "1.", ">"):
        parts = [written(each, numbers) for each in what]
        if kind == ">":
            return "> " + "\n\n".join(["[!NOTE]", *parts]).replace("\n", "\n> ")
        return "\n".join(f"{kind} " + part.replace("\n", "\n " + " " * len(kind)) for part in parts)
    pattern = {"heading": "## %s", "code": "```\n%s\n```", "caption": "{{ picture(markers, caption='%s') }}"}
    return pattern.get(kind, "%s") % words(what, "" if kind == "long word" else " ")


@settings(max_examples=25)
@given(
    st.lists(BLOCK, min_size=1, max_size=5),
    st.sampled_from(["modern", "classic"]),
    st.sampled_from(["100 x 120 mm", "170 x 110 mm"]),
)
def test_every_word_is_printed_once_and_within_the_margins(new_grove, blocks, theme, size):
    numbers = count()
    markdown = "\n\n".join(written(block, numbers) for block in blocks)
    more = f"rulebook: {{ theme: {theme}, size: {size}, margin: 8, contents: no }}\n"
    pdf = Pdf(new_grove().make(markdown, more=more))
    width, height = pdf.size()
    printed = "".join(within(pdf, page, 8, 8, width - 8, height - 15) for page in range(len(pdf))).replace("Head", "")
    assert Counter(re.findall(r"w\d+x", printed)) == Counter(re.findall(r"w\d+x", markdown))


def test_words_keep_their_order_over_columns_and_pages(grove):
    words = [f"w{number}x" for number in range(2500)]
    pdf = Pdf(grove.make(" ".join(words)))
    assert len(pdf) > 1
    assert re.findall(r"w\d+x", pdf.text()) == words
    assert not within(pdf, 1, 102, 0, 108, 297)  # the gutter of an A4 page is clear


def test_no_break_spaces_give_way_before_words_do(grove):
    words = [f"w{number}x" for number in range(90)]
    assert re.findall(r"w\d+x", Pdf(grove.make("\u00a0".join(words))).text()) == words


def test_a_heading_stays_with_its_text(grove):
    sections = (f"## H{n}x\n\nT{n}x " + "and so on " * (3 + n * 7 % 23) for n in range(40))
    pdf = Pdf(grove.make("\n\n".join(sections), more=SMALL))
    assert len(pdf) > 5
    for page in range(len(pdf)):
        assert re.findall(r"H(\d+)x", pdf.text(page)) == re.findall(r"T(\d+)x", pdf.text(page))


def test_a_long_table_repeats_its_header(grove):
    table = "|Round|Prize|\n|-|-|\n{% for n in range(60) %}\n|r{{ n }}x|p|\n{% endfor %}\n"
    pdf = Pdf(grove.make(table, more=SMALL))
    assert len(pdf) > 2
    assert [pdf.text(page).count("Round Prize") for page in range(len(pdf))] == [1] * len(pdf)
    assert re.findall(r"r(\d+)x", pdf.text()) == [str(n) for n in range(60)]


def test_a_wide_table_spans_the_columns(grove):
    headers = [f"Heading{n}x" for n in range(7)]
    pdf = Pdf(grove.make(f"|{'|'.join(headers)}|\n{'|-' * 7}|\n"))
    assert pdf.find("Heading0x")[0].right < 105 < pdf.find("Heading6x")[0].left
    assert pdf.find("Heading0x")[0].top == pytest.approx(pdf.find("Heading6x")[0].top, abs=0.3)


def test_contents_references_and_bookmarks_give_the_true_page(grove):
    filler = "and so on " * 150
    markdown = (
        f"# Grove\n\nSee [](#end) and [the middle](#Середина).\n\n## Start\n\n{filler}\n\n## Середина\n\n{filler}\n\n"
        f"#### Deep\n\n{filler}\n\n## Last words {{#end}}\n\nDone."
    )
    path = grove.make(markdown, more="rulebook: { size: 100 x 120 mm }\n")
    pdf, reader = Pdf(path), pypdf.PdfReader(path)
    middle, last = (max(n for n in range(len(pdf)) if name in pdf.text(n)) + 1 for name in ("Середина", "Last words"))
    assert 1 < middle < last
    assert f"See Last words (page {last}) and the middle (page {middle})." in pdf.text()
    assert re.search(rf"Contents Start \d+ Середина {middle} Deep \d+ Last words {last} ", pdf.text(0))
    start, centre, (deep,), end = reader.outline
    assert [each.title for each in (start, centre, deep, end)] == ["Start", "Середина", "Deep", "Last words"]
    assert [reader.get_destination_page_number(each) + 1 for each in (centre, end)] == [middle, last]
    targets = {
        reader.get_page_number(link.get_object()["/Dest"][0].get_object()) for link in reader.pages[0]["/Annots"]
    }
    assert {middle - 1, last - 1} <= targets


@pytest.mark.parametrize("pages", range(1, 21))
def test_a_booklet_folds_into_order(grove, pages):
    path = grove.make("\n\n{{ page_break() }}\n\n".join(f"P{n}x" for n in range(1, pages + 1)), "--booklet")
    pdf = Pdf(path)
    assert pdf.size() == pytest.approx((297, 210), abs=0.1)
    assert pypdf.PdfReader(path).viewer_preferences["/Duplex"] == "/DuplexFlipShortEdge"

    def half(side, right):
        text = within(pdf, side, 148.5 * right, 0, 148.5 * (1 + right), 210)
        return [int(number) for number in re.findall(r"P(\d+)x", text)] or [None]

    # Each sheet wraps those after it: it gives a leaf before them, and a leaf after.
    read = []
    for outside in range(len(pdf) - 2, -1, -2):
        read = half(outside, True) + half(outside + 1, False) + read + half(outside + 1, True) + half(outside, False)
    assert read == [*range(1, pages + 1), *[None] * (-pages % 4)]


def test_a_table_shown_twice_is_drawn_as_two_tables_would_be(grove):
    def shown_twice(table):
        start = "{% set kept = seating_table({'Cards': 'hand_size'}) %}"
        return grove.make(f"{start}\n\n{table}\n\nBetween.\n\n{table}").read_bytes()

    assert shown_twice("{{ kept }}") == shown_twice("{{ seating_table({'Cards': 'hand_size'}) }}")
