"""The files that give a game completion and checking in VS Code."""

import json
import os
from pathlib import Path

from punchboard.diagnostics import Place, Problem, Report
from punchboard.files.reading import CONTENT, read_bytes
from punchboard.files.writing import OutputFile, WrittenFile, write_files
from punchboard.game.loading import GAME_FILES, find_game
from punchboard.project.json_schema import json_schema

_FOLDER = ".vscode"
_SETTINGS = f"{_FOLDER}/settings.json"
_COVERS = {
    "game": list(GAME_FILES),
    "template": ["templates/*.yaml", "templates/*.yml"],
    "theme": ["templates/rulebooks/*.yaml"],
}


def _file(name: str, value: object, indent: int | None = 2) -> OutputFile:
    return OutputFile(f"{_FOLDER}/{name}.json", (json.dumps(value, indent=indent) + "\n").encode())


def editor_files(folder: Path, report: Report, refresh: bool = False) -> list[OutputFile]:
    """Those that the folder lacks. With `refresh`, the schemas in any case; settings are the designer's own."""
    if os.path.islink(folder / _FOLDER) or os.path.isfile(folder / _FOLDER):  # noqa: PTH113, PTH114 (never raise)
        report.warn("editor-settings", f"{_FOLDER} is not a plain folder, so it is left alone", hint="rename it")
        return []
    schemas = [_file(f"{name}.schema", json_schema(name), None) for name in _COVERS]
    wiring = {"yaml.schemas": {f"./{_FOLDER}/{name}.schema.json": files for name, files in _COVERS.items()}}
    settings = [_file("settings", wiring), _file("extensions", {"recommendations": ["redhat.vscode-yaml"]})]
    if os.path.isfile(own := folder / _SETTINGS) and b"game.schema.json" not in read_bytes(own, _SETTINGS):  # noqa: PTH113
        hint = f"for completion, add: {json.dumps(wiring)[1:-1]}"
        report.note("editor-settings", "your settings for VS Code are left as they are", Place(_SETTINGS), hint)
    absent = [file for file in schemas + settings if not os.path.lexists(folder / file.name)]
    return list(dict.fromkeys(schemas + absent)) if refresh else absent


def equip(target: str, report: Report, force: bool = False) -> tuple[WrittenFile, ...]:
    """For a game that `new` did not start, or that an earlier Punchboard did."""
    folder = find_game(target).parent
    if folder.resolve().is_relative_to(CONTENT.resolve()):
        hint = f"work on a copy: punchboard new my-game --example {folder.name}"
        raise Problem("bundled-game", "a bundled game cannot be edited", hint=hint)
    return write_files(folder, editor_files(folder, report, refresh=True), force=force)
