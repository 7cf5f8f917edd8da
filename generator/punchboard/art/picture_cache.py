"""What was worked out from a picture's pixels, kept in the user's cache folder for the next build.

An entry is named for all that it depends on, so it is never out of date. It starts with a checksum, so one that is
damaged, or that another build has only half written, counts as absent.
"""

import hashlib
import marshal
import os
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from punchboard.files.cache import cache_folder

MAX_BYTES = 500 * 2**20
_LEAST_BYTES = 2**14
"""A smaller entry counts as this large, which bounds the number of files too."""
_CHECKSUM_BYTES = 32
_NO_CACHE = (OSError, RuntimeError)
"""These mean that the folder cannot be read or written, or that the user has no home folder."""
_MAKERS = (
    "art/pictures.py", "art/profiles.py", "art/retouching.py", "geometry.py", "language/colors.py", "pdf/images.py",
    "pdf/inks.py", "pdf/objects.py",
)  # fmt: skip
"""The code in these files makes the entries."""

_room_left: dict[Path, int] = {}
"""This many more bytes may be written to a folder before it is measured again."""
_making_room = threading.Lock()


def recall(key: tuple[object, ...]) -> Any:
    """Return what was kept under this key, or None."""
    with suppress(*_NO_CACHE):
        path = _path(key)
        stored = path.read_bytes()
        checksum, data = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if checksum == _checksum(path, data):
            with suppress(OSError):
                os.utime(path)  # The entries that have gone unused for longest are deleted first.
            return marshal.loads(data)
    return None


def keep(key: tuple[object, ...], value: tuple[Any, ...]) -> None:
    """Keep a plain tuple of numbers, text and bytes, if there is somewhere to write it."""
    data = marshal.dumps(value)
    size = max(_LEAST_BYTES, _CHECKSUM_BYTES + len(data))
    if size > MAX_BYTES // 10:
        return
    with suppress(*_NO_CACHE):
        path = _path(key)
        path.parent.mkdir(parents=True, exist_ok=True)
        with _making_room:
            if _room_left.get(path.parent, 0) < size:
                _make_room(path.parent)
                _room_left[path.parent] = MAX_BYTES // 10
            _room_left[path.parent] -= size
        path.write_bytes(_checksum(path, data) + data)


def _path(key: tuple[object, ...]) -> Path:
    return cache_folder("pictures") / hashlib.sha256(repr((_software(), key)).encode()).hexdigest()[:40]


def _checksum(path: Path, data: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + data).digest()


@cache
def _software() -> str:
    """Identify the code that makes the entries, since other code could make other pixels of the same picture."""
    import PIL

    package = Path(__file__).parents[1]
    code = hashlib.sha256(b"".join((package / name).read_bytes() for name in _MAKERS)).hexdigest()
    return f"{code} {PIL.__version__} {PIL.__file__} {sys.version}"


def _make_room(folder: Path) -> None:
    """Delete the least recently used entries, until a tenth of the cache is free."""
    entries = []
    for entry in list(os.scandir(folder)):
        with suppress(OSError):  # Another build may have just deleted it.
            status = entry.stat()
            entries.append((status.st_mtime, max(_LEAST_BYTES, status.st_size), entry.path))
    total = 0
    for _, size, path in sorted(entries, reverse=True):
        total += size
        if total > MAX_BYTES - MAX_BYTES // 10:
            with suppress(OSError):
                Path(path).unlink()
