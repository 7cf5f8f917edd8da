"""Playing one game from its deal to its end."""

import math
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any

from punchboard.checks.preparation import prepare
from punchboard.diagnostics import Diagnostic, Problem, Report, quote
from punchboard.game.model import Game
from punchboard.game.seatings import Seating
from punchboard.playtest.engine.asking import MAX_QUESTIONS, Ask, Question, Reply, T, W
from punchboard.playtest.engine.builder import TableBuilder
from punchboard.playtest.engine.journal import Journal
from punchboard.playtest.engine.pieces import Piece
from punchboard.playtest.engine.script import Script
from punchboard.playtest.engine.seats import Player, Who
from punchboard.playtest.engine.snapshots import Snapshot
from punchboard.playtest.engine.table import GameOver, Table
from punchboard.playtest.engine.usage import Usage
from punchboard.setup.dealing import Misdeal
from punchboard.setup.model import Setup

Bot = Callable[["Match", Question], Reply]


def at_random(match: "Match", question: Question) -> Reply:
    return question.at_random(match.random.random)


def read_rules(game: Game, seatings: Sequence[Seating], report: Report) -> tuple[Setup, Script]:
    """Raises `GameError` unless the game can be dealt at these seatings and its rules.py loads."""
    setup = prepare(game, seatings, [], report).setup
    if seatings[0].players is None and not game.lone_table:
        report.error("bad-value", "this game does not set players", game.place, "add players: 2..4 to game.yaml")
    with report.catching():
        script = Script(game)
    report.stop_if_failed()
    return setup, script


def _wrong(script: Script, function: str, name: str, value: object, wanted: str) -> Problem:
    message = f"{name} is {quote(value)}, not {wanted}"
    return Problem("rules-error", message, script._defined(function), f"set it to {wanted}")


def take_turn(table: Table, script: Script, ask: Ask) -> None:
    if not isinstance(table.turn_cap, (int, float)):
        raise _wrong(script, "start", "table.turn_cap", table.turn_cap, "a number")
    if table.turn >= table.turn_cap:
        raise GameOver("timed_out", f"still going after {table.turn_cap:,} turns")
    table.turn += 1
    table.next = table.current.left
    ask._new_turn()
    if table._journal:
        table._journal.heading()
    script.turn(table, ask)
    if not isinstance(table.next, Player):
        raise _wrong(script, "turn", "table.next", table.next, "a player")
    table.current = table.next


class Match(Ask):
    """One seating's table, and the real game on it. It can play any number of games, one after another."""

    def __init__(self, game: Game, setup: Setup, script: Script, seating: Seating, report: Report) -> None:
        self._layer = TableBuilder(game, setup, seating, report)
        super().__init__(self._layer.table)
        self.table, self.script = self._layer.table, script
        self.bots: Sequence[Bot] = ()
        self._branching = self._hurried = False
        self._askable = frozenset(map(type, (*self.table.players, *self.table.teams)))
        self.random = Random(0)
        """The bots' own, so that what they do never changes the dice."""
        self.usage = Usage(())
        self.opening: Snapshot | None = None
        """The table before this turn, when a bot may want to branch from it."""
        self.trail: list[Reply] = []
        """This turn's answers."""
        self.block_start = self.own_start = 0
        """Where in the trail the simultaneous choice began, and the present chooser's part of it."""
        self.slips: dict[Diagnostic, None] = {}
        """Errors that the rules raised in games that a bot only imagined."""

    @property
    def decisions(self) -> int:
        return self._decisions

    def deal(self, seed: int, bots: Sequence[Bot], journal: Journal | None = None) -> None:
        table = self.table
        self.bots, self.random, self._decisions = bots, Random(f"bots {seed}"), 0
        self._branching = any(bot is not at_random for bot in bots)
        self._hurried = not self._branching and not journal
        self.usage = table._usage = Usage(self.script.actions)
        table._journal = journal
        try:
            self._layer.lay(seed)
        except Misdeal as misdeal:
            raise GameOver("stuck", str(misdeal)) from None
        if self.script.start and (state := self.script.start(table)) is not None:
            table.state = state
        table._roles = [player.role for player in table.players]
        if not isinstance(table.current, Player):
            raise _wrong(self.script, "start", "table.current", table.current, "a player")

    def turn(self) -> None:
        self.trail = []
        try:
            self.opening = Snapshot(self.table) if self._branching else None
        except (TypeError, RecursionError) as error:
            message, hint = (
                f"table.state cannot be copied: {error}",
                "keep to numbers, text, lists, dicts and dataclasses",
            )
            raise Problem("rules-error", message, self.script._defined("start"), hint) from None
        take_turn(self.table, self.script, self)

    def play(self, seed: int, bots: Sequence[Bot], journal: Journal | None = None) -> GameOver:
        table, active, progress = self.table, 0, 0
        with self.script.blamed():
            try:
                self.deal(seed, bots, journal)
                while True:
                    self.turn()
                    if progress != (progress := table._moves + self._decisions):
                        active = table.turn
            except GameOver as over:
                if journal:
                    journal.release()
                for side in (*table.players, *table.teams):
                    if not isinstance(side.score, int | float) or not math.isfinite(side.score):
                        raise _wrong(self.script, "turn", f"the score of {side}", side.score, "a number") from None
                idle = table.turn - active
                if over.status == "timed_out" and idle >= max(3 * len(table.players), table.turn_cap // 10):
                    table.turn = active
                    return GameOver("stuck", "nobody has a choice, and nothing moves")
                return over.with_traceback(None)

    def __call__(self, who: Who, prompt: str, options: Iterable[T], *, secret: bool = False) -> T:
        # The general way gives the same answers; this one is for the speed of random playtests.
        usual = self._hurried and not self._chooser and self._asked < MAX_QUESTIONS and type(who) in self._askable
        if not (usual and isinstance(options, (list, tuple)) and options):
            return super().__call__(who, prompt, options, secret=secret)
        self._asked += 1
        if (count := len(options)) > 1:
            self._decisions += 1
        chosen: T = options[int(self.random.random() * count) if count > 1 else 0]
        if isinstance(chosen, Piece):
            used, design = self.usage.chosen, type(chosen)
            used[design] = used.get(design, 0) | who._eyes
        else:
            self.usage.answered(chosen, who._eyes)
        return chosen

    def _put(self, question: Question, forced: Reply | None) -> Any:
        if forced is None:
            self._decisions += 1
            answer = self.bots[question.who._speaker.number - 1](self, question)
            self.trail.append(answer)
        chosen = question.chosen(answer if forced is None else forced)
        self.usage.answered(chosen, question.who._eyes)
        if self._table._journal:
            self._table._journal.answered(question, chosen)
        return chosen

    def _open(self, choosers: list[W]) -> list[W]:
        self.block_start = len(self.trail)
        if self._table._journal:
            self._table._journal.hold()
        return choosers

    def _next_chooser(self) -> None:
        self.own_start = len(self.trail)

    def _close(self) -> None:
        if self._table._journal:
            self._table._journal.release()
