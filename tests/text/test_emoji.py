"""Emoji print in colour when a font has them in colour, and otherwise that is said."""

import io

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from uniseg.emoji import emoji_presentation

from punchboard.text import catalog
from punchboard.text.emoji import wants_color
from support import Card, deck, write

FACE = '- { text: "{{ name }}", box: [5, 5, 50, 30], size: 56.7 }'  # 20 mm to the em


def layered_font(version):
    """A font whose 🟢 is an em square, red above and blue below. Version None has no colour."""

    def bar(bottom, top):
        pen = TTGlyphPen(None)
        pen.moveTo((0, bottom))
        for point in (0, top), (1000, top), (1000, bottom):
            pen.lineTo(point)
        pen.closePath()
        return pen.glyph()

    glyphs = {".notdef": bar(0, 1), "disc": bar(0, 1000), "upper": bar(500, 1000), "lower": bar(0, 500)}
    font = FontBuilder(1000, isTTF=True)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord("🟢"): "disc"})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    font.setupHorizontalHeader(ascent=1000, descent=0)
    font.setupNameTable({"familyName": "Layers", "styleName": "Regular"})
    font.setupOS2(fsType=0)
    font.setupPost()
    layers = [("upper", 0), ("lower", 1)]
    if version == 1:
        layers = (1, [{"Format": 10, "Glyph": name, "Paint": (2, color, 1.0)} for name, color in layers])
    if version is not None:
        font.setupCOLR({"disc": layers}, version)
        font.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1)]])
    font.save(file := io.BytesIO())
    return file.getvalue()


def with_font(folder, version):
    return write(deck(folder, FACE, "name\n🟢\n", game="fonts: { emoji: e.ttf }"), {"e.ttf": layered_font(version)})


@pytest.mark.parametrize("version", [0, 1])
def test_a_layered_font_prints_its_colours_the_right_way_up(tmp_path, version):
    card = Card(with_font(tmp_path, version))
    assert [card.pixel(15, y) for y in (7, 23, 27)] == [(255, 0, 0), (0, 0, 255), (255, 255, 255)]
    assert "🟢" in card.text()
    assert [card.pixel(x, 10) for x in (4, 6, 24, 26)] == [(255,) * 3, (255, 0, 0), (255, 0, 0), (255,) * 3]


def test_the_games_own_black_emoji_font_is_a_choice(tmp_path):
    assert Card(with_font(tmp_path, None)).pixel(15, 15) == (0, 0, 0)


def test_an_installed_bitmap_font_wins_over_the_built_in_hatching(tmp_path):
    if not catalog.find_installed("Noto Color Emoji"):
        pytest.skip("Noto Color Emoji is not installed")
    card = Card(deck(tmp_path, FACE, "name\n🟢🟥\n"))
    green, red = card.pixel(17, 17), card.pixel(42, 17)
    assert green[1] > green[0] + 30 and red[0] > red[1] + 100


def test_with_no_colour_font_it_is_said(tmp_path, monkeypatch):
    monkeypatch.setattr(catalog, "installed", dict)
    assert "🟢" in Card(deck(tmp_path, FACE, "name\n🟢\n"), warnings=["uncolored-emoji"]).text()
    assert Card(deck(tmp_path, FACE, "name\n♥⚔\n")).words() == "♥⚔"


def test_emoji_are_those_that_unicode_names():
    for char in map(chr, [*range(0x2000, 0x3300), *range(0x1F000, 0x1FB00)]):
        assert wants_color(char) == emoji_presentation(char), hex(ord(char))
    assert wants_color("❤\ufe0f") and not wants_color("⭐\ufe0e")
