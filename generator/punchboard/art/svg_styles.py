"""How an SVG element is painted. What is not understood exactly raises `ValueError`."""

import re
from collections.abc import Mapping

from punchboard.art.svg_geometry import number
from punchboard.language.colors import Color, parse_color

INHERITED = {
    "color": "currentColor",
    "fill": "black",
    "fill-opacity": "1",
    "fill-rule": "nonzero",
    "clip-rule": "nonzero",
    "stroke": "none",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-miterlimit": "4",
    "stroke-dasharray": "none",
    "stroke-dashoffset": "0",
    "paint-order": "normal",
    "visibility": "visible",
}
"""An element inherits these properties. Each has this value until it is set."""

_OWN = {"opacity": "1", "display": "inline", "clip-path": "none"}
_AT_REST = {
    **dict.fromkeys(("filter", "mask", "vector-effect", "marker", "marker-start", "marker-mid", "marker-end"), "none"),
    "mix-blend-mode": "normal",
    "isolation": "auto",
}
"""Editors write these out even when they do nothing."""
_IDLE = re.compile(
    r"(?:font|text|stop|solid|color|-inkscape)-.*|font|line-height|(?:letter|word)-spacing|writing-mode|direction"
    r"|baseline-shift|dominant-baseline|white-space|shape-padding|inline-size|(?:shape|image)-rendering"
    r"|overflow|enable-background"
)
"""These properties have no effect on a shape."""
_LABELS = re.compile(r"(?:\{|data-|aria-|xmlns).*|id|class|version|role|focusable|baseProfile")
_COLOR = re.compile(
    r"#[0-9a-f]+|[a-z]+|rgb\(\d+,\d+,\d+\)|rgb\(\d+%,\d+%,\d+%\)|hsl\([\d.]+,[\d.]+%,[\d.]+%\)"
    r"|rgba\(\d+,\d+,\d+,(?:0?\.\d+|0|1|1\.0+)\)"
)


def is_label(attribute: str) -> bool:
    return bool(_LABELS.fullmatch(attribute))


def cascade(attributes: Mapping[str, str], geometry: set[str], parent: Mapping[str, str]) -> dict[str, str]:
    """Work out an element's properties. `geometry` names those of its attributes that are read elsewhere."""
    given = {key: value for key, value in attributes.items() if key not in geometry and not is_label(key)}
    for declaration in filter(str.strip, given.pop("style", "").split(";")):
        key, value = declaration.split(":", 1)
        given[key.strip()] = value
    style = {**parent, **_OWN}
    for key, value in given.items():
        value = value.strip()
        if key in style:
            if value != "inherit" and (key, value) != ("color", "currentColor"):
                style[key] = value
            elif key in _OWN:
                raise ValueError(key)
        elif _AT_REST.get(key) != value and not _IDLE.fullmatch(key):
            raise ValueError(key)
    return style


def opacity(text: str) -> float:
    return min(1.0, max(0.0, number(text, {"": 1, "%": 0.01})))


def paint(style: Mapping[str, str], key: str) -> tuple[Color | None, float]:
    """Return the colour and opacity of the `fill` or `stroke`. None stands for the colour of the text."""
    text = style["color"] if style[key] == "currentColor" else style[key]
    share = opacity(style[f"{key}-opacity"])
    if text == "currentColor":
        return None, share
    if not _COLOR.fullmatch(re.sub(r"(?<=[(,]) +| (?=[,)])", "", text.lower())):
        raise ValueError(text)
    color = parse_color(text)
    return color._replace(alpha=1.0), share * color.alpha


def stroke_first(style: Mapping[str, str]) -> bool:
    order = style["paint-order"].split()
    if order != ["normal"] and not set(order) <= {"fill", "stroke", "markers"}:
        raise ValueError(order)
    order += "fill", "stroke"
    return order.index("stroke") < order.index("fill")
