"""What a designer says of a board's spaces and links, in a list or in a table."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from punchboard.diagnostics import Place, Problem, Report, plural, quote, suggest
from punchboard.files.reading import Folder
from punchboard.game.boards.model import BoardGraph, BoardSpace, Link
from punchboard.game.boards.plots import Plot
from punchboard.game.sources import SOURCE_KEYS, read_data
from punchboard.language import schema
from punchboard.language.schema import Key
from punchboard.language.values import BLANK, Value, plain, show
from punchboard.language.yaml_nodes import Node
from punchboard.tables.model import DataTable, Row
from punchboard.tables.reading import WORKBOOK_SUFFIXES, table_from_node

MAX_LINKS = 2_000

LISTED = schema.unread({"anyOf": [{"type": "array"}, SOURCE_KEYS["data"].form.json]}, "data")
_LINK_KEYS: schema.Keys = {
    "from": Key(schema.unread({}), "the space at one end", required=True),
    "to": Key(schema.unread({}), "the space at the other", required=True),
    "length": Key(schema.number(0, 1e9), "1 by default"),
    "one_way": Key(schema.FLAG, "whether it leads only from the first to the second"),
    "color": Key(schema.TEXT, "its colour"),
}
_ID_HEADERS = ("space", "hex", "square", "cell", "field", "position", "step", "number", "no", "nr")
_JOINT = re.compile(r"\s*(<?->|→)\s*|\s+([-–—]{1,2})\s+")
_WHOLE_WITH_POINT = re.compile(r"(-?[0-9]+)\.0+")
"""A spreadsheet's number format, or pandas, may write the space 5 as 5.0."""
_RANGE = re.compile(r"(-?[0-9]{1,6})\s*\.\.\s*(-?[0-9]{1,6})")


def read_listed(node: Node, sheets: Sequence[str], folder: Folder, report: Report) -> DataTable:
    """Read a list, or the table that the node names. `sheets` are the names to try, best first, in a workbook."""
    if isinstance(node.value, list) or node.empty:
        return table_from_node(node, report)
    entries = node.value if isinstance(node.value, dict) else {"file": node}
    if "file" not in entries:
        hint = 'start each entry with "- ", as in - { id: B2, name: Well }, or name a table: spaces.csv'
        raise Problem("bad-value", "expected a list or a table's file here", node.place, hint)
    found = Report()
    try:
        # Its rows are not copies, so no count column is looked for.
        table = _read_sheet(node, {"count": Node("none", node.place), **entries}, sheets, folder, found)
        # These headers mean nothing on a card, so the reader doubts that they are headers.
        if any(pair <= {column.name for column in table.columns} for pair in ({"from", "to"}, {"column", "row"})):
            found.ignore.add("unclear-header")
        return table
    finally:
        report.extend(found)


def _read_sheet(
    node: Node, entries: dict[str, Node], sheets: Sequence[str], folder: Folder, report: Report
) -> DataTable:
    """Try each of the sheets by name, since the table reader would choose the one that looks most like cards."""

    def read(settings: dict[str, Node]) -> DataTable:
        return read_data(replace(node, value=settings), folder, report, position="beside file:")

    if "sheet" not in entries and str(entries["file"].value).lower().endswith(WORKBOOK_SUFFIXES):
        for name in dict.fromkeys(name.casefold() for name in sheets if name and not name.isdigit()):
            try:
                return read({**entries, "sheet": Node(name, node.place)})
            except Problem as problem:
                if problem.diagnostic.code != "unknown-sheet":
                    raise
    return read(entries)


def place_of(table: DataTable, row: Row, name: str) -> Place:
    return next((row.place_of(column) for column in table.columns if column.name == name), row.place)


def measure(value: Value) -> str:
    """Return a cell as text to parse. A number is written plainly, however its spreadsheet showed it."""
    return show(value if isinstance(value, str) or "%" in value.text else plain(value))


def addressing(table: DataTable, plots: Sequence[Plot], prefix: str, report: Report) -> tuple[str, ...]:
    """Return the columns by which rows name their spaces. If there are none, rows fill the spaces in order."""
    names = {column.name for column in table.columns}
    if "id" in names:
        return ("id",)
    if {"column", "row"} <= names & plots[0].values.keys():
        return "column", "row"
    return _column_of_ids(table, Index(plots, prefix), report)


