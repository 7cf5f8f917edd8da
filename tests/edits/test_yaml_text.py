"""YAML is changed in place: the result is what was meant, and no other text alters."""

import copy

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from punchboard.diagnostics import Problem, Report
from punchboard.edits.yaml_batches import set_values
from punchboard.edits.yaml_text import delete, get_value, insert, move, rename_key, set_value
from punchboard.language.yaml_nodes import parse_yaml

CASES = [
    ("a: 1  # one\nb: 2\n", set_value, (["a"], 2.5), "a: 2.5  # one\nb: 2\n"),
    ("a: 'x'\n", set_value, (["a"], "it's"), "a: 'it''s'\n"),
    ("a: x\n", set_value, (["a"], "#fff"), 'a: "#fff"\n'),
    ("a: x\n", set_value, (["a"], "{{ name }}"), 'a: "{{ name }}"\n'),
    ("a: é😀\nb: x\n", set_value, (["b"], True), "a: é😀\nb: true\n"),
    ("a:   # why\nb: 2\n", set_value, (["a"], "x"), "a: x   # why\nb: 2\n"),
    ("a: x # why\nb: 2\n", set_value, (["a"], "1\n2"), "a: |- # why\n  1\n  2\nb: 2\n"),
    ("a: |\n  old\n\n# next\nb: 2\n", set_value, (["a"], "new\n"), "a: |\n  new\n\n# next\nb: 2\n"),
    ("a: { x: 1 }\n", set_value, (["a", "y"], "p, q"), 'a: { x: 1, y: "p, q" }\n'),
    ("box: [1,  2, 3]\n", set_value, (["box"], [1, 2, 4]), "box: [1,  2, 4]\n"),
    ("a: 1\n# end\n", set_value, (["b", "c"], [1, 2]), "a: 1\nb:\n  c: [1, 2]\n# end\n"),
    ("a:\n  b: 1\n\n  #c: 2\n# end\n", set_value, (["d"], 3), "a:\n  b: 1\n\n  #c: 2\nd: 3\n# end\n"),
    ("# only a comment\n", set_value, (["a"], 1), "# only a comment\na: 1\n"),
    ("", set_value, (["a", "b"], 1), "a:\n  b: 1\n"),
    ("\ufeffa: 1\r\nb: 2", set_value, (["c"], 3), "\ufeffa: 1\r\nb: 2\r\nc: 3"),
    ("a: 1\r\nb: 2\nc: 3\r\n", set_value, (["a"], 0), "a: 0\r\nb: 2\nc: 3\r\n"),
    ("a: &n 1\nb: *n\n", set_value, (["a"], 2), "a: &n 2\nb: *n\n"),
    ("a: &n {x: 1}\nb: *n\n", set_value, (["b", "x"], 2), "a: &n {x: 1}\nb:\n  x: 2\n"),
    ("a: &n {x: 1}\nb:\n  <<: *n\n", set_value, (["b", "x"], 2), "a: &n {x: 1}\nb:\n  <<: *n\n  x: 2\n"),
    ("a: &n {x: 1}\nb: *n\n", delete, (["a"],), "b: { x: 1 }\n"),
    ("a: 1\n# about b\nb: 2 # two\nc: 3\n", delete, (["b"],), "a: 1\n# about b\nc: 3\n"),
    ("- a: 1\n  b: 2\n", delete, ([0, "a"],), "- b: 2\n"),
    ("a: # why\n  - 1\nb: 2\n", delete, (["a", 0],), "a: [] # why\nb: 2\n"),
    ("a: { x: 1, y: 2 }\n", delete, (["a", "y"],), "a: { x: 1 }\n"),
    ("a: { x: 1, y: 2 }\n", delete, (["a", "x"],), "a: { y: 2 }\n"),
    ("a: [\n  1, # one\n  2\n]\n", delete, (["a", 1],), "a: [\n  1 # one\n]\n"),
    ("a: 1\nb: 2\na: 3\n", delete, (["a"],), "b: 2\n"),
    ("a: 1\nb: 2\na: 3\n", rename_key, (["a"], "c"), "c: 1\nb: 2\nc: 3\n"),
    ("a: 1\n", delete, (["b", "c"],), "a: 1\n"),
    ("a:\n- { x: 1 }\n", insert, (["a"], 1, {"x": 2}), "a:\n- { x: 1 }\n- { x: 2 }\n"),
    ("- x: 1\n\n- x: 2\n", insert, ([], 1, {"x": 3, "y": 4}), "- x: 1\n\n- x: 3\n  y: 4\n\n- x: 2\n"),
    ("a: []\n", insert, (["a"], 0, {"x": 1}), "a:\n  - x: 1\n"),
    ("# A\n- a # 1\n- 'b'\n", move, ([0], [], 1), "- 'b'\n# A\n- a # 1\n"),
    ("- t: 'a' # 1\n- row:\n    - b\n", move, ([0], [1, "row"], 0), "- row:\n    - t: 'a' # 1\n    - b\n"),
    ("a: 1 # one\nb: 2\n", rename_key, (["a"], "x: y"), '"x: y": 1 # one\nb: 2\n'),
    ("- {a: 1}\n- {a: 2}\n", set_values, ({(0, "a"): "x", (1, "b"): "y"},), "- {a: x}\n- {a: 2, b: y}\n"),
]


