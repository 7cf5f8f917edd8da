"""Playing one game from its deal to its end."""

import math
from collections import Counter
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
from punchboard.playtest.engine.model import Piece, Player, Who, design_key
from punchboard.playtest.engine.script import Script
from punchboard.playtest.engine.snapshots import Snapshot
from punchboard.playtest.engine.table import GameOver, Table
from punchboard.playtest.engine.usage import Usage
from punchboard.setup.model import Setup
from punchboard.setup.moves import Misdeal

Bot = Callable[["Match", Question], Reply]


def at_random(match: "Match", question: Question) -> Reply:
    return question.at_random(match.random.random)


def read_rules(game: Game, seatings: Sequence[Seating], report: Report) -> tuple[Setup, Script]:
    """Load the setup and rules.py. Raise `GameError` if either fails, or if one of the seatings cannot be dealt."""
    setup = prepare(game, seatings, [], report).setup
    if seatings[0].players is None and not game.lone_table:
        report.error("bad-value", "this game does not set players", game.place, "add players: 2..4 to game.yaml")
    with report.catching():
        script = Script(game)
    report.stop_if_failed()
    return setup, script


def _wrong(script: Script, function: str, name: str, value: object, wanted: str) -> Problem:
    message = f"{name} is {quote(value)}, not {wanted}"
    return Problem("rules-error", message, script.place_of(function), f"set it to {wanted}")


def take_turn(table: Table, script: Script, ask: Ask) -> None:
    if not isinstance(table.turn_cap, (int, float)):
        raise _wrong(script, "start", "table.turn_cap", table.turn_cap, "a number")
    if table.turn >= table.turn_cap:
        raise GameOver("timed_out", f"still going after {table.turn_cap:,} turns")
    table.turn += 1
    table.next = table.current.left
    ask._new_turn()
    if table._journal:
        table._journal.heading(table.turn, table.current, table.phase)
    script.turn(table, ask)
    if not isinstance(table.next, Player):
        raise _wrong(script, "turn", "table.next", table.next, "a player")
    table.current = table.next


class Match(Ask):
    """A match runs the real game on one seating's table. It can play any number of games, one after another."""

    def __init__(self, game: Game, setup: Setup, script: Script, seating: Seating, report: Report) -> None:
        self._builder = TableBuilder(game, setup, seating, report)
        super().__init__(self._builder.table)
        self.table, self.script = self._builder.table, script
        self.bots: Sequence[Bot] = ()
        self._keeps_openings = self._fast_path = False
        self._askable = frozenset(map(type, (*self.table.players, *self.table.teams)))
        self.random = Random(0)
        """The bots have their own generator, so that what they do never changes the dice."""
        self.usage = Usage(())
        self.opening: Snapshot | None = None
        """This is the table before the present turn, which is kept if a bot may start rollouts from it."""
        self.answers: list[Reply] = []
        """These answers have been given so far in the present turn."""
        self._block_start = self._own_start = 0
        """The simultaneous choice, and the present chooser's part of it, began at these positions in `answers`."""
        self.imagined_errors: dict[Diagnostic, None] = {}
        """The rules raised these errors in games that a bot only imagined."""

    @property
    def decisions(self) -> int:
        return self._decisions

    def designs(self) -> Counter[tuple[str, str]]:
        """Count the copies of each different piece on the table, which is known by its component's id and its name."""
        return Counter(design_key(type(piece)) for piece in self.table._pieces)

    def open_block(self) -> int:
        """Return which of this turn's simultaneous choices is being made, counting from 1, or 0 if none is."""
        return self._blocks if self._chooser else 0

    def answers_before_block(self) -> list[Reply]:
        """Return this turn's answers from before the simultaneous choice that is being made."""
        return self.answers[: self._block_start]

    def known_answers(self) -> list[Reply]:
        """Return this turn's answers, without those that others have given in an unfinished simultaneous choice."""
        if not self.open_block():
            return self.answers
        return self.answers_before_block() + self.answers[self._own_start :]

    def deal(self, seed: int, bots: Sequence[Bot], journal: Journal | None = None) -> None:
        table = self.table
        self.bots, self.random, self._decisions = bots, Random(f"bots {seed}"), 0
        self._keeps_openings = any(bot is not at_random for bot in bots)
        self._fast_path = not self._keeps_openings and not journal
        self.usage = table._usage = Usage(self.script.actions)
        table._journal = journal
        try:
            self._builder.deal(seed)
        except Misdeal as misdeal:
            raise GameOver("stuck", str(misdeal)) from None
        if self.script.start and (state := self.script.start(table)) is not None:
            table.state = state
        table._roles = [player.role for player in table.players]
        if not isinstance(table.current, Player):
            raise _wrong(self.script, "start", "table.current", table.current, "a player")

    def turn(self) -> None:
        self.answers = []
        try:
            self.opening = Snapshot(self.table) if self._keeps_openings else None
        except (TypeError, RecursionError) as error:
            message = f"table.state cannot be copied: {error}"
            hint = "keep to numbers, text, lists, dicts and dataclasses"
            raise Problem("rules-error", message, self.script.place_of("start"), hint) from None
        take_turn(self.table, self.script, self)

    def play(self, seed: int, bots: Sequence[Bot], journal: Journal | None = None) -> GameOver:
        """Play a whole game. One that reaches the turn cap long after its last move or decision counts as stuck."""
        table = self.table
        last_active_turn = activity_before = 0
        with self.script.locating_errors():
            try:
                self.deal(seed, bots, journal)
                while True:
                    self.turn()
                    activity = table._moves + self._decisions
                    if activity != activity_before:
                        last_active_turn, activity_before = table.turn, activity
            except GameOver as over:
                if journal:
                    journal.release()
                self._check_scores()
                idle_turns = table.turn - last_active_turn
                if over.status == "timed_out" and idle_turns >= max(3 * len(table.players), table.turn_cap // 10):
                    table.turn = last_active_turn
                    return GameOver("stuck", "nobody has a choice, and nothing moves")
                return over.with_traceback(None)

    def _check_scores(self) -> None:
        for side in (*self.table.players, *self.table.teams):
            if not isinstance(side.score, int | float) or not math.isfinite(side.score):
                raise _wrong(self.script, "turn", f"the score of {side}", side.score, "a number") from None

    def __call__(self, who: Who, prompt: str, options: Iterable[T], *, secret: bool = False) -> T:
        # This shortcut makes random playtests faster. It gives the same answers as the general way in `Ask`.
        usual = self._fast_path and not self._chooser and self._asked < MAX_QUESTIONS and type(who) in self._askable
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
            self.answers.append(answer)
        else:
            answer = forced
        chosen = question.chosen(answer)
        self.usage.answered(chosen, question.who._eyes)
        if self._table._journal:
            self._table._journal.answered(question.who, question.prompt, chosen, question.secret)
        return chosen

    def _open(self, choosers: list[W]) -> list[W]:
        self._block_start = len(self.answers)
        if self._table._journal:
            self._table._journal.hold()
        return choosers

    def _next_chooser(self) -> None:
        self._own_start = len(self.answers)

    def _close(self) -> None:
        if self._table._journal:
            self._table._journal.release()
