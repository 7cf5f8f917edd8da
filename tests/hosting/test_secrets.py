"""Changing what a seat cannot see changes nothing that it is sent."""

import json
import secrets
from random import Random

import pytest

from punchboard import api
from punchboard.game.loading import bundled_games
from punchboard.hosting import live
from punchboard.hosting.edition import Edition
from punchboard.hosting.logs import SeatLog, SeatLogs
from punchboard.hosting.views import view_of
from punchboard.playtest.engine.hints import option_hints
from punchboard.playtest.engine.snapshots import Redeal, borrowed
from table_client import table

ODD_GAME = """
players: 4
teams: { count: 2, size: 2 }
components:
  field: { kind: board, size: 200x100mm, grid: { columns: 2, rows: 1 } }
  tiles: { kind: tile, size: 20mm, items: [{ name: Gold, count: 4 }, { name: Trap, count: 4 }, { name: Key }] }
  orders: { per: player, items: [{ name: March }, { name: Hold }, { name: Flee }] }
  deck: { combine: { value: 1..20 } }
zones:
  brow: { owner: player, visible: others }
  plans: { owner: team, visible: team }
  pool: { visible: none }
setup:
  - shuffle: deck
  - shuffle: tiles
  - { deal: 2, from: deck, to: brow, each: player }
  - { deal: 2, from: deck, to: plans, each: team }
"""
ODD_RULES = """
def start(table):
    for player in table.players:
        player.role = "rebel" if player.number == 2 else "loyal"
    for at, tile in enumerate(table.tiles):
        table.board("field").spaces[at % 2].add(tile, face="down")

def turn(table, ask):
    player, spaces = table.current, table.board("field").spaces
    tile = ask(player, "Peek", [tile for space in spaces for tile in space])
    table.reveal(tile, to=player)
    table.state = {"peeked": {tile: player}, "all": set(spaces[0]), "mine": list(player.brow)}
    for who, order in ask.together(table.players, lambda who: ask(who, "Order", who.orders)).items():
        table.pool.add(order, face="down")
    table.pool.shuffle()
    ask(player.team, "Plan", [("Swap", plan, card) for plan in player.team.plans for card in player.left.brow])
    ask(player, "Guess", player.brow)
    if table.turn == 3:
        table.end("Over")
"""


@pytest.mark.parametrize("name", [*bundled_games(), "odd"])
def test_a_redeal_of_the_unseen_changes_no_scene_or_question(name, make):
    game, every = (api.load(make(ODD_RULES, ODD_GAME)), 1) if name == "odd" else (api.load(name), 9)
    edition = Edition(game, game.seatings[0], b"secret")
    match, random, swaps = edition.match(), Random(1), []
    logs = [SeatLog(match.table, player._eyes, edition.faces) for player in match.table.players]

    def sent(eyes, question):
        sight = edition.sight(match.table, eyes)
        hints = option_hints(edition.script, match.table, question) if eyes == question.eyes else None
        return json.dumps([sight.scene(0, []), hints and sight.question(question, hints, False)])

    def compare_then_answer(match, question):
        if (match.decisions - 1) % every == 0 and match.decisions < 200:
            for eyes in {question.eyes, *(player._eyes for player in match.table.players)}:
                real = sent(eyes, question)
                with borrowed(match.table):
                    redeal = Redeal(match.table, eyes, random)
                    redeal.apply()
                    imagined = sent(eyes, question)
                    redeal.undo()
                swaps.extend(was is not now for _, was, now in redeal._swaps)
                assert imagined == real
        return question.at_random(random.random)

    match.play(1, [compare_then_answer] * len(logs), SeatLogs(match.table, logs))
    assert any(swaps)


def all_sent_to_seat_1(game, records, twist, monkeypatch):
    """Play with seat 1 taking each first option, and list every view that it could have been sent, in order."""
    monkeypatch.setattr(secrets, "token_bytes", lambda size=32: b"k" * size)
    views = []

    def watched(method):
        def call(self, *arguments, **named):
            result = method(self, *arguments, **named)
            sent = json.dumps([self._scenes.get(1), (offer := self._offer_for(1)) and offer.shown])
            if sent not in views[-1:]:
                views.append(sent)
            return result

        return call

    with monkeypatch.context() as patch:
        for name in "_publish", "_make":
            patch.setattr(live.LiveMatch, name, watched(getattr(live.LiveMatch, name)))
        with table(game, records / twist, parameters={"twist": twist}) as served:
            while question := served.host.until(lambda view: view["question"] or view["reviewable"])["question"]:
                served.host.post("/answer", question=question["id"], options=[0])
            view = view_of(served.session, 1, None)
            pictures = [served.host.send(f"/faces/{face}/160.webp") for face in view["scene"]["faces"]]
            return views, view, served.host.get("/layout"), served.host.get("/log"), pictures


