"""Taking in a picture or a font that a designer drops on the page."""

import itertools
from pathlib import PurePosixPath

from punchboard.art import pictures
from punchboard.diagnostics import Problem, listing, quote
from punchboard.editor.workspace import Conflict, Edit, Workspace
from punchboard.files.writing import safe_name
from punchboard.web.messages import JsonObject

FONT_SUFFIXES = (".ttf", ".otf")
_FOLDERS = {"art": pictures.SUFFIXES, "icons": pictures.SUFFIXES, "fonts": FONT_SUFFIXES}
_FONT_STARTS = (b"\0\1\0\0", b"OTTO", b"true")


def add(workspace: Workspace, asked: JsonObject, data: bytes) -> JsonObject:
    path, edit = plan(workspace, asked["name"], data, asked.get("folder", "art"))
    workspace.change(f"Add {PurePosixPath(path).name}", {path: edit}, asked.get("merge"))
    return {"path": path}


def plan(workspace: Workspace, name: str, data: bytes, folder: str = "art") -> tuple[str, Edit]:
    """Check a file, and choose its path in `art`, `icons` or `fonts`. No file that is there already is replaced.

    Pass the path and the edit to `Workspace.change`, with whatever else belongs in the same step.
    """
    if folder not in _FOLDERS:
        raise Problem("bad-request", f"files cannot be added to {quote(folder)}", hint=f"use {listing(_FOLDERS, 'or')}")
    given = PurePosixPath(name.replace("\\", "/"))
    stem, suffix = safe_name(given.stem), given.suffix.lower()
    check(stem + suffix, data, _FOLDERS[folder])
    numbers = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    paths = (f"{folder}/{stem}{number}{suffix}" for number in numbers)
    path = next(path for path in paths if workspace.read(path) in (None, data))

    def edit(old: bytes | None) -> bytes:
        if old not in (None, data):
            raise Conflict(f"another {path} has just been added", "drop the file again")
        return data

    return path, edit


def check(name: str, data: bytes, suffixes: tuple[str, ...]) -> None:
    """Refuse a file that is not of one of these kinds, by its name or by what it holds."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix not in suffixes:
        kinds = listing((each[1:].upper() for each in suffixes), "or")
        raise Problem("bad-upload", f"{quote(name)} is not a kind of file that can go here", hint=f"use {kinds}")
    if suffix in FONT_SUFFIXES:
        if not data.startswith(_FONT_STARTS):
            raise Problem("bad-upload", f"{quote(name)} is not a font that can be read", hint="use a TTF or OTF file")
    elif suffix == ".svg":
        if b"<svg" not in data.replace(b"\0", b""):
            raise Problem("bad-image", f"{quote(name)} is not an SVG drawing", hint="save it again as SVG or PNG")
    else:
        with pictures.opened(data, name):
            pass
