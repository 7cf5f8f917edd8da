"""Pictures on the page: alone, in rows, and beside the entries of a list."""

from collections.abc import Sequence
from typing import NamedTuple

from punchboard.geometry import Box
from punchboard.layout.lettering import draw_icon
from punchboard.rulebook.blocks import EntryList, Exhibit, Figure, ListEntry, Prose
from punchboard.rulebook.pictures import draw_exhibit
from punchboard.rulebook.prose import Compositor
from punchboard.rulebook.strips import Keep, Strip, beside, hold, spaced, stack
from punchboard.text.typesetting import TextStyle

ARROW_ICONS = {"→": "arrow-right-thick", "←": "arrow-left-thick", "↔": "arrow-left-right-bold"}
_GAP = 2.2
_ARROW = 6.0
_FILE_IN_CELL = 14.0
"""A picture file in a table is at most this many mm tall, unless it is given a size."""
_LONG_LIST = 30
"""A list of more components than this has smaller pictures and type."""


class _Slot(NamedTuple):
    part: Exhibit | Prose
    width: float
    """Its picture or words are this wide before the row is shrunk to fit."""
    least: float
    """It is never shrunk below this width: the row wraps instead."""

    def at(self, scale: float) -> float:
        return max(self.width * scale, self.least)


class Illustrator:
    """`tallest` is the most that a picture may take of a column's height."""

    def __init__(self, compositor: Compositor, tallest: float) -> None:
        self.compositor, self.tallest, self.accent = compositor, tallest, compositor.theme.accent
        self.caption = compositor.small._replace(italic=True, align="center")
        self.sign = compositor.body._replace(weight=700, align="center", color=compositor.ink, line_height=1.15)

    def _sign_style(self, words: Prose) -> TextStyle:
        return self.sign._replace(size=self.sign.size * 1.6) if len(str(words)) <= 3 else self.sign

    def _slot(self, part: Exhibit | Prose, room: float) -> _Slot:
        if isinstance(part, Prose):
            least, most = self.compositor.extent(part, self._sign_style(part))
            width = min(room, _ARROW if str(part) in ARROW_ICONS else max(least, min(most, 20)))
            return _Slot(part, width, width)
        width = max(1, part.width.of(room)) if part.width else part.usual_width or room
        if part.wide and not (part.width or part.faces[0].piece):
            width = room
        # A picture that is left to itself stays modest, since a tall one leaves a hole where it does not fit.
        share = 0.45 if part.usual_width and part.faces[0].piece else 0.7
        if part.width or part.wide or part.overlay:
            share = 1
        width = min(width, room, self.tallest * share * part.size.width / part.size.height)
        word = self.compositor.extent(part.caption, self.caption)[0] if part.caption else 0
        return _Slot(part, width, min(room, max(word, width * (0.7 if part.width else 0.28), 14 * bool(word))))

    def extent(self, figure: Figure) -> tuple[float, float]:
        """Return its least and most width in a table's cell, where pictures are small unless given a width."""
        widths = [self._slot_in_cell(part, 100).at(1) for part in figure.parts]
        return max(widths, default=0), sum(widths) + _GAP * len(widths[1:])

    def figure(self, figure: Figure, x: float, width: float, small: bool = False) -> list[Strip]:
        slots = [(self._slot_in_cell if small else self._slot)(part, width) for part in figure.parts]
        pictures = [part for part in figure.parts if isinstance(part, Exhibit)]
        modest = len(pictures) > 1 and not small and all(part.usual_width and not part.width for part in pictures)
        rows, scale = _wrapped(slots, width), 0.7 if modest else 1.0
        while scale > 0.2 and any(_across(row, scale) > width + 1e-6 for row in rows):
            scale -= 0.01
        strips = [strip for row in rows for strip in spaced(self._row(row, scale, x, width), _GAP, 0)]
        if len(rows) == 1 and _may_shrink(figure):
            strips[0].may_lose = strips[0].height * min(part.most_shrinking for part in pictures)
            strips[0].center = x + width / 2
        if figure.caption:
            hold(strips[-1:], Keep.FIRMLY)
            strips += spaced(self.compositor.lines(figure.caption, self.caption, x, width), 1.6, 0)
        hold(strips if figure.explained else strips[:-1])
        return spaced(strips, self.compositor.em * 0.9, self.compositor.em)

    def floated(self, figure: Figure, room: float) -> tuple[Strip, float]:
        """Set a picture that text flows beside, with its caption, and return it with its width."""
        part = figure.parts[0]
        assert isinstance(part, Exhibit)
        slot = self._slot(part, room)
        width = slot.width if part.width else min(slot.width, room * 0.4)
        strips = self._part(slot._replace(width=width), 1, 0, width)
        if caption := part.caption or figure.caption:
            strips += spaced(self.compositor.lines(caption, self.caption, 0, width), 1.2, 0)
        return stack(strips, figure.place), width

    def _slot_in_cell(self, part: Exhibit | Prose, room: float) -> _Slot:
        if isinstance(part, Prose) or part.width:
            return self._slot(part, room)
        usual = self._slot(part, 100)
        width, least = usual.width * 0.4, usual.least
        if not part.faces[0].piece:
            width = min(width, _FILE_IN_CELL * part.size.width / part.size.height)
            least = min(least, max(width, 14 * bool(part.caption)))
        return _Slot(part, min(room, width), min(room, least))

    def _row(self, row: Sequence[_Slot], scale: float, x: float, width: float) -> list[Strip]:
        """Captions share what room is left over."""
        captions = [slot.part.caption if isinstance(slot.part, Exhibit) else None for slot in row]
        spare = max(0, width - _across(row, scale)) / max(1, sum(map(bool, captions)))
        widths = [slot.at(scale) for slot in row]
        for at, caption in enumerate(captions):
            if caption:
                widths[at] = max(widths[at], min(widths[at] + spare, self.compositor.extent(caption, self.caption)[1]))
        x += (width - sum(widths) - _GAP * (len(row) - 1)) / 2
        above, below, place = [], [], row[0].part.place
        for slot, caption, room in zip(row, captions, widths, strict=True):
            above.append(self._part(slot, scale, x, room))
            below.append(self.compositor.lines(caption, self.caption, x, room) if caption else [])
            x += room + _GAP
        strips = beside(above, place, self.tallest + 1, middle=True)
        if any(below):
            hold(strips[-1:], Keep.FIRMLY)
            strips += spaced(beside(below, place, 20), 1.4, 0)
        return strips

    def _part(self, slot: _Slot, scale: float, x: float, room: float) -> list[Strip]:
        part = slot.part
        if isinstance(part, Exhibit):
            box = Box(x, 0, room, slot.width * scale * part.size.height / part.size.width)
            return [Strip(box.height, part.place, draw_exhibit(part, box, self.accent))]
        if name := ARROW_ICONS.get(str(part)):
            icon = self.compositor.layout.assets.icons.require(name)
            return [Strip(_ARROW, part.place, [draw_icon(icon, Box(x, 0, room, _ARROW), self.accent)])]
        return self.compositor.lines(part, self._sign_style(part), x, room)

    def entries(self, block: EntryList, x: float, width: float) -> list[Strip]:
        """Set a list's entries, two or three abreast if the column is wide."""
        if block.kind == "components":
            return self._components(block, x, width)
        abreast = max(1, int(width // 80))
        each, strips = (width - 4 * (abreast - 1)) / abreast, list[Strip]()
        for start in range(0, len(block.entries), abreast):
            some = enumerate(block.entries[start : start + abreast])
            cells = [self._entry(entry, block, x + at * (each + 4), each) for at, entry in some]
            row = cells[0] if abreast == 1 else beside(cells, block.place, self.tallest / 2)
            strips += spaced(row, 2.6, 2.6)
        return spaced(strips, 2.6, self.compositor.em)

    def _entry(self, entry: ListEntry, block: EntryList, x: float, width: float) -> list[Strip]:
        compositor = self.compositor
        side = min(width * 0.36, 19) if entry.picture else 0
        indent = side + 3 * bool(side)
        text: list[Strip] = []
        for line in entry.lines:
            style = compositor.small if line.role == "detail" else compositor.body._replace(line_height=1.25)
            text += spaced(compositor.lines(line, style, x + indent, width - indent), 0.3, 0.3)
        if not entry.picture:
            hold(text[:-1][:2], Keep.FIRMLY)
            return text
        size = entry.picture.size
        scale = min(0.6, side / size.width, min(self.tallest, 32) / size.height)
        box = Box(x, 0, side, size.height * scale)
        picture = Strip(box.height, block.place, draw_exhibit(entry.picture, box, self.accent))
        return beside([[picture], text], block.place, max(box.height, self.tallest / 2))

    def _components(self, block: EntryList, x: float, width: float) -> list[Strip]:
        """Set the parts list as a grid. An entry with much to say takes two of its cells."""
        compositor, long = self.compositor, len(block.entries) > _LONG_LIST
        name = compositor.body._replace(size=max(6, compositor.body.size * (0.8 if long else 0.9)), line_height=1.12)
        detail = compositor.small._replace(size=max(6, name.size * 0.88), line_height=1.12)
        frame = Box(0, 0, 9, 7) if long else Box(0, 0, 14, 12)
        abreast = max(1, int((width + _GAP) // (compositor.em * 11)))
        pitch, rows, used = (width + _GAP) / abreast, list[list[list[Strip]]](), abreast
        for entry in block.entries:
            indent = frame.width + 1.6 if entry.picture else 0
            styled = [(line, detail if line.role == "detail" else name) for line in entry.lines]
            extents, room = [compositor.extent(*each) for each in styled], pitch - _GAP - indent
            cramped = max(least for least, _ in extents) > room or sum(most for _, most in extents) > room * 4
            cells = min(abreast, 1 + cramped)
            if used + cells > abreast:
                rows.append([])
                used = 0
            left, room = x + used * pitch, cells * pitch - _GAP - indent
            text = [strip for each in styled for strip in compositor.lines(*each, left + indent, room)]
            if entry.picture:
                box = frame._replace(x=left)
                picture = Strip(box.height, block.place, draw_exhibit(entry.picture, box, self.accent))
                text = beside([[picture], text], block.place, self.tallest, middle=True)
            rows[-1].append(text)
            used += cells
        gap = 1 if long else 1.8
        strips = [each for row in rows for each in spaced(beside(row, block.place, self.tallest, True), gap, gap)]
        return spaced(strips, 2.6, compositor.em)


def _may_shrink(figure: Figure) -> bool:
    """A width that was asked for in mm is kept. So are words, and pictures that stand over captions of their own."""
    pictures = [part for part in figure.parts if isinstance(part, Exhibit) and not (part.width and part.width.mm)]
    return len(pictures) == len(figure.parts) and (len(pictures) == 1 or not any(part.caption for part in pictures))


def _across(row: Sequence[_Slot], scale: float) -> float:
    return sum(slot.at(scale) for slot in row) + _GAP * (len(row) - 1)


def _wrapped(slots: Sequence[_Slot], width: float) -> list[list[_Slot]]:
    """Share the slots between as few rows as will do, and those as even as they can be."""

    def within(limit: float) -> list[list[_Slot]]:
        rows: list[list[_Slot]] = []
        for slot in slots:
            if not rows or _across([*rows[-1], slot], 0) > limit:
                rows.append([])
            rows[-1].append(slot)
        return rows

    best = within(width)
    for narrower in (within(width * share / 20) for share in range(19, 9, -1)):
        best = narrower if len(narrower) == len(best) else best
    return best
