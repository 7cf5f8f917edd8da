"""The flat shapes that fold into boxes and wrappers. Geometry only, in mm."""

import math
from typing import NamedTuple

from punchboard import geometry
from punchboard.geometry import Box, Point
from punchboard.language.units import Size

Edge = tuple[Point, Point]

PLAY = Size(1.5, 1.0)
"""This is added to the size of what goes inside, for the paper's own thickness and for hand cutting."""
DEPTH_PLAY = 1.0
SHALLOWEST_BOX = 6.0
_SHALLOWEST_SPINE = 2.5
"""Two creases closer than this cannot be made by hand, so a thinner wrapper has one."""
_FLAP, _TUCK, _NOTCH = 10.0, 15.0, 9.0


class NetPanel(NamedTuple):
    role: str
    """A `front`, `back`, `wall` or `lid` panel shows once folded, and a `flap` or `glue` panel does not."""
    outline: tuple[Point, ...]
    hinge: Edge | None = None
    """The hinge is the edge that it shares with the panel it folds from."""
    angle: float = 0
    """Its picture is turned clockwise by this many degrees, to be upright once folded."""

    @property
    def box(self) -> Box:
        return geometry.box_around(self.outline)


class Net(NamedTuple):
    size: Size
    panels: tuple[NetPanel, ...]
    waste: Box | None = None
    """This part of the paper is cut away, and so has room for a note."""

    def panel(self, role: str) -> NetPanel:
        return next(panel for panel in self.panels if panel.role == role)

    @property
    def folds(self) -> list[Edge]:
        return [panel.hinge for panel in self.panels if panel.hinge]

    @property
    def cuts(self) -> list[Edge]:
        def key(edge: Edge) -> frozenset[Point]:
            return frozenset((round(x, 6), round(y, 6)) for x, y in edge)

        folds = set(map(key, self.folds))
        edges = (zip(p.outline, p.outline[1:] + p.outline[:1], strict=True) for p in self.panels)
        return [edge for some in edges for edge in some if key(edge) not in folds]


def _hinged(role: str, parent: Box, side: str, reach: float, taper: float = 0, angle: float = 0) -> NetPanel:
    """Make a panel along one side of another, narrowing by `taper` at each of its far corners."""
    at = ("top", "right", "bottom", "left").index(side)
    (x1, y1), (x2, y2) = hinge = parent.corners[at], parent.corners[(at + 1) % 4]
    length = math.dist(*hinge)
    dx, dy, taper = (x2 - x1) / length, (y2 - y1) / length, min(taper, length / 4)
    far = (
        (x1 + dy * reach + dx * taper, y1 - dx * reach + dy * taper),
        (x2 + dy * reach - dx * taper, y2 - dx * reach - dy * taper),
    )
    return NetPanel(role, (hinge[0], *far, hinge[1]), hinge, angle)


def tuck_box(held: Size, stack: float) -> Net:
    """A tuck box is a glued tube with a glued floor. The lid hangs from the back and tucks in behind the front."""
    width, height = held.width + PLAY.width, held.height + PLAY.height
    depth = max(stack + DEPTH_PLAY, SHALLOWEST_BOX)
    tuck, tab, dust = min(_TUCK, height / 3), min(_FLAP, depth - 1), min(depth, _TUCK, width / 2 - 1)
    back = NetPanel("back", Box(tab, tuck + depth, width, height).corners)
    left = _hinged("wall", back.box, "right", depth, angle=90)
    front = _hinged("front", left.box, "right", width)
    right = _hinged("wall", front.box, "right", depth, angle=90)
    lid = _hinged("lid", back.box, "top", depth, angle=180)
    panels = (
        back,
        left,
        _notched(front),
        right,
        lid,
        _hinged("lid", front.box, "bottom", depth),
        _hinged("flap", lid.box, "top", tuck, taper=4),
        _hinged("glue", back.box, "left", tab, taper=3, angle=-90),
        _hinged("glue", back.box, "bottom", depth - 1, taper=2),
        *(_hinged("flap", wall.box, side, dust, taper=2.5) for wall in (left, right) for side in ("top", "bottom")),
    )
    waste = Box(front.box.x, 0, width, tuck + depth).grown(-2)
    return Net(Size(right.box.right, back.box.bottom + depth), panels, waste)


def _notched(front: NetPanel) -> NetPanel:
    """Cut a notch for a thumb out of the panel's top edge."""
    box = front.box
    radius = min(_NOTCH, box.width / 6, box.height / 8)
    turns = (math.pi * step / 24 for step in range(25))
    bite = ((box.center[0] - radius * math.cos(turn), box.y + radius * 0.7 * math.sin(turn)) for turn in turns)
    return front._replace(outline=(box.corners[0], *bite, *box.corners[1:]))


def wrapper(held: Size, stack: float) -> Net:
    """A wrapper is a pocket that needs no glue: the back folds up behind the cards, and two flaps fold round it."""
    flat = stack + DEPTH_PLAY < _SHALLOWEST_SPINE
    depth = 0 if flat else stack + DEPTH_PLAY
    bulge = stack if flat else 0
    width, height = held.width + PLAY.width + bulge, held.height + PLAY.height + bulge
    flap = min(_FLAP, width / 3)
    front = NetPanel("front", Box(flap + depth, 0, width, height).corners)
    panels = [front]
    for side, role, angle in ("left", "wall", 90), ("right", "wall", 90), ("bottom", "lid", 0):
        if depth:
            panels.append(_hinged(role, front.box, side, depth, angle=angle))
        last = panels[-1].box if depth else front.box
        if side == "bottom":
            panels.append(_hinged("back", last, side, height, angle=180))
        else:
            panels.append(_hinged("flap", last, side, flap, taper=3))
    return Net(Size(width + 2 * (flap + depth), 2 * height + depth), tuple(panels))
