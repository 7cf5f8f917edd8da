"""Writing what a tuning found into game.yaml and the tables, as one step to undo."""

from collections import defaultdict
from functools import partial, reduce
from typing import TYPE_CHECKING

from punchboard.diagnostics import Problem, quote
from punchboard.editor.cards_source import CardsSource
from punchboard.editor.odds_runs import job_asked_for
from punchboard.editor.workspace import Conflict, Edit, Workspace
from punchboard.edits import yaml_text
from punchboard.edits.open_table import OpenTable
from punchboard.edits.text_file import editing
from punchboard.edits.yaml_spelling import scalar_text
from punchboard.language.values import show, variable_name
from punchboard.web.messages import JsonObject

if TYPE_CHECKING:
    from punchboard.tuning.varying import VariedCell


def apply(workspace: Workspace, asked: JsonObject) -> None:
    """Set each value that the run would change, unless any of them has been changed since."""
    from punchboard.tuning.varying import read_varied

    job, game = job_asked_for(workspace, asked), workspace.snapshot.game
    seatings = game.choose_seatings(int(job.request.get("players") or 0) or None)
    edits: dict[str, list[Edit]] = defaultdict(list)
    for setting in job.outcome["settings"]:
        name, best = setting["name"], setting["best"]
        (now,) = read_varied(game, seatings, {name: [best]})
        if now.current != setting["current"]:
            raise Conflict(f"{name} has been changed since this run", "tune it again")
        if now.cell:
            own = _setting_cell(workspace, now.cell, best)
        else:
            own = {workspace.game_file: editing(workspace.game_file, partial(_set_parameter, name=name, value=best))}
        for file, edit in own.items():
            edits[file].append(edit)
    # An edit of a table may need a setting in game.yaml, so that file comes last.
    files = sorted(edits, key=lambda file: file == workspace.game_file)
    workspace.change("Apply the tuning", {file: partial(_in_turn, edits[file]) for file in files})


def _in_turn(edits: list[Edit], data: bytes | None) -> bytes | None:
    return reduce(lambda before, edit: edit(before), edits, data)


def _set_parameter(text: str, name: str, value: object) -> str:
    for key, old in (yaml_text.get_value(text, ("parameters",)) or {}).items():
        if variable_name(key) == variable_name(name):
            if not isinstance(old, str) or "{{" in old:
                message = f"{key} is worked out, or differs with the players, and one number would replace all that"
                raise Problem("cannot-edit", message, hint=f"to give it {show(value)}, change it in Box")
            return yaml_text.set_value(text, ("parameters", key), value)
    raise Conflict(f"there is no longer a parameter {quote(name)}", "tune it again")


def _setting_cell(workspace: Workspace, cell: "VariedCell", value: object) -> dict[str, Edit]:
    source = CardsSource.asked_for(workspace, {"component": cell.table})
    seen = source.open(workspace.read(source.file))[1]
    rows = [index for index, row in enumerate(seen.rows) if row.place == cell.item.row.place]
    columns = [index for index, column in enumerate(seen.columns) if column.name == cell.column.name]
    changed = Conflict(f"{source.file} has been changed since this run", "tune it again")
    if not (rows and columns):
        raise changed
    row, column = rows[0], columns[0]

    def edit(table: OpenTable) -> OpenTable:
        if len(table.rows) != len(seen.rows) or table.rows[row].cells[column] != seen.rows[row].cells[column]:
            raise changed
        return table.set_cells({(row, column): scalar_text(value)})

    return source.edits({"headers": [each.header for each in seen.columns]}, edit)
