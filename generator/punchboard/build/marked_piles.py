"""Finding the piles that a setup hides, in which the backs give some pieces away."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from punchboard.diagnostics import Problem, Report, quote
from punchboard.game.model import Game, Item
from punchboard.game.seatings import Seating
from punchboard.kit.plan import Kit
from punchboard.layout.fingerprint import Fingerprints
from punchboard.setup.dealing import Dealer, random_for
from punchboard.setup.dealt_table import DealtTable
from punchboard.setup.model import ZonePlan, read_setup
from punchboard.setup.moves import Turn
from punchboard.setup.steps import Step

_DEALS = 3


class _WatchedDealer(Dealer):
    """Notes which pieces are mixed by chance. A hand that is dealt from two decks is meant to show two backs."""

    mixed: dict[tuple[str, int], set[Item]]
    """For each zone and pile, this holds the pieces of its last shuffle."""

    def deal(self, random: Random) -> DealtTable:
        self.mixed = {}
        return super().deal(random)

    def _act(self, step: Step, turns: list[Turn]) -> None:
        super()._act(step, turns)
        for name in {"shuffle": step.sources, "seed": step.targets}.get(step.action, ()):
            for at, pile in enumerate(self.table.piles[name.key]):
                self.mixed[name.key, at] = set(pile)


def hidden_piles(game: Game, seating: Seating) -> Iterator[tuple[ZonePlan, list[Item]]]:
    """Deal the setup, and yield the pieces of each shuffled pile that some player cannot see, wherever they end up.

    The setup's faults are told elsewhere.
    """
    setup = read_setup(game, Report())
    if not setup.sound or not setup.steps:
        return
    with suppress(Problem):
        dealer, random = _WatchedDealer(game, setup, seating, Report()), random_for(0, seating)
        for _ in range(_DEALS):
            table = dealer.deal(random)
            unseen = _unseen(table)
            for (name, at), mixed in dealer.mixed.items():
                yield setup.zones[name], list(unseen & mixed.union(table.piles[name][at]))


def _unseen(table: DealtTable) -> set[Item]:
    seats = range(table.seating.players or 0) or [None]
    return {
        piece
        for name, piles in table.piles.items()
        for at, pile in enumerate(piles)
        for piece in pile
        if not all(table.can_see(seat, name, at, piece) for seat in seats)
    }


def hidden_components(kit: Kit) -> frozenset[str]:
    """Return the ids of the components that have pieces in a hidden pile."""
    piles = hidden_piles(kit.game.untranslated, kit.seatings[-1])
    return frozenset(piece.component for _, pile in piles for piece in pile)


def warn_of_marked_piles(kit: Kit, report: Report) -> None:
    if kit.settings.backs in ("none", "cards"):
        return  # the sleeves are the backs
    fingerprint = Fingerprints().of
    looks = {
        (component.id, printed.item.index, printed.item.side): (
            printed.front.shape,
            printed.front.size,
            printed.back and fingerprint(printed.back),
        )
        for component, prints in kit.prints.items()
        for printed in prints
    }
    told: set[ZonePlan] = set()
    for zone, pile in hidden_piles(kit.game.untranslated, kit.seatings[-1]):
        by_look: dict[object, list[Item]] = {}
        for piece in sorted(pile, key=lambda piece: (piece.component, piece.index)):
            if look := looks.get((piece.component, piece.index, piece.side)):
                by_look.setdefault(look, []).append(piece)
        if len(by_look) > 1 and zone not in told:
            told.add(zone)
            (odd, *_), *_, (usual, *_) = sorted(by_look.values(), key=len)
            message = f"in the hidden pile {zone.name}, the back of {quote(odd.name)} tells it from {quote(usual.name)}"
            hint = (
                "give them the same back and size; if players are meant to tell them apart, add marked-backs to ignore:"
            )
            report.warn("marked-backs", message, zone.place or kit.game.components[odd.component].place, hint)
