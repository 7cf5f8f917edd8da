"""Breaking text into lines."""

import pytest

from punchboard.kit.icon_sheet import plain_assets
from punchboard.language.units import MM_PER_PT
from punchboard.text.lines import break_lines
from punchboard.text.typesetting import TextStyle


@pytest.mark.parametrize(("align", "words"), [("left", [5, 1]), ("center", [3, 3])])
def test_only_centred_text_is_shared_evenly_between_its_lines(align, words):
    style = TextStyle("mono", 10, align=align)
    passage = plain_assets().typesetter.set_text("one two six ten red oak", style)
    # Each letter is 0.6 em wide, and five of these words take 19 letters.
    block = break_lines(passage, style, 10, 20 * 0.6 * 10 * MM_PER_PT)
    assert [len("".join(run.text for run in line.runs).split()) for line in block.lines] == words
