"""The little HTML that people put in Markdown, and the options in braces that may follow a picture."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from html.parser import HTMLParser
from typing import Any, NamedTuple

from punchboard.diagnostics import Problem, quote, suggest
from punchboard.files.picture_index import SUFFIXES
from punchboard.language.colors import Color, parse_color
from punchboard.language.units import Length, parse_length
from punchboard.rulebook.blocks import Exhibit

TAG = re.compile(
    r"</?(?:img|span|font|[bius]|strong|em|sup|sub|p|center|div)(?:\s[^<>]{0,1000})?/?>", re.IGNORECASE | re.ASCII
)

_STYLES: dict[str, dict[str, Any]] = {
    "b": {"bold": True},
    "strong": {"bold": True},
    "i": {"italic": True},
    "em": {"italic": True},
    "u": {"underline": True},
    "s": {"strike": True},
    "sup": {"script": "sup"},
    "sub": {"script": "sub"},
}
_HTML_LENGTH = re.compile(r"(\d{1,5}(?:\.\d{1,9})?) ?(px|%|em)?")
_MM_PER = {None: 25.4 / 96, "px": 25.4 / 96, "em": 3.5, "%": 1.3}
"""HTML's sizes were chosen for a screen, where text is wider than a printed column. All of that width is 130 mm."""


class Tag(NamedTuple):
    name: str
    closing: bool
    attributes: dict[str, str]
    """The declarations of its `style` are among these."""

    @property
    def is_picture(self) -> bool:
        return self.name == "img" and self.source.lower().endswith(SUFFIXES)

    @property
    def source(self) -> str:
        return self.attributes.get("src", "").partition("?")[0]

    def style(self, colors: Mapping[str, Color]) -> dict[str, Any] | None:
        """Return what it changes in a span, or None if it is not understood."""
        if self.name in ("span", "font"):
            with suppress(Problem):
                return {"color": parse_color(self.attributes.get("color", ""), colors)}
        if self.name in ("p", "center") or (self.name == "div" and self.attributes):
            return {}
        return _STYLES.get(self.name)


class _TagReader(HTMLParser):
    tag = Tag("", False, {})

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: (value or "").strip() for name, value in attrs}
        declarations = (each.partition(":") for each in given.get("style", "").split(";") if each.strip())
        self.tag = Tag(tag, False, given | {name.strip().lower(): value.strip() for name, _, value in declarations})


def read_tag(text: str) -> Tag:
    if text.startswith("</"):
        return Tag(text[2:-1].strip().lower(), True, {})
    reader = _TagReader()
    reader.feed(text)
    return reader.tag


def sized_as_html(exhibit: Exhibit, tag: Tag) -> Exhibit:
    """Apply an `<img>`'s size and side. However large it asks to be, it stays within its column."""
    side = (tag.attributes.get("align") or tag.attributes.get("float", "")).lower()
    exhibit = replace(exhibit, side=side if side in ("left", "right") else "")
    for name, aspect in ("width", 1), ("height", exhibit.size.width / exhibit.size.height):
        found = _HTML_LENGTH.fullmatch(tag.attributes.get(name, ""))
        if found and float(found[1]) and (name, found[2]) != ("height", "%"):
            return replace(exhibit, usual_width=max(1, float(found[1]) * _MM_PER[found[2]] * aspect))
    return exhibit


def read_size(text: str) -> Length:
    length = Length(float(found[1]) * _MM_PER["px"]) if (found := _pixels(text)) else parse_length(text)
    if length.of(100) < 1:
        raise Problem("bad-value", f"a size of {text} is too small", hint="give mm, or a share such as '50%'")
    return length


def _pixels(text: str) -> re.Match[str] | None:
    return _HTML_LENGTH.fullmatch(text) if text.endswith("px") else None


def read_side(text: str) -> str:
    if (side := text.strip().lower()) not in ("left", "right", "center", "centre", ""):
        raise Problem("bad-value", f"a picture cannot be aligned {quote(text)}", hint="write left, right or center")
    return side if side in ("left", "right") else ""


def with_option(exhibit: Exhibit, option: str) -> Exhibit:
    """Apply one of the options, such as `width=40`, that stand between braces after a Markdown picture."""
    name, _, value = (part.strip("\"', ") for part in option.lower().partition("="))
    if name == "width":
        return replace(exhibit, width=read_size(value))
    if name == "height":
        if (height := read_size(value)).share:
            raise Problem("bad-value", "a picture's height cannot be a share", hint="give mm, or a width")
        return replace(exhibit, width=Length(height.mm * exhibit.size.width / exhibit.size.height))
    if name == "align":
        return replace(exhibit, side=read_side(value))
    if name == "wide":
        return replace(exhibit, wide=value not in ("false", "no"))
    hint = suggest(name, ("width", "height", "align", "wide"), "options")
    raise Problem("bad-value", f"a picture has no option {quote(name)}", hint=hint)
