"""The keys of a template's elements. Any value may hold `{{ }}`, so each is parsed from text, now or for each item."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from punchboard.diagnostics import quote, suggest
from punchboard.geometry import Path
from punchboard.language import schema
from punchboard.language.colors import Color, parse_color
from punchboard.language.schema import bad_value
from punchboard.language.units import MM_PER_PT, Length, parse_length, parse_mm

RawSetting = str | tuple["RawSetting", ...] | dict[str, "RawSetting"]
Colors = Mapping[str, Color]


class Setting(NamedTuple):
    parse: Callable[[RawSetting, Colors], Any]
    doc: str
    choices: tuple[str, ...] = ()


class Blend(NamedTuple):
    """A gradient, before it knows its box."""

    colors: tuple[Color, ...]
    angle: float = 90
    radial: bool = False


SHAPES = ("rect", "circle", "ellipse", "hex", "hex-flat", "polygon", "star", "line", "path", "outline")
_WEIGHTS = {"thin": 100, "light": 300, "regular": 400, "medium": 500, "semibold": 600, "bold": 700, "black": 900}


def _text(raw: RawSetting) -> str:
    if not isinstance(raw, str):
        raise bad_value("expected a single value here", "remove the brackets, or put the value in quotes")
    return raw


def _list(raw: RawSetting, lengths: tuple[int, ...], example: str) -> tuple[RawSetting, ...]:
    parts = (
        tuple(raw.split(",")) if isinstance(raw, str) and 1 not in lengths else (raw,) if isinstance(raw, str) else raw
    )
    if isinstance(parts, dict) or (lengths and len(parts) not in lengths):
        raise bad_value("this has the wrong number of values", f"write it as {example}")
    return parts


def _simple(parse: Callable[[str], Any], doc: str) -> Setting:
    return Setting(lambda raw, colors: parse(_text(raw)), doc)


def _choice(doc: str, *choices: str) -> Setting:
    return Setting(lambda raw, colors: schema.parse_choice(_text(raw), choices), doc, choices)


def _number(doc: str, low: float, high: float) -> Setting:
    return _simple(lambda text: schema.parse_number(text, low, high), doc)


def _whole(doc: str, low: int, high: int) -> Setting:
    return _simple(lambda text: schema.parse_whole(text, low, high), doc)


def _color(raw: RawSetting, colors: Colors) -> Color:
    return parse_color(_text(raw), colors)


def _paint(raw: RawSetting, colors: Colors) -> Color | Blend:
    if isinstance(raw, str):
        return _color(raw, colors)
    keys = raw if isinstance(raw, dict) else {"colors": raw}
    for key in keys.keys() - Blend._fields:
        raise bad_value(f"a gradient has no {quote(key)}", suggest(key, Blend._fields, "keys"))
    stops = _list(keys.get("colors", ()), tuple(range(2, 33)), "[gold, firebrick], with two or more colours")
    blend = [_color(stop, colors) for stop in stops]
    # Fading to "none" must not pass through grey.
    solid = next((color for color in blend if color.alpha), blend[0])
    return Blend(
        tuple(color if color.alpha else solid._replace(alpha=0) for color in blend),
        schema.parse_number(_text(keys.get("angle", "90"))),
        schema.parse_flag(_text(keys.get("radial", "false"))),
    )


def _box(raw: RawSetting, colors: Colors) -> tuple[Length, ...]:
    return tuple(parse_length(_text(part)) for part in _list(raw, (4,), "[x, y, width, height]"))


def _padding(raw: RawSetting, colors: Colors) -> tuple[float, ...]:
    """Written from the top, clockwise; returned from the left, as `Box.inset` takes it."""
    sides = [parse_mm(_text(part)) for part in _list(raw, (1, 2, 4), "2, [1, 2] or [top, right, bottom, left]")]
    top, right, bottom, left = (sides * 4)[:4]
    return left, top, right, bottom


def _radius(raw: RawSetting, colors: Colors) -> tuple[Length, ...]:
    corners = _list(raw, (1, 4), "3, or one for each corner clockwise from the top left")
    return (tuple(_extent(_text(part)) for part in corners) * 4)[:4]


def _extent(text: str) -> Length:
    length = parse_length(text)
    if length.share < 0 or (length.mm < 0 and not length.share):
        raise bad_value(f"{quote(text)} is negative", "use a length of 0 or more")
    return length


def _dash(raw: RawSetting, colors: Colors) -> tuple[float, ...]:
    lengths = tuple(parse_mm(_text(part)) for part in _list(raw, (1, 2, 4, 6), "[dash, gap]"))
    return lengths if sum(lengths) >= 0.05 else ()


def _points(raw: RawSetting, colors: Colors) -> tuple[tuple[Length, ...], ...]:
    example = "[[0, 0], [10, 0], [5, 8]]"
    if not isinstance(raw, tuple) or len(raw) < 2:
        raise bad_value("points needs at least two points", f"write it as {example}")
    return tuple(tuple(parse_length(_text(part)) for part in _list(point, (2,), example)) for point in raw)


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


def _widths(raw: RawSetting, colors: Colors) -> tuple[Length | None, ...]:
    if not isinstance(raw, tuple):
        raise bad_value("widths needs a list", "write it as [12, auto, 20%]")
    return tuple(None if part == "auto" else _extent(_text(part)) for part in raw)


def _flag(text: str) -> bool:
    return bool(text.strip()) and text != "0" and (text == "1" or schema.parse_flag(text))


_ALIGN = _choice("its place across the box", "left", "center", "right", "justify", "start")
_VALIGN = _choice("its place down the box", "top", "middle", "bottom")
_GAP = _simple(parse_mm, "the space between its parts")

STYLE = {
    "font": _simple(str, "a name from fonts:, a built-in or installed family, or a file"),
    "size": _simple(_points_of_type, "the size of type, in points"),
    "min_size": _simple(_points_of_type, "the smallest that text may shrink to"),
    "bold": _simple(_flag, "bold type"),
    "weight": _simple(_weight, "100 to 900, or a name such as semibold"),
    "italic": _simple(_flag, "italic type"),
    "color": Setting(_color, "the colour of text and icons"),
    "align": _ALIGN,
    "valign": _VALIGN,
    "line_height": _number("from one line to the next, as a multiple of the size", 0.5, 5),
    "paragraph_gap": _number("extra space at a line break, as a multiple of the size", 0, 5),
    "letter_spacing": _number("extra space after each letter, as a multiple of the size", -0.2, 5),
    "max_lines": _whole("shrink rather than use more lines than this", 0, 1000),
    "outline": Setting(_color, "a colour round the letters, for text over pictures"),
    "outline_width": _simple(parse_mm, "how far the outline reaches"),
}
_PLACING = {
    "box": Setting(_box, "[x, y, width, height]"),
    "width": _simple(_extent, "its width in a container"),
    "height": _simple(_extent, "its height in a container"),
    "min_height": _simple(_extent, "the height that a growing part keeps while text can still shrink"),
    "grow": _number("its share of a row's or column's spare room", 0, 1000),
    "rotate": _number("degrees clockwise about its centre", -36000, 36000),
    "opacity": _number("from 0 (unseen) to 1", 0, 1),
}
_PAINT = {
    "fill": Setting(_paint, "a colour, or a list of colours for a gradient"),
    "stroke": Setting(_color, "the colour of its edge"),
    "stroke_width": _simple(parse_mm, "the width of its edge"),
    "dash": Setting(_dash, "[dash, gap]"),
    "radius": Setting(_radius, "round corners; 50% makes a circle or a pill"),
}
_PANEL = _PLACING | _PAINT | {"padding": Setting(_padding, "space inside its edge")}
_GROUP = _PANEL | STYLE | {"clip": _simple(_flag, "hide shapes and pictures where they leave its box")}
_CONTAINER = _GROUP | {"gap": _GAP}

SETTINGS: dict[str, dict[str, Setting]] = {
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
        "points": Setting(_points, "the corners of a polygon or line, from the box's top left"),
        "sides": _whole("of a regular polygon, or a star's points", 3, 200),
        "path": _simple(_path, "SVG path data, in mm from the box's top left"),
        "inset": _simple(
            lambda text: parse_mm(text, signed=True), "how far inside its box or the piece's edge it lies"
        ),
        **_PLACING,
        **_PAINT,
    },
    "row": _CONTAINER | {"wrap": _simple(_flag, "carry on in further lines when it is full")},
    "column": _CONTAINER,
    "grid": _CONTAINER
    | {"columns": _whole("how many across", 1, 1000), "rows": _whole("how many down, at least", 1, 1000)},
    "table": _CONTAINER
    | {
        "widths": Setting(_widths, "each column's width, or auto"),
        "header": _simple(_flag, "set the first row in bold, with a rule under it"),
        "stripe": Setting(_color, "the colour of every second row"),
    },
    "group": _GROUP,
}
CONTAINERS = ("row", "column", "grid", "table", "group")
BACKGROUND = Setting(_paint, "a colour or gradient behind everything, out into the bleed")
