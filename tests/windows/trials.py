"""What a designer does on Windows. It needs only an installed Punchboard, so it runs on Windows itself as under Wine.

python tests/windows/trials.py NEW-FOLDER [TRIAL ...]
"""

import json
import os
import re
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image
from programs import PUNCHBOARD, cmd, console, punchboard, run, until

LAUNCHER = Path(__file__).resolve().parents[2] / "Punchboard.bat"
GAME = "Gra o Łódź"
CARDS = "Name,City,Cost,Art,Text,Count\r\nŻubr,Łódź,1,żubr.jpg,Draw 1 :coin:.,4\r\nTram,Kraków,3,koło.svg,**Go.**,2\r\n"
WHEEL = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3" fill="teal"/></svg>'
RACE = """
title: Race
players: 2
parameters: { finish: 12 }
components:
  moves:
    items: [{ name: Slow walk, steps: 2, count: 40 }, { name: Kłus, steps: 3, count: 40 }]
setup: [{ shuffle: moves }, { deal: 4, from: moves, to: hand, each: player }]
"""
RULES = """
def turn(table, ask):
    player = table.current
    card = ask(player, "Play a card", player.hand)
    table.removed.add(card)
    table.moves.deal(player.hand)
    player.score += card.steps
    if player.score >= table.params.finish:
        table.end("Home", player)
"""
# As many people write one, it has no `if __name__ == "__main__"`.
PLAIN_SCRIPT = """
from punchboard import api

print("started")
api.build("large.csv", "by script")
"""
ONLY_A_SECOND_PROCESS_SETS_DOCUMENTS = """
from punchboard import cli
from punchboard.build import documents

documents.plan_documents = None
cli.main()
"""

TRIALS = {}


def trial(function):
    TRIALS[function.__name__] = function
    return function


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text.encode())


def card_list():
    """Save a list as Excel does, with a photo and a drawing beside it."""
    write("moje karty.csv", "\ufeff" + CARDS)
    write("koło.svg", WHEEL)
    Image.radial_gradient("L").resize((3000, 2000)).convert("RGB").save("żubr.jpg")
    return "moje karty.csv"


def own_game():
    punchboard("new", GAME, "--from", card_list())
    return Path(GAME)


def race():
    write("my race/game.yaml", RACE)
    write("my race/rules.py", RULES)
    return "my race"


def large_list():
    """Make 2,000 cards with enough text that laying them out is worth a second process."""
    texts = (
        " ".join(f"**Pay {step}** :coin: in Łódź to draw {n + step} cards." for step in range(10)) for n in range(2000)
    )
    rows = (f"Karta {n},{n % 9},{text}\n" for n, text in enumerate(texts))
    write("large.csv", "Name,Cost,Text\n" + "".join(rows))
    return "large.csv"


def hidden_leftovers():
    return list(Path().rglob("*.punchboard-partial"))


@trial
def new():
    """The command that `new` suggests works in cmd.exe, and output that is sent to a file keeps its letters."""
    printed = cmd(f'punchboard new "{GAME}" --from "{card_list()}"')
    cmd(re.search(r"punchboard build [^\r\n]+", printed)[0])
    assert Path("output", GAME, "components.pdf").exists()
    cmd(f'punchboard count "{GAME}" --by city > count.txt')
    assert "Łódź" in Path("count.txt").read_text("utf-8")
    assert "Examples:" in cmd("punchboard tune --help")
    write("karty1.csv", "Name,Count\nWrong,1\n")
    write("karty[1].csv", "Name,Count\nRight,1\n")
    assert "Right" in cmd("punchboard count karty[1].csv --by name")


