"""Stopping a rules.py that loops for ever, since a thread that runs one would never answer again."""

import ctypes
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

from punchboard.playtest.engine.script import FILE

PATIENCE = 20.0
"""One call of a function of rules.py may use this many seconds of processor time, apart from its questions."""


class EndlessLoop(SystemExit):
    """Like a call of `sys.exit`, this is reported at its line of rules.py, and `except Exception` does not catch it."""

    def __str__(self) -> str:
        return f"this was still running after {PATIENCE:g} seconds"


@contextmanager
def stopping_endless_loops() -> Iterator[None]:
    """Within the block, raise `EndlessLoop` in this thread if it stays too long in one call of rules.py."""
    finished = threading.Event()
    threading.Thread(target=_watch, args=[threading.get_ident(), finished], daemon=True).start()
    try:
        yield
    finally:
        finished.set()


def _watch(thread: int, finished: threading.Event) -> None:
    call, since = None, 0.0
    while not finished.wait(PATIENCE / 20):
        before, call = call, _call_in_progress(thread)
        if call is None or call is not before:
            since = time.process_time()
        elif time.process_time() - since > PATIENCE:
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(EndlessLoop))


def _call_in_progress(thread: int) -> FrameType | None:
    """Find the outermost call of rules.py that is running, and is not waiting for an answer in `Ask._put`."""
    frame, call = sys._current_frames().get(thread), None
    while frame and not frame.f_code.co_qualname.endswith("._put"):
        if Path(frame.f_code.co_filename).name == FILE:
            call = frame
        frame = frame.f_back
    return call
