"""Linting reads an expression without running it, so that a mistake in a rarely taken branch is still found."""

import re
from collections.abc import Iterator
from functools import lru_cache

from jinja2 import nodes

from punchboard.diagnostics import Problem, Report, nearest, quote, suggest
from punchboard.game.boards.model import spaces_hint
from punchboard.language.expressions import Expression, Scope, functions, parse_expression
from punchboard.language.values import variable_name
from punchboard.zones.catalog import Catalog
from punchboard.zones.model import ZoneView, formula, is_column, warn_of_absent_values
from punchboard.zones.scope import FUNCTIONS

_OF_SPACES = ("at", "connected", "distance", "farthest", "neighbors", "spaces", "touching")
_NOT_OF_ZONES = ("divisible", "falling", "rising", "spread")


def tree_of(source: str) -> nodes.Node:
    """Parse an expression under an extra root node, since `find_all` skips the node that it starts from."""
    return nodes.Tuple([parse_expression(source)], "load")


def calls(tree: nodes.Node) -> Iterator[tuple[str, nodes.Call]]:
    for call in tree.find_all(nodes.Call):
        if isinstance(call.node, nodes.Name):
            yield variable_name(call.node.name), call


@lru_cache(maxsize=1024)
def mentions(source: str, sizes: bool = True) -> frozenset[str]:
    """Return the names that an expression may use, those in quoted formulas included.

    Without `sizes`, a zone that is only counted, as in `count(deck)`, is left out.
    """
    tree, skipped, formulas = tree_of(source), set(), []
    for function, call in calls(tree):
        skipped.add(id(call.node))
        if not sizes and function in ("count", "len") and len(call.args) == 1 and not call.kwargs:
            skipped.add(id(call.args[0]))
        for argument in call.args:
            texts = [argument] if isinstance(argument, nodes.Const) else argument.find_all(nodes.Const)
            formulas += [text.value for text in texts if isinstance(text.value, str) and not text.value.isidentifier()]
    names = [name.name for name in tree.find_all(nodes.Name) if id(name) not in skipped]
    return frozenset(map(variable_name, names + re.findall(r"\w+", " ".join(formulas))))


def lint_expression(
    expression: Expression, scope: Scope, report: Report, rows: Catalog | None = None, zone_hint: str | None = None
) -> bool:
    """Report an expression's unknown names, functions and columns, and return whether it has no errors.

    With `rows`, the expression is about one of those rows, so their columns are names too. `zone_hint` is the hint for
    an unknown zone whose name is not close to a known one.
    """
    own, tree = Report(), tree_of(expression.source)
    columns = {"item": None, "name": None, "component": None, **rows.blanks} if rows else {}
    explained: set[str] = set()
    for function, call in calls(tree):
        with own.catching(expression.place):
            (key,) = functions({function: str})
            if key not in scope:
                Expression(f"{function}()", expression.place).evaluate(scope)
            if key in FUNCTIONS and function not in _NOT_OF_ZONES and call.args:
                _lint_call(function, call, expression, {**scope, **columns}, explained, own, zone_hint)
    if rows:
        for compared in tree.find_all(nodes.Compare):
            if isinstance(compared.expr, nodes.Name) and (column := rows.find(compared.expr.name)):
                with own.catching(expression.place):
                    _refuse_bare_value(compared.ops[0].expr, column, rows, {**scope, **columns}, explained)
    for name in sorted(expression.names - scope.keys() - columns.keys() - explained):
        with own.catching(expression.place):
            if name in ("player", "team"):
                raise Problem("unknown-name", f"there is no one {name} here", hint=f"add each: {name}")
            if rows and name not in ("players", "teams"):
                rows.column(name)
            Expression(name, expression.place).evaluate(scope)
    if rows:
        warn_of_absent_values(expression, rows)
    report.extend(own)
    return not own.failed


def _lint_call(
    function: str,
    call: nodes.Call,
    expression: Expression,
    scope: Scope,
    explained: set[str],
    report: Report,
    zone_hint: str | None,
) -> None:
    """Check a call's zone, columns and formulas. Unknown names that it reports are added to `explained`."""
    if not isinstance(first := call.args[0], nodes.Name):
        return
    if (name := variable_name(first.name)) not in scope:
        explained.add(name)
        zones = [key for key, value in scope.items() if isinstance(value, ZoneView)]
        hint = zone_hint if zone_hint and not nearest(name, zones) else suggest(name, zones, "zones here")
        raise Problem("unknown-zone", f"there is no zone {quote(first.name)}", hint=hint)
    if not isinstance(zone := scope[name], ZoneView) or function in _OF_SPACES:
        return
    catalog = zone.catalog
    # The later arguments of found_in are about its other zone.
    about_zone = call.args[1:2] if function == "found_in" else call.args[1:]
    for argument in about_zone:
        for inner in nodes.Tuple([argument], "load").find_all(nodes.Name):
            if (column := variable_name(inner.name)) not in scope and catalog.find(column):
                explained.add(column)
                example = f"{column} > 3" if isinstance(argument, nodes.Compare) else column
                hint = f"put a column or a condition in quotes, as in {function}({name}, '{example}')"
                raise Problem("unknown-name", f'nothing is called "{column}" outside quotes', hint=hint)
        if isinstance(argument, nodes.Const) and isinstance(text := argument.value, str):
            if function == "pairs":
                lint_expression(
                    formula(text, expression.place), {**scope, "a": None, "b": None}, report, None, zone_hint
                )
            elif is_column(catalog, text):
                catalog.column(text)
            else:
                lint_expression(formula(text, expression.place), scope, report, catalog, zone_hint)
    for keyword in call.kwargs:
        if not catalog.find(keyword.key) and (hint_of_spaces := spaces_hint({name: zone.board}, keyword.key)):
            raise Problem("unknown-column", f"no column {quote(keyword.key)} in {name}", hint=hint_of_spaces)
        column = catalog.column(keyword.key)
        _refuse_bare_value(keyword.value, column, catalog, scope, explained)
        if isinstance(keyword.value, nodes.Const) and function != "complete":
            catalog.accepted(column, keyword.value.value, expression.source, expression.place)


def _refuse_bare_value(value: nodes.Node, column: str, catalog: Catalog, scope: Scope, explained: set[str]) -> None:
    """Explain an unknown name that is really one of the column's cells without its quotes, as in `type=Ship`."""
    if not isinstance(value, nodes.Name) or (name := variable_name(value.name)) in scope:
        return
    for known in catalog.cells(column):
        if isinstance(known, str) and variable_name(known) == name:
            explained.add(name)
            message = f"nothing is called {quote(value.name)} outside quotes"
            raise Problem("unknown-name", message, hint=f"put the value in quotes: {str(known)!r}")
