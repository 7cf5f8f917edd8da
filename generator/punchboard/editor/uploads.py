"""Taking in a picture, a font or a colour profile that a designer drops on the page."""

from pathlib import PurePosixPath

from punchboard.diagnostics import Problem, listing, quote
from punchboard.editor.file_kinds import FONT_SUFFIXES, PROFILE_SUFFIXES, check
from punchboard.editor.new_files import creating, free_path
from punchboard.editor.workspace import Edit, Workspace
from punchboard.files.picture_index import COMMON_SUFFIXES
from punchboard.files.writing import safe_name
from punchboard.web.messages import JsonObject

_FOLDERS = {"art": COMMON_SUFFIXES, "icons": COMMON_SUFFIXES, "fonts": FONT_SUFFIXES, "profiles": PROFILE_SUFFIXES}


def add(workspace: Workspace, asked: JsonObject, data: bytes) -> JsonObject:
    path, edit = plan(workspace, asked["name"], data, asked.get("folder", "art"))
    workspace.change(f"Add {PurePosixPath(path).name}", {path: edit}, asked.get("merge"))
    return {"path": path}


def plan(workspace: Workspace, name: str, data: bytes, folder: str = "art") -> tuple[str, Edit]:
    """Check a file, and choose its path in the given folder. No file that is there already is replaced.

    Pass the path and the edit to `Workspace.change`, with whatever else belongs in the same step.
    """
    if folder not in _FOLDERS:
        raise Problem("bad-request", f"files cannot be added to {quote(folder)}", hint=f"use {listing(_FOLDERS, 'or')}")
    given = PurePosixPath(name.replace("\\", "/"))
    stem, suffix = safe_name(given.stem), given.suffix.lower()
    check(stem + suffix, data, _FOLDERS[folder])
    path = free_path(workspace, stem, suffix, data, folder)
    return path, creating(path, data)
