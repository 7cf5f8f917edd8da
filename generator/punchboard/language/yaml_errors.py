"""Puts a YAML syntax error into a designer's words, since the parser's own mean little to one."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import yaml

from punchboard.diagnostics import Place, Problem, quote
from punchboard.language.yaml_slips import LOADER, find_slip, is_valid_alone, stopping_mark

_KEY_AND_VALUE = re.compile(r"""\s*(?:-\s+)*(?:(?P<key>[^\s:#'"{\[*][^:#]*):\s+)?(?P<value>.*?)\s*$""")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_NO_BREAK_SPACE = re.compile(r"[ -]*\xa0|[ -]*\w+:\xa0")
_OTHER_DASH = re.compile(r" *([–—•])\s")


class Misreading(Problem):
    """The parser misread the text from this problem's line onward, so what it found there would only mislead."""


def explain(error: yaml.YAMLError, lines: Sequence[str], file: str) -> Problem:
    """Return the likeliest cause of the error, placed at the line that needs mending."""

    def place(index: int, column: int | None = None) -> Place:
        return Place(file, index + 1, column, excerpt=lines[index].strip()[:200])

    stop = stopping_mark(error)
    if stop is None:
        number = next((number for number, line in enumerate(lines, 1) if _CONTROL.search(line)), None)
        return Problem("bad-yaml", "this line holds a control character", Place(file, number), "retype it")
    # The parser may stop just past the last line.
    lines = [*lines, ""]
    for index, line in enumerate(lines[: stop.line + 1]):
        if line.startswith("```"):
            message = "this line marks code on a web page, and is no part of it"
            return Problem("bad-yaml", message, place(index), "delete it")
        if _NO_BREAK_SPACE.match(line):
            message = "this line has a no-break space where YAML needs a plain one"
            hint = "it looks like a space, and often comes from pasting; retype the line"
            return Problem("bad-yaml", message, place(index), hint)
    # Such a line may be a part of some text, unless the parser stopped at it or just below it.
    for index in range(max(stop.line - 1, 0), min(stop.line + 1, len(lines))):
        if (dash := _OTHER_DASH.match(lines[index])) and _may_be_list_entry(lines, index):
            message = f"this line starts with {dash[1]} where YAML needs a plain hyphen"
            return Problem("bad-yaml", message, place(index), "word processors put that in; retype it as -")
    slip, start = find_slip(lines, stop.line), _runaway_quote(lines, stop.line)
    # Of two possible causes, the earlier one explains the later.
    if slip and (start is None or slip.line <= start.line):
        return Misreading("bad-yaml", slip.message, place(slip.line), slip.hint)
    if start:
        hint = f"end the value with {lines[start.line][start.column]}"
        return Misreading("yaml-quoting", "a quote is not closed", place(start.line, start.column + 1), hint)
    marks = [mark for name in ("problem_mark", "context_mark") if (mark := getattr(error, name, None))]
    for mark in marks:
        if problem := _fault_in(lines[mark.line]):
            return problem.at(place(mark.line, mark.column + 1))
    hint = "line up the keys of one block, put a space after each colon, and close every bracket and quote"
    message = f"this is not valid YAML ({getattr(error, 'problem', '')})"
    return Problem("bad-yaml", message, place(stop.line, stop.column + 1), hint)


def _runaway_quote(lines: Sequence[str], stop: int) -> Any:
    """Return the position of a quote that opens on an earlier line and runs on to where the parser stopped, if any."""
    with suppress(yaml.YAMLError):
        for token in yaml.scan("\n".join(lines[: stop + 1]), LOADER):
            if getattr(token, "style", None) in ("'", '"') and token.start_mark.line < token.end_mark.line == stop:
                return token.start_mark
    return None


def _fault_in(line: str) -> Problem | None:
    """Return what is wrong with the line itself, whatever stands round it."""
    if re.match(r" *\t", line):
        return Problem("bad-yaml", "this line is indented with a tab", hint="indent with spaces")
    parts = _KEY_AND_VALUE.match(line[:500])
    if not parts or is_valid_alone(line):
        return None
    value = parts["value"]
    if value.startswith('"') and "\\" in value:
        hint = "use single quotes, or write / in paths"
        return Problem("yaml-quoting", "inside double quotes, YAML takes \\ for an escape", hint=hint)
    if value[:1] in ("'", '"') and value.count(value[0]) % 2:
        return Problem("yaml-quoting", "a quote is not closed", hint=f"end the value with {value[0]}")
    if re.match(r"""\{[{%]|[*&!%@`|>:,]|\[.*\]\s*[^\s#]|["'].*["'].*\w|[^{\["'].*:(\s|$)""", value):
        message = f"YAML cannot read {quote(value)} as text without quotes"
        return Problem("yaml-quoting", message, hint=quoting_hint(line))
    if color := re.match(r"[{\[].*[:,] (#[0-9a-fA-F]{3,8})\b", value):
        message = f"YAML takes {quote(color[1])} for a comment"
        return Problem("yaml-quoting", message, hint=f"put the value in quotes: {in_quotes(color[1])}")
    if re.match(r"[{\[].*(\{\{|[\s,]\*|: :\w)", value):
        message = "YAML cannot read one of these values without quotes"
        return Problem("yaml-quoting", message, hint="put quotes round values that hold {{, * or :")
    return None


def quoting_hint(line: str) -> str:
    """Advise putting the line's value in quotes, and show the result where that is clear."""
    parts = _KEY_AND_VALUE.match(line[:500])
    if not parts or not parts["value"] or re.match(r"\{\s*\w+:", parts["value"]):
        return "put the value in quotes"
    return f"put the value in quotes: {parts['key'] + ': ' if parts['key'] else ''}{in_quotes(parts['value'])}"


def in_quotes(text: str) -> str:
    """Write the text in whichever quotes make YAML read it back unchanged."""
    return "'" + text.replace("'", "''") + "'" if '"' in text or "\\" in text else f'"{text}"'


def _may_be_list_entry(lines: Sequence[str], index: int) -> bool:
    """Tell whether the line stands where an entry of a list could: first, below a bare key, or below another entry."""
    above = lines[index - 1].strip() if index else ""
    return not above or above.endswith(":") or above.startswith("- ")
