"""Trying an answer in an imagined game: replay the turn so far, redeal the unseen, and play on at random."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from punchboard.diagnostics import Problem, quote
from punchboard.playtest.engine.asking import Ask, Question, Reply, W
from punchboard.playtest.engine.match import Match, take_turn
from punchboard.playtest.engine.snapshots import Redeal, Snapshot
from punchboard.playtest.engine.table import GameOver


class Prospect(NamedTuple):
    result: float
    """Up to 1 for a win, -1 for any other end, 0 while the game goes on."""
    standing: float
    """The game's evaluation."""


class Rollouts(Ask):
    """The imagined games behind one answer. They borrow the real table, so use them inside `borrowed`."""

    def __init__(self, match: Match, question: Question, own: Callable[[Question], int | None] | None = None) -> None:
        """`own` answers the player's later questions, or leaves one to chance with None."""
        super().__init__(match.table)
        self._own = own
        self._match, self._question, self._player = match, question, question.who._speaker
        # Others' parts of a simultaneous choice are not replayed: they are made anew, after the redeal.
        self._block = match._blocks if match._chooser else 0
        trail = match.trail
        self._known = trail[: match.block_start] + trail[match.own_start :] if self._block else trail
        self._dice = Random(0)
        self._redeals: dict[int, Redeal] = {}
        self._redeal: Redeal | None = None
        self._script: list[Reply] = []
        self._world = self._luck = 0
        self._sweep: int | None = None
        self.open_ended = False
        """Whether more was asked after the answer, so that another try may end differently."""

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        table = self._table
        real, watchers = Snapshot(table, keep=True), (table._journal, table._usage)
        table._journal = table._usage = None
        try:
            yield
        finally:
            self._put_faces_back()
            real.restore()
            table._journal, table._usage = watchers

    def redeal(self, world: int, luck: int) -> None:
        table = self._table
        if world not in self._redeals:
            self._dice.seed(world)
            self._redeals[world] = Redeal(table, self._question.who._eyes, self._dice)
        self._redeal = self._redeals[world]
        self._redeal.apply()
        table.random = self._dice
        self._dice.seed(f"{world} {luck}")
        if self._match.script.imagine:
            moves = table._moves  # what a guess moves is no move in the game
            self._match.script.imagine(table, self._player)
            table._moves = moves

    def try_out(
        self, answer: Reply, world: int, luck: int = 0, turns: int = 0, decisions: int = 0, sweep: int | None = None
    ) -> Prospect | None:
        """Finish the turn, and play up to so many more turns or decisions. None if the rules broke on the way.

        One `world` is one redeal, and one `luck` one run of dice in it. Successive numbers for `sweep` take the
        player's next question through each of its options, in place of chance.
        """
        table, script, opening = self._table, self._match.script, self._match.opening
        assert opening is not None
        self._put_faces_back()
        opening.restore(self._dice)
        self._script = [answer, *reversed(self._known)]
        self._world, self._luck, self._sweep, self._decisions = world, luck, sweep, -len(self._script)
        result, standings, judging = 0.0, [], False
        try:
            try:
                take_turn(table, script, self)
                if turns and script.evaluate and not self._script:
                    # Random play soon drowns what the answer did, so where this turn ends counts too.
                    judging = True
                    standings.append(self._standing())
                    judging = False
                for _ in range(0 if self._script else turns):
                    if self._decisions >= decisions:
                        break
                    take_turn(table, script, self)
            except GameOver as over:
                result = self._result(over.winners)
        except Exception as error:
            if judging or self._redeal is None or (problem := script.problem(error)) is None:
                raise
            # A redeal can make a table that the rules never could, so this need not be a mistake in them.
            self._match.slips[problem.diagnostic] = None
            return None
        if self._redeal is None or self._script:
            raise self._unrepeatable()
        standings.append(self._standing())
        return Prospect(result, sum(standings) / len(standings))

    def _standing(self) -> float:
        script = self._match.script
        standing = script.evaluate(self._table, self._player) if script.evaluate else self._table._lead(self._player)
        if not isinstance(standing, (int, float)) or not math.isfinite(standing):
            message, hint = (
                f"evaluate gave {quote(standing)}",
                "return an ordinary number, higher for a better position",
            )
            raise Problem("rules-error", message, script._defined("evaluate"), hint)
        return standing

    def _result(self, winners: int) -> float:
        if not winners & self._player._eyes:
            return -1
        sharing = sum(bool(side._eyes & winners) for side in self._table._sides())
        return 1 if self._player.role else 2 / sharing - 1 + (sharing > 1) / 4

    def _put_faces_back(self) -> None:
        if self._redeal:
            self._redeal.undo()
            self._redeal = None

    def _unrepeatable(self) -> Problem:
        message = f"the turn that asks {quote(self._question.prompt)} went differently when a bot replayed it"
        hint = "keep all that changes in table.state, take chances from table.random, and never loop over a set"
        return Problem("rules-error", message, hint=hint)

    def _decide(self, question: Question) -> Reply:
        if self._script:
            answer = self._script.pop()
            if not self._script and not self._block:
                if question.who is not self._question.who or len(question.options) != len(self._question.options):
                    raise self._unrepeatable()
                self.redeal(self._world, self._luck)
            if max([answer] if isinstance(answer, int) else answer, default=0) >= len(question.options):
                raise self._unrepeatable()
            return answer
        self.open_ended = True
        own = question.who is self._question.who and question.sizes is None
        if own and self._sweep is not None:
            answer, self._sweep = (self._world + self._sweep) % len(question.options), None
            return answer
        answer = question.at_random(self._dice.random)  # drawn either way, so that all tries meet the same dice
        learnt = self._own(question) if own and self._own else None
        return answer if learnt is None else learnt

    def _open(self, choosers: list[W]) -> list[W]:
        if self._redeal or self._blocks != self._block:
            return choosers
        self.redeal(self._world, self._luck)
        return sorted(choosers, key=lambda who: who is not self._question.who)
