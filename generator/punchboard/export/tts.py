"""A game as a Tabletop Simulator saved object."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import count

from PIL import Image

from punchboard import geometry
from punchboard.diagnostics import Problem, Report
from punchboard.export.atlases import MAX_SIDE, AtlasGrid, atlas, grid_for, largest_grid
from punchboard.export.manifest import ManifestRow, manifest
from punchboard.export.naming import slug
from punchboard.export.png import Designs, label, mounted, png
from punchboard.export.saved_objects import MM_PER_UNIT, ObjectStack, State, arrange, as_typed, state
from punchboard.files.writing import OutputFile
from punchboard.game.model import Component, Game, Item
from punchboard.game.printed_text import printed_text
from punchboard.game.sides import Side
from punchboard.kit.plan import Print, Progress
from punchboard.language.colors import Color
from punchboard.language.units import Size
from punchboard.layout.face import Face, Shape
from punchboard.pdf.raster import pixel_size, rasterize
from punchboard.text.markup import plain_text

MAX_OBJECTS = 20_000
_TALLEST_PILE = 8
_MOST_SPOTS = 48
"""For one component. More of them, or taller piles, go in a bag."""
_CARD_TYPES = {"rect": 0, "hex-flat": 3, "circle": 4}
_TILE_TYPES = {"rect": 0, "hex-flat": 1, "circle": 2}
_CARD_LENGTH, _TILE_WIDTH, _FIGURINE_HEIGHT, _BAG_WIDTH = 3.06, 2.0, 2.0, 3.0
"""In the table's units, at scale 1. A tile's width is its shorter side, or a hexagon's from point to point."""
_THUMBNAIL = 256

Spots = Generator[OutputFile, None, list[ObjectStack]]


def for_the_table(designs: Designs, report: Report) -> Designs:
    chosen = {}
    for component, prints in designs.items():
        played = [made for made in prints if not made.item.is_spare]
        if component.kind == "box":
            report.note("left-out", f"{component.id} is left out: a virtual table needs no box", component.place)
        elif played:
            chosen[component] = played
        if len(played) < len(prints):
            message = f"the blank spares of {component.id} are left out: they would be shuffled into the game"
            report.note("left-out", message, component.place)
    if (pieces := sum(made.copies for prints in chosen.values() for made in prints)) > MAX_OBJECTS:
        message = f"there are {pieces:,} pieces; the most for Tabletop Simulator is {MAX_OBJECTS:,}"
        raise Problem("too-large", message, hint="choose some with --only")
    return chosen


