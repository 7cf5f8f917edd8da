from itertools import combinations, permutations
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from punchboard import api
from punchboard.diagnostics import Report
from punchboard.language.units import Size
from punchboard.setup.arrangement import PieceShape, TableArrangement
from punchboard.setup.blind_deal import blind_deal
from punchboard.setup.dealing import Dealer
from punchboard.setup.model import read_setup
from punchboard.setup.packing import pack, pack_regions

GAMES = sorted(path.parent for path in (Path(__file__).parents[2] / "content").glob("*/game.yaml"))


def shared_length(start, length, other_start, other_length):
    return min(start + length, other_start + other_length) - max(start, other_start)


def overlap(a, b):
    return min(shared_length(a.x, a.width, b.x, b.width), shared_length(a.y, a.height, b.y, b.height)) > 0.01


def inside(box, outer):
    across, down = shared_length(box.x, box.width, *outer[::2]), shared_length(box.y, box.height, *outer[1::2])
    return (across, down) == pytest.approx((box.width, box.height), abs=0.01)


@given(st.lists(st.builds(Size, st.floats(1, 100), st.floats(1, 100)), max_size=12), st.floats(100, 400))
def test_packed_rectangles_keep_apart_and_within_the_width(sizes, width):
    packing = pack(sizes, width, 2)
    assert [(box.width, box.height) for box in packing.boxes] == sizes
    assert all(inside(box, (0, 0, width, packing.size.height)) for box in packing.boxes)
    assert not any(overlap(a.grown(1), b.grown(1)) for a, b in combinations(packing.boxes, 2))


REGIONS = st.sampled_from(["", "top", "left", "middle", "right", "bottom"])


@given(st.lists(st.tuples(st.builds(Size, st.floats(1, 100), st.floats(1, 100)), REGIONS), max_size=8))
def test_rectangles_keep_to_their_regions(wanted):
    regions = [region for _, region in wanted]
    packing = pack_regions([size for size, _ in wanted], regions, 320, 2)
    assert all(inside(box, (0, 0, 320, packing.size.height)) for box in packing.boxes)
    assert not any(overlap(a, b) for a, b in combinations(packing.boxes, 2))
    for (region, box), (other_region, other) in permutations(zip(regions, packing.boxes, strict=True), 2):
        if region != other_region and (region == "top" or other_region == "bottom"):
            assert box.bottom < other.y
        elif region == "left" and other_region in ("", "middle", "right"):
            assert box.right < other.x


def test_a_tile_is_turned_as_its_zone_asks_and_a_pawn_is_not(tmp_path):
    (tmp_path / "game.yaml").write_text("""title: Paths
components:
  land: { kind: board, size: 80 x 40, grid: { shape: square, columns: 2, rows: 1 } }
  tiles: { kind: tile, size: 40, items: [Road, Bend] }
  pawns: { kind: token, size: 10, items: [Ann, Bo] }
zones:
  land: { turn: "90 if space.id == 'A1' else 180" }
setup:
  - { deal: 1, from: tiles, to: land }
  - { deal: 1, from: pawns, to: land }
""")
    game = api.load(tmp_path)
    setup = read_setup(game, Report())
    table = Dealer(game, setup, game.seatings[0], Report()).deal(Random(1))
    layout = TableArrangement(
        setup, [table], lambda piece: PieceShape(game.components[piece.component].size), Size(160, 100)
    )
    assert {own.piece.name: own.turn for own in layout.place(table)} == {"Road": 90, "Bend": 180, "Ann": 0, "Bo": 0}


@pytest.mark.parametrize("folder", GAMES, ids=lambda folder: folder.name)
def test_every_bundled_game_fits_its_table_and_needs_no_stored_deals(folder):
    game = api.load(folder)
    setup = read_setup(game, Report())

    def outline_of(piece):
        component = game.components[piece.component]
        return PieceShape(Size(45, 45) if component.kind in ("box", "supply") else component.size, component.shape)

    for seating in game.seatings[0], game.seatings[-1]:
        table = Dealer(game, setup, seating, Report()).deal(Random(1))
        layout = TableArrangement(setup, [table], outline_of, Size(160, 100), {"Dice": Size(50, 25)})
        boxes = [spot.box for spot in layout.spots] + [*layout.boards.values(), *layout.extras.values()]
        boxes += [caption.box for caption in layout.captions]
        assert layout.size.width / layout.size.height == pytest.approx(1.6)
        assert all(inside(box, (0, 0, *layout.size)) for box in boxes)
        assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
        places = {(place.owner, place.number): place.box for place in layout.places}
        assert all(inside(spot.box, places[spot.zone.owner, spot.pile]) for spot in layout.spots if spot.zone.owner)
        placed = list(layout.place(table))
        assert sorted(map(id, [own.piece for own in placed] + list(layout.boards))) == sorted(map(id, table.pieces()))
        assert all(inside(own.box, own.spot.box) for own in placed if own.spot)
        assert blind_deal(game, setup, seating)


BOARD_WITH_OFFSETS = """
components:
  field: {{ kind: board, size: 100mm, grid: {{ columns: 1, rows: 1 }} }}
  flags: {{ kind: token, size: 10mm }}
  pawns: {{ kind: token, size: 10mm }}
zones:
  {zone}
setup:
  - {{ move: 1, from: flags, to: field }}
  - {{ move: 1, from: pawns, to: field }}
"""


def test_a_component_lies_at_its_offset_from_the_centre_of_its_space(tmp_path):
    (tmp_path / "game.yaml").write_text(BOARD_WITH_OFFSETS.format(zone="field: { offsets: { Flags: [12, -4] } }"))
    game = api.load(tmp_path)
    setup = read_setup(game, Report())
    table = Dealer(game, setup, game.seatings[0], Report()).deal(Random(1))
    arrangement = TableArrangement(
        setup, [table], lambda piece: PieceShape(game.components[piece.component].size), Size(300, 200)
    )
    (flag_x, flag_y), (pawn_x, pawn_y) = (each.box.center for each in arrangement.place(table))
    assert (flag_x - pawn_x, flag_y - pawn_y) == pytest.approx((12, -4))


@pytest.mark.parametrize(
    ("zone", "said"),
    [
        ("field: { offsets: { flags: [12] } }", "two numbers"),
        ("pawns: { offsets: { flags: [1, 2] } }", "a board with spaces"),
        ("field: { offsets: { flogs: [1, 2] } }", 'no component "flogs"'),
    ],
)
def test_a_wrong_offset_is_an_error_at_its_zone(tmp_path, zone, said):
    (tmp_path / "game.yaml").write_text(BOARD_WITH_OFFSETS.format(zone=zone))
    read_setup(api.load(tmp_path), report := Report())
    assert [(said in found.message, found.place.line) for found in report] == [(True, 7)]
