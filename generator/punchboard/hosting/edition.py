"""A game's files as they were read at one moment, with all that the table makes of them for one seating."""

from functools import lru_cache

from punchboard.diagnostics import GameError, Report
from punchboard.game.model import Game
from punchboard.game.seatings import Seating
from punchboard.hosting.faces import Faces, drawing
from punchboard.hosting.furniture import Furniture
from punchboard.hosting.sights import Sight
from punchboard.hosting.watchdog import stopping_endless_loops
from punchboard.kit.plan import start_layout
from punchboard.kit.rulebooks import documents_of
from punchboard.playtest.engine.hints import sort_columns
from punchboard.playtest.engine.match import Match, read_rules
from punchboard.playtest.engine.table import Table


class Edition:
    """Making one runs the game's rules.py, and raises `GameError` if the game cannot be played."""

    def __init__(self, game: Game, seating: Seating, secret: bytes) -> None:
        self.game, self.seating, self.report = game, seating, game.report()
        with stopping_endless_loops():
            self.setup, self.script = read_rules(game, [seating], self.report)
        table = self.match().table
        self.faces = Faces(game, seating, table._pieces, secret)
        self._furniture = Furniture(game, self.setup, seating, self.faces, self.script.text)
        self._documents = documents_of(game, Report())
        self.layout = self._furniture.as_json(table._piles) | {
            "title": game.title,
            "notes": self.script.notes,
            "sort": sort_columns(self.script),
            "documents": [{"name": name, "title": name.replace("-", " ").capitalize()} for name in self._documents],
        }
        self.document = lru_cache(self._document)

    def match(self) -> Match:
        return Match(self.game, self.setup, self.script, self.seating, Report())

    def sight(self, table: Table, eyes: int) -> Sight:
        return Sight(table, eyes, self.faces, self._furniture)

    def _document(self, name: str) -> bytes | None:
        """Make the web page of the rulebook, or of another of the game's documents."""
        from punchboard.rulebook.manuscript import read_manuscript
        from punchboard.rulebook.web import web_page

        if name not in self._documents:
            return None
        report, seatings = self.game.report(), self.game.seatings
        with drawing, report.catching():
            layout = start_layout(self.game, seatings, report, draft=True)
            return web_page(read_manuscript(layout, seatings, report, name), layout)
        raise GameError(report)
