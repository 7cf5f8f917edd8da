"""A game as a Tabletop Simulator saved object."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import count

from PIL import Image

from punchboard.diagnostics import Report
from punchboard.export.atlases import MAX_SIDE, AtlasGrid, atlas, grid_for, largest_grid
from punchboard.export.manifest import ManifestRow, manifest
from punchboard.export.naming import slug
from punchboard.export.png import label, mounted, png
from punchboard.export.saved_objects import (
    MM_PER_UNIT,
    TALLEST_PILE,
    ObjectStack,
    State,
    arrange,
    as_typed,
    bag,
    book,
    deck,
    die,
    state,
)
from punchboard.export.tabletop import Tabletop
from punchboard.export.tts_deal import dealt_objects
from punchboard.files.writing import OutputFile
from punchboard.game.model import Component, Item
from punchboard.game.sides import Side
from punchboard.kit.plan import Print, Progress
from punchboard.kit.rulebooks import plan_rulebook, write_document
from punchboard.language.units import Size
from punchboard.layout.face import Face
from punchboard.layout.pieces import blank_back
from punchboard.pdf.raster import pixel_size, rasterize
from punchboard.setup.arrangement import design_key

MAX_OBJECTS = 20_000
_MOST_SPOTS = 48
"""One component may take this many spots on the table. One that needs more goes in a bag."""
_CARD_TYPES = {"rect": 0, "hex-flat": 3, "circle": 4}
_TILE_TYPES = {"rect": 0, "hex-flat": 1, "circle": 2}
_CARD_LENGTH, _TILE_WIDTH, _FIGURINE_HEIGHT = 3.06, 2.0, 2.0
"""In the table's units, at scale 1. A tile's width is its shorter side, or a hexagon's from point to point."""
_THUMBNAIL = 256

Spots = Generator[OutputFile, None, list[ObjectStack]]


