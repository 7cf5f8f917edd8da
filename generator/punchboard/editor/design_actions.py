"""What a designer does to layers, as changes to a draft. Each action returns the addresses to select afterwards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from punchboard.diagnostics import Problem
from punchboard.editor.design_checks import check_element, check_own_key
from punchboard.editor.design_draft import TemplateDraft
from punchboard.editor.design_layers import Address, DesignLayer
from punchboard.editor.design_lengths import expression_in, lengthened, turned, written
from punchboard.editor.design_rehousing import rehoused, without_ids
from punchboard.language.units import parse_length
from punchboard.layout.elements import INCLUDE_KEYS
from punchboard.layout.keys import Colors
from punchboard.layout.settings import SETTINGS

Numbers = Sequence[float]


@dataclass(frozen=True)
class Drag:
    """One layer's part in a drag. Lengths are millimetres of the template, from the corner of its container."""

    at: Address
    box: Numbers
    """This is its x, y, width and height before the drag, on the piece in view."""
    by: Numbers
    """This much is added to each of those."""
    within: Numbers
    """This is the width and height of its container, to which percentages refer."""
    angle: float = 0
    turn: float = 0


def place(draft: TemplateDraft, drags: Sequence[Drag]) -> list[Address]:
    for drag in drags:
        layer = draft.layers.at(drag.at)
        values = _dragged(draft, layer, drag) if any(abs(amount) >= 0.005 for amount in drag.by) else {}
        if drag.turn:
            angle = turned(layer.text("rotate"), drag.turn, drag.angle)
            values["rotate"] = (
                None if angle == "0" and len(layer.mentions) == 1 and not _inherited(draft, layer) else angle
            )
        if values:
            draft.set(drag.at, values)
    return [drag.at for drag in drags]


def _inherited(draft: TemplateDraft, layer: DesignLayer) -> bool:
    return layer.home.file != draft.top


def _dragged(draft: TemplateDraft, layer: DesignLayer, drag: Drag) -> dict[str, Any]:
    data, after = layer.settings(), [now + more for now, more in zip(drag.box, drag.by, strict=True)]
    if layer.flows:
        sides = zip(("width", "height"), drag.by[2:], drag.within, after[2:], strict=True)
        return {key: _side(layer.text(key), by, whole, size) for key, by, whole, size in sides if abs(by) >= 0.005}
    if data.get("shape") == "outline":
        return {"inset": lengthened(layer.text("inset") or "0", -(drag.by[2] or drag.by[3]) / 2, 0)}
    if isinstance(data.get("points"), list):
        return {"points": [_dragged_point(point, drag) for point in data["points"]]}
    box = data.get("box")
    if isinstance(box, str):
        inside = expression_in(box)
        if "{{" not in box:
            box = [part.strip() for part in box.split(",")]
        elif inside and any("for" in outer.entries for outer in layer.outward()):
            box = [f"{{{{ ({inside})[{index}] }}}}" for index in range(4)]
        else:
            draft.note("Its box was worked out for each piece. It is now the same on all of them.")
    elif box is None and not (data.get("width") or data.get("height")):
        box = ["0", "0", "100%", "100%"]
    if not isinstance(box, list) or len(box) != 4:
        return {"box": [written(amount) for amount in after]}
    return {"box": [lengthened(*each) for each in zip(map(str, box), drag.by, [*drag.within] * 2, strict=True)]}


def _side(text: str, by: float, whole: float, size: float) -> str:
    """An expression may leave a size blank, and a size of 0 lets a part grow, so neither can be added to."""
    return lengthened(text, by, whole) if text not in ("", "0") and "{{" not in text else written(size)


def _dragged_point(point: Any, drag: Drag) -> Any:
    """For a shape with points, the drag's box is the one round those points, measured from the shape's own box."""
    if not isinstance(point, list) or len(point) != 2:
        return point
    moved = []
    for axis, text in enumerate(map(str, point)):
        start, size, whole = drag.box[axis], drag.box[axis + 2], drag.within[axis]
        along = (parse_length(text).of(whole) - start) / size if size and "{{" not in text else 0
        moved.append(lengthened(text, drag.by[axis] + along * drag.by[axis + 2], whole))
    return moved


def _outermost(addresses: Sequence[Address]) -> list[Address]:
    """Sort addresses in drawing order, without those that lie inside another."""
    if () in addresses:
        raise Problem("cannot-edit", "this cannot be done to the whole design", hint="select an element")
    return sorted({at for at in addresses if not any(at[:depth] in addresses for depth in range(len(at)))})


def add(draft: TemplateDraft, to: Address, elements: Sequence[Mapping[str, Any]], colors: Colors) -> list[Address]:
    added = [(*to[:-1], to[-1] + offset) for offset in range(len(elements))]
    for address, element in zip(added, elements, strict=True):
        check_element(element, draft.layers.at(to[:-1]).arrangement, colors)
        draft.insert(address, element)
    return added


