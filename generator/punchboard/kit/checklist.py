"""checklist.pdf: a guide to making the game, with a tick box for each thing to get, print and cut out."""

from collections.abc import Iterator, Mapping, Sequence

from punchboard import geometry
from punchboard.files.writing import OutputFile
from punchboard.game.printed_text import printed_text
from punchboard.geometry import Box
from punchboard.kit.checklist_advice import machine_advice, titles, to_feed, to_gather, to_print, to_save
from punchboard.kit.checklist_entries import ChecklistEntry, ChecklistSubject, folding_style, to_bring, to_cut
from punchboard.kit.checklist_folds import STEP, folding_steps
from punchboard.kit.cutter_files import plan_cuts
from punchboard.language.colors import INK, WHITE, Color
from punchboard.layout.column_roles import PALETTE
from punchboard.layout.face import Drawn, Face, Group, Shape
from punchboard.layout.lettering import draw_icon, draw_line, label
from punchboard.layout.low_ink import LowInk
from punchboard.pdf.document import Document
from punchboard.rulebook.columns import break_column
from punchboard.rulebook.strips import Strip, tops
from punchboard.text.lines import break_lines, place
from punchboard.text.typesetting import TextStyle

_ACCENT, _GREY, _RULE = PALETTE[0], Color(0.33, 0.33, 0.37), Color(0.82, 0.82, 0.84)
_TITLE = TextStyle("heading", 24, weight=700, color=INK, line_height=1.05)
_HEADING = TextStyle("heading", 13, weight=700, color=_ACCENT)
_NAME = TextStyle("body", 11, weight=700, color=INK)
_NOTE = TextStyle("body", 9, color=_GREY)
_TICK, _PADDING, _COUNT = 4.5, 1.6, 22.0
_PICTURE_HEIGHT, _ICON_HEIGHT = 16.0, 7.0
_LONGEST_NOTE = 1200
"""A note is cut to this many characters, which keeps an entry within a page."""


def write_checklist(subject: ChecklistSubject, page_counts: Mapping[str, int]) -> list[OutputFile]:
    """`page_counts` has an entry for each file to print.

    With none, as beside a reprint of a few sheets, it says nothing of printing or of where pieces are.
    """
    kit, words, checklist = subject.kit, subject.words, _Checklist(subject)
    checklist.title()
    if page_counts:
        checklist.section(words("gather"), "", list(to_gather(subject)))
    checklist.section(words("bring"), words("bring_how"), list(to_bring(subject)))
    if page_counts:
        checklist.section(words("save"), "", list(to_save(subject)))
        scale = words("print_how", paper=words.paper(kit.settings.paper))
        checklist.section(words("print"), scale, list(to_print(subject, page_counts)))
        if jobs := plan_cuts(kit, subject.sheets):
            checklist.section(words(kit.settings.cutter), machine_advice(subject), list(to_feed(subject, jobs)))
    by_hand = kit.settings.cutter == "none" and kit.settings.marks != "none"
    advice = words("by_hand") * by_hand if page_counts else words("whole_game")
    checklist.section(words("cut"), advice, list(to_cut(subject, located=bool(page_counts))))
    checklist.folding()
    document, low_ink = Document(f"{kit.game.title}: checklist"), LowInk() if kit.settings.low_ink else None
    for page in checklist.pages():
        document.add_page(page.size, (low_ink.face(page) if low_ink else page).marks)
    return [OutputFile("checklist.pdf", document.finish(), document.pages)]


