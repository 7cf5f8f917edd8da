"""Where a component's rows come from: `data:`, `items:` or `combine:`."""

import itertools
import math
from collections.abc import Mapping
from typing import Any

from punchboard.diagnostics import Problem, Report, quote
from punchboard.files.reading import Folder
from punchboard.game.sheet_links import parse_link
from punchboard.language import schema
from punchboard.language.schema import Key
from punchboard.language.values import Value, cell, variable_name
from punchboard.language.yaml_nodes import Node
from punchboard.tables.model import MAX_ROWS, Column, DataTable, Row, TableOptions
from punchboard.tables.reading import OPTION_KEYS, read_table, table_from_node

DATA = schema.record(
    {
        "file": Key(schema.scalar(str, kind="file"), "the table's file", required=True),
        "link": Key(schema.scalar(parse_link, {"type": "string"}), "a Google Sheet that punchboard pull copies to it"),
        **OPTION_KEYS,
    },
    shorthand="file",
)

_COMBINE = schema.described_as(schema.unread({"type": "object"}), schema.map_of(schema.list_of(schema.TEXT)))

SOURCE_KEYS: schema.Keys = {
    "data": Key(
        schema.described_as(schema.unread(DATA.json), DATA), "a table file, alone or with settings for reading it"
    ),
    "items": Key(schema.unread({"type": "array"}, "data"), "the rows, listed here"),
    "combine": Key(_COMBINE, "a row for every combination of these lists or ranges"),
}


def read_source(values: Mapping[str, Any], folder: Folder, report: Report, cautious: bool = True) -> DataTable | None:
    """Read the table that the keys describe, or return None if they give none. See `TableOptions.cautious`."""
    given = [key for key in SOURCE_KEYS if key in values]
    if len(given) > 1:
        message = f"{given[0]} and {given[1]} cannot be used together"
        raise Problem("bad-value", message, values[given[1]].key_place, "keep one, or make two components")
    if "data" in values:
        return read_data(values["data"], folder, report, cautious=cautious)
    if "items" in values:
        return table_from_node(values["items"], report)
    return _combine(values["combine"]) if given else None


def read_data(
    node: Node, folder: Folder, report: Report, position: str | None = None, cautious: bool = True
) -> DataTable:
    """Read the table that the node names. `position` is passed on to `TableOptions`, for its hints."""
    settings = DATA.read(node, report)
    if not settings.get("file"):
        raise Problem("missing-key", "data names no file", node.place, "write it as data: cards.csv")
    name, link = settings.pop("file"), settings.pop("link", None)
    try:
        path = folder.require(name, node.place, "table")
    except Problem as problem:
        if link and problem.diagnostic.code == "missing-file":
            raise Problem("missing-file", str(problem), node.place, "fetch it with: punchboard pull") from None
        raise
    options = TableOptions(**settings, cautious=cautious, place=node.place, position=position)
    return read_table(path, folder.show(path), report, options)


def _choices(node: Node) -> list[Value]:
    """Read one column's values from a range, or from a list in which `2..10` stands for its numbers."""
    values: list[Value] = []
    children = node.value if isinstance(node.value, list) else [node]
    for child in children:
        text = schema.text_of(child)
        if ".." in text and not child.quoted and text[-1].isdigit():
            values += [cell(str(number)) for number in schema.RANGE.read(child, Report())]
        else:
            values.append(cell(text))
        if len(values) > MAX_ROWS:
            break
    if not values or node.empty:
        raise Problem("bad-value", "there is nothing to combine here", node.place, "give a list or a range: 1..4")
    return values


def _combine(node: Node) -> DataTable:
    entries = schema.entries_of(node)
    columns = tuple(Column(header, variable_name(header)) for header in entries)
    names = [column.name for column in columns]
    for column in columns:
        if not column.name or names.count(column.name) > 1:
            place = entries[column.header].key_place
            raise Problem("bad-name", f"a column cannot be called {quote(column.header)} here", place, "rename it")
    if not entries:
        raise Problem("bad-value", "combine is empty", node.place, "list columns, as in rank: 1..13")
    choices = [_choices(child) for child in entries.values()]
    if (total := math.prod(map(len, choices))) > MAX_ROWS:
        message = f"this makes {total:,} combinations; the most is {MAX_ROWS:,}"
        raise Problem("too-large", message, node.place, "shorten the lists")
    place = node.key_place or node.place
    rows = tuple(Row(dict(zip(names, values, strict=True)), 1, place) for values in itertools.product(*choices))
    return DataTable(place.file, columns, rows)
