"""Running the recorded command lines, and visiting the preview, in a folder of small games."""

import io
import json
import re
import shlex
import socket
import subprocess
import sys
import urllib.request
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPResponse
from types import SimpleNamespace

from typer.testing import CliRunner

from release.records import frozen_copy
from support import app, write

FILES = {
    "list.csv": "name,cost,count\nGull,1,4\nCrab,2,3\n",
    "plain.txt": "Gull;1,5;4\nCrab;2,5;3\n",
    "broken/game.yaml": "components: { cards: { data: cards.csv } }\n",
    "broken/cards.csv": "name,count\nGull,-3\n",
    "misspelt/game.yaml": "titel: Typo\ncomponents: { cards: { items: [{ name: Gull }] } }\n",
    "warned/game.yaml": "components: { cards: { data: cards.csv, front: face } }\n",
    "warned/cards.csv": "name,art\nGull,missing.png\n",
    "warned/templates/face.yaml": "elements: [{ image: '{{ art }}' }]\n",
    "linked/game.yaml": """
        components:
          cards:
            data: { file: cards.csv, link: "https://docs.google.com/spreadsheets/d/1aBcDeFgHiJkLmNoPqRs/edit#gid=0" }
        """,
}


def lay_out_games(folder):
    for name in "cards", "rules", "tokens", "lighthouse":
        frozen_copy(name, folder)
    # These two differ from their print records, so that `--changed` has something to list.
    replace(folder / "lighthouse" / "signals.csv", "Draw a card.", "Draw two cards.")
    replace(folder / "tokens" / "game.yaml", "copies: 2", "copies: 1")
    return write(folder, FILES)


def replace(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def stand_in_for_google(monkeypatch):
    """Answer every download with one table, and let nothing reach the network."""

    def answer(handler, request):
        sent = b"HTTP/1.1 200 OK\r\nContent-Type: text/csv\r\nContent-Length: 10\r\n\r\nname\nGull\n"
        response = HTTPResponse(SimpleNamespace(makefile=lambda mode: io.BytesIO(sent)))
        response.begin()
        return response

    def refuse(*arguments, **options):
        raise AssertionError("the test tried to use the network")

    monkeypatch.setattr(urllib.request.HTTPSHandler, "https_open", answer)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)


def run_lines(lines):
    """Run commands joined by `&&`, and return the last one's status and JSON. `play` always takes the first option."""
    for line in lines.split(" && "):
        result = CliRunner().invoke(
            app, [*shlex.split(line), "--json"], input="1\n" * 200, env={"PUNCHBOARD_DEBUG": "1"}
        )
    return result.exit_code, json.loads(result.stdout)


class Preview:
    """A running `punchboard preview`."""

    def __init__(self, process):
        self.process = process
        said = (re.search(r"http://127\.0\.0\.1:(\d+)/", line) for line in process.stderr)
        self.port = int(next(filter(None, said))[1])

    def request(self, path, posted=None):
        """Return the status, the content type and the body."""
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("POST" if posted else "GET", path, json.dumps(posted) if posted else None)
            response = connection.getresponse()
            return response.status, response.headers.get_content_type(), response.read()

    def state_when(self, ready):
        state = json.loads(self.request("/state")[2])
        while not ready(state):
            version, state = state["version"], json.loads(self.request(f"/state?after={state['version']}")[2])
            assert state["version"] != version, f"the preview stopped at {state}"
        return state

    def faces(self, state):
        keys = [piece["key"] for section in state["sections"] for piece in section["pieces"]]
        answer = json.loads(self.request("/faces", {"keys": keys, "guides": True})[2])
        return [answer[key] for key in keys]


@contextmanager
def previewing(game):
    command = [sys.executable, "-m", "punchboard", "preview", game, "--no-open", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield Preview(process)
        finally:
            process.terminate()


def preview_answers(folder):
    """Collect the preview's JSON for a sound game, after an edit that brings faults, and after a broken save."""
    game, answers = frozen_copy("rules", folder), {}
    with previewing(game) as preview:
        answers["state"] = preview.state_when(lambda state: state["inspection"] and state["pages"])
        answers["faces"] = preview.faces(answers["state"])
        replace(game / "oars.csv", "Short,1,12\nLong,3,12", f"{'Short ' * 1000},1,2\nLong,3,2")
        answers["state after an edit"] = preview.state_when(lambda state: state["edited"] and not state["checking"])
        answers["faces after an edit"] = preview.faces(answers["state after an edit"])
        replace(game / "game.yaml", "title:", "title: [")
        answers["state after a broken save"] = preview.state_when(lambda state: state["broken"])
    return answers
