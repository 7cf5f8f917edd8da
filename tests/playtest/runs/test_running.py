"""`playtest` and `play`, on games whose odds are known."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest
from typer.testing import CliRunner

from support import app, run, run_json

COIN = """
ACTIONS = ["Wait", "Wave", "Fly"]
ENDINGS = ["Tossed", "Edge"]
NOTES = ["Bots do not <b>bluff</b>."]

def turn(table, ask):
    ask(table.current, "Idle", ["Wait", ("Wave", table.current.left)])
    if table.turn == table.params.hand_size:
        first = table.random.random() < 0.5 + table.params.bias
        table.end("Tossed", table.players[0 if first else 1])
"""


def playtest(folder, *flags, games=400, status=0):
    return run_json("playtest", folder, "--players", 2, "--games", games, *flags, status=status)


def said(result):
    return {finding["code"]: finding["text"] for finding in result["findings"]}


def test_a_biased_coin_is_measured_and_named(make):
    result = playtest(make(COIN), "--set", "bias=0.2")
    (seating,) = result["seatings"]
    counts = [seating[key] for key in ("players", "games", "finished", "stuck", "timed_out", "draws", "decisions")]
    assert counts == [2, 400, 400, 0, 0, 0, 1200]
    first, second = seating["wins"]
    assert first["side"] == "seat 1" and first["low"] < 0.7 < first["high"] and first["rate"] + second["rate"] == 1
    assert first["high"] - first["low"] == pytest.approx(2 * 1.96 * (0.7 * 0.3 / 400) ** 0.5, rel=0.06)
    assert seating["turns"]["median"] == 3 and sum(action["uses"] for action in seating["actions"]) == 1200
    found = said(result)
    assert found.keys() == {"imbalance", "rare-ending", "unused-action"}
    assert "Seat 1 wins more" in found["imbalance"] and '"Edge"' in found["rare-ending"]
    assert found["unused-action"].startswith('The action "Fly" was never')


def test_a_fair_game_is_not_accused(make):
    folder = make("""
        def turn(table, ask):
            for player in table.players:
                ask(player, "Show a card", player.hand)
            table.end("Lots", table.random.choice(table.players))
    """)
    accused = [run_json("playtest", folder, "--games", 100, "--seed", seed)["findings"] for seed in range(15)]
    assert sum(map(bool, accused)) <= 2


def test_a_few_games_support_no_finding(make):
    assert said(playtest(make(COIN), "--set", "bias=0.5", games=10)) == {}


def test_a_winning_card_and_an_unplayable_one_are_found(make):
    rules = """
        def turn(table, ask):
            played = {p: ask(p, "Play", [c for c in p.hand if c.value != 1]) for p in table.players}
            table.end("Done", [p for p in played if played[p].value == 12] or table.random.choice(table.players))
    """
    result = playtest(make(rules))
    pieces, found = result["seatings"][0]["pieces"], said(result)
    assert (pieces[0]["games"], pieces[-1]["rate"]) == (0, 1)
    assert found["winning-piece"].startswith(f'Using "{pieces[-1]["name"]}" goes')
    assert f'nobody used "{pieces[0]["name"]}" in' in found["unused-piece"]


def test_recorded_use_replaces_being_chosen(make):
    rules = """
        def turn(table, ask):
            ask(table.current, "Look at", table.current.hand)
            for zone in table.deck, *(player.hand for player in table.players):
                table.record(zone.where(value=7))
            table.record("Looked")
            table.end("Done")
    """
    (seating,) = playtest(make(rules), games=20)["seatings"]
    assert [piece["games"] for piece in seating["pieces"]] == [0] * 6 + [20] + [0] * 5
    assert seating["actions"] == [{"name": "Looked", "uses": 20, "games": 20}]
    assert seating["draws"] == 20 and [side["rate"] for side in seating["wins"]] == [0.5, 0.5]


def test_stuck_and_timed_out_games_are_apart_from_draws_and_replay(make):
    folder = make("""
        def start(table):
            table.turn_cap = 20
            return table.roll(sides=5)[0]

        def turn(table, ask):
            if table.state == 1:
                table.end("Nobody", [])
            if table.state == 2:
                table.stuck("Jammed")
            if table.state != 3:
                ask(table.current, "Go on", [1, 2] if table.state == 4 else [])
    """)
    result = playtest(folder, games=200)
    (seating,) = result["seatings"]
    assert seating["finished"] + seating["stuck"] + seating["timed_out"] == 200
    assert seating["draws"] == seating["finished"] and {"stuck", "timed-out", "draws"} == said(result).keys()
    assert sorted(ending["status"] for ending in seating["endings"]) == ["finished", *["stuck"] * 3, "timed_out"]
    for ending in seating["endings"]:
        assert 20 < ending["games"] < 60
        again = playtest(folder, "--replay", ending["seed"])
        assert (again["status"], again["ending"]) == (ending["status"], ending["name"])


def test_a_replay_is_the_game_that_was_counted(make):
    folder = make(COIN.replace("table.random.random() < 0.5", "ask(table.current, 'Call', [0, 0.5, 1]) < 0.5"))
    for seed in range(8):
        (seating,) = playtest(folder, "--seed", seed, games=1)["seatings"]
        again = playtest(folder, "--replay", seating["endings"][0]["seed"])
        assert [side["side"] for side in seating["wins"] if side["rate"]] == [f"seat {again['winners'][0]}"]
        assert sum("Idle → Wait" in line for line in again["log"]) == seating["actions"][0]["uses"]


def test_a_turn_that_never_ends_times_out(make):
    folder = make("def turn(table, ask):\n    while True:\n        ask(table.current, 'Again', [1, 2])")
    assert playtest(folder, games=1)["seatings"][0]["timed_out"] == 1


def test_wins_go_to_teams_and_to_final_roles(make):
    game = "teams: { count: 2, size: 2 }\ncomponents: { deck: { combine: { value: 1..2 } } }"
    rules = """
        def turn(table, ask):
            table.teams[0].score, table.players[1].score, table.players[3].score = 3, 2, 2
            table.end("Counted")
    """
    (seating,) = run_json("playtest", make(rules, game), "--games", 5)["seatings"]
    assert [(side["side"], side["rate"]) for side in seating["wins"]] == [("team 1", 0), ("team 2", 1)]
    assert (seating["scores"]["highest"]["mean"], seating["scores"]["margin"]["mean"]) == (4, 1)
    rules = """
        def start(table):
            for player in table.players:
                player.role = "alien" if player.number == 1 else "human"

        def turn(table, ask):
            table.players[1].role = "alien"
            table.end("Escape", table.players[:2])
    """
    result = run_json("playtest", make(rules), "--players", 3, "--games", 40)
    assert [(side["side"], side["rate"]) for side in result["seatings"][0]["wins"]] == [("alien", 1), ("human", 0)]
    assert result["seatings"][0]["draws"] == 0


def test_mixed_bots_rotate_so_that_a_good_seat_is_not_taken_for_skill(make):
    result = playtest(make(COIN), "--set", "bias=0.5", "--bots", "greedy:2,random", games=200)
    assert [(bot["rate"], bot["par"]) for bot in result["seatings"][0]["bots"]] == [(0.5, 0.5)] * 2
    assert "luck" in said(result) and "skill" not in said(result)


def test_a_sweep_plays_the_same_seeds(make):
    folder = make(COIN)
    result = playtest(folder, "--sweep", "hand_size=2,4", games=60)
    assert [(each["variant"], each["turns"]["mean"]) for each in result["seatings"]] == [
        ({"hand_size": 2}, 2),
        ({"hand_size": 4}, 4),
    ]
    assert result["seatings"][0]["wins"] == result["seatings"][1]["wins"]
    assert "turns from 2 (at 2) to 4 (at 4)" in said(result)["sweep"]
    alone = playtest(folder, "--set", "hand_size=4", games=60)["seatings"][0]
    assert alone | {"variant": {"hand_size": 4}} == result["seatings"][1]


def test_the_figures_are_the_same_however_the_work_is_spread(make):
    distributed = pytest.importorskip("distributed")
    flags = "playtest", make(), "--games", 40, "--bots", "greedy:4,random", "--sweep", "hand_size=2,3"
    alone = run_json(*flags)
    assert run_json(*flags, "--jobs", 2) == alone
    assert run_json(*flags, "--seed", 2)["seatings"] != alone["seatings"]
    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None, "processes": False}
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, scheduler_kwargs=scheduler, **local) as cluster:
        assert run_json(*flags, "--scheduler", cluster.scheduler_address) == alone


@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_reports_the_games_so_far(make, tmp_path, jobs):
    marks = tmp_path / "marks"
    folder = make(
        f"def turn(table, ask):\n    with open({str(marks)!r}, 'a') as f: f.write('.')\n    table.end('Done')"
    )
    flags = ["playtest", folder, "--games", "1000000", "--jobs", jobs, "--json"]
    with subprocess.Popen(
        [sys.executable, "-m", "punchboard", *flags],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not (marks.exists() and marks.stat().st_size > 300):
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    result = json.loads(out)
    assert [found["code"] for found in result["diagnostics"]] == ["interrupted"] and b"Traceback" not in err
    assert 0 < sum(seating["games"] for seating in result["seatings"]) <= marks.stat().st_size


@pytest.mark.parametrize(
    ("line", "message", "hint"),
    [
        ("table.deck.top.valeu", 'no column "valeu"', '"value"'),
        ("table.deck.top['valeu']", 'no column "valeu"', '"value"'),
        ("table.deck.where(valeu=1)", 'no column "valeu"', '"value"'),
        ("table.current.hnad", 'seat 1 has no "hnad"', '"hand"'),
        ("table.params.hand_sise", "no parameter", '"hand_size"'),
        ("table.current.coins = 1", 'has no "coins"|cannot be set', "table.state"),
        ("table.deck.top.value = 1", "cannot be set", "table.state"),
        ("table.shown.top", "shown is empty", "test it first"),
        ("table.board('town')", "no board", "there are no"),
        ("1 / 0", "ZeroDivisionError", "--replay 1000000"),
        ("raise SystemExit", "SystemExit", "--replay"),
        ("ask(table.current, 'Pick', {1, 2})", "are a set", "give a list"),
        ("ask('Pick', table.current, [1])", "not a player", "name who"),
        ("ask.together(table.players, lambda p: table.shown.add(p.hand))", "were moved", "once everyone"),
        ("ask.together(table.players, lambda p: ask(p.left, '', [1]))", "is asked during", "ask only"),
        ("table.shown.add(None)", "add takes a piece", "player.hand.add("),
        ("table.deck.deal(table.current, 2)", "deal takes a zone", "deal(player.hand, 2)"),
        ("ask('Pick', [1, 2])", "ask takes who chooses", "ask(player, "),
        ("table.end('Won', 1)", "winning players or teams", "table.end("),
        ("table.end(table.current)", "no ending", "name the ending first"),
        ("table.hand", 'the table has no "hand"', "write player.hand"),
        ("table.hand_size", 'has no "hand_size"', "write table.params.hand_size"),
        ("table.current.team", 'has no "team"', "no teams"),
        ("table.state.round = 1", 'is None, so it has no "round"', "start(table)"),
        ("tabel.end('Won')", 'nothing is called "tabel"', '"table"'),
        ("sorted(table.deck)", "TypeError", "key="),
        ("if True", "not valid Python", "colons"),
    ],
)
def test_a_mistake_is_shown_at_its_line(make, line, message, hint):
    (found,) = playtest(make(f"def turn(table, ask):\n    pass\n    {line}\n"), status=1)["diagnostics"]
    assert (found["file"], found["line"]) == ("rules.py", 3)
    assert any(part in found["message"] for part in message.split("|")) and hint in found["hint"]


@pytest.mark.parametrize(
    "rules",
    [
        b"",
        b"\xff\xfe\0",
        b"turn = 3",
        b"def turn(table): pass",
        b"ACTIONS = 'Draw'\ndef turn(table, ask): pass",
        b"def turn(table, ask): table.next = 2",
        b"def turn(table, ask): table.turn_cap = 'many'",
        b"def turn(table, ask):\n table.current.score = 'high'\n table.end('', [])",
        b"def turn(table, ask): ask(table.current, '', [1, 2])\ndef evaluate(table, player): pass",
        b"def turn(table, ask): pass\ndef start(table): return [(n for n in ())]",
        b"def turn(table, ask): pass\ndef start(table): table.current = 0",
    ],
)
def test_a_malformed_rules_file_is_an_error_in_that_file(make, rules):
    folder = make(**{"rules.py": rules})
    (found,) = playtest(folder, "--bots", "greedy", games=1, status=1)["diagnostics"]
    assert (found["code"], found["file"]) == ("rules-error", "rules.py") and found["hint"]


@pytest.mark.parametrize(
    "flags",
    [
        "--bots clever",
        "--bots search:lots",
        "--bots random,",
        "--sweep hand_size",
        "--sweep size=1,2",
        "--players 9",
        "--games 1000001",
        "--replay 1 --sweep bias=1,2",
    ],
)
def test_wrong_flags_are_wrong_usage(make, flags):
    (found,) = run_json("playtest", make(), *flags.split(), status=2)["diagnostics"]
    assert found["hint"]


def test_only_playing_runs_the_rules(make):
    folder = make("print('hello')\nraise ValueError")
    for command in "check", "simulate", "count":
        assert "hello" not in run(command, folder).output
    assert playtest(folder, status=1)["diagnostics"][0]["line"] == 2
    (folder / "rules.py").unlink()
    assert playtest(folder, status=1)["diagnostics"][0]["code"] == "missing-rules"


def test_the_page_stands_alone_and_keeps_text_as_text(make, tmp_path):
    result = playtest(make(COIN), "--set", "bias=0.3", "--html", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<code>--set bias=0.3</code>" in page
    assert said(result)["imbalance"] in page and "Wins by seat" in page
    assert "&lt;b&gt;bluff" in page and "<script" not in page and "http" not in page.replace("http-equiv", "")


def test_a_piece_is_not_credited_with_its_users_role_or_bot(make):
    """Only the wolf howls, and only the shrewd bot picks the 12: neither card is what wins."""
    rules = """
        def start(table):
            if table.params.bias:
                for player, role in zip(table.players, table.random.sample(["wolf", "lamb"], 2)):
                    player.role = role

        def turn(table, ask):
            cards = sorted([*table.deck, *(card for p in table.players for card in p.hand)], key=lambda c: c.value)
            strong = [p for p in table.players if (p.role or ask(p, "Be", ["wolf", *["lamb"] * 99])) == "wolf"]
            for player in table.players:
                table.record(cards[-1] if player in strong else table.random.choice(cards[:3]), by=player)
            table.end("Eaten", strong)

        BOTS = {"shrewd": lambda table, player, prompt, options: "wolf"}
    """
    for flags, cause in (["--set", "bias=1"], "imbalance"), (["--bots", "shrewd,random"], "skill"):
        found = said(playtest(make(rules), *flags, games=200))
        assert cause in found and not found.keys() & {"winning-piece", "losing-piece"}


def test_a_short_run_says_what_it_could_have_missed(make):
    folder = make("def turn(table, ask): table.end('Lots', table.random.choice(table.players))")
    shown = " ".join(run("playtest", folder, "--players", 2, "--games", 100).stdout.split())
    # Each seat is allowed 0.5%. A fair coin gives 63 heads or more in 0.60% of runs, and 64 or more in 0.33%.
    assert "Nothing stands out" in shown and "14 points over its share" in shown


BEASTS = """
players: 2
components:
  deck: { items: [{ name: Aardvark }, { name: Badger }, { name: Cheetah }, { name: Dingo }, { name: Eland }] }
