"""`build`: the whole kit, from a loaded game to files."""

import os
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from punchboard.build.documents import NO_DOCUMENTS, documents_ahead, set_documents
from punchboard.build.gathering import gathered
from punchboard.checks.tables import LOGIC, check_tables
from punchboard.diagnostics import Diagnostic, GameError, Problem, Report, listing
from punchboard.files.ownership import made_by_punchboard
from punchboard.files.writing import OutputFile, WrittenFile, safe_name, within, write_files
from punchboard.game.model import Game
from punchboard.kit.boards import BoardPages, plan_boards, write_boards
from punchboard.kit.cutter_files import cutter_files_in, write_cutter_files
from punchboard.kit.plan import Kit, KitOptions, Progress, lay_out, no_progress
from punchboard.kit.rulebooks import Rulebook, documents_of, plan_documents, write_document
from punchboard.kit.sheets import SHEET_FILES, Sheets, plan_sheets, write_sheets
from punchboard.reprints.inventory import Inventory
from punchboard.reprints.revision import Changes, Revision

KIT_FILES = (*SHEET_FILES, "boards.pdf", "rulebook.pdf", "checklist.pdf")
REPRINT_FOLDER = "changed"
"""Within the default folder, so that a reprint leaves the whole kit alone."""

_FAILED_CHECKS = ("check-failed", "expectation-missed", "out-of-pieces", "redeal-failed")
"""Faults of the game, which a draft prints through. Faults in how its checks are written stay errors."""


@dataclass(frozen=True)
class Build:
    """What a build wrote, and the warnings and notes that came with it."""

    files: tuple[WrittenFile, ...]
    diagnostics: tuple[Diagnostic, ...]
    changes: Changes | None = None
    """Under `--changed`."""


class Proofs(NamedTuple):
    """Everything laid out, and nothing written."""

    kit: Kit
    sheets: Sheets
    boards: BoardPages
    books: Mapping[str, Rulebook]
    """These are the rulebook and the further documents, by name."""

    @property
    def file_names(self) -> list[str]:
        """The files that a whole build of these proofs writes."""
        pages = self.sheets.pages
        needed = {
            "components.pdf": bool(pages),
            "backs.pdf": self.kit.settings.backs == "separate" and any(page.back for page in pages),
            "boards.pdf": any(component.kind == "board" for component in self.kit.prints),
            "rulebook.pdf": "rulebook" in self.books,
            "checklist.pdf": not self.kit.game.lone_table,
        }
        further = [f"{name}.pdf" for name in self.books if name != "rulebook"]
        return [name for name in KIT_FILES if needed[name]] + further


def draw_kit(proofs: Proofs, progress: Progress = no_progress) -> list[OutputFile]:
    """Draw the whole kit's PDFs, in memory."""
    made = _draw_pieces(proofs, progress) + [write_document(name, book) for name, book in proofs.books.items()]
    return made if proofs.kit.game.lone_table else made + _draw_checklist(proofs, _page_counts(made))


def default_folder(game: Game, below: str = "", name: str | None = None) -> Path:
    """`output/<game>/<below>`. A stranger's game could bring a link of that name, so none is followed."""
    inner = PurePosixPath(name or safe_name(game.name), below)
    if within(Path("output"), f"{inner}/file") is None:
        message = f"cannot write to {Path('output', inner)}: it is reached through a link"
        raise Problem("cannot-write", message, hint="name the folder that you mean with -o")
    return Path("output", inner)


def proof(game: Game, options: KitOptions, report: Report, progress: Progress = no_progress) -> Proofs:
    """Find whatever would go wrong in print. This is all of a build but its checks and its files."""
    proofs, holdings = _proof_pieces(game, options, report, progress)
    return proofs if options.only else proofs._replace(books=plan_documents(holdings.kit, report))


def _proof_pieces(game: Game, options: KitOptions, report: Report, progress: Progress) -> tuple[Proofs, Inventory]:
    holdings = Inventory(lay_out(game, options, report, progress), options.version_mark(game))
    kit = holdings.marked_kit()
    if (asked := {**game.print, **options.print}.get("backs")) and asked != kit.settings.backs:
        message = f"--backs {asked} does not work with a {kit.settings.cutter.title()}, so the backs print separately"
        report.note("backs-separate", message, hint="to cut by hand instead, use --cutter none")
    hidden = frozenset[str]()
    if "setup" in game.sections:
        from punchboard.build.marked_piles import hidden_components

        hidden = hidden_components(kit)
    return Proofs(kit, plan_sheets(kit, report, hidden), plan_boards(kit, report), {}), holdings


