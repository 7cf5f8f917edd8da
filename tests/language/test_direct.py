"""Jinja2's own compiler says what each directly run expression must give."""

from collections.abc import Iterator

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jinja2 import Undefined

from punchboard.diagnostics import Place, Problem
from punchboard.language.direct import NeedsCompiling, step_for
from punchboard.language.expressions import BASICS, Expression, Phrase, Program, _program_of
from punchboard.language.sandbox import work
from punchboard.language.translated import NAMING, Translated
from punchboard.language.values import Fields, cell

SCOPE = {**BASICS, "code": cell("007"), "empty": cell(""), "cost": cell("X"), "tags": ["a", 2], "price": cell("1.50")}
SCOPE |= {"thing": Fields("it", size=2, name=Translated("Épée", "Sword")), "word": Translated("Feu", "Fire")}
NAMES = ["code", "empty", "cost", "tags", "price", "thing", "word", "absent"]
ATOMS = st.sampled_from([*NAMES, "true", "none", "0", "3", "2.5", "'a,b'"])
ONE = [
    "not {}", "-{}", "+{}", "{}.size", "{}.name", "{}.upper()", "{}.__class__", "len({})", "absent({})", "[{}]",
    "{} | split", "{} | upper", "{} | sum", "{} | first", "{} | list", "{} | int(default=4)", "{} is odd",
    "{} is defined", "{} is not number", "{} | select('odd') | list", "'a' if {}",
]  # fmt: skip
SIGNS = ["+", "-", "*", "/", "//", "%", "**", "~", "and", "or", "==", "!=", "<", "<=", ">", ">=", "in", "not in"]
TWO = ["{}[{}]", "max({}, {})", "{} | default({})", "{} | join({})", "{}, {}", "{} if {} else 7"]
TWO += [f"{{}} {sign} {{}}" for sign in SIGNS]


def combined(inner):
    one = st.builds(str.format, st.sampled_from(ONE), inner)
    return (one | st.builds(str.format, st.sampled_from(TWO), inner, inner)).map("({})".format)


EXPRESSIONS = st.recursive(ATOMS, combined, max_leaves=5)
PHRASES = st.sampled_from(["a {{ A }}, {{ B }}", "{% if A %}x{{ B }}{% else %}y{% endif %}", "{% if A %}{% endif %}."])


def described(value):
    if isinstance(value, Undefined):
        return "undefined", value._undefined_name
    if isinstance(value, list | tuple | Iterator):
        return type(value), [described(part) for part in value]
    return type(value), repr(value)


def outcome(program, scope):
    work.steps = 0
    try:
        return described(program.run(scope))
    except Exception as error:
        return type(error), str(error)


def assert_alike(source, as_value, naming):
    tree, scope = _program_of(source, as_value).tree, SCOPE | ({NAMING: True} if naming else {})
    direct, compiled = Program(tree), Program(tree)
    step = step_for(tree)
    direct.prepare = lambda: step
    compiled.prepare = compiled.compiled
    assert outcome(direct, scope) == outcome(compiled, scope)


@settings(max_examples=400)
@given(EXPRESSIONS, st.booleans())
def test_an_expression_gives_what_compiled_code_gives(source, naming):
    assert_alike(source, True, naming)


@settings(max_examples=150)
@given(PHRASES, EXPRESSIONS, EXPRESSIONS, st.booleans())
def test_a_phrase_prints_what_compiled_code_prints(phrase, first, second, naming):
    assert_alike(phrase.replace("A", first).replace("B", second), False, naming)


@pytest.mark.parametrize(
    ("source", "value"),
    [("1 < 2 < 3", True), ("tags[1:]", [2]), ("{'a': 1}", {"a": 1}), ("max(*[4, 9])", 9), ("1 +\n2", 3)],
)
def test_the_rest_is_compiled(source, value):
    with pytest.raises(NeedsCompiling):
        step_for(_program_of(source, True).tree)
    assert Expression(source).evaluate(SCOPE) == value


@pytest.mark.parametrize("source", ["cost | uper", "cost is od", "max(key=1, key=2)"])
def test_a_faulty_call_is_refused_before_it_runs(source):
    with pytest.raises(Problem):
        Expression(source)


def test_a_fault_in_a_file_names_its_line():
    with pytest.raises(Problem) as raised:
        Phrase("one\ntwo {{ 1 / 0 }}\n", Place("notes.md")).render(SCOPE)
    assert raised.value.diagnostic.place.line == 2
