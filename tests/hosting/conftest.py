from contextlib import ExitStack, closing
from textwrap import dedent

import pytest

from support import write
from table_page import DESKTOP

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


@pytest.fixture
def sit(browser):
    """`sit(client)` opens a seat's page in a browser of its own. Any error in its console fails the test."""
    errors = []

    def note(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            errors.append(message.text)

    with ExitStack() as opened:

        def sit(client, device=DESKTOP, motion="reduce"):
            context = opened.enter_context(closing(browser.new_context(**device, reduced_motion=motion)))
            context.set_default_timeout(30_000)
            page = context.new_page()
            page.on("console", note)
            page.on("pageerror", lambda error: errors.append(error.stack or error.message))
            page.goto(client.address)
            return page

        yield sit
    assert errors == []
