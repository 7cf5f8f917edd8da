"""The styles of a workbook's words, written as a cell's markup."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from punchboard.language.translated import Translated, base_of
from punchboard.tables.cells import is_number, tidy

_LEAST_TINT = 40
"""A colour whose red, green and blue differ by less than this is black, white or grey."""


class CellRun(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False
    script: str = ""
    """This is `sup` for raised text and `sub` for lowered text."""
    color: str = ""
    """This is `#rrggbb`, or empty for the ordinary colour of text."""


def text_color(digits: str) -> str:
    """Spell six hexadecimal digits as a run's colour. Black, white and grey are only the sheet's ink, so give none."""
    try:
        red, green, blue = bytes.fromhex(digits)
    except ValueError:
        return ""
    return f"#{digits.lower()}" if max(red, green, blue) - min(red, green, blue) >= _LEAST_TINT else ""


def all_struck(runs: Iterable[CellRun]) -> bool:
    return {run.strike for run in runs if run.text.strip()} == {True}


def struck(text: str) -> str:
    return Translated(f"<s>{text}</s>", base_of(text))


def marked_up(runs: Sequence[CellRun]) -> str:
    """Join a cell's text, with tags round the words whose style sets them apart from the rest of the cell.

    The text prints with all its tags, but compares as if it had only those for bold and italic. So colouring a word
    changes no expression's answer.
    """
    runs = _without_shared_styles(runs)
    printed, compared = _tagged(runs), _tagged(CellRun(run.text, run.bold, run.italic) for run in runs)
    if printed == compared or (is_number(compared) and not any(run.strike or run.script for run in runs)):
        return compared
    return Translated(printed, compared)


def _without_shared_styles(runs: Sequence[CellRun]) -> list[CellRun]:
    """A style on every word belongs to the sheet's look, not to the card. So does the main colour, if all have one."""
    worded = [run for run in runs if run.text.strip()]
    inks: Counter[str] = Counter()
    for run in worded:
        inks[run.color] += len(run.text)
    ink = "" if "" in inks else max(inks, key=inks.__getitem__, default="")
    shared = {style for style in ("bold", "italic", "underline", "strike") if all(getattr(r, style) for r in worded)}
    return [
        CellRun(
            run.text,
            run.bold and "bold" not in shared,
            run.italic and "italic" not in shared,
            run.underline and "underline" not in shared,
            run.strike and "strike" not in shared,
            run.script,
            "" if run.color == ink else run.color,
        )
        for run in runs
    ]


def _tagged(runs: Iterable[CellRun]) -> str:
    pieces = []
    for style, alike in groupby(runs, lambda run: run._replace(text="")):
        text = "".join(run.text for run in alike)
        if words := text.strip():
            tagged = words
            for tag in (style.script, "s" * style.strike, "u" * style.underline, "i" * style.italic, "b" * style.bold):
                tagged = f"<{tag}>{tagged}</{tag}>" if tag else tagged
            if style.color:
                tagged = f'<span color="{style.color}">{tagged}</span>'
            text = text.replace(words, tagged, 1)
        pieces.append(text)
    return tidy("".join(pieces))
