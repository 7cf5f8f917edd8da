"""A game in play, on a thread of its own, which publishes a finished picture of the table for each seat.

Bots think by changing the real table, so no other thread ever looks at it. What a seat is shown changes only at
moments that it may know of: the start of a turn, a question that is not secret, and a question of its own.
"""

import threading
import time
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from punchboard.diagnostics import Diagnostic, Problem, Report
from punchboard.hosting.edition import Edition
from punchboard.hosting.logs import SeatLog, SeatLogs
from punchboard.hosting.sights import LOG_TAIL
from punchboard.playtest.bots.strategies import make_bot
from punchboard.playtest.engine.asking import Question, Reply, W
from punchboard.playtest.engine.hints import option_hints
from punchboard.playtest.engine.lookahead import next_question
from punchboard.playtest.engine.match import Match
from punchboard.playtest.engine.model import Player, Who, eyes_of
from punchboard.playtest.engine.record import Record
from punchboard.playtest.engine.recording import Parted, Tape, is_allowed, option_text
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


class _Offer(NamedTuple):
    """An offer is a question that waits for a person, with the table as those who are asked see it."""

    question: Question
    wording: object
    shown: JsonObject
    scenes: dict[int, JsonObject]


def _wording(question: Question) -> object:
    return str(question.prompt), question.sizes, [option_text(option) for option in question.options]


