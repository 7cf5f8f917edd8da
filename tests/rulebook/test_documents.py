"""A game's further documents, and a piece shown on another piece."""

from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from punchboard.game.loading import LoadOptions
from punchboard.kit.plan import KitOptions
from punchboard.preview.session import Preview
from punchboard.preview.snapshot import Subject
from punchboard.preview.state import PreviewState
from support import Pdf, problems, run_json, write

GAME = """title: Grove
components:
  fruit: { items: [{ name: Quince, text: Plant it last. }] }
  aids: { front: aid, items: [{ name: Aid }] }
documents:
  scenarios: docs/scenes.md
  sell-sheet: { pages: 1 }
"""
AID = 'elements:\n  - { image: "{{ picture(%s) }}", box: [5, 5, 40, 56] }\n'


@pytest.fixture
def game(tmp_path):
    files = {"rulebook.md": "Rake.", "docs/scenes.md": "A hard frost.", "sell-sheet.md": "Buy {{ title }}."}
    return write(tmp_path / "grove", {"game.yaml": GAME, "templates/aid.yaml": AID % "fruit, name='Quince'", **files})


def names(result):
    return {file["path"].split("/")[-1] for file in result["files"]}


def test_each_document_is_built_and_reprinted_by_itself(game, tmp_path):
    assert {"rulebook.pdf", "scenarios.pdf", "sell-sheet.pdf"} < names(run_json("build", game, "-o", tmp_path / "out"))
    assert "Buy Grove." in Pdf(tmp_path / "out/sell-sheet.pdf").text()
    assert "scenarios.pdf" in Pdf(tmp_path / "out/checklist.pdf").text()
    run_json("printed", game)
    write(game, {"docs/scenes.md": "A mild frost."})
    assert names(run_json("build", game, "--changed", "-o", tmp_path / "again")) == {"scenarios.pdf"}


def test_rulebook_writes_every_document_and_spares_a_designers_file(game, tmp_path):
    out = tmp_path / "out"
    assert names(run_json("rulebook", game, "--booklet", "--html", "-o", out)) == {
        *("rulebook-booklet.pdf", "scenarios-booklet.pdf", "sell-sheet.pdf"),
        *("rulebook.html", "scenarios.html", "sell-sheet.html"),
    }
    write(out, {"scenarios.pdf": b"%PDF mine"})
    assert [found["code"] for found in problems(run_json("rulebook", game, "-o", out, status=1))] == ["cannot-write"]
    assert (out / "scenarios.pdf").read_bytes() == b"%PDF mine"


@pytest.mark.parametrize("name", ["Components", "../up", "rulebook-booklet", "Scenarios"])
def test_a_name_that_is_taken_or_is_a_path_is_refused(game, tmp_path, name):
    write(game, {"game.yaml": f"{GAME}  {name}: rulebook.md\n"})
    (found,) = problems(run_json("rulebook", game, "-o", tmp_path / "out", status=1))
    assert (found["code"], found["line"]) == ("bad-name", 8)


def test_a_template_shows_another_piece(game, tmp_path):
    assert problems(run_json("build", game, "--only", "aids", "-o", tmp_path / "out")) == []
    assert "Plant it last." in Pdf(tmp_path / "out/components.pdf").text()


@pytest.mark.parametrize(("shown", "code"), [("aids", "too-deep"), ("fruit, name='Fig'", "no-match")])
def test_a_piece_cannot_show_itself_or_one_that_is_gone(game, shown, code):
    write(game, {"templates/aid.yaml": AID % shown})
    assert code in {found["code"] for found in problems(run_json("check", game, status=1))}


def test_the_preview_shows_and_serves_each_document(game):
    subject = Subject(str(game), LoadOptions(), KitOptions())
    state = PreviewState(subject)
    state.show(*state.read())
    state.page_rulebook()
    listed = [(name, pages) for name, pages, _ in state.with_pieces()["documents"]]
    assert listed == [("rulebook", 1), ("scenarios", 1), ("sell-sheet", 1)]
    assert len(state.faces(["page 3"], False)["page 3"]["faces"]) == 1
    with Preview(subject, 0) as preview, closing(HTTPConnection(urlsplit(preview.address).netloc, timeout=90)) as web:
        web.request("GET", "/sell-sheet.pdf")
        assert web.getresponse().read().startswith(b"%PDF")
        web.request("GET", "/unknown.pdf")
        assert web.getresponse().status == 404
