"""Seats, simultaneous choices, taking back, and the record."""

import json
from textwrap import dedent

import pytest

from punchboard.cli import matches
from punchboard.hosting import session, watchdog
from punchboard.playtest.engine.record import read_record
from support import run_json
from table_client import Client, table

BIDDING = """
def turn(table, ask):
    def choose(player):
        card = ask(player, "Bid a card", player.hand)
        return card, ask(player, f"Stake on {card}", [1, 2, 3])

    for player, (card, stake) in ask.together(table.players, choose).items():
        player.score = card.legs * stake
    table.end("Bids shown")
"""


def scores(view):
    return [player["score"] for player in view["scene"]["players"]]


def names(view, pile):
    return [view["scene"]["faces"][face]["name"] for face in view["scene"]["piles"].get(pile, [])]


def test_a_reload_gives_the_same_question_and_a_double_click_answers_once(make, records):
    with table(make(), records, ["", ""]) as served:
        question = served.host.question()
        assert Client(served.host.address).question() == question
        answer = {"question": question["id"], "options": [1]}
        assert [served.host.send("/answer", answer)[0] for _ in range(2)] == [200, 409]
        served.guest(2).choose("Crow")
        assert served.host.question()["id"] != question["id"] and served.host.send("/answer", answer)[0] == 409
        assert names(served.host.get("/view"), "shown:0") == ["Crow", "Bear"]


@pytest.mark.parametrize("options", [[], [0], [0, 0], [0, 1, 2, 3], [0, 4], [-1, 0], [0.0, 1], [True, 0]])
def test_only_an_allowed_number_of_different_options_is_taken(make, records, options):
    rules = "def turn(table, ask):\n    table.end(str(ask.some(table.current, 'Keep', 'a b c d'.split(), 2, 3)))"
    with table(make(rules), records) as served:
        assert served.host.send("/answer", {"question": served.host.question()["id"], "options": options})[0] == 409
        served.host.choose("d", "a")
        assert "['a', 'd']" in served.host.ended()["scene"]["result"]["text"]


def test_the_last_seat_may_finish_a_simultaneous_choice_first(make, records):
    with table(make(BIDDING), records, ["", "", ""]) as served:
        first, second, third = served.host, served.guest(2), served.guest(3)
        waiting = first.until(lambda view: view["question"])
        assert waiting["question"]["together"] and waiting["scene"]["waiting"] == [1, 2, 3]
        third.choose("Flea")
        second.choose("Crow")
        assert third.question()["prompt"] == "Stake on Flea"
        third.choose("3")
        assert first.get("/view") == waiting
        first.choose("Bear")
        first.choose("1")
        second.choose("2")
        assert scores(third.ended()) == [4 * 1, 2 * 2, 6 * 3]


def test_an_early_answer_is_asked_again_if_an_earlier_chooser_changed_the_question(make, records):
    rules = """
        def turn(table, ask):
            taken = []
            def pick(who):
                taken.append(ask(who, "Pick", [n for n in (1, 2, 3) if n not in taken]))
            ask.together(table.players, pick)
            table.end(str(taken))
    """
    with table(make(rules), records, ["", ""]) as served:
        served.guest(2).choose("1")
        served.host.choose("1")
        served.guest(2).choose("3")
        assert "[1, 3]" in served.host.ended()["scene"]["result"]["text"]


def test_any_person_in_a_team_may_answer_for_it(make, records):
    game = "players: 4\nteams: { count: 2, size: 2 }\ncomponents: { deck: { combine: { value: 1..4 } } }"
    rules = "def turn(table, ask):\n    table.end(ask(table.teams[0], 'Agree', ['Yes', 'No']))"
    with table(make(rules, game), records, ["random", "random", "", "random"]) as served:
        assert served.guest(3).question()["team"] == 1
        served.guest(3).choose("No")
        assert ": No." in served.host.ended()["scene"]["result"]["text"]


def test_a_bot_takes_over_a_seat_in_the_middle_of_its_question(make, records):
    with table(make(), records, ["", ""]) as served:
        guest = served.guest(2)
        served.host.choose("Ant")
        guest.question()
        guest.post("/away", away=True)
        served.host.question()
        guest.post("/away", away=False)
        served.host.choose("Bear")
        assert guest.question()["prompt"] == "Play a card" and len(names(guest.get("/view"), "shown:0")) == 3


