"""Keeps a component's table reading as it did, when a change of design would otherwise change that too.

A list with no design is read by guesses, and one with a design more literally. A drag must not change what prints.
"""

from dataclasses import dataclass
from typing import Any

from punchboard.editor.design_sides import choosing
from punchboard.editor.workspace import Edit, Workspace
from punchboard.edits import yaml_text
from punchboard.edits.text_file import read_text
from punchboard.game.model import Component


@dataclass(frozen=True)
class Reading:
    component: Component
    by_parts: bool
    dropped: frozenset[str]
    """These columns were left off because they do not fit."""

    @classmethod
    def of(cls, workspace: Workspace, name: str) -> "Reading":
        with workspace.drawing() as snapshot:
            component = snapshot.game.component(name)
            roles = snapshot.assets.column_roles(component)
            return cls(component, roles.by_parts, frozenset(roles.dropped or ()))

    def parts(self) -> dict[str, str]:
        parts = self.component.parts.items()
        return {column.name: "hidden" if column.name in self.dropped else part for column, part in parts}

    def columns(self) -> dict[str, Any]:
        """Spell every column's part as `columns:` takes it."""
        parts, spelled = self.parts(), dict[str, Any]()
        for column in self.component.parts:
            key, header = parts[column.name].replace("hidden", "hide"), column.header or column.letter or column.name
            spelled[key] = [*spelled.get(key, []), header] if key in ("text", "value", "hide") else header
        return spelled


def change_design(workspace: Workspace, name: str, label: str, edits: dict[str, Edit], merge: str | None) -> list[str]:
    """Save the edits and, in the same step to undo, whatever game.yaml must then say. Return a note of that."""
    before = Reading.of(workspace, name)
    merge = merge or f"design {workspace.snapshot.number}"
    workspace.change(label, edits, merge)
    after, values = Reading.of(workspace, name), dict[tuple[str, ...], object]()
    was, now = before.component, after.component
    if "data" not in was.settings:
        return []
    if len(now.table.rows) > len(was.table.rows) and now.settings.keys() != was.settings.keys():
        data = component_settings(workspace, name)["data"]
        values["data",] = (data if isinstance(data, dict) else {"file": data}) | {"rows": "designs"}
    lost_back = was.back and not now.back and "back" not in was.settings
    lost_fit = before.dropped and not after.dropped and not workspace.snapshot.assets.column_roles(now).may_drop
    recounted = was.table.count_column != now.table.count_column
    if before.by_parts and (not after.by_parts or lost_back or lost_fit or recounted):
        values["columns",] = before.columns() | ({"count": "none"} if recounted and not was.table.count_column else {})
    if not values:
        return []
    workspace.change(label, {workspace.game_file: choosing(workspace, now, values)}, merge)
    return [f"How its table is read is now written in {workspace.game_file}, so that the same things print."]


def component_settings(workspace: Workspace, component: str) -> dict[str, Any]:
    """Read a component's keys as they are written in game.yaml now."""
    text = read_text(workspace.read(workspace.game_file), workspace.game_file).text
    return yaml_text.get_value(text, ("components", component)) or {}
