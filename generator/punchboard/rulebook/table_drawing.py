"""The picture of a dealt table: its pieces at one scale, with words and step numbers large enough to read."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from punchboard import geometry
from punchboard.diagnostics import capital
from punchboard.game.model import Item
from punchboard.game.sides import side
from punchboard.geometry import Box, Point
from punchboard.language.colors import INK, WHITE, Color
from punchboard.language.units import MM_PER_PT, Size
from punchboard.layout.face import Drawn, Face, Group, Lettering, Shape, walk
from punchboard.layout.lettering import label
from punchboard.layout.pieces import blank_back
from punchboard.rulebook.blocks import Exhibit, PlacedFace, on_paper
from punchboard.rulebook.exhibits import Exhibits
from punchboard.rulebook.listings import title_of
from punchboard.rulebook.pictures import face_outline
from punchboard.rulebook.theme import Theme
from punchboard.setup.arrangement import (
    Labels,
    PieceShape,
    PileSpot,
    PlacedPiece,
    TableArrangement,
    design_key,
)
from punchboard.setup.example import Example
from punchboard.setup.model import ZonePlan
from punchboard.setup.table_plan import SeatArea
from punchboard.text.typesetting import TextStyle

# These are in mm on the page.
_WIDTH, _HEIGHTS, _MARGIN = 174.0, (60.0, 85.0, 110.0, 135.0), 3.0
_DISC, _LINE, _HEADING, _LONGEST_LINE = 4.0, 2.9, 4.6, 45.0
_LARGEST_SCALE = 0.4
_EDGE = Color(0.4, 0.4, 0.43)


class _Caption(NamedTuple):
    steps: list[int]
    lines: list[str]
    size: Size


class _Fit(NamedTuple):
    scale: float
    arrangement: TableArrangement


class TableDrawing:
    def __init__(self, exhibits: Exhibits, theme: Theme, example: Example) -> None:
        self.exhibits, self.theme, self.example, self.table = exhibits, theme, example, example.table
        self.style = TextStyle("sans", 7.5, min_size=7.5, color=INK, valign="middle", line_height=1, max_lines=1)
        self._shown: dict[object, Exhibit] = {}
        self._outlines: dict[object, PieceShape] = {}
        self._backs: dict[object, PlacedFace] = {}
        self._widths: dict[str, float] = {}
        # A taller picture must earn its room by showing the pieces clearly larger.
        fits = [self._fit(height) for height in _HEIGHTS]
        largest = max(fit.scale for fit in fits)
        self.scale, self.arrangement = next(fit for fit in fits if fit.scale >= 0.88 * largest)

    def _fit(self, height: float) -> _Fit:
        """Shrink the pieces, but not the words, until the table fits in a picture of this height."""
        scale = _LARGEST_SCALE
        for _ in range(10):
            least = Size(_WIDTH / scale, height / scale)
            arrangement = TableArrangement(
                self.example.setup, [self.table], self._outline, least, None, self._labels(scale)
            )
            fit, excess = _Fit(scale, arrangement), arrangement.size.width / least.width
            if excess < 1.001:
                break
            scale /= excess
        return fit

    def _labels(self, scale: float) -> Labels:
        def room(zone: ZonePlan, pile: int, width: float) -> Size:
            size = self._caption(zone, pile, width * scale).size
            return Size((size.width + 2) / scale, (size.height + 2.4) / scale)

        return Labels(room, _HEADING / scale, self.example.left_out)

    def _front(self, piece: Item) -> PlacedFace:
        key = design_key(piece)
        if key not in self._shown:
            self._shown[key] = self.exhibits.of_item(piece, upright=False)
        return self._shown[key].faces[0]

    def _back(self, piece: Item) -> PlacedFace:
        front = self._front(piece)
        back = self.exhibits.back_of(piece)
        if back:
            return front._replace(face=back)
        return self._backs.setdefault(piece.component, front._replace(face=blank_back(front.face)))

    def _outline(self, piece: Item) -> PieceShape:
        """One piece is measured for its whole component, so that cards deep in a deck are never laid out."""
        if piece.component not in self._outlines:
            face = self._front(piece).face
            self._outlines[piece.component] = PieceShape(Size(*face.size), face.shape)
        return self._outlines[piece.component]

    def _words(self, zone: ZonePlan, pile: int) -> str:
        count = 0 if zone.owner == "space" else len(self.table.piles[zone.name][pile])
        title = title_of(zone.home_of, count) if zone.home_of and zone.title == zone.home_of.title else zone.title
        title = capital(title)
        return f"{title}\u00a0×{count}" if count > 1 else title

    def _text(self, text: str, box: Box, weight: int = 400, color: Color = INK, align: str = "left") -> list[Drawn]:
        style = self.style._replace(weight=weight, color=color, align=align)
        return label(self.exhibits.layout.assets.typesetter, text, box, style)

    def _width(self, text: str) -> float:
        if text not in self._widths:
            lines = [mark for mark in self._text(text, Box(0, 0, _LONGEST_LINE, 10)) if isinstance(mark, Lettering)]
            self._widths[text] = sum(run.width * line.size * MM_PER_PT for line in lines for run in line.runs) + 0.2
        return self._widths[text]

    def _caption(self, zone: ZonePlan, pile: int, room: float) -> _Caption:
        """A caption that is wider than its pieces takes two lines, as even as they can be."""
        steps, text = self.example.pile_steps.get((zone.name, pile), []), self._words(zone, pile)
        discs, words, lines = len(steps) * (_DISC + 0.5), text.split(" "), [text]
        if discs + self._width(text) > room and len(words) > 1:
            splits = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, min(len(words), 12)))
            lines = min(splits, key=lambda split: max(map(self._width, split)))
        return _Caption(steps, lines, Size(discs + max(map(self._width, lines)), max(_DISC, _LINE * len(lines))))

    def description(self) -> str:
        """List what the picture shows, for those who cannot see it."""
        found: dict[str, None] = {}
        for caption in self.arrangement.captions:
            if zone := caption.zone:
                whose = f" for {zone.owner} {caption.pile + 1}" if zone.owner in ("player", "team") else ""
                steps = "".join(f", step {step}" for step in self.example.pile_steps.get((zone.name, caption.pile), []))
                found[f"{self._words(zone, caption.pile)}{whose}{steps}"] = None
        return "; ".join(found)

    def face(self) -> Face:
        arrangement = self.arrangement
        boxes = [place.box for place in arrangement.places] + [spot.box for spot in arrangement.spots]
        boxes += [*arrangement.boards.values(), *(caption.box for caption in arrangement.captions)]
        used = self._on_page(geometry.box_around([corner for box in boxes for corner in box.corners] or [(0, 0)]))
        ground = used.grown(_MARGIN)
        spare = max(0, _WIDTH - used.width) / 2
        ground = ground.inset(-spare, 0, -spare, 0)
        marks: list[Drawn] = [Shape(geometry.rectangle(ground.grown(-0.2), 2), self.theme.color.mix(WHITE, 0.91))]
        for place in arrangement.places:
            marks += self._seat(place)
        placed = list(arrangement.place(self.table))
        loose = list(self._at_points(placed))
        marks += [*self._boards(), *self._pieces(placed)]
        for each in loose:
            marks += self._piece(self._front(each.piece), self._on_page(each.box), each.turn)
        marks += [*self._captions(), *self._board_steps(placed + loose)]
        return Face(Size(ground.width, ground.height), (Group(tuple(marks), geometry.shift(-ground.x, -ground.y)),))

    def _at_points(self, placed: Sequence[PlacedPiece]) -> Iterator[PlacedPiece]:
        """A board with no spaces lies in a pile, like any other piece."""
        boards = {each.piece: each.box for each in placed} | self.arrangement.boards
        named = {self.exhibits.layout.game.components[piece.component].zone: piece for piece in boards}
        for piece, board, at, turn in self.example.at_points:
            if board in named and isinstance(at, tuple):
                box = boards[named[board]]
                enlarged = box.width / self._outline(named[board]).size.width
                center = box.x + at[0] * enlarged, box.y + at[1] * enlarged
                yield PlacedPiece(piece, geometry.centered(center, self._outline(piece).size), True, None, turn)

    def _on_page(self, box: Box) -> Box:
        return Box(*(measure * self.scale for measure in box))

    def _seat(self, place: SeatArea) -> list[Drawn]:
        box, teams = self._on_page(place.box).grown(-0.25), self.table.seating.team_of_seats()
        team = teams[place.number] if place.owner == "player" and teams else None
        color = on_paper(side(place.number if team is None else team, self.exhibits.layout.game.sides).color)
        name = f"{self.theme.words['player'].capitalize() if place.owner == 'player' else 'Team'} {place.number + 1}"
        name += "" if team is None else f" · Team {team + 1}"
        heading = Box(box.x + 1.5, box.y + 0.3, box.width - 2, _HEADING)
        return [
            Shape(geometry.rectangle(box, 1.5), WHITE, color, 0.3),
            *self._text(name, heading, weight=700, color=color),
        ]

    def _boards(self) -> Iterator[Drawn]:
        """A board that had to be enlarged is only a plan of where tiles go, and does not lie under them."""
        for board, box in self.arrangement.boards.items():
            if math.isclose(box.width, self._outline(board).size.width):
                yield from self._piece(self._front(board), self._on_page(box))

    def _pieces(self, placed: Sequence[PlacedPiece]) -> Iterator[Drawn]:
        piles: dict[PileSpot | None, list[PlacedPiece]] = defaultdict(list)
        for each in placed:
            piles[each.spot].append(each)
        for each in piles[None]:
            yield from self._piece(self._side_up(each), self._on_page(each.box), each.turn)
        for spot in self.arrangement.spots:
            pile = piles[spot]
            if not pile:
                yield Shape(geometry.rectangle(self._on_page(spot.box), 1), None, _EDGE, 0.2, (0.8, 0.8))
            elif spot.style == "row":
                for each in pile:
                    yield from self._piece(self._side_up(each), self._on_page(each.box))
            else:
                yield from self._stack(pile)

    def _side_up(self, placed: PlacedPiece) -> PlacedFace:
        return self._front(placed.piece) if placed.face_up else self._back(placed.piece)

    def _stack(self, pile: Sequence[PlacedPiece]) -> Iterator[Drawn]:
        """Draw the top piece, over a few edges that suggest the rest."""
        top, box = self._side_up(pile[-1]), self._on_page(pile[-1].box)
        step = min(0.3, box.width / 30)
        for depth in range(min(len(pile) - 1, 3), 0, -1):
            onto = geometry.shift(box.x + depth * step, box.y + depth * step, box.width / top.face.size.width)
            yield Shape(geometry.transformed(face_outline(top), onto), WHITE, _EDGE, 0.1)
        yield from self._piece(top, box)

    def _piece(self, placed: PlacedFace, box: Box, turn: float = 0) -> list[Drawn]:
        box = box.fitted(placed.face.size.width / placed.face.size.height)
        onto = geometry.shift(box.x, box.y, box.width / placed.face.size.width).then(
            geometry.rotation(turn, box.center)
        )
        outline = face_outline(placed)
        edge = geometry.transformed(outline, onto)
        return [Shape(edge, WHITE), Group((placed.face,), onto, outline), Shape(edge, None, _EDGE, 0.12)]

    def _captions(self) -> Iterator[Drawn]:
        for each in self.arrangement.captions:
            if each.zone is None:
                continue
            box = self._on_page(each.box)
            caption = self._caption(each.zone, each.pile, box.width)
            x, top = box.center[0] - caption.size.width / 2, box.y + 1.2
            for step in caption.steps:
                yield from self._disc(step, (x + _DISC / 2, top + caption.size.height / 2))
                x += _DISC + 0.5
            height = caption.size.height / len(caption.lines)
            for at, line in enumerate(caption.lines):
                yield from self._text(line, Box(x, top + at * height - 1, self._width(line), height + 2))

    def _board_steps(self, placed: Sequence[PlacedPiece]) -> Iterator[Drawn]:
        """Point to the first piece that each step put on each board, from a disc that covers as little as it can."""
        standing = [each for each in placed if each.spot is None]
        firsts: dict[tuple[int, Item | None], Box] = {}
        for each in standing:
            if step := self.example.piece_steps.get(each.piece):
                boards = (board for board, box in self.arrangement.boards.items() if geometry.meet(box, each.box))
                firsts.setdefault((step, next(boards, None)), self._on_page(each.box))
        pieces, discs = [self._on_page(each.box) for each in standing], list[Box]()
        words = list(_lettered(tuple(self._boards())))
        for (step, _), box in firsts.items():
            if min(box.width, box.height) > 3 * _DISC:
                choices = [(box.center[0] + at * _DISC, box.y + box.height / 4) for at in (0, 1, -1)]
            else:
                choices = [corner for away in (0.6, 1.2) for corner in box.grown(_DISC * away).corners]
            covered = [geometry.centered(choice, (_DISC, _DISC)) for choice in choices]
            best = min(
                covered, key=lambda disc: (_meetings(disc, discs), _meetings(disc, pieces), _meetings(disc, words))
            )
            discs.append(best)
            x, y = best.center
            nearest = min(max(x, box.x), box.right), min(max(y, box.y), box.bottom)
            for color, width in (WHITE, 0.7), (INK, 0.3):
                yield Shape(geometry.polyline([(x, y), nearest]), None, color, width)
            yield from self._disc(step, (x, y))

    def _disc(self, step: int, center: Point) -> list[Drawn]:
        box, color = geometry.centered(center, (_DISC, _DISC)), self.theme.color.readable()
        number = self._text(str(step), box.grown(1), weight=700, color=WHITE, align="center")
        # Low ink leaves a group of this role alone. Otherwise it would put a dark number on the dark disc.
        disc = Shape(geometry.ellipse(box), color, WHITE, 0.25)
        return [Group((disc, *number), role="code")]


def _lettered(marks: tuple[Drawn, ...]) -> Iterator[Box]:
    """Yield the box round each line of text."""
    for mark, transform in walk(marks):
        if isinstance(mark, Lettering):
            em = mark.size * MM_PER_PT
            line = Box(mark.x, mark.y - 0.75 * em, sum(run.width for run in mark.runs) * em, em)
            yield transform.box_around(line)


def _meetings(box: Box, others: Sequence[Box]) -> int:
    return sum(geometry.meet(box, other) for other in others)
