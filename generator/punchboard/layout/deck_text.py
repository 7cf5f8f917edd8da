"""Text that depends on more than its own face: one size across a deck, and text that continues on a further card.

Both are found by trial layouts. These have no bleed and cover the whole deck, so no flag of a build changes the result.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from punchboard.diagnostics import Report
from punchboard.game.contents import Stock, kit_contents
from punchboard.game.model import Component, Game, Item
from punchboard.layout.continuing import Portion, divide, showing
from punchboard.layout.elements import Element
from punchboard.layout.parts import Part, revised, texts_in
from punchboard.layout.proofing import Proof
from punchboard.text.typesetting import Typesetter

PartsReviser = Callable[[list[Part], Proof], list[Part]]
"""A reviser changes a face's parts after they are worked out, and before they are drawn."""
Rehearsal = Callable[[Component, Item, bool, PartsReviser], None]
"""A rehearsal lays out a piece's front, or its back if told to, with a reviser. It reports nothing."""

_HOW_FOR_A_GAME = "give the deck overflow: continue in game.yaml"
_HOW_FOR_A_TABLE = f"make a game with punchboard new DIR --from TABLE, and {_HOW_FOR_A_GAME}"


def continues(component: Component) -> bool:
    return component.settings.get("overflow") == "continue"


class DeckText:
    def __init__(self, game: Game, typesetter: Typesetter, rehearse: Rehearsal) -> None:
        self.game, self.typesetter, self.rehearse = game, typesetter, rehearse
        self._portions: dict[tuple[object, ...], list[Portion]] = {}
        self._sizes: dict[Component, dict[Element, float]] = {}

    def with_further_cards(self, component: Component, stocks: Sequence[Stock]) -> list[Stock]:
        """List each design's further cards after it, with as many copies."""
        listed = []
        for item, copies in stocks:
            listed.append(Stock(item, copies))
            cards = len(self._divided(component, item))
            for at in range(1, cards):
                name = f"{item.name} ({at + 1}/{cards})"
                listed.append(Stock(replace(item, id=f"{item.id} ({at + 1})", name=name, continuation=at), copies))
        return listed

    def revise(self, parts: list[Part], proof: Proof) -> list[Part]:
        component = self.game.components.get(proof.item.component) if proof.item else None
        if not (component and proof.item):
            return parts
        if component.kind == "card" and not continues(component):
            proof.how_to_continue = _HOW_FOR_A_TABLE if self.game.lone_table else _HOW_FOR_A_GAME
        parts = self._portion_of(component, proof.item, parts)
        if proof.wants_same_size and component.kind not in ("board", "box"):
            sizes = self._deck_sizes(component)
            texts = (text for text in texts_in(parts) if text.style.same_size and text.element in sizes)
            parts = revised(parts, {text: _at_size(text, sizes[text.element]) for text in texts})
        return parts

    def _portion_of(self, component: Component, item: Item, parts: list[Part]) -> list[Part]:
        portions = self._divided(component, item)
        return showing(portions[item.continuation], parts, self.typesetter) if portions else parts

    def _divided(self, component: Component, item: Item) -> list[Portion]:
        if item.is_spare or not continues(component):
            return []
        key = component, item.index, item.side
        if key not in self._portions:
            self._portions[key] = divide(partial(self._trial, component, item))
        return self._portions[key]

    def _trial(
        self, component: Component, item: Item, portion: Portion
    ) -> tuple[list[Part], list[tuple[Element, str]]]:
        whole: list[Part] = []
        overflows: list[tuple[Element, str]] = []

        def revise(parts: list[Part], proof: Proof) -> list[Part]:
            whole.extend(parts)
            proof.overflows = overflows
            return showing(portion, parts, self.typesetter)

        self.rehearse(component, item, False, revise)
        return whole, overflows

    def _deck_sizes(self, component: Component) -> dict[Element, float]:
        """Find the smallest size that each text takes on any of the component's pieces."""
        if component not in self._sizes:
            sizes: dict[Element, float] = {}

            def revise(parts: list[Part], proof: Proof) -> list[Part]:
                proof.sizes = sizes
                return self._portion_of(component, proof.item, parts) if proof.item else parts

            stocks = kit_contents(self.game, component, self.game.seatings, Report())
            for item, _ in self.with_further_cards(component, stocks):
                for back in False, True:
                    self.rehearse(component, item, back, revise)
            self._sizes[component] = sizes
        return self._sizes[component]


def _at_size(text: Part, size: float) -> Part:
    return replace(text, style=text.style._replace(size=size, min_size=size), blocks={}, drawn=None)
