"""Getting in: each way to start ends in a game that prints."""

import io
import re
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import TCPServer

import openpyxl
import pytest
from playwright.sync_api import expect

from punchboard.editor.app import Editor
from punchboard.game.loading import bundled_games, load_game
from punchboard.project import download
from support import Pdf, build, picture, run_json, write

ROOT = Path(__file__).parents[2]
LINK = "https://docs.google.com/spreadsheets/d/1aB-cD_0123456789xyz/edit#gid=0"

expect.set_options(timeout=20_000)


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


BOOK = workbook(
    Heroes=[
        ["Name", "Text", "Power", "Art"],
        ["Owl", "Flies at night.", 31, "owl.png"],
        ["Fox", "Runs.", 42, "fox.png"],
    ],
    Spells=[["Name", "Text", "Count"], ["Spark", "Deal 1.", 3]],
    Traps=[["Name", "Text"], ["Pit", "Fall."]],
)


@pytest.fixture
def google(monkeypatch):
    """A stand-in on loopback, which answers with `body`, or asks for a sign-in if there is none."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            head = f"HTTP/1.1 {200 if server.body else 401} X\r\nContent-Length: {len(server.body)}\r\n\r\n"
            self.wfile.write(head.encode() + server.body)

    with TCPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.body, origin = [], BOOK, f"http://127.0.0.1:{server.server_address[1]}"
        monkeypatch.setattr(download, "GOOGLE", download.Service(origin, re.compile(re.escape(origin + "/"))))
        monkeypatch.setenv("no_proxy", "*")
        threading.Thread(target=server.serve_forever, args=[0.005]).start()
        yield server
        server.shutdown()


def create(page, title):
    page.get_by_label("Name of your game").fill(title)
    page.get_by_role("button", name="Create game").click()
    expect(page).to_have_title(f"{title} · Punchboard")


def printed(folder):
    return Pdf(build(folder) / "components.pdf").text()


def test_a_list_that_comes_without_its_pictures_asks_for_them_once(serve, visit, tmp_path):
    files = write(
        tmp_path / "mine", {"list.csv": "name,art\nOwl,owl.png\nFox,fox.png\n", "owl.png": picture((900, 900))}
    )
    page = visit(serve())
    notes = page.locator("pb-importer .notice")
    for button, file, words in [
        ("Choose files", "list.csv", "Your list names pictures"),
        ("Choose pictures", "owl.png", "fox.png"),
    ]:
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name=button).click()
        chooser.value.set_files(files / file)
        expect(notes).to_contain_text(words, timeout=20_000)
        assert notes.count() == 1


def test_a_workbook_and_its_pictures_become_a_game_with_the_guesses_corrected(serve, visit, tmp_path):
    files = write(
        tmp_path / "mine", {"list.xlsx": BOOK, "owl.png": picture((900, 900)), "fox.png": picture((900, 900), "blue")}
    )
    page = visit(serve())
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").click()
    chooser.value.set_files(sorted(files.iterdir()))
    page.wait_for_function("() => document.querySelector('pb-importer img[alt=Owl]')?.naturalWidth")
    expect(page.get_by_label("Use Art as")).to_have_value("art")
    page.get_by_label("Use Power as").select_option(label="Hidden")
    page.get_by_label("Use Traps").uncheck()
    page.get_by_role("combobox", name="Look").select_option("minimal")
    page.get_by_role("combobox", name="Size").select_option("tarot")
    create(page, "Night: Wood")
    folder = tmp_path / "games/Night- Wood"
    game, text = load_game(folder), printed(folder)
    assert {name: tuple(each.size) for name, each in game.components.items()} == {
        "heroes": (70, 120),
        "spells": (70, 120),
    }
    assert ("Flies at night" in text, text.count("Spark"), "31" in text, "Pit" in text) == (True, 3, False, False)
    assert "extends: minimal" in (folder / "templates/card.yaml").read_text()
    assert [(folder / name).read_bytes() for name in ("list.xlsx", "art/owl.png")] == [BOOK, picture((900, 900))]


def test_pasted_and_dropped_cells_show_as_cards(serve, visit, tmp_path):
    page = visit(serve())
    page.get_by_role("button", name="Paste cells").wait_for()
    drop = """() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["Name;Text\\nDropped;Yes\\n"], "list.csv"));
        document.querySelector(".drop").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(drop)
    page.get_by_role("img", name="Dropped").wait_for()
    page.get_by_role("button", name="Back", exact=True).click()
    page.get_by_role("button", name="Paste cells").click()
    page.get_by_role("textbox").fill('Name\tText\tCopies\nÉlan\t"One line\nand another"\t2')
    page.get_by_role("button", name="Show my cards").click()
    create(page, "Pasted")
    assert printed(tmp_path / "games/Pasted").count("and another") == 2


def test_a_google_sheet_stays_linked(serve, visit, google, tmp_path):
    page = visit(serve())
    page.get_by_role("button", name="Google Sheets link").click()
    page.get_by_role("textbox").fill(LINK)
    page.get_by_role("button", name="Show my cards").click()
    create(page, "Linked")
    assert google.asked == ["/spreadsheets/d/1aB-cD_0123456789xyz/export?format=xlsx"]
    google.body = workbook(
        **{name: [["Name", "Text", "Count"], [f"New {name}", "Fresh.", 1]] for name in ("Heroes", "Spells", "Traps")}
    )
    assert [each["code"] for each in run_json("pull", tmp_path / "games/Linked")["diagnostics"]] == []
    assert (tmp_path / "games/Linked/cards.xlsx").read_bytes() == google.body


