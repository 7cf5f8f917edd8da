"""A scope holds what expressions see of the unopened box: the game's names, its components, and the functions."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from punchboard.diagnostics import Report
from punchboard.game.contents import contents, kit_contents
from punchboard.game.model import Game
from punchboard.game.seatings import Seating
from punchboard.language.expressions import Scope, functions
from punchboard.zones import counting, patterns, routes
from punchboard.zones.catalog import Catalog
from punchboard.zones.model import BoxedZone

FUNCTIONS: Scope = functions(counting.FUNCTIONS | patterns.FUNCTIONS | routes.FUNCTIONS)


def catalogs(game: Game, report: Report) -> dict[str, Catalog]:
    return {component.zone: Catalog.of([component], report) for component in game.components.values()}


def kit_scope(game: Game, seatings: Sequence[Seating], report: Report) -> dict[str, Any]:
    """Make the scope for faces and rulebooks, whose zones hold the kit that serves all these seatings."""
    known = catalogs(game, report)
    zones = {
        each.zone: BoxedZone(each, known[each.zone], partial(kit_contents, game, each, seatings, report))
        for each in game.components.values()
    }
    return {**game.printed_scope(seatings), **zones, **FUNCTIONS}


def box_scopes(game: Game, seatings: Sequence[Seating], report: Report) -> Mapping[Seating, dict[str, Any]]:
    """Make a scope for each seating's checks, whose zones hold the pieces that the seating plays with.

    A component that never varies is counted out once and shared.
    """
    known, scopes = catalogs(game, report), {}
    constant: dict[str, BoxedZone] = {}
    for seating in seatings:
        zones = {}
        for each in game.components.values():
            zones[each.zone] = BoxedZone(each, known[each.zone], partial(contents, game, each, seating, report))
            if not (each.per or each.where or each.copies or each.expand):
                zones[each.zone] = constant.setdefault(each.zone, zones[each.zone])
        scopes[seating] = {**game.scope(seating), **zones, **FUNCTIONS}
    return scopes
