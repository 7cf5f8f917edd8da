import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from punchboard.diagnostics import Problem, Report
from punchboard.language.yaml_nodes import parse_yaml


def bare(node):
    if isinstance(node.value, dict):
        return {key: bare(child) for key, child in node.value.items()}
    return [bare(child) for child in node.value] if isinstance(node.value, list) else node.value


def read(text):
    report, data = Report(), None
    with report.catching():
        data = bare(parse_yaml(text, "a.yaml", report))
    return data, list(report)


def test_words_that_yaml_would_change_stay_text():
    words = ["no", "1:30", "007", "1.10", "null", "2001-01-01"]
    assert read(f"[{', '.join(words)}]") == (words, [])


def test_aliases_and_merges():
    assert read("a: &x { b: 1, c: 2 }\nd: { <<: *x, c: 3 }")[0]["d"] == {"b": "1", "c": "3"}


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("a: 2", "repeated-key"),
        ("b: Card #1", "yaml-quoting"),
        ("b: &more words", "yaml-quoting"),
        ("b: !important words", "yaml-quoting"),
        ("b: Flying: draw 2", "yaml-quoting"),
        ('b: "art\\cat.png"', "yaml-quoting"),
        ("\tb: 2", "bad-yaml"),
        ("b: \x07", "bad-yaml"),
    ],
)
def test_nothing_is_dropped_in_silence(line, code):
    (found,) = read("a: 1\n" + line)[1]
    assert (found.code, found.place.line) == (code, 2) and found.hint


@pytest.mark.parametrize(
    "text",
    ["[" * 500 + "]" * 500, "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))],
    ids=["nesting", "aliases"],
)
def test_limits(text):
    with pytest.raises(Problem) as caught:
        parse_yaml(text, "a.yaml", Report())
    assert caught.value.diagnostic.code == "too-large"


WORDS = st.text("ab1 :#*{},é\n'\"", max_size=8)


@given(st.recursive(WORDS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3)))
def test_what_a_yaml_library_writes_reads_back(data):
    assert read(yaml.safe_dump(data)) == (data, [])


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from([*"a -:\n[]{},*&!#|>'\"?%\t\\", "<<: ", "---\n", "\u2028", "\ufeff"]), max_size=20).map(
        "".join
    )
)
def test_any_text_is_read_or_refused_with_a_hint(text):
    data, found = read(text)
    assert (data is not None or found) and all(problem.hint and problem.place for problem in found)
