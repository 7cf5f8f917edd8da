import itertools
import math

import pytest

from punchboard.art.aliases import ALIASES
from punchboard.art.icons import built_in
from punchboard.diagnostics import Report
from punchboard.files.reading import Folder
from punchboard.language.units import PIECE_SIZES
from punchboard.layout.column_roles import PALETTE, SYMBOLS
from punchboard.layout.templates import Templates, built_in_templates
from support import Card, Pdf, build, picture, write

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
VISIONS = {
    "normal": [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]]


def lab(color, vision):
    values = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in color[:3]]
    for matrix in vision, TO_XYZ:
        values = [max(0, sum(a * b for a, b in zip(row, values, strict=True))) for row in matrix]
    x, y, z = (part ** (1 / 3) if part > 0.008856 else 7.787 * part + 16 / 116 for part in values)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("vision", VISIONS)
def test_type_colours_stay_apart_for_colour_blind_players(vision):
    seen = [lab(color, VISIONS[vision]) for color in PALETTE]
    assert min(itertools.starmap(math.dist, itertools.combinations(seen, 2))) > 15


def test_every_alias_and_symbol_is_an_icon():
    assert [name for name in [*ALIASES, *SYMBOLS] if not built_in(name)] == []


def header_colors(folder, types):
    write(folder, {"c.csv": "Name,Type,Text\n" + "".join(f"{kind} card,{kind},x\n" for kind in types)})
    card = Card(folder / "c.csv")
    return {kind: card.pixel(at % 3 * 63.5 + 55, at // 3 * 88.9 + 5) for at, kind in enumerate(types)}


def test_each_type_has_its_own_colour_whatever_the_order_of_rows(tmp_path):
    types = ["Spell", "Water", "Unit", "Fire", "Event", "Relic", "Trap", "Land"]
    colors = header_colors(tmp_path, types)
    assert len(set(colors.values())) == 8 and header_colors(tmp_path, types[::-1]) == colors
    assert colors["Fire"][0] > 2 * colors["Fire"][2] and colors["Water"][2] > 2 * colors["Water"][0]


@pytest.mark.parametrize("rank", range(2, 11))
def test_a_playing_card_has_as_many_pips_as_its_rank(tmp_path, rank):
    write(tmp_path, {"c.csv": f"rank,suit\n{rank},hearts\n"})
    card = Card(tmp_path / "c.csv")
    assert len(card.fills()) == rank and sorted(card.words()) == sorted(f"{rank}♥" * 2)


@pytest.mark.parametrize("size", [*PIECE_SIZES, "poker landscape", "mini-euro landscape"])
def test_the_faces_suit_every_named_size(tmp_path, size):
    game = f"""
        components:
          general:
            size: {size}
            items:
              - {{ name: Ember Drake, type: Beast, cost: 3, art: a.png, text: Deal 2 to each rival., attack: 4 }}
              - {{ name: Raid, type: Event, text: Steal a card. }}
          playing: {{ size: {size}, combine: {{ rank: [A, 10, Q], suit: [spades] }} }}
          numbers: {{ size: {size}, combine: {{ number: [6, 100] }} }}
          aid: {{ size: {size}, front: reference, items: [{{ name: Turn, text: "Draw: one card\\nPlay: two cards" }}] }}
    """
    text = Pdf(build(write(tmp_path, {"game.yaml": game, "a.png": picture((1200, 900))})) / "components.pdf").text()
    assert all(words in text for words in ["Ember Drake", "Steal a card.", "100", "two cards"])


@pytest.mark.parametrize("name", built_in_templates())
def test_a_built_in_face_is_read_with_no_fault(name, tmp_path):
    report = Report()
    Templates(Folder(tmp_path), {}, report).get(name)
    assert not list(report)
