"""A setting such as `cards:Knight.cost` names one cell of a table, and changes it as the game loads."""

from collections.abc import Mapping
from dataclasses import replace

from punchboard.diagnostics import Problem, Report, quote, suggest
from punchboard.game.columns import make_items
from punchboard.game.model import Component, Item
from punchboard.language import schema
from punchboard.language.values import Flag, Value, cell, number, show, variable_name
from punchboard.tables.model import MAX_COPIES, Column


def table_named(name: str) -> str | None:
    """Return the component or table that a cell's name starts with, or None if this is not a cell's name."""
    table, colon, _ = name.partition(":")
    return variable_name(table) if colon else None


def find_cell(name: str, items: tuple[Item, ...]) -> tuple[Item, Column]:
    """Find the row, by its id or its name, and then the column."""
    table, _, rest = name.partition(":")
    row, dot, header = (part.strip() for part in rest.rpartition("."))
    if not (row and dot and header):
        hint = "name the component, the row and the column, as in cards:Knight.cost"
        raise Problem("bad-option", f"{quote(name)} does not name a cell", hint=hint)
    found = [item for item in items if item.id == row] or [item for item in items if item.name == row]
    found = found or [item for item in items if row.casefold() in (item.id.casefold(), item.name.casefold())]
    if not found:
        hint = suggest(row, dict.fromkeys(item.name for item in items), "rows")
        raise Problem("bad-option", f"{table} has no row called {quote(row)}", hint=hint)
    if len(found) > 1:
        hint = "give each its own id in a column called id, and use that"
        raise Problem("bad-option", f"{len(found)} rows of {table} are called {quote(row)}", hint=hint)
    columns = {column.name: column for column in found[0].table.columns}
    if variable_name(header) not in columns:
        hint = suggest(variable_name(header), columns, "columns")
        raise Problem("bad-option", f"{table} has no column {quote(header)} to change", hint=hint)
    return found[0], columns[variable_name(header)]


def with_cells(component: Component, settings: Mapping[str, object], report: Report) -> Component:
    """Change those of the cells that are this component's. Its computed columns must not have been added yet."""
    own = {name: show(value).strip() for name, value in settings.items() if table_named(name) == component.zone}
    if not own:
        return component
    rows = list(component.table.rows)
    for name, text in own.items():
        with report.catching():
            item, column = find_cell(name, component.items)
            is_count, row = column == component.table.count_column, rows[item.index]
            try:
                count = schema.parse_whole(text, 0, MAX_COPIES) if is_count else row.count
                value = _like(row.values[column.name], text)
            except Problem as problem:
                hint = problem.diagnostic.hint
                raise Problem("bad-option", f"{name} cannot be {quote(text)}", hint=hint) from None
            rows[item.index] = replace(row, values={**row.values, column.name: value}, count=count)
    table = replace(component.table, rows=tuple(rows))
    return replace(component, table=table, items=make_items(component.id, table, component.roles))


def _like(old: Value, text: str) -> Value:
    """Read the text as a value of the kind that the cell holds now."""
    if isinstance(old, Flag):
        return Flag(text, schema.parse_flag(text))
    return cell(text) if isinstance(old, str) else number(schema.parse_number(text), text)
