"""A PDF, page by page. The same pages always give the same bytes."""

import io
from collections.abc import Callable, Iterable
from typing import Any

from reportlab.pdfgen.canvas import Canvas

from punchboard import __version__
from punchboard.geometry import Box, Transform
from punchboard.language.units import Size
from punchboard.layout.face import Drawn, Group
from punchboard.pdf.inks import RGB, Inks
from punchboard.pdf.objects import pdf_stream, pdf_value
from punchboard.pdf.painting import PT, Content, Painter
from punchboard.pdf.resources import Resources

PRINT_DPI = 300


class _Canvas(Canvas):  # type: ignore[misc]
    def _make_preamble(self) -> None:
        self._preamble = ""  # ReportLab's own selects Helvetica, which is then listed as a font that is not embedded


def _in_points(box: Box, page: Size) -> list[float]:
    return [box.x * PT, (page.height - box.bottom) * PT, box.right * PT, (page.height - box.y) * PT]


class Document:
    def __init__(self, title: str, flip: str | None = None, dpi: int = PRINT_DPI, inks: Inks = RGB) -> None:
        """`flip` is the edge, `long` or `short`, of a document to be printed on both sides."""
        self._canvas = canvas = _Canvas(io.BytesIO(), invariant=1, pdfVersion=(1, 7))
        canvas.setTitle(title.encode("utf-8", "replace").decode())
        canvas.setAuthor("")
        canvas.setSubject("")
        canvas.setCreator(f"Punchboard {__version__}")
        canvas.setViewerPreference("PrintScaling", "None")
        canvas.setViewerPreference("Duplex", f"DuplexFlip{flip.title()}Edge" if flip else "Simplex")
        self._document: Any = canvas._doc
        self._resources = Resources(self._document, dpi)
        self._painter = Painter(self._resources, inks)
        self._all = Content()
        self._height = 0.0
        self.pages = 0

    def add_page(
        self,
        size: Size,
        marks: Iterable[Drawn],
        anchors: Iterable[tuple[str, float]] = (),
        links: Iterable[tuple[Box, str]] = (),
        boxes: tuple[Box, Box] | None = None,
    ) -> None:
        """An anchor names a height on this page. A link leads to `#anchor`, which some page must have, or to a URL.

        A page that is one piece has two `boxes`, which tell a print shop its trim and its bleed.
        """
        canvas, content = self._canvas, Content()
        canvas.setPageSize((size.width * PT, size.height * PT))
        for name, y in anchors:
            canvas.bookmarkHorizontalAbsolute(name, (size.height - y) * PT)
        for box, target in links:
            area = tuple(_in_points(box, size))
            if target.startswith("#"):
                canvas.linkAbsolute("", target[1:], area, thickness=0)
            else:
                canvas.linkURL(target, area)
        self._painter.paint(content, [Group(tuple(marks), Transform(f=-size.height))])
        self._all.needs(content.widths.items())
        canvas.showPage()
        page = self._document.Pages.pages[-1]
        page.Contents, page.Resources = (
            pdf_stream("\n".join(content.parts).encode()),
            self._resources.listed(content.used),
        )
        page.Trans = None
        if boxes:
            page.TrimBox, page.BleedBox = (pdf_value(_in_points(box, size)) for box in boxes)
        self.pages += 1

    def add_bookmark(self, title: str, anchor: str, level: int = 0) -> None:
        """A level may be at most one deeper than the last."""
        self._canvas.addOutlineEntry(title, anchor, level)

    def finish(self, progress: Callable[[int, int], None] = lambda done, total: None) -> bytes:
        """`progress` follows the pictures, which are read only now."""
        self._resources.finish(self._all.widths, progress)
        return bytes(self._canvas.getpdfdata())
