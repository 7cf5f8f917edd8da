"""An SVG document as layers, if all that it draws is understood exactly."""

import math
import re
from bisect import bisect_right
from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate
from xml.etree.ElementTree import Element

from punchboard import geometry
from punchboard.art import svg_styles
from punchboard.art.layers import CAPS, JOINS, Layer, Layers, Pen, Stroke, Veil
from punchboard.art.svg_geometry import (
    LARGEST,
    NUMBER,
    PIXELS,
    from_the_right,
    has_area,
    is_in_range,
    number,
    outline,
    parse_transform,
    perimeter,
)
from punchboard.diagnostics import Problem
from punchboard.geometry import Box, Path, Segment, Transform, figures

_MOST_REUSED = 200_000
"""`use` and clips may read this many characters again, since each level of them can multiply the drawing."""
_MOST_VEILS = 8
"""Veils may be nested this deep. PDF readers give up on deep nests."""
_FINEST_DASH = 5e-4
_MOST_DASHES = 20_000

_XLINK = "{http://www.w3.org/1999/xlink}href"
_NOTES = {"title", "desc", "metadata", "namedview"}
_DEFINITIONS = {"defs", "clipPath", "linearGradient", "radialGradient", "symbol", "marker", "pattern", "mask", "filter"}
_SHAPES = {
    "path": {"d"},
    "rect": {"x", "y", "width", "height", "rx", "ry"},
    "circle": {"cx", "cy", "r"},
    "ellipse": {"cx", "cy", "rx", "ry"},
    "line": {"x1", "y1", "x2", "y2"},
    "polygon": {"points"},
    "polyline": {"points"},
}
_PLACED = _SHAPES | {"g": set(), "use": {"href", "x", "y", "width", "height"}}
_ROOT = {"viewBox", "width", "height", "x", "y"}
_FLAT = {"g": set(), "rect": {"x", "y", "width", "height"}} | {t: _SHAPES[t] for t in ("path", "circle", "polygon")}

Style = Mapping[str, str]


def read_layers(root: Element, view: Box) -> tuple[Layers | None, bool]:
    """Return the layers, or None if the drawing is not understood, and whether it is flat."""
    scale = 1 / view.height
    try:
        flat = _is_flat(root, _ROOT)
        return _SvgReader(root, flat).drawing(geometry.shift(-view.x * scale, -view.y * scale, scale)), flat
    except (ValueError, Problem, RecursionError, ArithmeticError):
        return None, False


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _is_flat(element: Element, known: set[str]) -> bool:
    """Say whether the element holds only plain, filled shapes.

    A flat icon is fingerprinted by its shapes and any other by its file, so moving this line has games reprinted.
    """
    for key, value in element.attrib.items():
        if key in known:
            if known is not _ROOT and key not in ("d", "points") and not re.fullmatch(NUMBER, value.strip()):
                return False
        elif not (
            key in ("fill", "fill-rule", "clip-rule", "enable-background")
            or (key, value) == ("fill-opacity", "1")
            or svg_styles.is_label(key)
        ):
            return False
    drawn = (child for child in element if _name(child) not in _NOTES and (_name(child) != "defs" or len(child)))
    return all(_name(child) in _FLAT and _is_flat(child, _FLAT[_name(child)]) for child in drawn)


