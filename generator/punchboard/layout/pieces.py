"""What is printed for one piece of any kind."""

from collections.abc import Sequence
from typing import NamedTuple

from punchboard import geometry
from punchboard.diagnostics import Problem, Report
from punchboard.game.contents import item_scope, kit_contents
from punchboard.game.model import Component, Game, Item
from punchboard.game.seatings import Seating
from punchboard.language.colors import Color
from punchboard.language.units import Size
from punchboard.layout.face import Face, Shape
from punchboard.layout.layout_pass import LayoutPass


class Footprint(NamedTuple):
    """The paper that a piece takes."""

    shape: str
    size: Size
    two_sided: bool


def footprint(game: Game, component: Component, seatings: Sequence[Seating]) -> Footprint:
    if component.kind == "box":
        from punchboard.layout.folded.boxes import box_net

        return Footprint("rect", box_net(game, component, seatings).size, False)
    if component.kind == "standee":
        from punchboard.layout.folded.standees import strip_size

        return Footprint("rect", strip_size(component.size), False)
    return Footprint(component.shape, component.size, _has_backs(game, component, seatings))


def _has_backs(game: Game, component: Component, seatings: Sequence[Seating]) -> bool:
    """Say whether any piece has a back. Where a column names the back, every row may leave it blank."""
    if component.back is None:
        return False
    scope, stocks = game.printed_scope(seatings), kit_contents(game, component, seatings, Report())
    try:
        names = (component.back.render(item_scope(item, scope)) for item, _ in stocks)
        return any(name.strip().lower() not in ("", "none") for name in names)
    except Problem:
        return True  # The name depends on something that only a face can see, so assume a back.


def printed_sides(
    layout: LayoutPass, component: Component, item: Item, seatings: Sequence[Seating]
) -> tuple[Face, Face | None]:
    """Lay out what goes on the front of the paper, and on its back."""
    if component.kind == "box":
        from punchboard.layout.folded.boxes import box_net, draw_net

        return draw_net(layout, component, item, box_net(layout.game, component, seatings)), None
    if component.kind == "standee":
        from punchboard.layout.folded.standees import standee_strip

        return standee_strip(layout, component, item), None
    return table_sides(layout, component, item, seatings)


def table_sides(
    layout: LayoutPass, component: Component, item: Item, seatings: Sequence[Seating]
) -> tuple[Face, Face | None]:
    """Lay out the front and back as players see them, once the piece is cut out and folded."""
    layout.sides[item] = _table_sides(layout, component, item, seatings)
    return layout.sides[item]


def pictured_sides(
    layout: LayoutPass, component: Component, item: Item, seatings: Sequence[Seating]
) -> tuple[Face, Face | None]:
    """Return the sides for a document to show, which need not be laid out again if the kit has printed them."""
    return layout.sides.get(item) or table_sides(layout, component, item, seatings)


def _table_sides(
    layout: LayoutPass, component: Component, item: Item, seatings: Sequence[Seating]
) -> tuple[Face, Face | None]:
    if component.kind == "board":
        from punchboard.layout.boards.face import board_face

        front = board_face(layout, component, item)
        return front, front if component.back and component.back.source == "front" else layout.back(component, item)
    if component.kind == "box":
        from punchboard.layout.folded.boxes import box_net, box_sides

        return box_sides(layout, component, item, box_net(layout.game, component, seatings))
    if component.kind == "standee":
        from punchboard.layout.folded.standees import standee_sides

        return standee_sides(layout, component, item)
    return layout.front(component, item), layout.back(component, item)


def blank_back(front: Face) -> Face:
    """Make the back of a piece that has none."""
    trim = geometry.Box(0, 0, *front.size)
    ground = Shape(geometry.rectangle(trim.grown(1)), Color(0.2, 0.24, 0.31))
    border = Shape(geometry.outline(front.shape, trim, -min(front.size) / 14), None, Color(0.55, 0.6, 0.68), 0.5)
    return Face(front.size, (ground, border), front.shape)
