"""Reading and writing the files of one game's folder, and nothing outside it."""

import errno
import os
from contextlib import suppress
from pathlib import Path, PurePosixPath

from punchboard.diagnostics import Problem, quote
from punchboard.editor.history import FileContents
from punchboard.files.reading import Folder, read_bytes
from punchboard.files.writing import DEVICE, Delivery, OutputFile, within

_PROGRAMS = (".py", ".pyw", ".pyc", ".pth", ".sh", ".bat", ".cmd", ".command", ".exe", ".dll", ".so", ".js", ".lnk")


class Conflict(Problem):
    """What a request meant to replace has been changed elsewhere, so nothing was saved."""

    def __init__(self, message: str, hint: str = "look at it as it is now, and make your change again") -> None:
        super().__init__("conflict", message, hint=hint)


class GameFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._made: set[Path] = set()
        """The editor made these folders, so it takes them away again when an undo leaves them empty."""

    def locate(self, name: str) -> str:
        """Return a file's path within the folder, with as much of it as exists spelled as it is on disk."""
        folder, wanted = Folder(self.root), PurePosixPath(name.replace("\\", "/"))
        found = folder.find(name)
        if found is None and (parent := folder.find_folder(str(wanted.parent))):
            found = parent / wanted.name
        name = found.relative_to(self.root).as_posix() if found else str(wanted)
        path = within(self.root, name)
        if path is None or os.path.islink(path):  # noqa: PTH114 (never raises)
            hint = "the editor changes only the game's own files"
            raise Problem("outside-folder", f"{quote(name, 200)} is outside the game's folder", hint=hint)
        return name

    def read(self, name: str) -> bytes | None:
        path = self.root / name
        try:
            return read_bytes(path, name) if os.path.lexists(path) else None
        except Problem as problem:
            # Excel on Windows can keep others from even reading a file, for as long as it has the file open.
            raise (
                _cannot_save(name, problem) if isinstance(problem.__context__, PermissionError) else problem
            ) from None

    def save(self, expected: FileContents, wanted: FileContents) -> None:
        """Write all of the files or none, and none unless each still holds what is expected."""
        for name in wanted:
            _refuse_programs(name)
            if expected[name] is None:
                _refuse_devices(name)
        changed = {name: data for name, data in wanted.items() if data != expected[name]}
        folders = {folder for name in changed for folder in (self.root / name).parents}
        if not self.root.is_dir():
            hint = f"put it back as {self.root}, and the change will be saved"
            raise Problem("cannot-save", "the game's folder has been moved or deleted", hint=hint)
        self._made |= {folder for folder in folders if not os.path.lexists(folder)}
        try:
            with Delivery(self.root) as delivery:
                for name, data in changed.items():
                    if data is None:
                        delivery.remove(self.root / name)
                    else:
                        delivery.add(OutputFile(name, data), edited=True)
                # Writing takes a moment, so the last look comes after it.
                for name in changed:
                    if self.read(name) != expected[name]:
                        raise Conflict(f"{name} was saved by another program at the same moment")
                delivery.commit()
        except Problem as problem:
            if problem.diagnostic.code != "cannot-write":
                raise
            raise _cannot_save(" and ".join(changed), problem) from None
        for folder in sorted(folders & self._made, reverse=True):
            with suppress(OSError):
                folder.rmdir()


def _refuse_programs(name: str) -> None:
    """A stranger's game could name such a file as its table, and so have the editor write code that something runs."""
    path = PurePosixPath(name.rstrip(". ").lower())
    if path.suffix in _PROGRAMS or ":" in name or any(part.startswith(".") for part in path.parts):
        hint = "the editor writes tables, templates, text, pictures and fonts"
        raise Problem("outside-folder", f"the editor may not write {quote(name, 200)}", hint=hint)


def _refuse_devices(name: str) -> None:
    """On Windows a new file called `nul.csv` or `com1.yaml` would be no file, but a device."""
    if any(DEVICE.fullmatch(part) for part in name.split("/")):
        raise Problem("outside-folder", f"Windows allows no file called {quote(name, 200)}", hint="use another name")


def _cannot_save(name: str, problem: Problem) -> Problem:
    """Word a failure for the page, which keeps a change that has the code `cannot-save` and tries it again."""
    cause = problem.__context__
    number = cause.errno if isinstance(cause, OSError) else None
    if number in (errno.ENOSPC, errno.EDQUOT):
        return Problem("cannot-save", f"{name} cannot be saved, since the disk is full", hint="free some space")
    if isinstance(cause, PermissionError) or number in (errno.EBUSY, errno.EROFS):
        hint = "close it in Excel or any other program, and check that it is not read-only"
        return Problem("cannot-save", f"{name} is locked, so it cannot be saved", hint=hint)
    reason = cause.strerror if isinstance(cause, OSError) else problem
    return Problem("cannot-save", f"{name} cannot be saved ({reason})", hint="check the game's folder and its disk")