@trial
def build():
    """The second build of the designer's own game takes its pictures from the cache."""
    punchboard("build", own_game(), "rummy-runner", "icy-arena")
    punchboard("build", GAME, "-o", "again")
    assert Path("again/components.pdf").read_bytes() == Path("output", GAME, "components.pdf").read_bytes()
    run([sys.executable, "-c", ONLY_A_SECOND_PROCESS_SETS_DOCUMENTS, "build", "icy-arena", "-o", "two cores"])
    assert Path("two cores/rulebook.pdf").read_bytes() == Path("output/icy-arena/rulebook.pdf").read_bytes()


@trial
def export():
    game = own_game()
    for target in "png", "pdf", "tts", "vtt", "mpc":
        files = json.JSONDecoder().raw_decode(punchboard("export", game, "--to", target, "--json"))[0]["files"]
        assert files and all(Path(file["path"]).stat().st_size for file in files)


@trial
def large_deck():
    """A long deck is the same from the command and from a script, and its second process leaves nothing behind."""
    write("script.py", PLAIN_SCRIPT)
    (scratch := Path("scratch").resolve()).mkdir()
    environment = os.environ | {"TMPDIR": str(scratch), "PUNCHBOARD_DEBUG": "1"}
    for command in [PUNCHBOARD, "build", large_list(), "-o", "by command"], [sys.executable, "script.py"]:
        with ThreadPoolExecutor() as threads:
            building = threads.submit(run, command, env=environment)
            # A fast computer may finish before a second process is worth starting, so this is only told.
            until(lambda work=building: work.done() or any(scratch.glob("*/0")))
            print(f"  {command[1]}: {'one process' if building.done() else 'two processes'} laid the cards out")
        assert building.result().count("started") <= 1 and not any(scratch.iterdir())
    assert Path("by script/components.pdf").read_bytes() == Path("by command/components.pdf").read_bytes()


@trial
def open_file():
    """A PDF that another program has open is refused in words, and is replaced once it is closed."""
    write("cards.csv", "Name\nImp\n")
    punchboard("build", "cards.csv", "-o", "out")
    write("cards.csv", "Name\nOrc\n")
    with (pdf := Path("out/components.pdf")).open("rb") as viewer:
        before = viewer.read()
        assert "close it" in punchboard("build", "cards.csv", "-o", "out", status=1)
    assert pdf.read_bytes() == before and not hidden_leftovers()
    punchboard("build", "cards.csv", "-o", "out")
    assert pdf.read_bytes() != before


@trial
def playtest():
    flags = "playtest", race(), "--games", "200", "--json", "--jobs"
    assert punchboard(*flags, "2") == punchboard(*flags, "1")


@trial
def tune():
    """Targets with spaces and % pass through cmd.exe, and so do the flags that `tune` suggests."""
    targets = '--target "turns: 5..8" --target "draws: below 5%" --target "finished: at least 99%"'
    printed = cmd(f'punchboard tune "{race()}" --vary "moves:Slow walk.steps=2..5" {targets} --games 200 --jobs 2')
    flags = re.search(r'--set "moves:Slow walk\.steps=\d"', printed)[0]
    cmd(f'punchboard check "my race" {flags}')


@trial
def ctrl_c():
    """Ctrl+C stops an export and a playtest's jobs, and leaves nothing half written."""
    with console([PUNCHBOARD, "export", large_list(), "--to", "png"]) as running:
        running.wait_for(hidden_leftovers)
        running.stop(130)
    assert not [path for path in Path("output").rglob("*") if path.is_file()]
    game = race()
    write("my race/rules.py", RULES + '\n\ndef start(table):\n    print("dealt", flush=True)\n')
    with console([PUNCHBOARD, "playtest", game, "--games", "100000", "--jobs", "2"]) as running:
        running.wait_for(lambda: running.printed().count("dealt") > 200)
        running.stop(0)
        assert "stopped after" in running.printed()


