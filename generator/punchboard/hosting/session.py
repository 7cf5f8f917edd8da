"""An evening at the table: who sits where, the game in play and its record, notes, and taking a move back."""

import itertools
import secrets
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from punchboard.diagnostics import Diagnostic, GameError, Problem
from punchboard.game.model import Game
from punchboard.hosting.edition import Edition
from punchboard.hosting.live import LiveMatch
from punchboard.hosting.saving import new_record_path
from punchboard.hosting.typed_text import clean_name, clean_note
from punchboard.playtest.bots.strategies import make_bot
from punchboard.playtest.engine.record import Note, Record, RecordFile, Seat, read_record
from punchboard.playtest.engine.recording import check_seating
from punchboard.playtest.runs.seats import first_persons_seat, unguessable_seed
from punchboard.web.news import News

USUAL_PACE = 0.8
MAX_NOTES = 200
"""Each seat may make this many notes in a game."""
DOUBLE_CLICK = 0.6
"""For this many seconds after a move is taken back, a request for another is taken to be the same click."""
_SAVE_EVERY = 1.0
"""While bots play on, the record is saved at most once in this many seconds."""


@dataclass
class TakeBack:
    seat: int
    step: int
    """This many moves are to stay."""
    agreed: set[int]


class Session:
    """Any thread may call a session. `load` reads the game's files afresh, with these parameters.

    Every page waits for `lock`, so nothing slow, such as reading the game, is done while it is held.
    """

    live: LiveMatch
    _file: RecordFile

    def __init__(self, load: Callable[[Mapping[str, str]], Game], folder: Path, host_seat: int, bot: str) -> None:
        self.folder, self.host_seat, self.news, self.pace = folder, host_seat, News(), USUAL_PACE
        self.usual_bot = bot
        self.lock = threading.RLock()
        self.take_back: TakeBack | None = None
        self.failure: Diagnostic | None = None
        """This is why the game's files could not be read again."""
        self.replay = False
        """A replay is a game between bots, which is played with no pauses and then stepped through."""
        self.closed = self.opened = False
        self._load, self._names, self._saving = load, itertools.count(1), threading.Lock()
        self._saved_at = self._taken_back_at = float("-inf")

    @property
    def record(self) -> Record:
        return self.live.record

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def unsaved(self) -> str:
        return self._file.unsaved

    # Opening a game. If the game's files cannot be read, the last game goes on.

    def open(
        self, game: Game, record: Record, path: Path | None = None, replay: bool = False, seat: int | None = None
    ) -> None:
        """Play on from the end of this record, which is saved at `path`. The host moves to `seat`, if one is given.

        The game must have been loaded with the record's parameters.
        """
        file = RecordFile(path or new_record_path(self.folder), record)
        edition = self._edition_for(game, record)
        with self.lock:
            self._begin(edition, record, file, replay, seat)

    def open_saved(self, path: Path) -> None:
        if path.absolute() == self.path.absolute():  # The game in play may be ahead of its file.
            self.retry(from_parting=False)
            return
        record = read_record(path)
        is_there = self.host_seat <= len(record.seats) and record.seats[self.host_seat - 1].person
        seat = None if is_there else first_persons_seat(record.seats)
        self.open(self._load(record.parameters), record, path, seat=seat)

    def new_game(self, players: int, teams: int | None, seed: int | None) -> None:
        """Those who sat at the last game keep their seats, and bots fill the rest."""
        parameters = self.record.parameters
        game = self._load(parameters)
        edition = Edition(game, game.choose_seatings(players, teams)[0], secrets.token_bytes(16))
        with self.lock:
            count = edition.seating.players or 1
            seats = [*self.record.seats, *[Seat("", False, self.usual_bot)] * count][:count]
            host = min(self.host_seat, count)
            seats[host - 1] = self.record.seats[self.host_seat - 1]._replace(bot="")
            record = Record(
                game.title, edition.seating, unguessable_seed() if seed is None else seed, parameters, seats
            )
            self._check_bots(record, edition)
            self._begin(edition, record, RecordFile(new_record_path(self.folder), record), False, host)

    def retry(self, from_parting: bool) -> None:
        """Go on with the rules as they are now. A record that they do not fit is kept, and its start is copied."""
        live = self.live
        try:
            edition = self._edition_for(self._load(live.record.parameters), live.record)
        except (Problem, GameError) as error:
            with self.lock:
                if live is not self.live or not (live.problem or live.ended):
                    raise
                found = [error.diagnostic] if isinstance(error, Problem) else error.diagnostics
                self.failure = next(each for each in found if each.severity == "error")
            self.news.announce()
            return
        with self.lock:
            if live is not self.live:
                return
            if from_parting and live.parted_at is not None:
                record = live.record.cut_to(live.parted_at)
                self._begin(edition, record, RecordFile(new_record_path(self.folder), record), False)
            else:
                self._begin(edition, live.record, self._file, self.replay)

    def _edition_for(self, game: Game, record: Record) -> Edition:
        check_seating(record, game)
        edition = Edition(game, record.seating, secrets.token_bytes(16))
        self._check_bots(record, edition)
        return edition

    def _check_bots(self, record: Record, edition: Edition) -> None:
        for seat in record.seats:
            make_bot(seat.bot or self.usual_bot, edition.script)

    def _begin(self, edition: Edition, record: Record, file: RecordFile, replay: bool, seat: int | None = None) -> None:
        if self.closed:
            raise Problem("conflict", "The table has closed.")
        live = LiveMatch(edition, record, self, f"{self.news.session}-{next(self._names)}")
        self._put_away()
        self.host_seat = min(seat or self.host_seat, len(record.seats))
        record.seats[self.host_seat - 1] = record.seats[self.host_seat - 1]._replace(person=True)
        with self._saving:
            self.live, self._file, self.opened = live, file, True
        self.replay, self.take_back, self.failure = replay, None, None
        live.start()
        self.news.announce()

    def _put_away(self) -> None:
        if self.opened:
            self.live.stop()
            self._save()

    def close(self) -> None:
        with self.lock:
            self.closed = True
            self._put_away()
        self.news.close()

    def changed(self, resting: bool) -> None:
        self.news.announce()
        if resting or time.monotonic() > self._saved_at + _SAVE_EVERY:
            self._save()

    def _save(self) -> None:
        """A game that cannot be saved goes on, and the host is told."""
        with self._saving:
            before, self._saved_at = (self.unsaved, self.path), time.monotonic()
            self._file.save(self.record)
            if (self.unsaved, self.path) != before:
                self.news.announce()

    # Seats and notes.

    def is_open(self, seat: int) -> bool:
        """Test whether this seat's link lets its holder in."""
        with self.lock:
            seats = self.record.seats
            return 1 <= seat <= len(seats) and seats[seat - 1].person and seat != self.host_seat

    def _seat(self, number: int) -> Seat:
        if not 1 <= number <= len(self.record.seats):
            raise Problem("bad-request", "There is no such seat.")
        return self.record.seats[number - 1]

    def _reseat(self, number: int, change: Callable[[Seat], Seat]) -> None:
        with self.lock:
            self.record.seats[number - 1] = change(self._seat(number))
            self.live.wake()
            self._take_back_if_agreed()
        self.changed(resting=True)

    def rename(self, seat: int, name: str) -> None:
        self._reseat(seat, lambda was: was._replace(name=clean_name(name)))

    def leave_to_bot(self, seat: int, away: bool) -> None:
        self._reseat(seat, lambda was: was._replace(bot=self.usual_bot if away else "") if was.person else was)

    def give_seat(self, seat: int, bot: str | None) -> None:
        """A seat that is given to a bot is shut to its link, until it is a person's again."""
        if bot is not None:
            make_bot(bot, self.live.script)
        self._reseat(seat, lambda was: was._replace(person=bot is None or seat == self.host_seat, bot=bot or ""))

    def add_note(self, seat: int, text: str, face: str, step: int | None) -> None:
        with self.lock:
            live, record = self.live, self.record
            self._seat(seat)
            if sum(note.seat == seat for note in record.notes) >= MAX_NOTES:
                raise Problem("too-large", f"A seat may make {MAX_NOTES} notes in a game.")
            scene = live.shown_to(seat)[0]
            turn = scene["turn"] if scene else 0
            if step is not None and self.may_review(seat) and 0 <= step < len(record.moves):
                turn = record.moves[step].turn
            else:
                step = len(record.moves)
            piece = live.edition.faces.described.get(face, {}).get("name", "")
            record.notes.append(Note(step, turn, seat, clean_note(text), piece))
        self.changed(resting=True)

    def may_review(self, seat: int) -> bool:
        """A review hides nothing. A game that a mistake has stopped may go on, so then it is the host's alone."""
        return self.live.ended or bool(self.live.problem and seat == self.host_seat)

    # Taking a move back.

    def step_to_take_back(self, seat: int) -> int | None:
        """Count the moves that would stay if this seat took back its last answer. It is None if it may not."""
        live = self.live
        if live.ended or live.parted_at is not None or self._seat(seat).bot:
            return None
        return live.before_last_answer(seat)

    def vote(self, seat: int, agree: bool, asker: int | None = None) -> None:
        """Answer the `asker`'s request. With no vote under way and no asker, to agree is to ask for one's own."""
        with self.lock:
            if asker is not None and not (self.take_back and self.take_back.seat == asker):
                return  # That request was withdrawn while this answer was on its way.
            if not agree:
                self.take_back = None
            elif self.take_back:
                self.take_back.agreed.add(seat)
            elif time.monotonic() < self._taken_back_at + DOUBLE_CLICK:
                return
            elif (step := self.step_to_take_back(seat)) is not None:
                self.take_back = TakeBack(seat, step, {seat})
            else:
                raise Problem("conflict", "There is nothing to take back.")
            self._take_back_if_agreed()
        self.news.announce()

    def yet_to_agree(self) -> Sequence[int]:
        agreed = self.take_back.agreed if self.take_back else ()
        seats = enumerate(self.record.seats, 1)
        return [number for number, seat in seats if seat.person and not seat.bot and number not in agreed]

    def _take_back_if_agreed(self) -> None:
        if self.live.ended:
            self.take_back = None  # By now anyone may have reviewed the game, and seen all that was hidden.
        if self.take_back and not self.yet_to_agree():
            self.live.stop()
            self._begin(self.live.edition, self.record.cut_to(self.take_back.step), self._file, self.replay)
            self._taken_back_at = time.monotonic()
