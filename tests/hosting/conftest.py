from textwrap import dedent

import pytest

from support import write

ANIMALS = """
players: 2..3
parameters: { twist: 0 }
components:
  deck:
    items: [{ name: Ant, legs: 6 }, { name: Bear, legs: 4 }, { name: Crow, legs: 2 }, { name: Deer, legs: 4 },
            { name: Eel, legs: 0 }, { name: Flea, legs: 6 }, { name: Goat, legs: 4 }, { name: Hen, legs: 2 }]
zones:
  shown: { visible: all }
  den: { owner: player }
  bag: { visible: none }
setup:
  - { deal: 2, from: deck, to: hand, each: player }
  - { move: all, from: deck, to: bag }
"""
IN_TURN = """
def turn(table, ask):
    player = table.current
    card = ask(player, "Play a card", player.hand)
    table.shown.add(card)
    player.score += card.legs
    table.bag.deal(player.hand)
    if table.turn == 4:
        table.end("Four played")
"""


@pytest.fixture
def make(tmp_path):
    """Writes a game that is dealt with no shuffle: seat 1 holds Ant and Bear, and seat 2 Crow and Deer."""

    def make(rules=IN_TURN, game=ANIMALS, **files):
        return write(tmp_path / "game", {"game.yaml": game, "rules.py": dedent(rules), **files})

    return make


@pytest.fixture
def records(tmp_path):
    return tmp_path / "records"
