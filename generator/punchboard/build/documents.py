"""A build's rulebook and further documents, which a second process may print while the first lays out the pieces.

The files and the report are the same either way.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from punchboard.diagnostics import Diagnostic, Report
from punchboard.files.writing import OutputFile
from punchboard.game.model import Game
from punchboard.kit.plan import Kit, KitOptions, start_layout
from punchboard.kit.rulebooks import documents_of, plan_documents, write_document
from punchboard.reprints.inventory import Inventory
from punchboard.second_process import Results, is_standing_by, second_process


class PrintedDocument(NamedTuple):
    file: OutputFile
    fingerprint: str


@contextmanager
def documents_ahead(game: Game, options: KitOptions) -> Iterator[Results]:
    """Only a process that has already started is given the work. A new one would finish too late to save any time."""
    if is_standing_by() and not options.only and documents_of(game, Report()):
        with second_process(_print_alone, game, options, awaited=True) as results:
            yield results
    else:
        yield Results()


def print_documents(holdings: Inventory, report: Report, ahead: Results) -> dict[str, PrintedDocument]:
    """Print each document, by its name. If the report has an error by the end, then they are only proofread."""
    # A fault in a template is reported for the first piece to meet it, and the second process meets others first.
    if not report.failed and (made := ahead.wait(0)):
        printed: dict[str, PrintedDocument] = made[0]
        report.extend(made[1])
        return printed
    books = plan_documents(holdings.kit, report)
    if report.failed:
        return {}
    return {
        name: PrintedDocument(write_document(name, book), holdings.document_fingerprint(name, book))
        for name, book in books.items()
    }


def _print_alone(game: Game, options: KitOptions) -> Iterator[tuple[dict[str, PrintedDocument], list[Diagnostic]]]:
    """This runs in the second process, which lays out only the pieces that the documents show."""
    report = Report()
    seatings, settings = game.choose_seatings(options.players, options.teams), options.settings(game)
    layout = start_layout(game, seatings, report, settings.bleed, options.draft)
    printed = print_documents(Inventory(Kit(game, seatings, settings, layout, {}, {}), marked=False), report, Results())
    # Which installed font is borrowed depends on what was set before.
    if not any(found.code == "installed-font" for found in report):
        yield printed, list(report)
