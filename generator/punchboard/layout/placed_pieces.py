"""`picture(...)` in a template: another piece of the game, drawn small on this one."""

from collections.abc import Callable
from dataclasses import dataclass, field

from punchboard import geometry
from punchboard.art.pictures import Artwork, Gallery
from punchboard.diagnostics import Problem, quote
from punchboard.game.model import Component, Game, Item
from punchboard.geometry import Box
from punchboard.language.colors import WHITE, Color
from punchboard.language.values import show
from punchboard.layout.face import Drawn, Face, Group, Shape
from punchboard.zones.model import as_zone, select

LayOut = Callable[[Component, Item, bool], Face | None]
"""This lays out a piece's front, or its back if told so."""

MOST_NESTED = 2
_EDGE = Color(0.45, 0.45, 0.48)


@dataclass(frozen=True)
class PieceArt(Artwork):
    """An image element measures and places this as it does a picture file, and then draws the face."""

    face: Face | None = field(default=None, compare=False)


class PiecePictures:
    def __init__(self, game: Game, gallery: Gallery, lay_out: LayOut) -> None:
        self.game, self.gallery, self.lay_out = game, gallery, lay_out
        self._made: dict[tuple[Item, bool], PieceArt] = {}

    def picture(self, what: object, /, *conditions: object, back: object = False, **filters: object) -> str:
        """Return a name by which an image element finds the first piece that matches."""
        pieces = select(as_zone(what), conditions, filters)
        if not (pieces and isinstance(item := pieces[0], Item)):
            hint = "name a component and one of its pieces, as in picture(fruit, name='Quince')"
            raise Problem("no-match", f"no piece of {quote(show(what))} matches", hint=hint)
        if (item, bool(back)) not in self._made:
            self._made[item, bool(back)] = self._art(item, bool(back))
        art = self._made[item, bool(back)]
        self.gallery.provide(art)
        return art.name

    def _art(self, item: Item, back: bool) -> PieceArt:
        component = self.game.components[item.component]
        if component.kind in ("board", "box", "supply"):
            hint = "choose a card, tile, token or standee"
            raise Problem("bad-value", f"a template cannot show a {component.kind}", hint=hint)
        if not (face := self.lay_out(component, item, back)):
            raise Problem("bad-value", f"{quote(item.name)} has no back", hint=f"give {component.id} a back:")
        name = f"{'back' if back else 'front'} of {component.id} {item.index} {item.id} {item.side or ''}".strip()
        corner = min(face.size) / 20 / face.size.width if component.kind == "card" else 0
        return PieceArt(name, name, face.size.width / face.size.height, corner_radius=corner, face=face)


def draw_piece(art: PieceArt, box: Box) -> list[Drawn]:
    """Draw the piece in a box of its own shape, as it looks when cut out."""
    assert art.face
    whole, onto = Box(0, 0, *art.face.size), geometry.shift(box.x, box.y, box.width / art.face.size.width)
    outline = geometry.outline(art.face.shape, whole)
    if art.face.shape == "rect":
        outline = geometry.rectangle(whole, art.corner_radius * whole.width)
    edge = geometry.transformed(outline, onto)
    return [Shape(edge, WHITE), Group((art.face,), onto, outline), Shape(edge, None, _EDGE, 0.15)]
