"""Bullets and numbers that hang in the margin of their paragraphs."""

import re
from collections.abc import Sequence
from dataclasses import replace

from punchboard.text.markup import Span
from punchboard.text.shaping import Word

_MARKER = re.compile(r" *(?:[-*•–]|(?P<number>[0-9]{1,2}[.)])) +")
_GAP = 0.45
"""At least this many ems lie between a marker and its text."""


def with_marker(line: Sequence[Span]) -> list[Span] | None:
    """Return the line with a tidy bullet or number in place of the typed one, or None if it is not a list item."""
    spans = [span for span in line if span.text]
    if not spans or not (typed := _MARKER.match(spans[0].text)):
        return None
    return [spans[0]._replace(text=f"{typed['number'] or '•'} {spans[0].text[typed.end() :]}"), *spans[1:]]


def indent_for(markers: Sequence[Word]) -> float:
    """Find the one indent, in ems, that lines up the text after all these markers."""
    return max(marker.width for marker in markers) + _GAP


def hung(words: Sequence[Word], indent: float) -> list[Word]:
    """Widen the space after an item's marker to reach the indent, and join the marker to the first word."""
    marker, first, *others = words
    space, width = marker.runs[-1], indent - marker.width
    # The run has no text of its own, so that justifying the line does not stretch it.
    padding = replace(space, text="", glyphs=(space.glyphs[0]._replace(advance=width / space.scale),), width=width)
    return [first.after((*marker.ending, padding)), *others]
