"""Whatever is asked for, the printed sheets can be turned over, folded and cut."""

import math
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from pytest import approx

from punchboard.diagnostics import Report
from punchboard.geometry import Box, corners, rotation
from punchboard.language.units import PAPERS, PIECE_SIZES, Size
from punchboard.sheets.imposition import impose
from punchboard.sheets.model import Batch, PrintSettings

SLACK = 1e-4
SHAPES = ["rect", "circle", "hex", "hex-flat"]
HOME_PAPERS = [PAPERS[name] for name in ("a4", "letter", "a5", "a3", "legal", "tabloid")]


def sized(shape, across):
    points = across / math.cos(math.pi / 6)
    return {"hex": Size(across, points), "hex-flat": Size(points, across)}.get(shape, Size(across, across))


@st.composite
def any_batch(draw):
    kind = draw(st.sampled_from(["card", "tile", "token", "token", "standee", "box"]))
    shape = draw(st.sampled_from(SHAPES)) if kind in ("card", "tile", "token") else "rect"
    size = sized(shape, draw(st.sampled_from([20, 40]) | st.floats(12, 110)))
    if shape == "rect":
        size = draw(st.just(PIECE_SIZES["poker"]) | st.builds(Size, st.integers(10, 90), st.integers(10, 220)))
    return Batch("Pieces", kind, shape, size, draw(st.integers(0, 16)), draw(st.booleans()))


jobs = st.lists(any_batch(), min_size=1, max_size=6)
setups = st.builds(
    lambda **chosen: PrintSettings(**chosen),  # Given a named tuple itself, Hypothesis ignores its defaults.
    paper=st.sampled_from([*HOME_PAPERS, Size(200, 200)]),
    backs=st.sampled_from(["duplex", "fold", "separate", "none"]),
    flip=st.sampled_from(["long", "short"]),
    bleed=st.sampled_from([0, 1, 3.175]),
    bleed_around=st.sampled_from(["piece", "grid"]),
    gap=st.sampled_from([0, 0, 2]),
    margin=st.sampled_from([6.35, 0, 4, 12]),
    marks=st.sampled_from(["crop", "outline"]),
)


def polygon(slot, batches, bleed=False):
    shape, (width, height) = batches[slot.batch].shape, batches[slot.batch].size
    box = Box(slot.x - width / 2, slot.y - height / 2, width, height)
    if bleed and shape == "rect":
        box = box.inset(*(-edge for edge in slot.bleed))
    elif bleed:
        assert len(set(slot.bleed)) == 1
        scale = slot.bleed[0] / min(width, height)
        box = box.inset(*[-width * scale, -height * scale] * 2)
    turn = rotation(slot.angle, (slot.x, slot.y))
    return [turn.apply(*corner) for corner in corners(shape, box)]


def span(points, normal):
    distances = [x * normal[0] + y * normal[1] for x, y in points]
    return min(distances), max(distances)


def normals(points):
    for (x1, y1), (x2, y2) in zip(points, [*points[1:], points[0]], strict=True):
        length = math.hypot(x2 - x1, y2 - y1)
        yield (y2 - y1) / length, (x1 - x2) / length


def apart(one, other, by=0):
    """Convex figures are apart if some edge separates them."""

    def separates(normal):
        (low, high), (start, end) = span(one, normal), span(other, normal)
        return max(start - high, low - end) >= by - SLACK

    return separates((1, 0)) or separates((0, 1)) or any(map(separates, [*normals(one), *normals(other)]))


def turned_over(page, settings):
    """Takes a point of a back to the point of the front page that it lies behind."""
    width, height = page.size
    folds = [mark.points for mark in page.marks if mark.kind == "fold"]
    if folds:
        (((x1, y1), (x2, _)),) = folds
        return (lambda x, y: (2 * x1 - x, y)) if x1 == x2 else (lambda x, y: (x, 2 * y1 - y))
    hinge_is_upright = (height >= width) if settings.flip == "long" else (height < width)
    return (lambda x, y: (width - x, y)) if hinge_is_upright else (lambda x, y: (x, height - y))


def check_backs(batches, settings):
    pages = impose(batches, settings, Report())
    for front_page in (page for page in pages if not page.back):
        slots = [slot for page in pages if page.sheet == front_page.sheet for slot in page.slots]
        assert {page.size for page in pages if page.sheet == front_page.sheet} == {front_page.size}
        fronts = {slot[:2]: slot for slot in slots if not slot.back}
        backs = [slot for slot in slots if slot.back]
        wanted = [key for key in fronts if batches[key[0]].backs and settings.backs != "none"]
        assert [slot[:2] for slot in backs] == wanted
        through = turned_over(front_page, settings)
        for back in backs:
            front = fronts[back[:2]]
            # A card turned over sideways has the top left of its back behind the top right of its front.
            for x, y in ((0, 0), (-10, -20), (10, 5)):
                seen = through(*rotation(back.angle, back[3:5]).apply(back.x + x, back.y + y))
                assert seen == approx(rotation(front.angle, front[3:5]).apply(front.x - x, front.y + y), abs=SLACK)
            behind = [through(*point) for point in polygon(back, batches, bleed=True)]
            for normal in ((1, 0), (0, 1)):
                assert span(behind, normal) == approx(span(polygon(front, batches, bleed=True), normal), abs=SLACK)
    return pages


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("backs", "flip"), [("duplex", "long"), ("duplex", "short"), ("fold", "long")])
@pytest.mark.parametrize("paper", HOME_PAPERS, ids=str)
def test_backs_line_up_on_every_paper(paper, backs, flip, shape):
    size = PIECE_SIZES["poker"] if shape == "rect" else sized(shape, 55)
    pages = check_backs([Batch("Pieces", "card", shape, size, 23, True)], PrintSettings(paper, backs, flip))
    assert sum(slot.back for page in pages for slot in page.slots) == 23


