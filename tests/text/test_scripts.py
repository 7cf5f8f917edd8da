"""Fonts, fallback, shaping and copying out."""

import io
import shutil

import pypdf
import pytest
from bidi import get_display
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from punchboard.text import bidi, catalog
from support import Card, deck, errors, needs_program, pdftotext, run_json, write

TEXT = '- { text: "{{ name }}", padding: 4, size: 14 }'


def card_of(folder, text, template=TEXT, **more):
    return Card(deck(folder, template, f'name\n"{text}"\n', **more))


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The one folder of installed fonts, which starts empty."""
    folder = tmp_path / "installed"
    folder.mkdir()
    monkeypatch.setattr(catalog, "font_folders", lambda: [folder])
    catalog.installed.cache_clear()
    yield folder
    catalog.installed.cache_clear()


def block_font(characters):
    """An OpenType (CFF) font called Blocks, in which each character is a square of half an em."""
    pen = T2CharStringPen(1000, None)
    pen.moveTo((0, 0))
    for point in (500, 0), (500, 500), (0, 500):
        pen.lineTo(point)
    pen.closePath()
    builder, file = FontBuilder(1000, isTTF=False), io.BytesIO()
    builder.setupGlyphOrder([".notdef", "block"])
    builder.setupCharacterMap(dict.fromkeys(map(ord, characters), "block"))
    builder.setupCFF(
        "Blocks", {}, {".notdef": T2CharStringPen(1000, None).getCharString(), "block": pen.getCharString()}, {}
    )
    builder.setupHorizontalMetrics({".notdef": (1000, 0), "block": (1000, 0)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Blocks", "styleName": "Regular"})
    builder.setupOS2(fsType=0)
    builder.setupPost()
    builder.save(file)
    return file.getvalue()


@needs_program("pdftotext")
@pytest.mark.parametrize(
    "text",
    [
        "office fjord Łódź Đường",
        "Ωμέγα καρτών",
        "Щит ёжика",
        "♠♥♦♣ →★½≤",
        "שלום עולם",
        "مرحبا بالعالم",
        "नमस्ते",
        "สวัสดี",
    ],
)
def test_scripts_print_and_copy_out_with_no_font_installed(tmp_path, installed, text):
    card = card_of(tmp_path, text)
    assert text in card.text() and text in pdftotext(card.path)


def test_a_character_is_borrowed_from_an_installed_font_or_else_an_error(tmp_path, installed):
    game = deck(tmp_path / "game", TEXT, "name\nA漢字\n")
    assert "U+6F22" in errors(game)[0]["message"]
    (installed / "blocks.otf").write_bytes(block_font("漢字"))
    catalog.installed.cache_clear()
    assert Card(game).words() == "A漢字"
    assert run_json("fonts", "block")["installed"] == ["Blocks"]


@pytest.mark.parametrize("font", ["fonts/b.otf", "blocks", "mine"])
def test_an_otf_font_by_file_family_or_name(tmp_path, installed, font):
    (installed / "blocks.otf").write_bytes(block_font("ab"))
    game = deck(tmp_path / "game", f"- {{ text: ab, font: {font}, size: 72 }}", game="fonts: { mine: fonts/b.otf }")
    first, second = Card(write(game, {"fonts/b.otf": block_font("ab")})).letters()[:2]
    assert (first.text, second.text) == ("a", "b")
    assert (first.size[0], second.left - first.left) == approx((12.7, 25.4), abs=0.05)


def test_a_variable_font_file_has_real_weights(tmp_path):
    game = deck(tmp_path, '- { text: "l **l**", font: v.ttf, size: 60 }')
    shutil.copy(catalog.bundled_files("Oswald")[0], game / "v.ttf")
    regular, bold = Card(game).letters()[:2]
    assert bold.size[0] > 1.2 * regular.size[0]


def test_a_file_that_is_no_font_is_an_error(tmp_path):
    game = write(deck(tmp_path, TEXT, game="fonts: { body: a.ttf }"), {"a.ttf": b"words"})
    assert [(found["code"], found["line"]) for found in errors(game)] == [("bad-font", 1)]


def test_pairs_are_kerned(tmp_path):
    a, v = card_of(tmp_path, "AV", "- { text: AV, font: serif, size: 60 }").letters()[:2]
    assert v.left < a.right - 1


def test_hebrew_starts_at_the_right_and_numbers_keep_their_order(tmp_path):
    x = {letter.text: letter.left for letter in reversed(card_of(tmp_path, "אב 37 ג").letters()) if letter.top < 80}
    assert sorted(x, key=x.get) == ["ג", "3", "7", "ב", "א"] and x["א"] > 50


def test_arabic_letters_join(tmp_path):
    letters = sorted(card_of(tmp_path, "ببب").letters()[:3], key=lambda letter: letter.left)
    assert letters[0].right >= letters[1].left and letters[1].right >= letters[2].left
    assert letters[0].size[0] > 1.5 * letters[1].size[0]  # the final form is the wide one


def test_chinese_wraps_without_spaces_and_no_line_starts_with_a_stop(tmp_path):
    game = deck(tmp_path, '- { text: "{{ name }}", box: [0, 0, 31 pt, 80], font: b.otf }', "name\n漢漢漢。漢漢\n")
    letters = Card(write(game, {"b.otf": block_font("漢。")})).letters()[:6]
    assert [round(letter.left / 25.4 * 72) for letter in letters] == [0, 10, 0, 10, 20, 0]


def test_every_font_is_embedded(tmp_path):
    fonts = pypdf.PdfReader(card_of(tmp_path, "a **b** *c* ♠ א").path).pages[0]["/Resources"]["/Font"].values()
    assert len(fonts) >= 4 and all("/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"] for font in fonts)


@settings(max_examples=400)
@given(st.text("abאבعر12٣ ,.+%-!", max_size=16).map(str.strip))
def test_mixed_directions_agree_with_another_implementation(text):
    assert "".join(bidi.visual_order(text, bidi.levels(text)[1])) == get_display(text)


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        # The pair holds only Latin and follows Latin, so both brackets go with it.
        ("א a(b) ב", "11222211"),
        ("a א(ב) b", "00111100"),
        # The pair holds a letter of the paragraph's own direction, so both brackets take that.
        ("a א(בc)", "0010100"),
    ],
)
def test_both_brackets_of_a_pair_run_the_same_way(text, levels):
    assert "".join(map(str, bidi.levels(text)[1])) == levels
