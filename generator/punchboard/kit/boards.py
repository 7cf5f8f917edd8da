"""boards.pdf: large boards split over pages to glue together, and small ones sharing pages."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from punchboard import geometry
from punchboard.diagnostics import Report, plural
from punchboard.files.writing import OutputFile
from punchboard.game.model import Component, Item
from punchboard.geometry import Box, Point, meet
from punchboard.kit.board_seams import SPARE_ART, draw_seams
from punchboard.kit.captions import caption
from punchboard.kit.plan import Kit, Print
from punchboard.kit.sheets import clipped, draw_marks
from punchboard.language.colors import Color
from punchboard.language.units import MM_PER_PT, Size
from punchboard.layout.face import Drawn, Face, Group, Lettering, Picture, Shape, walk
from punchboard.layout.low_ink import LowInk
from punchboard.pdf.document import Document
from punchboard.sheets.imposition import impose
from punchboard.sheets.model import Batch, Page, PrintSettings
from punchboard.sheets.overprint import all_but, outline_at, windows
from punchboard.sheets.posters import LEAST_OVERLAP, PosterPage, split_board

_EDGE = Color(0.3, 0.3, 0.3)
_HAIRLINE = 0.12
_NEARLY = 0.9
"""A board that keeps this share of each side is only a little smaller."""


class Assembly(NamedTuple):
    """One copy of a board, and the pages of boards.pdf that make it."""

    component: Component
    item: Item
    pages: range
    """Pages count from 1. A board in one piece may share its page with others."""
    rows: int = 1
    columns: int = 1
    """The board's pages form this many rows and columns, and run row by row."""


class Poster(NamedTuple):
    """One copy of a board that is larger than the paper."""

    component: Component
    copy: int
    parts: Sequence[PosterPage]


@dataclass(frozen=True)
class BoardPages:
    """The pages of the posters, then those of the boards that print in one piece."""

    posters: Sequence[Poster] = ()
    sheets: Sequence[Page] = ()
    whole: Sequence[Component] = ()
    """These boards print in one piece. Each is a batch of the sheets, in this order."""
    assemblies: Sequence[Assembly] = ()

    def __len__(self) -> int:
        return sum(len(poster.parts) for poster in self.posters) + len(self.sheets)

    def pages_by_component(self) -> Counter[Component]:
        """A shared page counts for each board on it."""
        pages = Counter(poster.component for poster in self.posters for _ in poster.parts)
        pages.update(self.whole[batch] for page in self.sheets for batch in {slot.batch for slot in page.slots})
        return pages


def paginate(
    copies: Mapping[Component, int],
    settings: PrintSettings,
    report: Report,
    words: Mapping[Component, Sequence[Box]] | None = None,
) -> BoardPages:
    """Work out the pages that these numbers of boards take, leaving `assemblies` empty. A back counts as a board.

    On a board with no spaces, seams avoid its `words` instead. That never changes the number of pages.
    """
    posters: list[Poster] = []
    whole: list[Component] = []
    for component, count in copies.items():
        if component.kind == "board" and count:
            with report.catching(component.place):
                spaces = [space.box for space in component.board.spaces] if component.board else []
                spared = spaces or (words or {}).get(component, ())
                if len(parts := split_board(component.size, settings, spared)) > 1:
                    posters += [Poster(component, copy, parts) for copy in range(count)]
                else:
                    whole.append(component)
    batches = [Batch(board.id, "board", "rect", board.size, copies[board], place=board.place) for board in whole]
    return BoardPages(posters, _shared_pages(batches, settings, report), whole)


def _shared_pages(batches: Sequence[Batch], settings: PrintSettings, report: Report) -> list[Page]:
    """Boards stand apart for their bleed only if that takes no more pages."""
    settings = settings._replace(backs="none", cutter="none")
    touching = impose(batches, settings._replace(bleed=0), report)
    if not settings.bleed:
        return touching
    apart = impose(batches, settings, too_large := Report())
    return touching if too_large.failed or len(apart) > len(touching) else apart


