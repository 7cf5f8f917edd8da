"""Symbols on shapes, QR codes, and lengths in pixels."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from punchboard import geometry
from punchboard.art import badges
from punchboard.diagnostics import Problem
from punchboard.language.units import parse_length, parse_size
from support import Card, build, deck, errors, picture, run_json, write

BLUE, WHITE, BLACK = (0, 0, 255), (255, 255, 255), (0, 0, 0)
MANA = "icons: { mana: { fill: blue }, fire: { icon: fire, fill: blue, color: yellow, shape: hex } }"


def test_a_badge_is_a_symbol_on_a_shape(tmp_path):
    drawn = Card(deck(tmp_path, "- { icon: fire, box: [10, 10, 20, 20] }", game=MANA))
    # A regular hexagon 20 across its points is 17.32 across its flats.
    assert drawn.boxes(BLUE) == [pytest.approx((11.34, 10, 17.32, 20), abs=0.02)]
    assert drawn.fills(color=(255, 255, 0))[0].center == pytest.approx((20, 20), abs=0.2)


def test_any_number_works_inline_and_as_an_element(tmp_path):
    template = """
        - { text: ":mana-3: :mana12: :MANA-X: :mana--1: :mana:", box: [5, 5, 50, 9] }
        - { icon: "mana-{{ cost }}", box: [10, 30, 20, 20] }
    """
    drawn = Card(deck(tmp_path, template, "name,cost\nAce,407\n", game=MANA))
    discs, numbers = drawn.fills(color=BLUE), drawn.fills(color=WHITE)
    assert (len(discs), len(numbers)) == (6, 5)
    assert len({tuple(round(side, 2) for side in number.size) for number in numbers}) == 5
    assert numbers[-1].center == pytest.approx((20, 40), abs=0.2)


@given(st.integers(-999, 9999), st.sampled_from(list(badges.PLATES.values())))
def test_a_number_stays_in_its_room(number, plate):
    assert geometry.within(geometry.bounds(badges.lettered(str(number), plate.room)), plate.room.grown(0.01))


def test_low_ink_leaves_a_large_badge_as_a_ring_round_a_dark_number(tmp_path):
    drawn = Card(deck(tmp_path, "- { icon: mana-1, box: [13, 13, 14, 14] }", game=MANA), "--low-ink")
    assert drawn.fills(color=BLUE) == []
    assert drawn.pixel(15, 20) == WHITE and max(drawn.pixel(20.4, 20)) < 60


def test_badges_are_in_the_web_rulebook(tmp_path):
    game = "icons: { mana: { fill: blue }, gem: { icon: gem.png, fill: gold } }"
    write(deck(tmp_path, "- text: a", game=game), {"rulebook.md": "Pay :mana-3: and :gem:.", "gem.png": picture()})
    run_json("rulebook", tmp_path, "--html", "-o", tmp_path / "out")
    page = (tmp_path / "out/rulebook.html").read_text("utf-8")
    assert 'aria-label="mana-3"' in page and 'fill="#0000ff"' in page and '<clipPath id="_c' in page


@pytest.mark.parametrize("entry", ["{ shape: blob9 }", "{ fill: bleu }", "{ color: red }", "{ shape: a.png }"])
def test_a_faulty_badge_is_one_error_on_its_line(tmp_path, entry):
    (found,) = errors(write(deck(tmp_path, "- text: a", game=f"icons:\n  mana: {entry}"), {"a.png": picture()}))
    assert (found["file"], found["line"]) == ("game.yaml", 2)


@pytest.mark.parametrize("flags", [[], ["--low-ink"]])
def test_a_qr_code_holds_its_text_on_any_face(tmp_path, flags):
    template = "background: black\nstyle: { color: white }\nelements: [{ qr: '{{ name }}', box: [2, 2, 58, 58] }]"
    drawn = Card(deck(tmp_path, template, "name\nCafé 火\n"), *flags)
    # The smallest code has 21 squares a side and a margin of 4, so here each is 2 mm.
    dark = [[drawn.pixel(11 + 2 * x, 11 + 2 * y) == BLACK for x in range(21)] for y in range(21)]
    assert {drawn.pixel(at, 5) for at in range(3, 60)} == {WHITE}
    assert read_smallest_code(dark) == "Café 火"


def read_smallest_code(dark):
    """Read a version 1 code of bytes, as ISO 18004 lays it out, without correcting errors."""
    mask = [
        lambda y, x: (y + x) % 2,
        lambda y, x: y % 2,
        lambda y, x: x % 3,
        lambda y, x: (y + x) % 3,
        lambda y, x: (y // 2 + x // 3) % 2,
        lambda y, x: y * x % 2 + y * x % 3,
        lambda y, x: (y * x % 2 + y * x % 3) % 2,
        lambda y, x: ((y + x) % 2 + y * x % 3) % 2,
    ][(4 * dark[8][2] + 2 * dark[8][3] + dark[8][4]) ^ 0b101]
    bits = ""
    for turn, right in enumerate(range(20, 8, -2)):
        rows = [y for y in range(21) if y != 6 and (y > 8 or right < 13)]
        for y in rows if turn % 2 else reversed(rows):
            bits += "".join(str(int(dark[y][x] ^ (mask(y, x) == 0))) for x in (right, right - 1))
    assert bits[:4] == "0100"
    return bytes(int(bits[12 + 8 * at : 20 + 8 * at], 2) for at in range(int(bits[4:12], 2))).decode()


@pytest.mark.parametrize("keys", ["box: [5, 5, 8, 8]", "color: yellow"])
def test_a_code_that_would_not_scan_is_said(tmp_path, keys):
    build(deck(tmp_path, f"- {{ qr: hello, {keys} }}"), warnings=["unreadable-code"])


def test_a_code_has_a_limit(tmp_path):
    (found,) = errors(deck(tmp_path, "- qr: " + "a" * 1001))
    assert "1,000 bytes" in found["message"]


def test_pixels_are_measured_at_the_templates_dpi(tmp_path):
    template = 'dpi: 254\nelements: [{ shape: rect, fill: blue, box: [50px, 6, "{{ n }}px", 100% - 589 px] }]'
    drawn = Card(deck(tmp_path, template, "name,n\nAce,200\n"))
    assert drawn.boxes(BLUE) == [pytest.approx((5, 6, 20, 30), abs=0.01)]


@given(st.integers(0, 5000), st.integers(72, 1200))
def test_a_length_may_state_its_own_dpi(pixels, dpi):
    assert parse_length(f"{pixels} px at {dpi} dpi").mm == pytest.approx(pixels / dpi * 25.4)


@pytest.mark.parametrize("text", ["750 x 1050 px at 300 dpi", "750px x 1050px @300", "1500×2100PX at 600dpi"])
def test_a_size_in_pixels(text):
    assert parse_size(text) == pytest.approx((63.5, 88.9))


@pytest.mark.parametrize("text", ["75px", "75 px at 0 dpi"])
def test_pixels_with_no_dpi_are_refused(text):
    with pytest.raises(Problem) as raised:
        parse_length(text)
    assert "dpi: 300" in raised.value.diagnostic.hint