class TtsExport:
    """`address` gives the URL of an image from its file's name. With `deal`, the game's setup is dealt."""

    def __init__(
        self, top: Tabletop, deal: bool, dpi: int, address: Callable[[str], str], report: Report, progress: Progress
    ) -> None:
        self.top, self.deal = top, deal and top.has_setup
        self.dpi, self.address, self.report, self.progress = dpi, address, report, progress
        self._lines: list[ManifestRow] = []
        self._keys = count(1)
        self._written: set[str] = set()
        self._states: dict[tuple[str, int, int], State] = {}
        self._extras: list[ObjectStack] = []
        """These are never dealt: dice, the rulebook, and cards that carry on another's text."""
        self._rulebook = _rulebook(top, report)
        if top.has_setup and not deal:
            message = "the setup is not dealt, since it depends on how many play"
            report.note("not-dealt", message, top.game.place, "choose a number with --players")

    def files(self) -> Iterator[OutputFile]:
        game, designs, groups = self.top.kit.game, self.top.designs, []
        for component in sorted(designs, key=lambda component: component.kind != "board"):
            make = self._deck if component.kind == "card" else self._pieces
            groups.append((yield from make(component, designs[component])))
        self._add_dice()
        if self._rulebook:
            yield self._rulebook
            self._extras.append(book(f"{game.title}: rules", self.address(self._rulebook.name)))
        objects = dealt_objects(self.top, self._states, self._extras) if self.deal else arrange([*groups, self._extras])
        placed = [{"GUID": f"{0xB00000 + at:06x}", **own} for at, own in enumerate(objects)]
        name, saved = slug(game.name), {"SaveName": as_typed(game.title), "ObjectStates": placed}
        yield manifest(self._lines)
        yield OutputFile(f"{name}.png", _thumbnail(next(iter(designs.values()))[0].front))
        yield OutputFile(f"{name}.json", json.dumps(saved, indent=1).encode())

    def _add_dice(self) -> None:
        for item, sides in self.top.dice():
            if made := die(self.top.name_of(item), sides, item.side.color if item.side else None):
                self._extras.append(made)
            else:
                message = f"{label(item)} is left out: Tabletop Simulator has no die with {sides} sides"
                self.report.note("left-out", message, item.place_of())

    def _description(self, component: Component, item: Item) -> str:
        """Players can search a deck by its rules text."""
        column = component.roles.get("text")
        return as_typed(self.top.tooltip(str(item.values[column.name]), item)) if column else ""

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
        turn = -90 if sideways else _hex_turn(first)
        size, shape = _upright(first, turn).size, _upright(first, turn).shape
        dpi = self._resolution(component, size, MAX_SIDE // 2)
        largest = largest_grid(pixel_size(Size(size.width, max(size)) if shape == "hex-flat" else size, dpi))
        scale = max(size) / MM_PER_UNIT / _CARD_LENGTH
        blank, face_down = blank_back(first), any(made.back for made in prints)
        unique, back = len({made.back for made in prints}) > 1, ""
        if not unique:
            back = yield from self._image(
                f"{component.id} back", [_upright(prints[0].back or blank, turn)], AtlasGrid(1, 1), dpi
            )
        shared: State = {"SidewaysCard": sideways, "HideWhenFaceDown": True}
        if sideways:
            shared["AltLookAngle"] = {"x": 0, "y": 180, "z": 90}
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
                card = state("Card", self.top.name_of(made.item), scale, turn, **own)
                card["Description"] = self._description(component, made.item)
                decks[made.item.side, made.item.continuation > 0] += [card] * made.copies
                if not made.item.continuation:
                    self._states[design_key(made.item)] = card
        spots: list[ObjectStack] = []
        for (side, continued), cards in decks.items():
            title = f"{component.title} ({side})" if side else component.title
            title += ", continued" if continued else ""
            stack = ObjectStack([deck(title, cards, face_down)], _on_table(first))
            (self._extras if continued else spots).append(stack)
        return spots

    def _pieces(self, component: Component, prints: Sequence[Print]) -> Spots:
        """Boards are tiles too, since only a tile's size at scale 1 is known whatever its proportions."""
        first = prints[0].front
        turn, dpi = _hex_turn(first), self._resolution(component, first.size, MAX_SIDE)
        # A tile with no back of its own must still be a secret when it lies face down.
        blank = blank_back(first) if component.kind == "tile" or self.top.may_be_hidden(component) else None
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
            piece = self._states[design_key(made.item)] = self._piece(
                component, made, *map(self.address, (front, back))
            )
            piles.append([piece] * made.copies)
        if len(piles) > _MOST_SPOTS:
            return [bag(component.title, [piece for pile in piles for piece in pile])]
        spots = []
        for pile in piles:
            if len(pile) > TALLEST_PILE:
                spots.append(bag(pile[0]["Nickname"], pile))
            elif component.kind == "standee":
                spots += [ObjectStack([piece], Size(*[max(_on_table(first))] * 2)) for piece in pile]
            else:
                spots.append(ObjectStack(pile, _on_table(first)))
        return spots

    def _piece(self, component: Component, made: Print, front: str, back: str) -> State:
        face, size, name = made.front, _on_table(made.front), self.top.name_of(made.item)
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
    """Cards there are portrait and hexagons flat at the top, so an image is turned, and its object turned back."""
    return mounted(face, face.size.turned(), face.shape.replace("hex", "hex-flat"), -turn) if turn else face


def _on_table(face: Face) -> Size:
    return Size(face.size.width / MM_PER_UNIT, face.size.height / MM_PER_UNIT)


def _rulebook(top: Tabletop, report: Report) -> OutputFile | None:
    """A rulebook with errors does not hold up the pieces. It is named by its content, as the images are."""
    if not top.whole:
        return None
    found = Report()
    rulebook = plan_rulebook(top.kit, found)
    if found.failed:
        hint = "punchboard rulebook shows what is wrong with it"
        report.warn("left-out", "the rulebook is left out, since it has errors", top.game.place, hint)
    if found.failed or not rulebook:
        return None
    made = write_document("rulebook", rulebook)
    return OutputFile(f"rulebook-{hashlib.sha256(made.data).hexdigest()[:12]}.pdf", made.data, made.pages)


def _thumbnail(face: Face) -> bytes:
    dpi = _THUMBNAIL * 25.4 / max(face.size)
    (image,) = rasterize([face], dpi)
    square = Image.new("RGBA", (_THUMBNAIL, _THUMBNAIL))
    square.paste(image, ((_THUMBNAIL - image.width) // 2, (_THUMBNAIL - image.height) // 2))
    return png(square, dpi)
