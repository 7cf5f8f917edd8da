"""Typed text as it prints, on a piece or off one, once the game's replacements and keywords are applied."""

from punchboard.game.contents import item_scope
from punchboard.game.model import Game, Item
from punchboard.language.expressions import Scope
from punchboard.language.values import Flag, show


def printed_text(game: Game, text: str, scope: Scope, item: Item | None = None) -> str:
    """Return the text in a cell's markup. Keywords are found only in text that is about an `item`."""
    if not game.replacements:
        return text
    if item is None or item.component not in game.components:
        return "".join(stretch.text for stretch in game.replacements.stretches(text, scope))
    titles, labels = _not_rules(game, item)
    keywords = text.strip().casefold() not in {each.casefold() for each in (*titles, *labels)}
    scope = item_scope(item, {"name": item.name, **scope})
    return "".join(stretch.text for stretch in game.replacements.stretches(text, scope, keywords, titles))


def _not_rules(game: Game, item: Item) -> tuple[list[str], list[str]]:
    """List the names and then the labels that a piece may show. "Flying Carpet" does not have the keyword Flying."""
    component = game.components[item.component]
    columns = (component.roles[role] for role in ("name", "type", "flavor") if role in component.roles)
    titles = [game.title, component.title, *(show(item.values.get(column.name)) for column in columns)]
    # The header of a column of yes and no is printed only where it holds, so it may well be a keyword.
    labelled = (column for column in item.table.columns if not isinstance(item.values.get(column.name), Flag))
    return titles, [column.header for column in labelled]
