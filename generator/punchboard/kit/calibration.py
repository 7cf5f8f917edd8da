"""A two-sided page from which to read how far a printer puts backs from their fronts."""

from punchboard import geometry
from punchboard.diagnostics import Problem, Report
from punchboard.files.writing import OutputFile
from punchboard.geometry import Box, Point
from punchboard.kit.captions import caption
from punchboard.kit.icon_sheet import plain_assets
from punchboard.language.colors import BLACK, Color
from punchboard.language.units import PAPERS, Size
from punchboard.layout.face import Drawn, Group, Shape
from punchboard.layout.folded.panels import lines
from punchboard.layout.lettering import label
from punchboard.pdf.document import Document
from punchboard.sheets.imposition import impose
from punchboard.sheets.model import Batch, PrintSettings
from punchboard.text.typesetting import TextStyle, Typesetter

REACH = 8
"""The scales run this many millimetres each way."""

_ARM = 34
_FIGURES = TextStyle("sans", 7, align="center", valign="middle")
_PROSE = TextStyle("sans", 11)
_RED = Color(0.75, 0.1, 0.1)


def calibration_page(settings: PrintSettings) -> OutputFile:
    """The front has a cross. The back has scales, placed as a card's back would be, that the cross shows through."""
    paper, typesetter = settings.paper, plain_assets().typesetter
    if paper.width < PAPERS["a5"].width or paper.height < PAPERS["a5"].height:
        raise Problem(
            "bad-option", "--paper: the calibration page needs A5 or larger", hint="use the paper you print on"
        )
    whole = Batch("calibration", "card", "rect", Size(*(side - 2 * settings.margin for side in paper)), 1, backs=True)
    front, back = (page.slots[0] for page in impose([whole], settings, Report()))
    document = Document("Printer calibration", settings.flip)
    strip = Box(15, paper.height - 18, paper.width - 30, 3)

    cross = lines(
        [((front.x - _ARM, front.y), (front.x + _ARM, front.y)), ((front.x, front.y - _ARM), (front.x, front.y + _ARM))]
    )
    steps = (
        f"1. Print both sides of this page at 100% (actual size), turning on the {settings.flip} edge.\n"
        "2. Hold the sheet up to a window or lamp, with the other side towards you.\n"
        "3. Read the two numbers at which this cross shows through the scales."
    )
    words = _words(typesetter, paper, "Printer calibration: front", steps)
    document.add_page(
        paper, [*words, Shape(cross, None, BLACK, 0.35), caption(typesetter, strip, "Punchboard", "front")]
    )

    right, down = settings.back_offset
    reading = (
        "With these words upright and the sheet against the light, read X where the cross's upright line meets its "
        "scale, and Y where the level line meets its own. Then build with --back-offset X,Y or put "
        "back_offset: [X, Y] under print: in game.yaml."
    )
    if right or down:
        reading += (
            f"\nThis page is already moved by {right:g},{down:g}: if the cross is at the red marks, that is right."
        )
    scales = [*_scale(typesetter, "X", right), *_scale(typesetter, "Y", down)]
    words = _words(typesetter, paper, "Printer calibration: back", reading)
    document.add_page(paper, [*words, Group(tuple(scales), geometry.shift(back.x, back.y))])
    return OutputFile("calibration.pdf", document.finish(), document.pages)


def _words(typesetter: Typesetter, paper: Size, title: str, text: str) -> list[Drawn]:
    heading = label(typesetter, title, Box(15, 16, paper.width - 30, 10), _PROSE._replace(size=18, weight=700))
    return heading + label(typesetter, text, Box(15, 28, paper.width - 30, 36), _PROSE)


def _scale(typesetter: Typesetter, name: str, already: float) -> list[Drawn]:
    """Draw a tick each half millimetre, numbered with the whole offset to use if the cross falls there."""

    def at(along: float, across: float) -> Point:
        return (along, across) if name == "X" else (across, along)

    def centered(text: str, spot: Point, style: TextStyle) -> list[Drawn]:
        return label(typesetter, text, Box(*spot, 0, 0).grown(4), style)

    marks = centered(name, at(-REACH - 5, -21), _FIGURES._replace(size=14, weight=700))
    ticks = []
    for half in range(round(2 * already) - 2 * REACH, round(2 * already) + 2 * REACH + 1):
        along, length = half / 2 - already, 3 if half % 2 else 5
        if half % 4 == 0:
            length = 10 if half % 8 else 7  # numbered ticks are long and short by turns, so that their numbers fit
        ticks.append((at(along, -16), at(along, -16 - length)))
        if half % 4 == 0:
            marks += centered(str(half // 2), at(along, -18.2 - length), _FIGURES)
    target = lines([(at(0, -15), at(0, 15))])
    return [*marks, Shape(lines(ticks), None, BLACK, 0.12), Shape(target, None, _RED, 0.15)]