def test_two_games_that_differ_only_in_secrets_look_the_same_throughout(make, records, monkeypatch):
    game = make("""
        def start(table):
            rival = table.players[1]
            rival.role = "spy" if table.params.twist else "guard"
            if table.params.twist:
                rival.hand.add(table.bag.where(legs=2) + table.bag.where(legs=0))
                table.bag.add(rival.hand[2:], under=True)
            else:
                rival.hand.add(table.bag[:2])
                table.bag.add(rival.hand[:2], under=True)

        def turn(table, ask):
            you, rival = table.players
            spying = rival.role == "spy"
            if spying:
                ask(rival, "Plot", ["Poison", "Dagger"], secret=True)
                table.log("Nobody suspects you", to=rival)
            rival.den.add(ask(rival, "Hide one", rival.hand if spying else rival.hand[:1]))
            votes = {you: [1, 2], rival: [1, 2] if spying else [1]}
            ask.together(table.players, lambda who: ask(who, "Vote", votes[who], secret=True))
            table.bag.shuffle()
            table.bag.deal(rival.hand)
            ask(you, "Point at one", rival.hand)
            if table.turn == 2:
                table.end("Over", [])
    """)
    # Seat 1's own log starts the same in both, as `start` moves as many hidden cards either way.
    plain, twisted = (all_sent_to_seat_1(game, records, twist, monkeypatch) for twist in "01")
    assert plain == twisted and len(plain[0]) > 6
    kept = [json.loads(next((records / twist).iterdir()).read_text("utf-8"))["moves"] for twist in "01"]
    assert len(kept[1]) == len(kept[0]) + 6


def test_what_a_bot_imagines_is_never_sent(make, records):
    game = make("""
        import threading

        thinking, may_answer = threading.Event(), threading.Event()

        def turn(table, ask):
            ask(table.players[1], "Think", [1, 2])
            ask(table.players[0], "Go on?", [1, 2])

        def muse(table, player, prompt, options):
            table.shown.add([*table.bag, *player.hand], face="up")
            thinking.set()
            may_answer.wait(30)

        BOTS = {"muse": muse}
    """)
    with table(game, records, ["", "muse"]) as served:
        rules = served.session.live.script.module
        assert rules.thinking.wait(30)
        during = served.host.get("/view")["scene"], served.host.get("/log")
        rules.may_answer.set()
    assert sorted(face["name"] for face in during[0]["faces"].values()) == ["Ant", "Bear", "a hidden card"]
    assert "shown:0" not in during[0]["piles"] and [entry["kind"] for entry in during[1]] == ["turn"]


def names(view, pile):
    return [view["scene"]["faces"][face]["name"] for face in view["scene"]["piles"][pile]]


def test_a_known_card_does_not_show_where_in_a_hand_it_is_kept(make, records):
    game = make("""
        def turn(table, ask):
            table.reveal(table.players[1].hand[table.params.twist], to=table.current)
            ask(table.current, "Look", [1, 2])
    """)
    for twist, known in ("0", "Crow"), ("1", "Deer"):
        with table(game, records, parameters={"twist": twist}) as served:
            assert names(served.host.until(lambda view: view["question"]), "hand:1") == [known, "a hidden card"]


def test_the_state_does_not_point_to_a_shuffled_card(make, records):
    game = make("""
        def turn(table, ask):
            table.state = {"marked": table.bag.top}
            table.bag.shuffle()
            ask(table.current, "Look", [1, 2])
    """)
    with table(game, records) as served:
        (fact,) = served.host.until(lambda view: view["question"])["scene"]["facts"]
    (part,) = fact["lines"][0]["parts"]
    assert part["text"] == "a hidden card" and "at" not in part


