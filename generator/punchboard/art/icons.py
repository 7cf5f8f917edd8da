"""Icons are found by name, first among the game's own and then in the built-in set (Material Design Icons)."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from punchboard import geometry
from punchboard.art.aliases import ALIASES
from punchboard.art.glyphs import glyph_outline
from punchboard.art.pictures import SUFFIXES, Artwork, Gallery
from punchboard.diagnostics import Problem, Report, nearest, quote
from punchboard.files.reading import package_folder, read_bytes
from punchboard.language import schema
from punchboard.language.colors import Color, parse_color
from punchboard.language.schema import Key
from punchboard.language.values import variable_name
from punchboard.language.yaml_nodes import Node

if TYPE_CHECKING:
    from punchboard.art.svg import Layer

FOLDER = "icons"

_NAME = schema.unread({"type": "string"})
_NAMED = schema.map_of(
    schema.record(
        {"icon": Key(_NAME, "a picture file, or another icon", required=True), "color": Key(_NAME, "its own colour")},
        shorthand="icon",
    )
)
_SETS = schema.list_of(_NAME, lone=True)
ICONS_JSON: schema.JsonSchema = {"anyOf": [_NAMED.json, _SETS.json]}


@dataclass(frozen=True, eq=False)
class Icon:
    """An icon is either flat shapes one unit tall, or a picture."""

    name: str
    aspect: float = 1
    layers: "tuple[Layer, ...]" = ()
    artwork: Artwork | None = None
    color: Color | None = None
    """An icon with a colour of its own keeps it in text of any colour."""


def icon_key(name: str) -> str:
    return variable_name(name).replace("_", "-")


def icon_font_file() -> Path:
    return package_folder("fonticon_mdi7") / "fonts/materialdesignicons-webfont.ttf"


def icon_letters() -> dict[str, str]:
    """Return the letter that draws each built-in icon in `icon_font_file`."""
    codes = {name: _code_points().get(ALIASES.get(name, name)) for name in built_in_names()}
    return {name: chr(int(code, 16)) for name, code in codes.items() if code}


@cache
def _icon_font() -> Any:
    import uharfbuzz as hb

    return hb.Font(hb.Face(hb.Blob.from_file_path(str(icon_font_file()))))


@cache
def _code_points() -> dict[str, str]:
    """Read the package's list of icons as text, since importing it would build a class of 7,000 members."""
    listed = (package_folder("fonticon_mdi7") / "mdi7.py").read_text(encoding="utf-8").replace("_", "-")
    return dict(re.findall(r'\n    -?([a-z0-9-]*[a-z0-9])-? = "\\U(\w{8})"', listed))


def built_in_names() -> list[str]:
    return sorted(_code_points().keys() | ALIASES.keys())


@cache
def built_in(name: str) -> Icon | None:
    from punchboard.art.svg import Layer

    if not (code := _code_points().get(ALIASES.get(name, name))):
        return None
    outline = glyph_outline(_icon_font(), _icon_font().get_nominal_glyph(int(code, 16)))
    ink = geometry.bounds(outline)
    # The font drops each icon's left bearing, and leaves a twelfth free all round; both are put right here.
    scale = min(1.1, 1 / max(ink.width, ink.height, 0.01))
    (x, y) = ink.center
    path = geometry.transformed(outline, geometry.shift(0.5 - x * scale, 0.5 - y * scale, scale))
    return Icon(name, layers=(Layer(path, None),))


