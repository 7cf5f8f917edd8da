"""Players' colours and symbols can be told apart."""

import math
from itertools import combinations

import pytest

from punchboard.game.sides import side
from punchboard.kit.icon_sheet import plain_assets

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHTS = {
    "typical": [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
    "protan": [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    "deutan": [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]],
    "tritan": [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.303900]],
}
TO_XYZ = [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]


def dot(row, values):
    return sum(a * b for a, b in zip(row, values, strict=True))


def cielab(color, sight):
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in color[:3]]
    seen = [min(1, max(0, dot(row, linear))) for row in sight]
    shares = [dot(row, seen) / sum(row) for row in TO_XYZ]
    x, y, z = (share ** (1 / 3) if share > 0.008856 else 7.787 * share + 16 / 116 for share in shares)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("sight", SIGHTS)
def test_ten_colours_stay_apart(sight):
    for one, other in combinations(map(side, range(10)), 2):
        assert math.dist(cielab(one.color, SIGHTS[sight]), cielab(other.color, SIGHTS[sight])) > 18, (one, other)


def test_every_symbol_is_an_icon_of_its_own():
    icons = plain_assets().icons
    assert len({icons.require(side(index).symbol).layers for index in range(21)}) == 21


def test_a_hundred_sides_all_differ():
    sides = [side(index) for index in range(100)]
    assert len({one.name for one in sides}) == len({(one.color, one.symbol) for one in sides}) == 100
