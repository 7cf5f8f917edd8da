"""`--cutter`: the finished files, read back by other programs, agree with the printed sheets."""

import math
import re
from xml.etree import ElementTree

import ezdxf
import numpy
import pytest
from fontTools.pens.boundsPen import BoundsPen
from fontTools.svgLib.path import parse_path
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from punchboard import api
from punchboard.diagnostics import Report
from punchboard.kit.cut_lines import net_outline
from punchboard.language.units import PAPERS, Size
from punchboard.layout.folded import nets
from punchboard.sheets.imposition import impose
from punchboard.sheets.model import Batch, PrintSettings
from support import GAMES, Pdf, run_json, write

SHAPES = """
components:
  cards: { front: red, back: red, items: [{ name: A, count: 10 }] }
  discs: { kind: token, shape: circle, size: 30, front: red, items: [{ name: B, count: 3 }] }
  hexes: { kind: tile, shape: hex, size: 40, front: red, items: [{ name: C, count: 5 }] }
  flats: { kind: tile, shape: hex-flat, size: 30, front: red, items: [{ name: D, count: 2 }] }
  chits: { kind: token, shape: rect, size: 16 x 24, front: red, items: [{ name: E, count: 2 }] }
"""
FOLDED = """
components:
  cards: { front: red, items: [{ name: A, count: 40 }] }
  heroes: { kind: standee, size: 20 x 30, front: red, items: [F] }
  tuck: { kind: box, holds: cards, front: red }
  pocket: { kind: box, holds: cards, style: wrapper, pieces: 1, front: red }
"""
PER_MM = 20


def game(folder, text=SHAPES):
    return write(folder, {"game.yaml": text, "templates/red.yaml": "background: red"})


def built(folder, text, *flags):
    run_json("build", game(folder, text), "-o", folder / "out", *flags)
    return folder / "out"


def drawing(out, sheet, height, layer="CUT"):
    """The figures of a sheet's DXF file, with y running down."""
    for path in out.glob("*.dxf"):
        numbers = [int(number) for number in re.findall(r"\d+", path.name)]
        if numbers[0] <= sheet <= numbers[-1]:
            document = ezdxf.readfile(path)
            assert not document.audit().has_errors
            lines = document.modelspace().query(f'POLYLINE[layer=="{layer}"]')
            assert all(line.is_closed == (layer == "CUT") for line in lines)
            return [[(point.x, height - point.y) for point in line.points()] for line in lines]
    raise AssertionError(f"no file cuts sheet {sheet}")


def edges(figure):
    return zip(figure, figure[1:] + figure[:1], strict=True)


def area(figure):
    return abs(sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in edges(figure))) / 2


