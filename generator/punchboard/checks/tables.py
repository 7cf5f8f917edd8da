"""The checks that every game gets, even with no checks or setup of its own: typos in its tables and their filters."""

from punchboard.diagnostics import Report, quote
from punchboard.game.model import Component, Game
from punchboard.zones.catalog import Catalog
from punchboard.zones.model import warn_of_absent_values
from punchboard.zones.typos import warn_of_typos

LOGIC = frozenset({"checks", "zones", "setup", "questions"})
"""A game with none of these sections has nothing else to check."""


def check_tables(game: Game, report: Report) -> None:
    for component in game.components.values():
        warn_of_typos(component, report)
        _lint_filters(game, component, report)


def _lint_filters(game: Game, component: Component, report: Report) -> None:
    for expression in filter(None, (component.where, component.copies)):
        if "item" in expression.names:
            continue
        for column in component.table.columns:
            if column.name in expression.names and column.name in game.seatings[0].variables():
                message = f"{column.name} here is the number at the table, not the column {quote(column.header)}"
                hint = f"write item['{column.header}'] for the column, or rename it"
                report.warn("name-clash", message, expression.place, hint)
    if component.where:
        # `status != 'cut'` may well have nothing to drop yet, so only a value that some row nearly has is a typo.
        catalog = Catalog.of([component], report)
        catalog.typos_only = True
        warn_of_absent_values(component.where, catalog)
