"""No command replaces a file that Punchboard did not make."""

import io

import pypdf
import pytest
from pypdf.annotations import Text
from reportlab.pdfgen.canvas import Canvas

from support import build, problems, run_json, write

GAME = {
    "game.yaml": """
        players: 2
        components:
          cards: { data: cards.csv }
        setup:
          - deal: 1
            from: cards
            to: hand
    """,
    "cards.csv": "name\nOne\nTwo\n",
    "rulebook.md": "# Rules\n\nDraw a card.\n",
}
WRITERS = [
    (["build", "-o", "."], "rulebook.pdf"),
    (["build", "-o", "."], "components.pdf"),
    (["build", "-o", ".", "--changed"], "checklist.pdf"),
    (["rulebook", "-o", "."], "rulebook.pdf"),
    (["rulebook", "-o", ".", "--booklet"], "rulebook-booklet.pdf"),
    (["rulebook", "-o", ".", "--html"], "rulebook.html"),
    (["calibrate", "-o", "."], "calibration.pdf"),
    (["icons", "sword", "-o", "."], "icons.pdf"),
    (["simulate", "--runs", "5", "--html", "odds.html"], "odds.html"),
    (["playtest", "rna-race", "--games", "1", "--players", "4", "--html", "games.html"], "games.html"),
    (["schema", "--into", "."], ".vscode/game.schema.json"),
]


def someone_elses_pdf():
    """It is written by the same library as Punchboard's, and even speaks of Punchboard."""
    canvas = Canvas(io.BytesIO())
    canvas.drawString(50, 50, "Made with Punchboard 0.1.0")
    return canvas.getpdfdata()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, GAME))
    return tmp_path


@pytest.mark.parametrize(("command", "name"), WRITERS)
def test_a_designers_file_stops_the_command_until_it_is_forced(game, command, name):
    own = someone_elses_pdf() if name.endswith(".pdf") else b"<p>My own work</p>"
    before = contents(write(game, {name: own}))
    (error,) = [found for found in problems(run_json(*command, status=1)) if found["severity"] == "error"]
    assert name in error["message"] and "--force" in error["hint"] and contents(game) == before
    run_json(*command, "--force")
    assert (game / name).read_bytes() != own
    run_json(*command)  # the file is now Punchboard's


def test_every_file_in_the_way_is_named_at_once(game):
    write(game, {"rulebook.pdf": b"mine", "checklist.pdf": b"mine too"})
    (error,) = problems(run_json("build", "-o", ".", status=1))
    assert "rulebook.pdf and checklist.pdf are in the way" in error["message"]


@pytest.mark.parametrize("incremental", [True, False])
def test_a_kit_with_notes_written_on_it_is_the_designers(game, incremental):
    path = build(game) / "rulebook.pdf"
    source = io.BytesIO(path.read_bytes())
    editor = pypdf.PdfWriter(source, incremental=True) if incremental else pypdf.PdfWriter(clone_from=source)
    editor.add_annotation(0, Text(text="Reword this", rect=(50, 50, 90, 90)))
    editor.write(path)
    noted = path.read_bytes()
    run_json("build", "-o", "out", status=1)
    (game / "rulebook.md").unlink()
    build(game)  # which would remove a rulebook of its own, as outdated
    assert path.read_bytes() == noted


def test_an_empty_file_holds_nothing_to_lose(game):
    write(game, {"odds.html": b""})
    run_json("simulate", "--runs", 5, "--html", "odds.html")
    assert b"<!doctype html>" in (game / "odds.html").read_bytes()


def test_new_and_printed_take_force_too(game):
    write(game, {"printed.json": b'{"my": "notes"}'})
    build(game)
    run_json("printed", status=1)
    assert run_json("printed", "--force")["pieces"] == 2
    run_json("new", ".", status=1)
    run_json("new", ".", "--force")
    assert "One" not in (game / "cards.csv").read_text()
    assert (game / "cards.edited.csv").read_text() == GAME["cards.csv"]


def test_a_report_never_replaces_a_file_of_another_kind(game):
    before = contents(game)
    run_json("simulate", "--html", "game.yaml", "--force", status=2)
    assert contents(game) == before


@pytest.mark.parametrize(("command", "name"), [each for each in WRITERS if each[1].endswith(".html")])
def test_an_edited_web_page_is_the_designers_but_one_with_no_checksum_is_the_releases(game, command, name):
    run_json(*command)
    page = (game / name).read_bytes()
    write(game, {name: page.replace(b"</body>", b"<p>A house rule</p></body>")})
    run_json(*command, status=1)
    write(game, {name: page[: page.rindex(b"<!--")]})
    run_json(*command)
