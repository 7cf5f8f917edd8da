"""The picture that stands for a supply, such as a die or a cube, in a rulebook and on a virtual table."""

from punchboard import geometry
from punchboard.game.model import Component, Item
from punchboard.geometry import Box
from punchboard.language.units import Size
from punchboard.language.values import show
from punchboard.layout.face import Face, Shape
from punchboard.layout.layout_pass import LayoutPass
from punchboard.layout.lettering import draw_icon

_CHIP = Box(0, 0, 16, 16)


def supply_face(layout: LayoutPass, component: Component, item: Item) -> Face:
    """A supply has no face, so its picture is a disc with its icon."""
    column_roles = layout.assets.column_roles(component)
    cells = {role: show(item.values[name]) for role, name in column_roles.roles.items()}
    words = [word for word in f"{item.name} {component.id}".lower().split() if word.isalnum()]
    colors = (column_roles.as_color(word) for word in [cells.get("color", ""), *words] if word.isalpha() or "#" in word)
    color = item.side.color if item.side else next(filter(None, colors), column_roles.color)
    icons = layout.assets.icons
    icon = icons.find(cells.get("icon") or icons.guess(f"{component.id} {item.name}")) or icons.require("cube")
    marks = Shape(geometry.ellipse(_CHIP), color), draw_icon(icon, _CHIP.grown(-3), color.ink())
    return Face(Size(_CHIP.width, _CHIP.height), marks, "circle")