def plan_boards(kit: Kit, report: Report) -> BoardPages:
    copies = _copies(kit)
    words = {component: prints[0].front.text_boxes for component, prints in copies.items() if prints}
    counts = {component: len(prints) for component, prints in copies.items()}
    pages = paginate(counts, kit.settings, report, words)
    assemblies, first = [], 1
    for component, copy, parts in pages.posters:
        _note_saving(component, parts, kit.settings, report)
        numbers, last = range(first, first + len(parts)), parts[-1]
        assemblies.append(Assembly(component, copies[component][copy].item, numbers, last.row + 1, last.column + 1))
        first = numbers.stop
    for number, sheet in enumerate(pages.sheets, first):
        for slot in sheet.slots:
            component = pages.whole[slot.batch]
            assemblies.append(Assembly(component, copies[component][slot.piece].item, range(number, number + 1)))
    return replace(pages, assemblies=assemblies)


def _note_saving(component: Component, parts: Sequence[PosterPage], settings: PrintSettings, report: Report) -> None:
    """Says so if a slightly smaller board would take fewer pages, as one the size of the paper would."""
    size, savings = component.size, []
    for page in settings.paper, settings.paper.turned():
        steps = [side - 2 * settings.margin - LEAST_OVERLAP for side in page]
        if min(steps) > 0:
            counts = [
                max(math.ceil((_NEARLY * side - LEAST_OVERLAP) / step), 1)
                for side, step in zip(size, steps, strict=True)
            ]
            most = (math.floor(count * step + LEAST_OVERLAP + 1e-6) for count, step in zip(counts, steps, strict=True))
            savings.append((math.prod(counts), Size(*map(min, size, most))))
    pages, smaller = min(savings, key=lambda saving: (saving[0], -math.prod(saving[1])), default=(len(parts), size))
    if pages < len(parts):
        message = f"{component.id} takes {len(parts)} pages, since each has a margin of {settings.margin:g} mm"
        hint = f"size: {smaller} would take {plural(pages, 'page')}"
        report.note("board-pages", message, component.place, hint)


def write_boards(kit: Kit, pages: BoardPages) -> list[OutputFile]:
    if not pages:
        return []
    document, drawer = Document(kit.game.title), _BoardDrawer(kit, len(pages))
    for poster in pages.posters:
        for part in poster.parts:
            document.add_page(part.size, drawer.poster_page(poster, part, document.pages + 1))
    for sheet in pages.sheets:
        document.add_page(sheet.size, drawer.sheet(sheet, pages.whole, document.pages + 1))
    return [OutputFile("boards.pdf", document.finish(), document.pages)]


def _copies(kit: Kit) -> dict[Component, list[Print]]:
    """List what is printed of each board: every copy's front, and then the backs.

    A board is mounted on card, so its back prints as a board of its own, to glue to the other side.
    """
    copies = {}
    for board, prints in kit.prints.items():
        if board.kind == "board":
            fronts = [printed for printed in prints for _ in range(printed.copies)]
            backs = [printed._replace(front=printed.back) for printed in fronts if printed.back]
            copies[board] = fronts if kit.settings.backs == "none" else fronts + backs
    return copies


def _extent(mark: Drawn) -> Box:
    """Return a box that surely holds all of a mark's ink."""
    points: list[Point] = []
    for leaf, transform in walk((mark,)):
        if isinstance(leaf, Lettering):
            em = leaf.size * MM_PER_PT
            width = sum(run.width + leaf.word_gap * run.text.isspace() for run in leaf.runs) * em
            box = Box(leaf.x, leaf.y - em, width, em).grown(2 * em)
        elif isinstance(leaf, Shape):
            # The point of a sharp corner reaches up to five widths of the stroke.
            box = geometry.bounds(leaf.path).grown(5 * leaf.stroke_width if leaf.stroke else 0)
        else:
            assert isinstance(leaf, Picture)
            box = leaf.box
        points += (transform.apply(*corner) for corner in box.corners)
    return geometry.box_around(points).grown(0.1)


