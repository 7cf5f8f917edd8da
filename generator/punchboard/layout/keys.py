"""The ways in which the value of a template's key is read, from which the tables of keys are made."""

from collections.abc import Callable, Container, Mapping
from functools import partial
from typing import Any, NamedTuple

from punchboard.diagnostics import Report, quote, suggest
from punchboard.geometry import Path
from punchboard.language import schema
from punchboard.language.colors import Color, parse_color
from punchboard.language.schema import Form, Key, Kind, bad_value
from punchboard.language.units import Length, parse_length
from punchboard.language.yaml_nodes import Node

SHAPES = ("rect", "circle", "ellipse", "hex", "hex-flat", "polygon", "star", "line", "path", "outline")

Colors = Mapping[str, Color]


class _AwaitingColors(NamedTuple):
    """A value that may name one of the game's own colours, and so cannot be finished without them."""

    finish: Callable[[Colors], Any]


class Blend(NamedTuple):
    """A gradient as a template gives it, before it is fitted to a box."""

    colors: tuple[Color, ...]
    angle: float = 90
    radial: bool = False


def read_setting(key: Key, node: Node, colors: Colors) -> Any:
    """Read the value of one of a template's keys. It is usable whole or not at all, so every fault is raised."""
    value = key.form.read(node, Report())
    return value.finish(colors) if isinstance(value, _AwaitingColors) else value


def one_value(node: Node) -> str:
    if not isinstance(node.value, str):
        raise bad_value("expected a single value here", "remove the brackets, or put the value in quotes")
    return node.value


def listed_values(node: Node, lengths: Container[int], example: str) -> list[Node]:
    """Find the parts of a list. Plain text is one part if one is enough, and is otherwise split at its commas."""
    parts = node.value
    if isinstance(parts, str):
        parts = [node] if 1 in lengths else [Node(word, node.place) for word in parts.split(",")]
    if isinstance(parts, dict) or len(parts) not in lengths:
        raise bad_value("this has the wrong number of values", f"write it as {example}")
    return parts


def single_key(form: Form[Any], doc: str) -> Key:
    """Make a key that takes one value. Brackets in a template are seldom meant as text, so its hint differs."""
    return Key(form._replace(read=lambda node, report: form.read(Node(one_value(node), node.place), report)), doc)


def simple_key(parse: Callable[[str], Any], doc: str, kind: Kind = "text") -> Key:
    return single_key(schema.scalar(parse, kind=kind), doc)


def choice_key(doc: str, *choices: str) -> Key:
    return single_key(schema.choice(*choices), doc)


def number_key(doc: str, low: float, high: float) -> Key:
    return single_key(schema.number(low, high), doc)


def whole_key(doc: str, low: int, high: int) -> Key:
    return single_key(schema.whole(low, high), doc)


def list_key(parse: Callable[[Node], Any], doc: str, kind: Kind = "list") -> Key:
    return Key(Form(lambda node, report: parse(node), {}, kind), doc)


def color_key(parse: Callable[[Node, Colors], Any], doc: str, kind: Kind = "color") -> Key:
    return Key(Form(lambda node, report: _AwaitingColors(partial(parse, node)), {}, kind), doc)


def read_color(node: Node, colors: Colors) -> Color:
    return parse_color(one_value(node), colors)


def read_paint(node: Node, colors: Colors) -> Color | Blend:
    if isinstance(node.value, str):
        return read_color(node, colors)
    keys = node.value if isinstance(node.value, dict) else {"colors": node}
    for key in keys:
        if key not in Blend._fields:
            raise bad_value(f"a gradient has no {quote(key)}", suggest(key, Blend._fields, "keys"))
    stops = listed_values(
        keys.get("colors", Node([], node.place)), range(2, 33), "[gold, firebrick], with two or more colours"
    )
    blend = [read_color(stop, colors) for stop in stops]
    # Fading to "none" must not pass through grey.
    solid = next((color for color in blend if color.alpha), blend[0])
    return Blend(
        tuple(color if color.alpha else solid._replace(alpha=0) for color in blend),
        schema.parse_number(one_value(keys["angle"]) if "angle" in keys else "90"),
        "radial" in keys and schema.parse_flag(one_value(keys["radial"])),
    )


def read_path(text: str) -> Path:
    from punchboard.art.svg import parse_path

    return parse_path(text)


def read_flag(text: str) -> bool:
    """A cell may leave a flag blank, or give it as 0 or 1."""
    if not text.strip() or text == "0":
        return False
    return text == "1" or schema.parse_flag(text)


def read_extent(text: str) -> Length:
    length = parse_length(text)
    if length.share < 0 or (length.mm < 0 and not length.share):
        raise bad_value(f"{quote(text)} is negative", "use a length of 0 or more")
    return length
