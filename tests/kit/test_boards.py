"""boards.pdf: split boards go back together, and small ones share pages."""

import re
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from punchboard.game.loading import load_game
from punchboard.kit.boards import plan_boards
from punchboard.kit.plan import KitOptions, lay_out
from punchboard.language.units import PAPERS
from support import Pdf, build, errors, run_json, write

PER_MM = 4
GROUND = (250, 240, 200)


def field(folder, size="400 x 300", spaces="grid: { shape: hex, columns: 9, rows: 6 }"):
    """A board with a ground of one colour, by which a test finds where the board lies on a page."""
    front = """
        background: "#faf0c8"
        elements:
          - { shape: line, stroke: navy, stroke_width: 3 }
          - { shape: ellipse, stroke: crimson, stroke_width: 3, inset: 2 }
    """
    game = f"title: Fable\ncomponents:\n  field:\n    kind: board\n    size: {size}\n    front: art\n    {spaces}\n"
    return write(folder, {"game.yaml": game, "templates/art.yaml": front})


def boards(game, *flags):
    return Pdf(build(game, "--only", "field", *flags) / "boards.pdf")


def plan(folder, **settings):
    game = load_game(folder)
    return plan_boards(lay_out(game, KitOptions(settings), game.report()), game.report())


def on_board(pdf, page, size):
    """The page's picture, moved so that the board's top left corner is the picture's."""
    [ground] = pdf.fills(page, GROUND)
    assert ground.size == pytest.approx(size, abs=0.01)
    move = (1, 0, ground.left * PER_MM, 0, 1, ground.top * PER_MM)
    pixels = tuple(side * PER_MM for side in size)
    return pdf.image(page, PER_MM).transform(pixels, Image.Transform.AFFINE, move, Image.Resampling.BILINEAR)


@pytest.mark.parametrize(("size", "paper", "pages"), [((400, 300), "a4", 4), ((330, 250), "a5", 4)])
def test_a_split_board_reassembles_to_the_whole(tmp_path, size, paper, pages):
    game = field(tmp_path, "{} x {}".format(*size))
    one = boards(game, "--paper", "700 x 700")
    split = boards(game, "--paper", paper)
    assert (len(one), len(split)) == (1, pages)
    whole = on_board(one, 0, size)
    glued = Image.new("RGB", whole.size, "black")
    # As by hand: cut off each page's left and top margins, and lay all the rest of it over those before.
    for page, panel in enumerate(plan(game, paper=PAPERS[paper]).posters[0].parts):
        cut = round(panel.owned.x * PER_MM), round(panel.owned.y * PER_MM)
        glued.paste(on_board(split, page, size).crop((*cut, *whole.size)), cut)
        for cross in panel.alignment:
            x, y = (round((at - corner) * PER_MM) for at, corner in zip(cross, panel.origin, strict=True))
            glued.paste(whole.crop((x - 7, y - 7, x + 7, y + 7)), (x - 7, y - 7))
    # Blurring forgives the shift of a pixel, but not a strip of a millimetre that is missing or out of line.
    blurred = (picture.convert("L").filter(ImageFilter.BoxBlur(PER_MM)) for picture in (glued, whole))
    difference = ImageOps.crop(ImageChops.difference(*blurred), 1.5 * PER_MM)  # less the outer cutting line
    assert difference.getextrema()[1] < 25
    assert ImageStat.Stat(difference).mean[0] < 1


def test_each_page_says_what_it_is_and_keeps_inside_the_margins(tmp_path):
    pdf = boards(field(tmp_path))
    glued_on = {"A1": {"A2", "B1"}, "A2": {"B2"}, "B1": {"B2"}, "B2": set()}
    for page, (name, others) in enumerate(glued_on.items()):
        assert f"Fable · Field · part {name} · sheet {page + 1} of 4" in pdf.text(page)
        assert set(re.findall(r"Glue (\w+) here", pdf.text(page))) == others
        image = pdf.image(page, 2)
        left, top, right, bottom = ImageChops.invert(image).getbbox()
        assert min(left, top, image.width - right, image.height - bottom) >= 2 * 4


