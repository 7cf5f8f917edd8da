"""Writing a game's answers down as they are given, and giving them again from its record."""

import re
import zlib
from collections.abc import Callable, Iterable
from itertools import combinations, islice

from punchboard.diagnostics import Problem, quote
from punchboard.game.model import Game
from punchboard.playtest.engine.asking import Question, Reply
from punchboard.playtest.engine.journal import words
from punchboard.playtest.engine.match import Bot, Match
from punchboard.playtest.engine.record import MAX_MOVES, Move, Record
from punchboard.playtest.engine.table import GameOver, Table

_MOST_TRIED = 1000
_BARE_OBJECT = re.compile(r"<(?:[\w<>]+\.)*([^<>]+?)(?: object)? at 0x[0-9a-fA-F]+>")


def is_allowed(question: Question, reply: Reply) -> bool:
    positions = range(len(question.options))
    if isinstance(reply, int):
        return question.sizes is None and reply in positions
    different = set(reply)
    return len(different) == len(reply) in (question.sizes or ()) and all(each in positions for each in different)


def check_seating(record: Record, game: Game) -> None:
    if record.seating not in game.seatings:
        if record.title != game.title:
            raise _of_another_game(record, game)
        message = f"the record is of a game for {record.seating}, which {game.title} does not seat"
        raise Problem("record-parts", message, hint="put players: and teams: back as they were")


def _of_another_game(record: Record, game: Game) -> Problem:
    """This is said only of a record that does not play, since a game may be given a new title."""
    message = f"the record is of {quote(record.title)}, not of {quote(game.title)}"
    return Problem("record-parts", message, hint="play that game with it, or give --record a new name")


def option_text(option: object) -> str:
    """An object with no text of its own is named by its class, since its address differs from run to run."""
    return _BARE_OBJECT.sub(r"\1", words(option))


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
        self._where = f"at move {step + 1:,}, in turn {move.turn:,}: {was}, but {instead}"

    def problem(self, record: Record, game: Game) -> Problem:
        if self.step == 0 and record.title != game.title:
            return _of_another_game(record, game)
        hint = "put the game's files back as they were, or go on from that move in the browser, with play --web"
        return Problem("record-parts", f"the record parts from the rules {self._where}", hint=hint)


def _likely_replies(question: Question, move: Move) -> Iterable[Reply]:
    """List the replies that may be this move's, now that its options are in other positions."""
    if question.sizes is None or isinstance(move.answer, int):
        return range(len(question.options))
    named = [at for at, option in enumerate(question.options) if option_text(option) in move.chose]
    return islice(combinations(named, len(move.answer)), _MOST_TRIED)


def _reads_as(question: Question, reply: Reply, recorded: str) -> bool:
    """Several options that were chosen together may now come in another order."""
    text = option_text(question.chosen(reply))
    return text == recorded or (question.sizes is not None and sorted(text.split(", ")) == sorted(recorded.split(", ")))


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
        for reply in (move.answer, *_likely_replies(question, move)):
            if is_allowed(question, reply) and _reads_as(question, reply, move.chose):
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
