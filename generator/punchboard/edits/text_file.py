"""Turns a file's bytes into text and back again, with the same encoding, byte-order mark and line ends."""

import codecs
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from difflib import SequenceMatcher

from punchboard.diagnostics import Place, Problem, Report, quote
from punchboard.language.decoding import decode, encoding_of

LINE_END = re.compile(r"\r\n|\r|\n")
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
UTF8_HINT = "save the file as UTF-8, which holds every character"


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
        if "\0" in text:
            hint = "type the text again, without pasting it"
            raise Problem("bad-value", "the text holds a NUL character, which no text file may", Place(self.file), hint)
        try:
            return self.mark + text.encode(self.codec) + self.padding
        except UnicodeEncodeError as error:
            character = quote(text[error.start].encode("utf-8", "backslashreplace").decode())
            message = f"{self.file} is saved as {self.codec.replace('cp125', 'windows-125')}, which has no {character}"
            raise Problem("cannot-encode", message, Place(self.file), UTF8_HINT) from None

    def is_misread(self, data: bytes, encoding: str | None = None) -> bool:
        """Tell whether these new bytes of the file would be taken for another code page, and so for other text."""
        if self.codec.startswith("utf"):
            return False
        return data.decode(encoding_of(data, encoding), "replace") != data.decode(self.codec)


def read_text(data: bytes | None, file: str, encoding: str | None = None) -> TextFile:
    """Read the bytes as the rest of Punchboard does. A file that does not exist yet is given as None."""
    if not data:
        return TextFile(file, "")
    text = decode(data, file, Report(), encoding)
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    codec = _MARKS[mark] if mark else encoding_of(data, encoding)
    written = mark + text.encode(codec, "replace")
    if not data.startswith(written):
        message = f"{file} cannot be changed without altering other characters in it"
        raise Problem("cannot-encode", message, Place(file), UTF8_HINT)
    return TextFile(file, text, codec, mark, data[len(written) :])


def as_utf8(data: bytes, file: str, encoding: str | None = None) -> bytes:
    """Return the file in UTF-8, with the byte-order mark by which Excel knows it."""
    return codecs.BOM_UTF8 + decode(data, file, Report(), encoding).encode()


def editing(file: str, change: Callable[[str], str], encoding: str | None = None) -> Callable[[bytes | None], bytes]:
    """Turn a change of a file's text into a change of its bytes."""

    def change_bytes(data: bytes | None) -> bytes:
        old = read_text(data, file, encoding)
        try:
            new = old.encode(change(old.text))
        except Problem as problem:
            raise problem.at(Place(file)) from None
        if old.is_misread(new, encoding):
            message = f"{file} is not UTF-8, and after this change its accents would be misread"
            raise Problem("cannot-encode", message, Place(file), UTF8_HINT)
        return new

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
    # In a long file, matching on lines that recur all through it, such as empty ones, would take minutes.
    matcher = SequenceMatcher(None, LINE_END.split(old)[:-1], lines, autojunk=len(lines) > 1000)
    for old_at, new_at, size in matcher.get_matching_blocks():
        ends[new_at : new_at + size] = old_ends[old_at : old_at + size]
    return "".join(line + end for line, end in zip(lines, ends, strict=True)) + last
