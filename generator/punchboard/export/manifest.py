"""manifest.csv: which picture is which design, and how many of it there are."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

from punchboard.files.writing import OutputFile

ManifestRow = Mapping[str, str | int]
"""By column."""

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_CONVERTED = re.compile(
    rf"[=+\-@＝＋－＠].*|true|false|(?=.*\d)(?:[\d .,:/%$€£()+-]|{_MONTH}|(?<=\d)e(?=[\d+-])|[ap]m$)+", re.IGNORECASE
)
_UNCHANGED = re.compile(r"0|[1-9][0-9]{0,8}")
# Where the list separator is a semicolon, a spreadsheet starts a new cell there, quoted or not.
_INNER_FORMULA = re.compile(r';(?=[ "]*[=+\-@])')


def as_text(text: str) -> str:
    """On one line, and with an apostrophe before what a spreadsheet would run, or turn into a number or a date."""
    text = _INNER_FORMULA.sub(";'", " ".join(re.sub(r"[\x00-\x1f]", " ", text).split()))
    return f"'{text}" if _CONVERTED.fullmatch(text) and not _UNCHANGED.fullmatch(text) else text


def manifest(lines: Sequence[ManifestRow]) -> OutputFile:
    stream = io.StringIO()
    writer = csv.DictWriter(stream, list(dict.fromkeys(column for line in lines for column in line)))
    writer.writeheader()
    for line in lines:
        writer.writerow({column: as_text(cell) if isinstance(cell, str) else cell for column, cell in line.items()})
    # Without the byte order mark, Excel takes UTF-8 for a Windows code page.
    return OutputFile("manifest.csv", stream.getvalue().encode("utf-8-sig", "replace"))
