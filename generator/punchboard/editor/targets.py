"""Where in the editor a problem leads: to a cell, an element, a document, a check, or else a line of a file."""

from functools import cached_property

from punchboard.editor.documents_files import document_files
from punchboard.game.model import Component
from punchboard.preview.snapshot import GameSnapshot
from punchboard.tables.model import Row
from punchboard.web.messages import JsonObject

_ODDS_CODES = ("check-failed", "expectation-missed", "near-miss", "out-of-pieces", "redeal-failed")
"""These problems are always at a check, a step or a question."""


class Targets:
    def __init__(self, snapshot: GameSnapshot | None) -> None:
        self._pieces = snapshot.pieces if snapshot else {}
        self._components = list(snapshot.game.components.values()) if snapshot else []
        self._game_file = snapshot.game.place.file if snapshot else ""
        self._documents = set(document_files(snapshot.game).values()) if snapshot else set()

    @cached_property
    def _rows(self) -> dict[tuple[str, int | None], list[tuple[Component, int, Row]]]:
        rows: dict[tuple[str, int | None], list[tuple[Component, int, Row]]] = {}
        for component in self._components:
            for index, row in enumerate(component.table.rows):
                if row.place != component.place:  # A component with no table has one row, which stands for itself.
                    for spot in {(each.file, each.line) for each in (row.place, *(row.cell_places or {}).values())}:
                        rows.setdefault(spot, []).append((component, index, row))
        return rows

    def of(self, found: JsonObject) -> JsonObject | None:
        """Find the target of a finding. One with no area is a line to be shown in the file's own text."""
        if not found["file"]:
            return None
        reveal = {"file": found["file"], "line": found["line"]}
        if found["file"] in self._documents:
            return {"area": "rules", "component": None, "row": None, "reveal": reveal}
        if found["code"] in _ODDS_CODES and found["file"] == self._game_file:
            return {"area": "odds", "component": None, "row": None, "reveal": reveal}
        piece = next((self._pieces[key] for key in found["pieces"] if key in self._pieces), None)
        rows = self._rows.get((found["file"], found["line"]), [])
        # Rows share a line under `combine:`, and on different sheets of a workbook.
        own = [each for each in rows if piece and each[2] is piece.item.row]
        own += [each for each in rows if _column(found, each[0], each[2]) is not None]
        for component, index, row in own or rows:
            cell = {**reveal, "row": index, "column": _column(found, component, row)}
            return {"area": "cards", "component": component.id, "row": index, "reveal": cell}
        for component in self._components:
            if component.table.file == found["file"] != self._game_file:
                return {"area": "cards", "component": component.id, "row": None, "reveal": reveal}
        if piece and found["file"] != self._game_file:
            row_index = max(piece.item.index, 0)
            return {"area": "design", "component": piece.component.id, "row": row_index, "reveal": reveal}
        return {"area": None, "component": None, "row": None, "reveal": reveal}


def _column(found: JsonObject, component: Component, row: Row) -> int | None:
    for index, column in enumerate(component.table.columns):
        place = row.place_of(column)
        if found["cell"] and place.cell == found["cell"]:
            return index
        if column.name in (row.cell_places or {}) and (place.line, place.column) == (found["line"], found["column"]):
            return index
    return None
