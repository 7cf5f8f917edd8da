"""The lines along which a machine cuts and folds each piece, where they lie on the sheet."""

from typing import NamedTuple

from punchboard import geometry
from punchboard.game.model import Component
from punchboard.geometry import Box, Path, Point, Transform
from punchboard.kit.plan import Kit
from punchboard.language.units import Size
from punchboard.layout.folded.boxes import box_net
from punchboard.layout.folded.nets import Net
from punchboard.layout.folded.panels import lines
from punchboard.layout.folded.standees import strip_folds, strip_size
from punchboard.sheets.model import Slot

_ROUNDEST = 1 / 8
"""A corner's radius is at most this share of the shorter side, so that a small token keeps its picture."""


class CutLines(NamedTuple):
    """The lines of one piece, measured from its own corner."""

    size: Size
    outline: Path
    folds: Path = ()

    def placement(self, slot: Slot) -> Transform:
        """Return the transform that takes the piece to its slot on the page."""
        corner = geometry.shift(slot.x - self.size.width / 2, slot.y - self.size.height / 2)
        return corner.then(geometry.rotation(slot.angle, (slot.x, slot.y)))


def cut_lines(kit: Kit, component: Component) -> CutLines:
    if component.kind == "box":
        net = box_net(kit.game, component, kit.seatings)
        return CutLines(net.size, geometry.polyline(net_outline(net), closed=True), lines(net.folds))
    if component.kind == "standee":
        size = strip_size(component.size)
        return CutLines(size, geometry.rectangle(Box(0, 0, *size)), lines(strip_folds(component.size)))
    size, trim = component.size, Box(0, 0, *component.size)
    if component.shape == "rect":
        return CutLines(size, geometry.rectangle(trim, min(kit.settings.corner_radius, min(size) * _ROUNDEST)))
    return CutLines(size, geometry.outline(component.shape, trim))


def net_outline(net: Net) -> list[Point]:
    """Join a net's cuts end to end, so that the blade goes round without lifting. They all run clockwise."""

    def rounded(point: Point) -> Point:
        return round(point[0], 4), round(point[1], 4)

    following = {rounded(start): end for start, end in net.cuts}
    points = [net.cuts[0][0]]
    while len(points) < len(following):
        points.append(following[rounded(points[-1])])
    return points
