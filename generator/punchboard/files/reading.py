"""Files may be read only from a game's own folder, and from what ships with Punchboard."""

import importlib.util
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath

from punchboard.diagnostics import Place, Problem, nearest, quote
from punchboard.files.picture_index import PictureIndex, fold_name

MAX_FILE_BYTES = 200 * 2**20

_BAD_PATH = (OSError, RuntimeError, ValueError)
"""pathlib raises these for a path that is unreadable, a loop of links, or malformed."""
_PACKAGE = Path(__file__).parents[1]
# A wheel carries content/ and templates/ inside the package; a checkout has them beside generator/.
_SHIPPED = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parents[1]
CONTENT = _SHIPPED / "content"
TEMPLATES = _SHIPPED / "templates"
BUILT_IN = "built-in "
"""In a place, this comes before the name of one of Punchboard's own templates."""


@dataclass(frozen=True)
class Folder:
    """Every path that a game's files name goes through here, so a stranger's game reads nothing else."""

    root: Path
    allowed: tuple[Path, ...] = ()
    """`--allow` permits these further folders."""

    @cached_property
    def pictures(self) -> PictureIndex:
        return PictureIndex((self.root, *self.allowed))

    @cached_property
    def _real_folders(self) -> list[Path]:
        return [folder.resolve() for folder in (self.root, *self.allowed)]

    def find(self, name: str) -> Path | None:
        """Return the file that `name` means, if there is one.

        Letter case, the encoding of accents and the direction of slashes do not matter, so a game made on Windows or
        macOS builds anywhere.
        """
        return self._locate(name, Path.is_file)

    def find_folder(self, name: str) -> Path | None:
        return self._locate(name, Path.is_dir)

    def require(self, name: str, place: Place | None = None, what: str = "file") -> Path:
        try:
            path = self.find(name)
        except Problem as problem:
            raise problem.at(place) from None
        if path is None:
            raise Problem("missing-file", f"cannot find the {what} {quote(name, 200)}", place, self.hint(name))
        return path

    def files_in(self, name: str) -> list[str] | None:
        """List the files in a subfolder and below it, or return None if there is no such folder.

        The folder's name is matched as loosely as `find` matches a file's.
        """
        if (folder := self._locate(name, Path.is_dir)) is None:
            return None
        try:
            return sorted(f"{_tidy(name)}/{path.relative_to(folder).as_posix()}" for path in folder.rglob("*.*"))
        except _BAD_PATH:
            return None

    def similar(self, name: str) -> str | None:
        """Return the path that a missing file's name is most likely a typo for, if there is one."""
        if "://" in name:
            return None
        wanted = PurePosixPath(_tidy(name))
        try:
            parent = self._locate(str(wanted.parent), Path.is_dir)
            neighbors = sorted(entry.name for entry in parent.iterdir()) if parent else []
            match = nearest(wanted.name, neighbors, cutoff=0.8)
            return str(wanted.with_name(match)) if match else None
        except (*_BAD_PATH, Problem):
            return None

    def hint(self, name: str) -> str:
        """Return the hint for a file that was not found."""
        if "://" in name:
            return "Punchboard fetches nothing; save the file in the game's folder and give its name"
        if match := self.similar(name):
            return f'did you mean "{match}"?'
        return "paths start from the game's folder"

    def show(self, path: Path) -> str:
        """Name a file for a message, by its path from the game's folder. It never passes for a built-in file."""
        root = self.root.resolve()
        name = path.relative_to(root).as_posix() if path.is_relative_to(root) else str(path)
        return f"./{name}" if name.startswith(BUILT_IN) else name

    def _locate(self, name: str, is_wanted: Callable[[Path], bool]) -> Path | None:
        """Find a file or a folder by its exact name, or else in any letter case."""
        name = _tidy(name)
        if "://" in name or "\0" in name:
            return None
        try:
            path = self._inside(self.root / name, name)
            if not path.exists() and (loose := _match_loosely(self.root, name)) != self.root / name:
                path = self._inside(loose, name)
            return path if is_wanted(path) else None
        except _BAD_PATH:
            return None

    def _inside(self, path: Path, name: str) -> Path:
        # A network path would be contacted merely by being resolved.
        if not name.startswith("//"):
            real = path.resolve()
            if any(real.is_relative_to(folder) for folder in self._real_folders):
                return real
        raise Problem(
            "outside-folder",
            f"{quote(name, 200)} is outside the game's folder",
            hint="copy the file into the game's folder, or permit its folder with --allow FOLDER",
        )


def _tidy(name: str) -> str:
    return name.strip().replace("\\", "/")


@lru_cache(maxsize=64)
def _entries_by_folded_name(folder: Path, changed_at: int) -> dict[str, str]:
    """A deck of missing pictures would otherwise list its folders thousands of times. A change lists them afresh."""
    return {fold_name(name): name for name in sorted((entry.name for entry in folder.iterdir()), reverse=True)}


def _match_loosely(folder: Path, name: str) -> Path:
    for part in Path(name).parts:
        if not os.path.lexists(folder / part):
            part = _entries_by_folded_name(folder, folder.stat().st_mtime_ns).get(fold_name(part), part)
        folder /= part
    return folder


def package_folder(package: str) -> Path:
    """Find an installed package's folder without importing it, since only its files are wanted."""
    spec = importlib.util.find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    return Path(spec.origin).parent


def read_bytes(path: Path, shown: str) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            message = f"{shown} is larger than {MAX_FILE_BYTES // 2**20} MB"
            raise Problem("too-large", message, Place(shown), "split the file, or save a smaller copy")
        return path.read_bytes()
    except OSError as error:
        hint = "close it in other programs, and check that you may read it"
        raise Problem("unreadable-file", f"cannot read {shown}: {error.strerror}", Place(shown), hint) from None
