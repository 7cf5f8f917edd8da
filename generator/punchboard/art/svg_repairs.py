"""What resvg would drop from an SVG file in silence. It is put into a form that resvg draws, or else listed."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element


class Omission(NamedTuple):
    what: str
    hint: str


class SvgWords(NamedTuple):
    """Some text in a drawing, and the font families that it asks for, best first."""

    text: str
    families: tuple[str, ...]


_NEW_COLOR = re.compile(r"(?<![\w-])(?:color|color-mix|light-dark|oklch|oklab|lch|lab|hwb|var)\(", re.IGNORECASE)
_PAINTS = ("fill", "stroke", "color", "stop-color", "flood-color")
_FAMILY = re.compile(r"font-family\s*:\s*([^;}]+)")
_AS_PNG = "save the drawing as PNG"
_UNKNOWN_COLOR = Omission("a colour that is not given in sRGB", "save it with plain colours such as #e02020")
_UNDRAWABLE = {
    "flowRoot": Omission("flowed text", "in Inkscape, select it and choose Text > Convert to Text"),
    "foreignObject": Omission("a part written in HTML", f"convert its text to outlines, or {_AS_PNG}"),
    "meshgradient": Omission("a mesh gradient", _AS_PNG),
    "meshGradient": Omission("a mesh gradient", _AS_PNG),
    "hatch": Omission("a hatch", f"use a pattern, or {_AS_PNG}"),
    "script": Omission("whatever its script draws", _AS_PNG),
}


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def properties(element: Element) -> dict[str, str]:
    """Gather an element's attributes and the declarations of its style, which win over them."""
    declared = (part.partition(":") for part in element.get("style", "").split(";"))
    return element.attrib | {key.strip(): value.strip() for key, _, value in declared}


def use_plain_colors(root: Element) -> None:
    """Figma gives each colour twice, the second time in Display P3. resvg takes the last, and cannot read it."""
    for element in root.iter():
        if _NEW_COLOR.search(style := element.get("style", "")):
            kept, known = [], set(element.attrib)
            for declaration in style.split(";"):
                key = declaration.partition(":")[0].strip()
                if not (key in known and _NEW_COLOR.search(declaration)):
                    kept.append(declaration)
                known.add(key)
            element.set("style", ";".join(kept))


def omissions(element: Element) -> Iterator[Omission]:
    tag, settings = tag_of(element), properties(element)
    if settings.get("display") == "none" or tag == "metadata":
        return
    # Inkscape leaves an empty flowRoot behind at every stray click of its text tool.
    if tag in _UNDRAWABLE and (tag != "flowRoot" or "".join(element.itertext()).strip()):
        yield _UNDRAWABLE[tag]
    if any(_NEW_COLOR.search(settings.get(key, "")) for key in _PAINTS):
        yield _UNKNOWN_COLOR
    if tag == "style" and _NEW_COLOR.search(element.text or ""):
        yield _UNKNOWN_COLOR
    if tag == "use" and any(key.endswith("href") and to[:1] != "#" for key, to in element.attrib.items()):
        yield Omission("a part that it borrows from another file", "copy that part into this drawing")
    for child in element:
        # A switch offers its HTML first, and then the same thing in plain SVG.
        if not (tag == "switch" and len(element) > 1 and tag_of(child) == "foreignObject"):
            yield from omissions(child)


def words_in(root: Element) -> tuple[SvgWords, ...]:
    """List a drawing's text. Which text a style sheet's fonts apply to is not worked out, so they come with none."""
    found = list(_words(root, "", False))
    if found:
        sheets = " ".join(element.text or "" for element in root.iter() if tag_of(element) == "style")
        found += (SvgWords("", _families(names)) for names in _FAMILY.findall(sheets))
    return tuple(dict.fromkeys(found))


def _words(element: Element, family: str, in_text: bool) -> Iterator[SvgWords]:
    settings = properties(element)
    if settings.get("display") == "none" or tag_of(element) in ("title", "desc"):
        return
    family, in_text = settings.get("font-family", family), in_text or tag_of(element) == "text"
    if in_text and (text := "".join([element.text or "", *(child.tail or "" for child in element)]).strip()):
        yield SvgWords(text, _families(family))
    for child in element:
        yield from _words(child, family, in_text)


def _families(names: str) -> tuple[str, ...]:
    return tuple(filter(None, (name.strip(" \t\n'\"") for name in names.split(","))))
