import json
from collections import Counter
from itertools import permutations, product

import pytest

from punchboard import api
from punchboard.diagnostics import Report
from punchboard.setup.blind_deal import blind_deal
from punchboard.setup.model import read_setup
from support import write

SHUFFLE = {"shuffle": "deck"}
ONE_EACH = {"deal": 1, "from": "deck", "to": "hand", "each": "player"}
SPY = {"move": 1, "from": "deck", "where": "name == 'A'", "to": "hand", "each": "player", "if": "player == 1"}


def dealt(tmp_path, steps):
    settings = {"format": 1, "players": 2, "components": {"deck": {"items": list("ABCD")}}, "setup": steps}
    game = api.load(write(tmp_path, {"game.yaml": json.dumps(settings)}))
    return blind_deal(game, read_setup(game, Report()), game.seatings[0])


def test_every_way_that_the_shuffles_can_fall_gives_the_true_odds(tmp_path):
    fill = ONE_EACH | {"deal": "1 - count(hand)"}
    table, shuffles = dealt(tmp_path, [SPY, SHUFFLE, fill, {"shuffle": "hand", "piles": True}])
    hands = Counter()
    for orders in product(*map(permutations, shuffles)):
        now = {piece: piece for piece in table.pieces()}
        for groups, order in zip(shuffles, orders, strict=True):
            now |= {a: now[b] for to, of in zip(groups, order, strict=True) for a, b in zip(to, of, strict=True)}
        hands["".join(now[piece].name for hand in table.piles["hand"] for piece in hand)] += 1
    # 3! x 2! ways, in which either player has A, and the other any one of the rest.
    assert hands == dict.fromkeys(["AB", "AC", "AD", "BA", "CA", "DA"], 2)


@pytest.mark.parametrize(
    "step",
    [
        SPY,
        {"sort": "deck", "by": "name"},
        {"pick": 1, "from": "deck", "to": "aside"},
        {"roll": "2d6", "as": "start"},
        ONE_EACH | {"if": "deck[0].name == 'A'"},
        ONE_EACH | {"deal": "count(deck, name='A')"},
    ],
)
def test_a_setup_that_looks_or_rolls_needs_the_dealer(tmp_path, step):
    assert dealt(tmp_path, [SHUFFLE, ONE_EACH])
    assert dealt(tmp_path, [SHUFFLE, step]) is None
