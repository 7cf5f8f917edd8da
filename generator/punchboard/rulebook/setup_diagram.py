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
from punchboard.zones.model import ZoneView

_MOST_SHRINKING = 0.12
"""The diagram's words shrink with it, and must stay large enough to read."""


class SetupDiagrams:
    def __init__(self, exhibits: Exhibits, theme: Theme, render: Render) -> None:
        self.exhibits, self.theme, self.render, self.game = exhibits, theme, render, exhibits.layout.game
        self._drawn: dict[object, tuple[PlacedFace, str]] = {}

    @cached_property
    def _told(self) -> tuple[Setup, list[Entry]]:
        return setup_entries(self.game, self.exhibits.seatings, self.exhibits.report, self.render)

    def diagram(
        self,
        *,
        players: object = None,
        teams: object = None,
        caption: object = None,
        pieces: object = None,
        aside: object = None,
    ) -> Blocks:
        place, seating = self.exhibits.place, self._seating(players, teams)
        setup, entries = self._told
        if not setup.sound:
            return Blocks()
        title = f"The table set for {seating}" if seating.players else "The table after setup"
        standing = tuple(self._standing(pieces or {}))
        if not _matching([seating], players, teams):
            # Where a player's own pieces stand may depend on the seating that was asked for.
            standing = tuple(each for each in standing if not each.piece.side)
        titles = self._aside(aside or {})
        key = seating, standing, tuple(titles.items())
        if key not in self._drawn:
            example = deal_example(self.game, setup, entries, seating, standing, titles)
            drawing = TableDrawing(self.exhibits, self.theme, example)
            self._drawn[key] = PlacedFace(drawing.face(), piece=False), f"{title}: {drawing.description()}"
        placed, description = self._drawn[key]
        exhibit = Exhibit(placed.face.size, (placed,), description, place, wide=True, most_shrinking=_MOST_SHRINKING)
        return Blocks([Figure([exhibit], place, self.exhibits.words(title if caption is None else caption), wide=True)])

    def _aside(self, aside: object) -> dict[str, str]:
        if not isinstance(aside, dict):
            hint = "write aside={'clues': 'Hidden clues'}, with a component's name for clues"
            raise Problem("bad-value", "aside needs components, each with a caption", hint=hint)
        return {self.game.component(show(name)).id: show(title) for name, title in aside.items()}

    def _standing(self, pieces: object) -> Iterator[Standing]:
        boards = {name: component for name, component in self.game.components.items() if component.kind == "board"}
        if not isinstance(pieces, dict) or not all(
            name in boards and isinstance(own, dict) for name, own in pieces.items()
        ):
            hint = "write pieces={'field': {'B2': where(markers, name='Round')}}, with a board's name for field"
            raise Problem("bad-value", "pieces needs boards, each with what stands where", hint=hint)
        # A kit for fewer players may lack some of the pieces.
        partial_kit = len(self.exhibits.seatings) < len(self.game.seatings)
        for name, own in pieces.items():
            for where, given in own.items():
                at, turn = _spot_on(boards[name], where)
                for each in given if isinstance(given, list) else [given]:
                    if isinstance(each, Exhibit):
                        hint = "name it without picture(), as in where(markers, name='Round')"
                        raise Problem("bad-value", "the diagram needs a piece here, not a picture of one", hint=hint)
                    if isinstance(each, ZoneView) and not each.pieces and partial_kit:
                        continue
                    yield Standing(self.exhibits.chosen(each, (), {})[0], boards[name].zone, at, turn)

    def _seating(self, players: object, teams: object) -> Seating:
        """Choose the smallest seating that matches. A kit that was built for other seatings shows one of its own."""
        if not _matching(self.game.seatings, players, teams):
            given = {"players": players, "teams": teams}
            asked = listing(f"{quote(show(value))} {name}" for name, value in given.items() if value is not None)
            counts = spans(seating.players for seating in self.game.seatings if seating.players)
            sides = spans(len(seating.teams) for seating in self.game.seatings if seating.teams)
            hint = f"it is for {counts} players" + (f" in {sides} teams" if sides else ", with no teams")
            hint = hint if counts else "give players: in game.yaml"
            raise Problem("bad-value", f"the game has no setup for {asked}", hint=hint)
        return (_matching(self.exhibits.seatings, players, teams) or self.exhibits.seatings)[0]


def _matching(seatings: Sequence[Seating], players: object, teams: object) -> list[Seating]:
    return [
        seating
        for seating in seatings
        if players is None or show(players) == str(seating.players)
        if teams is None or show(teams) == str(len(seating.teams))
    ]


def _spot_on(board: Component, where: object) -> tuple[int | Point, float]:
    """Read a space's name as its number, or else a point, and the degrees by which a piece there is turned."""
    if isinstance(where, tuple) and len(where) in (2, 3):
        x, y, turn, *_ = map(as_number, (*where, 0))
        if x >= 0 and y >= 0 and (board.size is None or (x <= board.size.width and y <= board.size.height)):
            return (x, y), turn
    elif board.board and board.board.spaces:
        return list(board.board.spaces).index(board.board.space(show(where))), 0
    hint = "name one of its spaces, or give (x, y) in mm from its top left corner"
    raise Problem("bad-value", f"{quote(show(where))} is not on the board {board.id}", hint=hint)
