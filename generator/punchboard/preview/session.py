"""A running preview: each save is shown first, and inspected afterwards."""

import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from punchboard.diagnostics import Diagnostic, GameError
from punchboard.game.loading import GAME_FILES, find_game
from punchboard.preview import inspection, watching
from punchboard.preview.pieces import finding
from punchboard.preview.server import Server
from punchboard.preview.snapshot import Subject
from punchboard.preview.state import PreviewState
from punchboard.preview.worker import Abandoned, Worker

PATIENCE = 0.15
"""An error is shown only after this many seconds, in case the file was caught half written."""
HEAD_START = 0.3
"""After this many seconds without a request, the pieces on screen are taken to be drawn."""

_LOST = Diagnostic("error", "internal-error", "checking stopped unexpectedly", hint="for the cause: punchboard check")


class Preview:
    """Serves at `address` while it is entered. `port` is None for the usual one, or 0 for any."""

    def __init__(self, subject: Subject, port: int | None = None) -> None:
        self._file = find_game(subject.target).absolute()
        self._lone = self._file.name.lower() not in GAME_FILES and self._file.suffix.lower() not in (".yaml", ".yml")
        self._folders = {folder.resolve() for folder in (self._file.parent, *subject.loading.allow)}
        self._art: set[Path] = set()
        self.state = PreviewState(subject)
        # An error with no place lies in the flags, which no save can mend.
        if misuse := [each for each in self.state.read()[1] if each.place is None and each.code != "internal-error"]:
            raise GameError(misuse)
        self._inspector, self._printer = Worker(), Worker()
        self._server = Server(self.state, self._pdf, port)
        self.address = self._server.address
        self._saved, self._stop = threading.Event(), threading.Event()
        tasks = self._watch, self._follow, lambda: self._server.serve_forever(0.1)
        self._threads = [threading.Thread(target=task, daemon=True) for task in tasks]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._stop.set()
        self._saved.set()
        self._inspector.close()
        self._printer.close()
        self._server.shutdown()
        self._server.server_close()
        for thread in self._threads:
            thread.join(5)

    def _pdf(self, name: str) -> tuple[bytes, bool] | str:
        try:
            return self._printer.run(inspection.make_pdf, self.state.subject, name)
        except Abandoned:
            return "the build stopped unexpectedly; for the cause: punchboard build"

    def _watch(self) -> None:
        for _ in watching.saves(lambda: self._folders | self._art, not self._lone, self._stop):
            self._saved.set()
            self._inspector.interrupt()

    def _follow(self) -> None:
        retries = 0
        while not self._stop.is_set() and self._saved.wait() and not self._stop.is_set():
            self._saved.clear()
            snapshot, faults = self.state.read()
            broken = faults or (snapshot and snapshot.template_errors)
            if broken and retries < 3 and self._saved.wait(PATIENCE):
                retries += 1
                continue
            retries = 0
            self.state.show(snapshot, faults)
            if snapshot and self._lone:
                self._art = watching.picture_folders(snapshot.game)
            if self._wait_for_quiet():
                self.state.page_rulebook()
                self._inspect()

    def _wait_for_quiet(self) -> bool:
        """Wait for the page to stop asking for pictures, though not for ever. Return False at another save."""
        for _ in range(10):
            if self._saved.wait(HEAD_START):
                return False
            if time.monotonic() - self.state.last_drawn > HEAD_START / 2:
                break
        return True

    def _inspect(self) -> None:
        result = {"checks": [], "files": [], "totals": {"error": 1, "warning": 0}, "findings": [finding(_LOST)]}
        with suppress(Abandoned):
            result = self._inspector.run(inspection.inspect, self.state.subject, outdated=self._saved.is_set)
        if not self._saved.is_set():
            self.state.publish(checking=False, inspection=result)
