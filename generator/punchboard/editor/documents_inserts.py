"""What the Insert menus offer of a game, and the Markdown that shows one of its pieces."""

from keyword import iskeyword

from punchboard.diagnostics import Problem, Report
from punchboard.editor.workspace import Workspace
from punchboard.game.model import Item
from punchboard.language.values import show
from punchboard.text.markup import plain_name
from punchboard.web.messages import JsonObject
from punchboard.zones.catalog import Catalog
from punchboard.zones.model import ZoneView, select
from punchboard.zones.scope import kit_scope

_OPTIONS = ("caption", "width", "wide", "align", "back", "rotate", "pieces", "mark")
"""`picture` takes these for its own options, so they cannot filter by a column."""


def offers(workspace: Workspace, asked: JsonObject) -> JsonObject:
    snapshot, components = workspace.snapshot, []
    for component, stocks in snapshot.stocks.items():
        names = {item.index: plain_name(item.name) for item, _ in reversed(stocks) if not item.is_spare}
        pieces = [{"row": row, "name": name} for row, name in sorted(names.items())]
        components.append({"id": component.id, "zone": component.zone, "title": component.title, "pieces": pieces})
    game = snapshot.game
    return {"components": components, "parameters": list(game.parameters), "setup": "setup" in game.sections}


def piece_call(workspace: Workspace, asked: JsonObject) -> str:
    """Write the call that shows a row's piece. It goes by cells if it can, so that sorting the table is safe."""
    with workspace.drawing() as snapshot:
        component, row = snapshot.game.component(asked["component"]), int(asked["row"])
        boxed = kit_scope(snapshot.game, snapshot.seatings, Report())[component.zone].pieces
        wanted = next((piece for piece in boxed if piece.index == row), None)
        if wanted is None:
            raise Problem("no-match", "that piece is no longer in the game", hint="choose another")
        filters = _filters(wanted, ZoneView(component.zone, Catalog.of([component], None), [boxed]))
    if filters is None:
        return f"picture({component.zone}[{boxed.index(wanted)}])"
    return f"picture({', '.join([component.zone, *(f'{column}={value!r}' for column, value in filters.items())])})"


def _filters(wanted: Item, zone: ZoneView) -> dict[str, str] | None:
    """Choose cells that no other row shares, starting with the name. Return None if another row would come first."""
    filters: dict[str, str] = {}
    left = zone.pieces
    for column in dict.fromkeys(["name", *wanted.values]):
        if all(piece.index == wanted.index for piece in left):
            break
        if column.isidentifier() and not iskeyword(column) and column not in _OPTIONS:
            narrower = filters | {column: show(zone.catalog.reader(column)(wanted))}
            found = select(zone, (), narrower)
            if wanted in found and len(found) < len(left):
                filters, left = narrower, found
    return filters if left[0].index == wanted.index else None
