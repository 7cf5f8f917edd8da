"""Turning each part, in the box that it was given, into marks on a face."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from punchboard import geometry
from punchboard.diagnostics import Problem, quote
from punchboard.geometry import IDENTITY, Box
from punchboard.language.colors import BLACK, Color
from punchboard.language.units import MM_PER_PT
from punchboard.layout.art_drawing import draw_art, panel_outline
from punchboard.layout.face import Drawn, Group, Lettering, Shape, walk
from punchboard.layout.lettering import draw_arc, draw_line
from punchboard.layout.measuring import Squeeze, arrange, type_size
from punchboard.layout.parts import Part, texts_in
from punchboard.layout.proofing import Proof, Writing
from punchboard.layout.shadows import shadow_of
from punchboard.layout.shapes import paint, radii, shape_path
from punchboard.text.arcs import fit_arc
from punchboard.text.lines import TextBlock, fit, place
from punchboard.text.typesetting import TextStyle, Typesetter

_TOUCHING = 0.06
_MOST_KEPT = 50
_BOTTOM = attrgetter("bottom")
_FLAG = Color(0.9, 0, 0.45)


class Drawer:
    """Draws one face. `scale` takes the template's measures to the piece's."""

    def __init__(self, typesetter: Typesetter, proof: Proof, trim: Box, bleed: float, scale: float) -> None:
        self.typesetter, self.proof, self.trim, self.bleed, self.scale = typesetter, proof, trim, bleed, scale
        self.upright = self.to_face = geometry.shift(0, 0, scale) if scale != 1 else IDENTITY
        self.opaque = True
        self.overrun = False
        """This is true inside a container whose overrun is already reported."""

    def draw(self, part: Part, box: Box, squeeze: Squeeze) -> list[Drawn]:
        """A shared part is drawn once, but proofread against what lies under it on each face."""
        if part.drawn is None or self.overrun:
            return self._turned(part, box, squeeze)
        proof = self.proof
        key = box, squeeze, self.to_face, self.to_face is self.upright, self.opaque, self.trim, self.bleed, proof.shape
        if key in part.drawn:
            marks, grounds, lines = part.drawn[key]
            for ground in grounds:
                proof.painted(*ground)
            for line in lines:
                proof.written(line)
            return list(marks)
        findings, painted, written = proof.findings, len(proof.grounds), len(proof.lines)
        marks = self._turned(part, box, squeeze)
        if proof.findings == findings and len(part.drawn) < _MOST_KEPT:
            part.drawn[key] = tuple(marks), proof.grounds[painted:], proof.lines[written:]
        return list(marks)

    def _turned(self, part: Part, box: Box, squeeze: Squeeze) -> list[Drawn]:
        values = part.values
        if "rotate" not in values and "opacity" not in values:
            return self._draw(part, box, squeeze)
        turn, opacity = geometry.rotation(values.get("rotate", 0), box.center), values.get("opacity", 1)
        outer = self.to_face, self.opaque
        if values.get("rotate"):
            self.to_face = turn.then(self.to_face)
        self.opaque = self.opaque and opacity == 1
        marks = self._draw(part, box, squeeze)
        self.to_face, self.opaque = outer
        return [Group(tuple(marks), turn, opacity=opacity)]

    def _draw(self, part: Part, box: Box, squeeze: Squeeze) -> list[Drawn]:
        kind, values = part.element.kind, part.values
        if kind == "shape":
            try:
                return self._shape(part, box)
            except Problem as problem:
                self.proof.report.add(problem.at(part.element.place).diagnostic)
                return []
        marks = self._fill(part, box, values.get("fill")) if "fill" in values else []
        inner = box.inset(*values["padding"]) if "padding" in values else box
        if part.passage:
            marks += self._text(part, inner, squeeze)
        elif part.children:
            inside = self._container(part, inner, squeeze)
            marks += self._clipped(part, box, inside) if values.get("clip") else inside
        elif part.content and min(inner.width, inner.height) > 0:
            marks += draw_art(self, part, inner)
        if "stroke" in values:
            marks += _stroke(panel_outline(part, box), values)
        return marks

    def on_face(self, box: Box) -> Box:
        if self.to_face is IDENTITY:
            return box
        return self.to_face.box_around(box)

    def edges(self, box: Box) -> tuple[bool, ...]:
        """Say whether its left, top, right and bottom lie on the cut, and so must carry on into the bleed."""
        if not self.bleed or self.to_face is not self.upright:
            return (False,) * 4
        gaps = box.x, box.y, self.trim.right - box.right, self.trim.bottom - box.bottom
        return tuple(-self.bleed < gap < _TOUCHING for gap in gaps)

    def _fill(self, part: Part, box: Box, fill: Any) -> list[Drawn]:
        if not (color := paint(fill, box)):
            return []
        if part.values.get("mask"):
            return [Shape(panel_outline(part, box), color)]
        corners, edges = radii(part.values, box), self.edges(box)
        rounded = corners if isinstance(corners, tuple) else (0,) * 4
        # An edge between round corners stays where it is: moving it would move them.
        bleeds = [edge and not (rounded[at - 1] or rounded[at]) for at, edge in enumerate(edges)]
        reach = [-(self.bleed + _TOUCHING) if edge else 0.0 for edge in bleeds]
        self.painted(part, box, color, covers=not any(rounded) or max(rounded) < min(box.width, box.height) / 4)
        return [Shape(geometry.rectangle(box.inset(*reach), corners), color)]

    def painted(self, part: Part, box: Box, color: object, covers: bool) -> None:
        solid = color if isinstance(color, Color) and color.alpha == 1 and self.opaque else None
        covers = covers and solid is not None and self.to_face is self.upright
        self.proof.painted(self.on_face(box), solid, part.element if covers else None)

    def _shape(self, part: Part, box: Box) -> list[Drawn]:
        values, name, inset = part.values, part.values["shape"], part.values.get("inset", 0)
        if name == "line" or not ("fill" in values or "fill" in part.element.computed):
            values = {
                "stroke": values.get("fill") if isinstance(values.get("fill"), Color) else BLACK,
                **values,
                "fill": None,
            }
        if name == "outline" and self.proof.shape != "rect":
            path = geometry.outline(self.proof.shape, self.trim, -inset)
            filled = geometry.outline(self.proof.shape, self.trim, self.bleed) if inset <= 0 else path
            box = self.trim.grown(-inset)
        else:
            box = (self.trim if name == "outline" else box).grown(-inset)
            if min(box.width, box.height) < 0 and name != "line":
                return []
            path = filled = shape_path("rect" if name == "outline" else name, values, box)
            if name in ("rect", "outline"):
                return self._fill(part, box, values.get("fill")) + _stroke(path, values)
        marks: list[Drawn] = []
        if color := paint(values.get("fill"), geometry.bounds(path)):
            plain = name in ("circle", "ellipse", "outline", "hex", "hex-flat")
            self.painted(part, geometry.bounds(path), color if plain else None, covers=False)
            marks.append(Shape(filled, color))
        return marks + _stroke(path, values, rounded=name != "line" or "dash" not in values)

    def _container(self, part: Part, box: Box, squeeze: Squeeze) -> list[Drawn]:
        boxes, squeeze, excess = arrange(part, box, squeeze)
        marks: list[Drawn] = []
        outer = self.overrun
        if excess and not outer:
            longest = max(texts_in([part]), key=lambda text: len(text.content), default=part)
            size = type_size(longest, squeeze) * self.scale
            self.proof.overflow(longest.element, longest.content, size, f"{excess * self.scale:.1f} mm more is needed")
            self.overrun = True
        for child, inner in boxes:
            if part.element.kind == "table" and child in part.children:
                marks += self._table_row(part, child, inner)
            else:
                marks += self.draw(child, inner, squeeze)
        self.overrun = outer
        return marks + _flag(box) if excess else marks

    def _clipped(self, part: Part, box: Box, marks: list[Drawn]) -> list[Drawn]:
        """Text is left whole: a clip must not be a way to lose a word."""
        words: list[Drawn] = []
        others: list[Drawn] = []
        for mark in marks:
            if any(isinstance(leaf, Lettering) for leaf, _ in walk((mark,))):
                words.append(mark)
            else:
                others.append(mark)
        return [Group(tuple(others), clip=geometry.rectangle(box, radii(part.values, box))), *words]

    def _table_row(self, table: Part, row: Part, box: Box) -> list[Drawn]:
        index, header = table.children.index(row), bool(table.values.get("header"))
        body_row = index - 1 if header else index
        striped = body_row > 0 and body_row % 2 == 1
        marks = self._fill(row, box, row.values.get("fill") or (table.values.get("stripe") if striped else None))
        if header and index == 0 and "fill" not in row.values:
            marks.append(Shape(geometry.polyline(box.corners[2:]), None, row.style.color))
        return marks + _stroke(geometry.rectangle(box), row.values)

    def _text(self, part: Part, box: Box, squeeze: Squeeze) -> list[Drawn]:
        assert part.passage
        size = type_size(part, squeeze)
        radius = part.values["arc"].of(box.width) if "arc" in part.values else 0
        plain = part.passage.plain
        marks, sound = self._arc(part, box, size, radius) if radius else self._lines(part, box, size, plain)
        if part.style.shadow:
            marks = shadow_of(marks, part.style) + marks
        if not plain and (emoji := part.passage.uncolored()):
            self.proof.uncolored(emoji, part.element, part.content)
        if not plain and (missing := part.passage.missing()):
            self.proof.missing_characters(missing, part.element, part.content)
            sound = False
        return marks if sound else marks + _flag(box)

    def _arc(self, part: Part, box: Box, size: float, radius: float) -> tuple[list[Drawn], bool]:
        """Draw text round a circle, and say whether it is sound."""
        assert part.passage
        style = part.style
        arc = fit_arc(part.passage, style, size, radius, box)
        self._sized(part, arc.size)
        spare = (box.height - arc.bounds.height) * {"top": 0, "middle": 0.5, "bottom": 1}[style.valign]
        placement = geometry.shift(box.center[0], box.y + spare - arc.bounds.y)
        sound = arc.fits(box.width, box.height)
        if not sound and not self.overrun:
            needed = f"{arc.bounds.width * self.scale:.1f} x {arc.bounds.height * self.scale:.1f} mm"
            cause = "its arc needs a larger radius" if arc.closed else f"its arc needs {needed}"
            self.proof.overflow(part.element, part.content, arc.size * self.scale, cause)
        elif not self.overrun:
            to_face = placement.then(self.to_face)
            for letter in arc.letters:
                corners = tuple(to_face.apply(*corner) for corner in letter.corners)
                ink = geometry.box_around(corners)
                self.proof.written(Writing(ink, _bare_color(style), part.content, part.element))
                sound &= self.proof.holds(ink, corners, part.content, part.element)
        return draw_arc(arc, style, placement), sound

    def _sized(self, part: Part, size: float) -> None:
        if part.style.same_size:
            self.proof.sizes[part.element] = min(size, self.proof.sizes.get(part.element, size))

    def _lines(self, part: Part, box: Box, size: float, plain: bool) -> tuple[list[Drawn], bool]:
        """Draw text in straight lines, and say whether it is sound."""
        assert part.passage
        style = part.style
        block = None if style.notches else part.blocks.get((size, box.width))
        if block is None or not block.fits(box.width, box.height, style.max_lines):
            block = fit(part.passage, style, size, box.width, box.height)
        self._sized(part, block.size)
        sound = not block.lines or block.fits(box.width, box.height, style.max_lines)
        if not sound and not self.overrun:
            self.proof.overflow(part.element, part.content, block.size * self.scale, self._cause(part, block, box))
        marks: list[Drawn] = []
        em, lines = block.size * MM_PER_PT, place(block, style, box)
        if plain and not style.outline:
            marks += [Lettering(x, y, block.size, style.color, tuple(runs), gap) for runs, x, y, _, gap in lines]
        else:
            marks += [mark for line in lines for mark in draw_line(line, block.size, style)]
        if sound and not self.overrun:
            color = _bare_color(style)
            square = self.to_face is self.upright or abs(self.to_face.a * self.to_face.b) < 1e-9
            solid = self.opaque and style.color.alpha == 1 and square
            tall = part.passage.cap_height * em
            for line in lines:
                below = max(map(_BOTTOM, line.runs), default=0) * em if line is lines[-1] else 0
                ink = Box(line.x, line.y - tall, line.width, tall + below)
                turned = None if self.to_face is self.upright else tuple(self.to_face.apply(*at) for at in ink.corners)
                ink = self.on_face(ink)
                runs = line.runs if solid else ()
                self.proof.written(Writing(ink, color, part.content, part.element, runs))
                sound &= self.proof.holds(ink, turned, part.content, part.element)
        return marks, sound

    def _cause(self, part: Part, block: TextBlock, box: Box) -> str:
        if block.width > box.width + 1e-6:
            widest = max(block.lines, key=lambda line: line.width)
            word = "".join(run.text for run in widest.runs)
            return f"{quote(word, 30)} is {(block.width - box.width) * self.scale:.1f} mm too wide"
        if block.ink_height > box.height + 1e-6:
            return f"{(block.ink_height - box.height) * self.scale:.1f} mm more height is needed"
        return f"it takes {len(block.lines)} lines, and max_lines is {part.style.max_lines}"


def _bare_color(style: TextStyle) -> Color | None:
    """Return the text's colour, or None if an outline or a shadow sets it off from whatever is behind it."""
    return None if style.outline or style.shadow else style.color


def _stroke(path: geometry.Path, values: Mapping[str, Any], rounded: bool = False) -> list[Drawn]:
    color, width = values.get("stroke"), values.get("stroke_width", 0.25)
    if not (color and color.alpha and width):
        return []
    return [Shape(path, None, color, width, values.get("dash", ()), rounded=rounded)]


def _flag(box: Box) -> list[Drawn]:
    """Draw the pink box that marks a fault under `--draft`."""
    return [Shape(geometry.rectangle(box), _FLAG._replace(alpha=0.12), _FLAG, 0.4, (1.2, 0.8))]
