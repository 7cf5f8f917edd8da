"""Pictures as design programs really save them. Each folder in cases/ is a small game."""

import io
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageStat

from punchboard.art.pictures import raster
from punchboard.art.svg import read_svg
from punchboard.diagnostics import Problem
from punchboard.text.catalog import bundled_files
from support import Card, Pdf, deck, problems, run_json, write


def case(folder, name):
    shutil.copytree(Path(__file__).parent / "cases" / name, folder, dirs_exist_ok=True)
    return folder


def faces(folder, *names):
    """Export each picture alone on a card, and return the faces and what was said."""
    deck(folder, '- { image: "{{ art }}" }', "name,art\n" + "".join(f"{at},{name}\n" for at, name in enumerate(names)))
    result = run_json("export", folder, "--dpi", "100", "-o", folder / "out")
    return [Image.open(file).convert("RGB") for file in sorted((folder / "out").rglob("*.png"))], problems(result)


def difference(one, other):
    return max(ImageStat.Stat(ImageChops.difference(one, other)).mean)


def test_figmas_colours_are_drawn(tmp_path):
    drawn, said = faces(case(tmp_path, "figma-svg"), "a.svg", "stroke.svg")
    for face in drawn:
        assert {color for count, color in face.getcolors(2**24) if count > 2000} == {(255, 255, 255), (224, 32, 32)}
    assert (len(drawn), said) == (2, [])


def test_a_tiff_is_turned_upright_once(tmp_path):
    (tiff, jpeg), _ = faces(case(tmp_path, "tiff-orientation"), "a.tif", "a.jpg")
    assert difference(tiff, jpeg) < 2


def test_a_linked_bitmap_is_drawn_and_flowed_text_is_said(tmp_path):
    (linked, plain, _), said = faces(case(tmp_path, "svg-parts"), "link.svg", "plain.bmp", "flow.svg")
    assert difference(linked, plain) < 3
    assert [(p["file"], "flowed text" in p["message"]) for p in said if p["code"] == "undrawn-art"] == [
        ("flow.svg", True)
    ]


def test_japanese_is_drawn_or_said(tmp_path):
    other = (case(tmp_path, "svg-parts") / "cjk.svg").read_text("utf-8").replace("火の玉", "水の森")
    (one, two), said = faces(write(tmp_path, {"other.svg": other}), "cjk.svg", "other.svg")
    # The boxes for missing characters are all alike.
    assert (difference(one, two) > 0) != any("which no font has" in found["message"] for found in said)


def test_a_drawing_is_set_in_the_font_that_it_names(tmp_path):
    image = Card(case(tmp_path, "svg-font")).image(per_mm=8)
    left, top = round(Card.left * 8), round(Card.top * 8)
    drawn = ImageChops.invert(image.crop((left + 16, top + 16, left + 490, top + 144))).getbbox()
    # The drawing's 40 units are 7.6 mm, or 21.54 pt.
    text = Card(deck(tmp_path / "text", "- { text: From SVG, font: fantasy, size: 21.54, box: [3, 5, 57, 12] }"))
    assert (drawn[2] - drawn[0]) / 8 == pytest.approx(text.find("From SVG")[0].size[0], abs=0.4)


def test_a_drawing_may_use_the_games_own_font_and_an_unknown_one_is_said(tmp_path):
    svg = '<svg viewBox="0 0 90 20"><text y="15" font-family="{}">Words</text></svg>'
    files = {
        "a.svg": svg.format("Oswald"),
        "b.svg": svg.format("No Such Font"),
        "f.ttf": bundled_files("Oswald")[0].read_bytes(),
    }
    deck(write(tmp_path, files), "- image: a.svg\n- image: b.svg", game="fonts: { own: f.ttf }")
    (found,) = problems(run_json("build", tmp_path, "-o", tmp_path / "out"))
    assert found["file"] == "b.svg" and '"No Such Font"' in found["message"]


@pytest.mark.parametrize(
    ("body", "what"),
    [
        ("<foreignObject><p>Hi</p></foreignObject>", ["a part written in HTML"]),
        ("<switch><foreignObject/><text>Hi</text></switch>", []),
        ("<flowRoot><flowPara/></flowRoot>", []),
        ('<g display="none"><foreignObject/></g>', []),
        ('<rect fill="oklch(0.6 0.2 30)"/>', ["a colour that is not given in sRGB"]),
        ('<use href="other.svg#a"/>', ["a part that it borrows from another file"]),
        ('<image href="data:image/bmp;base64,AAAA"/>', ["a picture inside it"]),
    ],
)
def test_what_cannot_be_drawn_is_listed(body, what):
    drawing = read_svg(f'<svg viewBox="0 0 9 9">{body}</svg>', "a.svg", None)
    assert [omission.what for omission in drawing.omissions] == what


def bleeding(folder, bleed):
    """Return a function from mm on the first card to the colour there, and the build's notes."""
    result = run_json("build", folder, "-o", folder / "out", "--bleed", bleed)
    image = Pdf(folder / "out/components.pdf").image(per_mm=8)
    _, green, _ = image.split()
    # The two cards are the only large dark things on the sheet.
    left, top, _, _ = green.reduce(8).point(lambda level: level < 40).getbbox()
    return (lambda x, y: image.getpixel((round((left + bleed + x) * 8), round((top + bleed + y) * 8)))), result


@pytest.mark.parametrize("bleed", [3, 5])
def test_a_faces_own_bleed_lies_outside_the_cut(tmp_path, bleed):
    at, result = bleeding(case(tmp_path, "own-bleed"), bleed)
    assert {at(-1.5, 40), at(30, -1.5), at(-bleed + 0.5, 40), at(30, 90.4)} == {(255, 0, 255)}
    assert {at(0.7, 40), at(30, 0.7), at(62, 40), at(30, 87.3)} == {(0, 0, 128)}
    assert any(found["code"] == "own-bleed" and "3.0 mm" in found["message"] for found in result["diagnostics"])


def test_round_corners_have_solid_bleed(tmp_path):
    at, _ = bleeding(case(tmp_path, "round-corners"), 2)
    near = [(x + dx, y + dy) for x in (0, 63.5) for y in (0, 88.9) for dx in (-0.7, 0, 0.7) for dy in (-0.7, 0, 0.7)]
    assert {at(*point) for point in near} == {at(30, 1)}


@settings(max_examples=300)
@given(
    saving=st.sampled_from([{}, {"progressive": True}, {"restart_marker_blocks": 2}]),
    edits=st.lists(st.tuples(st.integers(0, 1500), st.integers(0, 40), st.binary(max_size=3)), max_size=2),
    marker=st.sampled_from([b"", b"\xff"]),
    lost=st.sampled_from([0, 0, 1, 2, 300]),
)
def test_a_damaged_jpeg_is_refused_just_when_it_cannot_be_decoded(saving, edits, marker, lost):
    Image.effect_mandelbrot((96, 64), (-2, -1, 1, 1), 20).convert("RGB").save(file := io.BytesIO(), "JPEG", **saving)
    data = bytearray(file.getvalue())
    for at, length, put in edits:
        data[at : at + length] = marker + put
    data = bytes(data[: len(data) - lost])
    try:
        with Image.open(io.BytesIO(data)) as image:
            image.load()
    except (OSError, SyntaxError, Image.DecompressionBombError):
        with pytest.raises(Problem):
            raster(data, "a.jpg")
    else:
        assert raster(data, "a.jpg").pixels == image.size