class _SvgReader:
    """The reader raises `ValueError` at the first thing that it does not know."""

    def __init__(self, root: Element, flat: bool) -> None:
        self.root, self.flat, self.namespace = root, flat, root.tag.removesuffix("svg")
        self.named: dict[str, Element | None] = {}
        self.reused = 0
        for element in root.iter():
            if _name(element) == "style" and (len(element) or (element.text or "").strip()):
                raise ValueError("a style sheet")
            if name := element.get("id"):
                self.named[name] = None if name in self.named else element

    def drawing(self, transform: Transform) -> Layers:
        usual = svg_styles.INHERITED | ({"fill": "currentColor"} if self.flat else {})
        style = svg_styles.cascade(self.root.attrib, _ROOT | {"preserveAspectRatio"}, usual)
        if style["display"] == "none" or style["clip-path"] != "none":
            raise ValueError("a hidden or clipped root")
        layers = self._children(self.root, transform, style)
        layers = _veiled(layers, svg_styles.opacity(style["opacity"]), None)
        if _depth(layers) > _MOST_VEILS:
            raise ValueError("too deep")
        return layers

    def _children(self, parent: Element, transform: Transform, style: Style) -> Layers:
        return tuple(layer for child in parent for layer in self._element(child, transform, style))

    def _placed(self, element: Element, transform: Transform, parent: Style) -> tuple[str, Transform, Style]:
        tag = _name(element)
        if tag not in _PLACED or element.tag != self.namespace + tag:
            raise ValueError(tag)
        if tag != "g" and any(_name(child) not in _NOTES for child in element):
            raise ValueError(tag)
        if own := element.get("transform"):
            transform = parse_transform(own).then(transform)
            if not (all(abs(part) < LARGEST for part in transform) and _stretch(transform)[0]):
                raise ValueError(own)
        return tag, transform, svg_styles.cascade(element.attrib, _PLACED[tag] | {"transform"}, parent)

    def _element(self, element: Element, transform: Transform, parent: Style) -> Layers:
        if _name(element) in _NOTES or _name(element) in _DEFINITIONS or _name(element) == "style":
            return ()
        tag, transform, style = self._placed(element, transform, parent)
        if _choice(style["display"], "none", "inline", "block") == 0:
            return ()
        if tag == "g":
            layers = self._children(element, transform, style)
        elif tag == "use":
            x, y = (number(element.get(key, "0"), PIXELS) for key in "xy")
            transform = geometry.shift(x, y).then(transform)
            target = self._target(element.get("href") or element.get(_XLINK, ""))
            if _name(target) not in _PLACED or element in target.iter() or {"href", _XLINK} <= element.attrib.keys():
                raise ValueError(tag)
            layers = self._element(target, transform, style)
        else:
            layers = self._shape(tag, outline(tag, element.attrib), transform, style)
        return _veiled(layers, svg_styles.opacity(style["opacity"]), self._clip(style["clip-path"], transform))

    def _target(self, link: str) -> Element:
        target = self.named.get(link[1:]) if link.startswith("#") else None
        if target is None:
            raise ValueError(link)
        self.reused += sum(20 + sum(map(len, element.attrib.values())) for element in target.iter())
        if self.reused > _MOST_REUSED:
            raise ValueError("too much reuse")
        return target

    def _clip(self, link: str, transform: Transform) -> Path | None:
        """Read a clip, which must be one rectangle or ellipse, as when Figma clips a frame."""
        if link == "none":
            return None
        clip = self._target(link.removeprefix("url(").removesuffix(")"))
        settings = {item for item in clip.attrib.items() if not svg_styles.is_label(item[0])}
        if clip.tag != self.namespace + "clipPath" or settings - {("clipPathUnits", "userSpaceOnUse")}:
            raise ValueError(link)
        (shape,) = clip
        tag, transform, style = self._placed(shape, transform, svg_styles.INHERITED)
        plain = (style["display"], style["visibility"], style["clip-path"]) == ("inline", "visible", "none")
        if tag not in ("rect", "circle", "ellipse") or not plain or self._hides:
            raise ValueError(link)
        if not has_area(path := outline(tag, shape.attrib)):
            raise ValueError(link)
        return _moved(path, transform)

    @cached_property
    def _hides(self) -> bool:
        """Say whether a clip's shape might inherit a `visibility` that empties it."""
        holders = (element for element in self.root.iter() if len(element))
        return any(re.search("hidden|collapse", f"{e.get('visibility')} {e.get('style')}") for e in holders)

    def _shape(self, tag: str, path: Path, transform: Transform, style: Style) -> Layers:
        if _choice(style["visibility"], "visible", "hidden", "collapse"):
            return ()
        # PDF readers show a fill with no area as a hairline. A flat drawing's fingerprint holds its paths as given.
        solid = path if self.flat else tuple(part for figure in figures(path) if has_area(figure) for part in figure)
        if not solid and tag in ("rect", "circle", "ellipse"):
            return ()
        layers: list[Layer | Stroke] = []
        color, opacity = svg_styles.paint(style, "fill")
        if solid and opacity:
            even_odd = bool(_choice(style["fill-rule"], "nonzero", "evenodd"))
            layers.append(Layer(_moved(solid, transform), color, even_odd, opacity))
        layers += _strokes(tag, path, transform, style)
        return tuple(layers[::-1] if svg_styles.stroke_first(style) else layers)