@given(jobs, setups)
def test_each_back_is_behind_its_front_and_upright(batches, settings):
    pages = check_backs(batches, settings)
    for page in pages:
        assert not (page.back and (page.marks or page.outlined))
    if settings.backs == "duplex" and any(page.back for page in pages):
        assert [(page.sheet, page.back) for page in pages] == [(n // 2 + 1, n % 2 == 1) for n in range(len(pages))]
        assert pages[-1].slots
    else:
        assert all(page.slots for page in pages)
    backed = [page.sheet for page in pages if page.back and page.slots]
    assert backed == list(range(1, len(backed) + 1))


@given(jobs, setups)
def test_every_piece_is_printed_once_or_reported(batches, settings):
    report = Report()
    pages = impose(batches, settings, report)
    missing = False
    for number, batch in enumerate(batches):
        printed = [slot.piece for page in pages for slot in page.slots if slot.batch == number and not slot.back]
        assert printed in ([], list(range(batch.count)))
        missing |= len(printed) < batch.count
    assert report.failed == missing
    for page in pages:
        assert len({batches[slot.batch].kind == "card" for slot in page.slots}) <= 1


@hypothesis_settings(max_examples=150)
@given(jobs, setups)
def test_nothing_covers_a_face_or_enters_the_margin(batches, settings):
    for page in impose(batches, settings, Report()):
        figures = [(polygon(slot, batches), polygon(slot, batches, bleed=True)) for slot in page.slots]
        for _, inked in figures:
            for normal, side in zip(((1, 0), (0, 1)), page.size, strict=True):
                low, high = span(inked, normal)
                assert settings.margin - SLACK <= low < high <= side - settings.margin + SLACK
        for (face, inked), (other_face, other_inked) in combinations(figures, 2):
            assert apart(face, other_inked)
            assert apart(inked, other_face)


@hypothesis_settings(max_examples=150)
@given(jobs, setups)
def test_marks_and_captions_touch_no_piece(batches, settings):
    for page in impose(batches, settings, Report()):
        inked = [polygon(slot, batches, bleed=True) for slot in page.slots]
        for mark in page.marks:
            assert all(apart(mark.points, figure) for figure in inked)
            assert all(-SLACK <= x <= page.size[0] + SLACK and -SLACK <= y <= page.size[1] + SLACK for x, y in mark[1])
        if caption := page.caption:
            assert min(caption.width, caption.height) >= 3 - SLACK
            assert min(*caption[:2], page.size[0] - caption.right, page.size[1] - caption.bottom) >= 4 - SLACK
            assert all(apart(caption.corners, figure) for figure in [*inked, *(mark.points for mark in page.marks)])


def is_clear(normal, offset, faces):
    return not any(low + SLACK < offset < high - SLACK for low, high in (span(face, normal) for face in faces))


@given(jobs, setups)
def test_each_mark_shows_a_cut_that_harms_no_piece(batches, settings):
    for page in impose(batches, settings, Report()):
        faces = [polygon(slot, batches) for slot in page.slots if not slot.back]
        for mark in (mark for mark in page.marks if mark.kind == "cut"):
            normal = next(normals(mark.points))
            offset = span(mark.points, normal)[0]
            assert is_clear(normal, offset, faces)
            assert any(abs(end - offset) < SLACK for face in faces for end in span(face, normal))


def separable(faces):
    """Whether straight cuts from edge to edge, of the sheet and then of its parts, free every piece."""
    if len(faces) < 2:
        return True
    for degrees in (90, 0, 30, 60, 120, 150):
        normal = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        spans = sorted((span(face, normal), face) for face in faces)
        reached = -math.inf
        for number, ((low, high), _) in enumerate(spans):
            if number and low > reached - SLACK:
                return all(separable([face for _, face in part]) for part in (spans[:number], spans[number:]))
            reached = max(reached, high)
    return False


@hypothesis_settings(max_examples=150)
@given(jobs, setups)
def test_straight_cuts_free_every_piece(batches, settings):
    for page in impose(batches, settings, Report()):
        assert separable([polygon(slot, batches) for slot in page.slots])


@given(st.sampled_from(["hex", "hex-flat"]), st.integers(20, 45), st.integers(1, 40), setups)
def test_every_edge_of_a_hexagon_runs_right_across_the_sheet(shape, across, count, settings):
    batches = [Batch("Hexes", "tile", shape, sized(shape, across), count)]
    faces = [polygon(slot, batches) for slot in impose(batches, settings, Report())[0].slots]
    for face in faces:
        for normal in normals(face):
            assert is_clear(normal, span(face, normal)[1], faces)
