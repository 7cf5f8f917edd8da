"""`anatomy(...)`: a piece with numbered pointers to the elements of its template, and a list that explains them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from punchboard import geometry
from punchboard.art.badges import lettered
from punchboard.diagnostics import Problem, Report, nearest, quote, suggest
from punchboard.game.model import Item
from punchboard.geometry import Box
from punchboard.language.colors import WHITE, Color
from punchboard.language.units import Size
from punchboard.language.values import show
from punchboard.layout.element_map import MappingPass, Placed
from punchboard.layout.face import Shape
from punchboard.layout.pieces import table_sides
from punchboard.rulebook.blocks import Block, Blocks, Figure, Listing
from punchboard.rulebook.exhibits import Exhibits
from punchboard.rulebook.theme import Theme

_LONGEST_SIDE = 72
"""The piece is this many mm long on the page unless its width is given, so that its small print can be read."""


class Anatomist:
    def __init__(self, exhibits: Exhibits, theme: Theme) -> None:
        self.exhibits, self.color = exhibits, theme.accent.readable()

    def anatomy(
        self,
        what: object,
        notes: object = None,
        /,
        *conditions: object,
        caption: object = "",
        width: object = None,
        wide: object = False,
        back: object = False,
        **filters: object,
    ) -> Blocks:
        exhibits, place = self.exhibits, self.exhibits.place
        if not (isinstance(notes, dict) and notes):
            hint = "write anatomy(fruit, {'name': 'What it is called', 'text': 'What it does'})"
            raise Problem("bad-value", "anatomy needs a piece, then element ids with their explanations", hint=hint)
        item = exhibits.chosen(what, conditions, filters)[0]
        piece = exhibits.picture(item, caption=caption, width=width, wide=wide, back=back)
        drawn = self._boxes(item, bool(back), piece.size)
        for name in (show(name) for name in notes if show(name) not in drawn):
            hint = suggest(name, list(drawn), "ids") if drawn else "give the elements an id: in the piece's template"
            if drawn and not nearest(name, list(drawn)):
                hint = f"{hint}; a part whose cell is empty is not drawn, so you may need another piece"
            raise Problem("no-match", f"nothing with the id {quote(name)} is drawn on {quote(item.name)}", hint=hint)
        disc = max(piece.size) / 14
        margin = geometry.shift(disc * 1.6, 0)
        size = Size(piece.size.width + disc * 3.2, piece.size.height)
        boxes = [drawn[show(name)].grown(disc * 0.08) for name in notes]
        pointed = replace(
            piece,
            size=size,
            faces=tuple(face._replace(transform=face.transform.then(margin)) for face in piece.faces),
            usual_width=piece.usual_width and size.width * min(2, _LONGEST_SIDE / max(piece.size)),
            overlay=tuple(_pointers([box._replace(x=box.x + disc * 1.6) for box in boxes], size, disc, self.color)),
        )
        lines = (exhibits.words(note, item) for note in notes.values())
        items: list[list[Block]] = [[line] if line else [] for line in lines]
        return Blocks([Figure([pointed], place, wide=bool(wide), explained=True), Listing(items, 1, place)])

    def _boxes(self, item: Item, back: bool, size: Size) -> dict[str, Box]:
        """Find where each element with an id lies on the face. One that a loop repeats is boxed as a whole."""
        layout = self.exhibits.layout
        component, mapping = layout.game.components[item.component], MappingPass(layout.assets, layout.scope, Report())
        if component.kind in ("board", "box", "standee") and not back:
            table_sides(mapping, component, item, self.exhibits.seatings)
            maps = [each for each in mapping.maps if each.face and each.face.size == size][:1]
        elif component.kind != "supply":
            lay_out = mapping.back if back else mapping.front
            lay_out(component, item)
            maps = mapping.maps[-1:]
        else:
            maps = []
        corners: dict[str, list[geometry.Point]] = {}
        for placed in (placed for each in maps if each.root for placed in _showing(each.root)):
            if name := placed.part.element.id:
                turn = placed.turned_to_face
                corners.setdefault(name, []).extend(turn.apply(*corner) for corner in placed.box.corners)
        return {name: geometry.box_around(points) for name, points in corners.items()}


def _showing(placed: Placed) -> Iterator[Placed]:
    """Yield the part and those within it, but not a text or picture that came out empty."""
    part = placed.part
    if placed.box.width > 0 and placed.box.height > 0 and (part.content or part.children or not part.element.content):
        yield placed
    for child in placed.children:
        yield from _showing(child)


def _pointers(boxes: Sequence[Box], size: Size, disc: float, color: Color) -> Iterator[Shape]:
    """Draw a ring round each box, and a line from it to a numbered disc in the nearer margin."""
    sides: dict[bool, list[tuple[int, Box]]] = {False: [], True: []}
    for number, box in enumerate(boxes, 1):
        lean = box.center[0] - size.width / 2
        right = lean > 0 if abs(lean) > size.width * 0.02 else len(sides[True]) < len(sides[False])
        sides[right].append((number, box))
    for right, some in sides.items():
        some.sort(key=lambda each: each[1].center[1])
        heights = spread([box.center[1] for _, box in some], disc * 1.15, size.height)
        x = size.width - disc / 2 if right else disc / 2
        for (number, box), y in zip(some, heights, strict=True):
            line = geometry.polyline([(x, y), (box.right if right else box.x, box.center[1])])
            path = (*line, *geometry.rectangle(box, min(disc * 0.15, box.width / 2, box.height / 2)))
            yield Shape(path, None, WHITE, disc * 0.13, rounded=True)
            yield Shape(path, None, color, disc * 0.06, rounded=True)
            plate = Box(x - disc / 2, y - disc / 2, disc, disc)
            yield Shape(geometry.ellipse(plate), color)
            yield Shape(lettered(str(number), plate.grown(-disc * 0.18)), color.ink())


def spread(wanted: Sequence[float], pitch: float, length: float) -> list[float]:
    """Move ascending positions until they are `pitch` apart, or as far apart as `length` has room for."""
    pitch, found = min(pitch, length / max(1, len(wanted))), list[float]()
    for at, position in enumerate(wanted):
        least = found[-1] + pitch if found else pitch / 2
        found.append(min(max(position, least), length - pitch * (len(wanted) - at - 0.5)))
    return found