def test_a_page_that_the_board_fills_is_still_labelled(tmp_path):
    pdf = boards(field(tmp_path, "389.6 x 284.3"))
    assert len(pdf) == 2
    assert "part A1" in pdf.text(0)
    assert "part A2" in pdf.text(1)


def test_seams_pass_between_the_spaces(tmp_path):
    game = field(tmp_path, spaces="grid: { columns: 7, rows: 5, size: 45 }")
    spaces = load_game(game).components["field"].board.spaces
    last = plan(game).posters[0].parts[-1].owned
    assert min(abs(space.x - last.x) for space in spaces) > 22.49
    assert min(abs(space.y - last.y) for space in spaces) > 22.49


def test_mats_share_pages_and_the_plan_and_count_agree_with_the_file(tmp_path):
    game = """
        players: 2..5
        components:
          mats: { kind: board, size: 130 x 90, per: player, front: mat }
          field: { kind: board, size: 380 x 250, grid: { columns: 4, rows: 2 } }
    """
    mat = 'background: "#faf0c8"\nelements: [{ text: "Seat {{ player }}", box: [5, 5, 50, 10] }]'
    write(tmp_path, {"game.yaml": game, "templates/mat.yaml": mat})
    pdf = Pdf(build(tmp_path) / "boards.pdf")
    # Two upright pages hold the field, and a page on its side holds two by two mats.
    assert len(pdf) == run_json("count", tmp_path)["sheets"] == 2 + 2
    assemblies = plan(tmp_path).assemblies
    assert assemblies[0][2:] == (range(1, 3), 1, 2)
    assert [mat.item.side.number for mat in assemblies[1:]] == [1, 2, 3, 4, 5]
    assert all(f"Seat {mat.item.side.number}" in pdf.text(mat.pages[0] - 1) for mat in assemblies[1:])
    mats = pdf.fills(2, GROUND)
    assert [sorted(mat.size) for mat in mats] == [pytest.approx([90, 130], abs=0.01)] * 4
    for one, other in combinations(mats, 2):
        assert (
            min(one.right - other.left, other.right - one.left, one.bottom - other.top, other.bottom - one.top) < 0.01
        )


def test_low_ink_keeps_the_words_and_drops_the_fills(tmp_path):
    game = field(tmp_path, "200 x 150", "track: { spaces: [Go, Jail] }")
    assert boards(game).fills(0, GROUND)
    pdf = boards(game, "--low-ink")
    assert not pdf.fills(0, GROUND)
    assert "Jail" in pdf.text()


def test_a_board_of_too_many_pages_is_refused_at_its_line(tmp_path):
    [found] = errors(field(tmp_path, "5000 x 5000"), "--paper", "a5")
    assert (found["code"], found["line"]) == ("too-large", 3)


@pytest.mark.parametrize(("size", "pages", "fewer"), [("A4", 2, 1), ("A3", 4, 2), ("400 x 300", 4, 2)])
def test_a_note_gives_the_slightly_smaller_size_that_saves_pages(tmp_path, size, pages, fewer):
    def built(size):
        game = field(tmp_path, size, spaces="")
        found = run_json("build", game, "-o", tmp_path / "out", "--only", "field")["diagnostics"]
        return len(Pdf(tmp_path / "out/boards.pdf")), [each for each in found if each["code"] == "board-pages"]

    taken, [note] = built(size)
    assert (taken, note["severity"]) == (pages, "note")
    width, height = map(int, re.match(r"size: (\d+) x (\d+) mm", note["hint"]).groups())
    assert f"would take {fewer} page" in note["hint"]
    assert built(f"{width} x {height}") == (fewer, [])
    assert built(f"{width + 1} x {height + 1}")[0] > fewer
