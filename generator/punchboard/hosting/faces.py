"""The faces that lie on the table, each under a name that cannot be guessed and that tells only how it looks."""

import hashlib
import hmac
import io
import math
import threading
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from punchboard import geometry
from punchboard.diagnostics import Problem
from punchboard.game.model import Game, Item
from punchboard.game.seatings import Seating
from punchboard.kit.plan import start_layout
from punchboard.language.colors import INK, WHITE
from punchboard.language.units import Size
from punchboard.layout.face import Face, Shape
from punchboard.layout.fingerprint import Fingerprints
from punchboard.layout.lettering import label
from punchboard.layout.pieces import blank_back, table_sides
from punchboard.layout.supplies import supply_face
from punchboard.pdf.raster import rasterize
from punchboard.playtest.engine.model import Piece
from punchboard.playtest.engine.views import telling_values
from punchboard.setup.arrangement import PieceShape, design_key
from punchboard.text.typesetting import TextStyle
from punchboard.web.messages import JsonObject

WIDTHS = (160, 320, 640, 1280, 2560)
_TALLEST = 4096
_KEPT_PICTURES = 2000
_STAND_IN = Size(63, 88)

drawing = threading.RLock()
"""Only one thread at a time may lay out or draw."""


class Faces:
    """A front is laid out when its picture is asked for. Backs are laid out at once, to see which are alike."""

    def __init__(self, game: Game, seating: Seating, pieces: Iterable[Piece], secret: bytes) -> None:
        self._game, self._seating, self._secret = game, seating, secret
        self.described: dict[str, JsonObject] = {}
        self._drawn_from: dict[str, Item | Face] = {}
        self._fronts: dict[object, str] = {}
        self._backs: dict[int, str] = {}
        self._outlines: dict[str, PieceShape] = {}
        self.picture = lru_cache(_KEPT_PICTURES)(self._picture)
        alike: dict[int, list[type[Piece]]] = defaultdict(list)
        with drawing:
            self.layout = start_layout(game, [seating], game.report(), draft=True)
            for design in dict.fromkeys(piece.__class__ for piece in pieces):
                self.add(design._item, design._label, design._order, telling_values(design))
                alike[design._back].append(design)
            fingerprints = Fingerprints()
            for number, designs in alike.items():
                back = self._common_back([design._item for design in designs], fingerprints)
                self._backs[number] = name = self._name("back", fingerprints.of(back))
                self._drawn_from[name] = back
                self.described.setdefault(name, _described(designs[0]._unseen, PieceShape(back.size, back.shape)))

    def add(self, item: Item, title: str, order: int = 0, values: JsonObject | None = None) -> str:
        """Name a design's front, and return that name."""
        if design_key(item) not in self._fronts:
            self._fronts[design_key(item)] = name = self._name("front", design_key(item))
            self._drawn_from[name] = item
            facts = {"hidden": False, "order": order, "values": _as_json(values or {})}
            self.described[name] = _described(title, self.outline(item)) | facts
        return self._fronts[design_key(item)]

    def add_reverse(self, item: Item) -> str | None:
        """Name the back of a card that is only there to be read, if it has one of its own."""
        component = self._game.components[item.component]
        if component.kind != "card" or not component.back or component.back.source == "front":
            return None
        with drawing:
            if (back := self._sides(item)[1]) is None:
                return None
            name = self._name("reverse", Fingerprints().of(back))
        self._drawn_from[name] = back
        self.described[name] = _described(f"{item.name}, back", self.outline(item)) | {"hidden": False}
        return name

    def front(self, piece: Piece) -> str:
        return self._fronts[design_key(piece._item)]

    def back(self, piece: Piece) -> str:
        return self._backs[piece._back]

    def outline(self, item: Item) -> PieceShape:
        """One piece is measured for its whole component."""
        if item.component not in self._outlines:
            with drawing:
                face = self._sides(item)[0]
            self._outlines[item.component] = PieceShape(Size(*face.size), face.shape)
        return self._outlines[item.component]

    def _name(self, *parts: object) -> str:
        return hmac.new(self._secret, repr(parts).encode(), hashlib.sha256).hexdigest()[:12]

    def _common_back(self, items: list[Item], fingerprints: Fingerprints) -> Face:
        """The rules take these designs to look alike face down. If their printed backs differ, they get a blank one."""
        component, outline = self._game.components[items[0].component], self.outline(items[0])
        blank = blank_back(Face(outline.size, (), outline.shape))
        if not component.back or component.kind == "supply":
            return blank
        first = self._sides(items[0])[1]
        if first is None or (component.back.source == "front" and len(items) > 1):
            return blank
        if self.layout.back_shows_cells(component, items[0]):
            backs = (self._sides(item)[1] for item in items[1:])
            if not all(back and fingerprints.of(back) == fingerprints.of(first) for back in backs):
                return blank
        return first

    def _sides(self, item: Item) -> tuple[Face, Face | None]:
        """A piece that cannot be laid out still has to be played, so it shows its name. `check` says what is wrong."""
        component = self._game.components[item.component]
        try:
            if component.kind == "supply":
                return supply_face(self.layout, component, item), None
            return table_sides(self.layout, component, item, [self._seating])
        except Problem:
            size = component.size or _STAND_IN
            box, style = geometry.Box(0, 0, *size), TextStyle("sans", 14, min_size=4, align="center", valign="middle")
            words = label(self.layout.assets.typesetter, item.name, box.grown(-1), style)
            return Face(size, (Shape(geometry.rectangle(box), WHITE, INK, 0.5), *words), component.shape), None

    def _picture(self, name: str, width: int) -> bytes | None:
        if (source := self._drawn_from.get(name)) is None or width not in WIDTHS:
            return None
        with drawing:
            face = self._sides(source)[0] if isinstance(source, Item) else source
            (image,) = rasterize([face], 25.4 * min(width / face.size.width, _TALLEST / face.size.height))
        image.save(packed := io.BytesIO(), "WEBP", quality=88, method=1)
        return packed.getvalue()


def _as_json(values: JsonObject) -> JsonObject:
    """JSON has no way to write an infinite number, or "not a number"."""
    return {
        name: str(value) if isinstance(value, float) and not math.isfinite(value) else value
        for name, value in values.items()
    }


def _described(name: str, outline: PieceShape) -> JsonObject:
    size = [round(side, 2) for side in outline.size]
    return {"name": name, "hidden": True, "size": size, "shape": outline.shape, "order": 0, "values": {}}
