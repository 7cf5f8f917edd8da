"""What a shell sees: help, the version, completion, exit statuses and plain output in a pipe."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from punchboard import __version__, api
from support import app, picture, run, write

COMMANDS = typer.main.get_command(app).commands
MANUAL = (Path(__file__).parents[2] / "docs/commands.md").read_text("utf-8")


def shell(*arguments, python=(), cwd=None, **environment):
    command = [sys.executable, *python, "-m", "punchboard", *arguments]
    return subprocess.run(command, capture_output=True, cwd=cwd, env=os.environ | environment, timeout=120)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_examples_and_is_in_the_manual(name):
    result = run(name, "--help")
    assert result.exit_code == 0 and "Examples:" in result.stdout and f"punchboard {name}" in result.stdout
    flags = [max(option.opts, key=len) for option in COMMANDS[name].params if option.opts[0].startswith("-")]
    assert f"`{name}" in MANUAL and [flag for flag in flags if flag not in MANUAL] == []


def test_the_version():
    assert run("--version").stdout == f"punchboard {__version__}\n"


def test_help_loads_none_of_the_heavy_libraries():
    lines = shell("--help", python=["-X", "importtime"]).stderr.decode().splitlines()
    loaded = {line.rpartition("|")[2].strip() for line in lines}
    assert "typer" in loaded and loaded.isdisjoint(["reportlab", "jinja2", "PIL", "yaml", "fontTools", "uharfbuzz"])


@pytest.mark.parametrize(("words", "offered"), [("si", ["simulate"]), ("build --ba", ["--backs", "--back-offset"])])
def test_completion(words, offered):
    typed = {"COMP_WORDS": f"punchboard {words}", "COMP_CWORD": str(len(words.split()))}
    assert shell(_PUNCHBOARD_COMPLETE="complete_bash", **typed).stdout.decode().split() == offered


@pytest.mark.parametrize(
    ("table", "flags", "status"),
    [("Ace,2", [], 0), ("Ace,two", [], 1), ("Ace,2", ["--paper", "napkin"], 2), ("Ace,2", ["--set", "x"], 2)],
)
def test_exit_statuses_and_one_json_object(tmp_path, table, flags, status):
    write(tmp_path, {"cards.csv": f"Name,Count\n{table}\n"})
    result = run("build", tmp_path / "cards.csv", "-o", tmp_path / "out", "--json", *flags)
    answer = json.loads(result.stdout)
    assert (result.exit_code, len(answer["files"])) == (status, int(status == 0))
    assert any(found["severity"] == "error" for found in answer["diagnostics"]) == bool(status)


def test_a_pipe_gets_plain_text_in_its_own_encoding(tmp_path):
    write(tmp_path, {"mes cartes é/cartes.csv": "Name,Type,Count\nÉpée,меч,2\nArc,\x1b[31marc,1\n"})
    result = shell("count", "mes cartes é/cartes.csv", "--by", "type", cwd=tmp_path, PYTHONIOENCODING="cp437")
    assert result.returncode == 0 and b"\x1b" not in result.stdout + result.stderr
    assert b"???" in result.stdout and b"####" in result.stdout


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["--help"], ["--version"], ["fonts", "oswald"], ["schema", "--json"]])
def test_a_full_standard_output_is_an_error_and_no_traceback(arguments):
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([sys.executable, "-m", "punchboard", *arguments], stdout=full, stderr=subprocess.PIPE)
    lines = result.stderr.decode().splitlines()
    assert result.returncode == 1 and len(lines) == 2 and "No space left" in lines[0] and "hint:" in lines[1]


@pytest.mark.parametrize("module", ["typer", "punchboard.cli.command", "jinja2"])
def test_ctrl_c_while_starting_prints_no_traceback(module):
    code = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # a test runner may be ignoring it
sys.addaudithook(lambda event, what: event == "import" and what[0] == {module!r} and signal.raise_signal(signal.SIGINT))
from punchboard.cli import main
main()
"""
    result = subprocess.run([sys.executable, "-c", code, "count", "bluffery"], capture_output=True)
    assert (result.returncode, result.stdout) == (130, b"") and b"Traceback" not in result.stderr


def test_a_plain_list_imports_only_what_it_needs(tmp_path):
    write(tmp_path, {"cards.csv": "name,text\nÉcu,Gain 2 gold.\n"})
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from punchboard.cli import main; main()"
    command = [sys.executable, "-c", script, "build", "cards.csv"]
    imported = set(subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout.split())
    parts = "cli.exporting checks.checking setup rulebook playtest kit.checklist layout.boards layout.folded art.svg"
    parts += " game.components game.boards.model"
    assert "punchboard.pdf.document" in imported
    assert not imported & {"rich", "PIL._imaging", *(f"punchboard.{part}" for part in parts.split())}


def test_several_photos_can_be_the_first_use_of_pillow(tmp_path):
    photos = {f"{number}.png": picture(color=(number, 0, 0)) for number in range(8)}
    write(tmp_path, {"cards.csv": "name,art\n" + "".join(f"Card {name},{name}\n" for name in photos), **photos})
    subprocess.run([sys.executable, "-m", "punchboard", "build", "cards.csv", "-o", "own"], cwd=tmp_path, check=True)
    [usual] = api.build(tmp_path / "cards.csv", tmp_path / "out").files
    assert (tmp_path / "own/components.pdf").read_bytes() == usual.path.read_bytes()


def test_a_program_can_still_import_the_whole_application():
    from punchboard.cli.app import app

    assert {"build", "play", "schema"} <= {command.name for command in app.registered_commands}
