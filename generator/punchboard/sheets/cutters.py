"""What a cutting machine asks of a sheet: where pieces may lie, how far apart, and the marks that it steers by."""

from collections.abc import Mapping
from typing import Any

from punchboard.geometry import Box, centered
from punchboard.language.units import PAPERS, Size
from punchboard.sheets.model import Mark, PrintSettings

MARK_INSET, MARK_LENGTH, MARK_THICKNESS = 10.0, 5.0, 0.5
"""These describe Silhouette's registration marks, and must be typed into its software too."""
_USUAL_BLEED = 0.5
"""A Silhouette's sheets have this much bleed unless told otherwise. More would cost two poker cards on Letter."""

_SQUARE = 5.0
_CLEARANCE = 3.0
"""Ink nearer than this to a registration mark may be read as part of it."""
_LEAST_GAPS = {"silhouette": 1.0, "cricut": 2.0}

_INCH = 25.4
_CRICUT_LETTER, _CRICUT_A4 = Size(7.44 * _INCH, 9.94 * _INCH), Size(7.2 * _INCH, 10.62 * _INCH)
_CRICUT_CORNER = 25.0
"""Cricut's own marks take the corners of its area, so a block of the full width stops this far from each end."""
_CRICUT_NARROW = Size(6.75 * _INCH, 9.25 * _INCH)
"""A block of this size passes between the corners."""
_CRICUT_MARGIN = 13.0


def machine_keys(given: Mapping[str, Any]) -> Mapping[str, Any]:
    """Adjust the keys of `print:` to what their cutter can do.

    No machine finds its marks on a folded sheet, and Cricut's software prints only one side, so those backs are
    printed separately.
    """
    cutter, backs = given.get("cutter"), given.get("backs", PrintSettings().backs)
    if cutter == "silhouette":
        return {"bleed": _USUAL_BLEED, **given, "backs": "separate" if backs == "fold" else backs}
    if cutter == "cricut":
        return {**given, "backs": "separate" if backs in ("fold", "duplex") else backs}
    return given


def for_machine(settings: PrintSettings) -> PrintSettings:
    """Part the pieces, since each is cut round on its own, and leave out the marks that guide a hand."""
    if settings.cutter == "none":
        return settings
    # Cricut traces the edge of the ink, and adds bleed by itself.
    bleed = 0 if settings.cutter == "cricut" else settings.bleed
    gap = max(settings.gap, _LEAST_GAPS[settings.cutter] - 2 * bleed)
    return settings._replace(bleed=bleed, bleed_around="piece", gap=gap, marks="none")


def cutting_areas(settings: PrintSettings) -> list[Box]:
    """Return the boxes that pieces may fill on the upright paper. Each is centred, and keeps out of the corners."""
    paper = settings.paper
    if settings.cutter == "silhouette":
        near, far = 2 * MARK_INSET, 2 * (MARK_INSET + max(MARK_LENGTH, _SQUARE) + _CLEARANCE)
        sizes = [Size(paper.width - near, paper.height - far), Size(paper.width - far, paper.height - near)]
        margin = settings.margin
    else:
        most = _CRICUT_LETTER if paper == PAPERS["letter"] else _CRICUT_A4
        sizes = [Size(most.width, most.height - 2 * _CRICUT_CORNER), _CRICUT_NARROW]
        margin = max(settings.margin, _CRICUT_MARGIN)
    room = [max(side - 2 * margin, 0) for side in paper]
    middle = paper.width / 2, paper.height / 2
    return [centered(middle, (min(width, room[0]), min(height, room[1]))) for width, height in sizes]


def machine_margins(settings: PrintSettings) -> tuple[list[Mark], Box | None]:
    """Return the marks of a front page, and a box for its caption that is well away from them."""
    page = settings.paper
    aside = MARK_INSET + MARK_LENGTH + 15
    caption = Box(aside, page.height - MARK_INSET + 0.6, page.width - 2 * aside, 3)
    marks = _registration_marks(page) if settings.cutter == "silhouette" else []
    return marks, caption if caption.width >= 40 else None


def _registration_marks(page: Size) -> list[Mark]:
    """There is a square at the top left, and an L that opens inwards at the top right and the bottom left."""
    frame, half = Box(0, 0, *page).grown(-MARK_INSET), MARK_THICKNESS / 2
    marks = [Mark("registration", Box(frame.x, frame.y, _SQUARE, _SQUARE).corners)]
    ell = (
        (-half, -half), (MARK_LENGTH, -half), (MARK_LENGTH, half), (half, half), (half, MARK_LENGTH),
        (-half, MARK_LENGTH),
    )  # fmt: skip
    for x, y, across, down in (frame.right, frame.y, -1, 1), (frame.x, frame.bottom, 1, -1):
        marks.append(Mark("registration", tuple((x + dx * across, y + dy * down) for dx, dy in ell)))
    return marks
