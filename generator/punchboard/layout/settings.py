"""The keys of a template's elements.

A value is read once, when its template is compiled. One that holds `{{ }}` is worked out and read for each item.
"""

from collections.abc import Callable, Container, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from punchboard.diagnostics import Report, quote, suggest
from punchboard.geometry import Path
from punchboard.language import schema
from punchboard.language.colors import Color, parse_color
from punchboard.language.schema import Form, Key, Kind, bad_value
from punchboard.language.units import MM_PER_PT, Length, parse_length, parse_mm
from punchboard.language.yaml_nodes import Node

Colors = Mapping[str, Color]


class _AwaitingColors(NamedTuple):
    """A value that may name one of the game's own colours, and so cannot be finished without them."""

    finish: Callable[[Colors], Any]


class Blend(NamedTuple):
    """A gradient as a template gives it, before it is fitted to a box."""

    colors: tuple[Color, ...]
    angle: float = 90
    radial: bool = False


SHAPES = ("rect", "circle", "ellipse", "hex", "hex-flat", "polygon", "star", "line", "path", "outline")
_WEIGHTS = {"thin": 100, "light": 300, "regular": 400, "medium": 500, "semibold": 600, "bold": 700, "black": 900}


def read_setting(key: Key, node: Node, colors: Colors) -> Any:
    """Read the value of one of this module's keys. It is usable whole or not at all, so every fault is raised."""
    value = key.form.read(node, Report())
    return value.finish(colors) if isinstance(value, _AwaitingColors) else value


def _text(node: Node) -> str:
    if not isinstance(node.value, str):
        raise bad_value("expected a single value here", "remove the brackets, or put the value in quotes")
    return node.value


def _list(node: Node, lengths: Container[int], example: str) -> list[Node]:
    """Find the parts of a list. Plain text is one part if one is enough, and is otherwise split at its commas."""
    parts = node.value
    if isinstance(parts, str):
        parts = [node] if 1 in lengths else [Node(word, node.place) for word in parts.split(",")]
    if isinstance(parts, dict) or len(parts) not in lengths:
        raise bad_value("this has the wrong number of values", f"write it as {example}")
    return parts


def _single(form: Form[Any], doc: str) -> Key:
    """Make a key that takes one value. Brackets in a template are seldom meant as text, so its hint differs."""
    return Key(replace(form, read=lambda node, report: form.read(Node(_text(node), node.place), report)), doc)


def _simple(parse: Callable[[str], Any], doc: str, kind: Kind = "text") -> Key:
    return _single(schema.scalar(parse, kind=kind), doc)


def _choice(doc: str, *choices: str) -> Key:
    return _single(schema.choice(*choices), doc)


def _number(doc: str, low: float, high: float) -> Key:
    return _simple(lambda text: schema.parse_number(text, low, high), doc, "number")


def _whole(doc: str, low: int, high: int) -> Key:
    return _single(schema.whole(low, high), doc)


def _several(parse: Callable[[Node], Any], doc: str) -> Key:
    return Key(Form(lambda node, report: parse(node), {}, "list"), doc)


def _colored(parse: Callable[[Node, Colors], Any], doc: str, kind: Kind = "color") -> Key:
    return Key(Form(lambda node, report: _AwaitingColors(partial(parse, node)), {}, kind), doc)


def _color(node: Node, colors: Colors) -> Color:
    return parse_color(_text(node), colors)


def _paint(node: Node, colors: Colors) -> Color | Blend:
    if isinstance(node.value, str):
        return _color(node, colors)
    keys = node.value if isinstance(node.value, dict) else {"colors": node}
    for key in keys:
        if key not in Blend._fields:
            raise bad_value(f"a gradient has no {quote(key)}", suggest(key, Blend._fields, "keys"))
    stops = _list(keys.get("colors", Node([], node.place)), range(2, 33), "[gold, firebrick], with two or more colours")
    blend = [_color(stop, colors) for stop in stops]
    # Fading to "none" must not pass through grey.
    solid = next((color for color in blend if color.alpha), blend[0])
    return Blend(
        tuple(color if color.alpha else solid._replace(alpha=0) for color in blend),
        schema.parse_number(_text(keys["angle"]) if "angle" in keys else "90"),
        "radial" in keys and schema.parse_flag(_text(keys["radial"])),
    )


def _box(node: Node) -> tuple[Length, ...]:
    return tuple(parse_length(_text(part)) for part in _list(node, (4,), "[x, y, width, height]"))


def _padding(node: Node) -> tuple[float, ...]:
    """Padding is written clockwise from the top. It is returned clockwise from the left, as `Box.inset` takes it."""
    sides = [parse_mm(_text(part)) for part in _list(node, (1, 2, 4), "2, [1, 2] or [top, right, bottom, left]")]
    top, right, bottom, left = (sides * 4)[:4]
    return left, top, right, bottom


def _radius(node: Node) -> tuple[Length, ...]:
    corners = _list(node, (1, 4), "3, or one for each corner clockwise from the top left")
    return (tuple(_extent(_text(part)) for part in corners) * 4)[:4]


def _extent(text: str) -> Length:
    length = parse_length(text)
    if length.share < 0 or (length.mm < 0 and not length.share):
        raise bad_value(f"{quote(text)} is negative", "use a length of 0 or more")
    return length


def _dash(node: Node) -> tuple[float, ...]:
    lengths = tuple(parse_mm(_text(part)) for part in _list(node, (1, 2, 4, 6), "[dash, gap]"))
    return lengths if sum(lengths) >= 0.05 else ()


