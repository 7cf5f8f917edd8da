"""A second process for slow work. It never holds up a picture, and can be stopped when a save outdates its work."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

from punchboard.second_process import start_python

T = TypeVar("T")

# -P keeps the current folder, which may be a stranger's game, off the import path.
_COMMAND = (sys.executable, "-P", "-m", __name__)
# Windows has no sessions. There a process group of its own keeps Ctrl+C from a process.
_OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


class Abandoned(Exception):
    """The process ended before it answered."""


class Worker:
    """Runs one function at a time, in a process that is kept for the next call."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._turn, self._guard = threading.Lock(), threading.Lock()
        self._busy = self._closed = False

    def run(self, function: Callable[..., T], *arguments: object, outdated: Callable[[], bool] = lambda: False) -> T:
        with self._turn:
            with self._guard:
                if self._closed or outdated():
                    raise Abandoned
                if self._process is None or self._process.poll() is not None:
                    self._discard()
                    # In a session of its own, Ctrl+C reaches only the preview, which then ends it.
                    pipe = subprocess.PIPE
                    self._process = start_python(
                        _COMMAND, {}, stdin=pipe, stdout=pipe, start_new_session=True, creationflags=_OWN_GROUP
                    )
                process, self._busy = self._process, True
            assert process.stdin and process.stdout
            try:
                pickle.dump((function, arguments), process.stdin)
                process.stdin.flush()
                return cast("T", pickle.load(process.stdout))
            except (EOFError, OSError, pickle.UnpicklingError):
                self._discard()
                raise Abandoned from None
            finally:
                self._busy = False

    def interrupt(self) -> None:
        with self._guard:
            if self._busy and (process := self._process):
                process.kill()
                process.wait()

    def close(self) -> None:
        self._closed = True
        self.interrupt()
        with self._turn:
            self._discard()

    def _discard(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _serve() -> None:
    if hasattr(os, "nice"):
        os.nice(5)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(function(*arguments), answers)
            answers.flush()


if __name__ == "__main__":
    _serve()
