"""`picture(...)` and `row(...)`: the game's real pieces and its picture files, ready to show."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from punchboard import geometry
from punchboard.art.pictures import Artwork
from punchboard.diagnostics import Place, Problem, Report, listing, quote, suggest
from punchboard.game.boards.model import BoardSpace
from punchboard.game.model import Item
from punchboard.game.printed_text import printed_text
from punchboard.game.seatings import Seating
from punchboard.geometry import Box, Transform
from punchboard.language.colors import Color, parse_color
from punchboard.language.expressions import running
from punchboard.language.sandbox import as_number
from punchboard.language.units import Length, Size
from punchboard.language.values import show
from punchboard.layout.face import Drawn, Face, Picture, Shape
from punchboard.layout.layout_pass import LayoutPass
from punchboard.layout.lettering import label
from punchboard.layout.pieces import pictured_sides
from punchboard.layout.supplies import supply_face
from punchboard.rulebook.blocks import Blocks, Exhibit, Figure, PlacedFace, Prose
from punchboard.rulebook.tags import read_side, read_size
from punchboard.text.markup import Span
from punchboard.text.typesetting import TextStyle
from punchboard.zones.catalog import Catalog
from punchboard.zones.model import BoxedZone, ZoneView, as_zone, select
from punchboard.zones.scope import kit_scope

MAX_PICTURES = 10_000
MAX_IN_ROW = 200
ARROWS = {"->": "→", "=>": "→", "-->": "→", "<-": "←", "<->": "↔"}
_STATED_WIDTH = re.compile(r"""<svg[^>]*?\s(?:width=["']|viewBox=["']0 0 )(\d+(?:\.\d+)?)(?:px)?["' ]""")
_LONGEST_SIDE = 62
"""A piece whose width is not given is at most this many mm long on the page."""
_IMAGE_DPI = 150
_TALLEST_FILE = 65
"""A picture file whose size is not given is at most this many mm tall."""
_SYMBOL_PIXELS = 128
"""A drawing that is no larger than this each way, and roughly square, is taken for a symbol."""


def _gathered(faces: Sequence[PlacedFace], label: str, place: Place) -> Exhibit:
    """Make one picture of the faces, moved so that their top left is the picture's."""
    corners = (
        placed.transform.apply(*corner)
        for placed in faces
        for corner in geometry.corners(placed.face.shape, Box(0, 0, *placed.face.size))
    )
    box = geometry.box_around(corners)
    moved = tuple(placed._replace(transform=placed.transform.then(geometry.shift(-box.x, -box.y))) for placed in faces)
    return Exhibit(Size(box.width, box.height), moved, label, place)


def _moved(faces: Iterable[PlacedFace], transform: Transform) -> list[PlacedFace]:
    return [placed._replace(transform=placed.transform.then(transform)) for placed in faces]


def _standing_on(space: BoardSpace, pieces: Sequence[Exhibit], enlarged: bool = True) -> list[PlacedFace]:
    """Set pieces side by side on a space. Small ones are `enlarged` to be seen, unless they stand on a tile."""
    least = min(space.width, space.height)
    if len(pieces) > 1 and min(pieces[0].size) > 0.8 * least and min(pieces[1].size) < 0.6 * least:
        return _standing_on(space, pieces[:1]) + _standing_on(space, pieces[1:], enlarged=False)
    faces = []
    for at, piece in enumerate(pieces):
        room = Box(0, 0, space.width, space.height).fitted(piece.size.width / piece.size.height)
        fitting = room.width / piece.size.width
        tiles = len(pieces) == 1 and room.width * room.height > 0.98 * space.width * space.height
        scale = min(max(1, 0.6 * fitting * enlarged), fitting * (1 if tiles else 0.96))
        aside = (at - (len(pieces) - 1) / 2) * space.width * 0.5 / len(pieces)
        x, y = space.x + aside - piece.size.width * scale / 2, space.y - piece.size.height * scale / 2
        faces += _moved(piece.faces, geometry.shift(x, y, scale))
    return faces


def _several(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | tuple | range | ZoneView) else [value]


def _natural_width(artwork: Artwork) -> float:
    """Return the width in mm that a picture file has unless it is given one. A column may be narrower."""
    width = _TALLEST_FILE * artwork.aspect
    if artwork.pixels:
        return min(width, artwork.pixels[0] * 25.4 / _IMAGE_DPI)
    stated = _STATED_WIDTH.search(artwork.drawing.markup[:2000]) if artwork.drawing else None
    if stated and 0.7 < artwork.aspect < 1.4 and float(stated[1]) <= _SYMBOL_PIXELS:
        return 15
    return width


class Exhibits:
    def __init__(self, layout: LayoutPass, seatings: Sequence[Seating], report: Report) -> None:
        self.layout, self.seatings, self.report = layout, seatings, report
        self._sides: dict[Item, tuple[Face, Face | None]] = {}
        self._files: dict[object, Face] = {}
        self._count = 0
        self.home = PurePosixPath()
        """This is the Markdown file's folder, within the game's."""

    @property
    def place(self) -> Place:
        """Return the place in the rulebook of the function that is being called."""
        return running()[1] or self.layout.game.place

    def words(self, value: object, item: Item | None = None) -> Prose | None:
        """Read a value as a cell's text, with its markup. `item` is the design that it is about, if any."""
        text = printed_text(self.layout.game, show(value), self.layout.scope, item).strip()
        return Prose(self.layout.assets.typesetter.spans(text), self.place) if text else None

    def of_item(self, item: Item, back: bool = False, upright: bool = True) -> Exhibit:
        """A card that its row turns is shown as it is read or, without `upright`, as it lies in the deck."""
        self._count += 1
        if self._count > MAX_PICTURES:
            raise Problem("too-large", f"the rulebook has over {MAX_PICTURES:,} pictures", hint="show fewer pieces")
        component = self.layout.game.components[item.component]
        if item not in self._sides:
            printed = component.kind != "supply"
            sides = pictured_sides(self.layout, component, item, self.seatings) if printed else None
            self._sides[item] = sides or (supply_face(self.layout, component, item), None)
        if not (face := self._sides[item][back]):
            raise Problem("bad-value", f"{quote(item.name)} has no back", hint=f"give {component.id} a back:")
        if upright:
            face = self.layout.upright(face)
        placed = PlacedFace(face, corner=min(face.size) / 20 if component.kind == "card" else 0)
        usual = None if component.kind == "board" else face.size.width * min(1, _LONGEST_SIDE / max(face.size))
        return Exhibit(face.size, (placed,), component.title if back else item.name, self.place, usual)

    def back_of(self, item: Item) -> Face | None:
        """Return the back of a design, if it has one."""
        if item not in self._sides:
            self.of_item(item)
        return self._sides[item][1]

    def fan(self, items: Sequence[Item]) -> Exhibit:
        """Fan out a few pieces to stand for a whole component, the first one on top."""
        shown = [self.of_item(item, upright=False) for item in items]
        (width, height), faces = shown[0].size, []
        cards = self.layout.game.components[items[0].component].kind == "card"
        for at, exhibit in enumerate(shown[::-1]):
            step = at - (len(shown) - 1) / 2
            spread = geometry.shift(step * width * 0.5, at % 2 * height * -0.3)
            faces += _moved(exhibit.faces, geometry.rotation(step * 13, (width / 2, height * 1.5)) if cards else spread)
        return _gathered(faces, listing(dict.fromkeys(item.name for item in items)), self.place)

    def of_file(self, name: str, place: Place) -> Exhibit:
        gallery = self.layout.assets.gallery
        if "://" in name or name.startswith("data:"):
            raise Problem("missing-file", f"{quote(name, 200)} is not a file of the game", hint=gallery.hint("://"))
        artwork = gallery.find(self._path_to(name))
        if artwork is None:
            self.report.warn("missing-art", f"cannot find the picture {quote(name, 200)}", place, gallery.hint(name))
            return Exhibit(Size(60, 30), (PlacedFace(self._placeholder(name), piece=False),), name, place, 60)
        box = Box(0, 0, 200, 200).fitted(artwork.aspect, at=(0, 0))
        face = self._files.setdefault(artwork, Face(Size(box.width, box.height), (Picture(artwork, box),)))
        return Exhibit(face.size, (PlacedFace(face, piece=False),), name, place, _natural_width(artwork))

    def _path_to(self, name: str) -> str:
        """Follow a path from the Markdown file's folder, unless it names a file from the game's folder too."""
        if not self.home.parts:
            return name
        folder, nearby, leads_out = self.layout.game.folder, str(self.home / name), True
        with suppress(Problem):
            if folder.find(name):
                return name
            leads_out = False
        with suppress(Problem):
            if folder.find(nearby) or leads_out:
                return nearby
        return name

    def _placeholder(self, name: str) -> Face:
        box, grey = Box(0, 0, 60, 30), Color(0.4, 0.4, 0.4)
        style = TextStyle("sans", 9, color=grey, align="center", valign="middle")
        marks: list[Drawn] = [Shape(geometry.rectangle(box.grown(-0.2)), parse_color("#f1f1f1"), grey, 0.2, (1, 1))]
        return Face(Size(60, 30), (*marks, *label(self.layout.assets.typesetter, name, box.grown(-3), style)))

    def chosen(self, what: object, conditions: Sequence[object], filters: Mapping[str, object]) -> list[Item]:
        """Return each copy of the pieces that match. Finding none is an error, since the rulebook has gone stale."""
        game = self.layout.game
        if isinstance(what, str):
            what = self.layout.scope[game.component(what).zone]
        try:
            return self._passing(what, conditions, filters)
        except Problem as problem:
            if problem.diagnostic.code != "no-match" or not isinstance(what, BoxedZone):
                raise
        # An example may show a piece that a kit for fewer players leaves out.
        return self._passing(kit_scope(game, game.seatings, Report())[what.component.zone], conditions, filters)

    def _passing(self, what: object, conditions: Sequence[object], filters: Mapping[str, object]) -> list[Item]:
        zone, found = as_zone(what), Report()
        if not all(isinstance(piece, Item) for piece in zone):
            hint = "name a component; to point out a board's spaces, use mark=['A1', 'B2']"
            raise Problem("bad-value", f"{quote(show(what))} is not a piece", hint=hint)
        components = zone.catalog.components or [self.layout.game.components[piece.component] for piece in zone]
        zone = ZoneView(zone.name, Catalog.of(dict.fromkeys(components), found), [zone.pieces])
        pieces = select(zone, conditions, filters)
        for slip in found:
            raise Problem("no-match", slip.message, hint=slip.hint)
        if not pieces:
            asked = [*map(show, conditions), *(f"{name} {quote(show(value))}" for name, value in filters.items())]
            message = f"{zone.name} has no piece with {listing(asked)}" if asked else f"{zone.name} has no pieces here"
            raise Problem("no-match", message, hint="check the table's rows and their counts, or ask for another piece")
        return pieces

    def picture(
        self,
        what: object,
        /,
        *conditions: object,
        caption: object = "",
        width: object = None,
        wide: object = False,
        align: object = "",
        back: object = False,
        rotate: object = 0,
        pieces: object = None,
        mark: object = (),
        **filters: object,
    ) -> Exhibit:
        if isinstance(what, str) and what not in self.layout.game.components and ("." in what or not filters):
            for name in (*map(show, conditions), *filters):
                hint = suggest(name, ("caption", "width", "wide", "align", "rotate"), "options")
                raise Problem("bad-value", f"a picture file has no option {quote(name)}", hint=hint)
            exhibit, item = self.of_file(what, self.place), None
        else:
            # A released game may have a column called align, and filter by it.
            if align and "align" in self.chosen(what, (), {})[0].values:
                filters, align = {**filters, "align": align}, ""
            item = self.chosen(what, conditions, filters)[0]
            exhibit = self.of_item(item, bool(back))
        if pieces or mark:
            exhibit = self._position(exhibit, item, pieces or {}, mark)
        if degrees := as_number(rotate):
            turned = _gathered(_moved(exhibit.faces, geometry.rotation(degrees)), exhibit.label, exhibit.place)
            rings = tuple(geometry.transformed(ring, turned.faces[0].transform) for ring in exhibit.rings)
            usual = exhibit.usual_width and exhibit.usual_width * turned.size.width / exhibit.size.width
            exhibit = replace(turned, usual_width=usual, rings=rings)
        words = self.words(caption)
        exhibit = replace(exhibit, caption=words, captioned=bool(words), side=read_side(show(align)))
        return replace(exhibit, width=self._width(width), wide=bool(wide))

    def _width(self, width: object) -> Length | None:
        return None if width is None else read_size(show(width))

    def _position(self, exhibit: Exhibit, item: Item | None, pieces: object, mark: object) -> Exhibit:
        """Put pieces on a board's spaces, and rings round those in `mark`."""
        board = self.layout.game.components[item.component].board if item else None
        if not board or not isinstance(pieces, dict):
            hint = "write it as picture(board, pieces={'B2': picture(tokens, player=1)}, mark=['C3'])"
            raise Problem("bad-value", "pieces and mark need a board and the names of its spaces", hint=hint)
        faces = list(exhibit.faces)
        for name, given in pieces.items():
            space = board.space(show(name))
            standing = [given] if isinstance(given, ZoneView) else _several(given)
            shown = [each if isinstance(each, Exhibit) else self.picture(each) for each in standing]
            faces += _standing_on(space, shown)
        spaces = [board.space(show(name)) for name in _several(mark)]
        rings = tuple(geometry.outline(space.shape, space.box) for space in spaces)
        return replace(exhibit, faces=tuple(faces), rings=rings)

    def row(self, *things: object, caption: object = "", width: object = None, wide: object = False) -> Blocks:
        parts: list[Exhibit | Prose] = []
        shown = [each for thing in things for each in _several(thing)]
        if len(shown) > MAX_IN_ROW:
            message = f"this row has {len(shown):,} pictures; the most is {MAX_IN_ROW}"
            raise Problem("too-large", message, hint="designs(...) gives one of each piece")
        for thing in shown:
            if isinstance(thing, Item | Exhibit):
                exhibit = self.of_item(thing) if isinstance(thing, Item) else thing
                parts.append(replace(exhibit, width=exhibit.width or self._width(width)))
            elif arrow := ARROWS.get(show(thing).strip()):
                parts.append(Prose([Span(arrow)], self.place))
            elif words := self.words(thing):
                parts.append(words)
        return Blocks([Figure(parts, self.place, self.words(caption), bool(wide))])
