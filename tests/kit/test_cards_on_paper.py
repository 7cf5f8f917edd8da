"""Sizes, positions and backs, as read from the finished PDF."""

import itertools
import shutil

import pypdf
import pytest
from pytest import approx

from punchboard.pdf.objects import number
from support import Pdf, build, deck, errors, picture, run_json, write

PAPERS = {
    "a4": (210, 297),
    "letter": (215.9, 279.4),
    "a3": (297, 420),
    "legal": (215.9, 355.6),
    "tabloid": (279.4, 431.8),
    "200x320mm": (200, 320),
}
SIZES = {"poker": (63.5, 88.9), "tarot": (70, 120), "90x50mm": (90, 50)}
FLIPS = "long", "short"
TRUE = 0.05


def numbered(folder, cards, size="poker"):
    """Card n is filled (n, 0, 0), and its back (0, 0, n) within a white border of 2 mm.

    Each has a green mark, (n, 200, side), at its top centre.
    """
    face = """
        - {{ shape: rect, inset: {inset}, fill: "rgb({color})" }}
        - {{ shape: rect, box: [50% - 1, 2, 2, 2], fill: "rgb({{{{ n }}}}, 200, {side})" }}
    """
    return write(
        folder,
        {
            "game.yaml": f"components: {{ c: {{ combine: {{ n: 1..{cards} }}, size: {size}, front: f, back: b }} }}",
            "templates/f.yaml": face.format(color="{{ n }}, 0, 0", side=0, inset=0),
            "templates/b.yaml": face.format(color="0, 0, {{ n }}", side=1, inset=2),
        },
    )


def sheets(game, *flags):
    """With `--only`, no time goes on the checklist."""
    return Pdf(build(game, "--only", "c", *flags) / "components.pdf")


def by_color(pdf):
    return {ink.color: (page, ink) for page in range(len(pdf)) for ink in pdf.fills(page)}


def turned_over(point, page, flip):
    """Where a point on the front shows on the back, once the sheet is turned about that edge."""
    (x, y), (width, height) = point, page
    about_upright_edge = (flip == "long") == (height > width)
    return (width - x, y) if about_upright_edge else (x, height - y)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("size", SIZES)
def test_each_back_is_behind_its_front_and_both_are_true_to_size(tmp_path, paper, size):
    # The flips alternate like a chessboard, so that every paper and every size meets both.
    flip, mm = FLIPS[(list(PAPERS).index(paper) + list(SIZES).index(size)) % 2], SIZES[size]
    pdf = sheets(numbered(tmp_path, 37, size), "--paper", paper, "--flip", flip)
    found = by_color(pdf)
    for n in range(1, 38):
        (page, front), (other, back) = found[n, 0, 0], found[0, 0, n]
        assert (page % 2, other) == (0, page + 1)
        assert sorted(pdf.size(page)) == approx(PAPERS[paper], abs=TRUE)
        assert pdf.size(other) == pdf.size(page)
        assert front.size == approx(mm, abs=TRUE) and back.size == approx((mm[0] - 4, mm[1] - 4), abs=TRUE)
        assert back.center == approx(turned_over(front.center, pdf.size(page), flip), abs=TRUE)
        top, top_of_back = found[n, 200, 0][1].center, found[n, 200, 1][1].center
        assert top_of_back == approx(turned_over(top, pdf.size(page), flip), abs=TRUE)


