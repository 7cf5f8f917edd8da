"""A served editor, and a Chromium page on it that fails the test at any error in the console."""

import json
import shutil
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest

from punchboard.editor.app import Editor
from punchboard.game.loading import bundled_games
from support import write


class Served:
    """An editor with the game in `folder` open. `get` and `post` ask as the page does, and return the result."""

    def __init__(self, editor, folder):
        self.editor, self.folder, self.address = editor, folder, editor.address

    @property
    def workspace(self):
        return self.editor.desk.workspace

    def request(self, path, body=None, headers=None):
        """Return the status, the body and the headers. The key is sent unless other headers are given."""
        with closing(HTTPConnection(urlsplit(self.address).netloc, timeout=60)) as connection:
            headers = {"X-Punchboard-Key": self.editor.key} if headers is None else headers
            connection.request("GET" if body is None else "POST", path, body, headers)
            reply = connection.getresponse()
            return reply.status, reply.read(), reply.headers

    def get(self, path, **query):
        status, body, _ = self.request(f"{path}?{urlencode(query)}")
        assert status == 200, body
        return json.loads(body)

    def post(self, path, body=None):
        status, answer, _ = self.request(path, body if isinstance(body, bytes) else json.dumps(body or {}))
        assert status == 200, answer
        return json.loads(answer)["result"]

    def refused(self, path, body=None):
        """Post something that must fail, and return the error."""
        status, answer, _ = self.request(path, body if isinstance(body, bytes) else json.dumps(body or {}))
        assert status >= 400, answer
        return json.loads(answer)["error"]

    def until(self, wanted):
        """Return the first state that `wanted` accepts."""
        state = self.get("/api/state")
        while not wanted(state):
            before, state = state, self.get("/api/state", after=state["version"])
            assert state["version"] != before["version"], state
        return state


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """`serve(game)` starts an editor on a dict of files, a copy of the bundled game of that name, a path, or None."""
    monkeypatch.setenv("PUNCHBOARD_GAMES", str(tmp_path / "games"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    with ExitStack() as running:

        def start(game=None):
            if isinstance(game, dict):
                game = write(tmp_path / "game", game)
            elif isinstance(game, str):
                game = shutil.copytree(bundled_games()[game], tmp_path / game)
            return Served(running.enter_context(Editor(game and str(game), 0)), game)

        yield start


@pytest.fixture
def visit(browser, serve):
    """`visit(served, area)` opens a page. A request that the server refuses is not counted as an error."""
    errors = []

    def note(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            errors.append(message.text)

    with closing(browser.new_context(viewport={"width": 1280, "height": 720})) as context:
        context.set_default_timeout(20_000)

        def open_page(served, area=None):
            page = context.new_page()
            page.on("console", note)
            page.on("pageerror", lambda error: errors.append(error.stack or error.message))
            page.goto(served.address)
            if area:
                page.get_by_role("navigation", name="Areas").get_by_role("button", name=area.title()).click()
            return page

        yield open_page
    assert errors == []
