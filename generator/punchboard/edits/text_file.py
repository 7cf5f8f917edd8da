"""Turns a file's bytes into text and back again, with the same encoding, byte-order mark and line ends."""

import codecs
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from difflib import SequenceMatcher

from punchboard.diagnostics import Place, Problem, Report, quote
from punchboard.language.decoding import decode, parse_encoding

LINE_END = re.compile(r"\r\n|\r|\n")
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_UNMARKED = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_CODE_PAGES = (
    *(f"cp{number}" for number in (1252, 1250, 1251, 1253, 1254, 1255, 1256, 1257, 1258, 874, 850, 437, 852, 866)),
    *("cp932", "gb18030", "cp949", "cp950", "euc-jp", "mac-roman", "koi8-r"),
    *(f"iso-8859-{number}" for number in (2, 5, 7, 9, 15)),
)


@dataclass(frozen=True, slots=True)
class TextFile:
    """A text file holds its text, with the line ends as they are, and what is needed to write the same bytes."""

    file: str
    text: str
    codec: str = "utf-8"
    mark: bytes = b""
    padding: bytes = b""
    """Some old programs end a file with NUL characters or Ctrl+Z."""

    def encode(self, text: str) -> bytes:
        """Return the bytes of the file with `text` in place of its own."""
        try:
            return self.mark + text.encode(self.codec) + self.padding
        except UnicodeEncodeError as error:
            character = quote(text[error.start].encode("utf-8", "backslashreplace").decode())
            message = f"{self.file} is saved as {self.codec.replace('cp125', 'windows-125')}, which has no {character}"
            hint = "save the file as UTF-8, which holds every character"
            raise Problem("cannot-encode", message, Place(self.file), hint) from None


def read_text(data: bytes | None, file: str, encoding: str | None = None) -> TextFile:
    """Read the bytes as the rest of Punchboard does. A file that does not exist yet is given as None."""
    if not data:
        return TextFile(file, "")
    text = decode(data, file, Report(), encoding)
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    named = [parse_encoding(encoding)] if encoding else []
    # The file's encoding is the one that turns the text back into the same bytes.
    for codec in [_MARKS[mark]] if mark else [*named, *_UNMARKED, *_CODE_PAGES]:
        written = mark + text.encode(codec, "replace")
        if data.startswith(written) and not data[len(written) :].strip(b"\0\x1a"):
            return TextFile(file, text, codec, mark, data[len(written) :])
    message = f"{file} cannot be changed without altering other characters in it"
    raise Problem("cannot-encode", message, Place(file), "save the file as UTF-8, which holds every character")


def editing(file: str, change: Callable[[str], str], encoding: str | None = None) -> Callable[[bytes | None], bytes]:
    """Turn a change of a file's text into a change of its bytes."""

    def change_bytes(data: bytes | None) -> bytes:
        old = read_text(data, file, encoding)
        try:
            return old.encode(change(old.text))
        except Problem as problem:
            raise problem.at(Place(file)) from None

    return change_bytes


def usual_line_end(text: str) -> str:
    if "\r" not in text:
        return "\n"
    return str(Counter(LINE_END.findall(text)).most_common(1)[0][0])


def with_line_ends_of(old: str, new: str) -> str:
    """Give `new`, whose lines end in LF, the line ends of `old`. Each unchanged line keeps its own."""
    usual, old_ends = usual_line_end(old), LINE_END.findall(old)
    if len(set(old_ends)) < 2:
        return new.replace("\n", usual)
    *lines, last = new.split("\n")
    ends = [usual] * len(lines)
    for old_at, new_at, size in SequenceMatcher(None, LINE_END.split(old)[:-1], lines, False).get_matching_blocks():
        ends[new_at : new_at + size] = old_ends[old_at : old_at + size]
    return "".join(line + end for line, end in zip(lines, ends, strict=True)) + last
