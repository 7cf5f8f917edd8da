"""Lengths, sizes and colours."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from punchboard.art.svg import parse_path
from punchboard.diagnostics import Problem
from punchboard.language.colors import BLACK, WHITE, Color, parse_color
from punchboard.language.units import parse_length, parse_size


@given(
    st.integers(-500, 500),
    st.integers(0, 100),
    st.sampled_from([("", 1), ("cm", 10), (" in", 25.4), ("pt", 25.4 / 72)]),
)
def test_a_sum_of_lengths(tenths, percent, unit):
    length = parse_length(f"{percent}% + {tenths / 10}{unit[0]}")
    assert length.of(80) == approx(percent * 0.8 + tenths / 10 * unit[1])


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("Poker", (2.5 * 25.4, 3.5 * 25.4)),
        ("2.5 x 3.5 in", (63.5, 88.9)),
        ("6,3×8,8cm", (63, 88)),
        ("mini euro landscape", (68, 44)),
        ("40", (40, 40)),
    ],
)
def test_sizes(text, size):
    assert parse_size(text) == approx(size)


def test_a_size_cannot_take_its_unit_from_a_percentage():
    with pytest.raises(Problem) as caught:
        parse_size("71 x 50%")
    assert "percentage" in caught.value.diagnostic.hint


@settings(max_examples=300)
@pytest.mark.parametrize("parse", [parse_length, parse_size, parse_color, parse_path])
@given(
    st.lists(st.sampled_from([*"019.,-+% x#()eMALZ", "in", "rgb(", "rgba(", "hsl(", "999999"]), max_size=12).map(
        "".join
    )
)
def test_any_text_is_parsed_or_refused_with_a_hint(parse, text):
    try:
        assert parse(text)
    except Problem as problem:
        assert problem.diagnostic.hint


@pytest.mark.parametrize("text", ["#f00", "#FF0000", "ff0000", "Red", "rgb(255, 0, 0)", "hsl(0, 100%, 50%)"])
def test_ways_to_write_red(text):
    assert parse_color(text) == (1, 0, 0, 1)


@given(st.builds(Color, *[st.floats(0, 1)] * 3))
def test_text_colours_can_be_read(color):
    assert WHITE.contrast(BLACK) == approx(21)
    assert color.readable().contrast(WHITE) >= 4.5 and color.ink().contrast(color) >= 3.8
