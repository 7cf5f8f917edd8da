"""Work done ahead on another core. The caller never depends on it, and does itself whatever is not ready."""

import importlib
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

# This is not `multiprocessing`, which would run the caller's script again on Windows, and fork its threads elsewhere.
# -P keeps the current folder, which may be a stranger's game, off the import path.
_COMMAND = (sys.executable, "-P", "-m", __name__)
_JOB = "job"
_CANNOT_PICKLE = (pickle.PicklingError, AttributeError, TypeError, RecursionError)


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
def second_process(produce: Callable[..., Iterable[object]], *arguments: object) -> Iterator[Results]:
    """Run `produce(*arguments)` in a new process, which is ended with the block. It takes about 0.3 s to start.

    The function, its arguments and its results are pickled. If there is only one core, or the process cannot start or
    fails, then results simply do not arrive.
    """
    with ExitStack() as stack:
        results = Results()
        # In a frozen program, `sys.executable` is the program itself.
        if cores() > 1 and sys.executable and not getattr(sys, "frozen", False):
            with suppress(OSError, *_CANNOT_PICKLE):
                results = _start(stack, produce, arguments)
        yield results


def _start(stack: ExitStack, produce: Callable[..., object], arguments: Sequence[object]) -> Results:
    # Results go through files, since a full pipe would hold the process up until the caller read from it.
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="punchboard-", ignore_cleanup_errors=True)))
    # The caller may have found Punchboard by changing `sys.path`, and both processes must run the same code.
    search_path = os.pathsep.join(str(entry) for entry in sys.path if entry)
    process = start_python(
        [*_COMMAND, str(folder), produce.__module__],
        {"PYTHONPATH": search_path},
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=None if os.environ.get("PUNCHBOARD_DEBUG") else subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    stack.enter_context(process)
    stack.callback(process.kill)
    # The process imports what it needs while the job is being written.
    (folder / _JOB).write_bytes(pickle.dumps((produce, arguments)))
    assert process.stdin
    process.stdin.write(b"\n")
    return Results(folder)


def _serve(folder: Path, module: str) -> None:
    if hasattr(os, "nice"):
        os.nice(5)  # On a busy computer, it must not take time from its caller.
    importlib.import_module(module)
    sys.stdin.readline()
    produce, arguments = pickle.loads((folder / _JOB).read_bytes())
    for number, result in enumerate(produce(*arguments)):
        unfinished = folder / "unfinished"
        unfinished.write_bytes(pickle.dumps(result))
        unfinished.replace(folder / str(number))
        os.write(sys.stdout.fileno(), b".")  # This fails if the caller was killed, which ends the work.


if __name__ == "__main__":
    try:
        _serve(Path(sys.argv[1]), sys.argv[2])
    except Exception:
        traceback.print_exc()
    # The caller ends this process and removes its files. If the caller was killed, that is left to do here.
    sys.stdin.read()
    shutil.rmtree(sys.argv[1], ignore_errors=True)
