"""A deck that two processes lay out gives the same files and the same report as when one does."""

import os
import pickle
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import punchboard
from punchboard import api, second_process
from punchboard.language.values import BLANK
from punchboard.layout import sharing
from support import deck, picture, write

TEMPLATE = """
elements:
  - { text: "{{ name }}", box: [4, 4, 55, 8], bold: true, color: red }
  - { image: "{{ art }}", box: [4, 14, 20, 20], opacity: 0.5 }
  - { text: "{{ text }}", box: [4, 40, 55, 20], opacity: 0.9 }
"""
TEXTS = ["Gain 2 :star: *now*.", 'A <span color="red">red</span> x<sup>2</sup>', "♠ and a♣b", "שלום world", "Plain"]


def table(rows=12, last=None):
    """Rows 10 and 11 repeat the looks of rows 0 and 1."""
    cells = [[f"Card {row % 10}", f"art{row % 2}.png", TEXTS[row % 5]] for row in range(rows)]
    cells[-1] = last or cells[-1]
    return "name\tart\ttext\n" + "".join("\t".join(row) + "\n" for row in cells)


def game(folder, template=TEMPLATE, cards=None, **keys):
    deck(folder, template, cards or table(), **keys)
    return write(folder, {"art0.png": picture(), "art1.png": picture(color="blue")})


def outcome(folder, **options):
    try:
        built = api.build(folder, folder / "out", **options)
    except api.GameError as error:
        return error.diagnostics
    return built.diagnostics, [file.path.read_bytes() for file in built.files]


@pytest.fixture
def compare(monkeypatch):
    """Build alone, and then with a second process that is done at once. Return how many batches that one made."""
    made = []

    class Finished(list):
        def get(self, number):
            return self[number] if number < len(self) else None

    @contextmanager
    def at_once(produce, *arguments):
        results = Finished(produce(*arguments))
        made.append(len(results))
        yield results

    def compare(folder, **options):
        alone = outcome(folder, **options)
        monkeypatch.setattr(sharing, "BATCH", 2)
        monkeypatch.setattr(sharing, "LEAST_SECONDS", 0)
        monkeypatch.setattr(sharing, "second_process", at_once)
        assert outcome(folder, **options) == alone
        return made[0]

    return compare


@pytest.mark.parametrize("options", [{}, {"bleed": 3}, {"low_ink": True, "version_mark": True}])
def test_the_files_are_the_same(tmp_path, compare, options):
    assert compare(game(tmp_path, component="back: lattice"), **options) == 6


def test_the_built_in_card_is_shared(tmp_path, compare):
    write(game(tmp_path), {"game.yaml": "components:\n  cards: { data: cards.csv }\n"})
    assert compare(tmp_path) == 6


@pytest.mark.parametrize("last", [["Lost", "absent.png", "Plain"], ["Wordy", "art0.png", "word " * 300]])
def test_a_row_with_a_fault_is_left_to_the_first_process(tmp_path, compare, last):
    assert compare(game(tmp_path, cards=table(last=last))) == 0


def test_faults_before_the_shared_rows_keep_their_order(tmp_path, compare):
    cards = table().replace("Card 2\tart0", "Card 2\tabsent").replace("Card 5\tart1", "Card 5\tlost")
    assert compare(game(tmp_path, cards=cards)) == 3


def test_text_on_an_arc_is_left_to_the_first_process(tmp_path, compare):
    assert compare(game(tmp_path, TEMPLATE.replace("bold: true", "arc: 40"))) == 0


def test_a_template_of_the_last_row_alone_is_still_checked(tmp_path, compare):
    rows = "".join(f"Card {row},{'other' if row == 11 else 'face'}\n" for row in range(12))
    files = {
        "game.yaml": 'components:\n  cards: { data: cards.csv, front: "{{ look }}" }\n',
        "cards.csv": "name,look\n" + rows,
        "templates/face.yaml": '- text: "{{ name }}"',
        "templates/other.yaml": '- text: "{name}"',
    }
    assert compare(write(tmp_path, files)) == 6
    assert "single-braces" in [found.code for found in outcome(tmp_path)[0]]


def test_an_empty_cell_is_still_known_as_one_in_the_second_process(tmp_path):
    sent = pickle.loads(pickle.dumps(api.load(game(tmp_path, cards=table(last=["Bare", "", "Plain"])))))
    assert sent.components["cards"].table.rows[-1].values["art"] is BLANK


SCRIPT = """
import sys, threading, time
sys.path.insert(0, sys.argv[1])
from punchboard import api, second_process
from punchboard.layout import sharing

print("started")
threading.Thread(target=time.sleep, args=[600], daemon=True).start()
sharing.BATCH, sharing.LEAST_SECONDS, second_process.cores = 2, 0, lambda: 2
get = second_process.Results.get

def patient(results, number):
    deadline = time.monotonic() + 120
    while results._worker and get(results, number) is None:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    if results._worker:
        print("received")
    return get(results, number)

second_process.Results.get = patient
api.build(".", "shared")
"""


def test_a_script_with_a_thread_and_no_main_guard_runs_once(tmp_path):
    _, files = outcome(game(tmp_path))
    write(tmp_path, {"script.py": SCRIPT})
    command = [sys.executable, "script.py", Path(punchboard.__file__).parents[1]]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["started", *["received"] * 4]
    assert [(tmp_path / "shared" / name).read_bytes() for name in ("components.pdf", "checklist.pdf")] == files


def test_one_process_does_it_all_if_no_other_can_start(tmp_path, monkeypatch):
    alone = outcome(game(tmp_path))
    monkeypatch.setattr(sharing, "BATCH", 2)
    monkeypatch.setattr(sharing, "LEAST_SECONDS", 0)
    monkeypatch.setattr(second_process, "cores", lambda: 2)
    monkeypatch.setattr(second_process, "_COMMAND", (str(tmp_path / "no-python"),))
    assert outcome(tmp_path) == alone
