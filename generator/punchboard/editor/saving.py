"""Reading and writing the files of one game's folder, and nothing outside it."""

from pathlib import Path

from punchboard.diagnostics import Problem, quote
from punchboard.editor.history import Contents
from punchboard.files.reading import Folder, read_bytes
from punchboard.files.writing import Delivery, OutputFile, within


def locate(folder: Path, name: str) -> str:
    """Return a file's path within the folder, spelled as it is on disk if the file is there."""
    found = Folder(folder).find(name)
    name = found.relative_to(folder).as_posix() if found else name.replace("\\", "/")
    path = within(folder, name)
    if path is None or path.is_symlink():
        hint = "the editor changes only the game's own files"
        raise Problem("outside-folder", f"{quote(name, 200)} is outside the game's folder", hint=hint)
    return name


def read(folder: Path, name: str) -> bytes | None:
    path = folder / name
    return read_bytes(path, name) if path.exists() else None


def save(folder: Path, contents: Contents) -> None:
    with Delivery(folder) as delivery:
        for name, data in contents.items():
            if data is None:
                delivery.remove(folder / name)
            else:
                delivery.add(OutputFile(name, data))
        delivery.commit()
