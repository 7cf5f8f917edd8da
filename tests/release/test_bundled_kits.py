"""The bundled games keep their pieces' sizes, and need no more sheets than the release counted for them."""

import pytest

from punchboard import api
from punchboard.layout.pieces import footprint
from release.records import released

KITS = released("kits")
# A kit may be redesigned on purpose. These tables say how each differs from the record, which stays as it was.
REPLACED = {("academic-departments", "banners"), ("christmas-crunch", "wrappers")}
PIECES_ADDED = {
    "academic-departments": {"banners": -48, "major_tiles": -8, "money": -18},
    "christmas-crunch": {"scarves": 5, "common_feedback": -8},
    "refugees": {"cap_markers": -48, "closures": -20},
    "rummy-runner": {"snail": 1},
}


@pytest.fixture(scope="module", params=KITS)
def kit(request):
    name, was = request.param, KITS[request.param]
    sizes = {component: size for component, size in was["sizes"].items() if (name, component) not in REPLACED}
    return api.load(name), was | {"sizes": sizes, "pieces": was["pieces"] + sum(PIECES_ADDED.get(name, {}).values())}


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
