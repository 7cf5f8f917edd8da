"""The seating table is the rulebook's table of the figures in a setup that vary with the seating."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from punchboard.diagnostics import Problem, Report, quote
from punchboard.game.model import Game
from punchboard.game.seatings import Seating, spans
from punchboard.language.expressions import Expression
from punchboard.language.sandbox import as_number
from punchboard.language.values import show
from punchboard.setup.wording import escape
from punchboard.zones.scope import box_scopes

FigureRow = tuple[str, ...]


class FigureColumn(NamedTuple):
    header: str
    figures: dict[Seating, list[int]]
    """A seating has one figure, or one for each player or team. One that skips the step is left out."""

    def cell(self, seating: Seating, team_size: int | None = None) -> str:
        figures = self.figures.get(seating, [])
        sizes = seating.teams
        if len(figures) == seating.players:
            sizes = tuple(seating.teams[team] for team in seating.team_of_seats())
        if team_size and len(figures) == len(sizes):
            figures = [figure for figure, size in zip(figures, sizes, strict=True) if size == team_size]
        return spans(figures) or "–"


def seating_table(columns: Sequence[FigureColumn], seatings: Sequence[Seating]) -> str:
    """Write the table as Markdown, with rows by players, teams or team size, whichever needs the fewest."""
    if not columns:
        return ""

    def row(seating: Seating, team_size: int | None = None) -> FigureRow:
        return tuple(column.cell(seating, team_size) for column in columns)

    decided = {
        "Players": {(seating.players or 0, row(seating)) for seating in seatings},
        "Teams": {(len(seating.teams), row(seating)) for seating in seatings if seating.teams},
        "Players in the team": {(size, row(seating, size)) for seating in seatings for size in seating.teams},
    }
    tables = [([label], _merged(rows)) for label, rows in decided.items() if rows and len(rows) == len(dict(rows))]
    in_full = [(str(seating.players), " + ".join(map(str, seating.teams)), *row(seating)) for seating in seatings]
    labels, lines = min([*tables, (["Players", "Teams"], in_full)], key=lambda table: len(table[1]))
    headers = [*labels, *(column.header for column in columns)]
    return "\n".join(f"| {' | '.join(line)} |" for line in (headers, [":-:"] * len(headers), *lines))


def table_of(game: Game, seatings: Sequence[Seating], columns: object, report: Report) -> str:
    """Write a rulebook's own seating table, in which `columns` maps each header to an expression for a number."""
    if not (isinstance(columns, dict) and columns and seatings[0].players):
        hint = "set players: in game.yaml, and write seating_table({'Cards each': 'hand_size'})"
        raise Problem("bad-value", "seating_table needs players, and headers with what goes under them", hint=hint)
    scopes, made = box_scopes(game, seatings, report), []
    for header, source in columns.items():
        expression = Expression(show(source))
        figures = {seating: as_number(expression.evaluate_within(scope)) for seating, scope in scopes.items()}
        if any(figure != int(figure) for figure in figures.values()):
            raise Problem("bad-value", f"{quote(source)} is not a whole number", hint="// divides and rounds down")
        made.append(FigureColumn(escape(header), {seating: [int(figure)] for seating, figure in figures.items()}))
    return seating_table(made, seatings)


def _merged(rows: set[tuple[int, FigureRow]]) -> list[FigureRow]:
    runs = groupby(sorted(rows), key=lambda numbered: numbered[1])
    return [(spans(number for number, _ in run), *row) for row, run in runs]
