"""File names for designs: safe in a folder and in a URL, and distinct even where case and accents are not."""

import unicodedata
from collections.abc import Iterable

from punchboard.files.writing import safe_name

_LONGEST = 48


def slug(text: str, ascii_only: bool = False) -> str:
    """Lower-case words joined by hyphens."""
    if ascii_only:
        text = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    letters = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).lower())
    kept = (
        char if unicodedata.category(char)[0] in "LMN" and (char.isascii() or not ascii_only) else " "
        for char in letters
    )
    return safe_name("-".join("".join(kept).split())[:_LONGEST])


class Names:
    """The names given out in one folder."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._uses = dict.fromkeys(map(_folded, reserved), 1)

    def take(self, text: str) -> str:
        name = stem = slug(text)
        while _folded(name) in self._uses:
            self._uses[_folded(stem)] += 1
            name = f"{stem}-{self._uses[_folded(stem)]}"
        self._uses[_folded(name)] = 1
        return name


def _folded(name: str) -> str:
    """macOS compares names with their accents apart, and Windows in upper case."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).upper().casefold())