def delete(draft: TemplateDraft, addresses: Sequence[Address]) -> list[Address]:
    for address in reversed(_outermost(addresses)):
        draft.remove(address)
    return []


def duplicate(draft: TemplateDraft, addresses: Sequence[Address]) -> list[Address]:
    """Each copy goes just in front of its original. One with a box is set off from it, so that both show."""
    made = []
    for followed in [draft.follow(address) for address in _outermost(addresses)]:
        layer = draft.layers.at(tuple(followed))
        copy = without_ids(layer.data())
        if isinstance(box := copy.get("box"), list):
            copy["box"] = [*(lengthened(str(part), 2, 0) for part in box[:2]), *box[2:]]
        on_top = len(followed) == 1 and _inherited(draft, layer)  # This spares a copy of the whole look.
        address = (len(draft.layers.root.children),) if on_top else (*followed[:-1], followed[-1] + 1)
        draft.insert(address, copy)
        made.append(draft.follow(address))
    return [tuple(address) for address in made]


def copies(draft: TemplateDraft, addresses: Sequence[Address]) -> list[dict[str, Any]]:
    """Spell layers so that they can be pasted into any design."""
    return [without_ids(draft.layers.at(address).data()) for address in addresses]


def move(draft: TemplateDraft, boxes: Mapping[Address, Numbers | None], to: Address) -> list[Address]:
    """Move layers to just before the one at `to`. One that changes container takes the box given, or else flows.

    A box may have a fifth number, which is the angle that keeps the layer turned as it was.
    """
    slot, moved = draft.follow(to), []
    for followed, box in [(draft.follow(address), boxes[address]) for address in _outermost(list(boxes))]:
        layer, container = draft.layers.at(tuple(followed)), draft.layers.at(tuple(slot[:-1]))
        if (container.arrangement == "table") != (layer.parent is not None and layer.parent.arrangement == "table"):
            raise Problem(
                "cannot-edit", "a table holds its own rows and nothing else", hint="move a cell, or the table"
            )
        old, leaving = layer.data(), layer.parent is not container
        new = rehoused(layer, container, box) if leaving or box else old
        # The room that a freed part filled is kept, so that its neighbours stay where they are.
        stretched = box and layer.flows and layer.text("grow") not in ("", "0") and "for" not in old
        space: dict[str, Any] = {key: old[key] for key in ("if", "grow", "min_height") if key in old} | {"group": []}
        address = draft.move(layer.address, tuple(slot), space if stretched else None)
        if _kind_of(new) != _kind_of(old):
            draft.insert(address, new)
            draft.remove((*address[:-1], address[-1] + 1))
        elif changes := {key: new.get(key) for key in old | new if new.get(key) != old.get(key)}:
            draft.set(address, changes)
        moved.append(draft.follow(address))
        slot[:] = [*address[:-1], address[-1] + 1]
    return [tuple(address) for address in moved]


def _kind_of(element: Mapping[str, Any]) -> str:
    return next((key for key in element if key in (*SETTINGS, "include")), "")


def set_key(draft: TemplateDraft, addresses: Sequence[Address], key: str, value: Any, colors: Colors) -> list[Address]:
    """Set one key of each layer, or with no layers one of the template's own keys, such as `style.font`."""
    if not addresses:
        if value is not None:
            check_own_key(key, value, colors)
        draft.set_key(tuple(key.split(".", 1)), value)
    for address in addresses:
        layer = draft.layers.at(address)
        own = "" if key == layer.kind and value is None else value  # An element without its kind would be no element.
        if key == "id":
            _check_id(draft, layer, own)
        elif own is not None and key not in INCLUDE_KEYS:
            kind = "group" if layer.kind == "include" else layer.kind
            blank = {"shape": "rect"}.get(kind, [] if layer.holds else "x")
            check_element({kind: blank, key: own}, "group", colors)
        draft.set(address, {key: own})
    return list(addresses)


def _check_id(draft: TemplateDraft, layer: DesignLayer, name: Any) -> None:
    if _inherited(draft, layer):
        raise Problem("cannot-edit", "this name belongs to the look", hint="duplicate the element, and name the copy")
    taken = {other.id for other in draft.layers.root.walk() if other is not layer} | set(draft.layers.inherited_ids)
    if name is not None and (not isinstance(name, str) or name in taken - {layer.id}):
        raise Problem("cannot-edit", "another element has this name", hint="choose a different one")


def wrap(draft: TemplateDraft, boxes: Mapping[Address, Numbers | None], container: Mapping[str, Any]) -> list[Address]:
    """Put layers into a new, empty container, which takes the place of the one in front."""
    addresses = _outermost(list(boxes))
    spot = (*addresses[-1][:-1], addresses[-1][-1] + 1)
    followed = [draft.follow(address) for address in addresses]
    draft.insert(spot, container)
    made = draft.follow(spot)
    move(draft, {tuple(now): boxes[was] for now, was in zip(followed, addresses, strict=True)}, (*spot, 0))
    return [tuple(made)]
