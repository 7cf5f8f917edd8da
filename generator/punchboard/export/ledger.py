"""Delivering an export. A ledger in the folder tells its files from the designer's, which are never lost."""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from punchboard.diagnostics import Report, listing
from punchboard.files.ownership import in_the_way
from punchboard.files.writing import Delivery, OutputFile, WrittenFile, plain_file, sweep, within, write_files

LEDGER = ".punchboard-export.json"
_MAX_LEDGER_BYTES = 100_000_000


class _Entry(NamedTuple):
    name: str
    target: str
    digest: str


def deliver(
    folder: Path, target: str, files: Iterable[OutputFile], report: Report, whole: bool, force: bool = False
) -> tuple[WrittenFile, ...]:
    """Write all of the files or none. After a `whole` export, remove what earlier ones to that target left."""
    earlier = [entry for entry in _read(folder) if plain_file(folder, entry.name)]
    # A killed export leaves two entries for a file, the old and the new, and either may be the one on disk.
    digests: dict[str, set[str]] = defaultdict(set)
    for entry in earlier:
        digests[entry.name].add(entry.digest)
    _sweep_subfolders(folder)
    new, foreign, copies = [], [], []
    with Delivery(folder) as delivery:
        for file in files:
            new.append(_Entry(file.name, target, hashlib.sha256(file.data).hexdigest()))
            known = digests.get(file.name, set())
            if os.path.lexists(folder / file.name) and _digest(folder, file.name) not in {*known, new[-1].digest}:
                if known:
                    copies.append(delivery.set_aside(file.name))
                else:
                    foreign.append(folder / file.name)
            delivery.add(file)
        if foreign and not force:
            raise in_the_way(foreign)
        current = {entry.name.casefold() for entry in new}  # on Windows and macOS, case makes no other file
        others = [entry for entry in earlier if entry.name.casefold() not in current]
        unwanted = {entry.name for entry in others if whole and entry.target == target}
        stale = {name for name in unwanted if _digest(folder, name) in digests[name]}
        for name in stale:
            delivery.remove(folder / name)
        # Listed before they are in place, so that the next export knows them even if this one is killed half way.
        _write(folder, [*earlier, *new])
        written = delivery.commit()
    for inner in {(folder / name).parent for name in stale} - {folder}:
        with suppress(OSError):
            inner.rmdir()
    _write(folder, [*(entry for entry in others if entry.name not in stale), *new])
    if copies:
        _tell_of_copies(copies, report)
    return tuple(file for file in written if file.path not in copies)


def _sweep_subfolders(folder: Path) -> None:
    with suppress(OSError):
        for inner in folder.iterdir():
            if within(folder, f"{inner.name}/{LEDGER}"):
                sweep(inner)


def _tell_of_copies(copies: Sequence[Path], report: Report) -> None:
    had = "a file had" if len(copies) == 1 else f"{len(copies):,} files had"
    message = f"{had} been edited since the last export; your work is set aside as {listing(copies, most=5)}"
    report.warn("set-aside", message, hint="for a change to last, make it in the game's own art, table or template")


def _digest(folder: Path, name: str) -> str | None:
    """The checksum of a file in the folder, if it is of a kind that exports write."""
    path = plain_file(folder, name)
    if path and path.suffix in (".png", ".csv", ".json", ".pdf", ".vtt"):
        with suppress(OSError), path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    return None


def _read(folder: Path) -> list[_Entry]:
    """A damaged ledger lists nothing, so nothing is removed on its word."""
    path = plain_file(folder, LEDGER)
    with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
        if path and path.stat().st_size <= _MAX_LEDGER_BYTES:
            return [_Entry(*map(str, fields)) for fields in json.loads(path.read_bytes())["files"]]
    return []


def _write(folder: Path, entries: Iterable[_Entry]) -> None:
    ledger = json.dumps({"format": 1, "files": list(dict.fromkeys(entries))})
    write_files(folder, [OutputFile(LEDGER, ledger.encode())], force=True)
