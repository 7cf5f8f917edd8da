"""Nothing is lost: saves, undo and redo, and changes made elsewhere."""

import errno
import os
import sys
import time
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from punchboard.diagnostics import Problem
from punchboard.editor.merging import carry_over
from punchboard.editor.workspace import Conflict, Workspace
from punchboard.game.loading import bundled_games
from support import picture, write

TABLE = b"name,count\r\nAce,1\r\nKing,2\r\nQueen,3\r\n"
GAME = {"game.yaml": "components:\n  cards: { data: cards.csv }\n", "cards.csv": TABLE}


@pytest.fixture
def workspace(tmp_path):
    return Workspace(write(tmp_path / "game", GAME))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def swap(old, new):
    return {"cards.csv": lambda data: data.replace(old, new)}


def test_undo_and_redo_restore_every_file_and_folder(workspace):
    stages = [contents(workspace.folder)]
    for edits in swap(b"Ace,1", b"Ace,4"), {"art/a.png": lambda _: b"a"}, {"art/a.png": lambda _: None}:
        state = workspace.change("Step", edits)
        stages.append(contents(workspace.folder))
    assert (state["pieces"], state["undo"], state["redo"]) == (9, "Step", None)
    for stage in reversed(stages[:-1]):
        workspace.undo()
        assert contents(workspace.folder) == stage
    assert (workspace.undo(), workspace.state()["pieces"]) == (None, 6)
    for stage in stages[1:]:
        workspace.redo()
        assert contents(workspace.folder) == stage


def test_changes_with_one_merge_key_are_one_step_unless_another_program_comes_between(workspace):
    workspace.change("Type", swap(b"Ace", b"Aces"), "cell")
    workspace.change("Type", swap(b"Aces", b"Aces high"), "cell")
    workspace.undo()
    assert workspace.read("cards.csv") == TABLE
    workspace.change("Type", swap(b"Ace", b"A"), "cell")
    write(workspace.folder, {"cards.csv": workspace.read("cards.csv").replace(b"Queen", b"Jack")})
    workspace.change("Type", swap(b"A,", b"B,"), "cell")
    workspace.undo()
    workspace.undo()
    assert workspace.read("cards.csv") == TABLE.replace(b"Queen", b"Jack")


def test_undo_never_overwrites_a_change_made_elsewhere(workspace):
    workspace.change("First", swap(b"Queen", b"Jack"))
    workspace.change("Second", swap(b"Ace", b"One"))
    theirs = workspace.read("cards.csv").replace(b"One,1", b"One,7")
    write(workspace.folder, {"cards.csv": theirs})
    with pytest.raises(Conflict, match="Second"):
        workspace.undo()
    assert workspace.read("cards.csv") == theirs
    assert workspace.undo() == "First"
    assert workspace.read("cards.csv") == TABLE.replace(b"Ace,1", b"One,7")
    workspace.redo()
    assert workspace.read("cards.csv") == theirs


def test_a_save_by_another_program_during_a_change_wins(workspace):
    def edit(data):
        write(workspace.folder, {"cards.csv": b"name\nTheirs\n"})
        return data + b"Mine,1\r\n"

    with pytest.raises(Conflict):
        workspace.change("Add", {"cards.csv": edit})
    assert workspace.read("cards.csv") == b"name\nTheirs\n"


@given(st.lists(st.sampled_from(["same", "same", "ours", "theirs", "we cut", "they cut", "they add"]), max_size=12))
def test_a_merge_has_both_changes_or_is_refused(fates):
    def version(*sides):
        lines = []
        for number, fate in enumerate(fates):
            applies = fate in sides
            if not (applies and fate.endswith("cut")):
                lines.append(f"{fate if applies and ' ' not in fate else 'line'} {number}\n")
            if applies and fate == "they add":
                lines.append(f"added {number}\n")
        return "".join(lines).encode()

    ours, theirs = ("ours", "we cut"), ("theirs", "they cut", "they add")
    try:
        merged = carry_over(version(), version(*ours), version(*theirs))
    except ValueError:
        assert any(
            {one in ours, other in ours} == {True, False} and "same" not in (one, other)
            for one, other in pairwise(fates)
        )
    else:
        assert merged == version(*ours, *theirs)


