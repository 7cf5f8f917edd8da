"""With 1.5 mm of drift in any direction, no hidden piece of the bundled kits can be told from the others in its pile.

Drift shows a band of the paper just outside each cut. That band is read from the finished PDF, all round every piece,
and must be the same for all the pieces that have the same back.
"""

import math
from collections import defaultdict

import pytest
from PIL import ImageFilter

from punchboard import api, geometry
from punchboard.build import building
from punchboard.build.marked_piles import hidden_piles
from punchboard.diagnostics import Report
from punchboard.game.flags import print_flags
from punchboard.game.loading import bundled_games
from punchboard.kit.plan import KitOptions, no_progress
from punchboard.kit.sheets import write_sheets
from support import Pdf

PER_MM, DRIFT, VISIBLE = 6, 1.5, 48


def band(face):
    """Points that drift brings inside the cut: those of the outline, moved in each direction, that lie beyond it."""
    corners = geometry.corners(face.shape, geometry.centered((0, 0), face.size))
    sides = zip(corners, corners[1:] + corners[:1], strict=True)
    steps = 1 if face.shape == "circle" else 6
    edge = [(x + (u - x) * n / steps, y + (v - y) * n / steps) for (x, y), (u, v) in sides for n in range(steps)]
    moves = [(DRIFT * math.cos(n * math.pi / 4), DRIFT * math.sin(n * math.pi / 4)) for n in range(8)]
    points = [(x + across, y + down) for x, y in edge for across, down in moves]
    return [point for point in points if not geometry.inside(point, corners, 0.6)]


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("name", bundled_games())
def test_drift_marks_no_hidden_piece(tmp_path, name, paper):
    game = api.load(name)
    hidden = {(piece.component, piece.index) for _, pile in hidden_piles(game, game.seatings[-1]) for piece in pile}
    only = [component.id for component in game.components.values() if component.kind != "board"]
    proofs = building.proof(game, KitOptions(print_flags(paper=paper), only=only), Report())
    (file,) = write_sheets(proofs.kit, proofs.sheets, no_progress)
    (tmp_path / file.name).write_bytes(file.data)
    pdf, seen = Pdf(tmp_path / file.name), defaultdict(list)
    assert len({tuple(map(round, pdf.size(page))) for page in range(len(pdf))}) == 1
    for number, page in enumerate(proofs.sheets.pages):
        pieces = [(slot, proofs.sheets.pieces[slot.batch][slot.piece]) for slot in page.slots if slot.back]
        pieces = [(slot, each) for slot, each in pieces if (each.item.component, each.item.index) in hidden]
        image = pdf.image(number, PER_MM).filter(ImageFilter.BoxBlur(1)) if pieces else None
        for slot, printed in pieces:
            place = geometry.rotation(slot.angle).then(geometry.shift(slot.x, slot.y))
            spots = (place.apply(*point) for point in band(printed.back))
            colors = [image.getpixel((int(x * PER_MM), int(y * PER_MM))) for x, y in spots]
            seen[printed.back].append((printed.item.name, page.sheet, colors))
    marked = [
        (name, sheet)
        for (_, _, usual), *others in seen.values()
        for name, sheet, colors in others
        if any(abs(a - b) > VISIBLE for pair in zip(usual, colors, strict=True) for a, b in zip(*pair, strict=True))
    ]
    assert marked == [] and bool(seen) == bool(hidden)
