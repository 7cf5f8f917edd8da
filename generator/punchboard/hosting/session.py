"""An evening at the table: who sits where, the game in play and its record, notes, and taking a move back."""

import itertools
import secrets
import threading
import time
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from punchboard.diagnostics import Diagnostic, GameError, Problem
from punchboard.game.model import Game
from punchboard.hosting.edition import Edition
from punchboard.hosting.live import LiveMatch
from punchboard.hosting.saving import new_record_path
from punchboard.playtest.bots.strategies import make_bot
from punchboard.playtest.engine.record import Note, Record, Seat, write_record
from punchboard.playtest.engine.recording import check_seating
from punchboard.web.news import News

USUAL_PACE = 0.8
MAX_NAME, MAX_NOTE, MAX_NOTES = 30, 500, 200
"""A name and a note may have this many characters, and each seat may make this many notes in a game."""
_SAVE_EVERY = 1.0
"""While bots play on, the record is saved at most once in this many seconds."""


def unguessable_seed() -> int:
    """A guest who has the game's files could try every short seed until one deals the hand that they hold."""
    return secrets.randbelow(10**15)


@dataclass
class TakeBack:
    seat: int
    step: int
    """This many moves are to stay."""
    agreed: set[int]


class Session:
    """Any thread may call a session. `load` reads the game's files afresh, with these parameters."""

    def __init__(self, load: Callable[[Mapping[str, str]], Game], folder: Path, host_seat: int, bot: str) -> None:
        self.folder, self.host_seat, self.news, self.pace = folder, host_seat, News(), USUAL_PACE
        self.usual_bot = bot
        self.lock = threading.RLock()
        self.take_back: TakeBack | None = None
        self.failure: Diagnostic | None = None
        """This is why the game's files could not be read again."""
        self.unsaved = ""
        self.replay = self.closed = False
        """A `replay` is a game between bots, which is played with no pauses and then stepped through."""
        self._load, self._names = load, itertools.count(1)
        self._saving, self._saved, self._saved_at = threading.Lock(), object(), 0.0
        self._game: tuple[LiveMatch, Record, Path] | None = None

    @property
    def live(self) -> LiveMatch:
        assert self._game is not None
        return self._game[0]

    @property
    def record(self) -> Record:
        assert self._game is not None
        return self._game[1]

    @property
    def path(self) -> Path:
        assert self._game is not None
        return self._game[2]

    @property
    def is_saved(self) -> bool:
        return self._game is not None and self.path.exists()

    def open(self, record: Record, path: Path | None = None, replay: bool = False) -> None:
        """Read the game's files, and play on from the end of this record. If they fail, the old game goes on."""
        game = self._load(record.parameters)
        check_seating(record, game)
        edition = Edition(game, record.seating, secrets.token_bytes(16))
        for seat in record.seats:
            make_bot(seat.bot or self.usual_bot, edition.script)  # A wrong name is refused before the deal.
        with self.lock:
            self.host_seat = min(self.host_seat, len(record.seats))
            record.seats[self.host_seat - 1] = record.seats[self.host_seat - 1]._replace(person=True)
            self.replay = replay
            self._begin(edition, record, path or new_record_path(self.folder))

    def _begin(self, edition: Edition, record: Record, path: Path) -> None:
        self._put_away()
        live = LiveMatch(edition, record, self, f"{self.news.session}-{next(self._names)}")
        self._game, self.take_back, self.failure = (live, record, path), None, None
        live.start()
        self.news.announce()

    def _put_away(self) -> None:
        if self._game:
            self.live.stop()
            self._save()

    def close(self) -> None:
        self.closed = True
        self._put_away()
        self.news.close()

    def new_game(self, players: int, teams: int | None, seed: int | None) -> None:
        """Those who sat at the last game keep their seats."""
        last = self.record
        game = self._load(last.parameters)
        seats = [*last.seats, *[Seat("", False, self.usual_bot)] * max(0, min(players, 100))][:players]
        seed = unguessable_seed() if seed is None else seed
        seating = game.choose_seatings(players, teams)[0]
        host = min(self.host_seat, len(seats)) - 1
        seats[host] = seats[host]._replace(bot="")
        self.open(Record(game.title, seating, seed, last.parameters, seats))

    def retry(self, from_parting: bool) -> None:
        """Go on with the rules as they are now. A record that they do not fit is kept, and its start is copied."""
        with self.lock:
            self.live.stop()
            record, parted_at = self.record, self.live.parted_at
            try:
                if from_parting and parted_at is not None:
                    self.open(_cut(record, parted_at))
                else:
                    self.open(record, self.path, self.replay)
            except Problem as problem:
                self.failure = problem.diagnostic
            except GameError as error:
                self.failure = next(found for found in error.diagnostics if found.severity == "error")
        self.news.announce()

    def changed(self, resting: bool) -> None:
        if result := self.live.result:
            self.record.result = result["text"]
        self.news.announce()
        if resting or time.monotonic() > self._saved_at + _SAVE_EVERY:
            self._save()

    def _save(self) -> None:
        """A game in which nothing has happened leaves no file. One that cannot be saved goes on, and says so."""
        assert self._game is not None
        with self._saving:
            _, record, path = self._game
            state = id(record), len(record.moves), len(record.notes), record.seats[:], record.result
            if state == self._saved or not (record.moves or record.notes or path.exists()):
                return
            before, self._saved_at = self.unsaved, time.monotonic()
            try:
                write_record(record, path)
                self._saved, self.unsaved = state, ""
            except Problem as problem:
                self.unsaved = str(problem)
            if self.unsaved != before:
                self.news.announce()

    def _reseat(self, number: int, **changes: str | bool) -> None:
        with self.lock:
            seats = self.record.seats
            if not 1 <= number <= len(seats):
                raise Problem("bad-request", "There is no such seat.")
            seats[number - 1] = seats[number - 1]._replace(**changes)  # type: ignore[arg-type]
            self.live.wake()
            self._take_back_if_agreed()
        self.changed(resting=True)

    def rename(self, seat: int, name: str) -> None:
        self._reseat(seat, name=" ".join(_plain(name, MAX_NAME, "A name").split()))

    def leave_to_bot(self, seat: int, away: bool) -> None:
        self._reseat(seat, bot=self.usual_bot if away else "")

    def give_seat(self, seat: int, bot: str | None) -> None:
        """A seat that is given to a bot is shut to its link, until it is a person's again."""
        if bot is not None:
            make_bot(bot, self.live.script)
        self._reseat(seat, person=bot is None or seat == self.host_seat, bot=bot or "")

    def add_note(self, seat: int, text: str, face: str, step: int | None) -> None:
        text = _plain(text, MAX_NOTE, "A note").strip()
        with self.lock:
            live, record = self.live, self.record
            if not text:
                raise Problem("bad-request", "A note needs some words.")
            if sum(note.seat == seat for note in record.notes) >= MAX_NOTES:
                raise Problem("too-large", f"A seat may make {MAX_NOTES} notes in a game.")
            scene = live.shown_to(seat)[0]
            turn = scene["turn"] if scene else 0
            if step is not None and self.may_review(seat) and 0 <= step < len(record.moves):
                turn = record.moves[step].turn
            else:
                step = len(record.moves)
            piece = live.edition.faces.described.get(face, {}).get("name", "")
            record.notes.append(Note(step, turn, seat, text, piece))
        self.changed(resting=True)

    def may_review(self, seat: int) -> bool:
        """A review hides nothing. A game that a mistake has stopped may go on, so then it is the host's alone."""
        return bool(self.live.result or (self.live.problem and seat == self.host_seat))

    def may_take_back(self, seat: int) -> bool:
        live = self.live
        playing = not (live.result or live.parted_at is not None or self.record.seats[seat - 1].bot)
        return playing and live.before_last_answer(seat) is not None

    def vote(self, seat: int, agree: bool) -> None:
        """With no vote under way, to agree is to ask for one's own last answer back."""
        with self.lock:
            if not agree:
                self.take_back = None
            elif self.take_back:
                self.take_back.agreed.add(seat)
            elif self.may_take_back(seat) and (step := self.live.before_last_answer(seat)) is not None:
                self.take_back = TakeBack(seat, step, {seat})
            else:
                raise Problem("conflict", "There is nothing to take back.")
            self._take_back_if_agreed()
        self.news.announce()

    def yet_to_agree(self) -> Sequence[int]:
        agreed = self.take_back.agreed if self.take_back else ()
        return [number for number, seat in enumerate(self.record.seats, 1) if not seat.bot and number not in agreed]

    def _take_back_if_agreed(self) -> None:
        if self.live.result:
            self.take_back = None  # By now anyone may have reviewed the game, and seen all that was hidden.
        if self.take_back and not self.yet_to_agree():
            self.live.stop()
            self._begin(self.live.edition, _cut(self.record, self.take_back.step), self.path)


def _cut(record: Record, step: int) -> Record:
    notes = [note._replace(step=min(note.step, step)) for note in record.notes]
    return replace(record, seats=record.seats[:], moves=record.moves[:step], notes=notes, result="")


def _plain(text: str, most: int, what: str) -> str:
    """Drop what could hide or reorder other text on a page, and what cannot be saved."""
    if len(text) > most:
        raise Problem("too-large", f"{what} may have {most} characters.")
    kept = (char for char in text if char in "\n\u200c\u200d" or unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    return "".join(kept)
