"""`pull`, against a stand-in for Google and for Iconify's host on loopback."""

import io
import json
import re
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from socketserver import TCPServer

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from punchboard.diagnostics import Problem
from punchboard.game.sheet_links import parse_link
from punchboard.project import download
from support import Pdf, build, errors, problems, run, run_json, write

ID = "1aB-cD_0123456789xyz"
LINK = f"https://docs.google.com/spreadsheets/d/{ID}/edit#gid=77"
OLD, NEW = b"name,count\nOld,1\n", "name,count\r\nCafé,2\r\nMill,3".encode()
REAL = download.GOOGLE


def answer(body=NEW, status=200, kind="text/csv", length=None, more=""):
    length = len(body) if length is None else length
    return f"HTTP/1.1 {status} X\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\n{more}\r\n".encode() + body


def redirect(target):
    return answer(b"", 307, more=f"Location: {target}\r\n")


@contextmanager
def serving():
    """It gives `answers` in turn, and then the last one again."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.wfile.write(server.answers[min(len(server.asked), len(server.answers)) - 1])

    with TCPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.answers, server.origin = [], [answer()], f"http://127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=[0.005]).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture(autouse=True)
def google(monkeypatch):
    with serving() as server:
        onward = re.compile(re.escape(server.origin + "/"))
        monkeypatch.setattr(download, "GOOGLE", download.Service(server.origin, onward))
        monkeypatch.setattr(download, "ICONIFY", download.Service(server.origin, onward, "GitHub"))
        monkeypatch.setenv("no_proxy", "*")
        yield server


def game(folder, file="cards.csv", link=LINK, more=""):
    text = f"components:\n  cards:\n    data: {{ file: '{file}', link: '{link}' }}\n{more}"
    return write(folder, {"game.yaml": text, "cards.csv": OLD})


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def refused(folder, watched=None):
    before = contents(watched or folder)
    (found,) = problems(run_json("pull", folder, status=1))
    assert contents(watched or folder) == before
    assert found["hint"] and found["file"] == "game.yaml" and found["line"]
    return found


def test_pull_refreshes_the_file_and_the_next_build_prints_it(tmp_path, google):
    google.answers = [redirect("/signed/abc"), answer()]
    result = run_json("pull", game(tmp_path))
    assert google.asked == [f"/spreadsheets/d/{ID}/export?format=csv&gid=77", "/signed/abc"]
    assert result["files"] == [{"path": (tmp_path / "cards.csv").as_posix(), "rows": 2, "changed": True}]
    assert (tmp_path / "cards.csv").read_bytes() == NEW
    assert Pdf(build(tmp_path) / "components.pdf").text().count("Café") == 2


def test_a_table_that_no_pull_wrote_is_set_aside(tmp_path, google):
    def copies(*flags):
        said = [found for found in run_json("pull", tmp_path, *flags)["diagnostics"] if found["code"] == "set-aside"]
        return len(said), {path.name: path.read_bytes() for path in tmp_path.glob("*.edited*")}

    game(tmp_path)
    assert copies() == (1, {"cards.edited.csv": OLD})
    google.answers = [answer(b"name\nNewer\n")]
    assert copies() == (0, {"cards.edited.csv": OLD})
    write(tmp_path, {"cards.csv": b"name\nTyped here\n"})
    assert copies() == (1, {"cards.edited.csv": OLD, "cards.edited-2.csv": b"name\nTyped here\n"})
    write(tmp_path, {"cards.csv": b"name\nA slip\n"})
    assert copies("--force")[0] == 0 and (tmp_path / "cards.csv").read_bytes() == b"name\nNewer\n"


def test_a_file_that_is_up_to_date_is_not_written(tmp_path, google):
    google.answers = [answer(OLD)]
    before = (game(tmp_path) / "cards.csv").stat()
    assert "is up to date (1 row)" in run("pull", tmp_path).stdout
    assert (tmp_path / "cards.csv").stat().st_mtime_ns == before.st_mtime_ns


def test_nothing_else_fetches_and_a_missing_file_says_to_pull(tmp_path, google):
    game(tmp_path, "tables/new.csv")
    assert errors(tmp_path)[0]["hint"] == "fetch it with: punchboard pull"
    run("check", tmp_path), run("count", tmp_path)
    assert google.asked == []
    run_json("pull", tmp_path)
    assert (tmp_path / "tables/new.csv").read_bytes() == NEW


SIGN_IN = b"<!DOCTYPE html><html><title>Sign in</title></html>"
CUT_CHUNKS = b"HTTP/1.1 200 X\r\nTransfer-Encoding: chunked\r\n\r\n9\r\nname\nAce\n\r\n"


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (answer(SIGN_IN, 401, "text/html"), "private-sheet"),
        (answer(b"", 403), "private-sheet"),
        (answer(SIGN_IN, kind="text/html; charset=utf-8"), "private-sheet"),
        (redirect("/ServiceLogin?continue=x"), "private-sheet"),
        (answer(SIGN_IN), "bad-download"),
        (answer(b"", 404), "missing-sheet"),
        (answer(b"", 500), "download-failed"),
        (answer(NEW, 206), "download-failed"),
        (answer(NEW, length=500), "download-failed"),
        (CUT_CHUNKS, "download-failed"),
        (b"", "download-failed"),
        (redirect("/again"), "download-failed"),
        (answer(b""), "bad-download"),
        (answer(b"PK\x03\x04 cut short"), "bad-download"),
    ],
)
def test_a_bad_answer_leaves_the_old_file_whole(tmp_path, google, reply, code):
    google.answers = [reply]
    found = refused(game(tmp_path))
    assert found["code"] == code
    assert "cards.csv is left as it was" in found["message"]


def test_a_download_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(download, "MAX_BYTES", len(NEW) - 1)
    assert refused(game(tmp_path))["code"] == "too-large"


def test_a_server_that_never_answers_is_given_up_on(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        origin = f"http://127.0.0.1:{silent.getsockname()[1]}"
        monkeypatch.setattr(download, "GOOGLE", download.GOOGLE._replace(origin=origin))
        monkeypatch.setattr(download, "SILENCE_SECONDS", 0.05)
        assert "internet connection" in refused(game(tmp_path))["hint"]


def test_neither_a_link_nor_a_redirect_reaches_another_server(tmp_path, google):
    with serving() as other:
        assert refused(game(tmp_path, link=f"{other.origin}/spreadsheets/d/{ID}/edit"))["code"] == "bad-link"
        assert google.asked == []
        google.answers = [redirect(f"{other.origin}/cards.csv")]
        assert refused(game(tmp_path))["code"] == "download-failed"
        assert other.asked == []


@pytest.mark.parametrize(
    ("address", "followed"),
    [
        ("https://doc-0s-1c-sheets.googleusercontent.com/export/abc", True),
        ("https://docs.google.com/spreadsheets/u/0/d/abc/export", True),
        ("http://doc-0s-1c-sheets.googleusercontent.com/export/abc", False),
        ("https://a.googleusercontent.com.example/", False),
        ("https://a.googleusercontent.com@example.invalid/", False),
        ("https://docs.google.com/document/d/abc", False),
    ],
)
def test_which_addresses_count_as_googles(address, followed):
    assert bool(REAL.onward.match(address)) == followed


@pytest.mark.parametrize(
    "file", ["../cards.csv", "..\\cards.csv", "OUTSIDE", "game.yaml", "rules.py", ".git/x.csv", "rules.py:x.csv"]
)
def test_only_a_table_in_the_games_folder_is_written(tmp_path, google, file):
    write(tmp_path, {"cards.csv": OLD})
    refused(game(tmp_path / "game", file.replace("OUTSIDE", str(tmp_path / "cards.csv"))), tmp_path)
    assert google.asked == []


@pytest.mark.parametrize(
    ("file", "link", "target"),
    [("t.csv", "t.csv", "cards.csv"), ("t.csv", "t.csv", "../new.csv"), ("up/new.csv", "up", "..")],
)
def test_a_symbolic_link_is_not_written_through(tmp_path, google, file, link, target):
    (game(tmp_path / "game", file) / link).symlink_to(target)
    before = sorted(tmp_path.iterdir())
    assert refused(tmp_path / "game")["code"] == "outside-folder"
    assert (sorted(tmp_path.iterdir()), google.asked) == (before, [])


def test_the_file_is_the_one_a_build_would_read(tmp_path):
    run_json("pull", game(tmp_path, "Cards.CSV"))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cards.csv", "cards.edited.csv", "game.yaml"]
    assert (tmp_path / "cards.csv").read_bytes() == NEW


def test_two_tabs_may_not_share_a_text_file(tmp_path):
    more = f"  events:\n    data: {{ file: cards.csv, link: '{LINK}8' }}\n"
    assert "two different" in refused(game(tmp_path, more=more))["message"]


def test_one_failure_does_not_hold_up_the_other_tables(tmp_path, google):
    google.answers = [answer(b"", 401), answer()]
    more = f"  events:\n    data: {{ file: events.csv, link: '{LINK}8' }}\n"
    result = run_json("pull", game(tmp_path, more=more), status=1)
    assert [found["code"] for found in problems(result)] == ["private-sheet"]
    assert [(tmp_path / name).read_bytes() for name in ("cards.csv", "events.csv")] == [OLD, NEW]


def test_a_workbook_is_fetched_once_for_all_its_sheets(tmp_path, google):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for title, names in {"Spells": ["Fire", "Ice"], "Places": ["Mill"]}.items():
        sheet = book.create_sheet(title)
        for name in ["Name", *names]:
            sheet.append([name])
    book.save(data)
    google.answers = [answer(data.getvalue(), kind="application/octet-stream")]
    text = f"""
        components:
          spells: {{ data: {{ file: all.xlsx, sheet: Spells, link: "{LINK}" }} }}
          places: {{ data: {{ file: all.xlsx, sheet: Places, link: "{LINK}8" }} }}
    """
    assert run_json("pull", write(tmp_path, {"game.yaml": text}))["files"][0]["rows"] == 3
    assert google.asked == [f"/spreadsheets/d/{ID}/export?format=xlsx"]


def test_a_boards_spaces_are_pulled_too(tmp_path):
    text = f"components:\n  road: {{ kind: board, track: {{ spaces: {{ file: road.csv, link: '{LINK}' }} }} }}"
    run_json("pull", write(tmp_path, {"game.yaml": text}))
    assert (tmp_path / "road.csv").read_bytes() == NEW


def test_a_table_to_look_things_up_in_is_pulled_too(tmp_path):
    text = f"tables: {{ rates: {{ file: rates.csv, link: '{LINK}' }} }}\ncomponents: {{ dice: {{ kind: supply }} }}"
    run_json("pull", write(tmp_path, {"game.yaml": text}))
    assert (tmp_path / "rates.csv").read_bytes() == NEW


def test_a_slip_in_one_cell_is_pulled_with_a_warning(tmp_path, google):
    google.answers = [answer(b"name,count\nAce,two\nKing,1\n")]
    (found,) = problems(run_json("pull", game(tmp_path)))
    assert (found["severity"], found["cell"]) == ("warning", "B2")


@pytest.mark.parametrize("target", [".", "cards.csv"])
def test_a_game_with_no_link_is_told_how_to_add_one(tmp_path, target):
    write(tmp_path, {"game.yaml": "components: { cards: { data: cards.csv } }", "cards.csv": OLD})
    assert problems(run_json("pull", tmp_path / target, status=1))[0]["code"] == "nothing-to-pull"


@pytest.mark.parametrize(
    ("ending", "path"),
    [
        (f"d/{ID}", f"d/{ID}/export?format=csv"),
        (f"d/{ID}/edit?usp=sharing", f"d/{ID}/export?format=csv"),
        (f"u/1/d/{ID}/edit?gid=0#gid=12", f"d/{ID}/export?format=csv&gid=12"),
        (f"d/{ID}/export?format=pdf&gid=5", f"d/{ID}/export?format=csv&gid=5"),
        (f"d/e/2PACX-{ID}/pubhtml?gid=9&single=true", f"d/e/2PACX-{ID}/pub?output=csv&gid=9&single=true"),
    ],
)
def test_links_as_google_gives_them(ending, path):
    assert parse_link(f"https://docs.google.com/spreadsheets/{ending}").export_path("csv") == f"/spreadsheets/{path}"


@given(st.integers(0, len(LINK)), st.text() | st.sampled_from(["/../", "@", "?a=", ".example/", "\r\n", "%2e"]))
def test_no_link_gives_anything_but_an_export_path(at, inserted):
    try:
        path = parse_link(LINK[:at] + inserted + LINK[at:]).export_path("csv")
    except Problem as problem:
        assert problem.diagnostic.code == "bad-link"
    else:
        assert re.fullmatch(r"/spreadsheets/d/[A-Za-z0-9_-]+/export\?format=csv(&gid=[0-9]+)?", path)


SQUARE = {"body": '<path fill="currentColor" d="M0 0h16v16H0z"/>'}
INFO = {"name": "Test Icons", "author": {"name": "Maker"}, "license": {"title": "CC BY 3.0"}}
ICON_SET = json.dumps({"prefix": "test-icons", "info": INFO, "icons": {"slab": SQUARE, "tile": SQUARE}}).encode()


def icon_game(folder, sets="[test-icons]"):
    files = {"templates/face.yaml": "- { icon: slab, color: blue, box: [5, 5, 9, 9] }", "rulebook.md": "Take a :slab:."}
    return write(folder, files | {"game.yaml": f"icon_sets: {sets}\ncomponents: {{ cards: {{ front: face }} }}"})


def test_an_icon_set_is_pulled_drawn_and_credited(tmp_path, google):
    assert "icon_sets: [game-icons]" in errors(icon_game(tmp_path))[0]["hint"]
    google.answers = [answer(ICON_SET, kind="text/plain")]
    result = run_json("pull", tmp_path)
    assert google.asked == ["/iconify/icon-sets/master/json/test-icons.json"]
    assert result["files"] == [{"path": (tmp_path / "icons/test-icons.json").as_posix(), "rows": 2, "changed": True}]
    assert "is up to date (2 icons)" in run("pull", tmp_path).stdout
    out = build(tmp_path)
    assert Pdf(out / "components.pdf").fills(color=(0, 0, 255))[0].size == pytest.approx((9, 9), abs=0.01)
    assert "Test Icons © Maker · CC BY 3.0" in Pdf(out / "rulebook.pdf").text()


def test_the_games_own_icon_wins_over_a_pulled_one(tmp_path):
    own = '<svg viewBox="0 0 2 1"><rect width="2" height="1"/></svg>'
    write(icon_game(tmp_path), {"icons/test-icons.json": ICON_SET, "icons/slab.svg": own})
    assert Pdf(build(tmp_path) / "components.pdf").fills(color=(0, 0, 255))[0].size == pytest.approx((9, 4.5), abs=0.01)


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (answer(b"", 404), "missing-icon-set"),
        (answer(b"<html>", kind="text/html"), "download-failed"),
        (answer(b'{"icons": {}}'), "bad-download"),
        (answer(b"[1"), "bad-download"),
        (answer(ICON_SET, length=9999), "download-failed"),
    ],
)
def test_a_failed_pull_leaves_the_icon_set_as_it_was(tmp_path, google, reply, code):
    google.answers = [reply]
    assert refused(write(icon_game(tmp_path), {"icons/test-icons.json": ICON_SET}))["code"] == code


@pytest.mark.parametrize("sets", ["[../cards]", "['a?b']", "[a, b, c, d, e, f, g, h, i, j, k]"])
def test_a_faulty_list_of_sets_asks_for_nothing(tmp_path, google, sets):
    refused(icon_game(tmp_path, sets))
    assert google.asked == []


@pytest.mark.parametrize("file", ["cards.csv", "cards.xlsx"])
def test_a_tab_named_in_the_link_is_never_taken_for_the_first(tmp_path, file, monkeypatch):
    monkeypatch.setattr("punchboard.project.pull.download", lambda path: pytest.fail("it was fetched"))
    link = f"https://docs.google.com/spreadsheets/d/{ID}/gviz/tq?tqx=out:csv&sheet=Magic%20Spells"
    write(tmp_path, {"game.yaml": f'components: {{ cards: {{ data: {{ file: {file}, link: "{link}" }} }} }}'})
    (found,) = problems(run_json("pull", tmp_path, status=1))
    assert found["code"] == "bad-link" and 'sheet: "Magic Spells"' in found["hint"]


def test_a_named_tab_is_accepted_where_it_is_chosen_another_way():
    named = f"https://docs.google.com/spreadsheets/d/{ID}/edit?sheet=Spells"
    parse_link(named).require_tab("xlsx", "Spells")
    assert (parse_link(named).tab_name, parse_link(f"{named}#gid=7").tab_name) == ("Spells", None)
