"""The order of mixed left-to-right and right-to-left text: the implicit rules of Unicode's UAX #9.

Shaping needs each character's level, which the libraries for this keep to themselves. The marks LRM and RLM work;
explicit embeddings and isolates are ignored.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]")

_KNOWN = {"L", "R", "AL", "EN", "AN", "ES", "ET", "CS", "NSM"}
_BRACKETS = {"(": ")", "[": "]", "{": "}"}


def levels(text: str) -> tuple[int, list[int]]:
    """Return the paragraph's level and each character's. Odd levels run right to left."""
    kinds = [kind if (kind := unicodedata.bidirectional(char)) in _KNOWN else "ON" for char in text]
    base = int(next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L")
    side = "LR"[base]
    _resolve_weak(kinds, side)
    _resolve_brackets(text, kinds, side)
    for start, end in _runs(kinds, "ON"):
        before = _direction(kinds[start - 1]) if start else side
        after = _direction(kinds[end]) if end < len(kinds) else side
        kinds[start:end] = [before if before == after else side] * (end - start)
    rise = {"L": 1, "R": 0, "EN": 1, "AN": 1} if base else {"L": 0, "R": 1, "EN": 2, "AN": 2}
    return base, [base + rise[kind] for kind in kinds]


def _direction(kind: str) -> str:
    return {"L": "L", "ON": ""}.get(kind, "R")


def _runs(kinds: list[str], wanted: str) -> list[tuple[int, int]]:
    runs, start = [], 0
    for kind, group in groupby(kinds):
        end = start + len(list(group))
        if kind == wanted:
            runs.append((start, end))
        start = end
    return runs


def _resolve_weak(kinds: list[str], side: str) -> None:
    """Rules W1 to W7: marks follow their letter, and numbers keep their signs and separators."""
    strong = side
    for at, kind in enumerate(kinds):
        if kind == "NSM":
            kinds[at] = kinds[at - 1] if at else side
        elif kind in ("L", "R", "AL"):
            strong, kinds[at] = kind, "L" if kind == "L" else "R"
        elif kind == "EN" and strong == "AL":
            kinds[at] = "AN"
    for at in range(1, len(kinds) - 1):
        if kinds[at - 1] == kinds[at + 1] and (kinds[at - 1], kinds[at]) in (("EN", "ES"), ("EN", "CS"), ("AN", "CS")):
            kinds[at] = kinds[at - 1]
    for start, end in _runs(kinds, "ET"):
        if "EN" in kinds[max(0, start - 1) : end + 1]:
            kinds[start:end] = ["EN"] * (end - start)
    strong = side
    for at, kind in enumerate(kinds):
        if kind in ("ES", "ET", "CS"):
            kinds[at] = "ON"
        elif kind in ("L", "R"):
            strong = kind
        elif kind == "EN" and strong == "L":
            kinds[at] = "L"


def _resolve_brackets(text: str, kinds: list[str], side: str) -> None:
    """Rule N0: both of a pair of brackets face the same way."""
    pairs = []
    opened: list[int] = []
    for at, char in enumerate(text):
        if char in _BRACKETS and len(opened) < 63:
            opened.append(at)
        elif matching := [start for start in opened if _BRACKETS[text[start]] == char]:
            pairs.append((matching[-1], at))
            del opened[opened.index(matching[-1]) :]
    for start, end in sorted(pairs):
        if within := {_direction(kind) for kind in kinds[start:end]} - {""}:
            before = next((found for kind in reversed(kinds[:start]) if (found := _direction(kind))), side)
            kinds[start] = kinds[end] = side if side in within else before


def visual_order(things: Sequence[T], their_levels: Sequence[int]) -> list[T]:
    """Put a line's parts in order from left to right, by rule L2."""
    line = list(zip(their_levels, things, strict=True))
    for level in range(max(their_levels, default=0), 0, -1):
        groups = [(deep, list(group)) for deep, group in groupby(line, key=lambda part: part[0] >= level)]
        line = [part for deep, group in groups for part in (reversed(group) if deep else group)]
    return [thing for _, thing in line]
