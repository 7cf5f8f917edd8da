"""Tiles, tokens and standees, as they come out in components.pdf."""

import math
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageChops, ImageFilter, ImageOps
from pytest import approx

from support import Pdf, build, errors, write

RED, BLUE = (255, 0, 0), (0, 0, 255)
FLAT = {
    "templates/red.yaml": "elements: [{ shape: outline, fill: red }]",
    "templates/blue.yaml": "elements: [{ shape: outline, fill: blue }]",
}


def game(folder, *components, top="", files=FLAT):
    entries = "".join(f"  part{at}: {{ {keys} }}\n" for at, keys in enumerate(components))
    return write(folder, {"game.yaml": f"title: Trial\n{top}\ncomponents:\n{entries}", **files})


def sheets(folder, *flags):
    return Pdf(build(folder, *flags) / "components.pdf")


def where(image, color, slack=12):
    """A mask of the pixels of that colour."""
    bands = [
        band.point(lambda v, c=c: 255 * (abs(v - c) <= slack)) for band, c in zip(image.split(), color, strict=True)
    ]
    return ImageChops.darker(ImageChops.darker(*bands[:2]), bands[2])


def pixels(mask):
    return mask.histogram()[255]


@pytest.mark.parametrize("shape", ["hex", "hex-flat", "circle"])
@pytest.mark.parametrize(("flip", "paper"), [("long", "a4"), ("short", "letter")])
def test_each_back_is_behind_its_own_front(tmp_path, shape, flip, paper):
    # A piece's two sides share a colour that no other piece has.
    files = {"templates/own.yaml": "elements: [{ shape: outline, fill: 'rgb({{ n * 15 }}, 0, 200)' }]"}
    keys = f"kind: tile, shape: {shape}, front: own, back: own"
    game(
        tmp_path, f"{keys}, size: 43, combine: {{ n: 1..7 }}", f"{keys}, size: 22, combine: {{ n: 8..12 }}", files=files
    )
    pdf = sheets(tmp_path, "--flip", flip, "--paper", paper)
    assert len(pdf) == 2
    width, height = pdf.size()
    sideways = (width < height) == (flip == "long")
    for n in range(1, 13):
        (front,), (back,) = (pdf.fills(page, (n * 15, 0, 200)) for page in (0, 1))
        x, y = front.center
        assert back.center == approx((width - x, y) if sideways else (x, height - y), abs=0.02)
        assert min(back.size) == approx(min(front.size) + 2 * 2.5, abs=0.02)
        assert min(front.size) == approx(43 if n < 8 else 22, abs=0.02)
    # Held up to the light, every front is covered by a back.
    front, back = (pdf.image(page, 2).getchannel("G").point(lambda v: 255 * (v < 20)) for page in (0, 1))
    apart = ImageChops.subtract(front, (ImageOps.mirror if sideways else ImageOps.flip)(back))
    assert pixels(front) > 30_000
    assert pixels(apart.filter(ImageFilter.MinFilter(5))) == 0


@st.composite
def any_pieces(draw):
    """A component's keys, and the square millimetres of its faces."""
    kind = draw(st.sampled_from(["card", "tile", "token", "standee", "box"]))
    count, across, down = draw(st.integers(1, 9)), draw(st.integers(15, 60)), draw(st.integers(15, 60))
    if kind == "box":
        keys = "kind: box, holds: part0, style: wrapper, pieces: 1, thickness: 0, size: 60 x 60"
        return f"{keys}, front: veil, copies: 2", 2 * 2 * 61.5 * 61
    shape = "rect" if kind == "standee" else draw(st.sampled_from(["rect", "circle", "hex", "hex-flat"]))
    size = f"{across} x {down}" if shape == "rect" else across
    area = {"rect": across * down, "circle": math.pi * across**2 / 4}.get(shape, math.sqrt(3) / 2 * across**2)
    keys = f"kind: {kind}, size: {size}, front: veil, copies: {count}"
    if kind == "standee":
        return keys, 2 * area * count
    backed = draw(st.booleans())
    return f"{keys}, shape: {shape}{', back: clear' * backed}", area * count


