"""The routes of the design canvas."""

import json
from collections.abc import Callable
from typing import Any

from punchboard.diagnostics import Problem
from punchboard.editor import design_actions as actions
from punchboard.editor import design_looks
from punchboard.editor.design_draft import TemplateDraft
from punchboard.editor.design_fields import inspector_fields
from punchboard.editor.design_layers import Address
from punchboard.editor.design_reading import change_design
from punchboard.editor.design_sides import Sources, open_side
from punchboard.editor.design_view import view
from punchboard.editor.routing import get, post
from punchboard.editor.workspace import Conflict, Workspace
from punchboard.language.values import show
from punchboard.layout.keys import Colors
from punchboard.web.messages import JsonObject

Action = Callable[[TemplateDraft, JsonObject, Colors], list[Address] | None]
"""An action changes the draft as the page asked, and returns the layers to select, or None to leave the selection."""


def _subject(asked: JsonObject) -> tuple[str, int, str]:
    return asked["component"], int(asked["row"]), "back" if asked["side"] == "back" else "front"


def _addresses(asked: JsonObject) -> list[Address]:
    return [tuple(address) for address in asked["at"]]


def _boxes(asked: JsonObject) -> dict[Address, Any]:
    return dict(zip(_addresses(asked), asked["boxes"], strict=True))


def _drags(asked: JsonObject) -> list[actions.Drag]:
    return [actions.Drag(**drag | {"at": tuple(drag["at"])}) for drag in asked["drags"]]


_ACTIONS: dict[str, Action] = {
    "place": lambda draft, asked, colors: actions.place(draft, _drags(asked)),
    "set": lambda draft, asked, colors: actions.set_key(draft, _addresses(asked), asked["key"], asked["value"], colors),
    "add": lambda draft, asked, colors: actions.add(draft, tuple(asked["to"]), asked["elements"], colors),
    "delete": lambda draft, asked, colors: actions.delete(draft, _addresses(asked)),
    "duplicate": lambda draft, asked, colors: actions.duplicate(draft, _addresses(asked)),
    "move": lambda draft, asked, colors: actions.move(draft, _boxes(asked), tuple(asked["to"])),
    "wrap": lambda draft, asked, colors: actions.wrap(draft, _boxes(asked), asked["container"]),
    "copy-look": lambda draft, asked, colors: draft.copy_look(),
    "source": lambda draft, asked, colors: draft.replace_text(asked["file"], asked["text"]),
}


def _sources(workspace: Workspace, asked: JsonObject) -> Sources:
    """Read the side's template files, and refuse if they are not the `version` that the page was showing.

    The page names layers by their positions, which hold only for those texts.
    """
    component, row, key = _subject(asked)
    with workspace.drawing() as snapshot:
        side = open_side(snapshot, component, row, key)
    if side.found is None:
        raise Problem("cannot-edit", "this side has no design yet", hint="choose a look for it")
    sources = Sources(workspace, snapshot.game, side)
    if sources.version != asked["version"]:
        raise Conflict("this design has just been changed elsewhere")
    return sources


def edit(workspace: Workspace, asked: JsonObject) -> JsonObject:
    sources = _sources(workspace, asked)
    draft = TemplateDraft(sources.files)
    select = _ACTIONS[asked["action"]](draft, asked, workspace.snapshot.game.colors)
    if sources.is_new and draft.changed:
        if sources.hidden_look:
            draft.copy_look()
        draft.notes.insert(0, f"Your changes to this look are kept in {draft.top}.")
    edits = sources.edits(draft.changed)
    notes = change_design(workspace, asked["component"], str(asked["label"]), edits, asked.get("merge"))
    return {"select": select, "notes": draft.notes + notes, "view": view(workspace, *_subject(asked))}


def _copy(workspace: Workspace, asked: JsonObject) -> list[JsonObject]:
    addresses = [tuple(address) for address in json.loads(asked["at"])]
    return actions.copies(TemplateDraft(_sources(workspace, asked).files), addresses)


def _fullest(workspace: Workspace, asked: JsonObject) -> int:
    """Find the row with the most to print in the columns that the side shows."""
    name, row, key = _subject(asked)
    with workspace.drawing() as snapshot:
        side = open_side(snapshot, name, row, key)
    component, used = side.component, side.found.template.names if side.found else frozenset()
    pictures = {column.name for role, column in component.roles.items() if role in ("art", "icon", "color")}
    names = [column.name for column in component.table.columns if not column.private and column.name not in pictures]
    if not used & {"auto", "item"}:
        names = [name for name in names if name in used] or names
    return max(component.items, key=lambda item: sum(len(show(item.values[name])) for name in names)).index


routes = [
    get("/api/design/view", lambda workspace, asked: view(workspace, *_subject(asked))),
    get("/api/design/fields", lambda workspace, asked: inspector_fields()),
    get("/api/design/copy", _copy),
    get("/api/design/fullest", _fullest),
    get("/api/design/looks", lambda workspace, asked: design_looks.gallery(workspace, *_subject(asked))),
    post("/api/design/look", design_looks.choose),
    post("/api/design/edit", edit),
]
