"""The `rulebook:` section of game.yaml, and the theme that it chooses and overrides."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from punchboard.diagnostics import Place, Problem, Report, quote, suggest
from punchboard.files.reading import TEMPLATES
from punchboard.language import schema
from punchboard.language.colors import WHITE, Color, parse_color
from punchboard.language.schema import Key
from punchboard.language.units import PAPERS, Size, parse_mm, parse_size
from punchboard.language.yaml_nodes import Node, read_yaml
from punchboard.layout.layout_pass import LayoutPass

THEMES = ("modern", "classic")
SHIPPED = TEMPLATES / "rulebooks"
_WORDS = ("contents", "page", "by", "player", "players", "example", "note", "tip", "important", "blank",
          "version", "license", "fonts", "icons", "each")  # fmt: skip
_LATER = schema.unread({"type": "string"})
_FONT = schema.unread({"type": "string"}, "font")


def _page_size(text: str) -> Size:
    size = parse_size(text, PAPERS)
    if min(size) < 60:
        raise schema.bad_value(f"{size} is too small for a rulebook", "use 60 mm or more each way")
    return size


THEME_KEYS: schema.Keys = {
    "theme": Key(_LATER, "modern, classic, or the name of a file in the game's templates/rulebooks"),
    "color": Key(schema.COLOR_NODE, "of the title, headings, tables and notes"),
    "accent": Key(schema.COLOR_NODE, "of examples, arrows and marked spaces"),
    "font": Key(_FONT, "of the text"),
    "heading_font": Key(_FONT, "of the title and headings"),
    "font_size": Key(schema.number(6, 24, {"type": "number"}), "in points"),
    "headings": Key(schema.choice("filled", "ruled"), "the title and sections stand on colour, or between rules"),
    "columns": Key(schema.whole(1, 2), "1 or 2; a narrow page always has one"),
    "size": Key(schema.size(_page_size, PAPERS), "of a page, if it is not the paper's"),
    "margin": Key(schema.scalar(parse_mm, kind="length"), "mm round the text"),
    "contents": Key(schema.FLAG, "list the sections; by default, if there is more than one page"),
    "cover": Key(_LATER, "a picture file, or a component whose pieces stand beside the title"),
    "cover_page": Key(
        schema.unread({"type": ["boolean", "string"]}),
        "true for a whole page of title and cover, or a finished picture",
    ),
    "pages": Key(schema.whole(1), "the most pages that it may take; the text shrinks a little to fit"),
    "words": Key(schema.record({word: Key(schema.TEXT, "what to print for it") for word in _WORDS}), "translations"),
}
RULEBOOK = schema.record({"file": Key(_LATER, "the Markdown file; rulebook.md by default"), **THEME_KEYS}, "file")


@dataclass(frozen=True)
class Theme:
    color: Color
    accent: Color
    font: str
    heading_font: str
    font_size: float
    headings: str
    columns: int
    words: dict[str, str]
    place: Place
    size: Size | None = None
    margin: float | None = None
    contents: bool | None = None
    cover: Node | None = None
    cover_page: Node | None = None
    pages: int | None = None
    own_font_size: bool = False
    """The game chose the size of the type, so it is not changed to save a page."""

    def box_colors(self, kind: str) -> tuple[Color, Color]:
        """Return the colour of a callout's edge, and the tint behind it."""
        color = {"example": self.accent, "important": _WARNING}.get(kind, self.color)
        return color, color.mix(WHITE, 0.9)


_WARNING = parse_color("#b3261e")
BOX_ICONS = {"example": "cards-playing", "note": "information", "tip": "lightbulb-on", "important": "alert"}


@cache
def _translations() -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = schema.data_of(read_yaml(SHIPPED / "words.yaml", "words.yaml", Report()))
    return found


def read_theme(layout: LayoutPass, given: dict[str, Any], report: Report) -> Theme:
    """`given` holds the section's keys. A value that cannot be used is reported, and the theme's own stands in."""
    game, values = layout.game, dict[str, Any]()
    layers = _layers(layout, given, report)
    words = _translations()["en"] | _translations().get((game.language or "en").split("-")[0], {})
    for layer in layers:
        words |= layer.get("words", {})
        for key in layer.keys() - {"file", "theme", "words", "color", "accent", "font", "heading_font"}:
            values[key] = layer[key]
        for key in (key for key in ("color", "accent", "font", "heading_font") if key in layer):
            with report.catching(layer[key].place):
                text = schema.text_of(layer[key])
                if key.endswith("font"):
                    layout.assets.fonts.family(text)
                values[key] = text if key.endswith("font") else parse_color(text, game.colors)._replace(alpha=1)
        if layer is layers[0]:
            # The rulebook matches the cards, unless it is told otherwise.
            own = {"font": "body", "heading_font": "heading"}
            values |= {key: name for key, name in own.items() if name in layout.assets.fonts.own}
    section = game.sections.get("rulebook")
    values["own_font_size"] = any("font_size" in layer for layer in layers[1:])
    return Theme(**values, words=words, place=(section and section.key_place) or game.place)


def _layers(layout: LayoutPass, given: dict[str, Any], report: Report) -> list[dict[str, Any]]:
    """Return the settings in rising priority: a built-in theme, the game's own theme files, and the section."""
    folder, layers, name, seen = layout.game.folder, [given], THEMES[0], set()
    while node := layers[0].get("theme"):
        with report.catching(node.place):
            wanted = schema.text_of(node).strip()
            path = folder.find(f"templates/rulebooks/{wanted}.yaml")
            if path and path not in seen:
                seen.add(path)
                layer = schema.read_keys(read_yaml(path, folder.show(path), report), THEME_KEYS, report)
                layers.insert(0, layer)
                name = wanted.lower() if wanted.lower() in THEMES else name
                continue
            if wanted.lower() not in THEMES:
                own = [
                    file.split("/")[-1].removesuffix(".yaml") for file in folder.files_in("templates/rulebooks") or ()
                ]
                if path:
                    raise schema.bad_value(f"the theme {quote(wanted)} builds on itself", "build on modern or classic")
                hint = suggest(wanted, [*THEMES, *own], "themes")
                raise Problem("unknown-theme", f"there is no theme {quote(wanted)}", hint=hint)
            name = wanted.lower()
        break
    built_in = read_yaml(SHIPPED / f"{name}.yaml", f"built-in {name}.yaml", report)
    return [schema.read_keys(built_in, THEME_KEYS, report), *layers]
