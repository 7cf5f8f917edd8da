"""Pan, zoom, masks, tints, fallbacks and bleed, read from the finished PDF's pixels."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageCms

from punchboard.art.pictures import Artwork
from punchboard.geometry import Box
from punchboard.language.units import Size
from punchboard.layout.framing import covers, own_bleed, placed
from support import Card, Pdf, build, deck, errors, picture, problems, run_json, write

RED, GREEN, BLUE, YELLOW, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0), (255, 255, 255)
MAGENTA = 255, 0, 255


def png(image, **saving):
    image.save(file := io.BytesIO(), "PNG", **saving)
    return file.getvalue()


def quarters(size=(800, 800)):
    image = Image.new("RGB", (2, 2))
    image.putdata([RED, GREEN, BLUE, YELLOW])
    return png(image.resize(size, Image.Resampling.NEAREST))


def card(folder, keys, *flags, table="name,art\nAce,q.png\n", warnings=(), files=None):
    """The picture lies in a box 40 mm square, 10 mm from the card's corner."""
    deck(folder, f'- {{ image: "{{{{ art }}}}", box: [10, 10, 40, 40], {keys} }}', table)
    return Card(write(folder, {"q.png": quarters(), **(files or {})}), *flags, warnings=warnings)


def corners(drawn):
    return [drawn.pixel(x, y) for y in (12, 48) for x in (12, 48)]


@pytest.mark.parametrize(("focus", "color"), [("0, 0", RED), ("100, 0", GREEN), ("0%, 100%", BLUE)])
def test_zoom_keeps_the_focus_in_view_and_stays_in_its_box(tmp_path, focus, color):
    drawn = card(tmp_path, f"zoom: 2, focus: [{focus}]")
    assert corners(drawn) == [color] * 4
    assert {drawn.pixel(*at) for at in ((52, 30), (8, 30), (30, 52), (30, 8))} == {WHITE}


def test_a_rows_cells_frame_its_picture_and_win_over_the_element(tmp_path):
    table = "name,Art,Art Zoom,art_x,art_y\nAce,q.png,2,100,100%\n"
    assert corners(card(tmp_path, "zoom: 1.2, focus: [0, 0]", table=table)) == [YELLOW] * 4


def test_rows_with_one_picture_are_framed_apart(tmp_path):
    drawn = card(tmp_path, "", table="name,art,art_zoom,art_x,art_y\nA,q.png,,,\nB,q.png,2,100,100\n")
    assert (drawn.pixel(12, 12), drawn.pixel(63.5 + 12, 12)) == (RED, YELLOW)


def test_cells_frame_a_finished_face_and_a_built_in_one(tmp_path):
    files = {
        "q.png": quarters((2000, 2000)),
        "cards.csv": "Name,Image,image_zoom,image_x,image_y\nAce,q.png,3,100,100\n",
    }
    for front in ', front: "{{ image }}"', "":
        write(tmp_path, files | {"game.yaml": f"components:\n  cards: {{ data: cards.csv{front} }}"})
        colors = {color for _, color in Card(tmp_path).image().getcolors(2**24)}
        assert colors & {RED, GREEN, BLUE, YELLOW} == {YELLOW}


def test_a_template_that_reads_such_a_column_itself_is_left_alone(tmp_path):
    drawn = card(tmp_path, "if: art_zoom", table="name,art,art_zoom\nAce,q.png,9\n")
    assert corners(drawn) == [RED, GREEN, BLUE, YELLOW]


def test_a_picture_that_the_template_names_is_not_framed_by_a_row(tmp_path):
    deck(tmp_path, "- { image: q.png, box: [10, 10, 40, 40] }", "name,art,art_zoom,art_x\nAce,q.png,2,0\n")
    assert corners(Card(write(tmp_path, {"q.png": quarters()}))) == [RED, GREEN, BLUE, YELLOW]


def test_a_cell_that_cannot_frame_is_named(tmp_path):
    card(tmp_path, "", table="name,art,art_x\nAce,q.png,140\n", warnings=["bad-value"])
    (found,) = problems(run_json("build", tmp_path, "-o", tmp_path / "out"))
    assert (found["file"], found["line"], found["hint"]) == ("cards.csv", 2, "use a number from 0 to 100")