@pytest.mark.parametrize(("text", "edit", "arguments", "expected"), CASES)
def test_only_the_text_concerned_alters(text, edit, arguments, expected):
    assert edit(text, *arguments) == expected


@pytest.mark.parametrize(
    ("text", "edit", "arguments"),
    [
        ("a: [1\n", set_value, (["a"], 1)),
        ("a: 1\n", set_value, (["a", "b"], 1)),
        ("a: [1]\n", set_value, (["a", 3], 1)),
        ("a: 1\nb: 2\n", rename_key, (["a"], "b")),
        ("- row: [1]\n", move, ([0], [0, "row"], 0)),
    ],
)
def test_an_impossible_edit_is_a_problem(text, edit, arguments):
    with pytest.raises(Problem):
        edit(text, *arguments)


WORDS = st.text(" ab1:#-,[]{}'\"\n\\é😀*&|>?\t", max_size=6).map(lambda text: text.rstrip("\n"))
KEYS = st.sampled_from(["a", "b", "c d", "e: f", "1"])
DATA = st.recursive(WORDS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3))


def paths(data, path=()):
    yield path, data
    steps = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for step in steps:
        yield from paths(data[step], (*path, step))


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.dictionaries(KEYS, DATA, min_size=1), DATA, st.data())
def test_any_edit_of_any_style_means_what_was_asked(tree, value, data):
    def pick(options):
        return data.draw(st.sampled_from(list(options)))

    text = yaml.safe_dump(
        copy.deepcopy(tree),
        default_flow_style=pick([True, False, None]),
        default_style=pick([None, None, "|", ">", "'"]),
        width=pick([12, 80]),
        line_break=pick(["\n", "\r\n"]),
        allow_unicode=True,
    )
    # PyYAML's own writer now and then folds a quoted text wrongly.
    if "? " in text or "!!" in text or yaml.load(text, yaml.BaseLoader) != tree:
        text = yaml.safe_dump(tree, default_flow_style=False)
    found = dict(paths(tree))
    path = pick(path for path in found if path)
    holder, action = found[path[:-1]], pick(["set", "delete", "insert", "move"])
    lists = [other for other in found if isinstance(found[other], list) and other[: len(path)] != path]
    if action == "delete":
        changed = delete(text, path)
        del holder[path[-1]]
    elif action == "insert" and lists:
        target = pick(lists)
        index = pick(range(len(found[target]) + 1))
        changed = insert(text, target, index, value)
        found[target].insert(index, value)
    elif action == "move" and isinstance(holder, list):
        target, item = pick(lists), holder.pop(path[-1])
        index = pick(range(len(found[target]) + 1))
        changed = move(text, path, target, index)
        found[target].insert(index, item)
    else:
        changed = set_value(text, path, value)
        holder[path[-1]] = value
    assert yaml.load(changed, yaml.BaseLoader) == tree
    assert get_value(changed) == tree


def test_a_quoted_merge_sign_is_an_ordinary_key():
    text = 'replace:\n  "<<": back\n  a: b\n'
    assert get_value(text, ("replace",)) == {"<<": "back", "a": "b"}
    assert set_value(text, ("replace", "<<"), "left") == text.replace("back", "left")


@pytest.mark.parametrize("merged", ["base", "[base]", ""])
def test_a_merge_of_no_mapping_is_explained(merged):
    with pytest.raises(Problem, match="<< takes a mapping"):
        get_value(f"a:\n  <<: {merged}\n")


def test_an_edit_nests_as_deep_as_the_reader_allows_and_no_deeper():
    value = "x"
    for _ in range(59):
        value = [value]
    assert "b" in parse_yaml(set_value("a: 1\n", ("b",), value), "game.yaml", Report()).value
    with pytest.raises(Problem, match="more than 60 deep"):
        parse_yaml(f"b: {[value]}", "game.yaml", Report())
    with pytest.raises(Problem, match="more than 60 deep"):
        set_value("a: 1\n", ("b",), [value])
