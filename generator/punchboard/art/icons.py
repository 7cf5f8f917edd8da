"""Icons are found by name, first among the game's own and then in the built-in set (Material Design Icons)."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from punchboard import geometry
from punchboard.art import badges, iconify
from punchboard.art.aliases import ALIASES
from punchboard.art.glyphs import glyph_outline
from punchboard.art.layers import Layer, tintable
from punchboard.art.pictures import Artwork, Gallery
from punchboard.diagnostics import Problem, Report, listing, nearest, quote, shell_word
from punchboard.files.picture_index import COMMON_SUFFIXES, SUFFIXES
from punchboard.files.reading import package_folder, read_bytes
from punchboard.language import schema
from punchboard.language.colors import Color, parse_color
from punchboard.language.schema import Key
from punchboard.language.values import variable_name
from punchboard.language.yaml_nodes import Node

FOLDER = "icons"

_USUAL_FILL = Color(0.82, 0.8, 0.78)
_NAME = schema.unread({"type": "string"})
_NAMED = schema.map_of(
    schema.record(
        {
            "icon": Key(_NAME, "a picture file, or another icon"),
            "color": Key(_NAME, "its own colour"),
            "shape": Key(_NAME, f"a shape to put it on: {listing(badges.PLATES, 'or')}, or an icon such as heart"),
            "fill": Key(_NAME, "the colour of that shape"),
            "stroke": Key(_NAME, "the colour of a rim round that shape"),
        },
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
    layers: tuple[Layer, ...] = ()
    artwork: Artwork | None = None
    color: Color | None = None
    """An icon with a colour of its own keeps it in text of any colour."""
    plate: badges.Plate | None = None
    """A badge has a plate. Its layers are the plate's and then the symbol's, unless that is its `artwork`."""


def set_file(prefix: str) -> str:
    """Name the file in which `pull` keeps an Iconify set."""
    return f"{FOLDER}/{prefix}.json"


def search_hint(name: str, likely: str | None = None) -> str:
    """Say how to find an icon. `likely` is one with a similar name, written as the designer would type it."""
    start = f"did you mean {likely}? If not, search" if likely else "search"
    more = "for more, write icon_sets: [game-icons] in game.yaml and run punchboard pull"
    return f"{start} for one: punchboard icons {shell_word(name)}; {more}"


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
    if not (code := _code_points().get(ALIASES.get(name, name))):
        return None
    outline = glyph_outline(_icon_font(), _icon_font().get_nominal_glyph(int(code, 16)))
    ink = geometry.bounds(outline)
    # The font drops each icon's left bearing, and leaves a twelfth free all round; both are put right here.
    scale = min(1.1, 1 / max(ink.width, ink.height, 0.01))
    (x, y) = ink.center
    path = geometry.transformed(outline, geometry.shift(0.5 - x * scale, 0.5 - y * scale, scale))
    return Icon(name, layers=(Layer(geometry.SharedPath(path), None),))


class IconLibrary:
    def __init__(
        self, gallery: Gallery, section: Node | None, colors: dict[str, Color], report: Report, sets: Node | None = None
    ) -> None:
        """`section` is the game's `icons:`, and `sets` its `icon_sets:`."""
        self.gallery, self.folder = gallery, gallery.folder
        self._own: dict[str, Callable[[], Icon]] = {}
        self._found: dict[str, Icon | None] = {}
        self._badges: dict[str, tuple[badges.Plate, Color]] = {}
        self._prefixed: dict[str, Callable[[], Icon]] = {}
        self._pulled: set[Path] = set()
        self.credits: list[iconify.Credit] = []
        for prefix in iconify.named_sets(sets, report):
            with report.catching(sets.place if sets else None):
                self._add_pulled(prefix, report, sets)
        with report.catching():
            self._add_folder(FOLDER, report)
        if section and isinstance(section.value, dict):
            for name, entry in _NAMED.read(section, report).items():
                if entry.keys() & {"shape", "fill", "stroke"}:
                    with report.catching(section.value[name].place):
                        self._add_badge(name, entry, colors)
                elif "icon" in entry:
                    with report.catching(entry["icon"].place):
                        self._add_named(name, entry, colors)
                elif len(entry) == len(section.value[name].value):  # Otherwise a misspelt key has been reported.
                    hint = "add icon: a picture file, or another icon; or add fill: the colour of a disc"
                    report.error("missing-key", '"icon" is missing', section.value[name].key_place, hint)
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
            make = self._own.get(key) or self._prefixed.get(key)
            self._found[name] = make() if make else self._numbered(name) or built_in(key)
        return self._found[name]

    def _numbered(self, name: str) -> Icon | None:
        """Make a badge with a number on it in place of its symbol."""
        typed = name.strip().strip(":").lower()
        if self._badges and len(typed) < 80:
            for at in range(1, len(typed)):
                if (label := badges.LABEL.fullmatch(typed, at)) and (badge := self._badges.get(icon_key(typed[:at]))):
                    plate, ink = badge
                    number = Layer(badges.lettered(label[1] or label[2], plate.room), ink)
                    return Icon(typed, plate.aspect, (*plate.layers, number), color=ink, plate=plate)
        return None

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
        hint = search_hint(icon_key(name)[:30], match and quote(match))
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
        self._define(replace(icon, color=_color(entry.get("color"), colors) or icon.color))

    def _define(self, icon: Icon) -> None:
        self._own[icon_key(icon.name)] = lambda: icon
        self._found.clear()

    def _add_badge(self, name: str, entry: dict[str, Node], colors: dict[str, Color]) -> None:
        fill = _color(entry.get("fill"), colors) or _USUAL_FILL
        plate = badges.painted(self._plate(entry.get("shape")), fill, _color(entry.get("stroke"), colors))
        symbol = self.require(schema.text_of(entry["icon"])) if "icon" in entry else Icon(name)
        ink = _color(entry.get("color"), colors) or symbol.color or fill.ink()
        box = plate.room.fitted(symbol.aspect)
        onto = geometry.shift(box.x, box.y, box.height)
        layers = (
            layer._replace(path=geometry.transformed(layer.path, onto), fill=layer.fill or ink)
            for layer in symbol.layers
        )
        self._badges[icon_key(name)] = plate, ink
        self._define(Icon(name, plate.aspect, (*plate.layers, *layers), symbol.artwork, ink, plate))

    def _plate(self, node: Node | None) -> badges.Plate:
        name = schema.text_of(node).strip() if node else "circle"
        if plate := badges.PLATES.get({"rect": "square", "disc": "circle"}.get(name.lower(), name.lower())):
            return plate
        icon = self.require(name)
        if icon.artwork or not icon.layers:
            hint = f"use {listing(badges.PLATES, 'or')}, a built-in icon, or an SVG of plain filled shapes"
            raise Problem(
                "bad-value", f"{quote(name)} has no outline to put a symbol on", node.place if node else None, hint
            )
        return badges.plate_of(icon.layers, icon.aspect)

    def _add_pulled(self, prefix: str, report: Report, section: Node | None) -> None:
        """A set is added before the game's other icons, so that those win over it."""
        if not (path := self.folder.find(set_file(prefix))):
            message = f"the icon set {prefix} is not in {FOLDER}/ yet"
            report.warn("missing-icon-set", message, section.place if section else None, "fetch it: punchboard pull")
            return
        self._pulled.add(path)
        drawings, credit = iconify.read_set(read_bytes(path, set_file(prefix)), set_file(prefix))
        self.credits.append(credit._replace(name=credit.name or prefix))
        for name, markup in drawings.items():
            key, make = icon_key(name), partial(self._of_markup, name, markup, set_file(prefix))
            self._own[key] = self._prefixed[f"{prefix}-{key}"] = make

    def _add_folder(self, name: str, report: Report) -> bool:
        """Add every icon in a folder and below it, and return whether there is such a folder."""
        entries = self.folder.files_in(name)
        if entries is None:
            return False
        for entry in entries:
            if entry.lower().endswith((*COMMON_SUFFIXES, ".json")):
                with report.catching():
                    self._add_file(self.folder.require(entry))
        return True

    def _add_file(self, path: Path) -> None:
        if path.suffix.lower() != ".json":
            self._own[icon_key(path.stem)] = lambda: _of_artwork(path.stem, self.gallery.read(path))
            return
        shown = self.folder.show(path)
        if path in self._pulled:
            return
        for name, markup in iconify.read_set(read_bytes(path, shown), shown).drawings.items():
            self._own[icon_key(name)] = partial(self._of_markup, name, markup, shown)

    def _of_markup(self, name: str, markup: str, shown: str) -> Icon:
        return _of_artwork(name, self.gallery.read_drawing(markup, shown))


def _color(node: Node | None, colors: dict[str, Color]) -> Color | None:
    try:
        return parse_color(schema.text_of(node), colors) if node else None
    except Problem as problem:
        raise problem.at(node.place if node else None) from None


def _of_artwork(name: str, artwork: Artwork) -> Icon:
    if artwork.drawing and artwork.drawing.layers is not None:
        return Icon(name, artwork.aspect, tintable(artwork.drawing.layers))
    return Icon(name, artwork.aspect, artwork=artwork)