@given(st.floats(0.2, 5), st.floats(1, 20), st.floats(0, 1), st.floats(0, 1))
def test_a_covering_picture_leaves_no_gap_at_any_focus(aspect, zoom, x, y):
    whole = placed(aspect, Box(3, 5, 57, 40), True, {"zoom": zoom, "focus": (x, y)})
    assert whole.width / whole.height == pytest.approx(aspect)
    assert max(whole.x - 3, whole.y - 5, 60 - whole.right, 45 - whole.bottom) < 1e-9
    assert whole.x + x * whole.width == pytest.approx(3 + x * 57)


@pytest.mark.parametrize(("aspect", "expected"), [(1.25, True), (0.8, True), (1.26, False), (0.79, False)])
def test_auto_crops_a_fifth_at_most_and_never_a_figure(aspect, expected):
    assert covers(Artwork("", "", aspect, cutout=False), Box(0, 0, 9, 9), "auto") is expected
    assert not covers(Artwork("", "", aspect, cutout=True), Box(0, 0, 9, 9), "auto")


def test_auto_shows_the_whole_picture_on_a_ground_from_its_edges(tmp_path):
    image = Image.new("RGB", (900, 300), BLUE)
    image.paste(RED, (0, 30, 900, 270))
    drawn = card(tmp_path, "fit: auto", files={"q.png": png(image)})
    assert [drawn.pixel(30, y) for y in (11, 22, 30, 38, 49)] == [BLUE, BLUE, RED, BLUE, BLUE]
    assert card(tmp_path, "fit: auto", "--low-ink", files={"q.png": png(image)}).pixel(30, 12) == WHITE


@pytest.mark.parametrize(
    "mask",
    ["circle", "hex", "diamond", "'M20 0 L40 20 L20 40 L0 20 Z'", "':rhombus:'", "clear.png", "grey.png", "m.svg"],
)
def test_a_mask_hides_the_corners_and_keeps_the_middle(tmp_path, mask):
    clear, grey = Image.new("RGBA", (90, 90)), Image.new("L", (90, 90))
    clear.paste((0, 0, 0, 255), (30, 30, 60, 60))
    grey.paste(255, (30, 30, 60, 60))
    svg = '<svg viewBox="0 0 9 9"><circle cx="4.5" cy="4.5" r="3"/></svg>'
    drawn = card(tmp_path, f"mask: {mask}", files={"clear.png": png(clear), "grey.png": png(grey), "m.svg": svg})
    assert corners(drawn) == [WHITE] * 4
    assert (drawn.pixel(27, 27), drawn.pixel(33, 33)) == (RED, YELLOW)


def test_a_stroke_follows_the_mask(tmp_path):
    drawn = card(tmp_path, "mask: diamond, stroke: black, stroke_width: 2")
    assert (drawn.pixel(20, 20), drawn.pixel(10, 10)) == ((0, 0, 0), WHITE)


def test_an_unknown_mask_is_an_error(tmp_path):
    (found,) = errors(write(deck(tmp_path, "- { image: q.png, mask: hart }"), {"q.png": quarters()}))
    assert '"hart"' in found["message"] and found["line"] == 1


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("q.png", picture(color=(255, 128, 255)), (255, 64, 0)),
        ("q.jpg", picture(color="white", kind="JPEG"), (255, 128, 0)),
        ("q.png", picture(color="black"), (255, 128, 0)),
        ("q.svg", '<svg viewBox="0 0 1 1"><rect width="1" height="1" fill="#ff80ff"/></svg>', (255, 64, 0)),
        ("q.svg", '<svg viewBox="0 0 1 1"><rect width="1" height="1"/></svg>', (255, 128, 0)),
    ],
    ids=["png", "jpeg", "silhouette", "svg", "black svg"],
)
def test_a_tint_multiplies(tmp_path, name, content, expected):
    drawn = card(tmp_path, 'tint: "#ff8000"', table=f"name,art\nAce,{name}\n", files={name: content})
    assert drawn.pixel(30, 30) == pytest.approx(expected, abs=2)


@pytest.mark.parametrize(("cell", "warnings"), [("", []), ("lost.png", ["missing-art"])])
def test_a_fallback_stands_in_and_a_lost_picture_is_still_said(tmp_path, cell, warnings):
    drawn = card(tmp_path, "fallback: q.png", table=f"name,art\nAce,{cell}\n", warnings=warnings)
    assert corners(drawn) == [RED, GREEN, BLUE, YELLOW]


