"""Draws a row with cells that are not saved yet, so that a keystroke shows without waiting for the game to reload."""

import json
from dataclasses import replace

from punchboard.editor.workspace import Workspace
from punchboard.game.model import Component
from punchboard.language.values import Value, cell
from punchboard.tables.cells import tidy
from punchboard.web.messages import JsonObject


def draw(workspace: Workspace, asked: JsonObject) -> JsonObject | None:
    """Describe one side of the row, with `cells` in place of its own. The result is None if that cannot be drawn."""
    cells = {str(name): tidy(str(text)) for name, text in dict(json.loads(asked["cells"])).items()}
    with workspace.drawing() as snapshot:
        design = snapshot.design_of(snapshot.key_of(asked["component"], int(asked["row"])))
        if design is None or design[0].kind == "supply" or any(name in design[0].expand for name in cells):
            return None
        component, item = design
        values = {**item.values, **{name: _value(component, name, text) for name, text in cells.items()}}
        sides = snapshot.unsaved_sides(component, replace(item, values=values))
        faces = () if sides.failed else sides.faces[asked.get("side") == "back" :]
        return workspace.shown.offer(faces[0]) if faces else None


def _value(component: Component, name: str, text: str) -> Value:
    """Read typed text as a cell. Whether `no` is false depends on the column, so a cell with that text is reused."""
    known = (row.values[name] for row in component.table.rows if name in row.values)
    return next((value for value in known if str(value) == text), cell(text))
