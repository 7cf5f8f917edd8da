"""Writing finished files so that a failure, at any moment, leaves the earlier ones whole."""

import errno
import itertools
import os
import re
import shutil
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple, Self

from punchboard.diagnostics import Problem, listing
from punchboard.files.ownership import belongs_to_user, in_the_way, made_by_punchboard

_PARTIAL = ".punchboard-partial"
_SERIAL = itertools.count()
_LONGEST_RUN = 6 * 3600
DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)


class OutputFile(NamedTuple):
    """A finished file that has yet to be written."""

    name: str
    """The file's path within the output folder."""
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
    return f"_{name}" if DEVICE.fullmatch(name) else name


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
    """A set of changes to one folder, of which either all are made or none.

    New files wait under hidden names, on disk and not in memory, until `commit`. Leaving the `with` block without it
    takes them away again.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._waiting: list[tuple[Path, WrittenFile]] = []
        self._outdated: list[Path] = []
        self._hidden: list[Path] = []
        self._new_folders: list[Path] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for hidden in self._hidden:
            with suppress(OSError):
                hidden.unlink()
        for folder in reversed(self._new_folders):
            with suppress(OSError):
                folder.rmdir()

    def add(self, file: OutputFile, edited: bool = False) -> None:
        """An `edited` file cannot be made again, so it is safely on disk first, and it keeps its permissions."""
        target = within(self.folder, file.name)
        if target is None:
            message = f"cannot write {self.folder / file.name}: it leads out of {self.folder}"
            raise Problem("cannot-write", message, hint="remove the link on its way, or choose another folder with -o")
        with _writing(target):
            self._new_folders += [folder for folder in reversed(target.parents) if not os.path.lexists(folder)]
            target.parent.mkdir(parents=True, exist_ok=True)
            if not self._waiting or self._waiting[-1][0].parent != target.parent:
                sweep(target.parent)
            hidden = self._hidden_beside(target)
            with hidden.open("xb") as stream:
                stream.write(file.data)
                if edited:
                    stream.flush()
                    os.fsync(stream.fileno())
                    with suppress(OSError):
                        shutil.copymode(target, hidden)
            self._waiting.append((hidden, WrittenFile(target, file.pages)))

    def remove(self, path: Path) -> None:
        self._outdated.append(path)

    def set_aside(self, name: str) -> Path:
        """Keep a copy of a file that is about to be replaced, as `knight.edited.png`, and return the copy's path."""
        original = PurePosixPath(name)
        labels = itertools.chain(["edited"], (f"edited-{number}" for number in itertools.count(2)))
        copies = (original.with_suffix(f".{label}{original.suffix}") for label in labels)
        copy = next(copy for copy in copies if not os.path.lexists(self.folder / copy))
        with _writing(self.folder / name):
            self.add(OutputFile(str(copy), (self.folder / name).read_bytes()))
        return self.folder / copy

    def commit(self) -> tuple[WrittenFile, ...]:
        """Put the files in place in the order they were added, then remove the outdated ones.

        Windows lets a viewer hold a PDF so that it can be written to and yet not replaced, and only trying shows that.
        So the earlier files are copied first, and put back if any step fails. A link is replaced, not followed.
        """
        steps = [*((file.path, hidden) for hidden, file in self._waiting), *((path, None) for path in self._outdated)]
        backups = {path: self._back_up(path) for path, _ in steps}
        try:
            for path, hidden in steps:
                with _writing(path):
                    if hidden:
                        hidden.replace(path)
                    else:
                        path.unlink()
        except BaseException:
            # The disk says which steps were taken, since Ctrl-C may come between a step and any note of it.
            _restore({path: backups[path] for path, hidden in steps if not os.path.lexists(hidden or path)})
            raise
        self._new_folders = []
        return tuple(file for _, file in self._waiting)

    def _hidden_beside(self, path: Path) -> Path:
        hidden = path.with_name(f".{os.getpid()}-{next(_SERIAL)}-{path.name[:40]}{_PARTIAL}")
        self._hidden.append(hidden)
        hidden.unlink(missing_ok=True)
        return hidden

    def _back_up(self, path: Path) -> Path | None:
        with _writing(path):
            if not path.is_symlink():
                if not (path.is_file() or path.is_dir()):
                    return None
                path.open("r+b").close()  # most locks, a read-only file and a folder of the same name show here
            return Path(shutil.copyfile(path, self._hidden_beside(path), follow_symlinks=False))


def _restore(backups: Mapping[Path, Path | None]) -> None:
    """Undo a commit that failed half way. A path with no backup held no file before."""
    stuck = []
    for path, backup in backups.items():
        try:
            if backup:
                backup.replace(path)
            else:
                path.unlink()
        except OSError:
            stuck.append(path)
    if stuck:
        message = f"the files could not all be replaced, and the earlier {listing(stuck, most=5)} could not be put back"
        raise Problem(
            "cannot-write", message, hint="close the programs that hold these files, and run the command again"
        )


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


def write_files(
    folder: Path, files: Iterable[OutputFile], stale: Iterable[str] = (), force: bool = False
) -> tuple[WrittenFile, ...]:
    """Write all of the files or none, and remove those named in `stale` if Punchboard made them.

    A file that Punchboard did not make is replaced only under `force`.
    """
    names = []
    with Delivery(folder) as delivery:
        for file in files:
            delivery.add(file)
            names.append(file.name)
        if not force:
            refuse_to_replace([folder / name for name in names])
        for name in dict.fromkeys(stale):
            if name not in names and (path := plain_file(folder, name)):
                with _writing(path):
                    if made_by_punchboard(path):
                        delivery.remove(path)
        return delivery.commit()


def refuse_to_replace(paths: Iterable[Path]) -> None:
    """Stop if any of these files is a designer's own."""
    own = []
    for path in paths:
        with _writing(path):
            if belongs_to_user(path):
                own.append(path)
    if own:
        raise in_the_way(own)


def plain_file(folder: Path, name: str) -> Path | None:
    """The file of that name, if it really lies in the folder."""
    with suppress(OSError, ValueError):
        if (path := within(folder, name)) and not path.is_symlink() and path.is_file():
            return path
    return None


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
            hint = f"close it if it is open in a viewer, or {hint}; earlier files are untouched"
        raise Problem("cannot-write", f"cannot write {path}: {reason}", hint=hint) from None