def _points(node: Node) -> tuple[tuple[Length, ...], ...]:
    example = "[[0, 0], [10, 0], [5, 8]]"
    if not isinstance(node.value, list) or len(node.value) < 2:
        raise bad_value("points needs at least two points", f"write it as {example}")
    return tuple(tuple(parse_length(_text(part)) for part in _list(point, (2,), example)) for point in node.value)


def _path(text: str) -> Path:
    from punchboard.art.svg import parse_path

    return parse_path(text)


def _points_of_type(text: str) -> float:
    size = round(parse_mm(text, "pt") / MM_PER_PT, 6)
    if not 1 <= size <= 2000:
        raise bad_value(f"type cannot be {quote(text)} points", "use a size from 1 to 2000; card text is often 8 to 11")
    return size


def _weight(text: str) -> int:
    if text.strip().isdigit():
        return schema.parse_whole(text, 1, 1000)
    return _WEIGHTS[schema.parse_choice(text, tuple(_WEIGHTS))]


def _widths(node: Node) -> tuple[Length | None, ...]:
    if not isinstance(node.value, list):
        raise bad_value("widths needs a list", "write it as [12, auto, 20%]")
    return tuple(None if part.value == "auto" else _extent(_text(part)) for part in node.value)


def _flag(text: str) -> bool:
    """A cell may leave a flag blank, or give it as 0 or 1."""
    if not text.strip() or text == "0":
        return False
    return text == "1" or schema.parse_flag(text)


_ALIGN = _choice("its place across the box", "left", "center", "right", "justify", "start")
_VALIGN = _choice("its place down the box", "top", "middle", "bottom")
_GAP = _simple(parse_mm, "the space between its parts", "length")

STYLE = {
    "font": _simple(str, "a name from fonts:, a built-in or installed family, or a file"),
    "size": _simple(_points_of_type, "the size of type, in points", "number"),
    "min_size": _simple(_points_of_type, "the smallest that text may shrink to", "number"),
    "bold": _simple(_flag, "bold type", "flag"),
    "weight": _simple(_weight, "100 to 900, or a name such as semibold", "other"),
    "italic": _simple(_flag, "italic type", "flag"),
    "color": _colored(_color, "the colour of text and icons"),
    "align": _ALIGN,
    "valign": _VALIGN,
    "line_height": _number("from one line to the next, as a multiple of the size", 0.5, 5),
    "paragraph_gap": _number("extra space at a line break, as a multiple of the size", 0, 5),
    "letter_spacing": _number("extra space after each letter, as a multiple of the size", -0.2, 5),
    "max_lines": _whole("shrink rather than use more lines than this", 0, 1000),
    "outline": _colored(_color, "a colour round the letters, for text over pictures"),
    "outline_width": _simple(parse_mm, "how far the outline reaches", "length"),
}
_PLACING = {
    "box": _several(_box, "[x, y, width, height]"),
    "width": _simple(_extent, "its width in a container", "length"),
    "height": _simple(_extent, "its height in a container", "length"),
    "min_height": _simple(_extent, "the height that a growing part keeps while text can still shrink", "length"),
    "grow": _number("its share of a row's or column's spare room", 0, 1000),
    "rotate": _number("degrees clockwise about its centre", -36000, 36000),
    "opacity": _number("from 0 (unseen) to 1", 0, 1),
}
_PAINT = {
    "fill": _colored(_paint, "a colour, or a list of colours for a gradient", "paint"),
    "stroke": _colored(_color, "the colour of its edge"),
    "stroke_width": _simple(parse_mm, "the width of its edge", "length"),
    "dash": _several(_dash, "[dash, gap]"),
    "radius": _several(_radius, "round corners; 50% makes a circle or a pill"),
}
_PANEL = _PLACING | _PAINT | {"padding": _several(_padding, "space inside its edge")}
_GROUP = _PANEL | STYLE | {"clip": _simple(_flag, "hide shapes and pictures where they leave its box", "flag")}
_CONTAINER = _GROUP | {"gap": _GAP}

SETTINGS: dict[str, dict[str, Key]] = {
    "text": {"text": _simple(str, "the words")} | _PANEL | STYLE,
    "image": {
        "image": _simple(str, "a picture file"),
        "fit": _choice("show all of it, or fill the box and crop", "contain", "cover"),
        "align": _ALIGN,
        "valign": _VALIGN,
        **_PANEL,
    },
    "icon": {"icon": _simple(str, "an icon's name")}
    | _PANEL
    | {k: STYLE[k] for k in ("color", "size", "align", "valign")},
    "shape": {
        "shape": _choice("what to draw", *SHAPES),
        "points": _several(_points, "the corners of a polygon or line, from the box's top left"),
        "sides": _whole("of a regular polygon, or a star's points", 3, 200),
        "path": _simple(_path, "SVG path data, in mm from the box's top left", "other"),
        "inset": _simple(
            lambda text: parse_mm(text, signed=True), "how far inside its box or the piece's edge it lies", "length"
        ),
        **_PLACING,
        **_PAINT,
    },
    "row": _CONTAINER | {"wrap": _simple(_flag, "carry on in further lines when it is full", "flag")},
    "column": _CONTAINER,
    "grid": _CONTAINER
    | {"columns": _whole("how many across", 1, 1000), "rows": _whole("how many down, at least", 1, 1000)},
    "table": _CONTAINER
    | {
        "widths": _several(_widths, "each column's width, or auto"),
        "header": _simple(_flag, "set the first row in bold, with a rule under it", "flag"),
        "stripe": _colored(_color, "the colour of every second row"),
    },
    "group": _GROUP,
}
CONTAINERS = ("row", "column", "grid", "table", "group")
BACKGROUND = _colored(_paint, "a colour or gradient behind everything, out into the bleed", "paint")