def test_a_private_sheet_or_another_address_is_explained(serve, google):
    served = serve()
    assert served.refused("/api/start/import", {"link": "https://example.invalid/cards.csv"})["code"] == "bad-link"
    assert google.asked == []
    google.body = b""
    assert "Anyone with the link" in served.refused("/api/start/import", {"link": LINK})["hint"]


def test_one_correction_shifts_no_other_guess_and_a_bad_cell_stops_nothing(serve):
    served = serve()
    served.post("/api/start/import", {"text": "Name,Alias,Text,Count\nAce,High,Wins.,two\nKing,Low,Loses.,1\n"})
    draft = served.post("/api/start/import/choose", {"deck": 0, "column": "alias", "part": "name"})
    (deck,) = draft["decks"]
    assert [column["part"] for column in deck["columns"]] == ["value", "name", "text", "count"]
    assert (deck["names"], '"two"' in deck["notes"][0]["message"]) == (["High", "Low"], True)
    (deck,) = served.post("/api/start/import/choose", {"deck": 0, "reading": "header", "value": "none"})["decks"]
    assert len(deck["names"]) == 3


def test_an_import_takes_only_tables_and_pictures_and_keeps_them_in_its_folder(serve, tmp_path):
    served = serve()
    served.post("/api/start/import", {"text": "Name\nAce\n"})
    for name in "rules.py", "game.yaml", "a.png", "old.xls":
        assert served.refused(f"/api/start/import/file?name={name}", b"text")["hint"]
    served.post("/api/start/import/file?name=../../.hidden/a.png", picture())
    served.post("/api/start/import/keep", {"title": "../.."})
    made = [path.relative_to(tmp_path).parts for path in tmp_path.rglob("a.png")]
    assert made == [("games", "unnamed", "unnamed", "unnamed", "hidden", "a.png")]


def test_a_look_starts_a_game_in_a_folder_of_its_own(serve, tmp_path):
    write(tmp_path, {"games/Mine/notes.txt": "kept"})
    serve().post("/api/start/new", {"kind": "look", "name": "landscape", "title": "Mine"})
    assert "barn owl" in printed(tmp_path / "games/Mine 2").lower()
    assert load_game(tmp_path / "games/Mine 2").components["cards"].size == (88.9, 63.5)
    assert [path.name for path in (tmp_path / "games/Mine").iterdir()] == ["notes.txt"]


def test_a_bundled_game_is_offered_as_a_copy_and_can_be_reopened(serve, visit, tmp_path):
    name = min(bundled_games())
    with Editor(name, 0) as editor:
        page = visit(editor)
        create(page, "My Copy")
        assert editor.desk.workspace.folder == tmp_path / "games/My Copy"
        page.get_by_role("button", name="My Copy").click()
        page.get_by_role("menuitem", name="Start or open another game").click()
        page.get_by_role("region", name="Your games").get_by_role("button", name="My Copy").click()
        expect(page).to_have_title("My Copy · Punchboard")
        page.close()
    assert load_game(tmp_path / "games/My Copy").components.keys() == load_game(name).components.keys()


def test_a_lone_table_is_offered_as_an_import_and_left_as_it_is(serve, tmp_path):
    files = {"my_owls.csv": "name,art\nOwl,owl.png\n", "images/owl.png": picture((900, 900))}
    served = serve(write(tmp_path / "mine", files) / "my_owls.csv")
    assert (served.get("/api/state")["game"], served.get("/api/start")["draft"]["title"]) == (None, "My Owls")
    served.post("/api/start/import/keep", {"title": "Owls"})
    assert "Owl" in printed(tmp_path / "games/Owls")
    assert sorted(path.name for path in (tmp_path / "mine").rglob("*.*")) == ["my_owls.csv", "owl.png"]


@pytest.mark.skipif(sys.platform == "win32", reason="it is stopped by a signal")
def test_the_command_prints_its_address_and_stops_cleanly(tmp_path):
    command = [sys.executable, "-P", "-m", "punchboard", "edit", "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        line = process.stdout.readline()
        process.terminate()
        assert (process.communicate(timeout=30), process.returncode) == (("", ""), 0)
    assert re.search(r" http://127\.0\.0\.1:\d+/\?key=[\w-]{32} ", line)
    assert (
        run_json("edit", tmp_path / "none", "--no-open", "--port", 0, status=1)["diagnostics"][0]["code"]
        == "missing-game"
    )


@pytest.mark.skipif(sys.platform == "win32", reason="it is a shell script")
def test_the_launcher_finds_python_or_says_where_to_get_it(tmp_path):
    folder = write(
        tmp_path / "a folder",
        {"run.py": "import sys; print('ran', *sys.argv[1:])", "bin/python3": "#!/bin/sh\nexit 1\n"},
    )
    launcher = shutil.copy(ROOT / "Punchboard.command", folder)
    (folder / "bin/python3").chmod(0o755)
    for tool in "dirname", "basename":
        (folder / "bin" / tool).symlink_to(shutil.which(tool))

    def launch():
        return subprocess.run([launcher], env={"PATH": str(folder / "bin")}, input="", capture_output=True, text=True)

    assert (launch().returncode, "python.org/downloads" in launch().stdout) == (1, True)
    (folder / "bin/python3.11").symlink_to(Path(sys.executable).resolve())
    assert (launch().returncode, launch().stdout.splitlines()[-1]) == (0, "ran edit")
