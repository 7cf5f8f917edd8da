"""Work done ahead on another core. The caller never depends on it, and does itself whatever is not ready."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

# This is not `multiprocessing`, which would run the caller's script again on Windows, and fork its threads elsewhere.
# -P keeps the current folder, which may be a stranger's game, off the import path.
_COMMAND = (sys.executable, "-P", "-m", __name__)
_JOB = "job"


class Results:
    """What the second process has yielded so far."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder

    def get(self, number: int) -> Any:
        """Return the result with this number, counting from 0, or None if it is not ready. This never waits."""
        if self._folder:
            with suppress(OSError):
                return pickle.loads((self._folder / str(number)).read_bytes())
        return None


def cores() -> int:
    """Count the cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def second_process(produce: Callable[..., Iterable[object]], *arguments: object) -> Iterator[Results]:
    """Run `produce(*arguments)` in a new process, which is ended with the block. It takes about 0.3 s to start.

    The function, its arguments and its results are pickled. If there is only one core, or the process cannot start or
    fails, then results simply do not arrive.
    """
    with ExitStack() as stack:
        results = Results()
        # In a frozen program, `sys.executable` is the program itself.
        if cores() > 1 and sys.executable and not getattr(sys, "frozen", False):
            with suppress(OSError):
                results = _start(stack, pickle.dumps((produce, arguments)))
        yield results


def _start(stack: ExitStack, job: bytes) -> Results:
    # Results go through files, since a full pipe would hold the process up until the caller read from it.
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="punchboard-", ignore_cleanup_errors=True)))
    (folder / _JOB).write_bytes(job)
    # The caller may have found Punchboard by changing `sys.path`, and both processes must run the same code.
    search_path = os.pathsep.join(str(entry) for entry in sys.path if entry)
    process = subprocess.Popen(
        [*_COMMAND, str(folder)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=None if os.environ.get("PUNCHBOARD_DEBUG") else subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": search_path},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    stack.callback(process.wait)
    stack.callback(process.kill)
    return Results(folder)


def _serve(folder: Path) -> None:
    produce, arguments = pickle.loads((folder / _JOB).read_bytes())
    for number, result in enumerate(produce(*arguments)):
        unfinished = folder / "unfinished"
        unfinished.write_bytes(pickle.dumps(result))
        unfinished.replace(folder / str(number))


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
