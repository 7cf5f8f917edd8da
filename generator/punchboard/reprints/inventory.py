"""A kit's inventory: its pieces and documents, in the form that the record of what is printed keeps."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from punchboard.diagnostics import Report
from punchboard.game.model import Component, Game, Item
from punchboard.kit.backs import printing_backs
from punchboard.kit.plan import Kit, KitOptions, choose_stocks, make_prints
from punchboard.kit.rulebooks import Rulebook, plan_rulebook
from punchboard.language.values import variable_name
from punchboard.layout.fingerprint import digest
from punchboard.layout.layout_pass import LayoutPass
from punchboard.reprints.comparing import Coverage
from punchboard.reprints.marking import mark_text, stamped
from punchboard.reprints.record import Lot, RecordedCells, RecordedDesign, abridged
from punchboard.sheets.model import PrintSettings


class Inventory:
    """`marked` says whether the pieces get a version mark. Fingerprints are taken without it."""

    def __init__(self, kit: Kit, marked: bool) -> None:
        self.kit, self.marked, self.fingerprints = kit, marked, kit.layout.fingerprints

    @cached_property
    def _plain(self) -> Kit:
        """Lay the kit out with no bleed and on the usual paper, since changing either should not cost a reprint."""
        kit = self.kit
        if not kit.settings.bleed:
            return kit._replace(settings=PrintSettings())
        layout = LayoutPass(kit.assets, kit.layout.scope, Report(), bleed=0, draft=kit.layout.draft)
        prints = make_prints(layout, kit.stocks, kit.seatings, layout.report)
        return kit._replace(settings=PrintSettings(), layout=layout, prints=prints)

    @cached_property
    def lots(self) -> list[Lot]:
        """There is one lot for each of the kit's prints, in their order."""
        game, settings, fingerprint = self.kit.game, self.kit.settings, self.fingerprints.of
        lots = []
        for component in self.kit.prints:
            group, columns = _group(game, component), _columns(component)
            backed = printing_backs(self.kit, component)
            for item, copies, front, back in self._plain.prints[component]:
                behind = fingerprint(back) if back and item in backed else ""
                mark = mark_text(game, component, fingerprint(front)) if self.marked else ""
                row = *_design(group, item), item.name[:], _cells(item, columns)
                lots.append(Lot(*row, fingerprint(front), behind, settings.low_ink, mark, copies))
        return lots

    def marked_kit(self) -> Kit:
        if not self.marked:
            return self.kit
        lots, typesetter = iter(self.lots), self.kit.assets.typesetter
        prints = {
            component: [each._replace(front=stamped(each.front, next(lots).mark, typesetter)) for each in listed]
            for component, listed in self.kit.prints.items()
        }
        return self.kit._replace(prints=prints)

    def document_fingerprint(self, name: str, book: Rulebook) -> str:
        settings = self.kit.settings
        if settings.paper != PrintSettings().paper or settings.bleed or settings.low_ink:
            book = plan_rulebook(self._plain, Report(), name) or book
        return self.fingerprints.of_pages(book.pages)

    def checklist_fingerprint(self) -> str:
        """Only the checklist's names and numbers count, since only those call for a new one."""
        counts: Counter[str] = Counter()
        for component, listed in self.kit.stocks.items():
            for item, copies in listed:
                counts[f"{component.title}\t{item.name}\t{item.side or ''}"] += copies
        return digest("\n".join(f"{line}\t{copies}" for line, copies in sorted(counts.items())))

    def coverage(self, options: KitOptions) -> Coverage:
        """Say which components this build holds whole, and which copies of the full kit it leaves out."""
        game = self.kit.game
        whole: Sequence[Component] | None = None
        if options.only:
            named = {variable_name(choice) for choice in options.only if ":" not in choice.rstrip(": ")}
            whole = [component for component in game.components.values() if component.zone in named]
        elif game.lone_table:
            whole = list(game.components.values())
        spare: Counter[tuple[RecordedDesign, RecordedCells]] = Counter()
        if options.only or self.kit.seatings != game.seatings:
            for component, listed in choose_stocks(game, game.seatings, (), Report()).items():
                group, columns = _group(game, component), _columns(component)
                for item, copies in listed:
                    spare[_design(group, item), _cells(item, columns)] += copies
            for lot in self.lots:
                spare[lot.design, lot.fields] -= lot.copies
        groups = None if whole is None else frozenset(_group(game, component) for component in whole)
        backs, sleeved = self.kit.settings.backs, frozenset[str]()
        if backs == "cards":
            sleeved = frozenset(lot.front for lot in self.lots) - {lot.front for lot in self.lots if lot.back}
        return Coverage(groups, +spare, backs != "none", sleeved)


def _group(game: Game, component: Component) -> str:
    """The sheets of a lone workbook are decks of their own, which share one record."""
    rows = component.table.rows
    pattern = rows[0].cell_pattern if game.lone_table and rows else None
    return (pattern or "").rpartition("!")[0] or component.id


def _design(group: str, item: Item) -> RecordedDesign:
    return group, item.id, item.side.name if item.side else ""


def _columns(component: Component) -> list[str]:
    return sorted(column.name for column in component.table.columns if column != component.table.count_column)


def _cells(item: Item, columns: Sequence[str]) -> RecordedCells:
    values = item.values
    return tuple([(name, abridged(text)) for name in columns if (text := str(values[name]))])
