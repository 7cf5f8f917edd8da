"""Where a component's table is written: whether it can be edited, opening it, and saving an edit of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from punchboard.diagnostics import Problem, Report, quote
from punchboard.editor.workspace import Conflict, Edit, Workspace
from punchboard.edits import yaml_text
from punchboard.edits.csv_table import CsvTable
from punchboard.edits.open_table import OpenTable
from punchboard.edits.text_file import TextFile, editing, read_text
from punchboard.edits.yaml_paths import has
from punchboard.edits.yaml_table import YamlTable
from punchboard.game.model import Component
from punchboard.game.sources import DATA
from punchboard.tables.model import TableOptions
from punchboard.web.messages import JsonObject

_KEPT = 4
_opened: dict[tuple[str, object, bytes], tuple[TextFile, OpenTable]] = {}
"""The last few tables are kept by their bytes, since each keystroke would otherwise read a long one three times."""


@dataclass(frozen=True)
class CardsSource:
    workspace: Workspace
    component: Component

    @classmethod
    def asked_for(cls, workspace: Workspace, asked: JsonObject) -> "CardsSource":
        component = workspace.snapshot.game.components.get(asked["component"])
        if component is None:
            raise Conflict(f"there is no longer a component {quote(asked['component'])}")
        return cls(workspace, component)

    @property
    def file(self) -> str:
        return self.component.table.file

    @property
    def path(self) -> tuple[str, ...]:
        """This leads to the component in game.yaml."""
        return "components", self.component.id

    @property
    def data(self) -> dict[str, Any]:
        """These are the settings under `data:`."""
        node = self.component.settings.get("data")
        return DATA.read(node, Report()) if node else {}

    @property
    def options(self) -> TableOptions:
        data = self.data
        return TableOptions(encoding=data.get("encoding"), separator=data.get("separator"), header=data.get("header"))

    def why_read_only(self, data: bytes | None) -> str | None:
        """Return `combined`, `none`, `pulled`, `workbook` or `unusual`, or None if the table may be edited."""
        settings = self.component.settings
        if "combine" in settings:
            return "combined"
        if "data" not in settings and "items" not in settings and not self.workspace.snapshot.game.lone_table:
            return "none"
        if "link" in self.data:
            return "pulled"
        # JSON is read as YAML, but an edit in YAML's spelling would make it JSON no longer.
        if self.file.lower().endswith(".json"):
            return "unusual"
        return "workbook" if data and data.startswith(b"PK\x03\x04") else None

    def sharing(self) -> list["CardsSource"]:
        """List the components that read the same rows, this one among them."""
        if "data" not in self.component.settings:
            return [self]
        components = self.workspace.snapshot.game.components.values()
        return [CardsSource(self.workspace, each) for each in components if each.table.file == self.file]

    def editable(self, data: bytes | None) -> bytes:
        """Return the file's bytes, unless it has gone or may not be edited."""
        if data is None:
            raise Conflict(f"{self.file} is no longer there")
        if self.why_read_only(data):
            raise Problem("read-only", "this table cannot be changed here", hint="convert it to a CSV file first")
        return data

    def require_headers(self, table: OpenTable, asked: JsonObject) -> None:
        """The page counts columns by position, so they must still be those that it shows."""
        if [column.header for column in table.columns] != asked["headers"]:
            raise Conflict(f"the columns of {self.file} have been changed in another program")

    def open(self, data: bytes | None) -> tuple[TextFile, OpenTable]:
        data = self.editable(data)
        if found := _opened.get(self._key(data)):
            return found
        file = read_text(data, self.file, self.options.encoding)
        if "items" in self.component.settings:
            table: OpenTable = YamlTable(file.text, self.file, (*self.path, "items"))
        elif self._is_yaml:
            table = YamlTable(file.text, self.file)
        else:
            table = CsvTable(file.text, self.file, self.options)
        return self._keep(data, file, table)

    @property
    def _is_yaml(self) -> bool:
        columns = self.component.table.columns
        return columns[0].letter is None if columns else self.file.lower().endswith((".yaml", ".yml"))

    def _key(self, data: bytes) -> tuple[str, object, bytes]:
        return self.file, self.path if "items" in self.component.settings else self.options, data

    def _keep(self, data: bytes, file: TextFile, table: OpenTable) -> tuple[TextFile, OpenTable]:
        _opened[self._key(data)] = file, table
        for old in list(_opened)[:-_KEPT]:
            _opened.pop(old, None)
        return file, table

    def change(
        self,
        label: str,
        asked: JsonObject,
        edit: Callable[[OpenTable], OpenTable],
        in_component: Callable[[str, "CardsSource"], str] | None = None,
        others: Mapping[str, Edit] | None = None,
    ) -> None:
        """Save an edit of the table as one step, with whatever game.yaml and any other files must say to match it."""
        self.workspace.change(label, {**self.edits(asked, edit, in_component), **(others or {})}, asked.get("merge"))

    def edits(
        self,
        asked: JsonObject,
        edit: Callable[[OpenTable], OpenTable],
        in_component: Callable[[str, "CardsSource"], str] | None = None,
    ) -> dict[str, Edit]:
        """Plan the edits of the table's file and of game.yaml, which must be made in that order.

        `in_component` changes the text of game.yaml, once for each component that reads this table.
        """
        settings: dict[str, str | int] = {}

        def change_table(data: bytes | None) -> bytes:
            file, table = self.open(data)
            self.require_headers(table, asked)
            changed = edit(table)
            if changed.text == table.text:
                return file.encode(table.text)
            new = file.encode(changed.text)
            settings.update(changed.settings)
            if file.is_misread(new, self.options.encoding):
                settings["encoding"] = file.codec
            if not settings:
                self._keep(new, replace(file, text=changed.text), changed)
            return new

        def change_text(text: str) -> str:
            text = self._with_settings(text, settings) if settings else text
            for each in self.sharing():
                text = in_component(text, each) if in_component else text
            return text

        def change_game(data: bytes | None) -> bytes | None:
            follows = in_component and not self.workspace.snapshot.game.lone_table
            return self.editing_game(change_text)(data) if settings or follows else data

        if self.file == self.workspace.game_file:
            return {self.file: lambda data: change_game(change_table(data))}
        return {self.file: change_table, self.workspace.game_file: change_game}

    def editing_game(self, change: Callable[[str], str]) -> Callable[[bytes | None], bytes]:
        if self.workspace.snapshot.game.lone_table:
            raise Problem("no-game-file", "this needs a game.yaml", hint="import the table from the start page")

        def checked(text: str) -> str:
            if not has(yaml_text.get_value(text, self.path[:1]), self.component.id):
                raise Conflict(f"{self.workspace.game_file} has been changed in another program")
            return change(text)

        return editing(self.workspace.game_file, checked)

    def _with_settings(self, text: str, settings: Mapping[str, str | int]) -> str:
        """Add the settings for reading this file to every component, and every entry of `tables:`, that names it."""
        if "data" not in self.component.settings:
            raise Problem("cannot-encode", f"{self.file} is not UTF-8, and its accents would be misread")
        paths = [(*each.path, "data") for each in self.sharing()]
        paths += [("tables", name) for name in yaml_text.get_value(text, ("tables",)) or ()]
        folder = self.workspace.snapshot.game.folder
        for path in paths:
            given = yaml_text.get_value(text, path)
            entries = given if isinstance(given, dict) else {"file": given}
            if isinstance(name := entries.get("file"), str) and folder.find(name) == folder.find(self.file):
                text = yaml_text.set_value(text, path, {**entries, **settings})
        return text
