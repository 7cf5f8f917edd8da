"""No one else gets in: the key, Hosts and Origins, and what may be uploaded."""

import re
from urllib.parse import urlsplit

import pytest

from punchboard.editor import routing
from support import picture

GAME = {"game.yaml": "components:\n  cards: { data: cards.csv }\n", "cards.csv": "name\nSecret\n"}


def test_every_route_but_the_pages_own_files_needs_the_key(serve):
    served = serve(GAME)
    key, port = served.editor.key, urlsplit(served.address).port
    assert served.address == f"http://127.0.0.1:{port}/?key={key}" and len(key) >= 32
    wrong = [
        {},
        {"X-Punchboard-Key": key[:-1]},
        {"Cookie": f"key={key}"},
        {"X-Punchboard-Key": key, "Host": f"example.invalid:{port}"},
        {"X-Punchboard-Key": key, "Origin": "http://localhost:1"},
        {"X-Punchboard-Key": key, "Origin": "null"},
    ]
    for route in served.editor._server.app.routes:
        path, body = re.sub(r"\{.*?\}", "1", route.path), "{}" if "POST" in route.methods else None
        if re.fullmatch(r"(/editor(/\w+)?)?/[\w-]+\.(js|css|svg|ttf|html)", path):
            assert b"Secret" not in served.request(path, headers={})[1]
        else:
            assert [served.request(path, body, headers)[0] for headers in wrong] == [403] * len(wrong), path
    assert served.request(f"/api/state?key={key}", headers={})[0] == 200
    assert served.request(f"/api/state?key={key}", headers={"Sec-Fetch-Site": "same-site"})[0] == 403
    assert served.request("/api/state?key=%C3%A9%ff", headers={})[0] == 403


def test_no_file_is_served_by_its_name(serve):
    served = serve({**GAME, "rules.py": "", "../outside.csv": "private"})
    for path in "/cards.csv", "/editor/../../cards.csv", "/editor/%2e%2e/starter/game.yaml":
        assert served.request(path)[0] == 404
    assert [served.request(f"/api/file?name={name}")[0] for name in ("../outside.csv", "rules.py")] == [403, 400]


def test_a_page_that_shows_another_game_changes_nothing(serve):
    served = serve(GAME)
    headers = {"X-Punchboard-Key": served.editor.key, "X-Punchboard-Game": "another"}
    assert served.request("/api/upload?name=a.png", picture(), headers)[0] == 409
    assert not (served.folder / "art").exists()


def test_an_upload_gets_a_safe_name_and_replaces_nothing(serve):
    served = serve(GAME)
    red, blue = picture(), picture(color="blue")
    paths = [served.post("/api/upload?name=../../Owl%3F.PNG", data)["path"] for data in (red, blue, red)]
    assert paths == ["art/Owl.png", "art/Owl-2.png", "art/Owl.png"]
    assert [(served.folder / path).read_bytes() for path in paths] == [red, blue, red]


def test_an_upload_of_the_wrong_kind_or_size_is_refused(serve, monkeypatch):
    served = serve(GAME)
    monkeypatch.setattr(routing, "MAX_UPLOAD", 2000)
    refusals = {
        "name=rules.py": "bad-upload",
        "name=page.html": "bad-upload",
        "name=a.png": "bad-image",
        "name=a.svg": "bad-image",
        "name=a.ttf&folder=fonts": "bad-upload",
        "name=a.png&folder=..": "bad-request",
    }
    assert {query: served.refused(f"/api/upload?{query}", b"text")["code"] for query in refusals} == refusals
    assert served.refused("/api/upload?name=a.png", bytes(2001))["code"] == "too-large"
    assert sorted(path.name for path in served.folder.iterdir()) == sorted(GAME)


@pytest.mark.parametrize("body", [b"", b"[]", b"{", b"{}", b'{"name": 1}'])
def test_a_malformed_request_is_an_error_with_a_hint(serve, body):
    error = serve(GAME).refused("/api/file", body)
    assert (error["code"], bool(error["hint"])) == ("bad-request", True)


def test_odd_values_are_refused_with_a_reason(serve):
    served = serve(GAME)
    column = {"component": "cards", "headers": ["name"], "column": float("inf")}
    assert served.refused("/api/cards/remove-column", column)["code"] == "bad-request"
    assert served.refused("/api/start/open", {"path": "~no-such-user/game"})["code"] == "missing-game"
    for name in "nul.txt", "COM1/notes.md":
        assert served.refused("/api/file", {"name": name, "was": "", "text": "x"})["code"] == "outside-folder"


def test_a_page_that_shows_another_game_in_the_same_folder_changes_nothing(serve):
    served = serve({**GAME, "expansion.yaml": GAME["game.yaml"]})
    headers = {"X-Punchboard-Key": served.editor.key, "X-Punchboard-Game": served.get("/api/state")["game"]}
    served.post("/api/start/open", {"path": str(served.folder / "expansion.yaml")})
    assert served.request("/api/undo", "{}", headers)[0] == 409


def test_a_new_template_is_not_named_after_a_windows_device(serve):
    served = serve({**GAME, "game.yaml": GAME["game.yaml"].replace("cards:", "aux:")})
    side = {"component": "aux", "row": 0, "side": "front"}
    version = served.get("/api/design/view", **side)["version"]
    served.post("/api/design/edit", {**side, "version": version, "action": "copy-look", "label": "Copy"})
    assert [path.name for path in (served.folder / "templates").iterdir()] == ["_aux.yaml"]
