"""Changes a length or an angle by some amount, and keeps it written in the way that the designer wrote it."""

import re

from punchboard.diagnostics import Problem
from punchboard.language.units import parse_length

_LAST_TERM = re.compile(
    r"(.*?)(?:^|(?<=\S)\s*([+-]))\s*(-?[0-9.,]+)(\s*(?:[a-z]+|%|\")?)\s*", re.DOTALL | re.IGNORECASE
)
_ONE_EXPRESSION = re.compile(r"\s*\{\{((?:(?!\}\}).)*)\}\}\s*", re.DOTALL)
_TURNED = re.compile(r"\s*\(\((.*)\) or 0\) \+ (-?[0-9.]+)\s*", re.DOTALL)


def written(amount: float, places: int = 2) -> str:
    return f"{round(amount, places) + 0:.{places}f}".rstrip("0").rstrip(".")


def expression_in(text: str) -> str | None:
    """Return what stands between the braces, if the whole text is one `{{ }}`."""
    whole = _ONE_EXPRESSION.fullmatch(text)
    return whole[1].strip() if whole else None


def lengthened(text: str, by: float, whole: float) -> str:
    """Add `by` millimetres to a length, where 100% is `whole` millimetres.

    A number keeps its unit, and a percentage stays one. A sum changes its last term, and an expression gains a term.
    """
    if abs(by) < 0.005:
        return text
    last = _LAST_TERM.fullmatch(text.strip())
    if not last:
        return _sum(text.strip(), by, "")
    before, sign, number, unit = last.groups()
    try:
        term = parse_length(f"{sign or ''}{number}{unit}")
        each = parse_length(f"1{unit}")
    except Problem:
        return _sum(text.strip(), by, "")
    if not each.share:
        return _sum(before, (term.mm + by) / each.mm, unit, 2 if each.mm <= 1 else 4)
    # 100% means "up to the edge", so it gains a margin that holds at any size.
    if before or term.share == 1 or whole <= 0:
        return _sum(text.strip(), by, "")
    return f"{written(100 * (term.share + by / whole))}%"


def _sum(before: str, amount: float, unit: str, places: int = 2) -> str:
    if not before:
        return written(amount, places) + unit
    if not round(amount, places):
        return before
    return f"{before} {'-' if amount < 0 else '+'} {written(abs(amount), places)}{unit}"


def turned(text: str, by: float, now: float) -> str:
    """Add `by` degrees to an angle that is written as `text`, and that comes to `now` on the piece in view."""
    inside = expression_in(text)
    if inside is None:
        return written(180 - (180 - now - by) % 360)
    if before := _TURNED.fullmatch(inside):
        inside, by = before[1], by + float(before[2])
    return f"{{{{ (({inside}) or 0) + {written(by)} }}}}" if round(by, 2) else f"{{{{ {inside} }}}}"
