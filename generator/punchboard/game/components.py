"""Reading one entry of `components:`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from punchboard.diagnostics import Place, Problem, Report, capital, listing, quote, suggest
from punchboard.files.reading import Folder
from punchboard.game.boards.keys import BOARD_KEYS
from punchboard.game.columns import COLUMN_KEYS, make_items, read_with_choices
from punchboard.game.model import Component
from punchboard.game.roles import find_roles
from punchboard.game.sources import SOURCE_KEYS, read_source
from punchboard.geometry import regular_size
from punchboard.language import schema
from punchboard.language.expressions import Expression, Phrase, Scope
from punchboard.language.schema import Key
from punchboard.language.templated_data import TEMPLATE_VALUES
from punchboard.language.units import PAPERS, PIECE_SIZES, Size, parse_mm, parse_size
from punchboard.language.values import cell, variable_name
from punchboard.language.yaml_nodes import Node
from punchboard.tables.model import MAX_COPIES, Column, DataTable, Row
from punchboard.tables.options import OPTION_KEYS

_DEFAULT_SIZES = {
    "card": PIECE_SIZES["poker"],
    "tile": Size(40, 40),
    "token": Size(20, 20),
    "board": Size(265, 190),
    "standee": Size(25, 35),
    "box": Size(0, 0),
    "supply": Size(0, 0),
}
KINDS = tuple(_DEFAULT_SIZES)


_COUNTED: schema.Keys = {
    "kind": Key(schema.choice(*KINDS), f"{listing(KINDS, 'or')}; card by default"),
    "title": Key(schema.TEXT, "its name in lists and on sheets"),
    **SOURCE_KEYS,
    "columns": Key(schema.record(COLUMN_KEYS), "which column is the name, the text, the art and so on"),
    "computed": Key(schema.map_of(schema.EXPRESSION), "more columns, each worked out from the others"),
    "per": Key(schema.choice("player", "team"), "repeat it in each player's or team's colour"),
    "where": Key(schema.EXPRESSION, "keep only the rows for which this holds"),
    "copies": Key(schema.EXPRESSION, "multiply each row's count by this"),
    "expand": Key(schema.list_of(schema.unread({"type": "string"}), lone=True), "columns whose cells take {{ }}"),
}
_FRONT: schema.Keys = {
    "front": Key(schema.TEMPLATE, "the template for the front; automatic by default"),
    "with": Key(TEMPLATE_VALUES, "values for its templates, such as a color or an icon"),
}
_SIZE: schema.Keys = {
    "size": Key(schema.size(parse_size, PIECE_SIZES | PAPERS), "a name such as poker, 63 x 88 mm, or one length")
}
_BACK: schema.Keys = {"back": Key(schema.TEMPLATE, "the template or picture for the back")}
_PIECE: schema.Keys = {
    **_COUNTED,
    **_SIZE,
    "shape": Key(schema.choice("rect", "square", "circle", "hex", "hex-flat"), "its outline"),
    **_FRONT,
    **_BACK,
    "blanks": Key(schema.whole(0, MAX_COPIES), "spares to write on"),
}
_OVERFLOW: schema.Keys = {
    "overflow": Key(schema.choice("error", "continue"), "whether text that does not fit carries on to a further card")
}
_ORIENTATION: schema.Keys = {"orientation": Key(schema.PHRASE, "portrait or landscape, for each row's front")}
_BOX: schema.Keys = {
    "holds": Key(
        schema.list_of(schema.unread({"type": "string"}, "component"), lone=True), "what goes in it", required=True
    ),
    "style": Key(schema.choice("tuck", "wrapper"), "a tuck box (the default), or a pocket folded round the cards"),
    "pieces": Key(schema.whole(1, MAX_COPIES), "how many cards it holds, if not all of them"),
    "thickness": Key(schema.scalar(parse_mm, kind="length"), "of one card, with its sleeve if any"),
    "size": Key(_SIZE["size"].form, "of one card in its sleeve, if they are sleeved"),
}
KEYS_BY_KIND: Mapping[str, schema.Keys] = {
    "card": {**_PIECE, **_OVERFLOW, **_ORIENTATION},
    "tile": _PIECE,
    "token": _PIECE,
    "board": {**_COUNTED, **_SIZE, **_FRONT, **_BACK, **BOARD_KEYS},
    "standee": {**_COUNTED, **_SIZE, **_FRONT, **_BACK},
    "box": {**_COUNTED, **_FRONT, **_BACK, **_BOX},
    "supply": _COUNTED,
}
_GUESSES = {
    **dict.fromkeys(("count", "quantity", "qty", "number", "amount"), 'did you mean "copies"?'),
    **dict.fromkeys(("file", "csv", "table", "source"), 'did you mean "data"?'),
    **dict.fromkeys(("template", "face", "image"), 'did you mean "front"?'),
    **{key: f"write data: {{ file: ..., {key}: ... }}" for key in OPTION_KEYS if key != "count"},
    **{key: f"write with: {{ {key}: ... }}" for key in ("color", "icon", "text")},
    "colour": "write with: { color: ... }",
}
_STRAY_ROWS = ("totals-row", "heading-row", "stray-rows")
_USES_ANY_ROW = {"front", "back", "where", "copies"}


def read_component(
    name: str, node: Node, scope: Scope, folder: Folder, report: Report, has_logic: bool = True
) -> Component:
    """`has_logic` says that the game has checks, a setup or rules, which may rely on any row of a table."""
    place, entries = node.key_place or node.place, schema.entries_of(node)
    kind = _COUNTED["kind"].form.read(entries["kind"], report) if "kind" in entries else "card"
    values = schema.read_keys(node, KEYS_BY_KIND[kind], report, _GUESSES)
    if "per" in values and values["per"] + "s" not in scope:
        message = f"per: {values['per']} needs the game to set {values['per']}s"
        hint = "add players: 2..4" if values["per"] == "player" else "add teams: { count: 2, size: 2..3 }"
        report.error("bad-value", message, entries["per"].place, f"{hint} at the top of game.yaml")
        del values["per"]
    shape = values.get("shape", "circle" if kind == "token" and len(set(values.get("size", ()))) < 2 else "rect")
    size = _outline_size(shape, values.get("size"), kind, entries.get("size", node).place)
    title = values.get("title") or _title(name, kind)
    called = values.get("title") or _title(name, "")
    if kind == "box" and set(called.lower().split()) <= {"tuck", "box", "tuckbox"}:
        called = scope["title"]
    cautious = has_logic or kind in ("board", "supply") or not _USES_ANY_ROW.isdisjoint(values)
    table = _table(values, scope, folder, report, cautious) or _lone_row(called, place)
    roles = find_roles(table)
    if "combine" in values:
        roles = {role: column for role, column in roles.items() if role != "name" or len(table.columns) == 1}
        if kind in ("tile", "token"):
            roles = _with_type(roles, table)
    items, board = make_items(name, table, roles), None
    if kind == "board":
        from punchboard.game.boards.reading import read_board

        board = read_board(values, node, size, scope, folder, report, name)
    return Component(
        name,
        kind,
        title,
        place,
        "rect" if shape == "square" else shape,
        size,
        table,
        roles,
        items,
        front=values.get("front") or (Phrase("wrapper", place) if values.get("style") == "wrapper" else None),
        back=values.get("back"),
        template_values={variable_name(key): value for key, value in values.get("with", {}).items()},
        per=values.get("per"),
        where=values.get("where"),
        copies=values.get("copies"),
        blanks=values.get("blanks", 0),
        expand=tuple(_columns(values.get("expand", []), table, report)),
        board=board,
        settings=values,
    )


def _table(values: Mapping[str, Any], scope: Scope, folder: Folder, report: Report, cautious: bool) -> DataTable | None:
    """Read the table. A heading or a row of totals that `where` drops will not print, and so earns no warning."""

    def read(count: str | None, problems: Report) -> DataTable | None:
        return read_source(_counted_by(count, values), folder, problems, cautious)

    found, table = Report(), None
    try:
        table = read_with_choices(read, values.get("columns", {}), found)
    finally:
        for diagnostic in found:
            if table and "where" in values and diagnostic.code in _STRAY_ROWS:
                rows = (row for row in table.rows if row.place == diagnostic.place)
                if any(_drops(values["where"], row, scope) for row in rows):
                    continue
            report.add(diagnostic)
    return table


def _counted_by(header: str | None, values: Mapping[str, Any]) -> Mapping[str, Any]:
    """Pass a count that was chosen under `columns:` on to `data:`, where the table's reader looks for it."""
    if header is None or "data" not in values:
        return values
    data = values["data"]
    entries = data.value if isinstance(data.value, dict) else {"file": data}
    return {**values, "data": replace(data, value={**entries, "count": Node(header, data.place)})}