def test_a_move_is_taken_back_only_if_all_agree(make, records):
    with table(make(), records, ["", "", "random"]) as served:
        host, guest = served.host, served.guest(2)
        assert host.question() and host.send("/take-back", {"agree": True})[0] == 409
        host.choose("Ant")
        guest.choose("Crow")
        host.question()
        host.post("/take-back", agree=True)
        assert guest.get("/view")["takeBack"] == {"seat": 1, "waiting": [2]}
        guest.post("/take-back", agree=False)
        guest.post("/take-back", agree=True, asker=1)
        assert guest.get("/view")["takeBack"] is None
        assert scores(host.get("/view"))[:2] == [6, 2]
        host.post("/take-back", agree=True)
        guest.post("/take-back", agree=True)
        view = host.until(lambda view: view["question"])
        assert scores(view) == [0, 0, 0] and names(view, "hand:0") == ["Ant", "Bear"] and not view["takeBack"]
    assert read_record(served.session.path).moves == []


def test_a_double_click_takes_back_one_move(make, records, monkeypatch):
    monkeypatch.setattr(session, "DOUBLE_CLICK", 3600)
    with table(make((make() / "rules.py").read_text("utf-8").replace("== 4", "== 6")), records) as served:
        served.host.choose("Ant")
        served.host.choose("Bear")
        for _ in range(2):
            served.host.question()
            served.host.post("/take-back", agree=True)
        assert scores(served.host.until(lambda view: view["question"]))[0] == 6


def played_a_round(game, records):
    with table(game, records, ["", ""]) as served:
        served.host.choose("Bear")
        served.guest(2).post("/name", name="Zoë")
        served.guest(2).choose("Crow")
        view = served.host.until(lambda view: view["question"])
    return served.session.path, view


def test_a_game_goes_on_from_its_record_after_a_restart(make, records):
    path, before = played_a_round(make(), records)
    with table(make(), records, record=read_record(path), path=path) as served:
        after = served.host.until(lambda view: view["question"])
        assert after["seats"] == before["seats"] and after["seats"][1]["name"] == "Zoë"
        assert [names(after, pile) for pile in ("shown:0", "hand:0")] == [["Crow", "Bear"], ["Eel", "Ant"]]
        served.host.choose("Ant")
        served.guest(2).choose("Deer")
        assert scores(served.host.ended()) == [4 + 6, 2 + 4]
        steps = [served.host.get(f"/review?step={step}") for step in (0, 1, 99)]
        assert served.host.get("/host/records")[0]["name"] == path.name
    assert [scores(step) for step in steps] == [[0, 0], [4, 0], [10, 6]]
    assert [step["next"] for step in steps] == ["seat 1, Play a card → Bear", "seat 2, Play a card → Crow", ""]
    assert list(records.iterdir()) == [path] and read_record(path).result.endswith("Seat 1 wins.")


@pytest.mark.parametrize(
    ("old", "new", "where"),
    [
        ('"Play a card"', '"Play a card" if table.turn == 1 else "Burn"', 'the rules now ask seat 2 "Burn"'),
        ("bag.deal(player.hand)", "bag.deal(player.hand, 2)", "the pieces now lie differently"),
        (
            "player.hand)\n    table.shown",
            "[c for c in player.hand if c.legs > 2] * 2)\n    table.shown",
            "no longer offered",
        ),
        ("turn == 4", "turn == 1", "the game now ends before that"),
    ],
)
def test_a_record_says_where_changed_rules_part_from_it(make, records, old, new, where):
    game = make()
    path, _ = played_a_round(game, records)
    kept = path.read_bytes()
    make((game / "rules.py").read_text("utf-8").replace(old, new))
    with table(game, records, record=read_record(path), path=path) as served:
        problem = served.host.until(lambda view: view["problem"])["problem"]
        assert 'at move 2, in turn 2: seat 2 answered "Play a card" with "Crow"' in problem["message"]
        assert where in problem["message"] and problem["parted"]
        assert served.host.get("/review?step=9")["steps"] == 1
        served.host.post("/host/retry", fromParting=True)
        assert scores(served.host.until(lambda view: view["scene"]))[0] == 4
    assert path.read_bytes() == kept and len(list(records.iterdir())) == 2


def test_a_record_of_options_that_have_no_text_plays_again(make, records):
    rules = "class Own: pass\ndef turn(table, ask):\n    ask(table.players[0], 'Go', [Own(), Own()])"
    with table(make(rules), records) as served:
        served.host.choose("Own")
        served.host.question()
        served.host.post("/host/retry")
        assert served.host.until(lambda view: view["question"])["scene"]["turn"] == 2


