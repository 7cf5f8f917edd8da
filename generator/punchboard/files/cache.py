"""The user's cache folder, and small notes in it, each about one file elsewhere. All may be deleted at any time."""

import hashlib
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from punchboard.diagnostics import Problem
from punchboard.files.writing import OutputFile, write_files

_KEPT_DAYS = 180


def cache_folder(kind: str) -> Path:
    if cache := os.environ.get("XDG_CACHE_HOME") or (os.environ.get("LOCALAPPDATA") if os.name == "nt" else None):
        base = Path(cache)
    else:
        base = Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache")
    return base / "punchboard" / kind


def _note_path(kind: str, about: Path) -> Path:
    return cache_folder(kind) / hashlib.sha256(os.path.normcase(about).encode(errors="replace")).hexdigest()[:12]


def read_note(kind: str, about: Path) -> bytes | None:
    try:
        return _note_path(kind, about).read_bytes()
    except (OSError, RuntimeError):
        return None


def write_note(kind: str, about: Path, data: bytes) -> bool:
    """Returns False if there is nowhere to write."""
    try:
        path = _note_path(kind, about)
        if path.exists():
            path.unlink()  # so that a failure cannot leave the earlier note to pass for this one
        else:
            _forget_old(path.parent)
        write_files(path.parent, [OutputFile(path.name, data)], force=True)
    except (OSError, RuntimeError, Problem):
        return False
    return True


def _forget_old(folder: Path) -> None:
    with suppress(OSError), os.scandir(folder) as notes:
        for note in notes:
            if note.stat().st_mtime < time.time() - _KEPT_DAYS * 86400:
                Path(note.path).unlink()