def _drops(where: Expression, row: Row, scope: Scope) -> bool:
    try:
        return not where.evaluate({**scope, **row.values})
    except Problem:
        return False


def _with_type(roles: dict[str, Column], table: DataTable) -> dict[str, Column]:
    """Make the first combined list of words the pieces' type, whatever it is called, so that it gives them colours."""
    for column in table.columns:
        if column not in roles.values() and all(isinstance(row.values[column.name], str) for row in table.rows):
            return {"type": column} | roles
    return roles


def _title(name: str, kind: str) -> str:
    """Make a title: `fruit` of kind card is `Fruit cards`, while `plots` and `action_cards` need no more words."""
    words = " ".join(name.replace("_", " ").replace("-", " ").split())
    if kind in ("card", "tile", "token", "standee") and not words.lower().endswith(("s", kind, "deck")):
        words += f" {kind}s"
    return capital(words)


def _lone_row(name: str, place: Place) -> DataTable:
    return DataTable(place.file, (Column("name", "name"),), (Row({"name": cell(name)}, 1, place),))


def _outline_size(shape: str, given: Size | None, kind: str, place: Place) -> Size:
    """A hexagon's size is across its flats, and a circle's is its diameter."""
    size = given or _DEFAULT_SIZES[kind]
    if shape == "rect":
        return size
    if given and given.width != given.height:
        hint = "give one length, such as 40 mm" + (" (across the flats)" if shape.startswith("hex") else "")
        raise Problem("bad-value", f"a {shape} cannot be {given}", place, hint)
    return Size(*regular_size(shape, size.width))


def _columns(nodes: list[Node], table: DataTable, report: Report) -> list[str]:
    known, names = [column.name for column in table.columns], []
    for node in nodes:
        if (name := variable_name(schema.text_of(node))) in known:
            names.append(name)
        else:
            message = f"no column {quote(node.value)} in {table.file}"
            report.error("unknown-column", message, node.place, suggest(name, known, "columns"))
    return names
