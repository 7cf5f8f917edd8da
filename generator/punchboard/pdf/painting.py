"""Things to draw, as PDF operators. A face's (x, y) in mm is the PDF's (x, -y) in points."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from punchboard import geometry
from punchboard.art.layers import Layers
from punchboard.geometry import IDENTITY, Box, Path, Transform
from punchboard.language.colors import BLACK, Color
from punchboard.language.units import MM_PER_PT
from punchboard.layout.face import Drawn, Face, Gradient, Group, Lettering, Picture, Shape
from punchboard.layout.vectors import draw_layers
from punchboard.pdf.fonts import EmbeddedFont
from punchboard.pdf.hidden_text import carrier_font, hidden_text
from punchboard.pdf.inks import Inks, PictureKey, set_color
from punchboard.pdf.objects import number, pdf_stream
from punchboard.pdf.resources import Resource, Resources
from punchboard.text.fonts import FAKE_BOLD, FAKE_SLANT, Font
from punchboard.text.shaping import Glyph, GlyphRun

PT = 1 / MM_PER_PT
_OPERATORS = {"move": "m", "line": "l", "curve": "c", "close": "h"}
_EVERYWHERE = Box(-5000, -5000, 10000, 10000)
_THIN = 0.6
"""A line or bar of at most this many mm is inked as text is."""


@lru_cache(maxsize=4096)
def _path(path: Path) -> str:
    # Icons are drawn one unit tall and then enlarged, so small paths need more digits.
    digits = 4 if path and sum(map(abs, path[0].points[0])) <= 2 else 3
    parts: list[str] = []
    for kind, points in path:
        for x, y in points:
            parts += number(x * PT, digits), number(-y * PT, digits)
        parts.append(_OPERATORS[kind])
    return " ".join(parts)


@lru_cache(maxsize=4096)
def _matrix(transform: Transform) -> str:
    a, b, c, d, e, f = transform
    return " ".join([*(number(part + 0.0, 6) for part in (a, -b, -c, d)), number(e * PT), number(-f * PT), "cm"])


@lru_cache(maxsize=256)
def _filling(box: Box) -> str:
    """Place a picture, which is drawn one point square, so that it fills the box."""
    return _matrix(Transform(box.width * PT, 0, 0, box.height * PT, box.x, box.bottom))


@lru_cache(maxsize=4096)
def _painted(shape: Shape, inks: Inks) -> str:
    fill, stroke, rule = shape.fill, shape.stroke, "*" * shape.even_odd
    state = ""
    if isinstance(fill, Color):
        thin = inks.converts and min(geometry.bounds(shape.path)[2:]) <= _THIN
        state += f"{set_color(inks.for_detail if thin else inks, fill)} "
    if stroke:
        color = set_color(inks.for_detail if shape.stroke_width <= _THIN else inks, stroke, stroke=True)
        state += f"{color} {number(shape.stroke_width * PT, 4)} w " + "1 J 1 j " * shape.rounded
        if pen := shape.pen:
            state += f"{pen.cap} J {pen.join} j {number(pen.miter_limit)} M "
        if shape.dash:
            lengths = " ".join(number(length * PT) for length in shape.dash)
            state += f"[{lengths}] {number(pen.dash_offset * PT) if pen else 0} d "
    operator = "S"
    if fill:
        operator = ("B" if stroke else "f") + rule
    return f"{state}{_path(shape.path)} {operator}"


class Content:
    """The operators of one page or form, and what they refer to."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.used: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        self.widths: dict[PictureKey, float] = {}
        """Each picture is drawn at most this many mm wide."""

    def use(self, resource: Resource) -> str:
        self.used[resource.category][resource.name] = resource.reference
        return "/" + resource.name

    def needs(self, widths: Iterable[tuple[PictureKey, float]], scale: float = 1) -> None:
        for key, width in widths:
            self.widths[key] = max(self.widths.get(key, 0), width * scale)


