"""Headings and lists as they arrive from a word processor or a web page, which Markdown would take for plain words."""

import re
from collections.abc import Sequence

_OPENING = re.compile("[ \t>\xa0\u200b\ufeff]*+(?:#{1,6}|[-*+]|[0-9]{1,9}[.)])[ \t\xa0]")
_PLAIN = str.maketrans({"\xa0": " ", "\u200b": None, "\ufeff": None})
_TIGHT_HEADING = re.compile(r"^#{2,6}(?=[^\W\d_])")
"""A single # before a word may be a tag, as in #fantasy."""
_BULLET = re.compile("([ \t>]*+)•[ \t\xa0]")
_BREAKS = ("  ", "\\", "<br>", "<br/>", "<br />")


def mended_lines(lines: Sequence[str]) -> dict[int, str]:
    """Return, by its number, each line whose opening must be spelled as Markdown does."""
    mended = {}
    for number, line in enumerate(lines):
        if opening := _OPENING.match(line):
            plain = opening[0].translate(_PLAIN) + line[opening.end() :]
        elif (bullet := _BULLET.match(line)) and (_runs_on(lines, number) or _runs_on(lines, number - 1)):
            plain = f"{bullet[1]}- {line[bullet.end() :]}"
        else:
            plain = _TIGHT_HEADING.sub(r"\g<0> ", line)
        if plain != line:
            mended[number] = plain
    return mended


def _runs_on(lines: Sequence[str], number: int) -> bool:
    """Tell whether this line and the next both have a bullet, and would be joined into one line of a paragraph."""
    pair = lines[number : number + 2] if number >= 0 else ()
    return len(pair) == 2 and all(map(_BULLET.match, pair)) and not pair[0].endswith(_BREAKS)
