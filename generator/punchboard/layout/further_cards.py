"""The cards that `overflow: continue` adds to a deck. They are printed and boxed, but never dealt or checked."""

from collections.abc import Sequence

from punchboard.diagnostics import Report
from punchboard.game.contents import Stock
from punchboard.game.model import Component, Game
from punchboard.game.seatings import Seating
from punchboard.layout.assets import Assets
from punchboard.layout.deck_text import continues
from punchboard.layout.layout_pass import LayoutPass
from punchboard.zones.scope import kit_scope


def with_further_cards(
    game: Game, component: Component, seatings: Sequence[Seating], stocks: list[Stock]
) -> list[Stock]:
    """Add the further cards to a deck's designs. Any fault met on the way is left for the real layout to report."""
    if not continues(component):
        return stocks
    unheard = Report()
    layout = LayoutPass(Assets(game, unheard), kit_scope(game, seatings, unheard), unheard)
    return layout.deck_text.with_further_cards(component, stocks)
