"""A slip of indentation, or a missing colon, is reported at its own line and as its own cause."""

import re

import pytest
import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from punchboard.diagnostics import Report
from punchboard.game.loading import bundled_games
from punchboard.language import yaml_slips
from punchboard.language.yaml_nodes import parse_yaml
from support import deck, errors, write

TEXTS = [(folder / "game.yaml").read_text(encoding="utf-8") for folder in bundled_games().values()]


def found_in(text):
    report = Report()
    with report.catching():
        parse_yaml(text, "a.yaml", report)
    return list(report)


def is_yaml(text):
    try:
        list(yaml.parse(text, yaml_slips.LOADER))
    except yaml.YAMLError:
        return False
    return True


def with_line(text, index, line):
    lines = text.split("\n")
    lines[index] = line
    return "\n".join(lines)


def slips(text):
    """Yield each line shifted by a space either way or by a tab, and with each of its keys' colons dropped."""
    lines = text.split("\n")
    for index, line in enumerate(lines):
        yield text, index, " " + line, "too many"
        if line.startswith(" "):
            yield text, index, line[1:], "too few"
            yield text, index, "\t" + line.lstrip(), "a tab"
    for token in yaml.scan(text, yaml_slips.LOADER):
        if isinstance(token, yaml.ValueToken):
            index, column = token.start_mark.line, token.start_mark.column
            yield text, index, lines[index][:column] + lines[index][column + 1 :], "colon is missing"


SLIPS = [slip for text in TEXTS for slip in slips(text)]


@settings(max_examples=300, deadline=None)
@given(st.integers(0, len(SLIPS) - 1))
def test_any_slip_in_a_bundled_game(number):
    text, index, line, cause = SLIPS[number]
    broken = with_line(text, index, line)
    assume(not is_yaml(broken))
    (found,) = found_in(broken)
    assert (found.code, found.place.line) == ("bad-yaml", index + 1) and cause in found.message
    if spaces := re.match(r"start it with (\d+|no) space", found.hint):
        assert is_yaml(with_line(text, index, " " * int(spaces[1].replace("no", "0")) + line.lstrip()))


@pytest.mark.parametrize(
    ("text", "line", "message", "hint"),
    [
        ("a:\n b: 1\n  c: 2\n  d: 3", 2, "by 1 space too few", "start it with 2 spaces"),
        ("a:\n  b: 1\n    c: 2\n  d: 3", 3, "by 2 spaces too many", "start it with 2 spaces, to line up with line 2"),
        ("a:\n    b: 1\n   c: 2\nd:\n    e: 3", 3, "1 space too few", "start it with 4 spaces, to line up with line 2"),
        ("- name: A\n count: 2\n- name: B", 2, "1 space too few", "start it with 2 spaces, to line up with line 1"),
        ("a:\n  b: 1\n\tc: 2\n  d: 3", 3, "with a tab", "start it with 2 spaces, to line up with line 2"),
        ("a:\n\tb: 1\n\tc: 2", 2, "with a tab", "start it with 2 spaces"),
        ("a: |\n  One\n Two: or: three\nb: 1", 3, "1 space too few", "start it with 2 spaces, to line up with line 2"),
        ("a: 1\nplayers 2..4\n\n# Note\nb: 2", 2, 'missing after "players"', "write players: 2..4"),
        ("a:\n  my cards\n    size: poker", 2, 'missing after "my cards"', "write my cards:"),
        ("a: 1\nsize:poker\nb: 2", 2, "needs a space after it", "write size: poker"),
        ("a: { b: 1, area [1, 2] }", 1, 'missing after "area"', "write a: { b: 1, area: [1, 2] }"),
    ],
)
def test_the_hint_mends_the_line(text, line, message, hint):
    (found,) = found_in(text)
    assert (found.place.line, found.hint) == (line, hint) and message in found.message


def test_a_line_that_could_belong_to_either_block_is_offered_both():
    (found,) = found_in("a:\n  b:\n    c: 1\n   d: 2")
    assert found.hint == "start it with 4 spaces, to line up with line 3; or with 2 spaces, to line up with line 2"


@pytest.mark.parametrize("above", ["a: 1", "a: |\n    Words.", "a: some words", "a:\n    c: 1"])
@pytest.mark.parametrize("value", ["Flying: draw 2", "{{ name }} wins", "@home", '"Go" he said', "[x] y", '"open'])
def test_a_real_need_for_quotes_keeps_its_message(above, value):
    text = f"top:\n  {above}\n  b: {value}\n  d: 2\n"
    found = found_in(text)[-1]
    assert (found.code, found.place.line) == ("yaml-quoting", above.count("\n") + 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('a:\n  - "One\n  - two\n  - "Three"\nb: 1', "a quote is not closed"),
        ('a:\n  - { text: "One }\n  - { text: "Two" }\nb: 1', "a quote is not closed"),
        ("a:\n  - { color: #4db6ac, size: 2 }\nb:\n  c: 1", 'YAML takes "#4db6ac" for a comment'),
    ],
)
def test_missing_quotes_that_are_noticed_on_a_later_line(text, message):
    found = found_in(text)[-1]
    assert (found.place.line, found.message) == (2, message)


def test_a_bracket_that_needs_quotes_is_not_blamed_on_the_line_above():
    (found,) = found_in("a:\n  - text: Deal.\n    steps:\n      - { spaces: seats[1] }\nb: 1")
    assert found.place.line == 4 and "indented" not in found.message


def test_a_sound_line_is_never_blamed_for_quotes():
    (found,) = found_in('a: "x" # see: "b" here\nb: [1, 2]]\n')
    assert found.place.line == 2


def test_templates_and_card_lists(tmp_path):
    deck(tmp_path / "game", "elements:\n  - text: A\n   box: [1, 1, 9, 9]\n")
    write(tmp_path, {"cards.yaml": "- name: A\n  count: 2\n- name: B\n  count 3\n"})
    for target, line, cause in (("game", 3, "too few"), ("cards.yaml", 4, "colon is missing")):
        (error,) = errors(tmp_path / target)
        assert error["line"] == line and cause in error["message"]


def test_only_an_excerpt_of_a_large_file_is_parsed_again(monkeypatch):
    rows = "".join(f"      - name: Card {number}\n        count: 2\n" for number in range(3000))
    text = f"components:\n cards:\n    items:\n{rows}  coins:\n    kind: token\n"
    lengths, parse = [], yaml.parse
    monkeypatch.setattr(yaml, "parse", lambda text, loader: lengths.append(len(text)) or parse(text, loader))
    (found,) = found_in(text)
    assert found.place.line == 2 and "too few" in found.message
    assert sum(lengths) < 2 * len(text)
