"""What comes before the text: the title block and the contents."""

from functools import partial

from punchboard import geometry
from punchboard.geometry import Box
from punchboard.language.colors import WHITE
from punchboard.layout.face import Drawn, Shape
from punchboard.rulebook.blocks import Exhibit, Prose
from punchboard.rulebook.columns import column_width
from punchboard.rulebook.manuscript import TOP, Manuscript
from punchboard.rulebook.pictures import draw_exhibit
from punchboard.rulebook.pouring import Band
from punchboard.rulebook.prose import GREY, Compositor, page_number
from punchboard.rulebook.strips import Backdrop, Keep, Strip, backed, beside, filled, hold, spaced
from punchboard.text.markup import Span


def title_block(book: Manuscript, compositor: Compositor, area: Box) -> Band:
    theme, cover, width = book.theme, book.cover, area.width
    solid, padding = theme.headings == "filled", min(8, width / 20)
    inset = cover if cover and solid and cover.faces[0].piece else None
    above = []
    if cover and not inset:
        height = area.height * (0.2 if cover.faces[0].piece else 0.36)
        above.append(_picture(book, cover, Box(0, 0, width, height)))
    left, room = (padding, width * (0.66 if inset else 1) - 2 * padding) if solid else (0, width)
    ink = theme.color.ink() if solid else GREY
    text = compositor.body._replace(color=ink, align="start" if solid else "center")
    title = compositor.display._replace(
        weight=700, align=text.align, line_height=1.1, color=ink if solid else compositor.ink
    )
    size = min(42, width * 0.26)
    least, most = compositor.extent(book.title, title._replace(size=size))
    title = title._replace(size=max(text.size * 1.4, size * min(1, room / least, max(0.6, room / most)) * 0.99))
    strips = compositor.lines(book.title, title, left, room) or [Strip(0, book.title.place)]
    for prose, style, gap in (
        (book.tagline, text._replace(size=text.size * 1.25, italic=True, line_height=1.2), 1.5),
        (book.facts, text._replace(weight=600, color=ink if solid else compositor.ink), 3.5),
        (book.credit, text._replace(size=text.size * 0.9), 1.2),
    ):
        if prose:
            strips += spaced(compositor.lines(prose, style, left, room), gap, 0)
    if inset:
        box = Box(width * 0.66 - padding / 2, 0, width * 0.34 - padding / 2, min(area.height * 0.17, 42))
        strips = beside([strips, [_picture(book, inset, box)]], book.title.place, area.height / 2, middle=True)
    paint = partial(filled, theme.color, 2.5) if solid else partial(_ruled, book)
    backed(strips, Backdrop(0, width, padding * 0.75, paint))
    strips = spaced(above, 0, 5) + strips
    strips[0].anchors.append((TOP, -area.y))
    return Band(spaced(strips, 0, 6))


def _picture(book: Manuscript, exhibit: Exhibit, box: Box) -> Strip:
    box = box._replace(height=min(box.height, box.width * exhibit.size.height / exhibit.size.width))
    return Strip(box.height, book.title.place, draw_exhibit(exhibit, box, book.theme.accent))


def _ruled(book: Manuscript, box: Box) -> list[Drawn]:
    """Draw a thick and a thin rule above and below, and a diamond on the lower pair."""
    color, x = book.theme.accent, box.center[0]
    rules = (box.y, 0.7), (box.y + 1.1, 0.2), (box.bottom - 1.1, 0.2), (box.bottom, 0.7)
    marks: list[Drawn] = [Shape(geometry.polyline([(box.x, y), (box.right, y)]), None, color, w) for y, w in rules]
    y = box.bottom - 0.4
    diamond = geometry.polyline([(x - 3, y), (x, y - 3), (x + 3, y), (x, y + 3)], closed=True)
    return [*marks, Shape(diamond, book.theme.color, WHITE, 1)]


def contents(book: Manuscript, compositor: Compositor, width: float) -> list[Band]:
    theme, place = book.theme, book.title.place
    columns = max(1, min(3, int(width // 55)))
    each, strips, above = column_width(width, columns), list[Strip](), 1
    for heading in book.contents():
        style = compositor.body._replace(size=compositor.small.size * 1.06, weight=600 if heading.level == 1 else 400)
        indent, words = 3 * (heading.level - 1), Prose([s._replace(link=None) for s in heading.words.spans], place)
        lines = compositor.lines(words, style, indent, each - indent - compositor.em * 2)
        if not lines:
            continue
        number = compositor.lines(Prose([page_number(heading.anchor)], place), style._replace(align="right"), 0, each)
        lines[-1].marks += number[0].marks
        start, end = indent + compositor.extent(words, style)[1] + 1.5, each - compositor.em * 1.4
        y = lines[-1].baseline
        if len(lines) == 1 and y and start < end:
            lines[0].marks.append(
                Shape(geometry.polyline([(end, y), (start, y)]), None, GREY, 0.25, (0, 1.1), rounded=True)
            )
        for line in lines:
            line.links = [(Box(0, 0, each, line.height), f"#{heading.anchor}")]
        hold(lines[:-1], Keep.FIRMLY)
        if heading.level > above:
            hold(strips[-1:])
        above = heading.level
        strips += lines
    style = compositor.display._replace(size=compositor.body.size * 1.18)
    title = compositor.lines(Prose([Span(theme.words["contents"])], place), style, 0, width)
    return [Band(title), Band(spaced(strips, 0, 7), columns)]
