"""Running a rulebook's Jinja2, so that values stay text and every line remembers where it came from.

A value never enters the Markdown. A numbered slot stands in for it, and is filled once the Markdown has been parsed.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from jinja2 import nodes
from jinja2.visitor import NodeTransformer

from punchboard.diagnostics import Place, Problem, Report
from punchboard.game.model import Item
from punchboard.language.expressions import Phrase, Program, Scope, functions, parse_template
from punchboard.language.sandbox import check_length, is_offered, spend
from punchboard.language.values import show
from punchboard.rulebook.blocks import Insert

# Unicode keeps these characters for a program's own use; Markdown takes them for letters.
SLOT = re.compile("\ufdd0([0-9]{1,9})\ufdd1")
_LINE_MARK = re.compile("\ufdd2([0-9]{1,9})\ufdd3")
_RESERVED = re.compile("[\ufdd0-\ufdd3]")
_MAX_FAULTS = 30


class Markdown(NamedTuple):
    text: str
    places: list[Place]
    """Each line of the text came from the place at the same position here."""


class QuotedCell(str):
    """The value of `{{ card.text }}` remembers its design, since a replacement in it may need the card's name."""

    item: Item


def _ask(name: str, argument: nodes.Expr, line: int, *more: nodes.Expr) -> nodes.Call:
    return nodes.Call(nodes.Name(name, "load", lineno=line), [argument, *more], [], None, None, lineno=line)


def _owner(node: nodes.Expr) -> list[nodes.Expr]:
    """Find what a field is read from, if that is sure to give the same when it is worked out a second time."""
    owner = node.node if isinstance(node, nodes.Getattr | nodes.Getitem) else None
    if isinstance(owner, nodes.Call) and getattr(owner.node, "name", "") in functions({"lookup": print}):
        return [owner]
    return [owner] if isinstance(owner, nodes.Name) else []


def _calls_macro(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Call) and isinstance(node.node, nodes.Name) and node.node.name[0] != "_"


class _Marker(NodeTransformer):
    """This adds calls to `_at`, `_works` and `_slot`, which no template can name: its names lose leading `_`."""

    def visit_Output(self, node: nodes.Output) -> nodes.Node:
        node.nodes = [self._output(child) for child in node.nodes]
        return node

    def _output(self, node: nodes.Expr) -> nodes.Expr:
        line = node.lineno
        if isinstance(node, nodes.TemplateData):
            *ended, rest = node.data.split("\n")
            node.data = "".join(f"{text}\ufdd2{line + at}\ufdd3\n" for at, text in enumerate(ended)) + rest
            return node
        owner = _owner(node)
        marked: nodes.Expr = self.visit(node)
        shown = marked if _calls_macro(node) else _ask("_slot", marked, line, *owner)
        return nodes.CondExpr(_ask("_works", nodes.Const(line), line), shown, nodes.Const(""), lineno=line)

    def visit_Call(self, node: nodes.Call) -> nodes.Node:
        self.generic_visit(node)
        if _calls_macro(node):
            return node
        return nodes.And(_ask("_at", nodes.Const(node.lineno), node.lineno), node, lineno=node.lineno)


class _Marked(Phrase):
    """Its `source` and `place` follow the line being run, which is where functions look for them."""

    def __init__(self, source: str, place: Place) -> None:
        self.lines, self.file = source.split("\n"), place
        super().__init__(source + "\n", place)
        self._program = self._program or self._read(self.source, as_value=False)

    def _parse(self, source: str, as_value: bool) -> Program:
        tree = parse_template(source)
        uses: Iterator[Any] = tree.find_all((nodes.Filter, nodes.Test))
        if not all(map(is_offered, uses)):
            super()._parse(source, as_value).prepare()  # The marks would hide a misspelt filter from the compiler.
        return Program(_Marker().visit(tree))

    def _line(self, number: int) -> str:
        return self.lines[min(number, len(self.lines)) - 1]

    def _place(self, line: int) -> Place:
        return self.file if self.file.line else replace(self.file, line=line, excerpt=self._line(line).strip()[:200])

    def go_to(self, line: int) -> bool:
        self.source, self.place = self._line(line), self._place(line)
        return True


def _bare_function(line: str, scope: Scope) -> str | None:
    names = (name for name in re.findall(r"\{\{\s*(\w+)\s*\}\}", line) if name not in scope)
    return next((name for name in names if functions({name: print}).keys() <= scope.keys()), None)


class Expander:
    def __init__(self, report: Report) -> None:
        self.report = report
        self._values: list[str | Insert] = []

    def expand(self, source: str, place: Place, scope: Scope) -> Markdown:
        """A line that fails is reported and left out, and the rest is run again, so one run finds every fault."""
        source = _RESERVED.sub("\ufffd", source.replace("\r\n", "\n").replace("\r", "\n"))
        phrase = _Marked(source, place)
        failed: set[int | None] = set()
        length = 0

        def slot(value: object, owner: object = None) -> str:
            nonlocal length
            spend(1)
            if not isinstance(value, Insert):
                value = self.plain(show(list(value) if isinstance(value, Iterator) else value))
                length += len(value)
                check_length(length)
                if not value or (value.isascii() and value.isdigit()):  # so that {{ loop.index }}. starts a list item
                    return value
                if isinstance(owner, Item):
                    value = QuotedCell(value)
                    value.item = owner
            self._values.append(value)
            return f"\ufdd0{len(self._values) - 1}\ufdd1"

        def works(line: int) -> bool:
            return phrase.go_to(line) and line not in failed

        while True:
            try:
                length = 0
                return self._in_lines(
                    phrase, phrase.render({**scope, "_at": phrase.go_to, "_works": works, "_slot": slot})
                )
            except Problem as problem:
                found = problem.at(phrase.place).diagnostic
                line = found.place.line if found.place else None
                if found.code == "unknown-name" and (bare := _bare_function(phrase.source, scope)):
                    found = problem.diagnostic = replace(found, hint=f"a function needs its brackets: {bare}()")
                if place.line or line in failed or len(failed) >= _MAX_FAULTS or found.code == "too-large":
                    raise
                self.report.add(found)
                failed.add(line)

    def _in_lines(self, phrase: _Marked, text: str) -> Markdown:
        lines, places, number = [], [], 1
        for marked in text.split("\n"):
            mark = _LINE_MARK.search(marked)
            number, line = int(mark[1]) if mark else number, _LINE_MARK.sub("", marked)
            # A line of nothing but tags leaves no empty line behind, which would end a table or loosen a list.
            if line.strip() or not phrase._line(number).strip():
                lines.append(line)
                places.append(phrase._place(number))
        return Markdown("\n".join(lines), places)

    def parts(self, text: str) -> Iterator[tuple[str | Insert, bool]]:
        """Yield the stretches of a parsed text, each with whether it is a value."""
        for at, part in enumerate(SLOT.split(text)):
            if at % 2 and int(part) < len(self._values):
                yield self._values[int(part)], True
            elif part:
                yield _RESERVED.sub("\ufffd", part), False

    def plain(self, text: str) -> str:
        """Return the text with its slots filled. Text that `{% set %}` or a macro has gathered may hold some."""
        return "".join(str(part) for part, _ in self.parts(_LINE_MARK.sub("", text)))
