"""Markdown to blocks."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from markdown_it.rules_block.table import escapedSplit
from markdown_it.tree import SyntaxTreeNode

from punchboard.diagnostics import Place, Problem, quote, suggest
from punchboard.rulebook.blocks import (
    Block,
    Blocks,
    Callout,
    Divider,
    Exhibit,
    Figure,
    Heading,
    Listing,
    Prose,
    TableBlock,
)
from punchboard.rulebook.exhibits import Exhibits
from punchboard.rulebook.expanding import Expander, Markdown
from punchboard.rulebook.inlines import Inline, InlineReader
from punchboard.rulebook.jekyll import side_named_by
from punchboard.rulebook.sentences import with_symbols
from punchboard.rulebook.syntax import MarkdownReader, Source
from punchboard.rulebook.theme import BOX_ICONS, Theme
from punchboard.text.markup import Span

MAX_TABLE_COLUMNS = 200

_TABLE_RULE = re.compile(r"^ *+\|? *+:?[-–—]+:? *\|[-–—:| ]*$", re.MULTILINE)
_BOX = re.compile(r"\[!(\w+)\][ \t]*")
_ANCHOR = re.compile(r"\{#([^\s{}]+)\}$")
_KINDS = {"warning": "important", "caution": "important"} | {kind: kind for kind in BOX_ICONS}


def parse_markdown(markdown: Markdown, expander: Expander, exhibits: Exhibits, theme: Theme) -> list[Block]:
    try:
        source = MarkdownReader(exhibits.layout.game.replacements.phrases).read(markdown)
        return _Parser(source, expander, exhibits, theme).blocks(source.nodes)
    except RecursionError:
        hint = "look for a long run of * or _, and put \\ before those that should print"
        raise Problem("too-large", "emphasis is nested too deeply", markdown.places[0], hint) from None


class _Parser:
    def __init__(self, source: Source, expander: Expander, exhibits: Exhibits, theme: Theme) -> None:
        self.source, self.expander, self.theme, self.report = source, expander, theme, exhibits.report
        self.inlines = InlineReader(source, expander, exhibits)

    def blocks(self, nodes: Sequence[SyntaxTreeNode]) -> list[Block]:
        blocks: list[Block] = []
        for node in nodes:
            line, end = node.map or (0, 0)
            # Classes stand on the line below their block, which a list counts as its own, or else on the line above.
            classes = self.source.classes.get(end) or self.source.classes.get(line + 1) or self._classes_above(line)
            if "toc" in classes and node.type.endswith("list"):
                # The rulebook lists its own contents, under a heading of its own.
                ends_section = node.next_sibling is None or node.next_sibling.type == "heading"
                if blocks and isinstance(blocks[-1], Heading) and ends_section:
                    blocks.pop()
                continue
            with self.report.catching(self.source.place(line)):
                own = self._block(node, line)
                blocks += _with_classes(own, classes, self.source.place(line)) if node.type == "paragraph" else own
        return _in_rows(blocks)

    def _classes_above(self, line: int) -> list[str]:
        follows_text = line > 1 and self.source.lines[line - 2].strip(" \t>")
        return [] if follows_text else self.source.classes.get(line - 1, [])

    def _block(self, node: SyntaxTreeNode, line: int) -> list[Block]:
        place = self.source.place(line)
        if node.type == "paragraph":
            if rule := _TABLE_RULE.search(node.children[0].content):
                hint = "give its first two lines the same number of cells, and leave an empty line above it"
                if not rule[0].isascii():
                    hint = "its second line has long dashes, which word processors put in; retype them as ---"
                self.report.warn("bad-table", "this is not quite a table, so it prints as typed", place, hint)
            return self._paragraph(self.inlines.parts(node.children[0], line))
        if node.type == "heading":
            return self._heading(node, line)
        if node.type in ("bullet_list", "ordered_list"):
            start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
            return [Listing([self.blocks(item.children) for item in node.children], start, place)]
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
                if (prose := self.inlines.prose(some, some[0][1])).spans:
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

    def _heading(self, node: SyntaxTreeNode, line: int) -> list[Block]:
        inline, anchor = node.children[0], ""
        last = inline.children[-1].token if inline.children else None
        if last and last.type == "text" and (named := _ANCHOR.search(last.content)):
            anchor, last.content = self.expander.plain(named[1]), last.content[: named.start()]
        words = self.inlines.prose(self.inlines.parts(inline, line), line)
        return [Heading(words, int(node.tag[1]), anchor)] if words.spans else []

    def _callout(self, node: SyntaxTreeNode, line: int) -> Callout:
        place, children = self.source.place(line), node.children
        opening = children[0].children[0] if children and children[0].type == "paragraph" else None
        first = opening.children[0].token if opening and opening.children else None
        if not (opening and first and first.type == "text" and (tag := _BOX.match(first.content))):
            blocks = self.blocks(children)
            return Callout(self._kind_named_in(blocks), None, blocks, place)
        if not (kind := _KINDS.get(tag[1].lower())):
            hint = suggest(tag[1], [kind.upper() for kind in BOX_ICONS], "kinds")
            self.report.error("bad-value", f"there is no kind of box called {quote(tag[1])}", place, hint)
        kind, first.content = kind or "note", first.content[tag.end() :]
        parts = self.inlines.parts(opening, line)
        title = self.inlines.prose([part for part in parts if part[1] == line], line)
        title.spans = title.spans or [Span(self.theme.words[kind])]
        rest = self._paragraph([part for part in parts if part[1] > line])
        return Callout(kind, title, rest + self.blocks(children[1:]), place)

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
        if len(aligns) > MAX_TABLE_COLUMNS:
            message = f"this table has {len(aligns):,} columns; the most is {MAX_TABLE_COLUMNS}"
            raise Problem("too-large", message, place, "split it, or swap its rows and columns")
        cells = []
        for row in rows:
            line = row.map[0] if row.map else 0
            typed = escapedSplit(self.source.lines[line].lstrip("> \t").removeprefix("|"))
            if row is not rows[0] and any(cell.strip() for cell in typed[len(aligns) :]):
                message = f"this row has more cells than the table's {len(aligns)} columns"
                self.report.error(
                    "bad-table", message, self.source.place(line), "add a column, or write a | in a cell as \\|"
                )
            cells.append([self._paragraph(self.inlines.parts(cell.children[0], line)) for cell in row.children])
        return TableBlock(cells[0] if any(cells[0]) else [], cells[1:], aligns, place)


def _in_rows(blocks: Sequence[Block]) -> list[Block]:
    """Text cannot flow beside several pictures that follow each other at the side, so they share a row."""
    joined: list[Block] = []
    for at_side, group in groupby(blocks, key=lambda block: isinstance(block, Figure) and bool(block.side)):
        some = list(group)
        figures = [block for block in some if isinstance(block, Figure) and not block.caption]
        if at_side and len(figures) == len(some):
            some = [Figure([part for figure in figures for part in figure.parts], figures[0].place)]
        joined += some
    return joined


def _with_classes(blocks: list[Block], classes: Sequence[str], place: Place) -> list[Block]:
    """A paragraph's classes may put its picture at one side, or make it a box."""
    for block in blocks:
        if isinstance(block, Figure) and len(block.parts) == 1 and isinstance(block.parts[0], Exhibit):
            block.parts[0] = replace(block.parts[0], side=block.parts[0].side or side_named_by(classes))
    kind = next((_KINDS[name] for name in classes if name in _KINDS), None)
    return [Callout(kind, None, blocks, place)] if kind and blocks else blocks
