"""Changes to a table's cells and rows. A request says what each row held, so that no other change is overwritten."""

from collections.abc import Sequence

from punchboard.diagnostics import Problem, plural
from punchboard.editor.cards_source import CardsSource
from punchboard.editor.workspace import Conflict, Workspace
from punchboard.edits.open_table import OpenTable
from punchboard.tables.cells import tidy
from punchboard.tables.draft import check_size
from punchboard.web.messages import JsonObject, typed_text


def set_cells(workspace: Workspace, asked: JsonObject) -> None:
    """Set the `cells` of each of the `rows`, by column. `newColumns` names any columns that they need at the end."""
    source = CardsSource.asked_for(workspace, asked)
    new_columns = [typed_text(header) for header in asked.get("newColumns", [])]

    def edit(table: OpenTable) -> OpenTable:
        cells: dict[tuple[int, int], str] = {}
        for row in asked["rows"]:
            changes = {int(column): typed_text(text) for column, text in row["cells"].items()}
            index = _find_row(table, row, asked, list(changes))
            cells |= {(index, column): text for column, text in changes.items()}
        width = len(table.columns) + len(new_columns)
        if any(not 0 <= column < width for _, column in cells):
            raise Problem("bad-request", "the table has no such column", hint="reload the page")
        check_size(max([len(table.rows), *(row + 1 for row, _ in cells)]), width, source.component.place)
        return _before_typing(source, table, asked).set_cells(cells, new_columns)

    source.change(str(asked.get("label", "Edit cells")), asked, edit)


def _before_typing(source: CardsSource, table: OpenTable, asked: JsonObject) -> OpenTable:
    """Return the table as it was before the first keystroke in this cell, if nothing else has changed it since.

    A cell is saved at each pause. Starting afresh each time means that a comma which is typed and then deleted
    leaves no quotes behind, and that Escape puts back every byte.
    """
    step = source.workspace.open_step(asked.get("merge")) if asked.get("typing") else None
    if step is None or list(step.after) != [source.file] or source.open(step.after[source.file])[1].text != table.text:
        return table
    before = source.open(step.before[source.file])[1]
    return before if before.columns == table.columns else table


def insert_rows(workspace: Workspace, asked: JsonObject) -> None:
    """Add rows of `cells` below the row `after`, or at the top if that is null."""
    source = CardsSource.asked_for(workspace, asked)
    rows = [[typed_text(cell) for cell in row] for row in asked["cells"]]

    def edit(table: OpenTable) -> OpenTable:
        check_size(len(table.rows) + len(rows), len(table.columns), source.component.place)
        index = _find_row(table, asked["after"], asked) + 1 if asked["after"] else 0
        return table.insert_rows(min(index, len(table.rows)), rows)

    label = f"{'Duplicate' if any(map(any, rows)) else 'Add'} {plural(len(rows), 'row')}"
    source.change(label, asked, edit)


def remove_rows(workspace: Workspace, asked: JsonObject) -> None:
    def edit(table: OpenTable) -> OpenTable:
        found = {_find_row(table, row, asked) for row in asked["rows"]}
        return table.remove_rows([index for index in found if index < len(table.rows)])

    CardsSource.asked_for(workspace, asked).change(f"Delete {plural(len(asked['rows']), 'row')}", asked, edit)


def reorder_rows(workspace: Workspace, asked: JsonObject) -> None:
    """Put the rows in the order of `rows`, which lists them all."""

    def edit(table: OpenTable) -> OpenTable:
        order = [index for row in asked["rows"] if (index := _find_row(table, row, asked)) < len(table.rows)]
        if sorted(order) != list(range(len(table.rows))):
            raise Conflict("the rows have been changed in another program")
        return table.reorder_rows(order)

    CardsSource.asked_for(workspace, asked).change("Reorder rows", asked, edit)


def _find_row(table: OpenTable, row: JsonObject, asked: JsonObject, changing: Sequence[int] = ()) -> int:
    """Find the row that the page means, although another program may have moved it.

    `row` gives the position that the page saw it `at`, and the cells that it `was` holding.

    If only some columns are `changing`, the row may since have been changed in a few others.
    """
    at, seen, width = int(row["at"]), int(asked["length"]), len(table.columns)
    if at < 0:
        raise Problem("bad-request", "the table has no such row", hint="reload the page")
    was = ([tidy(str(cell)) for cell in row["was"]] + [""] * width)[:width]
    # While a cell is typed in, it may hold any of the texts that the page has `typed` there.
    versions = [was, *([*was[: changing[0]], tidy(text), *was[changing[0] + 1 :]] for text in row.get("typed", ()))]
    now = list(table.rows[at].cells) if at < len(table.rows) else [""] * width
    if now in versions:
        return at
    moved = [index for index, other in enumerate(table.rows) if list(other.cells) in versions and any(other.cells)]
    if len(moved) == 1:
        return moved[0]
    if at >= seen:
        return len(table.rows) + at - seen
    differing = {column for column in range(width) if all(now[column] != own[column] for own in versions)}
    agreeing = sum(bool(cell) for column, cell in enumerate(was) if column not in differing)
    # A row whose first cell differs is more likely another card than this one, edited.
    if changing and differing.isdisjoint([0, *changing]) and agreeing >= len(differing) and len(table.rows) == seen:
        return at
    raise Conflict("this row has been changed in another program")
