"""Where files may be read from: a game's own folder, and what ships with Punchboard."""

import importlib.util
import os
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from punchboard.diagnostics import Place, Problem, nearest, quote

MAX_FILE_BYTES = 200 * 2**20

_PACKAGE = Path(__file__).parents[1]
# A wheel carries content/ and templates/ inside the package; a checkout has them beside generator/.
_SHIPPED = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parents[1]
CONTENT = _SHIPPED / "content"
TEMPLATES = _SHIPPED / "templates"


@dataclass(frozen=True)
class Folder:
    """Every path that a game's files name goes through here, so a stranger's game reads nothing else."""

    root: Path
    allowed: tuple[Path, ...] = ()
    """Further folders, from `--allow`."""

    def find(self, name: str) -> Path | None:
        """The file that `name` means, if there is one.

        Letter case, accents' encoding and the direction of slashes do not matter, so a game made on Windows or
        macOS builds anywhere.
        """
        name = name.strip().replace("\\", "/")
        if "://" in name or "\0" in name:
            return None
        try:
            path = self._inside(self.root / name, name)
            if not path.exists():
                path = self._inside(_match_loosely(self.root, name), name)
            return path if path.is_file() else None
        except (OSError, RuntimeError, ValueError):
            return None

    def require(self, name: str, place: Place | None = None, what: str = "file") -> Path:
        try:
            path = self.find(name)
        except Problem as problem:
            raise problem.at(place) from None
        if path is None:
            raise Problem("missing-file", f"cannot find the {what} {quote(name, 200)}", place, self.hint(name))
        return path

    def files_in(self, name: str) -> list[str] | None:
        """The names of the files in a subfolder and below it, or None if there is no such folder."""
        try:
            folder = self._inside(self.root / name, name)
            if not folder.is_dir():
                return None
            return sorted(f"{name}/{path.relative_to(folder).as_posix()}" for path in folder.rglob("*.*"))
        except (OSError, RuntimeError, ValueError):
            return None

    def hint(self, name: str) -> str:
        """What to tell someone whose file was not found."""
        if "://" in name:
            return "Punchboard fetches nothing; save the file in the game's folder and give its name"
        try:
            parent = self._inside(self.root / name.replace("\\", "/"), name).parent
            match = nearest(Path(name).name, sorted(entry.name for entry in parent.iterdir()), cutoff=0.8)
        except (OSError, RuntimeError, ValueError, Problem):
            match = None
        if match:
            return f'did you mean "{Path(name).with_name(match).as_posix()}"?'
        return "paths start from the game's folder"

    def show(self, path: Path) -> str:
        """The name of a file in messages: its path from the game's folder."""
        root = self.root.resolve()
        return path.relative_to(root).as_posix() if path.is_relative_to(root) else str(path)

    def _inside(self, path: Path, name: str) -> Path:
        # A network path would be contacted merely by being resolved.
        if not name.startswith("//"):
            real = path.resolve()
            if any(real.is_relative_to(folder.resolve()) for folder in (self.root, *self.allowed)):
                return real
        raise Problem(
            "outside-folder",
            f"{quote(name, 200)} is outside the game's folder",
            hint="copy the file into the game's folder, or permit its folder with --allow FOLDER",
        )


def _match_loosely(folder: Path, name: str) -> Path:
    def fold(text: str) -> str:
        return unicodedata.normalize("NFC", text).casefold()

    for part in Path(name).parts:
        if not os.path.lexists(folder / part):
            entries = sorted(entry.name for entry in folder.iterdir())
            part = next((entry for entry in entries if fold(entry) == fold(part)), part)
        folder /= part
    return folder


def package_folder(package: str) -> Path:
    """Found without importing the package, since only its files are wanted."""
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
