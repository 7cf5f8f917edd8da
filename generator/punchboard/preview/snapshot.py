"""A game as it stood at one save. A face is laid out only when someone looks at it."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple

from punchboard.diagnostics import Diagnostic, GameError, Problem, Report
from punchboard.game.loading import LoadOptions, load_game
from punchboard.game.model import Component, Game, Item
from punchboard.kit.plan import Kit, KitOptions, choose_stocks
from punchboard.kit.rulebooks import plan_documents
from punchboard.layout.assets import Assets
from punchboard.layout.element_map import MappingPass
from punchboard.layout.face import Face
from punchboard.layout.layout_pass import LayoutPass
from punchboard.layout.low_ink import LowInk
from punchboard.layout.pieces import table_sides
from punchboard.layout.templates import Template, Templates
from punchboard.preview.pieces import list_pieces
from punchboard.zones.scope import kit_scope

GUIDE_BLEED = 3.0
"""This much bleed is shown with the guides, in a game that sets none."""
PAGE = "page "
"""A rulebook page's key is this, followed by its number."""
ROW = "row "
"""A row's key is this, followed by its index and its component."""


@dataclass(frozen=True)
class Subject:
    """What to preview, and with which flags."""

    target: str
    loading: LoadOptions
    kit: KitOptions

    def load(self) -> Game:
        return load_game(self.target, self.loading)


class Sides(NamedTuple):
    faces: tuple[Face, ...]
    """These are a piece's front and any back, or a rulebook's pages."""
    diagnostics: tuple[Diagnostic, ...]

    @property
    def failed(self) -> bool:
        return any(found.severity == "error" for found in self.diagnostics)


@contextmanager
def surviving(report: Report) -> Iterator[None]:
    """Report any failure in place of raising it, so that the preview is still there for the next save."""
    try:
        yield
    except Problem as problem:
        report.add(problem.diagnostic)
    except GameError as error:
        report.extend(error.diagnostics)
    except Exception as error:
        hint = "this is a fault in Punchboard; for details to report, run punchboard check with PUNCHBOARD_DEBUG=1"
        report.error("internal-error", f"unexpected {type(error).__name__}: {error}", hint=hint)


class _RepeatingReport(Report):
    """A report that also lists repeated diagnostics, so that each can be shown under every piece it concerns."""

    def __init__(self, game: Game) -> None:
        super().__init__(game.diagnostics, game.ignore)
        self.added: list[Diagnostic] = []

    def add(self, diagnostic: Diagnostic) -> None:
        super().add(diagnostic)
        if diagnostic.severity == "error" or diagnostic.code not in self.ignore:
            self.added.append(diagnostic)


class _RepeatingTemplates(Templates):
    """Repeats a template's errors to each piece that uses it."""

    def __init__(self, game: Game, report: _RepeatingReport) -> None:
        super().__init__(game.folder, game.colors, report)
        self._report = report
        self._errors: dict[Template, list[Diagnostic]] = {}

    def get(self, name: str, built_in: bool = False) -> Template:
        start = len(self._report.added)
        template = super().get(name, built_in)
        errors = [found for found in self._report.added[start:] if found.severity == "error"]
        self._report.added += self._errors.setdefault(template, errors)
        return template


