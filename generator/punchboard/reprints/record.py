"""printed.json: what is on the table. Every later release must read what this one writes."""

import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from punchboard.diagnostics import Place, Problem
from punchboard.files.reading import Folder, read_bytes
from punchboard.game.loading import GAME_FILES

FORMAT = 1
LONGEST_FIELD = 30
"""Characters of a cell that are kept whole."""

RecordedDesign = tuple[str, str, str]
"""A component, an id and a side. Rows may share one."""
RecordedCells = tuple[tuple[str, str], ...]

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
_TYPES = {"component": str, "id": str, "copies": int, "front": str}
_OPTIONAL = {"name": str, "side": str, "back": str, "low_ink": bool, "mark": str, "fields": dict}


class Lot(NamedTuple):
    """Copies of one design that were printed alike."""

    component: str
    id: str
    side: str
    name: str
    fields: RecordedCells
    """Its filled cells, by column name in alphabetical order."""
    front: str
    back: str
    """A fingerprint, as `front` is; empty if no back was printed."""
    low_ink: bool
    mark: str
    copies: int

    @property
    def design(self) -> RecordedDesign:
        return self.component, self.id, self.side


class PrintRecord(NamedTuple):
    lots: Sequence[Lot] = ()
    documents: Mapping[str, str] = {}
    """The fingerprints of `rulebook`, `checklist` and the further documents."""

    @property
    def pieces(self) -> int:
        return sum(lot.copies for lot in self.lots)


def abridged(text: str) -> str:
    """A long cell's opening words and a checksum, which is enough to tell that it changed."""
    return text if len(text) <= LONGEST_FIELD else f"{text[:22]}…{zlib.crc32(text.encode(errors='replace')):08x}"


def record_path(game_file: Path) -> Path:
    name = "printed.json" if game_file.name.lower() in GAME_FILES else f"{game_file.stem}.printed.json"
    return game_file.absolute().parent.resolve() / name


def merged(lots: Iterable[Lot]) -> list[Lot]:
    """Sorted, and with like lots as one, so that the order of rows leaves no trace."""
    kept: list[Lot] = []
    for lot in sorted(lots):
        if kept and kept[-1].id == lot.id and kept[-1][:-1] == lot[:-1]:
            kept[-1] = lot._replace(copies=kept[-1].copies + lot.copies)
        elif lot.copies:
            kept.append(lot)
    return kept


def write_record(record: PrintRecord) -> bytes:
    """A line for each lot and no date, so that version control shows just what was reprinted."""
    lines = ",\n".join(f"    {_encode(_as_json(lot))}" for lot in merged(record.lots))
    documents = _encode(dict(sorted(record.documents.items())))
    text = f'{{\n  "format": {FORMAT},\n  "documents": {documents},\n  "pieces": [\n{lines}\n  ]\n}}\n'
    return text.encode(errors="replace")


def _as_json(lot: Lot) -> dict[str, object]:
    entry: dict[str, object] = {"component": lot.component, "id": lot.id}
    if lot.name != lot.id:
        entry["name"] = lot.name
    if lot.side:
        entry["side"] = lot.side
    entry["copies"], entry["front"] = lot.copies, lot.front
    for key, value in ("back", lot.back), ("low_ink", lot.low_ink), ("mark", lot.mark), ("fields", dict(lot.fields)):
        if value:
            entry[key] = value
    return entry


def record_bytes(path: Path) -> bytes | None:
    """None if there is no record. Line ends are evened out, since version control changes them."""
    found = Folder(path.parent).find(path.name)
    return read_bytes(found, path.name).replace(b"\r\n", b"\n") if found else None


def read_record(data: bytes, file: str) -> PrintRecord:
    try:
        return _parse(json.loads(data), file)
    except json.JSONDecodeError as error:
        conflict = b"\n<<<<<<<" in b"\n" + data
        raise _damaged(file, "it holds a merge conflict" if conflict else "it is not JSON", error.lineno) from None
    except (ValueError, RecursionError):
        raise _damaged(file, "it is not JSON") from None


def _damaged(file: str, why: str, line: int | None = None) -> Problem:
    hint = "restore an earlier copy; or delete it, build the game as it was printed, and run: punchboard printed"
    return Problem("bad-record", f"the record of what is printed cannot be read: {why}", Place(file, line), hint)


def _parse(top: Any, file: str) -> PrintRecord:
    if not isinstance(top, dict) or type(top.get("format")) is not int or top["format"] < 1:
        raise _damaged(file, "it gives no format")
    if top["format"] > FORMAT:
        message = f"the record of what is printed is in format {top['format']}; this Punchboard reads format {FORMAT}"
        raise Problem("newer-format", message, Place(file), "upgrade Punchboard")
    pieces, documents = top.get("pieces"), top.get("documents", {})
    if not isinstance(pieces, list) or not _is_texts(documents):
        raise _damaged(file, "its pieces or documents are missing")
    return PrintRecord([_lot(entry, number, file) for number, entry in enumerate(pieces, 1)], documents)


def _is_texts(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(text, str) for text in value.values())


def _lot(entry: Any, number: int, file: str) -> Lot:
    if not isinstance(entry, dict):
        raise _damaged(file, f"entry {number} of its pieces is not a piece")
    for key, kind in (_TYPES | _OPTIONAL).items():
        if (key in entry or key in _TYPES) and type(entry.get(key)) is not kind:
            raise _damaged(file, f'entry {number} of its pieces has no proper "{key}"')
    if not 0 <= entry["copies"] <= 10**9 or not _is_texts(fields := entry.get("fields", {})):
        raise _damaged(file, f"entry {number} of its pieces has improper copies or fields")
    names: tuple[str, str, str, str]
    names = entry["component"], entry["id"], entry.get("side", ""), entry.get("name") or entry["id"]
    looks = entry["front"], entry.get("back", ""), entry.get("low_ink", False), entry.get("mark", "")
    return Lot(*names, tuple(sorted(fields.items())), *looks, entry["copies"])
