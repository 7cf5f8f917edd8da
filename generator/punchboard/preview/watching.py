"""Noticing saves. Folders are watched, not files, since most programs save by writing a new file and renaming it."""

import os
import stat
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import watchfiles

from punchboard.art.pictures import FOLDERS
from punchboard.diagnostics import Problem
from punchboard.files.reading import Folder
from punchboard.files.writing import safe_name
from punchboard.game.model import Game
from punchboard.language.values import show

QUIET_MS = 25
"""A save is taken to be over when nothing has changed for this long."""

Identities = dict[Path, tuple[int, int]]
"""Folders, each with its numbers on the disk, by which one that was replaced with a copy is told from the original."""

_TOOLS = {".git", ".hg", ".venv", ".idea", ".vscode", "__pycache__", "node_modules"}
_SCRATCH_SUFFIXES = ("~", ".tmp", ".swp", ".pdf", ".punchboard-partial")


def matters(path: Path) -> bool:
    """A change to any file matters, except to lock files, editors' scratch files and the PDFs of a build."""
    name = path.name.lower()
    return not (name.startswith(("~$", ".~", ".#", ".ds_store")) or name.endswith(_SCRATCH_SUFFIXES))


def _is_built(path: Path, parts: tuple[str, ...]) -> bool:
    """Tell whether a path, whose `parts` start from the game's folder, is where the game's own kits are written."""
    return parts[:1] == ("output",) and parts[1:2] in ((), (safe_name(path.parents[len(parts) - 1].name),))


def picture_folders(game: Game) -> set[Path]:
    """Find the folders of a lone table's art. The table may be in Downloads, which is too large to watch whole."""
    root, names = game.folder.root.resolve(), {""}
    for component in game.components.values():
        if art := component.roles.get("art"):
            names |= {show(row.values[art.name]).replace("\\", "/").rpartition("/")[0] for row in component.table.rows}
    folders = set()
    for name in names:
        # Links and ".." may lead out of the folder, and a network path is contacted merely by being resolved.
        with suppress(OSError, RuntimeError, ValueError):
            if not name.startswith("//"):
                folders |= {_spelled_as_on_disk(root, prefix + name) for prefix in FOLDERS}
    return {folder for folder in folders if folder.is_relative_to(root)}


def _spelled_as_on_disk(root: Path, name: str) -> Path:
    with suppress(Problem):
        if found := Folder(root).find_folder(name or "."):
            return found
    return (root / name).resolve()


def saves(folders: Callable[[], set[Path]], recursive: bool, stop: threading.Event) -> Iterator[set[Path]]:
    """Yields the paths of each save. Whenever watching begins it yields none, as a save just before was not seen."""
    polling = None

    def existing() -> Identities:
        found = {}
        for folder in folders():
            with suppress(OSError, ValueError):
                if stat.S_ISDIR((facts := folder.stat()).st_mode):
                    found[folder] = facts.st_dev, facts.st_ino
        return found

    while not stop.is_set():
        if not (watched := existing()):
            yield set()
            stop.wait(1)
            continue
        try:
            yield from _watch(watched, existing, recursive, polling, stop)
        except FileNotFoundError:
            stop.wait(0.1)
        except (OSError, RuntimeError):
            # The system has run out of watches, or has none for this kind of drive.
            stop.wait(1 if polling else 0)
            polling = True


def _watch(
    watched: Identities, wanted: Callable[[], Identities], recursive: bool, polling: bool | None, stop: threading.Event
) -> Iterator[set[Path]]:
    def relevant(change: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        inside = (path.relative_to(folder).parts for folder in watched if path.is_relative_to(folder))
        parts = next(inside, ())
        return matters(path) and _TOOLS.isdisjoint(parts) and not _is_built(path, parts)

    batches = watchfiles.watch(
        *watched,
        watch_filter=relevant,
        debounce=500,
        step=QUIET_MS,
        stop_event=stop,
        rust_timeout=100,
        yield_on_timeout=True,
        force_polling=polling,
        poll_delay_ms=100,
        recursive=recursive,
        ignore_permission_denied=True,
    )
    for turn, changes in enumerate(batches):
        paths = {Path(name) for _, name in changes}
        if paths or turn == 0:
            yield paths if turn else set()
        # A folder that was made anew may have the old one's numbers, or have been filled before it was watched.
        moved = (Path(name) for change, name in changes if change != watchfiles.Change.modified)
        if wanted() != watched or any(path in watched or os.path.isdir(path) for path in moved):  # noqa: PTH112
            return