@settings(max_examples=12, deadline=None)
@given(
    st.lists(any_pieces(), min_size=1, max_size=4),
    st.sampled_from(["a4", "letter"]),
    st.sampled_from(["duplex", "fold"]),
    st.sampled_from([6.35, 12]),
)
def test_no_piece_overlaps_another_or_enters_the_margin(components, paper, backs, margin):
    # Faces are half transparent, so two coats are darker than one.
    files = {
        "templates/veil.yaml": "elements: [{ shape: outline, fill: red, opacity: 0.5 }]",
        "templates/clear.yaml": "[]",
    }
    components = [("kind: token, shape: square, size: 20, front: veil", 400), *components]
    with tempfile.TemporaryDirectory() as folder:
        top = f"print: {{ paper: {paper}, backs: {backs}, margin: {margin} }}"
        pdf = sheets(game(Path(folder), *(keys for keys, _ in components), top=top, files=files))
    covered = 0
    for page in range(len(pdf)):
        width, height = pdf.size(page)
        for ink in pdf.fills(page, RED):
            assert min(ink.left, ink.top, width - ink.right, height - ink.bottom) >= margin - 0.02
        image = pdf.image(page, 3)
        assert where(image, (255, 64, 64), 20).reduce(3).getextrema()[1] < 255
        covered += pixels(where(image, (255, 128, 128), 45)) / 9
    assert covered == approx(sum(area for _, area in components), rel=0.1)


def test_six_kinds_of_token_share_one_sheet(tmp_path):
    kinds = [("circle", 15), ("circle", 20), ("square", 15), ("square", 25), ("hex", 20), ("rect", "30 x 15")]
    pdf = sheets(game(tmp_path, *(f"kind: token, shape: {s}, size: {mm}, front: red, copies: 10" for s, mm in kinds)))
    assert (len(pdf), len(pdf.fills(0, RED))) == (1, 60)


def test_three_hundred_small_tokens_take_two_sheets(tmp_path):
    # 13 x 18 of 15 mm fit within A4's margins, so two sheets are needed. Those hold 10 x 15 each at 4 mm apart.
    pdf = sheets(game(tmp_path, "kind: token, size: 15, front: red, copies: 300"))
    assert [len(pdf.fills(page, RED)) for page in range(len(pdf))] == [150, 150]


SMALL_ROWS = [
    "{ name: Victory point }", "{ value: 100 }", "{ name: Wood, icon: tree }", "{ name: Coin, icon: crown, value: 5 }",
    "{ cost: 7 }", "{ name: 12 }", "{ name: Ore, type: Mine }", "{ bonus: X }",
]  # fmt: skip
LARGE_ROWS = [
    "{ name: Old Mill, icon: wheat, text: Pay 2 grain to gain 3 coins and then draw a card. }",
    "{ name: Archer, type: Unit, cost: 9, attack: 4, move: 8, terrain: forest }",
    "{ id: T17, name: Ford, flavor: Mind the eels., when_flooded: Nobody may cross here. }",
]


@pytest.mark.parametrize(
    ("kind", "shape", "size"),
    [
        ("token", "circle", 12), ("token", "square", 12), ("token", "hex", 12), ("token", "hex-flat", 14),
        ("token", "circle", 32), ("tile", "hex", 32), ("tile", "hex-flat", 80), ("tile", "rect", "80 x 30"),
        ("tile", "rect", "12 x 48"), ("standee", "", "30 x 40"),
    ],
)  # fmt: skip
def test_automatic_faces_print_every_cell(tmp_path, kind, shape, size):
    rows = SMALL_ROWS + LARGE_ROWS * (int(str(size).split()[0]) >= 30)
    keys = f"kind: {kind}, size: {size}{f', shape: {shape}' * bool(shape)}"
    printed = sheets(game(tmp_path, *(f"{keys}, items: [{row}]" for row in rows))).text()
    for row in rows:
        cells = dict(cell.split(": ") for cell in row.strip("{ }").split(", "))
        for word in " ".join(value for name, value in cells.items() if name != "icon").split():
            assert word in printed, row


def test_text_too_long_for_a_token_is_an_error_at_its_row(tmp_path):
    files = {"bits.csv": "name\nOre\nAntidisestablishmentarianism\n"}
    (found,) = errors(game(tmp_path, "kind: token, size: 12, data: bits.csv", files=files))
    assert (found["code"], found["file"], found["line"]) == ("text-overflow", "bits.csv", 3)


