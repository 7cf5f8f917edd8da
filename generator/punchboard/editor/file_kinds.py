"""Telling whether an uploaded file is what its name says."""

from pathlib import PurePosixPath

from punchboard.art import pictures
from punchboard.diagnostics import Problem, listing, quote

FONT_SUFFIXES = (".ttf", ".otf")
PROFILE_SUFFIXES = (".icc", ".icm")
_FONT_STARTS = (b"\0\1\0\0", b"OTTO", b"true")


def check(name: str, data: bytes, suffixes: tuple[str, ...]) -> None:
    """Refuse a file that is not of one of these kinds, by its name or by what it holds."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix not in suffixes:
        kinds = listing((each[1:].upper() for each in suffixes), "or")
        raise Problem("bad-upload", f"{quote(name)} is not a kind of file that can go here", hint=f"use {kinds}")
    if suffix in FONT_SUFFIXES:
        if not data.startswith(_FONT_STARTS):
            raise Problem("bad-upload", f"{quote(name)} is not a font that can be read", hint="use a TTF or OTF file")
    elif suffix in PROFILE_SUFFIXES:
        from punchboard.pdf.cmyk import read_profile

        read_profile(data, name)
    elif suffix == ".svg":
        if b"<svg" not in data.replace(b"\0", b""):
            raise Problem("bad-image", f"{quote(name)} is not an SVG drawing", hint="save it again as SVG or PNG")
    else:
        with pictures.opened(data, name):
            pass
