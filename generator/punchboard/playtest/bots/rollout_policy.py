"""How the search answers its own later questions in a rollout, learnt from the earlier rollouts of the same choice."""

import math
from collections.abc import Callable
from statistics import fmean

from punchboard.playtest.bots.rollouts import Prospect
from punchboard.playtest.engine.asking import Question

MAX_OPTIONS = 4


class RolloutPolicy:
    """The policy learns which words do best, for questions that offer a few words such as "Keep" or "Reveal".

    A search that answered these at random would avoid every path that so much as offers it a blunder. Only words are
    learnt, because they mean the same from one redeal to the next.
    """

    def __init__(self) -> None:
        self._standings: dict[tuple[str, str], list[float]] = {}
        self._followed: dict[tuple[str, str], None] = {}

    def answer(self, question: Question) -> int | None:
        """Pick an option not yet tried, or else the best so far. Return None if the question cannot be learnt."""
        options = question.options
        if len(options) > MAX_OPTIONS or not all(isinstance(option, str) for option in options):
            return None
        keys = [(question.prompt, str(option)) for option in options]
        best = max(keys, key=lambda key: fmean(self._standings.get(key) or [math.inf]))
        self._followed[best] = None
        return keys.index(best)

    def play_and_learn(self, rollout: Callable[[], Prospect | None]) -> Prospect | None:
        """Play a rollout and learn from it. If it tried a new option, play again, so that no experiment is scored."""
        for _ in range(MAX_OPTIONS):
            self._followed.clear()
            if (prospect := rollout()) is None:
                break
            new = any(key not in self._standings for key in self._followed)
            for key in self._followed:
                self._standings.setdefault(key, []).append(prospect.standing)
            if not new:
                break
        return prospect
