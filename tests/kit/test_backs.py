"""Backs that keep secrets: their bleed, their neighbours, and the ways to print them."""

import math

import pypdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from punchboard import geometry
from punchboard.diagnostics import Report
from punchboard.game.loading import LoadOptions
from punchboard.kit.plan import KitOptions
from punchboard.language.units import Size
from punchboard.preview.inspection import inspect
from punchboard.preview.snapshot import Subject
from punchboard.sheets.imposition import impose
from punchboard.sheets.model import Batch, PrintSettings
from punchboard.sheets.overprint import all_but, outline_at, windows
from support import MM, Pdf, build, problems, run_json, write

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
TEMPLATES = {
    "templates/red.yaml": "background: red",
    "templates/blue.yaml": "background: blue",
    "templates/green.yaml": "background: lime",
    "templates/day.yaml": '- { text: "{{ name }}: {{ text }}", padding: 5 }',
    "templates/night.yaml": '- { text: "{{ night }}", padding: 5 }',
}


def game(folder, *components, top=""):
    listed = "".join(f"  c{number}: {{ {keys} }}\n" for number, keys in enumerate(components))
    return write(folder, {**TEMPLATES, "game.yaml": f"{top}\ncomponents:\n{listed}"})


def colour_at(image):
    return lambda x, y: image.getpixel((int(x * 10), int(y * 10)))


@pytest.mark.parametrize(("paper", "width", "height"), [("a4", 210, 297), ("letter", 215.9, 279.4)])
def test_backs_run_past_the_outer_cuts_and_move_nothing(tmp_path, paper, width, height):
    pdf = Pdf(build(game(tmp_path, "front: green, back: red, copies: 7"), "--paper", paper) / "components.pdf")
    left, top = width / 2 - 1.5 * 63.5, height / 2 - 1.5 * 88.9
    first = pdf.fills(0, (0, 255, 0))[0]
    assert len(pdf) == 2 and (first.left, first.top, *first.size) == approx((left, top, 63.5, 88.9), abs=0.05)
    at, right = colour_at(pdf.image(1, 10)), width - left
    # The seventh card is alone in its row, and so on the right of the back page.
    beyond = [(left - 2, top - 2), (right + 2, 100), (right - 30, top + 3 * 88.9 + 2), (right - 63.5 - 2, top + 250)]
    beyond += [(left + 63.5 + n, top + 2 * 88.9 + 2) for n in (1, 30, 62)]
    assert [at(*point) for point in beyond] == [RED] * 7 and at(left - 3, 100) == WHITE


def test_unlike_backs_are_parted_where_the_paper_has_room(tmp_path):
    pdf = Pdf(
        build(game(tmp_path, *(f"front: green, back: {b}, copies: 4" for b in ("red", "blue")))) / "components.pdf"
    )
    at, fronts = colour_at(pdf.image(1, 10)), pdf.fills(0, (0, 255, 0))
    assert len(pdf) == 2
    for number, front in enumerate(fronts):
        drifted = geometry.Box(210 - front.right, front.top, *front.size).grown(1.5)
        (x, y), own = drifted.center, RED if number < 4 else BLUE
        assert {at(*point) for point in (*drifted.corners, (x, drifted.y), (drifted.x, y))} == {own}


def test_decks_take_sheets_of_their_own_when_that_is_free(tmp_path):
    pdf = Pdf(build(game(tmp_path, "back: red, copies: 5", "back: blue, copies: 5")) / "components.pdf")
    assert [(len(pdf.fills(page, RED)), len(pdf.fills(page, BLUE))) for page in (1, 3)] == [(5, 0), (0, 5)]


def test_a_card_with_no_back_is_not_marked_by_its_neighbour(tmp_path):
    pdf = Pdf(build(game(tmp_path, "back: red, copies: 3", "copies: 6"), "--paper", "letter") / "components.pdf")
    at = colour_at(pdf.image(1, 10))
    assert len(pdf) == 2 and (at(100, 6.35 + 88.9 - 0.3), at(100, 6.35 + 88.9 + 0.3)) == (RED, WHITE)


