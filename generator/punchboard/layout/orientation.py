"""`orientation:`, by which some of a deck's fronts are drawn on their side."""

from punchboard.diagnostics import Problem, quote
from punchboard.game.contents import item_scope
from punchboard.game.model import Component, Item
from punchboard.geometry import Transform
from punchboard.language.expressions import Scope
from punchboard.language.translated import untranslated
from punchboard.language.units import Size
from punchboard.layout.face import Face, Group

_IS_WIDE = {"portrait": False, "vertical": False, "landscape": True, "horizontal": True}


def lies_on_its_side(component: Component, item: Item, scope: Scope) -> bool:
    """Tell whether the row asks for the other orientation than that of the component's size."""
    choice, size = component.settings.get("orientation"), component.size
    if choice is None or item.is_spare:
        return False
    word = untranslated(choice.render, item_scope(item, scope)).strip()
    if word and word.lower() not in _IS_WIDE:
        place = item.place_of(choice.name) if choice.name in item.values else choice.place
        hint = "write portrait or landscape, or leave it empty"
        raise Problem("bad-value", f"{quote(item.name, 40)}: {quote(word)} is not an orientation", place, hint)
    can_turn = component.shape == "rect" and size.width != size.height
    return bool(word) and can_turn and _IS_WIDE[word.lower()] != (size.width > size.height)


def onto_piece(drawn: Size) -> Transform:
    """The drawing's top goes to the piece's left edge, so that a player turns the card clockwise to read it."""
    return Transform(0, -1, 1, 0, 0, drawn.width)


def turned(face: Face) -> Face:
    turn = onto_piece(face.size)
    boxes = tuple(turn.box_around(box) for box in face.text_boxes)
    return Face(face.size.turned(), (Group(face.marks, turn),), face.shape, face.bleed, boxes)