def bounds(figure):
    xs, ys = zip(*figure, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def beside(start, end, distance, share=0.5):
    """A point that far outside an edge of a clockwise figure."""
    (x1, y1), (x2, y2), step = start, end, distance / math.dist(start, end)
    return x1 + (x2 - x1) * share + (y2 - y1) * step, y1 + (y2 - y1) * share - (x2 - x1) * step


def pixel(image, point):
    return image.getpixel((int(point[0] * PER_MM), int(point[1] * PER_MM)))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_cuts_lie_on_the_printed_edges_to_a_tenth_of_a_millimetre(tmp_path, paper):
    text = SHAPES + "print: { cutter: silhouette, corner_radius: 0, bleed: 0, backs: none }"
    out = built(tmp_path, text, "--paper", paper)
    pdf, pieces = Pdf(out / "components.pdf"), 0
    for page in range(len(pdf)):
        image = pdf.image(page, PER_MM)
        for figure in drawing(out, page + 1, pdf.size(page)[1]):
            pieces += 1
            for start, end in edges(figure):
                assert pixel(image, beside(start, end, -0.1))[1] < 128
                assert pixel(image, beside(start, end, 0.1))[1] > 128
    assert pieces == 22


def test_each_shape_has_its_area_and_the_svg_matches(tmp_path):
    out = built(tmp_path, SHAPES, "--cutter", "silhouette", "--backs", "none")
    sheets = len(Pdf(out / "components.pdf"))
    areas = sorted(area(figure) for sheet in range(sheets) for figure in drawing(out, sheet + 1, 297))
    corners, hexagon = 4 - math.pi, math.sqrt(3) / 2
    wanted = [16 * 24 - corners * 2**2] * 2 + [math.pi * 15**2] * 3 + [hexagon * 30**2] * 2 + [hexagon * 40**2] * 5
    assert areas == pytest.approx([*wanted, *[63.5 * 88.9 - corners * 3**2] * 10], abs=0.7)
    for path in out.glob("*.svg"):
        root = ElementTree.parse(path).getroot()
        assert (root.get("width"), root.get("height"), root.get("viewBox")) == ("210mm", "297mm", "0 0 210 297")
        figures = drawing(out, int(re.search(r"\d+", path.name)[0]), 297)
        for element, figure in zip(root.find("*[@id='cut']"), figures, strict=True):
            parse_path(element.get("d"), pen := BoundsPen(None))
            assert pen.bounds == pytest.approx(bounds(figure), abs=0.01)
        left, top, right, bottom = bounds([point for figure in figures for point in figure])
        assert (left + right, top + bottom) == pytest.approx((210, 297), abs=0.01)


def test_folded_pieces_are_cut_round_once_and_their_folds_kept_apart(tmp_path):
    only = ["--only", "heroes", "--only", "tuck", "--only", "pocket"]
    out = built(tmp_path, FOLDED, "--cutter", "silhouette", "--bleed", 0, *only)
    pdf, cuts, folds = Pdf(out / "components.pdf"), [], []
    for page in range(len(pdf)):
        image = pdf.image(page, PER_MM)
        for figure in drawing(out, page + 1, 297):
            cuts.append(figure)
            # A box has a black line 0.2 mm wide along its cuts.
            for start, end in edges(figure) if len(figure) > 4 else ():
                assert max(pixel(image, beside(start, end, 0))) < 110
        for start, end in drawing(out, page + 1, 297, "FOLD"):
            folds.append((start, end))
            dashes = [max(pixel(image, beside(start, end, 0, step / 50))) < 128 for step in range(50)]
            assert 15 < sum(dashes) < 45
    # A standee has 3 folds, a tuck box's 13 panels have 12, and a flat wrapper's 4 have 3.
    assert (len(cuts), len(folds)) == (3, 3 + 12 + 3)
    assert min(map(area, cuts)) == pytest.approx(20 * 2 * 30 * 1.45, abs=0.1)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sampled_from([nets.tuck_box, nets.wrapper]), st.floats(10, 120), st.floats(10, 150), st.floats(0.1, 80))
def test_a_nets_outline_holds_exactly_its_panels(fold, width, height, stack):
    net = fold(Size(width, height), stack)
    assert area(net_outline(net)) == pytest.approx(sum(area(list(panel.outline)) for panel in net.panels))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_marks_are_on_the_fronts_alone_with_clear_paper_round_them(tmp_path, paper):
    out = built(tmp_path, SHAPES, "--cutter", "silhouette", "--paper", paper)
    pdf = Pdf(out / "components.pdf")
    assert len(drawing(out, 1, 0)) == 8
    for page in range(len(pdf)):
        width, height = pdf.size(page)
        assert (width, height) == pytest.approx(PAPERS[paper], abs=0.01)
        marks = [(ink.left, ink.top, ink.right, ink.bottom) for ink in pdf.fills(page, (0, 0, 0))]
        if page % 2:
            assert not marks
            continue
        wanted = [(10, 10, 15, 15), (width - 15, 9.75, width - 9.75, 15), (9.75, height - 15, 15, height - 9.75)]
        assert marks == [pytest.approx(box, abs=0.01) for box in wanted]
        image = pdf.image(page, 5)
        for box in wanted:
            image.paste("white", [round(5 * side) + 2 * way for side, way in zip(box, (-1, -1, 1, 1), strict=True)])
            near = [round(5 * side) + 13 * way for side, way in zip(box, (-1, -1, 1, 1), strict=True)]
            assert image.crop(near).convert("L").getextrema() == (255, 255)


