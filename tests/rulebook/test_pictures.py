"""Pictures in sentences, their sizes, text beside them, and a card's anatomy."""

import io
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from punchboard.rulebook.anatomy import spread
from support import Pdf

WORDS = "Plant a card and then draw until your hand is full again. "


def magenta(width, height):
    Image.new("RGB", (width, height), (255, 0, 255)).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def ink(pdf):
    """Return the left, top, right and bottom in mm of what is magenta."""
    red, green, _ = pdf.image().convert("RGB").split()
    mask = Image.composite(red, Image.new("L", red.size), green.point(lambda value: 255 * (value < 3)))
    return [edge / 4 for edge in mask.point(lambda value: 255 * (value > 250)).getbbox()]


def size(pdf):
    left, top, right, bottom = ink(pdf)
    return right - left, bottom - top


@pytest.mark.parametrize("picture", ["![coin](a.png)", "<img src='a.png'>", "{{ picture('a.png') }}"])
def test_a_picture_in_a_sentence_is_as_tall_as_its_line(grove, picture):
    pdf = Pdf(grove.make(f"Pay {picture} twice.", files={"a.png": magenta(900, 900)}))
    (pay,), (twice,), (left, top, right, bottom) = pdf.find("Pay"), pdf.find("twice"), ink(pdf)
    assert pay.right < left < right < twice.left and top < pay.center[1] < bottom
    assert 3.5 < bottom - top <= 10 * 1.34 * 25.4 / 72


@pytest.mark.parametrize(
    ("markdown", "width"),
    [
        ("![](a.png)", 32.5),
        ("Lay it out like this: ![](a.png)", 32.5),
        ("Words above\n![](a.png)\nand below", 32.5),
        ("![](a.png){width=20}", 20),
        ("![](a.png){ height=3cm }", 15),
        ("![](a.png){width=96px}", 25.4),
        ('<p align="center"><IMG SRC="a.png" width=96 /></p>', 25.4),
    ],
)
def test_a_figure_has_its_natural_size_or_the_one_given(grove, markdown, width):
    pdf = Pdf(grove.make(markdown, files={"a.png": magenta(800, 1600)}))
    assert size(pdf) == pytest.approx((width, 2 * width), abs=0.7)
    assert not set("{<") & set(pdf.text())


@pytest.mark.parametrize("option", ["widht=3", "width=wide", "align=top", "height=50%"])
def test_a_bad_option_is_noted_at_its_line(grove, option):
    result = grove.run(f"Words.\n\n![](a.png){{{option}}}", files={"a.png": magenta(8, 8)})
    assert [found["line"] for found in result["diagnostics"] if found["code"] == "unused-option"] == [3]


def test_a_wide_picture_shrinks_a_little_rather_than_leave_a_hole(grove):
    # The picture is 178 by 142 mm at full width, and the title and lines leave it about 120 mm.
    markdown = "line\n\n" * 32 + "![](a.png){wide=true}"
    width, height = size(Pdf(grove.make(markdown, files={"a.png": magenta(1000, 800)})))
    assert 0.7 * 178 <= width < 175 and width / height == pytest.approx(1.25, abs=0.02)


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("text", [WORDS * 14, f"- {WORDS}\n" * 14])
def test_text_flows_beside_a_picture_and_then_under_it(grove, side, text):
    markdown = f"![](a.png){{width=90 align={side}}}\n\n{text}"
    pdf = Pdf(grove.make(markdown, more="rulebook: { columns: 1 }\n", files={"a.png": magenta(900, 200)}))
    left, top, right, bottom = ink(pdf)
    words = [box for word in WORDS.split() if len(word) > 3 for box in pdf.find(word)]
    level = [box for box in words if box.top < bottom and box.bottom > top]
    assert level and all(box.left > right if side == "left" else box.right < left for box in level)
    assert any(box.top > bottom and box.left < 110 for box in words)


