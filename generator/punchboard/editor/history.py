"""Undo and redo: each step remembers its files as they were before and after it."""

from collections.abc import Mapping
from dataclasses import dataclass

MAX_STEPS = 1000
MAX_BYTES = 500 * 2**20

FileContents = Mapping[str, bytes | None]
"""Files by their paths within the game's folder. None stands for a file that is not there."""


@dataclass(frozen=True)
class UndoStep:
    label: str
    before: FileContents
    after: FileContents
    merge: str | None = None

    @property
    def size(self) -> int:
        return sum(len(data or b"") for data in (*self.before.values(), *self.after.values()))


class History:
    def __init__(self) -> None:
        self.done: list[UndoStep] = []
        self.undone: list[UndoStep] = []
        """Each of these is the undoing of a step, so to redo is to reverse it in turn."""

    def open_step(self, merge: str | None) -> UndoStep | None:
        """Return the last step, if a step with this `merge` key may become part of it."""
        last = self.done[-1] if self.done and not self.undone else None
        return last if last and merge is not None and last.merge == merge else None

    def record(self, step: UndoStep) -> None:
        """Add a step, or fold it into the last one if they share a `merge` key and nothing came between them."""
        last = self.open_step(step.merge)
        self.undone.clear()
        if last and _follows(step, last):
            self.done.pop()
            step = UndoStep(step.label, {**step.before, **last.before}, {**last.after, **step.after}, step.merge)
        if step.before != step.after:
            self.done.append(step)
        while len(self.done) > MAX_STEPS or (len(self.done) > 1 and sum(each.size for each in self.done) > MAX_BYTES):
            del self.done[0]


def _follows(step: UndoStep, last: UndoStep) -> bool:
    return all(last.after.get(name, data) == data for name, data in step.before.items())
