"""The record of one game, which is its seed and its answers, and the small JSON file that keeps it."""

import itertools
import json
import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from punchboard.diagnostics import Place, Problem, quote, shell_word
from punchboard.files.reading import read_bytes
from punchboard.files.writing import OutputFile, write_files
from punchboard.game.seatings import MAX_PLAYERS, Seating
from punchboard.playtest.engine.asking import Reply

T = TypeVar("T")
FORMAT = 1
MAX_MOVES = 100_000
_KIND = "played game"


class Move(NamedTuple):
    """A move is one answer, with enough of its question to tell whether changed rules still ask it."""

    turn: int
    who: str
    prompt: str
    answer: Reply
    chose: str
    table: str
    """This is a checksum of where the pieces lay when the question was asked."""


class Note(NamedTuple):
    step: int
    """This many moves had been made."""
    turn: int
    seat: int
    text: str
    piece: str


class Seat(NamedTuple):
    name: str
    person: bool
    bot: str
    """This bot plays the seat. It is empty while a person does."""


@dataclass
class Record:
    title: str
    seating: Seating
    seed: int
    parameters: dict[str, str]
    seats: list[Seat]
    moves: list[Move] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    result: str = ""

    def cut_to(self, step: int) -> "Record":
        """Make a copy that has only this many moves."""
        notes = [note._replace(step=min(note.step, step)) for note in self.notes]
        return replace(self, seats=self.seats[:], moves=self.moves[:step], notes=notes, result="")


def record_bytes(record: Record) -> bytes:
    """Each move and note has a line of its own, so that the file can be read and compared."""
    head = {
        "punchboard": _KIND,
        "format": FORMAT,
        "title": record.title,
        "players": record.seating.players,
        "teams": record.seating.teams,
        "seed": record.seed,
        "parameters": record.parameters,
        "result": record.result,
    }
    parts = [f'  "{name}": {_encode(value)}' for name, value in head.items()]
    for name, rows in ("seats", record.seats), ("notes", record.notes), ("moves", record.moves):
        lines = ",".join(f"\n    {_encode(row._asdict())}" for row in rows[:])
        parts.append(f'  "{name}": [{lines}\n  ]')
    return ("{\n" + ",\n".join(parts) + "\n}\n").encode(errors="replace")


def _encode(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


class RecordFile:
    """This keeps a record saved. The path must be new, or the one from which the record has just been read."""

    def __init__(self, path: Path, record: Record) -> None:
        self.path = path
        self.unsaved = ""
        """This is why the last save failed. It is empty if it did not."""
        self._on_disk = self._read()
        self._saved = record_bytes(record) if self._on_disk else None

    def _read(self) -> bytes | None:
        return read_bytes(self.path, self.path.name) if os.path.lexists(self.path) else None

    def save(self, record: Record) -> None:
        """A game that cannot be saved goes on, so a failure is kept in `unsaved` and not raised."""
        try:
            self._write(record)
            self.unsaved = ""
        except Problem as problem:
            self.unsaved = str(problem)

    def _write(self, record: Record) -> None:
        """Write the record if it has changed. A game in which nothing has happened leaves no file.

        If something else has written the file meanwhile, such as a second table, go on in a new file beside it.
        """
        data = record_bytes(record)
        if data == self._saved or not (self._saved or record.moves or record.notes):
            return
        if self._read() not in (None, self._on_disk):
            self.path = free_path(self.path)
        write_files(self.path.parent, [OutputFile(self.path.name, data)], force=True)
        self._saved = self._on_disk = data


def free_path(path: Path) -> Path:
    """Return this path or, if it is taken, the first that is free of night-2.json, night-3.json and so on."""
    copies = (path.with_name(f"{path.stem}-{number}{path.suffix}") for number in itertools.count(2))
    return next(each for each in itertools.chain([path], copies) if not os.path.lexists(each))


def read_record(path: Path) -> Record:
    if path.is_dir():
        hint = f"give --record a file in it, such as {shell_word(path / 'night.json')}"
        raise Problem("bad-record", f"{quote(path.as_posix())} is a folder, not the record of a game", hint=hint)
    try:
        return _parse(json.loads(read_bytes(path, path.name)))
    except json.JSONDecodeError as error:
        raise _damaged("it is not JSON").at(Place(path.name, error.lineno)) from None
    except (ValueError, RecursionError):
        raise _damaged("it is not JSON").at(Place(path.name)) from None
    except Problem as problem:
        raise problem.at(Place(path.name)) from None


def _damaged(why: str) -> Problem:
    hint = "give --record a file that play saved, or a new name"
    return Problem("bad-record", f"this is not the record of a played game: {why}", hint=hint)


def _field(entry: object, name: str, kind: type[T], where: str = "it") -> T:
    value = entry.get(name) if isinstance(entry, dict) else None
    if type(value) is not kind:
        raise _damaged(f"{where} has no proper {quote(name)}")
    return value


def _parse(top: Any) -> Record:
    if not isinstance(top, dict) or top.get("punchboard") != _KIND:
        raise _damaged("it is some other JSON file")
    if (version := _field(top, "format", int)) > FORMAT:
        message = f"this record is in format {version}; this Punchboard reads format {FORMAT}"
        raise Problem("newer-format", message, hint="upgrade Punchboard")
    if len(_field(top, "moves", list)) > MAX_MOVES:
        raise Problem("too-large", f"this record has over {MAX_MOVES:,} moves", hint="start a new game")
    players, teams, parameters = (
        _field(top, "players", int),
        _field(top, "teams", list),
        _field(top, "parameters", dict),
    )
    seats = _rows(top, "seats", Seat)
    if not 1 <= players <= MAX_PLAYERS or len(seats) != players or not all(type(size) is int for size in teams):
        raise _damaged("its players, teams and seats do not agree")
    notes = _rows(top, "notes", Note)
    if not all(1 <= note.seat <= players for note in notes):
        raise _damaged("one of its notes is by a seat that it does not have")
    return Record(
        _field(top, "title", str),
        Seating(players, tuple(teams)),
        _field(top, "seed", int),
        {name: str(value) for name, value in parameters.items()},
        seats,
        _rows(top, "moves", Move),
        notes,
        _field(top, "result", str),
    )


def _rows(top: object, name: str, row: type[T]) -> list[T]:
    """Read a list whose entries have the fields of `row`."""
    rows = []
    for number, entry in enumerate(_field(top, name, list), 1):
        where = f"entry {number} of its {name}"
        fields = {
            key: _reply(entry, where) if kind == Reply else _field(entry, key, kind, where)
            for key, kind in row.__annotations__.items()
        }
        rows.append(row(**fields))
    return rows


def _reply(entry: dict[str, object], where: str) -> Reply:
    answer = entry.get("answer")
    if isinstance(answer, list) and all(type(each) is int for each in answer):
        return tuple(answer)
    return _field(entry, "answer", int, where)