def _column_of_ids(table: DataTable, index: "Index", report: Report) -> tuple[str, ...]:
    """Find the column, under whatever header, whose cells are the spaces' ids. A doubtful one gets a warning."""
    doubts, rows = [], table.rows
    columns = sorted(table.columns, key=lambda column: column.name not in _ID_HEADERS)
    if len(columns) < 2 or any(row.count != 1 for row in rows):
        return ()
    for column in columns:
        texts, headed = [show(row.values[column.name]) for row in rows], column.name in _ID_HEADERS
        strays = [(row, text) for row, text in zip(rows, texts, strict=True) if not index.knows(text)]
        mostly_strays = 2 * len(strays) >= len(rows) + headed
        repeats = len(set(filter(None, texts))) < sum(map(bool, texts))
        if mostly_strays or (repeats and not headed):
            continue
        if not headed and not any(map(str.isalpha, "".join(texts))):
            # On a track, any small numbers look like ids.
            shuffled = not strays and texts != [plot.id for plot in index.plots[: len(rows)]]
            if shuffled and len(rows) > 1 and column == table.columns[0] and column.name not in ("x", "y"):
                doubts.append((column, rows[0], "may hold the spaces' numbers", "if it does, call it id"))
        elif strays:
            row, text = strays[0]
            fault = f"there is no space {quote(text)}" if text else "this row has none"
            doubts.append(
                (column, row, f"seems to hold ids, but {fault}", "correct the cell, so that each row finds its space")
            )
        else:
            return (column.name,)
    if doubts:
        column, row, doubt, hint = doubts[0]
        message = f"the rows fill the spaces in order; the column {quote(column.header)} {doubt}"
        report.warn("unclear-id", message, row.place_of(column), hint)
    return ()


def share_out(
    table: DataTable, by: Sequence[str], plots: Sequence[Plot], prefix: str, report: Report
) -> list[list[Row]]:
    """Return the rows that describe each plot. `by` holds the columns that `addressing` chose."""
    shares: list[list[Row]] = [[] for _ in plots]
    if not by:
        free = iter(shares)
        for row in table.rows:
            for _ in range(row.count):
                if (share := next(free, None)) is None:
                    total = sum(row.count for row in table.rows)
                    message = f"{total:,} spaces are listed, but there is room for {plural(len(plots), 'space')}"
                    report.error("too-many-spaces", message, row.place, "add spaces, or remove this row and the rest")
                    return shares
                share.append(row)
        return shares
    index = Index(plots, prefix)
    for row in table.rows:
        with report.catching(place_of(table, row, by[0])):
            if len(by) == 1:
                for at in index.named(show(row.values[by[0]])):
                    shares[at].append(row)
            else:
                shares[index.crossing(table, row)].append(row)
    return shares


class Index:
    """Finds plots by what a designer calls them, with or without their `prefix`."""

    def __init__(self, plots: Sequence[Plot], prefix: str = "") -> None:
        self.plots = plots
        self.ids = {(own + plot.id).casefold(): at for own in (prefix, "") for at, plot in enumerate(plots)}
        self.crossings = {
            (show(plot.values["column"]).casefold(), show(plot.values["row"]).casefold()): at
            for at, plot in enumerate(plots)
            if "column" in plot.values
        }

    def named(self, text: str) -> Iterator[int]:
        """Yield the index of each plot that text such as `B2`, `5, 10, 15` or `3..6` names."""
        if not text:
            raise Problem("missing-key", "this row names no space", hint="give every row an id, or none of them")
        for word in filter(None, map(str.strip, re.split("[,\n]", text))):
            names = map(str, schema.parse_range(word)) if _RANGE.fullmatch(word) else [word]
            for name in names:
                if name.casefold() not in self.ids and (whole := _WHOLE_WITH_POINT.fullmatch(name)):
                    name = whole[1]
                if name.casefold() not in self.ids:
                    hint = f"the spaces run from {self.plots[0].id} to {self.plots[-1].id}"
                    if not name[-1].isdigit():
                        hint += "; a space's own name goes under name"
                    raise Problem("unknown-space", f"there is no space {quote(name)}", hint=hint)
                yield self.ids[name.casefold()]

    def knows(self, text: str) -> bool:
        try:
            return bool(list(self.named(text)))
        except Problem:
            return False

    def crossing(self, table: DataTable, row: Row) -> int:
        column, line = (show(row.values[name]) for name in ("column", "row"))
        if (at := self.crossings.get((column.casefold(), line.casefold()))) is not None:
            return at
        for name, text in ("column", column), ("row", line):
            known = dict.fromkeys(show(plot.values[name]) for plot in self.plots)
            if text.casefold() not in map(str.casefold, known):
                hint = suggest(text, known, f"{name}s")
                raise Problem("unknown-space", f"there is no {name} {quote(text)}", place_of(table, row, name), hint)
        message = f"there is no space in column {quote(column)} of row {quote(line)}"
        raise Problem("unknown-space", message, hint="choose another, or remove this row")


