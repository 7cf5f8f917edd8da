"""A note of each game's last build, from which `printed` makes the record.

It lives in the user's cache folder: the game's folder may be read-only, and output may go anywhere.
"""

import json
import os
from pathlib import Path
from typing import NamedTuple

from punchboard.diagnostics import Place, Problem
from punchboard.files.cache import read_note, write_note
from punchboard.files.reading import CONTENT
from punchboard.files.writing import OutputFile, write_files
from punchboard.game.loading import find_game
from punchboard.layout.fingerprint import digest
from punchboard.reprints.record import PrintRecord, read_record, record_bytes, record_path


class LastBuild(NamedTuple):
    record: bytes
    """The record as it will be once this build is on the table."""
    rests_on: str | None
    """For a build that is only part of the table, the `state_of` the record that it adds to."""
    folder: str
    reprints: tuple[str, ...]
    """Files that `--changed` wrote and nothing has replaced since. The next reprint may clear them away."""


class Printed(NamedTuple):
    path: Path
    record: PrintRecord
    folder: str
    """Where the build that it records was written."""
    data: bytes
    """These are the bytes of the record's file."""


def state_of(record: bytes | None) -> str:
    return digest(record.decode(errors="replace")) if record else ""


def recall(record: Path) -> LastBuild | None:
    head, _, body = (read_note("builds", record) or b"").partition(b"\n")
    try:
        about = json.loads(head)
        return LastBuild(body, about["rests_on"], str(about["folder"]), tuple(map(str, about["reprints"])))
    except (ValueError, LookupError, TypeError):
        return None


def remember(record: Path, build: LastBuild) -> bool:
    """Returns False if there is nowhere to write."""
    head = json.dumps({"rests_on": build.rests_on, "folder": build.folder, "reprints": build.reprints})
    return write_note("builds", record, head.encode() + b"\n" + build.record)


def record_printed(target: str | os.PathLike[str], force: bool = False) -> Printed:
    """Record the last build as being on the table. The game is not read, so later edits have no part in it."""
    printed = plan_record(target, force)
    try:
        write_files(printed.path.parent, [OutputFile(printed.path.name, printed.data)], force=True)
    except Problem as problem:
        hint = "the record is kept in the game's folder, so that must be writable"
        raise Problem(problem.diagnostic.code, str(problem), hint=hint) from None
    return printed


def plan_record(target: str | os.PathLike[str], force: bool = False) -> Printed:
    """Work out the record of the last build, without writing it."""
    game_file = find_game(os.fspath(target))
    path, place = record_path(game_file), Place(game_file.name)
    if path.is_relative_to(CONTENT.resolve()):
        hint = f"work on a copy: punchboard new my-game --example {path.parent.name}"
        raise Problem("bundled-game", "a bundled game cannot keep a record of what is printed", place, hint)
    present = record_bytes(path)
    if present is not None and not force:
        read_record(present, path.name)  # what cannot be read must not be overwritten
    if (build := recall(path)) is None:
        hint = "run punchboard build, print the result, and then run punchboard printed"
        raise Problem("no-build", "this game has not been built here, so there is nothing to record", place, hint)
    if present != build.record and build.rests_on not in (None, state_of(present)):
        message = f"the last build was only part of the game, and {path.name} has changed since"
        raise Problem("stale-build", message, Place(path.name), "build again, then run punchboard printed")
    try:
        record = read_record(build.record, path.name)
    except Problem:
        raise Problem("no-build", "the note of the last build cannot be read", place, "build again") from None
    return Printed(path, record, build.folder, build.record)
