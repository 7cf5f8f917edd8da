"""A table served on loopback, and a seat's requests to it, as its page would make them."""

import json
import urllib.error
import urllib.request
from contextlib import contextmanager
from urllib.parse import urlsplit

from punchboard import api
from punchboard.hosting.app import TableServer
from punchboard.hosting.session import Session
from punchboard.playtest.engine.record import Record, Seat

_opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Client:
    def __init__(self, address):
        self.address, parts = address, urlsplit(address)
        self.origin, self.key = f"http://{parts.netloc}", parts.query.removeprefix("key=")

    def send(self, path, body=None):
        """Return the status and the bytes of the answer."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        request = urllib.request.Request(self.origin + path, data, {"X-Punchboard-Key": self.key})
        try:
            with _opener.open(request, timeout=60) as answer:
                return answer.status, answer.read()
        except urllib.error.HTTPError as refusal:
            with refusal:
                return refusal.code, refusal.read()

    def get(self, path):
        status, data = self.send(path)
        assert status == 200, data
        return json.loads(data)

    def post(self, path, **body):
        status, data = self.send(path, body)
        assert status == 200, data

    def until(self, holds):
        """Follow the view until it is as wanted."""
        view = self.get("/view")
        while not holds(view):
            assert not view["problem"], view["problem"]
            before, view = view, self.get(f"/view?after={view['version']}")
            assert view["version"] != before["version"], f"nothing more happens: {view}"
        return view

    def question(self):
        return self.until(lambda view: view["question"])["question"]

    def choose(self, *texts):
        """Answer the next question with the options that have these texts."""
        question = self.question()
        offered = [option["text"] for option in question["options"]]
        self.post("/answer", question=question["id"], options=[offered.index(text) for text in texts])

    def ended(self):
        return self.until(lambda view: view["scene"] and view["scene"]["result"])


class Table:
    def __init__(self, session, server):
        self.session, self.server, self.host = session, server, Client(server.address)

    def guest(self, seat):
        return Client(dict(self.server.links())[seat])


@contextmanager
def table(game, records, seats=("", "random"), seed=1, parameters=None, record=None, path=None, guests=False):
    """Each of `seats` is a bot's name, or nothing for a person. The host sits at the first."""
    session = Session(lambda given: api.load(game, parameters=given), records, 1, "random")
    session.pace = 0
    loaded = api.load(game, parameters=record.parameters if record else parameters)
    if record is None:
        seated = [Seat("", not bot, bot) for bot in seats]
        record = Record(loaded.title, loaded.choose_seatings(len(seats))[0], seed, parameters or {}, seated)
    session.open(loaded, record, path)
    with TableServer(session, guests=guests) as server:
        yield Table(session, server)
