"""The sheets of pieces: components.pdf and backs.pdf."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from punchboard import geometry
from punchboard.diagnostics import Report
from punchboard.files.writing import OutputFile
from punchboard.game.model import Component
from punchboard.geometry import Box
from punchboard.kit.backs import as_cards, rim, warn_of_lost_backs, with_bleeding_backs
from punchboard.kit.captions import caption
from punchboard.kit.plan import Kit, Print, Progress
from punchboard.language.colors import BLACK, Color
from punchboard.language.units import Size
from punchboard.layout.face import Drawn, Face, Group, Shape
from punchboard.layout.low_ink import LowInk
from punchboard.pdf.document import Document
from punchboard.sheets.imposition import impose
from punchboard.sheets.model import Batch, Mark, Page, Slot
from punchboard.sheets.overprint import Outline, outline_at, windows

SHEET_FILES = ("components.pdf", "backs.pdf")

_HAIRLINE = 0.12
_MOST_WASTE = 15
"""A page that is at most this much larger than its one piece, on each side, is taken for that piece's own page."""
_OUTLINE = Color(0.3, 0.3, 0.3)


class Sheets(NamedTuple):
    components: Sequence[Component]
    """Each batch holds the component at the same position here."""
    pieces: Sequence[Sequence[Print]]
    """Each batch has an entry here for every copy."""
    pages: Sequence[Page]
    hidden: frozenset[str]
    """These are the ids of the components that the setup hides from some player."""


def plan_sheets(kit: Kit, report: Report, hidden: frozenset[str]) -> Sheets:
    """`hidden` has the ids of the components that the setup hides. Cards are taken to be secret in any case."""
    components = [component for component, prints in kit.prints.items() if component.kind != "board" and prints]
    if kit.settings.backs == "cards":
        prints = {component: as_cards(kit, component) for component in components}
    elif kit.settings.backs == "none":
        warn_of_lost_backs(kit, components, report)
        prints = {component: [each._replace(back=None) for each in kit.prints[component]] for component in components}
    else:
        prints = {component: list(listed) for component, listed in with_bleeding_backs(kit).prints.items()}
    pieces = [[printed for printed in prints[component] for _ in range(printed.copies)] for component in components]
    numbered: dict[Hashable, int] = {(): 0}
    backs = dict.fromkeys(printed.back for component in components for printed in prints[component])
    rims = {back: numbered.setdefault(rim(back), len(numbered)) or () for back in backs}
    batches = []
    for component, copies in zip(components, pieces, strict=True):
        front, backed = copies[0].front, any(printed.back for printed in copies)
        batch = Batch(component.id, component.kind, front.shape, front.size, len(copies), backed, component.place)
        secret = component.kind == "card" or component.id in hidden
        batches.append(replace(batch, rims=[rims[printed.back] for printed in copies], secret=secret))
    return Sheets(components, pieces, impose(batches, kit.settings, report), hidden)


@lru_cache(maxsize=16)
def draw_marks(marks: tuple[Mark, ...]) -> tuple[Shape, ...]:
    lines = []
    for kind, dash in ("cut", ()), ("fold", (2.0, 1.2)):
        if path := tuple(part for mark in marks if mark.kind == kind for part in geometry.polyline(mark.points)):
            lines.append(Shape(path, None, BLACK, _HAIRLINE, dash))
    solid = (mark for mark in marks if mark.kind == "registration")
    return *lines, *(Shape(geometry.polyline(mark.points, closed=True), BLACK) for mark in solid)


def write_sheets(kit: Kit, sheets: Sheets, progress: Progress) -> list[OutputFile]:
    settings = kit.settings
    files = {"components.pdf": sheets.pages}
    if settings.backs == "separate":
        files = {
            "components.pdf": [page for page in sheets.pages if not page.back],
            "backs.pdf": [page for page in sheets.pages if page.back],
        }
    outputs = []
    for name, pages in files.items():
        if pages:
            two_sided = settings.backs == "duplex" and any(page.back for page in pages)
            document = Document(kit.game.title, settings.flip if two_sided else None)
            drawer = _SheetDrawer(kit, sheets, pages)
            for page in pages:
                progress(f"Drawing {name}", document.pages, len(pages))
                document.add_page(page.size, drawer.page(page), boxes=drawer.boxes(page))
            data = document.finish(lambda done, total: progress("Preparing pictures", done, total))
            outputs.append(OutputFile(name, data, document.pages))
    return outputs


@lru_cache(maxsize=256)
def _window(shape: str, size: Size, bleed: tuple[float, ...]) -> geometry.Path:
    """Return the outline that a face is clipped to: its trim and its bleed."""
    trim = Box(0, 0, *size)
    if shape == "rect":
        return geometry.rectangle(trim.inset(*(-reach for reach in bleed)))
    return geometry.outline(shape, trim, bleed[0])