class Painter:
    def __init__(self, resources: Resources, inks: Inks) -> None:
        self.resources, self.inks = resources, inks
        self._others = {inks: self}
        self._forms: dict[object, tuple[Resource, dict[PictureKey, float]]] = {}
        self._settings: dict[tuple[Font, Color, float], tuple[EmbeddedFont, str, str]] = {}
        self._codes: defaultdict[tuple[Font, int], dict[Glyph, tuple[str, int]]] = defaultdict(dict)
        self._runs: dict[GlyphRun, tuple[str, bool]] = {}
        self._plain: defaultdict[Font, dict[GlyphRun, str]] = defaultdict(dict)
        """This keeps the codes of simple runs with no colour of their own, so a line of them is written at once."""

    def paint(self, content: Content, marks: Iterable[Drawn], scale: float = 1) -> None:
        for mark in marks:
            if isinstance(mark, Lettering):
                self._lettering(content, mark)
            elif isinstance(mark, Shape):
                self._shape(content, mark)
            elif isinstance(mark, Group):
                self._group(content, mark, scale)
            elif isinstance(mark, Picture):
                self._picture(content, mark, scale)
            else:
                self._form(content, mark, mark.marks, Box(0, 0, *mark.size).grown(mark.bleed * 1.2), scale)

    def _using(self, inks: Inks) -> "Painter":
        """Return a painter for the same document, with other inks."""
        if inks not in self._others:
            self._others[inks] = Painter(self.resources, inks)
        return self._others[inks]

    def _form(self, content: Content, key: object, marks: tuple[Drawn, ...], box: Box, scale: float) -> None:
        if key not in self._forms:
            inner = Content()
            self.paint(inner, marks)
            blended = {} if isinstance(key, Face) else {"Group": {"S": "/Transparency"}}
            self._forms[key] = self._stored_form(key, inner, box, **blended), inner.widths
        resource, widths = self._forms[key]
        content.needs(widths.items(), scale)
        content.parts.append(f"{content.use(resource)} Do")

    def _stored_form(self, key: object, inner: Content, box: Box, **entries: Any) -> Resource:
        entries |= {"BBox": [box.x * PT, -box.bottom * PT, box.right * PT, -box.y * PT], "Resources": inner.used}
        data = "\n".join(inner.parts).encode()
        return self.resources.stored(
            "XObject", (key, self.inks), lambda: pdf_stream(data, Type="/XObject", Subtype="/Form", **entries)
        )

    def _group(self, content: Content, group: Group, scale: float) -> None:
        parts, transform = content.parts, group.transform
        parts.append("q" if transform == IDENTITY else f"q {_matrix(transform)}")
        if group.clip:
            parts.append(f"{_path(group.clip)} W n")
        scale *= math.hypot(transform.a, transform.b)
        if group.opacity < 1:
            parts.append(f"{content.use(self.resources.alpha(group.opacity, group.opacity))} gs")
        if group.mask:
            self._mask(content, group.mask, scale)
        lone_picture = len(group.marks) == 1 and isinstance(group.marks[0], Picture)
        painter = self._using(self.inks.for_detail) if group.role in ("icon", "code") else self
        if group.mask or (group.opacity < 1 and not lone_picture):
            painter._form(content, group.marks, group.marks, _EVERYWHERE, scale)
        else:
            painter.paint(content, group.marks, scale)
        parts.append("Q")

    def _mask(self, content: Content, mask: Drawn, scale: float) -> None:
        inner, key = Content(), ("mask", mask)
        painter = self._using(self.inks.for_masks)
        painter.paint(inner, [mask])
        content.needs(inner.widths.items(), scale)
        kind = "/Luminosity" if isinstance(mask, Picture) and mask.artwork.is_opaque else "/Alpha"
        form = painter._stored_form(key, inner, _EVERYWHERE, Group={"S": "/Transparency", "CS": painter.inks.space})
        state = self.resources.stored("ExtGState", key, lambda: {"SMask": {"S": kind, "G": form.reference}})
        content.parts.append(f"{content.use(state)} gs")

    def _alpha(self, content: Content, fill: float, stroke: float = 1) -> str:
        return "" if fill == stroke == 1 else f"{content.use(self.resources.alpha(fill, stroke))} gs "

    def _shape(self, content: Content, shape: Shape) -> None:
        fill, stroke = shape.fill, shape.stroke
        if isinstance(fill, Gradient):
            self._gradient(content, shape, fill)
            shape, fill = shape._replace(fill=None), None
        if shape.path and (fill or stroke):
            alpha = self._alpha(content, fill.alpha if fill else 1, stroke.alpha if stroke else 1)
            content.parts.append(f"q {alpha}{_painted(shape, self.inks)} Q")

    def _gradient(self, content: Content, shape: Shape, gradient: Gradient) -> None:
        state = ""
        if any(color.alpha < 1 for color in gradient.colors):
            mask = Content()
            mask.parts.append(f"{mask.use(self.resources.shading(gradient, self.inks, of_alpha=True))} sh")
            key, group = (gradient, shape.path), {"S": "/Transparency", "CS": "/DeviceGray"}
            form = self._stored_form(key, mask, geometry.bounds(shape.path).grown(1), Group=group)
            fading = self.resources.stored(
                "ExtGState", key, lambda: {"SMask": {"S": "/Luminosity", "G": form.reference}}
            )
            state = f"{content.use(fading)} gs "
        shading = content.use(self.resources.shading(gradient, self.inks))
        content.parts.append(f"q {_path(shape.path)} W{'*' * shape.even_odd} n {state}{shading} sh Q")

    def _picture(self, content: Content, picture: Picture, scale: float) -> None:
        artwork, box = picture.artwork, picture.box
        if artwork.drawing and artwork.drawing.vectors is not None:
            painter = self._using(self.inks.for_detail) if picture.color else self
            painter._vectors(content, picture, artwork.drawing.vectors, artwork.drawing.black)
            return
        color = picture.color if artwork.drawing and "currentColor" in artwork.drawing.markup else None
        key = artwork, color, self.inks
        content.needs([(key, box.width)], scale)
        content.parts.append(f"q {_filling(box)} {content.use(self.resources.picture(key))} Do Q")

    def _vectors(self, content: Content, picture: Picture, layers: Layers, black: bool) -> None:
        artwork, box, color = picture
        # Stored at about the size of a page, where the digits that a path is written with are enough for any use.
        height, key = min(100, 1000 / artwork.aspect), (artwork, color, "vector")
        marks = () if key in self._forms else draw_layers(layers, height, color or BLACK, black and bool(color))
        content.parts.append(f"q {_matrix(geometry.shift(box.x, box.y, box.height / height))}")
        self._form(content, key, marks, Box(0, 0, artwork.aspect * height, height), 1)
        content.parts.append("Q")

    def _lettering(self, content: Content, line: Lettering) -> None:
        """Each stretch of one font and colour is a text object of its own, starting at a stated place."""
        if line.runs and not line.word_gap:
            first = line.runs[0].font
            plain: list[Any] = list(map(self._plain[first].get, line.runs))
            if all(plain):
                self._show(content, line, first, line.color, line.x, line.y, plain)
                return
        x, em, known = line.x, line.size * MM_PER_PT, self._runs
        start, codes = x, list[str]()
        font: Font | None = None
        color = line.color
        for run in line.runs:
            text, simple = known.get(run) or self._encode(run)
            if run.font is not font or (run.color or line.color) != color or not simple:
                self._show(content, line, font, color, start, line.y, codes)
                font, color, start, codes = run.font if simple else None, run.color or line.color, x, []
            if simple:
                codes.append(text)
            elif run.icon or run.font.bitmap:
                embedded = self.resources.font(carrier_font(run))
                content.used["Font"][embedded.name] = embedded.reference
                content.parts.append(hidden_text(embedded, line, run, x))
            else:
                self._placed_glyphs(content, line, run, x)
            x += run.width * em
            if line.word_gap and run.text.isspace():
                codes.append(f">{number(-line.word_gap * 1000, 1)}<")
                x += line.word_gap * em
        self._show(content, line, font, color, start, line.y, codes)

    def _show(
        self, content: Content, line: Lettering, font: Font | None, color: Color, x: float, y: float, codes: list[str]
    ) -> None:
        if font is None or not codes:
            return
        setting = font, color, line.size
        embedded, start, placed = self._settings.get(setting) or self._setting(*setting)
        content.used["Font"][embedded.name] = embedded.reference
        shown = f"[<{''.join(codes)}>]".replace("<>", "")
        text = f"{start}{x * PT:.2f} {-y * PT:.2f} {placed} {shown} TJ ET"
        if font.fake_bold or color.alpha < 1:
            inks = self.inks.for_detail
            thicken = f"2 Tr 1 j {number(line.size * FAKE_BOLD)} w {set_color(inks, color, True)} " * font.fake_bold
            text = f"q {self._alpha(content, color.alpha, color.alpha)}{thicken}{text} Q"
        content.parts.append(text)

    def _setting(self, font: Font, color: Color, size: float) -> tuple[EmbeddedFont, str, str]:
        """Return the font, the operators that come before a text's position, and the one that follows it."""
        embedded = self.resources.font(font)
        start = f"{set_color(self.inks.for_detail, color)} BT /{embedded.name} {size:.5g} Tf "
        found = (embedded, f"{start}1 0 {FAKE_SLANT} 1 ", "Tm") if font.fake_italic else (embedded, start, "Td")
        self._settings[font, color, size] = found
        return found

    def _code(self, font: Font, glyph: Glyph, backwards: int) -> tuple[str, int]:
        """Return the glyph's code, and its width in thousandths of an em."""
        own = glyph.advance if glyph.stretched else font.shaper.get_glyph_h_advance(glyph.id) / font.upem
        # Readers turn right-to-left text round letter by letter, so a ligature's letters are stored backwards.
        text, width = glyph.text[::-1] if backwards else glyph.text, round(own * 1000)
        found = f"{self.resources.font(font).code(glyph.id, text, width):04X}", width
        self._codes[font, backwards][glyph] = found
        return found

    def _encode(self, run: GlyphRun) -> tuple[str, bool]:
        """Return the inside of the run's TJ string, and whether it is simple: its glyphs are all unshifted text."""
        simple = not (run.icon or run.font.bitmap) and all(g.text and not (g.dx or g.dy) for g in run.glyphs)
        codes = self._kerned_codes(run) if simple else ""
        self._runs[run] = codes, simple
        if simple and not run.color:
            self._plain[run.font][run] = codes
        return codes, simple

    def _kerned_codes(self, run: GlyphRun) -> str:
        parts, behind, known = [], 0.0, self._codes[run.font, run.level % 2]
        for glyph in run.glyphs:
            code, width = known.get(glyph) or self._code(run.font, glyph, run.level % 2)
            behind += glyph.advance * 1000 - width
            kern = round(behind)
            parts.append(f"{code}>{-kern}<" if kern else code)
            behind -= kern
        return "".join(parts)

    def _placed_glyphs(self, content: Content, line: Lettering, run: GlyphRun, x: float) -> None:
        """Accents and other extra glyphs of a letter are drawn as shapes, so that the text copies out just once."""
        em, color = line.size * MM_PER_PT, run.color or line.color
        extras: list[geometry.Segment] = []
        for glyph in run.glyphs:
            left, y = x + glyph.dx * em, line.y - glyph.dy * em
            if glyph.text:
                self._show(content, line, run.font, color, left, y, [self._code(run.font, glyph, run.level % 2)[0]])
            else:
                extras += geometry.transformed(run.font.outline(glyph.id), geometry.shift(left, y, em))
            x += glyph.advance * em
        accents = Shape(tuple(extras), color, color if run.font.fake_bold else None, FAKE_BOLD * em)
        self._using(self.inks.for_detail)._shape(content, accents)
