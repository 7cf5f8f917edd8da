"""Turns a table that cannot be edited here into one that can. The file that it came from is left as it is."""

import csv
import io
from collections.abc import Callable
from dataclasses import replace

from punchboard.diagnostics import Report
from punchboard.editor.cards_mentions import spelled_parts
from punchboard.editor.cards_source import CardsSource
from punchboard.editor.new_files import creating, free_path
from punchboard.editor.workspace import Workspace
from punchboard.edits import yaml_text
from punchboard.edits.text_file import as_utf8
from punchboard.game.sources import read_source
from punchboard.language.values import show
from punchboard.tables.model import DataTable
from punchboard.web.messages import JsonObject


def to_csv(workspace: Workspace, asked: JsonObject) -> JsonObject:
    source, label = CardsSource.asked_for(workspace, asked), "Convert to CSV"
    before, merge = source.component, f"convert {workspace.snapshot.number}"
    # The table is read again, since the component's own has no translations and may have computed columns.
    table = read_source(before.settings, workspace.snapshot.game.folder, Report()) or before.table
    printed = {row.place for row in before.table.rows}
    table = replace(table, rows=tuple(row for row in table.rows if row.place in printed))
    name = free_path(workspace, before.id, ".csv")
    kept = {key: source.data[key] for key in ("count", "decimal") if key in source.data}

    def use_file(text: str) -> str:
        old = next((key for key in ("combine", "items") if key in before.settings), None)
        text = yaml_text.rename_key(text, (*source.path, old), "data") if old else text
        return yaml_text.set_value(text, (*source.path, "data"), {"file": name, **kept} if kept else name)

    pictures = {file: data for file, data in table.pictures.items() if workspace.read(file) != data}
    new_files = {file: creating(file, data) for file, data in {name: _as_csv(table), **pictures}.items()}
    workspace.change(label, {**new_files, workspace.game_file: source.editing_game(use_file)}, merge)
    workspace.change(label, {workspace.game_file: source.editing_game(_as_before(source, table, asked))}, merge)
    return {"file": name}


def _as_before(old: CardsSource, table: DataTable, asked: JsonObject) -> Callable[[str], str]:
    """Write down whatever is guessed differently of the new file, so that the pieces stay as they were."""
    now = CardsSource.asked_for(old.workspace, asked)

    def change(text: str) -> str:
        if len(now.component.table.rows) != len(table.rows):
            settings = {"header": 1, "separator": "comma", "rows": "all"}
            return yaml_text.set_value(text, (*old.path, "data"), now.data | settings)
        parts = {column.name: part for column, part in now.component.parts.items()}
        if all(parts.get(column.name) == part for column, part in old.component.parts.items()):
            return text
        return yaml_text.set_value(text, (*old.path, "columns"), spelled_parts(old.component))

    return change


def _as_csv(table: DataTable) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(column.header or column.name for column in table.columns)
    writer.writerows([show(row.values[column.name]) for column in table.columns] for row in table.rows)
    # Excel takes a file for UTF-8 only if it has a byte-order mark.
    return text.getvalue().encode("utf-8-sig")


def to_utf8(workspace: Workspace, asked: JsonObject) -> None:
    """Save the table's file as UTF-8, so that it can hold any character."""
    source = CardsSource.asked_for(workspace, asked)

    def edit(data: bytes | None) -> bytes:
        return as_utf8(source.editable(data), source.file, source.options.encoding)

    workspace.change(f"Save {source.file} as UTF-8", {source.file: edit})
