"""The pictures on one piece that its cells name: where each lies, so that it can be replaced and reframed."""

from punchboard.editor.cards_source import CardsSource
from punchboard.editor.workspace import Workspace
from punchboard.edits import yaml_text
from punchboard.game.model import Item
from punchboard.geometry import Box
from punchboard.language.units import Size
from punchboard.language.values import show
from punchboard.layout import framing
from punchboard.layout.element_map import Placed
from punchboard.layout.face import Face, Picture
from punchboard.web.messages import JsonObject, typed_text


def describe(workspace: Workspace, asked: JsonObject) -> list[JsonObject]:
    found: list[JsonObject] = []
    with workspace.drawing() as snapshot, snapshot.mapping() as (layout, _):
        design = snapshot.design_of(snapshot.key_of(asked["component"], int(asked["row"])))
        if design and design[0].kind in ("card", "tile", "token"):
            (layout.back if asked.get("side") == "back" else layout.front)(*design)
            if layout.maps and layout.maps[0].root:
                for placed in layout.maps[0].root.walk():
                    if placed.part.element.kind == "image" and (column := _column_of(placed, design[1])):
                        found.append(_described(workspace, placed, column, design[1]))
    return found


def _column_of(placed: Placed, item: Item) -> str | None:
    name, phrase = placed.part.content, placed.part.element.content
    cells = {column: show(value).strip() for column, value in item.values.items()}
    mentioned = [column for column in cells if phrase and column in phrase.names and cells[column] in name]
    return next(iter(mentioned or [column for column, cell in cells.items() if name and cell == name]), None)


def _described(workspace: Workspace, placed: Placed, column: str, item: Item) -> JsonObject:
    part, box, cell = placed.part, placed.box, show(item.values[column]).strip()
    before, _, after = part.content.partition(cell) if cell else ("", "", "")
    found: JsonObject = {
        "column": column,
        "before": before,
        "after": after,
        "box": box,
        "transform": placed.turned_to_face,
        "art": None,
    }
    if part.artwork and cell:
        fitted = box.fitted(part.artwork.aspect, framing.covers(part.artwork, box, part.values.get("fit")))
        x, y = part.values.get("focus") or framing.anchor(part.values)
        whole = Face(
            Size(fitted.width, fitted.height), (Picture(part.artwork, Box(0, 0, fitted.width, fitted.height)),)
        )
        found["art"] = {
            "picture": workspace.shown.offer(whole)["picture"],
            "fitted": whole.size,
            "zoom": part.values.get("zoom", 1),
            "x": 100 * part.values.get("x", x),
            "y": 100 * part.values.get("y", y),
        }
    return found


def set_back(workspace: Workspace, asked: JsonObject) -> None:
    """Give every piece of the component this `picture` for its back."""
    source = CardsSource.asked_for(workspace, asked)
    picture = typed_text(asked["picture"])
    edit = source.editing_game(lambda text: yaml_text.set_value(text, (*source.path, "back"), picture))
    workspace.change("Change the back", {workspace.game_file: edit}, asked.get("merge"))
