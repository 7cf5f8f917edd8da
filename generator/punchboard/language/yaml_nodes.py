"""YAML as a tree of text that remembers its place. The schema does the typing, so `no` and `1:30` stay text."""

import math
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

from punchboard.diagnostics import Diagnostic, Place, Problem, Report, Severity, quote
from punchboard.files.reading import read_bytes
from punchboard.language.decoding import decode
from punchboard.language.yaml_errors import Misreading, explain, in_quotes, quoting_hint
from punchboard.language.yaml_slips import LOADER

MAX_DEPTH = 60
MAX_NODES = 1_000_000
"""A file may hold this many values, counting each alias as all that it repeats."""

_TIGHT_COMMENT = re.compile(r"\s+(#[^\s#].*)")
_COLOR = re.compile(r"#(?:[0-9a-fA-F]{3,4}){1,2}\b")


@dataclass(slots=True)
class Node:
    value: "str | list[Node] | dict[str, Node]"
    place: Place
    quoted: bool = False
    """This is true for text in quotes or in a `|` or `>` block."""
    key_place: Place | None = None
    """For a value in a mapping, this is where its key stands."""

    @property
    def empty(self) -> bool:
        return self.value == "" and not self.quoted


def read_yaml(path: Path, file: str, report: Report, repeated_keys: Severity = "error") -> Node:
    return parse_yaml(decode(read_bytes(path, file), file, report), file, report, repeated_keys)


def parse_yaml(
    text: str, file: str, report: Report, repeated_keys: Severity = "error", bare_colors: bool = False
) -> Node:
    """Return the root node of the text. Where a key is repeated, its last value is kept.

    With `bare_colors`, the value of `color: #ff0000` is that colour, although YAML takes it for a comment.
    """
    parser = _Parser(text.replace("\r\n", "\n").replace("\r", "\n"), file, repeated_keys, bare_colors)
    misread_from = math.inf
    try:
        return parser.root()
    except yaml.YAMLError as error:
        problem = explain(error, parser.lines, file)
        if isinstance(problem, Misreading):
            misread_from = _line_of(problem.diagnostic)
        raise problem from None
    finally:
        for found in parser.report:
            if _line_of(found) < misread_from:
                report.add(found)


def _line_of(diagnostic: Diagnostic) -> int:
    return (diagnostic.place.line or 0) if diagnostic.place else 0


