"""Writing finished files so that a failure, at any moment, leaves the earlier ones whole."""

import errno
import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple, Self

from punchboard.diagnostics import Problem

_PARTIAL = ".punchboard-partial"
_LONGEST_RUN = 6 * 3600
_OURS = re.compile(rb"/Creator \(Punchboard [0-9]")
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)


class OutputFile(NamedTuple):
    name: str
    """Its path within the output folder."""
    data: bytes
    pages: int | None = None


@dataclass(frozen=True)
class WrittenFile:
    """A file that was written."""

    path: Path
    pages: int | None = None

    def as_json(self) -> dict[str, object]:
        return {"path": self.path.as_posix(), "pages": self.pages}


def safe_name(text: str) -> str:
    """A designer's text as a file name that is legal everywhere and cannot leave its folder."""
    name = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]+', "-", text.encode(errors="replace").decode())
    name = name.encode()[:120].decode(errors="ignore").strip(" .-") or "unnamed"
    return f"_{name}" if _DEVICE.fullmatch(name) else name


def within(folder: Path, name: str) -> Path | None:
    """The path of `name` in the folder, or None if the name, or a link on the way to it, leads anywhere else."""
    path = folder / name
    parts = PurePosixPath(name).parts
    if not parts or ".." in parts or "\0" in name or Path(name).anchor or path.parts != (*folder.parts, *parts):
        return None
    # Comparing real paths finds Windows's junctions as well as symbolic links.
    expected = Path(os.path.realpath(folder), *parts[:-1])
    return path if Path(os.path.realpath(path.parent)) == expected else None


class Delivery:
    """Files that wait under hidden names, on disk and not in memory, until all are written.

    Leaving the `with` block without `commit` takes them away again.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._waiting: list[tuple[Path, WrittenFile]] = []
        self._new_folders: list[Path] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for partial, _file in self._waiting:
            with suppress(OSError):
                partial.unlink()
        for folder in reversed(self._new_folders):
            with suppress(OSError):
                folder.rmdir()

    def add(self, made: OutputFile) -> None:
        target = within(self.folder, made.name)
        if target is None:
            message = f"cannot write {self.folder / made.name}: it leads out of {self.folder}"
            raise Problem("cannot-write", message, hint="remove the link on its way, or choose another folder with -o")
        partial = target.with_name(f".{os.getpid()}-{len(self._waiting)}-{target.name[:40]}{_PARTIAL}")
        with _writing(target):
            self._new_folders += [folder for folder in reversed(target.parents) if not os.path.lexists(folder)]
            target.parent.mkdir(parents=True, exist_ok=True)
            if not self._waiting or self._waiting[-1][0].parent != target.parent:
                sweep(target.parent)
            self._waiting.append((partial, WrittenFile(target, made.pages)))
            partial.unlink(missing_ok=True)
            with partial.open("xb") as stream:
                stream.write(made.data)

    def commit(self) -> tuple[WrittenFile, ...]:
        """Put every file in its place, in the order they were added. A link in that place is replaced, not followed."""
        files = tuple(file for _, file in self._waiting)
        for file in files:
            with _writing(file.path):
                # A viewer's lock on Windows, or a folder of the same name, shows here, before anything is replaced.
                if not file.path.is_symlink() and (file.path.is_file() or file.path.is_dir()):
                    file.path.open("r+b").close()
        for partial, file in self._waiting:
            with _writing(file.path):
                partial.replace(file.path)
        self._waiting, self._new_folders = [], []
        return files


def sweep(folder: Path) -> None:
    """Remove what killed runs left. That comes before writing, since it may be what fills the disk."""
    for partial in folder.glob(f".*{_PARTIAL}"):
        with suppress(OSError):
            if not _still_wanted(partial):
                partial.unlink()


def _still_wanted(partial: Path) -> bool:
    """Whether a run, such as an export in another terminal, may yet put the file in place."""
    owner = re.match(r"\.([1-9][0-9]{0,8})-", partial.name)
    if not owner or time.time() - partial.lstat().st_mtime > _LONGEST_RUN:
        return False
    if os.name == "posix":  # elsewhere there is no harmless way to ask, and age alone decides
        try:
            os.kill(int(owner[1]), 0)
        except ProcessLookupError:
            return False
    return True


def write_files(folder: Path, files: Iterable[OutputFile], stale: Iterable[str] = ()) -> tuple[WrittenFile, ...]:
    """Write all of the files or none. Then remove the PDFs named in `stale`, if Punchboard made them."""
    with Delivery(folder) as delivery:
        for made in files:
            delivery.add(made)
        written = delivery.commit()
    for name in stale:
        path = plain_file(folder, name)
        if path and all(path != file.path for file in written):
            with removing(path):
                if _OURS.search(path.read_bytes()):
                    path.unlink()
    return written


def plain_file(folder: Path, name: str) -> Path | None:
    """The file of that name, if it really lies in the folder."""
    with suppress(OSError, ValueError):
        if (path := within(folder, name)) and not path.is_symlink() and path.is_file():
            return path
    return None


@contextmanager
def removing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"the new files are written, but the outdated {path} cannot be removed: {error.strerror or error}"
        raise Problem("cannot-write", message, hint="close it if it is open in a viewer, and delete it") from None


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason, hint = error.strerror or str(error), "choose another folder with -o"
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            hint = "free some space on the disk and try again; earlier files are untouched"
        elif isinstance(error, FileExistsError | NotADirectoryError):
            reason, hint = "a file has the name of one of its folders", f"move that file, or {hint}"
        elif isinstance(error, PermissionError):
            hint = f"close it if it is open in a viewer, or {hint}"
        raise Problem("cannot-write", f"cannot write {path}: {reason}", hint=hint) from None
