"""Delivering an export. A ledger in the folder tells its files from the designer's, which are never touched."""

import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from punchboard.diagnostics import Problem
from punchboard.files.writing import Delivery, OutputFile, WrittenFile, plain_file, removing, sweep, within, write_files

LEDGER = ".punchboard-export.json"
_MAX_LEDGER_BYTES = 100_000_000


class _Entry(NamedTuple):
    name: str
    target: str
    digest: str


def deliver(folder: Path, target: str, files: Iterable[OutputFile], whole: bool) -> tuple[WrittenFile, ...]:
    """Write all of the files or none. After a `whole` export, remove what earlier ones to that target left."""
    earlier = [entry for entry in _read(folder) if plain_file(folder, entry.name)]
    ours, new = {entry.name for entry in earlier}, []
    with suppress(OSError):
        for inner in folder.iterdir():
            if within(folder, f"{inner.name}/{LEDGER}"):
                sweep(inner)
    with Delivery(folder) as delivery:
        for made in files:
            entry, path = _Entry(made.name, target, hashlib.sha256(made.data).hexdigest()), folder / made.name
            if made.name not in ours and os.path.lexists(path) and not _untouched(folder, entry):
                message = f"{path} is in the way: no export wrote it"
                raise Problem("cannot-write", message, hint="move it, or choose another folder with -o")
            delivery.add(made)
            new.append(entry)
        # Listed before they are in place, so that the next export knows them even if this one is killed half way.
        _write(folder, [*earlier, *new])
        written = delivery.commit()
    current, kept = {entry.name for entry in new}, []
    for entry in earlier:
        if entry.name in current:
            continue
        if not whole or entry.target != target:
            kept.append(entry)
        elif stale := _untouched(folder, entry):
            with removing(stale):
                stale.unlink()
            if stale.parent != folder:
                with suppress(OSError):
                    stale.parent.rmdir()
    _write(folder, [*kept, *new])
    return written


def _untouched(folder: Path, entry: _Entry) -> Path | None:
    """The entry's file, if it is still as it was written."""
    path = plain_file(folder, entry.name)
    if path and path.suffix in (".png", ".csv", ".json"):
        with suppress(OSError), path.open("rb") as stream:
            return path if hashlib.file_digest(stream, "sha256").hexdigest() == entry.digest else None
    return None


def _read(folder: Path) -> list[_Entry]:
    """A damaged ledger lists nothing, so nothing is removed on its word."""
    path = plain_file(folder, LEDGER)
    with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
        if path and path.stat().st_size <= _MAX_LEDGER_BYTES:
            return [_Entry(*map(str, fields)) for fields in json.loads(path.read_bytes())["files"]]
    return []


def _write(folder: Path, entries: Iterable[_Entry]) -> None:
    write_files(folder, [OutputFile(LEDGER, json.dumps({"format": 1, "files": list(dict.fromkeys(entries))}).encode())])
