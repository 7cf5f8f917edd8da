"""A game that follows its files: each save is shown first, and inspected afterwards."""

import hashlib
import threading
import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

from punchboard.diagnostics import Diagnostic
from punchboard.game.loading import GAME_FILES, find_game
from punchboard.preview import inspection, watching
from punchboard.preview.pieces import finding
from punchboard.preview.state import PreviewState
from punchboard.preview.worker import Abandoned, Worker
from punchboard.web.news import POLL_SECONDS

PATIENCE = 0.15
"""An error is shown only after this many seconds, in case the file was caught half written."""
HEAD_START = 0.3
"""After this many seconds without a request, the pieces on screen are taken to be drawn."""

_LOST = Diagnostic("error", "internal-error", "checking stopped unexpectedly", hint="for the cause: punchboard check")


class LiveGame:
    """Keeps `state` up to date while it is entered."""

    def __init__(self, state: PreviewState) -> None:
        self.state = state
        self.file = find_game(state.subject.target).absolute()
        self._lone = self.file.name.lower() not in GAME_FILES and self.file.suffix.lower() not in (".yaml", ".yml")
        self._folders = {folder.resolve() for folder in (self.file.parent, *state.subject.loading.allow)}
        self._art: set[Path] = set()
        self._inspector, self._printer = Worker(), Worker()
        self.loading = threading.RLock()
        """Held from reading the files until they are on show. Whoever writes them holds it too."""
        self._own_saves: dict[Path, bytes | None] = {}
        """These are the digests of the files that `take_in` has shown, whose saving the watcher need not report."""
        self._unread, self._unchecked, self._stop = threading.Event(), threading.Event(), threading.Event()
        self._outdated = threading.Event()
        """There has been a save since the check that is under way began."""
        self._pages_wanted_until, self._unpaged = 0.0, False
        tasks = self._watch, self._follow, self._check
        self._threads = [threading.Thread(target=task, daemon=True) for task in tasks]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        for event in self._stop, self._unread, self._unchecked:
            event.set()
        self._inspector.close()
        self._printer.close()
        for thread in self._threads:
            thread.join(5)

    def pdf(self, name: str) -> tuple[bytes, bool] | str:
        try:
            return self._printer.run(inspection.make_pdf, self.state.subject, name)
        except Abandoned:
            return "the build stopped unexpectedly; for the cause: punchboard build"

    def want_pages(self) -> None:
        """Note that the rulebook's pages are on show. Laying them out holds up pictures, so it is not done in vain."""
        self._pages_wanted_until = time.monotonic() + POLL_SECONDS + 1
        if self._unpaged:
            self._unpaged = False
            self._unchecked.set()

    def take_in(self, saved: Mapping[Path, bytes | None]) -> None:
        """Show the game at once, after this process has itself saved these files. None means that one was deleted."""
        with self.loading:
            self._own_saves |= {path: _digest(data) for path, data in saved.items()}
            self._outdate_check()
            self.state.show(*self.state.read(self._only_templates(saved)))
            self._unchecked.set()

    def _only_templates(self, saved: Collection[Path]) -> bool:
        """A game's tables need not be read again for a change to its templates."""
        game, folder = self.state.snapshot and self.state.snapshot.game, self.file.parent.resolve() / "templates"
        tables = {component.table.file.lower() for component in game.components.values()} if game else set()
        return all(path.parent == folder and f"templates/{path.name.lower()}" not in tables for path in saved)

    def _watch(self) -> None:
        for paths in watching.saves(lambda: self._folders | self._art, not self._lone, self._stop):
            if not self._already_shown(paths):
                self._outdate_check()
                self._unread.set()

    def _already_shown(self, paths: Collection[Path]) -> bool:
        with self.loading, suppress(OSError):
            folders = {path.parent for path in self._own_saves}
            files = [path for path in paths if not (path in folders and path.is_dir())]
            return bool(files) and all(
                path in self._own_saves
                and self._own_saves[path] == _digest(path.read_bytes() if path.exists() else None)
                for path in files
            )
        return False

    def _follow(self) -> None:
        retries = 0
        while not self._stop.is_set() and self._unread.wait():
            with self.loading:
                self._unread.clear()
                self._own_saves.clear()
                snapshot, faults = self.state.read()
            broken = faults or (snapshot and snapshot.template_errors)
            if broken and retries < 3 and self._unread.wait(PATIENCE):
                retries += 1
                continue
            retries = 0
            with self.loading:
                if self._own_saves:  # What was read is older than these.
                    self._unread.set()
                    continue
                self.state.show(snapshot, faults)
            if snapshot and self._lone:
                self._art = watching.picture_folders(snapshot.game)
            self._unchecked.set()

    def _outdate_check(self) -> None:
        with self.loading:
            self._outdated.set()
            self._inspector.interrupt()

    def _check(self) -> None:
        while not self._stop.is_set() and self._unchecked.wait():
            with self.loading:
                self._unchecked.clear()
                self._outdated.clear()
            if self._stop.is_set() or not self._wait_for_quiet():
                continue
            self._unpaged = self.state.editing and time.monotonic() > self._pages_wanted_until
            if not self._unpaged:
                self.state.page_rulebook()
            result = {"checks": [], "files": [], "totals": {"error": 1, "warning": 0}, "findings": [finding(_LOST)]}
            with suppress(Abandoned):
                result = self._inspector.run(inspection.inspect, self.state.subject, outdated=self._outdated.is_set)
            with self.loading:
                if not (self._outdated.is_set() or self._unread.is_set() or self._stop.is_set()):
                    self.state.publish(checking=False, inspection=result)

    def _wait_for_quiet(self) -> bool:
        """Wait for the page to stop asking for pictures, though not for ever. Return False at another save."""
        for _ in range(10):
            if self._unchecked.wait(HEAD_START):
                return False
            if time.monotonic() - self.state.last_drawn > HEAD_START / 2:
                break
        return True


def _digest(data: bytes | None) -> bytes | None:
    return None if data is None else hashlib.sha256(data).digest()
