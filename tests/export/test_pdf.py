import pytest
from pypdf import PdfReader

from punchboard import api
from support import MM, Pdf, run_json, write

FILES = {
    "templates/f.yaml": '{background: "#000080", elements: [{text: "F{{ name }}", color: white}]}',
    "templates/b.yaml": 'elements: [{text: "B{{ name }}"}]',
    "templates/same.yaml": "elements: [{text: Same}]",
}
ITEMS = [{"name": "x", "count": 2}, {"name": "y", "count": 1}]


@pytest.fixture
def deck(export):
    def deck(*flags, codes=(), status=0, **keys):
        cards = {"a": {"front": "f", "back": "b", "items": ITEMS, **keys}}
        return export(cards, "--to", "pdf", *flags, files=FILES, codes=codes, status=status)

    return deck


def words(path):
    return [page.extract_text().strip() for page in PdfReader(path).pages]


@pytest.mark.parametrize(("flags", "bleed"), [((), 3.175), (("--bleed", "5"), 5), (("--bleed", "0"), 0)])
def test_a_page_is_the_trim_and_its_bleed(deck, flags, bleed):
    path = deck(*flags, size="trading").folder / "a.pdf"
    for page in PdfReader(path).pages:
        assert [side * MM for side in page["/TrimBox"]] == pytest.approx(
            [bleed, bleed, bleed + 63, bleed + 88], abs=0.001
        )
        assert [side * MM for side in page["/BleedBox"]] == pytest.approx(
            [0, 0, 63 + 2 * bleed, 88 + 2 * bleed], abs=0.001
        )
        assert list(page.mediabox) == list(page.bleedbox)
    image = Pdf(path).image().convert("RGB")
    right, bottom = image.width - 2, image.height - 2
    assert {image.getpixel(corner) for corner in [(0, 0), (right, 0), (0, bottom), (right, bottom)]} == {(0, 0, 128)}


@pytest.mark.parametrize(
    ("flags", "pages", "backs"),
    [
        ("", "Fx Bx Fx Bx Fy By", None),
        ("--backs before", "Bx Fx Bx Fx By Fy", None),
        ("--backs none", "Fx Fx Fy", None),
        ("--backs separate", "Fx Fx Fy", "Bx Bx By"),
        ("--copies list", "Fx Bx Fy By", None),
        ("--copies list --backs separate", "Fx Fy", "Bx By"),
    ],
)
def test_pages_come_in_the_order_asked_for_and_the_manifest_finds_them(deck, flags, pages, backs):
    done = deck(*flags.split())
    wanted = {"a.pdf": pages.split()} | ({"a.backs.pdf": backs.split()} if backs else {})
    assert {path.name: words(path) for path in done.folder.glob("*.pdf")} == wanted
    assert [(line["name"], line["count"]) for line in done.lines] == [("x", "2"), ("y", "1")]
    for line in done.lines:
        assert wanted[line["front"]][int(line["front_page"]) - 1] == "F" + line["name"]
        if "none" not in flags:
            assert wanted[line["back"]][int(line["back_page"]) - 1] == "B" + line["name"]


def test_a_shared_back_is_one_page_of_its_own_file(deck):
    done = deck("--backs", "separate", back="same")
    assert words(done.folder / "a.backs.pdf") == ["Same"]
    assert [line["back_page"] for line in done.lines] == ["1", "1"]


def test_a_piece_without_a_back_keeps_the_others_in_step(deck):
    done = deck(back="{{ rear }}", items=[{"name": "x", "rear": "none"}, {"name": "y", "rear": "b"}])
    assert words(done.folder / "a.pdf") == ["Fx", "", "Fy", "By"]


def test_a_deck_without_backs_is_only_fronts_and_says_so(export):
    done = export({"a": {"front": "f", "items": ITEMS}}, "--to", "pdf", files=FILES)
    assert words(done.folder / "a.pdf") == ["Fx", "Fx", "Fy"]
    assert done.messages("no-back")


@pytest.mark.parametrize(("left", "noted"), [(1, True), (3.3, False)])
def test_text_near_the_cut_of_a_card_is_noted(export, left, noted):
    files = {"templates/t.yaml": f"elements: [{{text: Hi, align: left, box: [{left}, 20, 40, 9]}}]"}
    done = export({"a": {"front": "t", "items": ["One"]}}, "--to", "pdf", files=files)
    assert done.messages("outside-safe-zone") == ['a: text is within 3 mm of the cut on "One"'] * noted


def test_a_standee_is_the_flat_strip_with_both_its_sides(export):
    done = export({"a": {"kind": "standee", "size": "20 x 30", "items": ["Knight"]}}, "--to", "pdf")
    (page,) = PdfReader(done.folder / "a.pdf").pages
    assert page.trimbox.height * MM >= 60


def test_the_ledger_replaces_removes_and_sets_aside_its_pdfs(deck):
    folder = deck("--backs", "separate").folder
    deck()
    assert [path.name for path in folder.glob("*.pdf")] == ["a.pdf"]
    (folder / "a.pdf").write_bytes(b"retouched")
    deck(codes=["set-aside"])
    assert (folder / "a.edited.pdf").read_bytes() == b"retouched"


def test_too_many_pages_are_refused_with_a_way_out(deck):
    items = [{"name": name, "count": 1000} for name in "abcdefghijk"]
    deck(items=items, status=1, codes=["too-large"])
    assert len(words(deck("--copies", "list", items=items).folder / "a.pdf")) == 22


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--to pdf --backs fold", "--backs"),
        ("--to pdf --copies 3", "--copies"),
        ("--to pdf --bleed wide", "--bleed"),
        ("--to pdf --pdfx", "--pdfx needs"),
        ("--to pdf --ink-limit 240", "--ink-limit needs"),
        ("--to pdf --ink-limit 24", "out of range"),
        ("--to pdf --cmyk absent.icc", "no file called"),
        ("--to png --bleed 0", "--bleed is only for --to pdf"),
        ("--to mpc --cmyk shop.icc", "--cmyk is only for --to pdf"),
    ],
)
def test_a_wrong_flag_is_named(tmp_path, flags, said):
    table = write(tmp_path, {"cards.csv": "name\nAce\n"}) / "cards.csv"
    (found,) = run_json("export", table, "-o", tmp_path / "out", *flags.split(), status=2)["diagnostics"]
    assert said in found["message"]
    assert found["hint"]


def test_the_flags_are_keywords_of_the_api(tmp_path):
    game = write(tmp_path, {"game.yaml": "components: {a: {back: plain, items: [{name: Ace, count: 5}]}}"})
    made = api.export(game, tmp_path / "out", to="pdf", bleed=2, backs="separate", copies="list")
    assert [(file.path.name, file.pages) for file in made.files] == [
        ("a.pdf", 1),
        ("a.backs.pdf", 1),
        ("manifest.csv", None),
    ]