BATCHES = st.lists(
    st.tuples(st.sampled_from(["card", "token"]), st.integers(12, 100), st.integers(12, 100), st.integers(1, 25)),
    min_size=1,
    max_size=4,
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(BATCHES, st.sampled_from(["a4", "letter"]), st.sampled_from(["silhouette", "cricut"]))
def test_any_pieces_lie_apart_and_within_the_machines_reach(pieces, paper, cutter):
    batches = [Batch("a", kind, "rect", Size(w, h), count) for kind, w, h, count in pieces]
    pages = impose(batches, PrintSettings(PAPERS[paper], cutter=cutter), Report())
    assert sum(len(page.slots) for page in pages) == sum(batch.count for batch in batches)
    reach = {"a4": (7.2 * 25.4, 10.62 * 25.4), "letter": (7.44 * 25.4, 9.94 * 25.4)}[paper]
    for page in pages:
        boxes = []
        for slot in page.slots:
            w, h = batches[slot.batch].size[:: -1 if slot.angle else 1]
            # Pieces lie about the middle, so these are distances from it.
            x, y = slot.x - page.size.width / 2, slot.y - page.size.height / 2
            assert all(max(abs(x - a) - (w + c) / 2, abs(y - b) - (h + d) / 2) > 0.999 for a, b, c, d in boxes)
            boxes.append((x, y, w, h))
            if cutter == "cricut":
                assert min(reach[0] - 2 * abs(x) - w, reach[1] - 2 * abs(y) - h) > -0.001
            else:
                edge = page.size.width / 2 - abs(x) - w / 2, page.size.height / 2 - abs(y) - h / 2
                assert min(edge) > 9.999
                assert max(edge) > 17.999


def test_cricut_sheets_are_clear_but_for_the_pieces(tmp_path):
    out = built(tmp_path, SHAPES, "--cutter", "cricut", "--paper", "letter", "--bleed", 3)
    assert api.count(tmp_path, cutter="cricut", paper="letter").sheets == len(list(out.glob("*.png")))
    inked = {False: 0, True: 0}
    for path in out.glob("*.png"):
        image = Image.open(path)
        width = float(re.search(r"([\d.]+)mm-wide", path.name)[1])
        assert image.width / 300 * 25.4 == pytest.approx(width, abs=0.1)
        assert image.width <= 7.44 * 300
        assert image.height <= 9.94 * 300
        assert image.getchannel("A").getbbox() == (0, 0, *image.size)
        pixels = numpy.asarray(image)
        assert (pixels[pixels[..., 3] == 255][:, 1] > 128).mean() < 0.001
        inked["back" in path.name] += pixels[..., 3].sum() / 255 * (25.4 / 300) ** 2
    cards = 10 * (63.5 * 88.9 - (4 - math.pi) * 9)
    others = 3 * math.pi * 15**2 + math.sqrt(3) / 2 * (5 * 40**2 + 2 * 30**2) + 2 * 16 * 24
    assert (inked[False], inked[True]) == pytest.approx((cards + others, cards), rel=0.003)


def test_count_agrees_with_the_build(tmp_path):
    files = api.build(GAMES / "harbour", tmp_path, cutter="silhouette", backs="separate").files
    pages = sum(file.pages for file in files if file.path.stem in ("components", "backs", "boards"))
    assert run_json("count", GAMES / "harbour", "--cutter", "silhouette", "--backs", "separate")["sheets"] == pages


@pytest.mark.parametrize(("cutter", "backs"), [("silhouette", "duplex"), ("cricut", "separate")])
def test_each_machine_has_its_usual_backs(tmp_path, cutter, backs):
    def files(**options):
        made = api.build(game(tmp_path), tmp_path / "out", cutter=cutter, **options)
        return {file.path.name: file.path.read_bytes() for file in made.files}

    assert files() == files(backs=backs)


def test_folded_backs_print_separately_and_that_is_said(tmp_path):
    made = api.build(game(tmp_path), tmp_path / "out", cutter="silhouette", backs="fold")
    assert "backs-separate" in [found.code for found in made.diagnostics]
    assert (tmp_path / "out" / "backs.pdf").exists()


def test_a_piece_beyond_the_machines_reach_is_refused(tmp_path):
    with pytest.raises(api.GameError) as raised:
        api.build(game(tmp_path, "components:\n  mat: { size: 190 x 270 }"), tmp_path / "out", cutter="cricut")
    assert "--cutter none" in raised.value.diagnostics[-1].hint


@pytest.mark.parametrize(("cutter", "ending"), [("silhouette", "dxf"), ("silhouette", "svg"), ("cricut", "png")])
def test_stale_files_go_and_retouched_ones_stay(tmp_path, cutter, ending):
    folder, out = game(tmp_path, "components:\n  a: { kind: token, front: red }"), tmp_path / "out"
    for _ in range(2):
        api.build(folder, out, cutter=cutter)
    (path,) = out.glob(f"*.{ending}")
    first = path.read_bytes()
    api.build(folder, out)
    assert {file.suffix for file in out.iterdir()} == {".pdf"}

    middle = len(first) // 2
    retouched = first[:middle] + bytes([first[middle] ^ 1]) + first[middle + 1 :]
    path.write_bytes(retouched)
    with pytest.raises(api.GameError, match="in the way"):
        api.build(folder, out, cutter=cutter)
    assert "left-as-it-was" in [found.code for found in api.build(folder, out).diagnostics]
    assert path.read_bytes() == retouched
    api.build(folder, out, cutter=cutter, force=True)
    assert path.read_bytes() == first