class IconLibrary:
    def __init__(self, gallery: Gallery, section: Node | None, colors: dict[str, Color], report: Report) -> None:
        self.gallery, self.folder = gallery, gallery.folder
        self._own: dict[str, Callable[[], Icon]] = {}
        self._found: dict[str, Icon | None] = {}
        with report.catching():
            self._add_folder(FOLDER, report)
        if section and isinstance(section.value, dict):
            for name, entry in _NAMED.read(section, report).items():
                if "icon" in entry:
                    with report.catching(entry["icon"].place):
                        self._add_named(name, entry, colors)
        elif section:
            for node in _SETS.read(section, report):
                with report.catching(node.place):
                    if not self._add_folder(schema.text_of(node), report):
                        self._add_file(self.folder.require(schema.text_of(node), what="icon folder or file"))

    def own_names(self) -> list[str]:
        return sorted(self._own)

    def find(self, name: str) -> Icon | None:
        if name not in self._found:
            key = icon_key(name)
            self._found[name] = self._own[key]() if key in self._own else built_in(key)
        return self._found[name]

    def guess(self, words: str) -> str:
        """Name an icon for a thing such as `Red cubes`, if one fits. The last word is the likeliest noun."""
        separate: list[str] = re.findall(r"[^\W_]+", words.lower())
        for word in reversed(separate):
            for name in word, word.removesuffix("s"):
                if name and self.find(name):
                    return name
        return ""

    def require(self, name: str) -> Icon:
        """Find an icon by its name, with or without colons, or read it from a picture file."""
        if name.lower().endswith(SUFFIXES):
            return _of_artwork(name, self.gallery.read(self.folder.require(name, what="icon")))
        if icon := self.find(name):
            return icon
        match = self.nearest(name)
        hint = f'did you mean "{match}"?' if match else f"search for one: punchboard icons {icon_key(name)[:30]}"
        raise Problem("unknown-icon", f"no icon is called {quote(name)}", hint=hint)

    def nearest(self, name: str) -> str | None:
        key = icon_key(name)
        common = nearest(key, [*self._own, *ALIASES], cutoff=0.74)
        return common or nearest(key, (known for known in built_in_names() if known[:1] == key[:1]), cutoff=0.74)

    def _add_named(self, name: str, entry: dict[str, Node], colors: dict[str, Color]) -> None:
        source = schema.text_of(entry["icon"])
        if source.lower().endswith(".json"):
            self._add_file(self.folder.require(source, what="icon set"))
            return
        icon = replace(self.require(source), name=name)
        if node := entry.get("color"):
            try:
                icon = replace(icon, color=parse_color(schema.text_of(node), colors))
            except Problem as problem:
                raise problem.at(node.place) from None
        self._own[icon_key(name)] = lambda: icon
        self._found.clear()

    def _add_folder(self, name: str, report: Report) -> bool:
        """Add every icon in a folder and below it, and return whether there is such a folder."""
        entries = self.folder.files_in(name)
        if entries is None:
            return False
        for entry in entries:
            if entry.lower().endswith((*SUFFIXES, ".json")):
                with report.catching():
                    self._add_file(self.folder.require(entry))
        return True

    def _add_file(self, path: Path) -> None:
        if path.suffix.lower() != ".json":
            self._own[icon_key(path.stem)] = lambda: _of_artwork(path.stem, self.gallery.read(path))
            return
        shown = self.folder.show(path)
        for name, markup in _iconify(read_bytes(path, shown), shown):
            self._own[icon_key(name)] = partial(self._of_markup, name, markup, shown)

    def _of_markup(self, name: str, markup: str, shown: str) -> Icon:
        return _of_artwork(name, self.gallery.read_drawing(markup, shown))


def _of_artwork(name: str, artwork: Artwork) -> Icon:
    from punchboard.art.svg import tintable

    if artwork.drawing and artwork.drawing.layers is not None:
        return Icon(name, artwork.aspect, tintable(artwork.drawing.layers))
    return Icon(name, artwork.aspect, artwork=artwork)


def _iconify(data: bytes, shown: str) -> Iterator[tuple[str, str]]:
    """Yield the name and the SVG document of each icon in an Iconify set."""
    try:
        icon_set = json.loads(data)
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
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError, OverflowError):
        hint = 'an Iconify set is a JSON file with an "icons" entry, each icon having a "body"'
        raise Problem("bad-image", f"{shown} is not an Iconify icon set", hint=hint) from None
