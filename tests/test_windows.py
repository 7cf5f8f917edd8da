"""What Windows needs, as far as any system can test it. tests/windows runs the product under Wine."""

import ctypes
import os
import shlex
import subprocess
import sys
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from punchboard import diagnostics, second_process
from punchboard.cli import expand_paths
from punchboard.diagnostics import shell_word
from punchboard.playtest.runs import spreading
from support import app, run, write


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(diagnostics, "sys", SimpleNamespace(platform="win32"))


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        ("Łódź", "Łódź"),
        ("cards:Knight.cost=2", "cards:Knight.cost=2"),
        (r"C:\Games\mine", r"C:\Games\mine"),
        (r"C:\My Games\Bob's", r'''"C:\My Games\Bob's"'''),
        ("My Games\\", r'"My Games\\"'),
        ("Cats&Dogs", '"Cats&Dogs"'),
        ("a,b", '"a,b"'),
        ('6" ruler', '"6"" ruler"'),
        ("", '""'),
    ],
)
def test_a_word_is_quoted_for_cmd(windows, word, typed):
    assert shell_word(word) == typed


@pytest.mark.skipif(os.name != "posix", reason="needs sh")
@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.lists(st.text("aŁ '\"$`\\!%&|;*?~#=(){},", max_size=6), min_size=1, max_size=20))
def test_sh_reads_back_what_was_quoted(words):
    line = "printf '%s\\n' " + " ".join(map(shell_word, words))
    assert subprocess.check_output(["sh", "-c", line]).decode().splitlines() == words


def test_the_suggestions_for_a_folder_with_a_space_work_in_cmd(windows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert 'punchboard build "my game"' in run("new", "my game", "--rules").stdout
    assert 'punchboard playtest "my game";' in run("new", "my game", "--rules").stderr
    write(tmp_path, {"my cards.csv": "Name\nImp\n"})
    assert '--from "my cards.csv"' in run("new", "my cards.csv").stderr


def test_no_example_in_the_help_needs_single_quotes():
    lines = [line for command in app.registered_commands for line in command.epilog.splitlines()]
    words = [word for line in lines for word in shlex.split(line, posix=False)]
    assert '"turns: 20..30"' in words and [word for word in words if word.startswith("'")] == []


def test_redirected_output_keeps_every_letter_whatever_the_code_page(tmp_path):
    write(tmp_path, {"cards.csv": "Name,City\nTram,Łódź\n"})
    code = "import sys; sys.stdout.reconfigure(encoding='cp1252'); from punchboard.cli import main; main()"
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"}
    command = [sys.executable, "-c", code, "count", "cards.csv", "--by", "city"]
    assert "Łódź" in subprocess.run(command, capture_output=True, cwd=tmp_path, env=environment).stdout.decode()


def test_only_wildcards_and_the_home_folder_are_expanded(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"cards1.csv": "", "cards[1].csv": ""}))
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, "home")
    assert expand_paths(["*.csv", "~/game"]) == ["cards1.csv", "cards[1].csv", "home/game"]
    kept = ["cards[1].csv", "price=$$", "$HOME", "~5", "a * b", "seat gap: below 5%", ""]
    assert expand_paths(kept) == kept


def test_jobs_are_started_while_the_console_ignores_ctrl_c(monkeypatch):
    ignored = []
    kernel = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, ignoring: ignored.append(ignoring))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(spreading, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(spreading, "signal", SimpleNamespace(SIGINT=2, SIG_IGN=1, signal=lambda *_: print))
    with spreading._ignoring_ctrl_c():
        assert ignored == [True]
    assert ignored == [True, False]


def test_a_process_that_may_be_killed_is_the_real_python_and_knows_its_environment(monkeypatch):
    in_venv = SimpleNamespace(platform="win32", prefix="venv", base_prefix="base", _base_executable="base/python")
    monkeypatch.setattr(second_process, "sys", in_venv)
    monkeypatch.setattr(second_process, "subprocess", SimpleNamespace(Popen=lambda command, env: (command, env)))
    command, environment = second_process.start_python(["venv/python", "-P"], {"MORE": "1"})
    assert command == ["base/python", "-P"]
    assert (environment["__PYVENV_LAUNCHER__"], environment["MORE"]) == ("venv/python", "1")
