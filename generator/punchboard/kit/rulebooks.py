"""The rulebook and the game's further documents: in the kit, or alone as pages, booklets or web pages."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from punchboard.diagnostics import Diagnostic, GameError, Problem, Report
from punchboard.files.ownership import sealed
from punchboard.files.writing import OutputFile, WrittenFile, write_files
from punchboard.game.model import Game
from punchboard.kit.plan import Kit, KitOptions, start_layout
from punchboard.language.units import Size
from punchboard.layout.face import Face
from punchboard.layout.layout_pass import LayoutPass
from punchboard.layout.low_ink import LowInk
from punchboard.sheets.model import PrintSettings

if TYPE_CHECKING:
    from punchboard.rulebook.manuscript import Manuscript
    from punchboard.rulebook.pages import BookPage


class Rulebook(NamedTuple):
    manuscript: "Manuscript"
    leaves: "Sequence[BookPage]"
    """These are its pages, with their anchors and links."""

    @property
    def pages(self) -> Sequence[Face]:
        return [leaf.face for leaf in self.leaves]


def has_rulebook(game: Game) -> bool:
    names = ["rulebook.md"]
    if game.language:
        names += f"rulebook.{game.language}.md", f"rulebook.{game.language.split('-')[0]}.md"
    return not game.lone_table and ("rulebook" in game.sections or any(map(game.folder.find, names)))


def documents_of(game: Game, report: Report) -> list[str]:
    """Name the game's documents as their files are named, the rulebook first."""
    names = ["rulebook"] if has_rulebook(game) else []
    if "documents" in game.sections:
        from punchboard.rulebook.documents import document_names

        names += document_names(game, report)
    return names


def plan_documents(kit: Kit, report: Report) -> dict[str, Rulebook]:
    """Set each of the game's documents, and leave out any that cannot be set."""
    planned = {}
    with report.catching(kit.game.place):
        planned = {name: plan_rulebook(kit, report, name) for name in documents_of(kit.game, report)}
    return {name: book for name, book in planned.items() if book}


def plan_rulebook(kit: Kit, report: Report, name: str = "rulebook") -> Rulebook | None:
    """Set the rulebook, or the document named. Return None if there is none, or one that cannot be set."""
    with report.catching(kit.game.place):
        if name != "rulebook" or has_rulebook(kit.game):
            from punchboard.rulebook.manuscript import read_manuscript

            book = read_manuscript(kit.layout, kit.seatings, report, name)
            return _set(book, kit.layout, book.theme.size or kit.settings.paper, kit.settings, report)
    return None


def _set(
    book: "Manuscript", layout: LayoutPass, size: Size, settings: PrintSettings, report: Report, folded: bool = False
) -> Rulebook:
    from punchboard.rulebook.pages import set_pages

    pages, low_ink = set_pages(book, layout, size, report, folded), LowInk()
    return Rulebook(
        book, [page._replace(face=low_ink.face(page.face)) for page in pages] if settings.low_ink else pages
    )


def write_document(name: str, rulebook: Rulebook) -> OutputFile:
    from punchboard.rulebook.binding import bind

    document = bind(rulebook.manuscript, rulebook.leaves)
    return OutputFile(f"{name}.pdf", document.finish(), document.pages)


def make_rulebook(
    game: Game, folder: Path, options: KitOptions, booklet: bool = False, html: bool = False, force: bool = False
) -> tuple[tuple[WrittenFile, ...], tuple[Diagnostic, ...]]:
    """Write the documents alone, and return the files and warnings. Only the pieces that they show are laid out."""
    from punchboard.rulebook.manuscript import read_manuscript

    report = game.report()
    with report.catching():
        if not (names := documents_of(game, report)):
            report.stop_if_failed()
            hint = "write rulebook.md beside game.yaml" if not game.lone_table else "start a game: punchboard new DIR"
            raise Problem("missing-file", f"{game.title} has no rulebook", game.place, hint)
        seatings, settings = game.choose_seatings(options.players, options.teams), options.settings(game)
        layout = start_layout(game, seatings, report, draft=options.draft)
        files: list[OutputFile] = []
        for name in names:
            with report.catching(game.place):
                book = read_manuscript(layout, seatings, report, name)
                if booklet and book.theme.pages != 1:
                    files += _booklet(name, book, layout, settings, report)
                elif booklet or not html:
                    printed = _set(book, layout, book.theme.size or settings.paper, settings, report)
                    files += [] if report.failed else [write_document(name, printed)]
                if html and not report.failed:
                    from punchboard.rulebook.web import web_page

                    files.append(OutputFile(f"{name}.html", sealed(web_page(book, layout))))
        report.stop_if_failed()
        return write_files(folder, files, force=force), tuple(report)
    raise GameError(report)


def _booklet(
    name: str, book: "Manuscript", layout: LayoutPass, settings: PrintSettings, report: Report
) -> list[OutputFile]:
    from punchboard.rulebook.binding import fold, half_sheet

    size, half = book.theme.size or settings.paper, half_sheet(settings.paper)
    if size.width > half.width + 0.01 or size.height > half.height + 0.01:
        size = half
    printed = _set(book, layout, size, settings, report, folded=True)
    if report.failed:
        return []
    document = fold(book, printed.pages, settings.paper)
    return [OutputFile(f"{name}-booklet.pdf", document.finish(), document.pages)]
