"""Which actions and pieces one game used, and who used them."""

from collections.abc import Iterable
from typing import Any

from punchboard.playtest.engine.model import Piece, Zone


class Usage:
    def __init__(self, actions: Iterable[str]) -> None:
        self._declared = frozenset(actions)
        self.actions: dict[str, int] = {}
        self.chosen: dict[type[Piece], int] = {}
        """For each design, these are the seats that picked it in an answer."""
        self.recorded: dict[type[Piece], int] = {}
        """For each design, these are the seats that the rules say used it."""

    def answered(self, answer: Any, eyes: int) -> None:
        if isinstance(answer, str):
            if answer in self._declared:
                self.actions[answer] = self.actions.get(answer, 0) + 1
        elif isinstance(answer, Piece):
            design = type(answer)
            self.chosen[design] = self.chosen.get(design, 0) | eyes
        elif isinstance(answer, (tuple, list)) and not isinstance(answer, Zone):
            for part in answer:
                self.answered(part, eyes)

    def record(self, what: str | Piece | Iterable[Piece], eyes: int) -> None:
        if isinstance(what, str):
            self.actions[what] = self.actions.get(what, 0) + 1
            return
        pieces = [what] if isinstance(what, Piece) else what
        for piece in pieces:
            self.recorded[type(piece)] = self.recorded.get(type(piece), 0) | eyes
