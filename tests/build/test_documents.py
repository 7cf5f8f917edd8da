"""Documents that a second process prints give the same files, record and report as when one process does it all."""

import json
import pickle
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace

import pytest

from punchboard import api, second_process
from punchboard.build import documents
from punchboard.reprints.last_build import recall
from punchboard.second_process import standing_by
from punchboard.text.library import FontLibrary
from support import picture, write

GAME = """
title: Grove
players: 2..3
documents: { aid: aid.md }
components:
  fruit: { data: fruit.csv, front: face, back: lattice }
"""
FILES = {
    "game.yaml": GAME,
    "fruit.csv": "name,cost,art\nPear,1,art.png\nQuince,2,art.png\nApple,4,art.png\n",
    "templates/face.yaml": '- { text: "{{ name }} {{ 8 / cost }}", box: [4, 4, 50, 9] }\n- image: "{{ art }}"\n',
    "rulebook.md": "## Setup\n\nShuffle :star:.\n\n{{ picture(fruit, name='Apple') }}\n\n{{ credits() }}\n",
    "aid.md": "Draw, then plant.\n",
    "art.png": picture(),
}
UNPRINTABLE = {
    "aid.md": "![x](a.svg)\n",
    "a.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><circle r="1e30"/></svg>',
}


def outcome(folder, **options):
    try:
        built = api.build(folder, folder / "out", **options)
    except api.GameError as error:
        return error.diagnostics, None
    files = [(file.path.name, file.path.read_bytes()) for file in built.files]
    return built.diagnostics, files, recall((folder / "printed.json").resolve()).record


@pytest.fixture
def compare(monkeypatch):
    """Build alone, and then with the second process's job done at once. Return the codes, and if it was used."""
    used = []

    @contextmanager
    def at_once(produce, *arguments, awaited, arriving):
        results = pickle.loads(pickle.dumps(list(produce(*pickle.loads(pickle.dumps(arguments))))))[:arriving]
        yield SimpleNamespace(wait=lambda number: used.extend(results) or next(iter(results[number:]), None))

    def compare(folder, arriving=None, **options):
        alone = outcome(folder, **options)
        monkeypatch.setattr(documents, "is_standing_by", lambda: True)
        monkeypatch.setattr(documents, "second_process", partial(at_once, arriving=arriving))
        assert outcome(folder, **options) == alone
        return {found.code for found in alone[0]}, bool(used)

    return compare


@pytest.mark.parametrize(
    "options", [{}, {"bleed": 3, "paper": "letter"}, {"low_ink": True, "version_mark": True}, {"changed": True}]
)
def test_the_files_are_the_same(tmp_path, compare, options):
    assert compare(write(tmp_path, FILES), **options)[1]
    assert {"rulebook.pdf", "aid.pdf"} <= {path.name for path in (tmp_path / "out").iterdir()}


def test_the_first_process_prints_them_if_only_their_page_counts_arrive(tmp_path, compare):
    codes, used = compare(write(tmp_path, FILES | {"aid.md": "Draw, then :plannt:.\n"}), arriving=1)
    assert "unknown-icon" in codes and used and (tmp_path / "out/aid.pdf").exists()


@pytest.mark.parametrize(
    ("file", "old", "new", "code", "used"),
    [
        ("rulebook.md", "Shuffle", "{{ absent }}", "unknown-name", True),
        ("aid.md", "plant", ":plannt:", "unknown-icon", True),
        ("fruit.csv", "4,art", "4,lost", "missing-art", True),
        ("fruit.csv", "1,art.png\nQuince,2,art.png\nApple,4", "0,art.png\nApple,0", "division-by-zero", False),
    ],
)
def test_faults_are_reported_alike(tmp_path, compare, file, old, new, code, used):
    codes, was_used = compare(write(tmp_path, FILES | {file: FILES[file].replace(old, new)}))
    assert code in codes and was_used == used


@pytest.fixture
def borrowing(monkeypatch):
    monkeypatch.setattr(FontLibrary, "_borrow", lambda library, cluster, language: library._note_borrowed("Borrowed"))


def test_documents_that_borrow_a_font_are_left_to_the_first_process(tmp_path, compare, borrowing):
    codes, used = compare(write(tmp_path, FILES | {"aid.md": "Draw 騎.\n"}), draft=True)
    assert "installed-font" in codes and not used


def test_a_fault_in_printing_a_document_follows_the_checklists_notes(tmp_path, compare, borrowing):
    changes = UNPRINTABLE | {"game.yaml": GAME.replace("back: lattice", "title: 果物")}
    codes, used = compare(write(tmp_path, FILES | changes), draft=True)
    assert {"installed-font", "bad-image"} <= codes and used


COMMAND = """
from punchboard import cli, second_process
from punchboard.build import documents
second_process.cores = lambda: 2
documents.plan_documents = None
cli.main()
"""


def test_the_command_has_a_second_process_print_the_documents(tmp_path):
    _, files, _ = outcome(write(tmp_path, FILES))
    subprocess.run([sys.executable, "-c", COMMAND, "build", "-o", "shared"], cwd=tmp_path, check=True)
    assert [(name, (tmp_path / "shared" / name).read_bytes()) for name, _ in files] == files


def test_a_document_that_the_second_process_cannot_print_is_not_tried_again(tmp_path):
    command = [sys.executable, "-c", COMMAND, "build", "--json"]
    ended = subprocess.run(command, cwd=write(tmp_path, FILES | UNPRINTABLE), capture_output=True)
    errors = [found for found in json.loads(ended.stdout)["diagnostics"] if found["severity"] == "error"]
    assert [(found["code"], found["file"]) for found in errors] == [("bad-image", "a.svg")]


def test_the_first_process_prints_them_if_the_second_dies(tmp_path, monkeypatch):
    alone = outcome(write(tmp_path, FILES))
    monkeypatch.setattr(second_process, "cores", lambda: 2)
    with standing_by("no_such_module"):
        assert outcome(tmp_path) == alone