class _Checklist:
    """Draws the title and each entry as a strip, and has the rulebook's page flow share them between pages."""

    def __init__(self, subject: ChecklistSubject) -> None:
        kit = subject.kit
        self.subject, self.words, self.kit, self.typesetter = subject, subject.words, kit, kit.assets.typesetter
        paper = kit.settings.paper
        margin = max(kit.settings.margin, min(16, paper.width / 13))
        self.area = Box(0, 0, *paper).grown(-min(margin, paper.width / 8)).inset(0, 0, 0, 4)
        # Paper narrower than A5 gets the same page, smaller.
        self.scale = min(1, self.area.width / 120)
        self.width = min(self.area.width / self.scale, 220)
        self.strips: list[Strip] = []

    def _put(self, marks: list[Drawn], height: float) -> None:
        self.strips.append(Strip(height * self.scale, self.kit.game.place, marks))

    def pages(self) -> Iterator[Face]:
        """The pages are drawn a little smaller if that saves one."""
        tries = {shrink: list(break_column(self.strips, self.area.height / shrink)) for shrink in (1, 0.95, 0.9)}
        shrink, columns = min(tries.items(), key=lambda tried: len(tried[1]))
        left = self.area.x + self.area.width * (1 - shrink) / 2
        for number, strips in enumerate(columns, 1):
            marks = [
                Group(tuple(strip.marks), geometry.shift(left, self.area.y + y * shrink, self.scale * shrink))
                for strip, y in zip(strips, tops(strips, 0), strict=True)
            ]
            yield Face(self.kit.settings.paper, (*marks, *self._footer(number, len(columns))))

    def _write(self, marks: list[Drawn], text: str, style: TextStyle, x: float, y: float, width: float) -> float:
        """Add the text to `marks`, and return the y below it."""
        text = printed_text(self.kit.game, text, self.kit.layout.scope)
        text = text if len(text) <= _LONGEST_NOTE else text[:_LONGEST_NOTE] + "…"
        passage = self.typesetter.set_text(text, style)
        block = break_lines(passage, style, style.size, width)
        box = Box(x, y, width, block.height)
        if passage.missing() or block.width > width + 0.01:
            marks += label(self.typesetter, text, box, style)
        else:
            marks += [mark for line in place(block, style, box) for mark in draw_line(line, block.size, style)]
        return box.bottom

    def title(self) -> None:
        game, marks = self.kit.game, list[Drawn]()
        words, players = self.words, [seating.players for seating in self.kit.seatings if seating.players]
        facts = [
            words("guide"),
            words("group", group=words.group(players, "player")) if players else "",
            words("version", version=game.about["version"]) if game.about.get("version") else "",
            words("draft") * self.kit.layout.draft,
        ]
        y = self._write(marks, game.title, _TITLE, 0, 0, self.width)
        y = self._write(marks, " · ".join(filter(None, facts)), _NOTE._replace(size=11), 0, y + 0.5, self.width)
        self._put(marks, y)

    def _footer(self, number: int, total: int) -> list[Drawn]:
        if total == 1:
            return []
        box = self.area._replace(y=self.area.bottom + 1, height=4)
        words = f"{self.words('footer', number=number, total=total)} · {self.kit.game.title}"
        return label(self.typesetter, words, box, _NOTE._replace(size=7.5, max_lines=1))

    def _heading(self, marks: list[Drawn], heading: str, advice: str) -> float:
        """Add a section's heading to `marks`, and return the y below it."""
        y = self._write(marks, heading, _HEADING, 0, 5, self.width)
        y = (self._write(marks, advice, _NOTE, 0, y, self.width) if advice else y) + 1.2
        marks.append(Shape(geometry.polyline([(0, y), (self.width, y)]), None, _ACCENT, 0.4))
        return y + 0.2

    def section(self, heading: str, advice: str, entries: Sequence[ChecklistEntry]) -> None:
        pictured = any(entry.faces or entry.sides for entry in entries)
        picture_width = min(44, self.width / 4) if pictured else _ICON_HEIGHT
        for at, entry in enumerate(entries):
            marks: list[Drawn] = []
            # A heading stays with its first entry.
            top = 0 if at else self._heading(marks, heading, advice)
            self._put(marks, self._entry(marks, entry, top, picture_width))

    def folding(self) -> None:
        """Show the steps once for each way of folding that the game has."""
        styles = dict.fromkeys(filter(None, map(folding_style, self.kit.prints)))
        column = self.width / 3
        scale = min(1, (column - 4) / STEP.width)
        for at, style in enumerate(styles):
            marks: list[Drawn] = []
            top = 0 if at else self._heading(marks, self.words("fold"), self.words("fold_how"))
            title = titles(self.subject, (each for each in self.kit.prints if folding_style(each) == style))
            top = bottom = self._write(marks, title, _NAME, 0, top + _PADDING, self.width) + 1
            for step, picture in enumerate(folding_steps(style)):
                left, below = step * column + 2, top + STEP.height * scale + 1
                place = geometry.shift((step + 0.5) * column - STEP.width * scale / 2, top, scale)
                marks.append(Group((picture,), place))
                caption = f"**{step + 1}** {self.words(f'{style}_{step + 1}')}"
                written = self._write(marks, caption, _NOTE._replace(align="center"), left, below, column - 4)
                bottom = max(bottom, written + _PADDING)
            self._put(marks, bottom)

    def _entry(self, marks: list[Drawn], entry: ChecklistEntry, top: float, picture_width: float) -> float:
        """Add the entry to `marks`, and return the y below it."""
        left = _TICK + picture_width + 7
        words: list[Drawn] = []
        width = self.width - left - _COUNT * bool(entry.amount)
        written = self._write(words, entry.title, _NAME, left, 0, width)
        for note in filter(None, entry.notes):
            written = self._write(words, note, _NOTE, left, written + 0.2, width)
        tall = min(_PICTURE_HEIGHT, entry.faces[0].size.height) if entry.faces else _ICON_HEIGHT
        height = max(written, tall) + 2 * _PADDING
        middle, bottom = top + height / 2, top + height
        marks.append(Shape(geometry.rectangle(Box(0.2, middle - _TICK / 2, _TICK, _TICK), 0.7), None, INK, 0.3))
        picture = Box(_TICK + 3.5, middle - tall / 2, picture_width, tall)
        marks += _fan(entry.faces, picture) if entry.faces else self._icons(entry, picture)
        marks.append(Group(tuple(words), geometry.shift(0, middle - written / 2)))
        style = _NAME._replace(size=15 if entry.amount.isdigit() else 11, align="right", valign="middle")
        marks += label(self.typesetter, entry.amount, Box(self.width - _COUNT, top, _COUNT, height), style)
        marks.append(Shape(geometry.polyline([(0, bottom), (self.width, bottom)]), None, _RULE, 0.15))
        return bottom

    def _icons(self, entry: ChecklistEntry, box: Box) -> list[Drawn]:
        """Draw an icon for each side, in its colour."""
        icons = self.typesetter.icons
        signs = [(side.symbol, side.color) for side in entry.sides] or [("", _GREY)]
        step = min(box.height, box.width / len(signs))
        left = box.center[0] - step * len(signs) / 2
        marks = []
        for at, (symbol, color) in enumerate(signs):
            icon = icons.find(entry.icon or symbol) or icons.require("shape-outline")
            marks.append(draw_icon(icon, Box(left + at * step, box.y, step, box.height), color))
        return marks


def _fan(faces: Sequence[Face], box: Box) -> list[Drawn]:
    """Draw faces side by side, overlapping if they must."""
    size = faces[0].size
    shown = box.inset(0, 0, box.width * 0.25 * (len(faces) > 1), 0).fitted(size.width / size.height)
    step = min(shown.width + 1, (box.width - shown.width) / max(1, len(faces) - 1))
    left = box.center[0] - (shown.width + step * (len(faces) - 1)) / 2
    marks: list[Drawn] = []
    for at, face in enumerate(faces):
        spot = shown._replace(x=left + at * step)
        outline = geometry.outline(face.shape, spot)
        drawn = Group((face,), geometry.shift(spot.x, spot.y, spot.width / size.width))
        marks += [Shape(outline, WHITE), Group((drawn,), clip=outline), Shape(outline, None, _GREY, 0.15)]
    return marks
