"""`computed:` columns, which are worked out once as a game loads, and are then like any other column."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from punchboard.diagnostics import Diagnostic, Problem, Report, quote
from punchboard.files.picture_index import PICTURE_NAME
from punchboard.game.columns import make_items
from punchboard.game.contents import item_scope
from punchboard.game.model import Component, Game, Item
from punchboard.game.roles import find_roles
from punchboard.language.expressions import Expression, Scope
from punchboard.language.sandbox import allowance
from punchboard.language.translated import Translated, base_of
from punchboard.language.values import BLANK, Flag, Real, Record, Value, Whole, cell, number, show, variable_name
from punchboard.tables.model import MAX_CELLS, MAX_COLUMNS, MAX_TEXT, Column

MAX_STEPS = 5_000_000
"""A component's computed columns may take this many steps, over all its rows."""
_MOST_REPORTED = 10
"""A column's faults are reported for this many rows."""


def formulas(component: Component) -> dict[str, Expression]:
    """Give each computed column's expression, by the column's name."""
    return {variable_name(header): formula for header, formula in component.settings.get("computed", {}).items()}


def with_computed(component: Component, game: Game, report: Report) -> Component:
    """Add the computed columns to the component's table. Each may use those above it."""
    if not component.settings.get("computed"):
        return component
    with allowance(MAX_STEPS, "computation over all the rows"):
        return _with_computed(component, game, report)


def _with_computed(component: Component, game: Game, report: Report) -> Component:
    table, (scope, varying) = component.table, _steady_scope(game)
    if len(table.rows) * len(component.settings["computed"]) > MAX_CELLS:
        raise Problem("too-large", f"this would compute more than {MAX_CELLS:,} cells", hint="use fewer columns")
    if len(table.columns) + len(component.settings["computed"]) > MAX_COLUMNS:
        message = f"with those that are computed, this has more than {MAX_COLUMNS:,} columns"
        raise Problem("too-large", message, hint="use fewer columns")
    values = [dict(row.values) for row in table.rows]
    items = [replace(item, values=own) for item, own in zip(component.items, values, strict=True)]
    columns, faults = list(table.columns), list[tuple[Item, Column, Problem]]()
    length = 0
    for header, formula in component.settings["computed"].items():
        column, taken = Column(header, variable_name(header)), {each.name for each in columns}
        _check(column, formula, taken, varying - taken)
        for item, own in zip(items, values, strict=True):
            try:
                own[column.name] = _as_cell(formula.evaluate(item_scope(item, scope)))
            except Problem as problem:
                if problem.diagnostic.code in ("unknown-column", "unknown-function", "too-large"):
                    raise problem.at(formula.place) from None
                own[column.name] = BLANK
                faults.append((item, column, problem))
            if (length := length + len(show(own[column.name]))) > MAX_TEXT:
                message = f"with {quote(header)}, the computed columns are far too long: over {MAX_TEXT // 10**6} MB"
                raise Problem("too-large", message, formula.place, "shorten them")
        columns.append(column)
    for column in columns[len(table.columns) :]:
        met = [(item, fault) for item, at, fault in faults if at == column and _prints(item, component, game)]
        for item, fault in met[:_MOST_REPORTED]:
            report.add(_in_row(fault, item, column))
    rows = tuple(replace(row, values=own) for row, own in zip(table.rows, values, strict=True))
    table = replace(table, columns=tuple(columns), rows=rows)
    added = {role: column for role, column in find_roles(table).items() if column not in component.table.columns}
    roles = added | dict(component.roles) | {role: column for role, column in added.items() if column.name == role}
    return replace(component, table=table, roles=roles, items=make_items(component.id, table, roles))


def computed_in_language(component: Component, game: Game) -> Component:
    """Work a translated component's computed text out again, from the translated cells and `game`'s tables."""
    if not (computed := formulas(component)):
        return component
    (scope, _), items = _steady_scope(game), []
    named = component.roles.get("name")
    for item in component.items:
        values, name = dict(item.values), item.name
        for column, formula in computed.items():
            if column not in (item.sources or ()):
                values[column] = _translated(values[column], formula, item_scope(replace(item, values=values), scope))
        if named and named.name in computed and isinstance(values[named.name], Translated):
            name = values[named.name]
        items.append(replace(item, values=values, name=name))
    return replace(component, items=tuple(items))


def _translated(base: Value, formula: Expression, scope: Scope) -> Value:
    if not isinstance(base, str) or isinstance(base, Flag) or base is BLANK:
        return base  # A translation changes what is printed, never a number or a truth.
    try:
        text = show(formula.evaluate(scope)).strip()
    except Problem:
        return base  # The fault was reported when the row was first worked out.
    if PICTURE_NAME.fullmatch(base):
        return cell(text)
    return base if text == base else Translated(text, base[:])


def _steady_scope(game: Game) -> tuple[dict[str, Any], set[str]]:
    """Return the names that are the same at every seating, and then those that are not."""
    first, *others = (game.scope(seating) for seating in game.seatings)
    names = [*game.parameters, *game.seatings[0].variables()]
    varying = {name for name in names if any(show(other[name]) != show(first[name]) for other in others)}
    return {name: value for name, value in first.items() if name not in varying}, varying


def _check(column: Column, formula: Expression, taken: set[str], varying: set[str]) -> None:
    if column.name in taken or column.name in ("", "count"):
        hint = "multiply the counts with copies:" if column.name == "count" else "give it a name that no column has"
        raise Problem("bad-name", f"a computed column cannot be called {quote(column.header)}", formula.place, hint)
    if used := sorted(formula.names & varying):
        message = f"{quote(column.header)} cannot use {used[0]}, which depends on who is playing"
        hint = "a piece is the same at every seating; work this out in the check, setup step or rule that needs it"
        raise Problem("bad-value", message, formula.place, hint)


def _as_cell(value: object) -> Value:
    if isinstance(value, Flag | Whole | Real):
        return value
    if isinstance(value, bool):
        return Flag(show(value), value)
    if isinstance(value, int | float):
        return number(value, show(value))
    if isinstance(value, Record | Mapping):
        raise Problem("bad-value", "this is a whole row, not a value", hint="choose a column, as in lookup(...).motto")
    return cell(show(list(value) if isinstance(value, Iterator) else base_of(value)).strip())


def _prints(item: Item, component: Component, game: Game) -> bool:
    """Tell whether any seating keeps the row. A fault in a row that is never printed is not reported."""
    if not item.row.count or not component.where:
        return bool(item.row.count)
    try:
        return any(
            component.where.evaluate(item_scope(item, game.scope(seating)) | seating.variables())
            for seating in game.seatings
        )
    except Problem:
        return True


def _in_row(problem: Problem, item: Item, column: Column) -> Diagnostic:
    found = problem.diagnostic
    message = f"{quote(item.name, 40)}: cannot compute {column.header}: {found.message}"
    return replace(found, message=message, place=item.row.place)
