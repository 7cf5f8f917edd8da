"""Taking in a picture, a font or a colour profile that a designer drops on the page."""

from pathlib import PurePosixPath

from punchboard.diagnostics import Problem, listing, quote
from punchboard.editor.file_kinds import FONT_SUFFIXES, PROFILE_SUFFIXES, check
from punchboard.editor.new_files import creating, free_path
from punchboard.editor.workspace import Workspace
from punchboard.files.picture_index import COMMON_SUFFIXES
from punchboard.files.writing import safe_name
from punchboard.web.messages import JsonObject

_FOLDERS = {"art": COMMON_SUFFIXES, "icons": COMMON_SUFFIXES, "fonts": FONT_SUFFIXES, "profiles": PROFILE_SUFFIXES}


def add(workspace: Workspace, asked: JsonObject, data: bytes) -> JsonObject:
    """Check a file, and save it in the folder that was asked for. No file that is there already is replaced."""
    name, folder = asked["name"], asked.get("folder", "art")
    if folder not in _FOLDERS:
        raise Problem("bad-request", f"files cannot be added to {quote(folder)}", hint=f"use {listing(_FOLDERS, 'or')}")
    given = PurePosixPath(name.replace("\\", "/"))
    stem, suffix = safe_name(given.stem), given.suffix.lower()
    check(stem + suffix, data, _FOLDERS[folder])
    path = free_path(workspace, stem, suffix, data, folder)
    workspace.change(f"Add {PurePosixPath(path).name}", {path: creating(path, data)}, asked.get("merge"))
    return {"path": path}
