"""A build's rulebook and further documents, which a second process may print while the first lays out the pieces.

The files and the report are the same either way.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from punchboard.diagnostics import Report
from punchboard.files.writing import OutputFile
from punchboard.game.model import Game
from punchboard.kit.plan import Kit, KitOptions, start_layout
from punchboard.kit.rulebooks import Rulebook, documents_of, plan_documents, write_document
from punchboard.reprints.inventory import Inventory
from punchboard.second_process import Results, is_standing_by, second_process


class PrintedDocument(NamedTuple):
    file: OutputFile
    fingerprint: str


class Documents(NamedTuple):
    pages: Mapping[str, int]
    """Each file's number of pages is known first, so the checklist can be drawn while the files are written."""
    printed: Callable[[], dict[str, PrintedDocument]]
    """This gives each document by its name, and may have to wait for them."""


@contextmanager
def documents_ahead(game: Game, options: KitOptions) -> Iterator[Results]:
    """Only a process that has already started is given the work. A new one would finish too late to save any time."""
    if is_standing_by() and not options.only and documents_of(game, Report()):
        with second_process(_print_alone, game, options, awaited=True) as results:
            yield results
    else:
        yield Results()


def set_documents(holdings: Inventory, report: Report, ahead: Results) -> Documents:
    """Set each document. If the report has an error by the end, then they are only proofread."""

    def print_here() -> dict[str, PrintedDocument]:
        return _printed(holdings, plan_documents(holdings.kit, report))

    # A fault in a template is reported for the first piece to meet it, and the second process meets others first.
    if not report.failed and (planned := ahead.wait(0)):
        pages, found = planned
        report.extend(found)
        return Documents(pages, lambda: ahead.wait(1) or print_here())
    books = plan_documents(holdings.kit, report)
    printed = {} if report.failed else _printed(holdings, books)
    return Documents(_page_counts(books), lambda: printed)


def _page_counts(books: Mapping[str, Rulebook]) -> dict[str, int]:
    return {f"{name}.pdf": len(book.leaves) for name, book in books.items()}


def _printed(holdings: Inventory, books: Mapping[str, Rulebook]) -> dict[str, PrintedDocument]:
    return {
        name: PrintedDocument(write_document(name, book), holdings.document_fingerprint(name, book))
        for name, book in books.items()
    }


def _print_alone(game: Game, options: KitOptions) -> Iterator[object]:
    """This runs in the second process, which lays out only the pieces that the documents show.

    It yields the page counts with the report, and then the printed documents.
    """
    report = Report()
    seatings, settings = game.choose_seatings(options.players, options.teams), options.settings(game)
    layout = start_layout(game, seatings, report, settings.bleed, options.draft)
    holdings = Inventory(Kit(game, seatings, settings, layout, {}, {}), marked=False)
    books, found = plan_documents(holdings.kit, report), list(report)
    if any(each.code == "installed-font" for each in found):
        return  # Which installed font is borrowed depends on what was set before.
    yield _page_counts(books), found
    if not report.failed:
        printed = _printed(holdings, books)
        if list(report) == found:
            yield printed