@pytest.mark.parametrize("cards", range(1, 10))
def test_a_part_filled_sheet_keeps_the_centred_grid_of_nine(tmp_path, cards):
    paper, flip = ("a4", "letter")[cards % 2], FLIPS[cards // 2 % 2]
    pdf = sheets(numbered(tmp_path, cards), "--paper", paper, "--flip", flip)
    found, (width, height) = by_color(pdf), PAPERS[paper]
    assert len(pdf) == 2
    for n in range(cards):
        center = width / 2 + (n % 3 - 1) * 63.5, height / 2 + (n // 3 - 1) * 88.9
        assert found[n + 1, 0, 0][1].center == approx(center, abs=TRUE)
        assert found[0, 0, n + 1][1].center == approx(turned_over(center, PAPERS[paper], flip), abs=TRUE)


def test_back_offset_moves_only_the_backs(tmp_path):
    plain = by_color(Pdf(build(numbered(tmp_path, 2)) / "components.pdf"))
    moved = by_color(Pdf(build(tmp_path, "--back-offset", "1.5,-2") / "components.pdf"))
    x, y = plain[0, 0, 2][1].center
    assert moved[0, 0, 2][1].center == approx((x + 1.5, y - 2), abs=TRUE)
    assert moved[2, 0, 0][1].center == approx(plain[2, 0, 0][1].center, abs=TRUE)


def test_a_folded_back_lands_on_its_front(tmp_path):
    found = by_color(Pdf(build(numbered(tmp_path, 7), "--backs", "fold") / "components.pdf"))
    for n in range(1, 8):
        (page, front), (same, back) = found[n, 0, 0], found[0, 0, n]
        axis = int(abs(front.center[1] - back.center[1]) > TRUE)
        fold = (front.center[axis] + back.center[axis]) / 2
        top = list(found[n, 200, 0][1].center)
        top[axis] = 2 * fold - top[axis]
        assert page == same and front.center[1 - axis] == approx(back.center[1 - axis], abs=TRUE)
        assert found[n, 200, 1][1].center == approx(top, abs=TRUE)


def test_separate_backs_get_their_own_file_which_goes_when_they_do(tmp_path):
    out = build(numbered(tmp_path, 10), "--backs", "separate")
    fronts, backs = by_color(Pdf(out / "components.pdf")), by_color(Pdf(out / "backs.pdf"))
    assert (0, 0, 1) not in fronts and (1, 0, 0) not in backs
    assert backs[0, 0, 10][0] == fronts[10, 0, 0][0] == 1
    assert len(Pdf(build(tmp_path, "--backs", "none", warnings=["backs-left-out"]) / "components.pdf")) == 2
    assert not (out / "backs.pdf").exists()


@pytest.mark.parametrize(("around", "pitch"), [("piece", 63.5 + 4), ("grid", 63.5)])
def test_bleed_carries_the_face_beyond_the_cut(tmp_path, around, pitch):
    pdf = Pdf(build(numbered(tmp_path, 2), "--bleed", "2", "--bleed-around", around) / "components.pdf")
    (x, y), (next_x, _) = (by_color(pdf)[n, 0, 0][1].center for n in (1, 2))
    image = pdf.image(per_mm=10)
    assert next_x - x == approx(pitch, abs=TRUE)
    assert image.getpixel((int((x - 63.5 / 2 - 1.8) * 10), int(y * 10))) == (1, 0, 0)
    assert image.getpixel((int((x - 63.5 / 2 - 2.3) * 10), int(y * 10))) == (255, 255, 255)


def test_no_mark_crosses_a_face(tmp_path):
    game = deck(tmp_path, "background: yellow", "name,count\nAce,9\n")
    faces = Pdf(build(game) / "components.pdf").image().crop((41, 63, 799, 1125))  # the nine, less half a millimetre
    assert faces.getchannel("R").getextrema()[0] > 200


def test_each_sheet_is_named_and_asks_not_to_be_scaled(tmp_path):
    path = build(deck(tmp_path, "- text: x", "name,count\nAce,10\n", game="title: Harbour")) / "components.pdf"
    assert "Harbour · sheet 2 of 2" in Pdf(path).text(1) and "50 mm" in Pdf(path).text(1)
    assert pypdf.PdfReader(path).trailer["/Root"]["/ViewerPreferences"]["/PrintScaling"] == "/None"


def test_a_lone_table_gives_components_alone(tmp_path):
    write(tmp_path, {"cards.csv": "Name,Qty\nAce,10\n"})
    result = run_json("build", tmp_path / "cards.csv", "-o", tmp_path / "out")
    assert result["files"] == [{"path": (tmp_path / "out/components.pdf").as_posix(), "pages": 2}]
    assert any("Qty" in found["message"] and found["severity"] == "note" for found in result["diagnostics"])


def test_a_back_for_each_row(tmp_path):
    game = deck(tmp_path, "- text: x", "name,back\nAce,sun\nTwo,moon\nThree,\n", 'back: "{{ back }}"')
    write(game, {"templates/sun.yaml": "- text: Sun", "templates/moon.yaml": "- text: Moon"})
    pdf = Pdf(build(game) / "components.pdf")
    (sun,), (moon,) = pdf.find("Sun", 1), pdf.find("Moon", 1)
    assert sun.left - moon.left == approx(63.5, abs=0.5)


def test_only_picks_components_and_designs(tmp_path):
    game = deck(tmp_path, '- text: "{{ name }}"', "name\nAce\nCrab Apple\nPear\n")
    text = Pdf(build(game, "--only", "cards:crab apple", "--only", "cards:Pear") / "components.pdf").text()
    assert [name in text for name in ("Ace", "Crab Apple", "Pear")] == [False, True, True]
    result = run_json("build", game, "--only", "cards:Peer", status=2)
    assert result["diagnostics"][-1]["hint"] == 'did you mean "Pear"?'


def test_low_ink_keeps_the_words_and_drops_the_colour(tmp_path):
    game = deck(tmp_path, "background: navy\nelements: [{ text: Hello, color: white, size: 30, padding: 5 }]")
    pdf = Pdf(build(game, "--low-ink") / "components.pdf")
    (word,) = pdf.find("Hello")
    grey = pdf.image().convert("L")
    assert grey.getpixel((160, 300)) == 255
    assert grey.crop([4 * side for side in (word.left, word.top, word.right, word.bottom)]).getextrema()[0] < 60


def streams(path, subtype):
    reader = pypdf.PdfReader(path)
    objects = (reader.get_object(number) for number in reader.xref[0])
    return [found for found in objects if isinstance(found, dict) and found.get("/Subtype") == subtype]


def test_each_picture_and_repeated_face_is_stored_once(tmp_path):
    rows = "".join(f"Card {n},{'a' if n % 2 else 'copy'}.jpg,20\n" for n in range(4))
    game = deck(tmp_path, '[{ image: "{{ art }}" }, { text: "{{ name }}" }]', "name,art,count\n" + rows)
    write(game, dict.fromkeys(["a.jpg", "copy.jpg"], picture(kind="JPEG")))
    path = build(game) / "components.pdf"
    # Four faces, the ruler, and the second sheet, which repeats the first.
    assert (len(streams(path, "/Image")), len(streams(path, "/Form"))) == (1, 4 + 1 + 1)


def test_a_repeated_sheet_holds_what_the_first_does(tmp_path):
    game = deck(tmp_path, '- text: "{{ name }}"', "name,count\nAce,27\nTwo,18\n", "back: plain")
    pdf = Pdf(build(game) / "components.pdf")
    assert [len(pdf.find("Ace", page)) for page in range(0, 10, 2)] == [9, 9, 9, 0, 0]
    assert [len(pdf.find("Two", page)) for page in range(0, 10, 2)] == [0, 0, 0, 9, 9]
    for page in range(3, 10, 2):
        assert [ink.center for ink in pdf.fills(page)] == [approx(ink.center, abs=0.01) for ink in pdf.fills(1)] != []


def test_a_large_photo_is_reduced_to_print_resolution(tmp_path):
    game = write(
        deck(tmp_path, "- { image: a.jpg, box: [0, 0, 2 in, 2 in] }"), {"a.jpg": picture((3000, 3000), kind="JPEG")}
    )
    (image,) = streams(build(game) / "components.pdf", "/Image")
    assert image["/Width"] == approx(2 * 300, abs=1)


def test_the_same_game_gives_the_same_bytes_wherever_it_lies(tmp_path):
    first = write(tmp_path / "one/game", {"game.yaml": "title: T\ncomponents: { c: { data: c.csv, back: plain } }"})
    write(
        first,
        {"c.csv": "Name,Type,Art,Text\nÉcu,A,a.png,**Two** :coin:\nВолк,B,a.png,x\n", "a.png": picture((900, 900))},
    )
    second = shutil.copytree(first, tmp_path / "ünd two/other")
    for ours, theirs in itertools.zip_longest(*(sorted(build(game).iterdir()) for game in (first, second))):
        assert ours.read_bytes() == theirs.read_bytes()


def test_a_failed_build_leaves_the_last_one_whole(tmp_path):
    game = deck(tmp_path, '- text: "{{ name }}"')
    before = (build(game) / "components.pdf").read_bytes()
    write(game, {"templates/face.yaml": '- text: "{{ nmae }}"'})
    assert errors(game)[0]["code"] == "unknown-column"
    assert (game / "out/components.pdf").read_bytes() == before


@pytest.mark.parametrize("offset", [(0, 0), (1.5, -0.5)])
@pytest.mark.parametrize("flip", ["long", "short"])
def test_the_calibration_scale_reads_the_offset_that_was_applied(tmp_path, flip, offset):
    run_json("calibrate", "-o", tmp_path, "--flip", flip, "--back-offset", "{},{}".format(*offset))
    pdf = Pdf(tmp_path / "calibration.pdf")
    # On a true printer the cross shows at the page's centre, where each scale must read 0 whatever was applied.
    zeros = [zero.center for zero in pdf.find("0", 1) if abs(zero.center[0] - 105) < 40 > abs(zero.center[1] - 148.5)]
    assert len(pdf) == 2 and len(zeros) == 2
    assert min(zeros, key=lambda at: at[1])[0] == approx(105, abs=0.1)
    assert min(zeros)[1] == approx(148.5, abs=0.1)


def test_a_zero_is_written_alike_whatever_its_sign():
    assert [number(value) for value in (0.0, -0.0, -0.0001, -0.5)] == ["0", "0", "0", "-0.5"]