def test_a_record_outlives_a_new_order_of_the_options(make, records):
    game = make()
    path, before = played_a_round(game, records)
    make((game / "rules.py").read_text("utf-8").replace('card", player.hand', 'card", player.hand[::-1]'))
    with table(game, records, record=read_record(path), path=path) as served:
        assert names(served.host.until(lambda view: view["question"]), "shown:0") == names(before, "shown:0")


def test_a_mistake_shows_at_its_line_to_the_host_and_play_goes_on_once_it_is_mended(make, records):
    game = make()
    sound = (game / "rules.py").read_text("utf-8")
    make(sound.replace("card.legs", "card.legs if table.turn == 1 else player.hand.top.wings"))
    with table(game, records, ["", ""]) as served:
        host, guest = served.host, served.guest(2)
        host.choose("Bear")
        guest.choose("Crow")
        problem = host.until(lambda view: view["problem"])["problem"]
        assert problem["place"] == "rules.py:5" and "wings" in problem["excerpt"] and "Deer" in problem["message"]
        assert "wings" not in json.dumps(guest.get("/view")) and guest.send("/review?step=0")[0] == 409
        make(sound + "def broken(")
        host.post("/host/retry")
        assert "not valid Python" in host.get("/view")["problem"]["message"]
        assert len(read_record(served.session.path).moves) == 2
        make(sound)
        host.post("/host/retry")
        assert scores(host.until(lambda view: view["question"])) == [4, 2]


@pytest.mark.parametrize("bot", ["", "greedy"])
def test_an_endless_loop_is_stopped_at_its_line_even_in_a_bots_thoughts(make, records, monkeypatch, bot):
    rules = """
        def turn(table, ask):
            ask(table.current, "Go", [1, 2])
            while table.turn == 2:
                table.current.score += 1
    """
    monkeypatch.setattr(watchdog, "PATIENCE", 0.3)
    with table(make(rules), records, ["", bot]) as served:
        served.host.choose("1")
        if not bot:
            served.guest(2).choose("1")
        problem = served.host.until(lambda view: view["problem"])["problem"]
        assert problem["place"] in ("rules.py:3", "rules.py:4") and "still running after 0.3" in problem["message"]
        make(rules.replace("while", "if"))
        served.host.post("/host/retry")
        assert served.host.until(lambda view: view["question"])["scene"]["turn"] == 3


def test_a_sound_game_goes_on_if_its_rules_cannot_be_read_again(make, records):
    with table(make(), records) as served:
        served.host.question()
        make("def turn(:")
        assert b"not valid Python" in served.host.send("/host/retry", {})[1]
        served.host.choose("Ant")
        assert served.host.until(lambda view: view["question"])["scene"]["turn"] == 3


def test_two_tables_with_one_record_each_keep_their_moves(make, records):
    game = make()
    path, _ = played_a_round(game, records)
    with (
        table(game, records, record=read_record(path), path=path) as one,
        table(game, records, record=read_record(path), path=path) as other,
    ):
        for served, card in (one, "Ant"), (other, "Eel"):
            served.host.choose(card)
            served.guest(2).question()
            served.host.post("/note", text="Saved")
    kept = {file.stem.removeprefix(path.stem): read_record(file).moves[-1].chose for file in records.iterdir()}
    assert kept == {"": "Ant", "-2": "Eel"}


def test_a_finished_record_is_unfinished_if_the_rules_now_go_on(make, records):
    rules = "def turn(table, ask):\n    ask(table.players[0], 'Go', [1, 2])\n    if table.turn == 1: table.end('Over')"
    with table(make(rules), records) as served:
        served.host.choose("1")
        served.host.ended()
        make(rules.replace("== 1", "== 2"))
        served.host.post("/host/open", name=served.session.path.name)
        served.host.question()
    assert read_record(served.session.path).result == ""


