"""What both virtual tabletops need: a game's pieces with their faces, its dice, and its setup dealt."""

import re
from collections.abc import Mapping
from dataclasses import replace
from random import Random

from punchboard.diagnostics import Problem, Report
from punchboard.export.dice import sides_of
from punchboard.export.png import Designs
from punchboard.game.model import Component, Item
from punchboard.game.printed_text import printed_text
from punchboard.game.seatings import Seating
from punchboard.kit.plan import Kit, Print
from punchboard.language.units import Size
from punchboard.layout.supplies import supply_face
from punchboard.setup.arrangement import PieceShape, design_key
from punchboard.setup.dealing import Dealer, random_for
from punchboard.setup.dealt_table import DealtTable
from punchboard.setup.model import Setup, read_setup
from punchboard.setup.moves import Misdeal
from punchboard.setup.steps import walk
from punchboard.text.markup import plain_text

_MOST_MISDEALS = 100


def for_the_table(kit: Kit, designs: Designs, report: Report, most: int) -> Designs:
    """Leave out boxes and blank spares. Supplies other than dice become discs."""
    chosen: dict[Component, list[Print]] = {}
    for component, stocks in kit.stocks.items():
        prints = designs.get(component, ())
        played = [made for made in prints if not made.item.is_spare]
        if component.kind == "supply":
            others = [stock for stock in stocks if not sides_of(component, stock.item)]
            played = [Print(*stock, supply_face(kit.layout, component, stock.item), None) for stock in others]
        if prints and component.kind == "box":
            report.note("left-out", f"{component.id} is left out: a virtual table needs no box", component.place)
        elif played:
            chosen[component] = played
        if len(played) < len(prints):
            message = f"the blank spares of {component.id} are left out: they would be shuffled into the game"
            report.note("left-out", message, component.place)
    pieces = sum(made.copies for prints in chosen.values() for made in prints)
    pieces += sum(stock.copies for own, stocks in kit.stocks.items() for stock in stocks if sides_of(own, stock.item))
    if pieces > most:
        message = f"there are {pieces:,} pieces; the most for this tabletop is {most:,}"
        raise Problem("too-large", message, hint="choose some with --only")
    return chosen


class Tabletop:
    """`whole` says that every component was chosen, without which the setup cannot be dealt."""

    def __init__(self, kit: Kit, designs: Designs, seed: int, whole: bool) -> None:
        self.kit, self.designs, self.seed, self.whole = kit, designs, seed, whole
        self.game = kit.game.untranslated
        self._scope = kit.game.printed_scope(kit.game.seatings)
        # The checks have already reported whatever is wrong with it.
        self.setup = read_setup(self.game, Report())
        self.has_setup = whole and any(step.sources or "as" in step.settings for step in walk(self.setup.steps))
        self.prints: Mapping[tuple[str, int, int], Print] = {
            design_key(made.item): made for prints in designs.values() for made in prints if not made.item.continuation
        }

    def has(self, piece: Item) -> bool:
        return design_key(piece) in self.prints

    def tooltip(self, text: str, item: Item) -> str:
        """Return an item's text as it prints, but without markup, and with each icon's name as a word."""
        printed = plain_text(printed_text(self.kit.game, text, self._scope, item))
        return re.sub(r"(?<!\w):([^\W\d_][\w-]*):", r"\1", printed)

    def name_of(self, item: Item) -> str:
        name = self.tooltip(item.name, item)
        return f"{name} ({item.side})" if item.side else name

    def may_be_hidden(self, component: Component) -> bool:
        """Test whether the component's pieces can come to a zone that not everyone sees, or be dealt face down."""
        down = {name.key for step in walk(self.setup.steps) if step.face_up is False for name in step.targets}
        zones = (zone for zone in self.setup.zones.values() if zone.visible != "all" or zone.name in down)
        return any(own.id == component.id for zone in zones for own in zone.components)

    def outline_of(self, piece: Item) -> PieceShape:
        front = self.prints[design_key(piece)].front
        return PieceShape(Size(*front.size), front.shape)

    def dice(self) -> list[tuple[Item, int]]:
        """List every die, with its number of sides."""
        return [
            (item, sides)
            for component, stocks in self.kit.stocks.items()
            for item, copies in stocks
            if (sides := sides_of(component, item))
            for _ in range(copies)
        ]

    def deals(self, setup: Setup, seating: Seating, count: int) -> list[DealtTable]:
        """Deal with the game's own dealer. A deal that fails by bad luck is made again, as players would."""
        dealer, random = Dealer(self.game, setup, seating, Report()), random_for(self.seed, seating)
        return [self.without_absent(_dealt(dealer, random)) for _ in range(count)]

    def without_absent(self, table: DealtTable) -> DealtTable:
        """Copy a table, keeping only the pieces that have a picture."""
        piles = {name: [list(filter(self.has, pile)) for pile in own] for name, own in table.piles.items()}
        return replace(table.copy(), piles=piles, boards=tuple(filter(self.has, table.boards)))


def _dealt(dealer: Dealer, random: Random) -> DealtTable:
    for _ in range(_MOST_MISDEALS):
        try:
            return dealer.deal(random)
        except Misdeal:
            continue
    return dealer.deal(random)
