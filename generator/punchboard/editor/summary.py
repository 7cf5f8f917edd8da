"""What the page always has in view: the game's components, their counts, and its problems."""

from punchboard.preview.state import PreviewState
from punchboard.web.messages import JsonObject


def summary(shown: PreviewState) -> JsonObject:
    state, snapshot = shown.as_json(), shown.snapshot
    inspection = state["inspection"] or {}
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
    return {
        "revision": state["edition"],
        "title": state["title"],
        "components": components,
        "pieces": sum(each["pieces"] for each in components),
        "sheets": inspection.get("sheets"),
        "problems": state["broken"] if state["behind"] else inspection.get("findings", state["broken"]),
        "behind": state["behind"],
        "checking": state["checking"],
    }
