"""The log and the view of the table, in words."""

from itertools import permutations

from punchboard.playtest import Scenario
from punchboard.playtest.engine.journal import words
from support import run

PETS = "players: 2\ncomponents: { deck: { items: [{ name: Cat, count: 4 }, { name: Dog, count: 4 }] } }"


def test_a_set_of_pieces_reads_the_same_in_any_order(make):
    table = Scenario(make(game=PETS)).table
    cats, dogs = table.deck.where(name="Cat"), table.deck.where(name="Dog")
    sets = [{*two_cats, *two_dogs} for two_cats in permutations(cats, 2) for two_dogs in permutations(dogs, 2)]
    assert {words(pets) for pets in sets} == {"Cat ×2, Dog ×2"}


def test_a_role_shown_to_a_generator_of_players_is_in_their_log(make):
    rules = """
        def turn(table, ask):
            spy = table.players[1]
            spy.role = "spy"
            spy.reveal_role(to=(player for player in spy.others))
            table.end("Shown", [])
    """
    assert "seat 2 is shown to be spy" in run("play", make(rules)).stdout


def test_a_crowded_space_is_shown_when_its_board_has_an_owner_column(make):
    game = """
    players: 2
    components:
      deck: { combine: { value: 1..30 } }
      road: { kind: board, track: { spaces: [{ name: Mill, owner: Crown }, { name: Ford }] } }
    """
    rules = """
        def turn(table, ask):
            table.board("road")[1].add(table.deck, face="up")
            table.end("Piled", [])
    """
    assert "11, 12 and 18 more" in run("play", make(rules, game)).stdout
