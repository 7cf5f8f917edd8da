"""Reading a face as a proofreader would: does every word fit, lie on the piece, and show?"""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from punchboard import geometry
from punchboard.art.icons import search_hint
from punchboard.diagnostics import Diagnostic, Place, Problem, Report, Severity, listing, quote
from punchboard.game.model import Item
from punchboard.geometry import Box
from punchboard.language.colors import WHITE, Color
from punchboard.language.units import Size
from punchboard.layout.elements import Element
from punchboard.text.emoji import COLOR_HINT, uncolored_message
from punchboard.text.shaping import GlyphRun

MIN_DPI = 150
_TOLERANCE = 0.05
_LONG_TEXT = 40
"""Nobody would want a text of fewer characters than this to continue on another card."""
_GRAZE = 0.3
"""Lines that share less than this many mm, across or down, only touch."""
_FAINT = 1.6
"""Text with less contrast than this is taken for a watermark, which other text may cross."""
# These say nothing about the row that met them, so they are reported once for the template.
_SAME_FOR_ALL = ("unknown-column", "unknown-name", "unknown-function", "unknown-font", "too-large")


class Writing(NamedTuple):
    """One line of text on a face. `color` is None if it is outlined, and `content` is the whole text of its element."""

    box: Box
    color: Color | None
    content: str
    element: Element
    runs: Sequence[GlyphRun] = ()
    """These are left out if the line is see-through or aslant, and such a line is not checked for overlaps."""


PaintedArea = tuple[Box, Color | None, Element | None]
"""Something painted on a face is kept as the arguments of `Proof.painted`."""


@lru_cache(maxsize=1024)
def _invisible(ink: Color, ground: Color) -> bool:
    return ink.contrast(ground) < 1.1 and max(abs(a - b) for a, b in zip(ink[:3], ground[:3], strict=True)) < 0.1


def _has_words(line: Writing) -> bool:
    """Numbers are often set on top of an icon or a symbol on purpose."""
    return any(char.isalnum() for run in line.runs if not run.icon for char in run.text)


def _character_name(char: str) -> str:
    code = f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip()
    return f"{quote(char)} ({code})" if char.isprintable() else f"({code})"


