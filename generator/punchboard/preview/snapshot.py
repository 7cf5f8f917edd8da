"""A game as it stood at one save. A face is laid out only when someone looks at it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from punchboard.diagnostics import Diagnostic, GameError, Problem, Report
from punchboard.game.loading import LoadOptions, load_game
from punchboard.game.model import Game
from punchboard.kit.plan import Kit, KitOptions, choose_stocks
from punchboard.kit.rulebooks import plan_rulebook
from punchboard.layout.assets import Assets
from punchboard.layout.face import Face
from punchboard.layout.layout_pass import LayoutPass
from punchboard.layout.low_ink import LowInk
from punchboard.layout.pieces import table_sides
from punchboard.layout.templates import Template, Templates
from punchboard.preview.pieces import list_pieces
from punchboard.zones.scope import kit_scope

GUIDE_BLEED = 3.0
"""Shown with the guides, in a game that sets no bleed."""
PAGE = "page "
"""With its number, the key of a rulebook page."""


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
    """The front, then the back if there is one; or a rulebook's pages."""
    diagnostics: tuple[Diagnostic, ...]

    @property
    def failed(self) -> bool:
        return any(found.severity == "error" for found in self.diagnostics)


@contextmanager
def surviving(report: Report) -> Iterator[None]:
    """Whatever a save does, the preview must still be there for the next one."""
    try:
        yield
    except Problem as problem:
        report.add(problem.diagnostic)
    except GameError as error:
        for found in error.diagnostics:
            report.add(found)
    except Exception as error:
        hint = "this is a fault in Punchboard; for details to report, run punchboard check with PUNCHBOARD_DEBUG=1"
        report.error("internal-error", f"unexpected {type(error).__name__}: {error}", hint=hint)


class _Ledger(Report):
    """Hears a diagnostic each time it is made, so that every piece it concerns can be told."""

    def __init__(self, game: Game) -> None:
        super().__init__(game.diagnostics, game.ignore)
        self.heard: list[Diagnostic] = []

    def add(self, diagnostic: Diagnostic) -> None:
        super().add(diagnostic)
        if diagnostic.severity == "error" or diagnostic.code not in self.ignore:
            self.heard.append(diagnostic)


class _Templates(Templates):
    """Repeats a template's errors to each piece that uses it."""

    def __init__(self, game: Game, ledger: _Ledger) -> None:
        super().__init__(game.folder, game.colors, ledger)
        self._ledger = ledger
        self._errors: dict[Template, list[Diagnostic]] = {}

    def get(self, name: str, built_in: bool = False) -> Template:
        start = len(self._ledger.heard)
        template = super().get(name, built_in)
        errors = [found for found in self._ledger.heard[start:] if found.severity == "error"]
        self._ledger.heard += self._errors.setdefault(template, errors)
        return template


class GameSnapshot:
    """Raises `GameError` if there is no game to show. Text that does not fit is marked, as in a draft."""

    def __init__(self, subject: Subject, number: int) -> None:
        self.number, self.game = number, subject.load()
        self._ledger = ledger = _Ledger(self.game)
        self.seatings = self.game.choose_seatings(subject.kit.players, subject.kit.teams)
        self.settings = subject.kit.settings(self.game)
        self.stocks = choose_stocks(self.game, self.seatings, (), ledger)
        self.pieces = list_pieces(self.stocks)
        self._low_ink = LowInk() if self.settings.low_ink else None
        self._scope = kit_scope(self.game, self.seatings, ledger)
        self._assets = Assets(self.game, ledger, _Templates(self.game, ledger))
        self._passes: dict[float, LayoutPass] = {}
        self._sides: dict[tuple[str, float], Sides] = {}
        self.load_errors = [found for found in ledger if found.severity == "error"]
        # One piece of each component finds a broken template at once, and reads a sound one while it is on disk.
        firsts = {piece.component: key for key, piece in reversed(self.pieces.items())}
        found = dict.fromkeys(each for key in reversed(firsts.values()) for each in self.sides(key).diagnostics)
        self.template_errors = [each for each in found if each.severity == "error"]

    def _pass(self, bleed: float) -> LayoutPass:
        if bleed not in self._passes:
            self._passes[bleed] = LayoutPass(self._assets, self._scope, self._ledger, bleed, draft=True)
        return self._passes[bleed]

    def sides(self, key: str, guides: bool = False) -> Sides:
        """With no faces, if this edition has no such piece."""
        if key.startswith(PAGE):
            book = self.rulebook()
            return book._replace(faces=tuple(f for at, f in enumerate(book.faces, 1) if key == f"{PAGE}{at}"))
        piece = self.pieces.get(key)
        if piece is None or piece.component.kind == "supply":
            return Sides((), ())
        bleed = self.settings.bleed or (GUIDE_BLEED if guides else 0)
        if (key, bleed) not in self._sides:
            with self._laying_out((key, bleed)) as faces:
                sides = table_sides(self._pass(bleed), piece.component, piece.item, self.seatings)
                faces += (self._low_ink.face(face) if self._low_ink else face for face in sides if face)
        return self._sides[key, bleed]

    def rulebook(self) -> Sides:
        if (PAGE, 0) not in self._sides:
            with self._laying_out((PAGE, 0)) as faces:
                kit = Kit(self.game, self.seatings, self.settings, self._pass(self.settings.bleed), self.stocks, {})
                book = plan_rulebook(kit, self._ledger)
                faces += book.pages if book else ()
        return self._sides[PAGE, 0]

    @contextmanager
    def _laying_out(self, key: tuple[str, float]) -> Iterator[list[Face]]:
        faces: list[Face] = []
        self._ledger.heard = []
        for layout in self._passes.values():
            layout.report_faults_again()
        with surviving(self._ledger):
            yield faces
        self._sides[key] = Sides(tuple(faces), tuple(dict.fromkeys(self._ledger.heard)))
