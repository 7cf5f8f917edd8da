"""The open game. Every change to its folder goes through here."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self

from punchboard.diagnostics import Problem, quote
from punchboard.editor.history import FileContents, History, UndoStep
from punchboard.editor.merging import carry_over
from punchboard.editor.saving import Conflict, GameFolder
from punchboard.editor.summary import Summary
from punchboard.game.loading import LoadOptions
from punchboard.kit.plan import KitOptions
from punchboard.preview.live import LiveGame
from punchboard.preview.snapshot import GameSnapshot, Subject
from punchboard.preview.state import DRAWING, PreviewState
from punchboard.web.messages import JsonObject
from punchboard.web.news import News

__all__ = ["Conflict", "Edit", "Workspace"]

Edit = Callable[[bytes | None], bytes | None]
"""Turns a file's bytes into its new bytes. None stands for a file that is not there."""


class Workspace:
    """Any thread may call its methods. While it is entered, it takes in the saves that other programs make."""

    def __init__(self, target: str | Path, news: News | None = None) -> None:
        self.subject = Subject(str(target), LoadOptions(), KitOptions())
        self.shown = PreviewState(self.subject, news, editing=True)
        """`shown.offer(face, bleed)` gives a face a picture that the page can ask for."""
        self.closing = ExitStack()
        """Whatever is entered here is left when the game is closed."""
        self.live = LiveGame(self.shown)
        self.folder = self.live.file.parent.resolve()
        self.game_file = self.live.file.name
        """This is game.yaml's name, as it is spelled in the folder."""
        self._disk, self._history = GameFolder(self.folder), History()
        self._summary = Summary(self.shown)
        self.live.take_in({})

    def __enter__(self) -> Self:
        self.live.__enter__()
        return self

    def __exit__(self, *error: object) -> None:
        self.closing.close()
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
        return self._disk.read(self._disk.locate(name))

    def state(self) -> JsonObject:
        done, undone = self._history.done[-1:], self._history.undone[-1:]
        return {
            **self._summary.as_json(),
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
                name = self._disk.locate(given)
                before.setdefault(name, self._disk.read(name))
                after[name] = edit(after.get(name, before[name]))
            after = {name: data for name, data in after.items() if data != before[name]}
            if after:
                before = {name: before[name] for name in after}
                self._disk.save(before, after)
                self._history.record(UndoStep(label, before, after, merge))
                self._reload(after)
            return self.state()

    def open_step(self, merge: str | None) -> UndoStep | None:
        """Return the last step, if a change with this `merge` key would become part of it."""
        return self._history.open_step(merge)

    def undo(self) -> str | None:
        """Take back the last step, and return its label."""
        return self._reverse(self._history.done, self._history.undone, "undo")

    def redo(self) -> str | None:
        return self._reverse(self._history.undone, self._history.done, "redo")

    def _reverse(self, source: list[UndoStep], destination: list[UndoStep], verb: str) -> str | None:
        """Reverse a step in the files as they are now, keeping whatever has been changed in them elsewhere."""
        with self.live.loading:
            if not source:
                return None
            step = source[-1]
            now = {name: self._disk.read(self._disk.locate(name)) for name in step.after}
            wanted = {}
            for name, data in now.items():
                try:
                    wanted[name] = carry_over(step.after[name], step.before[name], data)
                except ValueError:
                    source.pop()
                    self.shown.publish()
                    message = f"cannot {verb} {quote(step.label)}: that part of {name} has since been changed elsewhere"
                    raise Conflict(message, "the newer change is kept, and this step is passed over") from None
            self._disk.save(now, wanted)
            source.pop()
            destination.append(UndoStep(step.label, now, wanted))
            self._reload(wanted)
            return step.label

    def _reload(self, saved: FileContents) -> None:
        self.live.take_in({self.folder / name: data for name, data in saved.items()})