@pytest.mark.parametrize("row", ["{ name: Score }", "{ name: Ship, icon: anchor }", "{ value: 3 }"])
def test_sides_differ_without_colour(tmp_path, row):
    top = "players: 2\nsides: [{ name: Ash, color: gray }, { name: Slate, color: gray }]"
    game(tmp_path, f"kind: token, shape: square, size: 30, per: player, items: [{row}]", top=top)
    pdf = sheets(tmp_path)
    image = pdf.image(per_mm=4).convert("L")
    one, other = (
        image.crop([round(4 * edge) for edge in (ink.left, ink.top, ink.left + 27, ink.top + 27)])
        for ink in pdf.fills(0, (128, 128, 128))
    )
    assert pixels(ImageChops.difference(one, other).point(lambda v: 255 * (v > 100))) > 16  # a square millimetre


@pytest.mark.parametrize("back", ["plain", "stripes", "lattice", "emblem"])
def test_backs_fit_every_shape_and_keep_off_the_cut(tmp_path, back):
    sizes = [("rect", "poker"), ("hex", 40), ("hex-flat", 33), ("circle", 32), ("circle", 12), ("rect", "60 x 20")]
    top = "print: { marks: none }"
    for shape, size in sizes:
        keys = f"kind: tile, shape: {shape}, size: {size}, front: red, back: {back}, with: {{ color: blue }}"
        pdf = sheets(
            game(tmp_path, f"{keys}, title: Unexplored territories", top=top), "--bleed", "1", "--paper", "100 x 130"
        )
        piece = where(pdf.image(0, 3), RED, 130)
        width, height = pdf.size()
        ink = (ImageOps.mirror if width < height else ImageOps.flip)(where(pdf.image(1, 3), BLUE, 100))
        assert pixels(ink) > 0
        assert pixels(ImageChops.subtract(ink, piece.filter(ImageFilter.MinFilter(5)))) == 0


def test_backs_of_one_component_give_nothing_away(tmp_path):
    rows = "[{ name: Gold, type: Good, color: gold, icon: crown }, { name: Trap, type: Bad, color: red, icon: skull }]"
    pdf = sheets(game(tmp_path, f"kind: token, back: plain, items: {rows}"))
    colors = [ink.color for ink in pdf.fills(1)]
    assert colors and colors[: len(colors) // 2] == colors[len(colors) // 2 :]
    assert not {"Gold", "Trap"} & set(pdf.text(1).split())


def test_a_standee_folds_over_at_the_head(tmp_path):
    files = {"templates/head.yaml": "background: red\nelements: [{ shape: rect, box: [0, 0, 5, 5], fill: blue }]"}
    pdf = sheets(game(tmp_path, "kind: standee, size: 30 x 40, front: head", files=files))
    assert len(pdf) == 1
    back, front = sorted(pdf.fills(0, RED), key=lambda ink: ink.top)
    assert (*front.size, *back.size, back.bottom) == approx((30, 40, 30, 40, front.top), abs=0.02)
    # Each side's top left corner is at the fold, and on the left as that side is seen.
    behind, before = sorted(pdf.fills(0, BLUE), key=lambda ink: ink.top)
    assert (before.left, before.top) == approx((front.left, front.top), abs=0.02)
    assert (behind.right, behind.bottom) == approx((back.right, back.bottom), abs=0.02)


def test_a_standee_has_its_back_on_the_same_side_of_the_paper(tmp_path):
    pdf = sheets(game(tmp_path, "kind: standee, front: red, back: blue"))
    assert (len(pdf), len(pdf.fills(0, RED)), len(pdf.fills(0, BLUE))) == (1, 1, 1)


@pytest.mark.parametrize(
    ("keys", "code", "words"),
    [
        ("kind: tile, size: 250", "piece-too-large", "--paper a3"),
        ("kind: standee, size: 50 x 120", "piece-too-large", "50 x 348 mm unfolded"),
        ("kind: token, shape: circle, size: 20 x 30", "bad-value", "one length"),
        ("kind: token, per: team", "bad-value", "teams"),
    ],
)
def test_bad_pieces_are_errors_at_their_line(tmp_path, keys, code, words):
    (found,) = errors(game(tmp_path, keys))
    assert (found["code"], found["file"], found["line"]) == (code, "game.yaml", 4)
    assert words in found["message"] + found["hint"]
