"""Three people click at random and all at once. Nothing may hang or fail, and every record must play again."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from punchboard import api
from punchboard.hosting import doors, session
from punchboard.hosting.edition import Edition
from punchboard.playtest.engine.record import read_record
from punchboard.playtest.engine.recording import Tape
from punchboard.playtest.engine.views import verdict
from table_client import table

CLICKS = 120
GAME = """
players: 3..4
teams: { count: 2, size: 1..2 }
components:
  deck: { combine: { value: 1..20 } }
zones:
  shown: { visible: all }
setup:
  - shuffle: deck
  - { deal: 3, from: deck, to: hand, each: player }
"""
RULES = """
def turn(table, ask):
    def bid(player):
        card = ask(player, "Bid", player.hand)
        return card, ask.some(player, f"Stakes on {card}", [1, 2, 3], 0, 2) if card.value % 2 else []

    for player, (card, stakes) in ask.together(table.players, bid).items():
        table.shown.add(card)
        player.score += sum(stakes) + table.roll()[0]
    ask.together(table.teams, lambda team: ask(team, "Cheer", ["Hip", "Hooray"]))
    table.current.score += ask(table.current, "Cheat", [0, 1], secret=True)
    table.deck.add(table.shown)
    table.deck.shuffle()
    for player in table.players:
        table.deck.deal(player.hand)
    if table.turn == 4:
        table.end("Four rounds")
"""


def answer(client, view, random):
    question = view["question"]
    count = random.randint(*question["some"]) if question["some"] else 1
    options = random.sample(range(len(question["options"])), count)
    return client.send("/answer", {"question": question["id"], "options": options})


def click(client, random):
    status, data = client.send("/view")
    if status != 200:
        return status, data
    view = json.loads(data)
    assert not view["problem"], view["problem"]
    if view["takeBack"]:
        return client.send("/take-back", {"agree": random.random() < 0.9})
    if view["question"] and random.random() < 0.8:
        return answer(client, view, random)
    changes = [
        ("/away", {"away": random.random() < 0.2}),
        ("/take-back", {"agree": random.random() < 0.4}),
        ("/note", {"text": "Hm"}),
        ("/log", None),
        ("/review?step=3", None),
    ]
    if view["host"]:
        changes.append(("/host/seat", {"seat": random.randint(2, 4), "bot": random.choice([None, None, "greedy:2"])}))
        new = {"players": random.randint(3, 4), "teams": 2, "seed": random.randrange(99)}
        reopen = {"name": random.choice([{"name": ""}, *client.get("/host/records")])["name"]}
        changes.append(random.choice([("/host/retry", {}), ("/host/new", new), ("/host/open", reopen)]))
    return client.send(*random.choice(changes))


def played_again(game, record):
    """Give a record's answers to a game with no threads. The result is empty if they run out before the end."""
    match = Edition(api.load(game), record.seating, b"").match()
    tape = Tape(match.table, record.moves)

    class Unfinished(BaseException):
        pass

    def recorded(match, question):
        if not tape.replaying:
            raise Unfinished
        return tape.replay(question)

    try:
        over = match.play(record.seed, [recorded] * len(record.seats))
    except Unfinished:
        return ""
    tape.finish()
    return verdict(match.table, over)


@pytest.mark.parametrize("seed", [1])
def test_every_action_mixed_at_random(make, records, monkeypatch, seed):
    monkeypatch.setattr(doors, "RATES", dict.fromkeys(doors.RATES, 10**6))
    monkeypatch.setattr(session, "DOUBLE_CLICK", 0)
    game, threads_before = make(RULES, GAME), set(threading.enumerate())
    with table(game, records, ["", "", "", "random"], seed) as served, ThreadPoolExecutor() as pool:
        host, random = served.host, Random(seed)

        def clicks(client, own):
            return [click(client, own) for _ in range(CLICKS)]

        people = [host, served.guest(2), served.guest(3)]
        for answers in pool.map(clicks, people, [Random(random.random()) for _ in people]):
            assert [text for status, text in answers if status >= 500 or b"Unexpected" in text] == []
            assert [text for _, text in answers if b"could not be done" in text] == []

        host.post("/take-back", agree=False)
        for seat in range(1, len(host.get("/view")["seats"]) + 1):
            host.post("/host/seat", seat=seat, bot="random")
        result = host.ended()["scene"]["result"]["text"]
    for thread in set(threading.enumerate()) - threads_before:
        if thread.name.startswith("game "):
            thread.join(30)
            assert not thread.is_alive()
    assert read_record(served.session.path).result == result
    for record in map(read_record, records.iterdir()):
        assert record.result in (played_again(game, record), "")
