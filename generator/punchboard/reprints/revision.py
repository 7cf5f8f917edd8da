"""One build set against the record: what of it to print, and what the table will then hold."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from punchboard.diagnostics import Place, Problem, Report
from punchboard.files.writing import WrittenFile
from punchboard.game.contents import Stock
from punchboard.kit.plan import Kit, KitOptions
from punchboard.reprints.comparing import Change, compare
from punchboard.reprints.inventory import Inventory
from punchboard.reprints.last_build import LastBuild, recall, remember, state_of
from punchboard.reprints.record import Lot, PrintRecord, read_record, record_bytes, record_path, write_record


@dataclass(frozen=True)
class Changes:
    """What `--changed` found."""

    to_print: Sequence[Change]
    to_remove: Sequence[Change]
    documents: Sequence[str]
    """Those of `rulebook`, `checklist` and the further documents that are reprinted."""
    table: Sequence[Lot]
    """What was on the table before."""

    def as_json(self) -> dict[str, object]:
        def entry(change: Change) -> dict[str, object]:
            lot = change.lot
            names = {"component": lot.component, "id": lot.id, "name": lot.name, "side": lot.side or None}
            return {**names, "copies": lot.copies, "reason": change.reason}

        def fields(change: Change) -> dict[str, object]:
            return {name: {"old": old, "new": new} for name, (old, new) in change.fields.items()}

        return {
            "print": [entry(change) | {"fields": fields(change)} for change in self.to_print],
            "remove": [entry(change) | {"mark": change.lot.mark or None} for change in self.to_remove],
            "documents": list(self.documents),
        }


class Revision:
    def __init__(self, inventory: Inventory, documents: Mapping[str, str], options: KitOptions, report: Report) -> None:
        game, wanted, self.report = inventory.kit.game, inventory.lots, report
        self.path = record_path(game.folder.root / game.place.file)
        self.earlier = recall(self.path)
        self.rests_on: str | None = None
        self.changes: Changes | None = None
        self.copies: Sequence[int] = [lot.copies for lot in wanted]
        self.after = PrintRecord(wanted, documents)
        coverage = inventory.coverage(options)
        if not options.changed and coverage.components is None and not coverage.spare:
            return
        before = self._before(options.changed)
        found = compare(before.lots, wanted, coverage)
        lots = [*found.kept, *(change.lot for change in found.to_print)] if options.changed else wanted
        if options.changed or found.untouched or options.only:
            self.after = PrintRecord([*lots, *found.untouched], before.documents if options.only else documents)
        if options.changed:
            differing = [name for name, code in sorted(documents.items()) if before.documents.get(name) != code]
            self.copies, self.changes = found.copies, Changes(found.to_print, found.to_remove, differing, before.lots)

    def _before(self, changed: bool) -> PrintRecord:
        try:
            self.rests_on = state_of(data := record_bytes(self.path))
            if data is not None:
                return read_record(data, self.path.name)
        except Problem:
            if changed:
                raise
            return PrintRecord()  # only `printed` needs it, and will say what is wrong
        if not changed:
            return PrintRecord()
        place = Place(self.path.name)
        # Building now would lose the only note of what may be on the table.
        if self.earlier and self.earlier.record != write_record(self.after):
            hint = "if the last build is on the table, run punchboard printed first; if not, leave out --changed"
            raise Problem("no-record", "nothing is recorded as printed, so there is nothing to compare", place, hint)
        hint = "once this build is on the table, run: punchboard printed"
        self.report.note("no-record", "nothing is recorded as printed, so every piece is new", place, hint)
        return PrintRecord()

    def reprint(self, kit: Kit) -> Kit:
        """The kit cut down to what needs printing."""
        copies, prints = iter(self.copies), {}
        for component, listed in kit.prints.items():
            if needed := [design._replace(copies=need) for design in listed if (need := next(copies))]:
                prints[component] = needed
        stocks = {component: [Stock(each.item, each.copies) for each in listed] for component, listed in prints.items()}
        return kit._replace(stocks=stocks, prints=prints)

    def reprinted_in(self, folder: Path, names: Iterable[str]) -> list[str]:
        """Which of these files an earlier reprint left there."""
        return [name for name in names if self.earlier and _full(folder / name) in self.earlier.reprints]

    def remember(self, folder: Path, files: Sequence[WrittenFile]) -> None:
        written = {_full(file.path) for file in files}
        earlier = self.earlier.reprints if self.earlier else ()
        reprints = {path for path in earlier if Path(path).is_file()} - written
        if self.changes:
            reprints |= written
        build = LastBuild(write_record(self.after), self.rests_on, _full(folder), tuple(sorted(reprints)))
        if not remember(self.path, build):
            message = "this build could not be noted in the cache folder, so punchboard printed cannot record it"
            self.report.note("not-remembered", message, hint="set XDG_CACHE_HOME to a folder that you may write to")


def _full(path: Path) -> str:
    return str(path.resolve())
