"""`component_list()` and `glossary(...)`: lists that are drawn from the game's tables."""

from collections import Counter
from collections.abc import Sequence

from punchboard.diagnostics import Problem
from punchboard.game.contents import Stock, alphabetical, in_steady_order, kit_contents, samples
from punchboard.game.model import Component, Item
from punchboard.language.values import show
from punchboard.rulebook.blocks import Blocks, EntryList, ListEntry, Prose
from punchboard.rulebook.exhibits import Exhibits
from punchboard.rulebook.theme import Theme
from punchboard.text.markup import Span
from punchboard.zones.catalog import Catalog
from punchboard.zones.model import BoxedZone

_MOST_NAMED = 8
"""A component's entry spells out at most this many designs or types."""


class Listings:
    def __init__(self, exhibits: Exhibits, theme: Theme) -> None:
        self.exhibits, self.theme, self.layout = exhibits, theme, exhibits.layout

    def stocks(self, component: Component) -> list[Stock]:
        return kit_contents(self.layout.game, component, self.exhibits.seatings, self.exhibits.report)

    def component_list(self, *chosen: object, pictures: object = True, details: object = True) -> Blocks:
        entries, game = [], self.layout.game
        for component in [self._component(each) for each in chosen] or game.components.values():
            if not (stocks := self.stocks(component)):
                continue
            boxed = self.exhibits.layout.deck_text.with_further_cards(component, stocks)
            pieces = sum(copies for _, copies in boxed)
            lines = [Prose([Span(f"{pieces} {title_of(component, pieces)}", bold=True)], self.exhibits.place)]
            counts = self._breakdown(component, boxed) if details else ""
            if component.blanks:
                counts = f"{counts} (+ {component.blanks} {self.theme.words['blank']})"
            if words := self.exhibits.words(counts):
                words.role = "detail"
                lines.append(words)
            entries.append(ListEntry(self.exhibits.fan(samples(component, stocks)) if pictures else None, lines))
        return Blocks([EntryList(entries, "components", self.exhibits.place)])

    def _component(self, named: object) -> Component:
        if isinstance(named, BoxedZone):
            return named.component
        if isinstance(named, str):
            return self.layout.game.component(named)
        raise Problem("bad-value", "component_list takes whole components", hint="write component_list(fruit, plots)")

    def _breakdown(self, component: Component, stocks: Sequence[Stock]) -> str:
        """Count a component's pieces by name if there are few names, else by type, else by side."""
        roles = self.layout.assets.column_roles(component).roles
        names, types, sides = Counter[str](), Counter[str](), Counter[str]()
        for item, copies in in_steady_order(component, stocks):
            names[item.name if "name" in roles else ""] += copies
            types[show(item.values[roles["type"]]) if "type" in roles else ""] += copies
            sides[item.side.name if item.side else ""] += copies
        for tally in names, types, sides:
            # Players must be told every supply to bring, however many there are.
            if len(tally) > 1 and all(tally) and (len(tally) <= _MOST_NAMED or component.kind == "supply"):
                if (most := max(tally.values())) == 1:
                    return ", ".join(tally)
                if len(tally) > 2 and min(tally.values()) == most:
                    return f"{', '.join(tally)}: {most}\u00a0{self.theme.words['each']}"
                return ", ".join(_so_many(copies, name) for name, copies in tally.items())
        return ""

    def glossary(
        self, what: object, /, *conditions: object, columns: object = None, pictures: object = True, **filters: object
    ) -> Blocks:
        designs: dict[tuple[str, int], list[Item]] = {}
        for item in self.exhibits.chosen(what, conditions, filters):
            designs.setdefault((item.component, item.index), []).append(item)
        groups = list(designs.values())
        if not isinstance(what, list) and all("name" in self._roles(group[0]) for group in groups):
            groups.sort(key=lambda group: alphabetical(group[0].name))
        entries = [
            ListEntry(self.exhibits.of_item(group[0]) if pictures else None, self._lines(group[0], len(group), columns))
            for group in groups
        ]
        return Blocks([EntryList(entries, "glossary", self.exhibits.place)])

    def _roles(self, item: Item) -> dict[str, str]:
        return self.layout.assets.column_roles(self.layout.game.components[item.component]).roles

    def _lines(self, item: Item, copies: int, columns: object) -> list[Prose]:
        """Describe a piece by its name, a line of its short values, and a paragraph for each long one."""
        component = self.layout.game.components[item.component]
        column_roles = self.layout.assets.column_roles(component)
        headers = {column.name: column.header for column in component.table.columns}
        roles, kind = column_roles.roles, column_roles.roles.get("type")
        short = {kind, roles.get("cost"), *(name for name, _, is_short in column_roles.others if is_short)}
        if columns is None:
            wanted = [kind, roles.get("cost"), *(name for name, _, _ in column_roles.others), roles.get("text")]
        else:
            catalog = Catalog.of([component], None)
            wanted = [catalog.column(show(name)) for name in (columns if isinstance(columns, list) else [columns])]
        cells = {name: show(item.values.get(name)) for name in wanted if name and show(item.values.get(name))}
        figures = [text if name == kind else f"{headers[name]} {text}" for name, text in cells.items() if name in short]
        title = self.exhibits.words(item.name, item) or Prose([], self.exhibits.place)
        title.spans = [
            span._replace(bold=True, color=span.color or self.theme.color.readable()) for span in title.spans
        ]
        if copies > 1:
            title.spans.append(Span(f"\u00a0 ×{copies}"))
        lines = [title]
        if detail := self.exhibits.words(" · ".join(figures)):
            detail.role = "detail"
            lines.append(detail)
        lines += filter(None, (self.exhibits.words(text, item) for name, text in cells.items() if name not in short))
        return lines


def title_of(component: Component, pieces: int) -> str:
    """A title that Punchboard made up, such as Start tokens, is singular for one piece."""
    made_up = component.title.endswith(f" {component.kind}s") and "title" not in component.settings
    return component.title.removesuffix("s") if made_up and pieces == 1 else component.title


def _so_many(copies: int, name: str) -> str:
    """Put × before a name that starts with no letter or ends in a digit, or the numbers would run together."""
    return f"{copies}\u00a0{name}" if name[0].isalpha() and not name[-1].isdigit() else f"{copies}\u00a0×\u00a0{name}"
