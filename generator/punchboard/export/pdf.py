"""A PDF for each component, with a face on each page, as print shops take them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from punchboard import geometry
from punchboard.diagnostics import Report, listing, plural, quote
from punchboard.export.manifest import ManifestRow, manifest
from punchboard.export.naming import Names
from punchboard.export.png import Designs, label
from punchboard.export.printers import clearance
from punchboard.export.shop_order import ShopOrder
from punchboard.files.writing import OutputFile
from punchboard.game.model import Component
from punchboard.geometry import Box
from punchboard.kit.plan import Print, Progress
from punchboard.language.units import Size
from punchboard.layout.face import Face, Group
from punchboard.pdf.document import Document

MOST_PAGES = 20_000
_SAFE_MARGIN = 3.0
"""Card printers ask for text to keep this many mm inside the cut, or 1/8 in."""


class _Page(NamedTuple):
    face: Face
    design: Print


class _File(NamedTuple):
    name: str
    component: Component
    pages: list[_Page]


class PdfExport:
    def __init__(self, title: str, order: ShopOrder, dpi: int, report: Report, progress: Progress) -> None:
        self.title, self.order, self.dpi = title, order, dpi
        self.bleed, self.inks = order.bleed_mm, order.inks
        self.report, self.progress = report, progress
        self._names = Names()
        self._files: list[_File] = []
        self._lines: list[ManifestRow] = []

    def files(self, designs: Designs) -> Iterator[OutputFile]:
        """Whatever is wrong is reported at once. Each file is drawn only when it is asked for."""
        for component, prints in designs.items():
            self._plan(component, prints)
            if component.kind == "card":
                self._note_text_near_the_cut(component, prints)
        return self._drawn()

    def _plan(self, component: Component, prints: Sequence[Print]) -> None:
        backs = self._backs(component, prints)
        copies = [1 if self.order.copies == "list" else made.copies for made in prints]
        if (pages := sum(copies) * (2 if backs in ("after", "before") else 1)) > MOST_PAGES:
            message = f"{component.id} needs {pages:,} pages; the most in one file is {MOST_PAGES:,}"
            self.report.error("too-large", message, component.place, "use --copies list, or --backs separate")
            return
        stem = self._names.take(component.id)
        front_file = _File(f"{stem}.pdf", component, [])
        back_file = _File(f"{stem}.backs.pdf", component, []) if backs == "separate" else front_file
        one_back = backs == "separate" and len({made.back for made in prints}) == 1
        for made, times in zip(prints, copies, strict=True):
            # A piece with no back gets an empty page, or every piece after it would get the wrong one.
            front, back = _Page(made.front, made), _Page(made.back or Face(made.front.size, ()), made)
            first = len(front_file.pages) + 1
            front_file.pages.extend({"after": [front, back], "before": [back, front]}.get(backs, [front]) * times)
            if one_back:
                back_file.pages[:] = [back]
            elif backs == "separate":
                back_file.pages.extend([back] * times)
            back_page = 1 if one_back else first + (backs == "after")
            self._lines.append(
                {
                    "component": component.id,
                    "name": label(made.item),
                    "count": made.copies,
                    "front": front_file.name,
                    "front_page": first + (backs == "before"),
                    "back": "" if backs == "none" else back_file.name,
                    "back_page": "" if backs == "none" else back_page,
                    "size": str(made.front.size),
                }
            )
        self._files += [front_file, back_file] if backs == "separate" else [front_file]

    def _backs(self, component: Component, prints: Sequence[Print]) -> str:
        """Say where this component's backs go."""
        if any(made.back for made in prints):
            return self.order.backs or "after"
        if component.kind == "card" and self.order.backs != "none":
            message = f"{component.id} has no back, so its file holds only fronts"
            self.report.note("no-back", message, component.place, "if the shop needs one, give it back: plain")
        return "none"

    def _note_text_near_the_cut(self, component: Component, prints: Sequence[Print]) -> None:
        near = [
            quote(label(made.item), 40)
            for made in prints
            if any(face and clearance(face, face.size) < _SAFE_MARGIN for face in (made.front, made.back))
        ]
        if near:
            message = f"{component.id}: text is within {_SAFE_MARGIN:g} mm of the cut on {listing(near, most=3)}"
            hint = "ask the shop how far its cutter drifts, or move the text further in"
            self.report.note("outside-safe-zone", message, component.place, hint)

    def _drawn(self) -> Iterator[OutputFile]:
        for file in self._files:
            document = self._document(f"{self.title}: {file.name.removesuffix('.pdf')}")
            flattened = self._flattened(file) if self.order.pdfx else {}
            for done, page in enumerate(file.pages):
                self.progress(f"Drawing {file.component.id}", done, len(file.pages))
                self._add_page(document, flattened.get(page.face, page.face))
            yield OutputFile(file.name, document.finish(), document.pages)
        yield manifest(self._lines)

    def _document(self, title: str) -> Document:
        if self.inks is None:
            return Document(title, dpi=self.dpi)
        from punchboard.pdf.press import PressDocument

        return PressDocument(title, self.inks, self.order.pdfx, self.dpi)

    def _add_page(self, document: Document, face: Face) -> None:
        trim = Box(self.bleed, self.bleed, *face.size)
        page = trim.grown(self.bleed)
        marks = [Group((face,), geometry.shift(trim.x, trim.y))]
        document.add_page(Size(page.width, page.height), marks, boxes=(trim, page))

    def _flattened(self, file: _File) -> dict[Face, Face]:
        from punchboard.pdf.flattening import flatten

        designs = {page.face: page.design for page in file.pages}
        faces, names, lines = {}, [], 0
        for done, (face, design) in enumerate(designs.items()):
            self.progress(f"Flattening {file.component.id}", done, len(designs))
            faces[face], lost = flatten(face, self.dpi)
            if lost:
                names.append(quote(label(design.item), 40))
                lines += lost
        if lines:
            message = (
                f"{file.name}: {plural(lines, 'line')} of text became part of a picture in all four inks,"
                f" on {listing(list(dict.fromkeys(names)), most=3)}"
            )
            hint = "text stays sharp if its colour is solid and nothing translucent lies over it; or use --dpi 600"
            self.report.note("text-flattened", message, file.component.place, hint)
        return faces
