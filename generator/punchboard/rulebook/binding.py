"""Pages as a PDF: one after another with bookmarks and links, or two to a side as a booklet."""

from collections.abc import Sequence

from punchboard import geometry
from punchboard.language.units import Size
from punchboard.layout.face import Drawn, Face, Group
from punchboard.pdf.document import Document
from punchboard.rulebook.manuscript import Manuscript
from punchboard.rulebook.pages import BookPage
from punchboard.sheets.booklet import saddle_stitch


def bind(book: Manuscript, pages: Sequence[BookPage]) -> Document:
    document = Document(str(book.title))
    # ReportLab keeps names in Latin-1, and a heading may be in any script.
    names = {name: f"a{at}" for at, name in enumerate(name for page in pages for name, _ in page.anchors)}
    for face, anchors, links in pages:
        targets = [(box, f"#{names[to[1:]]}" if to[0] == "#" else to) for box, to in links]
        document.add_page(face.size, face.marks, [(names[name], y) for name, y in anchors], targets)
    level = -1
    for heading in book.headings:
        level = min(level + 1, heading.level - 1)
        document.add_bookmark(str(heading.words) or heading.anchor, names[heading.anchor], level)
    return document


def half_sheet(paper: Size) -> Size:
    return Size(paper.height / 2, paper.width)


def fold(book: Manuscript, pages: Sequence[Face], paper: Size) -> Document:
    """Pages meet at the fold, so smaller ones than the half sheet are trimmed only at their outer edges."""
    document, sheet = Document(str(book.title), flip="short"), paper.turned()
    (width, height), middle = pages[0].size, sheet.width / 2
    for spread in saddle_stitch(len(pages)):
        marks: list[Drawn] = [
            Group(pages[number - 1].marks, geometry.shift(x, (sheet.height - height) / 2))
            for number, x in ((spread.left, middle - width), (spread.right, middle))
            if number
        ]
        document.add_page(sheet, marks)
    return document
