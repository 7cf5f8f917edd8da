"""Listing the files in a game's folder."""

import os
from collections.abc import Collection
from pathlib import Path, PurePosixPath

MAX_FILES = 5000
_NOT_THE_GAMES = ("output", "node_modules", "__pycache__")


def game_files(root: Path, suffixes: Collection[str]) -> list[str]:
    """List the game's files of these kinds by their paths, leaving out hidden folders and what was built."""
    found: list[str] = []
    for parent, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _NOT_THE_GAMES)
        wanted = (name for name in names if name[0] not in ".~" and PurePosixPath(name).suffix.lower() in suffixes)
        found += (Path(parent, name).relative_to(root).as_posix() for name in sorted(wanted, key=str.casefold))
        if len(found) >= MAX_FILES:
            break
    return found[:MAX_FILES]
