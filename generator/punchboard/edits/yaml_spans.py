"""Finds exactly where each value of a YAML text starts and ends. The text's lines must end in LF."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import yaml

from punchboard.diagnostics import Problem
from punchboard.language.yaml_slips import LOADER

_GAP = r"(?:\s|#[^\n]*+)*+"
_ANCHOR_AND_TAG = re.compile(rf"(?:[&!][^\s,\]}}]*+(?:{_GAP}(?=[&!]))?)*+")
_TO_CONTENT = re.compile(_GAP)


class Alias(NamedTuple):
    """An alias stands for the value that has the anchor of this name."""

    name: str


@dataclass(slots=True)
class YamlSpan:
    kind: Literal["text", "list", "mapping", "alias"]
    start: int
    """This is where the value's content starts, after any anchor."""
    end: int
    lead: int
    """The value's entry starts here: at its key, at its dash, or at its anchor."""
    after_lead: int
    """This is just past the colon or dash and any anchor."""
    text: str = ""
    """This is a scalar's value, or the name of an alias."""
    style: str = ""
    """This is a scalar's quote mark, `|` or `>`. It is `flow` for a collection in brackets or braces."""
    origin: int = 0
    """The value's `Node` has its place here, before any anchor."""
    key: "YamlSpan | None" = None
    target: "YamlSpan | None" = None
    """An alias repeats this value."""
    children: "list[YamlSpan]" = field(default_factory=list)

    @property
    def empty(self) -> bool:
        return self.kind == "text" and not self.text and not self.style

    @property
    def name(self) -> str:
        return self.key.text if self.key else ""

    @property
    def is_block(self) -> bool:
        return self.kind in ("list", "mapping") and not self.style

    def child(self, step: str | int) -> "YamlSpan | None":
        if self.kind == "list":
            return self.children[step] if isinstance(step, int) and 0 <= step < len(self.children) else None
        return next((child for child in reversed(self.children) if child.name == str(step)), None)

    def repeats_of(self, child: "YamlSpan") -> "list[YamlSpan]":
        """List the child together with any others that give the same key again."""
        return [other for other in self.children if other.name == child.name] if child.key else [child]

    def walk(self) -> "Iterator[YamlSpan]":
        yield self
        for child in self.children:
            yield from child.walk()

    def written(self) -> Any:
        """Return the value as data, with its aliases and `<<` keys as they are written."""
        if self.kind == "list":
            return [child.written() for child in self.children]
        if self.kind == "mapping":
            return {child.name: child.written() for child in self.children}
        return Alias(self.text) if self.kind == "alias" else None if self.empty else self.text

    def meant(self) -> Any:
        """Return the value as data, with its aliases and `<<` keys worked out."""
        if self.target:
            return self.target.meant()
        if self.kind == "list":
            return [child.meant() for child in self.children]
        if self.kind != "mapping":
            return self.written()
        entries = {child.name: child.meant() for child in self.children}
        # In quotes, << is a key like any other.
        merges = any(child.key and child.key.text == "<<" and not child.key.style for child in self.children)
        merged = entries.pop("<<") if merges else []
        for source in merged if isinstance(merged, list) else [merged]:
            if not isinstance(source, dict):
                raise Problem("bad-yaml", "<< takes a mapping", hint="write it as <<: *name")
            entries = source | entries
        return entries


@lru_cache(maxsize=4)
def find_spans(text: str) -> YamlSpan:
    """Return the span of the whole document, or raise `yaml.YAMLError`."""
    events: Any = yaml.parse(text, LOADER)
    anchors: dict[str, YamlSpan] = {}

    def read(event: Any) -> YamlSpan:
        lead = start = after_lead = event.start_mark.index
        end = event.end_mark.index
        if isinstance(event, yaml.AliasEvent):
            name = str(event.anchor)
            if name not in anchors:
                raise yaml.YAMLError(f"there is no anchor {name}")
            return YamlSpan("alias", start, end, lead, lead, name, target=anchors[name])
        if event.anchor or event.tag:
            after_lead = _skip(_ANCHOR_AND_TAG, text, start)
            start = min(_skip(_TO_CONTENT, text, after_lead), end)
        if isinstance(event, yaml.ScalarEvent):
            span = YamlSpan("text", start, end, lead, after_lead, event.value, event.style or "")
            if span.style in ("|", ">"):
                span.end = text.index("\n", start + len(text[start : span.end].rstrip(" \n")))
        else:
            kind: Any = "list" if isinstance(event, yaml.SequenceStartEvent) else "mapping"
            span = YamlSpan(kind, start, start, lead, after_lead, style="flow" if event.flow_style else "")
            read_children(span)
        span.origin = lead
        if event.anchor:
            anchors[event.anchor] = span
        return span

    def read_children(span: YamlSpan) -> None:
        for event in events:
            closing = event.end_mark.index
            if isinstance(event, yaml.CollectionEndEvent):
                break
            key = read(event) if span.kind == "mapping" else None
            child = read(next(events) if key else event)
            if key or not span.style:
                sign = _skip(_TO_CONTENT, text, key.end if key else span.end if span.children else span.after_lead)
                if child.after_lead == child.lead:
                    child.after_lead = sign + 1
                child.lead, child.key = key.lead if key else sign, key
            if child.empty:
                child.start = child.end = child.after_lead
            span.children.append(child)
            span.end = child.end
        if span.style:
            span.end = closing
        else:
            span.start = span.children[0].lead

    roots = [read(next(events)) for event in events if isinstance(event, yaml.DocumentStartEvent)]
    end = len(text)
    return next((root for root in roots if not root.empty), YamlSpan("text", end, end, end, end))


def _skip(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start


def line_start(text: str, index: int) -> int:
    return text.rfind("\n", 0, index) + 1


def line_end(text: str, index: int) -> int:
    return text.index("\n", index)


def column(text: str, index: int) -> int:
    return index - line_start(text, index)


def starts_line(text: str, index: int) -> bool:
    return not text[line_start(text, index) : index].strip()
