"""Changes to a table's columns, and to what game.yaml says of them."""

from punchboard.diagnostics import Problem, quote
from punchboard.editor.cards_mentions import choosing_part, with_mentions, without_letters
from punchboard.editor.cards_renaming import renamed_in_component, renamed_in_templates
from punchboard.editor.cards_source import CardsSource
from punchboard.editor.odds_renaming import renamed_in_sentences
from punchboard.editor.workspace import Conflict, Workspace
from punchboard.edits.open_table import OpenTable
from punchboard.game.column_guess import FRAMING_ENDINGS
from punchboard.game.columns import PARTS
from punchboard.game.computed import formulas
from punchboard.language.values import variable_name
from punchboard.tables.draft import check_size
from punchboard.tables.model import Column
from punchboard.web.messages import JsonObject, typed_text


def add_column(workspace: Workspace, asked: JsonObject) -> None:
    """Add a column called `header` at the position `column`, holding the cells of the column `copy` if one is given."""
    source, header = CardsSource.asked_for(workspace, asked), typed_text(asked["header"]).strip()

    def edit(table: OpenTable) -> OpenTable:
        _check_header(source, header, table)
        check_size(len(table.rows), len(table.columns) + 1, source.component.place)
        changed = table.insert_column(int(asked["column"]), header)
        if asked.get("copy") is None:
            return changed
        new = [column.header for column in changed.columns].index(header)
        return changed.set_cells({(at, new): row.cells[asked["copy"]] for at, row in enumerate(table.rows)})

    source.change(f"Add column {header}", asked, edit, without_letters)


def rename_column(workspace: Workspace, asked: JsonObject) -> None:
    """Rename a column. It keeps its part, and its translations and framing columns follow it."""
    source, index = CardsSource.asked_for(workspace, asked), int(asked["column"])
    header = typed_text(asked["header"]).strip()
    old = _column_asked_for(source, asked)
    part = next((part for column, part in source.component.parts.items() if column.name == old.name), None)
    asked = {**asked, "merge": f"rename {workspace.snapshot.number}"}

    def edit(table: OpenTable) -> OpenTable:
        _check_header(source, header, table, index)
        for at, column in enumerate(list(table.columns)):
            base, sign, language = column.header.rpartition("@")
            if sign and at != index and variable_name(base) == old.name:
                table = table.rename_column(at, f"{header}@{language}")
            elif column.name in (old.name + ending for ending in FRAMING_ENDINGS):
                table = table.rename_column(at, variable_name(header) + column.name.removeprefix(old.name))
        return table.rename_column(index, header)

    def in_component(text: str, each: CardsSource) -> str:
        if each == source:
            sharing = [other.component for other in source.sharing()]
            text = renamed_in_sentences(text, workspace.snapshot.game, sharing, old, header)
        return renamed_in_component(with_mentions(text, each, old, header), each, old.name, variable_name(header))

    lone, label = workspace.snapshot.game.lone_table, f"Rename column {old.header or old.name}"
    templates = renamed_in_templates(source.sharing(), old.name, variable_name(header))
    source.change(label, asked, edit, in_component, templates)
    source = CardsSource.asked_for(workspace, asked)
    now = next((column for column in source.component.parts if column.header == header), None)
    if now and part and not lone and source.component.parts[now] != part and (part != "count" or source.data):
        keep_part = source.editing_game(choosing_part(source, now, part))
        workspace.change(label, {workspace.game_file: keep_part}, asked["merge"])


def remove_column(workspace: Workspace, asked: JsonObject) -> None:
    source, index = CardsSource.asked_for(workspace, asked), int(asked["column"])
    column = _column_asked_for(source, asked)
    if len(asked["headers"]) == 1:
        raise Problem("cannot-edit", "a table needs at least one column", hint="add another column first")
    _refuse_if_computed_from(source, column)

    def in_component(text: str, each: CardsSource) -> str:
        return without_letters(with_mentions(text, each, column, None), each)

    source.change(f"Delete column {column.header}", asked, lambda table: table.remove_column(index), in_component)


def set_part(workspace: Workspace, asked: JsonObject) -> None:
    """Give the column called `name` a `part`, or leave it to the guess if that is null."""
    source, part = CardsSource.asked_for(workspace, asked), asked["part"]
    column = next((column for column in source.component.table.columns if column.name == asked["name"]), None)
    if column is None:
        raise Conflict("this column has been changed in another program")
    if part is not None and part not in PARTS:
        raise Problem("bad-request", f"{quote(part)} is not a part that a column can have", hint="reload the page")
    edit = source.editing_game(choosing_part(source, column, part))
    step = workspace.open_step(asked.get("merge"))
    label = step.label if step else f"Change how {column.header or column.name} is used"
    workspace.change(label, {workspace.game_file: edit}, asked.get("merge"))


def _column_asked_for(source: CardsSource, asked: JsonObject) -> Column:
    table = source.open(source.workspace.read(source.file))[1]
    source.require_headers(table, asked)
    if not 0 <= int(asked["column"]) < len(table.columns):
        raise Problem("bad-request", "the table has no such column", hint="reload the page")
    return table.columns[int(asked["column"])]


def _refuse_if_computed_from(source: CardsSource, column: Column) -> None:
    """Refuse to remove a column that a computed one uses, since the game would no longer load."""
    for each in source.sharing():
        for name, formula in formulas(each.component).items():
            if column.name in formula.names:
                message = f"the column {quote(name)} is computed from {quote(column.header or column.name)}"
                raise Problem("cannot-edit", message, formula.place, "change that under computed: first")


def _check_header(source: CardsSource, header: str, table: OpenTable, own: int | None = None) -> None:
    if not variable_name(header):
        raise Problem("bad-name", "a column's name needs a letter or a digit", hint="choose another name")
    taken = {column.name for at, column in enumerate(table.columns) if at != own}
    taken |= {name for each in source.sharing() for name in formulas(each.component)}
    if variable_name(header) in taken:
        raise Problem("bad-name", f"there is already a column {quote(header)}", hint="choose another name")
