"""`design`, which gives a template a design's number in its deck, for a line such as 12/40."""

from collections.abc import Iterable
from functools import cached_property

from punchboard.diagnostics import Report
from punchboard.game.contents import kit_contents
from punchboard.game.model import Component, Game, Item
from punchboard.language.values import BLANK, Record, variable_name


class Numbering:
    """Designs are numbered in the whole kit, so that no flag of a build changes a number."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._numbers: dict[Component, dict[int, int]] = {}

    @cached_property
    def is_offered(self) -> bool:
        """A game that has its own use for the name keeps it, even in a template that asks whether it is defined."""
        components = self.game.components.values()
        columns = (column.name for component in components for column in component.table.columns)
        given = (name for component in components for name in component.template_values)
        return "design" not in {*columns, *given}

    def of(self, component: Component) -> dict[int, int]:
        """Give the number of each row that is printed, by the row's index."""
        if component not in self._numbers:
            stocks = kit_contents(self.game, component, self.game.seatings, Report())
            rows = sorted({item.index for item, _ in stocks})
            self._numbers[component] = {row: number for number, row in enumerate(rows, 1)}
        return self._numbers[component]


class Design(Record):
    """Templates see this as `design`. A blank spare has no number."""

    def __init__(self, numbering: Numbering, component: Component, item: Item) -> None:
        self.numbering, self.component, self.item = numbering, component, item

    def field(self, name: str) -> object:
        numbers = self.numbering.of(self.component)
        return {"number": numbers.get(self.item.index, BLANK), "total": len(numbers)}[variable_name(name)]

    def field_names(self) -> Iterable[str]:
        return "number", "total"

    def __str__(self) -> str:
        return f"{self.field('number')}/{self.field('total')}"