def _choice(word: str, *choices: str) -> int:
    """Return the word's position among the choices. Any other word raises `ValueError`."""
    return choices.index(word)


def _moved(path: Path, transform: Transform) -> Path:
    path = geometry.transformed(path, transform)
    if not is_in_range(path):
        raise ValueError("too far out")
    return path


def _veiled(layers: Layers, opacity: float, clip: Path | None) -> Layers:
    if not (layers and opacity):
        return ()
    if len(layers) == 1 and opacity < 1:
        layers, opacity = (layers[0]._replace(opacity=layers[0].opacity * opacity),), 1
    return (Veil(layers, opacity, clip),) if clip or opacity < 1 else layers


def _depth(layers: Layers) -> int:
    return max((1 + _depth(layer.layers) for layer in layers if isinstance(layer, Veil)), default=0)


def _stretch(transform: Transform) -> tuple[float, float]:
    """Return the least and the most that the transform multiplies a length by."""
    a, b, c, d, _, _ = transform
    turning, mirroring = math.hypot(a + d, b - c) / 2, math.hypot(a - d, b + c) / 2
    return abs(turning - mirroring), turning + mirroring


def _strokes(tag: str, path: Path, transform: Transform, style: Style) -> list[Stroke]:
    color, opacity = svg_styles.paint(style, "stroke")
    if not opacity or not (width := number(style["stroke-width"], PIXELS)):
        return []
    least, scale = _stretch(transform)
    limit = number(style["stroke-miterlimit"])
    if least < 0.998 * scale or width < 0 or limit < 1:
        raise ValueError("an uneven or impossible stroke")
    dash = _dash(style["stroke-dasharray"])
    if dash:
        step = sum(dash) / len(dash)
        if step * scale < _FINEST_DASH or sum(map(perimeter, figures(path))) > step * _MOST_DASHES:
            raise ValueError("dashes too fine or too many")
    offset = number(style["stroke-dashoffset"], PIXELS) % sum(dash) if dash else 0
    cap, join = style["stroke-linecap"], style["stroke-linejoin"]
    smooth = tag in ("circle", "ellipse") or (tag == "rect" and path[2].kind == "curve")
    drawn: list[Segment] = []
    for figure in figures(from_the_right(path) if tag in ("circle", "ellipse") else path):
        box = geometry.bounds(figure)
        if max(box.width, box.height) * scale < 1e-5:
            if dash:
                raise ValueError("a dashed dot")
            # A dot is its two caps. PDF readers disagree about a line of no length, so it is given a little.
            figure = () if cap == "butt" else geometry.polyline([(box.x, box.y), (box.x + width / 100, box.y)])
        elif not smooth and (cap, join) != ("round", "round") and _dashed_at_close(figure, dash, offset):
            raise ValueError("a dash round the closing corner, which PDF readers leave unjoined")
        drawn += figure
    pen = Pen(_choice(cap, *CAPS), _choice(join, *JOINS), limit, offset * scale)
    dash = tuple(length * scale for length in dash)
    return [Stroke(_moved(tuple(drawn), transform), color, width * scale, dash, pen, opacity)] if drawn else []


def _dash(text: str) -> tuple[float, ...]:
    """Read the lengths of dash and gap, in pairs."""
    lengths = () if text == "none" else tuple(number(each, PIXELS) for each in text.replace(",", " ").split())
    if min(lengths, default=0) < 0:
        raise ValueError(text)
    lengths *= 1 + len(lengths) % 2
    if any(lengths) and not all(lengths[1::2]):
        raise ValueError("a gap of no length, which breaks a corner in some readers only")
    return lengths if any(lengths) else ()


def _dashed_at_close(figure: Path, dash: tuple[float, ...], offset: float) -> bool:
    if not dash or figure[-1].kind != "close":
        return False
    ends = offset, offset + perimeter(figure) * (1 - 1e-6)
    return all(bisect_right(list(accumulate(dash)), end % sum(dash)) % 2 == 0 for end in ends)
