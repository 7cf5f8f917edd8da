"""The keys of a board's grids, tracks and maps."""

from collections.abc import Mapping

from punchboard.diagnostics import Problem, Report, quote
from punchboard.game.boards.data import LISTED
from punchboard.game.boards.model import MAX_SPACES
from punchboard.game.boards.plots import SHAPES
from punchboard.language import schema
from punchboard.language.expressions import Expression, Scope
from punchboard.language.schema import Key
from punchboard.language.units import Length, parse_length, parse_mm, parse_size
from punchboard.language.values import Value, cell, show
from punchboard.language.yaml_nodes import Node


def _area(node: Node, report: Report) -> list[Length]:
    if not isinstance(node.value, list) or len(node.value) != 4:
        raise schema.bad_value("an area has four values", "write it as [x, y, width, height]")
    return [schema.scalar(parse_length).read(child, report) for child in node.value]


def quantity(expression: Expression, scope: Scope, least: int) -> int:
    return _whole(expression.evaluate(scope), expression, least)


def _whole(value: object, expression: Expression, least: int) -> int:
    try:
        return schema.parse_whole(show(value), least, MAX_SPACES)
    except Problem as problem:
        if isinstance(value, str) and expression.names:
            hint = "one board serves every number of players, so use a fixed number, such as game.max_players"
            message = f"{quote(expression.source)} gives {quote(value)}, not one number"
            raise Problem("bad-value", message, expression.place, hint) from None
        raise problem.at(expression.place) from None


def headings(node: Node, scope: Scope) -> list[Value] | int:
    """Read a grid's columns or rows from a list, a range, or an expression that gives a list or a number."""
    found: object
    if isinstance(node.value, list):
        found = [schema.text_of(child) for child in node.value]
    elif ".." in (text := schema.text_of(node)):
        found = schema.RANGE.read(node, Report())
    elif not isinstance(found := (expression := Expression(text, node.place)).evaluate(scope), list | tuple | range):
        return _whole(found, expression, 1)
    assert isinstance(found, list | tuple | range)
    if not found:
        raise Problem("bad-value", "there are no headings here", node.place, "list some, or give a number")
    return [cell(show(heading)) for heading in found]


_NAMES = schema.list_of(schema.unread(schema.SCALAR_JSON), lone=True)
_REGION: schema.Keys = {
    "title": Key(schema.TEXT, "a heading above it"),
    "area": Key(schema.Form(_area, {"type": "array"}, "box"), "[x, y, width, height] of the board that it fits into"),
    "shape": Key(schema.choice(*SHAPES), "the outline of its spaces"),
    "size": Key(schema.size(parse_size, ()), "of one space; as large as fits by default"),
    "spaces": Key(LISTED, "what is on its spaces: a list, or a table file"),
    "expand": Key(_NAMES, "columns of its spaces whose cells take {{ }}"),
    "template": Key(schema.TEMPLATE, "the template for its spaces; automatic by default"),
    "prefix": Key(schema.TEXT, "put before its spaces' ids, to tell them from others on the board"),
}
_REGULAR: schema.Keys = {
    **_REGION,
    "gap": Key(schema.scalar(parse_mm, kind="length"), "between its spaces"),
    "labels": Key(schema.FLAG, "false leaves out its numbers or coordinates"),
}
_SIDE = schema.unread({"type": ["integer", "string", "array"]})
REGION_KEYS: Mapping[str, schema.Keys] = {
    "grid": {
        "columns": Key(_SIDE, "how many across, or a list of headings"),
        "rows": Key(_SIDE, "how many down, or a list of headings"),
        "radius": Key(schema.EXPRESSION, "for a hexagon of hexes, the rings round the middle one"),
        "diagonals": Key(schema.FLAG, "whether spaces that meet at a corner are neighbours"),
        "omit": Key(_NAMES, "spaces to leave out"),
        **_REGULAR,
    },
    "track": {
        "length": Key(schema.EXPRESSION, "the number of spaces"),
        "path": Key(schema.choice("straight", "winding", "loop", "ring"), "how it runs; winding by default"),
        "start": Key(schema.whole(-MAX_SPACES, 1_000_000), "the number of its first space; 1 by default"),
        "columns": Key(schema.whole(1, MAX_SPACES), "spaces across a winding track or a loop"),
        "one_way": Key(schema.FLAG, "whether pieces only move onward"),
        **_REGULAR,
    },
    "map": {**_REGION, "spaces": Key(LISTED, "its places: a list, or a table file", required=True)},
}


def _regions(kind: str, doc: str) -> Key:
    one = schema.keys_json(REGION_KEYS[kind])
    short = [schema.SCALAR_JSON] * (kind != "grid")
    form = schema.unread({"anyOf": [one, {"type": "array", "items": one}, *short]})
    region = schema.record(REGION_KEYS[kind], {"track": "length", "map": "spaces"}.get(kind))
    return Key(schema.described_as(form, schema.list_of(region)), doc)


BOARD_KEYS: schema.Keys = {
    "grid": _regions("grid", "a grid of squares or hexes, or a list of grids"),
    "track": _regions("track", "a line of numbered spaces, or a list of tracks"),
    "map": _regions("map", "named places, or a list of maps"),
    "links": Key(LISTED, "ways between spaces, such as Mill - Inn: a list, or a table file"),
}
