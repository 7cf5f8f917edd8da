"""Adding a file to a game without replacing one that is there."""

import itertools
from collections.abc import Iterator
from pathlib import PurePosixPath

from punchboard.editor.workspace import Conflict, Edit, Workspace
from punchboard.files.writing import safe_name


def numbered(name: str, joint: str = "-") -> Iterator[str]:
    """Give the name, and then `name-2`, `name-3` and so on without end."""
    return itertools.chain([name], (f"{name}{joint}{number}" for number in itertools.count(2)))


def free_path(workspace: Workspace, stem: str, suffix: str, data: bytes | None = None, folder: str = "") -> str:
    """Choose a safe path at which there is no file, or else one that already holds this very `data`."""
    paths = (str(PurePosixPath(folder, name + suffix)) for name in numbered(safe_name(stem)))
    return next(path for path in paths if workspace.read(path) in (None, data))


def creating(path: str, data: bytes) -> Edit:
    """Make the edit that writes a new file, and refuses to replace a different one."""

    def edit(old: bytes | None) -> bytes:
        if old not in (None, data):
            raise Conflict(f"there is already another {path}", "move it out of the way, and try again")
        return data

    return edit
