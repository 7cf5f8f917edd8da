"""Giving the text in an SVG file its fonts, and saying what in the file cannot be drawn."""

from dataclasses import replace
from pathlib import Path

from punchboard.art.pictures import Artwork
from punchboard.diagnostics import Place, Report, listing, quote
from punchboard.text import catalog
from punchboard.text.fonts import Family, Source
from punchboard.text.library import FontLibrary

_GENERIC = ("sans-serif", "serif", "monospace", "cursive", "fantasy", "system-ui", "inherit")
_OUTLINES = "or convert the drawing's text to outlines"


def checked(fonts: FontLibrary, report: Report, artwork: Artwork) -> Artwork:
    """Return a drawing with the fonts that its text needs, found as they are for a card's own text."""
    drawing, place = artwork.drawing, Place(artwork.name)
    if not drawing:
        return artwork
    for what, hint in drawing.omissions:
        report.warn("undrawn-art", f"{artwork.name} is drawn without {what}", place, hint)
    if not drawing.words:
        return artwork
    sans = catalog.bundled(catalog.BUILT_IN["sans"])
    used: dict[Family, None] = {}
    lacking: dict[str, None] = {}
    for text, names in drawing.words:
        family = next(filter(None, (_family(fonts, name) for name in names)), None)
        if not family and names and names[0].lower() not in _GENERIC:
            message = f"{artwork.name} asks for the font {quote(names[0])}, so its text is set in another"
            hint = f"put the font's file in the game and list it under fonts:, {_OUTLINES}"
            # A drawing that ends its list with a kind of font has said what will do instead.
            say = report.note if names[-1].lower() in _GENERIC else report.warn
            say("undrawn-art", message, place, hint)
        used[family or sans] = None
        has = (family or sans).pick(400, False).source.has
        for char in dict.fromkeys(char for char in text if char.isprintable() and not (char.isspace() or has(char))):
            if other := fonts.fallback(char, ""):
                used[other] = None
            else:
                lacking[char] = None
    if lacking:
        message = f"{artwork.name} is drawn without {listing(map(quote, lacking), most=5)}, which no font has"
        report.warn("undrawn-art", message, place, f"list a font that has them under fonts:, {_OUTLINES}")
    files = dict.fromkeys(_file(source) for family in used if family is not sans for source in _sources(family))
    given = (family for family in used if not _is_found_anyway(family, fonts, drawing.markup))
    variant = " ".join(dict.fromkeys(source.digest for family in given for source in _sources(family)))
    return replace(artwork, drawing=replace(drawing, fonts=tuple(files)), variant=variant)


def _is_found_anyway(family: Family, fonts: FontLibrary, markup: str) -> bool:
    """resvg always has the built-in sans and serif, and has the installed fonts if the drawing names any font."""
    regular = family.pick(400, False).source
    if regular in fonts.files:
        return False
    if any(family is catalog.bundled(catalog.BUILT_IN[name]) for name in ("sans", "serif")):
        return True
    return "font-family" in markup and not any(map(catalog.find_bundled, regular.family_names))


def _sources(family: Family) -> list[Source]:
    return [family.pick(weight, italic).source for weight in (400, 700) for italic in (False, True)]


def _file(source: Source) -> Path | bytes:
    return source.path or bytes(source.face.blob.data)


def _family(fonts: FontLibrary, name: str) -> Family | None:
    """resvg knows a font only by the family name inside its file, so no other name will do."""

    def named(family: Family | None) -> Family | None:
        return family if family and name in family.pick(400, False).source.family_names else None

    if name.lower() in _GENERIC:
        return None
    own = next(filter(named, fonts.own.values()), None)
    return own or named(catalog.find_bundled(name)) or named(catalog.find_installed(name))