zones:
  deck: { visible: none }
  den: { owner: player }
setup:
  - { deal: 2, from: deck, to: hand, each: player }
"""
HIDING = """
def start(table):
    table.players[0].role, table.players[1].role = "keeper", "poacher"

def turn(table, ask):
    player = table.current
    player.den.add(ask.some(player, f"Hide one, such as {player.hand.top}", player.hand, 1))
    ask(player, "Plot", ["ambush", "snare"] if player.number == 2 else ["feed"], secret=True)
    table.log("{} keeps {}", player, player.hand.top)
    if table.turn == 2:
        table.end("Hidden", table.players[0])
"""


def play(folder, typed, *flags):
    result = CliRunner().invoke(app, ["play", str(folder), "--seed", "1", *flags], input=typed, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_a_human_sees_only_their_own_seat(make):
    shown = play(make(HIDING, BEASTS), "7\n1 2\n²\nv\n2\n")
    assert shown.count("not one of the choices") == 3 and "Badger: from seat 1's hand to seat 1's den" in shown
    assert "keeper" in shown and "seat 2 keeps a hidden card" in shown and "Seat 1 wins" in shown
    assert not [secret for secret in ("Cheetah", "Dingo", "Eland", "poacher", "ambush", "snare") if secret in shown]


def test_a_human_reads_only_pieces_in_sight(make):
    game = BEASTS.replace("Badger }", "Badger, stripes: 3 }").replace("Cheetah }", "Cheetah, stripes: 77 }")
    shown = play(make(HIDING, game), "badg\ncheetah\n?\nq\n")
    assert "2. Badger\n" in shown and "Badger  stripes 3" in shown
    assert shown.count("not one of the choices") == 1 and "77" not in shown


def test_a_long_menu_is_in_columns_and_names_an_owner_once(make):
    game = "players: 2\ncomponents: { deck: { per: player, combine: { value: 1..12 } } }\nzones: { pot: {} }"
    rules = """
        NOTES = ["No bluffing."]

        def turn(table, ask):
            table.current.deck.deal(table.pot, ask(table.current, "How many?", range(1, 13)), face="up")
            table.end("Paid", [])
    """
    shown = play(make(rules, game), "3\n")
    assert ["1.", "1", "7.", "7"] in [line.split() for line in shown.splitlines()]
    assert "1, 2, 3 (all seat 1): from" in shown and "No bluffing." in shown and "[1m" not in shown


def test_a_guess_may_move_pieces_during_a_simultaneous_choice(make):
    rules = """
        def start(table):
            for player in table.players:
                player.role = f"role {player.number}"
            table.players[1].reveal_role(to=table.players[0])

        def imagine(table, player):
            assert table.knows_role(player, player.left) == (player.number == 1)
            table.deck.deal(player.left.pocket)

        def turn(table, ask):
            ask.together(table.players, lambda player: ask(player, "Vote", [1, 2]))
            table.end("Voted", table.current)
    """
    result = playtest(make(rules), "--bots", "greedy", games=2)
    assert result["seatings"][0]["finished"] == 2 and not result["diagnostics"]


def test_a_human_does_not_see_which_known_card_was_hidden(make):
    rules = """
        def turn(table, ask):
            rival = table.players[1]
            table.reveal(rival.hand, to=table.current)
            rival.den.add(ask(rival, "Hide one", rival.hand))
            table.end("Hidden", [])
    """
    after = play(make(rules, BEASTS), "").partition("Cheetah, Dingo")[2]
    assert "seat 2 chooses a hidden card" in after and "Cheetah" not in after and "Dingo" not in after


def test_a_human_does_not_see_a_simultaneous_choice_early_and_may_leave(make):
    for typed in "q\n", "":
        shown = play(make(), typed, "--seat", "2")
        assert "Play a card" in shown and "chooses" not in shown and shown.endswith("You left the game.\n")


def test_a_report_does_not_replace_a_file_of_another_kind(make):
    folder = make(COIN)
    before = (folder / "game.yaml").read_bytes()
    result = run_json("playtest", folder, "--games", 2, "--html", folder / "game.yaml", status=2)
    assert [each["code"] for each in result["diagnostics"]] == ["bad-option"]
    assert (folder / "game.yaml").read_bytes() == before