class TtsExport:
    """`address` gives the URL of an image from its file's name."""

    def __init__(self, dpi: int, address: Callable[[str], str], report: Report, progress: Progress) -> None:
        self.dpi, self.address, self.report, self.progress = dpi, address, report, progress
        self._lines: list[ManifestRow] = []
        self._keys = count(1)
        self._written: set[str] = set()

    def files(self, game: Game, designs: Designs) -> Iterator[OutputFile]:
        groups, self._game, self._scope = [], game, game.printed_scope(game.seatings)
        for component in sorted(designs, key=lambda component: component.kind != "board"):
            make = self._deck if component.kind == "card" else self._pieces
            groups.append((yield from make(component, designs[component])))
        placed = [{"GUID": f"{0xB00000 + at:06x}", **own} for at, own in enumerate(arrange(groups))]
        name, saved = slug(game.name), {"SaveName": as_typed(game.title), "ObjectStates": placed}
        yield manifest(self._lines)
        yield OutputFile(f"{name}.png", _thumbnail(next(iter(designs.values()))[0].front))
        yield OutputFile(f"{name}.json", json.dumps(saved, indent=1).encode())

    def _tooltip(self, text: str, item: Item) -> str:
        return _plain(printed_text(self._game, text, self._scope, item))

    def _description(self, component: Component, item: Item) -> str:
        """Players can search a deck by its rules text."""
        column = component.roles.get("text")
        return as_typed(self._tooltip(str(item.values[column.name]), item)) if column else ""

    def _resolution(self, component: Component, size: Size, most: int) -> float:
        dpi = min(self.dpi, most * 25.4 / max(size))
        if dpi < self.dpi:
            message = f"{component.id} is drawn at {int(dpi)} dpi, to keep its images within {MAX_SIDE} pixels"
            self.report.note("reduced", message, component.place)
        return dpi

    def _image(self, stem: str, faces: Sequence[Face], grid: AtlasGrid, dpi: float) -> Generator[OutputFile, None, str]:
        made = atlas(stem, faces, grid, dpi)
        if made.name not in self._written:
            self._written.add(made.name)
            yield made
        return made.name

    def _list(self, component: Component, made: Print, front: str, back: str, grid: AtlasGrid, cell: int) -> None:
        design: ManifestRow = {"component": component.id, "name": label(made.item), "count": made.copies}
        self._lines.append({**design, "front": front, "back": back, **grid._asdict(), "cell": cell + 1})

    def _deck(self, component: Component, prints: Sequence[Print]) -> Spots:
        first = prints[0].front
        sideways = first.shape == "rect" and first.size.width > first.size.height
        turn = 90 if sideways else _hex_turn(first)
        size, shape = _upright(first, turn).size, _upright(first, turn).shape
        dpi = self._resolution(component, size, MAX_SIDE // 2)
        largest = largest_grid(pixel_size(Size(size.width, max(size)) if shape == "hex-flat" else size, dpi))
        scale = max(size) / MM_PER_UNIT / _CARD_LENGTH
        blank, face_down = _blank(first), any(made.back for made in prints)
        unique, back = len({made.back for made in prints}) > 1, ""
        if not unique:
            back = yield from self._image(
                f"{component.id} back", [_upright(prints[0].back or blank, turn)], AtlasGrid(1, 1), dpi
            )
        shared: State = {"SidewaysCard": sideways, "HideWhenFaceDown": True}
        # Cards that only carry on another's text lie in a stack of their own, so that they are never dealt.
        decks: dict[tuple[Side | None, bool], list[State]] = defaultdict(list)
        capacity = largest.columns * largest.rows
        for start in range(0, len(prints), capacity):
            self.progress(f"Drawing {component.id}", start, len(prints))
            some, key = prints[start : start + capacity], next(self._keys)
            grid = grid_for(len(some), largest)
            front = yield from self._image(component.id, [_upright(made.front, turn) for made in some], grid, dpi)
            if unique:
                backs = [_upright(made.back or blank, turn) for made in some]
                back = yield from self._image(f"{component.id} backs", backs, grid, dpi)
            sheet = {
                "FaceURL": self.address(front),
                "BackURL": self.address(back),
                "NumWidth": grid.columns,
                "NumHeight": grid.rows,
                # Others see the back of a card in a hand, as at a real table, so no cell is set aside to hide it.
                "BackIsHidden": True,
                "UniqueBack": unique,
                "Type": _CARD_TYPES[shape],
            }
            for cell, made in enumerate(some):
                self._list(component, made, front, back, grid, cell)
                own = {"CardID": key * 100 + cell, "CustomDeck": {str(key): sheet}, "Hands": True, **shared}
                card = state("Card", self._tooltip(label(made.item), made.item), scale, turn, **own)
                stack = made.item.side, made.item.continuation > 0
                decks[stack] += [card | {"Description": self._description(component, made.item)}] * made.copies
        spots = []
        for (side, continued), cards in decks.items():
            used = {key: sheet for card in cards for key, sheet in card["CustomDeck"].items()}
            listed = {"DeckIDs": [card["CardID"] for card in cards], "CustomDeck": used, "ContainedObjects": cards}
            title = f"{component.title} ({side})" if side else component.title
            title += ", continued" if continued else ""
            deck = state("DeckCustom", title, scale, turn, face_down, **listed, **shared)
            spots.append(ObjectStack([deck if len(cards) > 1 else cards[0] | {"Name": "CardCustom"}], _on_table(first)))
        return spots

    def _pieces(self, component: Component, prints: Sequence[Print]) -> Spots:
        """Boards are tiles too, since only a tile's size at scale 1 is known whatever its proportions."""
        first = prints[0].front
        turn, dpi = _hex_turn(first), self._resolution(component, first.size, MAX_SIDE)
        # A tile with no back of its own must still be a secret when it lies face down.
        blank = _blank(first) if component.kind == "tile" else None
        images: dict[Face, str] = {}
        piles = []
        for done, made in enumerate(prints):
            self.progress(f"Drawing {component.id}", done, len(prints))
            sides = made.front, made.back or blank or made.front
            for face, stem in zip(sides, (label(made.item), "back"), strict=True):
                if face not in images:
                    images[face] = yield from self._image(
                        f"{component.id} {stem}", [_upright(face, turn)], AtlasGrid(1, 1), dpi
                    )
            front, back = (images[face] for face in sides)
            self._list(component, made, front, back, AtlasGrid(1, 1), 0)
            piles.append([self._piece(component, made, self.address(front), self.address(back))] * made.copies)
        if len(piles) > _MOST_SPOTS:
            return [_bag(component.title, [piece for pile in piles for piece in pile])]
        spots = []
        for pile in piles:
            if len(pile) > _TALLEST_PILE:
                spots.append(_bag(pile[0]["Nickname"], pile))
            elif component.kind == "standee":
                spots += [ObjectStack([piece], Size(*[max(_on_table(first))] * 2)) for piece in pile]
            else:
                spots.append(ObjectStack(pile, _on_table(first)))
        return spots

    def _piece(self, component: Component, made: Print, front: str, back: str) -> State:
        face, size, name = made.front, _on_table(made.front), self._tooltip(label(made.item), made.item)
        image: State = {"ImageURL": front, "ImageSecondaryURL": back, "ImageScalar": 1, "WidthScale": 0}
        more: State = {"CustomImage": image, "Description": self._description(component, made.item)}
        if component.kind == "standee":
            return state("Figurine_Custom", name, size.height / _FIGURINE_HEIGHT, **more)
        shape, stackable = _upright(face, _hex_turn(face)).shape, component.kind == "token"
        image["CustomTile"] = {"Type": _TILE_TYPES[shape], "Thickness": 0.1, "Stackable": stackable, "Stretch": True}
        width = min(size) if shape == "rect" else max(size)
        return state("Custom_Tile", name, width / _TILE_WIDTH, _hex_turn(face), **more)


def _hex_turn(face: Face) -> int:
    return 30 if face.shape == "hex" else 0


def _upright(face: Face, turn: int) -> Face:
    """Cards there are portrait and hexagons flat at the top, so the image is turned left and its object turned back."""
    return mounted(face, face.size.turned(), face.shape.replace("hex", "hex-flat"), -turn) if turn else face


def _on_table(face: Face) -> Size:
    return Size(face.size.width / MM_PER_UNIT, face.size.height / MM_PER_UNIT)


def _blank(front: Face) -> Face:
    """The back of a piece that has none."""
    trim = geometry.Box(0, 0, *front.size)
    ground = Shape(geometry.rectangle(trim.grown(1)), Color(0.2, 0.24, 0.31))
    border = Shape(geometry.outline(front.shape, trim, -min(front.size) / 14), None, Color(0.55, 0.6, 0.68), 0.5)
    return Face(front.size, (ground, border), front.shape)


def _bag(name: str, pieces: Sequence[State]) -> ObjectStack:
    return ObjectStack([state("Bag", name, ContainedObjects=pieces)], Size(_BAG_WIDTH, _BAG_WIDTH))


def _plain(text: str) -> str:
    """Without markup, and with each icon's name as a word."""
    return re.sub(r"(?<!\w):([^\W\d_][\w-]*):", r"\1", plain_text(text))


def _thumbnail(face: Face) -> bytes:
    dpi = _THUMBNAIL * 25.4 / max(face.size)
    (image,) = rasterize([face], dpi)
    square = Image.new("RGBA", (_THUMBNAIL, _THUMBNAIL))
    square.paste(image, ((_THUMBNAIL - image.width) // 2, (_THUMBNAIL - image.height) // 2))
    return png(square, dpi)
