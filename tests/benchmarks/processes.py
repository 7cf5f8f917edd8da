"""Timing whole processes. Linux and macOS only."""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

PUNCHBOARD = [sys.executable, "-m", "punchboard"]


class Cost(NamedTuple):
    seconds: float
    mebibytes: float
    status: int
    errors: str


def compile_source():
    """As installing a wheel does."""
    compileall.compile_dir(Path(__file__).parents[2] / "generator", quiet=1)


def measure(*command):
    """With an empty cache folder, so that no run gains from an earlier one."""
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryFile() as errors:
        start, environment = time.perf_counter(), os.environ | {"XDG_CACHE_HOME": cache}
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        errors.seek(0)
        memory = usage.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)
        return Cost(seconds, memory, process.returncode, errors.read().decode())


def peak_of_all(*command):
    """The most MiB that a process and its descendants held at once, as seen every 10 ms. Shared pages count in each."""
    import psutil

    with tempfile.TemporaryDirectory() as cache:
        quiet, environment = subprocess.DEVNULL, os.environ | {"XDG_CACHE_HOME": cache}
        process, peak = psutil.Popen(command, stdout=quiet, stderr=quiet, env=environment), 0
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            time.sleep(0.01)
        return peak / 2**20


def medians(commands, runs):
    """Of each named command's time and peak memory, run in turn so that a busy spell falls on all alike."""
    costs = {name: [] for name in commands}
    for _ in range(runs):
        for name, command in commands.items():
            costs[name].append(cost := measure(*command))
            if cost.status:
                sys.exit(f"{name} failed:\n{cost.errors}")
    return {
        name: Cost(statistics.median(c.seconds for c in each), statistics.median(c.mebibytes for c in each), 0, "")
        for name, each in costs.items()
    }
