"""The bundled games keep their pieces' sizes, and need no more sheets than the release counted for them."""

import pytest

from punchboard import api
from punchboard.layout.pieces import footprint
from release.records import released

KITS = released("kits")


@pytest.fixture(scope="module", params=KITS)
def kit(request):
    return api.load(request.param), KITS[request.param]


def test_pieces_keep_their_sizes(kit):
    game, was = kit
    for name, (shape, *size) in was["sizes"].items():
        now = footprint(game, game.components[name], game.seatings)
        assert (now.shape, list(now.size)) == (shape, pytest.approx(size, abs=0.01)), name


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_no_more_sheets_are_needed(kit, paper):
    game, was = kit
    for backs, sheets in was["sheets"][paper].items():
        counted = api.count(game, paper=paper, backs=backs)
        assert counted.pieces == was["pieces"] and counted.sheets <= sheets, backs
