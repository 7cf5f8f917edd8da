"""The print area: sheets, kits and exports, which are made in another process."""

import io
import zipfile
from contextlib import closing

import pypdfium2
import yaml

from punchboard import api
from punchboard.export.exporting import TARGETS
from punchboard.game.printing import PRINT_KEYS
from punchboard.preview.state import DRAWING
from support import pdftotext

GAME = {
    "game.yaml": "title: Orchard\ncomponents:\n  fruit: { data: fruit.csv, back: plain }\n",
    "fruit.csv": "name,count,cost\nApple,8,1\nPear,2,2\n",
    "rulebook.md": "# Orchard\n\nPick the ripest.\n",
}


def finished(served, job):
    while job["state"] == "running":
        job = served.get("/api/print/job", job=job["id"])
    return job


def make(served, product, **options):
    return finished(served, served.post("/api/print/make", {"product": product, **options}))


def test_every_setting_and_target_is_offered_and_every_product_is_made(serve):
    served = serve(GAME)
    overview = served.get("/api/print/overview")
    assert [field["key"] for field in overview["fields"]] == list(PRINT_KEYS)
    assert [target["name"] for target in overview["exports"]] == list(TARGETS)
    names = {"rulebook": "rulebook.pdf", "booklet": "rulebook-booklet.pdf", "web-page": "rulebook.html"}
    for product, name in {**names, "calibration": "calibration.pdf"}.items():
        assert [file["path"] for file in make(served, product)["files"]] == [f"output/game/{name}"]
    for target in overview["exports"]:
        job = make(served, "export", to=target["name"])
        assert job["state"] == "done", job
        archive = zipfile.ZipFile(io.BytesIO(served.request(f"/api/print/download?job={job['id']}")[1]))
        written = served.folder / "output/game" / target["name"]
        assert len(archive.namelist()) == len(job["files"])
        assert all(archive.read(name) == (written / name).read_bytes() for name in archive.namelist())


def test_a_shops_options_reach_its_pdf_and_its_profile_must_be_in_the_game(serve):
    served = serve(GAME)
    job = make(served, "export", to="pdf", options={"bleed": "0.25 in", "backs": "none", "copies": "list"})
    (file,) = (file["path"] for file in job["files"] if file["path"].endswith(".pdf"))
    # Each of the two designs is 2.5 x 3.5 inches, with a quarter inch all round.
    assert [page.size for page in pixels(served.folder / file)] == [(216, 288)] * 2
    asked = {"product": "export", "to": "pdf", "options": {"cmyk": "../shop.icc"}}
    assert served.refused("/api/print/make", asked)["code"] == "outside-folder"


def test_a_faulty_game_gives_its_reasons_and_then_a_draft(serve):
    served = serve({**GAME, "game.yaml": GAME["game.yaml"] + "checks: [count(fruit) == 11]\n"})
    job = make(served, "kit")
    assert (job["state"], [found["code"] for found in job["problems"]]) == ("failed", ["check-failed"])
    assert not (served.folder / "output").exists()
    assert make(served, "kit", draft=True)["state"] == "done"

    own = served.folder / "output/game/components.pdf"
    own.write_text("my own notes")
    assert [found["code"] for found in make(served, "kit", draft=True)["problems"]][-1] == "cannot-write"
    assert own.read_text() == "my own notes"
    assert make(served, "kit", draft=True, force=True)["state"] == "done"


def test_long_work_shows_its_progress_and_a_cancelled_export_leaves_nothing(serve):
    served = serve({"game.yaml": "components:\n  cards: { combine: { number: 1..200 } }\n"})
    job = served.post("/api/print/make", {"product": "export", "to": "png", "options": {"dpi": 600}})
    assert served.refused("/api/print/make", {"product": "kit"})["code"] == "conflict"
    while not any((served.folder / "output").rglob("*.*")):
        job = served.get("/api/print/job", job=job["id"])
        assert job["state"] == "running"
    assert 0 <= job["progress"]["done"] < job["progress"]["total"]
    assert served.post("/api/print/cancel", {"job": job["id"]})["state"] == "cancelled"
    assert [path for path in (served.folder / "output").rglob("*") if path.is_file()] == []


def pixels(path):
    """Draw each page at 72 dpi. The editor in this process may be drawing too, and PDFium is not thread-safe."""
    with DRAWING, closing(pypdfium2.PdfDocument(path.read_bytes())) as pdf:
        return [page.render().to_pil().copy() for page in pdf]


def download(page, name):
    with page.expect_download() as arriving:
        page.get_by_role("link", name=name).click()
    return arriving.value.path()


def test_a_kit_is_set_up_printed_recorded_and_reprinted(serve, visit, tmp_path):
    served = serve(GAME)
    page = visit(served, "print")
    # Nine poker cards fit a sheet, so ten take two, each with a back.
    page.get_by_role("img", name="Pieces: Sheet 2, back").wait_for()
    page.get_by_label("Paper", exact=True).select_option("letter")
    page.get_by_label("Backs", exact=True).select_option("No backs")
    page.get_by_role("heading", name="Pieces 2 pages").wait_for()
    page.wait_for_function("() => document.querySelector('.print-pages img').naturalWidth > 0")
    assert yaml.safe_load((served.folder / "game.yaml").read_text())["print"] == {"paper": "letter", "backs": "none"}
    assert page.get_by_role("button", name="Only what changed").is_disabled()

    page.get_by_role("button", name="Make the PDF").click()
    kit = download(page, "components.pdf")
    assert [page.size for page in pixels(kit)] == [(612, 792)] * 2
    page.get_by_role("button", name="I have printed this").click()
    page.get_by_text("10 pieces recorded as printed").wait_for()
    api.build(served.folder, tmp_path / "by-command")
    assert pixels(kit) == pixels(tmp_path / "by-command/components.pdf")

    (served.folder / "fruit.csv").write_text(GAME["fruit.csv"].replace("Pear,2,2", "Pear,2,3"))
    page.get_by_role("button", name="Only what changed").click()
    page.get_by_text("2 × Pear cost 2 -> 3").wait_for()
    words = pdftotext(download(page, "components.pdf"))
    assert (words.count("Pear"), words.count("Apple")) == (2, 0)
    served.post("/api/undo")
    assert not (served.folder / "printed.yaml").exists()


def test_a_seed_reaches_the_online_table(serve, tmp_path):
    served = serve(GAME)
    (file,) = make(served, "export", to="vtt", options={"seed": 7, "dpi": 20})["files"]
    (direct,) = api.export(served.folder, tmp_path / "direct", to="vtt", seed=7, dpi=20).files
    assert (served.folder / file["path"]).read_bytes() == direct.path.read_bytes()


def test_the_notes_on_a_kit_do_not_ask_for_yaml(serve, visit):
    rows = "My deck\n\nName,Cost,Count\nImp,1,2\nOrc,2,1\n"
    page = visit(serve({"game.yaml": "components:\n  cards: { data: cards.csv }\n", "cards.csv": rows}), "print")
    page.get_by_role("button", name="Make the PDF").click()
    note = page.get_by_role("complementary", name="Your files").get_by_role("listitem").filter(has_text="My deck")
    assert "under data" not in note.inner_text()
