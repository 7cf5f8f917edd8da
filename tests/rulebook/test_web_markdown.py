"""Markdown that was written for a web site prints as if it had been written for the rulebook."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from punchboard.rulebook.jekyll import take_class_lines, without_front_matter
from support import Pdf, problems


def png(width, height):
    Image.new("RGB", (width, height), "red").save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


FILES = {"map.png": png(600, 600)}
WORDS = "Plant a card, and then draw until your hand is full again. " * 3


@pytest.mark.parametrize(
    ("web", "plain"),
    [
        ("---\ntitle: Rules\ntags:\n  - a\n---\n# Grove\n\nSow.", "# Grove\n\nSow."),
        ("Sow.\n{:.big #first}\n\n- a\n- b\n{: class='x y'}\n\nReap.", "Sow.\n\n- a\n- b\n\nReap."),
        ("|a|b|\n|-|-|\n|c|d|\n{:.scores}", "|a|b|\n|-|-|\n|c|d|"),
        ("## Contents\n\n* TOC\n{:toc}\n\n## Play\n\nSow.", "## Play\n\nSow."),
        ("Sow.\n\n{::comment}\nNot yet.\n{:/comment}\n\nReap.", "Sow.\n\nReap."),
        ('<div class="break"/>\n\n<div class="map">\n\nSow.\n\n</div>', "Sow."),
        ("**Tip:** sow.\n{:.tip}\n\nReap.", "> **Tip:** sow.\n\nReap."),
        ("{: .note }\n**Note:** sow.", "> **Note:** sow."),
        ("Pay ![](map.png){:.small} or *this*{:.red}.", "Pay ![](map.png) or *this*."),
        (f"![](map.png)\n{{:.rotate-left .pull-right}}\n\n{WORDS}", f"![](map.png){{align=right}}\n\n{WORDS}"),
        (f"![](map.png){{: .left width='30'}} {WORDS}", f"![](map.png){{align=left width=30}} {WORDS}"),
        ("![](map.png){align=left}\n\n![](map.png){align=left}\n\nSow.", "![](map.png)![](map.png)\n\nSow."),
        ("![](map.png) *Red moves first*", "![](map.png)\n\n*Red moves first*"),
        ("![](map.png) { width = 30 }", "![](map.png){width=30}"),
        ("![](map.png){wide}", "![](map.png){wide=true}"),
        ("Pay ~~two~~ one.", "Pay <s>two</s> one."),
        ("Pay ![][Coin].\n\n[coin]: map.png", "Pay ![](map.png)."),
    ],
)
def test_it_prints_like_plain_markdown(new_grove, web, plain):
    first, second = (Pdf(new_grove().make(text, files=FILES)) for text in (web, plain))
    assert first.text() == second.text()
    assert first.document[0].render().to_pil().tobytes() == second.document[0].render().to_pil().tobytes()


@pytest.mark.parametrize("typed", ["[Setup]: shuffle", "[Website]: https://example.com", "```\n{:.tip}\n```"])
def test_what_only_looks_like_it_prints_as_typed(grove, typed):
    assert typed.strip("`\n") in Pdf(grove.make(typed)).text()


def test_a_missing_picture_above_the_markdown_file_is_not_outside_the_game(grove):
    result = grove.run("", more="rulebook: rules/play.md\n", files={"rules/play.md": "![](../art/map.png)"})
    assert [found["code"] for found in problems(result)] == ["missing-art"]


@given(st.lists(st.sampled_from(["---", "a: b", "{:.a}", "> {: #b .c}", "{:toc}", "{:star:}", "words", ""])))
def test_every_line_keeps_its_number(typed):
    lines = without_front_matter("\n".join(typed)).split("\n")
    take_class_lines(lines, ())
    assert len(lines) == max(1, len(typed))
    assert all(now == then for now, then in zip(lines, typed, strict=False) if then in ("words", "{:star:}"))
