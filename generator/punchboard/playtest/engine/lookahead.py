"""Finding what a later chooser will be asked in a simultaneous choice, so that nobody waits for another."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from punchboard.playtest.engine.asking import Ask, Question, Reply, W
from punchboard.playtest.engine.match import Match, take_turn
from punchboard.playtest.engine.model import Who
from punchboard.playtest.engine.snapshots import borrowed
from punchboard.playtest.engine.table import GameOver

T = TypeVar("T")


class _Stop(BaseException):
    """The chooser has reached a question that they have yet to answer or, with None, has no more."""

    def __init__(self, question: Question | None) -> None:
        self.question = question


class _Lookahead(Ask):
    def __init__(self, match: Match, who: Who, given: Sequence[Reply]) -> None:
        super().__init__(match.table)
        self._who, self._block = who, match.open_block()
        self._to_replay = [*match.answers_before_block(), *given][::-1]
        self.dice: object = None
        """This is the state of the table's chance when the simultaneous choice began."""

    def _decide(self, question: Question) -> Reply:
        if not self._to_replay:
            raise _Stop(question)
        return self._to_replay.pop()

    def _open(self, choosers: list[W]) -> list[W]:
        if self._blocks != self._block:
            return choosers
        self.dice = self._table.random.getstate()
        return [who for who in choosers if who is self._who]

    def _close(self) -> None:
        if self._blocks == self._block:
            raise _Stop(None)


def next_question(match: Match, who: Who, given: Sequence[Reply], describe: Callable[[Question], T]) -> T | None:
    """Replay the turn, as a bot does, with only this chooser in the open choice, and describe their next question.

    The real game still asks the choosers in order, so it goes exactly as it would with no looking ahead. A question
    that depends on chance is not looked for, since here it would get the very dice that the first chooser got.
    """
    assert match.opening is not None
    with borrowed(match.table):
        match.opening.restore(Random(0))
        ask = _Lookahead(match, who, given)
        try:
            take_turn(match.table, match.script, ask)
        except _Stop as stop:
            if stop.question and stop.question.who is who and match.table.random.getstate() == ask.dice:
                return describe(stop.question)
        except (Exception, GameOver):
            pass  # The real game meets the same when it reaches this chooser, and reports it then.
    return None
