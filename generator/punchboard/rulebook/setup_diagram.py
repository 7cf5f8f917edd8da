"""`setup_diagram()`: the whole table after setup, drawn from the real pieces."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from punchboard.diagnostics import Problem, listing, quote
from punchboard.game.model import Component
from punchboard.game.seatings import Seating, spans
from punchboard.geometry import Point
from punchboard.language.sandbox import as_number
from punchboard.language.values import show
from punchboard.rulebook.blocks import Blocks, Exhibit, Figure, PlacedFace
from punchboard.rulebook.exhibits import Exhibits
from punchboard.rulebook.table_drawing import TableDrawing
from punchboard.rulebook.theme import Theme
from punchboard.setup.example import Standing, deal_example
from punchboard.setup.model import Setup
from punchboard.setup.narration import Entry, Render, setup_entries


class SetupDiagrams:
    def __init__(self, exhibits: Exhibits, theme: Theme, render: Render) -> None:
        self.exhibits, self.theme, self.render, self.game = exhibits, theme, render, exhibits.layout.game
        self._drawn: dict[object, tuple[PlacedFace, str]] = {}

    @cached_property
    def _told(self) -> tuple[Setup, list[Entry]]:
        return setup_entries(self.game, self.exhibits.seatings, self.exhibits.report, self.render)

    def diagram(
        self, *, players: object = None, teams: object = None, caption: object = None, pieces: object = None
    ) -> Blocks:
        place, seating = self.exhibits.place, self._seating(players, teams)
        setup, entries = self._told
        if not setup.sound:
            return Blocks()
        title = f"The table set for {seating}" if seating.players else "The table after setup"
        standing = tuple(self._standing(pieces or {}))
        if (seating, standing) not in self._drawn:
            drawing = TableDrawing(
                self.exhibits, self.theme, deal_example(self.game, setup, entries, seating, standing)
            )
            self._drawn[seating, standing] = (
                PlacedFace(drawing.face(), piece=False),
                f"{title}: {drawing.description()}",
            )
        placed, description = self._drawn[seating, standing]
        exhibit = Exhibit(placed.face.size, (placed,), description, place, wide=True)
        return Blocks([Figure([exhibit], place, self.exhibits.words(title if caption is None else caption), wide=True)])

    def _standing(self, pieces: object) -> Iterator[Standing]:
        boards = {name: component for name, component in self.game.components.items() if component.kind == "board"}
        if not isinstance(pieces, dict) or not all(
            name in boards and isinstance(own, dict) for name, own in pieces.items()
        ):
            hint = "write pieces={'field': {'B2': where(markers, name='Round')}}, with a board's name for field"
            raise Problem("bad-value", "pieces needs boards, each with what stands where", hint=hint)
        for name, own in pieces.items():
            for where, given in own.items():
                at = _spot_on(boards[name], where)
                for each in given if isinstance(given, list) else [given]:
                    yield Standing(self.exhibits.chosen(each, (), {})[0], boards[name].zone, at)

    def _seating(self, players: object, teams: object) -> Seating:
        """Choose the smallest seating that matches. A kit that was built for other seatings shows one of its own."""

        def matching(seatings: Sequence[Seating]) -> list[Seating]:
            return [
                seating
                for seating in seatings
                if players is None or show(players) == str(seating.players)
                if teams is None or show(teams) == str(len(seating.teams))
            ]

        if not matching(self.game.seatings):
            given = {"players": players, "teams": teams}
            asked = listing(f"{quote(show(value))} {name}" for name, value in given.items() if value is not None)
            counts = spans(seating.players for seating in self.game.seatings if seating.players)
            sides = spans(len(seating.teams) for seating in self.game.seatings if seating.teams)
            hint = f"it is for {counts} players" + (f" in {sides} teams" if sides else ", with no teams")
            hint = hint if counts else "give players: in game.yaml"
            raise Problem("bad-value", f"the game has no setup for {asked}", hint=hint)
        return (matching(self.exhibits.seatings) or self.exhibits.seatings)[0]


def _spot_on(board: Component, where: object) -> int | Point:
    """Read a space's name as its number, or else a point."""
    if isinstance(where, tuple) and len(where) == 2:
        x, y = map(as_number, where)
        if x >= 0 and y >= 0 and (board.size is None or (x <= board.size.width and y <= board.size.height)):
            return x, y
    elif board.board and board.board.spaces:
        return list(board.board.spaces).index(board.board.space(show(where)))
    hint = "name one of its spaces, or give (x, y) in mm from its top left corner"
    raise Problem("bad-value", f"{quote(show(where))} is not on the board {board.id}", hint=hint)
