"""Making a change in a file that has meanwhile been changed elsewhere, so that an undo costs nobody their work."""

from difflib import SequenceMatcher
from typing import NamedTuple


class _Hunk(NamedTuple):
    """The lines from `start` up to `end` are replaced by `lines`."""

    start: int
    end: int
    lines: tuple[bytes, ...]

    @property
    def keeps_length(self) -> bool:
        return len(self.lines) == self.end - self.start


def carry_over(base: bytes | None, changed: bytes | None, current: bytes | None) -> bytes | None:
    """Make in `current` the change that turns `base` into `changed`. Raise `ValueError` if the two collide."""
    if current in (base, changed):
        return changed
    if base is None or changed is None or current is None or b"\0" in base + changed + current:
        raise ValueError("only text can be merged")
    lines = base.splitlines(keepends=True)
    ours, theirs = (_hunks(lines, other.splitlines(keepends=True)) for other in (changed, current))
    if any(_collide(one, other) for one in ours - theirs for other in theirs - ours):
        raise ValueError("both changes touch the same lines")
    if _is_recoded(changed, current) and not all(line.isascii() for hunk in ours for line in hunk.lines):
        raise ValueError("the lines would be put back in another encoding")
    for hunk in sorted(ours | theirs, reverse=True):
        lines[hunk.start : hunk.end] = hunk.lines
    return b"".join(lines)


def _is_recoded(changed: bytes, current: bytes) -> bool:
    """Tell whether the file has gone from UTF-8 to a code page, or the other way, as it may when Excel saves it."""
    return _is_utf8(changed) != _is_utf8(current) and not current.isascii()


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def _hunks(old: list[bytes], new: list[bytes]) -> set[_Hunk]:
    hunks = set()
    for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        hunk = _Hunk(start, end, tuple(new[new_start:new_end]))
        if kind != "equal":
            hunks.add(hunk)
    return hunks


def _collide(one: _Hunk, other: _Hunk) -> bool:
    """Lines that are added or removed may belong with their neighbours, as in YAML, so those count as touched too."""
    if one.keeps_length and other.keeps_length:
        return one.start < other.end and other.start < one.end
    return one.start <= other.end and other.start <= one.end
