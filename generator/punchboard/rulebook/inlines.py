"""What stands within a paragraph: styled words, icons, links, pictures and the values of `{{ }}`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from markdown_it.common.normalize_url import normalizeLink
from markdown_it.tree import SyntaxTreeNode

from punchboard.art.icons import search_hint
from punchboard.diagnostics import Place, Problem, quote
from punchboard.game.printed_text import printed_text
from punchboard.rulebook.blocks import (
    Exhibit,
    Insert,
    Prose,
)
from punchboard.rulebook.exhibits import Exhibits
from punchboard.rulebook.expanding import Expander, QuotedCell
from punchboard.rulebook.jekyll import ATTRIBUTES, classes_in, side_named_by, split_attributes
from punchboard.rulebook.sentences import as_symbol
from punchboard.rulebook.syntax import Source
from punchboard.rulebook.tags import Tag, read_tag, sized_as_html, with_option
from punchboard.text.markup import Span

_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|p|div|span|img|center|table|font|sup|sub|script|style|h[1-6])(?=[ >/])")
_EMPHASIS: dict[str, dict[str, Any]] = {"strong": {"bold": True}, "em": {"italic": True}, "s": {"strike": True}}
_ALMOST_PICTURE = re.compile(r"!\[[^\[\]]*\]\([^()]+\)")
_SCHEMES = ("https://", "http://", "mailto:")
_FILE = re.compile(r"[^:]*(/|\.[A-Za-z]{2,4}(#|$))[^:]*")

Inline = Span | Insert


class InlineReader:
    def __init__(self, source: Source, expander: Expander, exhibits: Exhibits) -> None:
        self.expander, self.exhibits, self.report, self._place = expander, exhibits, exhibits.report, source.place
        self.icons = exhibits.layout.assets.icons
        self._open_wrappers: list[str] = []
        """These tags, such as `<div align="center">`, were passed over, and so their closing tags will be."""

    def prose(self, parts: Sequence[tuple[Inline, int]], line: int) -> Prose:
        shown = (as_symbol(part) if isinstance(part, Exhibit) else part for part, _ in parts)
        spans = [part for part in shown if isinstance(part, Span)]
        if len(spans) < len(parts):
            message = "a row or a list cannot stand in a heading or a title"
            self.report.error("bad-value", message, self._place(line), "move it to a line of its own")
        while spans and not spans[0].text.strip():
            del spans[0]
        while spans and not spans[-1].text.strip():
            del spans[-1]
        if spans:
            spans[0] = spans[0]._replace(text=spans[0].text.lstrip())
            spans[-1] = spans[-1]._replace(text=spans[-1].text.rstrip())
        links = {part.link: self._place(at) for part, at in parts if isinstance(part, Span) and part.link}
        return Prose(spans, self._place(line), link_places=links)

    def parts(self, inline: SyntaxTreeNode, line: int) -> list[tuple[Inline, int]]:
        """Return each part of a paragraph, with the line that it is on."""
        parts: list[tuple[Inline, int]] = []
        opened: list[tuple[str, dict[str, Any]]] = []
        _tidy(inline.children)

        def visit(node: SyntaxTreeNode, style: Span) -> None:
            nonlocal line
            if node.type == "tag" and (tag := read_tag(self.expander.plain(node.content))):
                if tag.is_picture:
                    parts.extend((picture, line) for picture in self._html_picture(tag, line))
                    return
                if self._follow(tag, opened, inline.content):
                    return
                if tag.closing:  # Its opening tag has been warned of.
                    parts.append((style._replace(text=self.expander.plain(node.content)), line))
                    return
            for _, changes in () if node.children else opened:
                style = style._replace(**changes)
            if node.type in ("softbreak", "hardbreak"):
                parts.append((style._replace(text=" " if node.type == "softbreak" else "\n"), line))
                line += not node.content
            elif node.type in ("inline", "link", *_EMPHASIS):
                if node.type == "link":
                    style = style._replace(link=self._address(str(node.attrs["href"]), self._place(line)))
                    if not node.children:
                        parts.append((style._replace(text=style.link or ""), line))
                for child in node.children:
                    visit(child, style._replace(**_EMPHASIS.get(node.type, {})))
            elif node.type == "image":
                with self.report.catching(self._place(line)):
                    parts.append((self._image(node, line), line))
            else:
                parts.extend((part, line) for part in self._leaf(node, style, self._place(line)))

        visit(inline, Span(""))
        return parts

    def _follow(self, tag: Tag, opened: list[tuple[str, dict[str, Any]]], paragraph: str) -> bool:
        """Start or end the style that a tag stands for, and return whether it is understood."""
        names = [name for name, _ in opened]
        if not tag.closing:
            changes = tag.style(self.exhibits.layout.game.colors)
            if changes and f"</{tag.name}" not in paragraph.lower():
                return False
            if changes:
                opened.append((tag.name, changes))
            elif changes is not None:
                self._open_wrappers.append(tag.name)
            return changes is not None
        if tag.name in names:
            del opened[-1 - names[::-1].index(tag.name)]
        elif tag.name in self._open_wrappers:
            self._open_wrappers.remove(tag.name)
        else:
            return False
        return True

    def _html_picture(self, tag: Tag, line: int) -> list[Exhibit]:
        """Text that was written for a web page may name pictures on the web, which does not stop it being printed."""
        try:
            exhibit = self.exhibits.of_file(unquote(tag.source), self._place(line))
        except Problem as problem:
            self.report.add(replace(problem.at(self._place(line)).diagnostic, severity="warning"))
            return []
        exhibit.label = tag.attributes.get("alt") or exhibit.label
        return [sized_as_html(exhibit, tag)]

    def _leaf(self, node: SyntaxTreeNode, style: Span, place: Place) -> list[Inline]:
        if node.type == "code_inline":
            return [style._replace(text=self.expander.plain(node.content), font="mono")]
        replaced = self.exhibits.layout.game.replacements.phrases
        if node.type == "icon" and node.content not in replaced:
            text = self.expander.plain(node.content)
            icon, name = self.icons.find(text[1:-1]), text[1:-1]
            if not icon and name[:1].isalpha():
                near = self.icons.nearest(name)
                hint = search_hint(name, near and f":{near}:")
                self.report.warn("unknown-icon", f"{text} is not an icon, so it prints as typed", place, hint)
            return [style._replace(text=text, icon=icon)]
        if (tag := _TAG.search(node.content)) and f"{tag[0]}>" not in replaced:
            hint = "write Markdown, such as **bold** or ![caption](picture.png)"
            self.report.warn("raw-html", f"HTML is not understood, so {tag[0]}> prints as typed", place, hint)
        if _ALMOST_PICTURE.search(node.content):
            hint = "put a name that has spaces in < >, and a size after it: ![](<my map.png>){width=40}"
            self.report.warn("bad-link", "this is not quite a picture, so it prints as typed", place, hint)
        parts: list[Inline] = []
        for part, is_value in self.expander.parts(node.content):
            if not isinstance(part, str):
                parts.append(part)
                continue
            for span in self._spans(part, is_value):
                bold, italic = span.bold or style.bold, span.italic != style.italic
                span = span._replace(underline=span.underline or style.underline, strike=span.strike or style.strike)
                span = span._replace(color=span.color or style.color, script=span.script or style.script)
                parts.append(span._replace(bold=bold, italic=italic, link=style.link))
        return parts

    def _spans(self, text: str, is_value: bool) -> list[Span]:
        """A value is written in a cell's markup, and so is whatever replaces some of the rulebook's own words."""
        layout, spans = self.exhibits.layout, list[Span]()
        if is_value:
            item = text.item if isinstance(text, QuotedCell) else None
            return layout.assets.typesetter.spans(printed_text(layout.game, text[:], layout.scope, item))
        if not layout.game.replacements:
            return [Span(text)]
        for words, replaced in layout.game.replacements.stretches(text, layout.scope, keywords=True):
            if words:
                spans += layout.assets.typesetter.spans(words) if replaced else [Span(words)]
        return spans

    def _address(self, typed: str, place: Place) -> str | None:
        address = self.expander.plain(typed).strip()
        if address.startswith("#"):
            return address
        if address.lower().startswith(_SCHEMES):
            return normalizeLink(address)
        if _FILE.fullmatch(address):
            message = f"{quote(address)} is a file, which a page cannot link to, so only the link's words print"
            self.report.note("file-link", message, place, "to link to it, give its address on the web")
            return None
        hint = "link to a heading as #its-name, or to a page that starts with https://; to print brackets, write \\["
        self.report.error("bad-link", f"{quote(address)} is neither a heading nor a web address", place, hint)
        return None

    def _image(self, node: SyntaxTreeNode, line: int) -> Exhibit:
        place = self._place(line)
        exhibit = self.exhibits.of_file(unquote(self.expander.plain(str(node.attrs["src"]))), place)
        caption = self.prose([part for child in node.children for part in self.parts(child, line)], line)
        exhibit.label = str(caption) or exhibit.label
        if title := self.expander.plain(str(node.attrs.get("title", ""))):
            caption = Prose([Span(title)], place)
        exhibit.caption, exhibit.captioned = caption if caption.spans else None, bool(title)
        attributes = self.expander.plain(node.meta.get("options", ""))
        exhibit.side = side_named_by(classes_in(attributes))
        for option in (each for each in split_attributes(attributes) if each[0] not in ".#"):
            try:
                exhibit = with_option(exhibit, option)
            except Problem as problem:  # It may have been meant for another program that reads this file.
                found = problem.diagnostic
                self.report.note("unused-option", f"{found.message}, so {option} is passed over", place, found.hint)
        return exhibit


def _tidy(nodes: Sequence[SyntaxTreeNode]) -> None:
    """Hand each picture the options that follow it, and close up spaces that only a tag keeps apart."""
    after_space = True
    for before, node in zip([None, *nodes], nodes, strict=False):
        _tidy(node.children)
        if node.type == "text" and node.token:
            if before and before.type == "image" and (found := ATTRIBUTES.match(node.content)):
                before.meta["options"], node.token.content = found[1], node.content[found.end() :]
            elif before and node.content.startswith("{:") and (found := ATTRIBUTES.match(node.content)):
                node.token.content = node.content[found.end() :]
            elif before and before.type == "tag" and after_space:
                node.token.content = node.content.lstrip(" ")
            after_space = node.content.endswith(" ")
        elif node.type != "tag" or node.content.lower().startswith("<img"):
            after_space = node.type in ("softbreak", "hardbreak")
