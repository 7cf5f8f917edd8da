"""The cover that takes a whole page."""

from punchboard import geometry
from punchboard.geometry import Box
from punchboard.language.colors import WHITE
from punchboard.language.units import Size
from punchboard.layout.face import Drawn, Group, Shape
from punchboard.rulebook.blocks import Exhibit, Prose
from punchboard.rulebook.manuscript import TOP, Manuscript
from punchboard.rulebook.pictures import draw_exhibit
from punchboard.rulebook.prose import GREY, Compositor
from punchboard.rulebook.strips import Strip, spaced, stack
from punchboard.text.typesetting import TextStyle

_BORDER = 6.0
"""Home printers cannot reach the paper's edge, so a cover that Punchboard composes stops this far short of it."""
_MOST_CROPPED = 0.3
"""A picture fills the cover if no more than this share of its width or height is lost."""


def cover_page(book: Manuscript, compositor: Compositor, size: Size) -> Strip:
    page, whole = Strip(0, book.title.place, anchors=[(TOP, 0)]), Box(0, 0, *size)
    if book.finished_cover:
        page.marks += _filling(book, book.finished_cover, whole, 0.1) or _fitted(book, book.finished_cover, whole)
        return page
    theme, frame = book.theme, whole.grown(-_BORDER)
    inner, gap = frame.grown(-min(size) * 0.055), min(size) * 0.04
    head, foot = _words(book, compositor, inner)
    head_top, foot_top = inner.y + gap, inner.bottom - foot.height
    solid, scene = theme.headings == "filled", book.cover and _filling(book, book.cover, frame, _MOST_CROPPED)
    if scene:
        page.marks += scene
        for top, words in (head_top, head), (foot_top, foot):
            if words.height:
                panel = Box(inner.x, top, inner.width, words.height).grown(gap / 2)
                page.marks.append(Shape(geometry.rectangle(panel, 2.5 * solid), theme.color if solid else WHITE))
    else:
        page.marks += _ground(book, frame)
        middle = Box(inner.x, head_top + head.height + gap, inner.width, 0)
        middle = middle._replace(height=foot_top - gap - middle.y)
        if book.cover and middle.height > 10:
            page.marks += _framed(book, book.cover, middle)
        else:
            head_top = max(inner.y, (foot_top - head.height) * 0.45)
    page.add(head, inner.x, head_top)
    page.add(foot, inner.x, foot_top)
    return page


def _words(book: Manuscript, compositor: Compositor, box: Box) -> tuple[Strip, Strip]:
    """Set the title and tagline, which stand above the picture, and the facts and names, which stand below it."""
    theme, scale, place = book.theme, min(box.width, box.height) / 175, book.title.place
    solid = theme.headings == "filled"
    strong = theme.color.ink() if solid else compositor.ink
    text = compositor.body._replace(color=strong if solid else GREY, align="center", line_height=1.2)
    title = compositor.display._replace(weight=700, align="center", line_height=1.08, color=strong, size=76 * scale)
    least, most = compositor.extent(book.title, title)
    shrink = min(1, box.width / least, max(0.3, 1.7 * box.width / most))
    title = title._replace(size=title.size * shrink * 0.98)

    def lines(prose: Prose | None, style: TextStyle) -> list[Strip]:
        return spaced(compositor.lines(prose, style, 0, box.width), 4 * scale, 0) if prose else []

    head = lines(book.title, title) + lines(book.tagline, text._replace(size=max(9, 19 * scale), italic=True))
    foot = lines(book.facts, text._replace(size=max(8, 16 * scale), weight=600, color=strong))
    foot += lines(book.credit, text._replace(size=max(7, 12 * scale)))
    return stack(head, place), stack(foot, place) if foot else Strip(0, place)


def _ground(book: Manuscript, frame: Box) -> list[Drawn]:
    theme = book.theme
    if theme.headings == "filled":
        return [Shape(geometry.rectangle(frame, 3), theme.color)]
    rules = (frame.grown(-2), 0.9), (frame.grown(-3.6), 0.25)
    return [Shape(geometry.rectangle(box), None, theme.accent, width) for box, width in rules]


def _fitted(book: Manuscript, picture: Exhibit, box: Box) -> list[Drawn]:
    return draw_exhibit(picture, box, book.theme.accent)


def _framed(book: Manuscript, picture: Exhibit, box: Box) -> list[Drawn]:
    """A drawing with clear parts was made for a white page, so it gets a white ground."""
    if picture.faces[0].piece:
        return _fitted(book, picture, box.grown(-box.width * 0.03))
    box = box.fitted(picture.size.width / picture.size.height)
    outline = geometry.rectangle(box, 2.5 * (book.theme.headings == "filled"))
    return [Shape(outline, WHITE), Group(tuple(_fitted(book, picture, box)), clip=outline)]


def _filling(book: Manuscript, picture: Exhibit, box: Box, most_cropped: float) -> list[Drawn]:
    """Draw a picture file over the whole box, or nothing if too much of it would be cropped."""
    scales = sorted((box.width / picture.size.width, box.height / picture.size.height))
    if picture.faces[0].piece or scales[0] / scales[1] < 1 - most_cropped:
        return []
    (x, y), width, height = box.center, picture.size.width * scales[1], picture.size.height * scales[1]
    marks = _fitted(book, picture, Box(x - width / 2, y - height / 2, width, height))
    return [Group(tuple(marks), clip=geometry.rectangle(box))]
