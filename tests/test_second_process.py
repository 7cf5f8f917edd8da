import os
import subprocess
import sys
import time

import pytest

from punchboard import second_process as module
from punchboard.second_process import second_process


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(module, "cores", lambda: 2)


def awaited(results, number):
    deadline = time.monotonic() + 60
    while (result := results.get(number)) is None and time.monotonic() < deadline:
        time.sleep(0.01)
    return result


def test_results_come_by_number():
    with second_process(range, 10, 13) as results:
        assert [awaited(results, number) for number in (2, 0, 1)] == [12, 10, 11]
        assert results.get(3) is None


def test_unfinished_work_is_stopped_and_leaves_no_files(tmp_path, monkeypatch):
    monkeypatch.setattr(module.tempfile, "tempdir", str(tmp_path))
    with second_process(map, time.sleep, [600]):
        assert list(tmp_path.iterdir())
    assert not list(tmp_path.iterdir())


def test_a_process_that_cannot_start_gives_no_results(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "_COMMAND", (str(tmp_path / "no-python"),))
    with second_process(range, 1, 3) as results:
        assert results.get(0) is None


@pytest.mark.parametrize("reason", ["one core", "frozen"])
def test_no_process_starts_where_it_cannot_help(reason, monkeypatch):
    monkeypatch.setattr(module, "_start", lambda *arguments: pytest.fail("started"))
    if reason == "frozen":
        monkeypatch.setattr(sys, "frozen", True, raising=False)
    else:
        monkeypatch.setattr(module, "cores", lambda: 1)
    with second_process(range, 1, 3) as results:
        assert results.get(0) is None


def test_a_job_that_cannot_be_sent_gives_no_results():
    with second_process(map, lambda number: number, [1]) as results:
        assert results.get(0) is None


ORPHANING = """
import itertools, os, time
from punchboard import second_process
second_process.cores = lambda: 2
with second_process.second_process(itertools.count, 1) as results:
    while not results.get(0):
        time.sleep(0.01)
    os._exit(0)
"""


def test_the_process_ends_and_tidies_up_if_its_caller_is_killed(tmp_path):
    # The second process inherits standard error, so the run returns only when that process has ended too.
    environment = os.environ | {"TMPDIR": str(tmp_path), "PUNCHBOARD_DEBUG": "1"}
    subprocess.run([sys.executable, "-c", ORPHANING], env=environment, stderr=subprocess.PIPE, timeout=120, check=True)
    assert not list(tmp_path.iterdir())
