"""Finds the line whose indentation, or missing colon, made a YAML file unreadable.

A parser often notices such a slip many lines later. So the lines that could be at fault are each mended in a few ways,
and the result is parsed again. The likeliest repair that gets the parser further names the line and the cause.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import yaml

from punchboard.diagnostics import plural, quote

LOADER: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

# Only an excerpt is parsed again, so the search takes no longer in a large file.
_LINES_AROUND = 40
_LONGEST_EXCERPT = 100_000
_MOST_LEVELS = 16

_DASHES = re.compile(r"\s*(?:- +)*")
_KEY = re.compile(r"""(?:"[^"]*"|'[^']*'|[^\s:#'"{\[][^:#"{\[]*?) *:(?=\s|$)""")
_WORD = re.compile(r""""[^"]*"|'[^']*'|[^\s:]+""")
_KEY_IN_BRACES = re.compile(r"""[{,]\s*([\w-]+)(?= +["'{\[])""")

Excerpt = Mapping[int, str]
"""Some lines of a file, in order, by their index in it."""


class Slip(NamedTuple):
    line: int
    """The index of the line at fault, counted from 0."""
    message: str
    hint: str


class _Repair(NamedTuple):
    line: int
    text: str
    """The line as it would be after the repair."""
    key: str | None = None
    """The key that was given its colon. It is None if the indentation was changed instead."""


def find_slip(lines: Sequence[str], stop: int) -> Slip | None:
    """Explain why the parser stopped at the line with index `stop`, or return None if no slip accounts for it."""
    excerpt = _excerpt(lines, stop)
    if sum(map(len, excerpt.values())) > _LONGEST_EXCERPT:
        return None
    if _reach(excerpt) != stop:
        return None
    step = _usual_step(excerpt)
    unevenness = _unevenness(excerpt, step)
    ranked = []
    for repair in _repairs(excerpt, stop, step):
        old, mended = excerpt[repair.line], {**excerpt, repair.line: repair.text}
        further = _reach(mended)
        if further <= stop:
            continue
        left_uneven = _unevenness(mended, step)
        # A line that needs quotes can be hidden inside the text above it, which mends nothing.
        if repair.key is None and left_uneven >= unevenness:
            sound = is_valid_alone(old) and is_valid_alone(excerpt[stop])
            if left_uneven > unevenness or not sound:
                continue
        shift = abs(_indent(repair.text) - _indent(old))
        ranked.append(((-further, left_uneven, shift), -_resemblance(repair, excerpt), -repair.line, repair))
    if not ranked:
        return None
    ranked.sort(key=lambda entry: entry[:3])
    merit, _, _, best = ranked[0]
    if best.key is not None:
        return _colon_slip(best, excerpt)
    rivals = [repair for other, _, _, repair in ranked[1:] if other == merit and repair.line == best.line]
    return _indentation_slip(best, rivals, excerpt)


def is_valid_alone(line: str) -> bool:
    """Tell whether the line would be valid YAML if it were the whole file."""
    return _reach({0: line.strip()}) == math.inf


def stopping_mark(error: yaml.YAMLError) -> Any:
    """Return the position that the parser could not get past, or None if the error has none."""
    # A key without its colon, or a quote that is left open, is only noticed on a later line.
    late = getattr(error, "context", None) in ("while scanning a simple key", "while scanning a quoted scalar")
    return getattr(error, "context_mark" if late else "problem_mark", None)


def _reach(excerpt: Excerpt) -> float:
    """Return the index of the line at which the parser gives up, or infinity if it reads them all."""
    depth = 0
    try:
        for event in yaml.parse("\n".join(excerpt.values()), LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > 4 * _MOST_LEVELS:
                return -1
    except yaml.YAMLError as error:
        mark, indexes = stopping_mark(error), list(excerpt)
        return indexes[min(mark.line, len(indexes) - 1)] if mark else -1
    return math.inf


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))


def _key_column(line: str) -> int:
    """Return where the line's text starts, after its indentation and any list dashes."""
    dashes = _DASHES.match(line)
    return dashes.end() if dashes else 0


def _has_content(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def _depth(line: str) -> float:
    """A list's dashes may stand level with its key, and still lie inside it."""
    return _indent(line) + (0.5 if line.lstrip()[:2] in ("-", "- ") else 0)


def _parents(lines: Sequence[str], index: int) -> list[int]:
    """Return the indexes of the lines that this one is nested in, the nearest first."""
    parents: list[int] = []
    depth = _depth(lines[index])
    for above in range(index - 1, -1, -1):
        if depth == 0 or len(parents) == _MOST_LEVELS:
            break
        if _depth(lines[above]) < depth and _has_content(lines[above]):
            parents.append(above)
            depth = _depth(lines[above])
    return parents


def _excerpt(lines: Sequence[str], stop: int) -> Excerpt:
    """Take the lines round `stop`, with the earlier lines that they are nested in."""
    start = stop
    wanted = _LINES_AROUND
    while start > 0 and (wanted > 0 or not _starts_an_entry(lines[start])) and wanted > -_LINES_AROUND:
        start -= 1
        wanted -= _has_content(lines[start])
    indexes = [*reversed(_parents(lines, start)), *range(start, min(stop + _LINES_AROUND, len(lines)))]
    return {index: lines[index] for index in indexes}


def _starts_an_entry(line: str) -> bool:
    return line.lstrip().startswith("- ") or bool(_KEY.match(line.lstrip()[:200]))


def _content(excerpt: Excerpt) -> dict[int, str]:
    return {index: line for index, line in excerpt.items() if _has_content(line)}


def _spaced_lines(excerpt: Excerpt) -> list[str]:
    """Leave out the lines that are indented with tabs, whose width is unknown."""
    return [line for line in _content(excerpt).values() if "\t" not in line[: _indent(line)]]


def _opens_a_block(line: str) -> bool:
    return bool(re.search(r":(?: [|>][-+]?| &\S+)?$", line.partition(" #")[0].rstrip()))


def _usual_step(excerpt: Excerpt) -> int:
    """Return the number of spaces by which this file most often indents a block. Two wins a tie."""
    steps = Counter({2: 1})
    for above, line in pairwise(_spaced_lines(excerpt)):
        if _opens_a_block(above) and _indent(line) > _key_column(above):
            steps[_indent(line) - _key_column(above)] += 1
    return steps.most_common(1)[0][0]


def _unevenness(excerpt: Excerpt, step: int) -> int:
    """Count the lines that line up with no open block, start one by an unusual step, or leave one empty."""
    uneven, above = 0, ""
    levels = [0]
    for line in _spaced_lines(excerpt):
        indent = _indent(line)
        starts_block = _opens_a_block(above) and indent == _key_column(above) + step
        uneven += indent not in levels and not starts_block
        uneven += _opens_a_block(above) and _depth(line) <= _key_column(above)
        levels = [level for level in levels if level < indent] + [indent, _key_column(line)]
        above = line
    return uneven


def _repairs(excerpt: Excerpt, stop: int, step: int) -> Iterator[_Repair]:
    """Try the line at which the parser stopped, the two before it, and the lines that those are nested in.

    A colon that is missing inside braces can open a quote that runs on for many lines, so such lines are tried too.
    """
    content = _content(excerpt)
    indexes, lines = list(content), list(content.values())
    nearest = [at for at, index in enumerate(indexes) if index <= stop][-3:]
    suspects = {*nearest, *(parent for at in nearest for parent in _parents(lines, at))}
    suspects.update(at for at, index in enumerate(indexes) if index < stop and _KEY_IN_BRACES.search(lines[at]))
    for at in sorted(suspects, reverse=True)[:_MOST_LEVELS]:
        line, below = lines[at], lines[at + 1] if at + 1 < len(lines) else ""
        yield from _colon_repairs(indexes[at], line, below)
        indents = {0, _indent(below), _indent(below) - step, _indent(below) - 2}
        open_blocks = [at - 1, *_parents(lines, at - 1)] if at else []
        for above in open_blocks:
            indents |= {_indent(lines[above]), _key_column(lines[above]), _key_column(lines[above]) + step}
        for indent in sorted(indents, reverse=True):
            text = " " * indent + line.lstrip(" \t")
            if indent >= 0 and text != line:
                yield _Repair(indexes[at], text)


def _colon_repairs(index: int, line: str, below: str) -> Iterator[_Repair]:
    """Put a colon after each run of words that could be a key, the likeliest first."""
    for key in list(_KEY_IN_BRACES.finditer(line))[:8]:
        yield _Repair(index, f"{line[: key.end()]}:{line[key.end() :]}", key[1])
    start = _key_column(line)
    text = line.partition(" #")[0].rstrip()
    if _KEY.match(text[start:][:200]) or not re.match(r"""[\w"'<]""", text[start:]):
        return
    ends = [word.end() for word in _WORD.finditer(text, start)][:4]
    if _indent(below) > start and len(text) in ends:
        ends.insert(0, len(text))
    for end in dict.fromkeys(ends):
        value = line[end:].removeprefix(":").strip()
        yield _Repair(index, f"{line[:end]}: {value}".rstrip(), line[start:end])


def _resemblance(repair: _Repair, excerpt: Excerpt) -> int:
    """Score how much the mended line is like the others at its indentation, to choose between equal repairs."""

    def opening(line: str) -> str:
        return line.partition(":")[0]

    others = [line for index, line in _content(excerpt).items() if index != repair.line]
    same_key = any(opening(line) == opening(repair.text) for line in others)
    sibling = _line_above_at(repair, excerpt)
    same_form = sibling is not None and _form(excerpt[sibling]) == _form(repair.text)
    # An empty line more often stands between outer blocks than inside one.
    starts_anew = not _has_content(excerpt.get(repair.line - 1, "")) and repair.text in excerpt[repair.line]
    neighbours = [excerpt.get(repair.line + step, "") for step in (-1, 1)]
    closes_a_gap = all(_has_content(line) and _indent(line) == _indent(repair.text) for line in neighbours)
    return 4 * same_key + 2 * starts_anew + (same_form + closes_a_gap if repair.key is None else 0)


def _form(line: str) -> tuple[bool, bool]:
    return _opens_a_block(line), _starts_an_entry(line)


def _line_above_at(repair: _Repair, excerpt: Excerpt) -> int | None:
    """Return the index of the earlier line of the same block that the mended line would line up with."""
    indent = _indent(repair.text)
    for index, line in reversed(_content(excerpt).items()):
        if index < repair.line and _indent(line) <= indent:
            return index if indent in (_indent(line), _key_column(line)) else None
    return None


def _colon_slip(repair: _Repair, excerpt: Excerpt) -> Slip:
    old, hint = excerpt[repair.line], f"write {repair.text.strip()[:200]}"
    if old.count(":") == repair.text.count(":"):
        return Slip(repair.line, f"the colon after {quote(repair.key)} needs a space after it", hint)
    if len(old.split()) > 2 and _reach({**excerpt, repair.line: "    " + old}) == math.inf:
        hint += " (or, if this line continues the text above it, indent it further)"
    return Slip(repair.line, f"a colon is missing after {quote(repair.key)}", hint)


def _indentation_slip(repair: _Repair, rivals: Sequence[_Repair], excerpt: Excerpt) -> Slip:
    def advice(choice: _Repair) -> str:
        sibling = _line_above_at(choice, excerpt)
        spaces = plural(_indent(choice.text), "space") if _indent(choice.text) else "no spaces"
        return spaces if sibling is None else f"{spaces}, to line up with line {sibling + 1}"

    old = excerpt[repair.line]
    hint = "start it with " + "; or with ".join(map(advice, [repair, *rivals[:1]]))
    if "\t" in old[: _indent(old)]:
        return Slip(repair.line, "this line is indented with a tab", hint)
    extra = _indent(old) - _indent(repair.text)
    key = _KEY.match(old.strip()[:200])
    if extra > 1 and key and " " in key[0] and not old.lstrip().startswith("- "):
        hint += " (or, if this line continues the text above it, put the whole text in quotes)"
    amount = f"{plural(abs(extra), 'space')} too {'many' if extra > 0 else 'few'}"
    if rivals:
        amount += f", or too {'few' if extra > 0 else 'many'}"
    return Slip(repair.line, f"this line is indented by {amount}", hint)
