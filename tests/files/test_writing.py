import errno
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from punchboard.diagnostics import Problem
from punchboard.files.writing import Delivery, OutputFile, safe_name, write_files
from support import Pdf, build, problems, run_json, write

posix = pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
BUILD, EXPORT = ["build"], ["export", "--dpi", "50"]
COMMANDS = pytest.mark.parametrize("command", [BUILD, EXPORT], ids=lambda command: command[0])
GAME = "format: 1\ncomponents:\n  cards: {data: cards.csv, back: plain}\n"
KILL = """
import os, pathlib, signal
real = pathlib.Path.{method}
def dying(path, *arguments, **more):
    result = real(path, *arguments, **more)
    if path.name.endswith("-partial") and "json" not in path.name:
        os.kill(os.getpid(), signal.SIGKILL)
    return result
pathlib.Path.{method} = dying
"""


def in_process(*arguments, before="", **environment):
    code = f"{before}\nfrom punchboard.cli import main\nmain()"
    return subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, env=os.environ | environment)


def contents(folder, hidden=True):
    files = (path for path in folder.rglob("*") if path.is_file() and (hidden or path.name[0] != "."))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def edited(tmp_path, command):
    """The arguments of a run that has been made once, on a game that has changed since."""
    game = write(tmp_path / "game", {"game.yaml": GAME, "cards.csv": "name,text\nOne,Old\nTwo,Old\n"})
    arguments = [*command, str(game), "-o", str(tmp_path / "out")]
    run_json(*arguments)
    write(game, {"cards.csv": "name,text\nOne,New\nThree,New\n"})
    return arguments


@posix
@pytest.mark.parametrize(("command", "method"), [(BUILD, "open"), (EXPORT, "open"), (EXPORT, "replace")])
def test_a_kill_leaves_whole_files_and_the_next_run_tidies_up(edited, tmp_path, method):
    old = contents(tmp_path / "out", hidden=False)
    run_json(*edited[:-1], tmp_path / "fresh")
    new = contents(tmp_path / "fresh", hidden=False)
    assert in_process(*edited, before=KILL.format(method=method)).returncode == -9
    left = contents(tmp_path / "out", hidden=False)
    assert left == old if method == "open" else left != old
    assert left.keys() >= old.keys() and all(data in (old.get(name), new.get(name)) for name, data in left.items())
    run_json(*edited)
    assert contents(tmp_path / "out") == contents(tmp_path / "fresh")


@COMMANDS
def test_a_full_disk_leaves_earlier_output_whole(edited, tmp_path):
    old = contents(tmp_path / "out")
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1500, limits[1]))  # the system itself then fails a write half way
    try:
        (error,) = problems(run_json(*edited, status=1))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert error["code"] == "cannot-write" and "free some space" in error["hint"]
    assert contents(tmp_path / "out") == old


@COMMANDS
def test_a_file_held_by_a_viewer_stops_everything(edited, tmp_path, monkeypatch):
    old, real = contents(tmp_path / "out", hidden=False), Path.open
    held = "components.pdf" if edited[0] == "build" else "manifest.csv"

    def as_on_windows(path, mode="r", *arguments, **more):
        if path.name == held and mode != "rb":
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, mode, *arguments, **more)

    monkeypatch.setattr(Path, "open", as_on_windows)
    (error,) = problems(run_json(*edited, status=1))
    assert held in error["message"] and "open in a viewer" in error["hint"]
    assert contents(tmp_path / "out", hidden=False) == old
    assert not list(tmp_path.rglob("*-partial"))


def hold(monkeypatch, name):
    """As a viewer on Windows does: the file can be opened for writing, but not replaced, renamed or deleted."""

    def refusing(real, *paths, **more):
        if any(Path(path).name == name for path in paths):
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(*paths, **more)

    for call in "replace", "rename", "unlink":
        monkeypatch.setattr(os, call, partial(refusing, getattr(os, call)))


@pytest.mark.parametrize(
    ("command", "held"),
    [(BUILD, "components.pdf"), (BUILD, "checklist.pdf"), (EXPORT, "manifest.csv"), (EXPORT, "two.png")],
)
def test_a_file_that_is_writable_but_not_replaceable_leaves_the_old_set_whole(edited, tmp_path, monkeypatch, held):
    old = contents(tmp_path / "out", hidden=False)
    with monkeypatch.context() as patch:
        hold(patch, held)
        (error,) = problems(run_json(*edited, status=1))
    assert held in error["message"] and "open in a viewer" in error["hint"]
    assert contents(tmp_path / "out", hidden=False) == old and not list(tmp_path.rglob("*-partial"))
    assert problems(run_json(*edited)) == []  # and nothing is then taken for the designer's own work