class GameSnapshot:
    """Making one loads the game, or raises `GameError`. Text that does not fit is marked, as in a draft."""

    def __init__(self, subject: Subject, number: int) -> None:
        self.number, self.game = number, subject.load()
        self._report = report = _RepeatingReport(self.game)
        self.seatings = self.game.choose_seatings(subject.kit.players, subject.kit.teams)
        self.settings = subject.kit.settings(self.game)
        self.stocks = choose_stocks(self.game, self.seatings, (), report)
        self.pieces = list_pieces(self.stocks)
        self._low_ink = LowInk() if self.settings.low_ink else None
        self._scope = kit_scope(self.game, self.seatings, report)
        self.assets = Assets(self.game, report, _RepeatingTemplates(self.game, report))
        self._passes: dict[float, LayoutPass] = {}
        self._sides: dict[tuple[str, float], Sides] = {}
        self.documents: dict[str, Sequence[Face]] = {}
        """Each document's pages are here once `rulebook` has laid them out."""
        self.load_errors = [found for found in report if found.severity == "error"]
        # One piece of each component finds a broken template at once, and reads a sound one while it is on disk.
        firsts = {piece.component: key for key, piece in reversed(self.pieces.items())}
        found = dict.fromkeys(each for key in reversed(firsts.values()) for each in self.sides(key).diagnostics)
        self.template_errors = [each for each in found if each.severity == "error"]

    def with_new_templates(self, number: int) -> "GameSnapshot":
        """Make the snapshot of a save that changed only templates. It reads those again, as they are needed."""
        other = copy(self)
        other.number, other._passes, other._sides, other.template_errors = number, {}, {}, []
        other.assets = self.assets.with_templates(_RepeatingTemplates(self.game, self._report))
        return other

    def _pass(self, bleed: float) -> LayoutPass:
        if bleed not in self._passes:
            self._passes[bleed] = LayoutPass(self.assets, self._scope, self._report, bleed, draft=True)
        return self._passes[bleed]

    def key_of(self, component: str, row: int) -> str:
        """Return the key by which `sides` lays out a row of a component's table, even one that has no copies."""
        return f"{ROW}{row} {component}"

    def design_of(self, key: str) -> tuple[Component, Item] | None:
        if piece := self.pieces.get(key):
            return piece.component, piece.item
        row, _, name = key.removeprefix(ROW).partition(" ")
        if key.startswith(ROW) and row.isdecimal() and (component := self.game.components.get(name)):
            index, stocked = int(row[:9]), (item for item, _ in self.stocks.get(component, ()))
            items = (item for item in itertools.chain(stocked, component.items) if item.index == index)
            if item := next(items, None):
                return component, item
        return None

    def name_of(self, key: str) -> str:
        design = self.design_of(key)
        return design[1].name if design else ""

    def sides(self, key: str, guides: bool = False) -> Sides:
        """Lay out the piece or page with this key. There are no faces if the snapshot has no such key."""
        if key.startswith(PAGE):
            book = self.rulebook()
            pages = (page for number, page in enumerate(book.faces, 1) if key == f"{PAGE}{number}")
            return book._replace(faces=tuple(pages))
        design = self.design_of(key)
        if design is None or design[0].kind == "supply":
            return Sides((), ())
        bleed = self.settings.bleed or (GUIDE_BLEED if guides else 0)
        if (key, bleed) not in self._sides:
            with self._laying_out((key, bleed)) as faces:
                sides = table_sides(self._pass(bleed), *design, self.seatings)
                faces += (self._low_ink.face(face) if self._low_ink else face for face in sides if face)
        return self._sides[key, bleed]

    def unsaved_sides(self, component: Component, item: Item) -> Sides:
        """Lay out an item that is not in the game as it was saved, such as a row that is being typed in."""
        with self._laying_out(("unsaved", 0)) as faces:
            sides = table_sides(self._pass(self.settings.bleed), component, item, self.seatings)
            faces += (self._low_ink.face(face) if self._low_ink else face for face in sides if face)
        return self._sides.pop(("unsaved", 0))

    @contextmanager
    def mapping(self) -> Iterator[tuple[MappingPass, list[Diagnostic]]]:
        """Give a pass that maps the faces it lays out, and the list in which their problems gather."""
        self._report.added = []
        with surviving(self._report):
            yield MappingPass(self.assets, self._scope, self._report, self.settings.bleed, True), self._report.added

    def rulebook(self) -> Sides:
        """Lay out the rulebook's pages, followed by those of the further documents."""
        if (PAGE, 0) not in self._sides:
            with self._laying_out((PAGE, 0)) as faces:
                kit = Kit(self.game, self.seatings, self.settings, self._pass(self.settings.bleed), self.stocks, {})
                books = plan_documents(kit, self._report)
                faces += (page for book in books.values() for page in book.pages)
                self.documents = {name: book.pages for name, book in books.items()}
        return self._sides[PAGE, 0]

    @contextmanager
    def _laying_out(self, key: tuple[str, float]) -> Iterator[list[Face]]:
        faces: list[Face] = []
        self._report.added = []
        for layout in self._passes.values():
            layout.report_faults_again()
        with surviving(self._report):
            yield faces
        self._sides[key] = Sides(tuple(faces), tuple(dict.fromkeys(self._report.added)))
