"""A game in play, on a thread of its own, which publishes a finished picture of the table for each seat.

Bots think by changing the real table, so no other thread ever looks at it. What a seat is shown changes only at
moments that it may know of: the start of a turn, a question that is not secret, and a question of its own.
"""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any, Protocol

from punchboard.diagnostics import Diagnostic, Problem, Report
from punchboard.hosting.edition import Edition
from punchboard.hosting.logs import SeatLog, SeatLogs
from punchboard.hosting.offers import Offer, Offers, wording_of
from punchboard.hosting.sights import LOG_TAIL
from punchboard.hosting.watchdog import stopping_endless_loops
from punchboard.playtest.bots.strategies import make_bot
from punchboard.playtest.engine.asking import Question, Reply, W
from punchboard.playtest.engine.hints import option_hints
from punchboard.playtest.engine.lookahead import next_question
from punchboard.playtest.engine.match import Match
from punchboard.playtest.engine.model import Player, Who, eyes_of
from punchboard.playtest.engine.record import Record
from punchboard.playtest.engine.recording import Parted, Tape
from punchboard.playtest.engine.snapshots import Snapshot, borrowed
from punchboard.playtest.engine.table import GameOver
from punchboard.web.messages import JsonObject


class Host(Protocol):
    """A game in play needs this much of whoever runs it."""

    pace: float
    replay: bool

    def changed(self, resting: bool) -> None:
        """There is something new to show. The game is `resting` if it has ended or waits for a person."""


class _Stopped(BaseException):
    """Another game has taken this one's place."""


