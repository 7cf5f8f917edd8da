"""The fonts of one game: its `fonts:` section, and where to look for a character that a font lacks."""

import unicodedata
from pathlib import PurePath

from punchboard.diagnostics import Place, Problem, Report, nearest, quote
from punchboard.files.reading import Folder, read_bytes
from punchboard.language import schema
from punchboard.language.schema import Key
from punchboard.language.yaml_nodes import Node
from punchboard.text import catalog
from punchboard.text.fonts import Family, Font, Source

_FILE = schema.unread({"type": "string"}, "font")
FONTS = schema.map_of(
    schema.record(
        {
            "regular": Key(_FILE, "a font file, or the name of a built-in or installed family", required=True),
            "bold": Key(_FILE, "the bold's file"),
            "italic": Key(_FILE, "the italic's file"),
            "bold_italic": Key(_FILE, "the bold italic's file"),
        },
        shorthand="regular",
    )
)

# Chinese, Japanese and Korean share characters but not their shapes, so a fallback is chosen to suit the language.
_SUITED = {
    "ja": ("jp", "ipa", "hiragino", "yu gothic", "meiryo", "ms gothic", "takao"),
    "ko": ("kr", "malgun", "nanum", "apple sd"),
    "zh": (" sc", "pingfang", "yahei", "heiti", "wenquanyi", "simhei", "simsun"),
}
_RESTRICTED = 0x0002


def covers(font: Font, cluster: str) -> bool:
    has = font.source.has
    return all(map(has, cluster)) or all(map(has, unicodedata.normalize("NFD", cluster)))


class FontLibrary:
    def __init__(self, folder: Folder, section: Node | None, report: Report) -> None:
        self.folder, self.report = folder, report
        self.own: dict[str, Family] = {}
        self._found: dict[str, Family] = {}
        self._fallbacks: dict[tuple[str, str], Family | None] = {}
        self._borrowed: dict[str, list[Family]] = {}
        self.files: set[Source] = set()
        """These are the faces of the game's own font files."""
        self._color_fonts: dict[str, Font | None] = {}
        with report.catching():
            for name, styles in (FONTS.read(section, report) if section else {}).items():
                # Standing in for a broken entry keeps its error from being repeated wherever the font is used.
                self.own[catalog.squash(name)] = self._read(name, styles) or catalog.bundled(catalog.BUILT_IN["sans"])

    def _read(self, name: str, styles: dict[str, Node]) -> Family | None:
        if list(styles) == ["regular"]:
            with self.report.catching(styles["regular"].place):
                return self.family(schema.text_of(styles["regular"]))
            return None
        sources = {}
        for style, node in styles.items():
            with self.report.catching(node.place):
                sources[style] = self._sources(schema.text_of(node), node.place)[0]
        return Family.of_styles(name, sources) if "regular" in sources else None

    def _sources(self, file: str, place: Place | None = None) -> list[Source]:
        path = self.folder.require(file, place, "font")
        if not (sources := catalog.sources_in(path, read_bytes(path, self.folder.show(path)))):
            hint = "use a .ttf or .otf file; web fonts (.woff, .woff2) must be converted first"
            raise Problem("bad-font", f"{quote(file)} is not a font that can be read", place, hint)
        if sources[0].embedding_flags & 0xF == _RESTRICTED:
            message = f"{quote(file)} says that it may not be embedded in documents"
            self.report.warn("font-license", message, place, "check its licence before you share the PDF")
        self.files.update(sources)
        return sources

    def family(self, name: str) -> Family:
        """Find a family by its name in `fonts:`, its built-in name, its file, or its name as installed.

        `body` and `heading` are what the built-in faces use, and are the built-in sans unless the game sets them.
        """
        key = catalog.squash(name)
        if key in self.own:
            return self.own[key]
        if key in ("body", "heading"):
            return self.own.get("body") or self.family("sans")
        if name not in self._found:
            self._found[name] = self._find(name)
        return self._found[name]

    def _find(self, name: str) -> Family:
        if PurePath(name).suffix.lower() in (*catalog.FONT_SUFFIXES, ".woff", ".woff2"):
            return Family.of_sources(name, self._sources(name))
        if family := catalog.find_bundled(name) or catalog.find_installed(name):
            return family
        match = nearest(name, [*self.own, *catalog.BUILT_IN, *catalog.installed()], cutoff=0.7)
        hint = (
            f'did you mean "{match}"?'
            if match
            else "put its file in the game's folder; to list fonts: punchboard fonts"
        )
        raise Problem("unknown-font", f"no font is called {quote(name)}", hint=hint)

    def fallback(self, cluster: str, language: str) -> Family | None:
        """Find a family that has these characters: the game's own, else a bundled one, else an installed one."""
        if (cluster, language) not in self._fallbacks:
            families = [*self.own.values(), *map(catalog.bundled, catalog.FALLBACKS), *self._borrowed.get(language, ())]
            found = next((family for family in families if covers(family.pick(400, False), cluster)), None)
            self._fallbacks[cluster, language] = found or self._borrow(cluster, language)
        return self._fallbacks[cluster, language]

    def emoji_font(self, cluster: str, wanted: Font, insists: bool) -> Font | None:
        """Find a colour font for an emoji: the text's own, else one of the game's, else an installed one.

        There is none if one of the game's font files has the emoji in black, unless the text `insists` on colour.
        """
        fonts = [wanted, *(family.pick(400, False) for family in self.own.values())]
        sources = [font.source for font in fonts if covers(font, cluster)]
        if own := next((source.color_font for source in sources if source.color_font), None):
            return own
        if not insists and self.files.intersection(sources):
            return None
        if cluster not in self._color_fonts:
            installed = (source.color_font for sources in catalog.installed().values() for source in sources)
            self._color_fonts[cluster] = next((font for font in installed if font and covers(font, cluster)), None)
        if font := self._color_fonts[cluster]:
            self._note_borrowed(font.name)
        return font

    def _note_borrowed(self, name: str) -> None:
        message = f'characters that the fonts lack are set in "{name}", which is installed on this computer'
        hint = "to print the same anywhere, copy a font that has them into the game and list it under fonts:"
        self.report.note("installed-font", message, hint=hint)

    def _borrow(self, cluster: str, language: str) -> Family | None:
        def unsuited(name: str) -> tuple[bool, ...]:
            words = name.lower()
            suited = any(sign in words for sign in _SUITED.get(language, ()))
            return not suited, "mono" in words, not ("sans" in words or "gothic" in words or "emoji" in words)

        for name in sorted(catalog.installed(), key=unsuited):
            if sources := [source for source in catalog.installed()[name] if all(map(source.has, cluster))]:
                family = Family.of_sources(name, sources)
                self._borrowed.setdefault(language, []).append(family)
                self._note_borrowed(name)
                return family
        return None
