"""The open game. Every change to its folder goes through here."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from punchboard.diagnostics import Problem, quote
from punchboard.editor import saving
from punchboard.editor.history import Contents, History, Step
from punchboard.editor.summary import summary
from punchboard.game.loading import LoadOptions
from punchboard.kit.plan import KitOptions
from punchboard.preview.live import LiveGame
from punchboard.preview.snapshot import GameSnapshot, Subject
from punchboard.preview.state import DRAWING, PreviewState
from punchboard.web.messages import JsonObject
from punchboard.web.news import News

Edit = Callable[[bytes | None], bytes | None]
"""Turns a file's bytes into its new bytes. None stands for a file that is not there."""


class Conflict(Problem):
    """What a request meant to replace has been changed elsewhere, so nothing was saved."""

    def __init__(self, message: str, hint: str = "look at it as it is now, and make your change again") -> None:
        super().__init__("conflict", message, hint=hint)


class Workspace:
    """Any thread may call its methods. While it is entered, it takes in the saves that other programs make."""

    def __init__(self, target: str | Path, news: News | None = None) -> None:
        self.subject = Subject(str(target), LoadOptions(), KitOptions())
        self.shown = PreviewState(self.subject, news, editing=True)
        """`shown.offer(face, bleed)` gives a face a picture that the page can ask for."""
        self.live = LiveGame(self.shown)
        self.folder = self.live.file.parent.resolve()
        self.game_file = self.live.file.name
        """This is game.yaml's name, as it is spelled in the folder."""
        self._history = History()
        self.live.take_in({})

    def __enter__(self) -> Self:
        self.live.__enter__()
        return self

    def __exit__(self, *error: object) -> None:
        self.live.__exit__()

    @property
    def snapshot(self) -> GameSnapshot:
        """Return the game at the last save that could be loaded. Lay out its faces only within `drawing`."""
        if self.shown.snapshot is None:
            raise Problem("broken-game", f"{self.game_file} cannot be read", hint="mend the problems that are listed")
        return self.shown.snapshot

    @contextmanager
    def drawing(self) -> Iterator[GameSnapshot]:
        """Hold layout and PDFium, which are not thread-safe. Do not call `change` within the block."""
        with DRAWING:
            yield self.snapshot

    def read(self, name: str) -> bytes | None:
        """Return a file of the game as it is on disk now, or None if there is none."""
        return saving.read(self.folder, saving.locate(self.folder, name))

    def state(self) -> JsonObject:
        done, undone = self._history.done[-1:], self._history.undone[-1:]
        return {
            **summary(self.shown),
            "folder": str(self.folder),
            "file": self.game_file,
            "undo": done[0].label if done else None,
            "redo": undone[0].label if undone else None,
        }

    def change(self, label: str, edits: Mapping[str, Edit], merge: str | None = None) -> JsonObject:
        """Apply each edit to its file as it is on disk now, and save all of them or none, as one step to undo.

        Changes in a row that have the same `merge` key are one step. An edit may raise `Problem` or `Conflict`.
        """
        with self.live.loading:
            before: dict[str, bytes | None] = {}
            after: dict[str, bytes | None] = {}
            for given, edit in edits.items():
                name = saving.locate(self.folder, given)
                before.setdefault(name, saving.read(self.folder, name))
                after[name] = edit(after.get(name, before[name]))
            after = {name: data for name, data in after.items() if data != before[name]}
            if after:
                before = {name: before[name] for name in after}
                self._save(before, after)
                self._history.record(Step(label, before, after, merge))
                self._reload(after)
            return self.state()

    def undo(self) -> JsonObject:
        return self._travel(self._history.done, self._history.undone, backwards=True)

    def redo(self) -> JsonObject:
        return self._travel(self._history.undone, self._history.done, backwards=False)

    def _travel(self, source: list[Step], destination: list[Step], backwards: bool) -> JsonObject:
        with self.live.loading:
            if source:
                step = source[-1]
                expected, wanted = (step.after, step.before) if backwards else (step.before, step.after)
                self._save(expected, wanted)
                destination.append(source.pop())
                self._reload(wanted)
            return self.state()

    def _save(self, expected: Contents, wanted: Contents) -> None:
        for name, data in expected.items():
            if saving.read(self.folder, name) != data:
                raise Conflict(f"{quote(name, 200)} has been changed in another program")
        saving.save(self.folder, wanted)

    def _reload(self, saved: Contents) -> None:
        self.live.take_in({self.folder / name: data for name, data in saved.items()})
