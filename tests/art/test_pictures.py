import io
import json
import struct
import subprocess
import zlib

import pytest
from PIL import Image
from pytest import approx

from punchboard.pdf import resvg
from support import Card, deck, errors, picture, run_json, write

RED, BLUE, WHITE = approx((255, 0, 0), abs=6), approx((0, 0, 255), abs=6), approx((255, 255, 255), abs=2)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{}</svg>'


def shown(folder, name, data, settings="", **building):
    game = deck(folder, f'- {{ image: "{{{{ art }}}}", box: [10, 10, 40, 40], {settings} }}', f"name,art\nAce,{name}\n")
    return Card(write(game, {name: data}), **building)


def halves(kind, **saving):
    """Twice as wide as tall: red on the left, blue on the right."""
    image, file = Image.new("RGB", (1000, 500), "red"), io.BytesIO()
    image.paste("blue", (500, 0, 1000, 500))
    image.save(file, kind, **saving)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_contain_shows_all_and_cover_fills_the_box(tmp_path, kind):
    whole = shown(tmp_path, f"a.{kind}", halves(kind))
    assert [whole.pixel(*at) for at in [(11, 30), (49, 30), (15, 19), (15, 41)]] == [RED, BLUE, WHITE, WHITE]
    filling = shown(tmp_path, f"a.{kind}", halves(kind), "fit: cover")
    assert [filling.pixel(*at) for at in [(11, 11), (49, 49), (9, 30), (51, 30)]] == [RED, BLUE, WHITE, WHITE]


@pytest.mark.parametrize(
    ("orientation", "red", "blue"), [(3, (45, 30), (15, 30)), (6, (30, 15), (30, 45)), (8, (30, 45), (30, 15))]
)
def test_exif_rotation(tmp_path, orientation, red, blue):
    exif = Image.Exif()
    exif[0x0112] = orientation
    card = shown(tmp_path, "a.jpg", halves("JPEG", exif=exif))
    assert [card.pixel(*red), card.pixel(*blue)] == [RED, BLUE]


def test_transparency_shows_what_is_behind(tmp_path):
    card = shown(tmp_path, "a.png", picture(color=(255, 0, 0, 128), mode="RGBA"), "fill: blue")
    assert card.pixel(30, 30) == approx((128, 0, 127), abs=3)


@pytest.mark.parametrize(("mode", "color", "kind"), [("CMYK", (0, 255, 255, 0), "JPEG"), ("P", (255, 0, 0), "PNG")])
def test_other_colour_modes(tmp_path, mode, color, kind):
    assert shown(tmp_path, f"a.{kind}", picture(color=color, kind=kind, mode=mode)).pixel(30, 30) == RED


@pytest.mark.parametrize(
    "body", ['<rect width="5" height="10" fill="red"/>', '<path d="M2.5 0V10" style="stroke:red;stroke-width:5"/>']
)
def test_flat_and_rich_svg_look_alike(tmp_path, body):
    card = shown(tmp_path, "a.svg", SVG.format(body))
    assert [card.pixel(11, 11), card.pixel(29, 49), card.pixel(31, 30)] == [RED, RED, WHITE]


def test_low_resolution_and_missing_art_are_warnings(tmp_path):
    assert shown(tmp_path, "a.png", picture((100, 100)), warnings=["low-resolution"]).pixel(30, 30) == RED
    (tmp_path / "a.png").unlink()
    assert Card(tmp_path, warnings=["missing-art"]).words() == "a.png"


def test_a_picture_is_found_in_any_case_and_without_its_suffix(tmp_path):
    game = deck(tmp_path, '- image: "{{ art }}"', "name,art\nAce,écu\n")
    assert Card(write(game, {"art/E\u0301CU.PNG": picture()})).pixel(30, 44) == RED


