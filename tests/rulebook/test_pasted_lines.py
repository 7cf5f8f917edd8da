"""Markdown that has passed through a word processor prints as it was meant, or says why it cannot."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from punchboard.diagnostics import Place, Problem
from punchboard.rulebook.expanding import Markdown
from punchboard.rulebook.syntax import MarkdownReader
from support import problems

CLEAN = ["## Setup", "1. Shuffle\xa0well.", "   - Cut.", "2. Deal.", "", "> - Sow.", "", "### Play"]


def read(text):
    source = MarkdownReader([]).read(Markdown(text, [Place("rulebook.md")]))
    return [(token.type, token.content) for node in source.nodes for token in node.to_tokens()]


@st.composite
def pasted_lines(draw):
    lines = []
    for line in CLEAN:
        opening = len(line) - len(line.lstrip("#12.-> "))
        spaces = (draw(st.sampled_from(" \xa0")) if char == " " else char for char in line[:opening])
        lines.append(line and draw(st.sampled_from(["", "\u200b", "\ufeff"])) + "".join(spaces) + line[opening:])
    return lines


@given(pasted_lines())
def test_invisible_characters_in_an_opening_change_nothing(lines):
    assert read("\n".join(lines)) == read("\n".join(CLEAN))


@pytest.mark.parametrize(
    ("pasted", "plain"),
    [("##Setup\nSow.", "## Setup\nSow."), ("Take:\n•\tone\n• two\n  • half", "Take:\n- one\n- two\n  - half")],
)
def test_headings_and_bullets_are_read_as_meant(pasted, plain):
    assert read(pasted) == read(plain)


@pytest.mark.parametrize("typed", ["#fantasy", "• alone", "• one\\\n• two", "##1 wins"])
def test_other_words_stay_as_typed(typed):
    assert read(typed) == [("paragraph_open", ""), ("inline", typed), ("paragraph_close", "")]


def test_code_stays_as_typed():
    assert read("```\n##a\n• b\n• c\n```") == [("fence", "##a\n• b\n• c\n")]


def test_a_long_line_that_opens_like_a_definition_is_words():
    """Trying each of its dots as the start of a file's suffix would take many minutes."""
    typed = "[a]: " + "a.bc," * 40_000 + " x"
    assert read(typed)[1] == ("inline", typed)


def test_lists_may_be_eleven_levels_deep():
    lines = [f"{'  ' * level}- a" for level in range(12)]
    assert read("\n".join(lines[:11])).count(("inline", "a")) == 11
    with pytest.raises(Problem, match="nested too deeply"):
        read("\n".join(lines))


def test_long_dashes_in_a_table_are_named(grove):
    (found,) = problems(grove.run("| a | b |\n|—|–:|\n| 1 | 2 |"))
    assert (found["code"], "long dashes" in found["hint"]) == ("bad-table", True)


def test_a_table_has_at_most_200_columns(grove):
    (found,) = grove.errors("|a" * 201 + "\n" + "|-" * 201)
    assert found["message"] == "this table has 201 columns; the most is 200"
