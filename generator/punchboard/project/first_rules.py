"""`new --rules`: a short rules.py that plays with the zones and columns that the game already has."""

import json
import keyword
from collections.abc import Iterable, Mapping

from jinja2 import Template

from punchboard.checks.preparation import prepare
from punchboard.diagnostics import Report
from punchboard.files.reading import TEMPLATES
from punchboard.files.writing import OutputFile
from punchboard.game.model import Component, Game
from punchboard.language.values import BLANK
from punchboard.playtest.engine.script import FILE
from punchboard.setup.dealing import Dealer, random_for
from punchboard.setup.model import Setup, ZonePlan
from punchboard.setup.steps import REMOVED

_PLAIN_ZONES = ("cards", "deck", "hand")
"""No attribute of a table or a player has one of these names."""


def first_rules(game: Game, report: Report) -> OutputFile:
    """Players play from a hand if the setup deals one, or else take from a pile, or else roll dice."""
    report.extend(game.diagnostics)
    if game.seatings[0].players is None:
        hint = "add players: 2..4 to game.yaml, and then ask for --rules again"
        report.error("bad-value", "this game does not set players", game.place, hint)
    report.stop_if_failed()
    setup = prepare(game, game.seatings, [], report).setup
    report.stop_if_failed()
    sizes = _fewest_pieces(game, setup, report)
    filled = [plan for name, plan in setup.zones.items() if sizes.get(name) and name != REMOVED]
    hands = [plan for plan in filled if plan.owner == "player"]
    hand = max(hands, key=lambda plan: (plan.name == "hand", not plan.home_of, sizes[plan.name]), default=None)
    piles = [plan for plan in filled if not plan.owner and (not hand or {*plan.components} <= {*hand.components})]
    pile = max(piles, key=lambda plan: (_is_of_cards(plan), sizes[plan.name]), default=None)
    source = hand or pile
    text = Template((TEMPLATES / "first-rules.py.jinja").read_text("utf-8"), trim_blocks=True).render(
        hand=hand and _zone(hand.name),
        pile=pile and f"table{_zone(pile.name)}",
        points=source and _points(source.components),
    )
    return OutputFile(FILE, f"{text}\n".encode())


def _fewest_pieces(game: Game, setup: Setup, report: Report) -> Mapping[str, int]:
    """Deal every seating once, and count each zone's smallest pile."""
    sizes: dict[str, int] = {}
    for seating in game.seatings:
        for name, piles in Dealer(game, setup, seating, report).deal(random_for(1, seating)).piles.items():
            fewest = min(map(len, piles), default=0)
            sizes[name] = min(fewest, sizes.get(name, fewest))
    return sizes


def _is_of_cards(plan: ZonePlan) -> bool:
    return all(component.kind == "card" for component in plan.components)


def _zone(name: str) -> str:
    return f".{name}" if name in _PLAIN_ZONES else f".zone({json.dumps(name, ensure_ascii=False)})"


def _points(components: Iterable[Component]) -> str | None:
    """Spell the first column that holds numbers in all these components."""
    first, *others = map(_numeric_columns, components)
    name = next((name for name in first if all(name in columns for columns in others)), None)
    if name and (keyword.iskeyword(name) or not name.isidentifier() or name == "zone"):
        return f"[{json.dumps(name, ensure_ascii=False)}]"
    return name and f".{name}"


def _numeric_columns(component: Component) -> list[str]:
    names = []
    for column in component.table.columns:
        cells = [row.values[column.name] for row in component.table.rows if row.values[column.name] is not BLANK]
        is_label = column in (component.table.count_column, component.roles.get("id"))
        if cells and not is_label and all(isinstance(cell, int | float) for cell in cells):
            names.append(column.name)
    return names
