"""Breaking text into lines."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from punchboard.geometry import Box
from punchboard.kit.icon_sheet import plain_assets
from punchboard.language.units import MM_PER_PT
from punchboard.text.lines import break_lines, fit, place
from punchboard.text.typesetting import Notch, TextStyle


@pytest.mark.parametrize(("align", "words"), [("left", [5, 1]), ("center", [3, 3])])
def test_only_centred_text_is_shared_evenly_between_its_lines(align, words):
    style = TextStyle("mono", 10, align=align)
    passage = plain_assets().typesetter.set_text("one two six ten red oak", style)
    # Each letter is 0.6 em wide, and five of these words take 19 letters.
    block = break_lines(passage, style, 10, 20 * 0.6 * 10 * MM_PER_PT)
    assert [len("".join(run.text for run in line.runs).split()) for line in block.lines] == words


TOKENS = ["a ", "harbour ", "extraordinary ", "\n", "\n- ", "\n2. ", "<sup>2</sup> ", "<u>up on</u> ", ":coin: ", "אב "]
NOTCH = st.builds(Notch, st.booleans(), st.booleans(), st.floats(1, 60), st.floats(1, 30))


@pytest.fixture(scope="module")
def typesetter():
    return plain_assets().typesetter


@given(
    tokens=st.lists(st.sampled_from(TOKENS), min_size=1, max_size=30),
    notches=st.lists(NOTCH, max_size=3),
    align=st.sampled_from(["start", "center", "right", "justify"]),
    valign=st.sampled_from(["top", "middle", "bottom"]),
    width=st.floats(25, 60),
    height=st.floats(10, 80) | st.none(),
)
def test_lines_keep_every_letter_in_the_box_and_out_of_its_notches(
    typesetter, tokens, notches, align, valign, width, height
):
    style = TextStyle(align=align, valign=valign, bullets=True, hyphenate="en", notches=tuple(notches))
    text = "".join(tokens)
    passage = typesetter.set_text(text, style)
    # A container measures the text with no height, and must then be able to draw it in the height that it found.
    tall = height or break_lines(passage, style, 10, width).height
    block = fit(passage, style, 10, width, tall)
    assert height or (block.fits(width, tall) and block.size == 10)
    letters = "".join(run.text for line in block.lines for run in line.runs)
    assert sorted(filter(str.isalnum, letters)) == sorted(filter(str.isalnum, re.sub("<.*?>", "", text)))
    capital = passage.cap_height * block.size * MM_PER_PT
    for line in place(block, style, Box(0, 0, width, tall)) if block.fits(width, tall) else ():
        assert -0.01 < line.x < line.x + line.width < width + 0.01 and capital - 0.01 < line.y < tall + 0.01
        for at_bottom, at_right, across, down in notches:
            beside = line.x + line.width < width - across + 0.01 if at_right else line.x > across - 0.01
            assert beside or (line.y < tall - down + 0.01 if at_bottom else line.y - capital > down - 0.01)
