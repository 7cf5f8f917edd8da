"""How a searcher expects to answer its own later questions, learnt from the games that it imagines for one choice."""

import math
from collections.abc import Callable
from statistics import fmean

from punchboard.playtest.bots.rollouts import Prospect
from punchboard.playtest.engine.asking import Question

MAX_OPTIONS = 4


class RolloutPolicy:
    """A searcher that took its later self for random would shun every path that offers it a blunder.

    Only short lists of words are learnt, such as "Keep" or "Reveal": they mean the same from one redeal to the next.
    """

    def __init__(self) -> None:
        self._standings: dict[tuple[str, str], list[float]] = {}
        self._followed: dict[tuple[str, str], None] = {}

    def answer(self, question: Question) -> int | None:
        """An option not yet tried, or else the one that has done best. None for a question that cannot be learnt."""
        options = question.options
        if len(options) > MAX_OPTIONS or not all(isinstance(option, str) for option in options):
            return None
        keys = [(question.prompt, str(option)) for option in options]
        best = max(keys, key=lambda key: fmean(self._standings.get(key) or [math.inf]))
        self._followed[best] = None
        return keys.index(best)

    def practised(self, imagine: Callable[[], Prospect | None]) -> Prospect | None:
        """Learn from an imagined game. One that tried something new is played again, lest the trial count as play."""
        for _ in range(MAX_OPTIONS):
            self._followed.clear()
            if (prospect := imagine()) is None:
                break
            new = any(key not in self._standings for key in self._followed)
            for key in self._followed:
                self._standings.setdefault(key, []).append(prospect.standing)
            if not new:
                break
        return prospect