def test_a_path_may_start_from_the_markdown_files_folder(grove):
    files = {"docs/rules.md": "![](../pics/a.png)", "pics/a.png": magenta(300, 150), "other/a.png": magenta(9, 9)}
    assert size(Pdf(grove.make("", more="rulebook: docs/rules.md\n", files=files))) == pytest.approx(
        (50.8, 25.4), abs=0.7
    )


def test_tags_and_links_to_files_leave_only_their_words(grove):
    markdown = 'Go to <span style="color: purple"> ZERO </span> or <u>stay</u>; see the [errata](Errata.md).'
    assert "Go to ZERO or stay; see the errata." in Pdf(grove.make(markdown)).text()


@pytest.mark.parametrize("y", [8, 70])
def test_anatomy_follows_the_template(grove, y):
    template = f"elements:\n  - {{ id: title, text: '{{{{ name }}}}', box: [5, {y}, 30, 8], valign: middle }}\n"
    more = "  seeds: { front: seed, items: [{ name: Acorn }] }\n"
    markdown = "{{ anatomy(seeds, {'title': 'Its name'}) }}"
    pdf = Pdf(
        grove.make(markdown, more=more + "rulebook: { accent: '#c000c0' }\n", files={"templates/seed.yaml": template})
    )
    (acorn,), (note,), picture = pdf.find("Acorn"), pdf.find("Its"), pdf.image().convert("RGB")
    # The disc is in the margin to the card's left, level with the name.
    row = [picture.getpixel((x, round(acorn.center[1] * 4))) for x in range(round(acorn.left * 4) - 20)]
    assert sum(red > 120 and green < 40 for red, green, _ in row) > 8
    assert note.top > acorn.bottom


def test_anatomy_names_the_ids_that_there_are(grove):
    (found,) = grove.errors("{{ anatomy(fruit, {'nmae': 'Its name'}) }}")
    assert found["code"] == "no-match" and "name" in found["hint"]
    (found,) = grove.errors("{{ anatomy(fruit, {'flavor': 'Only for show'}) }}")
    assert "whose cell is empty" in found["hint"]


@given(st.lists(st.floats(0, 90), max_size=30).map(sorted))
def test_pointers_stay_on_the_figure_in_order_and_apart(wanted):
    found = spread(wanted, 6, 90)
    assert len(found) == len(wanted) and all(0 < position < 90 for position in found)
    assert all(lower - upper >= min(6, 90 / len(wanted)) - 1e-6 for upper, lower in pairwise(found))


def test_two_hundred_components_take_two_pages(grove):
    more = "".join(f"  part{at}: {{ kind: supply, items: [{{ name: Cube }}] }}\n" for at in range(200))
    (made,) = grove.run("{{ component_list() }}", more=more)["files"]
    assert made["pages"] <= 2


def test_the_web_page_has_contents_and_keeps_numbers_with_icons(grove):
    page = grove.make("## Only\n\nPay **2** :coin:, or :star: 3 now.", "--html", more="rulebook: { contents: false }\n")
    html = page.read_text(encoding="utf-8")
    assert '<a href="#only">' in html
    first, second = (part.split("</span>")[0] for part in html.split("<main>")[1].split('<span class="whole">')[1:])
    assert first.startswith("<strong>2</strong> <svg") and second.endswith("</svg> 3")


def test_a_tile_stays_in_its_space_under_a_token(grove):
    game = (
        "title: Sow\ncomponents:\n  plots: { kind: tile, size: 40 mm, items: [Meadow] }\n"
        "  pawns: { kind: token, size: 15 mm, items: [Cow] }\n"
        "  field: { kind: board, size: 100 x 100 mm, grid: { shape: square, columns: 2, rows: 2 } }\n"
    )
    calls = (f"{{{{ picture(field, pieces={{'A1': {pieces}}}) }}}}" for pieces in ("plots", "[plots, pawns]"))
    alone, under = (Pdf(grove.make(call, files={"game.yaml": game})).find("Meadow")[0] for call in calls)
    assert under.left == pytest.approx(alone.left, abs=0.01)