def test_odd_values_are_sent_as_json_that_a_browser_reads(make, records):
    game = """
        players: 4
        teams: { count: 2, size: 2 }
        components: { deck: { items: [{ name: Moon, far: .inf, odd: .nan }, { name: Sun, far: 1e999, odd: 2 }] } }
    """
    rules = """
        import enum
        Way = enum.Enum("Way", "LEFT_TURN")
        class Own: pass

        def turn(table, ask):
            you = table.current
            table.reveal(table.deck)
            you.score, you.left.score, you.right.score = None, float("nan"), True
            odd = [None, float("inf"), Way.LEFT_TURN, {2, 1}, {"a": {you: ()}}, (), [[[[[[1]]]]]], table.deck.top]
            table.state = {"odd": odd, 7: {(): 1}, "by seat": {you: Own(), (you, 2): {}}, "empty": {}, "own": Own}
            ask(you, "Pick", [*odd, Own(), table, *range(500)])
    """
    with table(make(rules, dedent(game)), records, ["", "", "", ""]) as served:
        served.host.question()
        view = json.loads(served.host.send("/view")[1], parse_constant=pytest.fail)
    texts = [option["text"] for option in view["question"]["options"]]
    assert texts[:8] == ["none", "inf", "left turn", "1, 2", "a: seat 1: none", "none", "1", "Moon"]
    assert len(texts) == 510 and view["scene"]["teams"] == [{"score": 0}, {"score": 1}] and texts[8] == "Own"


def test_a_game_that_cannot_be_saved_goes_on_and_says_so(make, tmp_path):
    (tmp_path / "taken").write_text("a file, not a folder")
    with table(make(), tmp_path / "taken" / "records") as served:
        served.host.choose("Ant")
        assert served.host.until(lambda view: view["host"]["unsaved"] and view["question"])["scene"]["turn"] == 3


def test_a_new_game_keeps_the_people_and_fills_up_with_bots(make, records):
    with table(make(), records, ["", ""]) as served:
        guest = served.guest(2)
        guest.post("/name", name="Zoë")
        assert served.host.send("/host/new", {"players": 9})[0] == 409
        served.host.post("/host/new", players=3, teams=0, seed=5)
        seats = guest.until(lambda view: view["scene"])["seats"]
    assert [(seat["name"], seat["bot"]) for seat in seats] == [("Player 1", None), ("Zoë", None), ("Bot 3", "random")]


def test_options_and_the_state_point_to_what_is_on_the_table(make, records):
    game = """
        players: 2
        components:
          field: { kind: board, size: 90x60mm, grid: { columns: 3, rows: 2 } }
          pawns: { kind: token, size: 10mm, per: player }
          help: { items: [{ name: Turn order }] }
        setup:
          - { move: 1, from: pawns, to: field, each: player, space: "A{{ player }}" }
    """
    rules = """
        from dataclasses import dataclass

        @dataclass
        class Knight:
            pawn: object

        def turn(table, ask):
            field = table.board("field")
            table.state = {"gold": dict.fromkeys(table.players, 3), "_plan": "secret"}
            ask(table.current, "Act", [("Ride", Knight(field["A1"].top), field["C2"]), ("Greet", table.players[1])])

        def option_hint(table, player, prompt, option):
            return "2 gold" if option[0] == "Ride" else None
    """
    with table(make(rules, dedent(game)), records) as served:
        view, layout = served.host.until(lambda view: view["question"]), served.host.get("/layout")
    spaces = {space["title"]: space for space in layout["boards"][0]["spaces"]}
    start, (ride, greet) = spaces["field A1"], view["question"]["options"]
    assert ride["parts"][1]["at"] == [[start["pile"], 0]] and ride["parts"][2]["pile"] == spaces["field C2"]["pile"]
    assert (ride["hint"], greet["hint"], greet["parts"][1]["seat"]) == ("2 gold", "", 2)
    ((x, y, width, height, _),), (left, top, across, down) = view["scene"]["standing"][start["pile"]], start["box"]
    assert (x + width / 2, y + height / 2, width) == pytest.approx((left + across / 2, top + down / 2, 10), abs=0.02)
    assert [(fact["label"], fact["about"]["seat"]) for fact in view["scene"]["facts"]] == [("gold", 1), ("gold", 2)]
    assert [layout["faces"][face]["name"] for aid in layout["aids"] for face in aid["faces"]] == ["Turn order"]


@pytest.mark.parametrize("game", ["rummy-runner", "rna-race"])
def test_a_game_that_a_report_names_is_the_same_in_the_browser(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags, seen = ["playtest", game, "--bots", "random,greedy:2", "--replay", "1000003"], []

    def watch(run, doing, address, *rest):
        client = Client(address)
        assert client.ended()["host"]["replay"]
        seen.extend(entry["text"] for entry in client.get("/review?step=999999")["scene"]["log"])

    monkeypatch.setattr(matches, "serve_until_stopped", watch)
    assert run_json(*flags, "--web")["record"].startswith(f"output/{game}/playtests/")
    assert seen == [line.strip() for line in run_json(*flags)["log"][-80:]]
