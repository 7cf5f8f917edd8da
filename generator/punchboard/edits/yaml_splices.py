"""Works out which characters of a YAML text to replace, in order to change, add or remove one entry."""

import re
from typing import Any, NamedTuple

from punchboard.edits.yaml_spans import YamlSpan, column, line_end, line_start, starts_line
from punchboard.edits.yaml_spelling import Speller, spell_key

_COMMA = re.compile(r"(?:\s|#[^\n]*+)*+,")
_BARE_COLOR = re.compile(r"\s+#(?:[0-9a-fA-F]{3,4}){1,2}(?=\s+#|\s*$)")
"""A colour that lacks its quotes is a comment to YAML, but its author meant it as the value."""


class Splice(NamedTuple):
    start: int
    end: int
    text: str = ""


def spliced(text: str, splices: list[Splice]) -> str:
    pieces, done = [], 0
    for splice in sorted(splices, key=lambda splice: splice[:2]):
        pieces += [text[done : splice.start], splice.text]
        done = max(done, splice.end)
    return "".join(pieces) + text[done:]


def replace_value(text: str, parent: YamlSpan | None, span: YamlSpan, value: Any, speller: Speller) -> list[Splice]:
    if parent is None:
        spelled = speller.block(value, 0) if value and isinstance(value, dict | list) else speller.flow(value, False)
        return [Splice(span.start, span.end, spelled + "\n" * span.empty)]
    if parent.style:
        return [Splice(span.start, span.end, " " * span.empty + speller.flow(value, True, span.style))]
    spelled = speller.after(":" if span.key else "-", value, column(text, span.lead), span)
    first, newline, rest = spelled.partition("\n")
    has_lines = span.is_block or span.style in ("|", ">")
    if not has_lines and not newline and not span.empty:
        return [Splice(span.start, span.end, first[1:])]
    # The comment on the entry's first line stays on that line.
    end = line_end(text, span.end)
    head = text[span.after_lead : line_end(text, span.after_lead)]
    found = re.fullmatch(r"(?: *[|>][-+\d]*)?(\s+#.*)", head)
    comment = found[1] if found else "" if has_lines else text[span.end : end].rstrip()
    if span.empty and (color := _BARE_COLOR.match(comment)):
        comment = comment[color.end() :]
    return [Splice(span.after_lead, end, first + comment + newline + rest)]


def add_entry(text: str, parent: YamlSpan, index: int, key: str | None, value: Any, speller: Speller) -> list[Splice]:
    """Add an item to a list, or a key to a mapping. The collection is in brackets, or already has an entry."""
    if parent.style:
        name = "" if key is None else f"{spell_key(key, True)}: "
        return add_in_brackets(text, parent, index, name + speller.flow(value), speller)
    like = parent.children[max(index - 1, 0)]
    alike = like if like.children and (key is None or like.kind == "mapping") else None
    return add_lines(text, parent, index, speller.entry(key, value, column(text, like.lead), alike))


def add_lines(text: str, parent: YamlSpan, index: int, entry: str) -> list[Splice]:
    """Add an entry to a block collection. Every line of `entry` but the first is already indented."""
    children = parent.children
    margin = " " * column(text, children[0].lead)
    spaced = len(children) > 1 and all(_blank_above(text, child) for child in children[1:])
    gap = "\n\n" if spaced else "\n"
    if index == 0:
        start = start_with_comments(text, children[0])
        return [Splice(start, start, entry + gap + margin)]
    end = line_end(text, children[index - 1].end)
    # Comments that are indented further belong to the entry above, and stay with it.
    if inner := re.compile(rf"(?:(?:\n *)*\n{margin} +#.*)+").match(text, end):
        end = inner.end()
    return [Splice(end, end, gap + margin + entry)]


