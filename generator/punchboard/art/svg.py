"""SVG files. Shapes and strokes are read as vectors; anything richer is left to resvg, which draws all of SVG."""

import base64
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from xml.etree import ElementTree

from punchboard.art.layers import Layer, Layers, colors_of, tintable
from punchboard.art.svg_geometry import NUMBER, PIXELS, number, parse_path
from punchboard.art.svg_repairs import Omission, SvgWords, omissions, properties, tag_of, use_plain_colors, words_in
from punchboard.diagnostics import Problem
from punchboard.geometry import Box, SharedPath, within
from punchboard.language.colors import BLACK, Color

__all__ = ["Drawing", "Layer", "parse_path", "read_svg", "tintable"]

MAX_ELEMENTS = 100_000

_NAMESPACE = "{http://www.w3.org/2000/svg}"
_UNREAD_KIND = re.compile(r"data:(?!image/(png|jpe?g|gif|webp|svg)|text/plain|[;,])", re.IGNORECASE)
_UNDRAWN = ("defs", "title", "desc", "metadata", "namedview", "style", "linearGradient", "radialGradient", "clipPath")
_SOLID = {
    "opacity": "1",
    "fill-opacity": "1",
    "rx": "0",
    "ry": "0",
    "transform": "",
    "mask": "none",
    "display": "inline",
}


@dataclass(frozen=True)
class Drawing:
    aspect: float
    markup: str
    """Every linked picture is written into the markup, so that drawing it reads no file."""
    vectors: Layers | None
    """A drawing that only resvg can draw has no vectors."""
    layers: tuple[Layer, ...] | None
    """Only a drawing of flat, filled shapes has these."""
    opaque: bool = False
    """It begins by filling its whole view, as a scene does and a figure does not."""
    omissions: tuple[Omission, ...] = ()
    """These parts of it cannot be drawn."""
    words: tuple[SvgWords, ...] = ()
    fonts: tuple[Path | bytes, ...] = ()
    """Its words need these font files, besides the built-in sans and serif."""

    @cached_property
    def colors(self) -> frozenset[Color | None]:
        """Return the colours of its vectors. None stands for the colour of the text round it."""
        return frozenset(colors_of(self.vectors or ()))

    @property
    def black(self) -> bool:
        """Say whether black is its only colour, so that as an icon it takes the colour of the text."""
        return self.colors - {None} == {BLACK}


def read_svg(data: bytes | str, name: str, linked: Callable[[str], bytes]) -> Drawing:
    """`linked` gives the bytes of a picture that the drawing refers to."""
    from punchboard.art.svg_layers import read_layers

    try:
        root = ElementTree.fromstring(data)
        if root.tag not in ("svg", _NAMESPACE + "svg"):
            raise ValueError("it is not an SVG drawing")
        view = _view_box(root)
        if sum(1 for _ in root.iter()) > MAX_ELEMENTS:
            raise ValueError(f"it has more than {MAX_ELEMENTS:,} parts")
        use_plain_colors(root)
        left_out, words = tuple(dict.fromkeys([*omissions(root), *_embed_links(root, linked)])), words_in(root)
        if root.tag == "svg":
            root.set("xmlns", _NAMESPACE[1:-1])
        root.attrib.update(viewBox=" ".join(map(str, view)), width=str(view.width), height=str(view.height))
        markup = ElementTree.tostring(root, encoding="unicode")
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise Problem(
            "bad-image", f"cannot read {name}: {error}", hint="save it again as plain SVG, or as PNG"
        ) from None
    vectors, flat = read_layers(root, view)
    layers = None
    if flat and vectors is not None:
        layers = tuple(_with_alpha(layer) for layer in vectors if isinstance(layer, Layer))
    return Drawing(view.width / view.height, markup, vectors, layers, _has_backdrop(root, view), left_out, words)


def _has_backdrop(root: ElementTree.Element, view: Box) -> bool:
    """Say whether the first thing drawn is a solid rectangle over the whole view."""
    first, settings = root, dict[str, str]()
    while first is root or tag_of(first) == "g":
        drawn = [child for child in first if tag_of(child) not in _UNDRAWN]
        if not drawn:
            return False
        settings |= properties(first)
        first = drawn[0]
    settings |= properties(first)
    if tag_of(first) != "rect" or settings.get("fill", "") in ("none", "transparent"):
        return False
    if any(settings.get(key, usual) != usual for key, usual in _SOLID.items()):
        return False
    try:
        x, width = (number(first.get(key, "0"), PIXELS | {"%": view.width / 100}) for key in ("x", "width"))
        y, height = (number(first.get(key, "0"), PIXELS | {"%": view.height / 100}) for key in ("y", "height"))
    except ValueError:
        return False
    return within(view, Box(x, y, width, height))


def _with_alpha(layer: Layer) -> Layer:
    return Layer(SharedPath(layer.path), layer.fill and layer.fill._replace(alpha=layer.opacity), layer.even_odd)


def _view_box(root: ElementTree.Element) -> Box:
    numbers = [float(each) for each in re.findall(NUMBER, root.get("viewBox", ""))]
    if len(numbers) != 4:
        sides = [re.fullmatch(r"\s*([\d.]+)\s*([a-z]*)\s*", root.get(key, "")) for key in ("width", "height")]
        numbers = [0, 0, *(float(side[1]) * PIXELS.get(side[2], 1) if side else 0 for side in sides)]
    if not (all(map(math.isfinite, numbers)) and min(numbers[2:]) > 0 and 1e-3 < numbers[2] / numbers[3] < 1e3):
        raise ValueError("it has no usable viewBox, width or height")
    return Box(*numbers)


def _embed_links(root: ElementTree.Element, linked: Callable[[str], bytes]) -> list[Omission]:
    """Write each linked picture into the drawing, and list those that will not be drawn even so."""
    left_out = []
    for element in root.iter():
        if tag_of(element) in ("image", "feImage"):
            for key, target in element.attrib.items():
                inline = (target.startswith("#") and "/" not in target) or re.match(r"data:[^,]*,", target)
                if key.rpartition("}")[2] == "href" and not inline:
                    data = linked(target)
                    kind = "image/svg+xml" if target.lower().endswith(".svg") else "text/plain"  # resvg sniffs the rest
                    element.set(key, f"data:{kind};base64,{base64.b64encode(data).decode()}")
                    if kind == "image/svg+xml" and re.search(rb"<(\w+:)?image\b[^>]*href=.(?!data:)", data):
                        left_out.append(Omission(f"the pictures that {target} links to", "embed them in that file"))
                elif key.rpartition("}")[2] == "href" and _UNREAD_KIND.match(target):
                    left_out.append(Omission("a picture inside it", "embed that picture as PNG or JPEG"))
    return left_out
