"""The keys that only pictures, icons and QR codes have."""

import re

from punchboard.geometry import Path, Point
from punchboard.language import schema
from punchboard.language.units import parse_mm
from punchboard.language.yaml_nodes import Node
from punchboard.layout.keys import (
    choice_key,
    color_key,
    list_key,
    listed_values,
    one_value,
    read_color,
    read_path,
    simple_key,
)

MASK_SHAPES = ("circle", "ellipse", "hex", "hex-flat", "star", "diamond")

_PATH_DATA = re.compile(r"\s*[Mm]\s*[-+.\d]+[\s,-][\s\d.,+\-eMmLlHhVvCcSsQqTtAaZz]+")


def read_zoom(text: str) -> float:
    return schema.parse_number(text, 0.1, 20)


def read_position(text: str) -> float:
    """Read a number from 0 to 100, with or without a percent sign, as a share."""
    return schema.parse_number(text.strip().removesuffix("%"), 0, 100) / 100


def _focus(node: Node) -> Point:
    x, y = (read_position(one_value(part)) for part in listed_values(node, (2,), "[50, 20], each from 0 to 100"))
    return x, y


def _mask(text: str) -> Path | str:
    return read_path(text) if _PATH_DATA.fullmatch(text) else text.strip()


def _own_bleed(text: str) -> float | str:
    return "auto" if text.strip().lower() == "auto" else parse_mm(text)


IMAGE_KEYS = {
    "image": simple_key(str, "a picture file", "picture"),
    "fit": choice_key("show all of it, fill the box and crop, or choose by the picture", "contain", "cover", "auto"),
    "zoom": simple_key(read_zoom, "its size, where 1 is as it fits", "number"),
    "focus": list_key(_focus, "[x, y], each from 0 to 100: the point that stays in view"),
    "mask": simple_key(_mask, "a shape's name, SVG path data, an icon or a picture to cut it to"),
    "tint": color_key(read_color, "a colour to multiply it by"),
    "fallback": simple_key(str.strip, "a picture to draw when this one is blank or missing", "picture"),
    "bleed": simple_key(_own_bleed, "how much of each edge of the picture is bleed, or auto", "other"),
}
ICON_KEYS = {"icon": simple_key(str, "an icon's name", "icon")}
QR_KEYS = {
    "qr": simple_key(str, "the address or words for a QR code to hold"),
    "color": color_key(read_color, "the colour of its squares"),
}
