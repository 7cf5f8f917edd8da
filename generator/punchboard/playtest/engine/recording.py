"""Writing a game's answers down as they are given, and giving them again from its record."""

import re
import zlib
from collections.abc import Callable

from punchboard.diagnostics import Problem, quote
from punchboard.game.model import Game
from punchboard.playtest.engine.asking import Question, Reply
from punchboard.playtest.engine.journal import words
from punchboard.playtest.engine.match import Bot, Match
from punchboard.playtest.engine.record import MAX_MOVES, Move, Record
from punchboard.playtest.engine.table import GameOver, Table

_ADDRESS = re.compile(" at 0x[0-9a-fA-F]+")
"""An object with no text of its own prints its address, which differs from run to run."""


def is_allowed(question: Question, reply: Reply) -> bool:
    positions = range(len(question.options))
    if isinstance(reply, int):
        return question.sizes is None and reply in positions
    different = set(reply)
    return len(different) == len(reply) in (question.sizes or ()) and all(each in positions for each in different)


def check_seating(record: Record, game: Game) -> None:
    if record.seating not in game.seatings:
        message = f"the record is of a game for {record.seating}, which {game.title} does not seat"
        raise Problem("record-parts", message, hint="put players: and teams: back as they were")


def option_text(option: object) -> str:
    return _ADDRESS.sub("", words(option))


def move_of(table: Table, question: Question, reply: Reply) -> Move:
    chose = option_text(question.chosen(reply))
    return Move(table.turn, str(question.who), str(question.prompt), reply, chose, _checksum(table))


def _checksum(table: Table) -> str:
    """Untouched supplies are left out, so that a record outlives the adding of a reference card."""
    stirred = (zone for zone in table._piles if zone and table._supplies.get(zone) != zone[:])
    text = "\n".join(sorted("\t".join([str(zone), *(piece._label for piece in zone[:])]) for zone in stirred))
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


class Parted(BaseException):
    """The rules no longer fit the record. It is no `Exception`, so rules.py cannot catch it or be blamed for it."""

    def __init__(self, step: int, move: Move, instead: str) -> None:
        self.step = step
        was = f"{move.who} answered {quote(move.prompt)} with {quote(move.chose)}"
        message = f"the record parts from the rules at move {step + 1:,}, in turn {move.turn:,}: {was}, but {instead}"
        hint = "put the game's files back as they were, or go on from that move in the browser, with play --web"
        self.problem = Problem("record-parts", message, hint=hint)


class Tape:
    """A tape runs through a record's moves, and then adds to them."""

    def __init__(self, table: Table, moves: list[Move]) -> None:
        self._table, self.moves, self.step = table, moves, 0

    @property
    def replaying(self) -> bool:
        return self.step < len(self.moves)

    def replay(self, question: Question) -> Reply:
        """Give the next recorded answer. It may since have moved to another position among the options."""
        move = self.moves[self.step]
        if (str(question.who), str(question.prompt)) != (move.who, move.prompt):
            raise Parted(self.step, move, f"the rules now ask {question.who} {quote(question.prompt)}")
        if _checksum(self._table) != move.table:
            raise Parted(self.step, move, "the pieces now lie differently")
        for reply in (move.answer, *range(len(question.options))):
            if is_allowed(question, reply) and option_text(question.chosen(reply)) == move.chose:
                self.step += 1
                return reply
        raise Parted(self.step, move, "that is no longer offered")

    def add(self, question: Question, reply: Reply) -> None:
        if self.step >= MAX_MOVES:
            raise GameOver("timed_out", f"still going after {MAX_MOVES:,} answers")
        self.moves.append(move_of(self._table, question, reply))
        self.step += 1

    def recording(self, bot: Bot, added: Callable[[], None]) -> Bot:
        """Make a bot that gives the recorded answers, and then asks `bot` and records what it says."""

        def answer(match: Match, question: Question) -> Reply:
            if self.replaying:
                return self.replay(question)
            reply = bot(match, question)
            self.add(question, reply)
            added()
            return reply

        return answer

    def finish(self) -> None:
        """The game has ended, so no move may be left."""
        if self.replaying:
            raise Parted(self.step, self.moves[self.step], "the game now ends before that")
