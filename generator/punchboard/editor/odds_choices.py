"""What the drop-downs of the odds area offer: the game's own zones, columns, values and parameters."""

from collections.abc import Iterable
from typing import Any

from punchboard.diagnostics import Report
from punchboard.game.model import Component, Game
from punchboard.language.values import plain, show
from punchboard.setup.model import ZonePlan, read_setup
from punchboard.setup.moves import noun_for
from punchboard.tables.model import Column
from punchboard.text.markup import plain_name
from punchboard.web.messages import JsonObject

MAX_VALUES = 500
"""A drop-down offers this many of a column's values."""
_LONGEST_LABEL = 60


def is_number(value: object) -> bool:
    return isinstance(value, int | float)


def label_of(value: object) -> str:
    """Name a value in a few plain words. A cell that is only an icon keeps its spelling."""
    text = " ".join((plain_name(show(value)) or show(value)).split())
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def in_order(values: Iterable[Any]) -> list[Any]:
    """List the different values: numbers from the lowest, then words as the table has them."""
    different = [value for value in dict.fromkeys(values) if value != ""]
    return sorted(filter(is_number, different)) + [value for value in different if not is_number(value)]


def describe(game: Game) -> JsonObject:
    setup, scopes = read_setup(game, Report()), [game.scope(seating) for seating in game.seatings]
    return {
        "zones": [_zone(zone, noun_for(setup.catalogs[name])) for name, zone in setup.zones.items()],
        "columns": {name: _columns(component) for name, component in game.components.items()},
        "rows": {name: _rows(component) for name, component in game.components.items()},
        "parameters": [
            {"name": name, "values": sorted({plain(scope[name]) for scope in scopes})}
            for name in game.parameters
            if all(is_number(scope[name]) and not isinstance(scope[name], bool) for scope in scopes)
        ],
        "players": sorted({seating.players for seating in game.seatings if seating.players}),
        "seatings": [str(seating) for seating in game.seatings],
        "teams": any(seating.teams for seating in game.seatings),
    }


def _zone(zone: ZonePlan, noun: str) -> JsonObject:
    return {
        "name": zone.name,
        "title": zone.title,
        "owner": zone.owner,
        "home": zone.home_of.id if zone.home_of else None,
        "components": [component.id for component in zone.components],
        "noun": noun,
    }


def _rows(component: Component) -> list[tuple[str, str]]:
    return list({item.id: label_of(item.name) for item in component.items if not item.is_spare}.items())[:MAX_VALUES]


def _columns(component: Component) -> list[JsonObject]:
    columns = [_column(component, column) for column in component.table.columns]
    if all(column["name"] != "name" for column in columns):
        columns.append(_described("name", "name", "name", [item.name for item in component.items]))
    return columns


def _column(component: Component, column: Column) -> JsonObject:
    cells = [row.values[column.name] for row in component.table.rows]
    return _described(column.name, column.header or column.name, component.parts.get(column, "value"), cells)


def _described(name: str, header: str, part: str, cells: list[Any]) -> JsonObject:
    values, filled = in_order(cells), [cell for cell in cells if cell != ""]
    return {
        "name": name,
        "header": header,
        "part": part,
        "numbers": 2 * sum(map(is_number, filled)) > len(filled),
        "mixed": not all(map(is_number, cells)),
        "different": len(values),
        "filled": len(filled),
        "values": [[show(plain(each) if is_number(each) else each), label_of(each)] for each in values[:MAX_VALUES]],
    }
