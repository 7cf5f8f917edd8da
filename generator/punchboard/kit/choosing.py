"""`--only`, which chooses components, single designs, or the designs that have some value in a column."""

from collections.abc import Mapping, Sequence

from punchboard.diagnostics import Problem, Report, quote, shell_word, suggest
from punchboard.game.contents import Stock
from punchboard.game.lookup import comparable
from punchboard.game.model import Component, Game, Item
from punchboard.language.translated import base_of
from punchboard.language.values import show, variable_name
from punchboard.text.markup import plain_name

Stocks = Mapping[Component, Sequence[Stock]]


def narrowed(game: Game, stocks: Stocks, only: Sequence[str], report: Report) -> dict[Component, list[Stock]]:
    """Keep what any of the choices asks for: `cards`, `cards:Knight`, `cards:faction=Red` or `faction=Red`."""
    wanted: set[Item] = set()
    for choice in only:
        with report.catching():
            wanted.update(_chosen(game, stocks, choice))
    chosen = {component: [stock for stock in listed if stock.item in wanted] for component, listed in stocks.items()}
    return {component: listed for component, listed in chosen.items() if listed}


def _chosen(game: Game, stocks: Stocks, choice: str) -> list[Item]:
    name, _, design = choice.partition(":")
    try:
        component = game.component(name)
    except Problem as problem:
        if not game.lone_table:
            every = [item for listed in stocks.values() for item, _ in listed]
            owner = next((item.component for item in every if choice.casefold() in _spellings(item)), None)
            if "=" in name and not owner:
                return _by_value(every, choice, "the game")
            meant = shell_word(f"{owner}:{choice}")
            hint = f"for one design, write --only {meant}" if owner else problem.diagnostic.hint
            raise Problem("bad-option", f"--only: {problem}", hint=hint) from None
        component, design = next(iter(stocks)), choice
    items, design = [stock.item for stock in stocks[component]], design.strip()
    if not design:
        return items
    if matching := [item for item in items if design.casefold() in _spellings(item)]:
        return matching
    if "=" in design:
        return _by_value(items, design, component.id)
    hint = suggest(design, dict.fromkeys(item.name for item in items), "designs")
    raise Problem("bad-option", f"--only: {component.id} has no {quote(design)} to print", hint=hint)


def _spellings(item: Item) -> list[str]:
    return [name.casefold() for name in (item.id, item.name, base_of(item.name), plain_name(item.name))]


def _by_value(items: Sequence[Item], choice: str, owner: str) -> list[Item]:
    header, _, wanted = (part.strip() for part in choice.partition("="))
    column = variable_name(header)
    cells = {item: item.values[column] for item in items if column in item.values and not item.is_spare}
    if not cells:
        hint = suggest(column, dict.fromkeys(name for item in items for name in item.values), "columns")
        raise Problem("bad-option", f"--only: {owner} has no column {quote(header)}", hint=hint)
    # A translated cell is also found by its translation, and a yes or no by its own spelling.
    key = comparable(wanted)
    if matching := [item for item, cell in cells.items() if key in (comparable(cell), comparable(show(cell)[:]))]:
        return matching
    hint = suggest(wanted, dict.fromkeys(show(cell) for cell in cells.values() if cell != ""), f"values of {header}")
    raise Problem("bad-option", f"--only: {owner} has nothing to print whose {header} is {quote(wanted)}", hint=hint)
