"""Where batches of games are played: here, in other processes, or on a Dask cluster."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any

from punchboard.diagnostics import Problem, quote
from punchboard.files.reading import read_bytes
from punchboard.game.model import Game
from punchboard.playtest.engine.script import FILE
from punchboard.tables.reading import TABLE_SUFFIXES

MAX_SENT = 50 * 2**20


@contextmanager
def processes(jobs: int) -> Iterator[tuple[Executor, int]]:
    """Start processes on this machine, and yield their executor and how many batches it can play at once."""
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
    gc.set_threshold(*thresholds)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Processes started in the block ignore Ctrl-C from their first moment."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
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
