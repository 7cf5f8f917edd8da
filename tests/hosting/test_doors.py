"""Who gets in, and what they may send. Everything here stays on loopback."""

import http.client
import io
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
import resvg_py
from PIL import Image
from reportlab.graphics.barcode import qrencoder

from punchboard.diagnostics import Problem
from punchboard.hosting import doors
from support import run
from table_client import Client, table

HOST_ROUTES = ["/host/records", "/host/qr/2.svg"]
HOST_CHANGES = ["/host/seat", "/host/pace", "/host/new", "/host/open", "/host/retry"]


@pytest.fixture(autouse=True)
def guests_on_loopback(monkeypatch):
    monkeypatch.setenv(doors.ADDRESS_SETTING, "127.0.0.1")


@pytest.fixture
def served(make, records):
    with table(make(), records, ["", "", ""], guests=True) as served:
        served.host.question()
        yield served


def test_without_guests_there_is_one_server_on_loopback(make, records):
    with table(make(), records, ["", ""]) as served:
        assert [server.socket.getsockname()[0] for server in served.server._servers] == ["127.0.0.1"]
        assert served.guest(2).origin == served.host.origin


def test_a_link_gives_its_seat_alone(served):
    guest, question = served.guest(2), served.host.question()
    view = guest.get("/view?seat=1")
    assert (view["you"], view["host"], view["question"]) == (2, None, None)
    assert sorted(face["name"] for face in view["scene"]["faces"].values()) == ["Crow", "Deer", "a hidden card"]
    assert guest.send("/answer", {"question": question["id"], "options": [0], "seat": 1})[0] == 409
    assert served.host.question() == question


def test_the_hosts_routes_need_the_hosts_key_and_the_hosts_server(served):
    guest = served.guest(2)
    at_hosts_door = Client(f"{served.host.origin}/?key={guest.key}")
    host_outside = Client(f"{guest.origin}/?key={served.host.key}")
    assert guest.origin != served.host.origin and host_outside.send("/view")[0] == 403
    for path, body in [*((path, None) for path in HOST_ROUTES), *((path, {}) for path in HOST_CHANGES)]:
        assert [client.send(path, body)[0] for client in (guest, host_outside, at_hosts_door)] == [404, 404, 403]


@pytest.mark.parametrize("key", ["", "wrong", "%C3%A9"])
def test_nothing_of_the_game_is_given_without_a_key(served, key):
    stranger, face = Client(f"{served.guest(2).origin}/?key="), served.host.question()["options"][0]["parts"][0]["face"]
    for path in "/view", "/layout", "/log", "/review", f"/faces/{face}/160.webp", "/documents/rulebook":
        assert stranger.send(f"{path}?key={key}")[0] == 403


def test_a_guest_reaches_neither_the_editor_nor_a_file(served):
    paths = [
        "/api/state",
        "/editor/api.js",
        "/state",
        "/game.yaml",
        "/rules.py",
        "/components.pdf",
        "/table/types.d.ts",
    ]
    paths += ["/table/../editor/api.js", "/documents/rules.py", "/documents/..%2Frules.py", "/faces/Ant/160.webp"]
    assert {served.guest(2).send(path)[0] for path in paths} == {404}


@pytest.mark.parametrize("headers", [{"Host": "elsewhere.example"}, {"Origin": "http://elsewhere.example"}])
def test_another_site_is_refused_even_with_a_key(served, headers):
    guest = served.guest(2)
    connection = http.client.HTTPConnection(urlsplit(guest.origin).netloc)
    connection.request("GET", f"/view?key={guest.key}", headers=headers)
    assert connection.getresponse().status == 403
    connection.close()


def test_a_seat_given_to_a_bot_is_shut_until_it_is_a_persons_again(served):
    guest = served.guest(2)
    served.host.post("/host/seat", seat=2, bot="random")
    assert guest.send("/view")[0] == 403
    served.host.post("/host/seat", seat=2, bot=None)
    assert guest.until(lambda view: view["scene"])["you"] == 2


