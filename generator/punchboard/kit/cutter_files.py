"""The files for a cutting machine: outlines for a Silhouette, and transparent sheets for a Cricut."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from punchboard import geometry
from punchboard.files.ownership import sealed_png
from punchboard.files.writing import OutputFile
from punchboard.geometry import Box
from punchboard.kit.cut_formats import dxf, svg
from punchboard.kit.plan import Kit, Progress
from punchboard.kit.sheets import Sheets
from punchboard.language.colors import BLACK, WHITE
from punchboard.language.units import Size
from punchboard.layout.face import Drawn, Face, Group, Shape
from punchboard.layout.low_ink import LowInk
from punchboard.pdf.document import PRINT_DPI
from punchboard.sheets.model import Page, Slot

if TYPE_CHECKING:
    from punchboard.kit.cut_lines import CutLines

_NAME = re.compile(r"cut-sheets?-[0-9-]+\.(dxf|svg)|cricut-sheet-[0-9]+(-back)?-[0-9.]+mm-wide\.png")


class CutJob(NamedTuple):
    """One file's worth of work for the machine."""

    name: str
    """This is the file's name without its ending."""
    slots: Sequence[Slot]
    cuts: geometry.Path
    folds: geometry.Path

    @property
    def box(self) -> Box:
        return geometry.bounds(self.cuts)


def cutter_files_in(folder: Path) -> list[str]:
    """Name the files in a folder that are called as a cutter's are, whoever made them."""
    with suppress(OSError):
        return sorted(path.name for path in folder.iterdir() if _NAME.fullmatch(path.name))
    return []


def plan_cuts(kit: Kit, sheets: Sheets) -> list[CutJob]:
    if kit.settings.cutter == "none" or not sheets.pages:
        return []
    from punchboard.kit.cut_lines import cut_lines

    pieces = [cut_lines(kit, component) for component in sheets.components]
    digits = max(2, len(str(sheets.pages[-1].sheet)))
    plan = _silhouette_jobs if kit.settings.cutter == "silhouette" else _cricut_jobs
    return list(plan(sheets, pieces, digits))


def _placed(slots: Sequence[Slot], pieces: Sequence["CutLines"]) -> tuple[geometry.Path, geometry.Path]:
    """Return the cuts and the folds of the pieces in these slots."""
    cuts: list[geometry.Segment] = []
    folds: list[geometry.Segment] = []
    for slot in slots:
        piece = pieces[slot.batch]
        cuts += geometry.transformed(piece.outline, piece.placement(slot))
        folds += geometry.transformed(piece.folds, piece.placement(slot))
    return tuple(cuts), tuple(folds)


def _silhouette_jobs(sheets: Sheets, pieces: Sequence["CutLines"], digits: int) -> Iterator[CutJob]:
    """Sheets in a row that are cut alike share a file, which then needs opening only once."""
    fronts = [page for page in sheets.pages if not page.back]
    for (cuts, folds), alike in groupby(fronts, key=lambda page: _placed(page.slots, pieces)):
        pages = list(alike)
        first, last = (f"{page.sheet:0{digits}}" for page in (pages[0], pages[-1]))
        name = f"cut-sheet-{first}" if first == last else f"cut-sheets-{first}-{last}"
        yield CutJob(name, pages[0].slots, cuts, folds)


def _face(sheets: Sheets, slot: Slot) -> Face | None:
    printed = sheets.pieces[slot.batch][slot.piece]
    return printed.back if slot.back else printed.front


def _cricut_name(page: Page, digits: int, width: float) -> str:
    """Cricut's software does not keep a picture's size, so the name says what to type in."""
    return f"cricut-sheet-{page.sheet:0{digits}}{'-back' * page.back}-{round(width, 1):g}mm-wide"


def _cricut_jobs(sheets: Sheets, pieces: Sequence["CutLines"], digits: int) -> Iterator[CutJob]:
    for page in sheets.pages:
        if slots := [slot for slot in page.slots if _face(sheets, slot)]:
            cuts, folds = _placed(slots, pieces)
            yield CutJob(_cricut_name(page, digits, geometry.bounds(cuts).width), slots, cuts, folds)


def write_cutter_files(kit: Kit, sheets: Sheets, progress: Progress) -> list[OutputFile]:
    jobs, files = plan_cuts(kit, sheets), []
    if kit.settings.cutter == "cricut":
        return list(_transparent_sheets(kit, sheets, jobs, progress))
    for job in jobs:
        for ending, write in ("dxf", dxf), ("svg", svg):
            files.append(OutputFile(f"{job.name}.{ending}", write(kit.settings.paper, job.cuts, job.folds)))
    return files


def _transparent_sheets(kit: Kit, sheets: Sheets, jobs: Sequence[CutJob], progress: Progress) -> Iterator[OutputFile]:
    """Each picture ends at its outermost cuts, since Cricut's software trims a clear border before measuring."""
    from punchboard.kit.cut_lines import cut_lines
    from punchboard.pdf.raster import rasterize

    pieces = [cut_lines(kit, component) for component in sheets.components]
    low_ink = LowInk() if kit.settings.low_ink else None
    for done, job in enumerate(jobs):
        progress("Drawing sheets for the Cricut", done, len(jobs))
        marks: list[Drawn] = []
        for slot in job.slots:
            face, piece = _face(sheets, slot), pieces[slot.batch]
            assert face is not None
            clip = geometry.outline(face.shape, Box(0, 0, *face.size), 0.5)
            marks.append(Group((low_ink.face(face) if low_ink else face,), piece.placement(slot), clip))
        box = job.box
        stencil = Shape(geometry.rectangle(box.grown(1)), BLACK), Shape(job.cuts, WHITE)
        size, to_corner = Size(box.width, box.height), geometry.shift(-box.x, -box.y)
        layers = [Face(size, (Group(tuple(drawn), to_corner),)) for drawn in (marks, stencil)]
        picture, mask = rasterize(layers, PRINT_DPI)
        picture.putalpha(mask.convert("L"))
        file = io.BytesIO()
        picture.save(file, "PNG", dpi=(PRINT_DPI, PRINT_DPI), compress_level=3)
        yield OutputFile(f"{job.name}.png", sealed_png(file.getvalue()))
