"""Every command line that the release took is still taken, and ends with the same status."""

import math
import re
import subprocess
import sys
import urllib.request

import pytest
from typer.main import get_command

from release.records import describe_parameters, frozen_copy, released
from release.sessions import lay_out_games, stand_in_for_google
from support import app, run

COMMANDS = released("commands")


def limits(parameter):
    low, high = parameter["min"], parameter["max"]
    return -math.inf if low is None else low, math.inf if high is None else high


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_keeps_its_arguments_and_flags(name):
    program = get_command(app)
    found = describe_parameters(program if name == "punchboard" else program.commands[name])
    for key, before in COMMANDS[name].items():
        now = found.get(key) or next((each for each in found.values() if key in each["spellings"]), None)
        assert now, f"{key} is gone"
        for fact in "type", "takes_value", "default":
            assert now[fact] == before[fact], f"{key}: {fact}"
        for fact in "spellings", "choices":
            assert set(now[fact]) >= set(before[fact]), f"{key}: {fact}"
        assert now["repeatable"] or not before["repeatable"], key
        assert before["required"] or not now["required"], key
        assert limits(now)[0] <= limits(before)[0] <= limits(before)[1] <= limits(now)[1], key
    assert [key for key in found.keys() - COMMANDS[name].keys() if found[key]["required"]] == []


@pytest.mark.parametrize("flag", ["-h", "--help"])
@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_help(name, flag):
    result = run(flag) if name == "punchboard" else run(name, flag)
    assert result.exit_code == 0
    assert "Usage" in result.stdout


def test_the_package_runs_as_a_program_and_gives_its_version():
    result = subprocess.run([sys.executable, "-m", "punchboard", "--version"], capture_output=True, text=True)
    assert result.returncode == 0
    assert re.fullmatch(r"punchboard \d+\.\d+\S*\n", result.stdout)


@pytest.mark.parametrize(
    ("flag", "values"),
    [
        ("--paper", ["a4", "letter", "a3", "legal", "tabloid", "330x480mm"]),
        ("--backs", ["duplex", "fold", "separate", "none"]),
        ("--flip", ["long", "short"]),
        ("--bleed-around", ["piece", "grid"]),
        ("--back-offset", ["1.5,-0.5"]),
        ("--bleed", ["3"]),
        ("--only", ["coins", "carts:Cart"]),
    ],
)
def test_build_takes_the_values_that_its_help_listed(tmp_path, flag, values):
    game = frozen_copy("tokens", tmp_path)
    for number, value in enumerate(values):
        result = run("build", game, "-o", tmp_path / str(number), flag, value)
        assert result.exit_code == 0, result.stderr
        assert (tmp_path / str(number) / "components.pdf").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        ["no-such-command"],
        ["count", "--no-such-flag"],
        ["count", "--players", "0"],
        ["count", "--players", "9"],
        ["count", "--set", "goal"],
        ["count", "--set", "no_such_parameter=1"],
        ["count", "--paper", "napkin"],
        ["export", "--to", "nowhere"],
        ["simulate", "--each", "player"],
        ["new"],
    ],
    ids=" ".join,
)
def test_wrong_usage_exits_with_2(tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(frozen_copy("rules", tmp_path))
    assert run(*arguments).exit_code == 2


def test_ctrl_c_exits_with_130(tmp_path, monkeypatch):
    def interrupt(handler, request):
        raise KeyboardInterrupt

    stand_in_for_google(monkeypatch)
    monkeypatch.setattr(urllib.request.HTTPSHandler, "https_open", interrupt)
    assert run("pull", lay_out_games(tmp_path) / "linked").exit_code == 130
