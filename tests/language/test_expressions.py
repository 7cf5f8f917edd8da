import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from punchboard.diagnostics import Place, Problem
from punchboard.language.expressions import BASICS, Expression, Phrase
from punchboard.language.values import Fields, cell

SCOPE = {**BASICS, "code": cell("007"), "price": cell("1.50"), "empty": cell(""), "cost": cell("X")}
SCOPE |= {"tags": cell("a, b; 3"), "thing": Fields("it", size=2), "max": cell("9")}


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("{{ code }} {{ code + 1 }} {{ CODE }}", "007 8 007"),
        ("{{ price }} {{ price * 2 }} {{ 6 / 2 }} {{ 0.1 + 0.2 }}", "1.50 3 3 0.3"),
        ("[{{ empty }}] {{ empty + 2 }} {{ empty < 1 }}", "[] 2 yes"),
        ("{{ code == 7 }} {{ code == '007' }} {{ cost is number }}", "yes yes no"),
        ("{{ tags | split | length }} {{ (tags | split)[2] + 1 }}", "3 4"),
        ("{{ round(2.5) }} {{ round(-2.5) }} {{ ceil(2.1) }} {{ floor(2.9) }}", "3 -3 3 2"),
        ("{{ empty is even }} {{ code is odd }} {{ empty is divisibleby 3 }}", "yes yes yes"),
        ("{{ max(max, 3) }}", "9"),
        ("{{ thing }} {{ thing.size }} {{ 'a' if empty }}|", "it 2 |"),
        ("{#fff} {## gone ##}", "{#fff} "),
    ],
)
def test_what_prints(source, text):
    assert Phrase(source).render(SCOPE) == text


@pytest.mark.parametrize(
    ("source", "code", "hint"),
    [
        ("prise", "unknown-name", '"price"'),
        pytest.param("a" * 200_000, "unknown-name", "price", id="vast name"),
        ("rnd(2)", "unknown-function", '"round"'),
        ("cost * 2", "not-a-number", "is number"),
        ("cost > 2", "not-a-number", "cost is number"),
        ("code = 7", "bad-expression", "=="),
        ("code && price", "bad-expression", "and"),
        ("code | uper", "bad-expression", '"upper"'),
        ("max(1e999, 1)", "bad-expression", "check"),
        ("code ~ [1e308, 1e308] | sum", "too-large", "smaller"),
        ("1 // empty", "division-by-zero", "if"),
    ],
)
def test_mistakes_come_with_a_way_out(source, code, hint):
    with pytest.raises(Problem) as caught:
        Expression(source).evaluate(SCOPE)
    assert caught.value.diagnostic.code == code and hint in caught.value.diagnostic.hint


@pytest.mark.parametrize(
    "source",
    [
        "{{ cost.__class__ }}",
        "{{ thing.values }}",
        "{{ thing['__init__'] }}",
        "{{ cost | attr('__class__') }}",
        "{{ '{0.__class__}'.format(cost) }}",
        "{{ [cost] | map(attribute='__class__') | list }}",
        "{{ _call_max.__self__ }}",
        "{{ self._TemplateReference__context }}",
        "{{ lipsum }}",
        "{% include 'game.yaml' %}",
    ],
)
def test_python_and_files_are_out_of_reach(source):
    with pytest.raises(Problem):
        Phrase(source).render(SCOPE)


@pytest.mark.parametrize(
    "source",
    [
        "{{ 9**9**9 }}",
        "{{ 'a' * 10**10 }}",
        "{{ [[0] * 9999] * 9999 }}",
        "{{ range(10**9) | sum }}",
        "{{ '%999999999d' % 1 }}",
        "{{ ('a' * 9999) | replace('a', 'a' * 9999) }}",
        "{% macro m() %}{{ m() }}{{ m() }}{% endmacro %}{{ m() }}",
        "{% set n = namespace(s='ab') %}{% for i in range(99) %}{% set n.s = n.s ~ n.s %}{% endfor %}",
        "{% set n = namespace(s=[1]) %}{% for i in range(99) %}{% set n.s = [n.s, n.s] %}{% endfor %}{{ n.s }}",
        "{{ " + "(" * 999 + "1" + ")" * 999 + " }}",
    ],
    ids=lambda source: source[:30],
)
def test_endless_work_is_refused(source):
    with pytest.raises(Problem) as caught:
        Phrase(source).render(SCOPE)
    assert caught.value.diagnostic.code == "too-large"


ATOMS = st.sampled_from([*(name for name in SCOPE if name[0] != "_"), "0", "-1", "2.5", "'a'", "none", "[]", "{}"])
FORMS = ["{} + {}", "{} * {}", "{} % {}", "{} ** {}", "{} < {}", "{} in {}", "{} ~ {}", "{}[{}]", "[{}, {}]", "{}({})"]
FORMS += [
    f"{{}} | {name}({{}})" for name in ("join", "round", "split", "sort", "repeat", "sum", "map", "trim", "groupby")
]
FORMS += [
    f"({{}}, {{}})[0] | {name}" for name in ("dictsort", "items", "first", "abs", "title", "unique", "max", "int")
]
FORMS += ["range({}, {})", "max({}, {})", "{}[{}:]", "{} is divisibleby {}", "{}.split({})"]
SOURCES = st.recursive(
    ATOMS, lambda inner: st.builds(lambda form, a, b: f"({form.format(a, b)})", st.sampled_from(FORMS), inner, inner)
)


@settings(max_examples=600)
@given(SOURCES)
def test_any_expression_gives_text_or_a_hint(source):
    try:
        assert isinstance(Phrase(f"{{{{ {source} }}}}").render(SCOPE), str)
    except Problem as problem:
        assert problem.diagnostic.hint


@given(st.integers(-999, 999), st.integers(-999, 999), st.integers(1, 99))
def test_cells_do_arithmetic_as_numbers_do(a, b, c):
    scope = {name: cell(str(value)) for name, value in {"a": a, "b": b, "c": c}.items()}
    assert Expression("(a - b) * c + a // c + b % c").evaluate(scope) == (a - b) * c + a // c + b % c


def test_a_built_in_expression_gives_the_same_though_it_is_compiled_late():
    place = Place("built-in card.yaml", 3)
    assert Expression("2 * (cost + 1)", place).names == {"cost"}
    assert Expression("2 * (cost + 1)", place).evaluate({"cost": 4}) == 10
    assert Phrase("{{ cost }} gold", place).render({"cost": 4}) == "4 gold"


@pytest.mark.parametrize(
    "source", ["{{ odds }}", "{{ odds }} gold", "{{ odds + 1 }}", "{{ max(odds, 1) }}", "{{ (-8) ** 0.5 }}"]
)
def test_a_result_that_is_not_a_number_is_an_error_at_its_place(source):
    place = Place("game.yaml", 7)
    with pytest.raises(Problem, match="the result is not a number") as caught:
        Phrase(source, place).render({**BASICS, "odds": float("nan")})
    assert (caught.value.diagnostic.code, caught.value.diagnostic.place) == ("not-a-number", place)


def test_nan_never_passes_for_zero():
    scope = {"odds": float("nan")}
    assert Phrase("{{ [odds, 0.0] }}").render(scope) == "nan, 0"
    with pytest.raises(Problem, match="not a number"):
        Expression("odds").evaluate(scope)