@pytest.mark.parametrize("flip", ["long", "short"])
def test_every_page_of_a_duplex_file_is_the_same_way_up(tmp_path, flip):
    pdf = Pdf(
        build(game(tmp_path, "back: red", "size: 88 x 63, front: green, back: blue"), "--flip", flip) / "components.pdf"
    )
    assert {tuple(map(round, pdf.size(page))) for page in range(4)} == {(210, 297)}
    (x, y), (back,) = pdf.fills(2, (0, 255, 0))[0].center, pdf.fills(3, BLUE)
    assert back.center == approx((210 - x, y) if flip == "long" else (x, 297 - y), abs=0.05)


SHAPES = st.sampled_from([("rect", Size(30, 44)), ("rect", Size(20, 20)), ("circle", Size(25, 25))])


def shows(clip, point):
    """A clip is a convex outline, or one with a hole in it."""
    first, *holes = ([segment.points[-1] for segment in figure if segment.points] for figure in geometry.figures(clip))
    if len(clip[1].points) == 3:  # the four curves of a circle
        box = geometry.box_around(first)
        return math.dist(point, box.center) <= box.width / 2
    return geometry.inside(point, tuple(first)) and not any(geometry.inside(point, tuple(h[::-1])) for h in holes)


@settings(max_examples=15)
@given(st.lists(st.tuples(SHAPES, st.integers(1, 25)), min_size=1, max_size=3))
def test_a_back_shows_whole_and_never_on_a_neighbour(kinds):
    batches = [Batch("b", "token", shape, size, n, True, rims=[at] * n) for at, ((shape, size), n) in enumerate(kinds)]
    pages = impose(batches, PrintSettings(), Report())
    assert len(pages) == len(
        impose([Batch(b.name, b.kind, b.shape, b.size, b.count, True) for b in batches], PrintSettings(), Report())
    )
    outlines = [outline_at(batches[s.batch].shape, batches[s.batch].size, (s.x, s.y), s.angle) for s in pages[1].slots]
    assert all(geometry.within(each.box, geometry.Box(0, 0, *pages[1].size).grown(-6.34)) for each in outlines)
    rims = {
        each: geometry.corners(each.shape, each.box.grown(-0.05))[:: 6 if each.shape == "circle" else 1]
        for each in outlines
    }
    for own, clips in zip(outlines, windows(outlines, 2.5), strict=True):
        reach = min(map(geometry.bounds, clips), key=lambda box: box.width * box.height)
        for other in outlines:
            if other is own or geometry.meet(reach, other.box):
                assert {all(shows(clip, point) for clip in clips) for point in rims[other]} == {other is own}


def test_a_hole_that_sticks_out_of_its_clip_shows_nothing():
    """Where the frame crossed the hole, viewers drew a hairline of one back across its neighbour."""
    hole = geometry.Box(8, 2, 10, 4)
    frame, _ = map(geometry.bounds, geometry.figures(all_but(geometry.Box(0, 0, 10, 10), hole)))
    assert geometry.within(hole.grown(0.5), frame)


def test_round_pieces_touch_only_where_that_saves_a_sheet():
    def least_gap(count):
        (page,) = impose([Batch("b", "token", "circle", Size(20, 20), count)], PrintSettings(), Report())
        return page.slots[1].x - page.slots[0].x - 20

    # A4 has room for 197.3 x 284.3 mm: 8 x 12 at 4 mm apart, 9 x 13 at 2 mm, and 9 x 14 touching.
    assert [least_gap(count) for count in (96, 117, 126)] == approx([4, 2, 0])


def test_blocks_take_whole_shelves_when_that_costs_no_sheet():
    batches = [Batch("b", "token", "rect", Size(side, side), 2) for side in (20, 30, 25)]
    (page,) = impose(batches, PrintSettings(), Report())
    spans = sorted(
        {(s.y - batches[s.batch].size.height / 2, s.y + batches[s.batch].size.height / 2) for s in page.slots}
    )
    assert len(spans) == 3 and all(spans[n][1] <= spans[n + 1][0] + 1e-6 for n in (0, 1))


