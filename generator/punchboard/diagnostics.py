"""A diagnostic is the one way that Punchboard tells a designer about a problem: what, where, and a way out."""

import re
import shlex
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal, Self

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True, slots=True)
class Place:
    """A place is a spot in a designer's file. Lines and columns count from 1."""

    file: str
    line: int | None = None
    column: int | None = None
    cell: str | None = None
    """This is a spreadsheet's name for the spot, such as `D7` or `Cards!D7`."""
    excerpt: str = field(default="", compare=False)

    def __str__(self) -> str:
        spot = ":".join(str(part) for part in (self.file, self.line, self.column) if part is not None)
        return f"{spot} (cell {self.cell})" if self.cell else spot

    def __reduce__(self) -> tuple[object, ...]:
        """A table has one for each row, and a frozen class is otherwise slow to send to another process."""
        return Place, (self.file, self.line, self.column, self.cell, self.excerpt)


@dataclass(frozen=True, slots=True)
class Diagnostic:
    severity: Severity
    code: str
    """The code never changes, so that scripts can match it and `ignore:` can name it."""
    message: str
    place: Place | None = None
    hint: str | None = None

    def as_json(self) -> dict[str, object]:
        place = self.place
        return {
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "file": place and place.file,
            "line": place and place.line,
            "column": place and place.column,
            "cell": place and place.cell,
            "hint": self.hint,
        }


class Problem(Exception):
    """A problem is an error that ends the work on one thing (a value, an element, a table) but not the run."""

    def __init__(self, code: str, message: str, place: Place | None = None, hint: str | None = None) -> None:
        super().__init__(code, message, place, hint)
        self.diagnostic = Diagnostic("error", code, message, place, hint)

    def __str__(self) -> str:
        return self.diagnostic.message

    def at(self, place: Place | None) -> Self:
        """Give the problem a place, unless the code that raised it knew a better one."""
        if self.diagnostic.place is None:
            self.diagnostic = replace(self.diagnostic, place=place)
        return self

    def __reduce__(self) -> tuple[object, ...]:
        found = self.diagnostic
        return Problem, (found.code, found.message, found.place, found.hint)


class GameError(Exception):
    """The game has errors, so the work was not done. `diagnostics` holds all that was found, warnings included."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        errors = (found for found in self.diagnostics if found.severity == "error")
        return "\n".join(f"{found.place}: {found.message}" if found.place else found.message for found in errors)


class Report:
    """A report collects a run's diagnostics in order, each once."""

    def __init__(self, diagnostics: Iterable[Diagnostic] = (), ignore: Iterable[str] = ()) -> None:
        self._found = dict.fromkeys(diagnostics)
        self.errors = sum(found.severity == "error" for found in self._found)
        self.ignore = set(ignore)
        """Warnings and notes with these codes are left out. Errors cannot be ignored."""

    def __iter__(self) -> Iterator[Diagnostic]:
        return (found for found in self._found if found.severity == "error" or found.code not in self.ignore)

    def add(self, diagnostic: Diagnostic) -> None:
        self.errors += diagnostic.severity == "error" and diagnostic not in self._found
        self._found[diagnostic] = None

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            self.add(diagnostic)

    def error(self, code: str, message: str, place: Place | None = None, hint: str | None = None) -> None:
        self.add(Diagnostic("error", code, message, place, hint))

    def warn(self, code: str, message: str, place: Place | None = None, hint: str | None = None) -> None:
        self.add(Diagnostic("warning", code, message, place, hint))

    def note(self, code: str, message: str, place: Place | None = None, hint: str | None = None) -> None:
        self.add(Diagnostic("note", code, message, place, hint))

    @contextmanager
    def catching(self, place: Place | None = None) -> Iterator[None]:
        """Record a `Problem` raised in the block, and carry on after it."""
        try:
            yield
        except Problem as problem:
            self.add(problem.at(place).diagnostic)

    @property
    def failed(self) -> bool:
        return self.errors > 0

    def stop_if_failed(self) -> None:
        if self.failed:
            raise GameError(self)


def capital(words: str) -> str:
    """Start with a capital letter. Unlike `str.capitalize`, this leaves the other letters as they are."""
    return words[:1].upper() + words[1:]


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the known word that `word` is most likely a typo for, if any is close."""
    from difflib import get_close_matches

    by_folded = {name.casefold(): name for name in known}
    matches = get_close_matches(word.casefold()[:100], by_folded, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str], what: str = "choices") -> str:
    """Write a hint for an unknown word, which names the nearest known one or else lists them."""
    names = list(known)
    if match := nearest(word, names):
        return f'did you mean "{match}"?'
    if not names:
        return f"there are no {what}"
    return f"the {what} are {', '.join(names[:30])}{', ...' if len(names) > 30 else ''}"


def quote(text: object, limit: int = 50) -> str:
    """Quote a designer's text for a message, on one line and cut short."""
    line = " ".join(str(text).split())
    return f'"{line}"' if len(line) <= limit else f'"{line[: limit - 3]}..."'


def shell_word(text: object) -> str:
    """Write a path or a flag's value for a suggested command, so that it can be pasted into this system's shell.

    Double quotes are used where they can be, since cmd.exe knows no others.
    """
    word, windows = str(text), sys.platform == "win32"
    if re.fullmatch(r"[\w+=:./\\-]+" if windows else r"[\w+=:./-]+", word):
        return word
    if windows:
        # A quote is doubled, and so are the backslashes that would otherwise escape one.
        return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'
    return shlex.quote(word) if re.search(r'["$`\\!]', word) else f'"{word}"'


def plural(number: int, noun: str, nouns: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else nouns or noun + 's'}"


def listing(words: Iterable[object], conjunction: str = "and", most: int | None = None) -> str:
    """Join words as `a`, `a and b` or `a, b and c`. A list of more than `most` words ends in `and 7 more`."""
    named = [str(word) for word in words] or [""]
    if most is not None and len(named) > most:
        named = [*named[: most - 1], f"{len(named) - most + 1:,} more"]
    return f"{', '.join(named[:-1])} {conjunction} {named[-1]}" if len(named) > 1 else named[0]