class LiveMatch(Match):
    """Its public methods may be called from any thread."""

    def __init__(self, edition: Edition, record: Record, host: Host, name: str) -> None:
        super().__init__(edition.game, edition.setup, edition.script, edition.seating, Report())
        self.edition, self.name, self._seed, self._host = edition, name, record.seed, host
        self._seats = record.seats
        """The host changes this list as people come and go."""
        self.tape = Tape(self.table, record.moves)
        self.result: JsonObject | None = None
        self.problem: Diagnostic | None = None
        self.parted_at: int | None = None
        self._logs = [SeatLog(self.table, player._eyes, edition.faces) for player in self.table.players]
        self._scenes: dict[int, JsonObject] = {}
        self._offers: dict[Who, _Offer] = {}
        self._offered: Counter[Who] = Counter()
        self._given: dict[Who, deque[tuple[object, Reply]]] = defaultdict(deque)
        """People have given these answers, to questions with this wording, and the game has yet to use them."""
        self._later: list[Who] = []
        """In a simultaneous choice, these choosers' questions are still to be looked for."""
        self._waiting = 0
        self._paused_at: tuple[int, int] = (1, 0)
        self._caught_up = self._stopped = self._woken = False
        self._lock = threading.Condition()

    def start(self) -> None:
        threading.Thread(target=self._run, daemon=True).start()

    def stop(self) -> None:
        """Once this returns, the record gets no more moves from this game."""
        with self._lock:
            self._stopped = True
            self.wake()

    def wake(self) -> None:
        """Look again at who plays each seat."""
        with self._lock:
            self._woken = True
            self._lock.notify()

    def shown_to(self, seat: int) -> tuple[JsonObject | None, JsonObject | None]:
        """Return the seat's scene, and the question that waits for it."""
        with self._lock:
            if not self._caught_up:
                return None, None
            offer = self._offer_for(seat)
            return self._scenes.get(seat), offer and offer.shown

    def whole_log(self, seat: int) -> list[JsonObject]:
        """The log itself may have run ahead of what the seat has been shown."""
        scene = self.shown_to(seat)[0]
        return self._logs[seat - 1].entries()[: scene["log"][-1]["number"] + 1] if scene and scene["log"] else []

    def answer(self, seat: int, question: str, options: Sequence[int]) -> None:
        with self._lock:
            offer = self._offer_for(seat)
            if offer is None or offer.shown["id"] != question:
                raise Problem("conflict", "That question has been answered already.")
            reply = options[0] if offer.question.sizes is None and len(options) == 1 else tuple(sorted(options))
            if not is_allowed(offer.question, reply):
                raise Problem("bad-request", "That is not one of the choices.")
            del self._offers[offer.question.who]
            self._given[offer.question.who].append((offer.wording, reply))
            self.wake()

    def before_last_answer(self, seat: int) -> int | None:
        """Count the moves that stay if this seat takes back its last answer. It is None if the seat has given none."""
        player = self.table.players[seat - 1]
        own: list[Who] = [player, player.team] if self.table.teams else [player]
        with self._lock:
            moves, names = self.tape.moves, {str(who) for who in own}
            if any(self._given[who] for who in own):
                return len(moves)
            return next((step for step in reversed(range(len(moves))) if moves[step].who in names), None)

    def _offer_for(self, seat: int) -> _Offer | None:
        if self._seats[seat - 1].bot:
            return None
        return next((offer for who, offer in self._offers.items() if who._eyes >> (seat - 1) & 1), None)

    # All that follows runs on the game's own thread.

    def _run(self) -> None:
        try:
            self._play_to_the_end()
        except _Stopped:
            return
        except Parted as parted:
            self.problem, self.parted_at = parted.problem.diagnostic, parted.step
        except Problem as problem:
            self.problem = problem.diagnostic
        except Exception as error:
            hint = "this is a fault in Punchboard, not in your game; the record is kept"
            self.problem = Diagnostic("error", "internal-error", f"unexpected {error!r}", hint=hint)
        with self._lock:
            self._offers.clear()
            self._caught_up = True
        self._tell(resting=True)

    def _play_to_the_end(self) -> None:
        over = self.play(self._seed, [self._choose] * len(self.table.players), SeatLogs(self.table, self._logs))
        self.tape.finish()
        self._waiting = 0
        with self.script.locating_errors():
            scenes = {player.number: self._scene(player, player._eyes, over) for player in self.table.players}
        with self._lock:
            self._scenes, self.result = scenes, scenes[1]["result"]

    def _tell(self, resting: bool = False) -> None:
        if self._caught_up and not self._stopped:
            self._host.changed(resting)

    def _people(self, eyes: int) -> list[Player]:
        """List those of these seats that are people's."""
        return [
            player for player in self.table.players if player._eyes & eyes and self._seats[player.number - 1].person
        ]

    def _is_for_a_person(self, who: Who) -> bool:
        return any(not self._seats[player.number - 1].bot for player in self._people(who._eyes))

    def _scene(self, player: Player, eyes: int, over: GameOver | None = None) -> JsonObject:
        log = self._logs[player.number - 1].entries(LOG_TAIL)
        return self.edition.sight(self.table, eyes).scene(self._waiting, log, over)

    def _publish(self, eyes: int = -1) -> None:
        """Show these seats the table as it is. A record that is being replayed is shown only from its last turn."""
        if self._stopped:
            raise _Stopped
        if not self.tape.replaying or self.table.turn + 1 >= self.tape.moves[-1].turn:
            scenes = {player.number: self._scene(player, player._eyes) for player in self._people(eyes)}
            with self._lock:
                kept = {seat: scene for seat, scene in self._scenes.items() if self._seats[seat - 1].person}
                self._scenes = kept | scenes

    def turn(self) -> None:
        self._waiting = 0
        self._publish()
        super().turn()

    def _open(self, choosers: list[W]) -> list[W]:
        # All are shown as choosing until the last has done. To finish at once would tell of having had no choice.
        self._waiting, self._later = eyes_of(choosers, self.table), [*choosers]
        self._publish()
        return super()._open(choosers)

    def _next_chooser(self) -> None:
        super()._next_chooser()
        self._later.pop(0)

    def _close(self) -> None:
        super()._close()
        with self._lock:
            self._offers.clear()
            self._given.clear()

    def _put(self, question: Question, forced: Reply | None) -> Any:
        # A question with one answer is shown like any other, since that it has only one may be a secret.
        if not question.secret and not self.open_block():
            self._waiting = question.eyes
            self._publish()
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

    def _choose(self, match: Match, question: Question) -> Reply:
        if self.tape.replaying:
            return self.tape.replay(question)
        self._caught_up = True
        while (reply := self._try_to_choose(question)) is None:
            self._tell(resting=True)
            with self._lock:
                self._lock.wait_for(lambda: self._woken)
        with self._lock:
            if self._stopped:
                raise _Stopped
            self.tape.add(question, reply)
        return reply

    def _try_to_choose(self, question: Question) -> Reply | None:
        """Return a person's or a bot's answer, or else see that a person is asked and return None."""
        who, self._woken = question.who, False
        self._publish(sum(player._eyes for player in self.table.players if player.number not in self._scenes))
        self._offer_ahead()
        with self._lock:
            if given := self._given[who]:
                wording, reply = given.popleft()
                if wording == _wording(question):
                    return reply
                # An earlier chooser's part changed this one, so what was answered ahead no longer holds.
                given.clear()
            for_a_person, offer = self._is_for_a_person(who), self._offers.get(who)
            if for_a_person and offer and offer.wording == _wording(question) and self._is_shown(offer):
                return None
            self._offers.pop(who, None)
        if for_a_person:
            self._make(self._describe(question))
            return None
        self._tell()
        bots = (self._seats[player.number - 1].bot for player in self.table.players if player._eyes & who._eyes)
        return make_bot(next(filter(None, bots), "random"), self.script)(self, question)

    def _is_shown(self, offer: _Offer) -> bool:
        return all(player.number in offer.scenes for player in self._people(offer.question.eyes))

    def _offer_ahead(self) -> None:
        for who in self._later:
            with self._lock:
                if who in self._offers or not self._is_for_a_person(who):
                    continue
                given = [reply for _, reply in self._given[who]]
            if offer := next_question(self, who, given, self._describe):
                self._make(offer)

    def _describe(self, question: Question) -> _Offer:
        """A team knows what any of its members knows while it decides."""
        hints = option_hints(self.script, self.table, question)
        shown = self.edition.sight(self.table, question.eyes).question(question, hints, bool(self.open_block()))
        scenes = {player.number: self._scene(player, question.eyes) for player in self._people(question.eyes)}
        return _Offer(question, _wording(question), shown, scenes)

    def _make(self, offer: _Offer) -> None:
        """A question's id counts only the questions put to the same chooser, so it tells nothing of the others."""
        who = offer.question.who
        self._offered[who] += 1
        offer.shown["id"] = f"{self.name}, {who}, {self._offered[who]}"
        with self._lock:
            self._offers[who] = offer
            self._scenes |= offer.scenes
