"""Finding a picture by its file name alone, anywhere in the folders that a game may read."""

import filecmp
import os
import re
import unicodedata
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path, PurePosixPath

COMMON_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".svg")
"""Only these are taken up unasked, as from a folder of icons, where a TIFF is more likely the artist's master copy."""
SUFFIXES = (*COMMON_SUFFIXES, ".gif", ".bmp", ".tif", ".tiff", ".avif")
PICTURE_NAME = re.compile(f".+(?:{'|'.join(map(re.escape, SUFFIXES))})", re.IGNORECASE)
MAX_ENTRIES = 50_000
"""A table may lie in a folder as large as Downloads. The nearest folders are listed first, and the rest are not."""

_PASSED_OVER = ("node_modules", "__pycache__", "site-packages", "output")


def fold_name(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()


def _split(file_name: str) -> tuple[str, str]:
    """Part a file's name into its stem and its suffix. `St. Ives` has no suffix."""
    stem, dot, suffix = file_name.rpartition(".")
    return (stem, dot + suffix) if dot + suffix in SUFFIXES else (file_name, "")


class PictureIndex:
    """The folders are listed once, when the first name is asked for. Links and hidden folders are not followed."""

    def __init__(self, folders: Iterable[Path]) -> None:
        self._folders = tuple(folders)

    @cached_property
    def _by_stem(self) -> dict[str, list[Path]]:
        found: dict[str, list[Path]] = defaultdict(list)
        waiting = deque(dict.fromkeys(Path(os.path.realpath(folder)) for folder in self._folders))
        listed, entries_left = set(waiting), MAX_ENTRIES
        while waiting and entries_left > 0:
            with suppress(OSError):
                entries = sorted(os.scandir(waiting.popleft()), key=lambda entry: entry.name)
                entries_left -= len(entries)
                for entry in entries:
                    stem, suffix = _split(fold_name(entry.name))
                    if suffix and entry.is_file(follow_symlinks=False):
                        found[stem].append(Path(entry.path))
                    elif _is_worth_listing(entry) and (path := Path(entry.path)) not in listed:
                        listed.add(path)
                        waiting.append(path)
        return dict(found)

    def namesakes(self, name: str) -> list[Path]:
        """List the pictures whose file is called the same as the one in `name`, whatever their suffix or folder."""
        stem, _ = _split(_path(name).name)
        return self._by_stem.get(stem, [])

    def matches(self, name: str) -> list[Path]:
        """List the pictures that `name` could mean. Of several, those in the folders that it names are kept."""
        wanted = _path(name)
        _, suffix = _split(wanted.name)
        found = [path for path in self.namesakes(name) if not suffix or fold_name(path.suffix) == suffix]
        for depth, folder in enumerate(reversed(wanted.parts[:-1]), 2):
            inside = [path for path in found if [folder] == list(map(fold_name, path.parts[-depth : 1 - depth]))]
            found = inside or found
        if len({path.parent for path in found}) == 1 or _are_copies(found):
            # This is one picture, saved in several formats or places.
            return sorted(found, key=lambda path: SUFFIXES.index(fold_name(path.suffix)))[:1]
        return found


def _path(name: str) -> PurePosixPath:
    return PurePosixPath(fold_name(name).strip().replace("\\", "/"))


def _are_copies(paths: Sequence[Path]) -> bool:
    with suppress(OSError):
        return all(filecmp.cmp(paths[0], other, shallow=False) for other in paths[1:])
    return False


def _is_worth_listing(entry: os.DirEntry[str]) -> bool:
    if entry.name.startswith(".") or entry.name in _PASSED_OVER or not entry.is_dir(follow_symlinks=False):
        return False
    return os.path.realpath(entry.path) == entry.path  # a junction on Windows passes for a plain folder
