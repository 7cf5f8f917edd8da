"""What the page always has in view: the game's components, their counts, and its problems with where each leads."""

from punchboard.editor.hints import without_flags
from punchboard.editor.targets import Targets
from punchboard.preview.state import PreviewState
from punchboard.web.messages import JsonObject

MAX_PROBLEMS = 200


class Summary:
    def __init__(self, shown: PreviewState) -> None:
        self._shown = shown
        self._known: tuple[object, JsonObject] = None, {}

    def as_json(self) -> JsonObject:
        state, known = self._shown.as_json(), self._known
        if known[0] != state["version"]:
            self._known = known = state["version"], self._describe(state)
        return known[1]

    def _describe(self, state: JsonObject) -> JsonObject:
        snapshot, inspection = self._shown.snapshot, state["inspection"] or {}
        components = [
            {
                "id": component.id,
                "title": component.title,
                "kind": component.kind,
                "shape": component.shape,
                "size": component.size,
                "file": component.table.file,
                "backs": component.back is not None,
                "rows": len(component.table.rows),
                "pieces": sum(copies for _, copies in stocks),
            }
            for component, stocks in (snapshot.stocks.items() if snapshot else ())
        ]
        checked = [] if state["behind"] else inspection.get("findings", [])
        # What the last save broke is known at once; the full check says the same later, with the pieces concerned.
        found = {(each["message"], each["place"]): each for each in (*state["broken"], *checked)}
        targets = Targets(snapshot)
        listed = [without_flags(each) for each in list(found.values())[:MAX_PROBLEMS]]
        return {
            "revision": state["edition"],
            "title": state["title"],
            "components": components,
            "pieces": sum(stock.copies for stocks in snapshot.stocks.values() for stock in stocks) if snapshot else 0,
            "sheets": inspection.get("sheets"),
            "problems": [{**each, "pieces": len(each["pieces"]), "target": targets.of(each)} for each in listed],
            "errors": sum(each["severity"] == "error" for each in found.values()),
            "warnings": sum(each["severity"] == "warning" for each in found.values()),
            "behind": state["behind"],
            "checking": state["checking"],
        }
