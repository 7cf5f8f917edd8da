"""Describes a component's table to the page: its cells as typed, and what each row and column is to the game."""

from collections.abc import Sequence

from punchboard.diagnostics import Problem
from punchboard.editor.cards_source import CardsSource
from punchboard.editor.workspace import Workspace
from punchboard.edits.open_table import OpenRow
from punchboard.edits.yaml_table import YamlTable
from punchboard.game.columns import PARTS
from punchboard.game.model import Component
from punchboard.language.values import show
from punchboard.tables.model import Column
from punchboard.web.messages import JsonObject


def describe(workspace: Workspace, asked: JsonObject) -> JsonObject:
    with workspace.live.loading:
        source = CardsSource.asked_for(workspace, asked)
        component, stocks = source.component, workspace.snapshot.stocks.get(source.component, ())
        table, opened, reason = component.table, None, None
        try:
            data = workspace.read(source.file)
            if not (reason := source.why_read_only(data)):
                opened = source.open(data)[1]
        except Problem:
            reason = "unusual"
    columns: Sequence[Column] = opened.columns if opened else table.columns
    rows = opened.rows if opened else _as_read(component)
    items = _items_of(rows, component) if opened else list(range(len(rows)))
    own = [_counterpart(column, component) for column in columns]
    # The game may have columns that the file does not, such as those under `computed:`.
    added = [column for column in table.columns if column not in own]
    copies = [0] * len(table.rows)
    for item, number in stocks:
        if not item.is_spare:
            copies[item.index] += number
    return {
        "file": source.file,
        "readOnly": reason,
        "freeColumns": not isinstance(opened, YamlTable),
        "parts": [part for part in PARTS if part != "count" or "data" in component.settings],
        "columns": [
            *(_column(column, known, component) for column, known in zip(columns, own, strict=True)),
            *(_column(column, column, component) | {"computed": True} for column in added),
        ],
        "rows": [
            [*row.cells, *("" if item is None else show(table.rows[item].values[c.name]) for c in added)]
            for row, item in zip(rows, items, strict=True)
        ],
        "numbers": [row.number for row in rows],
        "lines": [row.place.line for row in rows],
        "items": items,
        "copies": [0 if item is None else copies[item] for item in items],
    }


def _as_read(component: Component) -> list[OpenRow]:
    columns, rows = component.table.columns, []
    for number, row in enumerate(component.table.rows, 1):
        cells = [show(row.values[column.name]) for column in columns]
        rows.append(OpenRow(cells, row.place, int(row.cell_pattern.rpartition("}")[2]) if row.cell_pattern else number))
    return rows


def _items_of(rows: Sequence[OpenRow], component: Component) -> list[int | None]:
    """Find which row of the game's table each row of the file became. Empty rows and headings became none."""
    waiting: dict[tuple[int | None, int | None], list[int]] = {}
    for index, row in enumerate(component.table.rows):
        waiting.setdefault((row.place.line, row.place.column), []).append(index)
    found = (waiting.get((row.place.line, row.place.column)) for row in rows)
    return [indexes.pop(0) if indexes else None for indexes in found]


def _counterpart(column: Column, component: Component) -> Column | None:
    """Find the game's column for one of the file's. A translation has none."""
    alike = (own for own in component.table.columns if own.letter == column.letter)
    return next((own for own in alike if column.letter or own.name == column.name), None)


def _column(column: Column, known: Column | None, component: Component) -> JsonObject:
    return {
        "header": column.header,
        "name": known.name if known else column.name,
        "letter": column.letter,
        "index": component.table.columns.index(known) if known else None,
        "part": component.parts.get(known) if known else None,
        "why": component.left_off.get(known) if known else None,
        "computed": False,
    }