def vast_png():
    data = bytearray(picture((1, 1)))
    data[16:24] = struct.pack(">II", 100_000, 100_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


@pytest.mark.parametrize(
    ("name", "data", "code"),
    [
        ("a.png", b"not a picture", "bad-image"),
        ("a.png", halves("PNG")[:400], "bad-image"),
        ("a.svg", b"<svg", "bad-image"),
        ("a.png", vast_png(), "too-large"),
    ],
    ids=["text", "cut short", "bad svg", "vast"],
)
def test_a_bad_picture_is_an_error_at_its_cell(tmp_path, name, data, code):
    (found,) = errors(write(deck(tmp_path, '- image: "{{ art }}"', f"name,art\nAce,{name}\n"), {name: data}))
    assert (found["code"], found["cell"]) == (code, "B2")


@pytest.mark.parametrize(
    "body",
    [
        '<circle r="1e30"/>',
        '<g opacity=".9">' * 700 + '<circle r="5"/>' + "</g>" * 700,
        "".join(
            f'<pattern id="{one}" width="1" height="1"><circle r="9" fill="url(#{other})"/></pattern>'
            for one, other in ["ab", "bc", "ca"]
        )
        + '<circle r="9" fill="url(#a)"/>',
    ],
    ids=["vast", "deep", "circular"],
)
def test_a_drawing_that_crashes_resvg_is_an_error_in_its_file(tmp_path, body):
    (found,) = errors(write(deck(tmp_path, "- { image: a.svg, box: [5, 5, 20, 20] }"), {"a.svg": SVG.format(body)}))
    assert (found["code"], found["file"]) == ("bad-image", "a.svg")


NOISE = '<filter id="f"><feTurbulence baseFrequency="1" numOctaves="99999"/></filter>'
ENDLESS = SVG.format(NOISE + '<circle r="9" filter="url(#f)"/>')


def test_a_drawing_that_never_ends_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(resvg, "MAX_SECONDS", 0.2)
    (found,) = errors(write(deck(tmp_path, "- image: a.svg"), {"a.svg": ENDLESS}))
    assert (found["code"], found["file"]) == ("too-large", "a.svg")


def test_resvg_ends_itself_if_its_caller_does_not_end_it(tmp_path, monkeypatch):
    run, ended = subprocess.run, []

    def run_patiently(command, **options):
        ended.append(run(command, **options | {"timeout": 120}))
        return ended[-1]

    monkeypatch.setattr(resvg, "MAX_SECONDS", 0)
    monkeypatch.setattr(subprocess, "run", run_patiently)
    errors(write(deck(tmp_path, "- image: a.svg"), {"a.svg": ENDLESS}))
    assert [process.returncode for process in ended] == [1]


def test_an_inline_icon_sits_level_with_the_capitals(tmp_path):
    game = deck(tmp_path, '- { text: "H :dot: H", size: 20 }', game="icons: { dot: { icon: circle, color: red } }")
    card = Card(game)
    (dot,), (before, after) = card.fills(color=(255, 0, 0)), card.find("H")
    assert dot.center[1] == approx(before.center[1], abs=0.1) and before.right < dot.left < dot.right < after.left


@pytest.mark.parametrize(
    "files",
    [
        {"icons/Heart.svg": SVG.format('<rect width="10" height="5"/>')},
        {
            "icons/set.json": json.dumps(
                {
                    "width": 10,
                    "height": 10,
                    "icons": {"heart": {"body": '<path fill="currentColor" d="M0 0h10v5H0z"/>'}},
                }
            )
        },
    ],
)
def test_a_games_own_icon_wins_and_takes_the_colour_of_the_text(tmp_path, files):
    card = Card(write(deck(tmp_path, "- { icon: heart, color: red, box: [0, 0, 20, 20] }"), files))
    assert card.boxes((255, 0, 0)) == [approx((0, 0, 20, 10), abs=0.02)]


def test_searching_icons_matches_whole_words_first():
    names = run_json("icons", "sword")["icons"]
    assert names[0] in ("sword", "attack") and "sword-cross" in names and not any("password" in name for name in names)
