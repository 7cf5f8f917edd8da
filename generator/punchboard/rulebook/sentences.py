"""Pictures that stand among words, and are as tall as their line."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from punchboard.art.icons import Icon
from punchboard.rulebook.blocks import Exhibit, Insert
from punchboard.text.breaks import OBJECT
from punchboard.text.markup import Span

Parts = Sequence[tuple[Span | Insert, int]]
"""These are the parts of a paragraph, each with the line that it was typed on."""

_SMALL = 22
"""A picture whose own size is at most this many mm each way is a symbol, wherever on a line of words it stands."""
_TINY = 9
"""A picture of at most this size is a symbol even if its size was asked for."""
_OVER_ICON = 1.1
"""A line has room for a picture this much larger than an icon."""
_ENDINGS = (".", ":", "!", "?")


@dataclass(frozen=True, eq=False)
class InlinePicture(Icon):
    """The text engine leaves room for this as for any icon, and the rulebook draws the picture there."""

    exhibit: Exhibit | None = None


def as_symbol(exhibit: Exhibit) -> Span:
    aspect = exhibit.size.width / exhibit.size.height
    return Span(OBJECT, icon=InlinePicture(exhibit.label, min(aspect, 6) * _OVER_ICON, exhibit=exhibit))


def with_symbols(parts: Parts) -> Parts:
    """Turn each picture that is part of a sentence into a symbol. The others are left to become figures."""
    found: list[tuple[Span | Insert, int]] = []
    for line, group in groupby(parts, key=lambda part: part[1]):
        some = [part for part, _ in group]
        for at, part in enumerate(some):
            if isinstance(part, Exhibit) and _in_sentence(part, some[:at], some[at + 1 :]):
                part = as_symbol(part)
            found.append((part, line))
    return found


def _text(parts: Sequence[Span | Insert]) -> str:
    return "".join(part.text for part in parts if isinstance(part, Span))


def _in_sentence(exhibit: Exhibit, earlier: Sequence[Span | Insert], later: Sequence[Span | Insert]) -> bool:
    before, after = _text(earlier).rpartition("\n")[2].strip(), _text(later).partition("\n")[0].strip()
    if not (before or after) or exhibit.side or exhibit.wide or exhibit.captioned:
        return False
    tallness = exhibit.size.height / exhibit.size.width
    if exhibit.width:
        return exhibit.width.of(100) * tallness <= _TINY
    if exhibit.usual_width and exhibit.usual_width * max(1, tallness) <= _SMALL:
        return True
    # Words in italics after a large picture that opens its line are its caption.
    if not before and next((part.italic for part in later if isinstance(part, Span) and part.text.strip()), False):
        return False
    # A large picture after a whole sentence, as in "Lay out the table: ![](table.png)", is there to be looked at.
    return bool(after) or not before.endswith(_ENDINGS)
