"""A build's rulebook and further documents, which a second process may print while the first lays out the pieces.

The files and the report are the same either way.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from punchboard.diagnostics import Diagnostic, Problem, Report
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
    """Documents that have been set, and may not have been printed yet."""

    page_counts: Mapping[str, int]
    """These are keyed by file name."""
    printed: Callable[[], dict[str, PrintedDocument]]
    """This prints them, or waits for the second process to, and gives each by its name."""


NO_DOCUMENTS = Documents(page_counts={}, printed=dict)

_SET, _PRINTED = range(2)
"""These number the second process's results: the page counts with the report, and then the printed documents, or
the `Problem` that stopped their printing."""


@contextmanager
def documents_ahead(game: Game, options: KitOptions) -> Iterator[Results]:
    """Only a process that has already started is given the work. A new one would finish too late to save any time."""
    if is_standing_by() and not options.only and documents_of(game, Report()):
        with second_process(_print_alone, game, options, awaited=True) as results:
            yield results
    else:
        yield Results()


def set_documents(holdings: Inventory, report: Report, ahead: Results) -> Documents:
    """Set each document, unless the second process has. Either way, whatever is wrong with them goes to the report."""

    def set_here() -> Documents:
        books = plan_documents(holdings.kit, report)
        page_counts = {f"{name}.pdf": len(book.leaves) for name, book in books.items()}
        return Documents(page_counts, lambda: {name: _print(holdings, name, book) for name, book in books.items()})

    def collect() -> dict[str, PrintedDocument]:
        printed = ahead.wait(_PRINTED)
        if isinstance(printed, Problem):
            raise printed
        return printed or set_here().printed()

    # A fault in a template is reported for the first piece to meet it, and the second process meets others first.
    if not report.failed and (result := ahead.wait(_SET)):
        page_counts, found = result
        report.extend(found)
        return Documents(page_counts, collect)
    return set_here()


def _print(holdings: Inventory, name: str, book: Rulebook) -> PrintedDocument:
    return PrintedDocument(write_document(name, book), holdings.document_fingerprint(name, book))


def _print_alone(
    game: Game, options: KitOptions
) -> Iterator[tuple[Mapping[str, int], list[Diagnostic]] | dict[str, PrintedDocument] | Problem]:
    """This runs in the second process, which lays out only the pieces that the documents show."""
    report = Report()
    seatings, settings = game.choose_seatings(options.players, options.teams), options.settings(game)
    layout = start_layout(game, seatings, report, settings.bleed, options.draft)
    holdings = Inventory(Kit(game, seatings, settings, layout, {}, {}), marked=False)
    documents = set_documents(holdings, report, Results())
    if any(found.code == "installed-font" for found in report):
        return  # Which installed font is borrowed depends on what was set before.
    yield documents.page_counts, list(report)
    if not report.failed:
        try:
            yield documents.printed()
        except Problem as problem:
            yield problem  # To meet it again could take the first process as long: a minute, for an endless drawing.