DOUBLE = "front: day, back: \"{{ 'night' if night else 'plain' }}\", data: c.csv"


def test_a_back_that_differs_by_row_is_said_or_printed_as_a_card(tmp_path):
    write(game(tmp_path, DOUBLE), {"c.csv": "Name,Text,Night,Count\nVillager,Draw 1.,Werewolf.,5\nFarmer,Gain 1.,,1"})
    (warning,) = problems(run_json("build", tmp_path, "-o", tmp_path / "out", "--backs", "none"))
    assert '"Villager"' in warning["message"] and "Farmer" not in warning["message"]
    assert "--backs cards" in warning["hint"]
    pdf = Pdf(build(tmp_path, "--backs", "cards") / "components.pdf")
    assert [pdf.text().count(word) for word in ("Villager", "Werewolf", "Farmer")] == [5, 5, 1]
    counted = run_json("count", tmp_path, "--backs", "cards")
    assert (len(pdf), counted["sheets"], counted["pieces"]) == (2, 2, 6)


def test_changed_reprints_only_the_backs_that_print_as_cards(tmp_path):
    def reprinted(backs):
        (changes,) = run_json("build", tmp_path, "-o", tmp_path / "new", "--changed", "--backs", backs)["changes"]
        return [(each["name"], each["reason"]) for each in changes["print"]]

    def print_all(backs):
        build(tmp_path, "--backs", backs)
        run_json("printed", tmp_path)

    table = "Name,Text,Night\nVillager,Draw 1.,Werewolf.\nFarmer,Gain 1.,"
    write(game(tmp_path, DOUBLE.replace("plain", "red")), {"c.csv": table})
    print_all("duplex")
    assert reprinted("cards") == []
    print_all("cards")
    assert reprinted("duplex") == [("Farmer", "back")]
    write(tmp_path, {"templates/red.yaml": "background: pink", "c.csv": table.replace("Werewolf", "Seer")})
    assert reprinted("cards") == [("Villager", "back")]
    text = Pdf(tmp_path / "new" / "components.pdf").text()
    assert [word in text for word in ("Villager", "Seer", "Farmer")] == [True, True, False]


def test_one_back_for_all_is_left_out_in_silence(tmp_path):
    game(tmp_path, "back: plain, items: [A, B], copies: 4")
    for backs in "none", "cards":
        assert len(Pdf(build(tmp_path, "--backs", backs, "--only", "c0") / "components.pdf")) == 1


@pytest.mark.parametrize(
    ("back", "warned"),
    [("back: blue", True), ("title: Bare", True), ("back: red, size: bridge", True), ("back: red", False)],
)
def test_check_warns_of_a_hidden_pile_whose_backs_differ(tmp_path, back, warned):
    setup = "players: 2\nsetup:\n  - { move: all, from: c1, to: c0 }\n  - shuffle: c0"
    found = problems(run_json("check", game(tmp_path, "back: red, items: [A, B]", f"{back}, items: [Trap]", top=setup)))
    assert [(each["code"], '"Trap"' in each["message"]) for each in found] == [("marked-backs", True)] * warned


@pytest.mark.parametrize(("face", "codes"), [("", ["marked-backs"]), (", face: up", [])])
def test_check_follows_a_pile_that_is_dealt_out_whole(tmp_path, face, codes):
    setup = f"players: 2\nsetup:\n  - shuffle: c0\n  - {{ deal: 1, from: c0, to: role, each: player{face} }}"
    rows = "[{ name: Wolf, rear: red }, { name: Lamb, rear: blue }]"
    found = problems(run_json("check", game(tmp_path, f"back: '{{{{ rear }}}}', items: {rows}", top=setup)))
    assert [each["code"] for each in found] == codes


def test_a_hidden_tile_with_no_back_is_not_marked_by_its_neighbour(tmp_path):
    tiles = "kind: tile, size: 65 x 142, front: green, copies: 3"
    game(tmp_path, f"{tiles}, back: red", tiles, top="players: 2\nsetup: [shuffle: c1]")
    pdf = Pdf(build(tmp_path) / "components.pdf")
    at = colour_at(pdf.image(1, 10))
    assert len(pdf) == 2 and (at(105, 297 / 2 - 0.3), at(105, 297 / 2 + 0.3)) == (RED, WHITE)