def test_names_stay_text_and_have_a_limit(served):
    guest = served.guest(2)
    guest.post("/name", name=" <b>Łu\u202e\x00\ud800ka</b>\n")
    assert served.host.get("/view")["seats"][1]["name"] == "<b>Łuka</b>"
    assert guest.send("/name", {"name": "n" * 31}) == (409, b"A name may have 30 characters.")
    assert guest.send("/note", {"text": "n" * 501}) == (409, b"A note may have 500 characters.")
    assert guest.send("/note", b" " * 16385) == (409, b"this is larger than 16 KB")


@pytest.mark.parametrize(
    "body", [b"", b"[]", b"\xff", b"[" * 9000, b'{"name": 7, "text": [], "away": 1, "agree": "yes"}']
)
def test_nonsense_is_refused_and_changes_nothing(served, body):
    before = served.host.get("/view")
    assert {served.host.send(path, body)[0] for path in ("/answer", "/name", "/note", "/away", "/take-back")} == {409}
    assert served.host.get("/view") == before


def test_every_route_refuses_odd_values_in_plain_words(served, monkeypatch):
    monkeypatch.setattr(doors, "RATES", dict.fromkeys(doors.RATES, 10**6))
    sound = {
        "/answer": {"question": served.host.question()["id"], "options": [0]},
        "/name": {"name": "Zoë"},
        "/away": {"away": False},
        "/note": {"text": "Hm", "face": "", "step": 0},
        "/take-back": {"agree": False},
        "/host/seat": {"seat": 2, "bot": None},
        "/host/pace": {"seconds": 0},
        "/host/open": {"name": ""},
        "/host/new": {"players": 3, "teams": 0, "seed": 10**15},
    }
    answers = [
        served.host.send(path, body | {name: odd})
        for path, body in sound.items()
        for name in body
        for odd in (None, True, -1, 10**400, float("nan"), "", "\ud800\0../", [[]], [-1], {})
    ]
    answers += [
        served.host.send("/host/new", {"players": n, "teams": t}) for n, t in [(0, 0), (-1, 0), (3, -1), (3, 99)]
    ]
    for path in "/faces/x/{}.webp", "/host/qr/{}.svg", "/review?step={}", "/documents/{}":
        answers += [served.host.send(path.format(odd)) for odd in ("-1", "9" * 5000, "%ff", "%00", "%C2%B2")]
    assert {status for status, _ in answers} == {200, 404, 409}
    assert [text for _, text in answers if b"Unexpected" in text] == [] and len(served.host.get("/view")["seats"]) == 3


def test_a_page_that_waits_is_told_when_its_seat_is_shut(served):
    guest = served.guest(2)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(guest.send, f"/view?after={guest.get('/view')['version']}")
        served.host.post("/host/seat", seat=2, bot="random")
        assert waiting.result()[0] == 403


def test_one_seats_flood_does_not_stop_another(served, monkeypatch):
    monkeypatch.setattr(doors, "WINDOW", 3600)
    statuses = [served.guest(2).send("/name", {"name": "Again"})[0] for _ in range(32)]
    assert statuses == [200] * 30 + [429] * 2 and served.guest(3).send("/name", {"name": "Once"})[0] == 200


def test_the_qr_code_holds_the_seats_link(served):
    code = qrencoder.QRCode(None, qrencoder.QRErrorCorrectLevel.M)
    code.addData(qrencoder.QR8bitByte(served.guest(2).address.encode()))
    code.make()
    side = code.getModuleCount() + 8
    drawn = resvg_py.svg_to_bytes(svg_string=served.host.send("/host/qr/2.svg")[1].decode(), width=side * 4)
    picture = Image.open(io.BytesIO(bytes(drawn))).convert("L")
    squares = range(4, side - 4)
    assert [[picture.getpixel((x * 4 + 2, y * 4 + 2)) < 128 for x in squares] for y in squares] == code.modules
    assert served.host.send("/host/qr/0.svg")[0] == served.host.send("/host/qr/1.svg")[0] == 404


@pytest.mark.parametrize("address", ["8.8.8.8", "0.0.0.0", "my-laptop"])
def test_only_a_local_address_is_opened_to_guests(monkeypatch, address):
    monkeypatch.setenv(doors.ADDRESS_SETTING, address)
    with pytest.raises(Problem, match=address):
        doors.guest_address()


def test_guests_need_the_browser(make):
    result = run("play", make(), "--guests")
    assert result.exit_code == 2 and "add --web" in result.stderr
