"""Bytes to text, for files saved by any editor or spreadsheet."""

import codecs
import re
from contextlib import suppress

from punchboard.diagnostics import Place, Problem, Report, quote

# People say Shift-JIS or GBK for the larger sets that Windows really writes.
_OTHER_NAMES = {
    "ansi": "cp1252",
    "windows": "cp1252",
    "windows-874": "cp874",
    "dos": "cp850",
    "mac": "mac-roman",
    "shift_jis": "cp932",
    "gbk": "gb18030",
    "gb2312": "gb18030",
    "big5": "cp950",
    "euc_kr": "cp949",
}
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "unicode-escape", "undefined", "utf-7", "charmap")
_WITH_MARK = ("utf-8-sig", "utf-16", "utf-32")
_UNICODE = ("utf-8", *_WITH_MARK, "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_CHOICES = frozenset([
    "ascii", *_UNICODE,
    "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874", "cp850", "cp852", "cp866",
    "mac-roman", "iso8859-2", "koi8-r", "cp932", "euc_jis_2004", "gb18030", "big5hkscs", "cp949",
])  # fmt: skip
"""These are the encodings that spreadsheets and editors write, under chardet's names for them."""


def parse_encoding(name: str) -> str:
    """Return Python's name for an encoding."""
    with suppress(LookupError, ValueError):
        word = name.strip().lower()
        known = codecs.lookup(_OTHER_NAMES.get(word, word)).name
        if known not in _NOT_FOR_FILES and "a".encode(known):
            return _OTHER_NAMES.get(known, known)
    hint = "the usual ones are utf-8, utf-16, windows-1252, windows-1250, windows-1251, cp850, mac-roman and shift-jis"
    raise Problem("bad-value", f"{quote(name)} is not an encoding", hint=hint)


def encoding_of(data: bytes, named: str | None = None) -> str:
    """Return Python's name for the encoding in which `decode` reads the data, given the one that the user named."""
    from chardet import EncodingEra
    from chardet.pipeline.orchestrator import _run_pipeline_core

    # This is `chardet.detect` without its guess at the text's language, which unpacks 23 MB of models even for ASCII.
    found = _run_pipeline_core(data, EncodingEra.ALL, len(data) + 1, include_encodings=_CHOICES)[0].encoding
    # A byte-order mark is better evidence than a setting.
    if named and found not in _WITH_MARK:
        return parse_encoding(named)
    return "utf-8" if found is None or found == "ascii" else parse_encoding(found)


def decode(data: bytes, file: str, report: Report, encoding: str | None = None, setting: str | None = None) -> str:
    """Return the file's text. `file` is its name in messages, and `setting` is how to name its encoding, if one can."""
    hint = "save the file as UTF-8" + (f", or name its encoding with {setting}" if setting else "")
    if data.startswith(b"{\\rtf"):
        hint = "save it as plain text; in TextEdit, first choose Format > Make Plain Text"
        raise Problem("bad-encoding", f"{file} is rich text (RTF), not plain text", Place(file), hint)
    codec = encoding_of(data, encoding)
    name = re.sub(r"^cp(?=125\d)", "windows-", codec)
    try:
        text = data.decode(codec).lstrip("\ufeff").rstrip("\0\x1a")
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(codec, "replace")
        raise Problem("bad-encoding", f"this line is not {name}", _place(before, len(before), file), hint) from None
    if "\0" in text:
        message = f"{file} is not plain text: this line holds a NUL character"
        raise Problem("bad-encoding", message, _place(text, text.index("\0"), file), hint)
    if encoding is None and codec not in _UNICODE and (sample := re.search(r"\w{0,15}[^\0-\x7f]\w{0,15}", text)):
        message = f"{file} is not UTF-8, so it was read as {name}, which gives {quote(sample[0])}"
        tell = report.note if data.decode("cp1252", "replace").startswith(text) else report.warn
        tell("guessed-encoding", message, _place(text, sample.start(), file), f"if that looks wrong, {hint}")
    return text


def _place(text: str, index: int, file: str) -> Place:
    return Place(file, text.count("\n", 0, index) + text.count("\r", 0, index) - text.count("\r\n", 0, index) + 1)
