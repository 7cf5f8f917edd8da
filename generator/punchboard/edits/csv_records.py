"""Splits CSV text into cells that keep their quotes and spaces, so that joining them gives the same text."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from punchboard.tables.delimited import cell_pattern

_LINE_END = re.compile(r"\r\r?\n|\r|\n")


class WrittenRecord(NamedTuple):
    cells: Sequence[str]
    end: str
    """This is the line end that follows it, and is empty for a last line that has none."""


def split_records(text: str, separator: str) -> list[tuple[int, WrittenRecord]]:
    """List the records, each with the number of its first line."""
    ends = [*_LINE_END.findall(text), ""]
    text = _LINE_END.sub("\n", text) if "\r" in text else text
    pattern = cell_pattern(separator)
    records, position, line = [], 0, 0
    while position < len(text):
        first_line, stop = line, text.find("\n", position)
        whole = text[position:] if stop < 0 else text[position:stop]
        if '"' not in whole:
            cells, position = whole.split(separator or "\0"), position + len(whole) + 1
        else:
            cells = []
            while found := pattern.match(text, position):
                *broken, last = found[0].split("\n")
                cells.append("".join(piece + ends[line + at] for at, piece in enumerate(broken)) + last)
                line, position = line + len(broken), found.end() + 1
                if text[found.end() : position] in ("\n", ""):
                    break
        records.append((first_line + 1, WrittenRecord(cells, ends[line])))
        line += 1
    return records


def join_records(records: Iterable[WrittenRecord], separator: str, line_end: str, ends_with_line_end: bool) -> str:
    lines = [(separator.join(record.cells), record.end or line_end) for record in records]
    if lines and lines[-1][0] and not ends_with_line_end:
        lines[-1] = lines[-1][0], ""
    return "".join(line + end for line, end in lines)


def spell_cell(text: str, separator: str, line_end: str, like: str = "", quoted: bool = False) -> str:
    """Write a cell with the quotes, padding and line ends of the cell `like`, adding quotes if it needs them."""
    core = like.strip(" ")
    before, after = (like[: like.index(core)], like[len(like.rstrip(" ")) :]) if core else (like[:1], like[1:2])
    had_quotes = len(core) > 1 and core[0] == core[-1] == '"'
    text = _LINE_END.sub(found[0] if (found := _LINE_END.search(like)) else line_end, text)
    if quoted or had_quotes or text != text.strip() or any(sign in text for sign in f'"\r\n{separator}'):
        text = '"' + text.replace('"', '""') + '"'
    return before + text + after
