"""Turns batches of pieces into pages: fronts, the backs behind them, and the marks to cut by."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from punchboard.diagnostics import Report, listing, quote
from punchboard.geometry import Box, Point, box_around, centered
from punchboard.language.units import PAPERS, Size
from punchboard.sheets.cutters import cutting_areas, for_machine, machine_margins
from punchboard.sheets.grids import Axis, Cell, Edges, PageArea, best_grid, extent
from punchboard.sheets.margins import UNPRINTABLE, between_marks, cut_marks, fold_mark, strips, through_cuts
from punchboard.sheets.model import Batch, Mark, Page, PrintSettings, Slot
from punchboard.sheets.overprint import BACK_BLEED
from punchboard.sheets.packing import Layout, Sheet, pack
from punchboard.sheets.parting import parted

_Pose = tuple[float, float, float, Edges]
"""A pose is a piece's x, y, angle and bleed, which are the last four fields of a `Slot`."""


class _Plan(NamedTuple):
    """A plan holds all that sheets with the same layout have in common."""

    fronts: list[_Pose]
    backs: list[_Pose]
    marks: tuple[Mark, ...]
    caption: Box | None
    back_caption: Box | None


def impose(batches: Sequence[Batch], settings: PrintSettings, report: Report) -> list[Page]:
    """Return the pages in print order. A batch too large for the paper is reported and left out."""
    settings = for_machine(settings)
    flat: dict[int, Batch] = {}
    folded: dict[int, Batch] = {}
    for number, batch in enumerate(batches):
        if batch.count <= 0:
            continue
        if not _fits(batch, settings):
            _report_too_large(batch, settings, report)
        elif settings.backs in ("none", "cards"):
            flat[number] = replace(batch, backs=False)
        else:
            (folded if _folds(batch, settings) else flat)[number] = batch
    sheets = pack(flat, settings, folded=False) + pack(folded, settings, folded=True)
    two_sided = {number for number, batch in flat.items() if batch.backs}
    # One-sided sheets go last, where they can be printed on their own, and the very last needs no empty back.
    sheets.sort(key=lambda sheet: (two_sided.isdisjoint(sheet.owners), max(sheet.owners)))
    if settings.cutter != "none" or (two_sided and len({sheet.layout.page_area.page for sheet in sheets}) > 1):
        sheets = _all_upright(sheets)
    return list(_pages(sheets, batches, two_sided, settings))


def _all_upright(sheets: list[Sheet]) -> list[Sheet]:
    """Printer drivers differ in how they turn a landscape page among upright ones, and so in where its backs land."""
    turned: dict[Layout, Layout] = {}
    for layout, _ in sheets:
        page, area, _ = layout.page_area
        if page.width > page.height and layout not in turned:
            upright = PageArea(page.turned(), Box(area.y, area.x, area.height, area.width))
            turned[layout] = Layout(upright, tuple(cell.on_turned_page(page) for cell in layout.cells))
    return [Sheet(turned.get(layout, layout), owners) for layout, owners in sheets]


def _pages(
    sheets: list[Sheet], batches: Sequence[Batch], two_sided: set[int], settings: PrintSettings
) -> Iterator[Page]:
    outlined = frozenset(number for number, batch in enumerate(batches) if _is_outlined(batch, settings))
    # Pieces are numbered only now, so that each batch is in order however its sheets were sorted.
    pieces = [count() for _ in batches]
    plans: dict[Layout, _Plan] = {}
    for number, (layout, owners) in enumerate(sheets, 1):
        numbers = [next(pieces[owner]) for owner in owners]
        rims = [
            batches[owner].rims[at] if batches[owner].rims else () for owner, at in zip(owners, numbers, strict=True)
        ]
        layout = parted(layout, rims)
        if layout not in plans:
            plans[layout] = _plan(layout, [batches[owner] for owner in owners], settings)
        plan, size, fold = plans[layout], layout.page_area.page, layout.page_area.fold
        fronts = [Slot(owner, numbers[at], False, *plan.fronts[at]) for at, owner in enumerate(owners)]
        behind = [Slot(owner, numbers[at], True, *plan.backs[at]) for at, owner in enumerate(owners)]
        backs = [slot for slot in behind if fold or slot.batch in two_sided]
        slots = tuple(fronts + backs if fold else fronts)
        yield Page(size, number, False, slots, plan.marks, outlined.intersection(owners), plan.caption)
        if backs and not fold:
            blanks = tuple(slot for slot in behind if slot.batch not in two_sided and batches[slot.batch].secret)
            yield Page(size, number, True, tuple(backs), caption=plan.back_caption, blanks=blanks)
        elif two_sided and settings.backs == "duplex" and number < len(sheets):
            yield Page(size, number, True, (), caption=plan.back_caption)


def _is_outlined(batch: Batch, settings: PrintSettings) -> bool:
    if settings.marks == "none" or batch.kind == "box":
        return False
    return settings.marks == "outline" or batch.kind != "card" or batch.shape != "rect"


def _centred(layout: Layout) -> Layout:
    """A cutter's software may lose a drawing's place on the page, but it can always put it in the middle."""
    page = layout.page_area.page
    x, y = box_around(at for cell in layout.cells for at in centered((cell.x, cell.y), cell.size).corners).center
    moved = (cell._replace(x=cell.x + page.width / 2 - x, y=cell.y + page.height / 2 - y) for cell in layout.cells)
    return Layout(layout.page_area, tuple(moved))


