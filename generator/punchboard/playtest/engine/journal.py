"""A game's log in words, as one seat saw it or with nothing hidden."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from enum import Enum
from itertools import groupby
from typing import Any

from punchboard.language.values import show
from punchboard.playtest.engine.model import FACE_UP, Fixture, Piece, Player, TableBase, Who, Zone


@contextmanager
def read_by(table: TableBase, eyes: int) -> Iterator[None]:
    """Within the block, a piece that these seats cannot see does not print its name."""
    before, table._reader = table._reader, eyes
    try:
        yield
    finally:
        table._reader = before


def words(value: Any, inner: bool = False) -> str:
    """Write an option, or anything in a game's state. An `inner` value is bracketed if it has several parts."""
    if isinstance(value, Fixture | str):
        return str(value)
    if value is None:
        return "none"
    if isinstance(value, Enum):
        return value.name.replace("_", " ").lower()
    if isinstance(value, dict):
        text = ", ".join(f"{words(key, inner=True)}: {words(each, inner=True)}" for key, each in value.items())
    elif _is_action(value) and not inner:
        action, *details = value
        text = f"{action}: " + ", ".join(words(detail, inner=len(details) > 1) for detail in details)
    elif isinstance(value, list | tuple | set | frozenset):
        text = ", ".join(_members(value))
    elif is_dataclass(value) and type(value).__str__ is object.__str__:
        text = ", ".join(f"{each.name} {words(getattr(value, each.name), inner=True)}" for each in fields(value))
    else:
        return show(value)
    if inner and ", " in text:
        return f"({text})"
    return text or "none"


def _is_action(value: object) -> bool:
    """An action is a word followed by its details, such as ("Play", card)."""
    return isinstance(value, tuple) and len(value) > 1 and isinstance(value[0], str)


def _members(values: Collection[Any]) -> list[str]:
    """Write each member of a collection. Equal pieces that come together are written once, with their number."""
    names = [words(value, inner=True) for value in values]
    if isinstance(values, set | frozenset):
        names.sort()
    if not all(isinstance(value, Piece) for value in values):
        return names
    runs = [(name, len(list(run))) for name, run in groupby(names)]
    names = [f"{name} ×{count}" if count > 1 else name for name, count in runs]
    if isinstance(values, list) and len(names) > 2:
        return _with_owner_once(names, values[0].owner)
    return names


def _with_owner_once(names: list[str], owner: Who | None) -> list[str]:
    """If every name ends with this owner, say so only after the last, as in "1, 2, 3 (all seat 1)"."""
    suffix = f" ({owner})"
    if not all(name.endswith(suffix) for name in names):
        return names
    bare = [name.removesuffix(suffix) for name in names]
    bare[-1] += f" (all {owner})"
    return bare


class Journal:
    def __init__(self, table: TableBase, eyes: int = 0, opening: Callable[[], list[str]] | None = None) -> None:
        """Log what the seats in `eyes` see, or everything with 0. `opening` describes the table before turn 1."""
        self._table, self._eyes, self._opening = table, eyes, opening
        self.lines: list[str] = []
        self._held: list[str] | None = None

    def heading(self, turn: int, player: Player, phase: str) -> None:
        if self._opening and turn == 1:
            self.lines[:] = ["Setup", *self.lines, *self._opening()]
        self._write(f"Turn {turn}: {player}" + (f", {phase}" if phase else ""))

    def say(self, text: str, *values: object, eyes: int = -1) -> None:
        if self._eyes and not eyes & self._eyes:
            return
        with read_by(self._table, self._eyes):
            line = text.format(*map(words, values)) if values else str(text)
        self._write(f"  {line}")

    def _write(self, line: str) -> None:
        (self.lines if self._held is None else self._held).append(line)

    def answered(self, who: Who, prompt: str, chosen: object, secret: bool) -> None:
        if secret or not self._eyes or who._eyes & self._eyes:
            self.say("{}, {} → {}", who, prompt, chosen, eyes=who._eyes)
        else:
            # The prompt is left out, since it may name the chooser's cards. A card in another's hand is written as
            # hidden even if it is known, since knowing that it is there does not show that it was the one picked.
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
            self._moved_from(some, source, target)

    def _moved_from(self, pieces: Sequence[Piece], source: Zone, target: Zone) -> None:
        self.say("  {}: from {} to {}", pieces, source, target)

    def hold(self) -> None:
        """Keep new lines back until `release`, so that a simultaneous choice stays hidden while it is being made."""
        self._held = []

    def release(self) -> None:
        self.lines += self._held or []
        self._held = None
