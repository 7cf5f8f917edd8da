"""Changes to a table's columns, and to what game.yaml says of them."""

from collections.abc import Callable
from typing import Any

from punchboard.diagnostics import Problem, quote
from punchboard.editor.cards_renaming import renamed_in_component, renamed_in_templates
from punchboard.editor.cards_source import Source
from punchboard.editor.workspace import Conflict, Workspace
from punchboard.edits import yaml_text
from punchboard.edits.open_table import OpenTable
from punchboard.game.columns import PARTS
from punchboard.language.values import variable_name
from punchboard.tables.model import Column
from punchboard.web.messages import JsonObject

_LISTS = ("text", "value", "hide")
_FRAMING = ("zoom", "x", "y")


def add_column(workspace: Workspace, asked: JsonObject) -> None:
    """Add a column called `header` at the position `column`, holding the cells of the column `copy` if one is given."""
    header = str(asked["header"]).strip()

    def edit(table: OpenTable) -> OpenTable:
        _check_header(header, table)
        changed = table.insert_column(int(asked["column"]), header)
        if asked.get("copy") is None:
            return changed
        new = [column.header for column in changed.columns].index(header)
        return changed.set_cells({(at, new): row.cells[asked["copy"]] for at, row in enumerate(table.rows)})

    Source.asked_for(workspace, asked).change(f"Add column {header}", asked, edit)


def rename_column(workspace: Workspace, asked: JsonObject) -> None:
    """Rename a column. It keeps its part, and its translations and framing columns follow it."""
    source, header, index = Source.asked_for(workspace, asked), str(asked["header"]).strip(), int(asked["column"])
    old = source.open(workspace.read(source.file))[1].columns[index]
    part = next((part for column, part in source.component.parts.items() if column.name == old.name), None)
    asked = {**asked, "merge": f"rename {workspace.snapshot.number}"}

    def edit(table: OpenTable) -> OpenTable:
        _check_header(header, table, index)
        for at, column in enumerate(list(table.columns)):
            base, sign, language = column.header.rpartition("@")
            if sign and at != index and variable_name(base) == old.name:
                table = table.rename_column(at, f"{header}@{language}")
            elif column.name in (f"{old.name}_{setting}" for setting in _FRAMING):
                table = table.rename_column(at, variable_name(header) + column.name.removeprefix(old.name))
        return table.rename_column(index, header)

    def in_game_file(text: str) -> str:
        for each in _sharing(source):
            text = renamed_in_component(_with_mentions(text, each, old, header), each, old.name, variable_name(header))
        return text

    lone, label = workspace.snapshot.game.lone_table, f"Rename column {old.header or old.name}"
    templates = renamed_in_templates(_sharing(source), old.name, variable_name(header))
    source.change(label, asked, edit, None if lone else in_game_file, templates)
    source = Source.asked_for(workspace, asked)
    now = next((column for column in source.component.parts if column.header == header), None)
    if now and part and not lone and source.component.parts[now] != part and (part != "count" or source.data):
        workspace.change(label, {workspace.game_file: source.editing_game(_choice(source, now, part))}, asked["merge"])


def remove_column(workspace: Workspace, asked: JsonObject) -> None:
    source, index = Source.asked_for(workspace, asked), int(asked["column"])
    columns = source.open(workspace.read(source.file))[1].columns
    if len(columns) == 1:
        raise Problem("cannot-edit", "a table needs at least one column", hint="add another column first")

    def in_game_file(text: str) -> str:
        for each in _sharing(source):
            text = _with_mentions(text, each, columns[index], None)
        return text

    label, lone = f"Delete column {columns[index].header}", workspace.snapshot.game.lone_table
    source.change(label, asked, lambda table: table.remove_column(index), None if lone else in_game_file)


def set_part(workspace: Workspace, asked: JsonObject) -> None:
    """Give the column called `name` a `part`, or leave it to the guess if that is null."""
    source, part = Source.asked_for(workspace, asked), asked["part"]
    column = next((column for column in source.component.table.columns if column.name == asked["name"]), None)
    if column is None:
        raise Conflict("this column has been changed in another program")
    if part is not None and part not in PARTS:
        raise Problem("bad-request", f"{quote(part)} is not a part that a column can have", hint="reload the page")
    edit = source.editing_game(_choice(source, column, part))
    step = workspace.open_step(asked.get("merge"))
    label = step.label if step else f"Change how {column.header or column.name} is used"
    workspace.change(label, {workspace.game_file: edit}, asked.get("merge"))


def _choice(source: Source, column: Column, part: str | None) -> Callable[[str], str]:
    def choose(text: str) -> str:
        path, header = (*source.path, "columns"), column.header or column.name
        choices = _without(yaml_text.get_value(text, path) or {}, column, None)
        key = "hide" if part == "hidden" else part
        if key == "text" and key not in choices:
            # Naming one text column would otherwise put the guessed ones out.
            texts = (own for own, its in source.component.parts.items() if its == "text" and own != column)
            choices[key] = [own.header or own.name for own in texts]
        if key:
            choices[key] = [*_listed(choices.get(key)), header] if key in _LISTS else header
        return yaml_text.set_value(text, path, choices) if choices else yaml_text.delete(text, path)

    return choose


def _sharing(source: Source) -> list[Source]:
    """List the components that read the same rows."""
    if "data" not in source.component.settings:
        return [source]
    components = source.workspace.snapshot.game.components.values()
    return [Source(source.workspace, each) for each in components if each.table.file == source.file]


def _with_mentions(text: str, source: Source, column: Column, header: str | None) -> str:
    """Make the keys that name a column give its new header. With None, they no longer name it."""
    entries = yaml_text.get_value(text, source.path) or {}
    if isinstance(entries.get("columns"), dict):
        path, choices = (*source.path, "columns"), _without(entries["columns"], column, header)
        text = yaml_text.set_value(text, path, choices) if choices else yaml_text.delete(text, path)
    for path, holder in (source.path, entries), ((*source.path, "data"), entries.get("data")):
        key = "expand" if holder is entries else "count"
        if isinstance(holder, dict) and key in holder:
            kept = _without({key: holder[key]}, column, header)
            text = yaml_text.set_value(text, (*path, key), kept[key]) if kept else yaml_text.delete(text, (*path, key))
    return text


def _without(choices: dict[str, Any], column: Column, instead: str | None) -> dict[str, Any]:
    kept = {}
    for key, value in choices.items():
        named = [instead if variable_name(str(header)) == column.name else header for header in _listed(value)]
        if headers := [header for header in named if header is not None]:
            kept[key] = headers if isinstance(value, list) else headers[0]
    return kept


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _check_header(header: str, table: OpenTable, own: int | None = None) -> None:
    if not variable_name(header):
        raise Problem("bad-name", "a column's name needs a letter or a digit", hint="choose another name")
    if any(column.name == variable_name(header) for at, column in enumerate(table.columns) if at != own):
        raise Problem("bad-name", f"there is already a column {quote(header)}", hint="choose another name")
