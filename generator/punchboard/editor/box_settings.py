"""Changing game.yaml from a form. A change that would stop the game from loading is refused, with the reason."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from punchboard.diagnostics import Diagnostic, GameError, Problem, Report
from punchboard.editor.forms import plain
from punchboard.editor.new_files import creating
from punchboard.editor.workspace import Conflict, Workspace
from punchboard.edits import yaml_text
from punchboard.edits.text_file import editing, read_text
from punchboard.edits.yaml_paths import KeyPath
from punchboard.files.reading import Folder
from punchboard.game.loading import LoadOptions, read_game
from punchboard.language.yaml_nodes import parse_yaml
from punchboard.layout.assets import Assets


def read_settings(workspace: Workspace) -> dict[str, Any]:
    """Return game.yaml as it is on disk now, as plain data."""
    return settings_in(read_text(workspace.read(workspace.game_file), workspace.game_file).text, workspace.game_file)


def settings_in(text: str, file: str) -> dict[str, Any]:
    settings = plain(parse_yaml(text, file, Report()))
    return settings if isinstance(settings, dict) else {}


def change_settings(
    workspace: Workspace,
    label: str,
    change: Callable[[str], str],
    new_files: Mapping[str, bytes] | None = None,
    merge: str | None = None,
) -> None:
    """Change game.yaml's text, and add any new files, as one step to undo."""
    new_files = new_files or {}

    def checked(before: str) -> str:
        after = change(before)
        # A table that is being added in the same step is not on disk yet.
        if faults := [each for each in _errors(workspace, after) if not (new_files and each.code == "missing-file")]:
            known = {(each.code, each.message) for each in _errors(workspace, before)}
            for fault in faults:
                if (fault.code, fault.message) not in known:
                    raise Problem(fault.code, fault.message, hint=fault.hint)
        return after

    edits = {name: creating(name, data) for name, data in new_files.items()}
    workspace.change(label, {**edits, workspace.game_file: editing(workspace.game_file, checked)}, merge)


def _errors(workspace: Workspace, text: str) -> list[Diagnostic]:
    report = Report()
    try:
        with report.catching():
            root = parse_yaml(text, workspace.game_file, report)
            Assets(read_game(root, Folder(workspace.folder), LoadOptions(), report), report)
    except GameError as error:
        report = Report(error.diagnostics)
    return [found for found in report if found.severity == "error"]


def require_unchanged(present: Any, was: Any) -> None:
    """Refuse to go on unless the file still has the value that the page was showing."""
    if not yaml_text.same_value(present, was) and (present or was):
        raise Conflict("this setting has just been changed somewhere else")


def put(text: str, path: KeyPath, value: Any, old: Any) -> str:
    """Replace `old` with `value`, or remove it if that is None. Renamed and removed entries keep the rest in place."""
    if value is None:
        return yaml_text.delete(text, path)
    if isinstance(old, dict) and isinstance(value, dict) and len(old) == len(value):
        renamed = [(before, after) for before, after in zip(old, value, strict=True) if before != after]
        if len(renamed) == 1:
            text = yaml_text.rename_key(text, (*path, renamed[0][0]), renamed[0][1])
    if isinstance(old, list) and isinstance(value, list) and (index := _removed_index(old, value)) is not None:
        return yaml_text.delete(text, (*path, index))
    return yaml_text.set_value(text, path, value)


def _removed_index(old: Sequence[Any], new: Sequence[Any]) -> int | None:
    if len(old) != len(new) + 1:
        return None
    return next((index for index in range(len(old)) if [*old[:index], *old[index + 1 :]] == list(new)), None)