@trial
def editor():
    game = own_game().resolve()
    table = next(game.glob("*.csv"))
    before = table.read_bytes()
    with console([PUNCHBOARD, "edit", "--no-open", "--port", "0"]) as running:
        page = running.page()
        assert b"<html" in page.send("/")
        page.get("/api/start")
        page.post("/api/start/open", path=f'"{game}"')  # as Explorer copies a path
        component = re.search(r"components:\s+([\w-]+):", (game / "game.yaml").read_text("utf-8"))[1]

        def shown():
            return page.get(f"/api/cards/table?component={component}")

        def change(text):
            now = shown()
            headers, rows = [column["header"] for column in now["columns"]], now["rows"]
            edit = {"at": 0, "was": rows[0], "cells": {0: text}, "typed": []}
            return {"component": component, "headers": headers, "length": len(rows), "rows": [edit]}

        def face(row=0):
            return page.get(f"/api/face?component={component}&row={row}")

        page.post("/api/cards/cells", **change("Żółw"))
        assert table.read_bytes() == before.replace("Żubr".encode(), "Żółw".encode())
        page.post("/api/undo")
        assert table.read_bytes() == before
        for row in 0, 1:
            assert page.send(f"/pictures/{face(row)['faces'][0]['picture']}/300.png").startswith(b"\x89PNG")

        with table.open("rb"):  # as Excel holds it
            assert page.refused("/api/cards/cells", **change("Sowa"))["code"] == "cannot-save"
        assert table.read_bytes() == before and not hidden_leftovers()
        for number in range(20):  # Each save meets the editor's own reading of the one before.
            page.post("/api/cards/cells", **change(f"Sowa {number}"))
        table.write_bytes(before.replace("Żubr".encode(), "Łoś".encode()))  # as another program saves it
        until(lambda: face()["name"] == "Łoś")
        Path(game, "moved.jpg").write_bytes((photo := next(game.rglob("żubr.jpg"))).read_bytes())
        Path(game, "moved.jpg").replace(photo)  # The editor must not be holding a picture that it has drawn.

        job = page.post("/api/print/make", product="kit")
        while job["state"] == "running":
            job = page.get(f"/api/print/job?job={job['id']}")
        assert job["state"] == "done", job
        assert (game / job["files"][0]["path"]).read_bytes().startswith(b"%PDF")
        assert page.send(f"/api/print/download?job={job['id']}").startswith((b"PK", b"%PDF"))
        running.stop(0)


@trial
def play():
    with console(
        [
            PUNCHBOARD,
            "play",
            race(),
            "--web",
            "--no-open",
            "--port",
            "0",
            "--bots",
            "random",
            "--record",
            "my game.json",
        ]
    ) as running:
        page, answered = running.page(), set()
        while len(answered) < 3:
            view = page.get("/view")
            assert not view["problem"], view["problem"]
            if (question := view["question"]) and question["id"] not in answered:
                page.send("/answer", {"question": question["id"], "options": [0]})
                answered.add(question["id"])
            time.sleep(0.1)
        running.stop(0)
        assert '--record "my game.json"' in running.printed()
    assert "Kłus" in punchboard("play", "my race", "--seed", "1", "--bots", "random", typed=b"1\r\n" * 12)


@trial
def launcher():
    """The first start installs Punchboard and serves the editor. The second installs nothing."""
    for first in not (LAUNCHER.parent / ".venv").exists(), False:
        with console(f'cmd /s /c ""{LAUNCHER}" --no-open --port 0"') as running:
            assert running.page().get("/api/start")["examples"]
            assert ("Installing" in running.printed()) == first
            running.stop(0, 1, 255, 0xC000013A)  # cmd.exe has its own answer to Ctrl+C


def main(folder, *names):
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    print(sys.version)
    folder, failed = Path(folder).resolve(), False
    os.environ |= {"XDG_CACHE_HOME": str(folder / "cache"), "PUNCHBOARD_GAMES": str(folder / "games")}
    for name in names or TRIALS:
        (folder / name).mkdir(parents=True)
        os.chdir(folder / name)
        try:
            TRIALS[name]()
            print("passed", name)
        except Exception:
            print("FAILED", name, traceback.format_exc())
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
