"""Where batches of games are played: here, in other processes, or on a Dask cluster."""

import gc
import itertools
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any, TypeVar

from punchboard.diagnostics import Problem, quote
from punchboard.files.reading import read_bytes
from punchboard.game.model import Game
from punchboard.playtest.engine.script import FILE
from punchboard.playtest.runs.batches import forget
from punchboard.tables.reading import TABLE_SUFFIXES

MAX_SENT = 50 * 2**20

K = TypeVar("K")
T = TypeVar("T")
Workers = tuple[Executor, int]
"""This is an executor, and how many batches it can play at once."""


@contextmanager
def workers_for(jobs: int, scheduler: str | None) -> Iterator[Workers | None]:
    """Yield the workers that the flags ask for, or None if the games are to be played here."""
    if scheduler or jobs > 1:
        with _safe_import_path(), cluster(scheduler) if scheduler else processes(jobs) as workers:
            yield workers
        return
    try:
        yield None
    finally:
        forget()


def results(calls: Iterator[tuple[K, Callable[[], T]]], workers: Workers | None) -> Iterator[tuple[K, T]]:
    """Make the calls, and yield each result with its key as it comes in. Only a few calls are drawn in advance."""
    if workers is None:
        yield from ((key, call()) for key, call in calls)
        return
    executor, width = workers
    waiting: dict[Future[T], K] = {}
    while True:
        for key, call in itertools.islice(calls, 2 * width - len(waiting)):
            waiting[executor.submit(call)] = key
        if not waiting:
            return
        # Without a timeout, Windows would not let Ctrl-C through.
        for future in wait(waiting, 0.5, FIRST_COMPLETED).done:
            yield waiting.pop(future), future.result()


@contextmanager
def processes(jobs: int) -> Iterator[Workers]:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_job, (gc.get_threshold(),))
    try:
        with _ignoring_ctrl_c():
            for _ in range(jobs):
                pool.submit(int)
        yield pool, jobs
    except BrokenProcessPool:
        hint = "it may have run out of memory; try --jobs 1"
        raise Problem("job-failed", "one of the jobs stopped without a word", hint=hint) from None
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        pool.shutdown()


def _start_job(thresholds: tuple[int, int, int]) -> None:
    # Ctrl-C reaches every process in the terminal, and only the first should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # Whatever rules.py prints must not end up in the JSON.
    gc.set_threshold(*thresholds)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _safe_import_path() -> Iterator[None]:
    """Processes started in the block import nothing from the current folder, which may be a stranger's game.

    `multiprocessing` starts them with `python -c`, and has no way to add -P.
    """
    if os.environ.get("PYTHONSAFEPATH"):
        yield
        return
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        os.environ.pop("PYTHONSAFEPATH", None)


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Processes started in the block ignore Ctrl-C from their first moment."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    _pass_on_ignoring(True)
    try:
        yield
    finally:
        _pass_on_ignoring(before == signal.SIG_IGN)
        signal.signal(signal.SIGINT, before)


def _pass_on_ignoring(ignoring: bool) -> None:
    """On Windows a new process inherits this setting of the console's, and not what `signal` sets."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, ignoring)


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        hint = 'install it with: pip install "punchboard[cluster]"'
        raise Problem("missing-extra", "--scheduler needs Dask", hint=hint) from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        hint = "check that it is running, and give the address that it printed, such as tcp://127.0.0.1:8786"
        raise Problem("no-scheduler", f"cannot reach the scheduler {quote(address, 200)}: {error}", hint=hint) from None
    with client:
        if not (threads := sum(client.nthreads().values())):
            raise Problem("no-scheduler", "the scheduler has no workers", hint=f"start some: dask worker {address}")
        try:
            yield client.get_executor(pure=False), threads
        except (dask.KilledWorker, ImportError, OSError) as error:
            hint = "every worker needs this version of Punchboard; see the workers' logs"
            raise Problem("job-failed", f"the cluster could not play the games: {error}", hint=hint) from None


def files_to_send(game: Game) -> dict[str, bytes]:
    """Read what playing needs from the game's folder: the rules and the tables, but no art."""
    root, files = game.folder.root, {}
    if game.folder.allowed:
        hint = "copy the tables into the game's folder, or use --jobs"
        raise Problem("bad-option", "--scheduler sends only the game's folder, so it cannot go with --allow", hint=hint)
    for path in sorted(root.rglob("*.*")):
        name = path.relative_to(root).as_posix()
        wanted = name.lower() == FILE or path.suffix.lower() in (*TABLE_SUFFIXES, ".yaml", ".yml")
        if wanted and "/." not in f"/{name}" and path.is_file() and path.resolve().is_relative_to(root.resolve()):
            files[name] = read_bytes(path, name)
    if sum(map(len, files.values())) > MAX_SENT:
        message = f"the game's tables are over {MAX_SENT // 2**20} MB, too much to send to a cluster"
        raise Problem("too-large", message, hint="move tables that it does not use out of its folder")
    return files