def _plan(layout: Layout, owners: list[Batch], settings: PrintSettings) -> _Plan:
    if settings.cutter != "none":
        layout = _centred(layout)
    page, _, fold = layout.page_area
    portrait = page.width <= page.height
    axis: Axis = fold or ("vertical" if portrait == (settings.flip == "long") else "horizontal")
    offset = (0.0, 0.0) if fold else _page_offset(settings.back_offset, portrait)
    fronts = [_front(cell) for cell in layout.cells]
    backs = [_behind(pose, page, axis, offset) for pose in fronts]

    content = extent(layout.cells)
    x, y = _mirrored(content.center, page, axis, offset)
    behind = content._replace(x=x - content.width / 2, y=y - content.height / 2)
    back_strips = strips(page, behind.grown(max(BACK_BLEED - settings.bleed, 0)))
    marks, caption = _margins(layout, owners, settings, content, behind)
    return _Plan(fronts, backs, tuple(marks), caption, back_strips[0].box if back_strips else None)


def _margins(
    layout: Layout, owners: list[Batch], settings: PrintSettings, fronts: Box, backs: Box
) -> tuple[list[Mark], Box | None]:
    """Return a front page's marks, and the box for its caption."""
    if settings.cutter != "none":
        return machine_margins(settings)
    page, _, fold = layout.page_area
    marked = [settings.marks != "none" and batch.kind != "box" for batch in owners]
    cuts = through_cuts(layout.cells, marked)
    content = Box(fronts.x, fronts.y, backs.right - fronts.x, backs.bottom - fronts.y) if fold else fronts

    def marks_within(limit: Box) -> list[Mark]:
        if not fold:
            return cut_marks(cuts, fronts, limit)
        # Folded, the sheet is cut from the side with the fronts.
        if fold == "vertical":
            half = limit._replace(width=page.width / 2 - limit.x)
        else:
            half = limit._replace(height=page.height / 2 - limit.y)
        return [*cut_marks(cuts, fronts, half), fold_mark(page, fold, limit)]

    marks_needed = any(
        wanted and not _is_outlined(batch, settings) for wanted, batch in zip(marked, owners, strict=True)
    )
    choices = strips(page, content)
    if choices and not (choices[0].crowded and marks_needed):
        return marks_within(choices[0].limit), choices[0].box
    marks = marks_within(Box(0, 0, *page))
    gaps = [gap for strip in choices if (gap := between_marks(strip.box, marks))]
    return marks, max(gaps, key=lambda gap: round(max(gap.width, gap.height), 3), default=None)


def _front(cell: Cell) -> _Pose:
    left, top, right, bottom = cell.bleed
    return (cell.x, cell.y, 90, (top, right, bottom, left)) if cell.turned else (cell.x, cell.y, 0, cell.bleed)


def _behind(front: _Pose, page: Size, axis: Axis, offset: Point) -> _Pose:
    """A back is upright when its piece is turned over sideways, so its left edge is behind the front's right."""
    x, y, angle, (left, top, right, bottom) = front
    angle = -angle if axis == "vertical" else 180 - angle
    return *_mirrored((x, y), page, axis, offset), angle % 360, (right, top, left, bottom)


def _mirrored(point: Point, page: Size, axis: Axis, offset: Point) -> Point:
    x, y = (page.width - point[0], point[1]) if axis == "vertical" else (point[0], page.height - point[1])
    return x + offset[0], y + offset[1]


def _page_offset(offset: Point, portrait: bool) -> Point:
    """The drift belongs to the paper, and printers lay a landscape page on it with its top along the left edge."""
    right, down = offset
    return (right, down) if portrait else (-down, right)


def _folds(batch: Batch, settings: PrintSettings) -> bool:
    return batch.backs and settings.backs == "fold"


def _fits(batch: Batch, settings: PrintSettings) -> bool:
    return best_grid(batch, settings, _folds(batch, settings))[1].capacity > 0


def _report_too_large(batch: Batch, settings: PrintSettings, report: Report) -> None:
    ways = []
    if _fits(batch, settings._replace(cutter="none")):
        ways.append("cut it by hand with --cutter none")
    if _fits(batch, settings._replace(backs="duplex")):
        ways.append("print the backs duplex instead of folding")
    if _fits(batch, settings._replace(bleed=0)):
        ways.append("use less bleed")
    if _fits(batch, settings._replace(margin=UNPRINTABLE)):
        ways.append(f"set the margin to {UNPRINTABLE:g} mm")
    # Whoever prints on A4 can buy A3 more easily than tabloid.
    metric = any(name.startswith("a") and size == settings.paper for name, size in PAPERS.items())
    papers = sorted(PAPERS, key=lambda name: (metric and not name.startswith("a"), math.prod(PAPERS[name])))
    if paper := next((name for name in papers if _fits(batch, settings._replace(paper=PAPERS[name]))), None):
        ways.append(f"use --paper {paper}")
    smaller = "share the cards between boxes with pieces: and copies:" if batch.kind == "box" else "make it smaller"
    ways.append(smaller if paper else f"{smaller}, as no standard paper holds it")
    room = Size(*(max(side - 2 * settings.margin, 0) for side in settings.paper))
    if settings.cutter != "none":
        room = Size(*(round(side, 1) for side in cutting_areas(settings)[0][2:]))
    extras = [f"{settings.bleed:g} mm of bleed"] * (settings.bleed > 0) + ["its back"] * _folds(batch, settings)
    unfolded = " unfolded" * (batch.kind in ("box", "standee"))
    piece = f"{batch.size}{unfolded}{' plus ' + listing(extras) if extras else ''}"
    message = f"{quote(batch.name)} is {piece}, but the paper has room for {room} inside its margins"
    report.error("piece-too-large", message, batch.place, listing(ways, "or"))
