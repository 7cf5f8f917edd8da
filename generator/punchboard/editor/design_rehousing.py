"""What a layer must take with it when it leaves its containers."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from punchboard.diagnostics import Problem
from punchboard.editor.design_layers import DesignLayer
from punchboard.editor.design_lengths import expression_in, written
from punchboard.layout.settings import CONTAINERS, SETTINGS, STYLE

_FLOW = ("gap", "wrap", "columns", "rows")
_SIZING = ("box", "width", "height", "min_height", "grow")


def rehoused(layer: DesignLayer, container: DesignLayer, box: Sequence[float] | None) -> dict[str, Any]:
    """Give a layer what it got from the containers that it leaves, so that it looks and shows as it did."""
    staying = list(container.outward())
    left = [outer for outer in list(layer.outward())[1:] if outer not in staying]
    if any("for" in outer.entries for outer in left):
        message = "this is part of something that repeats, so it cannot leave on its own"
        raise Problem("cannot-edit", message, hint="press Escape to select what is round it, and move that")
    data, names = layer.data(), dict[str, Any]()
    for outer in left:
        given = outer.settings()
        data |= {key: given[key] for key in STYLE if key in given.keys() - data and _takes(layer, key)}
        names = (given.get("let") or {}) | names
    conditions = [outer.text("if") for outer in reversed(left) if outer.text("if")]
    names = _needed(names, data)
    if box and "for" in data and layer.flows and layer.parent:
        # The turns of a loop need a container to set them side by side.
        around = layer.parent.arranger.settings()
        data = {key: around[key] for key in _FLOW if key in around} | {layer.parent.arrangement: [without_ids(data)]}
    elif _needed(names, [data.get("if"), data.get("for")]):
        # A condition or a loop cannot see the names that are given beside it.
        data = {"group": [without_ids(_sized_for(data, "group", filling=bool(box)))]}
    else:
        data = _sized_for(data, container.arrangement, filling=bool(box))
    if conditions := [*conditions, *filter(None, [data.get("if")])]:
        data["if"] = conditions[0] if len(conditions) == 1 else " and ".join(f"({_bare(each)})" for each in conditions)
    if names:
        data["let"] = names | (data.get("let") or {})
    if box and len(box) > 4:
        data["rotate"] = written(box[4])
    return data | ({"box": [written(amount) for amount in box[:4]]} if box else {})


def _takes(layer: DesignLayer, key: str) -> bool:
    """A picture or an icon heeds only its own `align` and `valign`, and not those of its containers."""
    own_only = key in ("align", "valign") and layer.kind != "text" and not layer.holds
    return key in SETTINGS.get(layer.kind, STYLE) and not own_only and not (layer.kind == "qr" and key == "color")


def _needed(names: Mapping[str, Any], user: Any) -> dict[str, Any]:
    """Keep the names that `user` mentions, and those that they mention in turn. An include may use any."""
    words, kept = repr(user), []
    for name, value in reversed(list(names.items())):
        if "'include':" in words or re.search(rf"\b{re.escape(name)}\b", words):
            words += repr(value)
            kept.append(name)
    return {name: value for name, value in names.items() if name in kept}


def _sized_for(data: dict[str, Any], arrangement: str, filling: bool) -> dict[str, Any]:
    """Drop the sizes that a new box replaces. In a row or column, what had a box keeps its size along the flow."""
    if filling:
        return {key: value for key, value in data.items() if key not in _SIZING}
    if arrangement == "group" or "box" not in data:
        return data
    box, kept = data["box"], {key: value for key, value in data.items() if key != "box"}
    if isinstance(box, list) and len(box) == 4 and "text" not in data:
        return kept | ({"width": box[2]} if arrangement == "row" else {"height": box[3]})
    return kept


def _bare(condition: str) -> str:
    return expression_in(condition) or condition


def without_ids(element: Any) -> Any:
    if isinstance(element, list):
        return [without_ids(child) for child in element]
    if not isinstance(element, dict):
        return element
    return {key: without_ids(value) if key in CONTAINERS else value for key, value in element.items() if key != "id"}
