"""`pull`: refreshing a game's tables from the Google Sheets that they name, and fetching its icon sets."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from punchboard.art.iconify import named_sets, read_set
from punchboard.art.icons import set_file
from punchboard.diagnostics import Diagnostic, GameError, Place, Problem, Report, listing, quote
from punchboard.files.cache import read_note, write_note
from punchboard.files.picture_index import fold_name
from punchboard.files.reading import Folder, read_bytes
from punchboard.files.writing import Delivery, OutputFile
from punchboard.game.boards.keys import BOARD_KEYS
from punchboard.game.loading import find_game
from punchboard.game.reference_tables import uncounted
from punchboard.game.sources import DATA
from punchboard.language import schema
from punchboard.language.yaml_nodes import Node, read_yaml
from punchboard.project.download import download, download_icon_set
from punchboard.tables.model import TableOptions
from punchboard.tables.reading import read_table

SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods")


@dataclass(frozen=True)
class Pulled:
    path: Path
    rows: int
    changed: bool
    unit: str = "row"
    """This is what `rows` counts. Those of an icon set are its icons."""

    def as_json(self) -> dict[str, object]:
        return {"path": self.path.as_posix(), "rows": self.rows, "changed": self.changed}


@dataclass(frozen=True)
class Pull:
    """A table that could not be fetched is among the diagnostics, and does not hold up the others."""

    tables: tuple[Pulled, ...]
    diagnostics: tuple[Diagnostic, ...]


class _Linked(NamedTuple):
    export_path: str
    options: TableOptions
    place: Place


def pull(target: str | os.PathLike[str], force: bool = False) -> Pull:
    """Only game.yaml is read, since the tables may not be there yet."""
    report, pulled = Report(), []
    wanted: dict[str, list[_Linked]] = {}
    sets: dict[str, tuple[str, Place]] = {}
    with report.catching():
        path = find_game(os.fspath(target))
        if path.suffix.lower() in (".yaml", ".yml"):
            document, folder = read_yaml(path, path.name, report), Folder(path.absolute().parent)
            wanted, sets = _linked_tables(document, folder, report), _icon_sets(document, folder, report)
        if not wanted and not sets and not report.failed:
            hint = "in game.yaml, write data: { file: cards.csv, link: ADDRESS }, with the sheet's address in quotes"
            hint += "; for icons, write icon_sets: [game-icons]"
            report.error("nothing-to-pull", "no component names a Google Sheet", Place(path.name), hint)
    if report.failed:
        raise GameError(report)
    for name, uses in wanted.items():
        with _unchanged_on_failure(path.parent, name, uses[0].place, report):
            data = download(uses[0].export_path)
            rows = _count_rows(data, name, uses, report)
            changed = _save(path.parent, name, data, report, force, "make your edits in the sheet")
            pulled.append(Pulled(path.parent / name, rows, changed))
    for prefix, (name, place) in sets.items():
        with _unchanged_on_failure(path.parent, name, place, report):
            data = download_icon_set(prefix)
            icons = _count_icons(data)
            changed = _save(path.parent, name, data, report, force, "keep icons of your own in files of their own")
            pulled.append(Pulled(path.parent / name, icons, changed, "icon"))
    return Pull(tuple(pulled), tuple(report))


@contextmanager
def _unchanged_on_failure(root: Path, name: str, place: Place, report: Report) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        found = problem.diagnostic
        outcome = "is left as it was" if (root / name).exists() else "was not written"
        report.add(replace(found, message=f"{found.message}; {name} {outcome}", place=place))


def _icon_sets(document: Node, folder: Folder, report: Report) -> dict[str, tuple[str, Place]]:
    """Find the file for each Iconify set that the game names, and where it names it."""
    section = document.value.get("icon_sets") if isinstance(document.value, dict) else None
    sets = {}
    if section:
        with report.catching(section.place):
            for prefix in named_sets(section, report):
                sets[prefix] = _own_file(set_file(prefix), folder, (".json",)), section.place
    return sets


def _count_icons(data: bytes) -> int:
    try:
        count = len(read_set(data, "the download").drawings)
    except Problem:
        count = 0
    if not count:
        raise Problem("bad-download", "the download is not an Iconify icon set", hint="try again in a minute")
    return count


def _data_nodes(document: Node, report: Report) -> Iterator[Node]:
    sections = document.value if isinstance(document.value, dict) else {}
    if "tables" in sections:
        for table in schema.entries_of(sections["tables"]).values():
            if isinstance(table.value, dict):
                yield uncounted(table)
    components = sections.get("components")
    if components:
        for component in schema.entries_of(components).values():
            with report.catching():
                entries = schema.entries_of(component)
                if "data" in entries:
                    yield entries["data"]
                for key in BOARD_KEYS:
                    if key in entries:
                        yield from _board_tables(key, entries[key])


def _board_tables(key: str, node: Node) -> Iterator[Node]:
    """A board's spaces and links may be tables too, whose rows are not copies."""
    if key in ("spaces", "links"):
        if isinstance(node.value, dict) and "link" in node.value:
            yield replace(node, value={"count": Node("none", node.place), **node.value})
    elif isinstance(node.value, list):
        for child in node.value:
            yield from _board_tables(key, child)
    elif isinstance(node.value, dict):
        for name, child in node.value.items():
            yield from _board_tables(name, child)