def test_outdated_backs_that_cannot_be_removed_keep_their_fronts(tmp_path, monkeypatch):
    game = write(tmp_path, {"game.yaml": GAME, "cards.csv": "name\nOne\n"})
    old = contents(out := build(game, "--backs", "separate"))
    hold(monkeypatch, "backs.pdf")
    run_json("build", game, "-o", out, status=1)
    assert contents(out) == old


@pytest.mark.parametrize("moment", ["before", "after"])
def test_an_interruption_as_a_file_is_replaced_puts_all_back(tmp_path, monkeypatch, moment):
    write(tmp_path, {"a": b"old a", "c": b"old c"})
    real = os.replace

    def interrupted(source, target):
        if Path(target).name != "c" or moment == "after":
            real(source, target)
        if Path(target).name == "c":
            monkeypatch.undo()
            raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_files(tmp_path, [OutputFile(name, b"new") for name in "abc"], force=True)
    assert contents(tmp_path) == {"a": b"old a", "c": b"old c"}


@pytest.mark.parametrize(
    ("command", "made"), [(["build"], "components.pdf"), (["export", "--to", "tts"], "jeu-é-火.json")]
)
def test_spaces_accents_and_an_old_console(tmp_path, command, made):
    table = write(tmp_path, {"mes jeux/jeu é 火.csv": "name\nÉpée\n"}) / "mes jeux/jeu é 火.csv"
    result = in_process(*command, table, "-o", tmp_path / "à 火", PYTHONIOENCODING="cp437")
    assert result.returncode == 0, result.stderr
    assert "à ?" in result.stdout.decode("cp437")
    assert (tmp_path / "à 火" / made).stat().st_size


def test_a_rebuild_removes_its_own_stale_files_and_no_others(tmp_path):
    game = write(tmp_path, {"game.yaml": GAME, "cards.csv": "name\nOne\n"})
    out = build(game, "--backs", "separate")
    write(out, {"rulebook.pdf": b"%PDF my own", "copy.pdf": (out / "backs.pdf").read_bytes()})
    build(game)
    assert not (out / "backs.pdf").exists()
    assert (out / "rulebook.pdf").read_bytes() == b"%PDF my own" and len(Pdf(out / "copy.pdf")) == 1


def test_a_link_is_replaced_and_what_it_led_to_is_kept(tmp_path):
    write(tmp_path, {"mine.pdf": b"/Creator (Punchboard 1", "out/keep": ""})
    for name in "new.pdf", "stale.pdf":
        (tmp_path / "out" / name).symlink_to(tmp_path / "mine.pdf")
    write_files(tmp_path / "out", [OutputFile("new.pdf", b"new")], stale=["stale.pdf", "../mine.pdf"], force=True)
    assert (tmp_path / "mine.pdf").read_bytes() == b"/Creator (Punchboard 1"
    assert (tmp_path / "out/new.pdf").read_bytes() == b"new"


@pytest.mark.parametrize("name", ["../x", "a/../../x", "{root}/x", "", "folder", "file/x", "x" * 300])
def test_a_name_that_cannot_be_written_stops_all_the_files(tmp_path, name):
    write(tmp_path / "out", {"first": b"old", "folder/keep": b"", "file": b""})
    old = contents(tmp_path)
    with pytest.raises(Problem, match="cannot write"):
        write_files(
            tmp_path / "out", [OutputFile("first", b"new"), OutputFile(name.format(root=tmp_path), b"")], force=True
        )
    assert contents(tmp_path) == old


def test_an_interruption_leaves_nothing_behind(tmp_path):
    def files():
        yield OutputFile("deep/one", b"1")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_files(tmp_path / "out", files())
    assert not list(tmp_path.iterdir())


def test_two_runs_may_share_a_folder(tmp_path):
    with Delivery(tmp_path) as slow:
        slow.add(OutputFile("slow", b"1"))
        write_files(tmp_path, [OutputFile("quick", b"2")])
        slow.commit()
    assert contents(tmp_path) == {"slow": b"1", "quick": b"2"}


@given(st.text(st.characters()) | st.text("./\\: \ud800") | st.sampled_from(["NUL", "com¹.txt", "aux .pdf", "é" * 200]))
def test_safe_names_are_legal_on_windows_too(text):
    name = safe_name(text)
    assert 0 < len(name.encode()) <= 121 and name == name.strip(" .")
    assert not set(name) & set('<>:"/\\|?*\0\n')
    assert name.split(".")[0].strip().lower() not in ("nul", "com¹", "aux")
