"""How many of each design there are: at one seating, and in a kit that serves several."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from punchboard.diagnostics import Problem, Report, quote
from punchboard.game.model import Component, Game, Item
from punchboard.game.seatings import Seating
from punchboard.game.sides import side
from punchboard.language.expressions import Phrase, Scope
from punchboard.language.sandbox import as_number
from punchboard.language.values import BLANK, Text, cell, show, without_accents
from punchboard.tables.model import MAX_COPIES, Row

MAX_PIECES = 100_000
"""One component may have this many pieces."""


class Stock(NamedTuple):
    item: Item
    copies: int


def item_scope(item: Item, scope: Scope) -> dict[str, object]:
    """Return the names that an expression about one item sees. Its columns win over other names."""
    own = {"side": item.side} if item.side else {}
    return {**scope, "item": item, "_item": item, **own, **item.values}


def contents(game: Game, component: Component, seating: Seating, report: Report) -> list[Stock]:
    """List what the component puts in play at a seating, in table order, one side after another."""
    scope = game.scope(seating)
    stocks = _counted(game, component, seating, scope, report)
    return [Stock(_expanded(item, component, scope, report), copies) for item, copies in stocks]


def kit_contents(game: Game, component: Component, seatings: Sequence[Seating], report: Report) -> list[Stock]:
    """List each design with the most copies that any of the seatings needs. Blank spares are not included."""
    most: dict[tuple[int, int], Stock] = {}
    varies = component.per or component.where or component.copies
    distinct = seatings if varies else seatings[:1]
    for seating in distinct:
        for stock in _counted(game, component, seating, game.scope(seating), report):
            key = stock.item.side.number if stock.item.side else 0, stock.item.index
            if key not in most or stock.copies > most[key].copies:
                most[key] = stock
    scope = game.printed_scope(seatings) if component.expand else {}
    return [Stock(_expanded(most[key].item, component, scope, report), most[key].copies) for key in sorted(most)]


def blank_item(component: Component) -> Item:
    """Make the spare that `blanks:` asks for, which is a row with every cell empty."""
    values = {column.name: BLANK for column in component.table.columns}
    row = Row(values, component.blanks, component.place)
    item = Item(component.id, -1, "(blank)", "(blank)", values, row, component.table)
    return _for_side(item, component, None, 0) if component.per else item


def _for_side(item: Item, component: Component, game: Game | None, index: int) -> Item:
    values = {str(component.per): cell(str(index + 1)), **item.values}
    return replace(item, values=values, side=side(index, game.sides if game else ()))


def _counted(game: Game, component: Component, seating: Seating, scope: Scope, report: Report) -> list[Stock]:
    items: Sequence[Item] = component.items
    if component.per:
        sides = len(seating.teams) if component.per == "team" else seating.players or 0
        items = [_for_side(item, component, game, index) for index in range(sides) for item in items]
    stocks, seated = [], seating.variables()
    for item in items:
        copies = item.row.count
        if copies and (component.where or component.copies):
            try:
                # A translation changes what is printed, never how many.
                base = replace(item, values={**item.values, **item.row.values}) if item.sources else item
                copies *= _multiple(component, item_scope(base, scope) | seated)
            except Problem as problem:
                report.add(problem.at(component.place).diagnostic)
                continue
        if copies:
            stocks.append(Stock(item, copies))
    if (pieces := sum(copies for _, copies in stocks)) > MAX_PIECES:
        message = f"{component.id} has {pieces:,} pieces; the most is {MAX_PIECES:,}"
        report.error("too-large", message, component.place, "check the counts, or split the component")
        return []
    return stocks


def _multiple(component: Component, scope: Scope) -> int:
    if component.where and not component.where.evaluate(scope):
        return 0
    if component.copies is None:
        return 1
    value = component.copies.evaluate(scope)
    try:
        copies = as_number(value)
    except Problem as problem:
        raise problem.at(component.copies.place) from None
    if copies != int(copies) or not 0 <= copies <= MAX_COPIES:
        message = f"copies: {quote(component.copies.source)} gives {show(copies)}"
        hint = f"it must be a whole number from 0 to {MAX_COPIES:,}; ceil(...) rounds up"
        raise Problem("bad-count", message, component.copies.place, hint)
    return int(copies)


def _expanded(item: Item, component: Component, scope: Scope, report: Report) -> Item:
    if not component.expand:
        return item
    values, inner = dict(item.values), item_scope(item, scope)
    for name in component.expand:
        if isinstance(values[name], Text) and "{" in values[name]:
            with report.catching():
                values[name] = cell(Phrase(values[name], item.place_of(name)).render(inner))
    named = component.roles.get("name")
    return replace(
        item, values=values, name=show(values[named.name]) if named and named.name in component.expand else item.name
    )


def alphabetical(name: str) -> list[tuple[int, str]]:
    """Make a sort key in which accents do not count, and Level 2 comes before Level 10."""
    bare = name.casefold()
    if not bare.isascii():
        bare = without_accents(bare)
    return [(len(part) * (at % 2), part) for at, part in enumerate(re.split("([0-9]+)", bare))]


def in_steady_order(component: Component, stocks: Sequence[Stock]) -> Sequence[Stock]:
    """Sort a spreadsheet's rows by name, so that sorting the spreadsheet itself never changes the rulebook."""
    if "data" not in component.settings:
        return stocks
    return sorted(
        stocks, key=lambda stock: (stock.item.side.number if stock.item.side else 0, alphabetical(stock.item.name))
    )


def samples(component: Component, stocks: Sequence[Stock]) -> list[Item]:
    """Choose up to three pieces to stand for a component: its first, middle and last, but no blank spare."""
    items = [item for item, _ in in_steady_order(component, stocks) if not item.is_spare] or [stocks[0].item]
    most = min(len(items), 1 if component.kind in ("board", "box") else 3)
    return [items[at * (len(items) - 1) // max(1, most - 1)] for at in range(most)]