def test_the_editor_lists_the_marked_pile_too(tmp_path):
    setup = "players: 2\nsetup:\n  - { move: all, from: c1, to: c0 }\n  - shuffle: c0"
    game(tmp_path, "back: red, items: [A, B]", "back: blue, items: [Trap]", top=setup)
    found = inspect(Subject(str(tmp_path), LoadOptions(), KitOptions()))["findings"]
    assert ['"Trap"' in each["message"] for each in found if each["severity"] == "warning"] == [True]


def test_a_page_that_is_one_piece_has_its_trim_box(tmp_path):
    top = "print: { paper: 69 x 94 mm, margin: 0, marks: none, bleed: 3 }"
    pages = pypdf.PdfReader(build(game(tmp_path, "size: trading, copies: 3", top=top)) / "components.pdf").pages
    assert [[side * MM for side in page.trimbox] for page in pages] == [approx([3, 3, 66, 91], abs=0.01)] * 3
    assert [side * MM for side in pages[0].bleedbox] == approx([0, 0, 69, 94], abs=0.01)


@pytest.mark.parametrize(("size", "pages"), [("150 x 200", 1), ("300 x 250", 2)])
def test_a_board_has_bleed_and_a_back(tmp_path, size, pages):
    game(tmp_path, f"kind: board, size: {size}, front: red, back: blue")
    pdf = Pdf(build(tmp_path, "--bleed", "3", "--only", "c0") / "boards.pdf")
    assert len(pdf) == 2 * pages == run_json("count", tmp_path, "--bleed", "3")["sheets"]
    for page, color in (0, RED), (pages, BLUE):
        board = pdf.fills(page, color)[0]  # before any clipping, and so with its bleed
        at = colour_at(pdf.image(page, 10))
        assert at(board.left + 0.5, board.top + 0.5) == at(board.left + 40, board.top + 0.5) == color
        assert min(board.size) == approx(min(map(int, size.split(" x "))) + 6, abs=0.2)
    assert len(Pdf(build(tmp_path, "--backs", "none", "--only", "c0") / "boards.pdf")) == pages


def test_only_the_boards_that_have_a_back_print_one(tmp_path):
    rows = "[{ name: A, rear: blue }, { name: B, rear: none }]"
    game(tmp_path, f"kind: board, size: 150 x 200, front: red, back: '{{{{ rear }}}}', items: {rows}")
    pdf = Pdf(build(tmp_path) / "boards.pdf")
    assert ["(back)" in pdf.text(page) for page in range(len(pdf))] == [False, False, True]
    assert run_json("count", tmp_path)["sheets"] == 3


@pytest.mark.parametrize(("width", "step"), [(60, 66), (98, 98)])
def test_small_boards_part_for_their_bleed_if_that_is_free_and_keep_their_outlines(tmp_path, width, step):
    game(tmp_path, f"kind: board, size: {width} x 270, front: red, copies: 2")
    pdf = Pdf(build(tmp_path, "--bleed", "3", "--only", "c0") / "boards.pdf")
    first, second = pdf.fills(0, RED)
    assert len(pdf) == 1 and second.left - first.left == approx(step, abs=0.05)
    at = colour_at(pdf.image(0, 10))
    assert min(at(second.left + 3 + pixel / 10, 100)[0] for pixel in (-1, 0, 1)) < 200


def test_a_boards_bleed_keeps_off_the_caption(tmp_path):
    game(tmp_path, "kind: board, size: 195 x 275, front: red")
    pdf = Pdf(build(tmp_path, "--bleed", "6", "--only", "c0") / "boards.pdf")
    (words,), at = pdf.find("sheet 1 of 1"), colour_at(pdf.image(0, 10))
    assert pdf.fills(0, RED)[0].bottom > words.top and at(words.right + 2, words.top) == WHITE