def _linked_tables(document: Node, folder: Folder, report: Report) -> dict[str, list[_Linked]]:
    wanted: dict[str, list[_Linked]] = {}
    for node in _data_nodes(document, report):
        with report.catching(node.place):
            settings = DATA.read(node, report)
            if not {"file", "link"} <= settings.keys():
                continue
            name, place = _own_file(settings.pop("file"), folder), schema.entries_of(node)["link"].place
            name = next((known for known in wanted if known.casefold() == name.casefold()), name)
            link, file_format = settings.pop("link"), PurePosixPath(name).suffix.lower()[1:]
            link.require_tab(file_format, settings.get("sheet"))
            export_path = link.export_path(file_format)
            uses = wanted.setdefault(name, [])
            if uses and uses[0].export_path != export_path:
                message = f"two different sheets or tabs would be written to {name}"
                raise Problem("bad-value", message, place, "give each a file of its own")
            uses.append(_Linked(export_path, TableOptions(**settings, place=node.place), place))
    return wanted


def _own_file(name: str, folder: Folder, suffixes: tuple[str, ...] = SUFFIXES) -> str:
    """The path to write, from the game's folder. A stranger's game must not be able to choose any other file."""
    path = PurePosixPath(name.strip().replace("\\", "/"))
    if path.suffix.lower() not in suffixes:
        hint = f"give it a name that ends in {listing(suffixes, 'or')}"
        raise Problem("bad-value", f"a sheet cannot be saved as {quote(name, 200)}", hint=hint)
    hint = "name a plain file in the game's folder, such as cards.csv"
    if path.is_absolute() or any(part.startswith(".") or ":" in part or not part.isprintable() for part in path.parts):
        raise Problem("outside-folder", f"pull may not write to {quote(name, 200)}", hint=hint)
    # The file that a build would read may differ in letter case, and must not be a link to some other file.
    found = folder.find(str(path))
    shown = folder.show(found) if found else str(path)
    real = Path(os.path.realpath(folder.root / shown))
    spellings = {fold_name(each) for each in (shown, str(path))}
    if len(spellings) > 1 or real != folder.root.resolve() / shown:
        raise Problem("outside-folder", f"{quote(name, 200)} is a link to another place", hint=hint)
    return shown


def _save(root: Path, name: str, data: bytes, report: Report, force: bool, advice: str) -> bool:
    """Write a download, and return whether it changed the file. `advice` is for someone who had edited that."""
    path = root / name
    present = read_bytes(path, name) if os.path.isfile(path) else None  # noqa: PTH113 (never raises)
    if present != data:
        # The game names this file as pull's to replace, but it may hold work that never reached the sheet.
        edited = present and read_note("pulls", path.resolve()) != hashlib.sha256(present).digest()
        with Delivery(root) as delivery:
            copy = delivery.set_aside(name) if edited and not force else None
            delivery.add(OutputFile(name, data))
            delivery.commit()
        if copy:
            message = f"{name} was not as the last pull here left it, so it is set aside as {copy.name}"
            report.note("set-aside", message, Place(name), f"{advice}; delete the copy if it has none")
    write_note("pulls", path.resolve(), hashlib.sha256(data).digest())
    return present != data


def _count_rows(data: bytes, name: str, uses: list[_Linked], report: Report) -> int:
    """Read the download as a build would. A slip in one cell is the designer's to mend, and only a warning here."""
    found, rows = Report(), {}
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "sheet" + PurePosixPath(name).suffix)
        path.write_bytes(data)
        for use in uses:
            try:
                rows[use.options.sheet] = len(read_table(path, name, found, use.options).rows) if data.strip() else 0
            except Problem as problem:
                raise Problem("bad-download", f"in the download, {problem}", hint=problem.diagnostic.hint) from None
            if not rows[use.options.sheet]:
                hint = "open the tab that holds the table, and copy the link again from the browser's address bar"
                raise Problem("bad-download", "the sheet has no rows", hint=hint)
    for each in found:
        if each.severity != "note":
            report.add(replace(each, severity="warning"))
    return sum(rows.values())
