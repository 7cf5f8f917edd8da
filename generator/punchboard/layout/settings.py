"""The keys of a template's elements.

A value is read once, when its template is compiled. One that holds `{{ }}` is worked out and read for each item.
"""

from punchboard.diagnostics import quote
from punchboard.language import schema
from punchboard.language.schema import Key, bad_value
from punchboard.language.units import MM_PER_PT, Length, parse_length, parse_mm
from punchboard.language.yaml_nodes import Node
from punchboard.layout.art_settings import ICON_KEYS, IMAGE_KEYS, QR_KEYS
from punchboard.layout.keys import (
    SHAPES,
    choice_key,
    color_key,
    list_key,
    listed_values,
    number_key,
    one_value,
    read_color,
    read_extent,
    read_flag,
    read_paint,
    read_path,
    simple_key,
    single_key,
    whole_key,
)
from punchboard.text.hyphenation import parse_language
from punchboard.text.typesetting import Notch

_WEIGHTS = {"thin": 100, "light": 300, "regular": 400, "medium": 500, "semibold": 600, "bold": 700, "black": 900}


def _box(node: Node) -> tuple[Length, ...]:
    return tuple(parse_length(one_value(part)) for part in listed_values(node, (4,), "[x, y, width, height]"))


def _padding(node: Node) -> tuple[float, ...]:
    """Padding is written clockwise from the top. It is returned clockwise from the left, as `Box.inset` takes it."""
    sides = [
        parse_mm(one_value(part)) for part in listed_values(node, (1, 2, 4), "2, [1, 2] or [top, right, bottom, left]")
    ]
    top, right, bottom, left = (sides * 4)[:4]
    return left, top, right, bottom


def _radius(node: Node) -> tuple[Length, ...]:
    corners = listed_values(node, (1, 4), "3, or one for each corner clockwise from the top left")
    return (tuple(read_extent(one_value(part)) for part in corners) * 4)[:4]


def _dash(node: Node) -> tuple[float, ...]:
    lengths = tuple(parse_mm(one_value(part)) for part in listed_values(node, (1, 2, 4, 6), "[dash, gap]"))
    return lengths if sum(lengths) >= 0.05 else ()


def _points(node: Node) -> tuple[tuple[Length, ...], ...]:
    example = "[[0, 0], [10, 0], [5, 8]]"
    if not isinstance(node.value, list) or len(node.value) < 2:
        raise bad_value("points needs at least two points", f"write it as {example}")
    return tuple(
        tuple(parse_length(one_value(part)) for part in listed_values(point, (2,), example)) for point in node.value
    )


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
    return tuple(None if part.value == "auto" else read_extent(one_value(part)) for part in node.value)


_WEIGHT = schema.scalar(_weight, kind="other")._replace(choices=tuple(_WEIGHTS))


def _offset(node: Node) -> tuple[float, ...]:
    parts = listed_values(node, (1, 2), "0.3, or [right, down]")
    return (tuple(parse_mm(one_value(part), signed=True) for part in parts) * 2)[:2]


def _blur(text: str) -> float:
    if (blur := parse_mm(text)) > 20:
        raise bad_value(f"a shadow cannot be blurred by {quote(text)}", "use 20 mm or less; 0.6 is usual")
    return blur


def _notches(node: Node) -> tuple[Notch, ...]:
    several = isinstance(node.value, list) and all(isinstance(part.value, list) for part in node.value)
    notches = []
    for entry in schema.items_of(node) if several else [node]:
        corner, width, height = map(one_value, listed_values(entry, (3,), "[top-right, width, height]"))
        corner = schema.parse_choice(corner.strip(), ("top-left", "top-right", "bottom-left", "bottom-right"))
        notches.append(Notch(corner.startswith("bottom"), corner.endswith("right"), parse_mm(width), parse_mm(height)))
    return tuple(notches)


_ALIGN = choice_key("its place across the box", "left", "center", "right", "justify", "start")
_VALIGN = choice_key("its place down the box", "top", "middle", "bottom")
_GAP = simple_key(parse_mm, "the space between its parts", "length")

