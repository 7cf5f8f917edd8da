"""Plain Python values as ReportLab's PDF objects."""

import zlib
from functools import lru_cache
from typing import Any

from reportlab.pdfbase import pdfdoc

_EFFORT = 3
"""zlib's levels go up to 9. On pages of text its usual 6 takes twice as long, for little gain."""


def pdf_value(value: Any) -> Any:
    """Dicts and lists become PDF ones. Text is written as it is, so a name is given as `/Name`."""
    if isinstance(value, dict):
        return pdfdoc.PDFDictionary({key: pdf_value(inner) for key, inner in value.items()})
    if isinstance(value, list | tuple):
        return pdfdoc.PDFArray([pdf_value(inner) for inner in value])
    return value


def deflated(data: bytes) -> bytes:
    return zlib.compress(data, _EFFORT)


def pdf_stream(data: bytes, **entries: Any) -> Any:
    """Make a stream, and compress it unless `entries` names the filter that it already has."""
    if "Filter" not in entries:
        data, entries = deflated(data), entries | {"Filter": "/FlateDecode"}
    return pdfdoc.PDFStream(pdf_value(entries), data)


@lru_cache(maxsize=8192)
def number(value: float, digits: int = 3) -> str:
    """A zero has no sign. Caches take 0.0 and -0.0 for one key, so a sign would depend on what was drawn before."""
    return f"{value:z.{digits}f}".rstrip("0").rstrip(".")