def build(
    game: Game, folder: Path | None, options: KitOptions, progress: Progress = no_progress, force: bool = False
) -> Build:
    report = game.report()
    with report.catching(), documents_ahead(game, options) as ahead:
        whole, holdings = _proof_pieces(game, options, report, progress)
        judge_checks(whole.kit, options.draft, report)
        # The pieces are drawn before the documents are asked for, which gives a second process the most time.
        pieces = [] if report.failed or options.changed else _draw_pieces(whole, progress)
        documents = NO_DOCUMENTS if options.only else set_documents(holdings, report, ahead)
        if not any(whole.kit.stocks.values()) and not report.failed:
            report.error("nothing-to-print", "there is nothing to print", game.place, "give some row a count above 0")
        if report.failed:
            raise GameError(gathered(report))
        has_checklist = not (options.only or game.lone_table)
        page_counts = {**_page_counts(pieces), **documents.page_counts}
        # The checklist is drawn while a second process prints the documents. A reprint may not need one, so it waits.
        checklist = _draw_checklist(whole, page_counts) if has_checklist and not options.changed else []
        printed = documents.printed()
        fingerprints = {name: each.fingerprint for name, each in printed.items()}
        if has_checklist:
            fingerprints["checklist"] = holdings.checklist_fingerprint()
        revision = Revision(holdings, fingerprints, options, report)
        target = folder or default_folder(game, REPRINT_FOLDER if options.changed else "")
        kit_files = tuple(dict.fromkeys([*KIT_FILES, *(f"{name}.pdf" for name in printed)]))
        wanted, proofs = revision.changes.documents if revision.changes else list(fingerprints), whole
        if revision.changes:
            proofs = _reprint(whole, revision)
            pieces = _draw_pieces(proofs, progress)
            # The checklist lists the whole box. Its advice on printing is for the whole kit's files, so it is left out.
            checklist = _draw_checklist(whole, {}) if "checklist" in wanted else []
        made = pieces + [each.file for name, each in printed.items() if name in wanted] + checklist
        made += write_cutter_files(proofs.kit, proofs.sheets, progress)
        if revision.changes:
            stale = _make_way(target, made, revision, kit_files, report) if folder else kit_files
        else:
            # A partial build replaces its own sheets and leaves the rest of the kit.
            stale = KIT_FILES if not options.only else SHEET_FILES if whole.sheets.pages else ()
        if "components.pdf" in stale:
            stale = (*stale, *_earlier_cutter_files(target, made, report))
        if not revision.changes:
            _tell_of_leftovers(target, game, options, report)
        files = write_files(target, made, stale, force) if made or target.exists() else ()
        revision.remember(target, files)
        return Build(files, gathered(report), revision.changes)
    raise GameError(gathered(report))


def _reprint(whole: Proofs, revision: Revision) -> Proofs:
    kit = revision.reprint(whole.kit)
    return Proofs(kit, plan_sheets(kit, Report(), whole.sheets.hidden), plan_boards(kit, Report()), {})


def _draw_pieces(proofs: Proofs, progress: Progress) -> list[OutputFile]:
    return write_sheets(proofs.kit, proofs.sheets, progress) + write_boards(proofs.kit, proofs.boards)


def _page_counts(files: Iterable[OutputFile]) -> dict[str, int]:
    return {file.name: file.pages for file in files if file.pages}


def _draw_checklist(whole: Proofs, page_counts: Mapping[str, int]) -> list[OutputFile]:
    from punchboard.kit.checklist import write_checklist
    from punchboard.kit.checklist_entries import ChecklistSubject

    return write_checklist(ChecklistSubject(whole.kit, whole.sheets, whole.boards), page_counts)


def _earlier_cutter_files(folder: Path, made: list[OutputFile], report: Report) -> list[str]:
    """Name the cutter's files that go with the sheets being replaced. They would cut the new ones in wrong places."""
    renewed = {file.name for file in made}
    names = [name for name in cutter_files_in(folder) if name not in renewed]
    if kept := [name for name in names if not _is_ours(folder / name)]:
        message = f"these files in {folder} are not as Punchboard made them, so they stay, and may not fit the sheets: "
        report.note("left-as-it-was", message + listing(kept, most=5), hint="delete what you no longer need")
    return names


def _make_way(
    folder: Path, made: list[OutputFile], revision: Revision, kit_files: Collection[str], report: Report
) -> tuple[str, ...]:
    """The files for a reprint to clear from a folder of the user's choosing, which may hold the whole kit."""
    names, stale = [file.name for file in made], revision.reprinted_in(folder, kit_files)
    if "components.pdf" in names:
        names.append("backs.pdf")  # those of other sheets would not line up
    if replaced := [name for name in dict.fromkeys(names) if name not in stale and _is_ours(folder / name)]:
        message = f"the reprint takes the place of the earlier {listing(replaced)} in {folder}"
        report.note("kit-replaced", message, hint="to keep the whole kit too, give --changed another -o, or none")
    return (*stale, *names)


def _tell_of_leftovers(folder: Path, game: Game, options: KitOptions, report: Report) -> None:
    """Files that this build leaves alone, though they may no longer agree with it."""
    if options.only and _is_ours(folder / "checklist.pdf"):
        message = f"these sheets take the place of the whole kit's in {folder}, which its checklist still describes"
        report.note("kit-replaced", message, hint="to keep the whole kit too, give --only another -o")
    if os.path.isfile(backs := folder / "backs.pdf") and not _is_ours(backs):  # noqa: PTH113 (never raises)
        message = f"{backs} is not as Punchboard made it, so it is left alone, and may not match the new fronts"
        report.note("left-as-it-was", message, hint="delete it if you no longer need it")
    documents = dict.fromkeys(["rulebook", *documents_of(game, Report())])
    others = [
        name + form for name in documents for form in ("-booklet.pdf", ".html") if _is_ours(folder / (name + form))
    ]
    if others and not options.only:
        message = f"a build does not renew the {listing(others)} in {folder}"
        report.note("left-as-it-was", message, hint="after a change, run punchboard rulebook --booklet or --html again")


def _is_ours(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file() and made_by_punchboard(path)
    return False


def judge_checks(kit: Kit, draft: bool, report: Report) -> None:
    """Run the checks that involve no chance. Under `draft`, one that fails is only a warning."""
    found = Report()
    if LOGIC.isdisjoint(kit.game.sections):
        check_tables(kit.game.untranslated, found)
    else:
        from punchboard.checks.checking import run_checks

        run_checks(kit.game.untranslated, kit.seatings, found)
    for diagnostic in found:
        excused = draft and diagnostic.severity == "error" and diagnostic.code in _FAILED_CHECKS
        report.add(replace(diagnostic, severity="warning") if excused else diagnostic)
