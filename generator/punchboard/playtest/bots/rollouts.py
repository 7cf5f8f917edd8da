"""Determinised rollouts: replay the turn so far, redeal what is unseen, give one answer, and play on at random."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from punchboard.diagnostics import Problem, quote
from punchboard.playtest.engine.asking import Ask, Question, Reply, W
from punchboard.playtest.engine.match import Match, take_turn
from punchboard.playtest.engine.snapshots import Redeal, borrowed, moves_uncounted
from punchboard.playtest.engine.table import GameOver, lead_of, sides_of


class Prospect(NamedTuple):
    """A prospect says how one rollout turned out for the player who is choosing."""

    result: float
    """This is 1 for a sole win, less for a shared one, -1 for any other end, and 0 while the game goes on."""
    standing: float
    """This is what the game's `evaluate` gives or, without one, the player's lead in points."""


class Rollouts(Ask):
    """These are the games imagined for one question. They are played on the real table, so use them in `borrowed`."""

    def __init__(
        self, match: Match, question: Question, policy: Callable[[Question], int | None] | None = None
    ) -> None:
        """`policy` answers the player's later questions, or returns None to leave one to chance."""
        super().__init__(match.table)
        self._policy = policy
        self._match, self._question, self._player = match, question, question.speaker
        # Others' parts of a simultaneous choice are not replayed: they are made anew, after the redeal.
        self._block, self._known = match.open_block(), match.known_answers()
        self._dice = Random(0)
        self._redeals: dict[int, Redeal] = {}
        self._redeal: Redeal | None = None
        self._to_replay: list[Reply] = []
        self._world = self._luck = 0
        self._sweep: int | None = None
        self.open_ended = False
        """This becomes true if more is asked after the answer, so that another try may end differently."""

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        with borrowed(self._table):
            try:
                yield
            finally:
                self._put_faces_back()

    def redeal(self, world: int, luck: int) -> None:
        table = self._table
        if world not in self._redeals:
            self._dice.seed(world)
            self._redeals[world] = Redeal(table, self._question.eyes, self._dice)
        self._redeal = self._redeals[world]
        self._redeal.apply()
        table.random = self._dice
        self._dice.seed(f"{world} {luck}")
        if self._match.script.imagine:
            with moves_uncounted(table):
                self._match.script.imagine(table, self._player)

    def play(
        self, answer: Reply, world: int, luck: int = 0, turns: int = 0, decisions: int = 0, sweep: int | None = None
    ) -> Prospect | None:
        """Give this answer, finish the turn, and play up to so many more turns or decisions.

        Each `world` is one redeal, and each `luck` is one run of dice in it. Successive numbers for `sweep` take the
        player's next question through each of its options, in place of chance. The result is None if the rules raised
        an error on the way.
        """
        table, script, opening = self._table, self._match.script, self._match.opening
        assert opening is not None
        self._put_faces_back()
        opening.restore(self._dice)
        self._to_replay = [answer, *reversed(self._known)]
        self._world, self._luck, self._sweep = world, luck, sweep
        self._decisions = -len(self._to_replay)  # Replayed answers do not count towards the limit.
        result, standings, judging = 0.0, [], False
        try:
            try:
                take_turn(table, script, self)
                if turns and script.evaluate and not self._to_replay:
                    # Random play soon drowns what the answer did, so where this turn ends counts too.
                    judging = True
                    standings.append(self._standing())
                    judging = False
                for _ in range(turns):
                    if self._to_replay or self._decisions >= decisions:
                        break
                    take_turn(table, script, self)
            except GameOver as over:
                result = self._result(over)
        except Exception as error:
            if judging or self._redeal is None or (problem := script.problem(error)) is None:
                raise
            # A redeal can make a table that the rules never could, so this need not be a mistake in them.
            self._match.imagined_errors[problem.diagnostic] = None
            return None
        if self._redeal is None or self._to_replay:
            raise self._unrepeatable()
        standings.append(self._standing())
        return Prospect(result, sum(standings) / len(standings))

    def _standing(self) -> float:
        script = self._match.script
        standing = script.evaluate(self._table, self._player) if script.evaluate else lead_of(self._table, self._player)
        if not isinstance(standing, (int, float)) or not math.isfinite(standing):
            message = f"evaluate gave {quote(standing)}"
            hint = "return an ordinary number, higher for a better position"
            raise Problem("rules-error", message, script.place_of("evaluate"), hint)
        return standing

    def _result(self, over: GameOver) -> float:
        if not over.won_by(self._player):
            return -1
        sharing = sum(over.won_by(side) for side in sides_of(self._table))
        # Players with roles win as a side, so one's win is worth no less for being another's too.
        if sharing == 1 or self._player.role:
            return 1
        # The player's share of the win is put on the scale from -1 to 1. The quarter added makes a win that two share
        # better than a game that goes on.
        return 2 / sharing - 1 + 1 / 4

    def _put_faces_back(self) -> None:
        if self._redeal:
            self._redeal.undo()
            self._redeal = None

    def _unrepeatable(self) -> Problem:
        message = f"the turn that asks {quote(self._question.prompt)} went differently when a bot replayed it"
        hint = "keep all that changes in table.state, take chances from table.random, and never loop over a set"
        return Problem("rules-error", message, hint=hint)

    def _decide(self, question: Question) -> Reply:
        if self._to_replay:
            return self._replay(question)
        self.open_ended = True
        own = question.who is self._question.who and question.sizes is None
        if own and self._sweep is not None:
            position = (self._world + self._sweep) % len(question.options)
            self._sweep = None
            return position
        # This is drawn even if the policy answers, so that all rollouts meet the same dice.
        answer = question.at_random(self._dice.random)
        learnt = self._policy(question) if own and self._policy else None
        return answer if learnt is None else learnt

    def _replay(self, question: Question) -> Reply:
        """Give the next recorded answer. The last is the one on trial, and the unseen is redealt just before it."""
        answer = self._to_replay.pop()
        if not self._to_replay and not self._block:
            if question.who is not self._question.who or len(question.options) != len(self._question.options):
                raise self._unrepeatable()
            self.redeal(self._world, self._luck)
        highest = answer if isinstance(answer, int) else max(answer, default=0)
        if highest >= len(question.options):
            raise self._unrepeatable()
        return answer

    def _open(self, choosers: list[W]) -> list[W]:
        """When the question's own simultaneous choice begins, redeal, and let the player choose before the others."""
        if self._redeal or self._blocks != self._block:
            return choosers
        self.redeal(self._world, self._luck)
        return sorted(choosers, key=lambda who: who is not self._question.who)
