"""Iconify's icon sets, each of which is one JSON file."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from punchboard.diagnostics import Problem, Report, quote
from punchboard.language import schema
from punchboard.language.yaml_nodes import Node

MAX_SETS = 10

_PREFIX = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")


class Credit(NamedTuple):
    """Who made a set, and its licence. A set may leave any of these blank."""

    name: str
    author: str
    address: str
    license: str
    license_address: str


class IconSet(NamedTuple):
    drawings: dict[str, str]
    """This holds each icon's SVG document under its name."""
    credit: Credit


def parse_prefix(text: str) -> str:
    """Read a set's name as its page at Iconify spells it. It becomes part of an address and of a file's name."""
    prefix = text.strip().lower().removeprefix("https://icon-sets.iconify.design/").rstrip("/")
    prefix = re.sub(r"[ _]+", "-", "game-icons" if prefix == "game-icons.net" else prefix)
    if not (len(prefix) <= 60 and _PREFIX.fullmatch(prefix)):
        hint = "use the last part of its address at icon-sets.iconify.design, such as game-icons"
        raise schema.bad_value(f"{quote(text)} is not the name of an Iconify set", hint)
    return prefix


ICON_SETS = schema.list_of(schema.scalar(parse_prefix, {"type": "string"}), lone=True)


def named_sets(section: Node | None, report: Report) -> list[str]:
    """Read the `icon_sets:` of a game."""
    prefixes = list(dict.fromkeys(ICON_SETS.read(section, report))) if section else []
    if section and len(prefixes) > MAX_SETS:
        report.error("too-large", f"a game may name at most {MAX_SETS} icon sets", section.place, "name fewer")
        return []
    return prefixes


def read_set(data: bytes, shown: str) -> IconSet:
    try:
        icon_set = json.loads(data)
        return IconSet(dict(_drawings(icon_set)), _credit(icon_set.get("info")))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError, OverflowError):
        hint = 'an Iconify set is a JSON file with an "icons" entry, each icon having a "body"'
        raise Problem("bad-image", f"{shown} is not an Iconify icon set", hint=hint) from None


def _credit(info: object) -> Credit:
    def words(*keys: str) -> str:
        value = info
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return " ".join(value.split())[:200] if isinstance(value, str) else ""

    author, terms = (
        (words("author", "name"), words("author", "url")),
        (words("license", "title"), words("license", "url")),
    )
    return Credit(words("name"), *author, *terms)


def _drawings(icon_set: dict[str, Any]) -> Iterator[tuple[str, str]]:
    icons = dict(icon_set["icons"])
    for name, alias in icon_set.get("aliases", {}).items():
        if alias.get("parent") in icons:
            icons[name] = icons[alias["parent"]] | alias
    for name, icon in icons.items():
        box = {"left": 0, "top": 0, "width": 16, "height": 16}
        left, top, width, height = (float(icon.get(key, icon_set.get(key, usual))) for key, usual in box.items())
        body, turns = icon["body"], int(icon.get("rotate", 0)) % 4
        if turns or icon.get("hFlip") or icon.get("vFlip"):
            x, y = left + width / 2, top + height / 2
            flip = f"scale({-1 if icon.get('hFlip') else 1} {-1 if icon.get('vFlip') else 1})"
            body = f'<g transform="translate({x} {y}) rotate({90 * turns}) {flip} translate({-x} {-y})">{body}</g>'
            if turns % 2:
                left, top, width, height = x - height / 2, y - width / 2, height, width
        space = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        yield name, f'<svg {space} viewBox="{left} {top} {width} {height}">{body}</svg>'
