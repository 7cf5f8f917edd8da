"""Markdown to blocks. Whatever Markdown would drop in silence is switched off or reported."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from punchboard.art.icons import search_hint
from punchboard.diagnostics import Place, Problem, Report, quote, suggest
from punchboard.game.printed_text import printed_text
from punchboard.rulebook.blocks import (
    Block,
    Blocks,
    Callout,
    Divider,
    Exhibit,
    Figure,
    Heading,
    Insert,
    Listing,
    Prose,
    TableBlock,
)
from punchboard.rulebook.exhibits import Exhibits
from punchboard.rulebook.expanding import Expander, Markdown, QuotedCell
from punchboard.rulebook.sentences import as_symbol, with_symbols
from punchboard.rulebook.tags import OPTIONS, TAG, Tag, read_tag, sized_as_html, with_option
from punchboard.rulebook.theme import BOX_ICONS, Theme
from punchboard.text.markup import Span

MAX_DEPTH = 24
"""Markdown may nest this deep, as its parser counts: a list takes two levels."""

_ICON = re.compile(":([\\w\ufdd0][\\w\ufdd0\ufdd1-]{0,60}):")
_IN_WORD = re.compile("[0-9A-Za-z\ufdd0\ufdd1]")
_BREAK = re.compile(r"<br\s?/?>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|p|div|span|img|center|table|font|sup|sub|script|style|h[1-6])(?=[ >/])")
_CODE_OR_COMMENT = re.compile(r"(?<!`)(`+)[^`]+\1|<!--(?:(?!<!--).)*?-->", re.DOTALL)
_TABLE_RULE = re.compile(r"^ *\|? *:?-+:? *\|[-:| ]*$", re.MULTILINE)
_BOX = re.compile(r"\[!(\w+)\][ \t]*")
_ANCHOR = re.compile(r"\{#([^\s{}]+)\}$")
_KINDS = {"warning": "important", "caution": "important"} | {kind: kind for kind in BOX_ICONS}
_SCHEMES = ("https://", "http://", "mailto:")
_FILE = re.compile(r"[^:]*(/|\.[A-Za-z]{2,4}(#|$))[^:]*")

Inline = Span | Insert


class _MarkdownReader(MarkdownIt):
    """Addresses are left as typed, to be judged once their slots are filled."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


