"""Keeps a component's table reading as it did, when a change of design would otherwise change that too.

A list with no design is read by guesses, and one with a design more literally. A drag must not change what prints.
"""

from typing import Any

from punchboard.editor.cards_mentions import spelled_parts
from punchboard.editor.design_sides import choosing
from punchboard.editor.workspace import Edit, Workspace
from punchboard.edits import yaml_text
from punchboard.edits.text_file import read_text
from punchboard.game.model import Component


def _reading(workspace: Workspace, name: str) -> tuple[Component, bool]:
    """Return the component, and whether the built-in faces go by its columns' parts."""
    with workspace.drawing() as snapshot:
        component = snapshot.game.component(name)
        return component, snapshot.assets.column_roles(component).by_parts


def change_design(workspace: Workspace, name: str, label: str, edits: dict[str, Edit], merge: str | None) -> list[str]:
    """Save the edits and, in the same step to undo, whatever game.yaml must then say. Return a note of that."""
    was, by_parts = _reading(workspace, name)
    merge = merge or f"design {workspace.snapshot.number}"
    workspace.change(label, edits, merge)
    now, still_by_parts = _reading(workspace, name)
    if "data" not in was.settings:
        return []
    values: dict[tuple[str, ...], object] = {}
    options = {"sheet": was.table.sheet} if was.table.sheet != now.table.sheet else {}
    if now.settings.keys() != was.settings.keys() and (options or len(now.table.rows) > len(was.table.rows)):
        data = component_settings(workspace, name)["data"]
        values["data",] = (data if isinstance(data, dict) else {"file": data}) | options | {"rows": "designs"}
    lost_back = was.back and not now.back and "back" not in was.settings
    recounted = was.table.count_column != now.table.count_column
    renamed = [item.name for item in was.items] != [item.name for item in now.items]
    if by_parts and (not still_by_parts or lost_back or recounted or renamed):
        uncounted = {"count": "none"} if recounted and not was.table.count_column else {}
        values["columns",] = spelled_parts(was) | uncounted
    if not values:
        return []
    workspace.change(label, {workspace.game_file: choosing(workspace, now, values)}, merge)
    return [f"How its table is read is now written in {workspace.game_file}, so that the same things print."]


def component_settings(workspace: Workspace, component: str) -> dict[str, Any]:
    """Read a component's keys as they are written in game.yaml now."""
    text = read_text(workspace.read(workspace.game_file), workspace.game_file).text
    return yaml_text.get_value(text, ("components", component)) or {}
