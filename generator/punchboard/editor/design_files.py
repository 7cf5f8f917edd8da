"""A template's files as texts, read by the renderer's own rules but with a draft's unsaved changes."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from punchboard.diagnostics import Report
from punchboard.files.reading import BUILT_IN, Folder
from punchboard.language.yaml_nodes import Node, parse_yaml
from punchboard.layout.templates import Templates


def is_built_in(file: str) -> bool:
    return file.startswith(BUILT_IN)


@lru_cache(maxsize=64)
def _parsed(text: str, file: str) -> Node:
    return parse_yaml(text, file, Report())


class TemplateFiles(Templates):
    """The files of one template, held as texts that a draft may change.

    `top` is the game's own template. `read` gives the text of a file of the game that is not yet in `texts`.

    `look` is a built-in face that `top` extends even if the game has a template of that name.
    """

    def __init__(
        self, folder: Folder, top: str, text: str, read: Callable[[str], str], look: str | None = None
    ) -> None:
        super().__init__(folder, {}, Report())
        self.top, self.texts, self._read_text, self._look = top, {top: text}, read, look
        self._built_in: dict[str, dict[str, Node]] = {}
        self._paths[top] = folder.find(top) or Path(top)

    def _find(self, name: str, built_in: bool) -> tuple[Path, str]:
        return super()._find(name, built_in or name == self._look)

    def _read(self, path: Path, shown: str, heirs: tuple[Path, ...]) -> dict[str, Node]:
        if not is_built_in(shown):
            self._parents.pop(shown, None)
            return super()._read(path, shown, heirs)
        if shown not in self._built_in:
            self._built_in[shown] = super()._read(path, shown, heirs)
        return self._built_in[shown]

    def _document(self, path: Path, shown: str) -> Node:
        if shown not in self.texts:
            self.texts[shown] = path.read_text("utf-8") if is_built_in(shown) else self._read_text(shown)
        return self.document(shown)

    def document(self, file: str) -> Node:
        return _parsed(self.texts[file], file)

    def merged(self, file: str) -> dict[str, Node]:
        """Return a file's keys, with all that it extends and includes. One that cannot be read raises `Problem`."""
        self._includes = 0
        return {key: node for key, node in self._read(self._paths[file], file, ()).items() if key != "base"}

    def chain(self) -> list[str]:
        """List `top` and then each file that it extends."""
        self.merged(self.top)
        files = [self.top]
        while files[-1] in self._parents:
            files.append(self._parents[files[-1]])
        return files