@pytest.mark.parametrize(
    ("owner", "name", "error", "words"),
    [
        (os, "fsync", OSError(errno.ENOSPC, "No space left"), "the disk is full"),
        (Path, "replace", PermissionError(errno.EACCES, "Access is denied"), "is locked"),
    ],
)
def test_a_failed_save_says_why_and_changes_nothing(workspace, monkeypatch, owner, name, error, words):
    def fail(*arguments):
        raise error

    before = contents(workspace.folder)
    with monkeypatch.context() as patch, pytest.raises(Problem, match=words) as caught:
        patch.setattr(owner, name, fail)
        workspace.change("Both", {"art/a.png": lambda _: b"a", **swap(b"Ace", b"One")})
    assert caught.value.diagnostic.code == "cannot-save"
    assert (contents(workspace.folder), workspace.state()["undo"]) == (before, None)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs links and permissions")
@pytest.mark.parametrize("name", ["../x.csv", "..\\x.csv", "out/x.csv", "link.csv", "", "rules.py", ".git/config"])
def test_writes_stay_in_the_folder_and_are_never_programs(workspace, tmp_path, name):
    write(tmp_path, {"outside/x.csv": "theirs"})
    (workspace.folder / "out").symlink_to(tmp_path / "outside")
    (workspace.folder / "link.csv").symlink_to(tmp_path / "outside/x.csv")
    before = contents(tmp_path)
    with pytest.raises(Problem) as caught:
        workspace.change("Write", {name: lambda _: b"mine"})
    assert (caught.value.diagnostic.code, contents(tmp_path)) == ("outside-folder", before)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs permissions")
def test_a_file_keeps_its_permissions_and_its_spelling(workspace):
    (workspace.folder / "cards.csv").chmod(0o640)
    (workspace.folder / "Art").mkdir()
    workspace.change("Edit", {"CARDS.csv": lambda data: data + b"Jack,1\r\n", "art/a.png": lambda _: b"a"})
    assert (workspace.folder / "cards.csv").stat().st_mode & 0o777 == 0o640
    assert sorted(path.name for path in workspace.folder.rglob("*")) == ["Art", "a.png", "cards.csv", "game.yaml"]


def test_opening_a_game_changes_nothing_and_runs_none_of_its_code(serve, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w').close()"
    folder = write(tmp_path / "game", {**GAME, "rules.py": code, "art/a.png": picture()})
    before = contents(folder), [path.stat().st_mtime_ns for path in (folder, *sorted(folder.rglob("*")))]
    served = serve(folder)
    assert served.until(lambda state: not state["checking"])["sheets"] == 1
    assert served.request(f"/api/start/cover?kind=game&name={folder / 'game.yaml'}")[1].startswith(b"\x89PNG")
    assert (contents(folder), [path.stat().st_mtime_ns for path in (folder, *sorted(folder.rglob("*")))]) == before
    assert not (tmp_path / "ran").exists()


def test_a_save_elsewhere_is_taken_in_even_when_it_restores_the_editors_own(serve):
    served = serve(GAME)
    served.workspace.change("More", swap(b"Ace,1", b"Ace,5"))
    own = served.workspace.read("cards.csv")
    for data, pieces in (TABLE, 6), (own, 10):
        write(served.folder, {"cards.csv": data})
        served.until(lambda state, pieces=pieces: state["pieces"] == pieces)


def test_every_example_opens_with_nothing_broken():
    for folder in bundled_games().values():
        state = Workspace(folder).state()
        assert (state["errors"], state["behind"], bool(state["components"])) == (0, False, True)


def test_a_check_that_a_save_cuts_short_is_not_reported_as_a_fault(serve):
    served, seen = serve(GAME), []
    while not served.workspace.live._inspector._busy:
        time.sleep(0.01)
    write(served.folder, {"cards.csv": TABLE + b"Jack,4\r\n"})
    served.until(lambda state: seen.append(state["errors"]) or (state["pieces"], state["checking"]) == (10, False))
    assert set(seen) == {0}


def test_a_change_to_a_template_is_drawn_without_reading_the_tables_again(workspace):
    def drawn():
        return workspace.snapshot.sides(workspace.snapshot.key_of("cards", 0)).faces[0].marks

    workspace.change("Front", {"game.yaml": lambda text: text.replace(b" }", b", front: card }")})
    game, before = workspace.snapshot.game, drawn()
    workspace.change("Paint", {"templates/card.yaml": lambda _: b"elements: [{ shape: circle, fill: red }]\n"})
    assert workspace.snapshot.game is game
    assert drawn() != before
    assert drawn() == Workspace(workspace.folder).snapshot.sides("cards/Ace/0/1").faces[0].marks