class Parser:
    def __init__(self, expander: Expander, exhibits: Exhibits, theme: Theme, report: Report) -> None:
        self.expander, self.exhibits, self.theme, self.report = expander, exhibits, theme, report
        self.icons = exhibits.layout.assets.icons
        self._reader = _MarkdownReader("commonmark", {"html": False, "maxNesting": MAX_DEPTH + 4}).enable("table")
        # People indent within {% for %}, and "[Setup]: shuffle" is a sentence.
        self._reader.disable(["code", "reference"])
        self._reader.inline.ruler.push("icon", self._icon_or_break)
        self._open_wrappers: list[str] = []
        """These tags, such as `<div align="center">`, were passed over, and so their closing tags will be."""
        self._lines: list[str] = []
        self._places: list[Place] = []

    def parse(self, markdown: Markdown) -> list[Block]:
        text = _CODE_OR_COMMENT.sub(lambda found: found[0] if found[1] else "\n" * found[0].count("\n"), markdown.text)
        self._lines, self._places = text.split("\n"), markdown.places
        tokens = self._reader.parse(text)
        for token in tokens:
            if token.level > MAX_DEPTH and token.map:
                hint = "indent it less, or give it a heading of its own"
                raise Problem(
                    "too-large", "lists and boxes are nested too deeply here", self._place(token.map[0]), hint
                )
        try:
            return self._blocks(SyntaxTreeNode(tokens).children)
        except RecursionError:
            hint = "look for a long run of * or _, and put \\ before those that should print"
            raise Problem("too-large", "emphasis is nested too deeply", self._place(0), hint) from None

    def _icon_or_break(self, state: StateInline, silent: bool) -> bool:
        source, at = state.src, state.pos
        if found := _BREAK.match(source, at, state.posMax):
            kind = "hardbreak"
        elif (found := TAG.match(source, at, state.posMax)) and not self._is_replaced(found[0]):
            kind = "tag"
        elif found := _ICON.match(source, at, state.posMax):
            buried = _IN_WORD.match(source[at - 1 : at]) and _IN_WORD.match(source, found.end())
            if buried or found[1].isdigit():
                return False
            kind = "icon"
        else:
            return False
        if not silent:
            state.push(kind, "", 0).content = found[0]
        state.pos = found.end()
        return True

    def _is_replaced(self, tag: str) -> bool:
        return any(tag in phrase for phrase in self.exhibits.layout.game.replacements.phrases)

    def _place(self, line: int) -> Place:
        return self._places[min(line, len(self._places) - 1)]

    def _blocks(self, nodes: Sequence[SyntaxTreeNode]) -> list[Block]:
        blocks: list[Block] = []
        for node in nodes:
            line = node.map[0] if node.map else 0
            with self.report.catching(self._place(line)):
                blocks += self._block(node, line)
        return blocks

    def _block(self, node: SyntaxTreeNode, line: int) -> list[Block]:
        place = self._place(line)
        if node.type == "paragraph":
            if _TABLE_RULE.search(node.children[0].content):
                hint = "give its first two lines the same number of cells, and leave an empty line above it"
                self.report.warn("bad-table", "this is not quite a table, so it prints as typed", place, hint)
            return self._paragraph(self._inline(node.children[0], line))
        if node.type == "heading":
            return self._heading(node, line)
        if node.type in ("bullet_list", "ordered_list"):
            start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
            return [Listing([self._blocks(item.children) for item in node.children], start, place)]
        if node.type == "blockquote":
            return [self._callout(node, line)]
        if node.type == "table":
            return [self._table(node, place)]
        if node.type == "fence":
            return [Prose([Span(self.expander.plain(node.content).rstrip("\n"))], place, "code")]
        return [Divider(place)]

    def _paragraph(self, parts: Sequence[tuple[Inline, int]]) -> list[Block]:
        """Pictures and lists stand apart from the words round them. Pictures next to each other share a row."""
        row: Figure | None = None
        # A picture at the side goes first, so that the whole of its paragraph flows beside it.
        asides = [part for part, _ in parts if isinstance(part, Exhibit) and part.side]
        blocks: list[Block] = [Figure([part], part.place, wide=part.wide) for part in asides]
        parts = [each for each in with_symbols(parts) if each[0] not in asides]
        for is_text, group in groupby(parts, key=lambda part: isinstance(part[0], Span)):
            some = list(group)
            if is_text:
                if (prose := self._prose(some, some[0][1])).spans:
                    blocks.append(prose)
                    row = None
                continue
            for part, _ in some:
                if isinstance(part, Blocks):
                    blocks += part.blocks
                    row = None
                elif isinstance(part, Exhibit):
                    if row is None:
                        blocks.append(row := Figure([], part.place))
                    row.parts.append(part)
                    row.wide |= part.wide
        return blocks

    def _prose(self, parts: Sequence[tuple[Inline, int]], line: int) -> Prose:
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

    def _heading(self, node: SyntaxTreeNode, line: int) -> list[Block]:
        inline, anchor = node.children[0], ""
        last = inline.children[-1].token if inline.children else None
        if last and last.type == "text" and (named := _ANCHOR.search(last.content)):
            anchor, last.content = self.expander.plain(named[1]), last.content[: named.start()]
        words = self._prose(self._inline(inline, line), line)
        return [Heading(words, int(node.tag[1]), anchor)] if words.spans else []

    def _callout(self, node: SyntaxTreeNode, line: int) -> Callout:
        place, children = self._place(line), node.children
        opening = children[0].children[0] if children and children[0].type == "paragraph" else None
        first = opening.children[0].token if opening and opening.children else None
        if not (opening and first and first.type == "text" and (tag := _BOX.match(first.content))):
            blocks = self._blocks(children)
            return Callout(self._kind_named_in(blocks), None, blocks, place)
        if not (kind := _KINDS.get(tag[1].lower())):
            hint = suggest(tag[1], [kind.upper() for kind in BOX_ICONS], "kinds")
            self.report.error("bad-value", f"there is no kind of box called {quote(tag[1])}", place, hint)
        kind, first.content = kind or "note", first.content[tag.end() :]
        parts = self._inline(opening, line)
        title = self._prose([part for part in parts if part[1] == line], line)
        title.spans = title.spans or [Span(self.theme.words[kind])]
        rest = self._paragraph([part for part in parts if part[1] > line])
        return Callout(kind, title, rest + self._blocks(children[1:]), place)

    def _kind_named_in(self, blocks: Sequence[Block]) -> str:
        """A box that opens with a bold word, as in `> **Example:** ...`, needs no tag."""
        if not (blocks and isinstance(blocks[0], Prose) and blocks[0].spans and blocks[0].spans[0].bold):
            return "quote"
        kinds = _KINDS | {self.theme.words[kind].casefold(): kind for kind in BOX_ICONS}
        return next((kind for word, kind in kinds.items() if str(blocks[0]).casefold().startswith(word)), "note")

    def _table(self, node: SyntaxTreeNode, place: Place) -> TableBlock:
        rows = [row for section in node.children for row in section.children]
        styles = (str(cell.attrs.get("style", "")) for cell in rows[0].children)
        aligns = [style.removeprefix("text-align:") or "start" for style in styles]
        cells = []
        for row in rows:
            line = row.map[0] if row.map else 0
            typed = escapedSplit(self._lines[line].lstrip("> \t").removeprefix("|"))
            if row is not rows[0] and any(cell.strip() for cell in typed[len(aligns) :]):
                message = f"this row has more cells than the table's {len(aligns)} columns"
                self.report.error(
                    "bad-table", message, self._place(line), "add a column, or write a | in a cell as \\|"
                )
            cells.append([self._paragraph(self._inline(cell.children[0], line)) for cell in row.children])
        return TableBlock(cells[0] if any(cells[0]) else [], cells[1:], aligns, place)

    def _inline(self, inline: SyntaxTreeNode, line: int) -> list[tuple[Inline, int]]:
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
            elif node.type in ("inline", "strong", "em", "link"):
                if node.type == "link":
                    style = style._replace(link=self._address(str(node.attrs["href"]), self._place(line)))
                    if not node.children:
                        parts.append((style._replace(text=style.link or ""), line))
                for child in node.children:
                    visit(child, style._replace(bold=style.bold or node.type == "strong",
                                                italic=style.italic or node.type == "em"))  # fmt: skip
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
            return MarkdownIt.normalizeLink(self._reader, address)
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
        caption = self._prose([part for child in node.children for part in self._inline(child, line)], line)
        exhibit.label = str(caption) or exhibit.label
        if title := self.expander.plain(str(node.attrs.get("title", ""))):
            caption = Prose([Span(title)], place)
        exhibit.caption, exhibit.captioned = caption if caption.spans else None, bool(title)
        for option in self.expander.plain(node.meta.get("options", "")).split():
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
            if before and before.type == "image" and (found := OPTIONS.match(node.content)):
                before.meta["options"], node.token.content = found[1], node.content[found.end() :]
            elif before and before.type == "tag" and after_space:
                node.token.content = node.content.lstrip(" ")
            after_space = node.content.endswith(" ")
        elif node.type != "tag" or node.content.lower().startswith("<img"):
            after_space = node.type in ("softbreak", "hardbreak")