class Proof:
    """The findings on one face. Boxes are in the face's own coordinates."""

    def __init__(
        self, report: Report, item: Item | None, shape: str, size: Size, draft: bool, faults: set[Diagnostic]
    ) -> None:
        """`faults` holds the template faults already reported, and is shared by all the proofs of a layout pass."""
        self.faults = faults
        self.report, self.item, self.shape, self.size = report, item, shape, size
        self.severity: Severity = "warning" if draft else "error"
        self.clean = True
        """Nothing has been reported against this item in particular, so other items may share its face."""
        self.exhausted = False
        """The template passed a limit, as it would for other rows too."""
        self.mentioned: frozenset[str] = frozenset()
        """These are the variables that the face's template mentions."""
        self.parameters: dict[str, tuple[str, Place]] = {}
        """These are the game's parameters that the template mentions, each with its text and its place."""
        self.findings = 0
        self.lines: list[Writing] = []
        self.grounds: list[PaintedArea] = []
        self.sizes: dict[Element, float] = {}
        """Each text that asks for `same_size` was set at this size."""
        self.wants_same_size = False
        self.overflows: list[tuple[Element, str]] = []
        self.how_to_continue = ""
        """If the face is a card's whose long text could go on to a further card, this says how to ask for that."""

    def place_of(self, element: Element, content: str = "") -> Place:
        """Blame the cell that the content came from, or else its row. An element that never varies is itself blamed."""
        if self.item is None or self.item.is_spare or (element.content and element.content.constant):
            return element.place
        cells = [
            (len(text), name) for name, value in self.item.values.items() if (text := str(value)) and text in content
        ]
        # Words that come mostly from a parameter are shortened where the parameter is set.
        if element.content:
            for name in sorted(element.content.names & self.parameters.keys()):
                text, place = self.parameters[name]
                if name not in self.item.values and text in content and len(text) > max(cells, default=(0,))[0]:
                    return place
        return self.item.place_of(max(cells)[1] if cells else None)

    def _add(
        self, severity: Severity, code: str, message: str, element: Element, content: str, hint: str, more: str = ""
    ) -> None:
        """`more` is further advice, which follows the hint and the template's line that the hint refers to."""
        self.findings += 1
        place = self.place_of(element, content)
        if self.item and place != element.place:
            if all(place != its for _, its in self.parameters.values()):
                self.clean = False
                message = f"{quote(self.item.name, 40)}: {message}"
            if not element.built_in and severity == self.severity:
                hint += f" ({element.place.file}:{element.place.line})"
        self.report.add(Diagnostic(severity, code, message, place, hint + more))

    def failed(self, problem: Problem) -> None:
        found = problem.diagnostic
        if found.code == "too-large" and not (self.item and found.place and found.place.cell):
            self.exhausted = True
        if self.item and self.item.is_spare:
            return  # A blank spare has no values to work with, so it goes without the element.
        if self.item and found.code not in _SAME_FOR_ALL and found.place and found.place.file != self.item.table.file:
            # The first row to meet a fault in the template stands for the rest.
            if found in self.faults:
                return
            self.faults.add(found)
            found = replace(found, message=f"{quote(self.item.name, 40)} ({self.item.row.place}): {found.message}")
        self.clean = False
        self.report.add(found)

    def overflow(self, element: Element, content: str, size: float, cause: str) -> None:
        self.overflows.append((element, content))
        if not content:
            hint = "make the container larger, or what is in it smaller"
            self._add(self.severity, "does-not-fit", f"the {element.kind} is too full ({cause})", element, "", hint)
            return
        message = f"the text {quote(content, 30)} does not fit, even at {size:.3g} pt ({cause})"
        room = "make the piece or space larger" if element.built_in else "enlarge its box or lower min_size"
        more = ""
        if self.how_to_continue and len(content) > _LONG_TEXT:
            more += f"; to carry it on to a further card, {self.how_to_continue}"
        if self.severity == "error":
            more += "; --draft builds anyway"
        self._add(self.severity, "text-overflow", message, element, content, f"shorten it, or {room}", more)

    def missing_characters(self, characters: str, element: Element, content: str) -> None:
        names = [_character_name(char) for char in characters[:3]]
        if len(characters) > 3:
            names.append(f"{len(characters) - 3} more")
        message = f"no font has {listing(names)}"
        hint = "retype it, use an :icon:, or install a font that has it or list one under fonts: in game.yaml"
        if all(unicodedata.category(char) == "Cc" for char in characters):
            hint = "this is an invisible control character, often left by pasting; retype the text"
        self._add(self.severity, "missing-character", message, element, content, hint)

    def missing_art(self, name: str, hint: str, element: Element) -> None:
        self._add("warning", "missing-art", f"cannot find the picture {quote(name, 200)}", element, name, hint)

    def unknown_icon(self, name: str, nearest: str | None, element: Element, content: str) -> None:
        hint = search_hint(name, nearest and f":{nearest}:")
        message = f":{name}: is not an icon, so it prints as typed"
        self._add("warning", "unknown-icon", message, element, content, hint)

    def uncolored(self, emoji: str, element: Element, content: str) -> None:
        self._add("warning", "uncolored-emoji", uncolored_message(emoji), element, content, COLOR_HINT)

    def unknown_color(self, problem: Problem, element: Element, content: str) -> None:
        message = f"{problem.diagnostic.message}, so its tag prints as typed"
        self._add("warning", "unknown-color", message, element, content, problem.diagnostic.hint or "")

    def resolution(self, name: str, pixels: tuple[int, int], width: float) -> None:
        """Warn of a picture that has too few pixels for its printed `width`, in mm."""
        if (dpi := pixels[0] * 25.4 / width) < MIN_DPI - 0.5:
            needed = f"{round(pixels[0] * 300 / dpi)} x {round(pixels[1] * 300 / dpi)}"
            message = f"{name} has low resolution ({dpi:.0f} dpi) and will look blurred"
            self.report.warn("low-resolution", message, Place(name), f"{needed} pixels would give 300 dpi")

    def painted(self, box: Box, color: Color | None, element: Element | None = None) -> None:
        """Note something painted in the box. `color` is None unless it is one flat colour.

        `element` is given only if it hides all of the box, and any text already there is then reported.
        """
        self.grounds.append((box, color, element))
        if element is None:
            return
        for line, _, content, source, _ in self.lines:
            if box.x <= line.x and box.y <= line.y and line.right <= box.right and line.bottom <= box.bottom:
                cover = f"the {element.kind} on line {element.place.line}"
                message = f"the text {quote(content, 30)} is hidden under {cover}"
                hint = "later elements are drawn on top, so move the text below it in the template"
                self._add("warning", "text-hidden", message, source, content, hint)

    def written(self, writing: Writing) -> None:
        self.lines.append(writing)
        box, color, content, element, _ = writing
        if color and (ground := self._ground(box)) and _invisible(color, ground):
            message = f"the text {quote(content, 30)} is the same colour as what is behind it"
            self._add("warning", "text-hidden", message, element, content, "change its color, or the fill behind it")

    def _ground(self, box: Box) -> Color | None:
        """Return the colour that was last painted at the box's centre, or None if it is not one flat colour."""
        x, y = box.x + box.width / 2, box.y + box.height / 2
        for (left, top, width, height), fill, _ in reversed(self.grounds):
            if top <= y <= top + height and left <= x <= left + width:
                return fill
        return WHITE

    def check_overlaps(self) -> None:
        """Warn of texts that print over each other. The same words twice are taken for a shadow made by hand."""
        open_lines: list[Writing] = []
        warned: set[str] = set()
        for line in sorted(self.lines, key=attrgetter("box.y")):
            box = line.box
            open_lines = [other for other in open_lines if other.box.bottom > box.y + _GRAZE]
            for other in open_lines:
                across = min(box.right, other.box.right) - max(box.x, other.box.x)
                if across > _GRAZE and line.content not in (other.content, *warned) and self._clash(line, other):
                    warned.add(line.content)
                    texts = f"the text {quote(line.content, 30)} overlaps {quote(other.content, 30)}"
                    hint = "move or shrink one of their boxes, put both in a column, or use flow_around"
                    blamed = max(line, other, key=lambda each: len(each.content))
                    self._add("warning", "text-overlap", texts, blamed.element, blamed.content, hint)
            open_lines.append(line)

    def _clash(self, lower: Writing, upper: Writing) -> bool:
        down = min(lower.box.bottom, upper.box.bottom) - lower.box.y
        if down < min(lower.box.height, upper.box.height) / 4:
            return False
        for line in lower, upper:
            ground = self._ground(line.box)
            if not _has_words(line) or (line.color and ground and line.color.contrast(ground) < _FAINT):
                return False
        return True

    def holds(self, line: Box, corners: tuple[geometry.Point, ...] | None, content: str, element: Element) -> bool:
        """Check that a line of text lies on the piece. `corners` are given if it is turned."""
        (left, top, across, down), (width, height) = line, self.size
        if self.shape == "rect":
            on = min(left, top, width - left - across, height - top - down) >= -_TOLERANCE
        else:
            outline = geometry.corners(self.shape, Box(0, 0, width, height))
            on = all(geometry.inside(corner, outline, _TOLERANCE) for corner in corners or line.corners)
        if not on:
            message = f"the text {quote(content, 30)} runs off the piece"
            hint = "move its box inside the piece's edge"
            if element.built_in and self.shape != "rect":
                hint = "this design does not suit the shape; choose another, or use a tile or token with no front set"
            self._add(self.severity, "text-outside", message, element, content, hint)
        return on
