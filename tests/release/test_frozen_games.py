"""The games that were frozen in format 1 still open whole, and nothing in them is reprinted."""

import csv
import hashlib
import json
import math

import pytest
from PIL import Image

from punchboard import api
from release.records import FROZEN, RECORDS, frozen_copy
from support import problems, run_json, write

ACROSS_POINTS = 2 / math.sqrt(3)  # of a hexagon that is 1 across the flats

# Each component's kind, its pieces, and its width and height in mm, all worked out from the game's files.
GAMES = {
    "cards": {
        "herbs": ("card", 4 + 2, (63.5, 88.9)),
        "tools": ("card", 3, (57.15, 88.9)),
        "seasons": ("card", 2 * 2, (70, 50)),
    },
    "tiles": {
        "ground": ("tile", 2 * 3, (40, 40 * ACROSS_POINTS)),
        "huts": ("tile", 2, (40, 40)),
        "planks": ("tile", 4, (60, 20)),
    },
    "tokens": {"coins": ("token", 8 + 3, (20, 20)), "carts": ("token", 3 * 2, (25.4, 25.4))},
    "standees": {"skippers": ("standee", 2, (25, 35)), "buoys": ("standee", 3, (30, 45))},
    "boxes": {
        "parcels": ("card", 20, (44, 68)),
        "carton": ("box", 1, (44 + 1.5, 68 + 1)),
        # A wrapper's panel also spans the one card that it holds, which is 0.32 mm thick.
        "sleeves": ("box", 2, (44 + 1.5 + 0.32, 68 + 1 + 0.32)),
    },
    "supplies": {"dice": ("supply", 5, None), "pencils": ("supply", 4, None), "lead": ("token", 1, (20, 20))},
    "boards": {
        "valley": ("board", 1, (360, 250)),
        "village": ("board", 1, (265, 190)),
        "mats": ("board", 2, (130, 85)),
    },
    "rules": {
        "oars": ("card", 12 + 12, (63.5, 88.9)),
        "ferries": ("token", 4, (20, 20)),
        "river": ("board", 1, (180, 60)),
    },
    "lighthouse": {"signals": ("card", 4 + 2, (63.5, 88.9)), "lamps": ("token", 2 * 3, (20, 20))},
}


@pytest.fixture(params=GAMES)
def game(request, tmp_path):
    return frozen_copy(request.param, tmp_path)


def checksum(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def test_no_frozen_file_has_changed():
    listed = {name: digest for digest, name in map(str.split, (RECORDS / "fixtures.sha256").read_text().splitlines())}
    files = [path for path in FROZEN.glob("*/**/*") if path.is_file() and "__pycache__" not in path.parts]
    assert {path.relative_to(FROZEN).as_posix(): checksum(path) for path in files} == listed


def test_it_opens_with_no_warning(game):
    assert problems(run_json("check", game, "--strict")) == []


def test_it_has_all_its_pieces(game):
    counted = {each.id: (each.kind, each.pieces) for each in api.count(game).components}
    assert counted == {name: (kind, pieces) for name, (kind, pieces, _) in GAMES[game.name].items()}


def test_its_pieces_have_their_stated_sizes(game, tmp_path):
    out, sizes = tmp_path / "out", {name: size for name, (_, _, size) in GAMES[game.name].items() if size}
    api.export(game, out, dpi=127)  # five pixels to the mm
    rows = list(csv.DictReader((out / "manifest.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert {row["component"] for row in rows} == sizes.keys()
    for row in rows:
        with Image.open(out / row["front"]) as picture:
            assert [side / 5 for side in picture.size] == pytest.approx(sizes[row["component"]], abs=0.11), row


def test_nothing_is_reprinted(game, tmp_path):
    # The lighthouse's record is older than the release, which draws its automatic cards differently.
    only = ["--only", "lamps"] if game.name == "lighthouse" else []
    result = run_json("build", game, "--changed", "-o", tmp_path / "out", *only)
    (changes,) = result["changes"]
    assert (changes["print"], changes["remove"], changes["documents"]) == ([], [], [])
    assert (result["files"], problems(result)) == ([], [])


def test_an_edit_reprints_only_its_own_design(tmp_path):
    game = frozen_copy("cards", tmp_path)
    write(game, {"herbs.csv": (game / "herbs.csv").read_bytes().replace(b"root,3", b"root,4")})
    (changes,) = run_json("build", game, "--changed", "-o", tmp_path / "out")["changes"]
    assert [(each["name"], each["copies"], each["fields"]) for each in changes["print"]] == [
        ("Ginger", 2, {"cost": {"old": "3", "new": "4"}})
    ]


def test_an_export_replaces_and_removes_the_files_in_a_released_ledger(tmp_path):
    out = write(frozen_copy("exported", tmp_path), {"carts/mine.png": b"the designer's own"})
    before = {name for name, _, _ in json.loads((out / ".punchboard-export.json").read_text())["files"]}
    result = run_json("export", frozen_copy("tokens", tmp_path), "-o", out, "--dpi", 127, "--players", 2)
    assert problems(result) == []
    left = {path.relative_to(out).as_posix() for path in out.rglob("[!.]*") if path.is_file()}
    assert (before - left, left - before) == ({"carts/cart-yellow.png"}, {"carts/mine.png"})
    with Image.open(out / "carts" / "cart-red.png") as picture:
        assert picture.size == (127, 127)


@pytest.mark.parametrize("bots", ["random", "greedy", "search:10", "eager", "eager+greedy,random"])
def test_bots_finish_the_frozen_rules(tmp_path, bots):
    result = run_json("playtest", frozen_copy("rules", tmp_path), "--games", 4, "--bots", bots)
    assert [(seating["players"], seating["finished"]) for seating in result["seatings"]] == [(2, 4), (4, 4)]
    assert problems(result) == []
