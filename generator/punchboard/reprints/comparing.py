"""What is on the table against what a build holds: what stays, what to print and what to take out."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple

from punchboard.reprints.record import Lot, RecordedCells, RecordedDesign, abridged, merged

_MOST_NAMESAKES = 50
"""Weighed in looking for the row that a changed one used to be."""


class Coverage(NamedTuple):
    """What a build speaks for. The rest of the table is left as it is."""

    components: frozenset[str] | None = None
    """Those whose every design it considered; None for all."""
    spare: Mapping[tuple[RecordedDesign, RecordedCells], int] = {}
    """Copies of each row that the whole game has and this build leaves out."""
    backs: bool = True
    sleeved: frozenset[str] = frozenset()
    """Pieces with these fronts are printed without their backs, so any back on the table will do."""


class Change(NamedTuple):
    lot: Lot
    """With the number of copies to print, or to take out."""
    reason: str
    """To print: `new`, `front`, `back`, `low-ink` or `copies`. To take out: `replaced`, `removed` or `copies`."""
    fields: Mapping[str, tuple[str, str]] = {}
    """Old and new, for each cell that changed."""


class Comparison(NamedTuple):
    copies: Sequence[int]
    """To print, of each lot wanted."""
    to_print: Sequence[Change]
    to_remove: Sequence[Change]
    kept: Sequence[Lot]
    """Already printed, and standing in for wanted lots."""
    untouched: Sequence[Lot]
    """On the table, and no concern of this build."""


class _Pool:
    """The printed pieces that have not yet been claimed."""

    def __init__(self, lots: Sequence[Lot]) -> None:
        self.lots, self.left = lots, [lot.copies for lot in lots]

    def claim(self, wanted: Sequence[Lot], needs: list[int], key: Callable[[Lot], Hashable]) -> list[Lot]:
        """Meet `needs` from pieces that agree on `key`. They keep their looks, and take the row's present name."""
        alike, claimed = defaultdict(list), []
        for at in reversed(range(len(self.lots))):
            if self.left[at]:
                alike[key(self.lots[at])].append(at)
        for number, lot in enumerate(wanted):
            candidates = alike.get(key(lot), []) if needs[number] else []
            while candidates and needs[number]:
                old = self.lots[at := candidates[-1]]
                # Full colour will do where low ink is asked for, but not the other way round.
                copies = min(needs[number], self.left[at]) if lot.low_ink or not old.low_ink else 0
                needs[number] -= copies
                self.left[at] -= copies
                if not (copies and self.left[at]):
                    candidates.pop()
                if copies:
                    claimed.append(lot._replace(back=old.back, low_ink=old.low_ink, mark=old.mark, copies=copies))
        return claimed


def compare(table: Sequence[Lot], wanted: Sequence[Lot], coverage: Coverage) -> Comparison:
    """Pieces are matched by their looks, so a new id or a move to another component prints nothing."""
    designs, rows = {lot.design for lot in wanted}, {(lot.design, lot.fields) for lot in wanted}
    left_out = {design for design, _ in coverage.spare} - designs

    def concerns(lot: Lot) -> bool:
        if lot.design in designs:
            return (lot.design, lot.fields) in rows or (lot.design, lot.fields) not in coverage.spare
        return lot.design not in left_out and (coverage.components is None or lot.component in coverage.components)

    def looks(lot: Lot) -> Hashable:
        return (lot.front, lot.back) if coverage.backs and lot.front not in coverage.sleeved else lot.front

    pool, needs = _Pool(merged(filter(concerns, table))), [lot.copies for lot in wanted]
    kept = pool.claim(wanted, needs, lambda lot: (lot.design, lot.fields, looks(lot)))
    kept += pool.claim(wanted, needs, lambda lot: (lot.design, looks(lot)))
    spare = dict(coverage.spare)
    spares = [spare.pop((lot.design, lot.fields), 0) for lot in wanted]
    untouched = [lot for lot in table if not concerns(lot)]
    untouched += pool.claim(wanted, spares, lambda lot: (lot.design, looks(lot)))
    kept += pool.claim(wanted, needs, lambda lot: (lot.component, looks(lot)))
    kept += pool.claim(wanted, needs, looks)

    unclaimed = [lot._replace(copies=left) for lot, left in zip(pool.lots, pool.left, strict=True) if left]
    staying = {(lot.design, looks(lot), lot.low_ink) for lot in kept}
    surplus = {lot for lot in unclaimed if (lot.design, looks(lot), lot.low_ink) in staying}
    past = _Past([lot for lot in unclaimed if lot not in surplus], designs)
    to_print = [
        past.explain(lot._replace(copies=need), need < lot.copies)
        for lot, need in zip(wanted, needs, strict=True)
        if need
    ]
    to_remove = [
        Change(lot, "copies" if lot in surplus else "replaced" if lot[:5] in past.replaced else "removed")
        for lot in unclaimed
    ]
    return Comparison(needs, to_print, to_remove, kept, untouched)


class _Past:
    """Finds, among the pieces that go, the one that a new print replaces."""

    def __init__(self, going: Sequence[Lot], wanted: set[RecordedDesign]) -> None:
        self.by_design: dict[RecordedDesign, list[Lot]] = defaultdict(list)
        self.by_other_cells: dict[Hashable, list[Lot]] = defaultdict(list)
        self.replaced: set[Hashable] = set()
        for lot in going:
            self.by_design[lot.design].append(lot)
            if lot.design not in wanted and (other := _other_cells(lot)):
                self.by_other_cells[other].append(lot)

    def explain(self, lot: Lot, topping_up: bool) -> Change:
        cells, candidates = set(lot.fields), self.by_design.get(lot.design) or self.by_other_cells[_other_cells(lot)]
        old = max(candidates[:_MOST_NAMESAKES], key=lambda old: len(cells.intersection(old.fields)), default=None)
        if old is None or (topping_up and old.fields != lot.fields):
            return Change(lot, "copies" if topping_up else "new")
        candidates.remove(old)
        self.replaced.add(old[:5])
        before, after = dict(old.fields), dict(lot.fields)
        pairs = {name: (before.get(name, ""), after.get(name, "")) for name in sorted(before | after)}
        reason = "front" if old.front != lot.front else "back" if old.back != lot.back else "low-ink"
        return Change(lot, reason, {name: pair for name, pair in pairs.items() if pair[0] != pair[1]})


def _other_cells(lot: Lot) -> Hashable:
    """What a renamed row still has in common with its old self, if anything."""
    names = abridged(lot.id), abridged(lot.name)
    cells = tuple(cell for cell in lot.fields if cell[1] not in names)
    return (lot.component, lot.side, cells) if cells else None