def merged(table: DataTable, rows: Sequence[Row], names: Sequence[str], place: Place, report: Report) -> Row:
    """Merge a space's rows into one that has these columns. Several rows may each give some of its cells."""
    values: dict[str, Value] = dict.fromkeys(names, BLANK)
    places: dict[str, Place] = {}
    for row in rows:
        for name in names:
            if (value := row.values[name]) == "":
                continue
            if name in places and value != values[name]:
                message = f"the {name} {quote(value)} replaces {quote(values[name])}, given at {places[name]}"
                report.warn("repeated-space", message, place_of(table, row, name), "give it once for each space")
            values[name], places[name] = value, place_of(table, row, name)
    return Row(values, 1, rows[0].place if rows else place, cell_places=places)


def read_links(node: Node, spaces: Sequence[BoardSpace], folder: Folder, report: Report) -> list[Link]:
    listed = node.value
    entries = (
        listed if isinstance(listed, list) else _table_entries(read_listed(node, ("links", "roads"), folder, report))
    )
    board, links = BoardGraph(tuple(spaces)), []
    named: dict[str, list[BoardSpace]] = {}
    for space in spaces:
        named.setdefault(show(space.values["name"]).casefold(), []).append(space)
    for entry in entries:
        with report.catching(entry.place):
            for keys in _spelled_out(entry):
                values = schema.read_keys(keys, _LINK_KEYS, report)
                ends = [_end(values.pop(key), board, named, report) for key in ("from", "to") if key in values]
                if len(ends) == 2 and all(ends):
                    if ends[0] == ends[1]:
                        raise schema.bad_value(f"this links {quote(ends[0])} to itself", "name two different spaces")
                    links.append(Link(ends[0], ends[1], place=entry.place, listed=True, **values))
        if len(links) > MAX_LINKS:
            raise Problem("too-large", f"there are more than {MAX_LINKS:,} links", node.place, "use a grid or a track")
    return links


def _end(node: Node, board: BoardGraph, named: Mapping[str, Sequence[BoardSpace]], report: Report) -> str:
    """Return the id of the space with this id or, failing that, this name. Return "" if there is none."""
    text = schema.text_of(node).strip()
    try:
        return board.space(text).id
    except Problem as problem:
        alike = named.get(text.casefold(), ()) if text else ()
        if len(alike) == 1:
            return alike[0].id
        if alike:
            hint = f"use the id of one of them, such as {alike[0].id}"
            report.error("unknown-space", f"{len(alike)} spaces are called {quote(text)}", node.place, hint)
        else:
            report.add(problem.at(node.place).diagnostic)
        return ""


def _table_entries(table: DataTable) -> Iterator[Node]:
    """Yield a mapping for each row of a table of links. Other columns, such as notes, are ignored."""
    names = [column.name for column in table.columns]
    for name in ("from", "to"):
        if table.rows and name not in names:
            hint = "a table of links has the columns from and to, and may have length, one_way and color"
            raise Problem("unknown-column", f'no column "{name}" in {table.file}', Place(table.file, 1), hint)
    for row in table.rows:
        cells = {
            name: (measure if name == "length" else show)(row.values[name]) for name in names if name in _LINK_KEYS
        }
        yield Node({name: Node(text, place_of(table, row, name)) for name, text in cells.items() if text}, row.place)


def _spelled_out(entry: Node) -> Iterator[Node]:
    """Expand `Mill - Inn`, `Mill -> Inn: 2` or `Mill - Inn - Docks` into a mapping for each link."""
    text, more = entry.value, {}
    if isinstance(text, dict):
        if len(text) != 1 or text.keys() & _LINK_KEYS.keys():
            yield entry
            return
        [(text, detail)] = text.items()
        more = detail.value if isinstance(detail.value, dict) else {"length": detail}
    parts = _JOINT.split(text[:10_000]) if isinstance(text, str) else []
    if len(parts) < 4:
        hint = "write it as Mill - Inn, with spaces round the dash; Mill -> Inn is one-way, and Mill - Inn: 2 is longer"
        raise schema.bad_value("this does not name the two ends of a link", hint)
    for start, arrow, end in zip(parts[::3], parts[1::3], parts[3::3], strict=False):
        keys = {"from": start, "to": end, "one_way": str(arrow in ("->", "→"))}
        yield Node({key: Node(value, entry.place) for key, value in keys.items()} | more, entry.place)