@pytest.mark.parametrize(
    ("back", "kinds"), [("front", 1), ("telling", 1), ('\'{{ "telling" if legs > 2 else "emblem" }}\'', 2)]
)
def test_backs_that_differ_do_not_show_through_a_stack(make, records, back, kinds):
    """Seat 2 holds Crow and Deer, which have different backs only where `back:` itself tells them apart."""
    text = (make() / "game.yaml").read_text("utf-8").replace("    items:", f"    back: {back}\n    items:")
    template = {"templates/telling.yaml": "elements: [{ text: '{{ name }}' }]"}
    with table(make(game=text, **template), records) as served:
        scene = served.host.until(lambda view: view["question"])["scene"]
    (hidden,), held = set(scene["piles"]["bag:0"]), set(scene["piles"]["hand:1"])
    assert scene["faces"][hidden]["hidden"] and hidden in held and len(held) == kinds


def test_a_hint_cannot_read_a_hidden_card(make, records):
    game = make("""
        def start(table):
            if table.params.twist:
                rival = table.players[1]
                rival.hand.add(table.bag[:2])
                table.bag.add(rival.hand[2:])

        def turn(table, ask):
            ask(table.current, "Take one", table.players[1].hand)

        def option_hint(table, player, prompt, card):
            return card.name
    """)
    hints = []
    for twist in "01":
        with table(game, records, parameters={"twist": twist}) as served:
            hints.append([option["hint"] for option in served.host.question()["options"]])
    assert hints[0] == hints[1] and all(hints[0])


def test_a_person_who_takes_a_seat_does_not_see_that_a_secret_question_is_open(make, records):
    game = make("""
        def turn(table, ask):
            table.bag.deal(table.current.hand)
            table.current.score += 1
            ask(table.current, "Keep it?", [True, False], secret=True)
    """)
    with table(game, records, ["", "", "random"]) as served:
        served.host.question()
        served.host.post("/host/seat", seat=3, bot=None)
        early, late = (served.guest(seat).until(lambda view: view["scene"])["scene"] for seat in (2, 3))
    assert len(late["piles"]["hand:0"]) == 2 and late["players"][0]["score"] == 0
    assert late["log"] == early["log"] and late["waiting"] == []


def test_a_bid_that_the_rules_note_at_once_is_not_shown_to_a_later_bidder(make, records):
    game = make("""
        def turn(table, ask):
            table.state = {"bids": {}}
            def bid(player):
                table.state["bids"][player] = ask(player, "Bid", [1, 2]) * ask(player, "Times", [10, 20])
            ask.together(table.players, bid)
            table.end("Shown")
    """)
    with table(game, records, ["random", ""]) as served:
        guest = served.guest(2)
        while len(served.session.record.moves) < 2:
            guest.get("/view")
        guest.choose("1")
        assert guest.question()["prompt"] == "Times" and guest.get("/view")["scene"]["facts"] == []


def test_a_later_chooser_is_not_shown_the_first_ones_secret_dice(make, records):
    game = make("""
        def turn(table, ask):
            ask.together(table.players, lambda who: ask(who, f"You rolled {table.random.random()}", ["Keep", "Fold"]))
            table.end("Shown")
    """)
    with table(game, records, ["", ""]) as served:
        first, guest = served.host.question()["prompt"], served.guest(2)
        assert guest.get("/view")["question"] is None
        served.host.choose("Keep")
        assert guest.question()["prompt"] != first


def test_notes_and_the_review_wait_for_the_end(make, records):
    with table(make(), records, ["", ""]) as served:
        host, guest = served.host, served.guest(2)
        view = host.until(lambda view: view["question"])
        before = guest.get("/view")
        host.post("/note", text="Too strong", face=view["scene"]["piles"]["hand:0"][0])
        assert guest.get("/view") == before and guest.send("/review?step=0")[0] == host.send("/review?step=0")[0] == 409
        for client, card in (host, "Ant"), (guest, "Crow"), (host, "Bear"), (guest, "Deer"):
            client.choose(card)
        assert guest.ended()["notes"] == [{"step": 0, "turn": 1, "seat": 1, "text": "Too strong", "piece": "Ant"}]
        assert names(guest.get("/review?step=0"), "hand:0") == ["Ant", "Bear"]
