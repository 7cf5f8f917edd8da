"""Work done ahead on another core. The caller never depends on it, and does itself whatever does not arrive."""

import gc
import importlib
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from punchboard.late_pillow import postpone_pillow

# This is not `multiprocessing`, which would run the caller's script again on Windows, and fork its threads elsewhere.
# -P keeps the current folder, which may be a stranger's game, off the import path.
_COMMAND = (sys.executable, "-P", "-m", __name__)
_JOB, _ENDED = "job", "ended"
_CANNOT_PICKLE = (pickle.PicklingError, AttributeError, TypeError, RecursionError)


class _Worker(NamedTuple):
    process: "subprocess.Popen[bytes]"
    folder: Path
    """The job and its results go through files here, since a full pipe would hold the process up."""


_standing_by: list[_Worker] = []


class Results:
    """What the second process has yielded so far."""

    def __init__(self, worker: _Worker | None = None) -> None:
        self._worker = worker

    def get(self, number: int) -> Any:
        """Return the result with this number, counting from 0, or None if it is not ready. This never waits."""
        if self._worker:
            with suppress(OSError):
                return pickle.loads((self._worker.folder / str(number)).read_bytes())
        return None

    def wait(self, number: int) -> Any:
        """Return the result once it is ready, or None once the process has finished or failed without it."""
        if self._worker:
            process, folder = self._worker
            # Short sleeps, unlike a read from a pipe, can be interrupted by Ctrl+C on Windows.
            while process.poll() is None and not ((folder / str(number)).exists() or (folder / _ENDED).exists()):
                time.sleep(0.002)
        return self.get(number)


def cores() -> int:
    """Count the cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def start_python(command: Sequence[str], environment: dict[str, str], **options: Any) -> "subprocess.Popen[bytes]":
    """Start a command that begins with `sys.executable`, so that it can be killed at any moment.

    In a virtual environment on Windows, `sys.executable` only starts the real Python, which outlives it if it is
    killed too early. So the real one is started directly, in the way that `multiprocessing` does it.
    """
    if sys.platform == "win32" and sys.prefix != sys.base_prefix:
        environment = environment | {"__PYVENV_LAUNCHER__": command[0]}
        command = [getattr(sys, "_base_executable", command[0]), *command[1:]]
    return subprocess.Popen(command, env=os.environ | environment, **options)


@contextmanager
def standing_by(*modules: str) -> Iterator[None]:
    """Start the process for the block's first job now, to import `modules` while the caller does other work."""
    with ExitStack() as stack:
        with suppress(OSError):
            if _can_help():
                _standing_by.append(_start(stack, modules))
        try:
            yield
        finally:
            _standing_by.clear()


def is_standing_by() -> bool:
    return bool(_standing_by)


@contextmanager
def second_process(
    produce: Callable[..., Iterable[object]], *arguments: object, awaited: bool = False
) -> Iterator[Results]:
    """Run `produce(*arguments)` in another process, which is ended with the block. A new one takes 0.2 s to start.

    The function, its arguments and its results are pickled. If there is only one core, or the process cannot start or
    fails, then results simply do not arrive. Unless they are `awaited`, it gives way to its caller on a busy computer.
    """
    with ExitStack() as stack:
        results = Results()
        with suppress(OSError, *_CANNOT_PICKLE):
            if _can_help():
                worker = _standing_by.pop() if _standing_by else _start(stack, [produce.__module__])
                stack.callback(worker.process.kill)
                # The process imports what it needs while the job is being written.
                (worker.folder / _JOB).write_bytes(pickle.dumps((produce, arguments, awaited)))
                assert worker.process.stdin
                worker.process.stdin.write(b"\n")
                results = Results(worker)
        yield results


def _can_help() -> bool:
    # In a frozen program, `sys.executable` is the program itself.
    return cores() > 1 and bool(sys.executable) and not getattr(sys, "frozen", False)


def _start(stack: ExitStack, modules: Sequence[str]) -> _Worker:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="punchboard-", ignore_cleanup_errors=True)))
    # The caller may have found Punchboard by changing `sys.path`, and both processes must run the same code.
    search_path = os.pathsep.join(str(entry) for entry in sys.path if entry)
    process = start_python(
        [*_COMMAND, str(folder), *modules],
        {"PYTHONPATH": search_path, "TMPDIR": str(folder)},  # It may be killed before it removes its own files.
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=None if os.environ.get("PUNCHBOARD_DEBUG") else subprocess.DEVNULL,
        start_new_session=True,  # If the terminal is closed, it outlives its caller for long enough to tidy up.
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    stack.enter_context(process)
    stack.callback(process.kill)
    return _Worker(process, folder)


def _serve(folder: Path, modules: Sequence[str]) -> None:
    gc.disable()  # Nearly all that a job makes lives to its end.
    postpone_pillow()
    for module in modules:
        importlib.import_module(module)
    if not sys.stdin.readline():
        return
    produce, arguments, awaited = pickle.loads((folder / _JOB).read_bytes())
    if hasattr(os, "nice") and not awaited:
        os.nice(5)
    for number, result in enumerate(produce(*arguments)):
        unfinished = folder / "unfinished"
        unfinished.write_bytes(pickle.dumps(result))
        unfinished.replace(folder / str(number))
        os.write(sys.stdout.fileno(), b".")  # This fails if the caller was killed, which ends the work.


if __name__ == "__main__":
    try:
        _serve(Path(sys.argv[1]), sys.argv[2:])
    except Exception:
        traceback.print_exc()
    Path(sys.argv[1], _ENDED).touch()
    # The caller ends this process and removes its files. If the caller was killed, that is left to do here.
    sys.stdin.read()
    shutil.rmtree(sys.argv[1], ignore_errors=True)
