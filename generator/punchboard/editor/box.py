"""The routes for the game's components and settings."""

from dataclasses import replace
from functools import cache
from typing import Any

from punchboard.diagnostics import Problem, Report
from punchboard.editor import box_components
from punchboard.editor.box_settings import change_settings, put, read_settings, require_unchanged, settings_in
from punchboard.editor.form_wording import choice_label
from punchboard.editor.forms import describe
from punchboard.editor.routing import get, post, upload
from punchboard.editor.workspace import Workspace
from punchboard.edits import yaml_text
from punchboard.edits.yaml_paths import value_at
from punchboard.game.components import KEYS_BY_KIND
from punchboard.game.loading import GAME_KEYS
from punchboard.kit.plan import start_layout
from punchboard.language import schema
from punchboard.language.expressions import Phrase
from punchboard.layout.looks import LOOKS
from punchboard.layout.pieces import table_sides
from punchboard.text.library import FONTS
from punchboard.web.messages import JsonObject

BACKS = ("plain", "stripes", "lattice", "emblem", *(look.back for look in LOOKS))

_GROUPS = ("print", "fonts", "with")
"""A form of its own changes the keys of each of these mappings, which goes when its last key does."""
_ELSEWHERE = ("format", "components", "print")


@cache
def _forms() -> JsonObject:
    keys = {**GAME_KEYS, "fonts": GAME_KEYS["fonts"]._replace(form=FONTS)}
    shown = {name: key for name, key in keys.items() if name not in _ELSEWHERE and key.form.kind != "other"}
    usual = {"kind": "card", "copies": 1, "blanks": 0, "style": "tuck", "front": "Standard"}
    tints = {
        "color": schema.Key(schema.COLOR_NODE, "the colour of its built-in front and back"),
        "icon": schema.Key(schema.scalar(str, kind="icon"), "the icon on its built-in front and back"),
    }
    starters = box_components.STARTERS
    return {
        "game": describe(shown),
        "kinds": {kind: describe(keys, usual) for kind, keys in KEYS_BY_KIND.items()},
        "with": describe(tints),
        "starters": [
            {"name": name, "label": each.label, "doc": each.doc, "icon": each.icon} for name, each in starters.items()
        ],
    }


def _set(workspace: Workspace, asked: JsonObject) -> None:
    """Set the value at `path`, which the page believes to be `was`."""
    path, value = tuple(map(str, asked["path"])), asked["value"]
    if path[0] not in GAME_KEYS or (path[0] == "components" and len(path) < 3):
        raise Problem("bad-request", "this is not a setting of the game", hint="reload the page")

    def change(text: str) -> str:
        settings = settings_in(text, workspace.game_file)
        changes: dict[tuple[str, ...], Any] = {path: value}
        if path[0] == "components":
            others = box_components.consequences(workspace, settings, path[1], path[2], value)
            changes |= {(*path[:2], key): other for key, other in others.items()}
        require_unchanged(value_at(settings, path), asked["was"])
        for place, new in changes.items():
            text = put(text, place, new, value_at(settings, place))
        emptied = len(path) in (2, 4) and path[-2] in _GROUPS and yaml_text.get_value(text, path[:-1]) == {}
        return yaml_text.delete(text, path[:-1]) if emptied else text

    change_settings(workspace, f"Change {str(asked.get('label') or path[-1]).lower()}", change)


def _backs(workspace: Workspace, asked: JsonObject) -> list[JsonObject]:
    """Draw each built-in back as it would be on this component."""
    offered = []
    with workspace.drawing() as snapshot:
        component = snapshot.game.component(asked["component"])
        layout = start_layout(snapshot.game, snapshot.seatings, Report(), draft=True)
        items = [stock.item for stock in snapshot.stocks.get(component, ())] or component.items
        if items:
            for name in BACKS:
                backed = replace(component, back=Phrase(name, component.place))
                if back := table_sides(layout, backed, items[0], snapshot.seatings)[1]:
                    offered.append(
                        {
                            "name": name,
                            "label": choice_label("back", name.removesuffix("-back")),
                            **workspace.shown.offer(back),
                        }
                    )
    return offered


routes = [
    get("/api/box/forms", lambda workspace, asked: _forms()),
    get("/api/box/settings", lambda workspace, asked: read_settings(workspace)),
    get("/api/box/backs", _backs),
    post("/api/box/set", _set),
    post("/api/box/add", box_components.add),
    upload("/api/box/add-table", box_components.add_table),
    post("/api/box/duplicate", box_components.duplicate),
    post("/api/box/rename", box_components.rename),
    post("/api/box/remove", box_components.remove),
]
