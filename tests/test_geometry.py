"""Boxes, outlines, paths and transforms."""

import math
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from punchboard import geometry
from punchboard.geometry import CLOSE, Box, curve_to, line_to, move_to

COORDINATES = st.floats(-100, 100)
SIDES = st.floats(1, 100)


@given(COORDINATES, COORDINATES, COORDINATES, COORDINATES, st.floats(-360, 360))
def test_a_rotation_is_clockwise_on_the_page(x, y, about_x, about_y, degrees):
    turned = complex(x - about_x, y - about_y) * complex(
        math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    )
    found = geometry.rotation(degrees, (about_x, about_y)).apply(x, y)
    assert found == approx((about_x + turned.real, about_y + turned.imag), abs=1e-6)


@given(SIDES, SIDES, st.floats(0.1, 10), st.booleans())
def test_a_fitted_box_keeps_its_aspect_and_touches_two_sides(width, height, aspect, cover):
    fitted = Box(3, 4, width, height).fitted(aspect, cover)
    assert (fitted.width / fitted.height, *fitted.center) == approx((aspect, 3 + width / 2, 4 + height / 2))
    assert (min if cover else max)(fitted.width / width, fitted.height / height) == approx(1)


@given(SIDES, st.floats(0, 360), st.floats(0, 2))
def test_a_hexagon_holds_its_inner_circle_and_lies_in_its_outer_one(flats, degrees, reach):
    box = Box(0, 0, flats, flats * 2 / math.sqrt(3))
    (x, y), turn = box.center, math.radians(degrees)
    point = x + reach * flats / 2 * math.cos(turn), y + reach * flats / 2 * math.sin(turn)
    inside = geometry.inside(point, geometry.corners("hex", box))
    assert inside if reach < 0.999 else not inside or reach < 1.155


@pytest.mark.parametrize("shape", ["hex", "hex-flat"])
@given(SIDES)
def test_a_regular_hexagon_has_six_equal_sides(shape, flats):
    corners = geometry.corners(shape, Box(0, 0, *geometry.regular_size(shape, flats)))
    sides = list(map(math.dist, corners, corners[1:] + corners[:1]))
    assert sides == approx([flats * math.tan(math.pi / 6)] * 6)


def test_boxes_that_only_touch_do_not_meet():
    box = geometry.centered((5, 5), (10, 10))
    assert geometry.meet(box, Box(9, 9, 5, 5)) and not geometry.meet(box, Box(10, 0, 5, 5))
    assert geometry.within(Box(0, 0, 10, 10), box) and not geometry.within(Box(1, 0, 10, 10), box)


def test_a_transformed_path_keeps_its_kinds_of_segment():
    path = move_to((0, 0)), line_to((1, 0)), curve_to((2, 0), (2, 3), (0, 1)), CLOSE
    moved = geometry.transformed(path, geometry.shift(10, 20, 2))
    assert moved == (move_to((10, 20)), line_to((12, 20)), curve_to((14, 20), (14, 26), (10, 22)), CLOSE)
    assert geometry.bounds(moved) == (10, 20, 4, 6)


def test_each_move_starts_a_figure():
    line, square = geometry.polyline([(0, 0), (1, 1)]), geometry.rectangle(Box(2, 2, 1, 1))
    assert list(geometry.figures((*line, move_to((9, 9)), *square))) == [line, square]
    assert list(geometry.figures(())) == []


def test_a_shared_path_finds_an_equal_plain_one_and_sends_no_hash_to_another_process():
    plain = geometry.polyline([(0, 0), (3, 4)], closed=True)
    shared = geometry.SharedPath(plain)
    assert {plain: "found"}[shared] == "found"
    sent = pickle.loads(pickle.dumps(shared))
    assert sent == plain and not vars(sent)
