"""rulebook.pdf, and the rulebook alone: as pages, as a booklet or as a web page."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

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


@dataclass(frozen=True)
class Rulebook:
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


def plan_rulebook(kit: Kit, report: Report) -> Rulebook | None:
    """Set the game's rulebook. Return None if it has none, or one that cannot be set."""
    with report.catching(kit.game.place):
        if has_rulebook(kit.game):
            from punchboard.rulebook.manuscript import read_manuscript

            book = read_manuscript(kit.layout, kit.seatings, report)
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


def write_rulebook(kit: Kit, rulebook: Rulebook) -> list[OutputFile]:
    return [_bound(rulebook)]


def _bound(rulebook: Rulebook) -> OutputFile:
    from punchboard.rulebook.binding import bind

    document = bind(rulebook.manuscript, rulebook.leaves)
    return OutputFile("rulebook.pdf", document.finish(), document.pages)


def make_rulebook(
    game: Game, folder: Path, options: KitOptions, booklet: bool = False, html: bool = False, force: bool = False
) -> tuple[tuple[WrittenFile, ...], tuple[Diagnostic, ...]]:
    """Write the rulebook alone, and return the files and warnings. Only the pieces that it shows are laid out."""
    from punchboard.rulebook.binding import fold, half_sheet
    from punchboard.rulebook.manuscript import read_manuscript

    report = game.report()
    with report.catching():
        if not has_rulebook(game):
            hint = "write rulebook.md beside game.yaml" if not game.lone_table else "start a game: punchboard new DIR"
            raise Problem("missing-file", f"{game.title} has no rulebook", game.place, hint)
        seatings, settings = game.choose_seatings(options.players, options.teams), options.settings(game)
        layout = start_layout(game, seatings, report, draft=options.draft)
        book = read_manuscript(layout, seatings, report)
        files: list[OutputFile] = []
        size, half = book.theme.size or settings.paper, half_sheet(settings.paper)
        if booklet and (size.width > half.width + 0.01 or size.height > half.height + 0.01):
            size = half
        printed = _set(book, layout, size, settings, report, booklet) if booklet or not html else None
        report.stop_if_failed()
        if printed and booklet:
            document = fold(book, printed.pages, settings.paper)
            files.append(OutputFile("rulebook-booklet.pdf", document.finish(), document.pages))
        elif printed:
            files.append(_bound(printed))
        if html:
            from punchboard.rulebook.web import web_page

            files.append(OutputFile("rulebook.html", sealed(web_page(book, layout))))
        return write_files(folder, files, force=force), tuple(report)
    raise GameError(report)
