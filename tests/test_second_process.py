import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from punchboard import second_process as module
from punchboard.second_process import is_standing_by, second_process, standing_by


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(module, "cores", lambda: 2)


def test_results_come_by_number():
    with second_process(range, 10, 13) as results:
        assert [results.wait(number) for number in (2, 0, 1)] == [12, 10, 11]
        assert results.get(3) is None


@pytest.mark.parametrize("job", [(range, 0), (map, int, ["no number"]), (os._exit, 1)], ids=["done", "failed", "dead"])
def test_waiting_ends_when_no_result_can_come(job):
    with second_process(*job, awaited=True) as results:
        assert results.wait(0) is None


def test_a_process_that_stands_by_takes_the_first_job(monkeypatch):
    with standing_by("json"):
        monkeypatch.setattr(module, "_start", lambda *arguments: pytest.fail("started another"))
        with second_process(range, 4, 5) as results:
            assert results.wait(0) == 4 and not is_standing_by()


def test_a_process_that_gets_no_job_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(module.tempfile, "tempdir", str(tmp_path))
    with standing_by("json"):
        [worker] = module._standing_by
    assert worker.process.poll() is not None and not is_standing_by() and not list(tmp_path.iterdir())


def test_unfinished_work_is_stopped_and_leaves_no_files(tmp_path, monkeypatch):
    monkeypatch.setattr(module.tempfile, "tempdir", str(tmp_path))
    with second_process(map, time.sleep, [600]):
        assert list(tmp_path.iterdir())
    assert not list(tmp_path.iterdir())


def test_the_jobs_own_temporary_folders_are_removed_too():
    with second_process(map, tempfile.mkdtemp, ["-scratch"]) as results:
        scratch = Path(results.wait(0))
        assert scratch.is_dir()
    assert not scratch.exists()


def test_a_process_that_cannot_start_gives_no_results(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "_COMMAND", (str(tmp_path / "no-python"),))
    with standing_by(), second_process(range, 1, 3) as results:
        assert results.wait(0) is None


@pytest.mark.parametrize("reason", ["one core", "frozen"])
def test_no_process_starts_where_it_cannot_help(reason, monkeypatch):
    monkeypatch.setattr(module, "_start", lambda *arguments: pytest.fail("started"))
    if reason == "frozen":
        monkeypatch.setattr(sys, "frozen", True, raising=False)
    else:
        monkeypatch.setattr(module, "cores", lambda: 1)
    with standing_by(), second_process(range, 1, 3) as results:
        assert results.wait(0) is None


def test_a_job_that_cannot_be_sent_gives_no_results():
    with second_process(map, lambda number: number, [1]) as results:
        assert results.get(0) is None


ORPHANING = """
import itertools, os, signal, time
from punchboard import second_process
signal.signal(signal.SIGHUP, signal.SIG_DFL)
second_process.cores = lambda: 2
with second_process.second_process(itertools.count, 1) as results:
    while not results.get(0):
        time.sleep(0.01)
    os.killpg(os.getpid(), signal.SIGHUP)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_the_process_ends_and_tidies_up_if_its_callers_terminal_is_closed(tmp_path):
    # The second process inherits standard error, so the run returns only when that process has ended too.
    environment = os.environ | {"TMPDIR": str(tmp_path), "PUNCHBOARD_DEBUG": "1"}
    command = [sys.executable, "-c", ORPHANING]
    ended = subprocess.run(command, env=environment, stderr=subprocess.PIPE, timeout=120, start_new_session=True)
    assert ended.returncode == -signal.SIGHUP and not list(tmp_path.iterdir())