_windows = lru_cache(maxsize=16)(windows)


def clipped(mark: Drawn, clips: Sequence[geometry.Path]) -> Drawn:
    """Show a mark only where all the clips agree."""
    for clip in clips:
        mark = Group((mark,), clip=clip)
    return mark


class _SheetDrawer:
    def __init__(self, kit: Kit, sheets: Sheets, pages: Sequence[Page]) -> None:
        self.kit, self.sheets = kit, sheets
        self.uses = Counter(self._face(slot) for page in pages for slot in page.slots)
        self.low_ink = LowInk() if kit.settings.low_ink else None
        self.total = max(page.sheet for page in sheets.pages)
        # Fronts and backs alternate, so the last page of each is remembered, under the key `page.back`.
        self._layouts: dict[bool, object] = {}
        self._repeats: dict[bool, Face] = {}

    def _face(self, slot: Slot) -> Face | None:
        printed = self.sheets.pieces[slot.batch][slot.piece]
        return printed.back if slot.back else printed.front

    def page(self, page: Page) -> list[Drawn]:
        """A sheet that repeats the one before, as in a run of many copies, is stored once for all its repeats."""
        layout = (
            page.size,
            page.marks,
            page.caption,
            [slot[2:] for slot in page.blanks],
            [(self._face(slot), slot.batch, *slot[2:]) for slot in page.slots],
        )
        if page.slots and layout == self._layouts.get(page.back):
            self._repeats[page.back] = self._repeats.get(page.back) or Face(page.size, tuple(self._pieces(page)))
            marks: list[Drawn] = [self._repeats[page.back]]
        else:
            self._layouts[page.back], marks = layout, self._pieces(page)
            self._repeats.pop(page.back, None)
        if page.caption:
            sheet = f"sheet {page.sheet} of {self.total}{', back' * page.back}{', draft' * self.kit.layout.draft}"
            marks.append(caption(self.kit.assets.typesetter, page.caption, self._title(page), sheet))
        return marks

    def _outline(self, slot: Slot) -> Outline:
        front = self.sheets.pieces[slot.batch][slot.piece].front
        return outline_at(front.shape, front.size, (slot.x, slot.y), slot.angle)

    def _free_paper(self, page: Page) -> dict[Slot, tuple[geometry.Path, ...]]:
        """Give each back the clips that let it run on into the free paper, if that is more than its slot's bleed."""
        backs = {slot: face for slot in page.slots if slot.back and (face := self._face(slot))}
        bleed = max((face.bleed for face in backs.values()), default=0)
        if all(min(slot.bleed) >= bleed for slot in backs):
            return {}
        slots = (*page.slots, *page.blanks)
        clips = _windows(tuple(map(self._outline, slots)), bleed, page.caption)
        return {slot: its_clips for slot, its_clips in zip(slots, clips, strict=True) if slot in backs}

    def boxes(self, page: Page) -> tuple[Box, Box] | None:
        """Return the trim and the bleed of a page that is one piece."""
        if len(page.slots) != 1:
            return None
        trim = self._outline(page.slots[0]).box
        waste = min(trim.x, trim.y, page.size.width - trim.right, page.size.height - trim.bottom)
        is_own = max(page.size.width - trim.width, page.size.height - trim.height) <= 2 * _MOST_WASTE
        return (trim, trim.grown(max(min(self.kit.settings.bleed, waste), 0))) if is_own else None

    def _pieces(self, page: Page) -> list[Drawn]:
        marks: list[Drawn] = []
        outlines: list[geometry.Segment] = []
        free = self._free_paper(page)
        for slot in page.slots:
            if (face := self._face(slot)) is None:
                continue
            width, height = face.size
            place = geometry.shift(slot.x - width / 2, slot.y - height / 2)
            place = place.then(geometry.rotation(slot.angle, (slot.x, slot.y))) if slot.angle else place
            clip = _window(face.shape, face.size, slot.bleed)
            repeated = self.uses[face] > 1
            face = self.low_ink.face(face) if self.low_ink else face
            drawn = (face,) if repeated else face.marks
            marks.append(clipped(Group(drawn, place), free[slot]) if slot in free else Group(drawn, place, clip))
            if slot.batch in page.outlined and not slot.back:
                outlines += geometry.transformed(geometry.outline(face.shape, Box(0, 0, width, height)), place)
        if outlines:
            marks.append(Shape(tuple(outlines), None, _OUTLINE, _HAIRLINE))
        return [*marks, *draw_marks(page.marks)]

    def _title(self, page: Page) -> str:
        if not page.slots:
            return "Left blank, to keep the backs in step"
        game = self.kit.game
        held = dict.fromkeys(self.sheets.components[slot.batch].title for slot in page.slots)
        title = f"{game.title} {game.about.get('version', '')}".strip()
        return title if len(game.components) == 1 else f"{title} · {', '.join(held)}"
