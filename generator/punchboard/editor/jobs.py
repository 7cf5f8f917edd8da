"""Long work, done in another process, whose progress can be followed and which can be cancelled.

Each job has a scratch folder. The other process notes its progress in a file there, and stops when it finds another.
"""

import json
import secrets
import shutil
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import mkdtemp

from punchboard.diagnostics import Diagnostic, Report
from punchboard.kit.plan import Progress
from punchboard.preview.snapshot import surviving
from punchboard.preview.worker import Abandoned, Worker
from punchboard.web.messages import JsonObject

Work = Callable[[Path, Progress], JsonObject]
"""Work is given its scratch folder and a function to tell of its progress. It must be something that pickles."""

MAX_PROBLEMS = 50
GRACE = 2.0
"""A cancelled job has this many seconds to clear up after itself before its process is ended."""
PATIENCE = 0.2
"""A question about a running job waits this many seconds for it to finish."""

_PROGRESS, _STOP = "progress.json", "stop"
_NOTE_EVERY = 0.05
_LOST = {"severity": "error", "code": "internal-error", "message": "the work stopped unexpectedly", "hint": "try again"}


class Cancelled(BaseException):
    """This passes through the code that gathers errors, and lets half-written files be taken away."""


def _perform(work: Work, scratch: Path) -> JsonObject:
    """Do the work. This runs in the other process."""
    noted = 0.0

    def progress(task: str, done: int, total: int) -> None:
        nonlocal noted
        if time.monotonic() - noted > _NOTE_EVERY:
            noted = time.monotonic()
            if (scratch / _STOP).exists():
                raise Cancelled
            (scratch / _PROGRESS).write_text(json.dumps({"task": task, "done": done, "total": total}), "utf-8")

    report = Report()
    try:
        with surviving(report):
            return {"state": "done", **work(scratch, progress)}
    except Cancelled:
        return {"state": "cancelled"}
    return {"state": "failed", "problems": listed_problems(found for found in report if found.severity == "error")}


def listed_problems(diagnostics: Iterable[Diagnostic]) -> list[JsonObject]:
    return [found.as_json() | {"place": str(found.place or "")} for found in islice(diagnostics, MAX_PROBLEMS)]


class Job:
    """A job starts when it is made. `request` says what was asked for, and is given back in its status."""

    def __init__(self, worker: Worker, work: Work, request: JsonObject, replacing: "Job | None") -> None:
        self.id, self.request = secrets.token_hex(8), request
        self.scratch = Path(mkdtemp(prefix="punchboard-"))
        self.outcome: JsonObject = {"state": "running"}
        self._worker = worker
        self._progress: JsonObject | None = None
        self._finished, self._cancelled = threading.Event(), threading.Event()
        threading.Thread(target=self._run, args=(work, replacing), daemon=True).start()

    def _run(self, work: Work, replacing: "Job | None") -> None:
        try:
            if replacing:
                replacing.discard()
            self.outcome = self._worker.run(_perform, work, self.scratch, outdated=self._cancelled.is_set)
        except Abandoned:
            self.outcome = (
                {"state": "cancelled"} if self._cancelled.is_set() else {"state": "failed", "problems": [_LOST]}
            )
        finally:
            self._finished.set()

    @property
    def running(self) -> bool:
        return not self._finished.is_set()

    def status(self, wait: float = 0) -> JsonObject:
        """Say how the job stands, after waiting up to `wait` seconds for it to finish."""
        if not self._finished.wait(wait):
            # The note may be missing or half written, and then the last one stands.
            with suppress(OSError, ValueError):
                self._progress = json.loads((self.scratch / _PROGRESS).read_bytes())
        return {"id": self.id, "request": self.request, "progress": self._progress, **self.outcome}

    def cancel(self) -> None:
        """Stop the job, and return once it has stopped."""
        self._cancelled.set()
        with suppress(OSError):
            (self.scratch / _STOP).touch()
        while not self._finished.wait(GRACE):
            self._worker.interrupt()

    def discard(self) -> None:
        self.cancel()
        shutil.rmtree(self.scratch, ignore_errors=True)


class Lane:
    """Runs one job at a time, and keeps the last. Its process stays for the next job, which then starts at once.

    In a `fresh` lane each job has a new process, so that nothing which one job did can affect the next.
    """

    def __init__(self, fresh: bool = False) -> None:
        self.job: Job | None = None
        self._fresh = fresh
        self._worker, self._changing = Worker(), threading.Lock()

    def start(self, work: Work, request: JsonObject) -> Job:
        """Start a job in place of the last, which is cancelled if it is still running."""
        with self._changing:
            if self._fresh:
                self._worker.close()
                self._worker = Worker()
            self.job = Job(self._worker, work, request, self.job)
            return self.job

    def clear(self) -> None:
        with self._changing:
            job, self.job = self.job, None
        if job:
            job.discard()

    def close(self) -> None:
        self.clear()
        self._worker.close()
