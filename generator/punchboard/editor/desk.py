"""Which game is open, if any. One editor has one at a time."""

import hashlib
import os
import threading
from pathlib import Path

from punchboard.diagnostics import Problem
from punchboard.editor.workspace import Workspace
from punchboard.web.messages import JsonObject
from punchboard.web.news import News


class Desk:
    def __init__(self) -> None:
        self.news = News()
        self.workspace: Workspace | None = None
        self._switching = threading.Lock()

    def open(self, target: str | Path) -> None:
        self._switch(Workspace(target, self.news).__enter__())

    def close(self) -> None:
        self._switch(None)

    def _switch(self, workspace: Workspace | None) -> None:
        with self._switching:
            before, self.workspace = self.workspace, workspace
        self.news.announce()
        if before:
            before.__exit__()

    def require(self, game: str | None = None) -> Workspace:
        """Return the open game, which must be the one that the page names."""
        workspace = self.workspace
        if workspace is None or (game and game != _id(workspace)):
            raise Problem("game-closed", "the game is no longer open", hint="open it again from the start page")
        return workspace

    def state(self) -> JsonObject:
        # The version is read first, so that a change made meanwhile is asked for again.
        version, workspace = self.news.version, self.workspace
        if workspace is None:
            return {"version": version, "game": None}
        return {"version": version, "game": _id(workspace), **workspace.state()}


def _id(workspace: Workspace) -> str:
    return hashlib.sha256(os.fsencode(workspace.folder)).hexdigest()[:16]
