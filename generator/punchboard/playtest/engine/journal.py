"""A game's log in words, as one seat saw it or with nothing hidden."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from enum import Enum
from itertools import groupby
from typing import Any

from punchboard.language.values import show
from punchboard.playtest.engine.asking import Question
from punchboard.playtest.engine.pieces import FACE_UP, Fixture, Piece, Zone
from punchboard.playtest.engine.table import Table


@contextmanager
def read_by(table: Table, eyes: int) -> Iterator[None]:
    """Within the block, a piece that these seats cannot see does not print its name."""
    before, table._reader = table._reader, eyes
    try:
        yield
    finally:
        table._reader = before


def words(value: Any, inner: bool = False) -> str:
    """How an option, or anything in a game's state, is written."""
    if isinstance(value, Fixture | str):
        return str(value)
    if value is None:
        return "none"
    if isinstance(value, Enum):
        return value.name.replace("_", " ").lower()
    if isinstance(value, dict):
        text = ", ".join(f"{words(key, True)}: {words(each, True)}" for key, each in value.items())
    elif isinstance(value, tuple) and value and isinstance(value[0], str) and value[1:] and not inner:
        text = f"{value[0]}: {', '.join(words(part, len(value) > 2) for part in value[1:])}"
    elif isinstance(value, list | tuple | set | frozenset):
        parts = [words(part, True) for part in value]
        runs = [(part, len(list(run))) for part, run in groupby(parts)]
        if all(isinstance(part, Piece) for part in value):
            parts = [f"{part} ×{count}" if count > 1 else part for part, count in runs]
            whose = f" ({value[0].owner})" if isinstance(value, list) and parts[2:] else ""
            if whose and all(part.endswith(whose) for part in parts):
                parts = [
                    *(part.removesuffix(whose) for part in parts[:-1]),
                    parts[-1].replace(whose, f" (all {whose[2:]}"),
                ]
        text = ", ".join(sorted(parts) if isinstance(value, set | frozenset) else parts)
    elif is_dataclass(value) and type(value).__str__ is object.__str__:
        text = ", ".join(f"{each.name} {words(getattr(value, each.name), True)}" for each in fields(value))
    else:
        return show(value)
    return f"({text})" if inner and ", " in text else text or "none"


class Journal:
    def __init__(self, table: Table, eyes: int = 0, opening: Callable[[], list[str]] | None = None) -> None:
        """`opening` gives the table as it is before the first turn."""
        self._table, self._eyes, self._opening = table, eyes, opening
        self.lines: list[str] = []
        self._held: list[str] | None = None

    def heading(self) -> None:
        table = self._table
        if self._opening and table.turn == 1:
            self.lines[:] = ["Setup", *self.lines, *self._opening()]
        self.lines.append(f"Turn {table.turn}: {table.current}" + (f", {table.phase}" if table.phase else ""))

    def say(self, text: str, *values: object, eyes: int = -1) -> None:
        if self._eyes and not eyes & self._eyes:
            return
        with read_by(self._table, self._eyes):
            line = text.format(*map(words, values)) if values else str(text)
        (self.lines if self._held is None else self._held).append(f"  {line}")

    def answered(self, question: Question, chosen: object) -> None:
        who = question.who
        if question.secret or not self._eyes or who._eyes & self._eyes:
            self.say("{}, {} → {}", who, question.prompt, chosen, eyes=who._eyes)
        else:
            # A prompt may name the chooser's cards. And to know a card in a hand is not to see it being picked.
            table, seen = self._table, self._table._seen
            table._seen = [
                0 if piece.zone._outsiders & self._eyes and known != FACE_UP else known
                for piece, known in zip(table._pieces, seen, strict=True)
            ]
            self.say("{} chooses {}", who, chosen)
            table._seen = seen

    def moved(self, pieces: Sequence[Piece], sources: Sequence[Zone], target: Zone) -> None:
        for source in dict.fromkeys(sources):
            some = [piece for piece, each in zip(pieces, sources, strict=True) if each is source]
            self.say("  {}: from {} to {}", some, source, target)

    def hold(self) -> None:
        self._held = []

    def release(self) -> None:
        self.lines += self._held or []
        self._held = None