class _Parser:
    def __init__(self, text: str, file: str, repeated_keys: Severity, bare_colors: bool) -> None:
        self.file, self.repeated_keys, self.bare_colors = file, repeated_keys, bare_colors
        self.unquoted_colors: list[Node] = []
        self.report = Report()
        self.events = yaml.parse(text, LOADER)
        self.lines = re.split("[\n\x85\u2028\u2029]", text)
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.unused_anchors: dict[str, Place] = {}
        self.nodes = 0

    def root(self) -> Node:
        roots = []
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                roots.append(self.node(next(self.events), 0))
        for name, place in self.unused_anchors.items():
            self.report.warn("yaml-quoting", f'YAML drops the word "&{name}"', place, self.quoting_hint(place))
        if self.unquoted_colors:
            first, *others = self.unquoted_colors
            message = f"{first.value} is read as a colour, although YAML takes it for a comment"
            message += f" (and {len(others):,} more like it)" if others else ""
            self.report.warn("yaml-quoting", message, first.place, f'put colours in quotes: "{first.value}"')
        roots = [node for node in roots if not node.empty]
        if len(roots) > 1:
            hint = "remove the --- line above it"
            raise Problem("bad-yaml", "a second YAML document starts here", roots[1].place, hint)
        return roots[0] if roots else Node("", Place(self.file, 1))

    def place(self, mark: Any) -> Place:
        return Place(self.file, mark.line + 1, mark.column + 1, excerpt=self.line(mark.line).strip()[:200])

    def quoting_hint(self, place: Place) -> str:
        return quoting_hint(self.line((place.line or 1) - 1))

    def line(self, index: int) -> str:
        return self.lines[index] if index < len(self.lines) else ""

    def node(self, event: Any, depth: int) -> Node:
        place, before = self.place(event.start_mark), self.nodes
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), place)
        self.count(1, place)
        if depth > MAX_DEPTH:
            raise Problem("too-large", f"this is nested more than {MAX_DEPTH} deep", place, "flatten it")
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:"):
            self.report.error("yaml-quoting", 'YAML takes "!" for a tag', place, self.quoting_hint(place))
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event, place)
        elif isinstance(event, yaml.SequenceStartEvent):
            items = []
            while not isinstance(inner := next(self.events), yaml.SequenceEndEvent):
                items.append(self.node(inner, depth + 1))
            node = Node(items, place)
        else:
            node = self.mapping(place, depth, bool(event.flow_style))
        if event.anchor:
            self.anchors[event.anchor] = node, self.nodes - before
            if isinstance(node.value, str):
                self.unused_anchors[event.anchor] = place
        return node

    def count(self, nodes: int, place: Place) -> None:
        self.nodes += nodes
        if self.nodes > MAX_NODES:
            message = f"{self.file} holds more than {MAX_NODES:,} values, counting repeats by alias"
            raise Problem("too-large", message, place, "use fewer aliases, or move long lists to a CSV file")

    def alias(self, name: str, place: Place) -> Node:
        if name not in self.anchors:
            raise Problem("yaml-quoting", f'YAML takes "*{name}" for an alias', place, self.quoting_hint(place))
        self.unused_anchors.pop(name, None)
        node, size = self.anchors[name]
        self.count(size, place)
        return replace(node)

    def scalar(self, event: Any, place: Place) -> Node:
        comment = None if event.style else _TIGHT_COMMENT.match(self.line(event.end_mark.line), event.end_mark.column)
        if comment:
            lost = comment[1].strip()
            if self.bare_colors and not event.value and _COLOR.fullmatch(color := lost.partition(" #")[0].strip()):
                self.unquoted_colors.append(Node(color, place, quoted=True))
                return self.unquoted_colors[-1]
            hint = f"put the value in quotes: {in_quotes(f'{event.value} {lost}'.strip())}"
            message = f"YAML takes {quote(lost)} for a comment"
            if not event.value and _COLOR.match(lost):
                self.report.error("yaml-quoting", message, place, hint)
            else:
                self.report.warn("yaml-quoting", message, place, f"{hint}; for a comment, put a space after the #")
        return Node(event.value, place, quoted=bool(event.style))

    def mapping(self, place: Place, depth: int, braces: bool) -> Node:
        entries: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                message = 'YAML takes a value that starts with "{" for a mapping'
                raise Problem("yaml-quoting", message, place, self.quoting_hint(place))
            name = str(event.value)
            key, value = self.node(event, depth + 1), self.node(next(self.events), depth + 1)
            value.key_place = key.place
            if name == "<<" and not key.quoted:
                merged = self.merge(value) | merged
                continue
            if braces and value.empty and not self.has_colon(event):
                self.report_lone_key(name, key.place, first=not entries)
                continue
            if (first := entries.get(name)) and first.key_place:
                message = f"{quote(name)} is given twice, here and on line {first.key_place.line}"
                hint = "keep one of them; only the last is used"
                self.report.add(Diagnostic(self.repeated_keys, "repeated-key", message, key.place, hint))
            entries[name] = value
        return Node(merged | entries, place)

    def report_lone_key(self, words: str, place: Place, first: bool) -> None:
        """Explain words that stand inside braces with no colon: either they lack one, or a comma cut them off."""
        key, _, value = words.partition(" ")
        if first and value:
            self.report.error("yaml-syntax", f"a colon is missing after {quote(key)}", place, f"write {key}: {value}")
            return
        hint = 'put the whole value in quotes, as in { text: "Draw 2, then discard" }'
        if value:
            hint += f"; or, if {quote(key)} is a key, give it its colon"
        self.report.error(
            "yaml-quoting", f"inside {{...}} a comma ends a value, so {quote(words)} was cut off", place, hint
        )

    def has_colon(self, key: Any) -> bool:
        return self.line(key.end_mark.line)[key.end_mark.column :].lstrip().startswith(":")

    def merge(self, node: Node) -> dict[str, Node]:
        merged: dict[str, Node] = {}
        sources = node.value if isinstance(node.value, list) else [node]
        for source in sources:
            if not isinstance(source.value, dict):
                raise Problem("bad-yaml", "<< takes a mapping", node.place, "write it as <<: *name")
            merged = source.value | merged
        return merged
