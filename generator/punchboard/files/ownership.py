"""Telling the files that Punchboard made from a designer's own, by the marks that every release has left in them."""

import hashlib
import re
import zlib
from collections.abc import Sequence
from pathlib import Path

from punchboard.diagnostics import Problem, listing

_PDF_CREATOR = re.compile(rb"/Creator \(Punchboard [0-9]")
# A program that adds notes to a PDF, or joins it to another, may keep its creator but ends the file in its own way.
_PDF_ENDING = re.compile(rb"% ReportLab generated PDF document[^%]*%%EOF\s*\Z")
_SEAL = b"<!-- Punchboard checksum "
_DXF_SEAL = b"999\nPunchboard checksum "
_PNG_SEAL = b"tEXtPunchboard checksum\0"
_PNG_ENDING = 12
"""The chunk that ends every PNG file is this many bytes long."""
# Pages of release 0.1.0 have no checksum.
_RULEBOOK_PAGE = re.compile(rb'<meta name="generator" content="Punchboard [0-9]')
_REPORT_PAGE = re.compile(rb"Made with Punchboard [0-9][^<\s]*\.</footer>")
_JSON_SCHEMA = re.compile(rb'\{"\$schema": "[^"]*", "title": "Punchboard ')


def sealed(page: bytes) -> bytes:
    """A web page or SVG file with a checksum at its end, by which a later run can tell whether it has been edited."""
    return page + _SEAL + _checksum(page) + b" -->\n"


def sealed_dxf(drawing: bytes) -> bytes:
    """Put a checksum in a comment at the start of a DXF file."""
    return _DXF_SEAL + _checksum(drawing) + b"\n" + drawing


def sealed_png(picture: bytes) -> bytes:
    """Put a checksum in a text chunk, just before the end of a PNG file."""
    body = _PNG_SEAL + _checksum(picture)
    chunk = (len(body) - 4).to_bytes(4) + body + zlib.crc32(body).to_bytes(4)
    return picture[:-_PNG_ENDING] + chunk + picture[-_PNG_ENDING:]


def _checksum(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest()[:16].encode()


def made_by_punchboard(path: Path) -> bool:
    """Whether Punchboard wrote this PDF, web page, schema or cutter's file, and nothing has saved it again."""
    data = path.read_bytes()
    if data.startswith(b"%PDF"):
        return bool(_PDF_ENDING.search(data[-400:]) and _PDF_CREATOR.search(data))
    if data.startswith(_DXF_SEAL):
        return data == sealed_dxf(data.split(b"\n", 2)[-1])
    if data.startswith(b"\x89PNG"):
        before, seal, _ = data.rpartition(_PNG_SEAL)
        return bool(seal) and data == sealed_png(before[:-4] + data[-_PNG_ENDING:])
    page, seal, _ = data.rpartition(_SEAL)
    if seal:
        return data == sealed(page)
    return bool(_JSON_SCHEMA.match(data) or _RULEBOOK_PAGE.search(data) or _REPORT_PAGE.search(data[-400:]))


def belongs_to_user(path: Path) -> bool:
    """Whether replacing the file would lose something that Punchboard cannot make again."""
    return path.is_file() and path.stat().st_size > 0 and not made_by_punchboard(path)


def in_the_way(paths: Sequence[Path]) -> Problem:
    """The error for a designer's files that stand where Punchboard would write."""
    they, them, verb = ("it", "it", "is") if len(paths) == 1 else ("they", "them", "are")
    message = f"{listing(paths, most=5)} {verb} in the way: Punchboard did not make {them} as {they} {verb} now"
    return Problem(
        "cannot-write", message, hint=f"move {them} or write somewhere else, or add --force to replace {them}"
    )
