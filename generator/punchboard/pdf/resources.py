"""What a document stores once and its pages share: fonts, pictures, transparencies and gradients."""

from collections.abc import Callable, Hashable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from reportlab.pdfbase import pdfdoc

from punchboard.language.units import MM_PER_PT
from punchboard.layout.face import Gradient
from punchboard.pdf.fonts import EmbeddedFont
from punchboard.pdf.inks import Inks, PictureKey
from punchboard.pdf.objects import pdf_value
from punchboard.text.fonts import Font


class Resource(NamedTuple):
    category: str
    name: str
    reference: Any


class Resources:
    def __init__(self, document: Any, dpi: int) -> None:
        self.document, self.dpi = document, dpi
        self._stored: dict[Hashable, Resource] = {}
        self._fonts: dict[Hashable, EmbeddedFont] = {}
        self._pictures: dict[PictureKey, Any] = {}
        self._lists: dict[frozenset[str], bytes] = {}

    def stored(self, category: str, key: Hashable, make: Callable[[], Any]) -> Resource:
        if (category, key) not in self._stored:
            reference = self.document.Reference(pdf_value(make()))
            self._stored[category, key] = Resource(category, f"{category[0]}{len(self._stored)}", reference)
        return self._stored[category, key]

    def font(self, font: Font) -> EmbeddedFont:
        if font.cut not in self._fonts:
            self._fonts[font.cut] = EmbeddedFont(font, f"F{len(self._fonts) + 1}", self.document)
        return self._fonts[font.cut]

    def picture(self, key: PictureKey) -> Resource:
        """The picture's stream stays empty until `finish`, when its largest use is known."""
        return self.stored("XObject", key, lambda: self._pictures.setdefault(key, pdfdoc.PDFStream()))

    def listed(self, used: Mapping[str, Mapping[str, Any]]) -> bytes:
        """Write a page's list of resources. Most pages repeat an earlier one's."""
        names = frozenset(name for named in used.values() for name in named)
        if names not in self._lists:
            self._lists[names] = pdf_value(used).format(self.document)
        return self._lists[names]

    def alpha(self, fill: float, stroke: float) -> Resource:
        return self.stored("ExtGState", (fill, stroke), lambda: {"ca": float(fill), "CA": float(stroke)})

    def shading(self, gradient: Gradient, inks: Inks, of_alpha: bool = False) -> Resource:
        return self.stored("Shading", (gradient, inks, of_alpha), lambda: _shading(gradient, inks, of_alpha))

    def finish(self, widths: dict[PictureKey, float], progress: Callable[[int, int], None]) -> None:
        for font in self._fonts.values():
            font.finish()
        if self._pictures:
            from punchboard.pdf.images import image_streams

            streams = image_streams({key: widths[key] for key in self._pictures}, self.dpi, progress)
            for key, placeholder in self._pictures.items():
                placeholder.dictionary, placeholder.content = streams[key].dictionary, streams[key].content


def _shading(gradient: Gradient, inks: Inks, of_alpha: bool) -> dict[str, Any]:
    colors = [[color.alpha] for color in gradient.colors] if of_alpha else inks.stops(gradient.colors)
    stops = [[float(part) for part in color] for color in colors]
    steps = [{"FunctionType": 2, "Domain": [0, 1], "C0": a, "C1": b, "N": 1} for a, b in pairwise(stops)]
    bounds = [at / len(steps) for at in range(1, len(steps))]
    joined = {"FunctionType": 3, "Domain": [0, 1], "Functions": steps, "Bounds": bounds, "Encode": [0, 1] * len(steps)}
    (x, y), (x2, y2) = ((x / MM_PER_PT, -y / MM_PER_PT) for x, y in (gradient.start, gradient.end))
    return {
        "ShadingType": 3 if gradient.radial else 2,
        "ColorSpace": "/DeviceGray" if of_alpha else inks.space,
        "Coords": [x, y, 0, x, y, x2 - x] if gradient.radial else [x, y, x2, y2],
        "Function": joined if bounds else steps[0],
        "Extend": ["true", "true"],
    }
