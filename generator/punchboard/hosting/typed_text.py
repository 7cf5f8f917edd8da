"""The names and notes that people type at the table, made safe to show and to save."""

import unicodedata

from punchboard.diagnostics import Problem

MAX_NAME, MAX_NOTE = 30, 500
_KEPT = "\n\t\u200c\u200d"
"""The last two are the joiners, which Persian words and many emoji need."""


def clean_name(typed: str) -> str:
    return " ".join(_plain(typed, MAX_NAME, "A name").split())


def clean_note(typed: str) -> str:
    if not (text := _plain(typed, MAX_NOTE, "A note").strip()):
        raise Problem("bad-request", "A note needs some words.")
    return text


def _plain(text: str, most: int, what: str) -> str:
    """Drop the characters that could hide or reorder other text on a page, and those that cannot be saved."""
    if len(text) > most:
        raise Problem("too-large", f"{what} may have {most} characters.")
    return "".join(char for char in text if char in _KEPT or unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
