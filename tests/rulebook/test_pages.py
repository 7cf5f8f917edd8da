"""The cover, the back page and the credits, and what is never split."""

import io

import pypdfium2 as pdfium
import pytest
from PIL import Image

WORDS = "Plant a card, and then draw until your hand is full again. " * 6 + "\n\n"


def texts(path):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pdfium.PdfDocument(path)]


def png(width, height):
    Image.new("RGB", (width, height), "red").save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


@pytest.mark.parametrize("theme", ["modern", "classic"])
def test_a_cover_page_holds_the_title_and_none_of_the_text(grove, theme):
    more = f"tagline: Pick early\nrulebook: {{ cover_page: true, theme: {theme} }}\n"
    cover, text = texts(grove.make("# Grove\n\nRake the leaves.", more=more))
    assert "Pick early" in cover and "Rake" not in cover
    assert "Rake the leaves." in text and "Pick early" not in text


def test_a_finished_cover_fills_its_page_and_gets_no_words(grove):
    path = grove.make("Rake.", more="rulebook: { cover_page: front.png }\n", files={"front.png": png(210, 297)})
    assert texts(path)[0] == ""
    picture = pdfium.PdfDocument(path)[0].render(0.2).to_pil().convert("RGB")
    assert {picture.getpixel((1, 1)), picture.getpixel((picture.width - 2, picture.height - 2))} == {(255, 0, 0)}


def test_the_back_page_is_last_and_outside_a_booklet(grove):
    markdown = "See [](#summary).\n\n{{ back_page() }}\n\n## Summary\n\nDraw, then plant."
    first, last = texts(grove.make(markdown))
    assert "(page 2)" in first and "Draw, then plant." in last
    outside, inside = texts(grove.make(markdown, "--booklet"))
    assert "(page 4)" in outside and "Draw, then plant." in outside and inside == ""


def test_a_back_page_that_cannot_fit_is_whole_and_warned_of(grove):
    pages = texts(grove.make("Rake.\n\n{{ back_page() }}\n\n" + WORDS * 45, warnings=["too-many-pages"]))
    assert " ".join(pages).count("Plant") == 6 * 45


def test_text_shrinks_to_the_pages_that_it_may_take(grove):
    assert len(texts(grove.make(WORDS * 20))) == 2
    assert len(texts(grove.make(WORDS * 20, more="rulebook: { pages: 1 }\n"))) == 1


def test_credits_name_the_version_licence_fonts_and_icons(grove):
    more = "version: 1.2 beta\nlicense: CC BY 4.0\nfonts: { body: rounded }\n"
    (page,) = texts(grove.make("{{ credits({'Art': 'engravings'}) }}", more=more))
    for words in "Version: 1.2 beta", "Art: engravings", "Licence: CC BY 4.0", "Fredoka", "Oswald", "Material Design":
        assert words in page
    assert "Cinzel" not in page


@pytest.mark.parametrize(
    "block",
    ["> [!EXAMPLE]\n> Alpha\n" + ">\n> more\n" * 22 + ">\n> Omega", "|Alpha|\n|-|\n" + "|x|\n" * 15 + "|Omega|"],
)
def test_an_example_or_a_short_table_is_not_split(grove, block):
    first, second = texts(grove.make("line\n\n" * 28 + block, more="rulebook: { columns: 1 }\n"))
    assert "Alpha" not in first and "Alpha" in second and "Omega" in second


def test_a_wide_board_takes_its_example_across_both_columns(grove):
    sentence = "The red marker moves two spaces along the top row, and then it stops beside the blue marker."
    path = grove.make(f"> [!EXAMPLE]\n> {sentence}\n>\n> {{{{ picture(field, wide=true) }}}}")
    assert sentence in pdfium.PdfDocument(path)[0].get_textpage().get_text_range()


def test_a_cover_page_that_names_a_component_says_what_to_write(grove):
    (found,) = grove.errors("Sow.", more="rulebook: { cover_page: fruit }\n")
    assert "cover: fruit" in found["hint"]


def test_a_count_is_kept_apart_from_a_name_that_ends_in_a_number(grove):
    (page,) = texts(grove.make("{{ component_list(fruit) }}", files={"fruit.csv": "Name,Count\nFame 1,4\nFame 5,2\n"}))
    assert "4 × Fame 1, 2 × Fame 5" in page
