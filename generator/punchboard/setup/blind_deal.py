"""A setup that never looks at a shuffled piece, reduced to what a program without our dealer can repeat.

Such a setup always fills the same positions, and only its shuffles decide which piece is where. So it is dealt once
with nothing shuffled. Letting the pieces of each shuffle trade positions, one shuffle after another, then gives a new
deal with just the odds of the real one.
"""

import re
from random import Random
from typing import NamedTuple

from punchboard.diagnostics import Problem, Report
from punchboard.game.model import Game, Item
from punchboard.game.seatings import Seating
from punchboard.setup.dealing import Dealer
from punchboard.setup.dealt_table import DealtTable, Pile
from punchboard.setup.model import Setup
from punchboard.setup.moves import Turn
from punchboard.setup.steps import Step, walk
from punchboard.zones.lint import mentions

_NEED_A_DEALER = ("pick", "roll", "choose", "redeal", "mulligan")
_PLAIN_COUNT = re.compile(r"(?<![\w.])count\(\s*\w+\s*\)")

Shuffle = list[Pile]
"""These groups are of one length, and trade positions whole. In an ordinary shuffle, each is a single piece."""


class BlindDeal(NamedTuple):
    table: DealtTable
    shuffles: list[Shuffle]


def blind_deal(game: Game, setup: Setup, seating: Seating) -> BlindDeal | None:
    """Return None if the setup does more by chance than shuffle, or depends on how a shuffle fell."""
    for step in walk(setup.steps):
        if step.action in _NEED_A_DEALER or (step.space and setup.changing(step.space)):
            return None
        others = map(step.settings.get, ("by", "parts", "unique"))
        for formula in step.amount, step.condition, step.where, step.spaces, *others:
            # How many pieces a zone holds is the same after any shuffle.
            if formula and mentions(_PLAIN_COUNT.sub("0", formula.source)) & setup.changing(formula):
                return None
    dealer = _BlindDealer(game, setup, seating)
    try:
        table = dealer.deal(Random(0))
    except Problem:
        return None
    return None if dealer.looked else BlindDeal(table, dealer.shuffles)


class _BlindDealer(Dealer):
    """This notes each shuffle in place of making it, and notices a step that looks at a shuffled piece."""

    def __init__(self, game: Game, setup: Setup, seating: Seating) -> None:
        super().__init__(game, setup, seating, Report())
        self.shuffles: list[Shuffle] = []
        self.looked = False
        self._mixed: set[Item] = set()

    def _act(self, step: Step, turns: list[Turn]) -> None:
        if step.where or step.action == "sort":
            self.looked |= any(not self._mixed.isdisjoint(pile) for turn in turns for pile in turn.sources)
        if step.settings.get("unique"):
            piles = (pile for turn in turns for pile in turn.sources + turn.targets)
            self.looked |= any(not self._mixed.isdisjoint(pile) for pile in piles)
        super()._act(step, turns)

    def _shuffle(self, pile: Pile) -> None:
        self._note([[piece] for piece in pile])

    def _mix(self, piles: list[Pile]) -> None:
        sides = {tuple(self.table.faces.get(piece) for piece in pile) for pile in piles}
        self.looked |= len(sides) > 1
        self._note([pile[:] for pile in piles])

    def _note(self, groups: Shuffle) -> None:
        # A piece keeps its side up through a shuffle, so positions are alike only if all lie the same way.
        self.looked |= len({self.table.faces.get(group[0]) for group in groups if group}) > 1
        if len(groups) > 1:
            self.shuffles.append(groups)
            self._mixed.update(piece for group in groups for piece in group)
