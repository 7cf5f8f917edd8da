"""The running preview: whom it answers, what it serves, and which saves it sees."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from punchboard.game.loading import LoadOptions
from punchboard.kit.plan import KitOptions
from punchboard.preview import live as live_game
from punchboard.preview import session
from punchboard.preview.snapshot import Subject
from punchboard.preview.worker import Abandoned, Worker
from support import build, picture, problems, run_json, write


def ask(address, path, body=None, **headers):
    with closing(HTTPConnection(urlsplit(address).netloc, timeout=60)) as connection:
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request("GET" if body is None else "POST", path, body, named)
        reply = connection.getresponse()
        return reply.status, reply.read(), reply.headers


def until(address, wanted):
    version, deadline = "", time.monotonic() + 30
    while not wanted(state := json.loads(ask(address, f"/state?after={version}")[1])):
        assert time.monotonic() < deadline, state
        version = state["version"]
    return state


def showing(*names):
    return lambda state: [piece["name"] for part in state["sections"] for piece in part["pieces"]] == list(names)


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("game"), {"cards.csv": "name\nAce\n", "secret.txt": "private"})
    subject = Subject(str(folder / "cards.csv"), LoadOptions(), KitOptions())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(live_game, "HEAD_START", 3600)  # these tests need no checks run
        with session.Preview(subject, 0) as preview:
            preview.folder = folder
            yield preview


def in_place(path, text):
    path.write_text(text)


def by_renaming(path, text):
    path.with_name(".cards.csv.new").write_text(text)
    path.with_name(".cards.csv.new").replace(path)


def as_excel_does(path, text):
    path.with_name("A1B2C300").write_text(text)
    path.rename(path.with_name("D4E5F6.tmp"))
    time.sleep(0.06)
    path.with_name("A1B2C300").rename(path)
    path.with_name("D4E5F6.tmp").unlink()


def keeping_size_and_time(path, text):
    before = path.stat()
    path.write_text(text)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize("save", [in_place, by_renaming, as_excel_does, keeping_size_and_time])
def test_each_way_of_saving_is_seen_time_after_time(live, save):
    for turn in range(2):
        save(live.folder / "cards.csv", f"name\n{save.__name__} {turn}\n")
        until(live.address, lambda state, turn=turn: showing(f"{save.__name__} {turn}")(state) and not state["broken"])


def test_a_lone_tables_art_is_watched_in_a_folder_made_later(live):
    def picture_of(state):
        key = state["sections"][0]["pieces"][0]["key"]
        answer = ask(live.address, "/faces", json.dumps({"keys": [key], "guides": False}))[1]
        return json.loads(answer)[key]["faces"][0]["picture"]

    write(live.folder, {"cards.csv": "name,art\nOwl,birds/night/owl.png\n"})
    seen = [picture_of(until(live.address, showing("Owl")))]
    for color in "red", "blue":
        write(live.folder, {"birds/night/owl.png": picture(color=color)})
        seen.append(picture_of(until(live.address, lambda state: picture_of(state) not in seen)))
    assert ask(live.address, f"/pictures/{seen[-1]}/64.png")[1].startswith(b"\x89PNG")


@pytest.mark.parametrize("path", ["/", "/state", "/page.js", "/components.pdf", "/faces"])
@pytest.mark.parametrize("host", ["example.invalid:PORT", "127.0.0.1.example.invalid:PORT", "localhost:1", ""])
def test_other_host_headers_are_refused(live, path, host):
    host = host.replace("PORT", str(urlsplit(live.address).port))
    assert ask(live.address, path, "" if path == "/faces" else None, Host=host)[0] == 403


def test_only_its_own_page_is_answered_and_only_on_loopback(live):
    address = urlsplit(live.address)
    assert address.hostname == live._server.socket.getsockname()[0] == "127.0.0.1"
    status, _, headers = ask(live.address, "/", Host=f"localhost:{address.port}")
    assert (status, headers["Content-Security-Policy"].split(";")[0]) == (200, "default-src 'self'")
    assert ask(live.address, "/state", Origin="https://example.invalid")[0] == 403
    assert ask(live.address, "/components.pdf", Sec_Fetch_Site="cross-site")[0] == 403


@pytest.mark.parametrize(
    "path",
    [
        "/secret.txt",
        "/cards.csv",
        "/../starter/game.yaml",
        "/%2e%2e/starter/game.yaml",
        "/pictures/../secret.txt",
        "/pictures/a-0/9.png",
        "/pictures/a-0/x.png",
        pytest.param(f"/pictures/a-0/{'9' * 5000}.png", id="vast width"),
    ],
)
def test_no_file_is_served_by_its_name(live, path):
    assert ask(live.address, path)[0] == 404


@pytest.mark.parametrize("body", ["", "[]", "{", '{"keys": 1, "guides": 1}'])
def test_a_malformed_request_is_refused(live, body):
    assert ask(live.address, "/faces", body)[0] == 400


def test_the_download_is_the_build_or_a_draft_or_the_reason_for_neither(live):
    write(live.folder, {"cards.csv": "name\nAce\n"})
    assert ask(live.address, "/components.pdf")[1] == (build(live.folder / "cards.csv") / "components.pdf").read_bytes()
    write(live.folder, {"cards.csv": f"name,text\nAce,{'word ' * 900}\n"})
    assert "components-draft.pdf" in ask(live.address, "/components.pdf")[2]["Content-Disposition"]
    write(live.folder, {"cards.csv": "name,count\nAce,two\n"})
    status, reason, _ = ask(live.address, "/components.pdf")
    assert status == 409 and b'"two"' in reason


def test_a_worker_can_be_interrupted_and_still_runs_its_next_task():
    with closing(Worker()) as worker:
        first = worker.run(os.getpid)
        threading.Timer(0.3, worker.interrupt).start()
        with pytest.raises(Abandoned):
            worker.run(time.sleep, 600)
        assert worker.run(os.getpid) not in (first, os.getpid())


def test_a_busy_port_a_missing_game_or_a_wrong_flag_is_an_error(tmp_path):
    write(tmp_path, {"cards.csv": "name\nAce\n"})
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run_json("preview", tmp_path / "cards.csv", "--no-open", "--port", taken.getsockname()[1], status=1)
    assert problems(result)[0]["code"] == "port-unavailable"
    assert problems(run_json("preview", tmp_path / "none", "--no-open", status=1))[0]["code"] == "missing-game"
    run_json("preview", tmp_path / "cards.csv", "--no-open", "--port", 0, "--set", "hand=3", status=2)


@pytest.mark.skipif(sys.platform == "win32", reason="it is stopped by a signal")
def test_the_command_runs_none_of_the_games_code_writes_nothing_and_stops_cleanly(tmp_path):
    code = "open('ran', 'w').close()"
    files = {"game.yaml": "components: { a: { items: [name: Ace] } }", "yaml.py": code, "rules.py": code}
    command = [sys.executable, "-P", "-m", "punchboard", "preview", "--no-open", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=write(tmp_path, files), text=True, **pipes) as process:
        try:
            state = until(process.stdout.readline().split()[2], lambda state: not state["checking"])
        finally:
            process.terminate()
        assert (process.communicate(timeout=30), process.returncode) == (("", ""), 0)
    assert state["inspection"]["sheets"] == 1
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(files)