class _BoardDrawer:
    def __init__(self, kit: Kit, total: int) -> None:
        self.kit, self.total, self.copies = kit, total, _copies(kit)
        self.low_ink = LowInk() if kit.settings.low_ink else None
        self.extents: dict[Face, list[Box]] = {}

    def _board(self, component: Component, copy: int) -> tuple[Face, Shape]:
        face = self.copies[component][copy].front
        edge = Shape(geometry.rectangle(Box(0, 0, *face.size)), None, _EDGE, 2 * _HAIRLINE)
        return self.low_ink.face(face) if self.low_ink else face, edge

    def _is_back(self, component: Component, copy: int) -> bool:
        return copy >= sum(printed.copies for printed in self.kit.prints[component])

    def _caption(self, strip: Box, held: str, number: int, part: str = "") -> Drawn:
        game, layout = self.kit.game, self.kit.layout
        title = f"{game.title} {game.about.get('version', '')}".strip()
        sheet = f"{part}sheet {number} of {self.total}{', draft' * layout.draft}"
        return caption(layout.assets.typesetter, strip, title if held == game.title else f"{title} · {held}", sheet)

    def poster_page(self, poster: Poster, part: PosterPage, number: int) -> Iterator[Drawn]:
        component, copy, parts = poster
        face, edge = self._board(component, copy)
        art = part.owned.inset(0, 0, *(-SPARE_ART * (side in part.glued) for side in ("right", "bottom")))
        # Only the board's own edges have bleed. Its seams are cut or glued.
        outer = (side not in (*part.trimmed, *part.glued) for side in ("left", "top", "right", "bottom"))
        art = art.inset(*(-face.bleed * is_outer for is_outer in outer))
        if face not in self.extents:
            self.extents[face] = [_extent(mark) for mark in face.marks]
        # Leaving out what is on other pages keeps each quick to print, and lets a search find the right one.
        marks = [mark for mark, box in zip(face.marks, self.extents[face], strict=True) if meet(box, art)]
        seams, strip = draw_seams(self.kit.assets.typesetter, part, parts)
        place, window = geometry.shift(*part.origin), geometry.rectangle(art)
        if face.bleed:
            labels = filter(None, (part.caption or strip, part.map))
            yield clipped(Group(tuple(marks), place, window), [all_but(Box(0, 0, *part.size), box) for box in labels])
        else:
            yield Group((*marks, edge), place, window)
        yield from seams
        yield from draw_marks(part.marks)
        item = self.copies[component][copy].item
        names = [component.title, item.name if len(component.items) > 1 else "", item.side.name if item.side else ""]
        names.append("back" * self._is_back(component, copy))
        yield self._caption(strip, ", ".join(filter(None, names)), number, f"part {part.label} · ")

    def sheet(self, page: Page, boards: Sequence[Component], number: int) -> Iterator[Drawn]:
        outlines = [outline_at("rect", boards[slot.batch].size, (slot.x, slot.y), slot.angle) for slot in page.slots]
        edges = []
        for slot, clips in zip(page.slots, windows(outlines, self.kit.settings.bleed, page.caption), strict=True):
            face, edge = self._board(boards[slot.batch], slot.piece)
            place = geometry.shift(slot.x - face.size.width / 2, slot.y - face.size.height / 2)
            place = place.then(geometry.rotation(slot.angle, (slot.x, slot.y)))
            if face.bleed:
                yield clipped(Group((face,), place), clips)
                if slot.batch in page.outlined:
                    edges.append(Group((edge._replace(stroke_width=_HAIRLINE),), place))
            else:
                yield Group((face, edge) if slot.batch in page.outlined else (face,), place, edge.path)
        yield from edges
        yield from draw_marks(page.marks)
        if page.caption:
            held = ((boards[slot.batch], slot.piece) for slot in page.slots)
            titles = dict.fromkeys(board.title + " (back)" * self._is_back(board, copy) for board, copy in held)
            yield self._caption(page.caption, ", ".join(titles), number)
