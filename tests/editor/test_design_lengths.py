import pytest
from hypothesis import given
from hypothesis import strategies as st

from punchboard.editor.design_lengths import lengthened, turned
from punchboard.language.units import parse_length


@pytest.mark.parametrize(
    ("text", "by", "result"),
    [
        ("4", 1.5, "5.5"),
        ("4", -6, "-2"),
        ("-4", 1, "-3"),
        ("4,5", 1, "5.5"),
        ("100% - 8", -2, "100% - 10"),
        ("100% - 8", 8, "100%"),
        ("100% - 8", 9, "100% + 1"),
        ("100%", -4, "100% - 4"),
        ("50%", 5, "60%"),
        ("8 + 50%", 1, "8 + 50% + 1"),
        ("0.25 in", 25.4, "1.25 in"),
        ("2cm", 5, "2.5cm"),
        ("{{ x }}", 2, "{{ x }} + 2"),
        ("{{ x - 1 }}", 2, "{{ x - 1 }} + 2"),
        ("50% - {{ x / 2 }} + 2", -2, "50% - {{ x / 2 }}"),
        ("3.50", 0, "3.50"),
    ],
)
def test_a_length_changes_in_kind(text, by, result):
    assert lengthened(text, by, 50) == result


TERMS = st.builds(
    "{}{}".format, st.integers(0, 400).map(lambda n: n / 4), st.sampled_from(["", " mm", "cm", " pt", "%"])
)
SUMS = st.builds(str.join, st.sampled_from([" + ", " - ", "-"]), st.lists(TERMS, min_size=1, max_size=3))


@given(SUMS, st.integers(-3000, 3000).map(lambda n: n / 100), st.integers(5, 90))
def test_any_length_grows_by_the_amount_asked(text, by, whole):
    grown = parse_length(lengthened(text, by, whole)).of(whole)
    assert grown == pytest.approx(parse_length(text).of(whole) + by, abs=0.01)


def test_an_angle_stays_within_half_a_turn_and_a_formula_gains_one_term():
    assert turned("170", 20, 170) == "-170"
    once = turned("{{ 12 * place }}", 15, 24)
    assert once == "{{ ((12 * place) or 0) + 15 }}"
    assert turned(once, -5, 39) == "{{ ((12 * place) or 0) + 10 }}"
    assert turned(once, -15, 39) == "{{ 12 * place }}"
