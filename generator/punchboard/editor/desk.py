"""Which game is open, if any. One editor has one at a time."""

import hashlib
import os
import threading
from pathlib import Path

from punchboard.diagnostics import GameError, Problem
from punchboard.editor.start import shelf
from punchboard.editor.start.draft import ImportDraft
from punchboard.editor.workspace import Workspace
from punchboard.game.loading import GAME_FILES, bundled_games, find_game, load_game
from punchboard.web.messages import JsonObject
from punchboard.web.news import News


class Desk:
    """The editor's state outside any game: the open workspace, or the import that is under way."""

    def __init__(self) -> None:
        self.news = News()
        self.workspace: Workspace | None = None
        self.draft: ImportDraft | None = None
        """This is the import that is under way on the start page."""
        self.offered: str | None = None
        """This is the bundled game that `edit` was given."""
        self._switching = threading.Lock()

    def begin(self, target: str) -> None:
        """Open what was given to `edit`. A lone table or a bundled game is offered on the start page, to be copied."""
        path = find_game(target)
        if target in bundled_games() and path.parent == bundled_games()[target]:
            self.offered = target
        elif _is_table(path):
            self.start_draft().add_table(path.absolute())
        else:
            self.open(path)

    def open(self, target: str | Path) -> None:
        workspace = Workspace(target, self.news)
        shelf.remember(workspace.folder / workspace.game_file)
        self._switch(workspace.__enter__())

    def start_draft(self) -> ImportDraft:
        self.drop_draft()
        self.draft = ImportDraft()
        return self.draft

    def drop_draft(self) -> None:
        draft, self.draft = self.draft, None
        if draft:
            draft.close()

    def close(self) -> None:
        self._switch(None)

    def _switch(self, workspace: Workspace | None) -> None:
        with self._switching:
            before, self.workspace = self.workspace, workspace
        self.offered = None
        self.drop_draft()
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


def _is_table(path: Path) -> bool:
    if path.name.lower() in GAME_FILES:
        return False
    if path.suffix.lower() not in (".yaml", ".yml"):
        return True
    try:
        return load_game(path).lone_table
    except GameError:
        return False


def _id(workspace: Workspace) -> str:
    return hashlib.sha256(os.fsencode(workspace.folder / workspace.game_file)).hexdigest()[:16]