@pytest.mark.parametrize(
    ("pixels", "piece", "bleed"),
    [
        ((825, 1125), (63.5, 88.9), 3.175),
        ((1125, 825), (88.9, 63.5), 3.175),
        ((1650, 2250), (63.5, 88.9), 3.175),
        ((815, 1110), (63, 88), 3),
        ((791, 1087), (63, 88), 2),
        ((1125, 1125), (88.9, 88.9), 3.175),
        ((750, 1050), (63.5, 88.9), 0),
        ((744, 1039), (63.5, 88.9), 0),
        ((900, 1200), (63.5, 88.9), 0),
        ((1024, 1536), (59, 92), 0),
        ((1024, 1024), (88.9, 88.9), 0),
    ],
)
def test_bleed_is_recognised_and_ordinary_shapes_are_not(pixels, piece, bleed):
    artwork = Artwork("", "", pixels[0] / pixels[1], pixels)
    assert own_bleed(artwork, Size(*piece)) == pytest.approx(bleed, abs=0.03)


def exported(folder, template):
    """The face of an 825 x 1125 picture whose outer 37 pixels are magenta, at 300 dpi."""
    image = Image.new("RGB", (825, 1125), MAGENTA)
    image.paste(BLUE, (37, 37, 788, 1088))
    write(deck(folder, template), {"a.png": png(image)})
    result = run_json("export", folder, "--to", "png", "-o", folder / "out")
    (file,) = (folder / "out").rglob("*.png")
    return Image.open(file).convert("RGB"), [(d["severity"]) for d in result["diagnostics"] if d["code"] == "own-bleed"]


@pytest.mark.parametrize(
    ("keys", "edge", "said"),
    [
        ("bleed: auto", BLUE, ["note"]),
        ("fit: auto", BLUE, ["note"]),
        ("bleed: 0.125in", BLUE, []),
        ("bleed: 0, fit: cover", MAGENTA, []),
        ("fit: cover", MAGENTA, ["warning"]),
    ],
)
def test_a_templates_picture_declares_its_bleed_or_is_asked_to(tmp_path, keys, edge, said):
    face, found = exported(tmp_path, f"- {{ image: a.png, {keys} }}")
    assert (face.getpixel((375, 3)), found) == (edge, said)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_a_colour_profile_is_honoured_with_or_without_transparency(tmp_path, mode):
    # This profile is sRGB's with its red and blue primaries exchanged, under another name.
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    profile = profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    profile = profile.replace("sRGB".encode("utf-16-be"), "Swap".encode("utf-16-be"))
    image = Image.new("RGBA", (600, 600), (*RED, 255))
    image.paste((0, 0, 0, 0), (0, 0, 600, 300))
    drawn = card(tmp_path, "", files={"q.png": png(image.convert(mode), icc_profile=profile)})
    assert drawn.pixel(30, 45) == pytest.approx(BLUE, abs=3)
    assert drawn.pixel(30, 15) == ((0, 0, 0) if mode == "RGB" else WHITE)


def test_each_setting_reprints_only_when_it_changes_the_face(tmp_path):
    def changed(keys):
        write(deck(tmp_path, f"- {{ image: q.png, {keys} }}"), {"q.png": quarters()})
        build(tmp_path)
        run_json("printed", tmp_path)
        return {line for file in tmp_path.glob("printed*") for line in file.read_text().splitlines()}

    plain = changed("")
    assert plain and changed("zoom: 1, focus: [50, 50], fallback: q.png, bleed: 0, mask: none, tint: none") == plain
    seen = [plain, *map(changed, ["zoom: 1.1", "tint: red", "tint: blue", "mask: heart", "mask: skull"])]
    assert len(set(map(frozenset, seen))) == len(seen)


@pytest.mark.parametrize(("radius", "corner"), [("3", RED), ("20", WHITE)])
def test_a_picture_with_round_corners_has_bleed(tmp_path, radius, corner):
    deck(tmp_path, f"- {{ image: q.png, fit: cover, radius: {radius} }}")
    sheet = Pdf(build(write(tmp_path, {"q.png": picture((900, 900))}), "--bleed", "3") / "components.pdf").image()
    red = ImageChops.difference(sheet, Image.new("RGB", sheet.size, RED)).convert("L").point(lambda level: level == 0)
    left, top, right, bottom = red.getbbox()
    assert ((right - left) / 4, (bottom - top) / 4) == pytest.approx((63.5 + 6, 88.9 + 6), abs=0.6)
    assert sheet.getpixel((left + 13, top + 13)) == corner