class LiveMatch(Match):
    """This plays a record's moves, and then adds to it. The methods before `_run` may be called from any thread."""

    def __init__(self, edition: Edition, record: Record, host: Host, name: str) -> None:
        super().__init__(edition.game, edition.setup, edition.script, edition.seating, Report())
        self.edition, self.record, self.name, self._host = edition, record, name, host
        self.tape = Tape(self.table, record.moves)
        self.ended = False
        self.problem: Diagnostic | None = None
        self.parted_at: int | None = None
        """If the rules no longer fit the record, this many of its moves still play."""
        self._logs = [SeatLog(self.table, player._eyes, edition.faces) for player in self.table.players]
        self._scenes: dict[int, JsonObject] = {}
        self._published: tuple[Snapshot, list[int]] | None = None
        """This is the table when it was last shown to everyone, with the length that each seat's log then had."""
        self._offers = Offers(name)
        self._choosers: list[Who] = []
        self._later: list[Who] = []
        """`_choosers` take part in a simultaneous choice, and `_later` are those whom the game has yet to reach."""
        self._waiting = 0
        """This has a bit for each seat that is shown as choosing."""
        self._paused_at: tuple[int, int] = (1, 0)
        self._caught_up = self._stopped = self._woken = False
        self._lock = threading.Condition()

    def start(self) -> None:
        threading.Thread(target=self._run, name=f"game {self.name}", daemon=True).start()

    def stop(self) -> None:
        """Once this returns, the record gets nothing more from this game."""
        with self._lock:
            self._stopped = True
            self.wake()

    def wake(self) -> None:
        """Make the game look again at who plays each seat, and at what they have answered."""
        with self._lock:
            self._woken = True
            self._lock.notify()

    def shown_to(self, seat: int) -> tuple[JsonObject | None, JsonObject | None]:
        """Return the seat's scene, and the question that waits for it."""
        with self._lock:
            if not self._caught_up:
                return None, None
            if offer := self._offer_for(seat):
                return offer.scenes[seat], offer.shown
            return self._scenes.get(seat), None

    def whole_log(self, seat: int) -> list[JsonObject]:
        """Return the seat's log as far as its scene, since the game itself may have run ahead of that."""
        scene = self.shown_to(seat)[0]
        return self._logs[seat - 1].entries(scene["log"][-1]["number"] + 1) if scene and scene["log"] else []

    def answer(self, seat: int, question: str, options: Sequence[int]) -> None:
        with self._lock:
            offer = self._offer_for(seat)
            if offer is None or offer.shown["id"] != question or self._stopped:
                raise Problem("conflict", "That question has been answered already.")
            self._offers.accept(offer, options)
            self.wake()

    def before_last_answer(self, seat: int) -> int | None:
        """Count the moves that stay if this seat takes back its last answer. It is None if the seat has given none."""
        player = self.table.players[seat - 1]
        own: list[Who] = [player, player.team] if self.table.teams else [player]
        with self._lock:
            moves, names = self.record.moves, {str(who) for who in own}
            if any(map(self._offers.given_by, own)):
                return len(moves)
            return next((step for step in reversed(range(len(moves))) if moves[step].who in names), None)

    def _offer_for(self, seat: int) -> Offer | None:
        offer = self._offers.open_to(self.table.players[seat - 1])
        return offer if offer and seat in offer.scenes and not self.record.seats[seat - 1].bot else None

    # Running the game.

    def _run(self) -> None:
        try:
            with stopping_endless_loops(), self.script.locating_errors():
                self._play_to_the_end()
        except _Stopped:
            return
        except Parted as parted:
            self.parted_at, self.problem = parted.step, parted.problem(self.record, self.edition.game).diagnostic
        except Problem as problem:
            self.problem = problem.diagnostic
        except BaseException as error:
            found = self.script.problem(error)
            hint = "this is a fault in Punchboard, not in your game; the record is kept"
            self.problem = (found or Problem("internal-error", f"unexpected {error!r}", hint=hint)).diagnostic
        with self._lock:
            self._offers.clear()
            self._caught_up = True
        self._tell(resting=True)

    def _play_to_the_end(self) -> None:
        players = self.table.players
        over = self.play(self.record.seed, [self._choose] * len(players), SeatLogs(self.table, self._logs))
        self.tape.finish()
        self._waiting = 0
        scenes = {player.number: self._scene(player, player._eyes, over) for player in players}
        with self._lock:
            self._end_if_stopped()
            self._offers.clear()
            self._scenes, self.record.result = scenes, scenes[1]["result"]["text"]
            self.ended = self._caught_up = True

    def _end_if_stopped(self) -> None:
        if self._stopped:
            raise _Stopped

    def turn(self) -> None:
        self._publish(waiting=0)
        super().turn()

    def _open(self, choosers: list[W]) -> list[W]:
        # All are shown as choosing until the last has done. To finish at once would tell of having had no choice.
        self._choosers, self._later = [*choosers], [*choosers]
        self._publish(eyes_of(choosers, self.table))
        return super()._open(choosers)

    def _next_chooser(self) -> None:
        super()._next_chooser()
        self._later.pop(0)

    def _close(self) -> None:
        super()._close()
        with self._lock:
            self._offers.clear()

    def _put(self, question: Question, forced: Reply | None) -> Any:
        # A question with one answer is shown like any other, since that it has only one may be a secret.
        if not question.secret and not self.open_block():
            self._publish(question.eyes)
            if not self.tape.replaying and not self._is_for_a_person(question.who):
                self._pause()
        return super()._put(question, forced)

    def _pause(self) -> None:
        """Leave what has just happened on show for a moment, before a bot goes on."""
        moment = self.table.turn, self.table._moves
        if moment != self._paused_at and self._host.pace and not self._host.replay:
            self._paused_at, self._caught_up, began = moment, True, time.monotonic()
            self._tell()
            with self._lock:
                while not self._stopped and (left := began + self._host.pace - time.monotonic()) > 0:
                    self._lock.wait(left)

    # Showing the table.

    def _tell(self, resting: bool = False) -> None:
        if self._caught_up and not self._stopped:
            self._host.changed(resting)

    def _people(self, eyes: int = -1) -> list[Player]:
        """List those of these seats that are people's, even if a bot plays for them at present."""
        seats = self.record.seats
        return [player for player in self.table.players if player._eyes & eyes and seats[player.number - 1].person]

    def _scene(self, player: Player, eyes: int, over: GameOver | None = None, logged: int | None = None) -> JsonObject:
        log = self._logs[player.number - 1].entries(logged, LOG_TAIL)
        return self.edition.sight(self.table, eyes).scene(self._waiting, log, over)

    def _publish(self, waiting: int) -> None:
        """Show everyone the table as it is. A record that is being replayed is shown only from its last turn."""
        self._end_if_stopped()
        self._waiting = waiting
        if self.tape.replaying and self.table.turn + 1 < self.record.moves[-1].turn:
            return
        with suppress(TypeError, RecursionError):  # `Match.turn` reports a state that cannot be copied.
            self._published = Snapshot(self.table), [log.length for log in self._logs]
        scenes = {player.number: self._scene(player, player._eyes) for player in self._people()}
        with self._lock:
            self._scenes = scenes

    def _show_to_newcomers(self) -> None:
        """Show a seat that has just become a person's what was last published. What has followed may be secret."""
        newcomers = [player for player in self._people() if player.number not in self._scenes]
        if not newcomers or self._published is None:
            return
        snapshot, lengths = self._published
        with borrowed(self.table):
            snapshot.restore(Random(0))
            scenes = {each.number: self._scene(each, each._eyes, logged=lengths[each.number - 1]) for each in newcomers}
        with self._lock:
            self._scenes |= scenes

    # Getting an answer.

    def _is_for_a_person(self, who: Who) -> bool:
        return any(not self.record.seats[player.number - 1].bot for player in self._people(who._eyes))

    def _choose(self, match: Match, question: Question) -> Reply:
        if self.tape.replaying:
            return self.tape.replay(question)
        with self._lock:
            self._end_if_stopped()
            self._caught_up, self.record.result = True, ""  # Changed rules may go on from where the game had ended.
        while (reply := self._try_to_choose(question)) is None:
            self._tell(resting=True)
            with self._lock:
                self._lock.wait_for(lambda: self._woken)
        with self._lock:
            self._end_if_stopped()
            self.tape.add(question, reply)
        return reply

    def _try_to_choose(self, question: Question) -> Reply | None:
        """Return a person's or a bot's answer, or else see that a person is asked and return None."""
        who, wording, self._woken = question.who, wording_of(question), False
        self._end_if_stopped()
        self._show_to_newcomers()
        self._offer_ahead()
        with self._lock:
            if (reply := self._offers.take_answer(who, wording)) is not None:
                return reply
            for_a_person, offer = self._is_for_a_person(who), self._offers.to(who)
            if for_a_person and offer and offer.wording == wording and self._reaches_all(offer):
                return None
            self._offers.withdraw(who)
        if for_a_person:
            self._make(self._without_earlier_choosers(who, wording) or self._describe(question))
            return None
        self._tell()
        seats = (self.record.seats[player.number - 1] for player in self.table.players if player._eyes & who._eyes)
        return make_bot(next((seat.bot for seat in seats if seat.bot), "random"), self.script)(self, question)

    def _reaches_all(self, offer: Offer) -> bool:
        """Test that no person has joined the team since it was made this offer."""
        return all(player.number in offer.scenes for player in self._people(offer.question.eyes))

    def _offer_ahead(self) -> None:
        """Ask the later choosers in a simultaneous choice what the game will ask them when it reaches them."""
        for who in self._later:
            with self._lock:
                offer = self._offers.to(who)
                if (offer and self._reaches_all(offer)) or not self._is_for_a_person(who):
                    continue
                self._offers.withdraw(who)
                given = self._offers.given_by(who)
            if offer := next_question(self, who, given, self._describe):
                self._make(offer)

    def _without_earlier_choosers(self, who: Who, wording: object) -> Offer | None:
        """Describe the present question as if this chooser came first, in case the rules have noted others' choices."""
        if not self.open_block() or who is self._choosers[0]:
            return None
        own_answers = self.known_answers()[len(self.answers_before_block()) :]
        offer = next_question(self, who, own_answers, self._describe)
        return offer if offer and offer.wording == wording else None

    def _describe(self, question: Question) -> Offer:
        """A team knows what any of its members knows while it decides."""
        hints = option_hints(self.script, self.table, question)
        shown = self.edition.sight(self.table, question.eyes).question(question, hints, bool(self.open_block()))
        scenes = {player.number: self._scene(player, question.eyes) for player in self._people(question.eyes)}
        return Offer(question, wording_of(question), shown, scenes)

    def _make(self, offer: Offer) -> None:
        with self._lock:
            self._offers.add(offer)
            self._scenes |= offer.scenes