STYLE = {
    "font": simple_key(str, "a name from fonts:, a built-in or installed family, or a file", "font"),
    "size": simple_key(_points_of_type, "the size of type, in points", "number"),
    "min_size": simple_key(_points_of_type, "the smallest that text may shrink to", "number"),
    "bold": simple_key(read_flag, "bold type", "flag"),
    "weight": single_key(_WEIGHT, "100 to 900, or a name such as semibold"),
    "italic": simple_key(read_flag, "italic type", "flag"),
    "color": color_key(read_color, "the colour of text and icons"),
    "align": _ALIGN,
    "valign": _VALIGN,
    "line_height": number_key("from one line to the next, as a multiple of the size", 0.5, 5),
    "paragraph_gap": number_key("extra space at a line break, as a multiple of the size", 0, 5),
    "letter_spacing": number_key("extra space after each letter, as a multiple of the size", -0.2, 5),
    "max_lines": whole_key("shrink rather than use more lines than this", 0, 1000),
    "outline": color_key(read_color, "a colour round the letters, for text over pictures"),
    "outline_width": simple_key(parse_mm, "how far the outline reaches", "length"),
    "shadow": color_key(read_color, "the colour of a shadow under the letters"),
    "shadow_offset": list_key(_offset, "how far the shadow falls: one length, or [right, down]"),
    "shadow_blur": simple_key(_blur, "how soft the shadow's edge is; 0 is sharp", "length"),
    "small_caps": simple_key(read_flag, "small capitals in place of lower case", "flag"),
    "bullets": simple_key(read_flag, "set lines that start with - or 1. as a list", "flag"),
    "hyphenate": simple_key(parse_language, "divide words by the rules of this language, such as en-US or de"),
    "same_size": simple_key(read_flag, "use one size on every piece: the largest that fits them all", "flag"),
}
_PLACING = {
    "box": list_key(_box, "[x, y, width, height]", "box"),
    "width": simple_key(read_extent, "its width in a container", "length"),
    "height": simple_key(read_extent, "its height in a container", "length"),
    "min_height": simple_key(read_extent, "the height that a growing part keeps while text can still shrink", "length"),
    "grow": number_key("its share of a row's or column's spare room", 0, 1000),
    "rotate": number_key("degrees clockwise about its centre", -36000, 36000),
    "opacity": number_key("from 0 (unseen) to 1", 0, 1),
}
_PAINT = {
    "fill": color_key(read_paint, "a colour, or a list of colours for a gradient", "paint"),
    "stroke": color_key(read_color, "the colour of its edge"),
    "stroke_width": simple_key(parse_mm, "the width of its edge", "length"),
    "dash": list_key(_dash, "[dash, gap]"),
    "radius": list_key(_radius, "round corners; 50% makes a circle or a pill", "corners"),
}
_PANEL = _PLACING | _PAINT | {"padding": list_key(_padding, "space inside its edge", "padding")}
_GROUP = _PANEL | STYLE | {"clip": simple_key(read_flag, "hide shapes and pictures where they leave its box", "flag")}
_CONTAINER = _GROUP | {"gap": _GAP}

_TEXT = {
    "text": simple_key(str, "the words"),
    "arc": simple_key(parse_length, "bend it round a circle of this radius; a negative one makes a smile", "length"),
    "flow_around": list_key(_notches, "a corner of its box to keep out of: [top-right, width, height]"),
}

SETTINGS: dict[str, dict[str, Key]] = {
    "text": _TEXT | _PANEL | STYLE,
    "image": IMAGE_KEYS | {"align": _ALIGN, "valign": _VALIGN} | _PANEL,
    "icon": ICON_KEYS | _PANEL | {k: STYLE[k] for k in ("color", "size", "align", "valign")},
    "qr": QR_KEYS | {"align": _ALIGN, "valign": _VALIGN} | _PLACING,
    "shape": {
        "shape": choice_key("what to draw", *SHAPES),
        "points": list_key(_points, "the corners of a polygon or line, from the box's top left"),
        "sides": whole_key("of a regular polygon, or a star's points", 3, 200),
        "path": simple_key(read_path, "SVG path data, in mm from the box's top left", "other"),
        "inset": simple_key(
            lambda text: parse_mm(text, signed=True), "how far inside its box or the piece's edge it lies", "length"
        ),
        **_PLACING,
        **_PAINT,
    },
    "row": _CONTAINER | {"wrap": simple_key(read_flag, "carry on in further lines when it is full", "flag")},
    "column": _CONTAINER,
    "grid": _CONTAINER
    | {"columns": whole_key("how many across", 1, 1000), "rows": whole_key("how many down, at least", 1, 1000)},
    "table": _CONTAINER
    | {
        "widths": list_key(_widths, "each column's width, or auto"),
        "header": simple_key(read_flag, "set the first row in bold, with a rule under it", "flag"),
        "stripe": color_key(read_color, "the colour of every second row"),
    },
    "group": _GROUP,
}
CONTAINERS = ("row", "column", "grid", "table", "group")
BACKGROUND = color_key(read_paint, "a colour or gradient behind everything, out into the bleed", "paint")