def add_in_brackets(text: str, parent: YamlSpan, index: int, entry: str, speller: Speller) -> list[Splice]:
    if not parent.children:
        padding = speller.padding if parent.kind == "mapping" else ""
        return [Splice(parent.start + 1, parent.start + 1, padding + entry + padding)]
    beside = parent.children[min(index, len(parent.children) - 1)]
    own_line = starts_line(text, beside.lead)
    gap = "\n" + " " * column(text, beside.lead) if own_line else " "
    if index < len(parent.children):
        return [Splice(beside.lead, beside.lead, f"{entry},{gap}")]
    end = line_end(text, beside.end)
    if own_line and end < parent.end and (rest := re.fullmatch(r"( *,)?\s*(#.*)?", text[beside.end : end])):
        return [Splice(beside.end, beside.end, "" if rest[1] else ","), Splice(end, end, gap + entry + (rest[1] or ""))]
    return [Splice(beside.end, beside.end, f",{gap}{entry}")]


def rename_entry(parent: YamlSpan, span: YamlSpan, name: str) -> list[Splice]:
    keys = (each.key for each in parent.repeats_of(span) if each.key)
    return [Splice(key.start, key.end, spell_key(name, bool(parent.style), key.style)) for key in keys]


def remove_entry(text: str, parent: YamlSpan, span: YamlSpan, with_comments: bool = False) -> list[Splice]:
    """Remove an entry from a collection that is in brackets, or that has another entry."""
    index = next(index for index, child in enumerate(parent.children) if child is span)
    if parent.style:
        return _remove_in_brackets(text, parent, index)
    end = line_end(text, span.end) + 1
    if not starts_line(text, span.lead):
        return [Splice(span.lead, len(text) - len(text[end:].lstrip()))]
    start = line_start(text, start_with_comments(text, span) if with_comments else span.lead)
    last = index == len(parent.children) - 1
    if text.endswith("\n\n", 0, start) and (last or text.startswith("\n", end)):
        start -= 1
    elif index == 0 and text.startswith("\n", end):
        end += 1
    return [Splice(start, end)]


def _remove_in_brackets(text: str, parent: YamlSpan, index: int) -> list[Splice]:
    span = parent.children[index]
    if len(parent.children) == 1 and "#" not in text[parent.start : span.lead] + text[span.end : parent.end]:
        return [Splice(parent.start + 1, parent.end - 1)]
    comma = _COMMA.match(text, span.end)
    if comma:
        splices = [Splice(comma.end() - 1, comma.end())]
    elif index and (before := _COMMA.match(text, parent.children[index - 1].end)):
        splices = [Splice(before.end() - 1, before.end())]
    else:
        splices = []
    end = line_end(text, span.end)
    if starts_line(text, span.lead) and re.fullmatch(r" *,?\s*(#.*)?", text[span.end : end]):
        return [*splices, Splice(line_start(text, span.lead), end + 1)]
    if comma and re.match(r" *[^\s#\]}]", text[comma.end() : line_end(text, comma.end())]):
        return [Splice(span.lead, len(text) - len(text[comma.end() :].lstrip(" ")))]
    return [*splices, Splice(len(text[: span.lead].rstrip(" ")) if index else span.lead, span.end)]


def start_with_comments(text: str, span: YamlSpan) -> int:
    """Return where an entry starts, counting the comments that stand directly above it and in line with it."""
    start, indent = span.lead, column(text, span.lead)
    while starts_line(text, start) and (own := line_start(text, start)):
        above = line_start(text, own - 1)
        if not text.startswith(" " * indent + "#", above):
            break
        start = above + indent
    return start


def _blank_above(text: str, span: YamlSpan) -> bool:
    return text.endswith("\n\n", 0, line_start(text, start_with_comments(text, span)))


def carried_lines(text: str, span: YamlSpan, indent: int) -> str:
    """Return a block list's item with its comments, as `add_lines` takes it for a list in the column `indent`."""
    first, *rest = text[start_with_comments(text, span) : line_end(text, span.end)].split("\n")
    old = " " * column(text, span.lead)
    return "\n".join([first, *(" " * indent + line.removeprefix(old) if line else "" for line in rest)])
