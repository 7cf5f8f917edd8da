"""Which element drew where on a face. The map lies beside the `Face`, so it is no part of the fingerprint."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from punchboard import geometry
from punchboard.geometry import Box, Transform
from punchboard.language.expressions import Scope
from punchboard.layout.drawing import Drawer
from punchboard.layout.face import Drawn, Face
from punchboard.layout.layout_pass import LayoutPass
from punchboard.layout.measuring import Squeeze
from punchboard.layout.orientation import onto_piece
from punchboard.layout.parts import Part
from punchboard.layout.proofing import Proof
from punchboard.layout.templates import Template


@dataclass(eq=False)
class Placed:
    """One part, and the box that it was given. An element with a loop is placed once for each turn."""

    part: Part
    box: Box
    """This is in the template's measures, before the part's own rotation."""
    to_face: Transform
    """This takes `box` to the face, through the template's scale and the rotations of the containers round it."""
    children: list["Placed"] = field(default_factory=list)

    @property
    def inner(self) -> Box:
        """Its children's boxes are measured from this box."""
        values = self.part.values
        return self.box.inset(*values["padding"]) if "padding" in values else self.box

    @property
    def turned_to_face(self) -> Transform:
        """This is `to_face` with the part's own rotation too."""
        return geometry.rotation(self.part.values.get("rotate", 0), self.box.center).then(self.to_face)

    def walk(self) -> Iterator["Placed"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass
class ElementMap:
    template: Template
    root: Placed | None = None
    """There is no root if the template failed as a whole."""
    face: Face | None = None
    """This is the face that was drawn, until it is turned on its side."""


class _MappingDrawer(Drawer):
    def __init__(self, found: ElementMap, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._found = found
        self._open: list[Placed] = []

    def _record(self, part: Part, box: Box) -> Placed:
        placed = Placed(part, box, self.to_face)
        if not self._open:
            self._found.root = placed
        elif self._open[-1].part.element.kind == "table" and part not in self._open[-1].part.children:
            self._open[-1].children[-1].children.append(placed)  # A table draws each row, and then that row's cells.
        else:
            self._open[-1].children.append(placed)
        return placed

    def draw(self, part: Part, box: Box, squeeze: Squeeze) -> list[Drawn]:
        self._open.append(self._record(part, box))
        marks = super().draw(part, box, squeeze)
        self._open.pop()
        return marks

    def _table_row(self, table: Part, row: Part, box: Box) -> list[Drawn]:
        self._record(row, box)
        return super()._table_row(table, row, box)


class MappingPass(LayoutPass):
    """A layout pass that adds to `maps` a map of each face that it lays out. A face that it reuses adds none."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.maps: list[ElementMap] = []

    def _face(self, template: Template, scope: Scope, proof: Proof, bleed: float) -> Face:
        self.maps.append(found := ElementMap(template))
        found.face = super()._face(template, scope, proof, bleed)
        return found.face

    def _on_its_side(self, face: Face) -> Face:
        if self.maps and (found := self.maps[-1]).face is face:
            found.face, waiting = None, [found.root] if found.root else []
            for placed in waiting:
                placed.to_face = placed.to_face.then(onto_piece(face.size))
                waiting += placed.children
        return super()._on_its_side(face)

    def _drawer(self, proof: Proof, trim: Box, bleed: float, scale: float) -> Drawer:
        return _MappingDrawer(self.maps[-1], self.assets.typesetter, proof, trim, bleed, scale)
