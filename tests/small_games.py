"""Small games for the rules engine's tests."""

import tempfile
import textwrap
from dataclasses import replace
from pathlib import Path

from punchboard.checks.simulation import simulate
from punchboard.game.boards.model import BoardGraph, BoardSpace, Link
from punchboard.game.loading import load_game
from punchboard.language.expressions import Expression
from punchboard.zones.scope import kit_scope

ORCHARD = Path(__file__).parent / "games" / "orchard"

PACK = """
components:
  deck:
    combine: { suit: [clubs, diamonds, hearts, spades], rank: 1..13 }
"""

FRUIT = """
components:
  fruit:
    items:
      - { name: Apple, type: apple, points: 1, count: 12 }
      - { name: Pear, type: pear, points: 2, count: 10 }
      - { name: Plum, type: plum, points: 2, count: 8 }
      - { name: Cherry, type: cherry, points: 3, count: 8 }
      - { name: Quince, type: quince, points: 6, count: 2 }
"""


def make(*parts, files=None, **boards):
    """The game whose game.yaml is these parts, with each of `boards` as the spaces of the component so named."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in {"game.yaml": "\n".join(map(textwrap.dedent, parts)), **(files or {})}.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        game = load_game(folder)
    assert not faults(game), faults(game)
    laid = {name: replace(game.components[name], board=board) for name, board in boards.items()}
    return replace(game, components={**game.components, **laid})


def board(links, one_way=(), **columns):
    """`A-B B-C:3` is three spaces and two links, the second of length 3. A lone name is a space with no link."""
    found = [(part.partition(":")[0].split("-"), int(part.partition(":")[2] or 1)) for part in links.split()]
    names = list(dict.fromkeys(name for ends, _ in found for name in ends))
    spaces = [
        BoardSpace(name, {"id": name, **{column: cells[index] for column, cells in columns.items()}})
        for index, name in enumerate(names)
    ]
    joined = [Link(*ends, length, "-".join(ends) in one_way) for ends, length in found if ends[1:]]
    return BoardGraph(tuple(spaces), tuple(joined))


def faults(outcome):
    return [found for found in outcome.diagnostics if found.severity != "note"]


def only_fault(outcome):
    (found,) = faults(outcome)
    return found


def evaluate(game, source):
    report = game.report()
    value = Expression(source).evaluate(kit_scope(game, game.seatings, report))
    assert not [found for found in report if found.severity != "note"]
    return value


def answer(game, ask, runs=1, **options):
    outcome = simulate(game, ask=[ask], runs=runs, **options)
    assert not faults(outcome), faults(outcome)
    return outcome.seatings[0].answers[0]


def dealt(game, **options):
    outcome = simulate(game, runs=1, **options)
    assert not faults(outcome), faults(outcome)
    return outcome.seatings[0].sample


def names(table, zone):
    return [[piece.name for piece in pile] for pile in table.piles[zone]]
